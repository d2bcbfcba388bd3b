// Calls about many nodes at once. bindery/nodes.py checks their arrays.

#include "scene_calls.h"

namespace bindery::python {
namespace {

/// A Python object that a stub knows by the name in `Label::text`.
template <class Label>
struct Named {
    nb::object object;
};

struct NodesName {
    static constexpr auto text = nb::detail::const_name("bindery.nodes.Nodes");
};
struct NodesLikeName {
    static constexpr auto text = nb::detail::const_name("bindery.nodes.NodesLike");
};
struct ArrayLikeName {
    static constexpr auto text = nb::detail::const_name("numpy.typing.ArrayLike");
};

}  // namespace
}  // namespace bindery::python

template <class Label>
struct nanobind::detail::type_caster<bindery::python::Named<Label>> {
    NB_TYPE_CASTER(bindery::python::Named<Label>, Label::text)

    bool from_python(handle source, uint8_t, cleanup_list*) noexcept {
        value.object = borrow(source);
        return true;
    }
    static handle from_cpp(const Value& source, rv_policy, cleanup_list*) noexcept { return source.object.inc_ref(); }
};

namespace bindery::python {
namespace {

using NodesLike = Named<NodesLikeName>;

nb::object from_nodes_module(const char* name) {
    return nb::module_::import_("bindery.nodes").attr(name);
}

std::vector<NodeId> to_ids(const NodesLike& nodes) {
    if (nb::isinstance(nodes.object, class_of<NodeId>())) {
        return {nb::cast<NodeId>(nodes.object)};
    }
    std::vector<uint64_t> numbers;
    copy_array(from_nodes_module("Nodes")(nodes.object).attr("array"), numbers);
    std::vector<NodeId> ids(numbers.size());
    std::ranges::transform(numbers, ids.begin(), [](uint64_t number) {
        return NodeId{static_cast<uint32_t>(number), static_cast<uint32_t>(number >> 32U)};
    });
    return ids;
}

auto finder(std::vector<NodeId> (Scene::*find)(std::string_view) const) {
    return [find](SharedScene& self, const std::string& text) {
        const std::vector<NodeId> ids = with(self, [&](Scene& scene) { return (scene.*find)(text); });
        std::vector<uint64_t> numbers(ids.size());
        std::ranges::transform(ids, numbers.begin(),
                               [](NodeId id) { return uint64_t{id.generation} << 32U | id.index; });
        return Named<NodesName>{from_nodes_module("Nodes")(to_array(std::move(numbers), {ids.size()}))};
    };
}

StyleScope scope_of(bool subtree) {
    return subtree ? StyleScope::Subtree : StyleScope::Node;
}

void set_colors(SharedScene& self, const NodesLike& nodes, const Named<ArrayLikeName>& colors, bool subtree) {
    const std::vector<NodeId> ids = to_ids(nodes);
    std::vector<std::array<uint8_t, 3>> rows;
    copy_array(from_nodes_module("color_rows")(colors.object, ids.size()), rows);
    with(self, [&](Scene& scene) {
        std::vector<Style> styles(ids.size());
        for (size_t i = 0; i < ids.size(); ++i) {
            styles[i] = scene.style(ids[i], scope_of(subtree));
            styles[i].color = rows[i];
        }
        scene.set_styles(ids, styles, scope_of(subtree));
    });
}

Camera frame_subject(SharedScene& self, float aspect, const std::optional<Lens>& lens,
                     const std::optional<NodesLike>& nodes, const std::optional<std::string>& side,
                     std::optional<float> azimuth, std::optional<float> elevation, float fill, bool everything,
                     const DVec3& up, bool upright, const std::optional<Look>& look) {
    const SubjectDesc desc{nodes ? std::optional(to_ids(*nodes)) : std::nullopt, everything, up};
    Framing framing = side ? Framing::from(*request_with("view", *side, "the side").camera.view, fill)
                           : Framing{azimuth, elevation, fill};
    framing.upright = upright;
    std::vector<Warning> warnings;
    const Camera camera = with(self, [&](Scene& scene) {
        const Subject subject(scene, desc);
        warnings = subject.warnings();
        return Camera::framing(look ? with_ground(subject, *look) : subject, aspect, lens.value_or(Lens()), framing);
    });
    warn(warnings);
    return camera;
}

nb::typed<nb::object, nb::any> extras(SharedScene& self, NodeId node) {
    const std::string json = with(self, [&](Scene& scene) { return scene.extras(node); });
    return json.empty() ? nb::none() : nb::module_::import_("json").attr("loads")(to_text(json));
}

}  // namespace

void bind_parts(nb::class_<SharedScene>& type) {
    type.def("find_all", finder(&Scene::find_all), "pattern"_a,
             "The nodes whose whole name or class fits the pattern, in which `*` stands for any text.")
        .def("search", finder(&Scene::search), "text"_a,
             "The nodes with this text in their name, or in a key or value of their extras, in any case.")
        .def("extras", extras, "node"_a, nb::sig("def extras(self, node: bindery.values.NodeId) -> typing.Any"),
             "The node's `extras` as `json.loads` gives them, or None.")
        .def(
            "class_name",
            [](SharedScene& self, NodeId node) {
                return to_text(with(self, [&](Scene& scene) { return scene.class_name(node); }));
            },
            "node"_a, "Such as 'IfcWall', from its extras; empty if it has none.")
        .def("element", locked(&Scene::element), "node"_a,
             "The node itself, or if that is an unnamed part of an element, the element.")
        .def("drawn_nodes", locked(&Scene::drawn_nodes), "Those whose meshes are drawn now.")
        .def("explode", locked(&Scene::explode), "factor"_a,
             "Moves each element from the centre by this share of its distance. 0 puts them back.")
        .def(
            "set_visible",
            [](SharedScene& self, const NodesLike& node, bool visible) {
                with(self, [&, ids = to_ids(node)](Scene& scene) { scene.set_visible(ids, visible); });
            },
            "node"_a, "visible"_a, "For one node or many. Hiding a node hides the meshes and lights of all below it.")
        .def(
            "isolate",
            [](SharedScene& self, const NodesLike& nodes) {
                with(self, [ids = to_ids(nodes)](Scene& scene) { scene.isolate(ids); });
            },
            "nodes"_a, "Leaves out every mesh but those of these nodes and all below them. Lights keep shining.")
        .def("end_isolation", locked(&Scene::end_isolation))
        .def(
            "style",
            [](SharedScene& self, NodeId node, bool subtree) {
                return with(self, [&](Scene& scene) { return scene.style(node, scope_of(subtree)); });
            },
            "node"_a, nb::kw_only(), "subtree"_a = true, "What was set for the node's subtree, or for it alone.")
        .def(
            "set_style",
            [](SharedScene& self, const NodesLike& nodes, const Style& style, bool subtree) {
                with(self, [&, ids = to_ids(nodes)](Scene& scene) { scene.set_style(ids, style, scope_of(subtree)); });
            },
            "nodes"_a, "style"_a, nb::kw_only(), "subtree"_a = true,
            "For one node or many. The nearest colour wins, and highlighting and ghosting add up.")
        .def("set_colors", set_colors, "nodes"_a, "colors"_a, nb::kw_only(), "subtree"_a = true,
             "Gives each node a row of three sRGB bytes, and keeps the rest of its style.")
        .def(
            "bounds",
            [](SharedScene& self, const std::optional<NodesLike>& node) {
                const std::vector<NodeId> ids = node ? to_ids(*node) : std::vector<NodeId>();
                return with(self, [&](Scene& scene) { return node ? scene.bounds(ids) : scene.bounds(); });
            },
            "node"_a = nb::none(),
            "The least box around the vertices that are drawn, as posed: of the scene, or of nodes and all below them.")
        .def(
            "framing", frame_subject, "aspect"_a = 1.0F, "lens"_a = nb::none(), nb::kw_only(), "nodes"_a = nb::none(),
            "side"_a = nb::none(), "azimuth"_a = nb::none(), "elevation"_a = nb::none(),
            "fill"_a.sig("0.9") = Framing::usual_fill, "everything"_a = false, "up"_a = nb::make_tuple(0, 1, 0),
            "upright"_a = false, "look"_a = nb::none(),
            "A camera with the subject's outline in the middle of its picture, spanning `fill` of the tighter side.\n\n"
            "The subject is `nodes`, or else the scene, without a sky dome, a vast ground and strays unless "
            "`everything`.\n"
            "It is seen from a `side` as in `Camera.view`, or else from `azimuth` and `elevation`, in radians.\n"
            "`upright` keeps verticals vertical. A `look` with a ground leaves room for the shadows.");
}

}  // namespace bindery::python
