#pragma once

#include <functional>

#include "asset/files/model_file.h"

namespace bindery::asset {

/// What `load` does. `path` is empty for a model in memory. `use` is called with the file once it has passed every
/// check.
Asset load_model(const Bytes& file, const std::filesystem::path& path, const LoadOptions& options,
                 const std::function<void(ModelFile&)>& use = {});

}  // namespace bindery::asset
