// Blended surfaces, and how samples become a pixel.

#include <algorithm>

#include "stage.h"

namespace bindery::test {
namespace {

using Blend = OnEveryPath;
BINDERY_ON_PATHS(Blend, compute, core_compute, core_mixed, instanced);

struct Pane {
    Vec4 color;
    Vec2 z;  ///< At the picture's left and right.
};

// Porter and Duff's "over", from back to front; the result has straight alpha.
glm::ivec4 composite(std::vector<Pane> panes, float across) {
    std::ranges::stable_sort(panes, {}, [&](const Pane& pane) { return glm::mix(pane.z.x, pane.z.y, across); });
    glm::dvec4 sum(0);
    for (const Pane& pane : panes) {
        sum = glm::mix(sum, glm::dvec4(Vec3(pane.color), 1), pane.color.a);
    }
    return {encode_srgb(sum.r / sum.a), encode_srgb(sum.g / sum.a), encode_srgb(sum.b / sum.a),
            std::lround(255 * sum.a)};
}

void expect_composited(Renderer& renderer, const std::vector<Pane>& panes) {
    constexpr Size size{16, 4};
    Scene scene;
    for (const Pane& pane : panes) {
        // One triangle, so that no pixel is split between two.
        const float beyond = glm::mix(pane.z.x, pane.z.y, 2.0F);
        add(scene, {.positions = {{0, 0, pane.z.x}, {32, 0, beyond}, {0, 8, pane.z.x}}},
            unlit(pane.color, AlphaMode::Blend));
    }
    const Image image = renderer.render(scene, pixel_camera(size), size, plain_look());
    for (uint32_t x = 0; x < size.width; ++x) {
        const glm::ivec4 error =
            glm::abs(pixel(image, x, 2) - composite(panes, (static_cast<float>(x) + 0.5F) / size.width));
        EXPECT_LE(std::max({error.r, error.g, error.b, error.a}), 1) << panes.size() << " panes, column " << x;
    }
}

TEST_P(Blend, IntersectingPanesCompositeInEachPixelsOrder) {
    std::mt19937 random(3);
    for (const int count : {1, 2, 8, 9, 17, 64, 65, 333}) {
        std::vector<Pane> panes;
        for (int i = 0; i < count; ++i) {
            const float alpha = uniform(random, 0.1F, 1) * std::min(1.0F, 8.0F / static_cast<float>(count));
            // Panes cross between pixels, never so near a centre that rounding would choose their order.
            const Vec2 z = glm::round(Vec2(uniform_vector(random, -4, 4))) / 2.0F + static_cast<float>(i) / 32768;
            panes.push_back({Vec4(glm::round(uniform_vector(random, 0, 1)), alpha), z});
        }
        expect_composited(renderer(), panes);
    }
}

TEST_P(Blend, CoplanarPanesStackInSceneOrder) {
    expect_composited(renderer(), {{{1, 0, 0, 0.8F}, {}}, {{0, 1, 0, 0.6F}, {}}, {{0, 0, 1, 0.5F}, {}}});
}

TEST_P(Blend, APaneOnAnOpaqueWallShowsAndOneBehindItDoesNot) {
    Scene scene;
    add(scene, rectangle({-0.7F, -0.6F}, {0.6F, 0.7F}), unlit({0, 1, 0, 0.5F}, AlphaMode::Blend));
    add(scene, rectangle({-1, -1}, {1, 1}, -0.01F), unlit({0, 0, 1, 0.5F}, AlphaMode::Blend));
    add(scene, rectangle({-3, -3}, {3, 3}), unlit({1, 0, 0, 1}));
    const Image image = renderer().render(scene, Camera::look_at({1.5, 0.7, 2}, {0, 0, 0}, {0, 1, 0}, {.yfov = 0.2F}),
                                          {40, 40}, plain_look());
    for (uint32_t i = 0; i < 40 * 40; ++i) {
        const glm::vec4 found = pixel(image, i % 40, i / 40);
        ASSERT_LT(glm::distance(found, glm::vec4(187.5F, 187.5F, 0, 255)), 1) << i;
    }
}

TEST_P(Blend, SamplesAreToneMappedAndThenAveragedInLinearLight) {
    constexpr Size size{1, 1};
    Scene scene;
    add(scene, rectangle({0, 0}, {0.5F, 1}), unlit({1, 1, 0, 1}));
    Look look = plain_look();
    look.exposure = 100;
    // A half lies between two bytes, and devices round it either way.
    const Vec4 half = pixel(renderer().render(scene, pixel_camera(size), size, look), 0, 0);
    EXPECT_EQ(glm::distance(half, Vec4(255, 255, 0, 127.5F)), 0.5F);
    look.background = Background::Color;
    look.background_color = {0, 0, 255};
    EXPECT_EQ(pixel(renderer().render(scene, pixel_camera(size), size, look), 0, 0), glm::ivec4(188, 188, 188, 255));
}

TEST_P(Blend, TheBackgroundColourComesOutExactly) {
    const Scene empty;
    for (int level = 0; level < 86; ++level) {
        const glm::ivec4 color(level, level + 85, level + 170, 255);
        const Look look{.environment = Environment::none(),
                        .background = Background::Color,
                        .background_color = {static_cast<uint8_t>(color.r), static_cast<uint8_t>(color.g),
                                             static_cast<uint8_t>(color.b)},
                        .tone_map = ToneMap::Aces,
                        .exposure = 3};
        ASSERT_EQ(pixel(renderer().render(empty, {}, {1, 1}, look), 0, 0), color);
    }
}

}  // namespace
}  // namespace bindery::test
