#pragma once

#include <bindery/renderer.h>

#include <optional>
#include <vector>

namespace bindery {

/// How long each rasteriser takes over a frame of one ordinary scene.
struct RasterTimings {
    double compute_ms = 0.0;
    double mixed_ms = 0.0;
    double hardware_ms = 0.0;
    /// Whether the hardware puts corners where compute does, to 1/256 pixel. If not, there can be cracks between the
    /// two.
    bool snaps_alike = true;

    /// Compute, unless another is clearly faster and leaves no cracks.
    Raster fastest() const;
};

/// Times the rasterisers without ever waiting, for an application that keeps the choice itself.
class RasterTimer {
public:
    explicit RasterTimer(const Device& device);
    RasterTimer(const RasterTimer&) = delete;
    RasterTimer& operator=(const RasterTimer&) = delete;
    ~RasterTimer();

    /// Takes the work further. Call it until it returns the timings.
    std::optional<RasterTimings> poll();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

/// The same in one call, which waits. Not for a browser.
RasterTimings time_rasterisers(const Device& device);

/// What Raster::Auto goes by. The first call for an adapter and driver times them, and keeps the result in the user's
/// cache folder, so every later program makes the same choice. There is nothing on a CPU driver, whose timings follow
/// the machine's load; in a browser; or where the result cannot be kept. `Auto` is compute then.
std::optional<RasterTimings> remembered_raster_timings(const Device& device);

}  // namespace bindery
