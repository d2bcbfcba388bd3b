#include "viewer/section_editor.h"

#include <bindery/error.h>

#include <algorithm>
#include <glm/geometric.hpp>

namespace bindery::app {
namespace {

constexpr size_t box_sides = 6;

/// The line that a plane slides along. It keeps its direction when the plane is flipped.
struct SlideAxis {
    DVec3 direction{0.0};
    int nearest_axis = 0;
    double start = 0.0;
    double length = 0.0;

    SlideAxis(const SectionPlane& plane, const Bounds& model) : direction(glm::normalize(plane.normal)) {
        for (int axis = 1; axis < 3; ++axis) {
            nearest_axis = std::abs(direction[axis]) > std::abs(direction[nearest_axis]) ? axis : nearest_axis;
        }
        direction *= direction[nearest_axis] < 0 ? -1.0 : 1.0;
        length = glm::dot(model.size(), glm::abs(direction));
        start = glm::dot(model.center(), direction) - length / 2;
    }
};

}  // namespace

SectionEditor::SectionEditor(Section& section, const Bounds& model)
    : section_(section), model_(model.empty() ? Bounds{DVec3(-1.0), DVec3(1.0)} : model) {}

std::optional<size_t> SectionEditor::first_of_box() const {
    const auto found = std::ranges::search(section_.planes, Section::box(model_).planes, {}, &SectionPlane::normal,
                                           &SectionPlane::normal);
    return found.empty() ? std::nullopt : std::optional<size_t>(found.begin() - section_.planes.begin());
}

std::optional<size_t> SectionEditor::side_of(size_t plane) const {
    const std::optional<size_t> first = first_of_box();
    return first && plane >= *first && plane < *first + box_sides ? std::optional(plane - *first) : std::nullopt;
}

std::optional<Bounds> SectionEditor::box() const {
    const std::optional<size_t> first = first_of_box();
    if (!first) {
        return {};
    }
    Bounds box;
    for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] = section_.planes[*first + axis].point[axis];
        box.max[axis] = section_.planes[*first + axis + 3].point[axis];
    }
    return box;
}

std::vector<SectionPlane> SectionEditor::free_planes() const {
    std::vector<SectionPlane> planes;
    for (size_t i = 0; i < section_.planes.size(); ++i) {
        if (!side_of(i)) {
            planes.push_back(section_.planes[i]);
        }
    }
    return planes;
}

std::vector<SectionEditor::Slider> SectionEditor::sliders() const {
    std::vector<Slider> sliders;
    for (const SectionPlane& plane : section_.planes) {
        const SlideAxis track(plane, model_);
        const std::optional<size_t> side = side_of(sliders.size());
        const double coordinate = glm::dot(plane.point, track.direction);
        std::string label =
            track.direction[track.nearest_axis] > 1 - 1e-9 ? std::string(1, "XYZ"[track.nearest_axis]) : "Tilted";
        if (side) {
            label += *side < 3 ? " from" : " to";
        }
        const double share = track.length > 0 ? (coordinate - track.start) / track.length : 0.5;
        sliders.push_back({label, std::clamp(share, 0.0, 1.0), coordinate, side.has_value()});
    }
    return sliders;
}

void SectionEditor::set(const std::optional<Bounds>& box, const std::vector<SectionPlane>& free_planes) {
    std::vector<SectionPlane> planes = box ? Section::box(*box).planes : std::vector<SectionPlane>();
    planes.insert(planes.end(), free_planes.begin(), free_planes.end());
    if (planes.size() > Section::max_planes) {
        throw Error(ErrorCode::InvalidArgument, "the section would have " + std::to_string(planes.size()) +
                                                    " planes; expected at most " + std::to_string(Section::max_planes) +
                                                    ", of which a box takes 6");
    }
    section_.planes = std::move(planes);
}

void SectionEditor::add(const SectionPlane& plane) {
    std::vector<SectionPlane> planes = free_planes();
    planes.push_back(plane);
    set(box(), planes);
}

void SectionEditor::slide(size_t plane, double share) {
    SectionPlane& moved = section_.planes.at(plane);
    const SlideAxis track(moved, model_);
    double coordinate = track.start + std::clamp(share, 0.0, 1.0) * track.length;
    if (const std::optional<size_t> side = side_of(plane)) {
        const double opposite = section_.planes[*side < 3 ? plane + 3 : plane - 3].point[track.nearest_axis];
        coordinate = *side < 3 ? std::min(coordinate, opposite) : std::max(coordinate, opposite);
    }
    moved.point = moved.point - track.direction * glm::dot(moved.point, track.direction) + track.direction * coordinate;
}

void SectionEditor::push(size_t plane, double distance) {
    const SectionPlane& moved = section_.planes.at(plane);
    const SlideAxis track(moved, model_);
    const double coordinate = glm::dot(moved.point + distance * glm::normalize(moved.normal), track.direction);
    slide(plane, track.length > 0 ? (coordinate - track.start) / track.length : 0.5);
}

DVec3 SectionEditor::middle_of(size_t plane) const {
    const SectionPlane& own = section_.planes.at(plane);
    const DVec3 center = (side_of(plane) ? box().value_or(model_) : model_).center();
    const DVec3 normal = glm::normalize(own.normal);
    return center + normal * glm::dot(own.point - center, normal);
}

std::vector<std::array<DVec3, 2>> SectionEditor::edges(bool of_free_planes) const {
    std::vector<std::array<DVec3, 2>> found;
    const std::optional<Bounds> kept = box();
    for (unsigned corner = 0; kept && corner < 8; ++corner) {
        const glm::bvec3 high((corner & 1U) != 0, (corner & 2U) != 0, (corner & 4U) != 0);
        const DVec3 from = glm::mix(kept->min, kept->max, high);
        for (int axis = 0; axis < 3; ++axis) {
            DVec3 to = from;
            to[axis] = kept->max[axis];
            if (!high[axis]) {
                found.push_back({from, to});
            }
        }
    }
    for (size_t i = 0; of_free_planes && i < section_.planes.size(); ++i) {
        const SlideAxis track(section_.planes[i], model_);
        const DVec3 across = glm::normalize(glm::cross(track.direction, glm::dmat3(1.0)[(track.nearest_axis + 1) % 3]));
        const auto half = [&](const DVec3& axis) { return 0.53 * axis * glm::dot(model_.size(), glm::abs(axis)); };
        std::array arms{half(across), half(glm::cross(track.direction, across))};
        for (int side = 0; side < 4 && !side_of(i); ++side, arms = {arms[1], -arms[0]}) {
            found.push_back({middle_of(i) + arms[0] - arms[1], middle_of(i) + arms[0] + arms[1]});
        }
    }
    return found;
}

}  // namespace bindery::app
