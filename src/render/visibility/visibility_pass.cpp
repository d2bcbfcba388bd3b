#include "render/visibility/visibility_pass.h"

#include "render/core/flat_indices.h"

namespace bindery::render {
namespace {

using kernel::reads;
using kernel::writes;

// A smaller tile, such as a pick's, has too few probes to go by.
constexpr uint32_t fewest_probes = 64;
// Up to here, binning every triangle costs less than the steps that occlusion culling and probes take.
constexpr uint64_t most_clusters_in_bins = 16384;
// With fewer, bins are crowded, and the fullest keeps the rest of the GPU waiting.
constexpr uint64_t least_pixels_a_cluster = 32;

/// As `probesPerRow` in shaders/raster/probes.wgsl lays them out, for each view.
uint32_t probe_count(const Tile& tile) {
    return divide_up(tile.size.x, wgsl::probe_spacing) * tile.size.y;
}

}  // namespace

/// The steps that draw one view's opaque surfaces.
class VisibilityPass::OpaqueView {
public:
    OpaqueView(VisibilityPass& pass, Recorder& recorder, GpuScene& scene, TileView& view, const Opaque& opaque,
               WGPUBuffer samples)
        : pass_(pass), recorder_(recorder), scene_(scene), view_(view), opaque_(opaque), samples_(samples) {}

    void draw() {
        const bool keeps_ids = opaque_.keep == Keep::DepthAndId;
        const bool is_tiny = probe_count(view_.tile) < fewest_probes;
        view_.bins_all = keeps_ids && !is_tiny && suits_bins();
        view_.flags_bins = view_.bins_all || opaque_.uses_hardware || pass_.context_.device.adapter().is_cpu;
        if (view_.bins_all) {
            view_.culls_occluded = false;
            draw_all_in_bins();
            return;
        }
        const bool probes = keeps_ids && pass_.has_probes_ && !is_tiny;
        draw_depths(probes ? wgsl::step_depth_and_id : wgsl::step_depth);
        if (!keeps_ids) {
            return;
        }
        draw_ids(probes);
        if (scene_.profile().mixes_lines_and_faces()) {
            draw_again(wgsl::step_clear_id, wgsl::trait_face);
            draw_again(wgsl::step_line_id, wgsl::trait_face);
        }
    }

private:
    bool suits_bins() const {
        // On a CPU driver, bins pay only where they spare the second step for ids.
        if (opaque_.uses_hardware || (pass_.has_probes_ && pass_.context_.device.adapter().is_cpu)) {
            return false;
        }
        const uint64_t most = std::min(most_clusters_in_bins, view_.tile.area() / least_pixels_a_cluster);
        return scene_.page_count() == 1 && scene_.clusters().count() <= most;
    }

    void draw_batch(const wgsl::Batch& batch) {
        // A masked kernel draws solid triangles too.
        const bool is_masked = (batch.any_traits & opaque_.masked_traits) != 0;
        const std::array<gpu::Binding, 2> targets{samples_, pass_.probes_.get()};
        pass_.triangles_.draw(recorder_, scene_, view_, is_masked ? opaque_.masked : opaque_.solid, batch,
                              std::span(targets).first(pass_.has_probes_ ? 2 : 1),
                              opaque_.uses_hardware && !is_masked ? pass_.hardware_->list().get() : nullptr);
    }

    void cull_and_draw(uint32_t step, uint32_t traits, uint32_t no_traits, uint32_t occlusion) {
        TileView culled = view_;
        culled.no_traits |= no_traits;
        pass_.cull_.for_each_batch(recorder_, scene_, culled, traits, occlusion, [&](wgsl::Batch batch) {
            batch.step = step;
            batch.flags_bins = view_.flags_bins ? 1 : 0;
            batch.mixes_lines = scene_.profile().mixes_lines_and_faces() ? 1 : 0;
            if (step == wgsl::step_depth_and_id && occlusion != wgsl::occlusion_late && batch.first == 0) {
                probed_.push_back(batch);
            }
            draw_batch(batch);
        });
    }

    void draw_all_in_bins() {
        const uint32_t masked = scene_.profile().has(opaque_.masked_traits) ? opaque_.masked_traits : 0;
        cull_and_draw(wgsl::step_all_in_bins, wgsl::trait_solid | masked, 0, wgsl::occlusion_ignored);
    }

    // Solid surfaces go first, so that fewer alphas are read.
    void draw_depths(uint32_t step) {
        const auto draw_phase = [&](uint32_t occlusion) {
            cull_and_draw(step, wgsl::trait_solid, opaque_.masked_traits, occlusion);
            if (opaque_.uses_hardware) {
                pass_.hardware_->draw_listed(recorder_, scene_, view_, pass_.cull_.pyramid());
            }
            cull_and_draw(step, opaque_.masked_traits, 0, occlusion);
        };
        if (opaque_.uses_hardware) {
            pass_.hardware_->begin(scene_);
        }
        if (view_.culls_occluded) {
            draw_phase(wgsl::occlusion_early);
            pass_.cull_.build_pyramid(recorder_, view_, samples_);
            draw_phase(wgsl::occlusion_late);
        } else {
            draw_phase(wgsl::occlusion_ignored);
        }
    }

    // Which triangles tie with the nearest is known only once every depth is in.
    void draw_ids(bool probes) {
        const SceneProfile& profile = scene_.profile();
        const bool computes_solids = !opaque_.uses_hardware || pass_.context_.options.raster == Raster::Mixed ||
                                     profile.has_section || profile.has(wgsl::trait_line_or_point);
        for (wgsl::Batch batch : probed_) {
            if (computes_solids || batch.any_traits != wgsl::trait_solid) {
                batch.step = wgsl::step_contested_id;
                pass_.find_contested(recorder_, scene_, view_, batch);
                draw_batch(batch);
            }
        }
        if (!probes) {
            draw_again(wgsl::step_id, 0, computes_solids);
        }
        if (opaque_.uses_hardware) {
            pass_.hardware_->finish(recorder_, scene_, view_, samples_, pass_.cull_.pyramid());
        }
    }

    void draw_again(uint32_t step, uint32_t no_traits, bool draws_solids = true) {
        const uint32_t occlusion = view_.culls_occluded ? wgsl::occlusion_tested : wgsl::occlusion_ignored;
        if (draws_solids) {
            cull_and_draw(step, wgsl::trait_solid, no_traits | opaque_.masked_traits, occlusion);
        }
        cull_and_draw(step, opaque_.masked_traits, no_traits, occlusion);
    }

    VisibilityPass& pass_;
    Recorder& recorder_;
    GpuScene& scene_;
    TileView& view_;
    const Opaque& opaque_;
    WGPUBuffer samples_;
    std::vector<wgsl::Batch> probed_;
};

VisibilityPass::VisibilityPass(Context& context, const FrameGroup& frame_group, CullPass& cull)
    : context_(context),
      frame_group_(frame_group),
      cull_(cull),
      triangles_(context, frame_group, cull),
      has_probes_(context.device.capabilities().atomics64),
      contested_layout_(context.device.layout("find contested", {reads, reads, reads, writes, writes, writes, writes})),
      visibility_(context.device, "visible surfaces"),
      probes_(context.device, "probes for coplanar surfaces"),
      listed_in_(context.device, "marks of contested clusters") {
    if (has_hardware_targets(context.options)) {
        hardware_.emplace(context, frame_group);
    }
}

ShaderFiles VisibilityPass::files_of(Coverage coverage) const {
    const std::string_view writer = has_probes_ ? "raster/visibility_64.wgsl" : "raster/visibility_32.wgsl";
    switch (coverage) {
        case Coverage::Solid:
            return {"raster/solid.wgsl", "raster/all_in_compute.wgsl", writer};
        case Coverage::SolidForHardware:
            return {"raster/solid.wgsl", "raster/to_hardware.wgsl", writer};
        case Coverage::Masked:
            return {"raster/masked.wgsl", "raster/all_in_compute.wgsl", writer};
        case Coverage::Blended:
            return {"raster/blended.wgsl", "raster/all_in_compute.wgsl"};
        default:
            return {"section/wind.wgsl", "raster/all_in_compute.wgsl"};
    }
}

void VisibilityPass::anticipate() {
    cull_.prepare();
    triangles_.prepare();
    if (has_probes_) {
        find_contested_ = context_.programs.request(
            {"raster/find_contested.wgsl"},
            {.entry = "findContested", .groups = {frame_group_.view_layout(), nullptr, contested_layout_}});
    }
    context_.programs.anticipate(files_of(Coverage::Solid), ShaderOptions().constants());
}

VisibilityPass::Kernel VisibilityPass::request(Coverage coverage, GpuScene& scene, const ShaderOptions& options) {
    if (options.needs.roles != 0) {
        require_per_pixel_indices(context_.device, context_.options,
                                  "shadows, edges, outlines, ambient occlusion, picks or AOVs of surfaces whose alpha "
                                  "or transmission is in a texture");
    }
    anticipate();
    ShaderOptions chosen = options;
    chosen.sectioned = scene.profile().has_section;
    chosen.winds = coverage == Coverage::Winding;
    std::vector<gpu::Constant> constants = chosen.constants();
    constants.emplace_back("RASTERISES", true);
    ShaderFiles files = files_of(coverage);
    TrianglePass::Layout layout{.targets = {writes.at(5), writes.at(6)},
                                .lists_for_hardware = coverage == Coverage::SolidForHardware,
                                .reads_materials = coverage == Coverage::Masked};
    if (coverage == Coverage::Blended || coverage == Coverage::Winding) {
        layout.targets.front() = reads.at(5);
    } else if (!has_probes_) {
        layout.targets.pop_back();
    }
    if (layout.reads_materials) {
        files.push_back(scene.materials().images().table().shader());
    }
    if (layout.lists_for_hardware) {
        hardware_->prepare(scene.profile());
        std::ranges::copy(hardware_->constants(), std::back_inserter(constants));
    }
    return triangles_.request(files, layout, scene, std::move(constants));
}

// A tile has at most three bins for each 64 pixels, however thin `cut_into_tiles` has made it. So its bins take under
// 25 bytes a pixel, and their flags under one.
uint64_t VisibilityPass::max_pixels(const gpu::Device& device, uint32_t samples) {
    return largest_binding(device) / std::max<uint64_t>(sample_bytes({.size = {1, 1}}, samples) + 1, 25);
}

void VisibilityPass::reserve(const Tile& tile, uint32_t samples) {
    sample_bytes_ = std::max(sample_bytes_, sample_bytes(tile, samples));
    flag_bytes_ = std::max(flag_bytes_, sample_bytes({.size = bins_in(tile), .views = tile.views}, 1));
    visibility_.reserve(bytes());
    probes_.reserve(has_probes_ ? uint64_t{probe_count(tile)} * tile.views * wgsl::probe_words * sizeof(uint32_t) : 0);
}

void VisibilityPass::find_contested(Recorder& recorder, GpuScene& scene, const TileView& view, wgsl::Batch batch) {
    // Each search takes two numbers. They start again, with cleared marks, before they would wrap.
    if (serial_ >= 1U << 31) {
        listed_in_ = GrowingBuffer(context_.device, "marks of contested clusters");
        serial_ = 0;
    }
    serial_ += 2;
    listed_in_.reserve(uint64_t{batch.cluster_count} * view.tile.views * sizeof(uint32_t));
    batch.serial = serial_;
    gpu::ComputePass& pass = recorder.compute(view.stage("coplanar surfaces"));
    pass.set_pipeline(*find_contested_);
    frame_group_.bind_view(pass, view, frame_group_.push(batch));
    pass.set_group(2, context_.device.group(contested_layout_,
                                            {scene.clusters().buffer(), scene.instances(), scene.page(batch.page),
                                             cull_.visible(), listed_in_.get(), cull_.command(), probes_.get()}));
    pass.dispatch(divide_up(probe_count(view.tile), wgsl::probes_per_workgroup), 1, view.tile.views);
}

TileView VisibilityPass::draw_opaque(Recorder& recorder, GpuScene& scene, TileView view, const Opaque& opaque,
                                     WGPUBuffer stand_in) {
    recorder.reserve_work(0.25 * static_cast<double>(view.tile.pixels()) / Recorder::pixels_in_part);
    triangles_.reserve(scene, view.tile);
    OpaqueView(*this, recorder, scene, view, opaque, stand_in != nullptr ? stand_in : buffer().get()).draw();
    return view;
}

void VisibilityPass::draw_blended(Recorder& recorder, GpuScene& scene, const TileView& view, const Kernel& blended,
                                  AppendBuffer& fragments) {
    const uint32_t occlusion = view.culls_occluded ? wgsl::occlusion_tested : wgsl::occlusion_ignored;
    TileView labelled = view;
    labelled.label = view.stage("blended triangles");
    cull_.for_each_batch(recorder, scene, labelled, wgsl::trait_blended, occlusion, [&](wgsl::Batch batch) {
        batch.step = view.bins_all ? wgsl::step_all_in_bins : wgsl::step_depth;
        draw_into(recorder, scene, labelled, blended, batch, fragments.buffer());
    });
}

void VisibilityPass::draw_into(Recorder& recorder, GpuScene& scene, const TileView& view, const Kernel& kernel,
                               const wgsl::Batch& batch, WGPUBuffer target) {
    triangles_.reserve(scene, view.tile);
    triangles_.draw(recorder, scene, view, kernel, batch, std::array<gpu::Binding, 2>{visibility_.get(), target});
}

}  // namespace bindery::render
