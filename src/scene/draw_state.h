#pragma once

// Everything that a renderer reads of a scene, as flat arrays with change tracking.

#include <bindery/emitter.h>
#include <bindery/light.h>
#include <bindery/material.h>

#include <functional>
#include <map>

#include "asset/model.h"
#include "scene/change_log.h"
#include "scene/tracked.h"

namespace bindery::scene {

using asset::none;

/// The world transform and state of a node, or of one of its GPU instances (EXT_mesh_gpu_instancing), as shaders read
/// it.
struct Instance {
    static constexpr uint32_t hidden = 1;    ///< It or an ancestor is hidden, removed or not in the scene.
    static constexpr uint32_t mirrored = 2;  ///< The determinant is negative, so front faces wind clockwise.
    static constexpr uint32_t colored = 4;
    static constexpr uint32_t highlighted = 8;
    static constexpr uint32_t ghosted = 16;
    static constexpr uint32_t shines = 32;      ///< With `hidden`: hidden only by isolation, so its light stays on.
    static constexpr uint32_t tinted = 64;      ///< By a GPU instance's colour. Never with `colored`.
    static constexpr uint32_t color_shift = 8;  ///< From this bit up, the sRGB colour or tint, red lowest.

    std::array<Vec4, 3> rows;  ///< Of the affine matrix; `w` is the translation, rounded to a float.
    Vec3 translation_rest;     ///< The translation's rounding error.
    uint32_t flags = hidden;

    bool is_lit() const { return (flags & (hidden | shines)) != hidden; }
    DVec3 translation() const { return DVec3(rows[0].w, rows[1].w, rows[2].w) + DVec3(translation_rest); }
    void set_translation(const DVec3& translation) {
        for (int axis = 0; axis < 3; ++axis) {
            rows[axis].w = static_cast<float>(translation[axis]);
            translation_rest[axis] = static_cast<float>(translation[axis] - rows[axis].w);
        }
    }

    bool operator==(const Instance&) const = default;
};

/// One primitive of one node or GPU instance. Objects are in scene order, which breaks depth ties.
struct Object {
    uint32_t instance = 0;
    uint32_t geometry = 0;
    uint32_t material = 0;     ///< Never `none`: the default material is in the array too.
    uint32_t deformer = none;  ///< Only where the geometry is skinned or morphed.

    bool operator==(const Object&) const = default;
};

/// How a mesh is deformed: morph weights apply first, then the skin. Nodes whose poses are always equal share one, and
/// so share their posed vertices.
///
/// A skinned object has an Instance of its own, at the first joint and with the flags of the mesh's node. That has no
/// rotation or scale, unless the object belongs to a GPU instance.
struct Deformer {
    const asset::Skin* skin = nullptr;  ///< Its joints are indices into DrawState::instances.
    uint32_t first_weight = 0;          ///< In DrawState::morph_weights.
    uint32_t weight_count = 0;
    /// The index of an Instance at the first joint. Skinned vertices are relative to it, so that they stay precise far
    /// from the origin.
    uint32_t anchor = 0;
};

struct PlacedLight {
    Light light;
    uint32_t instance = 0;
};

/// A decal with its axes worked out. Images are indices into DrawState::paint_images.
struct PlacedDecal {
    uint32_t id = 0;        ///< DecalId::index.
    uint32_t image = none;  ///< `none` where the decal was removed.
    uint32_t normal_map = none;
    uint32_t roughness_map = none;
    DVec3 position{0.0};
    Vec3 right{0.0F};  ///< Of unit length, and at right angles to `forward`. The image's top is cross(right, forward).
    Vec3 forward{0.0F};
    Vec2 half_size{0.0F};  ///< For a frustum, at a distance of 1.
    bool is_frustum = false;
    float depth = 0.0F;
    Vec4 color{0.0F};
    float roughness = 0.0F;

    bool operator==(const PlacedDecal&) const = default;
};

/// The pixels of an image that decals or particles show.
struct PaintImage {
    uint32_t width = 0;
    uint32_t height = 0;
    /// Writes RGBA with straight alpha. Any thread may call it.
    std::function<void(std::span<uint8_t>)> decode;
};

struct PlacedEmitter {
    Emitter emitter;  ///< With a `count` of 0 where it was removed.
    uint32_t image = none;
    uint32_t seed = 0;
};

/// The ranges of DrawState's arrays that belong to one model, or to one image, material or mesh made in code. They are
/// freed together; ResourceWatcher tells a reader when.
struct ResourceRanges {
    static constexpr uint64_t first_code_serial = uint64_t{none} + 1;

    uint64_t serial = none;  ///< Never reused. A model's is its ModelId::index; `none` marks a free entry.
    IndexRange geometries;
    IndexRange images;
    IndexRange materials;

    bool is_model() const { return serial < none; }
};

/// What the `id` and `object` outputs hold for each instance. Entry 0 is the background's, and the instances follow.
struct InstanceLabels {
    std::vector<uint32_t> ids;
    std::vector<uint32_t> objects;
};

/// When the vertices of a geometry were last updated. Versions are those of DrawState::edit_version.
struct GeometryEdits {
    static constexpr uint32_t block_size = 1024;

    uint64_t version = 0;
    std::vector<uint64_t> block_versions;
};

/// The latest updates of an image's pixels.
struct ImageEdits {
    /// Beyond this many, the oldest two become the rectangle around both.
    static constexpr size_t max_rects = 256;

    struct Rect {
        glm::uvec2 min;
        glm::uvec2 end;
        uint64_t version;
    };

    std::span<const uint8_t> pixels;  ///< All of them, as they are now.
    std::vector<Rect> rects;          ///< The oldest first.
};

struct Bvh;

struct DrawState {
    /// A removed model leaves free slots in these. No object refers to them, and later models reuse them.
    Tracked<ResourceRanges, 16> resource_ranges;
    std::vector<const asset::Geometry*> geometries;
    std::vector<const asset::ImageSource*> images;  ///< By ImageId::index.
    std::vector<Deformer> deformers;
    /// Grows with each update of vertices or pixels. The first update of a geometry or an image replaces its pointer.
    uint64_t edit_version = 0;
    std::map<uint32_t, GeometryEdits> geometry_edits;
    std::map<uint32_t, ImageEdits> image_edits;

    Tracked<Instance, 16> instances;  ///< By NodeId::index, and more for GPU instances and skinned meshes.
    /// Instances whose flags alone changed, which marks no block dirty; and those of them that were hidden or shown.
    ChangeLog reflagged;
    ChangeLog toggled;
    Tracked<Material, 1> materials;  ///< By MaterialId::index.
    Tracked<float, 256> morph_weights;
    /// Which of Instance's `highlighted` and `ghosted` any node has. `colored` stays set once a node was coloured or
    /// tinted, as it costs no extra pass.
    uint32_t styles = 0;
    Tracked<PlacedLight, 16> lights;  ///< Those of hidden nodes may be among them.

    /// New objects are appended, and an object's material may change. A removed one becomes a degenerate triangle at
    /// the hidden instance `nowhere`. `object_epoch` grows whenever the list's tail is compacted.
    Tracked<Object, 64> objects;
    uint32_t nowhere = none;
    uint64_t object_epoch = 0;
    /// Each epoch, with the first object that its compaction moved. One is dropped if a later one reached as far back.
    std::vector<std::pair<uint64_t, uint32_t>> object_cuts;

    bool is_removed(const Object& object) const { return object.instance == nowhere; }
    /// Objects below the returned index have not moved since that epoch. `none` for the current epoch.
    uint32_t objects_kept_since(uint64_t epoch) const {
        const auto cut = std::ranges::upper_bound(object_cuts, std::pair(epoch, none));
        return cut == object_cuts.end() ? none : cut->second;
    }

    /// From the bottom of the stack to its top. Removed ones stay as holes, until those outnumber the rest.
    Tracked<PlacedDecal, 1> decals;
    Tracked<PlacedEmitter, 1> emitters;
    double particle_time = 0.0;
    /// Null once nothing uses it; the slot may then be reused.
    Tracked<std::shared_ptr<const PaintImage>, 1> paint_images;
    /// Set while there are decals or traced rays, and up to date for every ray inside a decal's volume.
    const Bvh* occluders = nullptr;
};

}  // namespace bindery::scene
