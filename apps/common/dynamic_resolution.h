#pragma once

#include <bindery/renderer.h>

#include <algorithm>
#include <cmath>

namespace bindery::app {

/// Chooses how large a picture of a moving view can be, if there are to be 60 a second. Each level halves the pixels.
class DynamicResolution {
public:
    Size reduced(Size full) const {
        const double scale = std::exp2(-0.5 * level_);
        const auto side = [&](uint32_t length) { return static_cast<uint32_t>(std::ceil(length * scale)); };
        return {side(full.width), side(full.height)};
    }

    /// After a frame of the full size.
    void note_full(double milliseconds) {
        full_milliseconds_ = milliseconds;
        level_ = 0;
        note_reduced(milliseconds);
    }

    /// After a frame of the size from `reduced`.
    void note_reduced(double milliseconds) {
        // Where the time goes into triangles, or into waiting for a browser, a blurred picture would gain nothing.
        if (level_ >= 2 && milliseconds > 0.8 * full_milliseconds_ && ++futile_frames_ >= most_futile_frames) {
            level_ = 0;
            futile_frames_ = 0;
            rests_ = frames_before_retry;
        } else if (rests_ > 0) {
            --rests_;
        } else if (milliseconds > budget) {
            level_ = std::min(level_ + static_cast<int>(std::ceil(std::log2(milliseconds / budget))), coarsest);
        } else if (milliseconds < 0.4 * budget) {
            level_ = std::max(level_ - 1, 0);
        }
        futile_frames_ = milliseconds > 0.8 * full_milliseconds_ ? futile_frames_ : 0;
    }

private:
    static constexpr double budget = 1000.0 / 60;
    static constexpr int coarsest = 4;
    static constexpr int most_futile_frames = 4;
    static constexpr int frames_before_retry = 120;

    int level_ = 0;
    double full_milliseconds_ = 0.0;
    int futile_frames_ = 0;
    int rests_ = 0;  ///< Frames for which it stays at the full size.
};

}  // namespace bindery::app
