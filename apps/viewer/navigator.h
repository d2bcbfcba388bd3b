#pragma once

#include "common/view.h"

namespace bindery::app {

/// A camera that moves about a pivot, which lies on its axis. Angles are in radians and places in pixels.
class Navigator {
public:
    explicit Navigator(const DVec3& up = {0, 1, 0}, const Lens& lens = {});

    const Sight& sight() const { return sight_; }
    DVec3 pivot() const;

    /// A view that was framed and has not moved since is framed again.
    void resize(Size size);
    /// From one side, or else from the standard direction, as Camera::framing.
    void reset(const Bounds& bounds, std::optional<NamedView> side = {});
    /// Resets it to hold these, unless it has moved since it was last reset.
    void reframe(const Bounds& bounds);
    /// From the present direction.
    void frame(const Bounds& bounds);
    /// Takes this camera, with the pivot at the depth of the box's centre.
    void place(const Camera& camera, const Bounds& bounds);

    /// These two keep the size of what is at the pivot, and last through a reset.
    void set_orthographic(bool on);
    void set_yfov(float yfov);

    /// To the right and downwards, as the pointer drags the model.
    void orbit(Vec2 angles);
    /// The same for a head that turns.
    void look(Vec2 angles);
    /// What is at the pivot's depth follows the pointer.
    void pan(Vec2 motion);
    /// Scales the distance to the pivot; what is at the pivot's depth under `pixel` stays there.
    void zoom(double factor, Vec2 pixel);
    /// Right, up and back, in distances to the pivot. With an orthographic lens, going back zooms out.
    void fly(const DVec3& step);

private:
    void turn(Vec2 angles);
    void change_lens(bool orthographic, float yfov);
    /// The clip planes of a file's camera would cut the model once it moves.
    void set_free();

    DVec3 up_;
    Lens lens_;
    Sight sight_;
    double distance_ = 1.0;
    double scale_ = 1.0;  ///< Of what was last framed; it bounds the zoom.
    std::optional<Bounds> framed_;
    std::optional<NamedView> side_;  ///< From which it was framed.
};

}  // namespace bindery::app
