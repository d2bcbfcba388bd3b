#include "camera_file.h"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "posix.h"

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
    constexpr std::array keys{"fov", "fl_y", "fl_x", "camera_angle_y", "camera_angle_x", "y_fov", "x_fov"};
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
    const char* const no_distortion = "lenses have no distortion";
    for (const char* key : {"k1", "k2", "k3", "k4", "k5", "k6", "p1", "p2"}) {
        expect_near(frame[key], 0, 0, no_distortion);
    }
    if (const Field terms = frame["distortion_params"]) {
        for (const Field& term : terms.items(0, 16, "a list of zeros")) {
            expect_near(term, 0, 0, no_distortion);
        }
    }
    for (const char* key : {"is_fisheye", "latlong", "equirectangular"}) {
        if (frame[key] && !frame[key].value->IsFalse()) {
            frame[key].refuse("false: lenses are perspective or orthographic");
        }
    }
}

/// From the principal point, whose pixels are those of the stated size.
Vec2 read_shift(const FrameFields& frame) {
    const auto offset = [&](const char* key, const char* side) {
        if (!frame[key]) {
            return 0.0;
        }
        const double pixels = frame[key].number(-1e6, 1e6, "pixels, within a million") - 0.5 * frame[side].positive();
        return pixels / frame["h"].positive();
    };
    return {-offset("cx", "w"), offset("cy", "h")};
}

bool read_is_orthographic(const Field& model) {
    // Without distortion, all of COLMAP's perspective models are a pinhole.
    constexpr std::array pinholes{"OPENCV", "PINHOLE", "SIMPLE_PINHOLE", "SIMPLE_RADIAL", "RADIAL", "FULL_OPENCV"};
    if (!model || std::ranges::any_of(pinholes, [&](const char* name) { return *model.value == name; })) {
        return false;
    }
    if (*model.value != "ORTHOPHOTO") {
        model.refuse("OPENCV, PINHOLE, SIMPLE_PINHOLE, SIMPLE_RADIAL, RADIAL, FULL_OPENCV or ORTHOPHOTO");
    }
    return true;
}

/// Half the picture's height over the focal length, if that is stated.
std::optional<double> half_height_by_focal_length(const FrameFields& frame, const Field& holder) {
    const Field focal = holder["fl_y"] ? holder["fl_y"] : holder["fl_x"];
    if (!focal) {
        return {};
    }
    expect_near(holder["fl_x"], focal.positive(), 1e-5 * focal.positive(), "pixels are square");
    return 0.5 * frame["h"].positive() / focal.positive();
}

std::optional<double> half_height_by_angles(const Field& holder, Size size) {
    const std::optional<double> across = half_tangent(holder["camera_angle_x"], holder["x_fov"]);
    const std::optional<double> down = half_tangent(holder["camera_angle_y"], holder["y_fov"]);
    if (!across) {
        return down;
    }
    const double aspect = static_cast<double>(size.width) / size.height;
    if (down && std::abs(*across / *down / aspect - 1) * std::min(size.width, size.height) > 1) {
        holder[holder["camera_angle_y"] ? "camera_angle_y" : "y_fov"].refuse(
            "the angle that the horizontal one gives at " + std::to_string(size.width) + "x" +
            std::to_string(size.height) + ": pixels are square");
    }
    return *across / aspect;
}

/// `size` is the one that the file's numbers are for.
Lens read_lens(const FrameFields& frame, Size size, float default_yfov) {
    refuse_other_lenses(frame);
    const Field holder = lens_holder(frame);
    std::optional<double> half_height = half_height_by_focal_length(frame, holder);
    if (read_is_orthographic(frame["camera_model"])) {
        if (!half_height) {
            holder["fl_y"].refuse("the pixels to a unit");
        }
        expect_near(frame["cx"], 0.5 * size.width, 0.01, "an orthographic lens has no shift");
        expect_near(frame["cy"], 0.5 * size.height, 0.01, "an orthographic lens has no shift");
        return {.orthographic = true, .ymag = static_cast<float>(*half_height)};
    }
    if (holder["fov"]) {
        half_height = half_tangent({}, holder["fov"]);
    } else if (!half_height) {
        half_height = half_height_by_angles(holder, size);
    }
    return {.yfov = half_height ? static_cast<float>(2 * std::atan(*half_height)) : default_yfov,
            .shift = read_shift(frame)};
}

Camera read_matrix(const Field& field, const Lens& lens) {
    const std::vector<Field> rows = field.items(3, 4, "a camera-to-world matrix as four rows, or an \"eye\" instead");
    glm::dmat4x3 matrix;
    for (int row = 0; row < 3; ++row) {
        const std::vector<Field> numbers = rows[row].items(4, 4, "four numbers");
        for (int column = 0; column < 4; ++column) {
            matrix[column][row] = numbers[column].number();
        }
    }
    if (rows.size() == 4) {
        const std::vector<Field> last = rows[3].items(4, 4, "four numbers");
        for (int column = 0; column < 4; ++column) {
            expect_near(last[column], column == 3 ? 1 : 0, 1e-4, "the matrix goes by rows, and its last is 0, 0, 0, 1");
        }
    }
    const glm::dmat3 axes(matrix);
    const glm::dmat3 error = glm::transpose(axes) * axes - glm::dmat3(1.0);
    if (glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) > 0.01 || glm::determinant(axes) < 0) {
        field.refuse("a rotation and a translation, with no scale or mirroring");
    }
    return {matrix[3], Quat(glm::normalize(glm::quat_cast(axes))), lens};
}

Camera read_camera(const FrameFields& frame, const Lens& lens) {
    if (!frame.own["eye"]) {
        return read_matrix(frame.own["transform_matrix"], lens);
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

CameraFile CameraFile::load(const Request& request) {
    const std::string text = without_byte_order_mark(read_all(request.views.camera_file));
    rapidjson::Document json;
    json.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag>(text.data(), text.size());
    try {
        if (text.find('\0') != std::string::npos) {
            throw Error(ErrorCode::Malformed, "found a zero byte, as UTF-16 has; expected JSON in UTF-8");
        }
        if (json.HasParseError()) {
            throw Error(ErrorCode::Malformed, "expected JSON, but at byte " + std::to_string(json.GetErrorOffset()) +
                                                  ": " + rapidjson::GetParseError_En(json.GetParseError()));
        }
        const Field top{&json, ""};
        if (top["version"] && *top["version"].value != 1) {
            top["version"].refuse("1; a later release may have written this");
        }
        const std::string list = "a list of 1 to " + std::to_string(ViewOptions::max_count) + " cameras";
        const std::vector<Field> frames = top["frames"].items(1, ViewOptions::max_count, list);
        const std::optional<Size> stated = read_size({frames.front(), top});
        CameraFile file{.size = request.output.size.value_or(stated.value_or(size_by_angles({frames.front(), top})))};
        for (const Field& frame : frames) {
            if (read_size({frame, top}) != stated) {
                frame.refuse("the same w and h as the first frame has");
            }
            const Lens lens = read_lens({frame, top}, stated.value_or(file.size), request.camera.lens().yfov);
            file.cameras.push_back(read_camera({frame, top}, lens));
        }
        return file;
    } catch (const Error& error) {
        throw error.in_file(request.views.camera_file.string());
    }
}

}  // namespace bindery::batch
