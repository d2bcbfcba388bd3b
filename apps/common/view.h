#pragma once

#include <bindery/renderer.h>

#include <optional>
#include <string>

namespace bindery::app {

/// A line on the picture, in pixels.
struct Segment {
    Vec2 from;
    Vec2 to;
    bool faint = false;
    std::string label;      ///< Written at its middle.
    bool in_photo = false;  ///< It belongs to the picture, and is no control.
};

/// A camera and the picture that it takes.
struct Projection {
    Camera camera;
    Size size{1, 1};

    float aspect() const { return static_cast<float>(size.width) / static_cast<float>(size.height); }
    bool contains(Vec2 pixel) const;
    /// How near the pointer must come to a thing, in pixels. It grows with the picture, and so with the screen's
    /// density.
    float pointer_reach() const { return std::max(0.007F * static_cast<float>(size.width + size.height), 9.0F); }
    /// The length that a pixel covers at this distance along the view's axis.
    double pixel_span(double depth) const;
    /// Its direction advances by 1 along the view's axis.
    Ray ray(Vec2 pixel) const;
    /// The part of a line in the world that is in front of the camera.
    std::optional<Segment> project(const DVec3& from, const DVec3& to) const;
    std::optional<Vec2> project(const DVec3& point) const;
    /// Along the view's axis.
    double depth_of(const DVec3& point) const;
};

/// All that decides a picture. Equal views give equal pictures, so the second need not be drawn.
struct View {
    const Scene* scene = nullptr;
    uint64_t revision = 0;  ///< From `next_revision`, at the scene's latest edit.
    Projection projection;
    Look look;
    std::vector<Warning> warnings;  ///< Of aiming the camera. They are not compared.
    uint64_t parts_revision = 0;    ///< Parts::revision.

    bool operator==(const View& other) const;
};

/// A number that no scene has had. Any thread may call it.
uint64_t next_revision();

}  // namespace bindery::app
