// Edges and ambient occlusion against geometry, and all marks in tiles.

#include <glm/gtc/quaternion.hpp>

#include "solids.h"

namespace bindery::test::marks {
namespace {

using Marks = OnEveryPath;
BINDERY_ON_PATHS(Marks, compute, hardware, instanced);

constexpr Size size{96, 96};
const Material white = unlit({1, 1, 1, 1});

/// Black lines on white.
Look drawing(float width = 1.5F) {
    Look look = plain_look();
    look.background = Background::Color;
    look.background_color = {255, 255, 255};
    look.edges = {.enabled = true, .width = width};
    return look;
}

float ink(const Image& image, uint32_t x, uint32_t y) {
    return 1 - radiance(image, x, y).r;
}

/// Calls `visit` with the centre and the ink of each pixel.
void for_each_pixel(const Image& image, const std::function<void(const Vec2&, float)>& visit) {
    for (uint32_t i = 0; i < image.width * image.height; ++i) {
        const glm::uvec2 place(i % image.width, i / image.width);
        visit(Vec2(place) + 0.5F, ink(image, place.x, place.y));
    }
}

Vec2 project(const Camera& camera, const Vec3& point) {
    const Vec3 local = glm::inverse(camera.rotation) * (point - Vec3(camera.position));
    const float half = camera.lens.orthographic ? camera.lens.ymag : -local.z * std::tan(camera.lens.yfov / 2);
    return (1.0F + Vec2(local.x, -local.y) / half) * (0.5F * size.height);
}

float distance_to_segment(const Vec2& point, const Vec2& a, const Vec2& b) {
    return glm::distance(point,
                         glm::mix(a, b, glm::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0F, 1.0F)));
}

TEST_P(Marks, ACubeShowsItsNineVisibleEdgesAndNoOther) {
    Scene scene;
    add(scene, box(Vec3(-1), Vec3(1)), white);
    for (const Lens& lens : {Lens{}, Lens{.orthographic = true, .ymag = 2}}) {
        const Camera camera = Camera::look_at({3, 2.2, 4}, {0, 0, 0}, {0, 1, 0}, lens);
        std::vector<std::pair<Vec2, Vec2>> lines;
        for (int i = 0; i < 12; ++i) {
            Vec3 from(-1);
            from[(i / 4 + 1) % 3] = i % 2 == 0 ? -1 : 1;
            from[(i / 4 + 2) % 3] = i % 4 < 2 ? -1 : 1;
            Vec3 to = from;
            to[i / 4] = 1;
            if (from != Vec3(-1)) {
                lines.emplace_back(project(camera, from), project(camera, to));
            }
        }
        double squares = 0;
        double inked = 0;
        for_each_pixel(renderer().render(scene, camera, size, drawing(2)), [&](const Vec2& place, float found) {
            float nearest = INFINITY;
            for (const auto& [a, b] : lines) {
                nearest = std::min(nearest, distance_to_segment(place, a, b));
            }
            const float expected = glm::clamp(1.5F - nearest, 0.0F, 1.0F);
            EXPECT_TRUE(nearest < 2 || found == 0) << place.x << ", " << place.y;
            squares += std::pow(found - expected, 2);
            inked += expected > 0 ? 1 : 0;
        });
        EXPECT_LT(std::sqrt(squares / inked), 0.12);
    }
}

TEST_P(Marks, TheBorderOfCoplanarNodesIsAsWideAtEveryAngle) {
    for (const float width : {1.5F, 4.0F}) {
        for (const float angle : {0.0F, 0.03F, 0.25F, 0.46F, 0.785F, 1.1F, 1.571F, 2.0F, 2.7F}) {
            Scene scene;
            const Transform turned{.translation = {48.2, 48.2, 0}, .rotation = Quat(Vec3(0, 0, angle))};
            add(scene, rectangle({-99, -99}, {99, 0}), white, turned);
            add(scene, rectangle({-99, 0}, {99, 99}), white, turned);
            float sum = 0;
            for_each_pixel(
                renderer().render(scene, pixel_camera(size), size, drawing(width)),
                [&](const Vec2& place, float found) { sum += glm::distance(place, Vec2(48)) < 40 ? found : 0; });
            EXPECT_NEAR(sum / 80, width, 0.2) << angle;
        }
    }
}

TEST_P(Marks, AWireframeAlsoHasTheDiagonalOfAFlatRectangle) {
    Scene scene;
    add(scene, rectangle({8, 8}, {88, 88}), white);
    Look look = drawing(3);
    EXPECT_EQ(ink(renderer().render(scene, pixel_camera(size), size, look), 48, 48), 0);
    look.edges.enabled = false;
    look.wireframe = true;
    const Image wireframe = renderer().render(scene, pixel_camera(size), size, look);
    EXPECT_GT(ink(wireframe, 48, 48), 0.9);
    EXPECT_EQ(ink(wireframe, 48, 28), 0);
}

TEST_P(Marks, TheGridHasALineAtEachMetreAndColouredAxesAndLiesUnderTheModel) {
    Scene scene;
    add(scene, box({-3, 0, -3}, {-1.5F, 1, -1.5F}), white);
    add(scene, box({3, 0, 3}, {3.1F, 1, 3.1F}), white);
    // A metre is 12 pixels, and the origin is the centre of pixel 48.
    const DVec3 under(-1.0 / 24, 0, -1.0 / 24);
    const Camera camera = Camera::look_at(under + DVec3(0, 9, 0), under, {0, 0, -1}, {.orthographic = true, .ymag = 4});
    const Image plain = renderer().render(scene, camera, size);
    const Image image = renderer().render(scene, camera, size, {.grid = true});
    const auto at = [](const Image& of, size_t x, size_t y) {
        const uint8_t* pixel = &of.pixels[4 * (y * of.width + x)];
        return glm::ivec4(pixel[0], pixel[1], pixel[2], pixel[3]);
    };
    EXPECT_GT(at(image, 60, 66).a, 60);
    EXPECT_EQ(at(image, 66, 66).a, 0);
    EXPECT_GT(at(image, 66, 48).r, 2 * at(image, 66, 48).b);
    EXPECT_GT(at(image, 48, 66).b, 2 * at(image, 48, 66).r);
    EXPECT_EQ(at(image, 24, 24), at(plain, 24, 24));
}

TEST_P(Marks, SmoothAndCoplanarTrianglesHaveNoLines) {
    MeshPart tiles;
    for (int i = 0; i < 40 * 40; ++i) {
        const Vec2 corner = 5.0F * Vec2(glm::ivec2(i % 40, i / 40) - 20);
        append(tiles, rectangle(corner, corner + 5.0F));
    }
    Scene plain;
    add(plain, tiles, white);
    // The far border of the floor is on row 47.
    const Image grazing =
        renderer().render(plain, Camera::look_at({1, -90, 0.3}, {9, 0, 0.3}, {0, 0, 1}), size, drawing());
    EXPECT_GT(ink(grazing, 48, 48), 0.3);
    for_each_pixel(grazing, [](const Vec2& place, float found) { EXPECT_TRUE(place.y < 50 || found == 0) << place.y; });

    // The first has facets that bend by more than the crease angle.
    for (const uint32_t rings : {5, 150}) {
        Scene round;
        add(round, sphere(rings), white);
        const Camera camera = Camera::look_at({1, 2, 3}, {0, 0, 0}, {0, 1, 0}, {.orthographic = true, .ymag = 1.2F});
        for_each_pixel(renderer().render(round, camera, size, drawing()), [&](const Vec2& place, float found) {
            EXPECT_TRUE(glm::distance(place, Vec2(48)) > (rings == 5 ? 34 : 38) || found == 0) << rings;
        });
    }
}

TEST_P(Marks, OneNodeHasLinesAtStepsAndAtBendsBeyondTheCreaseAngle) {
    MeshPart sheet;
    append(sheet, rectangle({-9, -9}, {24, 99}));
    append(sheet, rectangle({24, -9}, {60, 99}, 1));
    append(sheet, quad({60, -9, 1}, {70, -9, -3}, {70, 99, -3}, {60, 99, 1}));  // 0.38 radians
    Scene scene;
    add(scene, sheet, white);
    Look look = drawing(2);
    for (const float angle : {0.35F, 0.41F}) {
        look.edges.crease_angle = angle;
        const Image image = renderer().render(scene, pixel_camera(size), size, look);
        EXPECT_GT(ink(image, 24, 40), 0.9);
        EXPECT_NEAR(ink(image, 60, 40), angle < 0.38F ? 1 : 0, 0.1);
    }
}

/// Too dark to bounce much light.
const Material matte{.base_color = {0.02F, 0.02F, 0.02F, 1}, .metallic = 0};

/// For each pixel, the share of its light that ambient occlusion leaves.
std::vector<float> openness(Renderer& renderer, const Scene& scene, const Camera& camera, Size picture = size) {
    static const Environment sky = uniform_sky(1);
    const auto draw = [&](bool enabled) {
        renderer.draw(scene, camera, picture, {.environment = sky, .ambient_occlusion = {enabled, 0.5F}},
                      {.linear = true});
        renderer.wait();
        return renderer.take_radiance();
    };
    const std::vector<float> open = draw(false);
    const std::vector<float> dimmed = draw(true);
    std::vector<float> shares;
    for (size_t i = 0; i < open.size(); i += 4) {
        shares.push_back(open[i] > 0 ? dimmed[i] / open[i] : 1);
    }
    return shares;
}

TEST_P(Marks, AnOpenPlaneIsUnoccludedAndAFloatingBallLeavesNoHalo) {
    Scene scene;
    add(scene, rectangle(Vec2(-50), Vec2(50)), matte);
    const Camera grazing = Camera::look_at({1, -9, 1}, {0, 0, 0}, {0, 0, 1});
    EXPECT_GT(std::ranges::min(openness(renderer(), scene, grazing)), 0.999F);
    add(scene, sphere(12), matte, {.translation = {0, 0, 9}, .scale = Vec3(0.5F)});
    EXPECT_GT(std::ranges::min(openness(renderer(), scene, Camera::look_at({1, 1, 13}, {0, 0, 9}))), 0.99F);
}

// Seen from above, a wall's share of the cosine-weighted sky is the segment that it cuts from a disc. It tends to a
// half at its foot. A low one that rises to an elevation e hides (1 - cos e) / 2.
TEST_P(Marks, ARightAngledCornerTendsToOneHalf) {
    for (const float height : {99.0F, 0.1F}) {
        Scene scene;
        add(scene, quad({-99, 0, 99}, {99, 0, 99}, {99, 0, 0}, {-99, 0, 0}), matte);
        add(scene, rectangle({-99, 0}, {99, height}), matte);
        for (const Lens& lens : {Lens{.yfov = 0.395F}, Lens{.orthographic = true}}) {
            const std::vector<float> shares =
                openness(renderer(), scene, Camera::look_at({0, 3, 4}, {0, 0, 0}, {0, 1, 0}, lens));
            for (const size_t row : {49, 50, 52}) {
                // A unit is 48 pixels, and the floor is foreshortened to 0.6. Walls count fully within half a unit.
                const float from_wall = (static_cast<float>(row) + 0.5F - 48) / (48 * 0.6F);
                const float chord = from_wall / 0.5F;
                const float segment = (std::acos(chord) - chord * std::sqrt(1 - chord * chord)) / glm::pi<float>();
                const float hidden = std::min(segment, (1 - std::cos(std::atan2(height, from_wall))) / 2);
                // The low wall is a few pixels high, so it counts as thin, and hides a little less.
                const double tolerance = height < 1 ? 0.09 : 0.06;
                EXPECT_NEAR(shares[row * size.width + 48], 1 - hidden, tolerance) << height << " " << row;
            }
        }
    }
}

// Under an even sky, a white corner is as bright as the sky.
TEST(AmbientOcclusion, LeavesAWhiteCornerNearlyWhite) {
    Scene scene;
    const Material paper{.metallic = 0};
    add(scene, quad({-99, 0, 99}, {99, 0, 99}, {99, 0, 0}, {-99, 0, 0}), paper);
    add(scene, rectangle({-99, 0}, {99, 99}), paper);
    const float darkest = std::ranges::min(openness(renderer_for(), scene, Camera::look_at({0, 3, 4}, {0, 0, 0})));
    EXPECT_GT(darkest, 0.87F);
    EXPECT_LT(darkest, 0.99F);
}

// In a large picture, occlusion is found for one pixel in four.
TEST(AmbientOcclusion, HasTheSameCornerAndNoHaloInALargePicture) {
    constexpr Size large{672, 672};
    Scene scene;
    add(scene, quad({-99, 0, 99}, {99, 0, 99}, {99, 0, 0}, {-99, 0, 0}), matte);
    add(scene, rectangle({-99, 0}, {99, 99}), matte);
    // A thin rod, far in front of the corner, runs down column 504.
    add(scene, box({0.497F, 1, 2}, {0.503F, 2, 2.006F}), matte);
    const Camera camera = Camera::look_at({0, 3, 4}, {0, 0, 0}, {0, 1, 0}, {.orthographic = true});
    const std::vector<float> shares = openness(renderer_for(), scene, camera, large);
    for (size_t row = 343; row < 370; ++row) {
        const float chord = (static_cast<float>(row) + 0.5F - 336) / (336 * 0.6F) / 0.5F;
        const float hidden = (std::acos(chord) - chord * std::sqrt(1 - chord * chord)) / glm::pi<float>();
        for (const size_t column : {200, 201, 499, 509}) {
            EXPECT_NEAR(shares[row * large.width + column], 1 - hidden, 0.06) << column << ", " << row;
        }
        EXPECT_GT(shares[row * large.width + 504], 0.9F) << row;
    }
}

TEST_P(Marks, TilesLeaveNoSeamAndASteadyFrameMakesNoBindGroup) {
    Scene scene;
    std::mt19937 random(5);
    add(scene, sphere(60), matte);  // on several pages
    for (int i = 0; i < 30; ++i) {
        const Transform place{uniform_vector(random, -1.5, 1.5), Quat(uniform_vector(random, -3, 3))};
        scene.set_style(add(scene, box(Vec3(-0.4F), Vec3(0.4F)), matte, place), {.highlighted = i % 7 == 0});
    }
    const Camera camera = Camera::look_at({1, 2, 5}, {0, 0, 0});
    const Look look{.environment = uniform_sky(1),
                    .ambient_occlusion = {true, 0.15F},
                    .section = {{{{0, 0, 0.5}, {0, 0.3, 1}}}},
                    .edges = {true}};
    Renderer cramped(Device::create({.max_storage_binding = 128 << 10}), GetParam().options);
    const Image tiled = cramped.render(scene, camera, size, look);
    EXPECT_GE(cramped.stats().tiles, 4);
    EXPECT_GE(psnr(tiled, renderer_for(compute).render(scene, camera, size, look)),
              GetParam().options.raster == Raster::Compute ? INFINITY : 45);
    for (int frame = 0; frame < 3; ++frame) {
        renderer().render(scene, camera, size, look);
    }
    EXPECT_EQ(renderer().stats().bind_groups_created, 0);
}

}  // namespace
}  // namespace bindery::test::marks
