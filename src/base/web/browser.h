#pragma once

// All that the WebAssembly build asks of JavaScript besides WebGPU. web/src/ defines these functions.

#include <bindery/error.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>

extern "C" {

/// Null for success, or else the reason, from `malloc`.
using BrowserFailure = char*;

/// `*content` comes from `malloc`. A file that is on a server and not yet here fails, and is fetched.
BrowserFailure bindery_read_file(const char* path, void** content, size_t* size);
BrowserFailure bindery_write_file(const char* path, const void* content, size_t size);

/// For an image that is not decoded yet, this starts the decode and reports 1x1. `key` is a hash of the content.
BrowserFailure bindery_measure_image(uint64_t key, const void* file, size_t size, uint32_t* width, uint32_t* height);
BrowserFailure bindery_read_image(uint64_t key, void* rgba, size_t size);

/// Whether a file, an image or a codec that was asked for is still on its way.
bool bindery_is_waiting();

/// Starts to fetch "draco", "meshopt" or "zip", unless it is here.
void bindery_need_codec(const char* name);
/// `*lines` comes from `malloc`. It has a line for each of the first `most` entries: its size, a space and its name.
BrowserFailure bindery_list_zip(const void* file, size_t file_size, size_t most, char** lines);
/// Fills `unpacked` with all the entries, one after another.
BrowserFailure bindery_unzip(const void* file, size_t file_size, void* unpacked, size_t size);
/// Succeeds only if it fills `decoded`.
BrowserFailure bindery_unzstd(const void* encoded, size_t encoded_size, void* decoded, size_t size);
BrowserFailure bindery_unmeshopt(const void* encoded, size_t encoded_size, void* decoded, size_t count, size_t stride,
                                 int mode, int filter);

/// One Draco mesh is open at a time.
BrowserFailure bindery_open_draco(const void* encoded, size_t size, uint32_t* points, uint32_t* faces);
BrowserFailure bindery_read_draco_indices(void* indices);
/// `scalar` is an asset::Scalar.
BrowserFailure bindery_describe_draco_attribute(uint32_t id, uint32_t* scalar, uint32_t* components);
BrowserFailure bindery_read_draco_attribute(uint32_t id, void* elements, size_t element_size, size_t stride);

/// Starts to fetch the denoiser's weights, unless that has begun. Returns whether they are here, or have failed.
bool bindery_has_denoiser();
BrowserFailure bindery_read_denoiser(void* weights, size_t size);

bool bindery_is_emoji(const char* characters, size_t size);
void bindery_draw_emoji(const char* characters, size_t size, void* rgba, uint32_t side);

/// The WGPUAdapter that JavaScript requested before it started the module.
struct WGPUAdapterImpl* bindery_adapter();
/// See gpu/web/background.h.
void bindery_compile_in_background(bool on);
bool bindery_is_compiling();
/// The WGPUTextureFormat that the browser prefers, which canvases have.
uint32_t bindery_canvas_format();
/// The current texture of a canvas, which takes this size. Its alpha is premultiplied.
struct WGPUTextureImpl* bindery_canvas_texture(struct WGPUDeviceImpl* device, const char* canvas, uint32_t width,
                                               uint32_t height);
}

namespace bindery::browser {

/// Throws the failure, if there is one, after `heading`.
inline void check(BrowserFailure failure, ErrorCode code, std::string_view heading, const std::string& pointer = {},
                  const std::string& file = {}) {
    if (const std::unique_ptr<char, decltype(&std::free)> reason(failure, std::free); reason) {
        throw Error(code, std::string(heading) + ": " + reason.get(), pointer, file);
    }
}

}  // namespace bindery::browser
