// Sets a job up: its pose, its parts and its section.

#include <bindery/parts.h>
#include <bindery/render_job.h>

#include <algorithm>

#include "base/text.h"
#include "settings/cuts.h"
#include "settings/text.h"

namespace bindery {
namespace {

/// Calls `use(model)`, which returns an index, for each model. It may throw ErrorCode::NotFound for all but one.
std::vector<ModelEntry> in_each_model(const Scene& scene, const std::function<uint32_t(ModelId)>& use) {
    std::vector<ModelId> models = scene.models();
    // The scene itself says that a generated one has nothing to choose from.
    models.resize(std::max<size_t>(models.size(), 1));
    std::vector<ModelEntry> chosen;
    std::optional<Error> first_failure;
    for (const ModelId model : models) {
        try {
            chosen.push_back({model, use(model)});
        } catch (const Error& error) {
            if (error.code() != ErrorCode::NotFound) {
                throw;
            }
            const NodeId root = model ? scene.root(model) : NodeId{};
            first_failure = first_failure.value_or(error.in_file(root ? scene.name(root) : ""));
        }
    }
    if (chosen.empty()) {
        throw Error(*first_failure);
    }
    return chosen;
}

/// A name wins over an index. `found` is the entry that `wanted` chose, of `count`.
void warn_if_ambiguous(RenderJob& job, std::string_view option, const std::string& wanted, uint32_t found,
                       size_t count) {
    const bool is_digits = wanted.find_first_not_of("0123456789") == std::string::npos;
    if (const auto index = settings::parse_number(wanted);
        is_digits && index && *index != found && *index < static_cast<double>(count)) {
        job.warnings.push_back(
            {"ambiguous-name",
             text("{} {} is taken as the name of entry {}; for the index, write 0{}", option, wanted, found, wanted)});
    }
}

ModelEntry find_file_camera(RenderJob& job, const std::string& wanted) {
    const Scene& scene = job.stage.scene;
    const auto use = [&](ModelId model) {
        const uint32_t index = scene.find_camera(wanted, model);
        scene.camera(index, model);  // throws if no node of the scene holds it
        return index;
    };
    const ModelEntry found = in_each_model(scene, use).front();
    warn_if_ambiguous(job, "--camera", wanted, found.index, scene.camera_names(found.model).size());
    return found;
}

Normalization unit_cube_around(const Bounds& bounds) {
    if (bounds.empty()) {
        return {};
    }
    const double side = std::max({bounds.size().x, bounds.size().y, bounds.size().z});
    return {bounds.center(), side > 0 ? 1 / side : 1.0};
}

settings::Cuts cuts_of(const Request& request) {
    settings::Cuts all;
    for (const std::string& each : request.cuts) {
        const std::optional<settings::Cuts> some = settings::parse_cuts(each);
        if (!some) {
            fail(ErrorCode::InvalidArgument, "a cut is \"{}\"; expected one such as y=2 or y=10%:90%", each);
        }
        all.insert(all.end(), some->begin(), some->end());
    }
    if (const size_t planes = all.size() + request.look.section.planes.size(); planes > Section::max_planes) {
        fail(ErrorCode::InvalidArgument, "--section gives {} planes; expected at most {}, of which a box takes 6",
             planes, Section::max_planes);
    }
    return all;
}

}  // namespace

Camera Normalization::to_model(Camera camera) const {
    camera.position = to_model(camera.position);
    camera.lens.ymag = static_cast<float>(camera.lens.ymag / scale);
    return camera;
}

Camera Normalization::from_model(Camera camera) const {
    camera.position = (camera.position - center) * scale;
    camera.lens.ymag = static_cast<float>(camera.lens.ymag * scale);
    return camera;
}

RenderJob::RenderJob(Stage& opened, Request wanted, std::optional<Size> default_size)
    : stage(opened), request(std::move(wanted)), look(request.look), warnings(load_warnings(stage.scene)) {
    if (request.scene) {
        std::erase_if(warnings,
                      [&](const Warning& each) { return each.code == "empty-scene" && each.file == stage.model; });
    }
    look.environment = request.panorama.empty() ? look.environment : stage.look.environment;
    look.up = request.camera.up.value_or(look.up);
    pose();
    if (request.camera.name) {
        file_camera = find_file_camera(*this, *request.camera.name);
    }
    const Lens lens = file_camera ? stage.scene.camera(file_camera->index, file_camera->model).lens : Lens();
    size = request.output.size.value_or(default_size.value_or(picture_size(lens, OutputOptions::default_side)));
    Parts parts(stage.scene);
    parts.apply(request.parts);
    legend = parts.legend();
    zoomed = parts.match(request.camera.zoom, "--zoom");
    assign_objects(parts);
    cut_and_aim();
    warn_of_ignored_settings();
    camera = request.sequence.keyframes.empty() ? camera : camera_on_path(0);
}

void RenderJob::animate(double seconds) {
    for (const ModelEntry& animation : animations) {
        stage.scene.animate(animation.index, seconds, animation.model);
    }
}

void RenderJob::assign_objects(Parts& parts) {
    if (request.output.objects.empty()) {
        return;
    }
    Scene& scene = stage.scene;
    for (const NodeId root : scene.roots()) {
        scene.set_object(root, 0);
    }
    uint32_t id = 0;
    for (const NodeId node : parts.match(request.output.objects, "--objects")) {
        scene.set_object(node, ++id);
    }
}

void RenderJob::pose() {
    Scene& scene = stage.scene;
    const PoseOptions& wanted = request.pose;
    if (wanted.variant) {
        variants = in_each_model(scene, [&](ModelId model) {
            const uint32_t index = scene.find_variant(*wanted.variant, model);
            scene.set_variant(index, model);
            return index;
        });
    }
    if (wanted.animation) {
        animations = in_each_model(scene, [&](ModelId model) {
            const uint32_t index = scene.find_animation(*wanted.animation, model);
            const std::vector<AssetInfo::Animation>& all = scene.asset(model).info().animations;
            warn_if_ambiguous(*this, "--animation", *wanted.animation, index, all.size());
            duration = std::max(duration, all[index].duration);
            return index;
        });
        animate(wanted.time.value_or(0.0));
    }
}

void RenderJob::cut_and_aim() {
    const settings::Cuts cuts = cuts_of(request);
    has_relative_cuts_ = std::ranges::any_of(cuts, &settings::Cut::is_relative);
    const DVec3 up = request.camera.up_or_default();
    const Subject whole = needs_subject() ? subject() : Subject(stage.scene.conservative_bounds(), up);
    std::ranges::copy(whole.warnings(), std::back_inserter(warnings));
    const bool is_cut = !cuts.empty() || !look.section.planes.empty();
    const Bounds box = !zoomed.empty() || is_cut || request.views.normalize ? whole.bounds() : Bounds();
    if (!zoomed.empty() && box.empty()) {
        fail(ErrorCode::NotFound, "the nodes that --zoom matches show nothing that is visible");
    }
    if (request.views.normalize) {
        const SubjectDesc unzoomed{.everything = request.camera.frames_everything, .up = up};
        normalization = unit_cube_around(zoomed.empty() ? box : Subject(stage.scene, unzoomed).bounds());
    }
    for (const auto& [plane, is_relative] : cuts) {
        const DVec3 in_box = box.empty() ? DVec3(0.0) : glm::mix(box.min, box.max, plane.point);
        look.section.planes.push_back({is_relative ? in_box : normalization.to_model(plane.point), plane.normal});
    }
    if (const Bounds kept = look.section.kept_part(box); kept.min != box.min || kept.max != box.max) {
        kept_ = kept;
    }
    aim(kept_ ? whole.within(*kept_) : whole);
}

void RenderJob::warn_of_ignored_settings() {
    const Framing& framing = request.camera.framing;
    if (request.pose.time && !request.pose.animation) {
        warnings.push_back({"ignored-option", "--time does nothing without --animation; showing the stored pose"});
    }
    if (request.views.layout == ViewLayout::Sphere && (framing.azimuth || framing.elevation)) {
        warnings.push_back({"ignored-option", "--azimuth and --elevation do nothing with --layout sphere"});
    }
    if (framing.fill != Framing::usual_fill && (!is_framed || !request.views.camera_file.empty()) && zoomed.empty()) {
        warnings.push_back({"ignored-option", "--fill does nothing to a camera that is placed already"});
    }
    if (request.output.scale_bar && !camera.lens.orthographic) {
        warnings.push_back(
            {"ignored-option", "--scale-bar does nothing without --ortho, as a perspective has no one scale"});
    }
    const double whole_width = static_cast<double>(camera.lens.aspect.value_or(0.0F)) * size.height;
    const bool keeps_lens = file_camera && zoomed.empty() && !request.camera.yfov;
    if (request.output.size && keeps_lens && whole_width > 1.01 * size.width + 1) {
        warnings.push_back({"cropped-camera", text("--size cuts off the sides of the camera's view, which at this "
                                                   "height is {:.0f} pixels wide",
                                                   whole_width)});
    }
}

}  // namespace bindery
