// The commands that measure, and that describe materials and textures.

#include <glm/geometric.hpp>
#include <ranges>

#include "viewer/inspector.h"
#include "viewer_commands.h"

namespace bindery::web {
namespace {

void add_measurement(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    const std::array ends{in.vector<3>("from"), in.vector<3>("to")};
    if (in.flag("replaces")) {
        viewer.editor().measurement().enable(true);
    }
    viewer.editor().measurement().add(ends[0], ends[1]);
}

void remove_measurement(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    if (in.index("index") >= viewer.editor().measurement().pair_count()) {
        in.refuse("index", "that of a measurement");
    }
    viewer.editor().measurement().remove(in.index("index"));
}

void inspect_materials(app::Viewer& viewer, const Arguments& in, JsonWriter& out) {
    const Scene& scene = viewer.editor().stage().scene;
    const NodeId node = in.has("node") ? node_of(in, "node", viewer.editor()) : NodeId();
    out.set_each("materials", scene.materials(node), [&](MaterialId id) {
        out.set("index", id.index);
        out.set("name", scene.material(id).name);
    });
}

/// The textures' pixels last until the next call.
void inspect_material(app::Viewer& viewer, const Arguments& in, JsonWriter& out) {
    const Scene& scene = viewer.editor().stage().scene;
    const std::vector<MaterialId> all = scene.materials();
    const auto found = std::ranges::find(all, in.index("index"), &MaterialId::index);
    if (found == all.end()) {
        in.refuse("index", "that of a material in use");
    }
    const Material& material = scene.material(*found);
    out.set("name", material.name);
    out.set_each("properties", app::inspect(material), [&](const Property& property) {
        out.set("key", property.key);
        out.set("value", property.value);
    });
    static std::vector<app::Thumbnail> thumbnails;
    thumbnails.clear();
    out.set_each("textures", material.textures, [&](const MaterialTexture& texture) {
        const app::Thumbnail& thumbnail =
            thumbnails.emplace_back(app::inspect(scene, texture, std::clamp(in.index("side"), 1U, 16384U)));
        out.set("caption", thumbnail.caption);
        describe_pixels(thumbnail.picture, out);
    });
}

constexpr auto all_inspection_commands = std::to_array<ViewerCommand>({
    {"setMeasuring",
     [](app::Viewer& it, const Arguments& in, JsonWriter&) { it.editor().measurement().enable(in.flag("on")); }},
    {"measure", add_measurement},
    {"removeMeasurement", remove_measurement},
    {"materials", inspect_materials},
    {"material", inspect_material},
});

void describe_points(std::span<const DVec3> points, JsonWriter& out) {
    const bool is_pair = points.size() == 2;
    const std::array texts = is_pair ? app::length_texts(points.first<2>()) : std::array<std::string, 4>();
    out.set("points", points);
    out.set("distance", is_pair ? std::optional(glm::distance(points[0], points[1])) : std::nullopt);
    out.set("texts", std::span(texts).first(is_pair ? texts.size() : 0));
}

}  // namespace

std::span<const ViewerCommand> inspection_commands() {
    return all_inspection_commands;
}

void describe_measurement(const app::Measurement& measurement, JsonWriter& out) {
    out.set("enabled", measurement.is_enabled());
    describe_points(measurement.latest(), out);
    out.set_each("all", std::views::iota(size_t{0}, measurement.pair_count()),
                 [&](size_t i) { describe_points(measurement.pair(i), out); });
}

}  // namespace bindery::web
