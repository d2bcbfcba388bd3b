// Recoloured, ghosted and highlighted nodes, against edited materials and plain geometry.

#include "stage.h"

namespace bindery::test::style {
namespace {

using Styles = OnEveryPath;
BINDERY_ON_PATHS(Styles, compute, hardware, instanced);

constexpr Size size{96, 72};
const Camera camera = Camera::look_at({1, 2, 6}, {0, 0, 0});

/// Of one colour, with holes.
Image stencil(uint8_t green) {
    Image image = checkerboard(64, 16);
    for (size_t i = 0; i < image.pixels.size(); i += 4) {
        image.pixels[i + 1] = green;
        image.pixels[i + 2] = 255;
    }
    return image;
}

/// A solid, a masked and a blended ball in front of a wall. `edit` may change the material of each.
Scene balls(const Style& style, const std::function<void(Scene&, Material&)>& edit) {
    Scene scene;
    Material material{.metallic = 0, .double_sided = true, .textures = {{.image = scene.add_image(stencil(90))}}};
    add(scene, rectangle({-4, -3}, {4, 3}, -2), material);
    material.base_color = {0.9F, 0.5F, 0.1F, 0.7F};
    for (int i = 0; i < 3; ++i) {
        Material edited = material;
        edited.alpha_mode = static_cast<AlphaMode>(i);
        edit(scene, edited);
        scene.set_style(add(scene, sphere(8), edited, {.translation = {1.5 * (i - 1), 0, 0}}), style);
    }
    scene.add_node({.transform = {.rotation = Quat(Vec3(-0.3F, 0.4F, 0))},
                    .light = Light{.type = LightType::Directional, .intensity = 3}});
    return scene;
}

void keep(Scene& /*scene*/, Material& /*material*/) {}

TEST_P(Styles, ARecolouredNodeEqualsTheEditedMaterial) {
    const Image twin =
        renderer().render(balls({},
                                [](Scene& scene, Material& material) {
                                    // sRGB 64, 128 and 255.
                                    material.base_color = {0.051269F, 0.215861F, 1, material.base_color.a};
                                    material.textures[0].image = scene.add_image(stencil(255));
                                }),
                          camera, size, plain_look());
    EXPECT_GT(psnr(renderer().render(balls({.color = {{64, 128, 255}}}, keep), camera, size, plain_look()), twin), 60);
    EXPECT_LT(psnr(renderer().render(balls({}, keep), camera, size, plain_look()), twin), 25);
}

TEST_P(Styles, AGhostEqualsABlendedMaterialAndCastsNoShadow) {
    Look look = plain_look();
    look.ghost_opacity = 0.3F;
    look.shadows = true;
    // Below an alpha of one half, the twin casts no shadow either.
    const Image twin = renderer().render(balls({},
                                               [](Scene& scene, Material& material) {
                                                   if (material.alpha_mode == AlphaMode::Opaque) {
                                                       Image opaque = stencil(90);
                                                       for (size_t i = 3; i < opaque.pixels.size(); i += 4) {
                                                           opaque.pixels[i] = 255;
                                                       }
                                                       material.textures[0].image = scene.add_image(opaque);
                                                   }
                                                   material.base_color.a =
                                                       material.alpha_mode == AlphaMode::Blend ? 0.7F * 0.3F : 0.3F;
                                                   material.alpha_mode = AlphaMode::Blend;
                                               }),
                                         camera, size, look);
    // The twin of the masked ball has soft borders around its holes.
    EXPECT_GT(psnr(renderer().render(balls({.ghosted = true}, keep), camera, size, look), twin), 42);
}

TEST_P(Styles, PicksGoThroughGhostsUntilTheyAreSolidAgain) {
    Scene scene;
    const NodeId wall = add(scene, rectangle({0, 0}, {96, 72}), unlit({1, 0, 0, 1}));
    const NodeId pane = add(scene, rectangle({0, 0}, {96, 72}, 1), unlit({0, 1, 0, 1}));
    Look look = plain_look();
    look.ghost_opacity = 0.75F;
    for (const bool ghosted : {false, true, false}) {
        scene.set_style(pane, {.ghosted = ghosted});
        const Image image = renderer().render(scene, pixel_camera(size), size, look);
        EXPECT_LT(glm::distance(radiance(image, 5, 5), ghosted ? Vec3(0.25F, 0.75F, 0) : Vec3(0, 1, 0)), 0.01F);
        renderer().pick(5, 5);
        std::optional<Pick> pick;
        while (!(pick = renderer().take_pick(scene))) {
            device_for().wait();
        }
        EXPECT_EQ(pick->node, ghosted ? wall : pane);
    }
}

TEST_P(Styles, AHighlightIsARingThatIsFaintWhereTheNodeIsHidden) {
    const Vec2 center(48.3F, 35.6F);
    constexpr float radius = 20;
    Scene scene;
    const Material black = unlit({0, 0, 0, 1});
    const NodeId ball = add(scene, sphere(40), black, {.translation = {center, 0}, .scale = {radius, radius, 1}});
    add(scene, rectangle({48, 0}, {96, 72}, 5), black);
    scene.set_style(ball, {.highlighted = true});
    Look look = plain_look();
    look.background = Background::Color;
    look.highlight = {.color = {255, 0, 0}, .width = 3};
    const Image image = renderer().render(scene, pixel_camera(size), size, look);
    for (uint32_t i = 0; i < size.width * size.height; ++i) {
        const glm::uvec2 place(i % size.width, i / size.width);
        const float beyond = glm::distance(Vec2(place.x, size.height - 1 - place.y) + 0.5F, center) - radius;
        const bool is_seen = place.x < 48;
        const float inside = glm::clamp(0.5F - beyond, 0.0F, 1.0F);
        const float ring = glm::clamp(3.5F - beyond, 0.0F, 1.0F) - inside;
        const bool is_on_a_border = std::min(std::abs(beyond), std::abs(beyond - 3)) < 0.9F;
        if (place.x < 44 || place.x > 51) {
            ASSERT_NEAR(radiance(image, place.x, place.y).r,
                        is_seen ? ring + 0.15F * inside : 0.35F * ring + 0.04F * inside, is_on_a_border ? 0.35F : 0.01F)
                << place.x << ", " << place.y;
        }
    }
    scene.set_style(ball, {});
    EXPECT_EQ(radiance(renderer().render(scene, pixel_camera(size), size, look), 27, 36), Vec3(0));
}

TEST_P(Styles, CostNothingOnceTheyAreCleared) {
    Scene scene;
    const NodeId ball = add(scene, sphere(8), unlit({1, 0, 0, 1}));
    const auto draw = [&](const Style& style) {
        scene.set_style(ball, style);
        return renderer().render(scene, camera, size, plain_look()).pixels;
    };
    draw({});
    const auto plain = draw({});
    const uint64_t plain_draws = renderer().stats().draws;
    const auto styled = draw({.highlighted = true, .ghosted = true});
    EXPECT_GT(renderer().stats().draws, plain_draws);

    const uint64_t pipelines = device_for().counters().pipelines_created;
    draw({});
    EXPECT_EQ(draw({}), plain);
    EXPECT_EQ(renderer().stats().draws, plain_draws);
    EXPECT_EQ(draw({.highlighted = true, .ghosted = true}), styled);
    EXPECT_EQ(device_for().counters().pipelines_created, pipelines);
}

}  // namespace
}  // namespace bindery::test::style
