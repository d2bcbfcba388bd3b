#pragma once

#include "render/visibility/hardware_pass.h"
#include "render/visibility/triangle_pass.h"

namespace bindery::render {

/// Finds what each sample shows: opaque surfaces go into the visibility buffer or the hardware rasteriser's targets,
/// and blended ones into the per-pixel lists. Whoever reads the visibility buffer last leaves it cleared.
class VisibilityPass {
public:
    using Kernel = TrianglePass::Kernel;

    /// `SolidForHardware` leaves to the hardware rasteriser the faces that the renderer's options give it.
    enum class Coverage { Solid, SolidForHardware, Masked, Blended, Winding };
    enum class Keep { Depth, DepthAndId };

    /// How to draw a view's opaque surfaces.
    struct Opaque {
        Kernel solid;
        Kernel masked;
        uint32_t masked_traits = wgsl::trait_masked;  ///< Clusters with any of these are cut by their alpha.
        Keep keep = Keep::DepthAndId;
        bool uses_hardware = false;  ///< `solid` is of Coverage::SolidForHardware.
    };

    /// For a view without lists, in which a blended surface is there or not by its alpha.
    static constexpr uint32_t cut_by_alpha = wgsl::trait_masked | wgsl::trait_blended;

    VisibilityPass(Context& context, const FrameGroup& frame_group, CullPass& cull);

    /// Asks for the programs that nearly every scene needs.
    void anticipate();
    Kernel request(Coverage coverage, GpuScene& scene, const ShaderOptions& options);

    /// The most pixels in a tile whose samples and bins this device can bind.
    static uint64_t max_pixels(const gpu::Device& device, uint32_t samples);
    void reserve(const Tile& tile, uint32_t samples);
    void reserve_hardware(const Tile& tile) { hardware_->reserve(tile); }
    static uint64_t sample_bytes(const Tile& tile, uint32_t samples) { return tile.pixels() * samples * 8; }
    /// The size that another buffer needs to stand in for the visibility buffer.
    uint64_t bytes() const { return sample_bytes_ + flag_bytes_; }

    /// Returns the view with the hardware rasteriser's targets, if it drew any. `stand_in` takes the samples in place
    /// of the visibility buffer.
    TileView draw_opaque(Recorder& recorder, GpuScene& scene, TileView view, const Opaque& opaque,
                         WGPUBuffer stand_in = nullptr);
    void draw_blended(Recorder& recorder, GpuScene& scene, const TileView& view, const Kernel& blended,
                      AppendBuffer& fragments);
    /// Draws a batch that has just been culled, with a kernel that reads the visibility buffer and adds to `target`.
    void draw_into(Recorder& recorder, GpuScene& scene, const TileView& view, const Kernel& kernel,
                   const wgsl::Batch& batch, WGPUBuffer target);

    const gpu::Buffer& buffer() const { return visibility_.get(); }

private:
    class OpaqueView;

    ShaderFiles files_of(Coverage coverage) const;
    /// Takes the place of culling for a batch of wgsl::step_contested_id.
    void find_contested(Recorder& recorder, GpuScene& scene, const TileView& view, wgsl::Batch batch);

    Context& context_;
    const FrameGroup& frame_group_;
    CullPass& cull_;
    TrianglePass triangles_;
    std::optional<HardwarePass> hardware_;
    bool has_probes_;  ///< Without 64-bit atomics, the whole scene is drawn a second time for its ids instead.
    WGPUBindGroupLayout contested_layout_;
    const gpu::ComputePipeline* find_contested_ = nullptr;
    GrowingBuffer visibility_;
    /// The most that any tile has needed at its start, and at its end. The two parts must never meet.
    uint64_t sample_bytes_ = 0;
    uint64_t flag_bytes_ = 0;
    GrowingBuffer probes_;
    GrowingBuffer listed_in_;
    uint32_t serial_ = 0;
};

}  // namespace bindery::render
