#pragma once

#include <mutex>

#include "asset/import/channel.h"
#include "asset/import/gltf_writer.h"
#include "base/text.h"

namespace bindery::importer {

using asset::Array;
using asset::GltfWriter;
using asset::JsonText;
using asset::MeshData;

/// What an importer's process has been asked to convert.
class ImportJob {
public:
    ImportJob(std::string_view format_name, const asset::ImportChannel& parent, Bytes model)
        : format(format_name), file(std::move(model)), writer(format, warnings), parent_(parent) {}

    /// The model, without a byte-order mark.
    std::string_view content() const;
    /// The same for STEP and IFC, which end in a known line. Throws if that is missing.
    std::string_view exchange_structure() const;

    /// A file that the model refers to. The parent reads it, within the asset root. Throws ErrorCode::Io. Thread-safe.
    Bytes read(std::string_view name);

    /// From now on the process can open no file, so a library cannot get round `read`.
    static void forbid_opening_files();

    const std::string format;  ///< As `format_name` gives it.
    const Bytes file;
    asset::WarningLog warnings;
    GltfWriter writer;

private:
    const asset::ImportChannel& parent_;
    std::mutex mutex_;
};

/// Each program defines this. It fills `job.writer`, or throws the reason.
void import_model(ImportJob& job);

/// Turns a model whose up is +Z, and whose front faces -Y, as glTF has it.
inline DMat4 y_up_from_z_up() {
    return {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1};
}

}  // namespace bindery::importer
