#include <algorithm>
#include <future>

#include "commands.h"
#include "console/signals.h"
#include "saving.h"
#include "sequence.h"
#include "startup.h"

namespace bindery::app {
namespace {

/// One table serves a whole sequence, so its name leaves out the frame's number.
std::filesystem::path node_names_path(const Options& options) {
    std::string stem = options.output->stem().string();
    if (options.request.sequence.is_wanted()) {
        std::erase(stem, '#');
        stem.erase(stem.find_last_not_of("-_.") + 1);
    }
    return options.output->parent_path() / (stem.empty() ? "id.json" : stem + ".id.json");
}

/// `files` are saved with it.
void save_still(RenderJob& job, JobRenderer& renderer, const Options& options, Warnings& warnings,
                std::vector<OutputFile> files) {
    renderer.meter(job, 1, [&](uint32_t /*view*/) { return job.camera; });
    const RenderResult result = renderer.render(job, job.camera);
    warnings.add(result.warnings);
    std::ranges::copy(result.files(*options.output, job.request.output.save), std::back_inserter(files));
    const DeferredSignals signals;
    save_together(files);
}

}  // namespace

void run_render(const Options& options) {
    check_output_folder(options);
    if (options.request.output.aovs.flow && !options.request.sequence.is_wanted()) {
        throw Error(ErrorCode::InvalidArgument,
                    "--aov flow goes from one frame to the next; expected a sequence, such as --turntable or --frames");
    }
    // The device starts while the file loads. If both fail, the fault in the input is the one reported.
    const Request& request = options.request;
    std::future<std::pair<Device, JobRenderer>> starting = std::async(std::launch::async, [&] {
        const Device device = Device::create(request.device);
        return std::pair(device, JobRenderer(device, request, false));
    });
    Stage stage = open_stage(options);
    RenderJob job(stage, options.request_for(stage));
    const InputFiles inputs(options, stage);
    std::vector<OutputFile> tables;
    if (request.output.aovs.id) {
        tables.push_back(node_names_file(stage.scene, node_names_path(options)));
        check_output(tables.back().path, inputs);
    }
    if (!request.sequence.is_wanted()) {
        check_output(*options.output, inputs);
        for (const std::filesystem::path& path : aov_paths(*options.output, request.output)) {
            check_output(path, inputs);
        }
    }
    Warnings warnings(request, stage.model);
    warnings.add(job.warnings);
    auto [device, renderer] = starting.get();
    report_cpu_driver(device, options);
    if (request.sequence.is_wanted()) {
        save_sequence(job, renderer, options, warnings, tables);
    } else {
        save_still(job, renderer, options, warnings, tables);
    }
}

}  // namespace bindery::app
