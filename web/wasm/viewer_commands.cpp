// The viewer's module, and the commands for its models and their animations.

#include "viewer_commands.h"

#include "program.h"

namespace bindery::web {
namespace {

void describe_viewer(app::Viewer& viewer, const Arguments&, JsonWriter& out) {
    app::SceneEditor& editor = viewer.editor();
    const app::Playback& playback = editor.playback();
    describe_camera(viewer, out);
    describe_parts(viewer, out);
    describe_look(viewer, out);
    out.set("measurement", [&] { describe_measurement(editor.measurement(), out); });
    out.set("activeModel", index_of(editor.active_model()));
    out.set_each("models", editor.models(), [&](const app::SceneEditor::Model& model) {
        out.set("id", model.id.index);
        out.set("name", model.file.filename().string());
        out.set("root", index_of(editor.stage().scene.root(model.id)));
        out.set("file", model.file.string());
    });
    out.set("variant", editor.variant());
    out.set("playback", [&] {
        out.set("animation", playback.animation());
        out.set("time", playback.time());
        out.set("playing", playback.playing());
        out.set("speed", playback.speed);
        out.set("loops", playback.loops);
    });
}

void describe_model(app::Viewer& viewer, const Arguments&, JsonWriter& out) {
    const Stage& stage = viewer.editor().stage();
    out.set("name", stage.name());
    out.set("nodes", viewer.editor().outline().node_count());
    out.set("triangles", viewer.editor().triangle_count());
    out.set("materials", stage.info.materials);
    out.set("images", stage.info.images);
    out.set("scenes", stage.info.scenes);
    out.set("cameras", stage.info.cameras);
    out.set("variants", stage.info.variants);
    out.set("extensionsIgnored", stage.info.extensions_ignored);
    out.set_each("animations", stage.info.animations, [&](const AssetInfo::Animation& animation) {
        out.set("name", animation.name);
        out.set("duration", animation.duration);
    });
}

void set_playback(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    app::Playback& playback = viewer.editor().playback();
    if (in.has("animation")) {
        if (in.index("animation") >= viewer.editor().stage().info.animations.size()) {
            in.refuse("animation", "the index of one of the model's animations");
        }
        playback.choose(in.index("animation"));
    }
    if (in.has("time")) {
        playback.seek(in.number("time"));
    }
    if (in.has("speed") && in.number("speed") < 0) {
        in.refuse("speed", "a number from 0");
    }
    playback.speed = in.has("speed") ? in.number("speed") : playback.speed;
    playback.loops = in.has("loops") ? in.flag("loops") : playback.loops;
    if (in.has("playing")) {
        playback.play(in.flag("playing"));
    }
}

void add_model(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    viewer.add(in.text("path"), changed(Transform(), in));
}

/// By the rule of the library: a name, a camera's node's name, or else an index.
void find_entry(app::Viewer& viewer, const Arguments& in, JsonWriter& out) {
    using Find = uint32_t (Scene::*)(std::string_view, ModelId) const;
    constexpr auto kinds = std::to_array<app::Choice<Find>>(
        {{"animation", &Scene::find_animation}, {"variant", &Scene::find_variant}, {"camera", &Scene::find_camera}});
    const app::SceneEditor& editor = viewer.editor();
    out.set("index", (editor.stage().scene.*in.choice("kind", kinds))(in.text("name"), editor.active_model()));
}

using app::Viewer;

constexpr auto own_commands = std::to_array<ViewerCommand>({
    {"describe", describe_viewer},
    {"model", describe_model},
    {"add", add_model},
    {"remove", [](Viewer& it, const Arguments& in, JsonWriter&) { it.editor().remove_model({in.index("model")}); }},
    {"activate", [](Viewer& it, const Arguments& in, JsonWriter&) { it.editor().activate({in.index("model")}); }},
    {"openScene", [](Viewer& it, const Arguments& in, JsonWriter&) { it.open_scene(in.index("index")); }},
    {"setVariant",
     [](Viewer& it, const Arguments& in, JsonWriter&) { it.editor().set_variant(in.optional_index("index")); }},
    {"indexOf", find_entry},
    {"setPlayback", set_playback},
});

Program make_viewer() {
    const auto viewer = std::make_shared<Viewer>(empty_stage());
    Commands commands;
    for (const std::span<const ViewerCommand> group :
         {part_commands(), look_commands(), camera_commands(), inspection_commands(), {own_commands}}) {
        for (const ViewerCommand& command : group) {
            commands[command.name] = [viewer, run = command.run](const Arguments& in, JsonWriter& out) {
                run(*viewer, in, out);
            };
        }
    }
    return {viewer, commands};
}

}  // namespace
}  // namespace bindery::web

extern "C" void bindery_start_viewer() {
    bindery::web::host(bindery::web::make_viewer());
}
