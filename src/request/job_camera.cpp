// Where a request puts the camera.

#include <bindery/render_job.h>

#include "base/text.h"
#include "request/annotations.h"

namespace bindery {
namespace {

/// Things as far away as `point` keep their size.
void make_orthographic(Camera& camera, const DVec3& point) {
    const double depth = std::abs(glm::dot(point - camera.position, camera.to_world({0, 0, -1})));
    camera.lens.orthographic = true;
    camera.lens.ymag = static_cast<float>((depth > 0 ? depth : 1.0) * std::tan(0.5 * camera.lens.yfov));
}

/// Whether the camera moves about the target.
bool circles(const Request& request) {
    return request.sequence.turntable || request.views.count || !request.sequence.keyframes.empty();
}

}  // namespace

std::optional<Camera> RenderJob::scene_camera() const {
    const CameraOptions& wanted = request.camera;
    std::optional<Camera> own =
        file_camera ? stage.scene.camera(file_camera->index, file_camera->model) : stage.own_camera;
    if (!own || wanted.eye || wanted.target || wanted.up || wanted.view || wanted.framing.azimuth ||
        wanted.framing.elevation) {
        return {};
    }
    if (wanted.yfov) {
        own->lens.orthographic = false;
        own->lens.yfov = *wanted.yfov;
    }
    return own;
}

Camera RenderJob::shifted(Camera placed) const {
    placed.lens.shift.y += request.camera.shift;
    return request.camera.framing.upright ? placed.upright(request.camera.up_or_default()) : placed;
}

Camera RenderJob::requested_camera(const Subject& subject) const {
    const CameraOptions& wanted = request.camera;
    if (wanted.eye) {
        const DVec3 eye = normalization.to_model(*wanted.eye);
        if (eye == target) {
            fail(ErrorCode::InvalidArgument, "--eye is at the point that it looks at; expected a --target elsewhere");
        }
        return Camera::look_at(eye, target, wanted.up_or_default(), {.yfov = wanted.lens().yfov});
    }
    Framing framing = wanted.view ? Framing::from(*wanted.view, wanted.framing.fill) : wanted.framing;
    framing.upright = wanted.framing.upright;
    const float free_aspect =
        aspect() * (draws_legend() && !circles(request) ? 1 - static_cast<float>(legend_share) : 1);
    Camera framed = Camera::framing(subject, free_aspect, wanted.lens(), framing);
    framed = wanted.target ? framed.aimed_at(target, subject, free_aspect, framing.fill) : framed;
    // The legend's room is on the right. This is its width, in heights of the picture.
    if (const float room = aspect() - free_aspect; framed.lens.orthographic) {
        framed.position += framed.to_world({room * framed.lens.ymag, 0, 0});
    } else {
        framed.lens.shift.x += room / 2;
    }
    return framed;
}

Subject RenderJob::subject() const {
    const Subject whole(stage.scene, {.nodes = zoomed.empty() ? std::nullopt : std::optional(zoomed),
                                      .everything = request.camera.frames_everything,
                                      .up = request.camera.up_or_default()});
    return with_ground(kept_ ? whole.within(*kept_) : whole, look);
}

bool RenderJob::needs_subject() const {
    const CameraOptions& wanted = request.camera;
    const bool is_placed = !request.views.camera_file.empty() || (wanted.eye && wanted.target) ||
                           (scene_camera() && !circles(request) && !wanted.orthographic);
    return !is_placed || !zoomed.empty() || request.views.normalize || has_relative_cuts_;
}

void RenderJob::aim(const Subject& subject) {
    const CameraOptions& wanted = request.camera;
    const bool needs_center = wanted.eye || circles(request) || !zoomed.empty() || wanted.orthographic;
    const Bounds bounds = needs_center ? subject.bounds() : Bounds();
    const DVec3 center = bounds.empty() ? DVec3(0.0) : bounds.center();
    target = wanted.target ? normalization.to_model(*wanted.target) : center;
    const std::optional<Camera> own = scene_camera();
    is_framed = !own && !wanted.eye;
    camera = own ? *own : requested_camera(subject);
    if (wanted.orthographic && !camera.lens.orthographic) {
        make_orthographic(camera, target);
    }
    camera = is_framed ? camera : shifted(camera);
    if (!zoomed.empty() && (!is_framed || wanted.target)) {
        // A file's clip planes were for where its camera stood.
        camera.lens.znear.reset();
        camera.lens.zfar.reset();
        camera = camera.zoomed_to(subject, aspect(), wanted.framing.fill);
        target = center;
    }
    if (wanted.scale && camera.lens.orthographic) {
        camera.lens.ymag = static_cast<float>(size.height / (2 * *wanted.scale * normalization.scale));
        is_framed = false;
    }
}

}  // namespace bindery
