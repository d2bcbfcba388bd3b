#include "transforms.h"

#include <rapidjson/document.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "common/json.h"
#include "console/output.h"
#include "posix.h"

namespace bindery::batch {
namespace {

void write_intrinsics(app::JsonWriter& json, const Lens& lens, Size size) {
    const double focal = 0.5 * size.height / (lens.orthographic ? std::abs(lens.ymag) : std::tan(0.5 * lens.yfov));
    json.set("camera_model", lens.orthographic ? "ORTHOPHOTO" : "OPENCV");
    json.set("w", size.width);
    json.set("h", size.height);
    json.set("fl_x", focal);
    json.set("fl_y", focal);
    const glm::dvec2 shift = lens.orthographic ? glm::dvec2(0.0) : glm::dvec2(lens.shift) * (1.0 * size.height);
    json.set("cx", 0.5 * size.width - shift.x);
    json.set("cy", 0.5 * size.height + shift.y);
    if (!lens.orthographic) {
        json.set("camera_angle_x", 2 * std::atan(0.5 * size.width / focal));
    }
}

void write_frame(app::JsonWriter& json, const Camera& camera, const std::vector<std::string>& files, Size size) {
    for (const std::string& file : files) {
        // "0000.depth.exr" goes under "depth_file_path".
        const size_t kind = file.find('.') + 1;
        const std::string prefix = kind > file.rfind('.') ? "" : file.substr(kind, file.rfind('.') - kind) + "_";
        json.set(prefix + "file_path", file);
    }
    write_intrinsics(json, camera.lens, size);
    glm::dmat4 to_world = glm::mat4_cast(glm::normalize(glm::dquat(camera.rotation)));
    to_world[3] = glm::dvec4(camera.position, 1.0);
    const glm::dmat4 rows = glm::transpose(to_world);
    json.set("transform_matrix", std::array{rows[0], rows[1], rows[2], rows[3]});
}

}  // namespace

std::string transforms_json(const RenderJob& job, const std::vector<SavedView>& views) {
    const Lens lens = job.normalization.from_model(views.front().camera).lens;
    const bool has_one_lens = std::ranges::all_of(views, [&](const SavedView& view) {
        const Lens other = job.normalization.from_model(view.camera).lens;
        return other.orthographic == lens.orthographic &&
               (lens.orthographic ? other.ymag == lens.ymag : other.yfov == lens.yfov && other.shift == lens.shift);
    });
    app::JsonWriter json;
    json.set("version", 1);
    // nerfstudio takes these in place of each frame's own.
    if (has_one_lens) {
        write_intrinsics(json, lens, job.size);
    }
    if (job.request.output.aovs.depth && job.request.output.save.aov_format == AovFormat::Png16) {
        json.set("integer_depth_scale", 0.001);
    }
    json.set("exposure", app::shortest_decimal(job.look.exposure.value()));
    json.set("normalization", [&] {
        json.set("center", job.normalization.center);
        json.set("scale", job.normalization.scale);
    });
    json.set_each("frames", views, [&](const SavedView& view) {
        write_frame(json, job.normalization.from_model(view.camera), view.files, job.size);
    });
    return json.finish();
}

std::vector<std::string> files_written_with(const std::filesystem::path& transforms) {
    if (!is_regular_file(transforms)) {
        return {};
    }
    const std::string text = read_all(transforms);
    rapidjson::Document json;
    json.Parse<rapidjson::kParseIterativeFlag>(text.data(), text.size());
    // Other programs write files of this name, but none with these keys.
    if (!text.starts_with(R"({"version":1,)") || json.HasParseError() || !json.HasMember("normalization") ||
        !json.HasMember("frames") || !json["frames"].IsArray()) {
        return {};
    }
    std::vector<std::string> names{transforms_name};
    for (const rapidjson::Value& frame : json["frames"].GetArray()) {
        for (const char* key :
             {"file_path", "depth_file_path", "normal_file_path", "albedo_file_path", "id_file_path"}) {
            if (frame.IsObject() && frame.HasMember(key) && frame[key].IsString()) {
                names.emplace_back(frame[key].GetString());
            }
        }
    }
    if (text.find(R"("id_file_path")") != std::string::npos) {
        names.emplace_back(node_names_name);
    }
    return names;
}

}  // namespace bindery::batch
