// Changing what a node shows and where it hangs, and reading and updating meshes.

#include <glm/gtc/quaternion.hpp>

#include "scene/fixtures.h"
#include "scene/temporary_pose.h"
#include "support/errors.h"
#include "support/gltf_builder.h"

namespace bindery::test {
namespace {

const MeshPart unit_triangle{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};

/// Nodes 0 and 1 show one triangle, whose morph target adds 2 to Z. Node 2, below the first, has a sheared matrix.
/// Animation 0 moves node 0 to x = 4 and its weight to 1; animation 1 turns it by a right angle about Y.
Asset morphing_twins() {
    GltfBuilder gltf;
    const int corners = gltf.accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
    const int lift = gltf.accessor<float>("VEC3", {0, 0, 2, 0, 0, 2, 0, 0, 2});
    gltf.add("materials", "{}");
    gltf.mesh(json(R"("attributes": {"POSITION": $}, "material": 0, "targets": [{"POSITION": $}])", corners, lift));
    gltf.add("nodes", R"({"mesh": 0, "children": [2]})");
    gltf.add("nodes", R"({"mesh": 0})");
    gltf.add("nodes", R"({"matrix": [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]})");
    const int time = gltf.accessor<float>("SCALAR", {0});
    const auto channel = [](int sampler, int node, const char* path) {
        return json(R"({"sampler": $, "target": {"node": $, "path": "$"}})", sampler, node, path);
    };
    gltf.add("animations",
             json(R"({"samplers": [{"input": $, "output": $}, {"input": $, "output": $}], "channels": [$, $, $]})",
                  time, gltf.accessor<float>("VEC3", {4, 0, 0}), time, gltf.accessor<float>("SCALAR", {1}),
                  channel(0, 0, "translation"), channel(1, 0, "weights"), channel(1, 1, "weights")));
    gltf.add("animations",
             json(R"({"samplers": [{"input": $, "output": $}], "channels": [$]})", time,
                  gltf.accessor<float>("VEC4", {0, 0.70710678F, 0, 0.70710678F}), channel(0, 0, "rotation")));
    return gltf.load();
}

TEST(MorphWeights, AreEachNodesOwnAndYieldToAnAnimation) {
    Scene scene(morphing_twins());
    const NodeId added = scene.add_node({.mesh = scene.mesh_of({0})});
    EXPECT_EQ(scene.conservative_bounds().max.z, 0);
    scene.set_morph_weights({0}, std::array{0.25F});
    scene.set_morph_weights(added, std::array{2.0F});
    EXPECT_EQ(scene.bounds({0}).max.z, 0.5);
    EXPECT_EQ(scene.bounds({1}).max.z, 0);
    EXPECT_NEAR(scene.conservative_bounds().max.z, 4, 1e-4);
    EXPECT_NEAR(scene.raycast({{0.1, 0.1, 9}, {0, 0, -1}})->distance, 5, 1e-5);
    scene.animate(0, 0);
    EXPECT_EQ(scene.morph_weights({0}), std::vector{1.0F});
    EXPECT_EQ(scene.morph_weights({1}), std::vector{1.0F});
    EXPECT_EQ(scene.morph_weights(added), std::vector{2.0F});
    EXPECT_TRUE(
        fails_with(ErrorCode::InvalidArgument, "each of the 1 morph", [&] { scene.set_morph_weights({0}, {}); }));
}

TEST(Blending, MixesPosesAndLeavesNothingBehind) {
    Scene scene(morphing_twins());
    for (const float share : {0.25F, 0.75F}) {
        scene.blend({0, 0}, {1, 0}, share);
        EXPECT_NEAR(scene.transform({0}).translation.x, 4 * (1 - share), 1e-6);
        EXPECT_NEAR(glm::angle(scene.transform({0}).rotation), share * std::numbers::pi / 2, 1e-5);
        EXPECT_NEAR(scene.morph_weights({1}).front(), 1 - share, 1e-6);
    }
    scene.animate(1, 0);
    EXPECT_EQ(scene.transform({0}).translation.x, 0);
    EXPECT_EQ(scene.morph_weights({0}).front(), 0);
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "the share", [&] { scene.blend({}, {}, 2); }));
}

TEST(Reparenting, FollowsTheNewParentAndStillGoesWithItsModel) {
    Scene scene;
    const ModelId model = scene.add_model(morphing_twins());
    const NodeId holder = scene.add_node({.transform = {.translation = {0, 5, 0}}});
    const NodeId node = scene.node_id(model, 0);
    scene.animate(0, 0, model);
    scene.set_parent(node, holder);
    scene.set_parent(scene.node_id(model, 1), node);
    scene.animate(0, 0, model);
    EXPECT_EQ(DVec3(scene.world_matrix(scene.node_id(model, 1))[3]), DVec3(4, 5, 0));
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "itself or below", [&] { scene.set_parent(holder, node); }));
    scene.remove(model);
    EXPECT_FALSE(scene.contains(node));
    EXPECT_TRUE(scene.children(holder).empty() && scene.bounds().empty());
}

TEST(NodeContents, TakeAnotherMeshMaterialAndLight) {
    Scene scene(morphing_twins());
    const MaterialId red = scene.add_material({.name = "red"});
    scene.assign_material({1}, red);
    scene.remove(red);
    EXPECT_EQ(scene.material(scene.material_of({1})).name, "red");
    EXPECT_EQ(scene.material_of({0}).index, 0);
    scene.assign_material({1}, {});
    EXPECT_EQ(scene.material_of({1}).index, 0);
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "was removed", [&] { scene.material(red); }));

    const MeshId tall = scene.add_mesh({{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 7, 0}}}});
    scene.conservative_bounds();
    scene.set_mesh({1}, tall);
    scene.remove(tall);
    scene.set_mesh({1}, tall);
    EXPECT_NEAR(scene.conservative_bounds().max.y, 7, 1e-4);
    scene.set_mesh({1}, {});
    EXPECT_FALSE(scene.mesh_of({1}));
    EXPECT_NEAR(scene.conservative_bounds().max.y, 1, 1e-4);

    scene.set_light({2}, Light{.intensity = 3});
    scene.set_light({2}, Light{.intensity = 5});
    EXPECT_EQ(scene.light({2})->intensity, 5);
    scene.set_light({2}, std::nullopt);
    EXPECT_EQ(scene.draw_state()->lights.size(), 0);
}

TEST(Objects, AreModelsUnlessASubtreeIsGivenAnId) {
    Scene scene;
    const Asset asset = morphing_twins();
    const std::array models{scene.add_model(asset), scene.add_model(asset)};
    const NodeId floor = scene.add_node({.mesh = scene.add_mesh({unit_triangle})});
    const auto id_of = [&](size_t model, uint32_t node) { return scene.object_of(scene.node_id(models[model], node)); };
    EXPECT_EQ((std::array{id_of(0, 0), id_of(0, 2), id_of(1, 1), scene.object_of(floor)}),
              (std::array{1U, 1U, 2U, 0U}));
    scene.set_object(scene.node_id(models[0], 0), 70'000);
    scene.set_object(floor, 9);
    scene.set_parent(scene.root(models[1]), floor);
    EXPECT_EQ((std::array{id_of(0, 2), id_of(0, 1), id_of(1, 1)}), (std::array{70'000U, 1U, 9U}));
    const std::vector<SceneObject> objects = scene.objects();
    ASSERT_EQ(objects.size(), 3);
    EXPECT_EQ(objects[0].node, scene.root(models[0]));
    EXPECT_EQ(objects[1].node, floor);
}

TEST(TemporaryPoses, PutASkewedMatrixBack) {
    const Scene scene(morphing_twins());
    const DMat4 before = scene.world_matrix({2});
    {
        scene::TemporaryPose pose(scene, std::array{NodeId{2}});
        pose.set(std::array{Transform()}, std::array<uint8_t, 1>{0});
        EXPECT_EQ(scene.world_matrix({2}), DMat4(1));
    }
    EXPECT_EQ(scene.world_matrix({2}), before);
    EXPECT_TRUE(scene.visible({2}));
}

TEST(VertexUpdates, KeepBoundsAndRaysRightAndLeaveTheAssetAlone) {
    Random random(4);
    MeshPart part{.positions = std::vector<Vec3>(3000)};
    std::ranges::generate(part.positions, [&] { return random.vector(); });
    Scene scene;
    const MeshId mesh = scene.add_mesh({part});
    scene.add_node({.mesh = mesh});
    for (int round = 0; round < 12; ++round) {
        const uint32_t first = random.below(3000);
        const std::span<Vec3> changed = std::span(part.positions).subspan(first, random.below(3000 - first) + 1);
        std::ranges::generate(changed, [&, reach = random.between(0.1F, 4)] { return reach * random.vector(); });
        scene.update_vertices(mesh, {.first = first, .positions = changed});
        Scene fresh;
        fresh.add_node({.mesh = fresh.add_mesh({part})});
        const Ray ray{{0.01, 0.02, 9}, {0, 0, -1}};
        EXPECT_EQ(scene.bounds().max, fresh.bounds().max);
        EXPECT_EQ(scene.conservative_bounds().min, fresh.conservative_bounds().min);
        EXPECT_EQ(scene.raycast(ray).value().distance, fresh.raycast(ray).value().distance);
    }
    EXPECT_TRUE(scene.mesh(mesh).front().positions == part.positions);

    const Asset asset = morphing_twins();
    Scene edited(asset);
    edited.animate(0, 0);
    edited.conservative_bounds();
    edited.update_vertices({0}, {.first = 2, .positions = std::array{Vec3(0, 6, 0)}});
    EXPECT_NEAR(edited.conservative_bounds().max.y, 6, 1e-4);
    EXPECT_EQ(Scene(asset).mesh({0}).front().positions, unit_triangle.positions);
}

TEST(VertexUpdates, AreRefusedWithTheCause) {
    Scene scene;
    const MeshId mesh = scene.add_mesh({unit_triangle});
    const auto refuses = [&](const char* cause, const VertexUpdate& update) {
        return fails_with(ErrorCode::InvalidArgument, cause, [&] { scene.update_vertices(mesh, update); });
    };
    EXPECT_TRUE(refuses("has 3 vertices", {.first = UINT32_MAX, .positions = unit_triangle.positions}));
    EXPECT_TRUE(refuses("no normals", {.normals = unit_triangle.positions}));
    EXPECT_TRUE(refuses("not finite", {.positions = std::array{Vec3(NAN)}}));
    const ImageId image = scene.add_image({1, 1, {1, 2, 3, 4}});
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "leave the image",
                           [&] { scene.update_pixels(image, scene.image(image), 1); }));
}

}  // namespace
}  // namespace bindery::test
