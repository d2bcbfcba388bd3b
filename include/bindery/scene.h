#pragma once

#include <bindery/asset.h>
#include <bindery/camera.h>
#include <bindery/decal.h>
#include <bindery/emitter.h>
#include <bindery/handles.h>
#include <bindery/image.h>
#include <bindery/light.h>
#include <bindery/material.h>
#include <bindery/mesh.h>
#include <bindery/properties.h>
#include <bindery/ray.h>
#include <bindery/section.h>
#include <bindery/style.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bindery {

namespace scene {
struct DrawState;
struct InstanceLabels;
class TemporaryPose;
}  // namespace scene

struct NodeDesc {
    std::string name;
    NodeId parent;  ///< Without one, the node is a root.
    Transform transform;
    MeshId mesh;
    std::optional<Light> light;
};

/// Where a model goes. It hangs from a new node with this name, parent and transform.
struct ModelDesc {
    std::string name;
    NodeId parent;
    Transform transform;
    std::optional<uint32_t> scene_index;  ///< By default, the file's own choice.
};

/// A moment of one of a model's animations.
struct AnimationTime {
    uint32_t animation = 0;
    double seconds = 0.0;
};

/// All that has one id in the `object` output.
struct SceneObject {
    uint32_t id = 0;
    NodeId node;    ///< The first that has the id. Empty for the model of `Scene(asset)`, unless that was given one.
    Bounds bounds;  ///< They hold what is drawn of it, and may be loose.
};

/// Nodes and what they show. An edit costs time for what it changes, and a renderer uploads only that.
///
/// One thread at a time may use a scene, const calls included. A stale or empty id throws
/// ErrorCode::InvalidArgument; an unknown name or index throws ErrorCode::NotFound and lists what there is.
class Scene {
public:
    Scene();
    /// Shows one of the asset's scenes, by default the file's own choice. Ids keep the file's indices.
    explicit Scene(const Asset& asset, std::optional<uint32_t> scene_index = {});
    Scene(Scene&&) noexcept;
    Scene& operator=(Scene&&) noexcept;
    ~Scene();

    ImageId add_image(Image image);
    MaterialId add_material(const Material& material);
    MeshId add_mesh(std::vector<MeshPart> parts);
    NodeId add_node(const NodeDesc& node);
    /// Removes the node and all below it, the models that hang there included.
    void remove(NodeId node);
    /// These give back the memory of what was made in code. If a node, mesh or material still uses it, it stays until
    /// none does. What came from a file goes with its model.
    void remove(MeshId mesh);
    void remove(MaterialId material);
    void remove(ImageId image);

    /// An asset may be added many times; each has materials and a pose of its own.
    ModelId add_model(const Asset& asset, const ModelDesc& model = {});
    /// Removes its nodes and all below them, and gives its memory back. If another node, mesh or material still uses
    /// any of its meshes, materials or images, all of those stay until none does.
    void remove(ModelId model);
    bool contains(ModelId model) const;
    /// Oldest first. `Scene(asset)` starts with one.
    std::vector<ModelId> models() const;
    Asset asset(ModelId model) const;
    /// The node that it hangs from. Empty for the model of `Scene(asset)`, whose roots are the scene's.
    NodeId root(ModelId model) const;
    /// The model whose file has this node, or that hangs from it; else empty.
    ModelId model_of(NodeId node) const;
    /// From the indices in a model's file to the scene's ids.
    NodeId node_id(ModelId model, uint32_t index) const;
    MeshId mesh_id(ModelId model, uint32_t index) const;
    MaterialId material_id(ModelId model, uint32_t index) const;

    /// The first node with this name. The first call sorts the file's names; later ones are quick.
    NodeId find(std::string_view name) const;
    /// The nodes whose whole name or class fits the pattern, in which `*` stands for any run of characters. As with
    /// `search`, they are in the order of their ids, and without those of a file's other scenes.
    std::vector<NodeId> find_all(std::string_view pattern) const;
    /// The nodes with this text in their name, or in a key or value of their extras, in any case. The first call
    /// indexes them; later ones are quick.
    std::vector<NodeId> search(std::string_view text) const;
    /// True of the nodes of the file's other scenes too, which are not drawn but may be joints.
    bool contains(NodeId node) const;
    const std::string& name(NodeId node) const;
    /// The JSON text of the node's `extras`, exactly as its file has it; empty if it has none.
    std::string extras(NodeId node) const;
    /// Such as "IfcWall": `find_class` of its extras. The first call indexes the file's.
    const std::string& class_name(NodeId node) const;
    /// What a click on the node means. Exporters give an element's meshes to children without a name or extras, so for
    /// such a node it is the nearest ancestor that has either, unless that wraps the whole file.
    NodeId element(NodeId node) const;
    /// The nodes whose meshes are drawn now, in scene order.
    std::vector<NodeId> drawn_nodes() const;
    NodeId parent(NodeId node) const;
    /// Keeps its transform, which is then relative to the new parent. Without one it becomes a root. A file's node is
    /// still removed with its model.
    void set_parent(NodeId node, NodeId parent);
    std::vector<NodeId> roots() const;
    std::vector<NodeId> children(NodeId node) const;

    /// Relative to the parent.
    Transform transform(NodeId node) const;
    void set_transform(NodeId node, const Transform& transform);
    DMat4 world_matrix(NodeId node) const;
    /// Moves each element away from the centre of what is drawn, by `factor` times its distance. It replaces the last
    /// explosion, so 0 puts back every node that has not been moved since.
    void explode(double factor);

    /// Hiding a node hides the meshes and lights of all below it.
    bool visible(NodeId node) const;
    void set_visible(NodeId node, bool visible);
    /// Calls that take many nodes change none of them if one id is stale.
    void set_visible(std::span<const NodeId> nodes, bool visible);
    /// Leaves out every mesh but those of these nodes and all below them, in place of an earlier choice. Lights keep
    /// shining, and what is hidden stays hidden.
    void isolate(std::span<const NodeId> nodes);
    void end_isolation();

    /// What was set for this node; it also shows what its ancestors have for their subtrees.
    Style style(NodeId node, StyleScope scope = StyleScope::Subtree) const;
    void set_style(NodeId node, const Style& style, StyleScope scope = StyleScope::Subtree);
    void set_style(std::span<const NodeId> nodes, const Style& style, StyleScope scope = StyleScope::Subtree);
    /// A style for each node.
    void set_styles(std::span<const NodeId> nodes, std::span<const Style> styles,
                    StyleScope scope = StyleScope::Subtree);

    /// Empty for a node without one.
    MeshId mesh_of(NodeId node) const;
    /// In place of its own, with the mesh's materials and without a skin. An empty id shows none.
    void set_mesh(NodeId node, MeshId mesh);
    /// That of one part of the node's mesh.
    MaterialId material_of(NodeId node, uint32_t part = 0) const;
    /// For this node alone, and for one part or all. An empty id goes back to the mesh's own.
    void assign_material(NodeId node, MaterialId material, std::optional<uint32_t> part = {});
    std::optional<Light> light(NodeId node) const;
    void set_light(NodeId node, const std::optional<Light>& light);
    /// One for each morph target of the node's mesh.
    std::vector<float> morph_weights(NodeId node) const;
    void set_morph_weights(NodeId node, std::span<const float> weights);

    /// Gives the node and all below it this id in the `object` output and in labels; 0 is the background's. Without
    /// one, a node has the nearest ancestor's, or else its model's ModelId::index + 1, or else 0.
    void set_object(NodeId node, std::optional<uint32_t> id);
    uint32_t object_of(NodeId node) const;
    /// Those that are drawn now, by their ids.
    std::vector<SceneObject> objects() const;

    /// A copy of its parts, at rest.
    std::vector<MeshPart> mesh(MeshId mesh) const;
    /// Changes attributes that the part has, wherever it shows. A file's primitives that have the same accessors change
    /// together. The first update of a part copies it; later ones cost only their own vertices, unless it is skinned or
    /// morphed.
    void update_vertices(MeshId mesh, const VertexUpdate& update);
    /// Replaces the pixels from this column and row on. The first update of an image copies it and sends it
    /// whole; later ones cost only their own pixels.
    void update_pixels(ImageId image, const Image& pixels, uint32_t x = 0, uint32_t y = 0);

    const Material& material(MaterialId material) const;
    void set_material(MaterialId id, const Material& material);
    /// Those that the node and all below it show, or without one, the whole scene. Each is listed once, by its index.
    std::vector<MaterialId> materials(NodeId node = {}) const;
    /// Decodes it, at its full size.
    Image image(ImageId image) const;
    /// Of every node and GPU instance, hidden or not.
    uint64_t triangle_count() const;

    // Without a `model`, the next eight calls are about the oldest one.

    /// Poses a model as its animation has it at this time, which clamps. What an earlier animation moved and
    /// this one does not goes back to the file's value; a material, light or camera goes back as a whole.
    void animate(uint32_t animation, double seconds, ModelId model = {});
    /// Mixes the transforms and morph weights of two animations: all of `from` at a share of 0, and of `to` at 1. All
    /// else follows the one with the larger share.
    void blend(const AnimationTime& from, const AnimationTime& to, float share, ModelId model = {});
    /// KHR_materials_variants. Without an index, the default materials.
    void set_variant(std::optional<uint32_t> variant, ModelId model = {});
    /// One of `camera_names`, where its node is now.
    Camera camera(uint32_t index, ModelId model = {}) const;
    /// The asset's cameras, each at the first node that holds it; and after those, one for each further node that
    /// shares a camera. A camera without a name has its node's.
    std::vector<std::string> camera_names(ModelId model = {}) const;

    /// In these three, a whole number that is no name is an index.
    uint32_t find_animation(std::string_view name, ModelId model = {}) const;
    uint32_t find_variant(std::string_view name, ModelId model = {}) const;
    /// By the camera's name or its node's.
    uint32_t find_camera(std::string_view name, ModelId model = {}) const;

    /// The least box around the vertices that are drawn, as posed. What draws nothing counts for nothing.
    Bounds bounds() const;
    /// The same for the node and all below it.
    Bounds bounds(NodeId node) const;
    Bounds bounds(std::span<const NodeId> nodes) const;
    /// Holds every visible primitive's own box. It takes time only for what has moved, so it suits every frame.
    Bounds conservative_bounds() const;

    /// The first visible triangle along the ray, as posed, from either side and whatever its alpha.
    /// What the section cuts away is passed through, and so are its caps.
    std::optional<Hit> raycast(const Ray& ray, const Section& section = {}) const;
    /// The nearest point of any visible triangle that is within `reach` of `point`.
    std::optional<Hit> nearest(const DVec3& point, double reach) const;
    /// The least height along `up` of any vertex that is drawn, if there is one.
    std::optional<double> lowest_level(const DVec3& up) const;

    /// Gives decals and particles an image of the caller's own under this name. Those that show it follow a new one.
    void define_image(const std::string& name, Image image);

    /// Paints over all earlier decals.
    DecalId add_decal(const Decal& decal);
    /// Keeps its place in the stack. A removed decal comes back to the place that it had.
    void set_decal(DecalId id, const Decal& decal);
    void remove(DecalId id);
    bool contains(DecalId id) const;
    Decal decal(DecalId id) const;
    /// From the bottom of the stack to its top.
    std::vector<DecalId> decals() const;

    EmitterId add_emitter(const Emitter& emitter);
    void set_emitter(EmitterId id, const Emitter& emitter);
    void remove(EmitterId id);
    /// Any time will do, in any order: particles are where they would be had the clock run there.
    void set_particle_time(double seconds);

    /// For Bindery's own use: the node that shows what is at this instance; empty if it has been removed.
    NodeId node_at(uint32_t instance) const;
    /// For Bindery's own use: the ids of every instance. A later edit makes a new table.
    std::shared_ptr<const scene::InstanceLabels> instance_labels() const;
    /// For Bindery's own use: a node has this generation or a lower one, unless it is added after a later removal.
    uint32_t latest_generation() const;
    /// For Bindery's own use: brings the state that renderers read up to date, with all of the BVH if `for_rays`.
    /// A BVH that would take more than `max_bvh_rows` is refused before it is built.
    std::shared_ptr<const scene::DrawState> draw_state(bool for_rays = false, uint64_t max_bvh_rows = UINT64_MAX) const;

private:
    friend class Subject;
    friend class scene::TemporaryPose;
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bindery
