#include "render/raster/vertex_layout.h"

#include <algorithm>
#include <numeric>

namespace bindery::render {
namespace {

// WebGPU has no format of three bytes or three shorts, so those are read with their padding.
WGPUVertexFormat format_of(const VertexBuffers::Attribute& attribute) {
    constexpr std::array floats{WGPUVertexFormat_Float32x4, WGPUVertexFormat_Float32, WGPUVertexFormat_Float32x2,
                                WGPUVertexFormat_Float32x3, WGPUVertexFormat_Float32x4};
    const bool is_pair = attribute.components == 2;
    switch (attribute.component) {
        case asset::Component::Unorm8:
            return is_pair ? WGPUVertexFormat_Unorm8x2 : WGPUVertexFormat_Unorm8x4;
        case asset::Component::Snorm8:
            return is_pair ? WGPUVertexFormat_Snorm8x2 : WGPUVertexFormat_Snorm8x4;
        case asset::Component::Unorm16:
            return is_pair ? WGPUVertexFormat_Unorm16x2 : WGPUVertexFormat_Unorm16x4;
        case asset::Component::Snorm16:
            return is_pair ? WGPUVertexFormat_Snorm16x2 : WGPUVertexFormat_Snorm16x4;
        default:
            return floats[attribute.components];
    }
}

}  // namespace

VertexBuffers::VertexBuffers(const Shape& shape) {
    const auto start_of = [&](uint32_t index) {
        return shape.streams[index].components > 0 ? shape.streams[index].offset : absent;
    };
    std::array<uint32_t, wgsl::attribute_count> order{};
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, start_of);
    uint32_t stride = 0;
    for (const uint32_t index : order) {
        const PageStream& stream = shape.streams[index];
        const uint32_t start = start_of(index);
        const uint32_t words = divide_up(uint64_t{stream.components} * asset::byte_size(stream.component), 4);
        if (count == 0 || stream.stride != stride || start - starts[count - 1] + words > stride) {
            starts[count++] = start;
            stride = stream.stride;
        }
        const uint32_t within = start != absent ? start - starts[count - 1] : index == wgsl::attribute_color ? 4 : 0;
        format[index] = {static_cast<uint8_t>(count - 1), static_cast<uint8_t>(within), stream.stride, stream.component,
                         stream.components};
    }
    // Slots follow the attributes' order and not their addresses, so that like meshes share a pipeline.
    const auto by_address = starts;
    std::array<std::optional<uint8_t>, wgsl::attribute_count> renumbered;
    uint8_t next = 0;
    for (Attribute& attribute : format) {
        if (!renumbered[attribute.slot]) {
            starts[next] = by_address[attribute.slot];
            renumbered[attribute.slot] = next++;
        }
        attribute.slot = *renumbered[attribute.slot];
    }
}

std::vector<gpu::VertexLayout> layouts_of(const VertexBuffers::Format& format) {
    std::vector<gpu::VertexLayout> layouts(std::ranges::max(format, {}, &VertexBuffers::Attribute::slot).slot + 1);
    for (uint32_t location = 0; location < format.size(); ++location) {
        const VertexBuffers::Attribute& attribute = format[location];
        layouts[attribute.slot].stride = uint64_t{attribute.stride} * 4;
        layouts[attribute.slot].attributes.push_back({location, format_of(attribute), uint64_t{attribute.offset} * 4});
    }
    return layouts;
}

}  // namespace bindery::render
