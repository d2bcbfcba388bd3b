// Suns, the sky and white balance, in the rasteriser and in the path tracer.

#include <numbers>

#include "traced.h"

namespace bindery::test::daylight {
namespace {

using std::numbers::pi;

MeshPart level_sheet(float height, float right = 50, float half_side = 50) {
    return quad({-half_side, height, half_side}, {right, height, half_side}, {right, height, -half_side},
                {-half_side, height, -half_side});
}

Scene white_floor() {
    Scene scene = scene_of_every_layer();
    add(scene, level_sheet(0), matte(1));
    return scene;
}

/// An even sky, and a disc of this irradiance and radius.
HdrImage panorama_with_disc(const DVec3& toward, double radius, double irradiance, float sky) {
    HdrImage image{1024, 512, {}};
    const double radiance = irradiance / (pi * radius * radius);
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            const double polar = pi * (y + 0.5) / image.height;
            const double turn = 2 * pi * ((x + 0.5) / image.width - 0.5);
            const DVec3 direction(std::sin(polar) * std::cos(turn), std::cos(polar), std::sin(polar) * std::sin(turn));
            image.pixels.insert(image.pixels.end(), 3,
                                sky + (glm::distance(direction, toward) < radius ? radiance : 0));
        }
    }
    return image;
}

class Daylight : public testing::TestWithParam<uint32_t> {
protected:
    static Look look(Environment environment = Environment::none()) {
        Look found = traced(GetParam(), std::move(environment));
        found.ambient_occlusion.enabled = false;
        return found;
    }
};

INSTANTIATE_TEST_SUITE_P(Samples, Daylight, testing::Values(0U, 64U));

TEST_P(Daylight, AnAddedSunShinesFromItsAzimuthAndElevation) {
    Look sunny = look();
    sunny.sun = glm::radians(Vec2(60, 30));
    sunny.sun_strength = 2;
    const auto irradiance = [&](const DVec3& normal) {
        Scene scene = scene_of_every_layer();
        add(scene, rectangle(Vec2(-1), Vec2(1)), matte(1), {.rotation = Camera::look_at(normal, {}).rotation});
        return pi * probe(scene, normal, {}, sunny).g;
    };
    const DVec3 toward(0.75, 0.5, std::sqrt(3) / 4);
    for (int axis = 0; axis < 3; ++axis) {
        EXPECT_NEAR(irradiance(glm::dmat3(1.0)[axis]), 5 * toward[axis], 0.03);
    }
    sunny.environment_rotation = glm::radians(30.0F);
    EXPECT_NEAR(irradiance({1, 0, 0}), 5 * std::sqrt(0.75), 0.03);
    sunny.up = {0, 0, 1};
    EXPECT_NEAR(irradiance({0, 0, 1}), 2.5, 0.03);
}

// A straight edge hides a circular segment of the sun.
TEST_P(Daylight, APenumbraIsAsWideAsTheSunAndTheGapMakeIt) {
    for (const float gap : {0.5F, 2.0F}) {
        Scene scene = scene_of_every_layer();
        add(scene, level_sheet(0, 4, 4), matte(1));
        add(scene, level_sheet(gap, 0, 4), matte(0));
        Look sunny = look();
        sunny.sun = Vec2(0, pi / 2);
        sunny.sun_size = 0.1F;
        for (const double share : {-1.2, -0.5, 0.0, 0.5, 1.2}) {
            const double x = share * gap * std::tan(0.05);
            const double chord = std::clamp(share, -1.0, 1.0);
            const double lit = 1 - (std::acos(chord) - chord * std::sqrt(1 - chord * chord)) / pi;
            EXPECT_NEAR(probe(scene, {x + 1, 0.2, 0}, {x, 0, 0}, sunny).g * pi / 2.5, lit, 0.07) << gap << " " << share;
        }
    }
}

TEST_P(Daylight, APanoramasSunKeepsItsLightAndCastsAShadow) {
    const DVec3 toward(0.6, 0.8, 0);
    const Look sunny = look(Environment::panorama(panorama_with_disc(toward, 0.03, 4, 0.1F)));
    ASSERT_TRUE(sunny.environment.sun());
    EXPECT_LT(glm::distance(DVec3(sunny.environment.sun()->direction), toward), 0.003);
    EXPECT_NEAR(sunny.environment.sun()->radius, 0.03, 0.003);
    Scene scene = white_floor();
    add(scene, sphere(16), matte(0), {.translation = 10.0 * toward});
    EXPECT_NEAR(probe(scene, {0, 1, 6}, {0, 0, 5}, sunny).g, 0.1 + 4 * 0.8 / pi, 0.05);
    EXPECT_NEAR(probe(scene, {0, 1, 1}, {0, 0, 0}, sunny).g, 0.1, 0.01);
}

TEST(Panorama, AWideOrFaintLampIsNoSun) {
    EXPECT_FALSE(Environment::panorama(panorama_with_disc({0.6, 0.8, 0}, 0.2, 4, 0.1F)).sun());
    EXPECT_FALSE(Environment::panorama(panorama_with_disc({0.6, 0.8, 0}, 0.03, 1, 1)).sun());
}

// Light falls as exp(-depth x air mass). At the zenith, blue light has about 0.19 more depth than red from the air
// alone (Bodhaine et al. 1999), and clear-day aerosols add under 0.06. From 90 to 30 degrees, the air mass grows by 1.
TEST(Sky, TheSunReddensAsItSinksAndTheSkyIsBlue) {
    const Scene scene = white_floor();
    const auto floor_under = [&](float elevation, float strength) {
        const Look sky{
            .environment = Environment::sky(), .sun = Vec2(1, glm::radians(elevation)), .sun_strength = strength};
        return Vec3(probe(scene, {0, 1, 1}, {}, sky));
    };
    const Vec3 high = floor_under(90, 1) - floor_under(90, 0);
    const Vec3 low = floor_under(30, 1) - floor_under(30, 0);
    EXPECT_NEAR(std::log(high.b / high.r * low.r / low.b), 0.22, 0.04);
    const Vec3 shade = floor_under(40, 0);
    EXPECT_GT(shade.b, 1.8 * shade.r);
    EXPECT_NEAR(shade.g / floor_under(40, 1).g, 0.25, 0.1);
}

TEST(Sky, TheBackgroundIsBrightestAtTheSun) {
    const Look sky{.environment = Environment::sky(),
                   .environment_rotation = 0.5F,
                   .sun = Vec2(1, 0.3F),
                   .background = Background::Sky};
    const DVec3 toward(std::sin(1.5) * std::cos(0.3), std::sin(0.3), std::cos(1.5) * std::cos(0.3));
    const Radiance picture(Scene(), Camera::look_at({}, toward), {33, 33}, sky);
    EXPECT_GT(picture.at(16, 16).g, 1000);
    EXPECT_NEAR(picture.at(12, 16).g / picture.at(20, 16).g, 1, 0.02);
    EXPECT_GT(picture.at(12, 16).g, 1.3 * picture.at(0, 16).g);
}

// CIE illuminant A is a black body at 2,856 K.
TEST_P(Daylight, WhiteBalanceTurnsTungstenLightWhite) {
    Scene scene = scene_of_every_layer();
    add(scene, level_sheet(0), matte(0, Vec3(1.845F, 0.826F, 0.233F) / 2.0F));
    Look balanced = look();
    balanced.white_balance = 2856;
    const Vec3 color(probe(scene, {0, 1, 1}, {}, balanced));
    EXPECT_LT(glm::distance(color, Vec3(0.5F)), 0.01) << color.r << " " << color.g << " " << color.b;
}

}  // namespace
}  // namespace bindery::test::daylight
