#pragma once

#include "render/frame_group.h"
#include "render/recorder.h"

namespace bindery::render {

/// The finished pixels of one tile at a time, and their way to the caller: into a render target, or back to memory.
class Picture {
public:
    Picture(Context& context, const FrameGroup& frame_group);

    void prepare(const Output& output);
    /// Starts a frame whose largest tile is this one.
    void begin(Size size, const Tile& tile);
    /// Hands on the tile that has just been drawn.
    void deliver(Recorder& recorder, const TileView& view);

    bool is_pending() const;
    Image take_image();

    WGPUTextureView target() const { return view_; }

private:
    struct ReadTile {
        Tile tile;
        gpu::Readback pixels;
    };

    void present(Recorder& recorder, const TileView& view) const;

    Context& context_;
    const FrameGroup& frame_group_;
    WGPUBindGroupLayout layout_;
    const gpu::RenderPipeline* present_ = nullptr;
    Output output_;
    Size size_;
    glm::ivec2 extent_{0};
    gpu::Texture texture_;
    gpu::TextureView view_;
    std::vector<ReadTile> reads_;  ///< The first `tiles_read_` belong to this frame.
    size_t tiles_read_ = 0;
};

}  // namespace bindery::render
