#include "stage.h"

namespace bindery::test {
namespace {

using Particles = OnEveryPath;
BINDERY_ON_PATHS(Particles, compute, core_compute, hardware);

constexpr Size frame_size{64, 64};

Image draw(Renderer& renderer, Scene& scene, double seconds) {
    scene.set_particle_time(seconds);
    return renderer.render(scene, pixel_camera(frame_size), frame_size, plain_look());
}

// In the world's coordinates.
Vec2 center_of_alpha(const Image& image) {
    Vec3 sum(0);
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            sum += Vec3(x + 0.5F, image.height - y - 0.5F, 1) * static_cast<float>(pixel(image, x, y).a);
        }
    }
    return Vec2(sum) / sum.z;
}

TEST_P(Particles, FollowNewtonsLawsAndLiveOnce) {
    for (const float drag : {0.0F, 0.04F, 1.5F}) {
        const Emitter emitter{.count = 1,
                              .loops = false,
                              .start = 1e6,
                              .lifetime = 2,
                              .position = {5, 20, 0},
                              .velocity = {30, 40, 0},
                              .spread = 0,
                              .gravity = {0, -40, 0},
                              .drag = drag,
                              .size = {6, 6},
                              .last_color = Vec4(1)};
        Scene scene;
        scene.add_emitter(emitter);
        DVec3 position = emitter.position;
        DVec3 velocity = emitter.velocity;
        for (int step = 0; step < 15000; ++step) {
            velocity += (DVec3(emitter.gravity) - velocity * double{drag}) * 1e-4;
            position += velocity * 1e-4;
        }
        EXPECT_LT(glm::distance(center_of_alpha(draw(renderer(), scene, 1e6 + 1.5)), Vec2(position)), 0.1) << drag;
        EXPECT_EQ(coverage(draw(renderer(), scene, 1e6 - 0.01)), 0);
        EXPECT_EQ(coverage(draw(renderer(), scene, 1e6 + 2.01)), 0);
    }
}

TEST_P(Particles, AreTexturedAndTakeTheirPlaceAmongSurfaces) {
    Scene scene;
    scene.define_image("checks", checkerboard(32, 16));
    add(scene, rectangle({0, 0}, {64, 64}, -1), unlit({0, 0, 0, 1}));
    add(scene, rectangle({0, 0}, {20, 64}, 1), unlit({0, 0, 1, 1}));
    add(scene, rectangle({32, 0}, {64, 64}, 1), unlit({0, 0, 0, 0.75F}, AlphaMode::Blend));
    const EmitterId id = scene.add_emitter(
        {.image = "checks", .count = 1, .position = {32, 32, 0}, .size = {32, 32}, .first_color = {0, 1, 0, 1}});
    const Image image = draw(renderer(), scene, 0);
    EXPECT_EQ(pixel(image, 18, 24), glm::ivec4(0, 0, 255, 255));
    EXPECT_EQ(pixel(image, 24, 24), glm::ivec4(0, 255, 0, 255));
    EXPECT_EQ(pixel(image, 24, 40), glm::ivec4(0, 0, 0, 255));
    EXPECT_EQ(pixel(image, 40, 40), glm::ivec4(0, encode_srgb(0.25), 0, 255));
    scene.remove(id);
    EXPECT_EQ(pixel(draw(renderer(), scene, 0), 24, 24), glm::ivec4(0, 0, 0, 255));
}

TEST_P(Particles, ManyRepeatTheirBytesAndCostTheCpuNothing) {
    Scene scene;
    scene.add_emitter({.count = 100, .position = {8, 8, 0}});
    scene.add_emitter({.count = 20000, .position = {40, 40, 0}, .radius = 8, .gravity = Vec3(0), .size = {0.2F, 0.2F}});
    const Image first = draw(renderer(), scene, 7.25);
    EXPECT_LT(glm::distance(center_of_alpha(first), Vec2(40)), 0.3);
    EXPECT_NE(draw(renderer(), scene, 7.5).pixels, first.pixels);
    EXPECT_EQ(draw(renderer(), scene, 7.25).pixels, first.pixels);
    EXPECT_EQ(renderer().stats().bind_groups_created, 0);
    EXPECT_LT(renderer().stats().upload_bytes, 4096);
}

}  // namespace
}  // namespace bindery::test
