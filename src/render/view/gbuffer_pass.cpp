#include "render/view/gbuffer_pass.h"

#include <bit>

namespace bindery::render {
namespace {

/// In the order of their bits.
constexpr std::array gbuffer_planes{Plane::Depth,    Plane::Normal,   Plane::Albedo,
                                    Plane::Instance, Plane::Position, Plane::CameraNormal};
static_assert(wgsl::plane_camera_normal == 1U << (gbuffer_planes.size() - 1));

uint32_t planes_of(const AovSet& aovs) {
    return (aovs.depth ? wgsl::plane_depth : 0) | (aovs.normal ? wgsl::plane_normal : 0) |
           (aovs.albedo ? wgsl::plane_albedo : 0) | (aovs.id || aovs.object ? wgsl::plane_instance : 0) |
           (aovs.position ? wgsl::plane_position : 0) | (aovs.camera_normal ? wgsl::plane_camera_normal : 0) |
           (aovs.flow ? wgsl::keeps_points : 0);
}

uint32_t bytes_of_planes(uint32_t planes) {
    uint32_t bytes = 0;
    for (size_t i = 0; i < gbuffer_planes.size(); ++i) {
        bytes += (planes >> i & 1U) * bytes_a_pixel(gbuffer_planes[i]);
    }
    return bytes;
}

/// The least alpha at which a blended surface is there.
float cutoff_for(AovGlass glass) {
    return glass == AovGlass::Auto ? 0.5F : glass == AovGlass::Solid ? wgsl::least_visible_alpha : 0.99F;
}

}  // namespace

GBufferPass::GBufferPass(RasterKit& kit)
    : kit_(kit),
      layout_(kit.context.device.layout(
          "G-buffer", {kernel::reads, kernel::reads, kernel::reads, kernel::writes, kernel::writes, kernel::writes})),
      buffer_(kit.context.device, "G-buffer", WGPUBufferUsage_CopySrc),
      points_(kit.context.device, "points of a view for optical flow", WGPUBufferUsage_CopySrc) {}

void GBufferPass::prepare(FrameState& frame) {
    planes_ = planes_of(frame.output.aovs);
    if (planes_ != 0) {
        request_writer(*frame.scene, frame.output.aovs.shades());
        request_rasteriser(*frame.scene);
    }
}

// A tile may have as many pixels as one of four samples.
uint64_t GBufferPass::max_tile_pixels(const FrameState& frame) const {
    return std::min(kit_.max_tile_pixels(frame, 4),
                    largest_binding(kit_.context.device) / std::max(bytes_of_planes(planes_), 1U));
}

size_t GBufferPass::batch_size(const FrameState& frame, std::span<const FrameView> views) const {
    return std::clamp<uint64_t>(max_tile_pixels(frame) / frame.camera.size.pixels(), 1, views.size());
}

bool GBufferPass::shares_surfaces(const FrameState& frame) const {
    const RendererOptions& options = kit_.context.options;
    const SceneProfile& profile = frame.scene->profile();
    const bool looks_through = frame.look.aov_glass == AovGlass::Clear && profile.has(wgsl::trait_transmissive);
    return planes_ != 0 && options.samples == 1 && options.raster == Raster::Compute && frame.draws_color() &&
           !frame.is_traced() && !profile.draws(wgsl::trait_blended) && !profile.has_caps && !looks_through &&
           frame.tiles.front().pixels() <= max_tile_pixels(frame);
}

void GBufferPass::encode(Recorder& recorder, FrameState& frame) {
    if (planes_ == 0 || shares_surfaces(frame)) {
        return;
    }
    for (Tile& tile : cut_into_tiles(frame.camera.size, max_tile_pixels(frame), frame.camera.size.width)) {
        tile.views = frame.batch.size();
        draw(recorder, frame, tile, frame.look.aov_glass);
    }
}

void GBufferPass::pick(FrameState& frame, const glm::ivec2& pixel) {
    request_writer(*frame.scene, false);
    request_rasteriser(*frame.scene);
    kit_.context.programs.compile();
    (pick_reads_ ? *pick_reads_ : pick_reads_.emplace(kit_.context.device)).clear();
    planes_ = wgsl::plane_normal | wgsl::plane_albedo | wgsl::plane_instance | wgsl::plane_position |
              wgsl::relative_positions;
    pick_origin_ = frame.camera.origin;
    Recorder recorder(kit_.context, nullptr);
    draw(recorder, frame, {pixel, {1, 1}}, AovGlass::Solid);
    recorder.submit();
}

void GBufferPass::request_rasteriser(GpuScene& scene) {
    const SceneProfile& profile = scene.profile();
    if (std::exchange(rasteriser_for_, profile) == profile) {
        return;
    }
    ShaderOptions options{.samples = 1, .lines_or_points = profile.has(wgsl::trait_line_or_point)};
    opaque_.solid = kit_.visibility.request(VisibilityPass::Coverage::Solid, scene, options);
    if (profile.has(VisibilityPass::cut_by_alpha)) {
        options.needs = profile.alpha;
        opaque_.masked = kit_.visibility.request(VisibilityPass::Coverage::Masked, scene, options);
    }
    caps_ = kit_.caps.request(scene, 1);
}

void GBufferPass::request_writer(GpuScene& scene, bool shades) {
    const SceneProfile& profile = scene.profile();
    if (const std::pair wanted(profile, shades); std::exchange(writer_for_, wanted) == wanted) {
        return;
    }
    // One pipeline for most scenes: it reads only what colour and normals need.
    const MaterialNeeds all = profile.plain | profile.layered | profile.blended;
    const ShaderOptions options{.samples = 1,
                                .lines_or_points = profile.has(wgsl::trait_line_or_point),
                                .needs = {.roles = 1U << wgsl::role_base_color | 1U << wgsl::role_normal,
                                          .uv_sets = std::max(all.uv_sets, 1U)}};
    std::vector<gpu::Constant> constants = options.with_rays_of(profile).constants();
    constants.push_back({"SHADES", shades});
    const gpu::ResourceTable& table = scene.materials().images().table();
    write_ = kit_.context.programs.request(
        {"shade/gbuffer.wgsl", table.shader()},
        {.entry = "writeGBuffer",
         .groups = {kit_.frame_group.shading_layout(), scene.materials().layout(), layout_, table.layout()},
         .constants = constants});
}

void GBufferPass::draw(Recorder& recorder, FrameState& frame, const Tile& tile, AovGlass glass) {
    wgsl::View uniform = frame.camera.view_of(tile);
    uniform.blended_cutoff = cutoff_for(glass);
    TileView view{.tile = tile,
                  .view = frame.push(kit_.context.uniforms, uniform),
                  .no_traits = wgsl::trait_ghosted | (glass == AovGlass::Clear ? wgsl::trait_transmissive : 0),
                  .lighting = frame.lighting,
                  .label = "G-buffer"};
    view.lighting.frame = frame.push(kit_.context.uniforms, frame.uniform());
    kit_.visibility.reserve(tile, 1);
    kit_.visibility.draw_opaque(recorder, *frame.scene, view, opaque_);
    kit_.caps.draw(recorder, *frame.scene, view, caps_, CapPass::Overlaps::Narrowed);
    write(recorder, frame, view, true);
}

void GBufferPass::write(Recorder& recorder, FrameState& frame, const TileView& view, bool is_last) {
    GpuScene& scene = *frame.scene;
    const Tile& tile = view.tile;
    buffer_.reserve(tile.pixels() * bytes_of_planes(planes_));
    points_.reserve((planes_ & wgsl::keeps_points) == 0 ? 0 : point_bytes * frame.camera.size.pixels() * tile.views);
    gpu::ComputePass& pass = recorder.compute("G-buffer");
    pass.set_pipeline(*write_);
    scene.materials().bind(pass);
    wgsl::Batch batch{.any_traits = ~0U, .planes = planes_, .plane_pixels = static_cast<uint32_t>(tile.pixels())};
    for (; batch.page < scene.page_count(); ++batch.page) {
        batch.step = is_last && batch.page + 1 == scene.page_count() ? wgsl::step_finish : wgsl::step_keep;
        kit_.frame_group.bind_shading(pass, view, kit_.frame_group.push(batch));
        pass.set_group(
            2, kit_.context.device.group(layout_, {scene.clusters().buffer(), scene.instances(), scene.page(batch.page),
                                                   kit_.visibility.buffer(), buffer_.get(), points_.get()}));
        pass.dispatch(divide_up(tile.size.x, 8), divide_up(tile.size.y, 8), tile.views);
    }
    uint64_t offset = 0;
    for (size_t i = 0; i < gbuffer_planes.size(); ++i) {
        if (const Plane plane = gbuffer_planes[i]; (planes_ >> i & 1U) != 0) {
            const uint64_t bytes = tile.pixels() * bytes_a_pixel(plane);
            recorder.encoder().read({buffer_.get(), std::exchange(offset, offset + bytes), bytes},
                                    pick_reads_ ? pick_reads_->add(plane, {.size = {1, 1}}, 0)
                                                : frame.reads->add(plane, tile, frame.first_view));
        }
    }
}

std::optional<Pick> GBufferPass::take_pick(const Scene& scene) {
    if (!pick_reads_ || !pick_reads_->has(Plane::Instance) || pick_reads_->is_pending()) {
        return std::nullopt;
    }
    Vec3 normal;
    std::array<uint8_t, 4> decal_bytes{};
    uint32_t instance = 0;
    Vec3 position;
    pick_reads_->take(
        {1, 1}, {.normal = {&normal.x, 3}, .albedo = decal_bytes, .id = {&instance, 1}, .position = {&position.x, 3}});
    if (instance == 0) {
        return Pick{};
    }
    const DecalId decal{std::bit_cast<uint32_t>(decal_bytes) - 1};
    return Pick{scene.node_at(instance - 1), scene.contains(decal) ? decal : DecalId{}, pick_origin_ + DVec3(position),
                normal};
}

}  // namespace bindery::render
