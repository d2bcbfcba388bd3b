#pragma once

// What the examples share: a device, a texture to draw into, and a way to save it.

#include <bindery/gpu/gpu.h>

#include <cstdio>

namespace example {

using namespace bindery::gpu;

/// The files of shaders/, embedded by CMake.
std::span<const ShaderFile> shader_files();

struct Canvas {
    static constexpr uint32_t size = 512;

    /// Waits for the GPU and writes a PPM file. A page shows the picture instead.
    void save(const std::string& path) const;

    Device device;
    WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
    ShaderLibrary shaders{shader_files()};
    Texture texture = device.create_texture(
        {.width = size,
         .height = size,
         .format = format,
         .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst});
    TextureView view = device.create_view(texture);
};

template <class T>
Buffer upload(const Device& device, const std::vector<T>& values, WGPUBufferUsage usage) {
    Buffer buffer = device.create_buffer({.size = values.size() * sizeof(T), .usage = usage | WGPUBufferUsage_CopyDst});
    device.write(buffer, 0, std::as_bytes(std::span(values)));
    return buffer;
}

/// Prints what has been done since `before`.
inline void print_cost(const char* name, const Device& device, const Counters& before) {
    const auto since = [&](uint64_t Counters::* counter) {
        return static_cast<unsigned>(device.counters().*counter - before.*counter);
    };
    std::printf("%s: %u draws, %u groups set, %u groups created, %u bytes uploaded\n", name, since(&Counters::draws),
                since(&Counters::bind_group_sets), since(&Counters::bind_groups_created),
                since(&Counters::upload_bytes));
}

/// The body of `main`. The one option, --core, asks for a device with no optional feature.
int run(int argc, char** argv, void (*draw)(const Canvas&));

}  // namespace example
