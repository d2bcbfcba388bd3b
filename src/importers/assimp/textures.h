#pragma once

#include <assimp/scene.h>
#include <bindery/image.h>

#include "importers/import_job.h"

namespace bindery::importer {

/// A scene's images, by the paths that its materials give. One that cannot be used is a warning, and then counts as
/// absent.
class Textures {
public:
    enum class Alpha : uint8_t { Opaque, CutOut, Translucent };

    Textures(ImportJob& job, const aiScene& scene) : job_(job), scene_(scene) {}

    bool exists(const std::string& path) { return !encoded(path).span.empty(); }
    /// Exporters give both heights and normals as bump maps. Normals are mostly blue.
    bool is_normal_map(const std::string& path);

    /// The image as it is, if that is PNG or JPEG.
    std::optional<uint32_t> add(const std::string& path, bool clamps);
    /// The first image, with the second's alpha, or its grey if that is opaque. Either may be absent.
    std::optional<uint32_t> add_with_alpha(const std::string& color, const std::string& opacity, bool clamps);
    /// Of a texture that `add_with_alpha` has made.
    Alpha alpha_of(uint32_t texture) const { return alphas_.at(texture); }
    /// Two grey images, as glTF's blue and green. Either may be absent.
    std::optional<uint32_t> add_metallic_roughness(const std::string& metallic, const std::string& roughness,
                                                   bool clamps);

private:
    const Bytes& encoded(const std::string& path);
    Bytes read(const std::string& path);
    std::optional<Image> decode(const std::string& path);
    void warn(const Error& error);
    /// An image of the larger size, of `combine(first, second, second_has_alpha)` for each pixel. An absent one is
    /// white.
    template <class Combine>
    std::optional<uint32_t> add_combined(std::string_view use, const std::string& first, const std::string& second,
                                         bool clamps, const Combine& combine);

    ImportJob& job_;
    const aiScene& scene_;
    std::map<std::string, Bytes> files_;
    std::map<std::string, std::optional<uint32_t>> added_;  ///< By a text of all that made them.
    std::map<std::string, bool> normal_maps_;
    std::map<uint32_t, Alpha> alphas_;
};

}  // namespace bindery::importer
