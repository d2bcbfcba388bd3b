#include "importers/assimp/motion.h"

#include <set>

namespace bindery::importer {
namespace {

struct Joints {
    /// A node is a joint once, with the matrix that it was first given.
    uint16_t add(uint32_t node, Mat4 inverse_bind) {
        const auto [known, is_new] = places.try_emplace(node, nodes.size());
        if (is_new) {
            nodes.push_back(node);
            inverse_bind[0][3] = inverse_bind[1][3] = inverse_bind[2][3] = 0;
            inverse_bind[3][3] = 1;
            matrices.insert(matrices.end(), glm::value_ptr(inverse_bind), glm::value_ptr(inverse_bind) + 16);
        }
        if (known->second > UINT16_MAX) {
            fail(ErrorCode::LimitExceeded, "found a mesh with more than {} bones", UINT16_MAX + 1);
        }
        return known->second;
    }

    std::map<uint32_t, size_t> places;
    std::vector<uint32_t> nodes;
    std::vector<float> matrices;
};

/// It replaces the weakest of the four, or adds to its own joint's.
void add_influence(std::array<uint16_t, 4>& joints, Vec4& weights, uint16_t joint, float weight) {
    int weakest = 0;
    for (int i = 0; i < 4; ++i) {
        if (joints.at(i) == joint && weights[i] > 0) {
            weights[i] += weight;
            return;
        }
        weakest = weights[i] < weights[weakest] ? i : weakest;
    }
    if (weight > weights[weakest]) {
        joints.at(weakest) = joint;
        weights[weakest] = weight;
    }
}

/// Builds one glTF animation.
class Clip {
public:
    Clip(GltfWriter& writer, const aiAnimation& source)
        : writer_(writer), ticks_per_second_(source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25) {}

    /// `append(key, values)` adds a key's numbers. glTF's times start at 0 or later, and rise.
    template <class Key, class Append>
    void add(uint32_t node, const std::string& path, uint32_t components, std::span<Key> keys, const Append& append) {
        std::vector<float> times;
        std::vector<float> values;
        for (const Key& key : keys) {
            const auto time = static_cast<float>(key.mTime / ticks_per_second_);
            if (times.empty() || (time > times.back() && std::isfinite(time))) {
                times.push_back(time > 0 && std::isfinite(time) ? time : 0);
                append(key, values);
            }
        }
        if (times.empty() || !targets_.emplace(node, path).second) {
            return;
        }
        const JsonText target = JsonText().add_number("node", node).add_string("path", path);
        channels_.add(JsonText().add_number("sampler", samplers_.size()).add("target", target).text());
        JsonText sampler;
        sampler.add_number("input", writer_.add_floats(times, 1))
            .add_number("output", writer_.add_floats(values, components));
        samplers_.add(sampler.text());
    }

    void finish(std::string_view name) {
        if (channels_.size() > 0) {
            writer_.add("animations",
                        JsonText().add_string("name", name).add("channels", channels_).add("samplers", samplers_));
        }
    }

private:
    GltfWriter& writer_;
    double ticks_per_second_;
    JsonText channels_ = JsonText::array();
    JsonText samplers_ = JsonText::array();
    std::set<std::pair<uint32_t, std::string>> targets_;
};

void add_transform_channels(Clip& clip, uint32_t node, const aiNodeAnim& channel) {
    const auto vector = [](const aiVectorKey& key, std::vector<float>& values) {
        values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
    };
    clip.add(node, "translation", 3, std::span(channel.mPositionKeys, channel.mNumPositionKeys), vector);
    clip.add(node, "scale", 3, std::span(channel.mScalingKeys, channel.mNumScalingKeys), vector);
    clip.add(node, "rotation", 4, std::span(channel.mRotationKeys, channel.mNumRotationKeys),
             [](const aiQuatKey& key, std::vector<float>& values) {
                 const Quat turn = glm::normalize(Quat(key.mValue.w, key.mValue.x, key.mValue.y, key.mValue.z));
                 values.insert(values.end(), {turn.x, turn.y, turn.z, turn.w});
             });
}

void add_morph_channel(Clip& clip, uint32_t node, uint32_t targets, const aiMeshMorphAnim& channel) {
    clip.add(node, "weights", 1, std::span(channel.mKeys, channel.mNumKeys),
             [&](const aiMeshMorphKey& key, std::vector<float>& values) {
                 values.resize(values.size() + targets);
                 for (uint32_t i = 0; i < key.mNumValuesAndWeights; ++i) {
                     if (key.mValues[i] < targets) {
                         std::span(values).last(targets)[key.mValues[i]] = static_cast<float>(key.mWeights[i]);
                     }
                 }
             });
}

void add_bone(const aiBone& bone, uint16_t joint, MeshData& mesh) {
    for (const aiVertexWeight& weight : std::span(bone.mWeights, bone.mNumWeights)) {
        if (weight.mVertexId < mesh.positions.size() && weight.mWeight > 0) {
            add_influence(mesh.joints[weight.mVertexId], mesh.weights[weight.mVertexId], joint,
                          std::min(weight.mWeight, 1e6F));
        }
    }
}

}  // namespace

uint32_t morph_target_count(const aiScene& scene, const aiNode& node) {
    uint32_t count = 0;
    for (const uint32_t mesh : std::span(node.mMeshes, node.mNumMeshes)) {
        count = std::max(count, scene.mMeshes[mesh]->mNumAnimMeshes);
    }
    return count;
}

uint32_t add_skin(ImportJob& job, std::span<const aiMesh* const> sources, std::span<GltfWriter::Primitive> primitives,
                  uint32_t node, const NodeNames& names) {
    Joints joints;
    for (size_t part = 0; part < sources.size(); ++part) {
        MeshData& mesh = primitives[part].data;
        const size_t count = mesh.positions.size();
        mesh.joints = Array<std::array<uint16_t, 4>>::generate(count, [](size_t) { return std::array<uint16_t, 4>{}; });
        mesh.weights = Array<Vec4>::generate(count, [](size_t) { return Vec4(0); });
        for (const aiBone* bone : std::span(sources[part]->mBones, sources[part]->mNumBones)) {
            if (const std::optional<uint32_t> bone_node = names.find(bone->mName.C_Str())) {
                add_bone(*bone, joints.add(*bone_node, matrix_of(bone->mOffsetMatrix)), mesh);
            }
        }
        // A vertex without a bone follows its own node.
        for (size_t i = 0; i < count; ++i) {
            if (mesh.weights[i] == Vec4(0)) {
                add_influence(mesh.joints[i], mesh.weights[i], joints.add(node, Mat4(1)), 1);
            }
            mesh.weights[i] /= glm::dot(mesh.weights[i], Vec4(1));
        }
    }
    return job.writer.add("skins", JsonText()
                                       .add_indices("joints", joints.nodes)
                                       .add_number("inverseBindMatrices", job.writer.add_floats(joints.matrices, 16)));
}

void add_animations(ImportJob& job, const aiScene& scene, const NodeList& nodes, const NodeNames& names) {
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
        Clip clip(job.writer, *animation);
        for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels)) {
            if (const std::optional<uint32_t> node = names.find(channel->mNodeName.C_Str())) {
                add_transform_channels(clip, *node, *channel);
            }
        }
        for (const aiMeshMorphAnim* channel :
             std::span(animation->mMorphMeshChannels, animation->mNumMorphMeshChannels)) {
            // For FBX, a star and the number of the geometry follow the node's name.
            const std::string_view name = channel->mName.C_Str();
            const std::optional<uint32_t> node = names.find(name.substr(0, name.rfind('*')));
            if (node && job.writer.node(*node).mesh && morph_target_count(scene, *nodes[*node]) > 0) {
                add_morph_channel(clip, *node, morph_target_count(scene, *nodes[*node]), *channel);
            }
        }
        clip.finish(animation->mName.C_Str());
    }
}

}  // namespace bindery::importer
