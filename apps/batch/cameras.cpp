#include "cameras.h"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <algorithm>
#include <fstream>
#include <glm/gtc/quaternion.hpp>

#include "cli/json.h"
#include "cli/values.h"
#include "posix.h"

namespace bindery::batch {
namespace {

/// A value of the file, which may be absent, and its place.
struct Field {
    const rapidjson::Value* value;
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
        return {found == value->MemberEnd() ? nullptr : &found->value, pointer + "/" + key};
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
        return static_cast<uint32_t>(frame[key].number(1, cli::max_side, "1 to " + std::to_string(cli::max_side)));
    };
    return frame["w"] || frame["h"] ? std::optional(Size{side("w"), side("h")}) : std::nullopt;
}

/// Drawing such a camera as a plain one would give pictures that do not match the file.
void refuse_other_lenses(const FrameFields& frame) {
    const auto expect = [&](const char* key, double wanted, double slack, const char* reason) {
        if (frame[key]) {
            frame[key].number(wanted - slack, wanted + slack, std::to_string(wanted) + ": " + reason);
        }
    };
    for (const char* key : {"k1", "k2", "k3", "k4", "p1", "p2"}) {
        expect(key, 0, 0, "lenses have no distortion");
    }
    if (const std::optional<Size> size = read_size(frame)) {
        expect("cx", 0.5 * size->width, 0.01, "the principal point is the picture's centre");
        expect("cy", 0.5 * size->height, 0.01, "the principal point is the picture's centre");
    }
    if (frame["fl_y"]) {
        expect("fl_x", frame["fl_y"].positive(), 1e-5 * frame["fl_y"].positive(), "pixels are square");
    }
}

Lens read_lens(const FrameFields& frame, Lens lens) {
    refuse_other_lenses(frame);
    const Field model = frame["camera_model"];
    lens.orthographic = model && *model.value == "ORTHOPHOTO";
    if (model && !lens.orthographic && *model.value != "OPENCV" && *model.value != "PINHOLE") {
        model.refuse("OPENCV, PINHOLE or ORTHOPHOTO");
    }
    const std::optional<Size> size = read_size(frame);
    if (frame["fov"] && !lens.orthographic) {
        lens.yfov = glm::radians(frame["fov"].number(0.001, 179.999, "degrees above 0 and below 180"));
    } else if (frame["fl_y"] || lens.orthographic) {
        lens.ymag = 0.5 * frame["h"].positive() / frame["fl_y"].positive();
        lens.yfov = 2 * std::atan(0.5 * frame["h"].positive() / frame["fl_y"].positive());
    } else if (frame["camera_angle_x"]) {
        const double angle = frame["camera_angle_x"].number(1e-5, 3.1415, "radians above 0 and below pi");
        lens.yfov = 2 * std::atan(std::tan(0.5 * angle) * (size ? static_cast<double>(size->height) / size->width : 1));
    }
    return lens;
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
    const glm::dmat3 axes(matrix);
    const glm::dmat3 error = glm::transpose(axes) * axes - glm::dmat3(1.0);
    if (glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) > 0.01 || glm::determinant(axes) < 0) {
        field.refuse("a rotation and a translation, with no scale or mirroring");
    }
    return {matrix[3], Quat(glm::normalize(glm::quat_cast(axes))), lens};
}

Camera read_camera(const FrameFields& frame, const Lens& usual) {
    const Lens lens = read_lens(frame, usual);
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

void write_numbers(cli::JsonWriter& json, std::initializer_list<double> numbers) {
    json.StartArray();
    for (const double number : numbers) {
        json.Double(number);
    }
    json.EndArray();
}

void write_intrinsics(cli::JsonWriter& json, const Lens& lens, Size size) {
    const double focal = 0.5 * size.height / (lens.orthographic ? std::abs(lens.ymag) : std::tan(0.5 * lens.yfov));
    cli::write_member(json, "camera_model", lens.orthographic ? "ORTHOPHOTO" : "OPENCV");
    cli::write_member(json, "w", size.width);
    cli::write_member(json, "h", size.height);
    cli::write_number(json, "fl_x", focal);
    cli::write_number(json, "fl_y", focal);
    cli::write_number(json, "cx", 0.5 * size.width);
    cli::write_number(json, "cy", 0.5 * size.height);
    if (!lens.orthographic) {
        cli::write_number(json, "camera_angle_x", 2 * std::atan(0.5 * size.width / focal));
    }
}

void write_frame(cli::JsonWriter& json, const Camera& camera, const std::vector<std::string>& files, Size size) {
    json.StartObject();
    for (const std::string& file : files) {
        // "0000.depth.exr" goes under "depth_file_path".
        const size_t kind = file.find('.') + 1;
        const std::string prefix = kind > file.rfind('.') ? "" : file.substr(kind, file.rfind('.') - kind) + "_";
        cli::write_member(json, (prefix + "file_path").c_str(), file);
    }
    write_intrinsics(json, camera.lens, size);
    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(camera.rotation)));
    json.Key("transform_matrix");
    json.StartArray();
    for (int row = 0; row < 3; ++row) {
        write_numbers(json, {axes[0][row], axes[1][row], axes[2][row], camera.position[row]});
    }
    write_numbers(json, {0, 0, 0, 1});
    json.EndArray();
    json.EndObject();
}

}  // namespace

CameraFile CameraFile::load(const std::filesystem::path& path, const Lens& lens) {
    std::ifstream stream(path);
    std::string text;
    std::getline(stream, text, '\0');
    checked(stream.eof() || stream.good() ? 0 : -1, "read the file", path);
    rapidjson::Document json;
    json.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag>(text.data(), text.size());
    try {
        if (json.HasParseError()) {
            throw Error(ErrorCode::Malformed, "expected JSON, but at byte " + std::to_string(json.GetErrorOffset()) +
                                                  ": " + rapidjson::GetParseError_En(json.GetParseError()));
        }
        const Field top{&json, ""};
        if (top["version"] && *top["version"].value != 1) {
            top["version"].refuse("1; a later release may have written this");
        }
        CameraFile file;
        const std::string list = "a list of 1 to " + std::to_string(cli::max_views) + " cameras";
        for (const Field& frame : top["frames"].items(1, cli::max_views, list)) {
            const std::optional<Size> size = read_size({frame, top});
            if (!file.cameras.empty() && size != file.size) {
                frame.refuse("the same w and h as the first frame has");
            }
            file.size = size;
            file.cameras.push_back(read_camera({frame, top}, lens));
        }
        return file;
    } catch (const Error& error) {
        throw error.in_file(path.string());
    }
}

std::string transforms_json(const cli::Shot& shot, const std::vector<SavedView>& views) {
    const Lens lens = shot.space.from_model(views.front().camera).lens;
    const bool has_one_lens = std::ranges::all_of(views, [&](const SavedView& view) {
        const Lens other = shot.space.from_model(view.camera).lens;
        return other.orthographic == lens.orthographic &&
               (lens.orthographic ? other.ymag == lens.ymag : other.yfov == lens.yfov);
    });
    return cli::object_line([&](cli::JsonWriter& json) {
        cli::write_member(json, "version", 1);
        // nerfstudio takes these in place of each frame's own.
        if (has_one_lens) {
            write_intrinsics(json, lens, shot.size);
        }
        json.Key("normalization");
        json.StartObject();
        json.Key("center");
        write_numbers(json, {shot.space.center.x, shot.space.center.y, shot.space.center.z});
        cli::write_number(json, "scale", shot.space.scale);
        json.EndObject();
        json.Key("frames");
        json.StartArray();
        for (const SavedView& view : views) {
            write_frame(json, shot.space.from_model(view.camera), view.files, shot.size);
        }
        json.EndArray();
    });
}

}  // namespace bindery::batch
