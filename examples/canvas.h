#pragma once

// What the examples share: a device, a texture to draw into, and a way to save it.

#include <bindery/gpu/gpu.h>

#include <cstdio>
#include <fstream>

namespace example {

using namespace bindery::gpu;

/// The files of shaders/, embedded by CMake.
std::span<const ShaderFile> shader_files();

struct Canvas {
    static constexpr uint32_t size = 512;
    static constexpr WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;

    /// Waits for the GPU and writes a PPM file.
    void save(const std::string& path) const {
        Readback readback(device);
        Encoder encoder(device);
        encoder.read(TextureRegion{texture}, readback);
        encoder.submit();
        const auto* texels = reinterpret_cast<const char*>(readback.wait().data());
        std::ofstream file(path, std::ios::binary);
        file << "P6 " << size << ' ' << size << " 255\n";
        for (size_t i = 0; i < size_t{size} * size; ++i) {
            file.write(texels + i / size * readback.row_pitch() + i % size * 4, 3);
        }
        if (!file.flush()) {
            throw bindery::Error(bindery::ErrorCode::Io, "cannot write " + path);
        }
    }

    Device device;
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
inline int run(int argc, char** argv, void (*draw)(const Canvas&)) {
    const bool core = argc == 2 && std::string_view(argv[1]) == "--core";
    if (argc > 1 && !core) {
        std::fprintf(stderr, "Usage: %s [--core]\n", argv[0]);
        return 2;
    }
    try {
        draw({Device::create({.limits = core ? LimitSet::Core : LimitSet::Best})});
        return 0;
    } catch (const bindery::Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

}  // namespace example
