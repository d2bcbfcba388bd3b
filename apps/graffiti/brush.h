#pragma once

#include <bindery/scene.h>

#include <string>
#include <vector>

namespace bindery::app {

enum class Tool { Spray, Paintball, Eraser };

inline constexpr std::string_view emoji_prefix = "emoji:";

/// The picture that an image's name stands for: an emoji, or a file. Throws if there is none.
Image read_picture(const std::string& name);

/// What the user paints with. It outlives any one painting.
struct Brush {
    static constexpr float smallest = 0.05F;
    static constexpr float largest = 5.0F;

    struct Stamp {
        std::string image;    ///< Named as a Decal's.
        float aspect = 1.0F;  ///< Width over height.
    };

    Tool tool = Tool::Spray;
    /// Those at hand. A new one comes first and pushes out the last.
    std::vector<Stamp> stamps{{"emoji:😎"}, {"emoji:🔥"}, {"emoji:🌈"}, {"emoji:🦄"}, {"emoji:💜"}, {"emoji:🚀"}};
    size_t chosen = 0;
    float size = 0.8F;          ///< Of the longer side, in metres.
    float angle = 0.0F;         ///< Clockwise, in radians.
    std::optional<Vec3> color;  ///< Of paintballs, linear. Without one, each has its own.

    /// Takes up the spray with this stamp.
    void choose(const Stamp& stamp);
    void scale(float factor);
    void rotate(float by);
    /// The decal that spraying would leave where a camera's ray hits.
    Decal decal_at(const Scene& scene, const Camera& camera, const Hit& hit, double metre) const;
};

/// A box projector that faces the surface at `hit` squarely and wraps a little way around it.
Decal project_onto(const Scene& scene, const Hit& hit, Vec2 size, const Vec3& up);

}  // namespace bindery::app
