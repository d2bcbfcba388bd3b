#include "render/ground/ground_pass.h"

#include <numbers>

#include "render/light/suns.h"

namespace bindery::render {
namespace {

constexpr uint32_t ground_directions = 64;
// The standard deviation of the cone that each of them stands for, in radians.
constexpr double ground_cone = 0.065;

/// About +Y, and as dense as their cosine.
DVec3 ground_direction(uint32_t index) {
    const double across = std::sqrt((index + 0.5) / ground_directions);
    const double turn = 2 * std::numbers::pi * std::numbers::phi * index;
    return {across * std::sin(turn), std::sqrt(1 - across * across), across * std::cos(turn)};
}

bool needs_ground_map(const FrameState& frame) {
    return frame.look.ground.enabled && !frame.is_traced() && frame.look.environment.shines();
}

}  // namespace

GroundPass::GroundPass(RasterKit& kit)
    : kit_(kit),
      casters_(kit),
      sum_layout_(kit.context.device.layout(
          "sum ground shadow",
          {kernel::writes, kernel::writes, kernel::uniform,
           gpu::entry::texture(gpu::stage::compute, {.dimension = WGPUTextureViewDimension_Cube}), kernel::sampler})),
      blur_layout_(kit.context.device.layout("blur ground shadow", {kernel::writes, kernel::stores(hdr_format)})),
      layers_(kit.context.device, "layers of the ground's shadow") {}

void GroundPass::prepare(FrameState& frame) {
    if (!needs_ground_map(frame) || !casters_.prepare(*frame.scene)) {
        return;
    }
    Programs& programs = kit_.context.programs;
    sum_ = programs.request({"ground/sum.wgsl"}, {.entry = "sumShadow",
                                                  .groups = {kit_.frame_group.view_layout(), nullptr, sum_layout_},
                                                  .constants = ShaderOptions{.samples = 1}.constants()});
    blur_rows_ = programs.request({"ground/blur.wgsl"}, {.entry = "blurRows", .groups = {blur_layout_}});
    blur_columns_ = programs.request({"ground/blur.wgsl"}, {.entry = "blurColumns", .groups = {blur_layout_}});
}

void GroundPass::update(FrameState& frame, const Scene& scene, const scene::DrawState& /*state*/) {
    const Look& look = frame.look;
    if (const PlanInputs inputs{frame.scene->version(), look.up, look.ground.level};
        (look.ground.enabled || has_grid(look)) && planned_ != inputs) {
        plan_ = GroundPlan::of(scene, look);
        planned_ = inputs;
        drawn_.reset();
    }
}

void GroundPass::encode(Recorder& recorder, FrameState& frame) {
    const Look& look = frame.look;
    frame.lighting.ground = kit_.context.device.default_texture(gpu::DefaultTexture::Black);
    if (!(look.ground.enabled || has_grid(look)) || !plan_) {
        return;
    }
    const bool has_lights = frame.uniform().directional_lights + frame.uniform().local_lights > 0;
    for (size_t i = 0; i < frame.batch.size(); ++i) {
        frame.uniforms[i].ground = plan_->record(frame.batch[i].camera, look, has_lights);
    }
    if (!needs_ground_map(frame)) {
        return;
    }
    const MapInputs inputs{look.environment, look.sun, look.environment_rotation, look.section.planes,
                           look.section.caps};
    if (std::exchange(drawn_, inputs) != inputs || frame.is_redraw) {
        draw_map(recorder, frame, *plan_);
    }
    frame.lighting.ground = map_;
}

void GroundPass::draw_map(Recorder& recorder, FrameState& frame, const GroundPlan& plan) {
    const gpu::Device& device = kit_.context.device;
    const glm::uvec2 size(plan.map_size.width, plan.map_size.height);
    if (std::exchange(map_size_, plan.map_size) != plan.map_size) {
        map_ = create_storage_view(device, "ground shadow", size, hdr_format);
    }
    layers_.reserve((1 + 2 * uint64_t{size.x} * size.y) * sizeof(Vec4));
    recorder.encoder().clear_buffer(layers_.get());
    const glm::dmat3 to_world = environment_axes(frame.look);
    for (uint32_t i = 0; i < ground_directions; ++i) {
        const DVec3 direction = ground_direction(i);
        Viewpoint light = plan.view_towards(to_world * direction);
        light.section = frame.camera.section;
        const double widest = light.far * ground_cone / (std::pow(direction.y, 1.5) * plan.texel_width());
        const gpu::UniformSlice step =
            kit_.context.uniforms.push(wgsl::GroundStep{.direction = Vec3(direction),
                                                        .level = 0.4F * frame.uniform().roughest_level,
                                                        .blur = Vec2(widest, -widest)});
        for (const Tile& tile : cut_into_tiles(light.size, kit_.max_tile_pixels(frame, 1), size.x)) {
            const TileView view = casters_.draw(recorder, *frame.scene, light.view_of(tile), tile, "ground shadow");
            gpu::ComputePass& pass = recorder.compute(view.label);
            pass.set_pipeline(*sum_);
            kit_.frame_group.bind_view(pass, view, kit_.frame_group.push({}));
            pass.set_group(2,
                           device.group(sum_layout_, {kit_.visibility.buffer(), layers_.get(), step.range,
                                                      frame.lighting.environment, device.sampler(clamped_linear)}),
                           {step.offset});
            pass.dispatch(divide_up(tile.size.x, 8), divide_up(tile.size.y, 8));
        }
    }
    for (const gpu::ComputePipeline* blur : {blur_rows_, blur_columns_}) {
        gpu::ComputePass& pass = recorder.compute("ground shadow");
        pass.set_pipeline(*blur);
        pass.set_group(0, device.group(blur_layout_, {layers_.get(), map_}));
        pass.dispatch(divide_up(size.x, 8), divide_up(size.y, 8));
    }
}

}  // namespace bindery::render
