#include "viewer/viewer.h"

#include <glm/geometric.hpp>

#include "common/text.h"

namespace bindery::app {
namespace {

/// A pointer that strays less than this share of the picture's height has clicked, not dragged.
constexpr float click_slack = 0.006F;
constexpr double double_click_seconds = 0.35;

}  // namespace

Viewer::Viewer(Stage stage, const Navigator& navigator)
    : first_navigator_(navigator), exhibit_(std::make_unique<Exhibit>(std::move(stage), navigator)) {}

void Viewer::open(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    const LoadOptions& load = exhibit_->stage().load;
    notices().dismiss_errors();
    if (extension == ".hdr" || extension == ".exr") {
        environment_reader_.start(file, [file] { return Environment::panorama(HdrImage::load(file)); });
    } else if (extension == ".json") {
        read(file,
             {.default_model = exhibit_->stage().model, .load = load, .decals = file, .decal_root = load.asset_root});
    } else {
        read(file, {.model = file.string(), .load = load});
    }
}

void Viewer::open_scene(uint32_t index) {
    const Stage& stage = exhibit_->stage();
    read(stage.model, {.model = stage.model, .load = stage.load, .scene = index});
}

void Viewer::use_camera(std::optional<uint32_t> index) {
    exhibit_->steer();
    try {
        if (index) {
            exhibit_->set_camera(*index);
        }
    } catch (const Error& error) {
        notices().error(error.what());
    }
}

void Viewer::read(const std::filesystem::path& file, const StageSource& source) {
    model_reader_.start(file, [source, navigator = first_navigator_] {
        return std::make_unique<Exhibit>(open_stage(source), navigator);
    });
}

void Viewer::show(std::unique_ptr<Exhibit> exhibit) {
    // A generated scene is made for its own look. Otherwise the user's stays.
    if (!is_builtin(exhibit->stage().model) && !is_builtin(exhibit_->stage().model)) {
        exhibit->look() = exhibit_->look();
    }
    exhibit->resize(view().sight.size);
    std::swap(exhibit, exhibit_);
    if (!previous_) {
        previous_ = std::move(exhibit);
    }
    pick_request_.reset();
}

void Viewer::drawn() {
    previous_.reset();
    previous_environment_.reset();
}

bool Viewer::go_back(const Error& error) {
    if (previous_) {
        notices().error(describe(error, model_reader_.file()));
        exhibit_ = std::move(previous_);
        return true;
    }
    if (previous_environment_) {
        notices().error(describe(error, environment_reader_.file()));
        exhibit_->look().environment = *std::exchange(previous_environment_, {});
        return true;
    }
    return false;
}

std::optional<Progress> Viewer::progress() const {
    if (model_reader_.busy() || previous_) {
        return Progress{model_reader_.file(), previous_ ? Progress::Step::Uploading : Progress::Step::Reading};
    }
    return environment_reader_.busy() ? std::optional(Progress{environment_reader_.file()}) : std::nullopt;
}

std::string Viewer::title() const {
    return (previous_ ? previous_ : exhibit_)->stage().name() + " - Bindery";
}

void Viewer::advance(double now) {
    const double seconds = now - std::exchange(now_, now);
    notices().advance(now);
    if (std::optional<std::unique_ptr<Exhibit>> exhibit = model_reader_.take(notices())) {
        show(std::move(*exhibit));
    }
    if (const std::optional<Environment> environment = environment_reader_.take(notices())) {
        previous_environment_ = std::exchange(exhibit_->look().environment, *environment);
    }
    if (flight() != DVec3(0.0)) {
        exhibit_->steer().fly(flight() * std::min(seconds, 0.25) * (keys_.held(Key::Shift) ? 2.0 : 0.5));
    }
    exhibit_->advance(seconds);
}

double Viewer::next_change() const {
    if (exhibit_->playback().playing() || flight() != DVec3(0.0)) {
        return now_;
    }
    return progress() ? now_ + look_again : notices().next_change();
}

void Viewer::resize(Size size) {
    exhibit_->resize(size);
}

void Viewer::handle(const Input& input) {
    keys_.handle(input);
    switch (input.type) {
        case Input::Type::Press:
            drag_ = Drag{input.button, input.position};
            break;
        case Input::Type::Move:
            if (drag_) {
                drag(input);
            }
            break;
        case Input::Type::Release:
            if (drag_ && !drag_->moved && drag_->button == Button::Left) {
                click(drag_->start);
            }
            drag_.reset();
            break;
        case Input::Type::Wheel:
            exhibit_->steer().zoom(std::pow(0.87, input.wheel), input.position);
            break;
        case Input::Type::KeyDown:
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
    const auto height = static_cast<float>(view().sight.size.height);
    const Vec2 motion = drag_->moved ? input.motion : input.position - drag_->start;
    if (!drag_->moved && glm::length(motion) <= click_slack * height) {
        return;
    }
    drag_->moved = true;
    if (drag_->button != Button::Left || input.shift) {
        exhibit_->steer().pan(motion);
    } else if (flies) {
        exhibit_->steer().look(motion * 2.0F / height);
    } else {
        exhibit_->steer().orbit(motion * 4.0F / height);
    }
}

void Viewer::click(Vec2 pixel) {
    const Sight sight = view().sight;
    if (sight.holds(pixel)) {
        pick_request_ = glm::uvec2(pixel);
        pick_frames_ = now_ - clicked_at_ < double_click_seconds &&
                       glm::distance(pixel, clicked_pixel_) <= click_slack * static_cast<float>(sight.size.height);
        clicked_at_ = now_;
        clicked_pixel_ = pixel;
    }
}

void Viewer::picked(const Pick& pick) {
    // An answer about a model that has since been replaced names none of this one's nodes.
    if (!previous_) {
        exhibit_->select(pick.node);
        if (pick_frames_) {
            exhibit_->frame();
        }
    }
}

void Viewer::press(const Input& key) {
    Exhibit& exhibit = *exhibit_;
    const NodeId selection = exhibit.selection();
    if (key.key == Key::Escape) {
        exhibit.select({});
        notices().dismiss_errors();
    } else if (key.key == Key::Space) {
        exhibit.playback().play(!exhibit.playback().playing());
    } else if (key.key == Key::Home) {
        exhibit.reset_camera();
    } else if (key.symbol == 'f') {
        exhibit.frame();
    } else if (key.symbol == 'v') {
        flies = !flies;
    } else if (key.symbol == 'h' && selection) {
        exhibit.set_visible(selection, !exhibit.stage().scene.visible(selection));
    } else if (key.symbol == 'i' && selection) {
        exhibit.isolate(selection);
    } else if (key.symbol == 'u') {
        exhibit.show_all();
    } else if (key.symbol == 'c' && !exhibit.stage().info.cameras.empty()) {
        use_camera(exhibit.camera() ? (*exhibit.camera() + 1) % exhibit.stage().info.cameras.size() : 0);
    }
}

DVec3 Viewer::flight() const {
    return {keys_.axis(Key::A, Key::D) + keys_.axis(Key::Left, Key::Right), keys_.axis(Key::Q, Key::E),
            keys_.axis(Key::W, Key::S) + keys_.axis(Key::Up, Key::Down)};
}

std::vector<Segment> Viewer::marks() const {
    const Bounds& box = exhibit_->selection_bounds();
    const Sight sight = view().sight;
    std::vector<Segment> lines;
    // Each corner is a bracket of three short lines, which hides less than whole edges would.
    for (unsigned corner = 0; corner < 8 && !box.empty(); ++corner) {
        const glm::bvec3 high((corner & 1U) != 0, (corner & 2U) != 0, (corner & 4U) != 0);
        const DVec3 from = glm::mix(box.min, box.max, high);
        for (int axis = 0; axis < 3; ++axis) {
            DVec3 to = from;
            to[axis] += box.size()[axis] * (high[axis] ? -0.25 : 0.25);
            if (const std::optional<Segment> line = sight.project(from, to)) {
                lines.push_back(*line);
            }
        }
    }
    return lines;
}

}  // namespace bindery::app
