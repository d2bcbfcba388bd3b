#pragma once

#include <bindery/settings.h>

#include <glm/geometric.hpp>
#include <numbers>

#include "common/view.h"

namespace bindery::app {

/// Where a camera orbits, and how far the user may move it. The azimuth counts from the model's front.
struct OrbitOptions {
    struct Distance {
        double value = 1.0;
        bool is_relative = true;  ///< To the distance that frames the subject.
    };

    std::optional<DVec3> target;  ///< By default, the subject's centre.
    Distance start;
    Distance nearest{0.0};
    Distance farthest{1e30};
    glm::dvec2 azimuths{-std::numbers::pi, std::numbers::pi};
    glm::dvec2 elevations{-std::numbers::pi / 2, std::numbers::pi / 2};
    bool fits_every_azimuth = false;  ///< Framing leaves room for the subject to turn.
};

/// A camera that moves about a pivot, which keeps its place in the picture. Angles are in radians and places in pixels.
class Navigator {
public:
    /// Gives what to frame in the scene as it is now.
    using SubjectSource = std::function<Subject(const SubjectDesc& desc)>;

    /// Sets the up axis, the framing, and the lens settings that are among `changes`. A reset keeps them.
    void configure(const CameraOptions& options, const Settings& changes);
    /// The options that would frame any model from the present direction.
    CameraOptions framing_options(const Scene& scene) const;
    /// The options that give the present camera.
    CameraOptions exact_options() const;

    Projection projection() const;
    DVec3 pivot() const;
    /// The azimuth and the elevation of the camera.
    glm::dvec2 angles() const;
    /// To the pivot. For an orthographic lens, that at which a perspective one would show as much.
    double distance() const;
    /// They last through a reset. A view that has not been moved is framed again.
    void set_orbit_options(const OrbitOptions& options);

    /// A view that was framed and has not moved since is framed again.
    void resize(Size size);
    /// From one side, or else as the options say. It keeps `subject` until it is moved.
    void reset(SubjectSource subject, std::optional<NamedView> side = {});
    /// Resets it in the same way again, unless it has moved since.
    void reframe();
    /// From the present direction.
    void frame(const SubjectSource& subject);
    /// What the latest reset left out.
    const std::vector<Warning>& warnings() const { return warnings_; }
    /// Takes this camera, with the pivot at the depth of the box's centre.
    void place(const Camera& camera, const Bounds& bounds);

    /// These two keep the size of what is at the pivot, and last through a reset.
    void set_orthographic(bool on);
    void set_yfov(float yfov);

    /// To the right and downwards, as the pointer drags the model.
    void orbit(Vec2 angles);
    /// Adds to the azimuth, as a turntable would. It does not count as a move, so a new size frames the view again.
    void spin(double angle);
    /// The same as `orbit`, for a head that turns.
    void look(Vec2 angles);
    /// What is at the pivot's depth follows the pointer.
    void pan(Vec2 motion);
    /// Scales the distance to the pivot; what is at the pivot's depth under `pixel` stays there.
    void zoom(double factor, Vec2 pixel);
    /// Right, up and back, in distances to the pivot. With an orthographic lens, going back zooms out.
    void fly(const DVec3& step);

private:
    SubjectDesc subject_desc() const { return {.everything = frames_everything_, .up = up_}; }
    /// The present camera, moved so that `projection` holds the subject.
    Camera zoomed_to(const Subject& subject) const;
    /// Takes a camera that frames the box, with the pivot at its centre.
    void pivot_about(const Camera& camera, const Bounds& bounds);
    /// In the camera's own space.
    DVec3 to_pivot() const;
    void turn(Vec2 angles);
    void turn_about_pivot(Vec2 angles);
    /// Takes a camera that frames the subject to where the options start.
    void start_orbit(const Subject& subject);
    double length_of(const OrbitOptions::Distance& distance) const;
    /// The nearest to `wanted` that the options allow.
    double allowed_distance(double wanted) const;
    void set_distance(double wanted);
    void limit_angles();
    void change_lens(bool orthographic, float yfov);
    /// The clip planes of a file's camera would cut the model once it moves.
    void set_free();

    DVec3 up_{0, 1, 0};
    DVec3 front_{0, 0, 1};
    OrbitOptions orbit_;
    double framed_distance_ = 1.0;
    double spun_ = 0.0;  ///< Since the latest reset.
    Framing framing_;
    bool frames_everything_ = false;
    Lens lens_;
    float shift_ = 0.0F;
    Projection projection_;  ///< Before the lens is shifted or the camera made upright.
    double distance_ = 1.0;  ///< To the pivot, along the camera's axis.
    /// From that axis to the pivot, in half heights of the view. Framing centres the silhouette, not the bounding box.
    glm::dvec2 pivot_offset_{0.0};
    double scale_ = 1.0;  ///< Of what was last framed; it bounds the zoom.
    SubjectSource framed_;
    std::vector<Warning> warnings_;
    std::optional<NamedView> side_;  ///< From which it was framed.
};

}  // namespace bindery::app
