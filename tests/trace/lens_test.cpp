// Lens shift and depth of field.

#include "solids.h"
#include "traced.h"

namespace bindery::test::lens {
namespace {

Image cropped(const Image& image, glm::uvec2 origin, Size size) {
    Image part{size.width, size.height, {}};
    for (size_t y = origin.y; y < origin.y + size.height; ++y) {
        std::ranges::copy(std::span(image.pixels).subspan(4 * (y * image.width + origin.x), size_t{4} * size.width),
                          std::back_inserter(part.pixels));
    }
    return part;
}

TEST(LensShift, GivesAPartOfAWiderPicture) {
    Scene scene;
    std::mt19937 random(2);
    add(scene, rectangle(Vec2(-9), {9, 3}), matte(0.8F));
    for (int i = 0; i < 12; ++i) {
        const DVec3 place(uniform(random, 0, 4), uniform(random, 0, 3), 0.4);
        scene.add_node({.transform = {.translation = place}, .light = Light{.intensity = 0.1F, .range = 0.9F}});
        scene.add_decal({.image = "splat:1",
                         .position = {place.y, place.x - 1, 1},
                         .direction = {0, 0, -1},
                         .size = Vec2(0.5F),
                         .depth = 2});
    }
    const Look look{.background = Background::Sky, .exposure = 1.0F, .shadows = false, .ambient_occlusion = {false}};
    const Camera wide{.position = {0, 0, 4}, .lens = {.yfov = 2 * std::atan(1.0F)}};
    const Camera shifted{.position = {0, 0, 4}, .lens = {.yfov = 2 * std::atan(0.5F), .shift = {0.25F, 0.5F}}};
    const Image expected = cropped(renderer_for().render(scene, wide, {128, 128}, look), {48, 0}, {64, 64});
    EXPECT_GT(psnr(renderer_for().render(scene, shifted, {64, 64}, look), expected), 55);
}

TEST(LensShift, ThePathTracerSeesWhatTheRasteriserDoes) {
    Scene scene = scene_of_every_layer();
    add(scene, rectangle({1, 1}, {2, 3}), unlit({1, 0, 0, 1}));
    const Camera shifted{.position = {0, 0, 4}, .lens = {.yfov = 2 * std::atan(0.5F), .shift = {0.25F, 0.5F}}};
    const Image image = renderer_for().render(scene, shifted, {16, 16}, traced(4));
    EXPECT_EQ(coverage(image), 0.125);
    EXPECT_EQ(pixel(image, 8, 4), glm::ivec4(255, 0, 0, 255));
}

TEST(LensShift, AnUprightCameraKeepsVerticalsVerticalAndTheSubjectCentred) {
    Scene scene;
    add(scene, box({-1, 0, -1}, {1, 5, 1}), unlit(Vec4(1)));
    const Camera camera = Camera::framing(scene, 1, {}, {.elevation = 0.6F, .upright = true});
    const Image image = renderer_for().render(scene, camera, {100, 100}, plain_look());
    const auto row = [&](uint32_t y) { return cropped(image, {0, y}, {100, 1}); };
    EXPECT_EQ(row(40).pixels, row(60).pixels);
    EXPECT_EQ(coverage(row(3)) + coverage(row(96)), 0);
    EXPECT_GT(coverage(row(6)) * coverage(row(93)), 0);
}

// An edge's blur has the diameter of the lens, times how far it is out of focus over its distance.
TEST(DepthOfField, BlursAsAThinLensDoes) {
    Scene scene = scene_of_every_layer();
    add(scene, rectangle({-9, -9}, {0.01F, 9}), unlit(Vec4(1)));
    const Camera camera{.position = {0, 0, 4}, .lens = {.yfov = 2 * std::atan(1.0F / 32)}};  // A pixel is 1/16 there.
    Look look = traced(64);
    look.trace.aperture = 0.5F;
    const auto alpha_at = [&](uint32_t x) { return Radiance(scene, camera, {32, 4}, look).mean({x, 0}, {1, 4}).a; };
    EXPECT_EQ(alpha_at(15), 1);
    EXPECT_EQ(alpha_at(17), 0);
    EXPECT_NEAR(renderer_for().stats().focus, 4, 1e-3);
    look.trace.focus = 2;
    // The lens is 1 wide, and so is the blur: 16 pixels.
    for (const uint32_t x : {6, 12, 19, 25}) {
        const double chord = std::clamp((x + 0.5 - 16.16) / 8, -1.0, 1.0);
        EXPECT_NEAR(alpha_at(x), (std::acos(chord) - chord * std::sqrt(1 - chord * chord)) / glm::pi<double>(), 0.03)
            << x;
    }
}

}  // namespace
}  // namespace bindery::test::lens
