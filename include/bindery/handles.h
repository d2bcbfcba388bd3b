#pragma once

#include <cstdint>

namespace bindery {

/// Names something in one Scene. A default-made id names nothing.
template <class Tag>
struct Id {
    static constexpr uint32_t none = UINT32_MAX;

    uint32_t index = none;
    uint32_t generation = 0;  ///< Tells a removed node from the one that took its place.

    explicit operator bool() const { return index != none; }
    bool operator==(const Id&) const = default;
};

using NodeId = Id<struct NodeTag>;
using MeshId = Id<struct MeshTag>;
using MaterialId = Id<struct MaterialTag>;
using ImageId = Id<struct ImageTag>;
using ModelId = Id<struct ModelTag>;
using DecalId = Id<struct DecalTag>;
using EmitterId = Id<struct EmitterTag>;

}  // namespace bindery
