#pragma once

#include <bindery/renderer.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// docs/settings.md describes each of these members, under the name of its setting. Angles are in radians.

namespace bindery {

/// For an animation or a variant, a whole number that is no name is an index.
struct PoseOptions {
    std::optional<std::string> animation;
    std::optional<double> time;  ///< Seconds.
    std::optional<std::string> variant;
};

/// Patterns of nodes, as `Parts::match` takes them. Each stands for the nodes that it matches and all below them.
struct PartPatterns {
    std::vector<std::string> show;  ///< Of those that the file hides.
    std::vector<std::string> hide;
    std::vector<std::string> only;
    std::vector<std::string> colors;  ///< Each is PATTERN=#rrggbb.
    std::vector<std::string> highlight;
    std::vector<std::string> ghost;
    std::vector<std::string> solid;       ///< Exceptions to `ghost`.
    std::optional<std::string> color_by;  ///< A key for `find_property`, or "class". `colors` override it.
    double explode = 0.0;
};

/// Without any of these, the model is framed.
struct CameraOptions {
    std::optional<std::string> name;  ///< Of one of the file's cameras, or its index.
    std::optional<DVec3> eye;
    std::optional<DVec3> target;
    std::optional<NamedView> view;
    std::vector<std::string> zoom;  ///< Patterns.

    std::optional<DVec3> up;
    std::optional<float> yfov;
    bool orthographic = false;
    std::optional<double> scale;  ///< Of an orthographic lens, in pixels for each unit.
    float shift = 0.0F;           ///< Of the lens, upwards.
    Framing framing;
    bool frames_everything = false;

    Lens lens() const {
        return {.orthographic = orthographic, .yfov = yfov.value_or(Lens().yfov), .shift = {0.0F, shift}};
    }
    DVec3 up_or_default() const { return up.value_or(DVec3(0, 1, 0)); }
};

enum class ImageFormat { Png, Jpeg, WebP, Exr };

struct OutputOptions {
    static constexpr uint32_t max_side = 16384;
    /// The longer side of a picture without a `size`.
    static constexpr uint32_t default_side = 1024;

    std::optional<Size> size;
    ImageFormat format = ImageFormat::Png;  ///< `Exr` holds linear light.
    bool legend = true;                     ///< These two are drawn on the picture, unless that is linear.
    bool scale_bar = false;
    AovSet aovs;
    LabelFormats labels;
    std::vector<std::string> objects;  ///< Patterns. Each node that they match is an object, and nothing else is.
    SaveOptions save;
};

struct SequenceOptions {
    static constexpr uint32_t max_frames = 1'000'000;
    static constexpr double default_fps = 30;

    bool turntable = false;
    std::optional<uint32_t> frames;
    std::optional<double> fps;
    std::vector<std::string> keyframes;  ///< Of the camera's path. Each is such as "time=2 eye=0,1,4 target=0,1,0".

    bool is_wanted() const { return turntable || frames || fps || !keyframes.empty(); }
};

enum class ViewLayout { Ring, Sphere };

/// Several views of one model.
struct ViewOptions {
    static constexpr uint32_t max_count = 10'000;

    std::optional<uint32_t> count;
    ViewLayout layout = ViewLayout::Ring;
    std::filesystem::path camera_file;
    bool normalize = false;
};

/// What to draw, and how. A RenderJob runs it, and `Settings` fill it in by name.
struct Request {
    std::vector<std::string> models;  ///< Files, which make one scene.
    LoadOptions load;
    bool strict = false;  ///< Whether the caller should treat warnings as errors.
    std::optional<uint32_t> scene;
    std::filesystem::path decals;
    PoseOptions pose;
    PartPatterns parts;
    CameraOptions camera;

    Look look;
    std::filesystem::path panorama;  ///< If given, it replaces `look.environment`.
    std::vector<std::string> cuts;   ///< Such as "y=40%". Their planes are added to those of `look.section`.

    OutputOptions output;
    SequenceOptions sequence;
    ViewOptions views;
    RendererOptions renderer;
    gpu::DeviceOptions device;
};

}  // namespace bindery
