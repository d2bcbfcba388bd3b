#include <bindery/raster_timing.h>

namespace bindery {

// A page's storage is asynchronous, so the application keeps the choice there.
std::optional<RasterTimings> remembered_raster_timings(const Device& /*device*/) {
    return std::nullopt;
}

}  // namespace bindery
