#include "common/dynamic_resolution.h"

#include <gtest/gtest.h>

namespace bindery::app {
namespace {

constexpr Size full{1920, 1080};

/// The sizes of the frames of a moving view, on a device that takes `fixed_ms`, and `pixel_ms` more at the full size.
std::vector<Size> drag(double fixed_ms, double pixel_ms, DynamicResolution& resolution) {
    std::vector<Size> sizes;
    for (int frame = 0; frame < 60; ++frame) {
        const Size size = sizes.emplace_back(frame == 0 ? full : resolution.reduced(full));
        const double milliseconds = fixed_ms + pixel_ms * size.width * size.height / (full.width * full.height);
        size == full ? resolution.note_full(milliseconds) : resolution.note_reduced(milliseconds);
    }
    return sizes;
}

TEST(DynamicResolution, LeavesAFastDeviceAlone) {
    DynamicResolution resolution;
    EXPECT_EQ(drag(1, 14, resolution), std::vector(60, full));
}

TEST(DynamicResolution, HoldsSixtyFramesASecondWithoutFlickering) {
    for (const double pixel_ms : {20.0, 45.0, 100.0, 200.0}) {
        DynamicResolution resolution;
        const std::vector<Size> sizes = drag(2, pixel_ms, resolution);
        const double milliseconds = 2 + pixel_ms * sizes[2].width * sizes[2].height / (full.width * full.height);
        EXPECT_LE(milliseconds, 1000.0 / 60) << pixel_ms;
        EXPECT_GE(milliseconds, 6) << pixel_ms;
        EXPECT_EQ(std::ranges::count(sizes.begin() + 2, sizes.end(), sizes[2]), 58) << pixel_ms;
    }
}

TEST(DynamicResolution, RecoversWhenTheViewGetsLighter) {
    DynamicResolution resolution;
    drag(2, 200, resolution);
    for (int frame = 0; frame < 4; ++frame) {
        resolution.note_reduced(1);
    }
    EXPECT_EQ(resolution.reduced(full), full);
}

TEST(DynamicResolution, GivesUpWhereFewerPixelsGainNothing) {
    DynamicResolution resolution;
    EXPECT_GT(std::ranges::count(drag(100, 5, resolution), full), 50);
}

}  // namespace
}  // namespace bindery::app
