#include "asset/load.h"

#include <algorithm>

#include "asset/gltf/animations.h"
#include "asset/gltf/cesium_rtc.h"
#include "asset/gltf/extensions.h"
#include "asset/gltf/hierarchy.h"
#include "asset/gltf/images.h"
#include "asset/gltf/meshes.h"
#include "asset/gltf/nodes.h"
#include "asset/gltf/root.h"
#include "asset/limits.h"
#include "base/parallel.h"

namespace bindery {
namespace asset {
namespace {

namespace fs = std::filesystem;

void count_lists(const Lists& lists, AssetInfo& info) {
    info.nodes = lists.nodes.size();
    info.meshes = lists.meshes.size();
    info.materials = lists.materials.size();
    info.textures = lists.textures.size();
    info.images = lists.images.size();
    info.skins = lists.skins.size();
    info.lights = lists.lights.size();
}

/// Jobs that run side by side fill different members of the model.
Model read_model(ModelFile& file, const std::string& name, const LoadOptions& options, WarningLog& warnings) {
    const Container& container = file.gltf();
    const Document document(container.json);
    Model model{.info = read_header(document, warnings)};
    const Lists lists(document, warnings);
    count_lists(lists, model.info);

    Binary binary{warnings};
    binary.declares_restart = declares_primitive_restart(model.info.extensions_used);
    ParsedMaterials materials;
    std::vector<uint32_t> mesh_joints;
    std::vector<PendingDetail> pending_details;
    std::vector<ParsedAnimation> animations;
    const auto read_data = [&] {
        read_buffers(lists, container.binary, file.resources(), binary);
        binary.budget.allow(file.input_bytes(), options.max_decoded_bytes);
        read_buffer_views(lists, binary);
        read_accessors(lists, binary);
        mesh_joints = read_meshes(lists, binary, model);
        model.skins = read_skins(lists, binary);
    };
    parallel_invoke({
        read_data,
        [&] { animations = parse_animations(lists); },
        [&] { pending_details = read_nodes(document, lists, model); },
        [&] { materials = read_materials(lists); },
        [&] { read_short_lists(lists, model); },
    });

    const auto finish_motion = [&] {
        finish_nodes(pending_details, mesh_joints, binary, model);
        finish_animations(std::move(animations), binary, model);
        apply_cesium_rtc(document.root(), model);
        replace_empty_default_scene(model, warnings);
    };
    parallel_invoke({finish_motion, [&] { read_images(std::move(materials), lists, binary, file, name, model); }});

    if (!model.node_extras.empty()) {
        model.json = {std::as_bytes(std::span(container.json)), file.json_owner()};
    }
    warn_of_missing_uv_sets(model, warnings);
    model.info.warnings = warnings.list(name);
    model.info.files = file.resources().files();
    model.max_posed_bytes =
        options.max_decoded_bytes != 0 ? options.max_decoded_bytes : limits::posed_bytes.of(file.input_bytes());
    model.storage = binary.budget.take_storage();
    std::ranges::copy_if(binary.buffers, std::back_inserter(model.storage),
                         [](const Bytes& buffer) { return !buffer.span.empty(); });
    return model;
}

}  // namespace

Asset load_model(const Bytes& file, const fs::path& path, const LoadOptions& options,
                 const std::function<void(ModelFile&)>& use) {
    const std::string name = path.string();
    std::string entry;
    try {
        WarningLog warnings;
        ModelFile source(file, path, options, warnings);
        entry = source.entry();
        Asset asset(std::make_shared<const Model>(read_model(source, name, options, warnings)));
        if (use) {
            use(source);
        }
        return asset;
    } catch (const Error& error) {
        const std::string within = entry.empty() ? "" : "in " + quote(entry) + ": ";
        throw Error(error.code(), within + error.cause(), error.pointer(), name);
    } catch (const std::bad_alloc&) {
        throw Error(ErrorCode::OutOfMemory, "there is not enough memory to load the file", {}, name);
    }
}

}  // namespace asset

const AssetInfo& Asset::info() const {
    return model_->info;
}

Asset load(const std::filesystem::path& path, const LoadOptions& options) {
    return asset::load_model(asset::read_model_file(path), path, options);
}

Asset load(std::vector<std::byte> content, const LoadOptions& options) {
    return asset::load_model(Bytes::own(std::move(content)), {}, options);
}

}  // namespace bindery
