// What a page's controls do to the viewer.

#include <glm/trigonometric.hpp>
#include <ranges>

#include "program.h"
#include "viewer/viewer.h"

namespace bindery::web {
namespace {

constexpr auto backgrounds = std::to_array<app::Choice<Background>>(
    {{"transparent", Background::Transparent}, {"sky", Background::Sky}, {"color", Background::Color}});
constexpr auto environment_shines = std::to_array<app::Choice<bool>>({{"studio", true}, {"none", false}});

/// The viewer adds and removes no node, so an index is all of an id.
NodeId node_of(const Arguments& in, const Scene& scene) {
    const NodeId node{in.index("node")};
    if (!scene.contains(node)) {
        in.refuse("node", "the index of a node");
    }
    return node;
}

std::optional<uint32_t> index_of(NodeId node) {
    return node ? std::optional(node.index) : std::nullopt;
}

void describe_look(const Look& look, Answer& out) {
    const Environment& light = look.environment;
    out.set("environment", light.image() ? "panorama" : word_for(light.shines(), environment_shines));
    out.set("background", word_for(look.background, backgrounds));
    out.set("backgroundColor", look.background_color);
    out.set("toneMap", word_for(look.tone_map, app::tone_maps));
    out.set("exposure", look.exposure);
    out.set("shadows", look.shadows);
}

void describe_viewer(app::Viewer& viewer, const Arguments&, Answer& out) {
    app::Exhibit& exhibit = viewer.exhibit();
    const app::Playback& playback = exhibit.playback();
    const Camera camera = exhibit.view().sight.camera;
    out.set("flies", viewer.flies);
    out.set("selection", index_of(exhibit.selection()));
    out.set("hidesAny", exhibit.hides_any());
    out.set("variant", exhibit.variant());
    out.set("camera", [&] {
        out.set("index", exhibit.camera());
        out.set("eye", camera.position);
        out.set("fov", glm::degrees(camera.lens.yfov));
        out.set("direction", app::to_world(camera, {0, 0, -1}));
    });
    out.set("look", [&] { describe_look(exhibit.look(), out); });
    out.set("playback", [&] {
        out.set("animation", playback.animation());
        out.set("time", playback.time());
        out.set("playing", playback.playing());
        out.set("speed", playback.speed);
        out.set("loops", playback.loops);
    });
}

void describe_model(app::Viewer& viewer, const Arguments&, Answer& out) {
    const app::Stage& stage = viewer.exhibit().stage();
    out.set("name", stage.name());
    out.set("nodes", viewer.exhibit().outline().node_count());
    out.set("triangles", stage.info.triangles);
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

void set_look(app::Viewer& viewer, const Arguments& in, Answer&) {
    Look look = viewer.exhibit().look();
    if (in.has("environment")) {
        look.environment = in.choice("environment", environment_shines) ? Environment::studio() : Environment::none();
    }
    if (in.has("backgroundColor")) {
        const glm::u8vec3 color(glm::clamp(in.vector<3>("backgroundColor"), 0.0, 255.0));
        look.background_color = {color.r, color.g, color.b};
    }
    look.background = in.has("background") ? in.choice("background", backgrounds) : look.background;
    look.tone_map = in.has("toneMap") ? in.choice("toneMap", app::tone_maps) : look.tone_map;
    look.exposure = in.has("exposure") ? static_cast<float>(in.number("exposure")) : look.exposure;
    look.shadows = in.has("shadows") ? in.flag("shadows") : look.shadows;
    if (!std::isfinite(look.exposure) || look.exposure <= 0) {
        in.refuse("exposure", "a number above 0");
    }
    viewer.exhibit().look() = look;
}

void set_playback(app::Viewer& viewer, const Arguments& in, Answer&) {
    app::Playback& playback = viewer.exhibit().playback();
    if (in.has("animation")) {
        if (in.index("animation") >= viewer.exhibit().stage().info.animations.size()) {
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

void look_at(app::Viewer& viewer, const Arguments& in, Answer&) {
    app::Exhibit& exhibit = viewer.exhibit();
    Lens lens;
    if (in.has("fov")) {
        if (in.number("fov") <= 0 || in.number("fov") >= 180) {
            in.refuse("fov", "degrees above 0 and below 180");
        }
        lens.yfov = static_cast<float>(glm::radians(in.number("fov")));
    }
    const DVec3 target = in.vector<3>("target");
    const Camera camera =
        Camera::look_at(in.vector<3>("eye"), target, in.has("up") ? in.vector<3>("up") : DVec3(0, 1, 0), lens);
    exhibit.steer().place(camera, exhibit.stage().scene.bounds());
}

void describe_node(app::Viewer& viewer, const Arguments& in, Answer& out) {
    const Scene& scene = viewer.exhibit().stage().scene;
    const NodeId node = in.has("name") ? scene.find(in.text("name")) : node_of(in, scene);
    const auto [translation, rotation, scale] = scene.transform(node);
    out.set("index", node.index);
    out.set("name", scene.name(node));
    out.set("parent", index_of(scene.parent(node)));
    out.set("visible", scene.visible(node));
    out.set("translation", translation);
    out.set("rotation", Vec4(rotation.x, rotation.y, rotation.z, rotation.w));
    out.set("scale", scale);
}

void set_node(app::Viewer& viewer, const Arguments& in, Answer&) {
    app::Exhibit& exhibit = viewer.exhibit();
    const NodeId node = node_of(in, exhibit.stage().scene);
    if (in.has("translation") || in.has("rotation") || in.has("scale")) {
        Transform transform = exhibit.stage().scene.transform(node);
        transform.translation = in.has("translation") ? in.vector<3>("translation") : transform.translation;
        transform.scale = in.has("scale") ? Vec3(in.vector<3>("scale")) : transform.scale;
        if (in.has("rotation")) {
            const Vec4 rotation(in.vector<4>("rotation"));
            transform.rotation = Quat(rotation.w, rotation.x, rotation.y, rotation.z);
        }
        exhibit.set_transform(node, transform);
    }
    if (in.has("visible")) {
        exhibit.set_visible(node, in.flag("visible"));
    }
}

/// Changes the outline as asked, and lists some of its rows.
void list_rows(app::Viewer& viewer, const Arguments& in, Answer& out) {
    const Scene& scene = viewer.exhibit().stage().scene;
    app::Outline& outline = viewer.exhibit().outline();
    if (in.has("search") && in.text("search") != outline.search_words()) {
        outline.search(in.text("search"));
    }
    if (in.has("toggle")) {
        outline.toggle({in.index("toggle")});
    }
    out.set("revealed", in.has("reveal") ? outline.reveal({in.index("reveal")}) : std::nullopt);
    out.set("count", outline.row_count());
    const size_t first = std::min<size_t>(in.index("first"), outline.row_count());
    const size_t end = first + std::min<size_t>(in.index("count"), outline.row_count() - first);
    out.set_each("rows", std::views::iota(first, end), [&](size_t index) {
        const app::Outline::Row row = outline.row(index);
        out.set("node", row.node.index);
        out.set("label", outline.label(row.node));
        out.set("depth", row.depth);
        out.set("folds", row.folds);
        out.set("open", row.open);
        out.set("visible", scene.visible(row.node));
    });
}

void select_node(app::Viewer& viewer, const Arguments& in, Answer&) {
    viewer.exhibit().select(in.has("node") ? node_of(in, viewer.exhibit().stage().scene) : NodeId());
}

void isolate_node(app::Viewer& viewer, const Arguments& in, Answer&) {
    viewer.exhibit().isolate(node_of(in, viewer.exhibit().stage().scene));
}

void follow_camera(app::Viewer& viewer, const Arguments& in, Answer&) {
    in.has("index") ? viewer.exhibit().set_camera(in.index("index")) : viewer.use_camera({});
}

Program make_viewer() {
    using app::Viewer;
    const auto viewer = std::make_shared<Viewer>(empty_stage());
    const auto command = [viewer](void (*run)(Viewer&, const Arguments&, Answer&)) {
        return [viewer, run](const Arguments& in, Answer& out) { run(*viewer, in, out); };
    };
    return {viewer,
            {{"describe", command(describe_viewer)},
             {"model", command(describe_model)},
             {"setLook", command(set_look)},
             {"setPlayback", command(set_playback)},
             {"lookAt", command(look_at)},
             {"useCamera", command(follow_camera)},
             {"node", command(describe_node)},
             {"setNode", command(set_node)},
             {"select", command(select_node)},
             {"isolate", command(isolate_node)},
             {"outline", command(list_rows)},
             {"showAll", command([](Viewer& it, const Arguments&, Answer&) { it.exhibit().show_all(); })},
             {"frame", command([](Viewer& it, const Arguments&, Answer&) { it.exhibit().frame(); })},
             {"setFlying", command([](Viewer& it, const Arguments& in, Answer&) { it.flies = in.flag("on"); })},
             {"openScene", command([](Viewer& it, const Arguments& in, Answer&) { it.open_scene(in.index("index")); })},
             {"setVariant", command([](Viewer& it, const Arguments& in, Answer&) {
                  it.exhibit().set_variant(in.optional_index("index"));
              })}}};
}

}  // namespace
}  // namespace bindery::web

extern "C" void bindery_start_viewer() {
    bindery::web::host(bindery::web::make_viewer());
}
