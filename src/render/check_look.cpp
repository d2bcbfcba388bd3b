#include "render/check_look.h"

#include <bindery/settings.h>

#include <cmath>

#include "base/text.h"

namespace bindery::render {
namespace {

void check_section(const Section& section) {
    if (section.planes.size() > Section::max_planes) {
        fail(ErrorCode::InvalidArgument, "the section has {} planes; expected at most {}", section.planes.size(),
             Section::max_planes);
    }
    for (size_t i = 0; i < section.planes.size(); ++i) {
        const SectionPlane& plane = section.planes[i];
        if (!std::isfinite(glm::length(plane.point)) || !std::isnormal(glm::length(plane.normal))) {
            fail(ErrorCode::InvalidArgument, "section plane {} needs a finite point, and a finite normal other than 0",
                 i);
        }
    }
}

}  // namespace

void check_look(const Look& look) {
    check_ranges(look);
    check_section(look.section);
    if (!std::isnormal(glm::length(look.up)) || !std::isfinite(look.ground.level.value_or(0))) {
        fail(ErrorCode::InvalidArgument, "the look's up and the ground's level must be finite, and up not zero");
    }
}

}  // namespace bindery::render
