#pragma once

#include "render/pass/pass.h"

namespace bindery::render {

/// The finished pixels of one tile at a time, and their way to the caller: into a render target, or back to memory.
class Picture {
public:
    Picture(Context& context, const FrameGroup& frame_group);

    void prepare(const Output& output);
    /// Starts a batch whose largest tile is this one.
    void begin(const Tile& tile);
    /// Hands on the tile that has just been drawn.
    void deliver(Recorder& recorder, const FrameState& frame, const TileView& view);

    WGPUTextureView target() const { return pixels_.view; }
    WGPUTextureView radiance_target() const { return radiance_.view; }

private:
    struct Target {
        WGPUTextureFormat format;
        glm::ivec2 extent{0};
        gpu::Texture texture;
        gpu::TextureView view;
    };

    void fit(Target& target, const glm::ivec2& size) const;
    void present(Recorder& recorder, const TileView& view) const;

    Context& context_;
    const FrameGroup& frame_group_;
    WGPUBindGroupLayout layout_;
    const gpu::RenderPipeline* present_ = nullptr;
    Output output_;
    Target pixels_{WGPUTextureFormat_RGBA8Unorm};
    Target radiance_{hdr_format};
};

}  // namespace bindery::render
