#include "asset/web/prefetch.h"

#include <algorithm>
#include <array>

#include "asset/gltf/container.h"
#include "asset/gltf/images.h"
#include "base/letter_case.h"
#include "base/web/browser.h"

namespace bindery::asset {
namespace {

/// Asks for all of a list's files at once, where loading would stop at the first that is missing.
void request_files(const List& list, const std::vector<bool>& wanted, Resources& resources) {
    list.map([&](Json json, uint32_t index) {
        const Json uri = json["uri"];
        try {
            if (wanted[index] && uri && !uri.string().starts_with("data:")) {
                resources.read(uri.string(), {});
            }
            return 1;
        } catch (const Error&) {
            return 0;
        }
    });
}

std::vector<bool> preferred_images(const Lists& lists, const std::vector<Texture>& textures) {
    std::vector<bool> preferred(lists.images.size());
    for (const Texture& texture : textures) {
        if (texture.sources.front() != none) {
            preferred[texture.sources.front()] = true;
        }
    }
    return preferred;
}

/// Whether the JSON may refer to another file or hold an image. A text search is far quicker than parsing.
bool may_have_resources(std::string_view json) {
    return std::ranges::any_of(std::array{"uri\"", "images\"", "\\u00"},
                               [&](std::string_view mark) { return json.find(mark) != std::string_view::npos; });
}

}  // namespace

void prefetch(const std::filesystem::path& model, const std::filesystem::path& asset_root) {
    WarningLog warnings;
    ModelFile file(read_bytes(model), model, {.asset_root = asset_root}, warnings);
    // Of the other formats, only PLY can name a file, in its header.
    constexpr size_t longest_header = size_t{1} << 16;
    const bool names_texture =
        file.format() == Format::Ply &&
        folded(as_text(file.content().span).substr(0, longest_header)).find("texturefile") != std::string::npos;
    if (file.format() != Format::Gltf && !names_texture) {
        return;
    }
    const Container& container = file.gltf();
    if (container.json.find("KHR_draco_mesh_compression") != std::string_view::npos) {
        bindery_need_codec("draco");
    }
    if (container.json.find("_meshopt_compression") != std::string_view::npos) {
        bindery_need_codec("meshopt");
    }
    if (!may_have_resources(container.json)) {
        return;
    }
    const Document document(container.json);
    const Lists lists(document, warnings);
    Resources& resources = file.resources();
    request_files(lists.buffers, std::vector(lists.buffers.size(), true), resources);
    if (lists.images.size() == 0) {
        return;
    }
    ParsedMaterials materials = read_materials(lists);
    request_files(lists.images, preferred_images(lists, materials.textures), resources);
    // An image that has not arrived would count as missing, and its fallback would be fetched too.
    if (bindery_is_waiting()) {
        return;
    }

    Binary binary{warnings};
    read_buffers(lists, container.binary, resources, binary);
    binary.budget.allow(file.input_bytes(), 0);
    read_buffer_views(lists, binary);
    Model parts;
    read_images(std::move(materials), lists, binary, file, {}, parts);
}

}  // namespace bindery::asset
