// What the viewer does for a model of many parts.

#include <glm/geometric.hpp>

#include "apps/viewer_fixture.h"
#include "support/files.h"

namespace bindery::test {
namespace {

class ViewerCad : public ViewerLogic {
protected:
    void click(NodeId node, bool control = false, const DVec3& position = {}) {
        player.wait(1.0);
        player.click(Player::middle, control);
        ASSERT_TRUE(viewer.take_pick_request());
        viewer.picked({.node = node, .position = position});
    }

    /// Adds a file with one triangle, a metre wide, at x = 10.
    void add(const std::string& name) {
        const std::array<float, 9> corners{10, 0, 0, 11, 0, 0, 10, 1, 0};
        folder.write("corners.bin", {reinterpret_cast<const char*>(corners.data()), sizeof(corners)});
        viewer.add(folder.write(name, R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}, {"nodes": [1]}],
            "nodes": [{"name": "Fan", "mesh": 0, "extras": {"maker": "Ørsted", "id": 9007199254740993}}, {"name": "Spare"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                           "min": [10, 0, 0], "max": [11, 1, 0]}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "corners.bin", "byteLength": 36}]})"));
    }

    void finish_adding() {
        while (viewer.progress()) {
            player.finish_reading();
            viewer.drawn();
        }
    }

    TempDir folder;
    const NodeId pump = scene().find("Pump");
    const NodeId inlet = scene().find("Inlet valve");
    const NodeId outlet = scene().find("Outlet valve");
    const NodeId base = scene().find("Base");
};

/// Two storeys of IFC elements. The first wall's mesh is an unnamed child, and a property of it mentions a door.
class ViewerBuilding : public ViewerCad {
protected:
    ViewerBuilding() {
        const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
        folder.write("corners.bin", {reinterpret_cast<const char*>(corners.data()), sizeof(corners)});
        viewer.open(folder.write("house.gltf", R"({"asset": {"version": "2.0"}, "nodes": [
            {"name": "Upper", "children": [1, 3]},
            {"name": "W1", "children": [2], "extras": {"class": "IfcWall", "storey": "Upper", "faces": "outdoors"}},
            {"mesh": 0},
            {"name": "D1", "mesh": 0, "translation": [4, 0, 0], "extras": {"class": "IfcDoor", "storey": "Upper"}},
            {"name": "W2", "mesh": 0, "extras": {"class": "IfcWall", "storey": "Lower"}}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "corners.bin", "byteLength": 36}]})"));
        finish_adding();
    }

    std::vector<std::string> labels() {
        std::vector<std::string> all(viewer.editor().outline().row_count());
        for (size_t row = 0; row < all.size(); ++row) {
            all[row] = viewer.editor().outline().row_label(row);
        }
        return all;
    }

    void configure(const char* name, const SettingValue& value) {
        Settings changes;
        changes.set(name, value);
        viewer.configure(changes);
    }
};

TEST_F(ViewerBuilding, AClickSelectsTheElementAndASearchListsItsClassFirst) {
    click(NodeId{2});
    EXPECT_EQ(parts().selection(), std::vector{scene().find("W1")});
    viewer.editor().outline().search("door");
    EXPECT_EQ(labels(), (std::vector<std::string>{"IfcDoor · D1", "IfcWall · W1"}));
}

TEST_F(ViewerBuilding, TheTreeGroupsByStoreyOrClass) {
    app::Outline& outline = viewer.editor().outline();
    EXPECT_EQ(outline.usual_group_keys(), (std::vector<std::string>{"storey", "class"}));
    outline.group_by("storey");
    EXPECT_EQ(outline.reveal(scene().find("W2")), 2U);
    EXPECT_EQ(labels(), (std::vector<std::string>{"Upper (2)", "Lower (1)", "IfcWall · W2"}));
    outline.group_by("class");
    outline.toggle_row(1);
    EXPECT_EQ(labels(), (std::vector<std::string>{"IfcDoor (1)", "IfcWall (2)", "W1", "W2"}));
    EXPECT_EQ(outline.row_nodes(1), (std::vector{scene().find("W1"), scene().find("W2")}));
}

TEST_F(ViewerBuilding, ColoursByAPropertyAndAnExplosionAreSavedAsSettings) {
    configure("color-by", std::string("faces"));
    configure("explode", 1.0);
    ASSERT_EQ(parts().legend().size(), 2U);
    EXPECT_EQ(parts().legend()[0], (LegendEntry{"outdoors", *parts().color(scene().find("W1")), 1}));
    EXPECT_EQ(parts().legend()[1], (LegendEntry{"No value", *parts().color(scene().find("W2")), 2}));
    EXPECT_EQ(scene().transform(scene().find("D1")).translation.x, 6);
    const Request saved = viewer.saved_view().settings.applied_to({});
    EXPECT_EQ(saved.parts.color_by, "faces");
    EXPECT_EQ(saved.parts.explode, 1);
    EXPECT_TRUE(saved.parts.colors.empty());

    EXPECT_THROW(configure("color-by", std::string("absent")), Error);
    EXPECT_EQ(parts().color_key(), "faces");
    parts().clear_styles();
    configure("explode", 0.0);
    EXPECT_TRUE(parts().legend().empty());
    EXPECT_EQ(scene().transform(scene().find("D1")).translation.x, 4);
}

TEST_F(ViewerCad, ControlClicksGatherASelection) {
    click(inlet);
    click(base, true);
    click({}, true);
    EXPECT_EQ(parts().selection(), (std::vector{inlet, base}));
    click(inlet, true);
    EXPECT_FALSE(scene().style(inlet).highlighted);
    EXPECT_TRUE(scene().style(base).highlighted);
    const app::View before = viewer.view();
    click({});
    EXPECT_FALSE(scene().style(base).highlighted);
    EXPECT_FALSE(viewer.view() == before);
}

TEST_F(ViewerCad, ANodeThatIsShownJoinsThoseThatAreIsolated) {
    parts().isolate(std::array{inlet});
    EXPECT_TRUE(parts().visible(pump));
    EXPECT_FALSE(parts().visible(outlet));
    parts().set_visible(std::array{outlet}, true);
    EXPECT_EQ(scene().bounds().size(), DVec3(4, 1, 0));
    player.type('u');
    EXPECT_TRUE(parts().visible(base));
    EXPECT_FALSE(parts().hides_any());
}

TEST_F(ViewerCad, ColoursAndGhostsOutlastTheSelectionUntilTheyAreReset) {
    const Rgb red{255, 0, 0};
    click(pump);
    parts().set_color(parts().selection(), red, StyleScope::Subtree);
    parts().set_color(std::array{inlet}, red, StyleScope::Node);
    player.type('g');
    click(inlet);
    EXPECT_EQ(scene().style(pump), (Style{.color = red}));
    player.type('g');
    EXPECT_FALSE(parts().ghosted(inlet)) << "one part of a ghosted assembly can be solid";
    EXPECT_TRUE(parts().ghosted(outlet));
    EXPECT_FALSE(parts().ghosted(base));
    player.type('x');
    EXPECT_TRUE(parts().ghosted(base));
    EXPECT_FALSE(parts().ghosted(inlet));
    parts().set_color(std::array{pump}, {}, StyleScope::Subtree);
    EXPECT_FALSE(parts().color(inlet));
    player.type('r');
    EXPECT_FALSE(parts().ghosted(base));
    EXPECT_TRUE(parts().is_selected(inlet));
}

TEST_F(ViewerCad, KeysChooseASideAndTheLens) {
    player.type('o');
    player.type('5');
    EXPECT_TRUE(camera().lens.orthographic);
    EXPECT_LT(glm::distance(pixel_of({0, 1, 0}), pixel_of({0, -1, 0})), 0.01F) << "from the top";
    viewer.resize({200, 400});
    EXPECT_NEAR(pixel_of({2, 0, 0}).x, 100 + 100 * 0.9, 0.1) << "framed again, from the same side";

    player.type('1');
    player.move({100, 200});
    player.wheel(3);
    const Vec2 corner = pixel_of({2, 1, 0});
    player.type('o');
    EXPECT_FALSE(camera().lens.orthographic);
    EXPECT_LT(glm::distance(pixel_of({2, 1, 0}), corner), 0.1F) << "what is as deep as the pivot keeps its place";
}

TEST_F(ViewerCad, PlanesAndTheBoxSlideAcrossTheModel) {
    const std::vector<SectionPlane>& planes = editor().look().section.planes;
    editor().cut(0);
    EXPECT_EQ(planes, (std::vector<SectionPlane>{{center, {1, 0, 0}}})) << "the camera is on the right";
    editor().section_editor().flip(0);
    editor().section_editor().slide(0, 0.75);
    EXPECT_EQ(planes, (std::vector<SectionPlane>{{{1, 0, 0}, {-1, 0, 0}}}));

    player.type('b');
    EXPECT_EQ(viewer.overlay_lines().size(), 12U);
    editor().section_editor().slide(4, 0.25);
    editor().section_editor().slide(1, 0.9);
    EXPECT_EQ(editor().section_editor().box().value().min, DVec3(-2, -0.5, -1)) << "it stops at the opposite side";
    EXPECT_EQ(editor().section_editor().sliders().at(4).label, "Y to");
    EXPECT_EQ(editor().section_editor().sliders().at(6).share, 0.75);

    player.type('b');
    ASSERT_EQ(planes.size(), 1U);
    for (int i = 0; i < 6; ++i) {
        editor().cut({});
    }
    player.type('b');
    EXPECT_TRUE(player.was_told("13 planes; expected at most 12"));
    EXPECT_EQ(planes.size(), 7U);
}

TEST_F(ViewerCad, MeasuresBetweenTwoClicks) {
    player.type('m');
    click(inlet, false, {-2, 0, 0});
    click({});
    click(base, false, {2, 0, 3});
    EXPECT_FALSE(parts().current());
    const app::Segment line = viewer.overlay_lines().back();
    EXPECT_EQ(line.label, "5.000 m");
    EXPECT_LT(glm::distance(line.from + line.to, pixel_of({-2, 0, 0}) + pixel_of({2, 0, 3})), 0.01F);
    click(base, false, center);
    click(base, false, {0, 0.0254, 0});
    EXPECT_EQ(viewer.overlay_lines().back().label, "25.4 mm");
    player.hold(app::Key::Escape, 0.1);
    EXPECT_TRUE(viewer.overlay_lines().empty());
}

TEST_F(ViewerCad, ModelsComeAndGoWithTheirNodes) {
    parts().isolate(std::array{inlet});
    add("first.gltf");
    viewer.add(folder.write("page.glb", "<html>"));
    add("second.gltf");
    finish_adding();
    EXPECT_TRUE(player.was_told("page.glb"));
    ASSERT_EQ(editor().models().size(), 2U);
    EXPECT_EQ(scene().bounds().max.x, 11.0) << "a new model shows beside what is isolated";
    EXPECT_TRUE(viewer.view().projection.contains(pixel_of({11, 0, 0})));

    editor().outline().search("fan ØRSTED");
    parts().select(editor().outline().matches());
    EXPECT_EQ(parts().selection().size(), 2U);
    EXPECT_EQ(editor().properties(), (std::vector<Property>{{"maker", "Ørsted"}, {"id", "9007199254740993"}}));

    editor().remove_model(editor().active_model());
    EXPECT_EQ(parts().selection().size(), 1U);
    EXPECT_EQ(editor().outline().row_count(), 1U);
    EXPECT_EQ(editor().models().at(0).file.filename(), "second.gltf");
    EXPECT_EQ(editor().active_model(), editor().models().at(0).id);
    viewer.open_scene(1);
    EXPECT_EQ(scene().find_all("Spare").size(), 1U);
    EXPECT_EQ(scene().bounds().max.x, -1.0);
    EXPECT_FALSE(parts().current());
}

TEST_F(ViewerCad, AnAddedModelThatCannotBeDrawnGoesAgain) {
    add("fan.gltf");
    player.finish_reading();
    EXPECT_TRUE(viewer.recover(Error(ErrorCode::Malformed, "a bad image")));
    EXPECT_TRUE(player.was_told("fan.gltf: a bad image"));
    EXPECT_EQ(editor().outline().node_count(), 4U);
    EXPECT_EQ(viewer.title(), "machine.gltf - Bindery");
}

TEST_F(ViewerCad, TracingAndEdgesLastToTheNextModelButACutDoesNot) {
    for (const char key : {'t', 'l', 'b'}) {
        player.type(key);
    }
    viewer.open(folder.write("next.gltf", empty_gltf));
    finish_adding();
    const Look look = viewer.view().look;
    EXPECT_EQ(look.trace.samples, 256U);
    EXPECT_TRUE(look.edges.enabled);
    EXPECT_TRUE(look.section.planes.empty());
    EXPECT_TRUE(viewer.recover(Error(ErrorCode::InvalidArgument, "path tracing needs the gpu binding mode")));
    EXPECT_EQ(viewer.view().look.trace.samples, 0U);
}

TEST(ViewerProperties, FlattensAnyExtras) {
    using List = std::vector<Property>;
    EXPECT_EQ(properties_of(R"({"a": {"b": [1.50, {"c": null}, [], true]}, "d": "\u00e9"})"),
              (List{{"a.b.0", "1.50"}, {"a.b.1.c", "null"}, {"a.b.2", "[]"}, {"a.b.3", "true"}, {"d", "é"}}));
    EXPECT_EQ(properties_of(""), List());
    EXPECT_EQ(properties_of("[1e999]"), (List{{"", "[1e999]"}}));
    EXPECT_EQ(properties_of(std::string(100'000, '[') + "7" + std::string(100'000, ']')).at(0).value, "7");
    std::string many = "[0";
    for (int i = 0; i < 5000; ++i) {
        many += ",0";
    }
    EXPECT_EQ(properties_of(many + "]").size(), max_properties + 1);
}

}  // namespace
}  // namespace bindery::test
