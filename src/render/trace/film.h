#pragma once

#include "base/text.h"
#include "render/core/context.h"
#include "render/core/growing_buffer.h"
#include "render/core/viewpoint.h"

namespace bindery::render {

/// The sums of a traced picture's samples, tile by tile. All tiles are kept if they are few, so that a later frame can
/// add to them; otherwise they take turns with one buffer.
class Film {
public:
    explicit Film(gpu::Device device) : device_(std::move(device)) {}

    uint64_t max_tile_pixels(const wgsl::TraceJob& job) const {
        // The word to spare is for the blocks. The denoiser's tensors take less.
        const uint64_t words = job.film_words * (job.cell_span * job.cell_span + 1) + wgsl::feature_words + 1;
        return std::min(largest_binding(device_), most_tile_bytes) / (sizeof(uint32_t) * words);
    }

    /// Says in the job where the parts of a film for these pixels are. Returns its bytes.
    static uint64_t lay_out(const Tile& pixels, const Trace& trace, wgsl::TraceJob& job) {
        uint64_t words = pixels.pixels() * job.film_words * job.cell_span * job.cell_span;
        const auto add = [&](bool is_needed, uint64_t words_a_pixel) {
            return is_needed ? std::exchange(words, words + pixels.pixels() * words_a_pixel) : 0;
        };
        job.late_word = add(trace.denoise || trace.adaptive, job.film_words);
        job.feature_word = add(trace.denoise, wgsl::feature_words);
        return lay_out_blocks(pixels, words, job);
    }

    /// The same for the parts from this word on, which even paths that only learn need.
    static uint64_t lay_out_blocks(const Tile& pixels, uint64_t first_word, wgsl::TraceJob& job) {
        const uint64_t blocks =
            uint64_t{divide_up(pixels.size.x, wgsl::trace_block)} * divide_up(pixels.size.y, wgsl::trace_block);
        job.film_origin = pixels.origin;
        job.film_size = pixels.size;
        job.block_word = first_word;
        job.list_word = first_word + blocks * wgsl::block_words;
        return sizeof(uint32_t) * (job.list_word + 1 + blocks);
    }

    /// What it holds is kept if the tiles are as they were.
    void reserve(size_t tiles, uint64_t bytes) {
        if (bytes > largest_binding(device_)) {
            fail(ErrorCode::LimitExceeded, "this device's largest buffer cannot hold a traced tile with its margin");
        }
        keeps_all_ = bytes * tiles <= most_bytes;
        buffers_.resize(keeps_all_ ? tiles : 1);
        for (gpu::Buffer& buffer : buffers_) {
            if (buffer == nullptr || wgpuBufferGetSize(buffer) != bytes) {
                buffer = device_.create_buffer({.label = "traced pixels", .size = bytes});
            }
        }
    }

    bool keeps_all() const { return keeps_all_; }
    const gpu::Buffer& of_tile(size_t tile) const { return buffers_[keeps_all_ ? tile : 0]; }

private:
    /// Enough for 1920x1080 with a floor and glass.
    static constexpr uint64_t most_tile_bytes = uint64_t{800} << 20U;
    /// Enough for a 4K picture without either.
    static constexpr uint64_t most_bytes = uint64_t{1700} << 20U;

    gpu::Device device_;
    std::vector<gpu::Buffer> buffers_;
    bool keeps_all_ = false;
};

}  // namespace bindery::render
