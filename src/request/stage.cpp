#include <bindery/error.h>
#include <bindery/file.h>
#include <bindery/stage.h>

#include <algorithm>

#include "base/parallel.h"

namespace bindery {
namespace {

constexpr std::string_view builtin_prefix = "builtin:";

/// It hangs from a node with the file's name.
void add_file(Scene& scene, const Asset& asset, const std::string& model, std::optional<uint32_t> scene_index = {}) {
    try {
        scene.add_model(asset, {.name = std::filesystem::path(model).filename().string(), .scene_index = scene_index});
    } catch (const Error& error) {
        throw error.in_file(model);
    }
}

Stage open_model(const std::string& model, const StageSource& source) {
    try {
        if (is_builtin(model) && source.make_builtin) {
            if (source.scene.value_or(0) != 0) {
                throw Error(ErrorCode::NotFound, "there is no scene " + std::to_string(*source.scene) + "; expected 0");
            }
            return source.make_builtin(model);
        }
        const Asset asset = load(model, source.load);
        if (source.more_models.empty()) {
            return {.scene = Scene(asset, source.scene), .info = asset.info()};
        }
        Stage stage{.info = asset.info()};
        add_file(stage.scene, asset, model, source.scene);
        return stage;
    } catch (const Error& error) {
        throw error.file().empty() ? error.in_file(model) : error;
    }
}

void add_decals(Scene& scene, const std::vector<Decal>& decals, const std::filesystem::path& file) {
    for (size_t i = 0; i < decals.size(); ++i) {
        try {
            scene.add_decal(decals[i]);
        } catch (const Error& error) {
            // What would be a caller's mistake is here a fault in the file.
            const bool is_misuse = error.code() == ErrorCode::InvalidArgument || error.code() == ErrorCode::NotFound;
            throw Error(is_misuse ? ErrorCode::Malformed : error.code(), error.what(), "/decals/" + std::to_string(i),
                        file.string());
        }
    }
}

/// Opens the model that a decal file names.
Stage open_painted(const std::string& model, const StageSource& source) {
    try {
        const std::filesystem::path root =
            source.decal_root.empty() ? resolved_path(source.decals).parent_path() : resolved_path(source.decal_root);
        if (source.confines_model && !(is_builtin(model) && source.make_builtin) &&
            !is_within(resolved_path(model), root)) {
            throw Error(ErrorCode::ForbiddenUri, "the model lies outside " + root.string() +
                                                     "; give it as MODEL, or name another folder with --asset-root");
        }
        return open_model(model, source);
    } catch (const Error& error) {
        throw Error(error.code(), error.what(), "/model", source.decals.string());
    }
}

Stage open_models(StageSource source) {
    if (DecalFile::is_archive(source.model) && source.decals.empty()) {
        source.decals = std::exchange(source.model, {});
        source.decal_root.clear();
    }
    const DecalFile paint = source.decals.empty() ? DecalFile() : DecalFile::load(source.decals, source.decal_root);
    const bool from_file = source.model.empty() && !paint.model.empty();
    std::string model = source.model.empty() ? source.default_model : source.model;
    if (from_file) {
        model = is_builtin(paint.model)
                    ? paint.model
                    : (resolved_path(source.decals).parent_path() / paint.model).lexically_normal().string();
    }
    if (model.empty()) {
        throw Error(ErrorCode::InvalidArgument, "expected a model, or a decal file that names one");
    }
    Stage stage = from_file ? open_painted(model, source) : open_model(model, source);
    for (const std::string& file : source.more_models) {
        add_file(stage.scene, load(file, source.load), file);
    }
    stage.model = model;
    stage.more_models = source.more_models;
    stage.load = source.load;
    stage.scene_index = source.scene;
    stage.decals = source.decals;
    stage.decal_extras = paint.extras;
    add_decals(stage.scene, paint.decals, source.decals);
    return stage;
}

}  // namespace

bool is_builtin(std::string_view model) {
    return model.starts_with(builtin_prefix);
}

std::vector<Warning> load_warnings(const Scene& scene) {
    std::vector<Warning> all;
    for (const ModelId each : scene.models()) {
        std::ranges::copy(scene.asset(each).info().warnings, std::back_inserter(all));
    }
    return all;
}

std::string Stage::name() const {
    return is_builtin(model) ? model.substr(builtin_prefix.size()) : std::filesystem::path(model).filename().string();
}

std::string Stage::absolute_model() const {
    // The model's own name stays: if it is a link, its files are looked for beside the link.
    const std::filesystem::path path(model);
    return is_builtin(model) ? model : (resolved_path(path.parent_path()) / path.filename()).string();
}

std::string Stage::model_relative_to(const std::filesystem::path& decal_file) const {
    if (is_builtin(model)) {
        return model;
    }
    const std::string relative = std::filesystem::path(absolute_model())
                                     .lexically_proximate(resolved_path(decal_file).parent_path())
                                     .generic_string();
    return is_builtin(relative) ? "./" + relative : relative;
}

StageSource StageSource::of(const Request& request) {
    const bool has_model = !request.models.empty();
    return {.model = has_model ? request.models.front() : "",
            .more_models = {request.models.begin() + (has_model ? 1 : 0), request.models.end()},
            .load = request.load,
            .scene = request.scene,
            .decals = request.decals,
            .decal_root = request.load.asset_root,
            .confines_model = true,
            .panorama = request.panorama};
}

Stage Stage::open(const StageSource& source) {
    if (source.panorama.empty()) {
        return open_models(source);
    }
    Stage stage;
    Environment light = Environment::none();
    parallel_for(2, 1, [&](size_t begin, size_t end) {
        if (begin == 0) {
            stage = open_models(source);
        }
        if (end == 2) {
            light = Environment::panorama(HdrImage::load(source.panorama));
        }
    });
    stage.look.environment = light;
    return stage;
}

}  // namespace bindery
