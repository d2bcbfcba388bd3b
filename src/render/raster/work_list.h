#pragma once

#include "render/context.h"

namespace bindery::render {

/// A list that shaders append to, whose length only the GPU knows. Shaders count what does not fit, the count is read
/// back, and a frame that overflowed is drawn again; so nothing is ever dropped.
class WorkList {
public:
    WorkList(const gpu::Device& device, std::string_view label, uint32_t item_words);

    /// Makes room for `items`, as far as one binding allows, and for `tail_words` after them.
    void reserve(uint64_t items, uint64_t tail_words = 0);

    /// Keeps it from growing past this many items.
    void limit(uint64_t items) { limit_ = items; }

    /// Call this at the end of a frame that appended to the list.
    void watch(gpu::Encoder& encoder);
    bool is_pending() const { return watched_ && !peak_.ready(); }

    struct Outcome {
        bool overflowed = false;
        /// Above 1 if the list is as large as it can be, and tiles must shrink this many times.
        double excess = 0.0;
    };
    /// Once the frame has finished: grows the list if it overflowed.
    Outcome settle();

    const gpu::Buffer& buffer() const { return buffer_; }
    uint32_t capacity() const { return capacity_; }

private:
    void allocate(uint64_t items);

    gpu::Device device_;
    std::string_view label_;
    uint32_t item_words_;
    uint32_t capacity_ = 0;
    uint64_t limit_ = UINT64_MAX;
    uint64_t wanted_ = 0;
    uint64_t tail_words_ = 0;
    gpu::Buffer buffer_;
    gpu::Readback peak_;
    bool watched_ = false;
};

}  // namespace bindery::render
