#include "render/scene/gpu_scene.h"

#include <cstddef>

namespace bindery::render {
namespace {

static_assert(sizeof(scene::Placement) == sizeof(wgsl::Placement));
static_assert(offsetof(scene::Placement, flags) == offsetof(wgsl::Placement, flags));
static_assert(scene::Placement::hidden == wgsl::placement_hidden);
static_assert(scene::Placement::mirrored == wgsl::placement_mirrored);
static_assert(scene::Placement::colored == wgsl::placement_colored);
static_assert(scene::Placement::highlighted == wgsl::placement_highlighted);
static_assert(scene::Placement::ghosted == wgsl::placement_ghosted);
static_assert(scene::Placement::color_shift == wgsl::placement_color_shift);

// Changes closer than this go in one write, as a write costs about as much as copying these bytes.
constexpr size_t bytes_worth_a_write = size_t{32} << 10;

}  // namespace

template <class T, size_t BlockSize>
bool GpuScene::Mirror::follow(const scene::Tracked<T, BlockSize>& source) {
    if (seen == source.version()) {
        return false;
    }
    const bool replaced = buffer.reserve(source.size() * sizeof(T));
    size_t first = 0;
    size_t last = 0;
    const auto send = [&] { buffer.write(first, source.items().subspan(first, last - first)); };
    source.for_each_change(replaced ? 0 : seen, [&](size_t begin, size_t end) {
        if (first == last || (begin - last) * sizeof(T) > bytes_worth_a_write) {
            send();
            first = begin;
        }
        last = end;
    });
    send();
    seen = source.version();
    return true;
}

GpuScene::GpuScene(Context& context)
    : materials_(context),
      geometry_(context),
      clusters_(context),
      placements_{{context.device, "scene's nodes"}},
      morph_weights_{{context.device, "scene's morph weights"}},
      pose_pass_(context),
      paint_(context, materials_.images().table()) {}

bool GpuScene::accepts(const std::shared_ptr<const scene::DrawState>& state) const {
    return !held_ || held_->lock() == state;
}

void GpuScene::plan(const std::shared_ptr<const scene::DrawState>& state) {
    held_ = state;
    if (materials_.notice_edits(*state)) {
        profile_ = {};
        objects_seen_ = 0;
    }
    if (std::exchange(object_epoch_, state->object_epoch) != state->object_epoch) {
        objects_seen_ = 0;
    }
    bool has_poses = false;
    bool has_boxes = false;
    state->objects.for_each_change(objects_seen_, [&](size_t begin, size_t end) {
        for (const scene::Object& object : state->objects.items().subspan(begin, end - begin)) {
            const asset::Geometry& geometry = *state->geometries[object.geometry];
            materials_.use(*state, object.material, profile_);
            geometry_.use(*state, object);
            profile_.traits |= traits_of(materials_[object.material], geometry.topology);
            has_poses |= object.deformer != scene::none;
            has_boxes |= clusters_of(geometry) > 1;
        }
    });
    profile_.has_decals |= state->decals.size() > 0;
    profile_.has_particles |= state->emitters.size() > 0;
    pose_pass_.prepare(has_poses, has_boxes);
}

void GpuScene::upload(const scene::DrawState& state) {
    geometry_.upload();
    bool changed = materials_.upload(state);
    if (objects_seen_ != state.objects.version()) {
        clusters_.upload(state, objects_seen_, geometry_, materials_);
        objects_seen_ = state.objects.version();
        changed = true;
    }
    pose_changed_ |= placements_.follow(state.placements);
    pose_changed_ |= morph_weights_.follow(state.morph_weights);
    version_ += changed || pose_changed_ ? 1 : 0;
    paint_.upload(state);
}

void GpuScene::pose(Recorder& recorder) {
    pose_pass_.encode(recorder, geometry_.pages(), std::exchange(pose_changed_, false), placements(),
                      morph_weights_.buffer.get());
}

}  // namespace bindery::render
