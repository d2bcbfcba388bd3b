#include "graffiti/document.h"

#include "common/controller.h"
#include "common/text.h"

namespace bindery::app {
namespace {

constexpr double autosave_interval = 1.0;

int64_t time_of(const std::filesystem::path& file) {
    std::error_code absent;
    const auto time = last_write_time(file, absent);
    return absent ? 0 : time.time_since_epoch().count();
}

Origin origin_of(const Stage& stage, const std::filesystem::path& file) {
    const std::filesystem::path& root = stage.load.asset_root;
    Origin origin{stage.absolute_model(), root.empty() ? root : resolved_path(root)};
    // An archive also holds the model, so saving must not replace it.
    if (!file.empty() && extension_of(file) != ".zip") {
        origin.file = resolved_path(file);
        origin.file_time = time_of(file);
    }
    return origin;
}

}  // namespace

Document::Document(Stage stage, const std::optional<Camera>& start, Brush& brush, const std::filesystem::path& file,
                   const std::filesystem::path& recovery_folder)
    : game_(std::move(stage), start, brush),
      origin_(origin_of(game_.stage(), file)),
      recovery_(std::make_unique<Recovery>(recovery_folder)),
      saved_state_(game_.painting().state()) {}

Document::Document(Stage stage, const std::optional<Camera>& start, Brush& brush, std::unique_ptr<Recovery> recovery)
    : game_(std::move(stage), start, brush),
      origin_(recovery->origin()),
      recovery_(std::move(recovery)),
      kept_state_(game_.painting().state()) {}

bool Document::would_replace(const std::filesystem::path& file) const {
    const int64_t time = time_of(file);
    return time != 0 && (resolved_path(file) != origin_.file || time != origin_.file_time);
}

void Document::save(const std::filesystem::path& file) {
    DecalFile{game_.settle().decals(), game_.stage().model_relative_to(file), game_.stage().decal_extras}.save(file);
    origin_ = origin_of(game_.stage(), file);
    discard();
}

void Document::discard() {
    saved_state_ = game_.settle().state();
    kept_state_.reset();
    recovery_->discard();
}

void Document::autosave(double now, Notices& notices) {
    now_ = now;
    try {
        recovery_->poll();
        if (!unsaved()) {
            kept_state_.reset();
            recovery_->discard();
        } else if (needs_autosave() && !recovery_->busy() && now >= kept_at_ + autosave_interval) {
            kept_at_ = now;
            keep();
        }
    } catch (const std::exception& failure) {
        kept_state_.reset();
        notices.error(std::string("Unsaved paint would not survive a crash. ") + failure.what());
    }
}

double Document::next_autosave() const {
    if (recovery_->busy()) {
        return now_ + poll_seconds;
    }
    return needs_autosave() ? kept_at_ + autosave_interval : never;
}

void Document::flush() {
    game_.settle();
    if (unsaved()) {
        keep();
        recovery_->wait();
    }
}

void Document::keep() {
    recovery_->keep({.decals = game_.painting().decals(), .extras = game_.stage().decal_extras}, origin_);
    kept_state_ = game_.painting().state();
}

}  // namespace bindery::app
