#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace bindery::render {

/// Sizes the slices of a trace by how long the last one took, so that none is long enough for a driver's watchdog or
/// for a user to notice. The picture does not depend on their sizes.
class Pacer {
public:
    struct Slice {
        uint32_t width;  ///< Paths in a round.
        uint32_t rounds;
    };

    Slice start(uint32_t capacity) {
        started_ = Clock::now();
        steps_ = std::min(steps_, static_cast<double>(capacity) * most_rounds);
        const auto width = static_cast<uint32_t>(std::clamp<double>(steps_ / least_rounds, 1, capacity));
        return {width, std::max(static_cast<uint32_t>(steps_ / width), least_rounds)};
    }

    /// `was_full` is false if the slice ran out of fresh paths, and so says nothing of what a larger one would take.
    void finish(bool was_full) {
        const double seconds = std::chrono::duration<double>(Clock::now() - started_).count();
        steps_ = std::max(steps_ * std::clamp(target_seconds / seconds, 0.25, was_full ? 4.0 : 1.0), least_steps);
    }

private:
    using Clock = std::chrono::steady_clock;

    static constexpr double target_seconds = 0.06;
    static constexpr uint32_t least_rounds = 4;
    static constexpr uint32_t most_rounds = 64;
    /// A step is one path in one round.
    static constexpr double least_steps = 1 << 15;
    static constexpr double first_steps = 1 << 18;

    double steps_ = first_steps;
    Clock::time_point started_;
};

}  // namespace bindery::render
