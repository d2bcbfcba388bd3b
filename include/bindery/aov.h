#pragma once

#include <bindery/file.h>
#include <bindery/image.h>
#include <bindery/warning.h>

namespace bindery {

/// Which of a frame's further outputs are wanted.
struct AovSet {
    bool depth = false;
    bool normal = false;
    bool albedo = false;
    bool id = false;
    bool object = false;
    bool position = false;
    bool camera_normal = false;
    bool flow = false;  ///< It needs a next view, so only calls for several give it.

    bool any() const { return *this != AovSet(); }
    /// Whether any needs the materials, and so Binding::Gpu.
    bool shades() const { return normal || albedo || camera_normal; }
    /// STEM.depth.exr, STEM.albedo.png, STEM.camera-normal.exr and so on, as far as they are wanted.
    std::vector<std::filesystem::path> paths(const std::filesystem::path& stem, AovFormat format) const;
    bool operator==(const AovSet&) const = default;
};

/// The surface at the centre of each pixel, top row first and with no antialiasing. `Look::aov_glass` says whether
/// glass counts. The background is 0, and what was not asked for is empty.
struct Aovs {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<float> depth;  ///< Along the view's axis.
    /// Three floats a pixel: the unit shading normal in the world, on the side that is seen.
    std::vector<float> normal;
    Image albedo;                      ///< The base colour with its paint, in sRGB.
    std::vector<uint32_t> id;          ///< NodeId::index + 1.
    std::vector<uint32_t> object;      ///< See Scene::set_object.
    std::vector<float> position;       ///< Three floats a pixel, in the world.
    std::vector<float> camera_normal;  ///< `normal` in the camera's frame: to the right, up, and towards the viewer.
    /// Two floats a pixel: the pixels that its point moves to the right and down, from this view to the next.
    std::vector<float> flow;

    /// Writes those that are not empty, all or none, and returns their AovSet::paths.
    std::vector<std::filesystem::path> save(const std::filesystem::path& stem, const SaveOptions& options = {}) const;
    /// The same files, to be saved with others. They refer to this object.
    std::vector<OutputFile> files(const std::filesystem::path& stem, const SaveOptions& options = {}) const;
    /// What saving in this format would lose.
    std::vector<Warning> warnings(AovFormat format) const;
};

}  // namespace bindery
