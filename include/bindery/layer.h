#pragma once

// Drawing a scene inside a program that has a WebGPU renderer of its own. See docs/embedding.md.

#include <bindery/renderer.h>

#include <memory>

namespace bindery {

enum class DepthOrder {
    Standard,  ///< 0 at the near plane and 1 at the far one.
    Reversed,
};

/// From the world to the camera's space. Throws ErrorCode::InvalidArgument for a camera that sees nothing.
DMat4 view_matrix(const Camera& camera);
/// From there to WebGPU's clip space, for a picture of this size. The lens must name `znear`, and if it is orthographic
/// also `zfar`.
DMat4 projection_matrix(const Lens& lens, Size size, DepthOrder order);

/// The application's attachments: 2D textures of one size, with 1 or 4 samples. Their first level and layer are drawn
/// to.
struct LayerTarget {
    WGPUTexture color = nullptr;
    /// Depths as `projection_matrix` gives them, and the far plane's where nothing is drawn. Stencil is left alone.
    WGPUTexture depth = nullptr;
    DepthOrder depth_order = DepthOrder::Standard;
    WGPUTextureFormat color_format = WGPUTextureFormat_Undefined;  ///< To view `color` as its sRGB twin.
    WGPUTextureView resolve = nullptr;                             ///< Where a multisampled `color` is resolved to.
    /// The pixel at which the layer's top left corner goes. All of the layer must fit.
    uint32_t x = 0;
    uint32_t y = 0;
};

namespace render {
class LayerSink;
}

/// A frame that stays on the GPU with its depths and its blended surfaces. Name it in `Output::layer` to fill it. It
/// outlives the renderer, and is for one thread at a time.
class Layer {
public:
    Layer();
    Layer(Layer&&) noexcept = default;
    Layer& operator=(Layer&&) noexcept = default;

    /// Whether the frame that was last drawn into it is finished, as `Renderer::poll` or `wait` found.
    bool ready() const;

    /// Records one render pass, which tests the frame against the target's depth, blends it over the target's colour
    /// and writes its opaque surfaces' depths. It neither submits nor waits, and may be called any number of times.
    /// Submit the encoder before drawing into this layer again; otherwise that frame's `poll` or `wait` throws.
    /// Throws ErrorCode::InvalidArgument, and records nothing, unless the layer is ready and the target suits it.
    void composite(WGPUCommandEncoder encoder, const LayerTarget& target);

    /// For the renderer's own use.
    const std::shared_ptr<render::LayerSink>& sink() const { return sink_; }

private:
    std::shared_ptr<render::LayerSink> sink_;
};

}  // namespace bindery
