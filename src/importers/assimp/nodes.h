#pragma once

#include <assimp/scene.h>

#include <glm/gtc/type_ptr.hpp>

#include "importers/import_job.h"

namespace bindery::importer {

/// assimp's nodes, at the indices that they have in the glTF file.
using NodeList = std::vector<const aiNode*>;

/// Bones and animation channels name their nodes.
class NodeNames {
public:
    explicit NodeNames(const NodeList& nodes) {
        for (uint32_t index = 1; index < nodes.size(); ++index) {
            indices_.try_emplace(nodes[index]->mName.C_Str(), index);
        }
    }

    std::optional<uint32_t> find(std::string_view name) const {
        const auto found = indices_.find(name);
        return found == indices_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::map<std::string_view, uint32_t> indices_;
};

inline DMat4 matrix_of(const aiMatrix4x4& rows) {
    return glm::transpose(read_as<Mat4>(&rows));
}

inline Vec3 vector_of(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

}  // namespace bindery::importer
