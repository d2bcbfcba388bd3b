#include <bindery/raster_timing.h>
#include <fcntl.h>
#include <sys/file.h>

#include <fstream>
#include <iomanip>
#include <sstream>

#include "base/posix.h"
#include "base/text.h"

namespace bindery {
namespace {

/// All that the timings depend on, but for the clock.
std::string key_of(const Device& device) {
    const gpu::AdapterInfo& adapter = device.adapter();
    return text("{}, {}, {}, {}-bit atomics", adapter.name, adapter.backend, adapter.driver,
                device.capabilities().atomics64 ? 64 : 32);
}

std::optional<RasterTimings> find_line(const std::filesystem::path& path, const std::string& key) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        words.imbue(std::locale::classic());
        std::string found;
        RasterTimings timings;
        if (words >> timings.compute_ms >> timings.mixed_ms >> timings.hardware_ms >> timings.snaps_alike >>
                std::quoted(found) &&
            found == key) {
            return timings;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<RasterTimings> remembered_raster_timings(const Device& device) {
    const std::filesystem::path folder = posix::cache_folder();
    if (device.adapter().is_cpu || folder.empty()) {
        return std::nullopt;
    }
    // The number is the version of the format, and of what is timed.
    const std::filesystem::path path = folder / "rasterisers-1.txt";
    const std::string key = key_of(device);
    if (std::optional<RasterTimings> timings = find_line(path, key)) {
        return timings;
    }
    std::optional<posix::Descriptor> lock;
    try {
        create_directories(folder);
        // Programs that start together wait for the first, so they neither disturb its timings nor choose otherwise.
        posix::checked(flock(lock.emplace(path, O_WRONLY | O_CREAT).number(), LOCK_EX));
    } catch (const std::system_error&) {
        return std::nullopt;
    }
    if (!find_line(path, key)) {
        const RasterTimings timings = time_rasterisers(device);
        // The line break comes first, in case a full disk cut the last line short.
        std::ofstream(path, std::ios::app) << text("\n{:.4f} {:.4f} {:.4f} {} ", timings.compute_ms, timings.mixed_ms,
                                                   timings.hardware_ms, int{timings.snaps_alike})
                                           << std::quoted(key);
    }
    return find_line(path, key);
}

}  // namespace bindery
