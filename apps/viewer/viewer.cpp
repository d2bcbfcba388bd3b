#include "viewer/viewer.h"

#include "common/text.h"

namespace bindery::app {

Viewer::Viewer(Stage stage) : editor_(std::make_unique<SceneEditor>(std::move(stage), first_navigator_)) {}

View Viewer::view() const {
    View view = editor_->view();
    view.look.trace = traces ? trace : Trace();
    return view;
}

void Viewer::attempt(const std::function<void()>& edit) {
    try {
        edit();
    } catch (const Error& error) {
        notices().error(error.what());
    }
}

void Viewer::open(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    const LoadOptions& load = editor_->stage().load;
    notices().dismiss_errors();
    if (extension == ".hdr" || extension == ".exr") {
        read_panorama(file);
    } else if (extension == ".json" && Settings::is_settings_file(file)) {
        attempt([&] { open_settings(file); });
    } else if (extension == ".json") {
        read(file,
             {.default_model = editor_->stage().model, .load = load, .decals = file, .decal_root = load.asset_root});
    } else {
        read(file, {.model = file.string(), .load = load});
    }
}

void Viewer::read_panorama(const std::filesystem::path& file) {
    environment_reader_.start(file, [file] { return Environment::panorama(HdrImage::load(file)); });
}

bool Viewer::can_add(const std::filesystem::path& file) const {
    return names_a_model(file);
}

void Viewer::add(const std::filesystem::path& file, const Transform& transform) {
    notices().dismiss_errors();
    additions_.push_back({file, transform});
    take_additions();
}

// One at a time, so that a frame which fails names the file at fault.
void Viewer::take_additions() {
    if (const std::optional<Asset> asset = addition_reader_.take(notices()); asset && placing_) {
        try {
            added_ = editor_->add_model(*asset, addition_reader_.file(), *placing_);
        } catch (const Error& error) {
            notices().error(describe(error, addition_reader_.file()));
        }
    }
    if (!additions_.empty() && !addition_reader_.busy() && !added_ && !model_reader_.busy() && !previous_) {
        const std::filesystem::path file = additions_.front().file;
        placing_ = additions_.front().transform;
        additions_.pop_front();
        addition_reader_.start(file, [file, options = editor_->stage().load] { return load(file, options); });
    }
}

void Viewer::open_scene(uint32_t index) {
    const Stage& stage = editor_->stage();
    // A lone model is opened afresh, so that its nodes keep the file's indices.
    if (const ModelId model = editor_->active_model();
        !model || (editor_->models().size() == 1 && !stage.scene.root(model))) {
        read(stage.model, {.model = stage.model, .load = stage.load, .scene = index});
    } else {
        attempt([&] { editor_->swap_scene(index); });
    }
}

void Viewer::use_camera(std::optional<uint32_t> index) {
    editor_->free_camera();
    if (index) {
        attempt([&] { editor_->set_camera(*index); });
    }
}

void Viewer::read(const std::filesystem::path& file, const StageSource& source) {
    additions_.clear();
    placing_.reset();
    model_reader_.start(file, [source, navigator = first_navigator_] {
        return std::make_unique<SceneEditor>(open_stage(source), navigator);
    });
}

void Viewer::show(std::unique_ptr<SceneEditor> editor) {
    carry_settings_to(*editor);
    if (!editor_->camera()) {
        editor->free_camera().set_orthographic(view().projection.camera.lens.orthographic);
    }
    added_ = {};
    editor->resize(view().projection.size);
    if (autoplays) {
        editor->playback().play(true);
    }
    std::swap(editor, editor_);
    if (!previous_) {
        previous_ = std::move(editor);
    }
    pick_request_.reset();
}

void Viewer::drawn() {
    previous_.reset();
    previous_environment_.reset();
    added_ = {};
}

bool Viewer::recover(const Error& error) {
    if (previous_) {
        notices().error(describe(error, model_reader_.file()));
        editor_ = std::move(previous_);
        return true;
    }
    if (const ModelId added = std::exchange(added_, {}); added && editor_->stage().scene.contains(added)) {
        notices().error(describe(error, addition_reader_.file()));
        editor_->remove_model(added);
        return true;
    }
    if (previous_environment_) {
        notices().error(describe(error, environment_reader_.file()));
        std::tie(editor_->look().environment, panorama_) = *std::exchange(previous_environment_, {});
        return true;
    }
    if (std::exchange(traces, false)) {
        notices().error(error.what());
        return true;
    }
    return false;
}

std::optional<Progress> Viewer::progress() const {
    if (model_reader_.busy() || previous_) {
        return Progress{model_reader_.file(), previous_ ? Progress::Step::Uploading : Progress::Step::Reading};
    }
    if (addition_reader_.busy() || added_ || !additions_.empty()) {
        return Progress{addition_reader_.file(), added_ ? Progress::Step::Uploading : Progress::Step::Reading};
    }
    return environment_reader_.busy() ? std::optional(Progress{environment_reader_.file()}) : std::nullopt;
}

std::string Viewer::title() const {
    return (previous_ ? previous_ : editor_)->stage().name() + " - Bindery";
}

void Viewer::advance(double now) {
    double seconds = now - std::exchange(now_, now);
    notices().advance(now);
    if (std::optional<std::unique_ptr<SceneEditor>> editor = model_reader_.take(notices())) {
        seconds = 0.0;
        show(std::move(*editor));
    }
    take_additions();
    if (const std::optional<Environment> environment = environment_reader_.take(notices())) {
        previous_environment_.emplace(std::exchange(editor_->look().environment, *environment),
                                      std::exchange(panorama_, {environment_reader_.file(), *environment}));
    }
    if (flight() != DVec3(0.0)) {
        editor_->free_camera().fly(flight() * std::min(seconds, 0.25) * (keys_.held(Key::Shift) ? 2.0 : 0.5));
    }
    if (now >= next_turn()) {
        editor_->free_camera().spin(turntable_.speed * std::min({seconds, now - next_turn(), 0.25}));
    }
    editor_->advance(seconds);
}

double Viewer::next_change() const {
    if (editor_->playback().playing() || flight() != DVec3(0.0)) {
        return now_;
    }
    return std::min(progress() ? now_ + poll_seconds : notices().next_change(), next_turn());
}

double Viewer::next_turn() const {
    return turntable_.speed == 0 || drag_ ? never : touched_at_ + turntable_.delay;
}

void Viewer::set_orbit_options(const OrbitOptions& options) {
    orbit_ = options;
    orbit_.fits_every_azimuth = turntable_.speed != 0;
    first_navigator_.set_orbit_options(orbit_);
    editor_->set_orbit_options(orbit_);
}

void Viewer::set_turntable(const Turntable& turntable) {
    const bool starts = std::exchange(turntable_, turntable).speed == 0 && turntable.speed != 0;
    if (starts) {
        touched_at_ = now_ - turntable.delay;
        set_orbit_options(orbit_);
    }
}

void Viewer::resize(Size size) {
    editor_->resize(size);
}

}  // namespace bindery::app
