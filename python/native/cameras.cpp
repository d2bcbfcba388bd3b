// What Python's Camera and Lens call.

#include <glm/gtc/quaternion.hpp>

#include "module.h"

namespace bindery::python {
namespace {

using Matrix = nb::ndarray<const double, nb::shape<4, 4>, nb::c_contig, nb::device::cpu>;

DMat4 pose_of(const Camera& camera) {
    DMat4 matrix = glm::mat4_cast(glm::normalize(glm::dquat(camera.rotation)));
    matrix[3] = glm::dvec4(camera.position, 1.0);
    return matrix;
}

}  // namespace

void bind_cameras(nb::module_& module) {
    module.def("orbit", Camera::orbit, "bounds"_a, "azimuth"_a, "elevation"_a, "aspect"_a, "yfov"_a);
    module.def("look_at", Camera::look_at, "eye"_a, "target"_a, "up"_a, "lens"_a);
    module.def("framing", nb::overload_cast<const Bounds&, float, const Lens&, const DVec3&>(Camera::framing),
               "bounds"_a, "aspect"_a, "lens"_a, "up"_a);
    module.def(
        "view",
        [](const std::string& side, const Bounds& bounds, float aspect, const Lens& lens, const DVec3& up) {
            return Camera::view(*request_with("view", side, "the view").camera.view, bounds, aspect, lens, up);
        },
        "side"_a, "bounds"_a, "aspect"_a, "lens"_a, "up"_a);
    module.def(
        "zoomed_to",
        [](const Camera& camera, const Bounds& bounds, float aspect) { return camera.zoomed_to(bounds, aspect); },
        "camera"_a, "bounds"_a, "aspect"_a);
    module.def(
        "picture_size",
        [](const Lens& lens, uint32_t longer_side) {
            const Size size = picture_size(lens, longer_side);
            return std::array{size.width, size.height};
        },
        "lens"_a, "longer_side"_a);
    module.def("camera_matrix", [](const Camera& camera) { return to_array(pose_of(camera)); }, "camera"_a);
    module.def("camera_extrinsics", [](const Camera& camera) { return to_array(camera.extrinsics()); }, "camera"_a);
    module.def("upright", [](const Camera& camera, const DVec3& up) { return camera.upright(up); }, "camera"_a, "up"_a);
    module.def(
        "from_intrinsics",
        [](const std::array<double, 4>& k, uint32_t width, uint32_t height, const Matrix& extrinsics) {
            return Camera::from_intrinsics({k[0], k[1], k[2], k[3], {width, height}}, to_matrix(extrinsics.data()));
        },
        "numbers"_a, "width"_a, "height"_a, "extrinsics"_a);
    module.def(
        "intrinsics",
        [](const Lens& lens, uint32_t width, uint32_t height) {
            const Intrinsics found = lens.intrinsics({width, height});
            return std::array{found.fx, found.fy, found.cx, found.cy};
        },
        "lens"_a, "width"_a, "height"_a);
}

}  // namespace bindery::python
