#include "render/lens_warp.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/color_space.hpp>
#include <glm/mat2x2.hpp>

#include "base/parallel.h"
#include "base/rounding.h"
#include "render/core/viewpoint.h"

namespace bindery::render {
namespace {

constexpr uint32_t oversampling = 2;
// The tangent of 80 degrees. A pinhole that saw more would have few pixels left for the middle.
constexpr double widest_ray = 5.67;
// Four depths that differ by a smaller share lie on one surface.
constexpr float smooth_depths = 0.02F;

/// OpenCV's model; see "Camera Calibration and 3D Reconstruction" in its manual.
glm::dvec2 distort(const Distortion& terms, const glm::dvec2& p) {
    const auto [k1, k2, p1, p2, k3, k4, k5, k6] = terms;
    const double r2 = glm::dot(p, p);
    const double radial = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)));
    return p * radial +
           glm::dvec2(2 * p1 * p.x * p.y + p2 * (r2 + 2 * p.x * p.x), p1 * (r2 + 2 * p.y * p.y) + 2 * p2 * p.x * p.y);
}

/// By Newton's method. It gives up where the polynomial has folded back, outside what the calibration describes.
glm::dvec2 undistort(const Distortion& terms, const glm::dvec2& wanted) {
    constexpr double step = 1e-6;
    glm::dvec2 p = wanted;
    for (int round = 0; round < 30 && glm::length(p) < widest_ray; ++round) {
        const glm::dvec2 here = distort(terms, p);
        const glm::dmat2 slopes((distort(terms, p + glm::dvec2(step, 0)) - here) / step,
                                (distort(terms, p + glm::dvec2(0, step)) - here) / step);
        if (!(glm::determinant(slopes) > 0 && slopes[0][0] > 0)) {
            break;
        }
        if (glm::distance(here, wanted) < 1e-9) {
            return p;
        }
        p -= glm::inverse(slopes) * (here - wanted);
    }
    return glm::dvec2(std::numeric_limits<double>::quiet_NaN());
}

glm::dvec2 project(const Intrinsics& lens, const glm::dvec2& ray) {
    return ray * glm::dvec2(lens.fx, lens.fy) + glm::dvec2(lens.cx, lens.cy);
}

glm::dvec2 unproject(const Intrinsics& lens, const glm::dvec2& place) {
    return (place - glm::dvec2(lens.cx, lens.cy)) / glm::dvec2(lens.fx, lens.fy);
}

std::array<float, 256> linear_values() {
    std::array<float, 256> values{};
    for (size_t byte = 0; byte < values.size(); ++byte) {
        values[byte] = glm::convertSRGBToLinear(Vec3(static_cast<float>(byte) / 255.0F)).x;
    }
    return values;
}

/// The four pixels around a place, and their weights.
struct Footprint {
    Footprint(const Vec2& place, Size size) {
        const Vec2 inside = glm::clamp(place, Vec2(0.0F), Vec2(size.width - 1, size.height - 1));
        const glm::uvec2 low = glm::min(glm::uvec2(inside), glm::uvec2(size.width - 2, size.height - 2));
        const Vec2 t = inside - Vec2(low);
        const size_t first = size_t{low.y} * size.width + low.x;
        pixels = {first, first + 1, first + size.width, first + size.width + 1};
        weights = {(1 - t.x) * (1 - t.y), t.x * (1 - t.y), (1 - t.x) * t.y, t.x * t.y};
        nearest = pixels[(t.x < 0.5F ? 0 : 1) + (t.y < 0.5F ? 0 : 2)];
    }

    template <class Value>
    auto mean(const Value& value_at) const {
        return value_at(pixels[0]) * weights[0] + value_at(pixels[1]) * weights[1] + value_at(pixels[2]) * weights[2] +
               value_at(pixels[3]) * weights[3];
    }

    std::array<size_t, 4> pixels{};
    std::array<float, 4> weights{};
    size_t nearest = 0;
};

template <class Scalar>
void copy_pixel(std::span<Scalar> from, size_t source, std::span<Scalar> to, size_t pixel, size_t channels) {
    if (!to.empty()) {
        std::copy_n(&from[channels * source], channels, &to[channels * pixel]);
    }
}

}  // namespace

class LensWarp::Resampler {
public:
    Resampler(const LensWarp& warp, const Camera& camera, const ViewArrays& from, const ViewArrays& to,
              const LensWarp* next)
        : warp_(warp), camera_(camera), from_(from), to_(to), next_(next) {}

    void fill(const glm::ivec2& pixel) const {
        const size_t index = size_t{warp_.size_.width} * pixel.y + pixel.x;
        if (std::isnan(warp_.rays_[index].x)) {
            const auto clear = [&](const char*, size_t channels, auto array) {
                std::ranges::fill(array.empty() ? array : array.subspan(channels * index, channels), 0);
            };
            for_each_output(clear, to_);
            return;
        }
        if (!to_.color.empty() || !to_.radiance.empty()) {
            fill_color(pixel, index);
        }
        const Footprint around(place_of(index), warp_.pinhole_.size);
        copy_pixel(from_.normal, around.nearest, to_.normal, index, 3);
        copy_pixel(from_.albedo, around.nearest, to_.albedo, index, 4);
        copy_pixel(from_.id, around.nearest, to_.id, index, 1);
        copy_pixel(from_.object, around.nearest, to_.object, index, 1);
        copy_pixel(from_.camera_normal, around.nearest, to_.camera_normal, index, 3);
        if (!from_.depth.empty()) {
            fill_geometry(pixel, index, around);
        }
    }

private:
    Vec2 place_of(size_t index) const { return project(warp_.pinhole_, warp_.rays_[index]); }

    /// In the pinhole's picture, from a pixel to its neighbour along an axis.
    Vec2 step_of(const glm::ivec2& pixel, size_t index, int axis) const {
        const size_t stride = axis == 0 ? 1 : warp_.size_.width;
        const size_t neighbour = pixel[axis] > 0 ? index - stride : std::min(index + stride, warp_.rays_.size() - 1);
        const Vec2 step = place_of(index) - place_of(neighbour);
        return std::isnan(step.x) ? Vec2(0.0F) : step;
    }

    /// Linear and premultiplied.
    Vec4 color_at(size_t source) const {
        static const std::array<float, 256> linear = linear_values();
        if (from_.color.empty()) {
            const float* values = &from_.radiance[4 * source];
            return {values[0], values[1], values[2], values[3]};
        }
        const uint8_t* bytes = &from_.color[4 * source];
        return Vec4(linear[bytes[0]], linear[bytes[1]], linear[bytes[2]], 1.0F) * (static_cast<float>(bytes[3]) / 255);
    }

    void fill_color(const glm::ivec2& pixel, size_t index) const {
        const glm::mat2 quarters = 0.25F * glm::mat2(step_of(pixel, index, 0), step_of(pixel, index, 1));
        Vec4 mean(0.0F);
        for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
            const Footprint around(place_of(index) + quarters * corner, warp_.pinhole_.size);
            mean += 0.25F * around.mean([&](size_t source) { return color_at(source); });
        }
        if (to_.color.empty()) {
            std::copy_n(&mean.x, 4, &to_.radiance[4 * index]);
            return;
        }
        const Vec4 encoded(glm::convertLinearToSRGB(Vec3(mean) / std::max(mean.a, 1e-6F)), mean.a);
        for (int channel = 0; channel < 4; ++channel) {
            to_.color[4 * index + channel] = static_cast<uint8_t>(std::lround(255 * encoded[channel]));
        }
    }

    // The reciprocal of a plane's depth is linear across a pinhole's picture.
    void fill_geometry(const glm::ivec2& pixel, size_t index, const Footprint& around) const {
        const auto depth_at = [&](size_t corner) { return from_.depth[around.pixels[corner]]; };
        const auto [least, most] = std::minmax({depth_at(0), depth_at(1), depth_at(2), depth_at(3)});
        const bool is_smooth = most - least < smooth_depths * least;
        const float depth = is_smooth ? 1 / around.mean([&](size_t source) { return 1 / from_.depth[source]; })
                                      : from_.depth[around.nearest];
        if (!to_.depth.empty()) {
            to_.depth[index] = depth;
        }
        if (!to_.position.empty()) {
            const DVec3 offset = double{depth} * DVec3(warp_.rays_[index].x, -warp_.rays_[index].y, -1);
            const Vec3 position(depth == 0 ? DVec3(0.0) : camera_.position + camera_.to_world(offset));
            std::copy_n(&position.x, 3, &to_.position[3 * index]);
        }
        if (to_.flow.empty()) {
            return;
        }
        Vec2 flow(0.0F);
        if (next_ != nullptr && depth != 0) {
            const auto flow_at = [&](size_t source) {
                return Vec2(from_.flow[2 * source], from_.flow[2 * source + 1]);
            };
            const Vec2 place = place_of(index) + (is_smooth ? around.mean(flow_at) : flow_at(around.nearest));
            const glm::dvec2 ray = distort(next_->intrinsics_.distortion, unproject(next_->pinhole_, place));
            flow = project(next_->intrinsics_, ray) - glm::dvec2(pixel);
        }
        std::copy_n(&flow.x, 2, &to_.flow[2 * index]);
    }

    const LensWarp& warp_;
    const Camera& camera_;
    const ViewArrays& from_;
    const ViewArrays& to_;
    const LensWarp* next_;
};

LensWarp::LensWarp(const Lens& lens, Size size)
    : lens_(lens), size_(size), intrinsics_(lens.intrinsics(size)), pinhole_lens_(lens), rays_(size.pixels()) {
    Viewpoint::of(Camera{.lens = lens}, size);  // throws for a lens that sees nothing
    parallel_for_each(size.height, 16, [&](size_t y) {
        for (size_t x = 0; x < size.width; ++x) {
            rays_[y * size.width + x] = undistort(intrinsics_.distortion, unproject(intrinsics_, {x, y}));
        }
    });
    Bounds seen;
    for (const Vec2& ray : rays_) {
        seen.add(std::isnan(ray.x) ? Bounds() : Bounds{DVec3(ray, 0), DVec3(ray, 0)});
    }
    const glm::dvec2 center = seen.empty() ? glm::dvec2(0.0) : glm::dvec2(seen.center());
    // With room for the outermost pixels' own width.
    const glm::dvec2 extent =
        glm::max(glm::dvec2(seen.size()), 0.0) * (1.0 + 3.0 / glm::dvec2(size.width, size.height)) +
        1.0 / glm::dvec2(intrinsics_.fx, intrinsics_.fy);
    const Size larger = pinhole_size(size);
    const glm::dvec2 focal = glm::dvec2(larger.width, larger.height) / extent;
    const glm::dvec2 principal = 0.5 * glm::dvec2(larger.width - 1, larger.height - 1) - center * focal;
    pinhole_lens_ = Lens::from_intrinsics({focal.x, focal.y, principal.x, principal.y, larger});
    pinhole_lens_.znear = lens.znear;
    pinhole_lens_.zfar = lens.zfar;
    pinhole_ = pinhole_lens_.intrinsics(larger);
}

Size LensWarp::pinhole_size(Size size) {
    return {std::min(oversampling * size.width, max_picture_side),
            std::min(oversampling * size.height, max_picture_side)};
}

Look LensWarp::pinhole_look(Look look) {
    look.edges.width *= oversampling;
    look.highlight.width *= oversampling;
    look.point_size *= oversampling;
    look.trace.samples = divide_up(look.trace.samples, oversampling * oversampling);
    return look;
}

ViewOutputs LensWarp::pinhole_outputs(ViewOutputs wanted) {
    wanted.depth |= std::exchange(wanted.position, false) || wanted.flow;
    return wanted;
}

glm::ivec2 LensWarp::pinhole_pixel(const glm::ivec2& pixel) const {
    const Vec2& ray = rays_[size_t{size_.width} * pixel.y + pixel.x];
    return std::isnan(ray.x) ? glm::ivec2(0) : glm::ivec2(glm::round(project(pinhole_, ray)));
}

void LensWarp::apply(const Camera& camera, const ViewArrays& pinhole, const ViewArrays& distorted,
                     const LensWarp* next) const {
    const Resampler resampler(*this, camera, pinhole, distorted, next);
    parallel_for_each(size_.height, 16, [&](size_t y) {
        for (uint32_t x = 0; x < size_.width; ++x) {
            resampler.fill({x, y});
        }
    });
}

}  // namespace bindery::render
