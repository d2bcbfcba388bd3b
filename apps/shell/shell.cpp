#include "shell/shell.h"

#include <glm/common.hpp>

#include "common/marks.h"
#include "common/text.h"
#include "shell/file_dialog.h"
#include "shell/gui.h"
#include "shell/stats_panel.h"
#include "shell/window.h"

namespace bindery::app {
namespace {

/// Dear ImGui takes a frame to see an input, one to lay out what it opened, and one to move the focus there.
constexpr int frames_to_settle = 4;

/// Hands events to the widgets or to the program, and shows the result.
///
/// The widgets are laid out again after every click and key, however many arrive during a slow frame. So each lands on
/// what the one before it opened, and the outcome does not depend on the frame rate.
class Shell final : public Host {
public:
    Shell(Controller& controller, Panels& panels, const ShellOptions& options)
        : controller_(controller),
          panels_(panels),
          window_(options.size),
          surface_(window_.create_surface(options.device)),
          viewport_(options.device, options.renderer, [] { Window::wait(0.0005); }),
          painter_(options.device, options.renderer.table, surface_.format()),
          file_dialog_(panels.extensions()),
          addition_dialog_(around_model_extensions({}, {})) {}

    void run() {
        read_window_size();
        settle();
        while (!controller_.closed()) {
            const bool presented = step();
            Window::wait(window_.has_events() ? 0.0 : idle_seconds(presented));
            read_window_size();
            for (const WindowEvent& event : window_.take_events()) {
                if (!controller_.closed()) {
                    now_ = std::max(now_, event.time);
                    std::visit([&](const auto& what) { receive(what); }, event.what);
                }
            }
        }
    }

    Painter& painter() override { return painter_; }
    const Viewport& viewport() const override { return viewport_; }

    void place_stats() override {
        stats_placed_ = true;
        draw_stats(viewport_, *this, continuous_, controller_.notices());
    }

private:
    // A frame

    /// Returns whether the window was drawn.
    bool step() {
        now_ = Window::now();
        update();
        if (!minimised_ && (controller_.progress() || viewport_.picture() == nullptr)) {
            // The draw that follows may take seconds; say so first.
            settle();
            present();
        }
        viewport_.time_passes(shows_stats);
        if (continuous_ && shows_stats) {
            viewport_.invalidate();
        }
        if (!minimised_) {
            draw_scene(Viewport::Quality::Smooth);
            refine();
            layout();
        }
        const bool presented = !minimised_ && present();
        window_.set_title(printable(controller_.title()));
        window_.capture_pointer(controller_.captures_pointer());
        return presented;
    }

    /// How long the loop may sleep.
    double idle_seconds(bool presented) const {
        double until_change = controller_.next_change() - Window::now();
        if (minimised_) {
            return std::max(until_change, 0.1);
        }
        if (!viewport_.shows(controller_.view(), Viewport::Quality::Smooth) || (continuous_ && shows_stats)) {
            return 0.0;
        }
        until_change = std::min(until_change, viewport_.until_refinement(controller_.view()));
        // Presenting waits for the display. Widgets that changed may not have finished doing so.
        return presented || stale_ ? std::min(until_change, 1.0 / 60) : std::max(until_change, 0.004);
    }

    void read_window_size() {
        const Size size = window_.size();
        minimised_ = size.width == 0 || size.height == 0;
        size_ = minimised_ ? size_ : size;
        scale_ = window_.scale();
    }

    /// Brings the widgets, the clock and the program's idea of the pointer up to the present.
    void update() {
        layout();
        if (std::exchange(pointer_moved_, false)) {
            deliver(Gui::has_pointer() ? Input{.type = Input::Type::Leave} : pointer_);
        }
        controller_.advance(now_);
        answer_picks();
    }

    void settle() {
        for (int frame = 0; frame < frames_to_settle; ++frame) {
            layout();
        }
    }

    void layout() {
        gui_.begin_frame(size_, scale_, now_);
        stats_placed_ = false;
        const ui::Rect area = panels_hidden_ ? ui::whole_window() : panels_.draw(*this);
        origin_ = glm::round(Vec2(area.low.x, area.low.y) * scale_);
        const glm::uvec2 size(glm::max(glm::round(Vec2(area.high.x, area.high.y) * scale_) - origin_, 1.0F));
        controller_.resize({size.x, size.y});
        draw_overlays(area);
        draw_dialogs();
        ImGui::Render();
    }

    void draw_overlays(const ui::Rect& area) {
        draw_overlay_lines(controller_.overlay_lines(), area);
        if (controller_.captures_pointer()) {
            draw_crosshair(area);
        }
        if (shows_stats && !stats_placed_) {
            ImGui::SetNextWindowSize({240, 0});
            ui::floating("stats", {area.low + ImVec2(0, 52), area.high}, {1, 0}, [&] { place_stats(); });
        }
        draw_notices(controller_.notices(), area);
        if (const std::optional<Progress> progress = controller_.progress()) {
            draw_progress(*progress, area);
        } else if (viewport_.picture() == nullptr) {
            draw_progress({"the scene", Progress::Step::Uploading}, area);
        }
    }

    void draw_dialogs() {
        if (panels_.draw_dialogs(*this)) {
            wants_file = wants_addition = shows_help = false;
        }
        ui::dialog("Controls", shows_help, 540, [&] { shows_help = !draw_help(panels_.controls()); });
        ui::dialog("Open", wants_file, 520, [&] {
            const FileDialog::Answer answer = file_dialog_.draw("Open");
            wants_file = answer == FileDialog::Answer::None;
            if (answer == FileDialog::Answer::Chosen) {
                controller_.open(file_dialog_.file());
            }
        });
        ui::dialog("Add a model", wants_addition, 520, [&] {
            const FileDialog::Answer answer = addition_dialog_.draw("Add");
            wants_addition = answer == FileDialog::Answer::None;
            if (answer == FileDialog::Answer::Chosen) {
                controller_.add(addition_dialog_.file());
            }
        });
    }

    /// Returns false if the frame failed, and the previous model or options were restored.
    bool draw_scene(Viewport::Quality quality = Viewport::Quality::Full) {
        bool went_back = false;
        while (!viewport_.shows(controller_.view(), quality)) {
            try {
                viewport_.draw(controller_.view(), quality);
                viewport_.report_warnings(controller_.notices());
                controller_.drawn();
                stale_ = true;
            } catch (const Error& error) {
                if (viewport_.restore_options()) {
                    controller_.notices().error(error.what());
                } else if (!controller_.recover(error)) {
                    throw;
                }
                went_back = true;
                settle();
            }
        }
        return !went_back;
    }

    void refine() {
        try {
            stale_ = viewport_.refine(controller_.view()) || stale_;
        } catch (const Error& error) {
            if (!controller_.recover(error)) {
                throw;
            }
        }
        if (screenshot_waits_ && !is_refining()) {
            save_screenshot();
        }
    }

    bool is_refining() const { return viewport_.until_refinement(controller_.view()) != never; }

    void answer_picks() {
        while (const std::optional<glm::uvec2> pixel = controller_.take_pick_request()) {
            const Projection projection = controller_.view().projection;
            viewport_.interrupt();
            if (projection.contains(Vec2(*pixel)) && draw_scene()) {
                controller_.picked(viewport_.pick(*pixel));
            }
        }
    }

    bool present() {
        stale_ = painter_.prepare(*ImGui::GetDrawData()) || stale_;
        // A picture must have the size that the window has now, which may be newer than the layout.
        const gpu::TextureView target =
            stale_ && window_.size() == size_ ? surface_.acquire(size_.width, size_.height) : gpu::TextureView();
        if (target.get() == nullptr) {
            return false;
        }
        painter_.paint(target, viewport_.picture(), origin_, controller_.view().projection.size);
        surface_.present();
        stale_ = false;
        return true;
    }

    void ask_for_screenshot() {
        if (!screenshot_waits_ && !screenshot_size && !minimised_ && draw_scene() && is_refining()) {
            screenshot_waits_ = true;
            controller_.notices().info("The picture will be saved when it is traced. P saves it now.");
        } else {
            save_screenshot();
        }
    }

    void save_screenshot() {
        screenshot_waits_ = false;
        deliver({.type = Input::Type::Leave});  // No preview and no highlight.
        controller_.advance(now_);
        const std::filesystem::path file = unused_file_name(".png");
        const Size shown = controller_.view().projection.size;
        controller_.resize(screenshot_size.value_or(shown));
        try {
            Image photo = viewport_.capture(controller_.view());
            draw_marks(photo, controller_.overlay_lines());
            photo.save(file);
            controller_.notices().info("Saved " + file.string());
        } catch (const Error& error) {
            controller_.notices().error(error.what());
        }
        controller_.resize(shown);
        pointer_moved_ = pointer_.type == Input::Type::Move;
    }

    // Events

    void receive(const Input& input) {
        if (input.type == Input::Type::Move || input.type == Input::Type::Leave) {
            move_pointer(input);
            return;
        }
        update();
        if (input.type == Input::Type::KeyDown) {
            press_key(input);
        } else {
            route(input);
        }
        settle();
        answer_picks();
        if (std::exchange(wants_screenshot, false)) {
            ask_for_screenshot();
        }
    }

    void receive(const WindowEvent::Text& text) {
        if (typing_) {
            Gui::feed_text(text.character);
            settle();
        }
    }

    void receive(const WindowEvent::Drop& drop) {
        // A .gltf is often dropped with its buffers and images, which open with it.
        const std::vector<std::string> kinds = panels_.extensions();
        const auto kind_of = [&](const std::filesystem::path& file) {
            return std::ranges::find(kinds, extension_of(file));
        };
        const auto can_add = [&](const std::filesystem::path& file) { return controller_.can_add(file); };
        auto opened = drop.files.end();
        if (!drop.files.empty() && !(drop.shift && std::ranges::any_of(drop.files, can_add))) {
            opened = std::ranges::min_element(drop.files, {}, kind_of);
            controller_.open(*opened);
        }
        // A decal file opens its model itself.
        for (auto file = drop.files.begin(); file != drop.files.end(); ++file) {
            if (file != opened && can_add(*file) && (opened == drop.files.end() || can_add(*opened))) {
                controller_.add(*file);
            }
        }
    }

    void receive(const WindowEvent::Close&) {
        controller_.close();
        settle();
    }

    void receive(const WindowEvent::Expose&) { stale_ = true; }

    void move_pointer(const Input& input) {
        if (scene_buttons_ != 0 || controller_.captures_pointer()) {
            if (input.type == Input::Type::Move) {
                deliver(input);
                gui_.feed(controller_.captures_pointer() ? Input{.type = Input::Type::Leave} : input);
                pointer_ = input;
            }
        } else {
            gui_.feed(input);
            pointer_ = input;
            pointer_moved_ = true;
        }
        pointer_.motion = Vec2(0.0F);
    }

    void route(const Input& input) {
        const unsigned button = 1U << static_cast<unsigned>(input.button);
        const bool over_scene = scene_buttons_ != 0 || controller_.captures_pointer() || !Gui::has_pointer();
        const bool needs_pointer = input.type == Input::Type::Press || input.type == Input::Type::Wheel;
        if (!controller_.captures_pointer() || !needs_pointer) {
            gui_.feed(input);
        }
        if (needs_pointer && !over_scene) {
            return;
        }
        deliver(input);
        if (input.type == Input::Type::Press) {
            scene_buttons_ |= button;
        } else if (input.type == Input::Type::Release || input.type == Input::Type::Blur) {
            scene_buttons_ &= input.type == Input::Type::Blur ? 0 : ~button;
            pointer_moved_ = true;
        }
    }

    void press_key(const Input& key) {
        // The character of a key that opens a text field is not typed into it.
        typing_ = Gui::has_keyboard();
        if (key.control && key.symbol == 'q') {
            controller_.close();
        } else if (typing_) {
            gui_.feed(key);
        } else if (!key.repeat && (shortcut(key) || panels_.shortcut(key))) {
            return;
        } else {
            deliver(key);
        }
    }

    bool shortcut(const Input& key) {
        if (key.key == Key::F1 || (key.control && key.symbol == 'o')) {
            (key.key == Key::F1 ? shows_help : wants_file) = true;
            deliver({.type = Input::Type::Blur});
        } else if (key.key == Key::F3) {
            shows_stats = !shows_stats;
        } else if (key.key == Key::Tab) {
            panels_hidden_ = !panels_hidden_;
        } else if (key.symbol == 'p' && !key.control) {
            wants_screenshot = true;
        } else {
            return false;
        }
        return true;
    }

    void deliver(Input input) {
        input.position -= origin_;
        controller_.handle(input);
    }

    Controller& controller_;
    Panels& panels_;
    Window window_;
    gpu::Surface surface_;
    Viewport viewport_;
    Gui gui_;
    Painter painter_;
    FileDialog file_dialog_;
    FileDialog addition_dialog_;

    Size size_{1, 1};
    float scale_ = 1.0F;
    bool minimised_ = false;
    Vec2 origin_{0.0F};  ///< Of the scene's picture.
    double now_ = 0.0;
    bool stale_ = true;  ///< The window does not show the latest picture.

    Input pointer_{.type = Input::Type::Leave};  ///< The latest Move or Leave.
    bool pointer_moved_ = false;                 ///< The program has not yet heard of it.
    unsigned scene_buttons_ = 0;                 ///< Those that went down over the scene.
    bool typing_ = false;

    bool panels_hidden_ = false;
    bool stats_placed_ = false;
    bool continuous_ = false;
    bool screenshot_waits_ = false;  ///< For the trace to reach its target.
};

}  // namespace

std::filesystem::path unused_file_name(const std::string& extension) {
    std::error_code unknown;
    for (int number = 1;; ++number) {
        std::filesystem::path name = "bindery-" + std::to_string(number) + extension;
        if (!exists(symlink_status(name, unknown))) {
            return name;
        }
    }
}

void run_shell(Controller& controller, Panels& panels, const ShellOptions& options) {
    Shell(controller, panels, options).run();
}

}  // namespace bindery::app
