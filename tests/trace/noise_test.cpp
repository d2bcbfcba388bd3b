// The denoiser, adaptive sampling, and the guide to the sky.

#include "solids.h"
#include "traced.h"

namespace bindery::test::noise {
namespace {

/// The floor of a box of 4 x 4 x 2, under a square skylight with this half side.
Scene room(float albedo_of_walls, float opening) {
    Scene scene = scene_of_every_layer();
    add(scene, quad({-2, 0, 2}, {2, 0, 2}, {2, 0, -2}, {-2, 0, -2}), matte(0.8F));
    MeshPart shell = box({-2, 0, -2}, {2, 2, 2}, 0b110011);
    for (const float side : {-1.0F, 1.0F}) {
        append(shell, quad({2 * side, 2, -2}, {2 * side, 2, 2}, {opening * side, 2, 2}, {opening * side, 2, -2}));
        append(shell, quad({-opening, 2, 2 * side}, {opening, 2, 2 * side}, {opening, 2, opening * side},
                           {-opening, 2, opening * side}));
    }
    Material walls = matte(albedo_of_walls);
    walls.double_sided = true;
    add(scene, shell, walls);
    return scene;
}

Scene furnished_room() {
    Scene scene = room(0.6F, 0.7F);
    add(scene, box({-0.8F, 0, -0.8F}, {0.1F, 0.6F, 0}), {.base_color = {0.8F, 0.2F, 0.1F, 1}, .metallic = 0});
    return scene;
}

const Camera inside = Camera::look_at({1.5, 1.2, 1.8}, {0, 0.4, 0}, {0, 1, 0}, {.yfov = 1.0F});

Look lit(uint32_t samples, bool denoises, uint32_t seed = 0) {
    static const Environment sky = uniform_sky(4);
    return {.environment = sky, .exposure = 1.0F, .trace = {.samples = samples, .seed = seed, .denoise = denoises}};
}

// The form factor of a square, from a point on its axis, is in Howell's catalogue (B-3).
TEST(SkyGuide, FindsASmallSkylightWithoutBias) {
    const Scene scene = room(0, 0.2F);
    const Camera down = Camera::look_at({0, 1, 0}, {0, 0, 0}, {0, 1, 0}, {.yfov = 0.01F});
    const Radiance picture(scene, down, {48, 48}, traced(16, uniform_sky(1)));
    const double x = 0.1 / std::sqrt(1.01);
    const double expected = 0.8 * 4 / glm::pi<double>() * x * std::atan(x);
    EXPECT_NEAR(picture.mean().g, expected, 0.02 * expected);
    double squares = 0;
    for (size_t i = 1; i < picture.values.size(); i += 4) {
        squares += std::pow(picture.values[i] / expected - 1, 2);
    }
    // Of 16 samples by the sky and 16 by the surface, a quarter of one would arrive: an error of 2.
    EXPECT_LT(std::sqrt(squares / (48 * 48)), 0.7);
}

TEST(Denoiser, RemovesMostOfTheNoiseAndThenFadesOut) {
    const Scene scene = furnished_room();
    const auto draw = [&](const Look& look) { return renderer_for().render(scene, inside, {32, 32}, look); };
    const Image truth = draw(lit(768, false, 1));
    EXPECT_GT(psnr(draw(lit(8, true)), truth), psnr(draw(lit(8, false)), truth) + 6);
    EXPECT_GT(psnr(draw(lit(1, true)), truth), psnr(draw(lit(1, false)), truth) + 6);
    EXPECT_GE(psnr(draw(lit(128, true)), truth), psnr(draw(lit(128, false)), truth));
}

TEST(Denoiser, LeavesAPictureWithoutNoiseAlone) {
    Scene scene = scene_of_every_layer();
    std::mt19937 random(4);
    for (int i = 0; i < 256; ++i) {
        const Vec2 corner(i % 16, i / 16);
        add(scene, rectangle(corner, corner + 1.0F), matte(0, uniform_vector(random, 0, 0.7F)));
    }
    const auto draw = [&](bool denoises) {
        return renderer_for().render(scene, pixel_camera({16, 16}), {16, 16}, lit(8, denoises));
    };
    EXPECT_EQ(draw(true).pixels, draw(false).pixels);
}

TEST(Denoiser, SmoothsAGroundShadowAndKeepsOtherAlphasWhole) {
    Scene scene = scene_of_every_layer();
    add(scene, sphere(16), matte(0.5F), {.translation = {0, 1.3, 0}});
    const Camera camera = Camera::look_at({0, 4, 7}, {0, 0.8, 0});
    const auto draw = [&](Look look) {
        look.environment = Environment::studio();
        look.ground.enabled = true;
        return renderer_for().render(scene, camera, {48, 48}, look);
    };
    const Image truth = draw(lit(256, false, 1));
    const Image raw = draw(lit(4, false));
    const Image clean = draw(lit(4, true));
    EXPECT_GT(psnr(clean, truth), psnr(raw, truth) + 2);
    EXPECT_EQ(pixel(clean, 24, 20).a, 255);
    for (uint32_t x = 0; x < 48; ++x) {
        EXPECT_EQ(pixel(clean, x, 3).a + pixel(clean, x, 47).a, 0);
    }
}

TEST(Denoiser, TilesLeaveNoSeam) {
    Scene scene;
    std::mt19937 random(6);
    for (int i = 0; i < 60; ++i) {
        add(scene, sphere(4), matte(0.8F), {.translation = {i - 30, uniform(random, -1, 1), uniform(random, -1, 1)}});
    }
    const Camera camera{.position = {0, 0, 9}, .lens = {.orthographic = true, .ymag = 0.5F}};
    const Size size{1900, 32};
    Renderer cramped(Device::create({.max_storage_binding = 9 << 20}));
    const Image tiled = cramped.render(scene, camera, size, lit(2, true));
    EXPECT_GE(cramped.stats().tiles, 2);
    EXPECT_GT(psnr(tiled, renderer_for().render(scene, camera, size, lit(2, true))), 50);
}

TEST(AdaptiveSampling, SparesTheQuietPixelsAndKeepsThePicture) {
    Scene scene = scene_of_every_layer();
    add(scene, sphere(12), matte(0.7F), {.translation = {0, 1, 0}});
    const Camera camera = Camera::look_at({0, 3, 14}, {0, 1, 0});
    Look look{.exposure = 1.0F, .ground = {true}, .trace = {.samples = 256, .denoise = false, .adaptive = false}};
    const Image uniform_picture = renderer_for().render(scene, camera, {48, 48}, look);
    const uint64_t uniform_rays = renderer_for().stats().rays;
    look.trace.adaptive = true;
    EXPECT_GT(psnr(renderer_for().render(scene, camera, {48, 48}, look), uniform_picture), 55);
    EXPECT_LT(renderer_for().stats().rays, uniform_rays * 6 / 10);
}

}  // namespace
}  // namespace bindery::test::noise
