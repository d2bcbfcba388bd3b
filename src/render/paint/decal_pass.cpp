#include "render/paint/decal_pass.h"

#include <bit>

#include "render/core/flat_indices.h"

namespace bindery::render {
namespace {

static_assert(wgsl::block_count == wgsl::block_columns * wgsl::block_rows * wgsl::block_slices);
static_assert(wgsl::cell_count == wgsl::cell_columns * wgsl::cell_rows * wgsl::cell_slices);
static_assert(wgsl::bin_header_words == 2 * wgsl::block_count);
static_assert(wgsl::bin_chunk_words == wgsl::chunk_decals + wgsl::cell_count);

constexpr WGPUTextureFormat bins_format = WGPUTextureFormat_R32Uint;
// As a share of its distance.
constexpr double least_slice_thickness = 0.01;
// Enough for most views to need no second try.
constexpr uint32_t first_blocks_per_decal = 6;

}  // namespace

DecalPass::DecalPass(Context& context, const FrameGroup& frame_group)
    : context_(context),
      frame_group_(frame_group),
      layout_(context.device.layout(
          "bin decals", {kernel::uniform, RowTexture::entry(gpu::stage::compute), kernel::writes, kernel::writes,
                         kernel::stores(bins_format), RowTexture::entry(gpu::stage::compute)})),
      block_marks_(context.device, "decals' marks"),
      chunks_(context, "chunks of decals", wgsl::listed_chunk_words,
              "the decals overlap so widely in this view that their bins") {
    fit_bins(wgsl::bin_header_words);
}

void DecalPass::plan(FrameState& /*frame*/, const Scene& scene, const scene::DrawState& state) {
    paintable_ = state.decals.size() > 0 ? scene.conservative_bounds() : Bounds{};
}

void DecalPass::prepare(FrameState& frame) {
    if (!frame.scene->profile().has_decals || mark_blocks_ != nullptr) {
        return;
    }
    require_per_pixel_indices(context_.device, context_.options, "decals");
    const auto request = [this](std::string_view entry) {
        return context_.programs.request({"paint/bin.wgsl"},
                                         {.entry = entry, .groups = {frame_group_.view_layout(), nullptr, layout_}});
    };
    mark_blocks_ = request("markBlocks");
    list_chunks_ = request("listChunks");
    mark_cells_ = request("markCells");
}

void DecalPass::fit_bins(uint64_t words_before_chunks) {
    const uint64_t words = words_before_chunks + uint64_t{chunks_.capacity()} * wgsl::bin_chunk_words;
    const uint32_t height = divide_up(words, wgsl::bins_width);
    if (height <= bins_height_) {
        return;
    }
    bins_ = create_storage_view(context_.device, "bins of decals", {wgsl::bins_width, height}, bins_format);
    bins_height_ = height;
}

void DecalPass::encode(Recorder& recorder, FrameState& frame) {
    const PaintStore& paint = frame.scene->paint();
    frame.uniform().paint_sampler = paint.sampler();
    frame.lighting.decals = paint.decals();
    frame.lighting.occluders = paint.occluders();
    frame.lighting.decal_bins = bin(recorder, paint, frame.camera, frame.uniform());
}

WGPUTextureView DecalPass::bin(Recorder& recorder, const PaintStore& paint, const Viewpoint& camera,
                               wgsl::Frame& frame) {
    frame.decals = paint.decal_count();
    if (frame.decals == 0) {
        return bins_;
    }
    const auto depths_of = [&](const Bounds& bounds) { return extent_along(bounds, camera.origin, -camera.axes[2]); };
    glm::dvec2 depths = depths_of(paint.decal_bounds());
    if (!paintable_.empty()) {
        depths = glm::clamp(depths, depths_of(paintable_).x, depths_of(paintable_).y);
    }
    depths.x = std::max(depths.x, 0.01 * depths.y);
    // A flat wall seen head-on takes one block's slices, as more would each list the same decals.
    const double blocks =
        depths.y > 0 ? std::log(depths.y / depths.x) / (least_slice_thickness * wgsl::cell_slices) : 0;
    frame.decal_slices = wgsl::cell_slices * static_cast<uint32_t>(std::clamp<double>(blocks, 1, wgsl::block_slices));
    frame.decal_slicing = slicing_of(depths, frame.decal_slices);

    const uint64_t most_words = uint64_t{wgsl::bins_width} * context_.device.limits().maxTextureDimension2D;
    const uint32_t words_per_block = divide_up(frame.decals, wgsl::chunk_decals);
    block_marks_.reserve(uint64_t{words_per_block} * wgsl::block_count * sizeof(uint32_t));
    // Rounded up, so that adding a decal seldom makes new bins.
    const uint64_t words_before_chunks =
        wgsl::bin_header_words + uint64_t{std::bit_ceil(frame.decals)} * wgsl::decal_occluders;
    chunks_.limit((most_words - words_before_chunks) / wgsl::bin_chunk_words);
    chunks_.reserve(std::bit_ceil(wgsl::block_count + first_blocks_per_decal * words_per_block));
    fit_bins(words_before_chunks);

    const TileView view{.view = context_.uniforms.push(camera.view_of({}))};
    const gpu::UniformSlice uniform = context_.uniforms.push(frame);
    gpu::ComputePass& pass = recorder.compute("bin decals");
    pass.set_pipeline(*mark_blocks_);
    frame_group_.bind_view(pass, view, frame_group_.push({}));
    pass.set_group(2,
                   context_.device.group(layout_, {uniform.range, paint.decals(), block_marks_.get(), chunks_.buffer(),
                                                   bins_, paint.occluders()}),
                   {uniform.offset});
    pass.dispatch(divide_up(frame.decals, 64));
    pass.set_pipeline(*list_chunks_);
    pass.dispatch(wgsl::block_count);
    pass.set_pipeline(*mark_cells_);
    dispatch_folded(pass, chunks_.capacity());
    return bins_;
}

}  // namespace bindery::render
