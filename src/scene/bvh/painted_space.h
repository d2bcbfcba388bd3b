#pragma once

#include "scene/bvh/bvh.h"
#include "scene/draw_state.h"

namespace bindery::scene::bvh {

/// Holds all that the decal can paint, and every ray from there back to its projector.
Bounds bounds_of(const PlacedDecal& decal);

/// Tells whether a box may be within reach of any decal. Decals that changed lately are in a list, until searching
/// that has taken as long as building a tree of them all would.
class PaintedSpace {
public:
    explicit PaintedSpace(const DrawState& state) : decals_(state.decals) {}

    /// The box is relative to `anchor`. The state must be published.
    bool touches(const Box& box, const DVec3& anchor);

private:
    void catch_up();

    const decltype(DrawState::decals)& decals_;
    DVec3 anchor_{0.0};
    std::vector<Row> tree_;
    std::vector<Box> recent_;
    uint64_t searched_ = 0;
    uint64_t seen_ = 0;
};

}  // namespace bindery::scene::bvh
