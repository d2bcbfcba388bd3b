#include "render/core/viewpoint.h"

#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "base/text.h"
#include "render/core/context.h"

namespace bindery::render {
namespace {

bool has_own_planes(const Lens& lens) {
    return lens.znear && (!lens.orthographic || (lens.zfar && std::isfinite(*lens.zfar)));
}

bool is_positive(double value) {
    return std::isfinite(value) && value > 0;
}

void check(const Camera& camera) {
    const Lens& lens = camera.lens;
    if (!std::isfinite(glm::length(camera.position)) || !is_positive(glm::length(camera.rotation))) {
        fail(ErrorCode::InvalidArgument,
             "the camera's position and rotation must be finite, and the rotation not zero");
    }
    if (lens.orthographic ? !is_positive(std::abs(lens.ymag)) : !(lens.yfov > 0 && lens.yfov < std::numbers::pi)) {
        fail(ErrorCode::InvalidArgument, "the lens has yfov {} and ymag {}; expected {}", lens.yfov, lens.ymag,
             lens.orthographic ? "a finite ymag other than 0" : "a yfov between 0 and pi");
    }
    if (!(glm::length(lens.shift) <= 1e6F)) {
        fail(ErrorCode::InvalidArgument, "the lens has a shift of {}, {}; expected at most a million", lens.shift.x,
             lens.shift.y);
    }
    if (!(lens.pixel_aspect >= 1e-3F && lens.pixel_aspect <= 1e3F) ||
        !std::ranges::all_of(lens.distortion, [](float term) { return std::isfinite(term); })) {
        fail(ErrorCode::InvalidArgument,
             "the lens has a pixel aspect of {}; expected 0.001 to 1000, and a finite distortion", lens.pixel_aspect);
    }
    const double near = lens.znear.value_or(std::numeric_limits<float>::min());
    const double far = lens.zfar.value_or(std::numeric_limits<float>::infinity());
    if (!std::isfinite(near) || !(far > near) || (near <= 0 && !lens.orthographic)) {
        fail(ErrorCode::InvalidArgument, "the lens has znear {} and zfar {}; expected 0 < znear < zfar", near, far);
    }
}

// Reversed float depth is as precise with a very close near plane as with a far one, so the planes can be generous.
void fit_clip_planes(const Lens& lens, const Scene& scene, Viewpoint& view) {
    const Bounds bounds = scene.conservative_bounds();
    const glm::dvec2 depths = bounds.empty() ? glm::dvec2(1.0) : extent_along(bounds, view.origin, -view.axes[2]);
    const double deepest = std::min(depths.y > 0 ? depths.y : 1.0, view.far);
    const double fitted = std::max(0.5 * std::min(depths.x, deepest), std::min(1e-6 * deepest, 0.01));
    view.near = lens.znear ? *lens.znear : fitted;
    if (lens.orthographic && !std::isfinite(view.far)) {
        view.far = 2 * std::max(deepest, std::abs(view.near));
    }
}

void describe_section(const Viewpoint& viewpoint, wgsl::View& view) {
    static_assert(Section::max_planes == std::tuple_size_v<decltype(view.section_planes)>);
    for (size_t i = 0; i < viewpoint.section.size(); ++i) {
        const SectionPlane& plane = viewpoint.section[i];
        const DVec3 normal = glm::normalize(plane.normal);
        const double height = glm::dot(normal, viewpoint.origin - plane.point);
        view.section_planes[i] = Vec4(normal, std::clamp(height, -1e30, 1e30));
        view.section |= 1U << i;
        if (viewpoint.is_orthographic() ? glm::dot(normal, glm::cross(viewpoint.axes[0], viewpoint.axes[1])) > 1e-6
                                        : height > 0) {
            view.section_entries |= 1U << i;
        }
    }
}

}  // namespace

void check_size(Size size) {
    if (std::min(size.width, size.height) == 0 || std::max(size.width, size.height) > max_picture_side) {
        fail(ErrorCode::InvalidArgument, "the picture is {}x{}; expected 1 to {} pixels a side", size.width,
             size.height, max_picture_side);
    }
}

void check_own_planes(const Lens& lens) {
    if (lens.is_distorted()) {
        fail(ErrorCode::InvalidArgument, "to share depths with the application, the lens must have no distortion");
    }
    if (!has_own_planes(lens)) {
        fail(ErrorCode::InvalidArgument,
             "to share depths with the application, the lens must name znear, and if orthographic a finite zfar");
    }
}

std::vector<Tile> cut_into_tiles(Size size, uint64_t max_pixels, uint32_t max_side) {
    // A thinner tile would leave most of its bins' pixels unused.
    max_side = std::clamp<uint64_t>(max_pixels / wgsl::bin_side, 1, max_side);
    const uint32_t width = divide_up(size.width, divide_up(size.width, max_side));
    const uint32_t height =
        divide_up(size.height, divide_up(size.height, std::min<uint64_t>(max_side, max_pixels / width)));
    std::vector<Tile> tiles;
    for (uint32_t y = 0; y < size.height; y += height) {
        for (uint32_t x = 0; x < size.width; x += width) {
            tiles.push_back({{x, y}, {std::min(width, size.width - x), std::min(height, size.height - y)}});
        }
    }
    return tiles;
}

glm::dvec2 extent_along(const Bounds& bounds, const DVec3& origin, const DVec3& direction) {
    const double middle = glm::dot(bounds.center() - origin, direction);
    const double radius = 0.5 * glm::dot(bounds.size(), glm::abs(direction));
    return {middle - radius, middle + radius};
}

Vec2 slicing_of(const glm::dvec2& depths, uint32_t slices) {
    const double last = std::clamp(depths.y, 1e-6, 1e30);
    const double first = std::clamp(depths.x, 1e-3 * last, 0.99 * last);
    const double scale = slices / std::log2(last / first);
    return {scale, -scale * std::log2(first)};
}

Viewpoint Viewpoint::of(const Camera& camera, Size size) {
    check(camera);
    Viewpoint view{.origin = camera.position,
                   .axes = glm::mat3_cast(glm::normalize(glm::dquat(camera.rotation))),
                   .near = camera.lens.znear.value_or(0.0F),
                   .far = camera.lens.zfar.value_or(std::numeric_limits<float>::infinity()),
                   .size = size};
    const glm::dvec2 shape(static_cast<double>(size.width) / size.height * camera.lens.pixel_aspect, 1.0);
    if (camera.lens.orthographic) {
        view.offset = shape * static_cast<double>(std::abs(camera.lens.ymag));
    } else {
        view.slope = shape * std::tan(0.5 * camera.lens.yfov);
        view.shift = 2.0 * glm::dvec2(camera.lens.shift) / shape;
    }
    return view;
}

Viewpoint Viewpoint::of(const Camera& camera, Size size, const Scene& scene, const Look& look) {
    Viewpoint view = of(camera, size);
    view.section = look.section.planes;
    view.style = look.style;
    view.point_size = look.point_size;
    view.hidden_traits = look.lines ? 0 : wgsl::trait_line;
    if (!has_own_planes(camera.lens)) {
        fit_clip_planes(camera.lens, scene, view);
    }
    return view;
}

DMat4 Viewpoint::screen_from_world() const {
    const glm::dvec2 scale = 0.5 * glm::dvec2(size.width, size.height) / (slope + offset);
    const glm::dvec4 distance(-axes[2], 0.0);
    const glm::dvec4 one(0.0, 0.0, 0.0, 1.0);
    const glm::dvec4 nearness = std::isfinite(far) ? (one * far - distance) / (far - near) : one;
    const glm::dvec2 lean = shift * slope;
    const DMat4 rows(glm::dvec4((axes[0] + axes[2] * lean.x) * scale.x, 0.0),
                     glm::dvec4((axes[1] + axes[2] * lean.y) * -scale.y, 0.0),
                     is_orthographic() ? nearness : nearness * near, is_orthographic() ? one : distance);
    return glm::transpose(rows);
}

wgsl::View Viewpoint::view_of(const Tile& tile) const {
    const DMat4 matrix = screen_from_world();
    const DMat4 rows = glm::transpose(matrix);
    // Wider than the tile, for lines, points and the lines of a section.
    const double margin = 0.5 * point_size + 1;
    const glm::dvec2 low = glm::dvec2(tile.origin) - margin - 0.5 * glm::dvec2(size.width, size.height);
    const glm::dvec2 high = low + glm::dvec2(tile.size) + 2 * margin;
    const Vec3 rounded(origin);
    wgsl::View view{
        .screen_from_world = Mat4(matrix),
        .world_from_screen = Mat4(glm::inverse(matrix)),
        .planes = {Vec4(rows[0] - low.x * rows[3]), Vec4(high.x * rows[3] - rows[0]), Vec4(rows[1] - low.y * rows[3]),
                   Vec4(high.y * rows[3] - rows[1]), Vec4(rows[3] - rows[2]), Vec4(rows[2])},
        .origin = rounded,
        .culls_back_faces = culls_back_faces ? 1U : 0U,
        .origin_rest = Vec3(origin - DVec3(rounded)),
        .size = {size.width, size.height},
        .tile_origin = tile.origin,
        .tile_size = tile.size};
    const double pixels_per_unit = 0.5 * size.width / (slope.x + offset.x);
    view.depth_per_pixel = glm::dvec2(glm::length(DVec3(rows[3])), glm::length(DVec3(rows[2]))) / pixels_per_unit;
    view.style = static_cast<uint32_t>(style);
    view.point_size = point_size;
    view.hidden_traits = hidden_traits;
    describe_section(*this, view);
    return view;
}

}  // namespace bindery::render
