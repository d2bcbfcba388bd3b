#include "importers/3mf/properties.h"

#include <charconv>

namespace bindery::importer {
namespace {

/// From #RRGGBB or #RRGGBBAA, in sRGB.
Vec4 parse_color(std::string_view code) {
    Vec4 color(0.8F, 0.8F, 0.8F, 1);
    for (size_t channel = 0; channel < 4 && 3 + 2 * channel <= code.size(); ++channel) {
        uint8_t value = 0;
        std::from_chars(&code[1 + 2 * channel], &code[1 + 2 * channel] + 2, value, 16);
        color[static_cast<int>(channel)] = static_cast<float>(value) / 255;
    }
    return color;
}

uint32_t add_base_material(GltfWriter& writer, const pugi::xml_node& base) {
    const Vec4 srgb = parse_color(base.attribute("displaycolor").value());
    // Some slicers write an alpha of 0 for an opaque colour.
    return writer.add_material({.name = base.attribute("name").value(),
                                .color = {asset::linear_from_srgb(srgb.r), asset::linear_from_srgb(srgb.g),
                                          asset::linear_from_srgb(srgb.b), srgb.a > 0 ? srgb.a : 1}});
}

PropertyGroup read_group(GltfWriter& writer, const pugi::xml_node& resource,
                         const std::map<uint32_t, uint32_t>& textures) {
    PropertyGroup group;
    for (const pugi::xml_node& entry : resource.children()) {
        if (const std::string_view kind = local_name(entry.name()); kind == "base") {
            group.materials.push_back(add_base_material(writer, entry));
        } else if (kind == "color") {
            group.colors.push_back(asset::vertex_color(Vec4(Vec3(parse_color(entry.attribute("color").value())), 1)));
        } else if (kind == "tex2coord") {
            group.uvs.emplace_back(entry.attribute("u").as_float(), 1 - entry.attribute("v").as_float());
        }
    }
    if (!group.colors.empty()) {
        group.materials = {writer.add_material({.color = Vec4(1)})};
    } else if (const auto texture = textures.find(resource.attribute("texid").as_uint());
               texture != textures.end() && !group.uvs.empty()) {
        group.materials = {writer.add_material({.color = Vec4(1), .color_texture = {{texture->second}}})};
    }
    return group;
}

}  // namespace

std::map<uint32_t, PropertyGroup> read_property_groups(ImportJob& job, const pugi::xml_node& resources,
                                                       const std::function<Bytes(std::string_view)>& read) {
    std::map<uint32_t, uint32_t> textures;
    std::map<uint32_t, PropertyGroup> groups;
    // A resource comes before those that refer to it.
    for (const pugi::xml_node& resource : resources.children()) {
        const uint32_t id = resource.attribute("id").as_uint();
        if (local_name(resource.name()) == "texture2d") {
            try {
                if (const Bytes image = read(resource.attribute("path").value()); !image.span.empty()) {
                    textures[id] = job.writer.add_texture(image, attribute_named(resource, "tilestyleu") == "clamp");
                }
            } catch (const Error& error) {
                job.warnings.add("missing-image", "", error.cause());
            }
        } else if (PropertyGroup group = read_group(job.writer, resource, textures); !group.materials.empty()) {
            groups[id] = std::move(group);
        }
    }
    return groups;
}

}  // namespace bindery::importer
