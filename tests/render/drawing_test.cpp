// Drawing styles, the sizes of points, and the cuts through surfaces that are no solid by themselves.

#include "solids.h"

namespace bindery::test::drawing {
namespace {

using Drawings = OnEveryPath;
BINDERY_ON_PATHS(Drawings, compute, instanced);

constexpr Size size{48, 32};
constexpr glm::ivec4 cap(200, 72, 60, 255);
constexpr glm::ivec4 green(0, 255, 0, 255);

Look cut_at_zero() {
    Look look = plain_look();
    look.section.planes = {{.normal = {0, 0, 1}}};
    return look;
}

TEST_P(Drawings, ASolidThatIsSpreadOverNodesHasACapWhileItIsClosed) {
    Scene scene;
    const MaterialId paint = scene.add_material(unlit({0, 1, 0, 1}));
    const auto add_faces = [&](NodeId parent, MeshPart part, const Transform& transform) {
        part.material = paint;
        return scene.add_node({.parent = parent, .transform = transform, .mesh = scene.add_mesh({std::move(part)})});
    };
    const NodeId wall = scene.add_node({.name = "Wall"});
    const NodeId sides = add_faces(wall, box({4, 4, -4}, {20, 28, 4}, 0b001111), {});
    const NodeId neighbour = add_faces(wall, box({28, 4, -4}, {44, 28, 4}), {});
    const NodeId ends =
        add_faces(wall, box({-8, 0, -2}, {0, 12, 2}, 0b110000), {.translation = {4, 4, 0}, .scale = {-2, 2, 2}});
    // One more, wholly behind the neighbour's cap.
    const NodeId far = scene.add_node({.name = "Far"});
    add_faces(far, box({28, 4, -9}, {44, 28, -6}, 0b011111), {});
    add_faces(far, box({28, 4, -9}, {44, 28, -6}, 0b100000), {});

    const auto middle = [&] {
        return pixel(renderer().render(scene, pixel_camera(size), size, cut_at_zero()), 12, 16);
    };
    const auto picked = [&](uint32_t x) {
        renderer().pick(x, 16);
        std::optional<Pick> pick;
        while (!(pick = renderer().take_pick(scene))) {
            device_for(GetParam().limits).wait();
        }
        return pick->node;
    };
    EXPECT_EQ(middle(), cap);
    EXPECT_EQ(picked(12), sides);
    EXPECT_EQ(picked(36), neighbour);
    scene.set_transform(ends, {.translation = {4, 4, 1}, .scale = {-2, 2, 3}});
    EXPECT_NE(middle(), cap);
    scene.set_transform(ends, {.translation = {4, 4, 0}, .scale = {-2, 2, 2}});
    EXPECT_EQ(middle(), cap);
    scene.set_visible(sides, false);
    EXPECT_NE(middle(), cap);
}

TEST_P(Drawings, TheCutThroughAnOpenSurfaceIsALineOfTwoPixels) {
    Scene scene;
    // Seen along their planes. The second runs far out of the picture, and a plane shortens the first.
    add(scene, quad({8, 4, -4}, {8, 28, -4}, {8, 28, 4}, {8, 4, 4}), unlit({0, 1, 0, 1}));
    add(scene, quad({20, 10, -4}, {9000, 10, -4}, {9000, 10, 4}, {20, 10, 4}), unlit({0, 1, 0, 1}));
    Look look = cut_at_zero();
    look.section.planes.push_back({{0, 20, 0}, {0, 1, 0}});
    const Image image = renderer().render(scene, pixel_camera(size), size, look);
    for (uint32_t x = 5; x < 11; ++x) {
        EXPECT_EQ(pixel(image, x, 20), x == 7 || x == 8 ? cap : glm::ivec4(0)) << x;
        EXPECT_EQ(pixel(image, 47, 14 + x), x == 7 || x == 8 ? cap : glm::ivec4(0)) << x;
    }
    EXPECT_EQ(pixel(image, 8, 8).a, 0);
    look.section.caps = false;
    EXPECT_EQ(coverage(renderer().render(scene, pixel_camera(size), size, look)), 0);
}

TEST_P(Drawings, StylesReplaceMaterialsButNotTheColoursOfNodes) {
    Scene scene;
    add(scene, rectangle({4, 4}, {20, 28}), {.base_color = {0, 0, 1, 1}, .metallic = 1, .emissive = {1, 0, 0}});
    scene.set_style(add(scene, rectangle({28, 4}, {44, 28}), {}), {.color = {{0, 255, 0}}});
    Look look = plain_look();
    look.environment = uniform_sky(1);
    look.style = DrawingStyle::Clay;
    const Vec3 clay = radiance(renderer().render(scene, pixel_camera(size), size, look), 8, 10);
    EXPECT_LT(glm::distance(clay, Vec3(0.71F)), 0.03F);

    look.style = DrawingStyle::HiddenLine;
    look.tone_map = ToneMap::Aces;
    const Image drawn = renderer().render(scene, pixel_camera(size), size, look);
    EXPECT_EQ(pixel(drawn, 12, 16), glm::ivec4(255));
    EXPECT_EQ(pixel(drawn, 36, 16), green);
    EXPECT_LT(pixel(drawn, 4, 16).r, 200);
    look.style = DrawingStyle::Wireframe;
    EXPECT_LT(pixel(renderer().render(scene, pixel_camera(size), size, look), 12, 16).r, 200);
}

Scene line_and_points() {
    Scene scene;
    add(scene, {.topology = Topology::Lines, .positions = {{0, 28.5F, 0}, {48, 28.5F, 0}}}, unlit({0, 1, 0, 1}));
    add(scene, {.topology = Topology::Points, .positions = {{12.5F, 12.5F, 0}}}, unlit({0, 1, 0, 1}));
    add(scene, {.topology = Topology::Points, .positions = {{-2.5F, 12.5F, 0}}}, unlit({0, 1, 0, 1}));
    return scene;
}

double pixels_with(Renderer& renderer, const Look& look) {
    return std::round(coverage(renderer.render(line_and_points(), pixel_camera(size), size, look)) * size.width *
                      size.height);
}

TEST_P(Drawings, LinesCanBeLeftOutAndPointsStay) {
    Look look = plain_look();
    EXPECT_EQ(pixels_with(renderer(), look), 48 + 1);
    look.lines = false;
    EXPECT_EQ(pixels_with(renderer(), look), 1);
}

TEST(Points, HaveTheirSizeThoughTheirCentreIsOutsideThePicture) {
    Look look = plain_look();
    look.point_size = 9;
    EXPECT_EQ(pixels_with(renderer_for(), look), 48 + 9 * 9 + 2 * 9);
}

}  // namespace
}  // namespace bindery::test::drawing
