#pragma once

#include <bindery/parts.h>
#include <bindery/render_job.h>

#include "common/stage.h"
#include "viewer/measurement.h"
#include "viewer/navigator.h"
#include "viewer/outline.h"
#include "viewer/playback.h"
#include "viewer/section_handles.h"

namespace bindery::app {

/// The open models, and what the user has done to them.
class SceneEditor {
public:
    struct Model {
        ModelId id;
        std::filesystem::path file;
        std::optional<uint32_t> variant;
    };

    SceneEditor(Stage stage, const Navigator& first_navigator);
    SceneEditor(const SceneEditor&) = delete;
    SceneEditor& operator=(const SceneEditor&) = delete;

    /// Its `model` and `info` are those of the active model.
    const Stage& stage() const { return stage_; }
    Look& look() { return stage_.look; }
    View view() const;
    Outline& outline() { return outline_; }
    Parts& parts() { return parts_; }
    Playback& playback() { return playback_; }
    /// Those of the selection's last node.
    const std::vector<Property>& properties();
    /// Those of the selection's last node and all below it, or without one, of the scene.
    const std::vector<MaterialId>& materials();
    /// With every instance.
    uint64_t triangle_count() const { return triangle_count_; }
    Measurement& measurement() { return measurement_; }
    /// Poses the scene, and follows the file's camera if one is chosen.
    void advance(double seconds);
    void resize(Size size) { navigator_.resize(size); }
    void set_transform(NodeId node, const Transform& transform);

    /// Runs the request, which differs from `earlier` by `changes`. Without `moves_camera`, the camera stays where the
    /// user put it.
    std::vector<Warning> apply(const Request& request, const Request& earlier, const Settings& changes,
                               bool moves_camera);
    /// The request that would draw what is shown, without its look. With `refits`, its camera frames any model from the
    /// present direction. Sets `is_exact` to false if a request cannot say all of it.
    Request request(bool refits, bool& is_exact) const;
    /// The one that the scene came with.
    const Look& first_look() const { return first_look_; }

    /// Oldest first. A generated scene is not among them.
    const std::vector<Model>& models() const { return models_; }
    /// These two frame the scene again, unless the user has moved the camera.
    ModelId add_model(const Asset& asset, const std::filesystem::path& file, const Transform& transform = {},
                      std::optional<uint32_t> scene_index = {});
    void remove_model(ModelId model);
    /// The one whose scenes, cameras, variants and animations are on offer. At first it is the oldest.
    ModelId active_model() const { return active_; }
    void activate(ModelId model);
    /// Puts another of the active model's scenes in its place.
    void swap_scene(uint32_t index);
    std::optional<uint32_t> variant() const;
    /// By default, of the active model.
    void set_variant(std::optional<uint32_t> variant, ModelId model = {});

    const Navigator& navigator() const { return navigator_; }
    void set_orbit_options(const OrbitOptions& options) { navigator_.set_orbit_options(options); }
    /// For moving the camera, which leaves the file's.
    Navigator& free_camera();
    std::optional<uint32_t> camera() const { return camera_; }
    void set_camera(uint32_t camera);
    void reset_camera();
    /// Holds these nodes or else the subject, from one side or else from the usual direction.
    void look_from(std::optional<NamedView> side, std::vector<NodeId> nodes = {});
    /// These nodes, or if they show nothing, the subject.
    void frame(Parts::Nodes nodes);
    void frame() { frame(parts_.selection()); }

    /// Do not keep it: its sliders span the scene's present bounds.
    SectionEditor section_editor() { return {stage_.look.section, stage_.scene.bounds()}; }
    /// Adds a plane through the middle of the selection, or of everything, that cuts away the camera's side. It is
    /// square to an axis, or without one, to the view.
    void cut(std::optional<int> axis);
    /// Sets the section box around the selection, or everything.
    void box_selection();
    SectionHandles section_handles() { return {stage_.look.section, stage_.scene.bounds(), navigator_.projection()}; }
    /// The measurements, the section box's edges, and if asked, the planes' outlines and handles.
    std::vector<Segment> overlay_lines(bool with_handles);

private:
    /// What is visible of the nodes, or else of the scene.
    Bounds bounds_of(Parts::Nodes nodes) const;
    /// The same, clipped by the section's axis-aligned planes.
    Bounds uncut(Parts::Nodes nodes = {}) const { return stage_.look.section.kept_part(bounds_of(nodes)); }
    /// What to frame, likewise.
    Subject subject(Parts::Nodes nodes, SubjectDesc desc) const;
    Model& entry(ModelId model);
    void on_models_changed();
    void take_pose(const RenderJob& job);
    void take_camera(const RenderJob& job);

    Stage stage_;
    Look first_look_ = stage_.look;
    Navigator navigator_;
    Outline outline_{stage_.scene};
    Parts parts_{stage_.scene};
    Playback playback_{stage_.info.animations};
    Measurement measurement_;
    std::vector<Model> models_;
    ModelId active_;
    bool differs_from_files_ = false;  ///< In a way that no setting gives, such as a node that was moved.
    bool has_own_name_ = false;        ///< A generated scene does not take the active model's.
    uint64_t revision_ = next_revision();
    std::optional<uint32_t> camera_;
    NodeId described_;  ///< The node that `properties_` are of.
    std::vector<Property> properties_;
    std::optional<NodeId> materials_of_;
    std::vector<MaterialId> materials_;
    uint64_t triangle_count_ = stage_.scene.triangle_count();
};

}  // namespace bindery::app
