#include "asset/import/format.h"

#include <algorithm>
#include <array>
#include <optional>

#include "asset/gltf/container.h"
#include "asset/import/stl.h"
#include "asset/import/words.h"
#include "base/letter_case.h"
#include "base/parse.h"

namespace bindery::asset {
namespace {

std::optional<Format> format_by_extension(const std::filesystem::path& name) {
    using enum Format;
    constexpr auto formats = std::to_array<std::pair<std::string_view, Format>>({{".gltf", Gltf},
                                                                                 {".glb", Gltf},
                                                                                 {".vrm", Gltf},
                                                                                 {".stl", Stl},
                                                                                 {".ply", Ply},
                                                                                 {".obj", Obj},
                                                                                 {".fbx", Fbx},
                                                                                 {".3mf", ThreeMf},
                                                                                 {".dae", Collada},
                                                                                 {".step", Step},
                                                                                 {".stp", Step},
                                                                                 {".iges", Iges},
                                                                                 {".igs", Iges},
                                                                                 {".ifc", Ifc}});
    const std::string extension = folded(name.extension().string());
    const auto found = std::ranges::find(formats, extension, [](const auto& each) { return each.first; });
    return found == formats.end() ? std::nullopt : std::optional(found->second);
}

/// Of the formats that have one. `start` is in lower case.
std::optional<Format> format_by_signature(std::string_view start) {
    const auto holds = [&](std::string_view mark) { return start.find(mark) != std::string_view::npos; };
    const std::string_view first = Words(start, start).word();
    if (first == "ply") {
        return Format::Ply;
    }
    if (first == "kaydara" || start.starts_with("; fbx")) {
        return Format::Fbx;
    }
    if (first.starts_with("iso-10303-21")) {
        const std::string_view schema = start.substr(std::min(start.find("file_schema"), start.size()));
        return schema.substr(std::min(schema.find('\''), schema.size())).starts_with("'ifc") ? Format::Ifc
                                                                                             : Format::Step;
    }
    return first.starts_with('<') && holds("<collada") ? std::optional(Format::Collada) : std::nullopt;
}

/// For a file without a telling name.
Format guess_format(std::string_view start) {
    Words words(start, start);
    const std::string_view first = Words(words).word();
    if (first == "solid") {
        return Format::Stl;
    }
    // Column 73 names the section, and a number follows.
    if (start.size() > 80 && start[72] == 's' && start[79] == '1' && is_line_break(start[80])) {
        return Format::Iges;
    }
    for (std::string_view word = words.word(); !word.empty() && !first.starts_with('{'); word = words.word()) {
        if (word == "v" || word == "mtllib") {
            return Format::Obj;
        }
        words.line();
    }
    return Format::Gltf;
}

}  // namespace

Format format_of(const std::filesystem::path& name, std::string_view start, uint64_t file_size) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(start));
    if (start.starts_with("glTF") || start.empty()) {
        return Format::Gltf;
    }
    const std::optional<Format> named = format_by_extension(name);
    if (is_zip({bytes})) {
        return named == Format::ThreeMf ? Format::ThreeMf : Format::Zip;
    }
    if (has_binary_stl_size(start, file_size) && named.value_or(Format::Stl) == Format::Stl) {
        return Format::Stl;
    }
    if (named == Format::Gltf && trim_start(start).starts_with('{')) {
        return Format::Gltf;
    }
    const std::string head = folded(without_byte_order_mark(start.substr(0, size_t{1} << 14)));
    if (const std::optional<Format> format = format_by_signature(head)) {
        return *format;
    }
    return named ? *named : guess_format(head);
}

std::string_view format_name(Format format) {
    constexpr auto names = std::to_array<std::string_view>(
        {"glTF", "ZIP", "STL", "PLY", "OBJ", "FBX", "3MF", "COLLADA", "STEP", "IGES", "IFC"});
    static_assert(names.size() == static_cast<size_t>(Format::Ifc) + 1);
    return names.at(static_cast<size_t>(format));
}

}  // namespace bindery::asset
