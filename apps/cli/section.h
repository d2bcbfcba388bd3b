#pragma once

// What --section says, and the planes that it comes to for a model.

#include <bindery/section.h>

#include <optional>
#include <string_view>

namespace bindery::cli {

struct Space;

struct Cut {
    SectionPlane plane;
    /// Whether the plane's point is in shares of the model's box, from 0 at its low corner to 1 at its high one.
    bool is_relative = false;
};

/// One value of --section.
using Cuts = std::vector<Cut>;

/// Returns nothing for text that is no such value.
std::optional<Cuts> parse_cuts(std::string_view text);

std::vector<SectionPlane> planes_of(const std::vector<Cuts>& cuts, const Bounds& model, const Space& space);

}  // namespace bindery::cli
