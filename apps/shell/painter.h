#pragma once

#include <bindery/gpu/gpu.h>
#include <bindery/image.h>
#include <bindery/math.h>
#include <imgui.h>

#include <functional>
#include <map>

namespace bindery::app {

/// Dear ImGui's back end. Its fonts and pictures are slots of a resource table.
class Painter {
public:
    struct Picture {
        ImTextureID texture = ImTextureID_Invalid;
        ImVec2 size;
    };

    Painter(const gpu::Device& device, gpu::TableBackend backend, WGPUTextureFormat format);

    /// For this frame's widgets. `read` is called if the picture has not been shown lately; if it throws an Error, the
    /// picture has no texture.
    Picture picture(const std::string& name, const std::function<Image()>& read);

    /// Takes a frame's triangles, and returns whether they differ from those before.
    bool prepare(const ImDrawData& data);
    /// Draws them over the scene's picture, which may be null and starts at the pixel `origin`.
    void paint(WGPUTextureView target, WGPUTextureView scene, Vec2 origin, Size size);

private:
    struct Draw {
        glm::uvec4 scissor;
        uint32_t slot;
        uint32_t indices;
        uint32_t first_index;
        int32_t base_vertex;

        bool operator==(const Draw&) const = default;
    };

    struct Drawing {
        std::vector<std::byte> vertices;
        std::vector<ImDrawIdx> indices;
        std::vector<Draw> draws;
        Vec2 points{0.0F};

        bool operator==(const Drawing&) const = default;
    };

    struct Cached {
        Picture picture;
        int shown_in = 0;  ///< A frame of Dear ImGui's.
    };

    bool update_fonts(const ImDrawData& data);
    void evict_pictures();
    void upload(gpu::Buffer& buffer, std::span<const std::byte> bytes, WGPUBufferUsage usage) const;

    gpu::Device device_;
    gpu::ResourceTable table_;
    WGPUBindGroupLayout layout_;
    gpu::RenderPipeline backdrop_;
    gpu::RenderPipeline widgets_;
    gpu::Buffer uniforms_;
    gpu::Buffer vertices_;
    gpu::Buffer indices_;
    Drawing drawing_;
    std::map<std::string, Cached> pictures_;
};

}  // namespace bindery::app
