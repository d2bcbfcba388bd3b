#include "fixtures.h"
#include "scene/bvh/bvh.h"
#include "support/errors.h"
#include "support/gltf_builder.h"
#include "support/triangle_world.h"

namespace bindery::test {
namespace {

DVec3 far_away() {
    return {6.4e6, -3.1e6, 1.0e7};
}

double distance_to(const WorldTriangle& triangle, const DVec3& point) {
    const Crossing face = first_crossing({triangle}, {point, glm::normalize(triangle.normal())}, -INFINITY);
    double nearest = std::abs(face.distance);
    for (size_t i = 0; i < 3; ++i) {
        const DVec3 from = point - triangle.corners[i];
        const DVec3 edge = triangle.corners[(i + 1) % 3] - triangle.corners[i];
        const double along = glm::dot(from, edge) / glm::dot(edge, edge);
        const double to_line = glm::length(glm::cross(from, edge)) / glm::length(edge);
        nearest = std::min(nearest, along > 0 && along < 1 ? to_line : glm::length(from));
    }
    return nearest;
}

uint32_t depth_of(const scene::Row* node) {
    uint32_t below = 0;
    if (!scene::bvh::is_leaf(node)) {
        scene::bvh::for_each_child(node, [&](const scene::Row* child) { below = std::max(below, depth_of(child)); });
    }
    return below + 1;
}

/// Node 0's morph weight follows the time.
void animate_weight(GltfBuilder& gltf) {
    const int ramp = gltf.accessor<float>("SCALAR", {0, 1});
    gltf.add("animations", json(R"({"samplers": [{"input": $, "output": $}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]})",
                                ramp, ramp));
}

Decal wide_decal() {
    return {.image = "splat:0", .position = {0, 0, 1}, .size = {3, 3}, .depth = 2};
}

TEST(Rays, EqualBruteForceAsTheSceneChanges) {
    for (const DVec3& centre : {DVec3(0.0), far_away()}) {
        TriangleWorld world(centre == far_away() ? 1 : 2, centre);
        int hits = 0;
        for (int round = 0; round < 24; ++round) {
            const std::vector<WorldTriangle> triangles = world.triangles();
            for (int i = 0; i < 40; ++i) {
                const DVec3 origin = world.point();
                const Ray ray{origin, glm::normalize(world.point() - origin), i % 2 == 0 ? INFINITY : 3.0};
                const Crossing expected = first_crossing(triangles, ray);
                const std::optional<Hit> hit = world.scene.raycast({origin, ray.direction * 7.0, ray.reach});
                ASSERT_EQ(hit.has_value(), expected.triangle != nullptr) << round << " " << i;
                if (hit) {
                    ++hits;
                    ASSERT_EQ(hit->node, expected.triangle->node);
                    ASSERT_NEAR(hit->distance, expected.distance, 1e-4);
                    ASSERT_TRUE(near(hit->position - origin, ray.direction * expected.distance, 1e-4));
                    const DVec3 normal = glm::normalize(expected.triangle->normal());
                    ASSERT_TRUE(near(hit->normal, glm::faceforward(normal, ray.direction, normal), 1e-3));
                }
            }
            world.edit(round % 4 == 3 ? 60 : 4);
        }
        EXPECT_GT(hits, 100);
    }
}

TEST(Nearest, EqualsBruteForceAsTheSceneChanges) {
    TriangleWorld world(3, far_away());
    for (int round = 0; round < 8; ++round) {
        const std::vector<WorldTriangle> triangles = world.triangles();
        for (int i = 0; i < 10; ++i) {
            const DVec3 point = world.point();
            double expected = INFINITY;
            for (const WorldTriangle& triangle : triangles) {
                expected = std::min(expected, distance_to(triangle, point));
            }
            const std::optional<Hit> hit = world.scene.nearest(point, INFINITY);
            ASSERT_TRUE(hit);
            ASSERT_NEAR(hit->distance, expected, 1e-6);
            ASSERT_NEAR(glm::distance(hit->position, point), expected, 1e-6);
            ASSERT_GE(glm::dot(DVec3(hit->normal), point - hit->position), 0.0);
            ASSERT_TRUE(world.scene.nearest(point, expected + 1e-4));
            ASSERT_FALSE(world.scene.nearest(point, std::max(expected - 1e-4, 0.0)));
        }
        world.edit(10);
    }
}

TEST(Rays, DoNotSlipBetweenTriangles) {
    Scene scene;
    const MeshPart ground = terrain(100, 0.002F);
    scene.add_node({.mesh = scene.add_mesh({ground})});
    Random random(4);
    for (size_t i = 0; i + 1 < ground.indices.size(); i += 7) {
        const DVec3 corner = ground.positions[ground.indices[i]];
        const DVec3 aim = i % 2 == 0 ? corner : (corner + DVec3(ground.positions[ground.indices[i + 1]])) / 2.0;
        const DVec3 way = i % 3 == 0 ? Vec3(0, 0, -1) : random.vector() - Vec3(0, 0, 3);
        if (std::abs(aim.x) < 0.99 && std::abs(aim.y) < 0.99) {
            const std::optional<Hit> hit = scene.raycast({aim - way, way});
            ASSERT_TRUE(hit && near(hit->position, aim, 1e-2)) << i;
        }
    }
}

TEST(Rays, FollowSkinsMorphsAndInstances) {
    GltfBuilder gltf;
    const int corners = gltf.accessor<float>("VEC3", {-1, -1, 0, 1, -1, 0, 0, 1, 0});
    const int lift = gltf.accessor<float>("VEC3", {0, 0, 2, 0, 0, 2, 0, 0, 2});
    const int joints = gltf.accessor<uint8_t>("VEC4", {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    const int weights = gltf.accessor<float>("VEC4", {0.75, 0.25, 0, 0, 0.75, 0.25, 0, 0, 0.75, 0.25, 0, 0});
    gltf.mesh(json(R"("attributes": {"POSITION": $, "JOINTS_0": $, "WEIGHTS_0": $}, "targets": [{"POSITION": $}])",
                   corners, joints, weights, lift));
    gltf.mesh(json(R"("attributes": {"POSITION": $})", corners));
    gltf.add("nodes", R"({"mesh": 0, "skin": 0})");
    gltf.add("nodes", R"({"translation": [5000000.25, 0, 0]})");
    gltf.add("nodes", R"({"translation": [5000000.25, 0, 0]})");
    gltf.add("nodes",
             json(R"({"mesh": 1, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": $}}}})",
                  gltf.accessor<float>("VEC3", {0, 0, 0, 0, 9, 1})));
    gltf.add("skins", R"({"joints": [1, 2]})");
    animate_weight(gltf);
    Scene scene(gltf.load());
    const auto hit_at = [&](double x, double y) { return scene.raycast({.origin = {x, y, 50}}).value_or(Hit{}); };

    EXPECT_EQ(hit_at(5000000.25, 0).node, NodeId{0});
    EXPECT_NEAR(hit_at(5000000.25, 0).position.z, 0.0, 1e-5);
    scene.animate(0, 0.25);
    EXPECT_NEAR(hit_at(5000000.25, 0).position.z, 0.5, 1e-5);
    scene.set_transform({2}, {.translation = {5000040.25, 0, 8}});
    EXPECT_FALSE(hit_at(5000000.25, 0).node);
    EXPECT_NEAR(hit_at(5000010.25, 0.9).position.z, 2.5, 1e-5);
    EXPECT_EQ(hit_at(0, 9).node, NodeId{3});
    scene.remove(NodeId{0});
    EXPECT_FALSE(hit_at(5000010.25, 0).node);
}

TEST(Rays, SurviveDegenerateScenes) {
    Scene scene;
    EXPECT_FALSE(scene.raycast({}));
    MeshPart part{.positions = std::vector(9000, Vec3(1, 2, 3))};
    for (int i = -120; i < 120; ++i) {
        const float x = std::ldexp(1.0F, i);
        part.positions.insert(part.positions.end(), {{x, 0, -1}, {1.5F * x, 0, -1}, {x, x, -1}});
    }
    const MeshId mesh = scene.add_mesh({part});
    for (int i = 0; i < 500; ++i) {
        scene.add_node({.mesh = mesh});
    }
    for (const float scale : {0.0F, 1e-30F, 1e30F, 3e38F}) {
        scene.add_node(
            {.transform = {.translation = {1e300 * (scale == 0), 0, -5}, .scale = Vec3(scale)}, .mesh = mesh});
    }
    EXPECT_EQ(scene.raycast({.origin = {4.5, 1, 0}}).value().distance, 1.0);
    EXPECT_FALSE(scene.nearest({1, 2, 3}, 0.5));
    scene.add_decal(wide_decal());
    const scene::Bvh& bvh = *scene.draw_state()->occluders;
    EXPECT_LT(depth_of(&bvh.top[0]), 15U);
    EXPECT_LT(depth_of(&bvh.bottoms[0]), 72U);
}

TEST(Rays, BadQueriesAreRefused) {
    const Scene scene;
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "direction", [&] { scene.raycast({.direction = DVec3(0)}); }));
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "origin", [&] { scene.raycast({.origin = DVec3(NAN)}); }));
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "reach holds -1", [&] { scene.nearest(DVec3(0), -1); }));
}

TEST(Bvh, IsBuiltOnlyWhereDecalsReachAndOnceForInstances) {
    Scene scene;
    const MeshId shared = scene.add_mesh({terrain(8, 0.1F)});
    for (int i = 0; i < 5; ++i) {
        scene.add_node({.transform = {.translation = {0.1 * i, 0, 0}}, .mesh = shared});
    }
    const NodeId distant = scene.add_node({.transform = {{50, 0, 0}}, .mesh = scene.add_mesh({terrain(8, 0.1F)})});
    scene.add_node({.transform = {{0, 70, 0}}, .mesh = scene.add_mesh({terrain(8, 0.1F)})});
    EXPECT_EQ(scene.draw_state()->occluders, nullptr);

    scene.add_decal(wide_decal());
    const auto rows = [&] { return scene.draw_state()->occluders->bottoms.size(); };
    const size_t one = scene::bvh::length_of(&scene.draw_state()->occluders->bottoms[0]);
    EXPECT_EQ(rows(), one);
    scene.set_transform(distant, {{49, 0, 0}});
    EXPECT_EQ(rows(), one);
    scene.set_transform(distant, {{2, 0, 0}});
    EXPECT_EQ(rows(), 2 * one);
    scene.add_decal({.image = "splat:0", .position = {0, 60, 10}, .fov = 1.6F, .depth = 10});
    EXPECT_EQ(rows(), 3 * one);
}

TEST(Bvh, FollowsAPoseIntoADecalWithoutAQuery) {
    GltfBuilder gltf;
    const int corners = gltf.accessor<float>("VEC3", {-1, -1, -40, 1, -1, -40, 0, 1, -40});
    const int lift = gltf.accessor<float>("VEC3", {0, 0, 40, 0, 0, 40, 0, 0, 40});
    gltf.mesh(json(R"("attributes": {"POSITION": $}, "targets": [{"POSITION": $}])", corners, lift));
    gltf.add("nodes", R"({"mesh": 0})");
    animate_weight(gltf);
    Scene scene(gltf.load());
    scene.add_decal(wide_decal());
    const scene::Bvh& bvh = *scene.draw_state()->occluders;
    for (const double time : {0.5, 1.0, 0.99, 0.2, 0.98}) {
        scene.animate(0, time);
        scene.draw_state();
        const uint32_t root = bvh.top[bvh.top.size() - 1].w;
        ASSERT_EQ(root != scene::none, time > 0.9);
        if (root != scene::none) {
            EXPECT_NEAR(bvh.bottoms[root + scene::bvh::node_rows].xyz.z, 40 * time - 40, 1e-4);
        }
    }
    EXPECT_EQ(bvh.bottoms.size(), scene::bvh::node_rows + scene::bvh::triangle_rows);
}

TEST(Bvh, OneMoveOrAdditionChangesLittle) {
    Scene scene;
    Random random(5);
    const MeshId mesh = scene.add_mesh({terrain(1, 0)});
    for (int i = 0; i < 10'000; ++i) {
        scene.add_node({.transform = {random.vector() * 100.0F}, .mesh = mesh});
    }
    scene.add_decal(wide_decal());
    const auto& top = scene.draw_state()->occluders->top;
    const uint64_t seen = top.version();
    scene.set_transform({77}, {{5, 5, 5}});
    scene.add_node({.mesh = mesh});
    scene.draw_state();
    EXPECT_GT(changed_items(top, seen), 0U);
    EXPECT_LT(changed_items(top, seen), top.size() / 50);
}

}  // namespace
}  // namespace bindery::test
