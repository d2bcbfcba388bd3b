// Reads cameras in the layout of transforms.json.

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "camera_file.h"

namespace bindery::batch {
namespace {

/// A value of the file, which may be absent, and its place.
struct Field {
    const rapidjson::Value* value = nullptr;
    std::string pointer;

    explicit operator bool() const { return value != nullptr; }

    [[noreturn]] void refuse(const std::string& expected) const {
        throw Error(ErrorCode::Malformed, (value == nullptr ? "is missing; expected " : "expected ") + expected,
                    pointer);
    }

    Field operator[](const char* key) const {
        if (value == nullptr || !value->IsObject()) {
            refuse("an object");
        }
        const auto found = value->FindMember(key);
        const bool is_absent = found == value->MemberEnd() || found->value.IsNull();
        return {is_absent ? nullptr : &found->value, pointer + "/" + key};
    }

    std::vector<Field> items(size_t least, size_t most, const std::string& expected) const {
        if (value == nullptr || !value->IsArray() || value->Size() < least || value->Size() > most) {
            refuse(expected);
        }
        std::vector<Field> fields;
        for (const rapidjson::Value& item : value->GetArray()) {
            fields.push_back({&item, pointer + "/" + std::to_string(fields.size())});
        }
        return fields;
    }

    double number(double low = -1e30, double high = 1e30, const std::string& expected = "a number") const {
        if (value == nullptr || !value->IsNumber() || value->GetDouble() < low || value->GetDouble() > high) {
            refuse(expected);
        }
        return value->GetDouble();
    }

    double positive() const { return number(1e-30, 1e30, "a number above 0"); }

    DVec3 point() const {
        const std::vector<Field> xyz = items(3, 3, "three numbers");
        return {xyz[0].number(), xyz[1].number(), xyz[2].number()};
    }
};

/// A frame, which takes the intrinsics that it lacks from the top of the file.
struct FrameFields {
    Field own;
    Field shared;

    Field operator[](const char* key) const { return own[key] || !shared[key] ? own[key] : shared[key]; }
};

std::optional<Size> read_size(const FrameFields& frame) {
    const auto side = [&](const char* key) {
        const std::string expected = "a whole number from 1 to " + std::to_string(OutputOptions::max_side);
        const double pixels = frame[key].number(1, OutputOptions::max_side, expected);
        if (pixels != std::floor(pixels)) {
            frame[key].refuse(expected);
        }
        return static_cast<uint32_t>(pixels);
    };
    return frame["w"] || frame["h"] ? std::optional(Size{side("w"), side("h")}) : std::nullopt;
}

/// A frame that says anything of its field of view takes none of it from the top of the file.
Field lens_holder(const FrameFields& frame) {
    constexpr std::array keys{"fov", "fl_y",           "fl_x",           "fy",    "fx",
                              "K",   "camera_angle_y", "camera_angle_x", "y_fov", "x_fov"};
    const bool has_own = std::ranges::any_of(keys, [&](const char* key) { return static_cast<bool>(frame.own[key]); });
    return has_own ? frame.own : frame.shared;
}

/// The tangent of half the field of view along one axis, from an angle in radians or else one in degrees.
std::optional<double> half_tangent(const Field& radians, const Field& degrees) {
    if (radians) {
        return std::tan(0.5 * radians.number(1e-5, 3.1415, "radians above 0 and below pi"));
    }
    if (degrees) {
        return std::tan(0.5 * glm::radians(degrees.number(0.001, 179.999, "degrees above 0 and below 180")));
    }
    return {};
}

/// Both angles together give the picture's shape.
Size size_by_angles(const FrameFields& frame) {
    const Field holder = lens_holder(frame);
    const std::optional<double> across = half_tangent(holder["camera_angle_x"], holder["x_fov"]);
    const std::optional<double> down = half_tangent(holder["camera_angle_y"], holder["y_fov"]);
    return picture_size({.aspect = across && down ? static_cast<float>(*across / *down) : 1.0F},
                        OutputOptions::default_side);
}

void expect_near(const Field& field, double wanted, double slack, const char* reason) {
    if (field) {
        field.number(wanted - slack, wanted + slack, std::to_string(wanted) + ": " + reason);
    }
}

/// Drawing such a camera as a plain one would give pictures that do not match the file.
void refuse_other_lenses(const FrameFields& frame) {
    for (const char* key : {"is_fisheye", "latlong", "equirectangular"}) {
        if (frame[key] && !frame[key].value->IsFalse()) {
            frame[key].refuse("false: lenses are perspective or orthographic");
        }
    }
}

/// nerfstudio's k4 multiplies the eighth power of the radius, and OpenCV's divides by the second.
Distortion read_distortion(const FrameFields& frame) {
    Distortion terms{};
    const auto read = [&](const Field& field, size_t index) {
        terms[index] = static_cast<float>(field.number(-1e6, 1e6));
    };
    const char* const other_k4 = "only with the camera_model FULL_OPENCV is k4 that of OpenCV";
    if (const Field list = frame["dist_coeffs"]) {
        const bool is_nested = list.value->IsArray() && list.value->Size() == 1;
        const std::vector<Field> all =
            (is_nested ? list.items(1, 1, "").front() : list).items(4, 14, "OpenCV's 4, 5 or 8 coefficients");
        for (size_t i = 0; i < all.size(); ++i) {
            i < terms.size() ? read(all[i], i) : expect_near(all[i], 0, 0, "lenses have no thin prism or tilt");
        }
    } else if (const Field own = frame["distortion_params"]) {
        constexpr std::array<size_t, 6> places{0, 1, 4, 5, 2, 3};
        const std::vector<Field> all = own.items(0, 16, "k1, k2, k3, k4, p1 and p2");
        for (size_t i = 0; i < all.size(); ++i) {
            i != 3 && i < places.size() ? read(all[i], places[i]) : expect_near(all[i], 0, 0, other_k4);
        }
    } else {
        constexpr std::array keys{"k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6"};
        for (size_t i = 0; i < keys.size(); ++i) {
            if (frame[keys[i]]) {
                read(frame[keys[i]], i);
            }
        }
        if (!frame["camera_model"] || *frame["camera_model"].value != "FULL_OPENCV") {
            expect_near(frame["k4"], 0, 0, other_k4);
        }
    }
    return terms;
}

/// `origin` is where the file has the first pixel's centre. Its pixels are those of the stated size.
void read_principal_point(const FrameFields& frame, double origin, Intrinsics& lens) {
    for (const auto& [key, value] : {std::pair("cx", &lens.cx), {"cy", &lens.cy}}) {
        if (frame[key]) {
            *value = frame[key].number(-1e6, 1e6, "pixels, within a million") - origin;
            frame["h"].positive();
        }
    }
}

bool read_is_orthographic(const Field& model) {
    constexpr std::array pinholes{"OPENCV", "PINHOLE", "SIMPLE_PINHOLE", "SIMPLE_RADIAL", "RADIAL", "FULL_OPENCV"};
    if (!model || std::ranges::any_of(pinholes, [&](const char* name) { return *model.value == name; })) {
        return false;
    }
    if (*model.value != "ORTHOPHOTO") {
        model.refuse("OPENCV, PINHOLE, SIMPLE_PINHOLE, SIMPLE_RADIAL, RADIAL, FULL_OPENCV or ORTHOPHOTO");
    }
    return true;
}

/// fx and fy, if either of these keys is there.
std::optional<glm::dvec2> read_focal_lengths(const FrameFields& frame, const Field& across, const Field& down) {
    if (!across && !down) {
        return {};
    }
    frame["h"].positive();
    return glm::dvec2((across ? across : down).positive(), (down ? down : across).positive());
}

std::optional<glm::dvec2> focal_lengths_by_angles(const Field& holder, Size size) {
    const std::optional<double> across = half_tangent(holder["camera_angle_x"], holder["x_fov"]);
    const std::optional<double> down = half_tangent(holder["camera_angle_y"], holder["y_fov"]);
    if (!across && !down) {
        return {};
    }
    const double fx = across ? 0.5 * size.width / *across : 0.5 * size.height / *down;
    const double fy = down ? 0.5 * size.height / *down : fx;
    // The size may have been rounded from these angles.
    return glm::dvec2(fx, std::abs(fy / fx - 1) * std::min(size.width, size.height) > 1 ? fy : fx);
}

template <int Columns>
glm::mat<Columns, 3, double> read_three_rows(const std::vector<Field>& rows) {
    glm::mat<Columns, 3, double> matrix;
    for (int row = 0; row < 3; ++row) {
        const std::vector<Field> numbers =
            rows[row].items(Columns, Columns, Columns == 3 ? "three numbers" : "four numbers");
        for (int column = 0; column < Columns; ++column) {
            matrix[column][row] = numbers[column].number();
        }
    }
    return matrix;
}

/// `size` is the one that the file's numbers are for.
Lens read_lens(const FrameFields& frame, Size size, float default_yfov) {
    refuse_other_lenses(frame);
    const Field holder = lens_holder(frame);
    std::optional<glm::dvec2> focal = read_focal_lengths(frame, holder["fl_x"], holder["fl_y"]);
    const bool is_opencv = !focal && (holder["fx"] || holder["fy"]);
    focal = is_opencv ? read_focal_lengths(frame, holder["fx"], holder["fy"]) : focal;
    if (read_is_orthographic(frame["camera_model"])) {
        if (!focal) {
            holder["fl_y"].refuse("the pixels to a unit");
        }
        expect_near(frame["cx"], 0.5 * size.width, 0.01, "an orthographic lens has no shift");
        expect_near(frame["cy"], 0.5 * size.height, 0.01, "an orthographic lens has no shift");
        return {.orthographic = true,
                .ymag = static_cast<float>(0.5 * size.height / focal->y),
                .pixel_aspect = static_cast<float>(focal->y / focal->x)};
    }
    Intrinsics lens{.cx = 0.5 * (size.width - 1),
                    .cy = 0.5 * (size.height - 1),
                    .size = size,
                    .distortion = read_distortion(frame)};
    read_principal_point(frame, is_opencv ? 0.0 : 0.5, lens);
    if (holder["fov"]) {
        focal = glm::dvec2(0.5 * size.height / half_tangent({}, holder["fov"]).value());
    } else if (!focal && holder["K"]) {
        frame["h"].positive();
        const glm::dmat3 matrix = read_three_rows<3>(holder["K"].items(3, 3, "OpenCV's camera matrix as three rows"));
        if (!(matrix[0].x > 0 && matrix[1].y > 0) || glm::length(DVec3(matrix[1].x, matrix[0].z, matrix[1].z)) > 1e-3) {
            holder["K"].refuse("the rows [fx, 0, cx], [0, fy, cy] and [0, 0, 1], with focal lengths above 0");
        }
        focal = glm::dvec2(matrix[0].x, matrix[1].y);
        std::tie(lens.cx, lens.cy) = std::pair(matrix[2].x, matrix[2].y);
    } else if (!focal) {
        focal = focal_lengths_by_angles(holder, size);
    }
    const glm::dvec2 chosen = focal.value_or(glm::dvec2(0.5 * size.height / std::tan(0.5 * default_yfov)));
    std::tie(lens.fx, lens.fy) = std::pair(chosen.x, chosen.y);
    return Lens::from_intrinsics(lens);
}

DMat4 read_matrix(const Field& field) {
    const std::vector<Field> rows =
        field.items(3, 4, "a camera-to-world matrix as four rows, or an \"eye\" or \"extrinsics\" instead");
    const glm::dmat4x3 matrix = read_three_rows<4>(rows);
    if (rows.size() == 4) {
        const std::vector<Field> last = rows[3].items(4, 4, "four numbers");
        for (int column = 0; column < 4; ++column) {
            expect_near(last[column], column == 3 ? 1 : 0, 1e-4, "the matrix goes by rows, and its last is 0, 0, 0, 1");
        }
    }
    const glm::dmat3 axes(matrix);
    const glm::dmat3 error = glm::transpose(axes) * axes - glm::dmat3(1.0);
    if (glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) >= 0.01 || glm::determinant(axes) < 0) {
        field.refuse("a rotation and a translation, with no scale or mirroring");
    }
    return {matrix};
}

Camera read_camera(const FrameFields& frame, const Lens& lens) {
    if (!frame.own["eye"] && !frame.own["transform_matrix"] && frame.own["extrinsics"]) {
        Camera camera = Camera::from_intrinsics({1, 1, 0, 0, {1, 1}}, read_matrix(frame.own["extrinsics"]));
        camera.lens = lens;
        return camera;
    }
    if (!frame.own["eye"]) {
        const DMat4 matrix = read_matrix(frame.own["transform_matrix"]);
        return {matrix[3], Quat(glm::normalize(glm::quat_cast(glm::dmat3(matrix)))), lens};
    }
    const DVec3 eye = frame.own["eye"].point();
    const DVec3 target = frame["target"] ? frame["target"].point() : DVec3(0.0);
    const DVec3 up = frame["up"] ? frame["up"].point() : DVec3(0, 1, 0);
    if (eye == target || up == DVec3(0.0)) {
        frame.own.refuse("an eye apart from its target, and an up that is not zero");
    }
    return Camera::look_at(eye, target, up, lens);
}

}  // namespace

std::vector<SizedCamera> read_transforms(const std::string& text, const Request& request) {
    rapidjson::Document json;
    json.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag>(text.data(), text.size());
    if (json.HasParseError()) {
        throw Error(ErrorCode::Malformed, "expected JSON, but at byte " + std::to_string(json.GetErrorOffset()) + ": " +
                                              rapidjson::GetParseError_En(json.GetParseError()));
    }
    const Field top{&json, ""};
    if (top["version"] && *top["version"].value != 1) {
        top["version"].refuse("1; a later release may have written this");
    }
    const std::string list = "a list of 1 to " + std::to_string(ViewOptions::max_count) + " cameras";
    const std::vector<Field> frames = top["frames"].items(1, ViewOptions::max_count, list);
    std::vector<SizedCamera> cameras;
    for (const Field& frame : frames) {
        const std::optional<Size> stated = read_size({frame, top});
        const Size size = stated ? *stated : request.output.size.value_or(size_by_angles({frame, top}));
        const Lens lens = read_lens({frame, top}, size, request.camera.lens().yfov);
        cameras.push_back({read_camera({frame, top}, lens), size});
    }
    return cameras;
}

}  // namespace bindery::batch
