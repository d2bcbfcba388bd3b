#include "asset/gltf/root.h"

#include <algorithm>

#include "asset/gltf/fields.h"

namespace bindery::asset {
namespace {

constexpr auto known_extensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",
});

bool is_known(std::string_view extension) {
    return std::ranges::find(known_extensions, extension) != known_extensions.end();
}

/// Later minor versions are compatible unless `minVersion` says otherwise.
void check_version(Json root) {
    const Json asset = root["asset"];
    if (!asset.is(Token::Kind::Object)) {
        asset.expected("the object that every glTF 2.0 file has; this is other JSON, or glTF 1.0", ErrorCode::NotGltf);
    }
    const Json version = asset["version"];
    if (!version) {
        version.expected("\"2.0\"", ErrorCode::NotGltf);
    }
    const std::string number = version.is(Token::Kind::String) ? version.label() : version.serialise();
    if (number.starts_with("1.") || number == "1") {
        throw Error(ErrorCode::NotGltf, "found glTF 1.0, expected glTF 2.0; gltf-pipeline can upgrade the file",
                    version.pointer());
    }
    if (!number.starts_with("2.") && number != "2") {
        version.expected("\"2.0\"", ErrorCode::NotGltf);
    }
    if (const Json minimum = asset["minVersion"]; minimum && minimum.string() != "2.0") {
        minimum.expected("\"2.0\", the version that Bindery reads", ErrorCode::NotGltf);
    }
}

std::string read_extension_name(Json json) {
    if (!json.is(Token::Kind::String)) {
        json.expected("an extension's name");
    }
    return json.label();
}

Lens read_lens(Json json) {
    Lens lens{.orthographic = json["type"].choice({"perspective", "orthographic"}) == 1};
    const Json extent = lens.orthographic ? json["orthographic"]["ymag"] : json["perspective"]["yfov"];
    if (lens.orthographic ? extent.number() == 0.0 : extent.number() <= 0.0) {
        extent.expected("a number above 0");
    }
    read_fields(json, lens);
    if (lens.znear && lens.zfar && *lens.zfar <= *lens.znear) {
        lens.zfar.reset();
    }
    return lens;
}

Light read_light(Json json) {
    Light light{.type = static_cast<LightType>(json["type"].choice({"directional", "point", "spot"}))};
    read_fields(json, light);
    light.inner_cone_angle = std::min(light.inner_cone_angle, light.outer_cone_angle);
    return light;
}

}  // namespace

Lists::Lists(const Document& document)
    : accessors(document.list("accessors")),
      animations(document.list("animations")),
      buffers(document.list("buffers")),
      buffer_views(document.list("bufferViews")),
      cameras(document.list("cameras")),
      images(document.list("images")),
      materials(document.list("materials")),
      meshes(document.list("meshes")),
      nodes(document.list("nodes")),
      samplers(document.list("samplers")),
      scenes(document.list("scenes")),
      skins(document.list("skins")),
      textures(document.list("textures")),
      lights(document.root().extension("KHR_lights_punctual")["lights"].elements()),
      variants(document.root().extension("KHR_materials_variants")["variants"].elements()) {}

AssetInfo read_header(const Document& document) {
    const Json root = document.root();
    check_version(root);
    AssetInfo info{.generator = root["asset"]["generator"].label(), .copyright = root["asset"]["copyright"].label()};
    info.extensions_required = document.list("extensionsRequired").map([](Json json, uint32_t) {
        if (!is_known(json.string())) {
            json.expected("only extensions that Bindery reads to be required", ErrorCode::UnsupportedExtension);
        }
        return json.label();
    });
    info.extensions_used =
        document.list("extensionsUsed").map([](Json json, uint32_t) { return read_extension_name(json); });
    std::ranges::remove_copy_if(info.extensions_used, std::back_inserter(info.extensions_ignored), is_known);
    for (const Json packet : root.extension("KHR_xmp_json_ld")["packets"].elements()) {
        info.xmp_packets.push_back(packet.serialise());
    }
    return info;
}

void read_short_lists(const Lists& lists, Model& model) {
    model.info.cameras.resize(lists.cameras.size());
    model.cameras = lists.cameras.map([&](Json json, uint32_t index) {
        model.info.cameras[index] = json["name"].label();
        return read_lens(json);
    });
    for (const Json light : lists.lights) {
        model.lights.push_back(read_light(light));
    }
    for (const Json variant : lists.variants) {
        model.info.variants.push_back(variant["name"].label());
    }
}

}  // namespace bindery::asset
