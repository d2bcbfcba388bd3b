#include "asset/gltf/container.h"

#include <algorithm>
#include <array>

#include "asset/json/json.h"
#include "asset/limits.h"
#include "base/letter_case.h"
#include "base/parse.h"

namespace bindery::asset {
namespace {

using namespace std::string_view_literals;

constexpr size_t header_size = 12;
constexpr size_t chunk_header_size = 8;

/// Without a byte-order mark, or the zeros that some exporters pad with.
std::string_view trim_json(std::string_view json) {
    if (json.starts_with("\xEF\xBB\xBF")) {
        json.remove_prefix(3);
    }
    return json.substr(0, json.find_last_not_of(" \0"sv) + 1);
}

std::string describe_other_file(std::span<const std::byte> content) {
    struct Signature {
        std::string_view start;
        std::string_view name;
    };
    constexpr std::array signatures{
        Signature{"PK\x03\x04", "a ZIP archive"}, Signature{"\x1F\x8B", "gzip-compressed data"},
        Signature{"Kaydara FBX", "an FBX file"},  Signature{"BLENDER", "a Blender file"},
        Signature{"\x89PNG", "a PNG image"},      Signature{"\xFF\xD8\xFF", "a JPEG image"},
        Signature{"\xFF\xFE", "UTF-16 text"},     Signature{"\xFE\xFF", "UTF-16 text"},
    };
    if (content.empty()) {
        return "an empty file";
    }
    if (const std::string_view placeholder = describe_placeholder(content); !placeholder.empty()) {
        return std::string(placeholder);
    }
    for (const Signature& signature : signatures) {
        if (as_text(content).starts_with(signature.start)) {
            return std::string(signature.name);
        }
    }
    return "a file that starts with " + quote(as_text(content).substr(0, 16));
}

/// Checks the header, and returns the chunks that follow it.
Bytes glb_chunks(const Bytes& file) {
    if (file.span.size() < header_size) {
        fail(ErrorCode::Malformed, "the file is truncated: found {} bytes, expected a GLB header of {}",
             file.span.size(), header_size);
    }
    const auto version = read_as<uint32_t>(file.span.data() + 4);
    const auto length = read_as<uint32_t>(file.span.data() + 8);
    if (version != 2) {
        fail(ErrorCode::NotGltf, "found binary glTF {}.0, expected glTF 2.0", version);
    }
    if (length > file.span.size()) {
        fail(ErrorCode::Malformed, "the file is truncated: found {} bytes, expected the {} that its header states",
             file.span.size(), length);
    }
    if (length < header_size + chunk_header_size) {
        fail(ErrorCode::Malformed, "found a GLB length of {} bytes, expected room for a JSON chunk", length);
    }
    return file.slice(header_size, length - header_size);
}

Container open_glb(const Bytes& file) {
    Container container;
    Bytes rest = glb_chunks(file);
    for (size_t chunk = 0; rest.span.size() >= chunk_header_size && !container.binary; ++chunk) {
        const size_t length = read_as<uint32_t>(rest.span.data());
        const std::string_view type = as_text(rest.span.subspan(4, 4));
        const size_t room = rest.span.size() - chunk_header_size;
        if (length > room) {
            fail(ErrorCode::Malformed, "found a length of {} bytes for GLB chunk {}, expected at most the {} left",
                 length, chunk, room);
        }
        if (chunk == 0 && type != "JSON") {
            fail(ErrorCode::Malformed, "found a first GLB chunk of type {}, expected \"JSON\"", quote(type));
        }
        if (chunk == 0) {
            container.json = trim_json(as_text(rest.span.subspan(chunk_header_size, length)));
        } else if (type == "BIN\0"sv) {
            container.binary = rest.slice(chunk_header_size, length);
        }
        rest = rest.slice(chunk_header_size + length, room - length);
    }
    if (!trim_start(container.json).starts_with('{')) {
        fail(ErrorCode::Malformed, "found a JSON chunk that starts with {}, expected an object",
             quote(container.json.substr(0, 16)));
    }
    return container;
}

}  // namespace

std::string_view describe_placeholder(std::span<const std::byte> content) {
    constexpr size_t prefix_bytes = 256;
    const std::string start = folded(trim_start(trim_json(as_text(content).substr(0, prefix_bytes))));
    if (start.starts_with("version https://git-lfs")) {
        return "a Git LFS pointer (`git lfs pull` fetches the real file)";
    }
    if (start.starts_with("<!doctype html") || start.starts_with("<html")) {
        return "an HTML page (a download may have saved the page instead of the file)";
    }
    return {};
}

// It starts with an entry or, if it has none, with the end of its directory.
bool is_zip(const Bytes& file) {
    return as_text(file.span).starts_with("PK\x03\x04") || as_text(file.span).starts_with("PK\x05\x06");
}

Container open_container(const Bytes& file) {
    if (as_text(file.span).starts_with("glTF")) {
        return open_glb(file);
    }
    return {.json = open_json(file, ErrorCode::NotGltf,
                              "glTF 2.0 as UTF-8 JSON or GLB, or another model with the extension of its format")};
}

uint64_t container_size(const Bytes& start, uint64_t file_size) {
    if (as_text(start.span).starts_with("glTF")) {
        return std::max<uint64_t>(read_as<uint32_t>(start.span.data() + 8), header_size);
    }
    open_container(start);
    if (file_size > limits::json_bytes) {
        fail(ErrorCode::LimitExceeded, "found {} bytes of JSON, expected at most {}", file_size, limits::json_bytes);
    }
    return file_size;
}

std::string_view open_json(const Bytes& file, ErrorCode code, std::string_view expected) {
    const std::string_view json = trim_json(as_text(file.span));
    if (!trim_start(json).starts_with('{')) {
        fail(code, "found {}, expected {}", describe_other_file(file.span), expected);
    }
    return json;
}

}  // namespace bindery::asset
