#pragma once

#include <bindery/scene.h>

#include <optional>

namespace bindery::app {

/// A person on foot, with +Y up: walls stop them, they climb steps, and they fall to the floor or to the level of the
/// scene's lowest point. The scene must outlive them.
class Walker {
public:
    static constexpr float default_yfov = 1.0F;

    struct Intent {
        glm::dvec2 pace{0.0};  ///< To the right and ahead; 1 is a walk.
        bool jump = false;
    };

    /// Goes where they look, through walls, and does not fall.
    bool flies = false;
    float yfov = default_yfov;

    /// Without a camera, a model shaped like a place is entered, and any other is met from its front.
    Walker(const Scene& scene, const std::optional<Camera>& start);

    Camera camera() const;
    /// A metre, in the scene's units. A lone object is taken to be a statue five metres across, whatever its size.
    double metre() const { return metre_; }
    bool resting() const { return flies || grounded_; }

    /// Puts the eye there, looking along `ahead`. Unless they fly, they then come down to the floor.
    void place(const DVec3& eye, const DVec3& ahead);
    /// To the right and downwards, in radians.
    void turn(Vec2 angles);
    void advance(double seconds, const Intent& intent);

private:
    void walk(double seconds, const Intent& intent);
    void keep_clear();
    /// The height of what is beneath the eye.
    double ground() const;

    const Scene& scene_;
    double metre_ = 1.0;
    double lowest_ = 0.0;
    DVec3 eye_{0.0};
    double yaw_ = 0.0;
    double pitch_ = 0.0;
    double rise_ = 0.0;  ///< Metres a second.
    bool grounded_ = false;
};

}  // namespace bindery::app
