#include "render/light/environment_pass.h"

#include <algorithm>
#include <bit>

#include "render/core/growing_buffer.h"
#include "render/light/sky.h"
#include "render/light/suns.h"

namespace bindery::render {
namespace {

constexpr uint32_t albedo_side = 32;
// Of the level that is filtered for roughness 1, and of the coarsest level that filtering reads.
constexpr uint32_t roughest_side = 16;
constexpr float brightest_half_float = 60000.0F;
constexpr gpu::ViewDesc as_cube{.dimension = WGPUTextureViewDimension_Cube};
constexpr gpu::LayoutEntry cube_level = kernel::stores(hdr_format, WGPUTextureViewDimension_2DArray);

uint32_t side_for(const Environment& environment) {
    return std::clamp(std::bit_ceil(environment.image() ? environment.image()->width / 4 : 0), 256U, 1024U);
}

constexpr WGPUTextureFormat stitch_format = WGPUTextureFormat_Depth32Float;

bool needs_stitching(const gpu::Device& device) {
    const std::string& name = device.adapter().name;
    return name.find("SwiftShader") != std::string::npos || name.find("swiftshader") != std::string::npos;
}

WGPUBindGroupLayout stitch_layout(const gpu::Device& device) {
    return device.layout("stitch",
                         {gpu::entry::texture(gpu::stage::vertex, {.dimension = WGPUTextureViewDimension_Cube})});
}

}  // namespace

EnvironmentPass::EnvironmentPass(Context& context)
    : context_(context),
      albedo_layout_(context.device.layout("albedo table", {kernel::stores(hdr_format)})),
      studio_layout_(context.device.layout("studio", {kernel::uniform, cube_level})),
      panorama_layout_(context.device.layout("panorama", {kernel::uniform, cube_level, kernel::reads})),
      filter_layout_(context.device.layout(
          "filter environment",
          {kernel::uniform, cube_level,
           gpu::entry::texture(gpu::stage::compute, {.dimension = WGPUTextureViewDimension_Cube}), kernel::sampler})),
      integrate_albedo_(context.programs.request({"environment/albedo_table.wgsl"},
                                                 {.entry = "integrateAlbedo", .groups = {albedo_layout_}})),
      cube_(context.device.create_view(create_cube(1, 1), as_cube)) {}

gpu::Texture EnvironmentPass::create_cube(uint32_t side, uint32_t levels) const {
    return context_.device.create_texture({.label = "environment",
                                           .width = side,
                                           .height = side,
                                           .layers = wgsl::cube_faces,
                                           .levels = levels,
                                           .format = hdr_format,
                                           .usage = storage_texture_usage});
}

void EnvironmentPass::prepare(FrameState& frame) {
    const Look& look = frame.look;
    const SceneProfile& profile = frame.scene->profile();
    // Unlit surfaces need none of it, and filtering it is much of a first picture.
    const bool is_seen =
        profile.has_lit || look.background == Background::Sky || look.ground.enabled || frame.is_traced();
    wanted_ = is_seen ? look.environment : Environment::none();
    if (wanted_.kind() == Environment::Kind::Sky) {
        if (const float elevation = sky_sun(frame.look).y; std::exchange(sky_elevation_, elevation) != elevation) {
            sky_ = Environment::panorama(sky_panorama(elevation));
        }
        wanted_ = sky_;
    }
    if (!wanted_.shines() || wanted_ == held_) {
        return;
    }
    Programs& programs = context_.programs;
    project_ = wanted_.image()
                   ? programs.request({"environment/panorama.wgsl"}, {.entry = "project", .groups = {panorama_layout_}})
                   : programs.request({"environment/studio.wgsl"}, {.entry = "project", .groups = {studio_layout_}});
    const auto request = [&](std::string_view entry) {
        return programs.request({"environment/filter.wgsl"}, {.entry = entry, .groups = {filter_layout_}});
    };
    resample_ = request("resample");
    filter_specular_ = request("filterSpecular");
    filter_diffuse_ = request("filterDiffuse");
    if (needs_stitching(context_.device)) {
        stitch_ = programs.request(
            {"environment/stitch.wgsl"},
            {.vertex = "nowhere", .groups = {stitch_layout(context_.device)}, .depth = {.format = stitch_format}});
    }
}

void EnvironmentPass::fill_level(Recorder& recorder, const gpu::ComputePipeline& pipeline, WGPUBindGroupLayout layout,
                                 WGPUTexture cube, uint32_t level, const wgsl::EnvironmentStep& step,
                                 std::vector<gpu::Binding> sources) const {
    const gpu::TextureView target = context_.device.create_view(
        cube, {.dimension = WGPUTextureViewDimension_2DArray, .first_level = level, .levels = 1});
    const gpu::UniformSlice uniform = context_.uniforms.push(step);
    sources.insert(sources.begin(), {uniform.range, target});
    gpu::ComputePass& pass = recorder.compute("environment");
    pass.set_pipeline(pipeline);
    pass.set_group(0, context_.device.create_group(layout, sources), {uniform.offset});
    const uint32_t workgroups = (wgpuTextureGetWidth(cube) >> level) / 8;
    pass.dispatch(workgroups, workgroups, wgsl::cube_faces);
}

void EnvironmentPass::project(Recorder& recorder, WGPUTexture sky) {
    scale_ = 1.0F;
    if (!wanted_.image()) {
        fill_level(recorder, *project_, studio_layout_, sky, 0, {}, {});
        return;
    }
    const HdrImage& image = *wanted_.image();
    GrowingBuffer pixels(context_.device, "environment's pixels");
    pixels.assign(image.pixels);
    scale_ = std::max(std::ranges::max(image.pixels) / brightest_half_float, 1.0F);
    const Environment::Sun sun = wanted_.sun().value_or(Environment::Sun());
    fill_level(recorder, *project_, panorama_layout_, sky, 0,
               {.panorama_size = {image.width, image.height},
                .scale = scale_,
                .sun = Vec4(sun.direction, sun.reach),
                .sun_ceiling = sun.ceiling},
               {pixels.get()});
}

// SwiftShader filters across a cube's edges through a border around each face, which it fills only when a draw binds
// the cube. Until then, kernels read black there.
void EnvironmentPass::stitch(Recorder& recorder, WGPUTexture cube) const {
    if (stitch_ == nullptr) {
        return;
    }
    const gpu::Device& device = context_.device;
    const gpu::TextureView target = device.create_view(device.create_texture(
        {.label = "stitch", .format = stitch_format, .usage = WGPUTextureUsage_RenderAttachment}));
    gpu::RenderPass pass = recorder.encoder().render_pass({.label = "environment", .depth = {target}});
    pass.set_pipeline(*stitch_);
    pass.set_group(0, device.create_group(stitch_layout(device), {device.create_view(cube, as_cube)}));
    pass.draw(3);
}

void EnvironmentPass::filter(Recorder& recorder) {
    const gpu::Device& device = context_.device;
    const uint32_t side = side_for(wanted_);
    roughest_level_ = std::countr_zero(side / roughest_side);
    const gpu::Texture sky = create_cube(side, roughest_level_ + 1);
    const gpu::Texture filtered = create_cube(side, roughest_level_ + 2);
    const auto run = [&](const gpu::ComputePipeline& pipeline, const gpu::ViewDesc& source, WGPUTexture cube,
                         uint32_t level) {
        // The inverse of environmentRadiance in shaders/light/environment.wgsl.
        const float roughness = std::pow(static_cast<float>(level) / static_cast<float>(roughest_level_), 1.5F);
        fill_level(recorder, pipeline, filter_layout_, cube, level, {.roughness = roughness},
                   {device.create_view(sky, source), device.sampler(clamped_linear)});
    };
    project(recorder, sky);
    for (uint32_t level = 1; level <= roughest_level_; ++level) {
        run(*resample_, {.dimension = WGPUTextureViewDimension_Cube, .first_level = level - 1, .levels = 1}, sky,
            level);
    }
    stitch(recorder, sky);
    run(*resample_, as_cube, filtered, 0);
    for (uint32_t level = 1; level <= roughest_level_; ++level) {
        run(*filter_specular_, as_cube, filtered, level);
    }
    run(*filter_diffuse_, as_cube, filtered, roughest_level_ + 1);
    stitch(recorder, filtered);
    cube_ = device.create_view(filtered, as_cube);
}

void EnvironmentPass::encode(Recorder& recorder, FrameState& frame) {
    if (albedo_table_ == nullptr) {
        albedo_table_ = create_storage_view(context_.device, "lobe albedos", glm::uvec2(albedo_side), hdr_format);
        gpu::ComputePass& pass = recorder.compute("environment");
        pass.set_pipeline(*integrate_albedo_);
        pass.set_group(0, context_.device.create_group(albedo_layout_, {albedo_table_}));
        pass.dispatch(albedo_side / 8, albedo_side / 8);
    }
    if (wanted_.shines() && wanted_ != held_) {
        filter(recorder);
        held_ = wanted_;
    }
    frame.lighting.albedo_table = albedo_table_;
    frame.lighting.environment = cube_;
    frame.uniform().environment_axes = Mat4(environment_axes(frame.look));
    frame.uniform().environment_scale = wanted_.shines() ? scale_ : 0.0F;
    frame.uniform().roughest_level = static_cast<float>(roughest_level_);
}

}  // namespace bindery::render
