#pragma once

#include <bindery/handles.h>
#include <bindery/math.h>
#include <bindery/warning.h>

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace bindery {

class Scene;

struct SubjectDesc {
    /// Only these and all below them, and of those everything.
    std::optional<std::vector<NodeId>> nodes;
    /// Whether a sky dome, a vast ground and stray fragments count too.
    bool everything = false;
    DVec3 up{0, 1, 0};
};

/// What a camera is to hold: the vertices that a scene draws, as posed, without its surroundings.
/// docs/framing.md says what those are. It reads the scene, so use it before that is edited.
class Subject {
public:
    Subject(const Scene& scene, const SubjectDesc& desc = {});  // NOLINT(google-explicit-constructor)
    /// A box. Its front faces +Z, or -Y where `up` is +Z.
    explicit Subject(const Bounds& box, const DVec3& up = {0, 1, 0});

    /// Holds each of `count` poses. Whenever it is measured it calls `pose` for each in turn, which may edit the scene.
    static Subject of_poses(uint32_t count, std::function<Subject(uint32_t index)> pose);
    /// Its part within a box, such as the one that a section keeps. The outline may be a little loose.
    Subject within(const Bounds& box) const;

    /// One whose framing leaves room for its shadows on a floor: the soft one around it, and that of each of these
    /// directions towards a sun. `with_ground` in renderer.h finds them from a look.
    Subject with_shadows(std::vector<DVec3> suns) const;

    /// The support function: for each direction, its greatest dot product with any point, or minus infinity if there
    /// is none. It may fall short by a ten-thousandth of the subject's size.
    std::vector<double> support(std::span<const DVec3> directions) const { return support_(directions); }
    /// The same, with the room for its shadows.
    std::vector<double> framed_support(std::span<const DVec3> directions) const;
    /// Along the world's axes, to the same precision.
    Bounds bounds() const;

    /// These two are of unit length, and at right angles. A VRM 0.x avatar's front faces -Z.
    const DVec3& up() const { return up_; }
    const DVec3& front() const { return front_; }
    /// One for each kind of surroundings that was left out.
    const std::vector<Warning>& warnings() const { return warnings_; }

private:
    std::function<std::vector<double>(std::span<const DVec3>)> support_;
    DVec3 up_;
    DVec3 front_;
    std::optional<std::vector<DVec3>> suns_;  ///< Set if it has shadows.
    std::vector<Warning> warnings_;
};

}  // namespace bindery
