#pragma once

#include "render/core/context.h"

namespace bindery::render {

/// A list that shaders append to, whose length only the GPU knows. Shaders count what does not fit, the count is read
/// back, and FrameGraph draws a frame that overflowed again. So nothing is ever dropped.
class GrowableList {
public:
    virtual ~GrowableList() = default;

    /// At the end of each submission.
    virtual void read_count(gpu::Encoder& encoder) = 0;
    virtual bool is_pending() const = 0;
    /// Once the count has arrived: grows the list if it overflowed. Returns 0 if it did not, and otherwise the count
    /// over the new capacity. That is above 1 if the list is as large as it can be, and tiles must shrink so many
    /// times.
    virtual double grow() = 0;
};

/// Such a list in one buffer. It is in Context::lists for as long as it lives.
class AppendBuffer final : public GrowableList {
public:
    /// `limit_error` is for a list that smaller tiles do not shorten: it says why the largest buffer is too small.
    AppendBuffer(Context& context, std::string_view label, uint32_t item_words, std::string_view limit_error = {},
                 WGPUBufferUsage more_usage = WGPUBufferUsage_None);
    AppendBuffer(const AppendBuffer&) = delete;
    AppendBuffer& operator=(const AppendBuffer&) = delete;
    ~AppendBuffer() override { std::erase(context_.lists, this); }

    /// Makes room for `items`, as far as one binding allows, and for `tail_words` after them.
    void reserve(uint64_t items, uint64_t tail_words = 0);
    /// Keeps it from growing past this many items.
    void limit(uint64_t items) { limit_ = items; }
    uint32_t capacity() const { return capacity_; }

    /// For a bind group. Only a submission that has asked for it reads the count back.
    const gpu::Buffer& buffer() {
        is_used_ = is_reserved_;
        return buffer_;
    }

    void read_count(gpu::Encoder& encoder) override;
    bool is_pending() const override;
    double grow() override;

private:
    /// A buffer that was replaced in the middle of a frame, which it may have failed.
    struct Outgrown {
        gpu::Buffer buffer;
        uint32_t capacity;
        gpu::Readback peak;
    };

    void allocate(uint64_t items);

    Context& context_;
    std::string_view label_;
    std::string_view limit_error_;
    uint32_t item_words_;
    WGPUBufferUsage usage_;
    uint32_t capacity_ = 0;
    uint64_t limit_ = UINT64_MAX;
    uint64_t wanted_ = 0;
    uint64_t tail_words_ = 0;
    gpu::Buffer buffer_;
    gpu::Readback peak_;
    std::vector<Outgrown> outgrown_;
    bool is_reserved_ = false;  ///< Until then it is bound only to fill a layout.
    bool is_used_ = false;
    bool is_read_ = false;
};

}  // namespace bindery::render
