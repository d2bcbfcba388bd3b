// The viewer's orbit and its limits, snapping, the section's handles, the inspector and photos.

#include <glm/geometric.hpp>

#include "apps/viewer_fixture.h"
#include "common/marks.h"
#include "viewer/inspector.h"

namespace bindery::test {
namespace {

class ViewerTools : public ViewerLogic {
protected:
    glm::dvec2 degrees() { return glm::degrees(editor().navigator().angles()); }
    std::optional<app::Snap> snap_near(const DVec3& point, Vec2 offset) {
        return app::snap_at(viewer.view(), pixel_of(point) + offset);
    }
};

TEST_F(ViewerTools, TheOrbitStartsAndStaysWithinItsOptions) {
    viewer.set_orbit_options({.target = DVec3(1, 0, 0),
                              .start = {9, false},
                              .nearest = {4, false},
                              .farthest = {12, false},
                              .azimuths = glm::radians(glm::dvec2(170, 200)),
                              .elevations = glm::radians(glm::dvec2(5, 40))});
    const auto distance = [&] { return glm::distance(camera().position, DVec3(1, 0, 0)); };
    EXPECT_NEAR(distance(), 9, 1e-4);
    EXPECT_LT(glm::distance(pixel_of({1, 0, 0}), Player::middle), 0.01F);
    viewer.allows.pan = false;
    player.drag({390, 10}, {300, 290});
    EXPECT_LT(glm::distance(degrees(), glm::dvec2(-160, 40)), 0.01);
    player.drag({10, 290}, {100, 10});
    EXPECT_LT(glm::distance(degrees(), glm::dvec2(170, 5)), 0.01);
    player.drag({10, 10}, {100, 100}, app::Button::Right);
    player.wheel(50);
    EXPECT_NEAR(distance(), 4, 1e-3);
    player.wheel(-50);
    EXPECT_NEAR(distance(), 12, 1e-3);
}

TEST_F(ViewerTools, TheTurntableKeepsTheModelInThePictureAndWaitsForTheUser) {
    viewer.set_turntable({.speed = 1.0, .delay = 2.0});
    for (int step = 0; step < 25; ++step) {
        const double before = degrees().x;
        player.wait(0.249);
        EXPECT_NEAR(std::remainder(degrees().x - before, 360), glm::degrees(0.25), 0.01);
        for (const DVec3& corner : {DVec3(-2, -1, -1), DVec3(2, -1, 1), DVec3(2, -1, -1), DVec3(-2, 1, 0)}) {
            EXPECT_TRUE(viewer.view().projection.contains(pixel_of(corner))) << step;
        }
    }
    const double turned = degrees().x;
    viewer.resize({300, 400});
    player.type('+');
    player.wait(1.9);
    EXPECT_NEAR(degrees().x, turned, 0.01);
    player.wait(0.3);
    EXPECT_GT(std::abs(degrees().x - turned), 5);
}

TEST_F(ViewerTools, PointsSnapToCornersAndEdgesThatAreSeen) {
    const std::optional<app::Snap> corner = snap_near({2, 1, 0}, {4, -4});
    ASSERT_TRUE(corner && corner->is_corner);
    EXPECT_LT(glm::distance(corner->position, DVec3(2, 1, 0)), 1e-6);

    const std::optional<app::Snap> edge = snap_near({1.5, 1, 0}, {0, 5});
    ASSERT_TRUE(edge && !edge->is_corner);
    EXPECT_LT(glm::distance(edge->position, DVec3(1.5, 1, 0)), 0.03);
    EXPECT_NEAR(edge->position.y, 1, 1e-6);
    EXPECT_FALSE(snap_near({1.5, 0.5, 0}, {1, 1})) << "the diagonal of a flat panel is no edge";

    editor().look().section.planes = {{.point = {1.8, 0, 0}, .normal = {1, 0, 0}}};
    EXPECT_FALSE(snap_near({2, 1, 0}, {4, -4})) << "it is cut away";
}

TEST_F(ViewerTools, APointIsHiddenBehindASurfaceUnlessThatIsCutAway) {
    editor().look_from(NamedView::Front);
    EXPECT_FALSE(app::is_hidden(viewer.view(), {1.5, 0.5, 0}, 0.01));
    EXPECT_TRUE(app::is_hidden(viewer.view(), {1.5, 0.5, -0.2}, 0.01));
    editor().look().section.planes = {{.point = {0, 0, -0.1}, .normal = {0, 0, 1}}};
    EXPECT_FALSE(app::is_hidden(viewer.view(), {1.5, 0.5, -0.2}, 0.01));
}

TEST_F(ViewerTools, APlaneFollowsItsHandleOnlyWhileThatIsShown) {
    editor().cut(0);
    const Camera before = camera();
    viewer.shows_handles = true;
    player.drag(pixel_of(center), pixel_of({-1.5, 0, 0}));
    EXPECT_NEAR(editor().look().section.planes[0].point.x, -1.5, 1e-3);
    EXPECT_EQ(camera().position, before.position);
    viewer.shows_handles = false;
    player.drag(pixel_of({-1.5, 0, 0}), pixel_of(center));
    EXPECT_NEAR(editor().look().section.planes[0].point.x, -1.5, 1e-3);
    EXPECT_NE(camera().position, before.position);
}

TEST_F(ViewerTools, APhotoHasTheMeasurementsAndNoHandle) {
    viewer.shows_handles = true;
    editor().cut(0);
    editor().measurement().add({-2, 1, 0}, {2, 1, 0});
    Image photo{400, 300, std::vector<uint8_t>(size_t{4} * 400 * 300)};
    app::draw_marks(photo, viewer.overlay_lines());
    const auto alpha_at = [&](const DVec3& point) {
        const glm::uvec2 pixel(pixel_of(point));
        return photo.pixels[4 * (size_t{pixel.y} * photo.width + pixel.x) + 3];
    };
    EXPECT_GT(alpha_at({-1.5, 1, 0}), 200);
    EXPECT_EQ(alpha_at(center), 0);
}

TEST(Measurement, HasOneUnitForADistanceAndItsParts) {
    const std::array ends{DVec3(0.0), DVec3(3, 0.004, 0)};
    EXPECT_EQ(app::length_texts(ends), (std::array<std::string, 4>{"3.000 m", "3.000 m", "0.004 m", "0.000 m"}));
}

TEST(Inspector, ListsWhatIsNotTheDefaultAndReducesTextures) {
    Scene scene;
    const ImageId image = scene.add_image({4, 1, {0, 0, 0, 255, 100, 50, 20, 255, 9, 9, 9, 9, 9, 9, 9, 9}});
    const MaterialId glass = scene.add_material({.base_color = {1, 0, 0.216F, 1},
                                                 .transmission = 0.5F,
                                                 .textures = {{.role = TextureRole::Normal, .image = image}}});
    const NodeId panel = add_panel(scene, "Plain", {0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    const MeshId mesh = scene.add_mesh({{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .material = glass}});
    const NodeId pane = scene.add_node({.parent = panel, .mesh = mesh});
    scene.remove(scene.add_node({.mesh = mesh}));
    scene.add_node({.mesh = mesh});
    EXPECT_EQ(scene.triangle_count(), 4U);
    EXPECT_EQ(scene.materials(pane), std::vector{glass});
    EXPECT_EQ(scene.materials().size(), 2U);

    const std::vector<Property> expected{
        {"Base colour", "#ff0080"}, {"Metallic", "1"}, {"Roughness", "1"}, {"Transmission", "0.5"}};
    EXPECT_EQ(app::inspect(scene.material(glass)), expected);
    const app::Thumbnail thumbnail = app::inspect(scene, scene.material(glass).textures[0], 2);
    EXPECT_EQ(thumbnail.caption, "Normal, 4 x 1");
    EXPECT_EQ(thumbnail.picture.pixels, (std::vector<uint8_t>{50, 25, 10, 255, 9, 9, 9, 9}));
}

TEST(GeneratedScenes, ThePlantHasAHundredThousandParts) {
    const Scene scene = app::open_stage({.model = std::string(app::plant_model)}).scene;
    size_t parts = 0;
    for (const NodeId unit : scene.roots()) {
        parts += scene.children(unit).size();
    }
    EXPECT_EQ(parts, 100'000U);
}

}  // namespace
}  // namespace bindery::test
