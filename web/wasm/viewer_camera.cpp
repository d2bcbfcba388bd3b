// The commands for the viewer's camera, for what moves it, and for points in its picture.

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "viewer_commands.h"

namespace bindery::web {
namespace {

/// A hotspot may lie this share of its distance under a surface.
constexpr double hotspot_tolerance = 0.005;

void look_at(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    app::SceneEditor& editor = viewer.editor();
    const bool orthographic = !editor.camera() && editor.view().projection.camera.lens.orthographic;
    const Lens lens{.yfov = in.settings({SettingGroup::Framing}).applied_to({}).camera.lens().yfov};
    const DVec3 target = in.vector<3>("target");
    const Camera camera =
        Camera::look_at(in.vector<3>("eye"), target, in.has("up") ? in.vector<3>("up") : DVec3(0, 1, 0), lens);
    editor.free_camera().place(camera, editor.stage().scene.conservative_bounds());
    editor.free_camera().set_orthographic(orthographic);
}

void set_lens(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    viewer.configure(in.settings({SettingGroup::Framing}));
}

void frame_nodes(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    in.has("nodes") ? viewer.editor().frame(nodes_of(in, viewer.editor())) : viewer.editor().frame();
}

void look_from(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    Request request;
    const Setting& view = Setting::find("view");
    view.set(request, in.setting_value("side", view));
    request.camera.view ? viewer.editor().look_from(request.camera.view) : viewer.editor().reset_camera();
}

void follow_camera(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    in.has("index") ? viewer.editor().set_camera(in.index("index")) : viewer.use_camera({});
}

/// viewer.js sends each as `value` and `isRelative`.
void read_distance(const Arguments& in, const char* key, app::OrbitOptions::Distance& distance) {
    if (in.has(key)) {
        distance = {in.object(key).number("value"), in.object(key).flag("isRelative")};
        if (!(distance.value > 0 && distance.value <= 1e30)) {
            in.refuse(key, "a distance above 0");
        }
    }
}

void read_angles(const Arguments& in, const char* key, glm::dvec2& range) {
    range = in.has(key) ? glm::radians(in.vector<2>(key)) : range;
    if (!(range.x <= range.y && range.y - range.x < 1e9)) {
        in.refuse(key, "the least angle and then the greatest");
    }
}

void set_orbit(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    app::OrbitOptions options{.target = in.has("target") ? std::optional(in.vector<3>("target")) : std::nullopt};
    read_distance(in, "distance", options.start);
    read_distance(in, "minDistance", options.nearest);
    read_distance(in, "maxDistance", options.farthest);
    read_angles(in, "azimuths", options.azimuths);
    read_angles(in, "elevations", options.elevations);
    viewer.set_orbit_options(options);
}

void set_turntable(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    using Turntable = app::Viewer::Turntable;
    const double speed = in.has("speed") ? glm::radians(in.number("speed")) : Turntable::usual_speed;
    viewer.set_turntable({in.flag("enabled") ? std::clamp(speed, -1e3, 1e3) : 0.0,
                          in.has("delay") ? in.number("delay") : Turntable().delay});
}

void set_controls(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    for (const auto& [key, flag] : {std::pair("zoom", &viewer.allows.zoom),
                                    {"pan", &viewer.allows.pan},
                                    {"select", &viewer.allows.select},
                                    {"sectionHandles", &viewer.shows_handles},
                                    {"autoplay", &viewer.autoplays}}) {
        *flag = in.has(key) ? in.flag(key) : *flag;
    }
}

void set_hotspots(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    std::vector<app::Viewer::Hotspot> hotspots;
    in.for_each("hotspots", [&](const Arguments& item) {
        const Arguments spot = item.object("hotspots");
        hotspots.push_back({spot.vector<3>("position"), spot.has("normal") ? spot.vector<3>("normal") : DVec3(0.0)});
        if (!(glm::length(hotspots.back().position) < 1e20)) {
            spot.refuse("position", "a smaller one");
        }
    });
    viewer.hotspots = std::move(hotspots);
}

void find_surface(app::Viewer& viewer, const Arguments& in, JsonWriter& out) {
    const std::optional<Hit> hit = app::surface_at(viewer.view(), in.vector<2>("pixel"));
    const auto describe = [&] {
        out.set("node", hit->node.index);
        out.set("position", hit->position);
        out.set("normal", hit->normal);
    };
    out.set("surface", hit ? std::optional(describe) : std::nullopt);
}

constexpr auto all_camera_commands = std::to_array<ViewerCommand>({
    {"lookAt", look_at},
    {"lookFrom", look_from},
    {"setLens", set_lens},
    {"useCamera", follow_camera},
    {"frame", frame_nodes},
    {"setFlying", [](app::Viewer& it, const Arguments& in, JsonWriter&) { it.flies = in.flag("on"); }},
    {"setOrbit", set_orbit},
    {"setTurntable", set_turntable},
    {"setControls", set_controls},
    {"setHotspots", set_hotspots},
    {"surfaceAt", find_surface},
});

}  // namespace

std::span<const ViewerCommand> camera_commands() {
    return all_camera_commands;
}

void describe_camera(app::Viewer& viewer, JsonWriter& out) {
    const app::View view = viewer.view();
    const Camera& camera = view.projection.camera;
    const app::Navigator& navigator = viewer.editor().navigator();
    out.set("flies", viewer.flies);
    out.set("turns", viewer.turntable().speed != 0);
    out.set("camera", [&] {
        out.set("index", viewer.editor().camera());
        out.set("eye", camera.position);
        out.set("fov", glm::degrees(camera.lens.yfov));
        out.set("orthographic", camera.lens.orthographic);
        out.set("direction", camera.to_world({0, 0, -1}));
        out.set("azimuth", glm::degrees(navigator.angles().x));
        out.set("elevation", glm::degrees(navigator.angles().y));
        out.set("distance", navigator.distance());
    });
    out.set_each("hotspots", viewer.hotspots, [&](const app::Viewer::Hotspot& spot) {
        const std::optional<Vec2> pixel = view.projection.project(spot.position);
        const double depth = view.projection.depth_of(spot.position);
        out.set("pixel", pixel);
        out.set("depth", depth);
        out.set("isHidden", !pixel || glm::dot(spot.normal, view.projection.ray(*pixel).direction) > 0 ||
                                app::is_hidden(view, spot.position, hotspot_tolerance * depth));
    });
}

}  // namespace bindery::web
