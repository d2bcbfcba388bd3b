#pragma once

#include <bindery/handles.h>
#include <bindery/math.h>

#include <string>
#include <vector>

namespace bindery {

enum class Wrap : uint8_t { Repeat, MirroredRepeat, ClampToEdge };
enum class Filter : uint8_t { Nearest, Linear };
enum class MipFilter : uint8_t { None, Nearest, Linear };

struct Sampler {
    Wrap wrap_u = Wrap::Repeat;
    Wrap wrap_v = Wrap::Repeat;
    Filter mag = Filter::Linear;
    Filter min = Filter::Linear;
    MipFilter mip = MipFilter::Linear;

    bool operator==(const Sampler&) const = default;
};

/// What a texture does for a material. Channels and colour spaces are as glTF and its extensions define them.
enum class TextureRole : uint8_t {
    BaseColor,
    MetallicRoughness,  ///< Specular and glossiness, where the material has `specular_glossiness`.
    Normal,
    Occlusion,
    Emissive,
    Specular,
    SpecularColor,
    Clearcoat,
    ClearcoatRoughness,
    ClearcoatNormal,
    SheenColor,
    SheenRoughness,
    Transmission,
    Thickness,
    DiffuseTransmission,
    DiffuseTransmissionColor,
    Iridescence,
    IridescenceThickness,
    Anisotropy,
};

inline constexpr uint32_t max_uv_sets = 4;

struct MaterialTexture {
    TextureRole role = TextureRole::BaseColor;
    ImageId image;
    Sampler sampler;
    uint32_t uv_set = 0;  ///< Below max_uv_sets.
    // KHR_texture_transform
    Vec2 offset{0.0F};
    float rotation = 0.0F;
    Vec2 scale{1.0F};

    bool operator==(const MaterialTexture&) const = default;
};

enum class AlphaMode : uint8_t { Opaque, Mask, Blend };

/// glTF's material with its extensions. Names, units and defaults are the specification's; colours are linear.
struct Material {
    std::string name;
    Vec4 base_color{1.0F};
    float metallic = 1.0F;
    float roughness = 1.0F;
    Vec3 emissive{0.0F};
    float emissive_strength = 1.0F;
    float normal_scale = 1.0F;
    float occlusion_strength = 1.0F;
    AlphaMode alpha_mode = AlphaMode::Opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false;
    /// KHR_materials_pbrSpecularGlossiness: `base_color` is the diffuse factor, `specular_color` the specular
    /// factor and `roughness` one minus the glossiness factor.
    bool specular_glossiness = false;

    float ior = 1.5F;
    float specular = 1.0F;
    Vec3 specular_color{1.0F};

    float clearcoat = 0.0F;
    float clearcoat_roughness = 0.0F;
    float clearcoat_normal_scale = 1.0F;

    Vec3 sheen_color{0.0F};
    float sheen_roughness = 0.0F;

    float transmission = 0.0F;
    float thickness = 0.0F;
    float attenuation_distance = std::numeric_limits<float>::infinity();
    Vec3 attenuation_color{1.0F};
    float dispersion = 0.0F;

    float diffuse_transmission = 0.0F;
    Vec3 diffuse_transmission_color{1.0F};

    float iridescence = 0.0F;
    float iridescence_ior = 1.3F;
    float iridescence_thickness_min = 100.0F;  ///< Nanometres.
    float iridescence_thickness_max = 400.0F;

    float anisotropy = 0.0F;
    float anisotropy_rotation = 0.0F;

    std::vector<MaterialTexture> textures;  ///< At most one for each role.

    bool operator==(const Material&) const = default;
};

}  // namespace bindery
