// The reflection model and the tone maps, against energy conservation and the specifications' formulas.

#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "stage.h"

namespace bindery::test {
namespace {

constexpr double pi = std::numbers::pi;

struct Finish {
    const char* name;
    Material material;
};

// A white object that absorbs nothing vanishes against a uniform sky.
TEST(Shading, PassesTheWhiteFurnaceTest) {
    const std::vector<Finish> finishes{
        {"metal", {}},
        {"dielectric", {.metallic = 0}},
        {"half metal", {.metallic = 0.5F}},
        {"specular and ior", {.metallic = 0, .ior = 2.4F, .specular = 0.6F}},
        {"clearcoat", {.metallic = 0, .clearcoat = 1, .clearcoat_roughness = 0.3F}},
        {"coated metal", {.clearcoat = 1}},
        {"sheen", {.metallic = 0, .sheen_color = Vec3(1), .sheen_roughness = 0.5F}},
        {"anisotropy", {.anisotropy = 0.9F}},
        {"iridescent metal", {.iridescence = 1}},
        {"transmission", {.metallic = 0, .transmission = 1, .thickness = 0.5F, .dispersion = 2}},
        {"diffuse transmission", {.metallic = 0, .diffuse_transmission = 0.5F}},
        {"specular-glossiness", {.specular_glossiness = true, .specular_color = Vec3(0.3F)}}};
    constexpr uint32_t cell = 16;
    constexpr uint32_t steps = 6;
    Scene scene;
    for (size_t row = 0; row < finishes.size(); ++row) {
        for (uint32_t step = 0; step < steps; ++step) {
            Material material = finishes[row].material;
            material.roughness = static_cast<float>(step) / (steps - 1);
            add(scene, sphere(12), material,
                {.translation = (DVec3(step, row, -0.5) + 0.5) * double{cell}, .scale = Vec3(7.5F)});
        }
    }
    const Size size{steps * cell, static_cast<uint32_t>(finishes.size()) * cell};
    const Look look{.environment = uniform_sky(0.8F), .tone_map = ToneMap::None, .ambient_occlusion = {false}};
    const Image image = renderer_for().render(scene, pixel_camera(size), size, look);
    EXPECT_GT(coverage(image), 0.6);
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x) {
            const Vec3 error = glm::abs(radiance(image, x, y) / 0.8F - 1.0F);
            ASSERT_LE(pixel(image, x, y).a > 0 ? std::max({error.r, error.g, error.b}) : 0, 0.02)
                << finishes[(size.height - 1 - y) / cell].name << " at roughness step " << x / cell;
        }
    }
}

// The same through the other code path: equal lights from all around add up to a sky. It fails without the energy that
// multiple scattering returns, as a rough metal then reflects under half.
TEST(Shading, AWhiteMetalReturnsAllOfItsPunctualLight) {
    constexpr int lights = 2000;
    Scene scene;
    for (int i = 0; i < lights; ++i) {
        const Quat aim = glm::angleAxis(2.399963F * static_cast<float>(i), Vec3(0, 0, 1)) *
                         glm::angleAxis(std::acos((static_cast<float>(i) + 0.5F) / lights), Vec3(1, 0, 0));
        scene.add_node({.transform = {.rotation = aim},
                        .light = Light{.type = LightType::Directional, .intensity = 0.8F * 2 * pi / lights}});
    }
    for (int step = 0; step < 4; ++step) {
        add(scene, rectangle({step, 0}, {step + 1, 1}), {.roughness = 0.4F + 0.2F * static_cast<float>(step)});
    }
    const Image image = renderer_for().render(scene, pixel_camera({4, 1}), {4, 1}, plain_look());
    for (uint32_t step = 0; step < 4; ++step) {
        EXPECT_NEAR(radiance(image, step, 0).g, 0.8, 0.016) << step;
    }
}

// glTF 2.0, appendix B.3.5, for a surface that faces +z.
double specified_brdf(double base, double metallic, double roughness, const DVec3& l, const DVec3& v) {
    const DVec3 h = glm::normalize(l + v);
    const double a2 = std::pow(roughness, 4);
    const double d = a2 / (pi * std::pow(h.z * h.z * (a2 - 1) + 1, 2));
    const double visibility =
        1 / ((l.z + std::sqrt(a2 + (1 - a2) * l.z * l.z)) * (v.z + std::sqrt(a2 + (1 - a2) * v.z * v.z)));
    const auto fresnel = [&](double f0) { return f0 + (1 - f0) * std::pow(1 - glm::dot(v, h), 5); };
    return glm::mix(glm::mix(base / pi, d * visibility, fresnel(0.04)), d * visibility * fresnel(base), metallic);
}

// Smooth enough that multiple scattering, which the specification leaves out, adds little.
TEST(Shading, PunctualLightFollowsTheSpecification) {
    constexpr Size size{32, 32};
    const DVec3 lamp(10, 20, 6);
    for (const float metallic : {0.0F, 1.0F}) {
        Scene scene;
        add(scene, rectangle({0, 0}, {32, 32}), {.base_color = Vec4(0.6F), .metallic = metallic, .roughness = 0.35F});
        const Light spot{
            .type = LightType::Spot, .intensity = 20, .range = 14, .inner_cone_angle = 0.5F, .outer_cone_angle = 1.1F};
        scene.add_node({.transform = {.translation = lamp}, .light = spot});
        const Image image = renderer_for().render(scene, pixel_camera(size), size, plain_look());
        for (uint32_t i = 0; i < 32 * 32; ++i) {
            const uint32_t y = i / 32;
            const DVec3 offset = lamp - DVec3(i % 32 + 0.5, 31.5 - y, 0);
            const DVec3 l = glm::normalize(offset);
            const double distance = glm::length(offset);
            const double window = std::clamp(1 - std::pow(distance / 14, 4), 0.0, 1.0);
            const double cone = std::clamp((l.z - std::cos(1.1)) / (std::cos(0.5) - std::cos(1.1)), 0.0, 1.0);
            const double irradiance = 20 * window * cone * cone * l.z / (distance * distance);
            ASSERT_NEAR(pixel(image, i % 32, y).r,
                        encode_srgb(irradiance * specified_brdf(0.6, metallic, 0.35, l, {0, 0, 1})), 2)
                << i;
        }
    }
}

TEST(Shading, ThePanoramasCentreIsPlusXAndItsTopPlusY) {
    HdrImage sky{64, 32, {}};
    for (uint32_t i = 0; i < 64 * 32; ++i) {
        const uint32_t row = i / 64;
        sky.pixels.insert(sky.pixels.end(),
                          {(static_cast<float>(i % 64) + 0.5F) / 64, (static_cast<float>(row) + 0.5F) / 32, 0});
    }
    const Look look{
        .environment = Environment::panorama(sky), .background = Background::Sky, .tone_map = ToneMap::None};
    for (const DVec3 toward : {DVec3(1, 0, 0), DVec3(0, 0.5, 1), DVec3(-1, -1, -1)}) {
        const Vec3 seen =
            radiance(renderer_for().render(Scene(), Camera::look_at(DVec3(0), toward), {1, 1}, look), 0, 0);
        EXPECT_NEAR(seen.r, std::atan2(toward.z, toward.x) / (2 * pi) + 0.5, 0.01);
        EXPECT_NEAR(seen.g, std::acos(glm::normalize(toward).y) / pi, 0.01);
    }
}

// A quarter turn anticlockwise about +Y takes +X to -Z.
TEST(Shading, ATurnedEnvironmentLightsAsItDoesWhenTheCameraTurnsTheOtherWay) {
    Scene scene;
    add(scene, sphere(64), {.metallic = 0, .roughness = 0.4F});
    for (const uint32_t samples : {0, 64}) {
        Look look{.background = Background::Sky, .exposure = 1, .trace = {.samples = samples}};
        const auto from = [&](const DVec3& eye) {
            return renderer_for().render(scene, Camera::look_at(eye, DVec3(0)), {24, 24}, look);
        };
        const Image twin = from({4, 1, 0});
        EXPECT_LT(psnr(from({0, 1, -4}), twin), 25);
        look.environment_rotation = pi / 2;
        EXPECT_GT(psnr(from({0, 1, -4}), twin), 33) << samples;
    }
}

TEST(Shading, DiffuseLightFromHalfASkyFollowsTheCosineLaw) {
    HdrImage sky{4, 64, std::vector(size_t{4} * 64 * 3, 0.0F)};
    std::fill_n(sky.pixels.begin(), sky.pixels.size() / 2, 1.0F);
    Scene scene;
    add(scene, sphere(32), {.metallic = 0, .specular = 0}, {.translation = {8, 8, 0}, .scale = Vec3(8)});
    const Look look{.environment = Environment::panorama(sky), .tone_map = ToneMap::None};
    const Image image = renderer_for().render(scene, pixel_camera({16, 16}), {16, 16}, look);
    for (uint32_t y = 1; y < 15; ++y) {
        EXPECT_NEAR(radiance(image, 8, y).r, 0.5 + 0.5 * (7.5 - y) / 8, 0.015) << y;
    }
}

glm::ivec4 tone_mapped(ToneMap tone_map, const Vec3& color) {
    Scene scene;
    add(scene, rectangle({0, 0}, {1, 1}), {.base_color = {0, 0, 0, 1}, .emissive = color / 16.0F});
    const Look look{.environment = Environment::none(), .tone_map = tone_map, .exposure = 16};
    return pixel(renderer_for().render(scene, pixel_camera({1, 1}), {1, 1}, look), 0, 0);
}

TEST(ToneMaps, MeetTheirDefiningValues) {
    // PBR Neutral takes off the 4% that a dielectric reflects and leaves the rest, up to 0.8.
    EXPECT_EQ(tone_mapped(ToneMap::Neutral, {0.54F, 0.24F, 0.14F}),
              glm::ivec4(encode_srgb(0.5), encode_srgb(0.2), encode_srgb(0.1), 255));
    EXPECT_NEAR(tone_mapped(ToneMap::Neutral, Vec3(2)).r, encode_srgb(0.96), 1);
    // The ACES matrices keep grey, so the curve alone gives these.
    EXPECT_NEAR(tone_mapped(ToneMap::Aces, Vec3(0.18F)).g, encode_srgb(0.2131), 1);
    EXPECT_NEAR(tone_mapped(ToneMap::Aces, Vec3(1)).g, encode_srgb(0.7634), 1);
    // AgX puts middle grey at half of the display's code range, and lets a bright primary go towards white.
    EXPECT_NEAR(tone_mapped(ToneMap::Agx, Vec3(0.18F)).g, 127.5, 1.5);
    EXPECT_GT(tone_mapped(ToneMap::Agx, {16, 0, 0}).g, 150);
    EXPECT_EQ(tone_mapped(ToneMap::None, {16, 0.5F, 0}), glm::ivec4(255, 188, 0, 255));
}

TEST(Shading, EveryTextureSlotWorksUnderShadowsAndTheEnvironmentWithCoreLimits) {
    Scene scene;
    Material all{.metallic = 0.5F,
                 .emissive = Vec3(0.1F),
                 .clearcoat = 1,
                 .sheen_color = Vec3(0.5F),
                 .sheen_roughness = 0.5F,
                 .transmission = 0.3F,
                 .thickness = 0.1F,
                 .dispersion = 1,
                 .diffuse_transmission = 0.3F,
                 .iridescence = 0.5F,
                 .anisotropy = 0.5F};
    for (uint32_t role = 0; role <= static_cast<uint32_t>(TextureRole::Anisotropy); ++role) {
        Image image = checkerboard(20 + role, 5);
        std::ranges::replace(image.pixels, 0, 120);
        std::ranges::replace(image.pixels, 128, 240);
        all.textures.push_back(
            {.role = static_cast<TextureRole>(role), .image = scene.add_image(image), .uv_set = role % 2});
    }
    MeshPart ball = sphere(16);
    ball.second_uvs = ball.uvs;
    add(scene, ball, all);
    scene.add_node({.transform = {.translation = {2, 2, 2}}, .light = Light{.intensity = 9}});
    const auto picture = [&](const Path& path) {
        return renderer_for(path).render(scene, Camera::look_at({0, 0, 3.5}, {0, 0, 0}), {96, 96},
                                         {.environment = uniform_sky(0.5F)});
    };
    const Image expected = picture(compute);
    EXPECT_GT(coverage(expected), 0.4);
    EXPECT_GT(psnr(picture(core_compute), expected), 38);
    EXPECT_GT(psnr(picture({"core_pooled", gpu::LimitSet::Core, {.binding = Binding::Pooled}}), expected), 38);
}

using Textures = OnEveryPath;
BINDERY_ON_PATHS(Textures, compute, core_compute, hardware, instanced);

TEST_P(Textures, MinifyToTheirMeanInLinearLight) {
    Scene scene;
    Material material = unlit(Vec4(1));
    material.textures = {{.image = scene.add_image(checkerboard(256, 1))}};
    add(scene, rectangle({0, 0}, {7, 7}), material);
    const glm::ivec4 seen = pixel(renderer().render(scene, pixel_camera({7, 7}), {7, 7}, plain_look()), 3, 3);
    EXPECT_NEAR(seen.g, encode_srgb(0.5), 1);
    EXPECT_NEAR(seen.b, 128, 1);
}

// The map leans the normal to the texture's right and top, where the light is. Each card has the same frame in the
// world: given, derived, derived beside tangents of no length, and mirrored twice over.
TEST_P(Textures, NormalMapsAgreeWithAndWithoutTangents) {
    Scene scene;
    const ImageId leaning = scene.add_image({1, 1, {191, 191, 218, 255}});
    const Material material{
        .metallic = 0, .specular = 0, .textures = {{.role = TextureRole::Normal, .image = leaning}}};
    for (int i = 0; i < 4; ++i) {
        MeshPart card = rectangle({-2, 0}, {2, 4});
        card.normals.assign(4, {0, 0, 1});
        if (i != 1) {
            card.tangents.assign(4, i == 0 ? Vec4(1, 0, 0, 1) : i == 2 ? Vec4(0, 0, 0, 1) : Vec4(-1, 0, 0, -1));
        }
        add(scene, card, material, {.translation = {4 * i + 2, 0, 0}, .scale = {i == 3 ? -1 : 1, 1, 1}});
    }
    const Quat aim = Camera::look_at({0.5, 0.5, 0.707}, {0, 0, 0}).rotation;
    scene.add_node(
        {.transform = {.rotation = aim}, .light = Light{.type = LightType::Directional, .intensity = 0.8F * pi}});
    const Image image = renderer().render(scene, pixel_camera({16, 4}), {16, 4}, plain_look());
    for (uint32_t i = 0; i < 4; ++i) {
        EXPECT_NEAR(radiance(image, 4 * i + 1, 1).r, 0.8, 0.01) << i;
    }
}

TEST_P(Textures, GlassShowsWhatIsBehindItDimmedByItsVolume) {
    Scene scene;
    add(scene, rectangle({0, 0}, {4, 8}, -3), unlit({1, 1, 0, 1}));
    add(scene, rectangle({0, 0}, {8, 8}),
        {.metallic = 0,
         .roughness = 0,
         .transmission = 1,
         .thickness = 2,
         .attenuation_distance = 1,
         .attenuation_color = {1, 0.5F, 1}});
    const Image image = renderer().render(scene, pixel_camera({8, 8}), {8, 8}, plain_look());
    EXPECT_NEAR(radiance(image, 1, 4).r, 0.96, 0.01);
    EXPECT_NEAR(radiance(image, 1, 4).g, 0.96 * 0.25, 0.01);
    EXPECT_EQ(pixel(image, 1, 4).a, 255);
    EXPECT_NEAR(pixel(image, 6, 4).a, 255 * (1 - 0.96 * 0.25), 1);
}

}  // namespace
}  // namespace bindery::test
