#include "importers/assimp/meshes.h"

#include <bindery/material.h>

#include "importers/assimp/materials.h"
#include "importers/assimp/motion.h"

namespace bindery::importer {
namespace {

/// All faces have as many corners, as the meshes are sorted by that.
void add_faces(const aiMesh& source, MeshData& mesh) {
    const uint32_t arity = source.HasFaces() ? source.mFaces[0].mNumIndices : 1;
    mesh.topology = arity == 3 ? Topology::Triangles : arity == 2 ? Topology::Lines : Topology::Points;
    std::vector<uint32_t> indices;
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == arity && mesh.topology != Topology::Points) {
            indices.insert(indices.end(), face.mIndices, face.mIndices + arity);
        }
    }
    mesh.indices = Array<uint32_t>::copy_of(indices);
}

MeshData mesh_data_of(const aiMesh& source) {
    const size_t count = source.mNumVertices;
    const auto vectors = [&](const aiVector3D* values) {
        return Array<Vec3>::generate(values == nullptr ? 0 : count, [&](size_t i) { return vector_of(values[i]); });
    };
    MeshData mesh{.positions = vectors(source.mVertices), .normals = vectors(source.mNormals)};
    for (uint32_t set = 0; set < max_uv_sets && source.HasTextureCoords(set); ++set) {
        const aiVector3D* uvs = source.mTextureCoords[set];
        mesh.uvs.push_back(Array<Vec2>::generate(count, [&](size_t i) { return Vec2(uvs[i].x, 1 - uvs[i].y); }));
    }
    if (const aiColor4D* colors = source.mColors[0]) {
        mesh.colors = Array<asset::VertexColor>::generate(
            count, [&](size_t i) { return asset::vertex_color({colors[i].r, colors[i].g, colors[i].b, 1}); });
    }
    add_faces(source, mesh);
    return mesh;
}

/// Every primitive of a glTF mesh has all of its targets.
void add_morph_targets(const aiMesh& source, uint32_t count, MeshData& mesh) {
    for (uint32_t target = 0; target < count; ++target) {
        const aiAnimMesh* shape = target < source.mNumAnimMeshes ? source.mAnimMeshes[target] : nullptr;
        const bool fits = shape != nullptr && shape->HasPositions() && shape->mNumVertices == source.mNumVertices;
        mesh.morph_targets.push_back(Array<Vec3>::generate(source.mNumVertices, [&](size_t i) {
            return fits ? vector_of(shape->mVertices[i] - source.mVertices[i]) : Vec3(0);
        }));
    }
}

}  // namespace

void add_meshes(ImportJob& job, const aiScene& scene, const NodeList& nodes, const NodeNames& names) {
    Materials materials(job, scene);
    std::map<std::vector<const aiMesh*>, std::optional<uint32_t>> shared;
    for (uint32_t node = 0; node < nodes.size(); ++node) {
        std::vector<const aiMesh*> sources;
        for (const uint32_t index : std::span(nodes[node]->mMeshes, nodes[node]->mNumMeshes)) {
            sources.push_back(scene.mMeshes[index]);
        }
        const bool is_skinned = std::ranges::any_of(sources, &aiMesh::HasBones);
        const auto [mesh, is_new] = shared.try_emplace(sources);
        if (!sources.empty() && (is_new || is_skinned)) {
            std::vector<GltfWriter::Primitive> primitives;
            for (const aiMesh* source : sources) {
                MeshData data = mesh_data_of(*source);
                const uint32_t material = materials.find(source->mMaterialIndex, data);
                add_morph_targets(*source, morph_target_count(scene, *nodes[node]), data);
                primitives.push_back({std::move(data), material});
            }
            if (is_skinned) {
                job.writer.node(node).skin = add_skin(job, sources, primitives, node, names);
            }
            mesh->second = job.writer.add_mesh(sources[0]->mName.C_Str(), std::move(primitives));
        }
        job.writer.node(node).mesh = mesh->second;
    }
}

}  // namespace bindery::importer
