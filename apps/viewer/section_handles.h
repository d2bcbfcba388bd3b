#pragma once

#include "common/view.h"
#include "viewer/section_editor.h"

namespace bindery::app {

/// A ring in the middle of each plane of a section, by which it is dragged along its normal. Do not keep it.
class SectionHandles {
public:
    SectionHandles(Section& section, const Bounds& model, const Projection& projection)
        : section_(section), editor_(section, model), projection_(projection) {}

    /// The plane whose handle is nearest, if one is within reach.
    std::optional<size_t> at(Vec2 pixel) const;
    void drag(size_t plane, Vec2 from, Vec2 to);
    std::vector<Segment> overlay_lines() const;

private:
    float radius() const { return projection_.pointer_reach(); }

    const Section& section_;
    SectionEditor editor_;
    Projection projection_;
};

}  // namespace bindery::app
