#include "render/light/shadow_atlas.h"

namespace bindery::render {
namespace {

constexpr WGPUTextureFormat atlas_format = WGPUTextureFormat_R32Float;

}  // namespace

ShadowAtlas::ShadowAtlas(RasterKit& kit)
    : kit_(kit),
      casters_(kit),
      layout_(kit.context.device.layout("store shadow", {kernel::writes, kernel::stores(atlas_format)})) {
    create_atlas({1, 1});
}

void ShadowAtlas::create_atlas(Size size) {
    atlas_ = create_storage_view(kit_.context.device, "shadow atlas", {size.width, size.height}, atlas_format);
    atlas_size_ = size;
    drawn_.clear();
}

void ShadowAtlas::prepare(GpuScene& scene) {
    if (!casters_.prepare(scene)) {
        return;
    }
    drawn_.clear();
    store_ = kit_.context.programs.request({"raster/store_shadow.wgsl"},
                                           {.entry = "storeShadow",
                                            .groups = {kit_.frame_group.view_layout(), nullptr, layout_},
                                            .constants = ShaderOptions{.samples = 1}.constants()});
}

void ShadowAtlas::draw(Recorder& recorder, GpuScene& scene, const ShadowMap& map, const Tile& tile) {
    wgsl::View uniform = map.viewpoint.view_of(tile);
    uniform.atlas_origin = map.atlas_origin;
    const TileView view = casters_.draw(recorder, scene, uniform, tile, "shadows");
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
