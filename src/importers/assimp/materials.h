#pragma once

#include "importers/assimp/textures.h"

namespace bindery::importer {

/// Turns assimp's materials, which are mostly Phong's, into the nearest of glTF's.
class Materials {
public:
    Materials(ImportJob& job, const aiScene& scene) : job_(job), scene_(scene), textures_(job, scene) {}

    /// glTF's material for one of assimp's on this mesh, without the textures that the mesh has no coordinates for.
    uint32_t find(uint32_t index, const MeshData& mesh);

private:
    void add_textures(const aiMaterial& source, size_t uv_sets, GltfWriter::Material& material);

    ImportJob& job_;
    const aiScene& scene_;
    Textures textures_;
};

}  // namespace bindery::importer
