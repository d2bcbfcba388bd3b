#include <bindery/gpu/surface.h>

#include "gpu/device_state.h"

namespace bindery::gpu {

Surface::Surface(Device device, WGPUChainedStruct& source) : device_(std::move(device)) {
    const DeviceState& state = device_.state();
    if (state.instance.get() == nullptr) {
        fail(ErrorCode::Unsupported, "a wrapped device's surfaces must come from the application's own instance");
    }
    const WGPUSurfaceDescriptor desc{.nextInChain = &source};
    surface_ = decltype(surface_)(require(wgpuInstanceCreateSurface(state.instance, &desc), "the window's surface"));

    config_ = {
        .device = device_.raw(), .usage = WGPUTextureUsage_RenderAttachment, .presentMode = WGPUPresentMode_Fifo};
    WGPUSurfaceCapabilities offered{};
    wgpuSurfaceGetCapabilities(surface_, state.raw_adapter, &offered);
    for (const WGPUTextureFormat format : std::span(offered.formats, offered.formatCount)) {
        if (format == WGPUTextureFormat_BGRA8Unorm || format == WGPUTextureFormat_RGBA8Unorm) {
            config_.format = format;
        }
    }
    wgpuSurfaceCapabilitiesFreeMembers(offered);
    if (config_.format == WGPUTextureFormat_Undefined) {
        fail(ErrorCode::Unsupported, "{} cannot draw on this display", state.adapter.name);
    }
}

TextureView Surface::acquire(uint32_t width, uint32_t height) {
    current_ = {};
    if (width == 0 || height == 0) {
        return {};
    }
    if (const uint32_t most = device_.limits().maxTextureDimension2D; std::max(width, height) > most) {
        fail(ErrorCode::Unsupported, "the window is {}x{}; expected at most {} pixels a side", width, height, most);
    }
    if (width != config_.width || height != config_.height) {
        config_.width = width;
        config_.height = height;
        wgpuSurfaceConfigure(surface_, &config_);
    }
    WGPUSurfaceTexture next{};
    wgpuSurfaceGetCurrentTexture(surface_, &next);
    current_ = Texture(next.texture);
    if (next.status == WGPUSurfaceGetCurrentTextureStatus_Error) {
        fail(ErrorCode::DeviceLost, "the window can no longer be drawn in");
    }
    if (current_.get() == nullptr) {
        config_.width = 0;  // The window changed; the next call configures again.
        return {};
    }
    return device_.create_view(current_);
}

void Surface::present() {
    if (current_.get() != nullptr) {
        wgpuSurfacePresent(surface_);
        current_ = {};
    }
}

}  // namespace bindery::gpu
