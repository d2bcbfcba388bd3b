#pragma once

#include <bindery/math.h>

#include <string>

namespace bindery {

/// A source of unlit particles that face the camera. They move by the clock of `Scene::set_particle_time`.
struct Emitter {
    std::string image;  ///< Named as a Decal's. Without one, a soft disc.
    uint32_t count = 100;
    /// Particles are born evenly over `lifetime`, and again when they die. Otherwise all are born at once, and once.
    bool loops = true;
    double start = 0.0;     ///< When the first is born, in seconds.
    float lifetime = 1.0F;  ///< Seconds.

    DVec3 position{0.0};
    float radius = 0.0F;  ///< Of the ball that they are born in.
    Vec3 velocity{0.0F};
    float spread = 1.0F;  ///< Each gets a further speed of up to this, in any direction.
    Vec3 gravity{0.0F, -9.81F, 0.0F};
    float drag = 0.0F;  ///< The rate at which speed decays, per second.

    /// At birth and at death.
    Vec2 size{0.05F};
    Vec4 first_color{1.0F};
    Vec4 last_color{1.0F, 1.0F, 1.0F, 0.0F};

    bool operator==(const Emitter&) const = default;
};

}  // namespace bindery
