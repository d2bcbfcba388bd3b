#pragma once

#include <array>
#include <vector>

#include "gpu/table/atlas.h"

namespace bindery::gpu {

struct TileCopy {
    WGPUTextureView source = nullptr;  ///< A 2D array.
    bool srgb = false;
    bool cube = false;  ///< The gutter comes from the neighbouring faces.
    Tile tile;
};

/// Draws the caller's own textures into the atlas. Unlike a copy command, that fills gutters, takes any channel order,
/// and needs no usage but TextureBinding.
class TileCopier {
public:
    explicit TileCopier(const Device& device);

    /// Submits them all at once.
    void copy(std::vector<TileCopy> copies, const Atlas& atlas) const;

private:
    Device device_;
    WGPUBindGroupLayout layout_;
    std::array<RenderPipeline, 2> pipelines_;  // by `srgb`
};

}  // namespace bindery::gpu
