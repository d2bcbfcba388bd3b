#include "windows.h"

#include <future>

#include "console/warnings.h"
#include "graffiti/graffiti_panels.h"
#include "startup.h"
#include "viewer/viewer_panels.h"

namespace bindery::app {
namespace {

constexpr Size default_window_size{1280, 800};

/// Waits for the device, which has been starting while the files loaded.
ShellOptions shell_options(std::future<Device>& starting, const Options& options) {
    const Device device = starting.get();
    report_cpu_driver(device, options);
    return {device, options.request.renderer, options.request.output.size.value_or(default_window_size)};
}

/// This module has its own copy of the table of settings, and `Settings` knows a setting by its address.
Settings in_own_table(const Settings& given) {
    Settings own;
    for (const auto& [setting, value] : given.values()) {
        own.set(setting->name, value);
    }
    return own;
}

void run_viewer(Stage stage, std::future<Device>& starting, const Options& options) {
    Warnings warnings(options.request, stage.model);
    Viewer viewer(std::move(stage));
    warnings.add(viewer.start(in_own_table(options.settings)));
    ViewerPanels panels(viewer);
    run_shell(viewer, panels, shell_options(starting, options));
    if (options.save_settings) {
        const SavedView view = viewer.saved_view();
        view.settings.save(*options.save_settings);
        if (!view.is_exact) {
            log_message(SavedView::inexact_notice);
        }
    }
}

void run_graffiti(Stage stage, std::future<Device>& starting, const Options& options) {
    const RenderJob job(stage, options.request_for(stage), default_window_size);
    Warnings(options.request, stage.model).add(job.warnings);
    stage.look = job.look;
    const CameraOptions& camera = options.request.camera;
    GraffitiOptions start{.yfov = camera.yfov.value_or(Walker::default_yfov),
                          .file = options.request.decals,
                          .recovery_folder = Recovery::default_folder(),
                          .restores_any = options.request.models.empty()};
    if (camera.name || camera.eye || camera.target) {
        start.camera = job.camera;
    }
    const ShellOptions shell = shell_options(starting, options);
    Graffiti graffiti(std::move(stage), start);
    GraffitiPanels panels(graffiti);
    try {
        run_shell(graffiti, panels, shell);
    } catch (...) {
        try {
            graffiti.flush();
        } catch (const std::exception& failure) {
            log_message("the latest paint could not be kept: " + printable(failure.what()));
        }
        throw;
    }
}

}  // namespace
}  // namespace bindery::app

void bindery_run_in_window(const bindery::app::Options& options) {
    using namespace bindery;
    std::future<Device> starting =
        std::async(std::launch::async, [&] { return Device::create(options.request.device); });
    const auto run = options.command == app::Command::View ? app::run_viewer : app::run_graffiti;
    run(app::open_stage(options), starting, options);
}
