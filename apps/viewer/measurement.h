#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "viewer/snapping.h"

namespace bindery::app {

/// Measures between pairs of points of a scene.
class Measurement {
public:
    /// Where a click would put the next point, if it would snap.
    std::optional<Snap> hover;

    /// Whether clicks go to it, in place of selecting.
    bool is_enabled() const { return is_enabled_; }
    /// Also clears the points.
    void enable(bool on) {
        is_enabled_ = on;
        points_.clear();
        hover.reset();
    }

    /// Every other point starts a new pair.
    void add(const DVec3& point) { points_.push_back(point); }
    /// A whole pair. It turns measuring on, and drops a point that has no partner.
    void add(const DVec3& from, const DVec3& to);
    /// Those that are whole, oldest first.
    size_t pair_count() const { return points_.size() / 2; }
    std::span<const DVec3, 2> pair(size_t index) const { return std::span(points_).subspan(2 * index).first<2>(); }
    void remove(size_t pair);
    /// None, or the one or two points of the latest pair.
    std::span<const DVec3> latest() const;

    /// A cross at each point, a line with its length for each pair, and a frame around the hover.
    std::vector<Segment> overlay_lines(const Projection& projection) const;

private:
    bool is_enabled_ = false;
    std::vector<DVec3> points_;
};

/// In metres from one metre on, and in millimetres below.
std::string length_text(double metres);
/// A pair's distance and its parts along X, Y and Z, all in the distance's unit.
std::array<std::string, 4> length_texts(std::span<const DVec3, 2> pair);

}  // namespace bindery::app
