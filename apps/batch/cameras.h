#pragma once

// Camera files: transforms.json as nerfstudio reads it. docs/batch.md has the details.

#include "cli/shot.h"

namespace bindery::batch {

struct CameraFile {
    std::vector<Camera> cameras;
    std::optional<Size> size;

    /// `lens` is for the cameras that state none. Errors name the file and the place in it.
    static CameraFile load(const std::filesystem::path& path, const Lens& lens);
};

struct SavedView {
    Camera camera;                   ///< In the model's own space.
    std::vector<std::string> files;  ///< Names: the picture, and then its further outputs.
};

std::string transforms_json(const cli::Shot& shot, const std::vector<SavedView>& views);

}  // namespace bindery::batch
