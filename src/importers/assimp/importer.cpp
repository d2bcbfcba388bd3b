// OBJ, FBX and COLLADA, through assimp.

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <assimp/Importer.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <iterator>
#include <sstream>

#include "base/letter_case.h"
#include "importers/assimp/meshes.h"
#include "importers/assimp/motion.h"

namespace bindery::importer {
namespace {

/// Gives assimp the model under a name of ours, and any other file through the parent.
class ParentFiles final : public Assimp::IOSystem {
public:
    explicit ParentFiles(ImportJob& job)
        : job_(job), name_("<model>." + (job.format == "COLLADA" ? "dae" : folded(job.format))) {
        const std::string_view content = job.content();
        files_[name_] = Bytes{std::as_bytes(std::span(content))};
    }

    const std::string& model_name() const { return name_; }

    bool Exists(const char* name) const override { return find(name).has_value(); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::optional<Bytes>& file = find(name);
        return file ? new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(file->span.data()), file->span.size())
                    : nullptr;
    }

    /// assimp tries several spellings of a name, so this is only for a model that got none of its other files.
    void warn_of_missing() const {
        if (!first_failure_.empty() &&
            std::ranges::count_if(files_, [](const auto& file) { return file.second.has_value(); }) == 1) {
            job_.warnings.add("missing-file", "", first_failure_ + "; its materials are plain grey");
        }
    }

private:
    const std::optional<Bytes>& find(const std::string& name) const {
        const auto [file, is_new] = files_.try_emplace(name);
        try {
            if (is_new && name.find("<model>") == std::string::npos) {
                file->second = job_.read(name);
            }
        } catch (const Error& error) {
            first_failure_ = first_failure_.empty() ? error.cause() : first_failure_;
        }
        return file->second;
    }

    ImportJob& job_;
    std::string name_;
    mutable std::map<std::string, std::optional<Bytes>> files_;
    mutable std::string first_failure_;
};

/// From the file's GlobalSettings. Its unit is a number of centimetres.
DMat4 gltf_from_fbx(const aiMetadata& settings) {
    DMat4 turn(0);
    turn[3][3] = 1;
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int32_t axis = row;
        int32_t sign = 1;
        settings.Get(name, axis);
        settings.Get(name + "Sign", sign);
        turn[std::clamp(axis, 0, 2)][row++] = sign < 0 ? -1 : 1;
    }
    ai_real centimetres = 1;
    settings.Get("UnitScaleFactor", centimetres);
    return glm::scale(glm::determinant(turn) == 0 ? DMat4(1) : turn,
                      DVec3(centimetres > 0 ? centimetres / 100.0 : 0.01));
}

/// To metres and +Y. assimp does that itself for COLLADA, and OBJ says nothing of either.
DMat4 root_matrix(const ImportJob& job, const aiScene& scene) {
    return job.format == "FBX" && scene.mMetaData != nullptr ? gltf_from_fbx(*scene.mMetaData)
                                                             : matrix_of(scene.mRootNode->mTransformation);
}

/// The user's own properties. assimp also lists those that FBX gives every node.
JsonText extras_of(const aiNode& node) {
    constexpr auto standard =
        std::to_array<std::string_view>({"DefaultAttributeIndex", "InheritType", "currentUVSet", "MaxHandle",
                                         "QuaternionInterpolate", "lockInfluenceWeights"});
    JsonText extras;
    const aiMetadata* data = node.mMetaData;
    for (uint32_t i = 0; data != nullptr && i < data->mNumProperties; ++i) {
        const std::string_view key = data->mKeys[i].C_Str();
        if (std::ranges::count(standard, key) > 0) {
            continue;
        }
        const auto add_if_number = [&](auto value) {
            if (data->Get(i, value)) {
                extras.add_number(key, static_cast<double>(value));
            }
        };
        add_if_number(int32_t{});
        add_if_number(float{});
        add_if_number(double{});
        if (aiString words; data->Get(i, words)) {
            extras.add_string(key, words.C_Str());
        }
    }
    return extras;
}

/// Parents come before their children.
NodeList add_nodes(ImportJob& job, const aiScene& scene) {
    NodeList nodes{scene.mRootNode};
    job.writer.add_node({.matrix = root_matrix(job, scene)});
    for (uint32_t parent = 0; parent < nodes.size(); ++parent) {
        for (const aiNode* child : std::span(nodes[parent]->mChildren, nodes[parent]->mNumChildren)) {
            nodes.push_back(child);
            job.writer.add_node({.name = child->mName.C_Str(),
                                 .parent = parent,
                                 .matrix = matrix_of(child->mTransformation),
                                 .extras = extras_of(*child)});
        }
    }
    return nodes;
}

/// OBJ states no length, so a cut shows only where it leaves a vertex or a face incomplete. assimp passes that over.
void check_last_statement(std::string_view obj) {
    std::istringstream line(std::string(obj.substr(obj.find_last_of("\r\n") + 1)));
    const std::vector<std::string> words(std::istream_iterator<std::string>(line), {});
    if (!words.empty() && words.size() < 4 && (words[0] == "v" || words[0] == "vn" || words[0] == "f")) {
        fail(ErrorCode::Malformed, R"(the file is truncated: it ends within a "{}" statement)", words[0]);
    }
}

}  // namespace

void import_model(ImportJob& job) {
    ImportJob::forbid_opening_files();
    if (job.content().starts_with("Kaydara FBX Binary   ")) {
        fail(ErrorCode::Malformed,
             "the FBX file is damaged: its zero bytes have become spaces, as when a text editor saves it");
    }
    if (job.format == "OBJ") {
        check_last_statement(job.content());
    }
    Assimp::Importer importer;
    auto* files = new ParentFiles(job);
    importer.SetIOHandler(files);  // which owns it
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    constexpr unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                               aiProcess_JoinIdenticalVertices | aiProcess_TransformUVCoords;
    const aiScene* scene = importer.ReadFile(files->model_name(), 0);
    // Those steps refuse a point cloud, which needs none of them.
    if (scene != nullptr && (scene->mNumMeshes != 1 || scene->mMeshes[0]->HasFaces())) {
        scene = importer.ApplyPostProcessing(steps);
    }
    if (scene == nullptr || scene->mRootNode == nullptr) {
        fail(ErrorCode::Malformed, "the {} file is damaged or unsupported; assimp says: {}", job.format,
             std::string_view(importer.GetErrorString()).substr(0, 300));
    }
    files->warn_of_missing();
    // The writer refers to its embedded images, so it stays until the process ends.
    scene = importer.GetOrphanedScene();
    const NodeList nodes = add_nodes(job, *scene);
    const NodeNames names(nodes);
    add_meshes(job, *scene, nodes, names);
    add_animations(job, *scene, nodes, names);
}

}  // namespace bindery::importer
