#pragma once

#include <map>
#include <optional>
#include <string>

#include "asset/import/mesh_data.h"

namespace bindery::asset {

/// The two chunks of a GLB file.
struct GlbChunks {
    Bytes json;
    Bytes binary;
};

/// Builds the text of a JSON object, or of an array.
class JsonText {
public:
    static JsonText array() { return JsonText("[]"); }
    JsonText() = default;

    /// `value` is JSON text. An array's items have no key.
    JsonText& add(std::string_view key, std::string_view value);
    JsonText& add(std::string_view value);
    /// These leave out what is empty, as glTF asks.
    JsonText& add(std::string_view key, const JsonText& value);
    JsonText& add_string(std::string_view key, std::string_view value);
    JsonText& add_indices(std::string_view key, std::span<const uint32_t> values);
    /// NaN and infinity become 0.
    JsonText& add_number(std::string_view key, double value);
    JsonText& add_numbers(std::string_view key, std::span<const double> values);
    JsonText& add_numbers(std::string_view key, std::initializer_list<double> values);

    uint32_t size() const { return size_; }
    const std::string& text() const { return text_; }

private:
    explicit JsonText(std::string brackets) : text_(std::move(brackets)) {}

    std::string text_ = "{}";
    uint32_t size_ = 0;
};

/// Builds a valid glTF file from what an importer finds. Functions return the index of what they add.
class GltfWriter {
public:
    struct TextureUse {
        uint32_t texture = 0;
        uint32_t uv_set = 0;
    };

    /// By default a light grey plastic. It is double-sided, as other formats promise no winding.
    struct Material {
        std::string name;
        Vec4 color{0.6F, 0.6F, 0.6F, 1.0F};  ///< Linear.
        Vec3 emissive{0.0F};
        float metallic = 0.0F;
        float roughness = 0.5F;
        const char* alpha_mode = nullptr;  ///< By default BLEND if `color` is not opaque.
        bool is_unlit = false;
        std::optional<TextureUse> color_texture;
        std::optional<TextureUse> metallic_roughness_texture;
        std::optional<TextureUse> normal_texture;
        std::optional<TextureUse> emissive_texture;
    };

    struct Primitive {
        MeshData data;
        uint32_t material = 0;
    };

    struct Node {
        std::string name;
        std::optional<uint32_t> parent;
        DMat4 matrix{1.0};  ///< Shear, which glTF forbids, is dropped.
        std::optional<uint32_t> mesh;
        std::optional<uint32_t> skin;
        bool is_visible = true;
        JsonText extras;
    };

    GltfWriter(std::string_view format, WarningLog& warnings) : format_(format), warnings_(warnings) {}

    /// An encoded image. Only PNG and JPEG are valid glTF; `convert` encodes the others again.
    uint32_t add_texture(const Bytes& image, bool clamps = false);
    /// Equal materials are one.
    uint32_t add_material(const Material& material);
    /// The material for a mesh whose file gives none, which lets its vertex colours show as they are.
    uint32_t add_default_material(const MeshData& mesh);
    /// Repairs the primitives first. There is no mesh if they draw nothing.
    std::optional<uint32_t> add_mesh(std::string_view name, std::vector<Primitive> primitives);
    uint32_t add_node(Node node);
    Node& node(uint32_t index) { return nodes_[index]; }

    /// An accessor of floats for a skin or an animation. One of scalars is taken for times, and has its bounds.
    uint32_t add_floats(std::span<const float> values, uint32_t components);
    /// An entry of "skins" or "animations".
    uint32_t add(const std::string& list, const JsonText& entry);

    /// Throws ErrorCode::Malformed if there is no mesh.
    GlbChunks finish();

private:
    uint32_t add_view(const Bytes& bytes, int target);
    uint32_t add_accessor(const Bytes& bytes, size_t count, int component, uint32_t components, int target,
                          JsonText more = {});
    uint32_t add_positions(const Array<Vec3>& positions);
    JsonText primitive_json(const Primitive& primitive);
    void add_nodes();

    std::string format_;
    WarningLog& warnings_;
    std::map<std::string, JsonText> lists_;
    std::map<std::string, uint32_t> materials_;  ///< By their JSON.
    std::vector<Node> nodes_;
    std::vector<Bytes> views_;
    uint64_t binary_size_ = 0;
    bool has_unlit_ = false;
};

}  // namespace bindery::asset
