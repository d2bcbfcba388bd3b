// Linear pictures and AOVs.

#include <glm/gtc/quaternion.hpp>

#include "stage.h"
#include "support/errors.h"

namespace bindery::test {
namespace {

// A ball in front of a tilted plane, seen through a faint pane, against ray casting.
TEST(Aov, MatchesRayCastingInEveryTile) {
    constexpr Size size{96, 64};
    Scene scene;
    const Quat tilt(Vec3(0.4F, -0.3F, 0));
    const NodeId plane =
        add(scene, rectangle({-2, -2}, {2, 2}), {.base_color = {0.5F, 0.25F, 0, 1}}, {.rotation = tilt});
    const NodeId ball = add(scene, sphere(40), {}, {.translation = {0.5, 0, 1.5}, .scale = Vec3(0.5F)});
    const NodeId pane = add(scene, rectangle({-9, -9}, {9, 9}, 3), unlit({1, 1, 1, 0.2F}, AlphaMode::Blend));
    const Camera camera = Camera::look_at({1, 1, 6}, {0, 0, 0});
    Renderer renderer(Device::create({.limits = gpu::LimitSet::Core, .max_storage_binding = 128 << 10}));
    renderer.draw(scene, camera, size, plain_look(), {.aovs = {true, true, true, true}});
    renderer.wait();
    const Aovs aovs = renderer.take_aovs(scene);
    EXPECT_GT(renderer.stats().tiles, 1);
    scene.remove(pane);

    int disagreements = 0;
    for (size_t i = 0; i < size_t{size.width} * size.height; ++i) {
        const Vec2 place = (Vec2(i % size.width, i / size.width) + 0.5F - Vec2(48, 32)) * (std::tan(0.35F) / 32);
        const DVec3 direction = camera.rotation * Vec3(place.x, -place.y, -1);
        const Hit hit = scene.raycast({camera.position, direction}).value_or(Hit{});
        if (aovs.id[i] != hit.node.index + 1) {
            ++disagreements;
            continue;
        }
        const Vec3 normal(aovs.normal[3 * i], aovs.normal[3 * i + 1], aovs.normal[3 * i + 2]);
        const glm::ivec4 albedo = pixel(aovs.albedo, i % size.width, i / size.width);
        ASSERT_NEAR(aovs.depth[i], hit.distance / glm::length(direction), 3e-3) << i;
        if (hit.node == plane) {
            ASSERT_LT(glm::distance(normal, tilt * Vec3(0, 0, 1)), 1e-4);
            ASSERT_LE(glm::distance(Vec4(albedo), Vec4(187.5F, 137, 0, 255)), 1);
        } else if (hit.node == ball) {
            ASSERT_LT(glm::distance(normal, 2.0F * Vec3(hit.position - DVec3(0.5, 0, 1.5))), 0.01);
        } else {
            ASSERT_EQ(std::tuple(normal, albedo), std::tuple(Vec3(0), glm::ivec4(0)));
        }
    }
    EXPECT_LE(disagreements, 2);
    EXPECT_GT(std::ranges::count(aovs.id, ball.index + 1), 200);
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "no AOVs", [&] { renderer.take_aovs(scene); }));
}

TEST(Radiance, IsExposedPremultipliedAndNotToneMapped) {
    constexpr Size size{3, 1};
    Scene scene;
    add(scene, rectangle({0, 0}, {1.5F, 1}), unlit({1, 0.5F, 0, 1}));
    for (const Path& path : {compute, hardware}) {
        Renderer& renderer = renderer_for(path);
        renderer.draw(scene, pixel_camera(size), size, {.environment = Environment::none(), .exposure = 8},
                      {.linear = true});
        renderer.wait();
        EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "read_back", [&] { renderer.take_image(); }));
        const std::vector<float> found = renderer.take_radiance();
        const std::array<float, 12> expected{8, 4, 0, 1, 4, 2, 0, 0.5F, 0, 0, 0, 0};
        for (size_t i = 0; i < expected.size(); ++i) {
            EXPECT_NEAR(found.at(i), expected[i], 0.01) << path << ", " << i;
        }
    }
}

}  // namespace
}  // namespace bindery::test
