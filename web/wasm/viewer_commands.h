#pragma once

// What a page's controls do to the viewer, in the groups that have a file each.

#include "message.h"
#include "viewer/viewer.h"

namespace bindery::web {

struct ViewerCommand {
    std::string_view name;
    void (*run)(app::Viewer&, const Arguments&, JsonWriter&);
};

/// Finding, selecting, hiding and styling nodes.
std::span<const ViewerCommand> part_commands();
void describe_parts(app::Viewer& viewer, JsonWriter& out);
/// Those that the key "nodes" gives by their indices and by patterns.
std::vector<NodeId> nodes_of(const Arguments& in, app::SceneEditor& editor);
/// A page knows a node by its index alone.
NodeId node_of(const Arguments& in, const char* key, app::SceneEditor& editor);
/// The transform, with the translation, rotation and scale that are given.
Transform changed(Transform transform, const Arguments& in);

/// Settings, the look, the section and path tracing.
std::span<const ViewerCommand> look_commands();
void describe_look(app::Viewer& viewer, JsonWriter& out);

/// The camera, what moves it, and points in the picture.
std::span<const ViewerCommand> camera_commands();
void describe_camera(app::Viewer& viewer, JsonWriter& out);

/// Measurements, materials and textures.
std::span<const ViewerCommand> inspection_commands();
void describe_measurement(const app::Measurement& measurement, JsonWriter& out);

inline std::optional<uint32_t> index_of(auto id) {
    return id ? std::optional(id.index) : std::nullopt;
}

}  // namespace bindery::web
