#include "importers/assimp/materials.h"

#include <cmath>

namespace bindery::importer {
namespace {

struct TextureSlot {
    std::string path;  ///< Empty if there is no texture.
    uint32_t uv_set = 0;
    bool clamps = false;

    std::optional<GltfWriter::TextureUse> use(std::optional<uint32_t> texture) const {
        return texture ? std::optional(GltfWriter::TextureUse{*texture, uv_set}) : std::nullopt;
    }
};

/// The first of these kinds that the material has.
TextureSlot slot_of(const aiMaterial& material, std::initializer_list<aiTextureType> kinds, size_t uv_sets) {
    for (const aiTextureType kind : kinds) {
        aiString path;
        uint32_t uv_set = 0;
        std::array<aiTextureMapMode, 3> wraps{};
        if (material.GetTexture(kind, 0, &path, nullptr, &uv_set, nullptr, nullptr, wraps.data()) == AI_SUCCESS) {
            return {path.C_Str(), uv_set < uv_sets ? uv_set : 0, wraps[0] == aiTextureMapMode_Clamp};
        }
    }
    return {};
}

template <class Value>
Value property_or(const aiMaterial& material, const char* key, unsigned kind, unsigned index, const Value& fallback) {
    Value value = fallback;
    return material.Get(key, kind, index, value) == AI_SUCCESS ? value : fallback;
}

/// A Blinn-Phong lobe with the exponent n is as wide as GGX with alpha^2 = 2 / (n + 2) (Walter et al. 2007).
float roughness_of(const aiMaterial& source) {
    const aiColor3D specular = property_or(source, AI_MATKEY_COLOR_SPECULAR, aiColor3D(1));
    const float exponent = property_or(source, AI_MATKEY_SHININESS, 30.0F);
    const float from_exponent = specular.IsBlack() ? 1 : std::pow(2 / (std::max(exponent, 0.0F) + 2), 0.25F);
    return property_or(source, AI_MATKEY_ROUGHNESS_FACTOR, from_exponent);
}

}  // namespace

void Materials::add_textures(const aiMaterial& source, size_t uv_sets, GltfWriter::Material& material) {
    const TextureSlot color = slot_of(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}, uv_sets);
    const TextureSlot opacity = slot_of(source, {aiTextureType_OPACITY}, uv_sets);
    if (!textures_.exists(opacity.path)) {
        material.color_texture = color.use(textures_.add(color.path, color.clamps));
    } else if (const std::optional<uint32_t> both = textures_.add_with_alpha(color.path, opacity.path, color.clamps)) {
        material.color_texture = color.use(both);
        material.color.a = 1;
        const Textures::Alpha alpha = textures_.alpha_of(*both);
        material.alpha_mode = alpha == Textures::Alpha::Opaque   ? nullptr
                              : alpha == Textures::Alpha::CutOut ? "MASK"
                                                                 : "BLEND";
    }
    // In the programs that write these formats a texture replaces the colour, which they save as it was, even black.
    if (textures_.exists(color.path)) {
        material.color = Vec4(1, 1, 1, material.color.a);
    }

    const TextureSlot metallic = slot_of(source, {aiTextureType_METALNESS}, uv_sets);
    const TextureSlot roughness = slot_of(source, {aiTextureType_DIFFUSE_ROUGHNESS}, uv_sets);
    material.metallic_roughness_texture =
        roughness.use(textures_.add_metallic_roughness(metallic.path, roughness.path, roughness.clamps));
    material.metallic = textures_.exists(metallic.path) ? 1 : material.metallic;
    material.roughness = textures_.exists(roughness.path) ? 1 : material.roughness;

    const TextureSlot normal =
        slot_of(source, {aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS, aiTextureType_HEIGHT}, uv_sets);
    if (textures_.is_normal_map(normal.path)) {
        material.normal_texture = normal.use(textures_.add(normal.path, normal.clamps));
    }
    const TextureSlot emissive = slot_of(source, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}, uv_sets);
    material.emissive_texture = emissive.use(textures_.add(emissive.path, emissive.clamps));
    material.emissive = material.emissive_texture ? Vec3(1) : material.emissive;
}

uint32_t Materials::find(uint32_t index, const MeshData& mesh) {
    const aiMaterial& source = *scene_.mMaterials[index];
    const std::string name = source.GetName().C_Str();
    if (name == AI_DEFAULT_MATERIAL_NAME && source.GetTextureCount(aiTextureType_DIFFUSE) == 0) {
        return job_.writer.add_default_material(mesh);
    }
    aiColor4D color = property_or(source, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(0.6F, 0.6F, 0.6F, 1));
    color = property_or(source, AI_MATKEY_BASE_COLOR, color);
    const float opacity = property_or(source, AI_MATKEY_OPACITY, 1.0F);
    const aiColor3D emissive = property_or(source, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0));
    // Exporters disagree on which end of the scale is opaque, and nobody means to save an invisible surface.
    GltfWriter::Material material{.name = name,
                                  .color = {color.r, color.g, color.b, opacity > 0 ? opacity : 1},
                                  .emissive = {emissive.r, emissive.g, emissive.b},
                                  .metallic = property_or(source, AI_MATKEY_METALLIC_FACTOR, 0.0F),
                                  .roughness = roughness_of(source)};
    if (!mesh.uvs.empty()) {
        add_textures(source, mesh.uvs.size(), material);
    }
    return job_.writer.add_material(material);
}

}  // namespace bindery::importer
