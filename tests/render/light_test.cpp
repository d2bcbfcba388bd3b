// Many lights, and shadows.

#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "stage.h"

namespace bindery::test {
namespace {

const Material chalk{.metallic = 0, .specular = 0};

MeshPart floor_of(float half) {
    return quad({-half, 0, half}, {half, 0, half}, {half, 0, -half}, {-half, 0, -half});
}

// Calls `visit` with each pixel and the point of the plane y = 0 that it shows.
template <class Visit>
void for_each_floor_point(const Camera& camera, Size size, const Visit& visit) {
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x) {
            const Vec2 place =
                (2.0F * Vec2(x, y) + 1.0F - Vec2(size.width, size.height)) / static_cast<float>(size.height);
            const DVec3 ray = camera.rotation * Vec3(place * Vec2(1, -1) * std::tan(camera.lens.yfov / 2), -1);
            visit(x, y, camera.position - ray * (camera.position.y / ray.y));
        }
    }
}

TEST(Lights, BinningLosesNoneOfAThousand) {
    std::mt19937 random(5);
    Scene scene;
    add(scene, floor_of(100), chalk);
    std::vector<std::pair<DVec3, Light>> lights;
    for (int i = 0; i < 1000; ++i) {
        const Light light{.intensity = i % 10 == 0 ? 0.05F : 0.6F,
                          .range = i % 10 == 0 ? INFINITY : uniform(random, 1, 4)};
        lights.emplace_back(uniform_vector(random, -1, 1) * Vec3(20, 0.3F, 20) + Vec3(0, 0.8F, 0), light);
        scene.add_node({.transform = {.translation = lights.back().first}, .light = light});
    }
    const Camera camera = Camera::look_at({0, 4, 10}, {1, 0, 4});
    const Image image = renderer_for().render(scene, camera, {64, 48}, plain_look());
    for_each_floor_point(camera, {64, 48}, [&](uint32_t x, uint32_t y, const DVec3& point) {
        double irradiance = 0;
        for (const auto& [position, light] : lights) {
            const double distance = glm::distance(position, point);
            irradiance += light.intensity * std::max(1 - std::pow(distance / light.range, 4), 0.0) * position.y /
                          std::pow(distance, 3);
        }
        ASSERT_NEAR(pixel(image, x, y).r, encode_srgb(irradiance / std::numbers::pi), 1) << x << ", " << y;
    });
}

using Shadows = OnEveryPath;
BINDERY_ON_PATHS(Shadows, compute, core_compute, hardware);

Look with_shadows() {
    Look look = plain_look();
    look.shadows = true;
    return look;
}

// A roof, which the camera is under, shades the floor where a ray to the light meets it, and nowhere else.
TEST_P(Shadows, FallWhereRaysAreBlocked) {
    const DVec3 lamp(2, 4, 1);
    const Camera camera = Camera::look_at({0, 1.9, 2.5}, {-1, 0, -0.5}, {0, 1, 0}, {.yfov = 0.8F});
    for (const LightType type : {LightType::Directional, LightType::Spot, LightType::Point}) {
        Scene scene;
        add(scene, floor_of(200), chalk);
        add(scene, floor_of(0.5F), chalk, {.translation = {0.5, 2, 0}});
        const Light light{.type = type,
                          .intensity = type == LightType::Directional ? 2.0F : 60.0F,
                          .inner_cone_angle = 0.9F,
                          .outer_cone_angle = 1};
        scene.add_node({.transform = {.translation = lamp, .rotation = Camera::look_at(lamp, {0, 0, 0}).rotation},
                        .light = light});
        const Image lit = renderer().render(scene, camera, {64, 64}, plain_look());
        const Image shadowed = renderer().render(scene, camera, {64, 64}, with_shadows());
        int dark = 0;
        for_each_floor_point(camera, {64, 64}, [&](uint32_t x, uint32_t y, const DVec3& point) {
            const DVec3 at_roof = point + 0.5 * (type == LightType::Directional ? lamp : lamp - point);
            const double outside = std::max(std::abs(at_roof.x - 0.5), std::abs(at_roof.z)) - 0.5;
            if (std::abs(outside) > 0.06) {
                ASSERT_NEAR(pixel(shadowed, x, y).r, outside > 0 ? pixel(lit, x, y).r : 0, 1)
                    << static_cast<int>(type) << ": " << x << ", " << y;
                dark += outside < 0 && pixel(lit, x, y).r > 50 ? 1 : 0;
            }
        });
        EXPECT_GT(dark, 100);
    }
}

TEST_P(Shadows, AreKeptUntilSomethingMoves) {
    Scene scene;
    add(scene, floor_of(5), chalk);
    const NodeId ball = add(scene, sphere(8), chalk, {.translation = {0, 1, 0}});
    scene.add_node({.transform = {.translation = {3, 4, 0}}, .light = Light{.intensity = 50}});
    const auto draws_from = [&](double x, const Look& look) {
        renderer().render(scene, Camera::look_at({x, 5, 9}, {0, 0, 0}), {16, 16}, look);
        return renderer().stats().draws;
    };
    draws_from(0, with_shadows());
    const uint64_t kept = draws_from(1, with_shadows());
    scene.set_transform(ball, {.translation = {1, 1, 0}});
    EXPECT_GT(draws_from(1, with_shadows()), kept);
    EXPECT_EQ(draws_from(1, plain_look()), kept);
}

TEST(MaskedShadows, LetLightThroughTheirHoles) {
    Scene scene;
    add(scene, floor_of(5), chalk);
    Material roof = chalk;
    roof.alpha_mode = AlphaMode::Mask;
    roof.textures = {{.image = scene.add_image(checkerboard(32, 16))}};
    add(scene, floor_of(5), roof, {.translation = {0, 3, 0}});
    const Camera down = Camera::look_at({0, 2, 0}, {0, 0, 0});
    scene.add_node({.transform = {.rotation = down.rotation}, .light = Light{.type = LightType::Directional}});
    for (const Path& path : {compute, instanced}) {
        const Image image = renderer_for(path).render(scene, down, {16, 16}, with_shadows());
        EXPECT_EQ(pixel(image, 3, 3).r, 0) << path;
        EXPECT_NEAR(pixel(image, 12, 3).r, encode_srgb(1 / std::numbers::pi), 1) << path;
    }
}

TEST_P(Shadows, ALightInsideItsBulbStillShines) {
    Scene scene;
    add(scene, floor_of(5), chalk);
    const NodeId bulb = add(scene, sphere(8), chalk, {.translation = {0, 2, 0}, .scale = Vec3(0.1F)});
    scene.add_node({.parent = bulb, .light = Light{.intensity = 10}});
    const Camera camera = Camera::look_at({0, 1, 2}, {0, 0, 0});
    const Image image = renderer().render(scene, camera, {16, 16}, with_shadows());
    EXPECT_GT(pixel(image, 8, 8).r, 200);
    EXPECT_EQ(image.pixels, renderer().render(scene, camera, {16, 16}, plain_look()).pixels);
}

}  // namespace
}  // namespace bindery::test
