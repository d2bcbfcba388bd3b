#pragma once

#include <filesystem>

namespace bindery::asset {

/// `load` cannot wait for a download or for the browser's image decoders. This makes JavaScript start on all that a
/// model is seen to need: its files, its codecs and its images. Repeat it until it asks for nothing new, and then load.
/// What it throws, `load` will throw too.
void survey(const std::filesystem::path& model, const std::filesystem::path& asset_root);

}  // namespace bindery::asset
