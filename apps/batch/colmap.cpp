// Reads the text files of a COLMAP model; see "Output Format" in COLMAP's manual.

#include <algorithm>
#include <charconv>
#include <glm/gtc/quaternion.hpp>
#include <map>
#include <sstream>

#include "camera_file.h"

namespace bindery::batch {
namespace {

namespace fs = std::filesystem;

constexpr const char* cameras_name = "cameras.txt";
constexpr const char* images_name = "images.txt";

/// A camera model's parameters are one or two focal lengths, the principal point, and the first of OpenCV's
/// coefficients.
struct CameraModel {
    std::string_view name;
    size_t focal_lengths;
    size_t coefficients;
};

constexpr auto camera_models = std::to_array<CameraModel>({{"SIMPLE_PINHOLE", 1, 0},
                                                           {"PINHOLE", 2, 0},
                                                           {"SIMPLE_RADIAL", 1, 1},
                                                           {"RADIAL", 1, 2},
                                                           {"OPENCV", 2, 4},
                                                           {"FULL_OPENCV", 2, 8}});

/// A line, whose words are taken in turn.
class Line {
public:
    explicit Line(std::string_view text) : rest_(text) { skip_spaces(); }

    bool is_empty() const { return rest_.empty(); }
    std::string_view rest() const { return rest_.substr(0, rest_.find_last_not_of(spaces) + 1); }

    std::string_view word() {
        const std::string_view found = rest_.substr(0, rest_.find_first_of(spaces));
        rest_.remove_prefix(found.size());
        skip_spaces();
        return found;
    }

    std::optional<double> try_number() {
        const std::string_view found = word();
        double value = 0;
        const auto [end, error] = std::from_chars(found.begin(), found.end(), value);
        return error == std::errc() && end == found.end() && std::isfinite(value) ? std::optional(value) : std::nullopt;
    }

    double number(const char* name) {
        const std::optional<double> value = try_number();
        if (!value) {
            throw Error(ErrorCode::Malformed, std::string("expected a number for ") + name);
        }
        return *value;
    }

    /// Whether it is a list of 2D points, which have three numbers each. An image's line has ten words or more.
    bool holds_points() {
        size_t count = 0;
        while (!is_empty() && count <= 10) {
            if (!try_number()) {
                return false;
            }
            ++count;
        }
        return count != 10;
    }

private:
    static constexpr std::string_view spaces = " \t\r";

    void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(spaces), rest_.size())); }

    std::string_view rest_;
};

/// Calls `use(line)` for each that is neither empty nor a comment, and names its place in an error.
template <class Use>
void for_each_line(const fs::path& path, const Use& use) {
    std::istringstream text(read_camera_text(path));
    size_t number = 1;
    for (std::string content; std::getline(text, content); ++number) {
        try {
            if (const Line line(content); !line.is_empty() && !line.rest().starts_with('#')) {
                use(line);
            }
        } catch (const Error& error) {
            throw Error(ErrorCode::Malformed, "line " + std::to_string(number) + ": " + error.cause(), {},
                        path.string());
        }
    }
}

Intrinsics read_intrinsics(Line line) {
    const auto model = std::ranges::find(camera_models, line.word(), &CameraModel::name);
    if (model == camera_models.end()) {
        throw Error(ErrorCode::Malformed,
                    "expected the model SIMPLE_PINHOLE, PINHOLE, SIMPLE_RADIAL, RADIAL, OPENCV or FULL_OPENCV");
    }
    Intrinsics read;
    for (uint32_t* side : {&read.size.width, &read.size.height}) {
        const double pixels = line.number("the width and the height");
        if (pixels < 1 || pixels > OutputOptions::max_side || pixels != std::floor(pixels)) {
            throw Error(ErrorCode::Malformed,
                        "expected sides of 1 to " + std::to_string(OutputOptions::max_side) + " pixels");
        }
        *side = static_cast<uint32_t>(pixels);
    }
    read.fx = line.number("the focal length");
    read.fy = model->focal_lengths == 1 ? read.fx : line.number("fy");
    // COLMAP has the first pixel's centre at a half.
    read.cx = line.number("cx") - 0.5;
    read.cy = line.number("cy") - 0.5;
    for (float& coefficient : std::span(read.distortion).first(model->coefficients)) {
        coefficient = static_cast<float>(line.number("each coefficient of the distortion"));
    }
    if (!line.is_empty()) {
        throw Error(ErrorCode::Malformed, "found more parameters than " + std::string(model->name) + " has");
    }
    Lens::from_intrinsics(read);  // throws for one that sees nothing
    return read;
}

SizedCamera read_image(Line line, const std::map<double, Intrinsics>& lenses) {
    line.number("the image's id");
    const glm::dquat rotation{line.number("QW"), line.number("QX"), line.number("QY"), line.number("QZ")};
    DMat4 extrinsics = glm::mat4_cast(glm::normalize(rotation));
    extrinsics[3] = {line.number("TX"), line.number("TY"), line.number("TZ"), 1.0};
    const auto lens = lenses.find(line.number("the camera's id"));
    if (lens == lenses.end() || !std::isnormal(glm::length(rotation))) {
        throw Error(ErrorCode::Malformed,
                    "expected a rotation that is not zero, and the id of a camera in cameras.txt");
    }
    return {Camera::from_intrinsics(lens->second, extrinsics), lens->second.size, std::string(line.rest())};
}

}  // namespace

std::optional<fs::path> find_colmap_model(const fs::path& path) {
    const fs::path name = path.filename();
    const bool is_file = name == cameras_name || name == images_name || name == "cameras.bin" || name == "images.bin";
    if (!is_file && !is_directory(path)) {
        return {};
    }
    const fs::path folder = is_file ? path.parent_path() : path;
    for (const fs::path& model : {folder, folder / "sparse", folder / "sparse" / "0", folder / "0"}) {
        if (exists(model / cameras_name)) {
            return model;
        }
    }
    throw Error(ErrorCode::Io,
                "found no cameras.txt; for a binary model, `colmap model_converter --output_type TXT` writes one", {},
                path.string());
}

CameraFile read_colmap(const fs::path& folder) {
    CameraFile file{.files = {folder / cameras_name, folder / images_name}};
    std::map<double, Intrinsics> lenses;
    for_each_line(file.files[0], [&](Line line) {
        const double id = line.number("the camera's id");
        lenses[id] = read_intrinsics(line);
    });
    if (lenses.empty()) {
        throw Error(ErrorCode::Malformed, "expected a line for each camera, but found none", {},
                    file.files[0].string());
    }
    // Each image's line is followed by its points, which may be empty or left out.
    bool may_be_points = false;
    for_each_line(file.files[1], [&](const Line& line) {
        may_be_points = !(may_be_points && Line(line).holds_points());
        if (may_be_points) {
            file.cameras.push_back(read_image(line, lenses));
        }
    });
    if (file.cameras.empty() || file.cameras.size() > ViewOptions::max_count) {
        throw Error(ErrorCode::Malformed, "expected 1 to " + std::to_string(ViewOptions::max_count) + " images", {},
                    file.files[1].string());
    }
    std::ranges::stable_sort(file.cameras, {}, &SizedCamera::name);
    return file;
}

}  // namespace bindery::batch
