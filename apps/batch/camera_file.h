#pragma once

// Reads camera files. docs/batch.md has the details.

#include <bindery/request.h>

namespace bindery::batch {

/// A camera, and the size of its picture.
struct SizedCamera {
    Camera camera;
    Size size;
    std::string name;  ///< Of the photograph, in COLMAP's files.
};

struct CameraFile {
    std::vector<SizedCamera> cameras;
    std::vector<std::filesystem::path> files;  ///< Those that were read.

    /// Errors name the file and the place in it.
    static CameraFile load(const Request& request);
};

/// A transforms.json, as nerfstudio and its kin write it.
std::vector<SizedCamera> read_transforms(const std::string& text, const Request& request);

/// The folder with cameras.txt and images.txt, if `path` names a COLMAP model.
std::optional<std::filesystem::path> find_colmap_model(const std::filesystem::path& path);
/// Its cameras, in the order of their photographs' names.
CameraFile read_colmap(const std::filesystem::path& folder);

/// Its text in UTF-8.
std::string read_camera_text(const std::filesystem::path& path);

}  // namespace bindery::batch
