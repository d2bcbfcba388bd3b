#pragma once

#include <bindery/section.h>

#include <optional>
#include <string>
#include <vector>

namespace bindery::app {

/// Edits a section as a box and some free planes, each of which slides across a model.
class SectionEditor {
public:
    struct Slider {
        std::string label;        ///< Its axis, or the side of the box.
        double share = 0.0;       ///< From 0 at one end of the model to 1 at the other.
        double coordinate = 0.0;  ///< Along its axis.
        bool in_box = false;
    };

    SectionEditor(Section& section, const Bounds& model);

    /// Six planes in a row are the box if they face as those of Section::box do.
    std::optional<Bounds> box() const;
    std::vector<SectionPlane> free_planes() const;
    /// One for each of the section's planes, whose indices the calls below take.
    std::vector<Slider> sliders() const;

    bool has_room_for(size_t planes) const { return section_.planes.size() + planes <= Section::max_planes; }
    /// These three throw ErrorCode::InvalidArgument, and change nothing, if there would be too many planes.
    void set(const std::optional<Bounds>& box, const std::vector<SectionPlane>& free_planes);
    void set_box(const std::optional<Bounds>& box) { set(box, free_planes()); }
    void add(const SectionPlane& plane);

    /// A side of the box stops at the opposite one.
    void slide(size_t plane, double share);
    /// The same, by a distance along its normal.
    void push(size_t plane, double distance);
    /// The middle of a side of the box, or the point of a free plane that is nearest to the model's centre.
    DVec3 middle_of(size_t plane) const;
    /// Of the box, and of a rectangle on each free plane that spans the model.
    std::vector<std::array<DVec3, 2>> edges(bool of_free_planes) const;
    void flip(size_t plane) { section_.planes.at(plane).normal *= -1.0; }
    void remove(size_t plane) { section_.planes.erase(section_.planes.begin() + static_cast<ptrdiff_t>(plane)); }

private:
    std::optional<size_t> first_of_box() const;
    /// Which of the box's six it is.
    std::optional<size_t> side_of(size_t plane) const;

    Section& section_;
    Bounds model_;
};

}  // namespace bindery::app
