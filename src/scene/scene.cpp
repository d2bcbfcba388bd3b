#include <bindery/scene.h>

#include <cmath>

#include "base/text.h"
#include "scene/affine.h"
#include "scene/bounds_cache.h"
#include "scene/bvh/spatial_index.h"
#include "scene/checks.h"
#include "scene/clip.h"
#include "scene/names.h"
#include "scene/paint/decal_stack.h"
#include "scene/paint/emitter_list.h"

namespace bindery {
namespace {

using asset::none;

/// A draw state with all that it points to.
struct OwningState : scene::DrawState {
    explicit OwningState(std::shared_ptr<const asset::Model> source) : model(std::move(source)) {
        geometries.reserve(model->geometries.size());
        for (const asset::Geometry& geometry : model->geometries) {
            geometries.push_back(&geometry);
        }
        for (const asset::ImageSource& image : model->images) {
            images.push_back(&image);
        }
        materials.resize(model->materials.size() + 1);  // The last is glTF's default material.
        for (size_t i = 0; i < model->materials.size(); ++i) {
            materials.edit(i) = model->materials[i];
        }
    }

    std::shared_ptr<const asset::Model> model;
    std::deque<asset::Geometry> added_geometries;
    std::deque<asset::ImageSource> added_images;
    std::vector<Bytes> storage;
    scene::Bvh bvh;
};

std::span<const uint32_t> scene_roots(const asset::Model& model, std::optional<uint32_t> index) {
    if (index && *index >= model.scenes.size()) {
        scene::checked_index("scene", *index, model.info.scenes);
    }
    if (model.scenes.empty()) {
        return {};
    }
    return model.scenes[index.value_or(model.default_scene)];
}

std::vector<std::string> animation_names(const AssetInfo& info) {
    std::vector<std::string> names;
    names.reserve(info.animations.size());
    for (const AssetInfo::Animation& animation : info.animations) {
        names.push_back(animation.name);
    }
    return names;
}

/// Places every node, and returns the file's nodes that are drawn, in scene order.
std::vector<uint32_t> place_all(scene::Hierarchy& hierarchy) {
    std::vector<uint32_t> order = hierarchy.preorder();
    hierarchy.place(hierarchy.split(order));
    order.erase(
        std::find_if(order.begin(), order.end(), [&](uint32_t slot) { return hierarchy.is_foreign_root(slot); }),
        order.end());
    std::erase_if(order, [&](uint32_t slot) { return !hierarchy.is_node(slot); });
    return order;
}

}  // namespace

struct Scene::Impl {
    Impl(const std::shared_ptr<const asset::Model>& source, std::optional<uint32_t> scene_index)
        : state(std::make_shared<OwningState>(source)),
          model(*source),
          hierarchy(model, scene_roots(model, scene_index), *state),
          drawn(place_all(hierarchy)),
          objects(model, drawn, hierarchy, *state),
          names(model, hierarchy),
          bounds(*state, objects),
          stage{model, *state, hierarchy, objects, model.cameras},
          first_added(hierarchy.size()) {
        find_lights_and_cameras();
        drawn = std::vector<uint32_t>();
    }

    void find_lights_and_cameras() {
        stage.light_entries.resize(model.lights.size());
        camera_nodes.resize(model.cameras.size(), none);
        for (const uint32_t node : drawn) {
            if (model.nodes[node].detail == none) {
                continue;
            }
            const asset::NodeDetail& detail = model.node_details[model.nodes[node].detail];
            if (detail.light != none) {
                stage.light_entries[detail.light].push_back(state->lights.size());
                state->lights.push_back({model.lights[detail.light], node});
            }
            if (detail.camera != none && camera_nodes[detail.camera] == none) {
                camera_nodes[detail.camera] = node;
            }
        }
    }

    uint32_t camera_of(uint32_t node) const {
        const uint32_t detail = model.nodes[node].detail;
        return detail == none ? none : model.node_details[detail].camera;
    }

    /// The first node that holds the camera, those that are drawn first; or `none`.
    uint32_t camera_node(uint32_t camera) {
        for (uint32_t node = 0; camera_nodes[camera] == none && node < model.nodes.size(); ++node) {
            camera_nodes[camera] = camera_of(node) == camera ? node : none;
        }
        return camera_nodes[camera];
    }

    bool contains(NodeId node) const {
        return hierarchy.is_node(node.index) && hierarchy.generation(node.index) == node.generation;
    }

    uint32_t slot(NodeId node) const {
        if (!node) {
            fail(ErrorCode::InvalidArgument, "the node id is empty");
        }
        if (!contains(node)) {
            fail(ErrorCode::InvalidArgument, "node {} was removed, or is not of this scene", node.index);
        }
        return node.index;
    }

    NodeId id(uint32_t slot) const { return slot == none ? NodeId{} : NodeId{slot, hierarchy.generation(slot)}; }

    NodeId node_at(uint32_t placement) const {
        uint32_t node = placement;
        if (hierarchy.is_helper(placement)) {
            const uint32_t skinned = objects.skinned_node(placement);
            node = skinned != none ? skinned : hierarchy.parent(placement);
        }
        return hierarchy.is_node(node) ? id(node) : NodeId{};
    }

    std::optional<Hit> with_node(std::optional<scene::bvh::ObjectHit> found) const {
        if (!found) {
            return std::nullopt;
        }
        found->hit.node = node_at(state->objects[found->object].placement);
        return found->hit;
    }

    std::vector<NodeId> children(uint32_t parent) const {
        std::vector<NodeId> ids;
        for (const uint32_t child : hierarchy.children(parent)) {
            ids.push_back(id(child));
        }
        return ids;
    }

    const asset::Mesh& mesh(MeshId mesh) const {
        const size_t stored = model.meshes.size();
        const uint32_t index = scene::checked_id("mesh", mesh, stored + added_meshes.size());
        return index < stored ? model.meshes[index] : added_meshes[index - stored];
    }

    uint32_t material(MaterialId material) const {
        return scene::checked_id("material", material, state->materials.size());
    }

    /// Call when a node gains a child or is removed.
    void restructure(uint32_t slot) {
        if (clip && clip->covers(slot)) {
            clip.reset();
        }
    }

    // The last light, which takes its place, is also an added one.
    void remove_added_light(uint32_t slot) {
        const auto entry = added_lights.find(slot);
        if (entry != added_lights.end()) {
            const scene::PlacedLight last = state->lights[state->lights.size() - 1];
            state->lights.edit(entry->second) = last;
            state->lights.resize(state->lights.size() - 1);
            added_lights.at(last.placement) = entry->second;
            added_lights.erase(entry);
        }
    }

    // Skins, channels and cameras refer to the file's slots, so only those of added nodes are used again.
    void release(uint32_t slot) {
        restructure(slot);
        names.remove(slot);
        remove_added_light(slot);
        const bool has_objects = objects.remove(slot);
        if (slot >= first_added && has_objects) {
            retired.push_back(slot);
        } else if (slot >= first_added) {
            hierarchy.recycle(slot);
        }
    }

    void publish() {
        hierarchy.update();
        if (state->placements.version() != published_placements) {
            objects.follow_joints();
            published_placements = state->placements.version();
        }
        state->placements.publish();
        state->materials.publish();
        state->morph_weights.publish();
        state->lights.publish();
        state->objects.publish();
        decals.settle();
        state->decals.publish();
        state->emitters.publish();
        state->paint_images.publish();
    }

    std::shared_ptr<OwningState> state;
    const asset::Model& model;
    scene::Hierarchy hierarchy;
    std::vector<uint32_t> drawn;  ///< Only during construction.
    scene::ObjectList objects;
    scene::NodeNames names;
    scene::BoundsCache bounds;
    scene::Stage stage;
    size_t first_added;
    std::vector<uint32_t> camera_nodes;
    std::deque<asset::Mesh> added_meshes;
    std::unordered_map<uint32_t, uint32_t> added_lights;  ///< From a slot to its entry in DrawState::lights.
    std::vector<uint32_t> retired;                        ///< Removed slots whose objects are still listed.
    uint32_t playing = none;
    std::optional<scene::Clip> clip;
    uint64_t published_placements = 0;
    scene::PaintImages paint_images{*state};
    scene::DecalStack decals{*state, paint_images};
    scene::EmitterList emitters{*state, paint_images};
    scene::SpatialIndex space{*state, objects, bounds, state->bvh};
};

Scene::Scene() : Scene(Asset(std::make_shared<asset::Model>())) {}

Scene::Scene(const Asset& asset, std::optional<uint32_t> scene_index)
    : impl_(std::make_unique<Impl>(asset.model(), scene_index)) {}

Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

ImageId Scene::add_image(Image image) {
    OwningState& state = *impl_->state;
    state.images.push_back(&state.added_images.emplace_back(std::move(image)));
    return {static_cast<uint32_t>(state.images.size() - 1)};
}

MaterialId Scene::add_material(const Material& material) {
    OwningState& state = *impl_->state;
    scene::check_material(material, state.images.size());
    state.materials.push_back(material);
    return {static_cast<uint32_t>(state.materials.size() - 1)};
}

MeshId Scene::add_mesh(std::vector<MeshPart> parts) {
    // Nothing is kept until every part has passed.
    OwningState& state = *impl_->state;
    asset::Mesh mesh;
    std::vector<asset::Geometry> geometries;
    std::vector<Bytes> storage;
    for (MeshPart& part : parts) {
        mesh.primitives.push_back({.geometry = static_cast<uint32_t>(state.geometries.size() + geometries.size()),
                                   .material = part.material ? impl_->material(part.material) : none});
        geometries.push_back(asset::make_geometry(std::move(part), storage));
    }
    state.storage.insert(state.storage.end(), storage.begin(), storage.end());
    for (asset::Geometry& geometry : geometries) {
        state.geometries.push_back(&state.added_geometries.emplace_back(std::move(geometry)));
    }
    impl_->added_meshes.push_back(std::move(mesh));
    return {static_cast<uint32_t>(impl_->model.meshes.size() + impl_->added_meshes.size() - 1)};
}

NodeId Scene::add_node(const NodeDesc& node) {
    const uint32_t parent = node.parent ? impl_->slot(node.parent) : none;
    const asset::Mesh* mesh = node.mesh ? &impl_->mesh(node.mesh) : nullptr;
    scene::check_transform(node.transform);
    if (node.light) {
        scene::check_light(*node.light);
    }

    impl_->restructure(parent);
    const uint32_t slot = impl_->hierarchy.add(parent, node.transform);
    impl_->names.add(slot, node.name);
    if (mesh != nullptr) {
        impl_->objects.add(slot, *mesh);
    }
    if (node.light) {
        impl_->added_lights[slot] = impl_->state->lights.size();
        impl_->state->lights.push_back({*node.light, slot});
    }
    return impl_->id(slot);
}

void Scene::remove(NodeId node) {
    for (const uint32_t slot : impl_->hierarchy.remove(impl_->slot(node))) {
        impl_->release(slot);
    }
    if (impl_->objects.compact()) {
        for (const uint32_t slot : impl_->retired) {
            impl_->hierarchy.recycle(slot);
        }
        impl_->retired.clear();
    }
}

NodeId Scene::find(std::string_view name) const {
    return impl_->id(impl_->names.find(name));
}

bool Scene::contains(NodeId node) const {
    return impl_->contains(node);
}

const std::string& Scene::name(NodeId node) const {
    return impl_->names.name(impl_->slot(node));
}

NodeId Scene::parent(NodeId node) const {
    return impl_->id(impl_->hierarchy.parent(impl_->slot(node)));
}

std::vector<NodeId> Scene::roots() const {
    return impl_->children(none);
}

std::vector<NodeId> Scene::children(NodeId node) const {
    return impl_->children(impl_->slot(node));
}

Transform Scene::transform(NodeId node) const {
    return impl_->hierarchy.local(impl_->slot(node));
}

void Scene::set_transform(NodeId node, const Transform& transform) {
    scene::check_transform(transform);
    impl_->hierarchy.set_local(impl_->slot(node), transform);
}

DMat4 Scene::world_matrix(NodeId node) const {
    impl_->hierarchy.update();
    return scene::to_matrix(impl_->state->placements[impl_->slot(node)]);
}

bool Scene::visible(NodeId node) const {
    return impl_->hierarchy.visible(impl_->slot(node));
}

void Scene::set_visible(NodeId node, bool visible) {
    impl_->hierarchy.set_visible(impl_->slot(node), visible);
}

Style Scene::style(NodeId node, StyleScope scope) const {
    return scene::to_style(impl_->hierarchy.style(impl_->slot(node), scope));
}

void Scene::set_style(NodeId node, const Style& style, StyleScope scope) {
    const uint32_t bits = scene::to_bits(style);
    impl_->hierarchy.set_style(impl_->slot(node), scope, bits);
    impl_->state->styles |= bits & scene::style_kinds;
}

const Material& Scene::material(MaterialId material) const {
    return impl_->state->materials[impl_->material(material)];
}

void Scene::set_material(MaterialId id, const Material& material) {
    scene::check_material(material, impl_->state->images.size());
    impl_->state->materials.set(impl_->material(id), material);
}

void Scene::animate(uint32_t animation, double seconds) {
    const std::vector<asset::Animation>& animations = impl_->model.animations;
    if (animation >= animations.size()) {
        scene::checked_index("animation", animation, animation_names(impl_->model.info));
    }
    if (std::isnan(seconds)) {
        fail(ErrorCode::InvalidArgument, "the time is not a number");
    }
    if (animation != impl_->playing && impl_->playing != none) {
        scene::rewind(impl_->stage, animations[impl_->playing]);
        impl_->clip.reset();
    }
    impl_->playing = animation;
    if (!impl_->clip) {
        impl_->clip.emplace(impl_->stage, animations[animation]);
    }
    impl_->clip->play(seconds);
    impl_->hierarchy.update();
}

void Scene::set_variant(std::optional<uint32_t> variant) {
    if (variant) {
        scene::checked_index("variant", *variant, impl_->model.info.variants);
    }
    impl_->objects.set_variant(variant);
}

Camera Scene::camera(uint32_t index) const {
    const uint32_t node = impl_->camera_node(scene::checked_index("camera", index, impl_->model.info.cameras));
    Camera camera{.lens = impl_->stage.lenses[index]};
    if (node == none) {
        return camera;
    }
    impl_->hierarchy.update();
    const DMat4 world = scene::to_matrix(impl_->state->placements[node]);
    const DVec3 up(world[1]);
    const DVec3 back(world[2]);
    // glTF ignores a camera's scale. One that is flattened has no orientation left.
    if (std::isnormal(glm::length(glm::cross(up, back)))) {
        camera.rotation = Camera::look_at(back, DVec3(0.0), up).rotation;
    }
    camera.position = DVec3(world[3]);
    return camera;
}

uint32_t Scene::find_animation(std::string_view name) const {
    return scene::find_name("animation", name, animation_names(impl_->model.info));
}

uint32_t Scene::find_variant(std::string_view name) const {
    return scene::find_name("variant", name, impl_->model.info.variants);
}

uint32_t Scene::find_camera(std::string_view name) const {
    const asset::Model& model = impl_->model;
    std::vector<std::string> names = model.info.cameras;
    const bool names_a_camera = std::find(names.begin(), names.end(), name) != names.end();
    for (uint32_t node = 0; !names_a_camera && node < model.nodes.size(); ++node) {
        // A node's name stands in for a camera that has none, in the list of choices too.
        const uint32_t camera = impl_->camera_of(node);
        if (camera != none && (names[camera].empty() || model.nodes[node].name == name)) {
            names[camera] = model.nodes[node].name;
        }
    }
    return scene::find_name("camera", name, names);
}

Bounds Scene::bounds() const {
    impl_->publish();
    return impl_->bounds.update();
}

Bounds Scene::bounds(NodeId node) const {
    const uint32_t top = impl_->slot(node);
    impl_->publish();
    impl_->bounds.prepare();
    Bounds whole;
    for (const uint32_t slot : impl_->hierarchy.subtrees({&top, 1})) {
        for (const uint32_t placement : {slot, impl_->objects.skinned_placement(slot)}) {
            for (const scene::Object& object : impl_->objects.objects_at(placement)) {
                if ((impl_->state->placements[placement].flags & scene::Placement::hidden) == 0) {
                    whole.add(impl_->bounds.measure(object));
                }
            }
        }
    }
    return whole;
}

std::optional<Hit> Scene::raycast(const Ray& ray) const {
    scene::check_ray(ray);
    impl_->publish();
    return impl_->with_node(impl_->space.raycast(ray));
}

std::optional<Hit> Scene::nearest(const DVec3& point, double reach) const {
    scene::check_nearness(point, reach);
    impl_->publish();
    return impl_->with_node(impl_->space.nearest(point, reach));
}

void Scene::define_image(const std::string& name, Image image) {
    impl_->paint_images.define(name, std::move(image));
}

DecalId Scene::add_decal(const Decal& decal) {
    return impl_->decals.add(decal);
}

void Scene::set_decal(DecalId id, const Decal& decal) {
    impl_->decals.set(id, decal);
}

void Scene::remove(DecalId id) {
    impl_->decals.remove(id);
}

bool Scene::contains(DecalId id) const {
    return impl_->decals.contains(id);
}

Decal Scene::decal(DecalId id) const {
    return impl_->decals.get(id);
}

std::vector<DecalId> Scene::decals() const {
    return impl_->decals.ids();
}

EmitterId Scene::add_emitter(const Emitter& emitter) {
    return impl_->emitters.add(emitter);
}

void Scene::set_emitter(EmitterId id, const Emitter& emitter) {
    impl_->emitters.set(id, emitter);
}

void Scene::remove(EmitterId id) {
    impl_->emitters.remove(id);
}

void Scene::set_particle_time(double seconds) {
    scene::check_particle_time(seconds);
    impl_->state->particle_time = seconds;
}

NodeId Scene::node_at(uint32_t placement) const {
    return impl_->node_at(placement);
}

std::shared_ptr<const scene::DrawState> Scene::draw_state() const {
    impl_->publish();
    OwningState& state = *impl_->state;
    state.occluders = nullptr;
    if (!impl_->decals.empty()) {
        impl_->space.cover_decals();
        state.occluders = &state.bvh;
    }
    return impl_->state;
}

}  // namespace bindery
