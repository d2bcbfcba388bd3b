#include "windows.h"

#include <future>

#include "graffiti/graffiti_panels.h"
#include "output.h"
#include "shot.h"
#include "viewer/viewer_panels.h"

namespace bindery::cli {
namespace {

void run_viewer(Shot& shot, const app::ShellOptions& shell, const Options& options) {
    const app::Navigator navigator(options.up.value_or(DVec3(0, 1, 0)), {.yfov = options.yfov.value_or(Lens().yfov)});
    const bool is_placed = options.camera || options.eye || options.target || shot.own_camera || options.view ||
                           options.orthographic || !options.zoom.empty();
    // The viewer's controls are for the first model. The others stay as the options have posed them.
    const std::vector<ModelId> models = shot.scene.models();
    const auto of_first = [&](const std::vector<Chosen>& all) {
        return !all.empty() && all.front().model == models.front() ? std::optional(all.front().index) : std::nullopt;
    };
    app::Viewer viewer(std::move(static_cast<app::Stage&>(shot)), navigator);
    app::Exhibit& exhibit = viewer.exhibit();
    exhibit.set_variant(of_first(shot.variants));
    if (const std::optional<uint32_t> animation = of_first(shot.animations)) {
        exhibit.playback().choose(*animation);
        exhibit.playback().seek(options.time.value_or(0.0));
        exhibit.playback().play(!options.time);
    }
    if (shot.file_camera && of_first({*shot.file_camera}) && !options.yfov && !options.orthographic &&
        options.zoom.empty()) {
        exhibit.set_camera(shot.file_camera->index);
    } else if (is_placed) {
        exhibit.steer().place(shot.camera, exhibit.stage().scene.bounds());
    }
    app::ViewerPanels panels(viewer);
    app::run_shell(viewer, panels, shell);
}

void run_graffiti(Shot& shot, const app::ShellOptions& shell, const Options& options) {
    app::GraffitiOptions start{.yfov = options.yfov.value_or(app::Walker::usual_yfov),
                               .file = options.decals.value_or(""),
                               .recovery_folder = app::Recovery::default_folder(),
                               .restores_any = !options.model};
    if (options.camera || options.eye || options.target) {
        start.camera = shot.camera;
    }
    app::Graffiti graffiti(std::move(static_cast<app::Stage&>(shot)), start);
    app::GraffitiPanels panels(graffiti);
    try {
        app::run_shell(graffiti, panels, shell);
    } catch (...) {
        try {
            graffiti.flush();
        } catch (const std::exception& failure) {
            say("the latest paint could not be kept: " + printable(failure.what()));
        }
        throw;
    }
}

}  // namespace
}  // namespace bindery::cli

void bindery_run_in_window(const bindery::cli::Options& options) {
    using namespace bindery;
    std::future<Device> starting = std::async(std::launch::async, [&] { return Device::create(options.device); });
    cli::Shot shot = cli::set_up(options);
    const app::ShellOptions shell{starting.get(), options.renderer, shot.size};
    cli::mention_cpu_driver(shell.device, options);
    if (options.command == cli::Command::View) {
        cli::run_viewer(shot, shell, options);
    } else {
        cli::run_graffiti(shot, shell, options);
    }
}
