#include <bindery/subject.h>

#include <algorithm>

#include "asset/json/json.h"
#include "scene/checks.h"
#include "scene/framing/surroundings.h"
#include "scene/scene_impl.h"

namespace bindery {
namespace {

constexpr double relative_tolerance = 1e-4;
// In heights of the subject. The rest of a low sun's shadow would leave the subject small.
constexpr double longest_framed_shadow = 1.2;

Warning warning_of(const Scene& scene, const scene::DrawState& state, const scene::Surroundings& left_out) {
    constexpr std::array kinds{"a sky dome", "a vast ground", "a stray fragment"};
    const NodeId node = scene.node_at(state.objects[left_out.object].instance);
    const ModelId model = scene.model_of(node);
    const std::string name = scene.name(node).empty() ? "" : " in " + asset::quote(scene.name(node));
    Warning warning{"not-framed", text("{}{} is drawn but not framed; --frame all (SubjectDesc::everything) frames it",
                                       kinds.at(static_cast<size_t>(left_out.kind)), name)};
    if (model && node != scene.root(model)) {
        warning.pointer = text("/nodes/{}", node.index - scene.node_id(model, 0).index);
        warning.file = scene.root(model) ? scene.name(scene.root(model)) : "";
    }
    return warning;
}

}  // namespace

Subject::Subject(const Bounds& box, const DVec3& up)
    : up_(scene::unit_direction(up, "up")), front_(scene::front_for(up_)) {
    support_ = [box](std::span<const DVec3> directions) {
        std::vector<double> heights(directions.size(), -std::numeric_limits<double>::infinity());
        for (size_t i = 0; i < heights.size() && !box.empty(); ++i) {
            heights[i] = glm::dot(box.center(), directions[i]) + 0.5 * glm::dot(box.size(), glm::abs(directions[i]));
        }
        return heights;
    };
}

Subject::Subject(const Scene& scene, const SubjectDesc& desc) : Subject(Bounds(), desc.up) {
    if (const std::vector<ModelId> models = scene.models(); !models.empty()) {
        front_ = scene::front_for(up_, scene.asset(models.front()).info().front);
    }
    const auto drawn = std::make_shared<scene::DrawnParts>(desc.nodes ? scene.impl_->drawn_parts(*desc.nodes)
                                                                      : scene.impl_->drawn_parts());
    if (!desc.nodes && !desc.everything) {
        for (const scene::Surroundings& left_out : remove_surroundings(*drawn, up_)) {
            warnings_.push_back(warning_of(scene, drawn->state(), left_out));
        }
    }
    const double tolerance = relative_tolerance * scene::diagonal(scene::box_of(drawn->parts));
    support_ = [drawn, tolerance](std::span<const DVec3> directions) { return drawn->support(directions, tolerance); };
}

Subject Subject::of_poses(uint32_t count, std::function<Subject(uint32_t)> pose) {
    Subject all = pose(0);
    all.support_ = [count, pose = std::move(pose)](std::span<const DVec3> directions) {
        std::vector<double> heights = pose(0).support(directions);
        for (uint32_t index = 1; index < count; ++index) {
            std::ranges::transform(heights, pose(index).support(directions), heights.begin(), std::ranges::max);
        }
        return heights;
    };
    return all;
}

Subject Subject::within(const Bounds& box) const {
    Subject part = *this;
    part.support_ = [whole = *this, limits = Subject(box)](std::span<const DVec3> directions) {
        std::vector<double> heights = whole.support(directions);
        std::ranges::transform(heights, limits.support(directions), heights.begin(), std::ranges::min);
        return heights;
    };
    return part;
}

Subject Subject::with_shadows(std::vector<DVec3> suns) const {
    Subject shadowed = *this;
    shadowed.suns_ = std::move(suns);
    return shadowed;
}

// A shadow is the subject's projection onto the floor, so it reaches along a direction as the subject does along
// another.
std::vector<double> Subject::framed_support(std::span<const DVec3> directions) const {
    if (!suns_) {
        return support(directions);
    }
    // How far along the floor a shadow goes for each unit of height. The first is the soft one.
    std::vector<DVec3> leans{DVec3(0.0)};
    for (const DVec3& sun : *suns_) {
        const DVec3 across = sun - up_ * glm::dot(sun, up_);
        leans.push_back(-across / std::max(glm::dot(sun, up_), glm::length(across) / longest_framed_shadow));
    }
    const DVec3 right = glm::cross(up_, front_);
    std::vector<DVec3> all{up_, -up_, right, -right, front_, -front_};
    const size_t first = all.size();
    for (const DVec3& direction : directions) {
        all.push_back(direction);
        for (const DVec3& lean : leans) {
            all.push_back(direction + up_ * glm::dot(direction, lean - up_));
        }
    }
    const std::vector<double> found = support(all);
    const double level = -found[1];
    const double length = std::max(found[2] + found[3], found[4] + found[5]);
    const double margin = 0.25 * std::min(found[0] - level, length) + 0.02 * length;
    std::vector<double> heights;
    for (size_t at = first; const DVec3& direction : directions) {
        double height = found[at++];
        for (const DVec3& lean : leans) {
            const double around = lean == DVec3(0.0) ? margin * glm::length(glm::cross(direction, up_)) : 0.0;
            const double reach = found[at++] - level * glm::dot(direction, lean - up_) + around;
            height = std::isfinite(level) ? std::max(height, reach) : height;
        }
        heights.push_back(height);
    }
    return heights;
}

Bounds Subject::bounds() const {
    return scene::bounds_by_support(support_);
}

}  // namespace bindery
