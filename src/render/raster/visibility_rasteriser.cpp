#include "render/raster/visibility_rasteriser.h"

namespace bindery::render {
namespace {

using Coverage = VisibilityPass::Coverage;

constexpr uint32_t opaque_traits = wgsl::trait_solid | wgsl::trait_masked;

ShaderFiles shading_files(GpuScene& scene) {
    return {"shade/shade.wgsl", scene.materials().images().table().shader()};
}

// A scene with no opaque surface still needs a batch to finish its pixels.
bool shades_plain(const SceneProfile& profile) {
    return profile.has_plain || !profile.has_layered;
}

// Rays take many times as long as the rest.
double shading_cost(const SceneProfile& profile) {
    return 0.75 + (profile.has_decals ? 3 : 0) + (profile.has_shadow_rays ? 30 : 0);
}

}  // namespace

VisibilityRasteriser::VisibilityRasteriser(RasterKit& kit)
    : kit_(kit),
      layout_(kit.context.device.layout("shade",
                                        {kernel::reads, kernel::reads, kernel::reads, kernel::writes, kernel::writes,
                                         kernel::stores(WGPUTextureFormat_RGBA8Unorm), kernel::stores(hdr_format)})) {}

void VisibilityRasteriser::anticipate(GpuScene& scene) {
    kit_.visibility.anticipate();
    kit_.cull.prepare_pyramid();
    kit_.context.programs.anticipate(shading_files(scene), ShaderOptions().shading_constants({}));
}

void VisibilityRasteriser::prepare(GpuScene& scene) {
    const SceneProfile& profile = scene.profile();
    const auto options = [&](const MaterialNeeds& needs, bool finishes = false) {
        return ShaderOptions{kit_.context.options.samples, profile.has(wgsl::trait_line_or_point), needs,
                             profile.lists_fragments() && finishes};
    };
    const auto shader = [&](std::string_view entry, const ShaderOptions& chosen) {
        const gpu::GroupLayouts groups{kit_.frame_group.shading_layout(), scene.materials().layout(), layout_,
                                       scene.materials().images().table().layout()};
        std::vector<gpu::Constant> constants = chosen.shading_constants(profile);
        constants.emplace_back("BLENDS_UNLIT", chosen.blends && profile.blends_unlit());
        return kit_.context.programs.request(shading_files(scene),
                                             {.entry = entry, .groups = groups, .constants = std::move(constants)});
    };
    // The slowest to compile go first.
    if (profile.has_layered) {
        shade_layered_ = shader("shadePixels", options(profile.layered, !shades_plain(profile)));
    }
    if (shades_plain(profile)) {
        shade_plain_ = shader("shadePixels", options(profile.plain, true));
    }
    if (profile.draws(wgsl::trait_blended)) {
        shade_blended_ = shader("shadeFragments", options(profile.translucent()));
        blended_ = kit_.visibility.request(Coverage::Blended, scene, options({}));
    }
    if (profile.has(wgsl::trait_masked)) {
        opaque_.masked = kit_.visibility.request(Coverage::Masked, scene, options(profile.alpha));
    }
    opaque_.uses_hardware = has_hardware_targets(kit_.context.options) && profile.has(wgsl::trait_solid);
    if (profile.has(wgsl::trait_solid)) {
        const Coverage coverage = opaque_.uses_hardware ? Coverage::SolidForHardware : Coverage::Solid;
        opaque_.solid = kit_.visibility.request(coverage, scene, options({}));
    }
}

void VisibilityRasteriser::reserve(const Tile& tile) {
    kit_.visibility.reserve(tile, kit_.context.options.samples);
    if (opaque_.uses_hardware) {
        kit_.visibility.reserve_hardware(tile);
    }
}

TileView VisibilityRasteriser::find_surfaces(Recorder& recorder, GpuScene& scene, const TileView& view) {
    return kit_.visibility.draw_opaque(recorder, scene, view, opaque_);
}

void VisibilityRasteriser::draw(Recorder& recorder, GpuScene& scene, const TileView& view) {
    kit_.visibility.draw_blended(recorder, scene, view, blended_, kit_.fragments);
    shade_fragments(recorder, scene, view);
    kit_.particles.draw(recorder, scene, view, kit_.fragments, kit_.visibility.buffer());
    if (view.layer == nullptr) {
        shade_pixels(recorder, scene, view);
        return;
    }
    const LayerSink::Samples samples{.fragments = kit_.fragments.buffer(), .visibility = kit_.visibility.buffer()};
    view.layer->keep_depths(recorder, view, samples);
    shade_pixels(recorder, scene, view);
    view.layer->keep_colors(recorder, view, samples);
}

gpu::ComputePass& VisibilityRasteriser::begin_shading(Recorder& recorder, GpuScene& scene, const TileView& view,
                                                      std::string_view stage, const gpu::ComputePipeline& pipeline,
                                                      const wgsl::Batch& batch) {
    gpu::ComputePass& pass = recorder.compute(view.stage(stage));
    pass.set_pipeline(pipeline);
    kit_.frame_group.bind_shading(pass, view, kit_.frame_group.push(batch));
    scene.materials().bind(pass);
    pass.set_group(2, kit_.context.device.group(layout_, {scene.clusters().buffer(), scene.instances(),
                                                          scene.page(batch.page), kit_.visibility.buffer(),
                                                          kit_.fragments.buffer(), view.picture, view.radiance_out}));
    return pass;
}

void VisibilityRasteriser::shade_fragments(Recorder& recorder, GpuScene& scene, const TileView& view) {
    // Enough threads to fill any GPU; each loops over its share of the list.
    const uint32_t workgroups = std::min(divide_up(kit_.fragments.capacity(), 64), 16384U);
    const std::vector<uint32_t>& page_traits = scene.clusters().page_traits();
    for (uint32_t page = 0; page < page_traits.size(); ++page) {
        if (scene.profile().has_ghosts() || (page_traits[page] & wgsl::trait_blended) != 0) {
            const wgsl::Batch batch{.page = page, .any_traits = ~0U};
            begin_shading(recorder, scene, view, "shade blended", *shade_blended_, batch).dispatch(workgroups);
        }
    }
}

// Layered materials have a pipeline of their own, so that their registers do not slow the plain ones.
void VisibilityRasteriser::shade_pixels(Recorder& recorder, GpuScene& scene, const TileView& view) {
    const SceneProfile& profile = scene.profile();
    const uint32_t pages = scene.page_count();
    const glm::uvec2 bins = bins_in(view.tile);
    const double row_work =
        shading_cost(profile) * bins.x * view.tile.views * wgsl::bin_pixels / Recorder::pixels_in_part;
    const uint32_t rows_in_part = std::max(static_cast<uint32_t>(std::min(1 / row_work, 1e6)), 1U);
    const auto shade = [&](const gpu::ComputePipeline& pipeline, wgsl::Batch batch, bool finishes) {
        batch.flags_bins = view.flags_bins ? 1 : 0;
        for (batch.page = 0; batch.page < pages; ++batch.page) {
            const bool is_last = finishes && batch.page + 1 == pages;
            batch.step = is_last && view.layer == nullptr ? wgsl::step_finish : wgsl::step_keep;
            for (batch.first = 0; batch.first < bins.y; batch.first += rows_in_part) {
                const uint32_t rows = std::min(bins.y - batch.first, rows_in_part);
                recorder.reserve_work(row_work * rows);
                begin_shading(recorder, scene, view, "shade", pipeline, batch).dispatch(bins.x, rows, view.tile.views);
            }
        }
    };
    if (profile.has_layered) {
        shade(*shade_layered_, {.any_traits = wgsl::trait_layered}, !shades_plain(profile));
    }
    if (shades_plain(profile)) {
        shade(*shade_plain_, {.any_traits = opaque_traits, .no_traits = wgsl::trait_layered}, true);
    }
}

}  // namespace bindery::render
