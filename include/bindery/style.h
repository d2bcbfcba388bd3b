#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace bindery {

/// How a node is marked, apart from its materials.
struct Style {
    /// sRGB. It replaces the base colour's factor, texture and vertex colours, and keeps their alpha.
    std::optional<std::array<uint8_t, 3>> color;
    bool highlighted = false;  ///< Drawn with an outline.
    bool ghosted = false;      ///< Drawn faint, so that what lies behind it shows.

    bool operator==(const Style&) const = default;
};

/// A node has one style for each of these. The nearest colour wins, and that for the node alone is nearest of all;
/// highlighting and ghosting add up.
enum class StyleScope { Subtree, Node };

}  // namespace bindery
