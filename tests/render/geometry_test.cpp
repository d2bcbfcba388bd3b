// Geometry in each of glTF's forms, against its plain twin.

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "stage.h"
#include "support/gltf_builder.h"

namespace bindery::test {
namespace {

using Geometry = OnEveryPath;
BINDERY_ON_PATHS(Geometry, compute, hardware, instanced);

constexpr Size size{96, 96};

template <class Vector>
std::vector<float> flatten(const std::vector<Vector>& vectors) {
    std::vector<float> floats;
    for (const Vector& vector : vectors) {
        floats.insert(floats.end(), &vector[0], &vector[0] + Vector::length());
    }
    return floats;
}

Image picture_of(Renderer& renderer, Scene scene, const Camera& camera) {
    scene.add_node({.transform = {.rotation = Quat(Vec3(-0.4F, 0.5F, 0))},
                    .light = Light{.type = LightType::Directional, .intensity = 3}});
    return renderer.render(scene, camera, size, plain_look());
}

void expect_twins(Renderer& renderer, const GltfBuilder& gltf, MeshPart twin, const Camera& camera) {
    Scene plain;
    add(plain, std::move(twin), {.metallic = 0});
    const Image expected = picture_of(renderer, std::move(plain), camera);
    EXPECT_GT(coverage(expected), 0.1);
    EXPECT_GT(psnr(picture_of(renderer, Scene(gltf.load()), camera), expected), 50);
}

GltfBuilder with_matte_material() {
    GltfBuilder gltf;
    gltf.add("materials", R"({"pbrMetallicRoughness": {"metallicFactor": 0}})");
    return gltf;
}

// 300 joints in two sets of weights and 12 targets, posed far outside the bounds at rest.
TEST_P(Geometry, SkinsAndMorphsFollowTheSpecification) {
    constexpr size_t joints = 300;
    constexpr int targets = 12;
    std::mt19937 random(7);
    const MeshPart rest = sphere(10);
    MeshPart posed = rest;
    GltfBuilder gltf = with_matte_material();

    std::string target_list;
    std::string weight_list;
    for (int target = 0; target < targets; ++target) {
        const float weight = static_cast<float>(target % 5) * 0.25F - 0.25F;
        const Vec3 stretch = uniform_vector(random, -0.15F, 0.15F);
        std::vector<Vec3> moves;
        for (size_t i = 0; i < rest.positions.size(); ++i) {
            moves.push_back(rest.positions[i] * stretch);
            posed.positions[i] += weight * moves.back();
            posed.normals[i] += weight * moves.back();
        }
        const int accessor = gltf.accessor("VEC3", flatten(moves));
        target_list += json(R"(${"POSITION": $, "NORMAL": $})", target > 0 ? "," : "", accessor, accessor);
        weight_list += json("$$", target > 0 ? "," : "", weight);
    }

    std::vector<Mat4> matrices;
    std::vector<Vec4> inverse_binds;
    std::string joint_list;
    for (size_t joint = 0; joint < joints; ++joint) {
        const Vec3 place = glm::round(uniform_vector(random, -0.2F, 0.2F) * 64.0F) / 64.0F + Vec3(40, 0, 0);
        const Mat4 inverse_bind = glm::rotate(glm::translate(Mat4(1), uniform_vector(random, -0.1F, 0.1F)), 0.7F,
                                              uniform_vector(random, 0.5F, 1));
        const int node =
            gltf.add("nodes", json(R"({"translation": [$, $, $], "scale": [1, 1.5, 1]})", place.x, place.y, place.z));
        matrices.push_back(glm::scale(glm::translate(Mat4(1), place), {1, 1.5F, 1}) * inverse_bind);
        inverse_binds.insert(inverse_binds.end(), {inverse_bind[0], inverse_bind[1], inverse_bind[2], inverse_bind[3]});
        joint_list += json("$$", joint > 0 ? "," : "", node);
    }
    std::array<std::vector<uint16_t>, 2> joint_sets;
    for (size_t i = 0; i < rest.positions.size(); ++i) {
        Mat4 skin(0);
        for (size_t influence = 0; influence < 8; ++influence) {
            skin += 0.125F * matrices[joint_sets[influence / 4].emplace_back(random() % joints)];
        }
        posed.positions[i] = skin * Vec4(posed.positions[i], 1);
        posed.normals[i] = glm::normalize(glm::transpose(glm::inverse(glm::mat3(skin))) * posed.normals[i]);
    }

    const int weights = gltf.accessor("VEC4", std::vector(4 * rest.positions.size(), 0.125F));
    const int positions = gltf.accessor("VEC3", flatten(rest.positions));
    const int mesh = gltf.mesh(
        json(
            R"("attributes": {"POSITION": $, "NORMAL": $, "JOINTS_0": $, "WEIGHTS_0": $, "JOINTS_1": $, "WEIGHTS_1": $},
                "indices": $, "material": 0, "targets": [$])",
            positions, positions, gltf.accessor("VEC4", joint_sets[0]), weights, gltf.accessor("VEC4", joint_sets[1]),
            weights, gltf.accessor("SCALAR", rest.indices), target_list),
        json(R"("weights": [$])", weight_list));
    gltf.add("skins", json(R"({"joints": [$], "inverseBindMatrices": $})", joint_list,
                           gltf.accessor("MAT4", flatten(inverse_binds))));
    // A skinned mesh ignores its own node's transform.
    gltf.add("nodes", json(R"({"mesh": $, "skin": 0, "translation": [0, 99, 0]})", mesh));
    expect_twins(renderer(), gltf, posed, Camera::look_at({40, 0, 5}, {40, 0, 0}));
}

// Each vertex is 16 bytes: a position of three shorts, a normal of three bytes and a colour of three, each padded.
GltfBuilder interleaved_sphere(MeshPart& twin) {
    std::string vertices;
    twin.colors.clear();
    for (size_t i = 0; i < twin.positions.size(); ++i) {
        const glm::i16vec3 position(twin.positions[i] * 32767.0F);
        const glm::i8vec3 normal(twin.normals[i] * 127.0F);
        const glm::u8vec3 color(glm::abs(twin.normals[i]) * 255.0F);
        vertices += bytes_of<int16_t>({position.x, position.y, position.z, -1}) +
                    bytes_of<int8_t>({normal.x, normal.y, normal.z, -1}) +
                    bytes_of<uint8_t>({color.x, color.y, color.z, 0});
        twin.positions[i] = Vec3(position) / 32767.0F;
        twin.normals[i] = Vec3(normal) / 127.0F;
        twin.colors.emplace_back(Vec3(color) / 255.0F, 1);
    }
    GltfBuilder gltf;
    gltf.add("materials", R"({"pbrMetallicRoughness": {"metallicFactor": 0}, "alphaMode": "MASK"})");
    gltf.set("extensionsUsed", R"(["KHR_mesh_quantization"])");
    const int view = gltf.view(vertices, R"("byteStride": 16)");
    const auto attribute = [&](int offset, int type) {
        return gltf.add(
            "accessors",
            json(
                R"({"bufferView": $, "byteOffset": $, "componentType": $, "normalized": true, "type": "VEC3", "count": $})",
                view, offset, type, twin.positions.size()));
    };
    const int mesh =
        gltf.mesh(json(R"("attributes": {"POSITION": $, "NORMAL": $, "COLOR_0": $}, "indices": $, "material": 0)",
                       attribute(0, 5122), attribute(8, 5120), attribute(12, 5121),
                       gltf.accessor("SCALAR", std::vector<uint16_t>(twin.indices.begin(), twin.indices.end()))));
    gltf.add("nodes", json(R"({"mesh": $})", mesh));
    return gltf;
}

TEST_P(Geometry, QuantisedAttributesEqualFloats) {
    MeshPart twin = sphere(10);
    const GltfBuilder gltf = interleaved_sphere(twin);
    expect_twins(renderer(), gltf, twin, Camera::look_at({0, 1, 3}, {0, 0, 0}));
}

TEST(Interleaved, IsUploadedOnceAndBoundAsItLies) {
    MeshPart twin = sphere(100);
    const GltfBuilder gltf = interleaved_sphere(twin);
    const gpu::Counters before = device_for().counters();
    picture_of(renderer_for(instanced), Scene(gltf.load()), Camera::look_at({0, 1, 3}, {0, 0, 0}));
    const gpu::Counters after = device_for().counters();
    EXPECT_NEAR(renderer_for(instanced).stats().upload_bytes, 1.02 * gltf.binary().size(), 0.02 * gltf.binary().size());
    // The vertices, the defaults for absent attributes, and the indices.
    EXPECT_EQ(after.buffer_sets - before.buffer_sets, 3);
}

TEST_P(Geometry, MirrorsWithinMirrorsAndShearEqualTheBakedMesh) {
    const MeshPart ball = sphere(10);
    GltfBuilder gltf = with_matte_material();
    const int positions = gltf.accessor("VEC3", flatten(ball.positions));
    const int mesh = gltf.mesh(json(R"("attributes": {"POSITION": $, "NORMAL": $}, "indices": $, "material": 0)",
                                    positions, positions, gltf.accessor("SCALAR", ball.indices)));
    gltf.add("nodes", R"({"scale": [-1, 0.5, 1], "children": [1]})");
    gltf.add("nodes", R"({"rotation": [0, 0, 0.28, 0.96], "scale": [1, -1.5, 1], "children": [2]})");
    gltf.add("nodes", json(R"({"scale": [1, 1, -1], "mesh": $})", mesh));
    const glm::mat3 linear(
        glm::scale(glm::scale(Mat4(1), {-1, 0.5F, 1}) * glm::mat4_cast(Quat(0.96F, 0, 0, 0.28F)), {1, -1.5F, -1}));
    MeshPart baked = ball;
    std::ranges::reverse(baked.indices);
    for (size_t i = 0; i < ball.positions.size(); ++i) {
        baked.positions[i] = linear * ball.positions[i];
        baked.normals[i] = glm::transpose(glm::inverse(linear)) * ball.normals[i];
    }
    expect_twins(renderer(), gltf, baked, Camera::look_at({0, 1, 4}, {0, 0, 0}));
}

}  // namespace
}  // namespace bindery::test
