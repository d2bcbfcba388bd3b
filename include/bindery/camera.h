#pragma once

#include <bindery/math.h>

#include <optional>

namespace bindery {

/// The vertical extent is kept; the horizontal one follows the picture's size.
struct Lens {
    bool orthographic = false;
    float yfov = 0.7F;  ///< Perspective: the vertical field of view.
    float ymag = 1.0F;  ///< Orthographic: half the height of the view.
    /// Distances to the clip planes. One left out follows the scene, and clips nothing that matters.
    std::optional<float> znear;
    std::optional<float> zfar;
};

struct Camera {
    DVec3 position{0.0};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
    Lens lens;

    /// Throws ErrorCode::InvalidArgument if `eye` and `target` coincide. A view along `up` is a plan view, with the
    /// model's front at the bottom.
    static Camera look_at(const DVec3& eye, const DVec3& target, const DVec3& up = {0, 1, 0}, const Lens& lens = {});

    /// A view from the front, a little above and to the right, that holds all of `bounds`.
    /// `aspect` is the picture's width over its height. The front faces +Z, or -Y in a model whose `up` is +Z.
    static Camera framing(const Bounds& bounds, float aspect, const Lens& lens = {}, const DVec3& up = {0, 1, 0});
};

}  // namespace bindery
