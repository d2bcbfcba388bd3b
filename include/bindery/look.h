#pragma once

#include <bindery/image.h>

#include <array>
#include <memory>

namespace bindery {

/// Light from all around. Cheap to copy; a renderer filters it once and keeps the result while it is in use.
class Environment {
public:
    /// The built-in photographic studio.
    static Environment studio() { return {true, nullptr}; }
    static Environment none() { return {false, nullptr}; }
    /// An equirectangular panorama: its top row is +Y and its centre is +X.
    static Environment panorama(HdrImage image);

    bool shines() const { return shines_; }
    /// Null for the studio and for none.
    const std::shared_ptr<const HdrImage>& image() const { return image_; }

    bool operator==(const Environment&) const = default;

private:
    Environment(bool shines, std::shared_ptr<const HdrImage> image) : shines_(shines), image_(std::move(image)) {}

    bool shines_;
    std::shared_ptr<const HdrImage> image_;
};

enum class Background { Transparent, Sky, Color };

enum class ToneMap {
    Neutral,  ///< Khronos PBR Neutral, which keeps base colours.
    Aces,
    Agx,
    None,
};

/// How a scene is lit and developed. The scene's own lights always shine.
struct Look {
    Environment environment = Environment::studio();
    Background background = Background::Transparent;
    std::array<uint8_t, 3> background_color{};  ///< sRGB, for Background::Color. It comes out exactly.
    ToneMap tone_map = ToneMap::Neutral;
    float exposure = 1.0F;  ///< A linear factor.
    bool shadows = true;    ///< From the scene's punctual lights.
};

}  // namespace bindery
