#include "render/view/view_pass.h"

#include "render/raster/sorted_rasteriser.h"
#include "render/raster/visibility_rasteriser.h"

namespace bindery::render {
namespace {

constexpr uint64_t first_fragments_per_pixel = 2;
// Ghosts can fill a picture many layers deep. Past 400 MB of fragments, it is drawn in tiles.
constexpr uint64_t most_ghost_fragments = 20'000'000;

std::unique_ptr<Rasteriser> create_rasteriser(RasterKit& kit) {
    if (kit.context.options.binding == Binding::Gpu) {
        return std::make_unique<VisibilityRasteriser>(kit);
    }
    return std::make_unique<SortedRasteriser>(kit);
}

}  // namespace

ViewPass::ViewPass(RasterKit& kit, GpuScene& scene, GBufferPass& aovs)
    : kit_(kit),
      aovs_(aovs),
      rasteriser_(create_rasteriser(kit)),
      effects_(kit),
      picture_(kit.context, kit.frame_group) {
    rasteriser_->anticipate(scene);
}

bool ViewPass::rasterises(const FrameState& frame) const {
    const SceneProfile& profile = frame.scene->profile();
    return frame.draws_color() && (!frame.is_traced() || frame.layer || effect_plan_.kinds() != 0 ||
                                   profile.has(wgsl::trait_line_or_point) || profile.has_particles);
}

void ViewPass::prepare(FrameState& frame) {
    const SceneProfile& profile = frame.scene->profile();
    effect_plan_ = !frame.draws_color()
                       ? EffectPlan()
                       : EffectPlan(frame.look, profile, frame.camera.size, kit_.max_buffer_pixels(effect_samples),
                                    kit_.context.options.samples);
    if (frame.is_new_scene) {
        prepared_.reset();
    }
    if (rasterises(frame) && std::exchange(prepared_, profile) != profile) {
        rasteriser_->prepare(*frame.scene);
    }
    effects_.prepare(*frame.scene, effect_plan_);
    picture_.prepare(frame.layer ? Output{} : frame.output);
    if (frame.layer) {
        frame.layer->prepare(kit_.context, kit_.frame_group, profile, frame.camera.size, frame.look);
    }
}

void ViewPass::update(FrameState& frame, const Scene& scene, const scene::DrawState& state) {
    kit_.caps.update(*frame.scene, scene, state);
    rasteriser_->update(*frame.scene, state);
}

std::vector<Tile> ViewPass::make_tiles(const FrameState& frame, Size size) {
    const uint64_t most = std::min(kit_.max_tile_pixels(frame, kit_.context.options.samples), frame.film_pixel_limit);
    uint32_t max_side = kit_.context.device.limits().maxTextureDimension2D;
    if (uint64_t{size.width} * size.height > frame.film_pixel_limit) {
        max_side = std::clamp<double>(std::sqrt(frame.film_pixel_limit) - 2.0 * frame.film_margin, 1, max_side);
    }
    std::vector<Tile> tiles = effect_plan_.cut(size, most, max_side);
    tiles.front().views = frame.batch.size();
    if (!rasterises(frame)) {
        return tiles;
    }
    rasteriser_->reserve(tiles.front());
    if (const SceneProfile& profile = frame.scene->profile(); profile.lists_fragments()) {
        const uint64_t pixels = tiles.front().pixels();
        kit_.fragments.limit(profile.has_ghosts() ? most_ghost_fragments : UINT64_MAX);
        kit_.fragments.reserve(first_fragments_per_pixel * pixels, pixels);
    }
    return tiles;
}

TileView ViewPass::view_of(const FrameState& frame, const wgsl::Frame& uniform) const {
    TileView view{.no_traits = frame.camera.hidden_traits,
                  .culls_occluded = frame.culls_occluded,
                  .lighting = frame.lighting,
                  .picture = picture_.target(),
                  .radiance_out = picture_.radiance_target(),
                  .layer = frame.layer.get()};
    view.lighting.frame = frame.push(kit_.context.uniforms, uniform);
    view.lighting.effects = effects_.view();
    return view;
}

void ViewPass::draw(Recorder& recorder, FrameState& frame, const Viewpoint& camera, std::span<const Tile> tiles,
                    TileView view, bool is_final) {
    GpuScene& scene = *frame.scene;
    const bool has_effects = is_final && effect_plan_.kinds() != 0;
    for (const Tile& tile : tiles) {
        wgsl::View uniform = camera.view_of(tile);
        uniform.fragment_capacity = kit_.fragments.capacity();
        uniform.ghost_opacity = frame.look.ghost_opacity;
        if (is_final) {
            effect_plan_.describe(uniform, tile);
        }
        view.tile = tile;
        view.view = frame.push(kit_.context.uniforms, uniform);
        const bool shares_surfaces = effects_.shares_surfaces(tile);
        if (has_effects && !shares_surfaces) {
            effects_.encode_alone(recorder, frame, view);
        }
        const TileView found = rasteriser_->find_surfaces(recorder, scene, view);
        if (is_final && aovs_.shares_surfaces(frame)) {
            aovs_.write(recorder, frame, found, false);
        }
        if (has_effects && shares_surfaces) {
            effects_.encode(recorder, scene, found);
        }
        rasteriser_->draw(recorder, scene, found);
        if (is_final) {
            picture_.deliver(recorder, frame, view);
        }
    }
}

void ViewPass::draw_without_glass(Recorder& recorder, FrameState& frame, const Viewpoint& camera,
                                  WGPUTextureView target) {
    wgsl::Frame uniform = frame.uniform();
    uniform.target_kind = wgsl::target_transmission;
    TileView view = view_of(frame, uniform);
    view.no_traits |= wgsl::trait_transmissive;
    view.radiance_out = target;
    view.layer = nullptr;
    view.label = "transmission";
    draw(recorder, frame, camera, make_tiles(frame, camera.size), view, false);
}

void ViewPass::draw_over(Recorder& recorder, FrameState& frame, const Tile& tile, WGPUTextureView underlay) {
    kit_.particles.encode(recorder, frame);
    wgsl::Frame uniform = frame.uniform();
    uniform.is_overlay = 1;
    TileView view = view_of(frame, uniform);
    view.lighting.transmission = underlay;
    draw(recorder, frame, frame.camera, {&tile, 1}, view, true);
}

void ViewPass::encode(Recorder& recorder, FrameState& frame) {
    frame.tiles = make_tiles(frame, frame.camera.size);
    effects_.reserve(frame.tiles);
    frame.lighting.effects = effects_.view();
    picture_.begin(frame.layer || !frame.draws_color() ? Tile{.size = {1, 1}} : frame.tiles.front());
    if (frame.layer) {
        frame.layer->begin(recorder);
    }
    if (!frame.is_traced() && frame.draws_color()) {
        draw(recorder, frame, frame.camera, frame.tiles, view_of(frame, frame.uniform()), true);
    }
}

}  // namespace bindery::render
