#include "model_renderer.h"

#include <bindery/file.h>

#include <algorithm>

#include "checksum.h"
#include "common/stopwatch.h"
#include "console/output.h"
#include "console/save_queue.h"
#include "publish.h"

namespace bindery::batch {
namespace {

namespace fs = std::filesystem;

/// From the model's folder, so that a data set may move.
std::vector<std::string> relative_names(const std::vector<fs::path>& files, const fs::path& model) {
    std::vector<std::string> names;
    const fs::path folder = files.empty() ? fs::path() : resolved_path(model.parent_path());
    names.reserve(files.size());
    for (const fs::path& file : files) {
        names.push_back(file.lexically_proximate(folder).string());
    }
    return names;
}

}  // namespace

std::vector<Camera> ModelRenderer::cameras_for(const RenderJob& drawing, const Job& job) const {
    if (const ViewOptions& views = request_.views; views.count) {
        Subject subject = drawing.subject();
        if (views.layout == ViewLayout::Ring) {
            return drawing.ring_views(*views.count, [&](uint32_t /*view*/) { return subject; });
        }
        Fingerprint seed;
        seed.add(std::to_string(request_.look.trace.seed)).add(fs::path(job.input).filename().string());
        return drawing.sphere_views(seed.value(), *views.count, subject);
    }
    std::vector<Camera> cameras = plan_.cameras;
    for (Camera& camera : cameras) {
        camera = drawing.normalization.to_model(camera);
    }
    return cameras.empty() ? std::vector{drawing.camera} : cameras;
}

std::vector<SavedView> ModelRenderer::save_views(const RenderJob& drawing, const std::vector<Camera>& cameras,
                                                 const fs::path& staging, Timings& timings, app::Warnings& warnings) {
    std::vector<SavedView> views(cameras.size());
    std::atomic<double> save_ms = 0;
    const ImageFormat format = request_.output.format;
    const std::string extension = "." + (format == ImageFormat::Jpeg ? "jpg" : Setting::find("format").word(format));
    app::SaveQueue saves(8);
    for (size_t i = 0; i < cameras.size(); ++i) {
        const app::Stopwatch watch;
        RenderResult result = renderer_.render(drawing, cameras[i]);
        warnings.add(result.warnings);
        (i == 0 ? timings.first_view_ms : timings.other_views_ms) += watch.ms();
        views[i].camera = cameras[i];
        saves.add([&, i, result = std::move(result)] {
            const app::Stopwatch saving;
            const std::string name = app::padded(i, 4) + extension;
            for (const OutputFile& file : result.files(staging / name, request_.output.save)) {
                file.write(file.path);
                views[i].files.push_back(file.path.filename().string());
            }
            save_ms += saving.ms();
        });
    }
    saves.finish();
    timings.save_ms = save_ms;
    return views;
}

Record ModelRenderer::render(const Job& job, const fs::path& staging) {
    if (!job.problem.empty()) {
        throw Error(ErrorCode::Io, job.problem);
    }
    const app::Stopwatch watch;
    Record record{.input = job.input, .source = job.source, .folder = job.folder, .program = plan_.program};
    record.raster = Setting::find("raster").word(renderer_.options().raster);
    // Taken before the work, so that a file which changes meanwhile is drawn again next time.
    Fingerprint fingerprint = plan_.settings_fingerprint;
    fingerprint.add_file(job.input);
    request_.models = {job.input};
    Stage stage = Stage::open(StageSource::of(request_));
    RenderJob drawing(stage, request_);
    if (job.folder.empty()) {
        throw Error(ErrorCode::Io, "it was not there when the run began; run the command again");
    }
    app::Warnings warnings(request_, job.input, true);
    warnings.add(drawing.warnings);
    record.files = relative_names(app::files_named_by(stage.scene), job.input);
    record.source_checksum = checksum_of(job.input);
    record.fingerprint = fingerprint.add_files_beside(job.input, record.files).text();
    const std::vector<Camera> cameras = cameras_for(drawing, job);
    record.timings.load_ms = watch.ms();
    const app::Stopwatch metering;
    renderer_.meter(drawing, cameras.size(), [&](uint32_t view) { return cameras[view]; });
    record.exposure = *drawing.look.exposure;
    record.timings.first_view_ms = metering.ms();

    fs::create_directory(staging);
    const std::vector<SavedView> views = save_views(drawing, cameras, staging, record.timings, warnings);
    record.warnings = warnings.list();
    std::vector<fs::path> staged_files;
    const auto list = [&](const std::string& name) {
        record.outputs.push_back(job.folder + "/" + name);
        return staged_files.emplace_back(staging / name);
    };
    for (const SavedView& view : views) {
        std::ranges::for_each(view.files, list);
    }
    if (request_.output.aovs.id) {
        const OutputFile names = app::node_names_file(stage.scene, list(node_names_name));
        names.write(names.path);
    }
    save_file(list(transforms_name), transforms_json(drawing, views));
    record.outputs_checksum = checksum_of(staged_files);
    publish(staging, plan_.options.folder, job, app::InputFiles(plan_.pictures, stage));
    record.timings.total_ms = watch.ms();
    return record;
}

}  // namespace bindery::batch
