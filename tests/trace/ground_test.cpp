// The rasteriser's ground shadow. light_transport_test.cpp checks the path tracer's.

#include "solids.h"
#include "traced.h"

namespace bindery::test::ground {
namespace {

Scene black_ball(const DVec3& center = {0, 1, 0}) {
    Scene scene = scene_of_every_layer();
    add(scene, sphere(24), matte(0), {.translation = center});
    return scene;
}

int largest_alpha_at_edge(const Image& image) {
    int largest = 0;
    for (uint32_t i = 0; i < image.width * image.height; ++i) {
        const glm::uvec2 place(i % image.width, i / image.width);
        const bool is_edge = place.x % (image.width - 1) == 0 || place.y % (image.height - 1) == 0;
        largest = std::max(largest, is_edge ? pixel(image, place.x, place.y).a : 0);
    }
    return largest;
}

// A sphere of radius r hides (r / d)^2 cos(angle) of an even sky. The rasteriser supposes that it bounces a little.
TEST(Ground, ABallHidesItsShareOfAnEvenSky) {
    for (const DVec3& up : {DVec3(0, 1, 0), DVec3(0, 0, 1)}) {
        const Scene scene = black_ball(up);
        const Look look{.environment = uniform_sky(1), .up = up, .background = Background::Sky, .ground = {true}};
        for (const double x : {0.3, 0.6, 1.0, 5.0}) {
            const double hidden = 1 - probe(scene, DVec3(x + 1, 0, 0) + 0.05 * up, {x, 0, 0}, look).r;
            EXPECT_NEAR(hidden, std::pow(1 + x * x, -1.5) - 0.025, 0.04) << x;
        }
    }
}

TEST(Ground, AgreesWithThePathTracer) {
    Scene scene = black_ball({0.8, 1, 0});
    add(scene, box({-2, 0, -1}, {-0.5F, 0.7F, 0.3F}), matte(0));
    for (const bool is_sunny : {false, true}) {
        Look look{.environment = is_sunny ? Environment::sky() : Environment::studio(),
                  .environment_rotation = 1,
                  .background = Background::Color,
                  .background_color = {255, 255, 255},
                  .exposure = 1.0F,
                  .ground = {true}};
        const Camera camera = Camera::framing(with_ground(scene, look), 1);
        const Image rasterised = renderer_for().render(scene, camera, {72, 72}, look);
        look.trace.samples = 32;
        const Image reference = renderer_for().render(scene, camera, {72, 72}, look);
        look = {.background = Background::Color, .background_color = {255, 255, 255}};
        EXPECT_GT(psnr(rasterised, reference),
                  psnr(renderer_for().render(scene, camera, {72, 72}, look), reference) + 5);
        EXPECT_GT(psnr(rasterised, reference), 32) << is_sunny;
    }
}

TEST(Ground, TheShadowEndsInsideAnyPictureAndAPageShowsItAsAWhiteBackgroundDoes) {
    const Scene scene = black_ball();
    const Camera close = Camera::look_at({0, 2.5, 1.5}, {0, 0, 1.3});
    const Size size{40, 30};
    for (const uint32_t samples : {0U, 4U}) {
        Look look{.exposure = 1.0F, .ground = {true}, .trace = {.samples = samples, .denoise = false}};
        const Camera beside = Camera::look_at({2.6, 0.3, 0}, {1.6, 0, 0}, {0, 1, 0}, {.yfov = 0.1F});
        const Image clear = renderer_for().render(scene, beside, size, look);
        EXPECT_EQ(largest_alpha_at_edge(clear), 0);
        EXPECT_GT(coverage(clear), 0.1);
        const int alpha = pixel(renderer_for().render(scene, close, size, look), 20, 15).a;
        look.background = Background::Color;
        look.background_color = {255, 255, 255};
        EXPECT_NEAR(pixel(renderer_for().render(scene, close, size, look), 20, 15).g, 255 - alpha, 2);
    }
}

TEST(Ground, FramingLeavesRoomForASunsShadow) {
    Scene scene = scene_of_every_layer();
    add(scene, box({-0.1F, 0, -0.1F}, {0.1F, 2, 0.1F}), matte(0));
    const Look look{
        .environment = Environment::none(), .sun = glm::radians(Vec2(-90, 45)), .exposure = 1.0F, .ground = {true}};
    const Camera camera = Camera::framing(with_ground(scene, look), 1, {.orthographic = true}, {0.0F, 0.5F});
    // The shadow's tip is at x = 2.1.
    EXPECT_NEAR(camera.position.x + 0.9 * camera.lens.ymag, 2.1, 0.01);
    EXPECT_NEAR(with_ground(scene, look).bounds().max.x, 0.1, 1e-3);
}

TEST(Ground, ItsMapIsKeptUntilTheSceneOrTheLightChanges) {
    Scene scene = scene_of_every_layer();
    const NodeId ball = add(scene, sphere(8), matte(0));
    add(scene, sphere(8), matte(0), {.translation = {3, 0, 0}});
    Renderer& renderer = renderer_for();
    Look look{.exposure = 1.0F, .ground = {true}};
    const auto draw = [&](double x) { return renderer.render(scene, Camera::look_at({x, 6, 9}, {}), {32, 32}, look); };
    const Image first = draw(0);
    const auto first_draws = renderer.stats().draws;
    draw(1);
    EXPECT_LT(renderer.stats().draws, first_draws / 8);

    look.ground.strength = 0;
    const Image without = draw(0);
    look.ground = {};
    EXPECT_EQ(draw(0).pixels, without.pixels);

    look = {.environment_rotation = 2, .exposure = 1.0F, .ground = {true}};
    EXPECT_NE(draw(0).pixels, first.pixels);
    scene.set_transform(ball, {.translation = {1, 0, 2}});
    const Image moved = draw(0);
    renderer.render(Scene(), {}, {1, 1});
    EXPECT_EQ(draw(0).pixels, moved.pixels);
}

}  // namespace
}  // namespace bindery::test::ground
