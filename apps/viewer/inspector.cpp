#include "viewer/inspector.h"

#include <glm/gtc/color_space.hpp>

#include "common/text.h"

namespace bindery::app {
namespace {

constexpr auto role_names = std::to_array<std::string_view>(
    {"Base colour", "Metallic and roughness", "Normal", "Occlusion", "Emissive", "Specular", "Specular colour",
     "Clearcoat", "Clearcoat roughness", "Clearcoat normal", "Sheen colour", "Sheen roughness", "Transmission",
     "Thickness", "Diffuse transmission", "Diffuse transmission colour", "Iridescence", "Iridescence thickness",
     "Anisotropy"});
static_assert(role_names.size() == static_cast<size_t>(TextureRole::Anisotropy) + 1);

constexpr auto material_colors = std::to_array<std::pair<const char*, Vec3 Material::*>>(
    {{"Emissive", &Material::emissive},
     {"Specular colour", &Material::specular_color},
     {"Sheen colour", &Material::sheen_color},
     {"Attenuation colour", &Material::attenuation_color},
     {"Diffuse transmission colour", &Material::diffuse_transmission_color}});

constexpr auto material_numbers =
    std::to_array<std::pair<const char*, float Material::*>>({{"Emissive strength", &Material::emissive_strength},
                                                              {"Normal scale", &Material::normal_scale},
                                                              {"Occlusion strength", &Material::occlusion_strength},
                                                              {"Alpha cutoff", &Material::alpha_cutoff},
                                                              {"IOR", &Material::ior},
                                                              {"Specular", &Material::specular},
                                                              {"Clearcoat", &Material::clearcoat},
                                                              {"Clearcoat roughness", &Material::clearcoat_roughness},
                                                              {"Sheen roughness", &Material::sheen_roughness},
                                                              {"Transmission", &Material::transmission},
                                                              {"Thickness", &Material::thickness},
                                                              {"Attenuation distance", &Material::attenuation_distance},
                                                              {"Dispersion", &Material::dispersion},
                                                              {"Diffuse transmission", &Material::diffuse_transmission},
                                                              {"Iridescence", &Material::iridescence},
                                                              {"Iridescence IOR", &Material::iridescence_ior},
                                                              {"Anisotropy", &Material::anisotropy},
                                                              {"Anisotropy rotation", &Material::anisotropy_rotation}});

/// As sRGB.
std::string hex_of(const Vec3& linear) {
    constexpr std::string_view digits = "0123456789abcdef";
    const glm::uvec3 bytes(255.0F * glm::convertLinearToSRGB(linear) + 0.5F);
    std::string text = "#";
    for (const uint32_t byte : {bytes.r, bytes.g, bytes.b}) {
        text += {digits[byte / 16], digits[byte % 16]};
    }
    return text;
}

}  // namespace

std::vector<Property> inspect(const Material& material) {
    const Material standard;
    std::vector<Property> listed{{"Base colour", hex_of(material.base_color)},
                                 {"Metallic", significant(material.metallic, 3)},
                                 {"Roughness", significant(material.roughness, 3)}};
    const auto add = [&](bool is_set, const char* key, const std::string& value) {
        if (is_set) {
            listed.push_back({key, value});
        }
    };
    add(material.alpha_mode != AlphaMode::Opaque, "Alpha mode",
        material.alpha_mode == AlphaMode::Mask ? "mask" : "blend");
    add(material.base_color.a != 1.0F, "Alpha", significant(material.base_color.a, 3));
    add(material.double_sided, "Double-sided", "yes");
    add(material.unlit, "Unlit", "yes");
    add(material.specular_glossiness, "Specular-glossiness", "yes");
    for (const auto& [key, member] : material_colors) {
        add(material.*member != standard.*member, key, hex_of(material.*member));
    }
    for (const auto& [key, member] : material_numbers) {
        add(material.*member != standard.*member, key, significant(material.*member, 3));
    }
    return listed;
}

Thumbnail inspect(const Scene& scene, const MaterialTexture& texture, uint32_t side) {
    const Image full = scene.image(texture.image);
    const uint32_t factor = (std::max(full.width, full.height) + side - 1) / side;
    Image small{(full.width + factor - 1) / factor, (full.height + factor - 1) / factor};
    for (uint32_t top = 0; top < full.height; top += factor) {
        for (uint32_t left = 0; left < full.width; left += factor) {
            const glm::uvec2 block = glm::min(glm::uvec2(full.width - left, full.height - top), factor);
            for (size_t channel = 0; channel < 4; ++channel) {
                uint64_t sum = 0;
                for (uint32_t i = 0; i < block.x * block.y; ++i) {
                    sum += full.pixels[4 * (size_t{top + i / block.x} * full.width + left + i % block.x) + channel];
                }
                small.pixels.push_back(static_cast<uint8_t>(sum / block.x / block.y));
            }
        }
    }
    return {std::move(small), std::string(role_names.at(static_cast<size_t>(texture.role))) + ", " +
                                  std::to_string(full.width) + " x " + std::to_string(full.height) +
                                  (texture.uv_set > 0 ? ", UV set " + std::to_string(texture.uv_set) : "")};
}

}  // namespace bindery::app
