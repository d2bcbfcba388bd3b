// Traced radiance against what physics gives in closed form.

#include <numbers>

#include "support/gltf_builder.h"
#include "traced.h"

namespace bindery::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// Faces +z or -z.
MeshPart sheet(float half_side, float z, bool faces_back = false) {
    const float x = faces_back ? -half_side : half_side;
    return rectangle({-x, -half_side}, {x, half_side}, z);
}

void add_slab(Scene& scene, float thickness, const Material& material) {
    add(scene, sheet(100, thickness), material);
    add(scene, sheet(100, 0, true), material);
}

TEST(LightTransport, EveryLobePassesTheWhiteFurnaceTest) {
    const std::vector<std::pair<const char*, Material>> finishes{
        {"matte", matte(1)},
        {"metal", {}},
        {"dielectric", {.metallic = 0}},
        {"half metal", {.metallic = 0.5F}},
        {"specular and ior", {.metallic = 0, .ior = 2.4F, .specular = 0.6F}},
        {"clearcoat", {.metallic = 0, .clearcoat = 1, .clearcoat_roughness = 0.8F}},
        {"coated metal", {.clearcoat = 1}},
        {"sheen", {.metallic = 0, .sheen_color = Vec3(1), .sheen_roughness = 0.5F}},
        {"anisotropy", {.anisotropy = 0.9F}},
        {"slight anisotropy", {.anisotropy = 0.6F}},
        {"iridescent metal", {.iridescence = 1}},
        {"thin glass", {.metallic = 0, .transmission = 1}},
        {"solid glass", {.metallic = 0, .transmission = 1, .thickness = 0.5F}},
        {"dispersion", {.metallic = 0, .transmission = 1, .thickness = 0.5F, .dispersion = 2}},
        {"diffuse transmission", {.metallic = 0, .diffuse_transmission = 0.5F}},
        {"blended", {.base_color = {1, 1, 1, 0.5F}, .alpha_mode = AlphaMode::Blend, .double_sided = true}},
        {"specular-glossiness", {.specular_glossiness = true, .specular_color = Vec3(0.3F)}}};
    const Environment sky = uniform_sky(0.5F);
    for (const auto& [name, finish] : finishes) {
        Scene scene = scene_of_every_layer();
        constexpr uint32_t steps = 4;
        constexpr uint32_t cell = 8;
        for (uint32_t step = 0; step < steps; ++step) {
            Material material = finish;
            material.roughness = static_cast<float>(step) / (steps - 1);
            add(scene, sphere(24), material,
                {.translation = DVec3(step + 0.5, 0.5, 0) * double{cell}, .scale = Vec3(3.9F)});
        }
        const Size size{steps * cell, cell};
        // Glass shows the background, so that must be the sky too. Any error lies within a ball's disc.
        Look look = traced(128, sky);
        look.background = Background::Sky;
        constexpr float disc = std::numbers::pi_v<float> * 3.9F * 3.9F / (cell * cell);
        const Radiance picture(scene, pixel_camera(size), size, look);
        for (uint32_t step = 0; step < steps; ++step) {
            const Vec4 mean = picture.mean({step * cell, 0}, glm::uvec2(cell));
            EXPECT_NEAR(((mean.r + mean.g + mean.b) / 1.5F - 1) / disc, 0, 0.025F)
                << name << ", roughness step " << step;
        }
    }
}

TEST(LightTransport, BouncesInAGlowingRoomSumToAGeometricSeries) {
    Scene scene = scene_of_every_layer();
    Material wall = matte(0.75F, Vec3(0.25F));
    wall.double_sided = true;
    add(scene, sphere(6), wall);
    EXPECT_NEAR(probe(scene, {0.1, 0.2, 0}, {0, 0, -1}, traced(256, uniform_sky(9))).g, 0.25 / (1 - 0.75), 0.015);
}

// The form factor from a point to a parallel square that is centred over it.
TEST(LightTransport, ALampLightsAFloorByItsFormFactorAndOnlyFromItsFront) {
    for (const float half_side : {0.01F, 1.0F}) {
        const float ratio = half_side / std::sqrt(1 + half_side * half_side);
        const float form_factor = 4 / pi * ratio * std::atan(ratio);
        for (const bool faces_floor : {true, false}) {
            Scene scene = scene_of_every_layer();
            add(scene, sheet(5, 0), matte(0.5F));
            add(scene, sheet(half_side, 1, faces_floor), matte(0, Vec3(1 / form_factor)));
            EXPECT_NEAR(probe(scene, {0, 0, 0.5}, {0, 0, 0}, traced(64)).r, faces_floor ? 0.5 : 0, 0.005) << half_side;
        }
    }
}

TEST(LightTransport, LampsComeAndGoWithTheirModelsAndWithIsolation) {
    GltfBuilder gltf;
    const int corners = gltf.accessor<float>("VEC3", {-99, -99, 2, 0, 99, 2, 99, -99, 2});
    const int too_few = gltf.accessor<float>("VEC3", {-1, -1, 0.5F, 1, 1, 0.6F});
    gltf.add("materials",
             R"({"emissiveFactor": [1, 1, 1], "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}})");
    gltf.mesh(json(R"("material": 0, "attributes": {"POSITION": $})", corners));
    gltf.mesh(json(R"("material": 0, "attributes": {"POSITION": $})", too_few));
    gltf.add("nodes", R"({"mesh": 0})");
    gltf.add("nodes", R"({"mesh": 1})");
    const Asset lamp = gltf.load();
    Scene scene = scene_of_every_layer();
    const auto light = [&] { return probe(scene, {0, 0, 1}, {0, 0, 0}, traced(32)).r; };
    const ModelId first = scene.add_model(lamp);
    const NodeId floor = add(scene, rectangle({-1, -1}, {1, 1}), matte(0.5F));
    EXPECT_NEAR(light(), 0.5, 0.03);
    scene.isolate(std::array{floor});
    EXPECT_EQ(light(), 0);
    scene.end_isolation();
    EXPECT_NEAR(light(), 0.5, 0.03);
    scene.remove(first);
    EXPECT_EQ(light(), 0);
    scene.add_model(lamp);
    EXPECT_NEAR(light(), 0.5, 0.03);
}

TEST(LightTransport, SkyLampAndPunctualLightsAddUp) {
    Scene scene = scene_of_every_layer();
    add(scene, sheet(5, 0), matte(0.5F));
    add(scene, sheet(0.01F, 1, true), matte(0, Vec3(0, pi / 4e-4F, 0)));
    // More than are weighed at a time.
    for (int i = 0; i < 100; ++i) {
        const double angle = i * 0.02 * pi;
        scene.add_node({.transform = {.translation = {4 * std::cos(angle), 4 * std::sin(angle), 3}},
                        .light = Light{.color = {0, 0, 1}, .intensity = (i % 2 == 0 ? 0.5F : 1.5F) * 25 * pi / 60}});
    }
    const Vec4 color = probe(scene, {0, 0, 0.5}, {0, 0, 0}, traced(512, uniform_sky(1)));
    EXPECT_NEAR(color.r, 0.5, 0.01);
    EXPECT_NEAR(color.g, 1.0, 0.015);
    EXPECT_NEAR(color.b, 1.0, 0.015);
}

TEST(LightTransport, ASmallSunInTheSkyIsFoundWithFewSamples) {
    HdrImage sky{1024, 512, std::vector<float>(size_t{3} * 1024 * 512)};
    // Four by four pixels at the horizon, towards +z.
    const float solid_angle = 16 * std::pow(pi / 512, 2.0F);
    for (size_t i = 0; i < 16; ++i) {
        sky.pixels[3 * ((254 + i / 4) * 1024 + 766 + i % 4)] = pi / solid_angle;
    }
    Scene scene = scene_of_every_layer();
    add(scene, sheet(5, 0), matte(0.5F));
    EXPECT_NEAR(probe(scene, {0, 0, 1}, {0, 0, 0}, traced(16, Environment::panorama(sky))).r, 0.5, 0.03);
}

TEST(LightTransport, ShadowsFollowAlphaAndGlass) {
    const auto light_under = [](const Material& cover, bool shadows = true) {
        Scene scene = scene_of_every_layer();
        add(scene, sheet(0.1F, 0), matte(0.5F));
        add(scene, sheet(1, 20), cover);
        scene.add_node({.light = Light{.type = LightType::Directional, .intensity = 2 * pi}});
        Look look = traced(16);
        look.shadows = shadows;
        return probe(scene, {0, 0, 1}, {0, 0, 0}, look);
    };
    EXPECT_EQ(light_under(matte(0)).r, 0);
    EXPECT_NEAR(light_under(matte(0), false).r, 1, 0.002);
    EXPECT_NEAR(light_under(unlit({0, 0, 0, 0.25F}, AlphaMode::Blend)).r, 0.75, 0.002);
    EXPECT_NEAR(light_under(unlit({0, 0, 0, 0.4F}, AlphaMode::Mask)).r, 1, 0.002);
    EXPECT_EQ(light_under(unlit({0, 0, 0, 0.6F}, AlphaMode::Mask)).r, 0);
    const Vec4 tinted = light_under({.base_color = {1, 0.5F, 0, 1}, .metallic = 0, .roughness = 0, .transmission = 1});
    EXPECT_NEAR(tinted.r, 0.96, 0.005);
    EXPECT_NEAR(tinted.g, 0.48, 0.005);
}

// A slab passes T^2 a / (1 - R^2 a^2), where a is what one crossing leaves.
TEST(LightTransport, AVolumeAbsorbsByBeersLaw) {
    Scene scene = scene_of_every_layer();
    add_slab(scene, 2,
             {.metallic = 0,
              .roughness = 0,
              .transmission = 1,
              .thickness = 9,
              .attenuation_distance = 1,
              .attenuation_color = {1, 0.5F, 0.1F}});
    add(scene, sheet(100, -1), unlit(Vec4(1)));
    const Vec4 color = probe(scene, {0, 0, 5}, {0, 0, 0}, traced(256));
    for (const auto& [found, left] : {std::pair(color.r, 1.0), {color.g, 0.25}, {color.b, 0.01}}) {
        EXPECT_NEAR(found / (0.96 * 0.96 * left / (1 - 0.0016 * left * left)), 1, 0.01);
    }
}

TEST(LightTransport, ASlabShiftsEachColourBySnellsLaw) {
    const auto see = [](float dispersion, double ior) {
        Scene scene = scene_of_every_layer();
        add_slab(scene, 1,
                 {.metallic = 0, .roughness = 0, .transmission = 1, .thickness = 1, .dispersion = dispersion});
        const auto x = static_cast<float>(std::tan(std::asin(std::sqrt(0.5) / ior)) + 0.01);
        add(scene, rectangle({x - 0.02F, -1}, {x + 0.02F, 1}, -0.01F), unlit(Vec4(1)));
        Look look = traced(64);
        look.background = Background::Sky;  // It is black.
        return probe(scene, {-1, 0, 2}, {0, 0, 1}, look);
    };
    EXPECT_GT(see(0, 1.5).g, 0.8);
    EXPECT_LT(see(0, 1.6).g, 0.1);
    // With an Abbe number of 1, red's index is 1.25 and blue's 1.75.
    EXPECT_GT(see(20, 1.25).r, 10 * see(20, 1.25).b + 0.05);
    EXPECT_GT(see(20, 1.75).b, 10 * see(20, 1.75).r + 0.05);
}

// A sphere of radius r hides (r / d)^2 cos(angle) of an even sky.
TEST(LightTransport, TheGroundShowsOnlyTheShadow) {
    for (const DVec3& up : {DVec3(0, 1, 0), DVec3(0, 0, 1)}) {
        Scene scene = scene_of_every_layer();
        // Turned, so that its box reaches well below it.
        add(scene, sphere(32), matte(0), {.translation = up, .rotation = Quat(Vec3(0.6F, 0.5F, 0.7F))});
        Look look = traced(256, uniform_sky(1));
        look.ground.enabled = true;
        look.up = up;
        look.background = Background::Sky;  // The shadow then goes to the picture's edges.
        for (const double x : {0.5, 1.0, 300.0}) {
            const Vec4 color = probe(scene, DVec3(x + 1, 0, 0) + 0.05 * up, {x, 0, 0}, look);
            EXPECT_NEAR(1 - color.r, std::pow(1 + x * x, -1.5), 0.008) << x;
        }
    }
}

TEST(LightTransport, ErrorFallsAtLeastAsOneOverTheSquareRootOfTheSamples) {
    Scene scene = scene_of_every_layer();
    std::mt19937 random(3);
    for (int i = 0; i < 40; ++i) {
        add(scene, sphere(5), {.base_color = Vec4(0.8F), .metallic = i % 2 * 1.0F, .roughness = 0.7F},
            {.translation = uniform_vector(random, -2, 2), .scale = Vec3(0.6F)});
    }
    const auto picture = [&](uint32_t samples, uint32_t seed) {
        Look look = traced(samples, Environment::studio());
        look.trace.seed = seed;
        return Radiance(scene, Camera::look_at({0, 0, 5}, {}), {12, 12}, look).values;
    };
    const std::vector<float> truth = picture(2048, 0);
    std::vector<double> errors;
    for (const uint32_t samples : {2U, 8U, 32U, 128U}) {
        double sum = 0;
        for (uint32_t seed = 1; seed <= 3; ++seed) {
            const std::vector<float> values = picture(samples, seed);
            for (size_t i = 0; i < values.size(); ++i) {
                sum += std::pow(values[i] - truth[i], 2);
            }
        }
        errors.push_back(std::sqrt(sum));
    }
    for (size_t i = 1; i < errors.size(); ++i) {
        EXPECT_GT(errors[i - 1] / errors[i], 1.85) << i;
    }
    // Evenly spread samples do better than chance would.
    EXPECT_GT(errors.front() / errors.back(), 8);
}

}  // namespace
}  // namespace bindery::test
