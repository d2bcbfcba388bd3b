#include "viewer/scene_editor.h"

#include <bindery/error.h>

#include <algorithm>
#include <glm/geometric.hpp>

namespace bindery::app {

SceneEditor::SceneEditor(Stage stage, const Navigator& first_navigator)
    : stage_(std::move(stage)), navigator_(first_navigator) {
    const std::vector<ModelId> models = stage_.scene.models();
    const size_t first_added = models.size() - stage_.more_models.size();
    for (size_t i = 0; i < models.size(); ++i) {
        models_.push_back({models[i], i < first_added ? stage_.model : stage_.more_models[i - first_added]});
    }
    has_own_name_ = first_added == 0 && !stage_.model.empty();
    if (!models_.empty()) {
        activate(models_.front().id);
    }
    reset_camera();
}

View SceneEditor::view() const {
    return {&stage_.scene, revision_, navigator_.projection(), stage_.look, navigator_.warnings(), parts_.revision()};
}

const std::vector<Property>& SceneEditor::properties() {
    if (const NodeId node = parts_.current(); std::exchange(described_, node) != node) {
        properties_ = properties_of(node ? stage_.scene.extras(node) : "");
    }
    return properties_;
}

const std::vector<MaterialId>& SceneEditor::materials() {
    if (const NodeId node = parts_.current(); std::exchange(materials_of_, node) != node) {
        materials_ = stage_.scene.materials(node);
    }
    return materials_;
}

void SceneEditor::advance(double seconds) {
    if (playback_.advance(seconds, stage_.scene, active_)) {
        revision_ = next_revision();
        if (camera_) {
            set_camera(*camera_);
        }
    }
}

void SceneEditor::set_transform(NodeId node, const Transform& transform) {
    stage_.scene.set_transform(node, transform);
    differs_from_files_ = true;
    revision_ = next_revision();
}

// Models

SceneEditor::Model& SceneEditor::entry(ModelId model) {
    const auto found = std::ranges::find(models_, model, &Model::id);
    if (found == models_.end()) {
        throw Error(ErrorCode::NotFound,
                    model ? "there is no model " + std::to_string(model.index) : "there is no model");
    }
    return *found;
}

ModelId SceneEditor::add_model(const Asset& asset, const std::filesystem::path& file, const Transform& transform,
                               std::optional<uint32_t> scene_index) {
    const ModelId model = stage_.scene.add_model(
        asset, {.name = file.filename().string(), .transform = transform, .scene_index = scene_index});
    models_.push_back({model, file});
    differs_from_files_ |= transform != Transform();
    parts_.set_visible(std::array{stage_.scene.root(model)}, true);
    if (!active_) {
        activate(model);
    }
    on_models_changed();
    return model;
}

void SceneEditor::remove_model(ModelId model) {
    stage_.scene.remove(entry(model).id);
    std::erase_if(models_, [&](const Model& each) { return each.id == model; });
    if (model == active_) {
        activate(models_.empty() ? ModelId() : models_.front().id);
    }
    parts_.prune();
    measurement_.enable(measurement_.is_enabled());
    on_models_changed();
}

void SceneEditor::on_models_changed() {
    revision_ = next_revision();
    materials_of_.reset();
    triangle_count_ = stage_.scene.triangle_count();
    outline_.rebuild();
    navigator_.reframe();
}

void SceneEditor::activate(ModelId model) {
    const std::string file = model ? entry(model).file.string() : "";
    stage_.model = has_own_name_ ? stage_.model : file;
    stage_.info = model ? stage_.scene.asset(model).info() : AssetInfo();
    stage_.info.cameras = model ? stage_.scene.camera_names(model) : std::vector<std::string>();
    active_ = model;
    playback_ = Playback(stage_.info.animations);
    camera_.reset();
}

void SceneEditor::swap_scene(uint32_t index) {
    const Model old = entry(active_);
    const Scene& scene = stage_.scene;
    const NodeId root = scene.root(old.id);
    differs_from_files_ = true;
    activate(add_model(scene.asset(old.id), old.file, root ? scene.transform(root) : Transform(), index));
    remove_model(old.id);
}

std::optional<uint32_t> SceneEditor::variant() const {
    return active_ ? std::ranges::find(models_, active_, &Model::id)->variant : std::nullopt;
}

void SceneEditor::set_variant(std::optional<uint32_t> variant, ModelId model) {
    model = model ? model : active_;
    stage_.scene.set_variant(variant, model);
    materials_of_.reset();
    if (model) {
        entry(model).variant = variant;
    }
    revision_ = next_revision();
}

// The camera

Navigator& SceneEditor::free_camera() {
    camera_.reset();
    return navigator_;
}

void SceneEditor::set_camera(uint32_t camera) {
    navigator_.place(stage_.scene.camera(camera, active_), stage_.scene.conservative_bounds());
    camera_ = camera;
}

void SceneEditor::reset_camera() {
    if (stage_.own_camera) {
        free_camera().place(*stage_.own_camera, stage_.scene.bounds());
    } else {
        look_from({});
    }
}

void SceneEditor::look_from(std::optional<NamedView> side, std::vector<NodeId> nodes) {
    const auto source = [this, nodes = std::move(nodes)](const SubjectDesc& desc) {
        const auto is_there = [&](NodeId node) { return stage_.scene.contains(node); };
        return subject(std::ranges::all_of(nodes, is_there) ? nodes : Parts::Nodes(), desc);
    };
    free_camera().reset(source, side);
}

void SceneEditor::frame(Parts::Nodes nodes) {
    free_camera().frame([&](const SubjectDesc& desc) { return subject(nodes, desc); });
}

Subject SceneEditor::subject(Parts::Nodes nodes, SubjectDesc desc) const {
    if (!nodes.empty() && !stage_.scene.bounds(nodes).empty()) {
        desc.nodes.emplace(nodes.begin(), nodes.end());
    }
    const Subject whole(stage_.scene, desc);
    const Section& section = stage_.look.section;
    return with_ground(section.planes.empty() ? whole : whole.within(section.kept_part(whole.bounds())), stage_.look);
}

Bounds SceneEditor::bounds_of(Parts::Nodes nodes) const {
    const Bounds bounds = nodes.empty() ? Bounds() : stage_.scene.bounds(nodes);
    return bounds.empty() ? stage_.scene.bounds() : bounds;
}

// Sections

void SceneEditor::cut(std::optional<int> axis) {
    DVec3 normal = navigator_.projection().camera.to_world({0, 0, 1});
    if (axis) {
        const double side = normal[*axis] < -1e-6 ? -1.0 : 1.0;
        normal = DVec3(0.0);
        normal[*axis] = side;
    }
    const Bounds bounds = uncut(parts_.selection());
    section_editor().add({bounds.empty() ? DVec3(0.0) : bounds.center(), normal});
}

void SceneEditor::box_selection() {
    if (const Bounds bounds = bounds_of(parts_.selection()); !bounds.empty()) {
        const DVec3 spare(parts_.current() ? 0.05 * glm::length(bounds.size()) : 0.0);
        section_editor().set_box(Bounds{bounds.min - spare, bounds.max + spare});
    }
}

std::vector<Segment> SceneEditor::overlay_lines(bool with_handles) {
    const Projection projection = navigator_.projection();
    std::vector<Segment> lines = measurement_.overlay_lines(projection);
    if (stage_.look.section.planes.empty()) {
        return lines;
    }
    for (const auto& [from, to] : section_editor().edges(with_handles)) {
        if (const std::optional<Segment> line = projection.project(from, to)) {
            lines.push_back({line->from, line->to, true});
        }
    }
    if (with_handles) {
        std::ranges::copy(section_handles().overlay_lines(), std::back_inserter(lines));
    }
    return lines;
}

}  // namespace bindery::app
