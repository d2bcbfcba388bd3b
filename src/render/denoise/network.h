#pragma once

#include "render/core/growing_buffer.h"
#include "render/core/recorder.h"

namespace bindery::render {

/// A piece of work, and about how many products it takes.
struct NetworkTask {
    double products = 0;
    std::function<void(Recorder&)> record;
};

/// Open Image Denoise's small U-Net for colour, albedo and normal. shaders/shared/denoise.wgsl lays out its tensors.
class Network {
public:
    explicit Network(Context& context);

    /// For a picture whose sides are multiples of wgsl::network_alignment.
    void reserve(const glm::ivec2& size);
    const gpu::Buffer& input() const;
    /// Its first group of channels.
    const gpu::Buffer& output() const;

    /// What takes the input to the output, in tasks of at most about so many products.
    std::vector<NetworkTask> tasks(double most_products) const;

private:
    Context& context_;
    WGPUBindGroupLayout layout_;
    const gpu::ComputePipeline* convolve_;
    GrowingBuffer weights_;
    std::vector<GrowingBuffer> tensors_;
    glm::ivec2 size_{0};
};

}  // namespace bindery::render
