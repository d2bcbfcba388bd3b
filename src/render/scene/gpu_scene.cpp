#include "render/scene/gpu_scene.h"

namespace bindery::render {
namespace {

/// Whether it is flat-shaded in places, going by a few of its triangles.
bool has_flat_faces(const asset::Geometry& geometry) {
    constexpr size_t most_sampled = 8;
    const asset::Stream& normals = geometry.attributes.normal;
    if (!normals) {
        return true;
    }
    const size_t triangles = geometry.index_count / 3;
    for (size_t triangle = 0; triangle < triangles; triangle += divide_up(triangles, most_sampled)) {
        const auto normal = [&](size_t corner) { return Vec3(normals[geometry.index(3 * triangle + corner)]); };
        if (glm::distance(normal(0), normal(1)) + glm::distance(normal(0), normal(2)) < 1e-4F) {
            return true;
        }
    }
    return false;
}

}  // namespace

GpuScene::GpuScene(Context& context)
    : context_(context),
      seeks_coplanar_faces_(context.options.raster != Raster::Compute),
      materials_(context),
      geometry_(context),
      clusters_(context),
      instances_(context),
      morph_weights_{{context.device, "scene's morph weights"}},
      pose_pass_(context),
      paint_(context, materials_.images().table()) {}

bool GpuScene::accepts(const std::shared_ptr<const scene::DrawState>& state) const {
    return !held_ || held_->lock() == state;
}

void GpuScene::forget_what_has_gone(const scene::DrawState& state) {
    bool any = false;
    resource_watcher_.catch_up(state, [&](const scene::ResourceRanges& gone) {
        geometry_.forget(gone);
        materials_.forget(gone);
        any = true;
    });
    if (any && geometry_.trim()) {
        objects_seen_ = 0;
    }
    clusters_.cut(state.objects_kept_since(std::exchange(object_epoch_, state.object_epoch)));
    version_ = any ? ++context_.latest_version : version_;
}

void GpuScene::follow_edits(const scene::DrawState& state) {
    const uint64_t seen = std::exchange(edits_seen_, state.edit_version);
    if (seen == state.edit_version) {
        return;
    }
    was_edited_ = true;
    if (geometry_.follow_edits(state, seen)) {
        objects_seen_ = 0;
    }
    materials_.images().follow_edits(state, seen);
}

void GpuScene::plan(const std::shared_ptr<const scene::DrawState>& state, const Look& look, const LightNeeds& lights) {
    held_ = state;
    forget_what_has_gone(*state);
    follow_edits(*state);
    instances_.plan(*state);
    if (materials_.notice_edits(*state)) {
        profile_ = {};
        objects_seen_ = 0;
    }
    bool has_poses = false;
    bool has_boxes = false;
    std::vector<bool> is_sought;  // By geometry.
    state->objects.for_each_change(objects_seen_, [&](size_t begin, size_t end) {
        for (const scene::Object& object : state->objects.items().subspan(begin, end - begin)) {
            const asset::Geometry& geometry = *state->geometries[object.geometry];
            materials_.use(*state, object.material, profile_);
            geometry_.use(*state, object, resource_watcher_);
            profile_.traits |= traits_of(materials_[object.material], geometry.topology);
            const MaterialClass& kind = materials_[object.material].kind;
            const bool blends_by_vertex =
                (kind.traits & wgsl::trait_blended) != 0 && geometry.attributes.color.components == 4;
            profile_.has_holes |= kind.has_holes || blends_by_vertex;
            if (seeks_coplanar_faces_ && !profile_.may_be_coplanar && geometry.topology == Topology::Triangles) {
                is_sought.resize(state->geometries.size());
                profile_.may_be_coplanar = (kind.traits & wgsl::trait_double_sided) != 0 ||
                                           (!is_sought[object.geometry] && has_flat_faces(geometry));
                is_sought[object.geometry] = true;
            }
            has_poses |= object.deformer != scene::none;
            has_boxes |= clusters_of(geometry) > 1;
        }
    });
    profile_.has_decals |= state->decals.size() > 0;
    profile_.has_particles |= state->emitters.size() > 0;
    profile_.has_lights |= lights.any;
    profile_.has_local_lights |= lights.local;
    profile_.has_shadow_maps |= lights.shadow_maps;
    // The path tracer casts its own, and leaves only lines and points to the rasteriser.
    profile_.has_shadow_rays =
        lights.shadow_rays && (look.trace.samples == 0 || profile_.has(wgsl::trait_line_or_point));
    profile_.has_penumbras = look.shadows && look.has_sun() && look.trace.samples == 0;
    profile_.has_section = !look.section.planes.empty();
    profile_.has_caps = profile_.has_section && look.section.caps;
    profile_.has_ambient_occlusion = look.ambient_occlusion.enabled && look.trace.samples == 0 &&
                                     look.environment.shines() &&
                                     (profile_.has_lit || look.style == DrawingStyle::Clay) && !look.is_line_drawing();
    profile_.styles = state->styles;
    pose_pass_.prepare(has_poses, has_boxes);
}

void GpuScene::upload(const scene::DrawState& state) {
    geometry_.upload();
    bool changed = materials_.upload(state);
    if (std::exchange(was_edited_, false)) {
        clusters_version_ = ++context_.latest_version;
        changed = true;
    }
    if (objects_seen_ != state.objects.version()) {
        clusters_.upload(state, objects_seen_, geometry_, materials_);
        objects_seen_ = state.objects.version();
        clusters_version_ = ++context_.latest_version;
        changed = true;
    }
    const InstanceStore::Changes placed = instances_.upload(state);
    if (changed || (profile_.has_shadow_rays && (placed.reflagged || placed.moved))) {
        occluder_records_.invalidate();
    }
    changed |= placed.reflagged;
    pose_changed_ |= placed.moved;
    pose_changed_ |= morph_weights_.follow(state.morph_weights);
    version_ = changed || pose_changed_ ? ++context_.latest_version : version_;
    occluder_records_.update(state, profile_, materials_);
    paint_.upload(state, occluder_records_.rows());
}

uint64_t GpuScene::buffer_bytes() const {
    return geometry_.bytes() + clusters_.bytes() + instances_.bytes() + materials_.bytes() +
           morph_weights_.buffer.size();
}

void GpuScene::pose(Recorder& recorder) {
    instances_.encode(recorder);
    pose_pass_.encode(recorder, geometry_.pages(), std::exchange(pose_changed_, false), instances(),
                      morph_weights_.buffer.get());
}

}  // namespace bindery::render
