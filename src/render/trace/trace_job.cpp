#include "render/trace/trace_job.h"

namespace bindery::render {
namespace {

/// Adds the sums that only some scenes need to each cell of the film.
void add_optional_sums(const SceneProfile& profile, const Look& look, bool is_linear, wgsl::TraceJob& job) {
    if (profile.has(wgsl::trait_transmissive) && look.background != Background::Sky) {
        job.glass_word = std::exchange(job.film_words, job.film_words + wgsl::film_color_words);
    }
    const bool has_unlit = ((profile.plain | profile.blended).features & wgsl::feature_unlit) != 0;
    if (has_unlit && look.tone_map == ToneMap::Neutral && !is_linear) {
        job.unlit_word = std::exchange(job.film_words, job.film_words + wgsl::film_color_words + 1);
    }
}

/// The depth of what the picture's centre shows, or else of the scene's centre.
double automatic_focus(const Scene& scene, const Viewpoint& camera) {
    const std::optional<Hit> hit =
        scene.raycast({camera.origin, camera.axes * DVec3(camera.shift * camera.slope, -1.0)});
    const Bounds bounds = hit ? Bounds{hit->position, hit->position} : scene.bounds();
    const double depth = bounds.empty() ? 1.0 : glm::dot(camera.origin - bounds.center(), camera.axes[2]);
    return std::max(depth, camera.near);
}

}  // namespace

wgsl::TraceJob trace_job_of(const Scene& scene, const FrameState& frame, uint32_t samples_a_pixel) {
    const Viewpoint& camera = frame.camera;
    const Look& look = frame.look;
    const Bounds bounds = scene.conservative_bounds();
    const double radius = bounds.empty() ? 1.0 : std::clamp(0.5 * glm::length(bounds.size()), 1e-15, 1e15);
    wgsl::TraceJob job{.lens_slope = Vec2(camera.slope),
                       .lens_offset = Vec2(camera.offset),
                       .lens_shift = Vec2(camera.shift),
                       .clip = Vec2(camera.near, std::min(camera.far, 1e30)),
                       .seed = look.trace.seed,
                       .cell_span = samples_a_pixel > 1 ? 2U : 1U,
                       .film_words = look.ground.enabled ? wgsl::film_words_with_ground : wgsl::film_words,
                       .casts_shadows = look.shadows ? 1U : 0U,
                       .scene_area = static_cast<float>(radius * radius)};
    if (look.trace.aperture > 0 && !camera.is_orthographic()) {
        job.focus = look.trace.focus ? *look.trace.focus : static_cast<float>(automatic_focus(scene, camera));
        job.lens_radius = 0.5F * look.trace.aperture * job.focus;
    }
    const SceneProfile& profile = frame.scene->profile();
    add_optional_sums(profile, look, frame.output.linear, job);
    if (look.trace.denoise) {
        const bool has_noisy_alpha =
            job.lens_radius > 0 || look.ground.enabled || job.glass_word != 0 || profile.draws(wgsl::trait_blended);
        job.denoised_signals = has_noisy_alpha ? 2 : 1;
    }
    return job;
}

}  // namespace bindery::render
