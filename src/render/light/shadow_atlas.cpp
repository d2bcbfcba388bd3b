#include "render/light/shadow_atlas.h"

namespace bindery::render {
namespace {

constexpr WGPUTextureFormat atlas_format = WGPUTextureFormat_R32Float;

}  // namespace

ShadowAtlas::ShadowAtlas(RasterKit& kit)
    : kit_(kit), layout_(kit.context.device.layout("store shadow", {kernel::writes, kernel::stores(atlas_format)})) {
    create_atlas({1, 1});
}

void ShadowAtlas::create_atlas(Size size) {
    atlas_ = create_storage_view(kit_.context.device, "shadow atlas", {size.width, size.height}, atlas_format);
    atlas_size_ = size;
    drawn_.clear();
}

void ShadowAtlas::prepare(GpuScene& scene) {
    if (std::exchange(prepared_, scene.profile()) == scene.profile()) {
        return;
    }
    drawn_.clear();
    const ShaderOptions options{.samples = 1};
    opaque_.solid = kit_.visibility.request(VisibilityPass::Coverage::Solid, scene, options);
    const SceneProfile& profile = scene.profile();
    const bool draws_transmissive = profile.transmissive_casters != MaterialNeeds{};
    opaque_.masked_traits = VisibilityPass::cut_by_alpha | (draws_transmissive ? wgsl::trait_transmissive : 0);
    if (profile.has(opaque_.masked_traits)) {
        opaque_.masked = kit_.visibility.request(VisibilityPass::Coverage::Masked, scene,
                                                 {.samples = 1, .needs = profile.alpha | profile.transmissive_casters});
    }
    caps_ = kit_.caps.request(scene, 1);
    store_ = kit_.context.programs.request({"raster/store_shadow.wgsl"},
                                           {.entry = "storeShadow",
                                            .groups = {kit_.frame_group.view_layout(), nullptr, layout_},
                                            .constants = options.constants()});
}

void ShadowAtlas::draw(Recorder& recorder, GpuScene& scene, const ShadowMap& map, const Tile& tile) {
    wgsl::View uniform = map.viewpoint.view_of(tile);
    uniform.atlas_origin = map.atlas_origin;
    uniform.blended_cutoff = wgsl::shadow_cutoff;
    const TileView view{.tile = tile,
                        .view = kit_.context.uniforms.push(uniform),
                        .no_traits = wgsl::trait_line_or_point | wgsl::trait_transmissive | wgsl::trait_ghosted,
                        .label = "shadows"};
    kit_.visibility.reserve(tile, 1);
    TileView casters = view;
    casters.no_traits &= ~opaque_.masked_traits;
    kit_.visibility.draw_opaque(recorder, scene, casters, opaque_);
    kit_.caps.draw(recorder, scene, view, caps_);

    gpu::ComputePass& pass = recorder.compute(view.label);
    pass.set_pipeline(*store_);
    kit_.frame_group.bind_view(pass, view, kit_.frame_group.push({}));
    pass.set_group(2, kit_.context.device.group(layout_, {kit_.visibility.buffer(), atlas_}));
    pass.dispatch(divide_up(tile.size.x, 16), divide_up(tile.size.y, 8));
}

void ShadowAtlas::encode(Recorder& recorder, FrameState& frame, const ShadowPlan& plan) {
    GpuScene& scene = *frame.scene;
    const uint64_t max_pixels = kit_.max_tile_pixels(frame, 1);
    if (plan.atlas.width > atlas_size_.width || plan.atlas.height > atlas_size_.height) {
        create_atlas({std::max(plan.atlas.width, atlas_size_.width), std::max(plan.atlas.height, atlas_size_.height)});
    }
    if (std::exchange(scene_version_, scene.version()) != scene.version() || frame.is_redraw) {
        drawn_.clear();
    }
    for (size_t i = 0; i < plan.maps.size(); ++i) {
        const ShadowMap& map = plan.maps[i];
        if (i >= drawn_.size() || drawn_[i] != map) {
            for (const Tile& tile : cut_into_tiles(map.viewpoint.size, max_pixels, map.viewpoint.size.width)) {
                draw(recorder, scene, map, tile);
            }
        }
    }
    drawn_ = plan.maps;
    frame.lighting.shadow_atlas = atlas_;
}

}  // namespace bindery::render
