#include <bindery/file.h>

#include "asset/files/archive.h"
#include "asset/gltf/container.h"
#include "asset/gltf/resources.h"
#include "base/letter_case.h"
#include "base/text.h"
#include "scene/decal_file/format.h"
#include "scene/paint/paint_images.h"

namespace bindery {
namespace scene::decal_file {
namespace {

constexpr const char* archived_name = "painting.json";

/// Turns the file's paths into absolute ones, and makes sure that a scene will accept each image.
class ImageResolver {
public:
    /// `archive` is the one that the resources are in, or empty.
    ImageResolver(const asset::Resources& resources, std::string archive)
        : resources_(resources), archive_(std::move(archive)) {}

    void resolve(std::string& name, size_t decal, std::string_view key) {
        const auto [entry, is_new] = resolved_.try_emplace(name, name);
        if (is_new) {
            try {
                entry->second = check(name);
            } catch (const Error& error) {
                const bool blames_caller =
                    error.code() == ErrorCode::InvalidArgument || error.code() == ErrorCode::NotFound;
                throw Error(blames_caller ? ErrorCode::Malformed : error.code(), error.what(),
                            text("/decals/{}/{}", decal, key));
            }
        }
        name = entry->second;
    }

private:
    std::string check(const std::string& name) {
        std::string found = is_generated_image(name) ? name : archive_ + resources_.confine(name, name, {}).string();
        images_.release(images_.acquire(found));
        return found;
    }

    const asset::Resources& resources_;
    std::string archive_;
    std::unordered_map<std::string, std::string> resolved_{{"", ""}};
    DrawState scratch_;
    PaintImages images_{scratch_};
};

DecalFile read_file(const Bytes& bytes, const asset::Resources& resources, const std::string& archive = {}) {
    DecalFile file = parse(bytes);
    ImageResolver names(resources, archive);
    for (size_t i = 0; i < file.decals.size(); ++i) {
        for (const auto& [key, name] : image_keys) {
            names.resolve(file.decals[i].*name, i, key);
        }
    }
    return file;
}

DecalFile read_archive(const Bytes& bytes, const std::filesystem::path& path) {
    const auto [files, entry] = asset::find_in_archive(bytes, archived_name);
    if (entry.empty()) {
        fail(ErrorCode::Malformed, "found a ZIP archive without painting.json, expected a decal file");
    }
    const std::filesystem::path archive = resolved_path(path);
    DecalFile file =
        read_file(files->read(entry), asset::Resources(entry.parent_path(), "/", nullptr, files), archive.string());
    if (!file.model.empty() && !file.model.starts_with("builtin:")) {
        file.model = "./" + archive.filename().string();
    }
    return file;
}

}  // namespace
}  // namespace scene::decal_file

bool DecalFile::is_archive(const std::filesystem::path& path) {
    if (folded(path.extension().string()) != ".zip") {
        return false;
    }
    try {
        // A model of a painting may come with other data of that name.
        const auto [files, entry] = asset::find_in_archive(read_bytes(path), scene::decal_file::archived_name);
        return !entry.empty() && as_text(files->read(entry).span).find("\"decals\"") != std::string_view::npos;
    } catch (const Error&) {
        return false;  // Loading it as a model says what is wrong with it.
    }
}

DecalFile DecalFile::load(const std::filesystem::path& path, const std::filesystem::path& asset_root) {
    const Bytes bytes = read_bytes(path);
    try {
        if (asset::is_zip(bytes)) {
            return scene::decal_file::read_archive(bytes, path);
        }
        const std::filesystem::path folder = asset::real_folder(scene::decal_file::folder_of(path));
        const asset::Resources resources(folder, asset_root.empty() ? folder : asset::real_folder(asset_root));
        return scene::decal_file::read_file(bytes, resources);
    } catch (const Error& error) {
        throw error.in_file(path.string());
    }
}

}  // namespace bindery
