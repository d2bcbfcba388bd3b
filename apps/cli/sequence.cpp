#include "sequence.h"

#include <cmath>

#include "orbit.h"
#include "savers.h"
#include "values.h"

namespace bindery::cli {
namespace {

constexpr double usual_fps = 30;
constexpr double seconds_a_turn = 4;

/// Poses a shot for each frame.
class Timeline {
public:
    Timeline(Shot& shot, const Options& options) : shot_(shot), options_(options) {
        const double seconds = shot.duration > 0 || !options.sequence.turntable ? shot.duration : seconds_a_turn;
        frames_ = options.sequence.frames.value_or(std::clamp<double>(std::round(seconds * fps()), 1, max_frames));
        // The camera must hold every pose.
        const bool follows_bounds = shot.is_framed || !shot.zoomed.empty();
        for (uint32_t frame = 0; !shot.animations.empty() && follows_bounds && frame < frames_; ++frame) {
            pose(frame);
            shot.bounds.add(shot.subject());
        }
        if (shot.look.trace.ground) {
            shot.look.trace.ground_level = lowest_level(shot.look.trace.up);
        }
    }

    double fps() const { return options_.sequence.fps.value_or(usual_fps); }
    uint32_t frames() const { return frames_; }

    /// Returns the frame's camera.
    Camera seek(uint32_t frame) {
        pose(frame);
        aim(shot_, options_);
        return options_.sequence.turntable ? ring_view(shot_, options_.orbit, frame, frames_) : shot_.camera;
    }

private:
    void pose(uint32_t frame) {
        if (shot_.duration > 0) {
            const double seconds = options_.time.value_or(0.0) + frame / fps();
            shot_.animate(std::fmod(seconds, shot_.duration));
        }
    }

    /// Of all poses, so that a floor stays put.
    std::optional<double> lowest_level(const DVec3& up) {
        std::optional<double> lowest;
        for (uint32_t frame = 0; frame < (shot_.duration > 0 ? frames_ : 1); ++frame) {
            pose(frame);
            if (const std::optional<double> level = shot_.scene.lowest_level(up)) {
                lowest = std::min(*level, lowest.value_or(*level));
            }
        }
        return lowest;
    }

    Shot& shot_;
    const Options& options_;
    uint32_t frames_;
};

/// The last run of `#` in the name stands for the number. Without one, "-####" goes before the extension.
std::filesystem::path numbered(std::filesystem::path path, uint32_t frame) {
    std::string stem = path.stem().string();
    stem += stem.find('#') == std::string::npos ? "-####" : "";
    const size_t end = stem.rfind('#') + 1;
    const size_t begin = stem.find_last_not_of('#', end - 1) + 1;
    stem.replace(begin, end - begin, padded(frame, end - begin));
    return path.replace_filename(stem + path.extension().string());
}

void save_frames(const Shot& shot, Timeline& timeline, Photographer& photographer, const Options& options) {
    Savers savers(8);
    for (uint32_t frame = 0; frame < timeline.frames(); ++frame) {
        savers.add([&, frame, photo = photographer.take(shot, timeline.seek(frame))] {
            photo.save(numbered(*options.output, frame), options.save);
        });
    }
    savers.finish();
}

void save_animation(const Shot& shot, Timeline& timeline, Photographer& photographer, const Options& options) {
    AnimatedWebP animation(timeline.fps(), options.save);
    Savers savers(1);  // Frames go in one at a time.
    for (uint32_t frame = 0; frame < timeline.frames(); ++frame) {
        savers.add([&, frame, photo = photographer.take(shot, timeline.seek(frame))] {
            photo.aovs.save(numbered(*options.output, frame).replace_extension(), options.save);
            animation.add(photo.image);
        });
    }
    savers.finish();
    animation.save(*options.output);
}

}  // namespace

void save_sequence(Shot& shot, Photographer& photographer, const Options& options) {
    Timeline timeline(shot, options);
    const bool is_numbered = options.output->stem().string().find('#') != std::string::npos;
    const bool is_one_file = app::extension_of(*options.output) == ".webp" && !is_numbered;
    (is_one_file ? save_animation : save_frames)(shot, timeline, photographer, options);
}

}  // namespace bindery::cli
