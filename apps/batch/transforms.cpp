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
    const Intrinsics found = lens.intrinsics(size);
    const bool is_rational =
        std::ranges::any_of(std::span(found.distortion).subspan(5), [](float k) { return k != 0; });
    json.set("camera_model", lens.orthographic ? "ORTHOPHOTO" : is_rational ? "FULL_OPENCV" : "OPENCV");
    json.set("w", size.width);
    json.set("h", size.height);
    json.set("fl_x", found.fx);
    json.set("fl_y", found.fy);
    json.set("cx", found.cx + 0.5);
    json.set("cy", found.cy + 0.5);
    if (!lens.orthographic) {
        json.set("camera_angle_x", 2 * std::atan(0.5 * size.width / found.fx));
    }
    constexpr std::array keys{"k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6"};
    for (size_t i = 0; lens.is_distorted() && i < (is_rational ? 8 : 5); ++i) {
        json.set(keys[i], app::shortest_decimal(found.distortion[i]));
    }
}

void write_frame(app::JsonWriter& json, const Camera& camera, const SavedView& saved) {
    for (const std::string& file : saved.files) {
        // "0000.depth.exr" goes under "depth_file_path".
        const size_t kind = file.find('.') + 1;
        std::string prefix = kind > file.rfind('.') ? "" : file.substr(kind, file.rfind('.') - kind) + "_";
        std::ranges::replace(prefix, '-', '_');
        json.set(prefix + "file_path", file);
    }
    if (!saved.view.name.empty()) {
        json.set("colmap_name", saved.view.name);
    }
    write_intrinsics(json, camera.lens, saved.view.size);
    glm::dmat4 to_world = glm::mat4_cast(glm::normalize(glm::dquat(camera.rotation)));
    to_world[3] = glm::dvec4(camera.position, 1.0);
    const glm::dmat4 rows = glm::transpose(to_world);
    json.set("transform_matrix", std::array{rows[0], rows[1], rows[2], rows[3]});
}

}  // namespace

std::string transforms_json(const RenderJob& job, const std::vector<SavedView>& views,
                            const std::vector<std::string>& label_files) {
    const SizedCamera& first = views.front().view;
    const auto calibration = [](const SizedCamera& view) {
        const Intrinsics lens = view.camera.lens.intrinsics(view.size);
        return std::tuple(view.camera.lens.orthographic, lens.fx, lens.fy, lens.cx, lens.cy, lens.size,
                          lens.distortion);
    };
    const bool has_one_lens =
        std::ranges::all_of(views, [&](const SavedView& each) { return calibration(each.view) == calibration(first); });
    app::JsonWriter json;
    json.set("version", 1);
    // nerfstudio takes these in place of each frame's own.
    if (has_one_lens) {
        write_intrinsics(json, job.normalization.from_model(first.camera).lens, first.size);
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
        write_frame(json, job.normalization.from_model(view.view.camera), view);
    });
    if (!label_files.empty()) {
        json.set("label_files", label_files);
    }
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
        if (!frame.IsObject()) {
            continue;
        }
        for (const auto& member : frame.GetObject()) {
            if (std::string_view(member.name.GetString()).ends_with("file_path") && member.value.IsString()) {
                names.emplace_back(member.value.GetString());
            }
        }
    }
    if (json.HasMember("label_files") && json["label_files"].IsArray()) {
        for (const rapidjson::Value& name : json["label_files"].GetArray()) {
            names.emplace_back(name.IsString() ? name.GetString() : "");
        }
    }
    if (text.find(R"("id_file_path")") != std::string::npos) {
        names.emplace_back(node_names_name);
    }
    return names;
}

}  // namespace bindery::batch
