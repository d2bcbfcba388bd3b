#pragma once

#include "render/core/viewpoint.h"
#include "render/scene/profile.h"

namespace bindery::render {

/// Which effects a frame has, and how far beyond a tile they must look so that tiles meet without a seam.
class EffectPlan {
public:
    EffectPlan() = default;
    /// `max_pixels` bounds a tile of four samples together with its margin. `samples` are the picture's.
    EffectPlan(const Look& look, const SceneProfile& profile, Size size, uint64_t max_pixels, uint32_t samples);

    /// The wgsl::effect_ bits.
    uint32_t kinds() const { return kinds_; }
    bool has(uint32_t any_kinds) const { return (kinds_ & any_kinds) != 0; }
    /// For each pixel. Ambient occlusion and the ground make do with the picture's.
    uint32_t samples() const { return samples_; }
    /// Caps and the ground need no other surface.
    bool needs_surfaces() const { return has(~(wgsl::effect_caps | wgsl::effect_ground)); }

    /// As `cut_into_tiles`, but with room for the margins.
    std::vector<Tile> cut(Size size, uint64_t max_pixels, uint32_t max_side) const;
    /// The tile with as much of its margin as lies in the picture.
    Tile widen(const Tile& tile) const;

    void describe(wgsl::View& view, const Tile& tile) const;
    uint32_t occlusion_shift() const;

private:
    uint32_t kinds_ = 0;
    uint32_t samples_ = 0;
    Edges edges_;
    float outline_width_ = 0;
    float occlusion_reach_ = 0;
    int margin_ = 0;
    Size size_;
    uint64_t max_pixels_ = 0;
};

}  // namespace bindery::render
