// What the pointer and the keys do in the viewer.

#include <glm/geometric.hpp>

#include "viewer/viewer.h"

namespace bindery::app {
namespace {

/// A pointer that strays less than this share of the picture's height has clicked, not dragged.
constexpr float click_slack = 0.006F;
constexpr double double_click_seconds = 0.35;
/// For a notch of the wheel, or a key.
constexpr double zoom_step = 0.87;
constexpr float arrow_step = glm::radians(10.0F);

}  // namespace

void Viewer::handle(const Input& input) {
    keys_.handle(input);
    if (input.type == Input::Type::Press || input.type == Input::Type::Wheel || input.type == Input::Type::KeyDown ||
        drag_) {
        touched_at_ = now_;
    }
    Measurement& measurement = editor_->measurement();
    measurement.hover.reset();
    switch (input.type) {
        case Input::Type::Press:
            drag_ = Drag{input.button, input.position};
            if (shows_handles && input.button == Button::Left && !editor_->look().section.planes.empty()) {
                drag_->plane = editor_->section_handles().at(input.position);
            }
            break;
        case Input::Type::Move:
            if (drag_) {
                drag(input);
            } else if (measurement.is_enabled()) {
                attempt([&] { measurement.hover = snap_at(view(), input.position); });
            }
            break;
        case Input::Type::Release:
            if (drag_ && !drag_->moved && drag_->button == Button::Left && !drag_->plane) {
                click(drag_->start, input.control || input.shift);
            }
            drag_.reset();
            break;
        case Input::Type::Wheel:
            zoom(input.wheel, allows.pan ? std::optional(input.position) : std::nullopt);
            break;
        case Input::Type::KeyDown:
            if (!input.control) {
                press_for_camera(input);
            }
            if (!input.control && !input.repeat) {
                press(input);
            }
            break;
        case Input::Type::Blur:
            drag_.reset();
            break;
        default:
            break;
    }
}

void Viewer::drag(const Input& input) {
    const auto height = static_cast<float>(view().projection.size.height);
    const Vec2 motion = drag_->moved ? input.motion : input.position - drag_->start;
    if (!drag_->moved && glm::length(motion) <= click_slack * height) {
        return;
    }
    drag_->moved = true;
    if (drag_->plane) {
        editor_->section_handles().drag(*drag_->plane, input.position - motion, input.position);
    } else if (drag_->button != Button::Left || input.shift) {
        pan(motion);
    } else if (flies) {
        editor_->free_camera().look(motion * 2.0F / height);
    } else {
        editor_->free_camera().orbit(motion * 4.0F / height);
    }
}

void Viewer::pan(Vec2 motion) {
    if (allows.pan) {
        editor_->free_camera().pan(motion);
    }
}

void Viewer::zoom(double steps, std::optional<Vec2> pixel) {
    const Projection projection = view().projection;
    if (const std::optional<Vec2> fixed = pixel ? pixel : projection.project(editor_->navigator().pivot());
        fixed && allows.zoom) {
        editor_->free_camera().zoom(std::pow(zoom_step, steps), *fixed);
    }
}

void Viewer::click(Vec2 pixel, bool extends) {
    const Projection projection = view().projection;
    if (projection.contains(pixel) && (allows.select || editor_->measurement().is_enabled())) {
        pick_request_ = glm::uvec2(pixel);
        pick_extends_ = extends;
        pick_frames_ = !extends && now_ - clicked_at_ < double_click_seconds &&
                       glm::distance(pixel, clicked_pixel_) <= click_slack * static_cast<float>(projection.size.height);
        clicked_at_ = now_;
        clicked_pixel_ = pixel;
    }
}

void Viewer::picked(const Pick& pick) {
    // An answer about a model that has since been replaced names none of this one's nodes.
    if (previous_) {
        return;
    }
    if (Measurement& measurement = editor_->measurement(); measurement.is_enabled()) {
        attempt([&] {
            const std::optional<DVec3> surface = pick.node ? std::optional(pick.position) : std::nullopt;
            if (const std::optional<Snap> snap = snap_at(view(), clicked_pixel_, surface); snap || surface) {
                measurement.add(snap ? snap->position : pick.position);
            }
        });
        return;
    }
    const Scene& scene = editor_->stage().scene;
    editor_->parts().click(pick.node && scene.contains(pick.node) ? scene.element(pick.node) : pick.node,
                           pick_extends_);
    if (pick_frames_) {
        editor_->frame();
    }
}

void Viewer::press(const Input& key) {
    SceneEditor& editor = *editor_;
    if (key.key == Key::Escape) {
        if (!editor.measurement().is_enabled()) {
            editor.parts().select({});
        }
        editor.measurement().enable(false);
        notices().dismiss_errors();
    } else if (key.key == Key::Space) {
        editor.playback().play(!editor.playback().playing());
    } else if (key.key == Key::Home) {
        editor.reset_camera();
    } else {
        press_for_view(key.symbol);
        press_for_parts(key.symbol);
    }
}

// An arrow drags the model, as the pointer would.
void Viewer::press_for_camera(const Input& key) {
    const auto sign = [&](Key less, Key more) { return key.key == more ? 1.0F : key.key == less ? -1.0F : 0.0F; };
    if (const Vec2 way(sign(Key::Left, Key::Right), sign(Key::Up, Key::Down)); way != Vec2(0.0F) && !flies) {
        key.shift ? pan(way * 0.05F * static_cast<float>(view().projection.size.height))
                  : editor_->free_camera().orbit(way * arrow_step);
    } else if (key.symbol == '+' || key.symbol == '=' || key.symbol == '-') {
        zoom(key.symbol == '-' ? -1 : 1, {});
    }
}

void Viewer::press_for_view(char symbol) {
    SceneEditor& editor = *editor_;
    if (symbol >= '1' && symbol <= '1' + static_cast<int>(NamedView::Isometric)) {
        editor.look_from(static_cast<NamedView>(symbol - '1'));
    } else if (symbol == 'f') {
        editor.frame();
    } else if (symbol == 'o') {
        editor.free_camera().set_orthographic(!view().projection.camera.lens.orthographic);
    } else if (symbol == 'v') {
        flies = !flies;
    } else if (symbol == 'c' && !editor.stage().info.cameras.empty()) {
        use_camera(editor.camera() ? (*editor.camera() + 1) % editor.stage().info.cameras.size() : 0);
    } else if (symbol == 'l') {
        editor.look().edges.enabled = !editor.look().edges.enabled;
    } else if (symbol == 't') {
        traces = !traces;
    } else if (symbol == 'm') {
        editor.measurement().enable(!editor.measurement().is_enabled());
    } else if (symbol == 'b') {
        attempt([&] { editor.section_editor().box() ? editor.section_editor().set_box({}) : editor.box_selection(); });
    }
}

void Viewer::press_for_parts(char symbol) {
    Parts& parts = editor_->parts();
    const NodeId current = parts.current();
    if (symbol == 'h' && current) {
        parts.set_visible(parts.selection(), !parts.visible(current));
    } else if (symbol == 'i' && current) {
        parts.isolate(parts.selection());
    } else if (symbol == 'u') {
        parts.show_all();
    } else if (symbol == 'g' && current) {
        parts.set_ghosted(parts.selection(), !parts.ghosted(current), StyleScope::Subtree);
    } else if (symbol == 'x' && current) {
        parts.ghost_others(parts.selection());
    } else if (symbol == 'r') {
        parts.clear_styles();
    }
}

DVec3 Viewer::flight() const {
    const DVec3 arrows(keys_.axis(Key::Left, Key::Right), 0, keys_.axis(Key::Up, Key::Down));
    return DVec3(keys_.axis(Key::A, Key::D), keys_.axis(Key::Q, Key::E), keys_.axis(Key::W, Key::S)) +
           (flies ? arrows : DVec3(0.0));
}

}  // namespace bindery::app
