#include "render/effects/effects.h"

#include "render/core/flat_indices.h"

namespace bindery::render {
namespace {

constexpr WGPUTextureFormat effects_format = WGPUTextureFormat_RG32Uint;

}  // namespace

Effects::Effects(RasterKit& kit)
    : kit_(kit),
      normals_(kit),
      edges_(kit),
      horizons_(kit),
      highlight_(kit),
      ground_(kit),
      layout_(kit.context.device.layout("compose effects", {kernel::reads, kernel::reads, kernel::reads, kernel::reads,
                                                            kernel::reads, kernel::stores(effects_format)})) {
    create_texture(glm::ivec2(1));
}

void Effects::create_texture(const glm::ivec2& size) {
    texture_ = create_storage_view(kit_.context.device, "effects", size, effects_format);
    size_ = size;
}

void Effects::prepare(GpuScene& scene, const EffectPlan& plan) {
    plan_ = plan;
    const std::pair wanted(scene.profile(), plan.kinds());
    if (plan.kinds() == 0 || std::exchange(prepared_, wanted) == wanted) {
        return;
    }
    if (plan.needs_surfaces()) {
        ShaderOptions options{.samples = plan.samples(),
                              .lines_or_points = scene.profile().has(wgsl::trait_line_or_point)};
        opaque_.solid = kit_.visibility.request(VisibilityPass::Coverage::Solid, scene, options);
        if (scene.profile().has(wgsl::trait_masked)) {
            // Ambient occlusion is on by default, so it must run on every device, if need be without the holes.
            const bool is_asked_for = plan.has(wgsl::effect_edges | wgsl::effect_highlight);
            if (is_asked_for || !needs_flat_indices(kit_.context.device, kit_.context.options)) {
                options.needs = scene.profile().alpha;
            }
            opaque_.masked = kit_.visibility.request(VisibilityPass::Coverage::Masked, scene, options);
        }
    }
    caps_ = kit_.caps.request(scene, effect_samples);
    if (plan.has(wgsl::effect_edges)) {
        normals_.prepare(scene);
        edges_.prepare();
    }
    if (plan.has(wgsl::effect_occlusion)) {
        horizons_.prepare(scene, plan.samples());
    }
    if (plan.has(wgsl::effect_highlight)) {
        highlight_.prepare(scene);
    }
    if (plan.has(wgsl::effect_ground)) {
        ground_.prepare(scene.profile());
    }
    compose_ = kit_.context.programs.request({"effects/compose.wgsl"},
                                             {.entry = "composeEffects",
                                              .groups = {kit_.frame_group.view_layout(), nullptr, layout_},
                                              .constants = {{"SAMPLES", plan.samples()}}});
}

void Effects::reserve(std::span<const Tile> tiles) {
    glm::ivec2 needed(1);
    for (const Tile& tile : plan_.kinds() != 0 ? tiles : std::span<const Tile>()) {
        needed = glm::max(needed, plan_.widen(tile).stacked_size());
    }
    if (glm::any(glm::greaterThan(needed, size_))) {
        create_texture(needed);
    }
}

bool Effects::shares_surfaces(const Tile& tile) const {
    const RendererOptions& options = kit_.context.options;
    return options.binding == Binding::Gpu && options.samples == plan_.samples() && plan_.widen(tile).size == tile.size;
}

void Effects::encode(Recorder& recorder, GpuScene& scene, const TileView& view) {
    kit_.caps.draw(recorder, scene, view, caps_);
    if (plan_.has(wgsl::effect_edges)) {
        normals_.encode(recorder, scene, view);
        edges_.encode(recorder, scene, view, normals_);
    }
    if (plan_.has(wgsl::effect_occlusion)) {
        horizons_.encode(recorder, scene, view, plan_.occlusion_shift());
    }
    if (plan_.has(wgsl::effect_highlight)) {
        highlight_.encode(recorder, scene, view);
    }
    if (plan_.has(wgsl::effect_ground)) {
        ground_.encode(recorder, view);
    }
    WGPUBindGroup group =
        kit_.context.device.group(layout_, {kit_.visibility.buffer(), edges_.lengths(), horizons_.receivers(),
                                            highlight_.shares(), ground_.opacities(), texture_});
    kit_.frame_group.for_each_pixel(recorder.compute("compose effects"), *compose_, view, group);
}

void Effects::encode_alone(Recorder& recorder, FrameState& frame, const TileView& of_tile) {
    GpuScene& scene = *frame.scene;
    const Tile& tile = of_tile.tile;
    const Tile widened = plan_.widen(tile);
    wgsl::View uniform = frame.camera.view_of(widened);
    plan_.describe(uniform, tile);
    const TileView view{.tile = widened,
                        .view = frame.push(kit_.context.uniforms, uniform),
                        .lighting = of_tile.lighting,
                        .label = "surfaces for effects"};
    kit_.visibility.reserve(widened, plan_.samples());
    if (plan_.needs_surfaces()) {
        kit_.visibility.draw_opaque(recorder, scene, view, opaque_);
    }
    encode(recorder, scene, view);
    recorder.encoder().clear_buffer(
        {kit_.visibility.buffer(), 0, VisibilityPass::sample_bytes(widened, plan_.samples())});
}

}  // namespace bindery::render
