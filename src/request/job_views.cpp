// Cameras around a model.

#include <bindery/render_job.h>

#include <glm/gtc/quaternion.hpp>
#include <numbers>
#include <random>

namespace bindery {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

}  // namespace

void RenderJob::fit_in_all_views(std::vector<Camera>& views, const SubjectInView& subject) const {
    double distance = 0.0;
    float ymag = 0.0F;
    for (uint32_t i = 0; i < views.size(); ++i) {
        const Camera nearest = views[i].aimed_at(target, subject(i), aspect(), request.camera.framing.fill);
        distance = std::max(distance, glm::distance(nearest.position, target));
        ymag = std::max(ymag, nearest.lens.ymag);
    }
    for (Camera& view : views) {
        view.position = target - view.forward() * distance;
        view.lens.ymag = ymag;
    }
}

Camera RenderJob::circled(Camera view, double turns) const {
    const glm::dquat turn = glm::angleAxis(full_turn * turns, glm::normalize(request.camera.up_or_default()));
    view.position = target + turn * (view.position - target);
    view.rotation = Quat(turn * glm::dquat(view.rotation));
    return view;
}

std::vector<Camera> RenderJob::ring_views(uint32_t count, const SubjectInView& subject) const {
    const Framing& wanted = request.camera.framing;
    const Framing start{wanted.azimuth.value_or(0.0F), wanted.elevation.value_or(glm::radians(20.0F)), wanted.fill,
                        wanted.upright};
    const Camera first = is_framed ? Camera::framing(subject(0), aspect(), request.camera.lens(), start) : camera;
    std::vector<Camera> views;
    while (views.size() < count) {
        views.push_back(circled(first, static_cast<double>(views.size()) / count));
    }
    if (is_framed) {
        fit_in_all_views(views, subject);
    }
    return views;
}

std::vector<Camera> RenderJob::sphere_views(uint64_t seed, uint32_t count, const Subject& subject) const {
    // The standard fixes this engine's numbers, but not those of its distributions.
    std::mt19937_64 engine(seed);
    const auto fraction = [&] { return std::ldexp(static_cast<double>(engine() >> 11U), -53); };
    const double own_distance = is_framed ? 0.0 : glm::distance(camera.position, target);
    Lens lens = camera.lens;
    lens.shift = Vec2(0.0F);
    std::vector<Camera> views;
    while (views.size() < count) {
        const double height = 2 * fraction() - 1;
        const double angle = full_turn * fraction();
        const double across = std::sqrt(1 - height * height);
        const DVec3 direction(across * std::sin(angle), height, across * std::cos(angle));
        views.push_back(shifted(Camera::look_at(direction, DVec3(0.0), request.camera.up_or_default(), lens)));
        views.back().position = target + direction * own_distance;
    }
    if (own_distance == 0) {
        fit_in_all_views(views, [&](uint32_t /*view*/) { return subject; });
    }
    return views;
}

}  // namespace bindery
