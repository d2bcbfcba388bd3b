#pragma once

// The transforms.json in each model's folder. docs/batch.md is its specification.

#include <bindery/render_job.h>

#include "camera_file.h"

namespace bindery::batch {

inline constexpr const char* transforms_name = "transforms.json";
inline constexpr const char* node_names_name = "id.json";

struct SavedView {
    SizedCamera view;                ///< In the model's own space.
    std::vector<std::string> files;  ///< Names: the picture, and then its further outputs.
};

/// `label_files` are the paths of the labels' files, from the model's folder.
std::string transforms_json(const RenderJob& job, const std::vector<SavedView>& views,
                            const std::vector<std::string>& label_files);

/// The names of all the files that were written with this one, its own included. None unless `batch` wrote it.
std::vector<std::string> files_written_with(const std::filesystem::path& transforms);

}  // namespace bindery::batch
