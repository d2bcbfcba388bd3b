#pragma once

// Builds glTF files in code:
//
//     GltfBuilder gltf;
//     const int positions = gltf.accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
//     const int mesh = gltf.mesh(json(R"("attributes": {"POSITION": $})", positions));
//     gltf.add("nodes", json(R"({"mesh": $})", mesh));
//     const Asset asset = gltf.load();

#include <bindery/asset.h>

#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace bindery::test {

/// Replaces each $ in the pattern with the next value: a number, or text that goes in as it is.
template <class... Values>
std::string json(std::string pattern, const Values&... values) {
    size_t at = 0;
    [[maybe_unused]] const auto insert = [&]<class T>(const T& value) {
        std::string spelled;
        if constexpr (std::is_arithmetic_v<T>) {
            spelled = std::to_string(value);
        } else {
            spelled = value;
        }
        at = pattern.find('$', at);
        pattern.replace(at, 1, spelled);
        at += spelled.size();
    };
    (insert(values), ...);
    return pattern;
}

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    const auto* first = reinterpret_cast<const char*>(values.data());
    return {first, first + values.size() * sizeof(T)};
}

inline std::vector<std::byte> to_bytes(std::string_view content) {
    const auto* first = reinterpret_cast<const std::byte*>(content.data());
    return {first, first + content.size()};
}

inline std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string encoded;
    for (size_t start = 0; start < bytes.size(); start += 3) {
        const std::string_view group = bytes.substr(start, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < group.size(); ++i) {
            bits |= uint32_t{static_cast<uint8_t>(group[i])} << (16 - 8 * i);
        }
        for (size_t i = 0; i < 4; ++i) {
            encoded += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
        }
    }
    return encoded;
}

/// A GLB of these two chunks; without a BIN chunk if `binary` is empty.
inline std::string pack_glb(std::string text, std::string binary) {
    const auto chunk = [](std::string& content, uint32_t type, char padding) {
        content.resize((content.size() + 3) / 4 * 4, padding);
        return bytes_of<uint32_t>({static_cast<uint32_t>(content.size()), type}) + content;
    };
    const std::string chunks = chunk(text, 0x4E4F534A, ' ') + (binary.empty() ? "" : chunk(binary, 0x4E4942, '\0'));
    return "glTF" + bytes_of<uint32_t>({2, static_cast<uint32_t>(chunks.size() + 12)}) + chunks;
}

/// Functions that add something return its index. A `more` argument is further members, such as R"("byteStride": 8)".
class GltfBuilder {
public:
    /// Appends JSON text to one of the root's arrays.
    int add(const std::string& list, std::string entry) {
        lists_[list].push_back(std::move(entry));
        return static_cast<int>(lists_[list].size() - 1);
    }

    /// Sets any other member of the root to JSON text.
    void set(const std::string& member, std::string value) { members_[member] = std::move(value); }

    /// A view of new bytes in buffer 0, which the builder describes itself. They start at a multiple of four.
    int view(std::string_view bytes, const std::string& more = "") {
        const size_t offset = append(bytes);
        return add("bufferViews",
                   json(R"({"buffer": 0, "byteOffset": $, "byteLength": $$})", offset, bytes.size(), after(more)));
    }

    /// Adds bytes to buffer 0 without a view, and returns their offset.
    size_t append(std::string_view bytes) {
        binary_.resize((binary_.size() + 3) / 4 * 4);
        binary_ += bytes;
        return binary_.size() - bytes.size();
    }

    /// An accessor and its view, for components of type T. `type` is "SCALAR", "VEC2" to "VEC4" or "MAT4".
    template <class T>
    int accessor(const std::string& type, const std::vector<T>& components, const std::string& more = "") {
        const size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
        return add("accessors",
                   json(R"({"bufferView": $, "componentType": $, "type": "$", "count": $$})",
                        view(bytes_of(components)), component_type<T>(), type, components.size() / width, after(more)));
    }

    /// A mesh of one primitive that has these members.
    int mesh(const std::string& primitive, const std::string& more = "") {
        return add("meshes", json(R"({"primitives": [{$}]$})", primitive, after(more)));
    }

    /// A texture and its image, from an encoded file.
    int texture(std::string_view encoded, const std::string& more = "") {
        const int image = add("images", json(R"({"bufferView": $})", view(encoded)));
        return add("textures", json(R"({"source": $$})", image, after(more)));
    }

    const std::string& binary() const { return binary_; }
    /// A .gltf file that finds `binary()` at this URI.
    std::string gltf(const std::string& uri) const { return document(json(R"("uri": "$")", uri)); }
    /// A .gltf file with a data URI.
    std::string gltf() const { return gltf("data:application/octet-stream;base64," + base64(binary_)); }
    std::string glb() const { return pack_glb(document(""), binary_); }
    Asset load(const LoadOptions& options = {}) const { return bindery::load(to_bytes(glb()), options); }

private:
    template <class T>
    static int component_type() {
        if constexpr (std::is_same_v<T, float>) {
            return 5126;
        } else {
            return 5120 + (sizeof(T) == 4 ? 4 : sizeof(T) == 2 ? 2 : 0) + (std::is_unsigned_v<T> ? 1 : 0);
        }
    }

    static std::string after(const std::string& more) { return more.empty() ? "" : ", " + more; }

    std::string document(const std::string& buffer_members) const {
        std::map<std::string, std::vector<std::string>> lists = lists_;
        if (!binary_.empty()) {
            std::vector<std::string>& buffers = lists["buffers"];
            buffers.insert(buffers.begin(), json(R"({"byteLength": $$})", binary_.size(), after(buffer_members)));
        }
        std::string text;
        for (const auto& [name, value] : members_) {
            text += json(R"($"$": $)", text.empty() ? "{" : ", ", name, value);
        }
        for (const auto& [name, entries] : lists) {
            text += json(R"(, "$": [)", name);
            for (const std::string& entry : entries) {
                text += entry;
                text += &entry == &entries.back() ? ']' : ',';
            }
        }
        return text + '}';
    }

    std::map<std::string, std::string> members_{{"asset", R"({"version": "2.0"})"}};
    std::map<std::string, std::vector<std::string>> lists_;
    std::string binary_;
};

}  // namespace bindery::test
