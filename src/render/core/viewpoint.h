#pragma once

#include <bindery/renderer.h>

#include <glm/mat3x3.hpp>
#include <vector>

#include "wgsl.h"

namespace bindery::render {

/// Twice the rasteriser's guard band.
inline constexpr uint32_t max_picture_side = 16384;

/// A rectangle of a picture's pixels.
struct Tile {
    glm::ivec2 origin{0};
    glm::ivec2 size{0};
    uint32_t views = 1;  ///< Those that share their dispatches. Several always have whole pictures.

    uint64_t area() const { return static_cast<uint64_t>(size.x) * size.y; }
    uint64_t pixels() const { return area() * views; }
    /// Of a texture that holds the views one below another.
    glm::ivec2 stacked_size() const { return {size.x, size.y * views}; }
};

/// The fewest tiles of about equal size, each within both limits. The first is the largest.
std::vector<Tile> cut_into_tiles(Size size, uint64_t max_pixels, uint32_t max_side);

/// The nearest and farthest that a box reaches along a direction.
glm::dvec2 extent_along(const Bounds& bounds, const DVec3& origin, const DVec3& direction);

/// Slices that are even in the logarithm of depth between two depths, as shaders/light/grid.wgsl reads them.
Vec2 slicing_of(const glm::dvec2& depths, uint32_t slices);

/// Throws ErrorCode::InvalidArgument unless a picture may have this size.
void check_size(Size size);
/// The same unless the lens's clip planes are independent of the scene, and it has no distortion.
void check_own_planes(const Lens& lens);

/// A camera's or a light's frustum, and the pixels that it is cut into.
struct Viewpoint {
    DVec3 origin{0.0};
    glm::dmat3 axes{1.0};  ///< Right, up and back. An oblique, orthographic view has the first two sheared.
    /// Half the view's width and height at distance d are slope * d + offset. One of the two is zero.
    glm::dvec2 slope{0.0};
    glm::dvec2 offset{0.0};
    glm::dvec2 shift{0.0};  ///< From the axis to the view's centre, in those halves.
    double near = 0.0;
    double far = std::numeric_limits<double>::infinity();
    Size size;
    bool culls_back_faces = true;
    std::vector<SectionPlane> section;
    DrawingStyle style = DrawingStyle::Shaded;
    float point_size = 1.0F;
    uint32_t hidden_traits = 0;  ///< Clusters with any of these are not drawn.

    /// Throws ErrorCode::InvalidArgument for a camera that sees nothing. The scene's bounds are asked for only if the
    /// lens leaves a clip plane open.
    static Viewpoint of(const Camera& camera, Size size, const Scene& scene, const Look& look = {});
    /// The same, but for what the look gives and a near plane that the lens leaves open.
    static Viewpoint of(const Camera& camera, Size size);

    bool is_orthographic() const { return slope.y == 0.0; }
    /// From positions relative to `origin` to the screen coordinates of shaders/shared/view.wgsl.
    DMat4 screen_from_world() const;
    wgsl::View view_of(const Tile& tile) const;

    bool operator==(const Viewpoint&) const = default;
};

}  // namespace bindery::render
