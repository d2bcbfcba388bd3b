#pragma once

#include <bindery/gpu/pipeline.h>

#include "render/scene/shape.h"

namespace bindery::render {

/// Read, with a stride of 0, for the attributes that a shape lacks.
inline constexpr std::array<float, 8> absent_attributes{0, 0, 0, 0, 1, 1, 1, 1};

/// How a shape's streams become vertex buffers where they lie. Interleaved streams share one.
struct VertexBuffers {
    static constexpr uint32_t absent = UINT32_MAX;

    /// What a pipeline must know of one attribute.
    struct Attribute {
        uint8_t slot = 0;
        uint8_t offset = 0;  ///< In words, as is the stride.
        uint8_t stride = 0;
        asset::Component component = asset::Component::Float32;
        uint8_t components = 0;

        auto operator<=>(const Attribute&) const = default;
    };
    using Format = std::array<Attribute, wgsl::attribute_count>;

    explicit VertexBuffers(const Shape& shape);

    Format format;
    uint32_t count = 0;
    /// For each slot, the word of the page at which it starts, or `absent` for `absent_attributes`.
    std::array<uint32_t, wgsl::attribute_count> starts{};
};

std::vector<gpu::VertexLayout> layouts_of(const VertexBuffers::Format& format);

}  // namespace bindery::render
