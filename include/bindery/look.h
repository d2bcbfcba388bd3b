#pragma once

#include <bindery/image.h>
#include <bindery/math.h>
#include <bindery/section.h>
#include <bindery/trace.h>

#include <array>
#include <memory>
#include <optional>

namespace bindery {

/// Light from all around. Cheap to copy; a renderer filters it once and keeps the result while it is in use.
class Environment {
public:
    enum class Kind { Studio, Sky, None, Panorama };

    /// A small, strong source in a panorama. Renderers light with a disc in its place, which casts a shadow.
    struct Sun {
        Vec3 direction{0.0F};
        Vec3 irradiance{0.0F};
        float radius = 0.0F;  ///< Of the disc, in radians.
        /// The disc stands for the panorama's radiance above `ceiling`, within this angle of `direction`.
        float reach = 0.0F;
        Vec3 ceiling{0.0F};

        bool operator==(const Sun&) const = default;
    };

    /// The built-in photographic studio.
    static Environment studio() { return Environment(Kind::Studio); }
    /// A clear day over level ground, with the sun where `Look::sun` puts it.
    static Environment sky() { return Environment(Kind::Sky); }
    static Environment none() { return Environment(Kind::None); }
    /// An equirectangular panorama: its top row is +Y and its centre is +X.
    static Environment panorama(HdrImage image);

    Kind kind() const { return kind_; }
    bool shines() const { return kind_ != Kind::None; }
    /// Null unless it is a panorama.
    const std::shared_ptr<const HdrImage>& image() const { return image_; }
    const std::optional<Sun>& sun() const { return sun_; }

    /// Whether the panorama was larger than `image` is.
    bool is_reduced() const { return is_reduced_; }

    bool operator==(const Environment&) const = default;

private:
    explicit Environment(Kind kind) : kind_(kind) {}

    Kind kind_;
    bool is_reduced_ = false;
    std::shared_ptr<const HdrImage> image_;
    std::optional<Sun> sun_;
};

enum class Background { Transparent, Sky, Color };

enum class ToneMap {
    Neutral,  ///< Khronos PBR Neutral, which keeps base colours.
    Aces,
    Agx,
    None,
};

/// Lines along the silhouettes and creases of opaque surfaces, and where two nodes meet.
struct Edges {
    bool enabled = false;
    std::array<uint8_t, 3> color{};  ///< sRGB.
    float width = 1.5F;              ///< In pixels.
    float crease_angle = 0.5F;       ///< Normals that differ by more make a crease.

    bool operator==(const Edges&) const = default;
};

/// Dims the environment's light where nearby surfaces in the picture hide it.
struct AmbientOcclusion {
    bool enabled = true;
    float radius = 0.2F;  ///< How far it looks, as a share of the picture's height.

    bool operator==(const AmbientOcclusion&) const = default;
};

/// A floor under the scene, unseen but for the shadows on it. They fade away around the scene, and towards the edges
/// of a picture that has a plain or transparent background.
struct Ground {
    bool enabled = false;
    float strength = 1.0F;  ///< A factor on the shadows' opacity.
    /// Its height along `Look::up`. By default it lies just under all that is visible, and it should lie no higher.
    std::optional<double> level;

    bool operator==(const Ground&) const = default;
};

/// The outline and tint of highlighted nodes.
struct Highlight {
    std::array<uint8_t, 3> color{255, 160, 0};  ///< sRGB.
    float width = 2.0F;                         ///< In pixels.

    bool operator==(const Highlight&) const = default;
};

/// `Clay` replaces every material with a pale, matt one. `HiddenLine` draws white faces with edges, and `Wireframe`
/// adds the sides of their triangles. All keep the colours that nodes are given, and what glass and cut-outs let
/// through.
enum class DrawingStyle { Shaded, Clay, HiddenLine, Wireframe };

/// Whether glass is the surface that AOVs and labels have at a pixel. With `Auto`, a transmissive one is, and so is a
/// blended one where its alpha is 0.5 or more. With `Solid`, all that shows is; with `Clear`, only what is opaque.
enum class AovGlass { Auto, Solid, Clear };

/// How a scene is lit and tone-mapped. The scene's own lights always shine. docs/settings.md has the ranges.
struct Look {
    static constexpr float max_point_size = 64.0F;

    Environment environment = Environment::studio();
    float environment_rotation = 0.0F;  ///< About `up`, in radians: anticlockwise from above. Suns turn with it.
    /// The azimuth, from +Z towards +X, and the elevation of the sky's sun. Any other environment gains a sun there.
    std::optional<Vec2> sun;
    float sun_strength = 1.0F;     ///< A factor on that sun's light.
    float sun_size = 0.00925025F;  ///< Its diameter in radians, on which the width of penumbras depends.
    DVec3 up{0.0, 1.0, 0.0};       ///< Where the environment's +Y points, and the ground's normal. Not zero.
    Background background = Background::Transparent;
    std::array<uint8_t, 3> background_color{};  ///< sRGB, for Background::Color. It comes out exactly.
    ToneMap tone_map = ToneMap::Neutral;
    /// A linear factor. Without one it is automatic: 1, unless the picture would be burnt out or, when traced, nearly
    /// black. A renderer meters a scene's first picture, and keeps the result for the later ones.
    std::optional<float> exposure;
    float white_balance = 6500.0F;  ///< The colour temperature of the light that comes out white, in kelvin.
    bool shadows = true;            ///< From suns and the scene's punctual lights.
    AmbientOcclusion ambient_occlusion;
    Ground ground;
    Section section;
    DrawingStyle style = DrawingStyle::Shaded;
    bool lines = true;        ///< Whether line primitives are drawn.
    float point_size = 1.0F;  ///< The side of a point, in pixels. The CPU-sorted binding modes keep it at 1.
    Edges edges;
    bool wireframe =
        false;          ///< Draws the sides of every opaque triangle that is seen, with the colour and width of edges.
    bool grid = false;  ///< On the ground's plane, with the world's axes in colour. A traced picture has none.
    Highlight highlight;
    float ghost_opacity = 0.15F;  ///< Of each surface of a ghosted node.
    Trace trace;
    AovGlass aov_glass = AovGlass::Auto;

    /// Whether it is given, or the environment has one.
    bool has_sun() const { return sun || environment.sun() || environment.kind() == Environment::Kind::Sky; }
    bool is_line_drawing() const { return style == DrawingStyle::HiddenLine || style == DrawingStyle::Wireframe; }
    bool has_edges() const { return edges.enabled || wireframe || is_line_drawing(); }
    bool operator==(const Look&) const = default;
};

}  // namespace bindery
