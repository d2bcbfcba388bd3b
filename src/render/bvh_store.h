#pragma once

#include "render/row_texture.h"
#include "scene/bvh/bvh.h"

namespace bindery::render {

/// The GPU's copy of a BVH, as shaders/trace/bvh.wgsl reads it. Until the first upload it holds nothing to hit.
class BvhStore {
public:
    explicit BvhStore(gpu::Device device);

    /// Sends what has changed since the last call, or all of another hierarchy. The view may be a new one afterwards.
    void upload(const scene::Bvh& bvh);

    const gpu::TextureView& view() const { return rows_.view(); }

private:
    using Header = std::array<scene::Row, 2>;

    RowTexture rows_;
    std::shared_ptr<const void> source_;
    Header header_{};
    uint64_t top_room_ = 0;  ///< The rows between the header and the bottom trees.
    uint64_t seen_top_ = 0;
    uint64_t seen_bottoms_ = 0;
};

}  // namespace bindery::render
