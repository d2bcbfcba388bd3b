#include "render/raster/forward_rasteriser.h"

namespace bindery::render {
namespace {

// How far, in pixels, the depth planes of two coplanar triangles may be shifted against each other. A GPU finds a plane
// from corners that it has snapped to 1/256 pixel; a CPU driver from the corners as they are.
constexpr float snapping_pixels = 1.0F / 128;
constexpr float rounding_pixels = 1.0F / 1024;

WGPUBindGroupLayout resolve_layout_of(const Context& context) {
    const gpu::TextureEntryDesc color{.sample_type = WGPUTextureSampleType_UnfilterableFloat,
                                      .multisampled = context.options.samples > 1};
    return context.device.layout("resolve", {gpu::entry::texture(gpu::stage::compute, color), kernel::writes,
                                             kernel::stores(WGPUTextureFormat_RGBA8Unorm), kernel::stores(hdr_format)});
}

}  // namespace

ForwardRasteriser::ForwardRasteriser(RasterKit& kit) : kit_(kit), resolve_layout_(resolve_layout_of(kit.context)) {}

uint32_t ForwardRasteriser::traits_in(Phase phase) {
    if (phase == Phase::BackFaces || phase == Phase::LinesAndPoints) {
        return phase == Phase::LinesAndPoints ? wgsl::trait_line_or_point : wgsl::trait_double_sided;
    }
    return phase == Phase::Blended ? wgsl::trait_blended : wgsl::trait_solid | wgsl::trait_masked;
}

uint32_t ForwardRasteriser::traits_not_in(Phase phase) {
    return phase == Phase::Blended ? 0 : wgsl::trait_blended;
}

ForwardRasteriser::Pipelines ForwardRasteriser::request(GpuScene& scene, uint32_t traits, std::string_view vertex_file,
                                                        const gpu::RenderPipelineDesc& desc) {
    const SceneProfile& profile = scene.profile();
    const bool has_opaque = (traits & traits_in(Phase::Depth)) != 0;
    const auto is_needed = [&](Phase phase) {
        switch (phase) {
            case Phase::Depth:
                return profile.may_be_coplanar;
            case Phase::BackFaces:
                return profile.may_be_coplanar && has_opaque && desc.topology == WGPUPrimitiveTopology_TriangleList;
            case Phase::LinesAndPoints:
                return profile.mixes_lines_and_faces() && has_opaque;
            default:
                return true;
        }
    };
    const auto cull_mode = [&](Phase phase) {
        if (phase == Phase::BackFaces) {
            return WGPUCullMode_Front;
        }
        const bool backs_are_drawn = phase == Phase::FrontFaces && profile.may_be_coplanar;
        return (traits & wgsl::trait_double_sided) != 0 && !backs_are_drawn ? WGPUCullMode_None : WGPUCullMode_Back;
    };
    Pipelines pipelines{};
    for (const Phase phase : phases) {
        if ((traits & traits_in(phase)) == 0 || !is_needed(phase)) {
            continue;
        }
        gpu::RenderPipelineDesc chosen = desc;
        chosen.cull = cull_mode(phase);
        const bool discards = (traits & wgsl::trait_masked) != 0;
        pipelines[static_cast<size_t>(phase)] = request(scene, phase, vertex_file, discards, std::move(chosen));
    }
    return pipelines;
}

void ForwardRasteriser::prepare(GpuScene& scene) {
    const ShaderOptions options{.samples = kit_.context.options.samples, .blends = scene.profile().lists_fragments()};
    resolve_ = kit_.context.programs.request({"forward/resolve.wgsl", kit_.context.target_file()},
                                             {.entry = "resolvePixels",
                                              .groups = {kit_.frame_group.shading_layout(), nullptr, resolve_layout_},
                                              .constants = options.constants()});
}

const gpu::RenderPipeline* ForwardRasteriser::request(GpuScene& scene, Phase phase, std::string_view vertex_file,
                                                      bool discards, gpu::RenderPipelineDesc desc) {
    const SceneProfile& profile = scene.profile();
    const gpu::ResourceTable& table = scene.materials().images().table();
    const bool is_opaque = phase != Phase::Blended;
    const bool writes_colors = is_opaque && phase != Phase::Depth;
    const ShaderOptions options{.samples = kit_.context.options.samples,
                                .lines_or_points = profile.has(wgsl::trait_line_or_point),
                                .needs = is_opaque ? profile.plain | profile.layered : profile.translucent(),
                                .discards = discards && is_opaque,
                                .sectioned = profile.has_section};
    for (const gpu::Constant& constant : options.shading_constants(profile)) {
        desc.constants.push_back(constant);
    }
    desc.constants.emplace_back("STYLED", (profile.styles & (wgsl::instance_colored | wgsl::instance_ghosted)) != 0);
    desc.constants.emplace_back("OCCLUDED", is_opaque && profile.has_ambient_occlusion);
    desc.vertex = "vertexMain";
    const bool cuts = is_opaque && (discards || profile.has_section);
    if (phase == Phase::Depth) {
        desc.fragment = cuts ? "cutDepthMain" : "depthMain";
    } else if (phase == Phase::LinesAndPoints) {
        desc.fragment = "lineMain";
    } else {
        desc.fragment = cuts ? "cutFragmentMain" : "fragmentMain";
    }
    desc.groups[0] = tests_own_depth(phase) ? kit_.frame_group.blending_layout() : kit_.frame_group.shading_layout();
    desc.groups[3] = table.layout();
    desc.depth = {.format = depth_format,
                  .write = phase == (profile.may_be_coplanar ? Phase::Depth : Phase::FrontFaces),
                  .compare = tests_own_depth(phase) ? WGPUCompareFunction_Always : WGPUCompareFunction_GreaterEqual};
    if (writes_colors && profile.may_be_coplanar) {
        // The pipeline's own constant bias follows a triangle's nearest corner, which is far too much for a long one.
        desc.constants.emplace_back("DEPTH_SCALE", 1 + wgsl::coplanar_tolerance);
        if (desc.topology == WGPUPrimitiveTopology_TriangleList) {
            desc.depth.slope_bias = kit_.context.device.adapter().is_cpu ? rounding_pixels : snapping_pixels;
        }
    }
    desc.samples = options.samples;
    desc.color.format = writes_colors ? hdr_format : WGPUTextureFormat_Undefined;
    return kit_.context.programs.request({is_opaque ? "forward/opaque.wgsl" : "forward/blended.wgsl", vertex_file,
                                          kit_.context.target_file(), table.shader()},
                                         std::move(desc));
}

void ForwardRasteriser::reserve(const Tile& tile) {
    if (glm::all(glm::lessThanEqual(tile.size, size_))) {
        return;
    }
    color_ = create_target(kit_.context, "opaque colour", tile.size, hdr_format);
    depth_ = create_target(kit_.context, "opaque depth", tile.size, depth_format);
    size_ = tile.size;
}

void ForwardRasteriser::render(Recorder& recorder, const TileView& view, Phase phase,
                               const std::function<void(gpu::RenderPass&)>& record) {
    const bool is_opaque = phase != Phase::Blended;
    const bool writes_colors = is_opaque && phase != Phase::Depth;
    const auto load = [](bool& is_drawn) { return std::exchange(is_drawn, true) ? WGPULoadOp_Load : WGPULoadOp_Clear; };
    gpu::RenderPassDesc desc{.depth = {.view = depth_, .load = load(has_depths_), .read_only = tests_own_depth(phase)}};
    if (writes_colors) {
        desc.color = {.view = color_, .load = load(has_colors_)};
    }
    desc.label = view.stage(is_opaque ? (writes_colors ? "draw opaque" : "draw depths") : "draw blended");
    gpu::RenderPass pass = recorder.encoder().render_pass(desc);
    pass.set_viewport(0, 0, view.tile.size.x, view.tile.size.y);
    pass.set_scissor(0, 0, view.tile.size.x, view.tile.size.y);
    const BlendTargets blending{kit_.fragments.buffer(), depth_};
    kit_.frame_group.bind_shading(pass, view, kit_.frame_group.push({}), tests_own_depth(phase) ? &blending : nullptr);
    record(pass);
}

void ForwardRasteriser::draw(Recorder& recorder, GpuScene& scene, const TileView& view) {
    has_depths_ = false;
    has_colors_ = false;
    for (const Phase phase : phases) {
        if (tests_own_depth(phase) && !has_colors_) {
            render(recorder, view, Phase::FrontFaces, [](gpu::RenderPass&) {});
        }
        draw_phase(recorder, scene, view, phase);
    }
    kit_.particles.draw(recorder, scene, view, kit_.fragments, depth_);
    if (view.layer != nullptr) {
        const LayerSink::Samples samples{.fragments = kit_.fragments.buffer(), .color = color_, .depth = depth_};
        view.layer->keep_depths(recorder, view, samples);
        view.layer->keep_colors(recorder, view, samples);
        return;
    }

    gpu::ComputePass& pass = recorder.compute(view.stage("resolve"));
    pass.set_pipeline(*resolve_);
    kit_.frame_group.bind_shading(pass, view, kit_.frame_group.push({}));
    pass.set_group(2, kit_.context.device.group(resolve_layout_,
                                                {color_, kit_.fragments.buffer(), view.picture, view.radiance_out}));
    pass.dispatch(divide_up(view.tile.size.x, 8), divide_up(view.tile.size.y, 8));
}

}  // namespace bindery::render
