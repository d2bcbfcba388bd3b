#pragma once

#include <bindery/gpu/readback.h>

#include "render/core/viewpoint.h"
#include "scene/draw_state.h"

namespace bindery::render {

/// One kind of value for each pixel, as the GPU holds it.
enum class Plane { Color, Radiance, Depth, Normal, Albedo, Instance, Position, CameraNormal, Flow };

uint32_t bytes_a_pixel(Plane plane);

/// The planes of one frame's tiles on their way back from the GPU.
class FrameReads {
public:
    explicit FrameReads(gpu::Device device) : device_(std::move(device)) {}

    void clear() { used_ = 0; }
    /// Where to read this plane of a tile. `first_view` counts from the start of the call.
    gpu::Readback& add(Plane plane, const Tile& tile, size_t first_view);

    bool is_pending() const;
    /// Whether any such plane is yet to be taken.
    bool has(Plane plane) const;
    /// Copies each plane that has arrived and that `arrays` has room for, once. Without `labels`, `id` takes the
    /// instances.
    void take(Size size, const ViewArrays& arrays, const scene::InstanceLabels* labels = nullptr);

private:
    struct Read {
        Plane plane;
        Tile tile;
        size_t first_view;
        bool is_taken;
        gpu::Readback bytes;
    };

    std::span<const Read> reads() const { return std::span(reads_).first(used_); }

    gpu::Device device_;
    std::vector<Read> reads_;
    size_t used_ = 0;
};

}  // namespace bindery::render
