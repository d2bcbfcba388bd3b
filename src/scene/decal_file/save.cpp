#include <bindery/file.h>

#include <cmath>

#include "asset/files/archive.h"
#include "asset/gltf/resources.h"
#include "asset/json/json.h"
#include "asset/json/members.h"
#include "scene/checks.h"
#include "scene/decal_file/format.h"
#include "scene/paint/paint_images.h"

namespace bindery {
namespace scene::decal_file {
namespace {

namespace fs = std::filesystem;

/// The fewest digits that read back as the same number.
template <std::floating_point Number>
void append(std::string& out, Number number) {
    out += text("{}", number);
}

template <glm::length_t Length, class Scalar>
void append(std::string& out, const glm::vec<Length, Scalar>& vector) {
    for (int i = 0; i < Length; ++i) {
        out += i == 0 ? "[" : ", ";
        append(out, vector[i]);
    }
    out += ']';
}

void append_member(std::string& out, std::string_view key, const auto& value) {
    out.append(", \"").append(key).append("\": ");
    append(out, value);
}

void append_extras(std::string& out, const std::string& extras, std::span<const std::string_view> known) {
    for (const asset::RawMember& member :
         extras.empty() ? std::vector<asset::RawMember>() : asset::read_raw_members(extras)) {
        if (is_among(known, member.name)) {
            fail(ErrorCode::InvalidArgument, "found \"{}\" among the extras, expected only keys that the format lacks",
                 member.name);
        }
        out.append(", ").append(member.text);
    }
}

/// With the fewest decimals that give the same angle back, so that 60 degrees stay 60.
double to_degrees(float radians) {
    const double exact = radians * degrees_a_radian;
    for (const double scale : {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}) {
        if (const double rounded = std::round(exact * scale) / scale; to_radians(rounded) == radians) {
            return rounded;
        }
    }
    return exact;
}

/// FNV-1a, which unlike std::hash is the same in every release.
uint64_t hash(std::string_view bytes) {
    uint64_t value = 0xcbf29ce484222325;
    for (const char byte : bytes) {
        value = (value ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
    }
    return value;
}

/// The names that a file in this folder gives its images.
class ImageNames {
public:
    explicit ImageNames(const fs::path& folder) : folder_(fs::canonical(folder)) {}

    /// As JSON.
    const std::string& operator[](const std::string& name) {
        const auto [entry, is_new] = written_.try_emplace(name);
        if (is_new) {
            entry->second = asset::json_string(is_generated_image(name) ? name : bring_within(name));
        }
        return entry->second;
    }

private:
    std::string bring_within(const fs::path& image) const {
        const fs::path source = fs::weakly_canonical(fs::absolute(image));
        std::string name = source.lexically_relative(folder_).generic_string();
        // Reading takes a backslash for a slash.
        if (!is_within(source, folder_) || name.find('\\') != std::string::npos ||
            !asset::enclosing_archive(source).empty()) {
            name = copy(source);
        }
        read_bytes(folder_ / name);  // says why, if it cannot be read
        return is_generated_image(name) ? "./" + name : name;
    }

    /// Each source has one copy, which is kept up to date and outlasts it.
    std::string copy(const fs::path& source) const {
        std::string name =
            text("{}-{:016x}{}", source.stem().string(), hash(source.string()), source.extension().string());
        std::ranges::replace(name, '\\', '_');
        const fs::path target = folder_ / name;
        const bool has_copy = fs::is_regular_file(target);
        if (!has_copy || fs::exists(source) || !asset::enclosing_archive(source).empty()) {
            const Bytes bytes = asset::read_file_or_entry(source);
            if (!has_copy || !std::ranges::equal(bytes.span, read_bytes(target).span)) {
                write_file_atomically(target, bytes.span, Durability::OnDisk);
            }
        }
        return name;
    }

    fs::path folder_;
    std::unordered_map<std::string, std::string> written_;
};

void append_decal(std::string& out, const Decal& decal, ImageNames& names) {
    static const Decal defaults;
    for (const auto& [key, name] : image_keys) {
        if (!(decal.*name).empty()) {
            out.append(name == &Decal::image ? "{\"" : ", \"").append(key).append("\": ").append(names[decal.*name]);
        }
    }
    append_member(out, "position", decal.position);
    append_member(out, "direction", decal.direction);
    append_member(out, "up", decal.up);
    if (!decal.fov || decal.size != defaults.size) {
        append_member(out, "size", decal.size);
    }
    if (decal.fov) {
        append_member(out, "fov", to_degrees(*decal.fov));
    }
    append_member(out, "depth", decal.depth);
    append_member(out, "color", decal.color);
    if (decal.roughness != defaults.roughness) {
        append_member(out, "roughness", decal.roughness);
    }
    append_extras(out, decal.extras, decal_keys);
    out += '}';
}

/// A line for each decal, so that files compare well.
std::string to_json(const DecalFile& file, const fs::path& path) {
    if (file.decals.size() > max_decals) {
        throw Error(ErrorCode::LimitExceeded,
                    text("found {} decals, expected at most {}", file.decals.size(), max_decals), {}, path.string());
    }
    ImageNames names(folder_of(path));
    std::string out = text("{{\"version\": {}", version);
    out.reserve(256 * file.decals.size());
    if (!file.model.empty()) {
        out += text(", \"model\": {}", asset::json_string(file.model));
    }
    append_extras(out, file.extras, file_keys);
    out += ", \"decals\": [";
    for (size_t i = 0; i < file.decals.size(); ++i) {
        try {
            check_decal(file.decals[i]);
            out += i == 0 ? "\n  " : ",\n  ";
            append_decal(out, file.decals[i], names);
        } catch (const Error& error) {
            throw Error(error.code(), error.what(), text("/decals/{}", i), path.string());
        }
    }
    out += "\n]}\n";
    return out;
}

}  // namespace
}  // namespace scene::decal_file

void DecalFile::save(const std::filesystem::path& path) const {
    try {
        const std::string json = scene::decal_file::to_json(*this, path);
        write_file_atomically(path, std::as_bytes(std::span(json)), Durability::OnDisk);
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(ErrorCode::Io,
                    text("cannot write the file: {}: {}", error.path1().string(), error.code().message()), {},
                    path.string());
    }
}

}  // namespace bindery
