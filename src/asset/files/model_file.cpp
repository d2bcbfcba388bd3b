#include "asset/files/model_file.h"

#include "asset/files/archive.h"
#include "asset/import/importer.h"
#include "asset/import/ply.h"
#include "asset/import/stl.h"
#include "asset/json/json.h"

namespace bindery::asset {
namespace {

/// An importer would take these for a model without geometry.
void refuse_other_content(const Bytes& file, Format format) {
    std::string_view found = describe_placeholder(file.span);
    if (format != Format::Stl && format != Format::Collada &&
        (as_text(file.span).starts_with("\xFF\xFE") || as_text(file.span).starts_with("\xFE\xFF"))) {
        found = "UTF-16 text";
    }
    if (!found.empty()) {
        fail(ErrorCode::NotGltf, "found {}, expected a file in {} format", found, format_name(format));
    }
}

}  // namespace

Bytes read_model_file(const std::filesystem::path& path) {
    constexpr uint64_t first_bytes = 1 << 16;
    Bytes start = read_bytes(path, {.max_bytes = first_bytes});
    if (start.span.size() < first_bytes) {
        return start;
    }
    try {
        std::error_code unknown;
        const uint64_t size = file_size(path, unknown);
        const bool is_gltf = format_of(path, as_text(start.span), size) == Format::Gltf;
        return read_bytes(path, {.max_bytes = is_gltf ? container_size(start, size) : size});
    } catch (const Error& error) {
        throw error.in_file(path.string());
    }
}

ModelFile::ModelFile(const Bytes& file, const std::filesystem::path& path, LoadOptions options, WarningLog& warnings)
    : options_(std::move(options)),
      warnings_(warnings),
      file_bytes_(file.span.size()),
      content_(file),
      format_(format_of(path, as_text(file.span), file.span.size())) {
    const std::filesystem::path folder = path.empty() || path.has_parent_path() ? path.parent_path() : ".";
    const std::filesystem::path root = real_folder(options_.asset_root.empty() ? folder : options_.asset_root);
    resources_ = std::make_unique<Resources>(folder.empty() ? root : real_folder(folder), root, &warnings);
    if (format_ == Format::Zip) {
        unpack(file);
    }
}

void ModelFile::unpack(const Bytes& archive) {
    const ArchivedModel archived = open_archive(archive, options_.max_decoded_bytes, warnings_);
    if (archived.model.empty()) {
        format_ = Format::ThreeMf;
        return;
    }
    entry_ = archived.model.relative_path().string();
    try {
        content_ = archived.files->read(archived.model);
    } catch (const Error& error) {
        fail(error.code(), "{}: {}", quote(entry_), error.cause());
    }
    format_ = format_of(archived.model, as_text(content_.span), content_.span.size());
    resources_ = std::make_unique<Resources>(archived.model.parent_path(), "/", &warnings_, archived.files);
}

const Container& ModelFile::gltf() {
    if (gltf_) {
        return *gltf_;
    }
    if (format_ == Format::Gltf || format_ == Format::Zip) {
        json_owner_ = content_.owner;
        return gltf_.emplace(open_container(content_));
    }
    refuse_other_content(content_, format_);
    const GlbChunks chunks = format_ == Format::Stl ? read_stl(content_, warnings_)
                             : format_ == Format::Ply
                                 ? read_ply(content_, *resources_, warnings_)
                                 : run_importer(format_, content_, *resources_, options_, warnings_);
    file_bytes_ = std::max<uint64_t>(file_bytes_, chunks.binary.span.size());
    json_owner_ = chunks.json.owner;
    return gltf_.emplace(Container{as_text(chunks.json.span), chunks.binary});
}

}  // namespace bindery::asset
