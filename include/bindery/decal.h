#pragma once

#include <bindery/math.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace bindery {

/// A projector that paints the surfaces which face it and which it can see. See docs/decals.md.
///
/// Decals and particles name their images: "emoji:" and its characters, "splat:" and any number for a white splash of
/// paint, a name given to `Scene::define_image`, or a file's path.
struct Decal {
    std::string image;
    std::string normal_map;     ///< Optional. +X is the image's right and +Y its top.
    std::string roughness_map;  ///< Optional. Its green channel scales `roughness`.
    DVec3 position{0.0};
    Vec3 direction{0.0F, 0.0F, -1.0F};
    Vec3 up{0.0F, 1.0F, 0.0F};  ///< The image's top, as near as `direction` allows.
    Vec2 size{1.0F};            ///< Of the box's cross-section.
    /// Makes the projector a frustum with this vertical field of view. `size` then gives only its proportions.
    std::optional<float> fov;
    float depth = 1.0F;  ///< How far it reaches.
    Vec4 color{1.0F};    ///< A linear tint, and an opacity.
    float roughness = 0.5F;
    /// The members that a decal file has for it and that Bindery does not know, as a JSON object; or empty.
    std::string extras;

    bool operator==(const Decal&) const = default;
};

struct DecalFile {
    std::vector<Decal> decals;  ///< From the bottom of the stack to its top.
    std::string model;          ///< Optional: what was painted, in the words of the program that saved it.
    std::string extras;         ///< As Decal::extras, for the top of the file.

    /// Image paths in the file are relative to it, and may not leave `asset_root`, by default the file's own folder.
    /// They come back as absolute paths. The file may also be an archive.
    static DecalFile load(const std::filesystem::path& path, const std::filesystem::path& asset_root = {});
    /// Whether it is a ZIP archive that holds "painting.json", with its images and its model. Once loaded, the paths of
    /// those images lead through the archive, and `model` names the archive itself.
    static bool is_archive(const std::filesystem::path& path);
    /// The file appears whole or not at all, and is on the disk when this returns. Images from outside its folder are
    /// copied beside it, so that it opens. Names given to `Scene::define_image` cannot be saved.
    void save(const std::filesystem::path& path) const;
};

}  // namespace bindery
