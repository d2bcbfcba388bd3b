#pragma once

#include <memory>

#include "common/background.h"
#include "common/controller.h"
#include "viewer/exhibit.h"

namespace bindery::app {

/// `bindery view`, without its widgets. docs/viewer.md lists its controls.
class Viewer final : public Controller {
public:
    /// Dragging turns the head, in place of the model.
    bool flies = false;

    /// `navigator` gives every model its lens and its up.
    explicit Viewer(Stage stage, const Navigator& navigator = Navigator());

    Exhibit& exhibit() { return *exhibit_; }
    /// Opens another of the model's scenes.
    void open_scene(uint32_t index);
    /// Follows one of the file's cameras, or stops doing so.
    void use_camera(std::optional<uint32_t> index);

    void advance(double now) override;
    double next_change() const override;
    void handle(const Input& input) override;
    void resize(Size size) override;
    View view() const override { return exhibit_->view(); }
    /// A box around the selection.
    std::vector<Segment> marks() const override;
    void drawn() override;
    bool go_back(const Error& error) override;
    std::optional<glm::uvec2> take_pick_request() override { return std::exchange(pick_request_, {}); }
    void picked(const Pick& pick) override;
    /// A model, a decal file or an environment.
    void open(const std::filesystem::path& file) override;
    std::optional<Progress> progress() const override;
    void close() override { closed_ = true; }
    bool closed() const override { return closed_; }
    std::string title() const override;

private:
    struct Drag {
        Button button = Button::Left;
        Vec2 start{0.0F};
        bool moved = false;
    };

    void read(const std::filesystem::path& file, const StageSource& source);
    void show(std::unique_ptr<Exhibit> exhibit);
    void drag(const Input& input);
    void click(Vec2 pixel);
    void press(const Input& key);
    DVec3 flight() const;

    Navigator first_navigator_;
    std::unique_ptr<Exhibit> exhibit_;
    std::unique_ptr<Exhibit> previous_;  ///< Kept until the new one has been drawn.
    std::optional<Environment> previous_environment_;
    Reader<std::unique_ptr<Exhibit>> model_reader_;
    Reader<Environment> environment_reader_;

    HeldKeys keys_;
    std::optional<Drag> drag_;
    std::optional<glm::uvec2> pick_request_;
    bool pick_frames_ = false;
    double clicked_at_ = -never;
    Vec2 clicked_pixel_{0.0F};
    double now_ = 0.0;
    bool closed_ = false;
};

}  // namespace bindery::app
