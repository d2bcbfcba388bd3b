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

/// Calls `use(views, first)` for each run of views that have one size, with the index of its first.
void for_each_size(std::span<SavedView> views, const std::function<void(std::span<SavedView>, size_t)>& use) {
    for (size_t first = 0, end = 0; first < views.size(); first = end) {
        while (end < views.size() && views[end].view.size == views[first].view.size) {
            ++end;
        }
        use(views.subspan(first, end - first), first);
    }
}

std::vector<Camera> cameras_of(std::span<const SavedView> views) {
    std::vector<Camera> cameras(views.size());
    std::ranges::transform(views, cameras.begin(), [](const SavedView& saved) { return saved.view.camera; });
    return cameras;
}

void write_in(const fs::path& folder, const OutputFile& file) {
    fs::create_directory((folder / file.path).parent_path());
    file.write(folder / file.path);
}

}  // namespace

std::vector<SavedView> ModelRenderer::views_for(const RenderJob& drawing, const Job& job) const {
    std::vector<SavedView> saved;
    for (SizedCamera view : plan_.cameras) {
        view.camera = drawing.normalization.to_model(view.camera);
        saved.push_back({std::move(view)});
    }
    std::vector<Camera> cameras(saved.empty() ? 1 : 0, drawing.camera);
    if (const ViewOptions& views = request_.views; views.count) {
        Subject subject = drawing.subject();
        Fingerprint seed;
        seed.add(std::to_string(request_.look.trace.seed)).add(fs::path(job.input).filename().string());
        cameras = views.layout == ViewLayout::Ring
                      ? drawing.ring_views(*views.count, [&](uint32_t /*view*/) { return subject; })
                      : drawing.sphere_views(seed.value(), *views.count, subject);
    }
    for (const Camera& camera : cameras) {
        saved.push_back({{camera, drawing.size}});
    }
    return saved;
}

void ModelRenderer::save_views(const RenderJob& drawing, std::span<SavedView> views, size_t first,
                               const fs::path& staging, Timings& timings, app::Warnings& warnings) {
    std::atomic<double> save_ms = 0;
    const OutputOptions& output = request_.output;
    const std::string extension =
        "." + (output.format == ImageFormat::Jpeg ? "jpg" : Setting::find("format").word(output.format));
    const std::vector<Camera> cameras = cameras_of(views);
    app::SaveQueue saves(8);
    app::Stopwatch watch;
    renderer_.render_views(drawing, {cameras, views.front().view.size}, [&](size_t i, RenderResult drawn) {
        warnings.add(drawn.warnings);
        (first + i == 0 ? timings.first_view_ms : timings.other_views_ms) += watch.ms();
        saves.add([&, i, result = std::move(drawn)] {
            const app::Stopwatch saving;
            for (const OutputFile& file :
                 result.files(staging / (app::padded(first + i, 4) + extension), output.save)) {
                file.write(file.path);
                views[i].files.push_back(file.path.filename().string());
            }
            save_ms += saving.ms();
        });
        watch = {};
    });
    saves.finish();
    timings.save_ms += save_ms;
}

std::vector<std::string> ModelRenderer::save_labels(const RenderJob& drawing, std::span<SavedView> views,
                                                    const fs::path& staging) {
    DataSet data(request_.output.labels);
    std::vector<std::string> names;
    const auto write = [&](const OutputFile& file) {
        write_in(staging, file);
        names.push_back(file.path.generic_string());
    };
    for_each_size(views, [&](std::span<SavedView> run, size_t first) {
        const std::vector<Camera> cameras = cameras_of(run);
        std::vector<LabelledView> labelled = renderer_.label_views(drawing, {cameras, run.front().view.size});
        for (size_t i = 0; i < run.size(); ++i) {
            std::ranges::for_each(data.add(run[i].files.front(), std::move(labelled[i])), write);
        }
        if (request_.output.labels.bop) {
            // BOP has its own names and formats for these, whatever else was asked for.
            RenderJob for_bop = drawing;
            for_bop.request.output = {.aovs = {.depth = true}};
            renderer_.render_views(for_bop, {cameras, run.front().view.size}, [&](size_t i, const RenderResult& drawn) {
                std::vector<OutputFile> files =
                    drawn.files(DataSet::picture_path(first + i), {.aov_format = AovFormat::Png16});
                files.back().path = DataSet::depth_path(first + i);
                std::ranges::for_each(files, write);
            });
        }
    });
    std::ranges::for_each(data.files(), write);
    return names;
}

Record ModelRenderer::render(const Job& job, const fs::path& staging) {
    if (!job.problem.empty()) {
        throw Error(ErrorCode::Io, job.problem);
    }
    const app::Stopwatch watch;
    Record record{.input = job.input, .source = job.source, .folder = job.folder, .program = plan_.program};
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
    std::vector<SavedView> views = views_for(drawing, job);
    record.timings.load_ms = watch.ms();
    const app::Stopwatch metering;
    renderer_.meter(drawing, views.size(), [&](uint32_t view) { return views[view].view.camera; });
    record.exposure = *drawing.look.exposure;
    record.timings.first_view_ms = metering.ms();

    fs::create_directory(staging);
    for_each_size(views, [&](std::span<SavedView> run, size_t first) {
        save_views(drawing, run, first, staging, record.timings, warnings);
    });
    record.raster = Setting::find("raster").word(renderer_.raster());
    const std::vector<std::string> label_files =
        request_.output.labels.any() ? save_labels(drawing, views, staging) : std::vector<std::string>();
    record.warnings = warnings.list();
    std::vector<fs::path> staged_files;
    const auto list = [&](const std::string& name) {
        record.outputs.push_back(job.folder + "/" + name);
        return staged_files.emplace_back(staging / name);
    };
    for (const SavedView& view : views) {
        std::ranges::for_each(view.files, list);
    }
    std::ranges::for_each(label_files, list);
    if (request_.output.aovs.id) {
        const OutputFile names = app::node_names_file(stage.scene, list(node_names_name));
        names.write(names.path);
    }
    save_file(list(transforms_name), transforms_json(drawing, views, label_files));
    record.outputs_checksum = checksum_of(staged_files);
    publish(staging, plan_.options.folder, job, app::InputFiles(plan_.pictures, stage));
    record.timings.total_ms = watch.ms();
    return record;
}

}  // namespace bindery::batch
