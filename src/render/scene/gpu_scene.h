#pragma once

#include "render/scene/cluster_store.h"
#include "render/scene/instance_store.h"
#include "render/scene/occluder_records.h"
#include "render/scene/paint_store.h"
#include "render/scene/pose_pass.h"

namespace bindery::render {

/// The GPU's copy of one scene. Each frame calls `plan`, `upload` and `pose`, which cost nothing if nothing changed.
/// After one of them throws, the copy is of no more use.
class GpuScene {
public:
    explicit GpuScene(Context& context);

    /// Whether `plan` may be given this scene: it is the one that is held, or none is yet.
    bool accepts(const std::shared_ptr<const scene::DrawState>& state) const;

    bool has_gone() const { return held_ && held_->expired(); }

    /// Finds what changed and brings `profile` up to date. Only updated vertices are sent already.
    void plan(const std::shared_ptr<const scene::DrawState>& state, const Look& look = {},
              const LightNeeds& lights = {});
    void upload(const scene::DrawState& state);
    void pose(Recorder& recorder);

    const SceneProfile& profile() const { return profile_; }
    /// Grows whenever a surface changes; decals and particles do not count.
    uint64_t version() const { return version_; }
    /// Grows whenever the list of clusters changes, or their vertices are updated.
    uint64_t clusters_version() const { return clusters_version_; }
    /// What it has allocated for geometry, clusters, instances and materials.
    uint64_t buffer_bytes() const;

    MaterialStore& materials() { return materials_; }
    const GeometryStore& geometry() const { return geometry_; }
    const ClusterStore& clusters() const { return clusters_; }
    const gpu::Buffer& instances() const { return instances_.buffer(); }
    const PaintStore& paint() const { return paint_; }
    /// An empty scene has no page, but its one shading batch must still bind something.
    uint32_t page_count() const { return std::max<size_t>(clusters_.page_traits().size(), 1); }
    const gpu::Buffer& page(uint32_t index) {
        return index < geometry_.pages().size() ? geometry_.pages()[index].buffer : instances();
    }

private:
    void forget_what_has_gone(const scene::DrawState& state);
    void follow_edits(const scene::DrawState& state);

    Context& context_;
    std::optional<std::weak_ptr<const scene::DrawState>> held_;
    scene::ResourceWatcher resource_watcher_;
    SceneProfile profile_;
    bool seeks_coplanar_faces_;
    MaterialStore materials_;
    GeometryStore geometry_;
    ClusterStore clusters_;
    InstanceStore instances_;
    Mirror morph_weights_;
    PosePass pose_pass_;
    OccluderRecords occluder_records_;
    PaintStore paint_;
    uint64_t objects_seen_ = 0;
    uint64_t object_epoch_ = 0;
    uint64_t version_ = 0;
    uint64_t clusters_version_ = 0;
    uint64_t edits_seen_ = 0;
    bool was_edited_ = false;
    bool pose_changed_ = false;
};

}  // namespace bindery::render
