#pragma once

// Some devices' native table is right only where neighbouring pixels use the same slot. The materials of
// the CPU-sorted modes do; whatever else reads the table is refused there.

#include "base/text.h"
#include "render/core/context.h"

namespace bindery::render {

inline bool needs_flat_indices(const gpu::Device& device, const RendererOptions& options) {
    const gpu::Capabilities& can = device.capabilities();
    return options.table == TableBackend::Native && can.native_table && !can.per_pixel_indices;
}

inline void require_per_pixel_indices(const gpu::Device& device, const RendererOptions& options,
                                      std::string_view what) {
    if (needs_flat_indices(device, options)) {
        fail(ErrorCode::Unsupported,
             "this device's native table gives wrong texels where neighbouring pixels use different textures, so it "
             "cannot serve {}; choose the table `auto` or `arrays`",
             what);
    }
}

}  // namespace bindery::render
