// The camera's path through a sequence's keyframes.

#include <bindery/render_job.h>

#include <algorithm>

#include "base/text.h"
#include "settings/keyframes.h"

namespace bindery {
namespace {

using settings::Keyframe;

/// In order of time.
std::vector<Keyframe> keyframes_of(const Request& request) {
    std::vector<Keyframe> keys;
    for (const std::string& each : request.sequence.keyframes) {
        const std::optional<Keyframe> key = settings::parse_keyframe(each);
        if (!key) {
            fail(ErrorCode::InvalidArgument, "a keyframe is \"{}\"; expected one such as time=2 eye=0,1,4", each);
        }
        keys.push_back(*key);
    }
    std::ranges::sort(keys, {}, &Keyframe::time);
    if (const auto twice = std::ranges::adjacent_find(keys, {}, &Keyframe::time); twice != keys.end()) {
        fail(ErrorCode::InvalidArgument, "two keyframes are at {} seconds; expected one for each time", twice->time);
    }
    return keys;
}

/// A monotone cubic (Fritsch and Butland 1984), which never overshoots a keyframe, and so stays still between two that
/// are equal. It starts and ends at rest.
double interpolate(std::span<const Keyframe> keys, double time, const std::function<double(const Keyframe&)>& value) {
    const size_t next = std::ranges::upper_bound(keys, time, {}, &Keyframe::time) - keys.begin();
    if (next == 0 || next == keys.size()) {
        return value(next == 0 ? keys.front() : keys.back());
    }
    const auto span = [&](size_t i) { return keys[i + 1].time - keys[i].time; };
    const auto slope = [&](size_t i) { return (value(keys[i + 1]) - value(keys[i])) / span(i); };
    const auto tangent = [&](size_t i) {
        if (i == 0 || i + 1 == keys.size() || slope(i - 1) * slope(i) <= 0) {
            return 0.0;
        }
        const glm::dvec2 weights(2 * span(i) + span(i - 1), span(i) + 2 * span(i - 1));
        return (weights.x + weights.y) / (weights.x / slope(i - 1) + weights.y / slope(i));
    };
    const size_t last = next - 1;
    const double t = (time - keys[last].time) / span(last);
    return glm::mix(value(keys[last]), value(keys[next]), t * t * (3 - 2 * t)) +
           span(last) * t * (1 - t) * ((1 - t) * tangent(last) - t * tangent(next));
}

}  // namespace

double RenderJob::path_duration() const {
    return request.sequence.keyframes.empty() ? 0.0 : keyframes_of(request).back().time;
}

Camera RenderJob::camera_on_path(double seconds) const {
    const std::vector<Keyframe> keys = keyframes_of(request);
    if (keys.empty()) {
        return camera;
    }
    DVec3 eye;
    DVec3 aim;
    for (int axis = 0; axis < 3; ++axis) {
        eye[axis] = interpolate(keys, seconds, [&](const Keyframe& key) { return key.eye[axis]; });
        aim[axis] = interpolate(keys, seconds, [&](const Keyframe& key) { return key.target.value_or(target)[axis]; });
    }
    if (eye == aim) {
        fail(ErrorCode::InvalidArgument,
             "at {} seconds the camera is at the point that it looks at; expected a target elsewhere", seconds);
    }
    const double usual = request.camera.lens().yfov;
    const double yfov = interpolate(keys, seconds, [&](const Keyframe& key) { return key.yfov.value_or(usual); });
    const Lens lens{.orthographic = request.camera.orthographic,
                    .yfov = static_cast<float>(yfov),
                    .ymag = static_cast<float>(glm::distance(eye, aim) * std::tan(0.5 * yfov))};
    return shifted(Camera::look_at(eye, aim, request.camera.up_or_default(), lens));
}

}  // namespace bindery
