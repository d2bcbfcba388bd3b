#include <algorithm>

#include "batch.h"
#include "camera_file.h"
#include "checksum.h"
#include "console/input_files.h"
#include "console/output.h"
#include "console/signals.h"
#include "console/warnings.h"
#include "progress.h"
#include "results_file.h"
#include "scheduler.h"
#include "workspace.h"

namespace bindery::batch {
namespace {

/// All but the workspace.
Plan plan_for(const app::JobOptions& pictures, const Options& options) {
    Plan plan{.pictures = pictures,
              .options = options,
              .settings_fingerprint = Fingerprint::of(pictures.settings),
              .program = program_identity()};
    if (!pictures.request.views.camera_file.empty()) {
        CameraFile file = CameraFile::load(pictures.request);
        plan.cameras = std::move(file.cameras);
        const auto pixels = [](const SizedCamera& view) { return view.size.pixels(); };
        plan.pictures.request.output.size = std::ranges::max(plan.cameras, {}, pixels).size;
        for (const std::filesystem::path& path : file.files) {
            plan.settings_fingerprint.add_file(path);
        }
    }
    FoundJobs found = find_jobs(options);
    app::Warnings(pictures.request).add(found.warnings);
    plan.jobs = std::move(found.jobs);
    return plan;
}

Workspace claim_jobs(const Plan& plan, const ResultsFile& results) {
    const std::filesystem::path& folder = plan.options.folder;
    std::error_code failure;
    create_directories(folder, failure);
    if (failure) {
        throw Error(ErrorCode::Io, "cannot write to the folder: " + failure.message(), {}, folder.string());
    }
    const Descriptor lock = results.open_locked();
    return {folder, plan.jobs};
}

}  // namespace

bool run(const app::JobOptions& pictures, const Options& options) {
    Plan plan = plan_for(pictures, options);
    const size_t all = plan.jobs.size();
    const ResultsFile results(options.folder);
    app::InputFiles(pictures).refuse_to_replace(results.path());
    if (!options.input_root) {
        results.keep_folders(plan.jobs);
    }
    const app::DeferredSignals signals;
    const Workspace workspace = claim_jobs(plan, results);
    plan.workspace = workspace.path();
    plan.jobs = results.unfinished(plan);

    Progress progress(plan.jobs.size());
    const auto on_record = [&](const std::string& line) {
        results.append(line);
        const Record record = Record::parse(line).value();
        progress.count(record);
        for (const Warning& warning : record.warnings) {
            progress.log_message(app::warning_line(warning));
        }
        if (!record.is_ok()) {
            progress.log_message(app::printable(record.error));
        }
    };
    run_jobs(plan, {.on_record = on_record,
                    .on_notice = [&](const std::string& message) { progress.log_message(message); },
                    .on_tick = [&] { progress.tick(); }});
    progress.log_message(progress.summary() + ", " + app::with_commas(all - plan.jobs.size()) + " already done; see " +
                         app::printable(results.path().string()));
    return progress.failed() == 0;
}

}  // namespace bindery::batch
