// Classes, elements, explosions, and rays through a section.

#include "fixtures.h"
#include "support/gltf_builder.h"

namespace bindery::test::elements {
namespace {

/// A storey with a wall of two unnamed halves at x = 0 and 2, a scaled door at x = 10 with a handle at x = 20, and an
/// unnamed mesh at x = 5. Each mesh is a triangle from -1 to 1 about its node.
Scene storey() {
    GltfBuilder gltf;
    gltf.mesh(json(R"("attributes": {"POSITION": $})", gltf.accessor<float>("VEC3", {-1, -1, 0, 1, -1, 0, 0, 1, 0})));
    for (
        const char* node :
        {R"({"name": "Level", "children": [1, 4, 6]})",
         R"({"name": "W1", "children": [2, 3], "extras": {"id": {"class": "No"}, "class": "IfcWall"}})",
         R"({"mesh": 0})", R"({"mesh": 0, "translation": [2, 0, 0]})",
         R"({"mesh": 0, "translation": [10, 0, -3], "scale": [2, 2, 2], "children": [5], "extras": {"ifcType": "IfcDoor"}})",
         R"({"name": "Handle", "mesh": 0, "translation": [5, 0, 0], "scale": [0.5, 0.5, 0.5], "extras": {"type": "Brass"}})",
         R"({"mesh": 0, "translation": [5, 0, 3]})"}) {
        gltf.add("nodes", node);
    }
    return Scene(gltf.load());
}

TEST(Elements, PatternsMatchTheClass) {
    const Scene scene = storey();
    EXPECT_EQ(scene.find_all("Ifc*"), (std::vector{NodeId{1}, NodeId{4}}));
    EXPECT_EQ(scene.class_name({4}), "IfcDoor");
    EXPECT_EQ(scene.class_name({5}), "");
}

TEST(Elements, AnUnnamedMeshBelongsToItsParentUnlessThatIsTheWholeFile) {
    const Scene scene = storey();
    for (const auto& [node, element] : {std::pair(2U, 1U), {3U, 1U}, {1U, 1U}, {4U, 4U}, {5U, 5U}, {6U, 6U}}) {
        EXPECT_EQ(scene.element({node}).index, element);
    }
}

TEST(Elements, AnExplosionMovesEachWholeAndIsUndone) {
    Scene scene = storey();
    const auto x_of = [&](uint32_t node) { return scene.world_matrix({node})[3].x; };
    scene.explode(3);
    scene.explode(1);
    // The centre is at x = 10.
    for (const auto& [node, x] : {std::pair(2U, -9.0), {3U, -7.0}, {4U, 10.0}, {5U, 30.0}, {6U, 0.0}}) {
        EXPECT_NEAR(x_of(node), x, 1e-5) << node;
    }
    scene.set_transform({6}, {.translation = {7, 0, 0}});
    scene.explode(0);
    EXPECT_EQ(x_of(5), 20);
    EXPECT_EQ(x_of(6), 7);
}

TEST(Elements, APropertyIsFoundByTheEndOfItsKey) {
    const std::string_view extras =
        R"({"sets": {"Wall": {"Rating": "F30", "Tag": null}, "Other": {"Rating": 5}}, "FireRating": 1.50})";
    EXPECT_EQ(find_property(extras, "Rating"), "F30");
    EXPECT_EQ(find_property(extras, "Other.Rating"), "5");
    EXPECT_EQ(find_property(extras, "FireRating"), "1.50");
    EXPECT_EQ(find_property(extras, "Tag"), std::nullopt);
}

TEST(Elements, ARayPassesThroughWhatASectionCutsAway) {
    Scene scene = storey();
    scene.set_transform({6}, {.translation = {10, 0, 3}});
    const Ray ray{{10, 0, 10}, {0, 0, -2}};
    const auto distance_with = [&](const Section& section) {
        return scene.raycast(ray, section).value_or(Hit{.distance = -1}).distance;
    };
    EXPECT_NEAR(distance_with({}), 7, 1e-5);
    EXPECT_NEAR(distance_with({{{{0, 0, 3}, {0, 0, 1}}}}), 7, 1e-5);
    EXPECT_NEAR(distance_with({{{{0, 0, 2}, {0, 0, 1}}}}), 13, 1e-5);
    EXPECT_EQ(distance_with(Section::box({{0, -1, -2}, {20, 1, 2}})), -1);
    EXPECT_EQ(distance_with({{{{9, 0, 0}, {1, 0, 0}}}}), -1);
}

}  // namespace
}  // namespace bindery::test::elements
