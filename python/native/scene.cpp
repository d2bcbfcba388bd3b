// Assets and scenes.

#include "scene_calls.h"

namespace bindery::python {
namespace {

/// An index or a name.
using Key = std::variant<uint32_t, std::string>;

Asset load_path_or_bytes(nb::handle source, const LoadOptions& options) {
    if (PyObject_CheckBuffer(source.ptr()) != 0) {
        const nb::bytes content(source);
        const auto* first = static_cast<const std::byte*>(content.data());
        const auto* last = first + content.size();
        return without_gil([&] { return load(std::vector(first, last), options); });
    }
    Path path;
    if (!nb::try_cast(source, path)) {
        refuse("the model is of type " + from_text(nb::inst_name(source)) + "; expected a path, or a file's bytes");
    }
    return without_gil([&] { return load(path, options); });
}

Asset load_source(nb::handle source, const LoadOptions& options) {
    Asset asset = load_path_or_bytes(source, options);
    warn(asset.info().warnings);
    return asset;
}

Asset to_asset(nb::handle source) {
    return nb::isinstance<Asset>(source) ? nb::cast<Asset>(source) : load_source(source, {});
}

Scene make_scene(nb::handle source, std::optional<uint32_t> index) {
    if (source.is_none()) {
        return {};
    }
    const Asset asset = to_asset(source);
    return without_gil([&] { return Scene(asset, index); });
}

uint32_t index_of(const Key& key, const Scene& scene, ModelId model,
                  uint32_t (Scene::*find)(std::string_view, ModelId) const) {
    const auto* name = std::get_if<std::string>(&key);
    return name != nullptr ? (scene.*find)(*name, model) : std::get<uint32_t>(key);
}

void bind_contents(nb::class_<SharedScene>& type) {
    type.def(
            "add_image",
            [](SharedScene& self, const AnyArray& pixels) {
                return with(self, [&](Scene& scene) { return scene.add_image(to_image(pixels)); });
            },
            "pixels"_a, "Copies grey, RGB or RGBA bytes, top row first.")
        .def("add_material", locked(&Scene::add_material), "material"_a)
        .def(
            "add_mesh",
            [](SharedScene& self, std::variant<MeshPart, std::vector<MeshPart>> parts) {
                if (auto* only = std::get_if<MeshPart>(&parts)) {
                    std::vector<MeshPart> list;
                    list.push_back(std::move(*only));
                    parts = std::move(list);
                }
                return with(self, [&](Scene& scene) { return scene.add_mesh(std::get<1>(std::move(parts))); });
            },
            "parts"_a, "Copies the arrays. Nothing shows until a node has the mesh.")
        .def(
            "add_node",
            [](SharedScene& self, std::optional<MeshId> mesh, const std::optional<Transform>& transform,
               const std::string& name, std::optional<NodeId> parent, const std::optional<Light>& light) {
                const NodeDesc node{name, parent.value_or(NodeId()), transform.value_or(Transform()),
                                    mesh.value_or(MeshId()), light};
                return with(self, [&](Scene& scene) { return scene.add_node(node); });
            },
            "mesh"_a = nb::none(), "transform"_a = nb::none(), nb::kw_only(), "name"_a = "", "parent"_a = nb::none(),
            "light"_a = nb::none())
        .def(
            "remove",
            [](SharedScene& self,
               const std::variant<NodeId, ModelId, DecalId, EmitterId, MeshId, MaterialId, ImageId>& any) {
                with(self, [&](Scene& scene) { std::visit([&](auto id) { scene.remove(id); }, any); });
            },
            "id"_a,
            "Removes a decal, an emitter, a model, or a node and all below it.\n\n"
            "A mesh, material or image that was made in code gives its memory back once nothing uses it.")
        .def(
            "__contains__",
            [](SharedScene& self, const std::variant<NodeId, ModelId, DecalId>& any) {
                return with(self,
                            [&](Scene& scene) { return std::visit([&](auto id) { return scene.contains(id); }, any); });
            },
            "id"_a)
        .def("material", locked(&Scene::material), "id"_a)
        .def("set_material", locked(&Scene::set_material), "id"_a, "material"_a);
}

void bind_nodes(nb::class_<SharedScene>& type) {
    type.def("find", locked(&Scene::find), "name"_a, "The first node with this name.")
        .def(
            "name",
            [](SharedScene& self, NodeId node) {
                return to_text(with(self, [&](Scene& scene) { return scene.name(node); }));
            },
            "node"_a)
        .def("parent", or_none(&Scene::parent), "node"_a)
        .def("roots", locked(&Scene::roots))
        .def("children", locked(&Scene::children), "node"_a)
        .def("transform", locked(&Scene::transform), "node"_a, "Relative to the parent.")
        .def("set_transform", locked(&Scene::set_transform), "node"_a, "transform"_a)
        .def(
            "world_matrix",
            [](SharedScene& self, NodeId node) {
                return to_array(with(self, [&](Scene& scene) { return scene.world_matrix(node); }));
            },
            "node"_a, "Node to world, 4x4, for column vectors.")
        .def("visible", locked(&Scene::visible), "node"_a);
}

void bind_models(nb::class_<SharedScene>& type) {
    type.def(
            "add_model",
            [](SharedScene& self, nb::handle source, const std::optional<Transform>& transform, const std::string& name,
               std::optional<NodeId> parent, std::optional<uint32_t> index) {
                const Asset asset = to_asset(source);
                const ModelDesc model{name, parent.value_or(NodeId()), transform.value_or(Transform()), index};
                return with(self, [&](Scene& scene) { return scene.add_model(asset, model); });
            },
            "source"_a, "transform"_a = nb::none(), nb::kw_only(), "name"_a = "", "parent"_a = nb::none(),
            "index"_a = nb::none(),
            nb::sig("def add_model(self, source: Asset | str | os.PathLike[str] | bytes | bytearray | memoryview, "
                    "transform: bindery.values.Transform | None = None, *, name: str = '', "
                    "parent: bindery.values.NodeId | None = None, index: int | None = None) -> bindery.values.ModelId"),
            "One of a model's scenes, hung from a new node with this transform, name and parent.")
        .def("models", locked(&Scene::models), "Oldest first.")
        .def("asset", locked(&Scene::asset), "model"_a)
        .def("root", or_none(&Scene::root), "model"_a,
             "The node that it hangs from. None for the model that the scene was made from.")
        .def("model_of", or_none(&Scene::model_of), "node"_a)
        .def("node_id", locked(&Scene::node_id), "model"_a, "index"_a, "From an index in the model's file.")
        .def("mesh_id", locked(&Scene::mesh_id), "model"_a, "index"_a)
        .def("material_id", locked(&Scene::material_id), "model"_a, "index"_a);
}

void bind_poses(nb::class_<SharedScene>& type) {
    type.def(
            "animate",
            [](SharedScene& self, const Key& key, double seconds, std::optional<ModelId> which) {
                with(self, [&, model = which.value_or(ModelId())](Scene& scene) {
                    scene.animate(index_of(key, scene, model, &Scene::find_animation), seconds, model);
                });
            },
            "animation"_a, "seconds"_a, nb::kw_only(), "model"_a = nb::none(),
            "Poses a model, by default the oldest, by one of its file's animations. The time clamps.")
        .def(
            "blend",
            [](SharedScene& self, const std::pair<Key, double>& from, const std::pair<Key, double>& to, float share,
               std::optional<ModelId> which) {
                with(self, [&, model = which.value_or(ModelId())](Scene& scene) {
                    scene.blend({index_of(from.first, scene, model, &Scene::find_animation), from.second},
                                {index_of(to.first, scene, model, &Scene::find_animation), to.second}, share, model);
                });
            },
            "first"_a, "second"_a, "share"_a, nb::kw_only(), "model"_a = nb::none(),
            "Mixes two (animation, seconds) pairs: all of the first at a share of 0, and of the second at 1.")
        .def(
            "set_variant",
            [](SharedScene& self, const std::optional<Key>& key, std::optional<ModelId> which) {
                with(self, [&, model = which.value_or(ModelId())](Scene& scene) {
                    scene.set_variant(
                        key ? std::optional(index_of(*key, scene, model, &Scene::find_variant)) : std::nullopt, model);
                });
            },
            "variant"_a.none(), nb::kw_only(), "model"_a = nb::none(),
            "KHR_materials_variants. None gives the default materials.")
        .def(
            "camera",
            [](SharedScene& self, const Key& key, std::optional<ModelId> which) {
                return with(self, [&, model = which.value_or(ModelId())](Scene& scene) {
                    return scene.camera(index_of(key, scene, model, &Scene::find_camera), model);
                });
            },
            "camera"_a, nb::kw_only(), "model"_a = nb::none(),
            "One of the file's cameras where it is now, by its index, its name or its node's name.")
        .def(
            "camera_names",
            [](SharedScene& self, std::optional<ModelId> model) {
                return with(self, [&](Scene& scene) { return scene.camera_names(model.value_or(ModelId())); });
            },
            nb::kw_only(), "model"_a = nb::none(),
            "The file's cameras, and then one for each further node that shares a camera.");
}

void bind_queries(nb::class_<SharedScene>& type) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    type.def(
            "raycast",
            [](SharedScene& self, const DVec3& origin, const DVec3& direction, double reach,
               const std::optional<Section>& section) {
                return with(self, [&](Scene& scene) {
                    return scene.raycast({origin, direction, reach}, section.value_or(Section()));
                });
            },
            "origin"_a, "direction"_a, "reach"_a.sig("...") = endless, nb::kw_only(), "section"_a = nb::none(),
            "The first visible triangle along the ray that the section keeps, from either side and whatever its alpha.")
        .def("lowest_level", locked(&Scene::lowest_level), "up"_a = nb::make_tuple(0, 1, 0),
             "The least height along `up` of any vertex that is drawn.")
        .def("conservative_bounds", locked(&Scene::conservative_bounds),
             "They may be loose, but take time only for what has moved.")
        .def("triangle_count", locked(&Scene::triangle_count), "Of every node and GPU instance, hidden or not.")
        .def("nearest", locked(&Scene::nearest), "point"_a, "reach"_a.sig("...") = endless,
             "The nearest point of any visible triangle within reach.");
}

void bind_paint(nb::class_<SharedScene>& type) {
    type.def(
            "define_image",
            [](SharedScene& self, const std::string& name, const AnyArray& pixels) {
                with(self, [&](Scene& scene) { scene.define_image(name, to_image(pixels)); });
            },
            "name"_a, "pixels"_a, "Gives decals and particles an image under this name.")
        .def("add_decal", locked(&Scene::add_decal), "decal"_a, "Paints over all earlier decals.")
        .def("set_decal", locked(&Scene::set_decal), "id"_a, "decal"_a, "It keeps its place in the stack.")
        .def("decal", locked(&Scene::decal), "id"_a)
        .def("decals", locked(&Scene::decals), "From the bottom of the stack to its top.")
        .def("add_emitter", locked(&Scene::add_emitter), "emitter"_a)
        .def("set_emitter", locked(&Scene::set_emitter), "id"_a, "emitter"_a)
        .def("set_particle_time", locked(&Scene::set_particle_time), "seconds"_a, "Any time will do, in any order.");
}

void bind_files(nb::module_& module) {
    nb::class_<Asset>(module, "Asset", "A model, parsed and checked. It never changes, and scenes may share it.")
        .def_prop_ro("info", &Asset::info);
    module.def(
        "load",
        [](nb::handle source, const std::optional<Path>& root, uint64_t decoded, double seconds, uint64_t memory,
           std::optional<uint64_t> cache) {
            return load_source(
                source, {root.value_or(""), decoded, seconds, memory, cache.value_or(LoadOptions().max_cache_bytes)});
        },
        "source"_a, nb::kw_only(), "asset_root"_a = nb::none(), "max_decoded_bytes"_a = 0, "max_import_seconds"_a = 0.0,
        "max_import_bytes"_a = 0, "max_cache_bytes"_a = nb::none(),
        nb::sig(
            "def load(source: str | os.PathLike[str] | bytes | bytearray | memoryview, *, "
            "asset_root: str | os.PathLike[str] | None = None, max_decoded_bytes: int = 0, "
            "max_import_seconds: float = 0, max_import_bytes: int = 0, max_cache_bytes: int | None = None) -> Asset"),
        "Reads a model in any format that the command reads, from its path or its bytes.\n\n"
        "URIs may not leave `asset_root`. By default it is the file's folder, and bytes have none.\n"
        "Images are decoded, and can still fail, when a renderer first needs them.");
    module.def(
        "convert",
        [](const Path& model, const Path& glb, const std::optional<Path>& root, const DVec3& up) {
            warn(without_gil([&] { return convert(model, glb, {.asset_root = root.value_or("")}, up); }));
        },
        "model"_a, "glb"_a, nb::kw_only(), "asset_root"_a = nb::none(), "up"_a = nb::make_tuple(0, 1, 0),
        "Saves a model of any format as one GLB file, turned so that `up` becomes +Y.");
    module.def(
        "load_decal_file",
        [](const Path& path, const std::optional<Path>& root) { return DecalFile::load(path, root.value_or("")); },
        "path"_a, "asset_root"_a.none(), ReleasesGil());
    module.def(
        "save_decal_file", [](const Path& path, const DecalFile& file) { file.save(path); }, "path"_a, "file"_a,
        ReleasesGil());
}

}  // namespace

void bind_scene(nb::module_& module) {
    bind_files(module);
    nb::class_<SharedScene> type(module, "Scene",
                                 "Nodes and what they show. A renderer uploads only what has been edited.");
    type.def(
        "__init__",
        [](SharedScene* self, nb::handle source, std::optional<uint32_t> index) {
            new (self) SharedScene(make_scene(source, index));
        },
        "source"_a = nb::none(), "index"_a = nb::none(),
        nb::sig("def __init__(self, source: Asset | str | os.PathLike[str] | bytes | bytearray | memoryview | None = "
                "None, index: int | None = None) -> None"),
        "Empty, or one of a model's scenes: by default, the file's own choice.");
    bind_contents(type);
    bind_nodes(type);
    bind_parts(type);
    bind_edits(type);
    bind_models(type);
    bind_poses(type);
    bind_queries(type);
    bind_paint(type);
}

}  // namespace bindery::python
