#include "fixtures.h"

namespace bindery::test {
namespace {

using scene::Placement;

uint32_t flags_of(const Scene& scene, uint32_t placement) {
    return scene.draw_state()->placements[placement].flags;
}

TEST(Styles, TheNearestColourWinsAndMarksAddUp) {
    Scene scene;
    const NodeId top = scene.add_node({});
    const NodeId middle = scene.add_node({.parent = top});
    const NodeId leaf = scene.add_node({.parent = middle});
    const Style alone{.color = {{1, 2, 3}}, .highlighted = true};
    scene.set_style(middle, alone, StyleScope::Node);
    EXPECT_EQ(flags_of(scene, leaf.index), 0U);

    scene.set_style(top, {.color = {{0xaa, 0xbb, 0xcc}}, .ghosted = true});
    EXPECT_EQ(flags_of(scene, top.index), 0xccbbaa14U);
    EXPECT_EQ(flags_of(scene, middle.index), 0x0302011cU);
    EXPECT_EQ(flags_of(scene, leaf.index), 0xccbbaa14U);
    EXPECT_EQ(scene.style(middle, StyleScope::Node), alone);
    EXPECT_EQ(scene.style(middle), Style{});
    EXPECT_EQ(scene.draw_state()->styles, Placement::colored | Placement::highlighted | Placement::ghosted);

    // The node between them does not change.
    scene.set_style(top, {.color = {{0, 0, 9}}, .ghosted = true});
    EXPECT_EQ(flags_of(scene, leaf.index), 0x09000014U);
}

TEST(Styles, InstancesShowTheStyleOfTheirNode) {
    ModelBuilder builder;
    builder.add_node({.mesh = builder.add_points({{0, 0, 0}})}, asset::NodeDetail{.instances = {{}, {}}});
    Scene scene(builder.build());
    scene.set_style(NodeId{0}, {.highlighted = true}, StyleScope::Node);
    ASSERT_EQ(scene.draw_state()->objects.size(), 2U);
    for (const scene::Object& object : scene.draw_state()->objects.items()) {
        EXPECT_EQ(flags_of(scene, object.placement), Placement::highlighted);
    }
}

}  // namespace
}  // namespace bindery::test
