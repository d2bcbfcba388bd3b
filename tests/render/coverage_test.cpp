// Which samples a triangle, line or point covers.

#include <bit>
#include <glm/ext/vector_common.hpp>
#include <glm/gtc/quaternion.hpp>

#include "stage.h"

namespace bindery::test {
namespace {

using Coverage = OnEveryPath;
BINDERY_ON_PATHS(Coverage, compute, core_compute, hardware, mixed, as_gpu, instanced);

using Point = glm::i64vec2;  // in 256ths of a pixel, with y down

// The rule of the Vulkan and Direct3D specifications, in integers wide enough to need no care.
bool covers(const std::array<Point, 3>& corners, const Point& sample) {
    const auto cross = [](const Point& a, const Point& b) { return a.x * b.y - a.y * b.x; };
    const int64_t area = cross(corners[1] - corners[0], corners[2] - corners[0]);
    for (size_t i = 0; i < 3; ++i) {
        const Point along = (corners[(i + 1) % 3] - corners[i]) * int64_t{area > 0 ? 1 : -1};
        const int64_t side = cross(along, sample - corners[i]);
        const bool is_top_or_left = along.y < 0 || (along.y == 0 && along.x > 0);
        if (side < 0 || (side == 0 && !is_top_or_left)) {
            return false;
        }
    }
    return area != 0;
}

// Corners lie on the grid of sample positions, so that many samples fall exactly on an edge.
TEST_P(Coverage, FollowsTheTopLeftRuleAtEverySize) {
    constexpr Size size{256, 128};
    const std::array<Point, 4> offsets{{{96, 32}, {224, 96}, {32, 160}, {160, 224}}};
    std::mt19937 random(1);
    for (const int64_t reach : {2, 6, 30, 200, 4000}) {
        // The hardware clips what leaves the picture, and snaps the new corners.
        if (reach > 30 && renderer().options().raster != Raster::Compute) {
            break;
        }
        std::vector<std::array<Point, 3>> triangles(reach > 30 ? 2 : 600 / reach);
        MeshPart part;
        for (auto& corners : triangles) {
            const Point center{30 + random() % (size.width - 60), 30 + random() % (size.height - 60)};
            for (Point& corner : corners) {
                corner = (center - reach) * int64_t{256} +
                         Point{random() % (16 * reach), random() % (16 * reach)} * int64_t{32};
                part.positions.emplace_back(corner.x / 256.0, size.height - corner.y / 256.0, 0);
            }
        }
        Scene scene;
        add(scene, part, {.double_sided = true, .unlit = true});
        const Image image = renderer().render(scene, pixel_camera(size), size, plain_look());
        std::vector<uint32_t> samples(size.pixels());  // a bit for each
        for (const auto& corners : triangles) {
            const Point low = glm::max(glm::min(corners[0], corners[1], corners[2]) / int64_t{256}, int64_t{0});
            const Point high = glm::min(glm::max(corners[0], corners[1], corners[2]) / int64_t{256},
                                        Point(size.width - 1, size.height - 1));
            for (Point at = low; at.y <= high.y; ++at.y) {
                for (at.x = low.x; at.x <= high.x; ++at.x) {
                    for (uint32_t i = 0; i < offsets.size(); ++i) {
                        samples[at.y * size.width + at.x] |=
                            covers(corners, at * int64_t{256} + offsets[i]) ? 1U << i : 0;
                    }
                }
            }
        }
        for (size_t i = 0; i < samples.size(); ++i) {
            ASSERT_NEAR(image.pixels[4 * i + 3], std::popcount(samples[i]) * 63.75, 1)
                << "reach " << reach << ", pixel " << i;
        }
    }
}

// Every ray from inside meets the sphere once. A crack would show as less alpha, and an overlap as more.
TEST_P(Coverage, IsWatertightAcrossTheNearPlaneAndTheGuardBand) {
    std::mt19937 random(2);
    for (const uint32_t rings : {2, 3, 7, 40, 150}) {
        MeshPart part = sphere(rings);
        for (Vec3& position : part.positions) {
            position = glm::round(position * 4096.0F) / 4096.0F;  // closes the seam
        }
        Scene scene;
        add(scene, part,
            {.base_color = {1, 1, 1, 0.5F}, .alpha_mode = AlphaMode::Blend, .double_sided = true, .unlit = true});
        for (const float yfov : {0.01F, 1.0F, 2.8F}) {
            const Camera camera{
                uniform_vector(random, -0.25F, 0.25F), Quat(uniform_vector(random, -3, 3)), {.yfov = yfov}};
            const Image image = renderer().render(scene, camera, {160, 120}, plain_look());
            for (size_t i = 3; i < image.pixels.size(); i += 4) {
                ASSERT_NEAR(image.pixels[i], 127.5, 1) << rings << " rings, yfov " << yfov << ", pixel " << i / 4;
            }
        }
    }
}

TEST_P(Coverage, AFloorUnderTheCameraMatchesRayCasting) {
    constexpr Size size{128, 128};
    constexpr float half = 50;
    Scene scene;
    MeshPart floor = quad({-half, 0, half}, {half, 0, half}, {half, 0, -half}, {-half, 0, -half});
    floor.colors = {{0, 1, 0, 1}, {1, 1, 0, 1}, {1, 0, 0, 1}, {0, 0, 0, 1}};
    add(scene, floor, unlit(Vec4(1)));
    const Camera camera{{3, 2, 5}, Quat(Vec3(-0.3F, 0.5F, 0.2F)), {.yfov = 1.4F, .znear = 2.5F, .zfar = 20.0F}};
    const Image image = renderer(1).render(scene, camera, size, plain_look());
    int shown = 0;
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x) {
            const Vec2 place = ((Vec2(x, y) + 0.5F) / 64.0F - 1.0F) * std::tan(0.7F);
            const Vec3 ray = camera.rotation * Vec3(place.x, -place.y, -1);
            const float depth = -2 / ray.y;
            if (std::abs(depth - 2.5F) < 0.01F || std::abs(depth - 20) < 0.1F) {
                continue;
            }
            const bool hits = depth > 2.5F && depth < 20;
            ASSERT_EQ(pixel(image, x, y).a, hits ? 255 : 0) << x << ", " << y;
            if (hits) {
                const Vec3 hit = (Vec3(camera.position) + depth * ray + half) / (2 * half);
                ASSERT_NEAR(pixel(image, x, y).r, encode_srgb(hit.x), 1);
                ASSERT_NEAR(pixel(image, x, y).g, encode_srgb(hit.z), 1);
                ++shown;
            }
        }
    }
    EXPECT_GT(shown, 3000);
}

TEST_P(Coverage, LinesAndPointsAreOnePixelWide) {
    constexpr Size size{32, 32};
    Scene scene;
    add(scene, {.topology = Topology::Lines, .positions = {{4, 10.5F, 0}, {28, 10.5F, 0}}},
        {.base_color = {1, 0, 0, 1}});
    add(scene, {.topology = Topology::Points, .positions = {{5.5F, 20.5F, 0}}}, {.base_color = {0, 1, 0, 1}});
    const Image image = renderer().render(scene, pixel_camera(size), size, plain_look());
    EXPECT_EQ(pixel(image, 16, 21), glm::ivec4(255, 0, 0, 255));
    EXPECT_EQ(pixel(image, 5, 11), glm::ivec4(0, 255, 0, 255));
    EXPECT_NEAR(coverage(image) * 32 * 32, 25, 1);
}

TEST_P(Coverage, ALineThatPassesBehindTheCameraReachesTheEdge) {
    Scene scene;
    add(scene, {.topology = Topology::Lines, .positions = {{0, -1, -8}, {0, -1, 8}}}, {});
    const Image image = renderer().render(scene, {.lens = {.yfov = 1.5F, .znear = 0.1F}}, {33, 32}, plain_look());
    for (uint32_t y = 0; y < 32; ++y) {
        if (y != 18) {
            EXPECT_EQ(pixel(image, 16, y).a, y > 18 ? 255 : 0) << y;
        }
        EXPECT_EQ(pixel(image, 15, y).a + pixel(image, 17, y).a, 0) << y;
    }
}

TEST_P(Coverage, BackFacesShowOnlyIfDoubleSidedAndMirrorsKeepTheirFronts) {
    constexpr Size size{4, 1};
    const Quat turned(Vec3(0, glm::pi<float>(), 0));
    Scene scene;
    const MeshPart card = rectangle({-0.5F, 0}, {0.5F, 1});
    add(scene, card, unlit(Vec4(1)), {.translation = {0.5, 0, 0}, .rotation = turned});
    add(scene, card, {.double_sided = true, .unlit = true}, {.translation = {1.5, 0, 0}, .rotation = turned});
    add(scene, card, unlit(Vec4(1)), {.translation = {2.5, 0, 0}, .scale = {-1, 1, 1}});
    add(scene, card, unlit(Vec4(1)), {.translation = {3.5, 0, 0}, .scale = {1, 1, -1}});
    const Image image = renderer().render(scene, pixel_camera(size), size, plain_look());
    EXPECT_EQ(glm::ivec4(pixel(image, 0, 0).a, pixel(image, 1, 0).a, pixel(image, 2, 0).a, pixel(image, 3, 0).a),
              glm::ivec4(0, 255, 255, 0));
}

TEST_P(Coverage, TheLatestOfEqualDepthsWins) {
    Scene scene;
    for (int i = 0; i <= 600; ++i) {
        add(scene, sphere(3), unlit(i == 600 ? Vec4(0, 1, 0, 1) : Vec4(1, 0, 0, 1)));
    }
    const Image image = renderer().render(scene, Camera::look_at({1, 2, 3}, {0, 0, 0}), {24, 24}, plain_look());
    EXPECT_GT(coverage(image), 0.3);
    for (size_t i = 0; i < image.pixels.size(); i += 4) {
        ASSERT_EQ(image.pixels[i], 0);
    }
}

TEST_P(Coverage, MaskedTexelsShowWhatIsBehind) {
    constexpr Size size{32, 32};
    Scene scene;
    Material card = unlit(Vec4(1), AlphaMode::Mask);
    card.textures = {{.image = scene.add_image(checkerboard(32, 16))}};
    add(scene, rectangle({0, 0}, {32, 32}, 1), card);
    add(scene, rectangle({0, 0}, {32, 16}), unlit({0, 0, 1, 1}));
    const Image image = renderer().render(scene, pixel_camera(size), size, plain_look());
    EXPECT_EQ(pixel(image, 8, 8), glm::ivec4(255, 255, 128, 255));
    EXPECT_EQ(pixel(image, 24, 8).a, 0);
    EXPECT_EQ(pixel(image, 8, 24), glm::ivec4(0, 0, 255, 255));
    EXPECT_EQ(pixel(image, 24, 24), glm::ivec4(255, 255, 128, 255));
}

}  // namespace
}  // namespace bindery::test
