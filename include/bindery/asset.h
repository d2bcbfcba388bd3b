#pragma once

#include <bindery/math.h>
#include <bindery/warning.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace bindery {

namespace asset {
struct Model;
}

/// Of the files that `load` reads, in lower case. glTF comes first, and archives last. A browser reads the first five,
/// and archives.
inline constexpr auto model_extensions =
    std::to_array<std::string_view>({".glb", ".gltf", ".vrm", ".stl", ".ply", ".obj", ".fbx", ".3mf", ".dae", ".step",
                                     ".stp", ".iges", ".igs", ".ifc", ".ifczip", ".zip"});

struct LoadOptions {
    /// URIs may not leave this folder. By default it is the model's own; a model in memory has none.
    std::filesystem::path asset_root;
    /// The most memory that decompressed and converted data may take, and likewise Draco's scratch memory, posed
    /// vertices and what a ZIP archive unpacks to. 0 keeps the limits in docs/limits.md, which grow with the file.
    uint64_t max_decoded_bytes = 0;
    /// What the process that imports a format other than glTF, STL and PLY may take. Again 0 keeps the usual limit.
    double max_import_seconds = 0;
    uint64_t max_import_bytes = 0;
    /// The size of the cache of slow conversions, in the user's cache folder. 0 turns it off.
    uint64_t max_cache_bytes = uint64_t{2} << 30;
};

/// What a file holds. Lists are in the file's order, and an unnamed entry has an empty name.
struct AssetInfo {
    struct Animation {
        std::string name;
        double duration = 0.0;  ///< Seconds.
    };

    std::string generator;
    std::string copyright;
    uint64_t nodes = 0;
    uint64_t meshes = 0;
    uint64_t primitives = 0;
    uint64_t vertices = 0;   ///< Stored, however many nodes show them.
    uint64_t triangles = 0;  ///< Likewise.
    uint64_t materials = 0;
    uint64_t textures = 0;
    uint64_t images = 0;
    uint64_t skins = 0;
    uint64_t lights = 0;
    std::vector<std::string> scenes;
    std::vector<std::string> cameras;
    std::vector<Animation> animations;
    std::vector<std::string> variants;
    std::vector<std::string> extensions_used;
    std::vector<std::string> extensions_required;
    std::vector<std::string> extensions_ignored;  ///< Those of `extensions_used` that Bindery does not read.
    std::vector<std::string> xmp_packets;         ///< KHR_xmp_json_ld, each as JSON text.
    /// The buffers and images that its URIs name, with the images that it needs and lacks: absolute, and sorted.
    /// Empty for a model in a ZIP archive.
    std::vector<std::filesystem::path> files;
    std::vector<Warning> warnings;
    /// The direction that the model's front faces. glTF says +Z; a VRM 0.x avatar faces -Z.
    DVec3 front{0, 0, 1};
};

/// A model, parsed and checked. It never changes: copies share it, and any thread may use it.
class Asset {
public:
    explicit Asset(std::shared_ptr<const asset::Model> model) : model_(std::move(model)) {}

    const AssetInfo& info() const;
    /// For Bindery's own use.
    const std::shared_ptr<const asset::Model>& model() const { return model_; }

private:
    std::shared_ptr<const asset::Model> model_;
};

/// Reads a model in any format of docs/formats.md, or a ZIP archive that holds one. Its files may be changed or deleted
/// afterwards. An image that cannot be used gives a warning: here, or in FrameStats if that shows only when it is
/// decoded.
Asset load(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads such a file that is already in memory.
Asset load(std::vector<std::byte> content, const LoadOptions& options = {});

/// Saves a model of any format as one GLB file, with its images, turned so that `up` becomes +Y. Returns the warnings
/// of loading it. The file appears whole or not at all.
std::vector<Warning> convert(const std::filesystem::path& model, const std::filesystem::path& glb,
                             const LoadOptions& options = {}, const DVec3& up = {0, 1, 0});

}  // namespace bindery
