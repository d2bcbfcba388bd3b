#pragma once

// The cameras and poses of a call for many views. bindery/views.py has checked the shapes of their arrays.

#include <glm/gtc/quaternion.hpp>

#include "module.h"

namespace bindery::python {

using Numbers = nb::ndarray<const double, nb::c_contig, nb::device::cpu>;

/// A mirrored matrix gets a negative scale along X.
inline Transform transform_of(const DMat4& matrix) {
    const glm::dmat3 axes(matrix);
    const DVec3 scale(glm::length(axes[0]) * (glm::determinant(axes) < 0 ? -1 : 1), glm::length(axes[1]),
                      glm::length(axes[2]));
    const glm::dmat3 turn(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z);
    const glm::dmat3 error = glm::transpose(turn) * turn - glm::dmat3(1.0);
    if (!(glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 0.01) ||
        glm::transpose(matrix)[3] != glm::dvec4(0, 0, 0, 1)) {
        refuse("expected matrices that scale, rotate and translate, with the translation in the last column");
    }
    return {matrix[3], Quat(glm::normalize(glm::quat_cast(turn))), scale};
}

/// From a `bindery.views.ViewArguments`.
struct ViewArguments {
    explicit ViewArguments(nb::handle source) : before_view(source.attr("before_view")) {
        const nb::object given = source.attr("cameras");
        if (nb::isinstance<nb::tuple>(given)) {
            cameras = nb::cast<std::vector<Camera>>(given);
        } else {
            read_camera_matrices(nb::cast<Numbers>(given), nb::cast<Lens>(source.attr("lens")));
        }
        std::vector<uint64_t> numbers;
        copy_array(source.attr("nodes"), numbers);
        for (const uint64_t number : numbers) {
            nodes.push_back({static_cast<uint32_t>(number), static_cast<uint32_t>(number >> 32U)});
        }
        if (const nb::object flags = source.attr("visible"); !flags.is_none()) {
            copy_array(flags, visible);
        }
        rows = nb::cast<std::optional<Numbers>>(source.attr("transforms"));
    }

    void read_camera_matrices(const Numbers& matrices, const Lens& lens) {
        for (size_t i = 0; i < matrices.shape(0); ++i) {
            const Transform pose = transform_of(to_matrix(matrices.data() + 16 * i));
            if (glm::distance(pose.scale, Vec3(1.0F)) > 0.01F) {
                refuse("expected camera matrices with no scale or mirroring");
            }
            cameras.push_back({pose.translation, pose.rotation, lens});
        }
    }

    /// A row that is shorter than ten numbers leaves the rest of the node's transform as it is.
    void read_transforms(const Scene& scene) {
        const size_t columns = rows->ndim() == 4 ? 16 : rows->shape(2);
        transforms.reserve(rows->size() / columns);
        for (const double* row = rows->data(); row < rows->data() + rows->size(); row += columns) {
            Transform& made = transforms.emplace_back(scene.transform(nodes[transforms.size() % nodes.size()]));
            if (columns == 16) {
                made = transform_of(to_matrix(row));
                continue;
            }
            made.translation = {row[0], row[1], row[2]};
            made.rotation = columns >= 7 ? Quat(glm::dquat(row[6], row[3], row[4], row[5])) : made.rotation;
            made.scale = columns == 10 ? Vec3(row[7], row[8], row[9]) : made.scale;
        }
    }

    /// With the scene locked, and without the GIL. `is_slow` lets Ctrl-C end the call between views.
    ViewPoses poses(const Scene& scene, bool is_slow) {
        if (rows) {
            read_transforms(scene);
        }
        ViewPoses made{nodes, transforms, visible};
        if (!before_view.is_none() || is_slow) {
            made.before_view = [this](size_t view) {
                raise_if_interrupted();
                const nb::gil_scoped_acquire acquired;
                if (!before_view.is_none()) {
                    before_view(view);
                }
            };
        }
        return made;
    }

    std::vector<Camera> cameras;
    std::vector<NodeId> nodes;
    std::optional<Numbers> rows;
    std::vector<Transform> transforms;
    std::vector<uint8_t> visible;
    nb::object before_view;
};

}  // namespace bindery::python
