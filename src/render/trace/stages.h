#pragma once

#include <bindery/trace.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "wgsl.h"

namespace bindery::render {

/// A run of samples that the same blocks of pixels take. See wgsl::TraceJob.
struct SampleStage {
    uint32_t first = 0;
    uint32_t end = 0;
    float unseen_noise = 0.0F;

    void describe(wgsl::TraceJob& job) const {
        job.first_sample = first;
        job.end_sample = end;
        job.first_late_sample = std::bit_floor(end - 1);
        job.unseen_noise = unseen_noise;
    }
};

/// From sample `first` on. Adaptive stages end at powers of two, so they are the same wherever an earlier frame
/// stopped. There is at least one, which may be empty.
inline std::vector<SampleStage> sample_stages(uint32_t first, const Trace& trace) {
    // With fewer, a block's noise is too uncertain to go by.
    constexpr uint32_t uniform_samples = 32;
    // Of a single sample, in steps of 8 bits. The bound on a block falls as that much noise does, so it converges.
    constexpr float unseen_noise = 6.0F;
    std::vector<SampleStage> stages;
    while (stages.empty() || first < trace.samples) {
        const bool adapts = trace.adaptive && first >= uniform_samples;
        const uint32_t end = trace.adaptive ? std::max(std::bit_ceil(first + 1), uniform_samples) : trace.samples;
        stages.push_back(
            {first, std::min(end, trace.samples), adapts ? unseen_noise / std::sqrt(static_cast<float>(first)) : 0.0F});
        first = stages.back().end;
    }
    return stages;
}

}  // namespace bindery::render
