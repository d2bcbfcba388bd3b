#include "cli/commands.h"
#include "cli/output.h"
#include "foreman.h"
#include "ledger.h"
#include "progress.h"

namespace bindery::cli {
namespace {

/// All but the workspace.
batch::Plan plan_for(const Options& options) {
    batch::Plan plan{.options = options, .recipe = batch::Fingerprint::of(options)};
    if (options.batch.cameras) {
        const auto file = batch::CameraFile::load(*options.batch.cameras, {.yfov = options.yfov.value_or(Lens().yfov)});
        plan.cameras = file.cameras;
        plan.options.size = options.size ? options.size : file.size;
    }
    plan.jobs = batch::find_jobs(options.batch);
    return plan;
}

}  // namespace

bool run_batch(const Options& options) {
    batch::Plan plan = plan_for(options);
    const size_t all = plan.jobs.size();
    const batch::Workspace workspace(options.batch);
    const batch::Ledger ledger(options.batch.folder);
    plan.workspace = workspace.path();
    plan.jobs = ledger.unfinished(std::move(plan.jobs), plan.recipe, workspace);

    batch::Progress progress(plan.jobs.size());
    const auto on_record = [&](const std::string& line) {
        ledger.append(line);
        const batch::Record record = batch::Record::parse(line).value();
        progress.count(record.is_ok());
        if (!record.is_ok()) {
            progress.say(printable(record.error));
        }
    };
    batch::run_jobs(plan, {.on_record = on_record,
                           .on_notice = [&](const std::string& message) { progress.say(message); },
                           .on_tick = [&] { progress.tick(); }});
    progress.say(progress.summary() + ", " + app::with_commas(all - plan.jobs.size()) + " already done; see " +
                 printable(ledger.path().string()));
    return progress.failed() == 0;
}

}  // namespace bindery::cli
