#include "asset/files/archive.h"

#include <bindery/asset.h>

#include <algorithm>
#include <map>

#include "asset/files/zip.h"
#include "asset/json/json.h"
#include "asset/limits.h"
#include "base/letter_case.h"

namespace bindery::asset {
namespace {

namespace fs = std::filesystem;

/// An entry's name as a path that starts with a slash. Empty if it is absolute or climbs out of its folder.
std::string entry_path(std::string name) {
    std::ranges::replace(name, '\\', '/');
    const bool is_absolute = name.starts_with('/') || (name.size() > 1 && name[1] == ':');
    if (is_absolute || ("/" + name + "/").find("/../") != std::string::npos) {
        return {};
    }
    return fs::path("/" + name).lexically_normal().string();
}

/// macOS adds an AppleDouble "._" file with the same extension beside each file, and a __MACOSX folder.
bool is_hidden_entry(std::string_view path) {
    return path.find("/.") != std::string_view::npos || path.find("/__MACOSX/") != std::string_view::npos;
}

/// Lists the first few paths, quoted, for a message.
std::string list_entries(std::span<const std::string> paths) {
    constexpr size_t most_listed = 5;
    std::string list;
    for (const std::string& path : paths.first(std::min(paths.size(), most_listed))) {
        list += (list.empty() ? "" : ", ") + quote(path.substr(1));
    }
    return paths.size() > most_listed ? text("{} and {} more", list, paths.size() - most_listed) : list;
}

class Archive final : public FileTree {
public:
    Archive(const Bytes& file, uint64_t max_decoded_bytes, WarningLog& warnings) {
        budget_.allow(file.span.size(), max_decoded_bytes);
        add(file, "", warnings);
    }

    /// Replaces each nested archive with its entries, in the folder that held it.
    void expand_inner_archives(WarningLog& warnings) {
        for (const std::string& path : find_by_extension(".zip")) {
            try {
                const Bytes inner = read(path);
                files_.erase({folded(path), path});
                add(inner, path.substr(0, path.rfind('/')), warnings);
            } catch (const Error& error) {
                if (error.code() != ErrorCode::Malformed) {
                    throw;
                }
                warnings.add("ignored-entry", "", text("{}: {}", quote(path.substr(1)), error.cause()));
            }
        }
    }

    /// The matching paths, except hidden files, sorted by depth and then by decreasing size.
    std::vector<std::string> find_by_extension(std::span<const std::string_view> extensions) const {
        std::map<std::tuple<ptrdiff_t, uint64_t, size_t>, std::string> ranked;
        for (const auto& [key, file] : files_) {
            const auto& [lower_case, path] = key;
            const auto ends_it = [&](std::string_view extension) { return lower_case.ends_with(extension); };
            if (std::ranges::any_of(extensions, ends_it) && !is_hidden_entry(path)) {
                const uint64_t size = file.zip->entries[file.entry].size;
                ranked[{std::ranges::count(path, '/'), UINT64_MAX - size, ranked.size()}] = path;
            }
        }
        std::vector<std::string> paths;
        paths.reserve(ranked.size());
        for (auto& [rank, path] : ranked) {
            paths.push_back(std::move(path));
        }
        return paths;
    }

    std::vector<std::string> find_by_extension(std::string_view extension) const {
        return find_by_extension(std::span(&extension, 1));
    }

    /// glTF if there is any, since an archive often holds the model's source too.
    std::vector<std::string> find_models() const {
        constexpr size_t of_gltf = 3;
        constexpr size_t of_archives = 2;
        const std::span all(model_extensions);
        const std::vector<std::string> gltf = find_by_extension(all.first(of_gltf));
        return gltf.empty() ? find_by_extension(all.first(all.size() - of_archives)) : gltf;
    }

    bool is_on_disk() const override { return false; }
    fs::path resolve(const fs::path& path, std::error_code& /*error*/) const override { return path; }
    bool exists(const fs::path& path) const override { return files_.contains(key_of(path)); }

    std::vector<fs::path> find_ignoring_case(const fs::path& path, const fs::path& /*root*/) override {
        const std::string wanted = folded(path.string());
        std::vector<fs::path> found;
        for (auto file = files_.lower_bound({wanted, ""});
             file != files_.end() && file->first.first == wanted && found.size() < 2; ++file) {
            found.emplace_back(file->first.second);
        }
        return found;
    }

    Bytes read(const fs::path& path) override {
        const auto file = files_.find(key_of(path));
        if (file == files_.end()) {
            fail(ErrorCode::Io, "cannot read the file: it is not in the ZIP archive");
        }
        return file->second.zip->unpack(file->second.entry);
    }

private:
    /// A case-folded path, and the original.
    using Key = std::pair<std::string, std::string>;

    struct File {
        Zip* zip;
        size_t entry;
    };

    static Key key_of(const fs::path& path) { return {folded(path.string()), path.string()}; }

    /// Of entries with one name the last counts, as when an archive is unpacked.
    void add(const Bytes& file, const std::string& folder, WarningLog& warnings) {
        Zip& zip = *zips_.emplace_back(open_zip(file, budget_));
        entry_count_ += zip.entries.size();
        if (entry_count_ > limits::archive_entries) {
            fail(ErrorCode::LimitExceeded, "found a ZIP archive of {} entries or more, expected at most {}",
                 entry_count_, limits::archive_entries);
        }
        for (size_t i = 0; i < zip.entries.size(); ++i) {
            const Zip::Entry& entry = zip.entries[i];
            const std::string path = entry_path(entry.name);
            if (path.ends_with('/')) {
                continue;
            }
            if (path.empty() || entry.is_link) {
                warnings.add(
                    "ignored-entry", "",
                    text("the entry {} is a link, or has a name that leads outside the archive, and is not read",
                         quote(entry.name)));
            } else {
                files_.insert_or_assign(key_of(folder + path), File{&zip, i});
            }
        }
    }

    Budget budget_;
    std::vector<std::unique_ptr<Zip>> zips_;
    std::map<Key, File> files_;
    uint64_t entry_count_ = 0;
};

}  // namespace

ArchivedModel open_archive(const Bytes& file, uint64_t max_decoded_bytes, WarningLog& warnings) {
    const auto archive = std::make_shared<Archive>(file, max_decoded_bytes, warnings);
    std::vector<std::string> models = archive->find_models();
    if (models.empty() && !archive->find_by_extension(".model").empty()) {
        return {};
    }
    for (int depth = 1; models.empty() && depth < limits::archive_depth; ++depth) {
        archive->expand_inner_archives(warnings);
        models = archive->find_models();
    }
    if (models.empty()) {
        const std::vector<std::string> all = archive->find_by_extension("");
        const std::vector<Warning> ignored = warnings.list({});
        fail(ErrorCode::NotGltf, "found a ZIP archive that holds {}, expected a model in it{}",
             all.empty() ? "no file that can be read" : list_entries(all),
             ignored.empty() ? "" : "; " + ignored.front().cause);
    }
    if (models.size() > 1) {
        warnings.add("several-models", "",
                     text("the ZIP archive holds {} models; {} is drawn, and not {}", models.size(),
                          quote(models.front().substr(1)), list_entries(std::span(models).subspan(1))));
    }
    return {archive, models.front()};
}

ArchivedModel find_in_archive(const Bytes& file, const std::string& name) {
    WarningLog unreported;  // Loading its model gives them.
    const auto archive = std::make_shared<Archive>(file, 0, unreported);
    const std::vector<std::string> found = archive->find_by_extension("/" + name);
    return {archive, found.empty() ? "" : found.front()};
}

fs::path enclosing_archive(const fs::path& path) {
    std::error_code absent;
    for (fs::path above = path.parent_path(); above.has_filename(); above = above.parent_path()) {
        if (folded(above.extension().string()) == ".zip" && is_regular_file(above, absent)) {
            return above;
        }
    }
    return {};
}

Bytes read_file_or_entry(const fs::path& path) {
    const fs::path archive = enclosing_archive(path);
    if (archive.empty()) {
        return read_bytes(path);
    }
    WarningLog unreported;
    return Archive(read_bytes(archive), 0, unreported).read("/" / path.lexically_relative(archive));
}

}  // namespace bindery::asset
