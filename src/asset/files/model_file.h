#pragma once

#include <bindery/asset.h>

#include "asset/gltf/container.h"
#include "asset/gltf/resources.h"
#include "asset/import/format.h"

namespace bindery::asset {

/// Reads a model's file. A long one is read only if it starts as a model does, and is within the limit.
Bytes read_model_file(const std::filesystem::path& path);

/// A model's data, taken from the file itself or from inside a ZIP archive, and the resources that it refers to.
class ModelFile {
public:
    /// `path` is empty for a file in memory.
    ModelFile(const Bytes& file, const std::filesystem::path& path, LoadOptions options, WarningLog& warnings);

    Format format() const { return format_; }
    /// In the model's own format.
    const Bytes& content() const { return content_; }
    /// The model's name in the archive; empty if there is no archive.
    const std::string& entry() const { return entry_; }
    Resources& resources() { return *resources_; }

    /// The model as glTF. The first call converts another format.
    const Container& gltf();
    /// What keeps the text of `gltf` alive.
    const std::shared_ptr<const void>& json_owner() const { return json_owner_; }

    /// The bytes read so far, which the limits scale with. An archive counts at its compressed size, and a converted
    /// model at no less than its size as glTF.
    uint64_t input_bytes() const { return file_bytes_ + (entry_.empty() ? resources_->file_bytes() : 0); }

private:
    void unpack(const Bytes& archive);

    LoadOptions options_;
    WarningLog& warnings_;
    uint64_t file_bytes_;
    Bytes content_;
    Format format_;
    std::string entry_;
    std::unique_ptr<Resources> resources_;
    std::optional<Container> gltf_;
    std::shared_ptr<const void> json_owner_;
};

}  // namespace bindery::asset
