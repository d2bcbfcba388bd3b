#include "apps/viewer_fixture.h"
#include "support/files.h"

namespace bindery::test {
namespace {

Settings settings_of(std::initializer_list<std::pair<const char*, SettingValue>> values) {
    Settings settings;
    for (const auto& [name, value] : values) {
        settings.set(name, value);
    }
    return settings;
}

void expect_same_rays(const app::Projection& a, const app::Projection& b) {
    ASSERT_EQ(a.size, b.size);
    for (const Vec2 pixel : {Vec2(0.0F), Vec2(a.size.width, 0.0F)}) {
        EXPECT_LT(glm::distance(a.ray(pixel).origin, b.ray(pixel).origin), 1e-5);
        EXPECT_LT(glm::distance(a.ray(pixel).direction, b.ray(pixel).direction), 1e-5);
    }
}

TEST_F(ViewerLogic, ASavedViewGivesAJobTheSameCameraLookAndParts) {
    viewer.start(
        settings_of({{"edges", true}, {"hide", "Base"}, {"section", "x=25%:"}, {"trace", 8.0}, {"ground", true}}));
    parts().ghost_others(scene().find_all("Inlet*"));
    for (int step = 0; step < 4; ++step) {
        step == 3 ? editor().look_from(NamedView::Top) : editor().free_camera().orbit({0.4F, 0.2F});
        editor().free_camera().pan({9, 4});
        editor().free_camera().set_orthographic(step == 1);
        editor().free_camera().set_yfov(step == 2 ? 1.1F : 0.7F);
        const app::SavedView saved = viewer.saved_view();
        EXPECT_TRUE(saved.is_exact);
        Stage fresh = machine();
        RenderJob job(fresh, saved.settings.applied_to({}));
        expect_same_rays({job.camera, job.size}, viewer.view().projection);
        EXPECT_EQ(job.look, viewer.view().look);
        EXPECT_FALSE(fresh.scene.visible(fresh.scene.find("Base")));
        EXPECT_TRUE(Parts(fresh.scene).ghosted(fresh.scene.find("Outlet valve")));
        EXPECT_FALSE(Parts(fresh.scene).ghosted(fresh.scene.find("Inlet valve")));
    }
}

TEST_F(ViewerLogic, AnUprightViewIsTheOneThatAJobDraws) {
    const Settings settings = settings_of({{"upright", true}, {"shift", 0.1}, {"ground", true}, {"env", "sky"}});
    viewer.start(settings);
    Stage framed = machine();
    const RenderJob first(framed, settings.applied_to({}), viewer.view().projection.size);
    expect_same_rays({first.camera, first.size}, viewer.view().projection);

    editor().free_camera().orbit({0.4F, 0.2F});
    const app::Projection shown = viewer.view().projection;
    EXPECT_NEAR(shown.camera.to_world({0, 1, 0}).y, 1, 1e-6);
    Stage placed = machine();
    const RenderJob second(placed, viewer.saved_view().settings.applied_to({}));
    expect_same_rays({second.camera, second.size}, shown);
}

TEST_F(ViewerLogic, ARefittedViewKeepsOnlyItsDirection) {
    viewer.start(settings_of({{"up", "0,0,1"}, {"azimuth", -130.0}, {"elevation", 40.0}, {"fill", 0.5}}));
    editor().free_camera().pan({30, 0});
    viewer.refits_saved_view = true;
    const std::string command = viewer.saved_view().command();
    EXPECT_TRUE(
        command.starts_with("bindery render machine.gltf --up=0,0,1 --azimuth=-130 --elevation=40 --fill=0.5 --size="))
        << command;
}

TEST_F(ViewerLogic, ACopiedCommandQuotesNamesAndSaysWhatItCannotHold) {
    const app::SavedView view{{"-a b.glb"}, settings_of({{"hide", "it's $(x)"}})};
    EXPECT_EQ(view.command(), R"(bindery render './-a b.glb' '--hide=it'\''s $(x)' -o view.png)");
    editor().set_transform(scene().find("Base"), {.translation = {0, 1, 0}});
    EXPECT_FALSE(viewer.saved_view().is_exact);
}

TEST_F(ViewerLogic, OpeningASavedViewUndoesAllLaterEdits) {
    const TempDir folder;
    viewer.start(settings_of({{"hide", "Base"}, {"ao", false}}));
    editor().free_camera().orbit({1.0F, 0.2F});
    const app::View before = viewer.view();
    viewer.saved_view().settings.save(folder.path() / "view.json");

    parts().show_all();
    parts().set_ghosted(scene().find_all("Inlet*"), true, StyleScope::Subtree);
    viewer.configure(settings_of({{"edges", true}, {"section", "y"}, {"view", "top"}, {"ortho", true}}));
    viewer.open(folder.path() / "view.json");
    expect_same_rays(viewer.view().projection, before.projection);
    EXPECT_EQ(viewer.view().look, before.look);
    EXPECT_FALSE(parts().visible(scene().find("Base")));
    EXPECT_FALSE(parts().ghosted(scene().find("Inlet valve")));

    parts().show_all();
    viewer.configure(settings_of({{"hide", "Base"}}));
    EXPECT_FALSE(parts().visible(scene().find("Base")));
}

TEST_F(ViewerLogic, ASettingChangesNothingElse) {
    viewer.start(settings_of({{"section", "y"}, {"highlight", "Base"}}));
    editor().free_camera().orbit({1.0F, 0.2F});
    parts().set_visible(scene().find_all("Inlet*"), false);
    const app::View before = viewer.view();
    viewer.configure(settings_of({{"ao", false}, {"highlight", "Pump"}, {"azimuth", 90.0}}));
    expect_same_rays(viewer.view().projection, before.projection);
    EXPECT_EQ(viewer.view().look.section, before.look.section);
    EXPECT_FALSE(viewer.view().look.ambient_occlusion.enabled);
    EXPECT_FALSE(parts().visible(scene().find("Inlet valve")));
    EXPECT_EQ(parts().selection(), scene().find_all("Pump"));
    viewer.configure(settings_of({{"ao", {}}, {"section", {}}}));
    EXPECT_EQ(viewer.view().look, Look());
}

}  // namespace
}  // namespace bindery::test
