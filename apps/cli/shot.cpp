#include "shot.h"

#include <algorithm>
#include <future>
#include <glm/geometric.hpp>

#include "output.h"
#include "values.h"

namespace bindery::cli {
namespace {

app::StageSource source_of(const Options& options) {
    const bool paints = options.command == Command::Graffiti;
    std::error_code unknown;
    // Graffiti takes a name that is free as the place to save a new painting.
    const bool is_new = paints && options.decals && !exists(*options.decals, unknown) && !unknown;
    return {.model = options.model.value_or("").string(),
            .default_model = std::string(paints ? app::gallery_model : app::showcase_model),
            .load = options.load,
            .scene = options.scene,
            .decals = is_new ? "" : options.decals.value_or(""),
            .decal_root = options.load.asset_root,
            .confines_model = options.command == Command::Render || options.command == Command::Bench};
}

Size default_size(Command command) {
    if (command == Command::Render || command == Command::Batch) {
        return {1024, 1024};
    }
    return command == Command::Bench ? Size{1920, 1080} : Size{1280, 800};
}

/// A number is an index; anything else goes to `find`.
uint32_t choose(const std::string& wanted, const Scene& scene,
                uint32_t (Scene::*find)(std::string_view, ModelId) const) {
    const std::optional<uint32_t> index = parse_index(wanted);
    return index ? *index : (scene.*find)(wanted, {});
}

void pose(Shot& shot, const Options& options) {
    const AssetInfo& info = shot.info;
    if (options.variant) {
        // Variants are often named by a number, such as a product code.
        const bool is_name = std::ranges::count(info.variants, *options.variant) > 0;
        shot.variant = is_name ? shot.scene.find_variant(*options.variant)
                               : choose(*options.variant, shot.scene, &Scene::find_variant);
        shot.scene.set_variant(shot.variant);
    }
    if (options.animation) {
        shot.animation = choose(*options.animation, shot.scene, &Scene::find_animation);
    } else if (options.command == Command::Bench && !info.animations.empty()) {
        shot.animation = 0;
    }
    if (shot.animation) {
        shot.scene.animate(*shot.animation, options.time.value_or(0.0));
        shot.duration = info.animations[*shot.animation].duration;
    }
}

Space unit_cube_around(const Bounds& bounds) {
    if (bounds.empty()) {
        return {};
    }
    const double side = std::max({bounds.size().x, bounds.size().y, bounds.size().z});
    return {bounds.center(), side > 0 ? 1 / side : 1.0};
}

Camera camera_by_options(const Shot& shot, const Options& options) {
    const Lens lens{.yfov = options.yfov.value_or(Lens().yfov)};
    if (options.eye && shot.space.to_model(*options.eye) == shot.target) {
        throw Error(ErrorCode::InvalidArgument,
                    "--eye is at the point that it looks at; expected a --target elsewhere");
    }
    if (options.eye) {
        return Camera::look_at(shot.space.to_model(*options.eye), shot.target, shot.up, lens);
    }
    Bounds bounds = shot.bounds;
    if (options.target) {
        // The box around the target that holds the model.
        const DVec3 half = bounds.empty() ? DVec3(0.0) : glm::max(bounds.max - shot.target, shot.target - bounds.min);
        bounds = {shot.target - half, shot.target + half};
    }
    return Camera::framing(bounds, static_cast<float>(shot.size.width) / static_cast<float>(shot.size.height), lens,
                           shot.up);
}

std::optional<Camera> camera_of_scene(const Shot& shot, const Options& options) {
    std::optional<Camera> own = shot.own_camera;
    if (shot.file_camera || (options.command == Command::Bench && !shot.info.cameras.empty())) {
        own = shot.scene.camera(shot.file_camera.value_or(0));
    }
    if (!own || options.eye || options.target || options.up) {
        return {};
    }
    if (options.yfov) {
        own->lens.orthographic = false;
        own->lens.yfov = *options.yfov;
    }
    return own;
}

void apply_look(Look& look, const Options& options) {
    if (options.backdrop) {
        look.background = options.backdrop->kind;
        look.background_color = options.backdrop->color;
    }
    look.tone_map = options.tone_map.value_or(look.tone_map);
    look.exposure = options.exposure.value_or(look.exposure);
    look.shadows = options.shadows;
}

}  // namespace

Camera Space::to_model(Camera camera) const {
    camera.position = to_model(camera.position);
    camera.lens.ymag = static_cast<float>(camera.lens.ymag / scale);
    return camera;
}

Camera Space::from_model(Camera camera) const {
    camera.position = (camera.position - center) * scale;
    camera.lens.ymag = static_cast<float>(camera.lens.ymag * scale);
    return camera;
}

Environment load_environment(const std::string& name) {
    if (name == "studio" || name == "none") {
        return name == "studio" ? Environment::studio() : Environment::none();
    }
    return Environment::panorama(HdrImage::load(name));
}

void aim(Shot& shot, const Options& options) {
    const DVec3 center = shot.bounds.empty() ? DVec3(0.0) : shot.bounds.center();
    shot.target = options.target ? shot.space.to_model(*options.target) : center;
    shot.up = options.up.value_or(DVec3(0, 1, 0));
    const std::optional<Camera> own = camera_of_scene(shot, options);
    shot.is_framed = !own && !options.eye;
    shot.camera = own ? *own : camera_by_options(shot, options);
}

Shot set_up(const Options& options) {
    std::future<Environment> environment;
    if (options.environment) {
        environment = std::async(std::launch::async, load_environment, *options.environment);
    }
    Shot shot{app::open_stage(source_of(options))};
    shot.size = options.size.value_or(default_size(options.command));
    pose(shot, options);
    if (options.camera) {
        shot.file_camera = choose(*options.camera, shot.scene, &Scene::find_camera);
    }
    shot.bounds = shot.scene.bounds();
    shot.space = options.batch.normalize ? unit_cube_around(shot.bounds) : Space();
    aim(shot, options);
    apply_look(shot.look, options);
    if (options.environment) {
        shot.look.environment = environment.get();
    }
    return shot;
}

void check_output(const Options& options) {
    if (!options.output) {
        return;
    }
    std::error_code unreadable;
    const std::filesystem::path folder = options.output->parent_path();
    if (!folder.empty() && !is_directory(folder, unreadable)) {
        throw Error(ErrorCode::Io, "cannot be written: there is no folder " + folder.string(), {},
                    options.output->string());
    }
}

void mention_cpu_driver(const Device& device, const Options& options) {
    if (device.adapter().is_cpu) {
        say(cpu_driver_notice(device.adapter().name, options));
    }
}

std::string cpu_driver_notice(const std::string& adapter, const Options& options) {
    const std::string reason = options.device.adapter.value_or(0) == 0 ? "no GPU was found; " : "";
    return reason + "drawing on the CPU with " + printable(adapter);
}

}  // namespace bindery::cli
