#pragma once

// An application with targets and triangles of its own, for a Layer to be composited into.

#include <bindery/gpu/gpu.h>

#include <cstring>
#include <glm/gtc/packing.hpp>

#include "stage.h"

namespace bindery::test {

struct HostTriangle {
    std::array<Vec3, 3> corners;
    Vec4 color;
};

struct HostFormats {
    WGPUTextureFormat color = WGPUTextureFormat_RGBA8UnormSrgb;
    WGPUTextureFormat depth = WGPUTextureFormat_Depth32Float;
    uint32_t samples = 4;
    DepthOrder order = DepthOrder::Standard;
};

/// The layer goes in a viewport, with this many pixels to its left and above it.
inline constexpr glm::uvec2 host_margin(5, 3);

class Host {
public:
    Host(Device device, Size size, const HostFormats& formats = {})
        : device_(std::move(device)),
          size_(size),
          formats_(formats),
          color_(attachment(formats.color, formats.samples)),
          depth_(attachment(formats.depth, formats.samples)),
          screen_(formats.samples > 1 ? attachment(formats.color, 1) : color_) {}

    LayerTarget target() const {
        return {
            .color = color_, .depth = depth_, .depth_order = formats_.order, .x = host_margin.x, .y = host_margin.y};
    }

    /// Clears to white, draws `before`, composites, draws `after`, and returns the viewport as sRGB.
    Image frame(Layer& layer, const Camera& camera, const HostTriangle& before, const HostTriangle& after) const {
        const DMat4 matrix = projection_matrix(camera.lens, size_, formats_.order) * view_matrix(camera);
        gpu::Encoder encoder(device_);
        draw(encoder, matrix, before, WGPULoadOp_Clear);
        layer.composite(encoder.raw(), target());
        draw(encoder, matrix, after, WGPULoadOp_Load);
        gpu::Readback readback(device_);
        encoder.read(gpu::TextureRegion{screen_, host_margin.x, host_margin.y}, readback);
        encoder.submit();
        readback.wait();
        return decode(readback);
    }

private:
    static constexpr std::string_view shader = R"(
        struct Corner { @builtin(position) position: vec4f, @location(0) color: vec4f }
        @vertex fn place(@location(0) position: vec4f, @location(1) color: vec4f) -> Corner {
            return Corner(position, color);
        }
        @fragment fn paint(in: Corner) -> @location(0) vec4f { return in.color; }
    )";

    gpu::Texture attachment(WGPUTextureFormat format, uint32_t samples) const {
        const bool is_read = samples == 1 && format == formats_.color;
        return device_.create_texture({.width = size_.width + host_margin.x,
                                       .height = size_.height + host_margin.y,
                                       .samples = samples,
                                       .format = format,
                                       .usage = WGPUTextureUsage_RenderAttachment |
                                                (is_read ? WGPUTextureUsage_CopySrc : WGPUTextureUsage_None)});
    }

    gpu::RenderPipeline pipeline() const {
        const std::array files{gpu::ShaderFile{"host.wgsl", shader}};
        const bool is_reversed = formats_.order == DepthOrder::Reversed;
        return device_.create_render_pipeline(
            {.module = device_.create_shader(gpu::ShaderLibrary(files), {.files = {"host.wgsl"}}),
             .vertex = "place",
             .fragment = "paint",
             .buffers = {{32, {{0, WGPUVertexFormat_Float32x4, 0}, {1, WGPUVertexFormat_Float32x4, 16}}}},
             .depth = {.format = formats_.depth,
                       .compare = is_reversed ? WGPUCompareFunction_Greater : WGPUCompareFunction_Less},
             .samples = formats_.samples,
             .color = {.format = formats_.color}});
    }

    void draw(gpu::Encoder& encoder, const DMat4& matrix, const HostTriangle& triangle, WGPULoadOp load) const {
        std::vector<Vec4> vertices;
        for (const Vec3& corner : triangle.corners) {
            vertices.insert(vertices.end(), {Vec4(matrix * glm::dvec4(corner, 1)), triangle.color});
        }
        const gpu::Buffer buffer =
            device_.create_buffer({.size = 96, .usage = WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst});
        device_.write(buffer, 0, std::as_bytes(std::span(vertices)));
        const std::array views{device_.create_view(color_), device_.create_view(depth_), device_.create_view(screen_)};
        const bool has_stencil = formats_.depth == WGPUTextureFormat_Depth24PlusStencil8;
        const WGPURenderPassColorAttachment color{.view = views[0],
                                                  .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                  .resolveTarget = formats_.samples > 1 ? views[2].get() : nullptr,
                                                  .loadOp = load,
                                                  .storeOp = WGPUStoreOp_Store,
                                                  .clearValue = {1, 1, 1, 1}};
        const WGPURenderPassDepthStencilAttachment depth{
            .view = views[1],
            .depthLoadOp = load,
            .depthStoreOp = WGPUStoreOp_Store,
            .depthClearValue = formats_.order == DepthOrder::Reversed ? 0.0F : 1.0F,
            .stencilReadOnly = has_stencil};
        const WGPURenderPassDescriptor desc{
            .colorAttachmentCount = 1, .colorAttachments = &color, .depthStencilAttachment = &depth};
        const gpu::BINDERY_HANDLE(RenderPassEncoder) raw(wgpuCommandEncoderBeginRenderPass(encoder.raw(), &desc));
        gpu::RenderPass pass(device_, raw);
        pass.set_viewport(host_margin.x, host_margin.y, size_.width, size_.height);
        pass.set_pipeline(pipeline());
        pass.set_vertex_buffer(0, buffer);
        pass.draw(3);
        wgpuRenderPassEncoderEnd(raw);
    }

    Image decode(const gpu::Readback& readback) const {
        Image image{size_.width, size_.height, {}};
        for (size_t y = 0; y < size_.height; ++y) {
            const std::byte* row = &readback.bytes()[y * readback.row_pitch()];
            for (size_t i = 0; i < size_t{4} * size_.width; ++i) {
                if (formats_.color == WGPUTextureFormat_RGBA16Float) {
                    uint16_t half = 0;
                    std::memcpy(&half, row + 2 * i, sizeof(half));
                    image.pixels.push_back(encode_srgb(glm::unpackHalf1x16(half)));
                } else {
                    image.pixels.push_back(static_cast<uint8_t>(row[i]));
                }
            }
        }
        return image;
    }

    Device device_;
    Size size_;
    HostFormats formats_;
    gpu::Texture color_;
    gpu::Texture depth_;
    gpu::Texture screen_;
};

}  // namespace bindery::test
