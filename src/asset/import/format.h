#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace bindery::asset {

enum class Format : uint8_t { Gltf, Zip, Stl, Ply, Obj, Fbx, ThreeMf, Collada, Step, Iges, Ifc };

/// Tells a file by its first bytes, or if those are ambiguous, by its name. What is nothing else is taken for glTF.
Format format_of(const std::filesystem::path& name, std::string_view start, uint64_t file_size);

/// Such as "STL".
std::string_view format_name(Format format);

}  // namespace bindery::asset
