#pragma once

#include <deque>
#include <memory>

#include "common/background.h"
#include "common/controller.h"
#include "viewer/saved_view.h"
#include "viewer/scene_editor.h"

namespace bindery::app {

/// `bindery view`, without its widgets. docs/viewer.md lists its controls.
class Viewer final : public Controller {
public:
    /// What the pointer, the arrows and the zoom keys may do besides orbiting.
    struct Allows {
        bool zoom = true;
        bool pan = true;
        bool select = true;
    };

    /// Turns the view by itself.
    struct Turntable {
        static constexpr double usual_speed = 0.3;

        double speed = 0.0;  ///< In radians a second, anticlockwise from above.
        double delay = 3.0;  ///< Seconds after the user's latest input.
    };

    /// A point of the world that a host marks with its own widget.
    struct Hotspot {
        DVec3 position{0.0};
        DVec3 normal{0.0};  ///< Unless it is zero, the point is hidden from behind.
    };

    std::vector<Hotspot> hotspots;
    Allows allows;
    /// Whether a model that is opened plays its first animation.
    bool autoplays = false;
    /// Whether the section's planes can be dragged.
    bool shows_handles = false;
    /// Dragging turns the head, in place of the model.
    bool flies = false;
    /// Whether a view at rest is path traced, and how. Both last from one model to the next.
    bool traces = false;
    Trace trace{.samples = 256};
    /// Whether `saved_view` frames any model from the present direction, in place of keeping the camera.
    bool refits_saved_view = false;

    explicit Viewer(Stage stage);

    /// Changes these settings, and leaves the others. The look, the lens and the framing last from one model to the
    /// next. Settings that need other files or another device are ignored.
    std::vector<Warning> configure(const Settings& changes) {
        return apply(changes, changes.contains(SettingGroup::Camera));
    }
    /// The same for those that the stage was opened with. It places the camera as `bindery render` would.
    std::vector<Warning> start(const Settings& settings);
    /// The present look and lens.
    Request shown() const;
    SavedView saved_view() const;

    /// These two last from one model to the next.
    void set_orbit_options(const OrbitOptions& options);
    void set_turntable(const Turntable& turntable);
    const Turntable& turntable() const { return turntable_; }
    /// The latest that was opened, whether or not it is in use; else empty. Giving it as `env` again reads no file.
    const std::filesystem::path& panorama() const { return panorama_.file; }

    SceneEditor& editor() { return *editor_; }
    /// Opens another of the active model's scenes.
    void open_scene(uint32_t index);
    /// Follows one of the file's cameras, or stops doing so.
    void use_camera(std::optional<uint32_t> index);

    /// Reads a model in the background, after those that are waiting, and adds it to the scene.
    void add(const std::filesystem::path& file, const Transform& transform);
    /// Runs an edit, and makes a notice of its failure.
    void attempt(const std::function<void()>& edit);

    void advance(double now) override;
    double next_change() const override;
    void handle(const Input& input) override;
    void resize(Size size) override;
    View view() const override;
    std::vector<Segment> overlay_lines() const override { return editor_->overlay_lines(shows_handles); }
    void drawn() override;
    bool recover(const Error& error) override;
    std::optional<glm::uvec2> take_pick_request() override { return std::exchange(pick_request_, {}); }
    void picked(const Pick& pick) override;
    /// A model, a decal file, a settings file or an environment.
    void open(const std::filesystem::path& file) override;
    bool can_add(const std::filesystem::path& file) const override;
    void add(const std::filesystem::path& file) override { add(file, {}); }
    std::optional<Progress> progress() const override;
    void close() override { closed_ = true; }
    bool closed() const override { return closed_; }
    std::string title() const override;

private:
    struct Drag {
        Button button = Button::Left;
        Vec2 start{0.0F};
        bool moved = false;
        std::optional<size_t> plane;  ///< Of the section, if its handle is held.
    };

    struct Panorama {
        std::filesystem::path file;
        Environment light = Environment::none();
    };

    struct Addition {
        std::filesystem::path file;
        Transform transform;
    };

    std::vector<Warning> apply(const Settings& changes, bool moves_camera);
    /// Shows what `bindery view --settings FILE` would: all that the file leaves out goes back to its default.
    void open_settings(const std::filesystem::path& file);
    /// Gives a newly opened scene the settings that last from one model to the next, and drops the others.
    void carry_settings_to(SceneEditor& opened);
    void read_panorama(const std::filesystem::path& file);
    void take_additions();
    void read(const std::filesystem::path& file, const StageSource& source);
    void show(std::unique_ptr<SceneEditor> editor);
    void drag(const Input& input);
    void pan(Vec2 motion);
    /// Towards the pixel, or else the pivot.
    void zoom(double steps, std::optional<Vec2> pixel);
    void click(Vec2 pixel, bool extends);
    void press(const Input& key);
    void press_for_camera(const Input& key);
    void press_for_view(char symbol);
    void press_for_parts(char symbol);
    DVec3 flight() const;
    /// When the turntable goes on.
    double next_turn() const;

    Request request_;  ///< All the settings given so far.
    Panorama panorama_;
    OrbitOptions orbit_;
    Turntable turntable_;
    Navigator first_navigator_;
    std::unique_ptr<SceneEditor> editor_;
    std::unique_ptr<SceneEditor> previous_;  ///< Kept until the new one has been drawn.
    std::optional<std::pair<Environment, Panorama>> previous_environment_;
    Reader<std::unique_ptr<SceneEditor>> model_reader_;
    Reader<Environment> environment_reader_;
    std::deque<Addition> additions_;  ///< Those that wait for the reader.
    Reader<Asset> addition_reader_;
    std::optional<Transform> placing_;  ///< For what it reads; none if another model has been opened since.
    ModelId added_;                     ///< Until it has been drawn.

    HeldKeys keys_;
    std::optional<Drag> drag_;
    std::optional<glm::uvec2> pick_request_;
    bool pick_frames_ = false;
    bool pick_extends_ = false;
    double touched_at_ = -never;
    double clicked_at_ = -never;
    Vec2 clicked_pixel_{0.0F};
    double now_ = 0.0;
    bool closed_ = false;
};

}  // namespace bindery::app
