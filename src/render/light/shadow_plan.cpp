#include "render/light/shadow_plan.h"

#include <algorithm>
#include <numbers>

namespace bindery::render {
namespace {

constexpr size_t max_cascades = 4;
static_assert(max_cascades < wgsl::cube_faces, "shaders tell a cube from cascades by the count");

constexpr uint32_t atlas_width = 8192;
// Packing wastes less area than this, so the atlas fits a core WebGPU texture.
constexpr uint64_t max_texels = uint64_t{atlas_width} * 4096;
constexpr uint32_t directional_side = 2048;
constexpr uint32_t local_side = 1024;
// Maps shrink to make room for more, but not below these sides, where light would seep under walls.
constexpr uint64_t least_directional_side = 512;
constexpr uint64_t least_local_side = 128;

glm::dmat3 axes_around(const DVec3& back) {
    const DVec3 right = glm::normalize(glm::cross(std::abs(back.y) < 0.99 ? DVec3(0, 1, 0) : DVec3(1, 0, 0), back));
    return {right, glm::cross(back, right), back};
}

// The box, along `axes` and from `origin`, around what the camera sees between two depths.
Bounds slice_bounds(const Viewpoint& camera, const glm::dvec2& depths, const DVec3& origin, const glm::dmat3& axes) {
    Bounds bounds;
    for (int corner = 0; corner < 8; ++corner) {
        const double depth = depths[corner & 1];
        const glm::dvec2 side = (glm::dvec2((corner & 2) - 1, (corner & 4) / 2 - 1) + camera.shift) *
                                (camera.slope * depth + camera.offset);
        bounds.add((camera.origin + camera.axes * DVec3(side, -depth) - origin) * axes);
    }
    return bounds;
}

// One map for the whole scene, and finer ones for the parts of the view that it would leave coarse.
std::vector<Viewpoint> cascades_of(const WorldLight& light, const Bounds& bounds, const Viewpoint& camera) {
    const glm::dmat3 axes = axes_around(light.back);
    const DVec3 radius(extent_along(bounds, bounds.center(), axes[0]).y,
                       extent_along(bounds, bounds.center(), axes[1]).y,
                       extent_along(bounds, bounds.center(), axes[2]).y);
    const double whole = std::max({radius.x, radius.y, 1e-3 * radius.z});
    const double depth = radius.z + 0.05 * whole;
    const auto cascade = [&](const glm::dvec2& center, double half_side) {
        return Viewpoint{.origin = bounds.center() + axes * DVec3(center, 0.0),
                         .axes = axes,
                         .offset = glm::dvec2(half_side),
                         .near = -depth,
                         .far = depth,
                         .culls_back_faces = false};
    };
    std::vector cascades{cascade({0.0, 0.0}, whole)};

    glm::dvec2 depths = glm::clamp(extent_along(bounds, camera.origin, -camera.axes[2]), camera.near, camera.far);
    for (size_t i = 0; i < max_cascades && depths.y >= depths.x; ++i, depths.y /= 4) {
        const Bounds slice = slice_bounds(camera, depths, bounds.center(), axes);
        const glm::dvec2 low = glm::max(slice.min, -radius);
        const glm::dvec2 high = glm::min(slice.max, radius);
        // Sizes snap to powers of the root of two, and positions to a quarter of the size. The margin allows for both.
        const double needed = 0.6 * std::max({high.x - low.x, high.y - low.y, 1e-6 * whole});
        const double half_side = whole * std::exp2(std::ceil(2 * std::log2(needed / whole)) / 2);
        if (half_side <= 0.51 * cascades.front().offset.x) {
            const double step = half_side / 4;
            cascades.insert(cascades.begin(), cascade(glm::round(0.5 * (low + high) / step) * step, half_side));
        }
    }
    if (cascades.size() > max_cascades) {
        cascades.erase(cascades.begin());
    }
    return cascades;
}

bool fits_one_map(const Light& light) {
    return light.type == LightType::Spot && light.outer_cone_angle <= std::numbers::pi / 3;
}

// Cascades count in full, so that which lights have maps does not depend on the camera.
size_t most_maps_of(const WorldLight& light) {
    if (light.is_directional()) {
        return max_cascades;
    }
    return fits_one_map(light.light) ? 1 : wgsl::cube_faces;
}

// A local light sees only front faces, as a camera would, so that a bulb modelled around it lets it out.
std::vector<Viewpoint> faces_of(const WorldLight& light, const Bounds& bounds) {
    const double extent =
        std::min(light.reach, glm::length(bounds.size()) + glm::distance(bounds.center(), light.position));
    const auto face = [&](const DVec3& back, double slope) {
        // A power of two, so that the map outlasts small changes to the bounds.
        const double near = std::exp2(std::floor(std::log2(1e-4 * extent)));
        return Viewpoint{.origin = light.position,
                         .axes = axes_around(back),
                         .slope = glm::dvec2(slope),
                         .near = near,
                         .far = light.light.range};
    };
    if (fits_one_map(light.light)) {
        return {face(light.back, std::max(std::tan(double{light.light.outer_cone_angle}), 1e-3))};
    }
    return {face({-1, 0, 0}, 1), face({1, 0, 0}, 1),  face({0, -1, 0}, 1),
            face({0, 1, 0}, 1),  face({0, 0, -1}, 1), face({0, 0, 1}, 1)};
}

// Appends the strongest lights of one kind, for as long as there is room for their maps.
void add_strongest(const std::vector<WorldLight>& lights, bool directional, uint64_t room_in_maps,
                   std::vector<uint32_t>& mapped) {
    std::vector<uint32_t> kind;
    for (uint32_t i = 0; i < lights.size(); ++i) {
        if (lights[i].is_directional() == directional) {
            kind.push_back(i);
        }
    }
    std::ranges::stable_sort(kind, std::greater{}, [&](uint32_t i) { return lights[i].strength(); });
    for (const uint32_t index : kind) {
        if (const size_t maps = most_maps_of(lights[index]); maps <= room_in_maps) {
            room_in_maps -= maps;
            mapped.push_back(index);
        }
    }
}

// Directional lights may take half of the atlas. Local ones get the rest, but leave a few suns maps of twice the least
// side.
std::vector<uint32_t> mapped_among(const std::vector<WorldLight>& lights) {
    constexpr uint64_t least_cascade_texels = least_directional_side * least_directional_side;
    std::vector<uint32_t> mapped;
    add_strongest(lights, true, max_texels / 2 / least_cascade_texels, mapped);
    const uint64_t reserved = std::min(mapped.size() * max_cascades * 4 * least_cascade_texels, max_texels / 2);
    add_strongest(lights, false, (max_texels - reserved) / (least_local_side * least_local_side), mapped);
    return mapped;
}

// Halves the kind of map that takes more room, while it can shrink, until all fit. Then fills the atlas row by row.
void pack(ShadowPlan& plan) {
    const auto is_cascade = [](const ShadowMap& map) { return map.viewpoint.is_orthographic(); };
    const uint64_t cascades = std::ranges::count_if(plan.maps, is_cascade);
    const glm::u64vec2 counts(cascades, plan.maps.size() - cascades);
    glm::u64vec2 sides(directional_side, local_side);
    for (glm::u64vec2 texels = counts * sides * sides; texels.x + texels.y > max_texels;
         texels = counts * sides * sides) {
        sides[texels.x > texels.y || sides.y == least_local_side ? 0 : 1] /= 2;
    }
    glm::uvec2 next(0);
    for (ShadowMap& map : plan.maps) {
        const uint32_t side = sides[is_cascade(map) ? 0 : 1];
        if (next.x + side > atlas_width) {
            next = {0, plan.atlas.height};
        }
        map.atlas_origin = next;
        map.viewpoint.size = {side, side};
        const double with_border = side / (side - 2.0 * wgsl::shadow_border);
        map.viewpoint.slope *= with_border;
        map.viewpoint.offset *= with_border;
        next.x += side;
        plan.atlas = {std::max(plan.atlas.width, next.x), std::max(plan.atlas.height, next.y + side)};
    }
}

}  // namespace

ShadowPlan plan_shadows(const std::vector<WorldLight>& lights, const Bounds& bounds, const Viewpoint& camera) {
    ShadowPlan plan;
    const double diagonal = glm::length(bounds.size());
    if (!std::isfinite(diagonal) || diagonal == 0) {
        return plan;
    }
    const std::vector<uint32_t> mapped = mapped_among(lights);
    plan.needs_rays = mapped.size() < lights.size();
    for (const uint32_t index : mapped) {
        const WorldLight& light = lights[index];
        for (const Viewpoint& viewpoint :
             light.is_directional() ? cascades_of(light, bounds, camera) : faces_of(light, bounds)) {
            plan.maps.push_back({.light = index, .viewpoint = viewpoint});
            plan.maps.back().viewpoint.section = camera.section;
        }
    }
    pack(plan);
    return plan;
}

}  // namespace bindery::render
