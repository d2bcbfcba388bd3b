#include "sequence.h"

#include <algorithm>
#include <cmath>

#include "console/output.h"
#include "console/save_queue.h"
#include "console/signals.h"
#include "saving.h"
#include "video.h"

namespace bindery::app {
namespace {

constexpr double seconds_a_turn = 4;

/// Poses a job's scene for each frame.
class Timeline {
public:
    explicit Timeline(RenderJob& job) : job_(job), sequence_(job.request.sequence) {
        const double seconds = job.duration > 0 || !sequence_.turntable ? job.duration : seconds_a_turn;
        // A path has a frame at each end, where a loop would repeat one.
        const double count = has_path() ? job.path_duration() * fps() + 1 : seconds * fps();
        frames_ = sequence_.frames.value_or(std::clamp<double>(std::round(count), 1, SequenceOptions::max_frames));
        place_cameras();
        if (job.look.ground.enabled) {
            job.look.ground.level = lowest_level(job.look.up);
        }
    }

    double fps() const { return sequence_.fps.value_or(SequenceOptions::default_fps); }
    uint32_t frames() const { return frames_; }

    bool moves() const { return job_.duration > 0; }

    void pose(uint32_t frame) {
        if (moves()) {
            const double seconds = job_.request.pose.time.value_or(0.0) + frame / fps();
            job_.animate(std::fmod(seconds, job_.duration));
        }
    }

    /// Returns the frame's camera.
    Camera seek(uint32_t frame) {
        pose(frame);
        if (has_path()) {
            return job_.camera_on_path(job_.path_duration() * frame / std::max(frames_ - 1, 1U));
        }
        if (!cameras_.empty()) {
            return cameras_[frame % cameras_.size()];
        }
        job_.aim(Subject(all_poses_, job_.request.camera.up_or_default()));
        return sequence_.turntable ? job_.circled(job_.camera, static_cast<double>(frame) / frames_) : job_.camera;
    }

private:
    bool has_path() const { return !sequence_.keyframes.empty(); }

    /// A framed camera must hold every pose. One of the file's may itself be animated, and is aimed for each frame.
    void place_cameras() {
        if (has_path() || !job_.needs_subject()) {
            return;
        }
        const Subject first = job_.subject();
        const auto subject = [&](uint32_t frame) {
            pose(frame);
            return job_.duration > 0 ? job_.subject() : first;
        };
        const Subject all = Subject::of_poses(job_.duration > 0 ? frames_ : 1, subject);
        if (!job_.is_framed) {
            all_poses_ = all.bounds();
        } else if (sequence_.turntable) {
            const Bounds box = all.bounds();
            job_.target = job_.request.camera.target || box.empty() ? job_.target : box.center();
            cameras_ = job_.ring_views(frames_, subject);
        } else {
            job_.aim(all);
            cameras_ = {job_.camera};
        }
    }

    /// Of all poses, so that a floor stays put.
    std::optional<double> lowest_level(const DVec3& up) {
        std::optional<double> lowest;
        for (uint32_t frame = 0; frame < (job_.duration > 0 ? frames_ : 1); ++frame) {
            pose(frame);
            if (const std::optional<double> level = job_.stage.scene.lowest_level(up)) {
                lowest = std::min(*level, lowest.value_or(*level));
            }
        }
        return lowest;
    }

    RenderJob& job_;
    const SequenceOptions& sequence_;
    uint32_t frames_;
    std::vector<Camera> cameras_;  ///< One for all frames or for each, if they are framed.
    Bounds all_poses_;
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

bool is_one_file(const Options& options) {
    const bool is_numbered = options.output->stem().string().find('#') != std::string::npos;
    return is_video(*options.output) || (extension_of(*options.output) == ".webp" && !is_numbered);
}

/// Checks every frame's files, and returns whether any of them is there already.
bool check_frames(const Stage& stage, uint32_t frames, const Options& options) {
    const InputFiles inputs(options, stage);
    bool replaces = false;
    const auto check = [&](const std::filesystem::path& path) {
        check_output(path, inputs);
        replaces |= exists(path);
    };
    for (uint32_t frame = 0; frame < frames; ++frame) {
        const std::filesystem::path picture = numbered(*options.output, frame);
        check(is_one_file(options) ? *options.output : picture);
        std::ranges::for_each(aov_paths(picture, options.request.output), check);
    }
    return replaces;
}

}  // namespace

void save_sequence(RenderJob& job, JobRenderer& renderer, const Options& options, Warnings& warnings,
                   std::span<const OutputFile> tables) {
    Timeline timeline(job);
    // Frames that replace nothing appear one by one, so that those of a long run that fails are not lost.
    const bool waits_for_all = check_frames(job.stage, timeline.frames(), options) || is_one_file(options);
    const SaveOptions& save = job.request.output.save;
    if (extension_of(*options.output) == ".mp4" && job.look.background == Background::Transparent) {
        job.look.background = Background::Color;
        job.look.background_color = {255, 255, 255};
    }
    renderer.meter(job, timeline.frames(), [&](uint32_t frame) { return timeline.seek(frame); });

    std::vector<Camera> cameras;
    while (cameras.size() < timeline.frames()) {
        cameras.push_back(timeline.seek(cameras.size()));
    }
    RenderJob::ViewList views{cameras, job.size};
    if (timeline.moves()) {
        views.pose = [&](size_t frame) { timeline.pose(frame); };
    }

    const DeferredSignals signals;
    FileTransaction at_the_end;
    const auto stage = [&](const OutputFile& file) { at_the_end.add(file); };
    // With `append`, the pictures go there, one at a time.
    const auto draw_frames = [&](const std::function<void(const Image&)>& append) {
        SaveQueue saves(append ? 1 : 8);
        renderer.render_views(job, views, [&](size_t frame, RenderResult drawn) {
            throw_if_interrupted();
            warnings.add(drawn.warnings);
            saves.add([&, frame, result = std::move(drawn)] {
                std::vector<OutputFile> files = result.files(numbered(*options.output, frame), save);
                if (append) {
                    append(result.image);
                    files.erase(files.begin());
                }
                if (waits_for_all) {
                    std::ranges::for_each(files, stage);
                } else {
                    save_together(files);
                }
            });
        });
        saves.finish();
    };
    if (is_video(*options.output)) {
        stage({*options.output, [&](const std::filesystem::path& name) {
                   VideoEncoder video(name, job.size, timeline.fps(), save.quality);
                   draw_frames([&](const Image& image) { video.add(image); });
                   video.finish();
               }});
    } else if (is_one_file(options)) {
        AnimatedWebP animation(timeline.fps(), save);
        draw_frames([&](const Image& image) { animation.add(image); });
        stage({*options.output, [&](const std::filesystem::path& name) { animation.save(name); }});
    } else {
        draw_frames(nullptr);
    }
    std::ranges::for_each(tables, stage);
    throw_if_interrupted();
    at_the_end.commit();
}

}  // namespace bindery::app
