#include "render/paint/paint_store.h"

namespace bindery::render {
namespace {

using Use = PaintImages::Use;

static_assert(sizeof(wgsl::DecalRecord) == wgsl::decal_rows * sizeof(glm::uvec4));

Vec3 rest_of(const DVec3& position) {
    return position - DVec3(Vec3(position));
}

Vec2 in_two_floats(double value) {
    const auto rounded = static_cast<float>(value);
    return {rounded, value - rounded};
}

wgsl::DecalRecord record_of(const scene::PlacedDecal& decal, const PaintImages& images) {
    if (decal.image == scene::none) {
        return {};
    }
    return {.position = Vec3(decal.position),
            .depth = decal.depth,
            .position_rest = rest_of(decal.position),
            .spread = decal.is_frustum ? 1.0F : 0.0F,
            .right = decal.right,
            .half_width = decal.half_size.x,
            .forward = decal.forward,
            .half_height = decal.half_size.y,
            .color = decal.color,
            .image = images.slot(decal.image, Use::Color),
            .maps = images.slot(decal.roughness_map, Use::Data) << 16 | images.slot(decal.normal_map, Use::Data),
            .roughness = decal.roughness,
            .id = decal.id};
}

Bounds bounds_of(const scene::PlacedDecal& decal) {
    const double radius = glm::length(decal.half_size) * (decal.is_frustum ? decal.depth : 1.0F);
    const DVec3 end = decal.position + DVec3(decal.forward * decal.depth);
    return {glm::min(decal.position, end) - radius, glm::max(decal.position, end) + radius};
}

wgsl::EmitterRecord record_of(const scene::PlacedEmitter& placed, uint32_t first, const PaintImages& images) {
    const Emitter& emitter = placed.emitter;
    return {.position = Vec3(emitter.position),
            .radius = emitter.radius,
            .position_rest = rest_of(emitter.position),
            .spread = emitter.spread,
            .velocity = emitter.velocity,
            .drag = emitter.drag,
            .gravity = emitter.gravity,
            .lifetime = emitter.lifetime,
            .first_color = emitter.first_color,
            .last_color = emitter.last_color,
            .size = emitter.size,
            .start = in_two_floats(emitter.start),
            .first_particle = first,
            .count = emitter.count,
            .seed = placed.seed,
            .loops_and_image = (emitter.loops ? 1U << 16 : 0) | images.slot(placed.image, Use::Color)};
}

}  // namespace

PaintStore::PaintStore(const Context& context, gpu::ResourceTable& table)
    : images_(table),
      decals_(context.device, "scene's decals"),
      occluders_(context.device),
      emitters_(context.device, "scene's emitters") {}

void PaintStore::upload(const scene::DrawState& state) {
    images_.drop_unused(state);
    use_images(state);
    images_.upload();
    if (decals_seen_ != state.decals.version()) {
        upload_decals(state);
    }
    if (emitters_seen_ != state.emitters.version()) {
        upload_emitters(state);
    }
    if (state.occluders != nullptr) {
        occluders_.upload(*state.occluders);
    }
    particle_step_.time = in_two_floats(state.particle_time);
}

void PaintStore::use_images(const scene::DrawState& state) {
    state.decals.for_each_change(decals_seen_, [&](size_t begin, size_t end) {
        for (const scene::PlacedDecal& decal : state.decals.items().subspan(begin, end - begin)) {
            if (decal.image != scene::none) {
                images_.use(state, decal.image, Use::Color);
                images_.use(state, decal.normal_map, Use::Data);
                images_.use(state, decal.roughness_map, Use::Data);
                decal_bounds_.add(bounds_of(decal));
            }
        }
    });
    state.emitters.for_each_change(emitters_seen_, [&](size_t begin, size_t end) {
        for (const scene::PlacedEmitter& placed : state.emitters.items().subspan(begin, end - begin)) {
            if (placed.emitter.count > 0) {
                images_.use(state, placed.image, Use::Color);
            }
        }
    });
}

void PaintStore::upload_decals(const scene::DrawState& state) {
    decal_count_ = state.decals.size();
    const bool replaced = decals_.reserve(uint64_t{decal_count_} * wgsl::decal_rows);
    std::vector<wgsl::DecalRecord> records;
    state.decals.for_each_change(replaced ? 0 : decals_seen_, [&](size_t begin, size_t end) {
        records.clear();
        for (const scene::PlacedDecal& decal : state.decals.items().subspan(begin, end - begin)) {
            records.push_back(record_of(decal, images_));
        }
        decals_.write(begin * wgsl::decal_rows,
                      {reinterpret_cast<const glm::uvec4*>(records.data()), records.size() * wgsl::decal_rows});
    });
    decals_seen_ = state.decals.version();
    if (decal_count_ == 0) {
        decal_bounds_ = {};
    }
}

// A change of count moves the particles of all later emitters, so all are sent.
void PaintStore::upload_emitters(const scene::DrawState& state) {
    std::vector<wgsl::EmitterRecord> records;
    uint64_t particles = 0;
    for (const scene::PlacedEmitter& placed : state.emitters.items()) {
        if (placed.emitter.count > 0) {
            records.push_back(record_of(placed, particles, images_));
            particles += placed.emitter.count;
        }
    }
    emitters_.assign(records);
    // So many fit no buffer, which is reported when room is made for them.
    particle_step_.particles = std::min<uint64_t>(particles, UINT32_MAX);
    particle_step_.emitters = records.size();
    emitters_seen_ = state.emitters.version();
}

}  // namespace bindery::render
