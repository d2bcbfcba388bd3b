// Calls that read and change what a scene already holds.

#include "scene_calls.h"

namespace bindery::python {
namespace {

template <size_t Columns>
using Rows = std::optional<nb::ndarray<const float, nb::shape<-1, Columns>, nb::c_contig, nb::device::cpu>>;

template <class Element, class Given>
std::span<const Element> span_of(const Given& rows) {
    return rows ? std::span(reinterpret_cast<const Element*>(rows->data()), rows->shape(0))
                : std::span<const Element>();
}

void update_vertices(SharedScene& self, MeshId mesh, const Rows<3>& positions, uint32_t part, uint32_t first,
                     const Rows<3>& normals, const Rows<4>& tangents, const Rows<2>& uvs, const Rows<2>& second_uvs,
                     const Rows<4>& colors) {
    const VertexUpdate update{part,
                              first,
                              span_of<Vec3>(positions),
                              span_of<Vec3>(normals),
                              span_of<Vec4>(tangents),
                              span_of<Vec2>(uvs),
                              span_of<Vec2>(second_uvs),
                              span_of<Vec4>(colors)};
    with(self, [&](Scene& scene) { scene.update_vertices(mesh, update); });
}

void bind_resources(nb::class_<SharedScene>& type) {
    type.def("mesh", locked(&Scene::mesh), "mesh"_a, "A copy of its parts, at rest.")
        .def("update_vertices", update_vertices, "mesh"_a, "positions"_a = nb::none(), nb::kw_only(), "part"_a = 0,
             "first"_a = 0, "normals"_a = nb::none(), "tangents"_a = nb::none(), "uvs"_a = nb::none(),
             "second_uvs"_a = nb::none(), "colors"_a = nb::none(),
             "Changes attributes that the part has, from vertex `first` on. Each is an array with a row for each "
             "vertex.")
        .def(
            "image",
            [](SharedScene& self, ImageId id) {
                return to_array(with(self, [&](Scene& scene) { return scene.image(id); }));
            },
            "image"_a, "Decodes it, as RGBA.")
        .def(
            "update_pixels",
            [](SharedScene& self, ImageId id, const AnyArray& pixels, uint32_t x, uint32_t y) {
                with(self, [&](Scene& scene) { scene.update_pixels(id, to_image(pixels), x, y); });
            },
            "image"_a, "pixels"_a, "x"_a = 0, "y"_a = 0, "Replaces the pixels from this column and row on.")
        .def(
            "materials",
            [](SharedScene& self, std::optional<NodeId> node) {
                return with(self, [&](Scene& scene) { return scene.materials(node.value_or(NodeId())); });
            },
            "node"_a = nb::none(), "Those that the node and all below it show, or without one, the whole scene.");
}

void bind_node_contents(nb::class_<SharedScene>& type) {
    type.def("mesh_of", or_none(&Scene::mesh_of), "node"_a)
        .def(
            "set_mesh",
            [](SharedScene& self, NodeId node, std::optional<MeshId> mesh) {
                with(self, [&](Scene& scene) { scene.set_mesh(node, mesh.value_or(MeshId())); });
            },
            "node"_a, "mesh"_a.none(), "In place of its own, with the mesh's materials and without a skin.")
        .def("material_of", locked(&Scene::material_of), "node"_a, "part"_a = 0)
        .def(
            "assign_material",
            [](SharedScene& self, NodeId node, std::optional<MaterialId> material, std::optional<uint32_t> part) {
                with(self, [&](Scene& scene) { scene.assign_material(node, material.value_or(MaterialId()), part); });
            },
            "node"_a, "material"_a.none(), "part"_a = nb::none(),
            "For this node alone, and for one part or all. None goes back to the mesh's own.")
        .def("light", locked(&Scene::light), "node"_a)
        .def("set_light", locked(&Scene::set_light), "node"_a, "light"_a.none())
        .def("morph_weights", locked(&Scene::morph_weights), "node"_a, "One for each morph target of its mesh.")
        .def(
            "set_morph_weights",
            [](SharedScene& self, NodeId node, const std::vector<float>& weights) {
                with(self, [&](Scene& scene) { scene.set_morph_weights(node, weights); });
            },
            "node"_a, "weights"_a)
        .def(
            "set_parent",
            [](SharedScene& self, NodeId node, std::optional<NodeId> parent) {
                with(self, [&](Scene& scene) { scene.set_parent(node, parent.value_or(NodeId())); });
            },
            "node"_a, "parent"_a.none(), "It keeps its transform, which is then relative to the new parent.")
        .def("set_object", locked(&Scene::set_object), "node"_a, "id"_a.none(),
             "Gives the node and all below it this id in the 'object' output and in labels; 0 is the background's.\n\n"
             "Without one, a node has the nearest ancestor's, or else its model's index plus 1, or else 0.")
        .def("object_of", locked(&Scene::object_of), "node"_a)
        .def("objects", locked(&Scene::objects), "Those that are drawn now, by their ids.");
}

}  // namespace

void bind_edits(nb::class_<SharedScene>& type) {
    bind_resources(type);
    bind_node_contents(type);
}

}  // namespace bindery::python
