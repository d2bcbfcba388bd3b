#pragma once

#include "render/layer/layer_sink.h"
#include "render/paint/particle_pass.h"
#include "render/section/cap_pass.h"

namespace bindery::render {

/// The passes and lists that rasterisers and shadows share.
struct RasterKit {
    explicit RasterKit(Context& shared)
        : context(shared),
          frame_group(shared),
          cull(shared, frame_group),
          visibility(shared, frame_group, cull),
          caps(shared, frame_group, cull, visibility),
          particles(shared, frame_group),
          fragments(shared, "blended fragments", wgsl::fragment_words) {}

    /// The most pixels in a tile: what memory allows, and the same lowered to what the frame's lists allow.
    uint64_t max_buffer_pixels(uint32_t samples) const {
        constexpr uint64_t most = 9'000'000;  // A 4K picture is one tile, and larger ones take no more memory.
        return std::min(VisibilityPass::max_pixels(context.device, samples), most);
    }
    uint64_t max_tile_pixels(const FrameState& frame, uint32_t samples) const {
        return std::min(max_buffer_pixels(samples), frame.list_pixel_limit);
    }

    Context& context;
    FrameGroup frame_group;
    CullPass cull;
    VisibilityPass visibility;
    CapPass caps;
    ParticlePass particles;
    AppendBuffer fragments;
};

/// Turns a tile of a view into finished pixels.
class Rasteriser {
public:
    virtual ~Rasteriser() = default;

    /// Asks for the programs that nearly every scene needs, so that they compile while the scene loads.
    virtual void anticipate(GpuScene& scene) = 0;
    /// Asks for the pipelines of the scene's profile. It is called when that changes, before the upload.
    virtual void prepare(GpuScene& scene) = 0;
    /// Called after each upload, while the scene itself can still be read.
    virtual void update(GpuScene& /*scene*/, const scene::DrawState& /*state*/) {}

    /// Makes its targets large enough for this tile and any smaller one.
    virtual void reserve(const Tile& tile) = 0;
    /// Fills the visibility buffer, if it draws that way. `draw` follows, with the view that it returns.
    virtual TileView find_surfaces(Recorder& /*recorder*/, GpuScene& /*scene*/, const TileView& view) { return view; }
    virtual void draw(Recorder& recorder, GpuScene& scene, const TileView& view) = 0;
};

}  // namespace bindery::render
