#include "render/view/gbuffer_pass.h"

#include <cstring>

namespace bindery::render {

GBufferPass::GBufferPass(RasterKit& kit, float blended_cutoff)
    : kit_(kit),
      blended_cutoff_(blended_cutoff),
      layout_(kit.context.device.layout("G-buffer",
                                        {kernel::reads, kernel::reads, kernel::reads, kernel::writes, kernel::writes})),
      points_(kit.context.device, "G-buffer", WGPUBufferUsage_CopySrc),
      reads_(kit.context.device) {}

void GBufferPass::prepare(FrameState& frame) {
    const AovSet& aovs = frame.output.aovs;
    if (aovs.any()) {
        request(*frame.scene, aovs.normal || aovs.albedo);
    }
}

void GBufferPass::encode(Recorder& recorder, FrameState& frame) {
    reads_.clear();
    if (const Size size = frame.camera.size; frame.output.aovs.any()) {
        draw(recorder, frame, cut_into_tiles(size, kit_.max_tile_pixels(frame, 4), size.width));
    }
}

void GBufferPass::pick(FrameState& frame, const glm::ivec2& pixel) {
    request(*frame.scene, false);
    kit_.context.programs.compile();
    reads_.clear();
    Recorder recorder(kit_.context, nullptr);
    draw(recorder, frame, std::array{Tile{pixel, {1, 1}}});
    recorder.submit();
}

void GBufferPass::request(GpuScene& scene, bool shades) {
    const SceneProfile& profile = scene.profile();
    if (const std::pair wanted(profile, shades); std::exchange(prepared_, wanted) == wanted) {
        return;
    }
    ShaderOptions options{.samples = 1, .lines_or_points = profile.has(wgsl::trait_line_or_point)};
    opaque_.solid = kit_.visibility.request(VisibilityPass::Coverage::Solid, scene, options);
    if (profile.has(VisibilityPass::cut_by_alpha)) {
        options.needs = profile.alpha;
        opaque_.masked = kit_.visibility.request(VisibilityPass::Coverage::Masked, scene, options);
    }
    caps_ = kit_.caps.request(scene, 1);
    // One pipeline for most scenes: it reads only what colour and normals need.
    const MaterialNeeds all = profile.plain | profile.layered | profile.blended;
    options.needs = {.roles = 1U << wgsl::role_base_color | 1U << wgsl::role_normal,
                     .uv_sets = std::max(all.uv_sets, 1U)};
    std::vector<gpu::Constant> constants = options.with_rays_of(profile).constants();
    constants.push_back({"SHADES", shades});
    const gpu::ResourceTable& table = scene.materials().images().table();
    write_ = kit_.context.programs.request(
        {"shade/gbuffer.wgsl", table.shader()},
        {.entry = "writeGBuffer",
         .groups = {kit_.frame_group.shading_layout(), scene.materials().layout(), layout_, table.layout()},
         .constants = constants});
}

void GBufferPass::draw(Recorder& recorder, FrameState& frame, std::span<const Tile> tiles) {
    camera_ = frame.camera;
    Lighting lighting = frame.lighting;
    lighting.frame = kit_.context.uniforms.push(frame.uniform);
    for (const Tile& tile : tiles) {
        wgsl::View uniform = camera_.view_of(tile);
        uniform.blended_cutoff = blended_cutoff_;
        draw_tile(recorder, *frame.scene,
                  {.tile = tile,
                   .view = kit_.context.uniforms.push(uniform),
                   .no_traits = wgsl::trait_ghosted,
                   .lighting = lighting,
                   .label = "G-buffer"});
    }
}

void GBufferPass::draw_tile(Recorder& recorder, GpuScene& scene, const TileView& view) {
    const uint64_t bytes = sizeof(wgsl::GBufferTexel) * view.tile.size.x * view.tile.size.y;
    points_.reserve(bytes);
    kit_.visibility.reserve(view.tile, 1);
    kit_.visibility.draw_opaque(recorder, scene, view, opaque_);
    kit_.caps.draw(recorder, scene, view, caps_, CapPass::Overlaps::Narrowed);

    gpu::ComputePass& pass = recorder.compute(view.label);
    pass.set_pipeline(*write_);
    scene.materials().bind(pass);
    for (uint32_t page = 0; page < scene.page_count(); ++page) {
        const uint32_t step = page + 1 == scene.page_count() ? wgsl::step_finish : wgsl::step_keep;
        kit_.frame_group.bind_shading(pass, view,
                                      kit_.frame_group.push({.page = page, .any_traits = ~0U, .step = step}));
        pass.set_group(
            2, kit_.context.device.group(layout_, {scene.clusters().buffer(), scene.instances(), scene.page(page),
                                                   kit_.visibility.buffer(), points_.get()}));
        pass.dispatch(divide_up(view.tile.size.x, 8), divide_up(view.tile.size.y, 8));
    }
    recorder.encoder().read({points_.get(), 0, bytes}, reads_.add(view.tile));
}

std::optional<Pick> GBufferPass::take_pick(const Scene& scene) {
    if (reads_.empty() || reads_.is_pending()) {
        return std::nullopt;
    }
    wgsl::GBufferTexel point;
    reads_.take<wgsl::GBufferTexel>(0, [&](size_t, auto points) { point = points.front(); });
    if (point.instance == 0) {
        return Pick{};
    }
    const DecalId decal{point.albedo_or_decal - 1};
    return Pick{scene.node_at(point.instance - 1), scene.contains(decal) ? decal : DecalId{},
                camera_.origin + DVec3(point.position), point.normal};
}

Aovs GBufferPass::take_aovs(const Scene& scene, const AovSet& wanted) {
    if (reads_.empty()) {
        fail(ErrorCode::InvalidArgument, "there are no AOVs to take: draw a frame with Output::aovs first");
    }
    const auto [width, height] = camera_.size;
    const auto count_if = [&](bool is_wanted) { return is_wanted ? size_t{width} * height : 0; };
    Aovs aovs{.width = width,
              .height = height,
              .depth = std::vector<float>(count_if(wanted.depth)),
              .normal = std::vector<float>(3 * count_if(wanted.normal)),
              .albedo = wanted.albedo ? Image{width, height, std::vector<uint8_t>(4 * count_if(true))} : Image{},
              .id = std::vector<uint32_t>(count_if(wanted.id))};
    const auto store = [&, forward = Vec3(-camera_.axes[2])](size_t pixel, const wgsl::GBufferTexel& point) {
        if (wanted.depth) {
            aovs.depth[pixel] = glm::dot(point.position, forward);
        }
        if (wanted.normal) {
            std::copy_n(&point.normal.x, 3, &aovs.normal[3 * pixel]);
        }
        if (wanted.albedo) {
            std::memcpy(&aovs.albedo.pixels[4 * pixel], &point.albedo_or_decal, 4);
        }
        if (wanted.id) {
            aovs.id[pixel] = scene.node_at(point.instance - 1).index + 1;
        }
    };
    reads_.take<wgsl::GBufferTexel>(width, [&](size_t first, auto points) {
        for (size_t i = 0; i < points.size(); ++i) {
            if (points[i].instance != 0) {
                store(first + i, points[i]);
            }
        }
    });
    return aovs;
}

}  // namespace bindery::render
