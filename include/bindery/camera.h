#pragma once

#include <bindery/image.h>
#include <bindery/math.h>
#include <bindery/subject.h>

#include <array>
#include <optional>

namespace bindery {

/// OpenCV's coefficients in its order: k1, k2, p1, p2, k3, k4, k5 and k6.
using Distortion = std::array<float, 8>;

/// A calibration as OpenCV has it: in pixels, with the first pixel's centre at (0, 0) and +Y down.
struct Intrinsics {
    double fx = 0.0;
    double fy = 0.0;
    double cx = 0.0;
    double cy = 0.0;
    Size size;
    Distortion distortion{};
};

/// The vertical extent is kept; the horizontal one follows the picture's size.
struct Lens {
    bool orthographic = false;
    float yfov = 0.7F;  ///< Perspective: the vertical field of view.
    float ymag = 1.0F;  ///< Orthographic: half the height of the view.
    /// Distances to the clip planes. One left out follows the scene, and clips nothing that matters.
    std::optional<float> znear;
    std::optional<float> zfar;
    /// The width over the height that a file gives its camera. It is for choosing a size, as `picture_size` does.
    std::optional<float> aspect;
    /// Perspective: moves the picture's centre to the right of the camera's axis and above it, in picture heights.
    Vec2 shift{0.0F};
    float pixel_aspect = 1.0F;  ///< A pixel's width over its height, which is fy / fx.
    /// Perspective. Such a picture is resampled from a pinhole's of twice the size, and only pictures that are read
    /// back can have it. Framing ignores it.
    Distortion distortion{};

    /// Throws ErrorCode::InvalidArgument unless the focal lengths are above 0, and all is finite.
    static Lens from_intrinsics(const Intrinsics& intrinsics);
    /// For a picture of this size. An orthographic lens has pixels a unit for its focal lengths.
    Intrinsics intrinsics(Size size) const;
    bool is_distorted() const { return !orthographic && distortion != Distortion{}; }

    bool operator==(const Lens&) const = default;
};

/// The side of a model that a camera is on. `Right` is +X, and `Isometric` is between the front, the right and the top.
enum class NamedView { Front, Back, Left, Right, Top, Bottom, Isometric };

/// From where a camera sees a subject, and how large.
struct Framing {
    static constexpr float usual_fill = 0.9F;

    /// From the subject's front towards its right. By default 24 degrees, and up to 50 for a long subject such as a
    /// car.
    std::optional<float> azimuth;
    /// Above the horizon. By default 18 degrees, and up to 35 for a flat subject such as a town.
    std::optional<float> elevation;
    float fill = usual_fill;  ///< The share of the picture's tighter side that the outline spans; above 1, it is cut.
    bool upright = false;     ///< See Camera::upright.

    /// The side's own angles.
    static Framing from(NamedView side, float fill = usual_fill);
};

struct Camera {
    DVec3 position{0.0};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
    Lens lens;

    /// A direction of the camera's own, in the world.
    DVec3 to_world(const DVec3& direction) const;
    /// The unit direction through the picture's centre.
    DVec3 forward() const;
    /// Made level, so that vertical lines stay vertical, with the lens shifted to keep the picture's centre. From a
    /// pitch of 60 degrees to a plan view, less and less of the pitch is taken out.
    Camera upright(const DVec3& up = {0, 1, 0}) const;

    /// Throws ErrorCode::InvalidArgument if `eye` and `target` coincide. A view along `up` is a plan view, with the
    /// model's front at the bottom.
    static Camera look_at(const DVec3& eye, const DVec3& target, const DVec3& up = {0, 1, 0}, const Lens& lens = {});

    /// The extrinsics are OpenCV's too: they take the world to a frame with +X to the right, +Y down and +Z ahead.
    /// Throws ErrorCode::InvalidArgument unless they are a rotation and a translation.
    static Camera from_intrinsics(const Intrinsics& intrinsics, const DMat4& extrinsics = DMat4(1.0));
    DMat4 extrinsics() const;

    /// A view with the subject's outline in its middle. `aspect` is the picture's width over its height.
    static Camera framing(const Subject& subject, float aspect, const Lens& lens = {}, const Framing& framing = {});
    /// This camera, moved to hold the subject as `framing` does. It keeps its rotation and, but for `ymag`, its lens.
    Camera zoomed_to(const Subject& subject, float aspect, float fill = Framing::usual_fill) const;
    /// The same, but with `target` in the middle of the picture: the nearest such camera that holds the subject.
    Camera aimed_at(const DVec3& target, const Subject& subject, float aspect, float fill = Framing::usual_fill) const;

    /// A view from the front, a little above and to the right, that looks at the centre of a box and holds all of it.
    /// The front faces +Z, or -Y in a model whose `up` is +Z.
    static Camera framing(const Bounds& bounds, float aspect, const Lens& lens = {}, const DVec3& up = {0, 1, 0});

    /// As `framing`, from one side. It is as near as it can be with 6% to spare around `bounds`.
    static Camera view(NamedView view, const Bounds& bounds, float aspect, const Lens& lens = {},
                       const DVec3& up = {0, 1, 0});

    /// Looks at the centre of a box from these angles, and holds the sphere around it, so all angles give one distance.
    static Camera orbit(const Bounds& bounds, double azimuth, double elevation, float aspect, float yfov = Lens().yfov);

    /// This camera, moved to hold `bounds` as `view` does. It keeps its rotation and, but for `ymag`, its lens.
    Camera zoomed_to(const Bounds& bounds, float aspect) const;
};

}  // namespace bindery
