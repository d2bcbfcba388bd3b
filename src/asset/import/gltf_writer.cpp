#include "asset/import/gltf_writer.h"

#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "asset/json/json.h"
#include "base/rounding.h"

namespace bindery::asset {
namespace {

// glTF's component types and buffer view targets.
constexpr int gl_unsigned_short = 5123;
constexpr int gl_unsigned_int = 5125;
constexpr int gl_float = 5126;
constexpr int no_target = 0;
constexpr int array_buffer = 34962;
constexpr int element_array_buffer = 34963;

std::string number_text(double value) {
    return text("{}", std::isfinite(value) ? value : 0.0);
}

void add_texture_use(JsonText& json, std::string_view key, const std::optional<GltfWriter::TextureUse>& use) {
    if (use) {
        json.add(key, JsonText().add_number("index", use->texture).add_number("texCoord", use->uv_set));
    }
}

/// As translation, rotation and scale, which animations need.
void add_transform(JsonText& json, const DMat4& matrix) {
    glm::dmat3 axes(matrix);
    if (DVec3(matrix[3]) != DVec3(0)) {
        json.add_numbers("translation", {matrix[3].x, matrix[3].y, matrix[3].z});
    }
    const double mirror = glm::determinant(axes) < 0 ? -1 : 1;
    const DVec3 scale(mirror * glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::length(scale - DVec3(1)) > 1e-9) {
        json.add_numbers("scale", {scale.x, scale.y, scale.z});
    }
    axes = {axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z};
    const glm::dquat rotation = glm::normalize(glm::quat_cast(axes));
    // A scale of zero makes this NaN.
    if (std::abs(rotation.x) + std::abs(rotation.y) + std::abs(rotation.z) > 0) {
        json.add_numbers("rotation", {rotation.x, rotation.y, rotation.z, rotation.w});
    }
}

}  // namespace

JsonText& JsonText::add(std::string_view value) {
    const char close = text_.back();
    text_.pop_back();
    text_.append(size_++ > 0 ? "," : "").append(value).push_back(close);
    return *this;
}

JsonText& JsonText::add(std::string_view key, std::string_view value) {
    return add(json_string(valid_utf8(key)).append(":").append(value));
}

JsonText& JsonText::add(std::string_view key, const JsonText& value) {
    return value.size() == 0 ? *this : add(key, value.text());
}

JsonText& JsonText::add_string(std::string_view key, std::string_view value) {
    return value.empty() ? *this : add(key, json_string(valid_utf8(value)));
}

JsonText& JsonText::add_indices(std::string_view key, std::span<const uint32_t> values) {
    return add_numbers(key, std::vector<double>(values.begin(), values.end()));
}

JsonText& JsonText::add_number(std::string_view key, double value) {
    return add(key, number_text(value));
}

JsonText& JsonText::add_numbers(std::string_view key, std::span<const double> values) {
    JsonText list = array();
    for (const double value : values) {
        list.add(number_text(value));
    }
    return add(key, list);
}

JsonText& JsonText::add_numbers(std::string_view key, std::initializer_list<double> values) {
    return add_numbers(key, std::span(values));
}

uint32_t GltfWriter::add(const std::string& list, const JsonText& entry) {
    return lists_.try_emplace(list, JsonText::array()).first->second.add(entry.text()).size() - 1;
}

uint32_t GltfWriter::add_view(const Bytes& bytes, int target) {
    JsonText view;
    view.add("buffer", "0")
        .add("byteOffset", text("{}", binary_size_))
        .add("byteLength", text("{}", bytes.span.size()));
    if (target != no_target) {
        view.add_number("target", target);
    }
    views_.push_back(bytes);
    binary_size_ += align_up(bytes.span.size(), size_t{4});
    return add("bufferViews", view);
}

uint32_t GltfWriter::add_accessor(const Bytes& bytes, size_t count, int component, uint32_t components, int target,
                                  JsonText more) {
    more.add_number("bufferView", add_view(bytes, target)).add("count", text("{}", count));
    more.add_number("componentType", component);
    more.add_string("type", components == 1 ? "SCALAR" : components == 16 ? "MAT4" : text("VEC{}", components));
    return add("accessors", more);
}

uint32_t GltfWriter::add_floats(std::span<const float> values, uint32_t components) {
    const auto finite =
        Array<float>::generate(values.size(), [&](size_t i) { return std::isfinite(values[i]) ? values[i] : 0; });
    JsonText bounds;
    if (components == 1) {
        bounds.add_numbers("min", {std::ranges::min(finite)}).add_numbers("max", {std::ranges::max(finite)});
    }
    return add_accessor(finite.bytes(), values.size() / components, gl_float, components, no_target, bounds);
}

uint32_t GltfWriter::add_positions(const Array<Vec3>& positions) {
    const auto scan = [&](size_t begin, size_t end) {
        Bounds bounds;
        std::for_each(positions.begin() + begin, positions.begin() + end,
                      [&](const Vec3& at) { bounds.add(DVec3(at)); });
        return bounds;
    };
    const Bounds box = parallel_reduce(positions.size(), import_grain, scan, [](Bounds a, const Bounds& b) {
        a.add(b);
        return a;
    });
    // Adding 0 removes the sign of -0, which would depend on the order of threads.
    const DVec3 low = box.min + 0.0;
    const DVec3 high = box.max + 0.0;
    return add_accessor(
        positions.bytes(), positions.size(), gl_float, 3, array_buffer,
        JsonText().add_numbers("min", {low.x, low.y, low.z}).add_numbers("max", {high.x, high.y, high.z}));
}

uint32_t GltfWriter::add_texture(const Bytes& image, bool clamps) {
    const char* type = as_text(image.span).starts_with("\xFF\xD8") ? "image/jpeg" : "image/png";
    JsonText texture;
    texture.add_number(
        "source",
        add("images", JsonText().add_number("bufferView", add_view(image, no_target)).add_string("mimeType", type)));
    if (clamps) {
        constexpr int clamp_to_edge = 33071;
        texture.add_number(
            "sampler",
            add("samplers", JsonText().add_number("wrapS", clamp_to_edge).add_number("wrapT", clamp_to_edge)));
    }
    return add("textures", texture);
}

uint32_t GltfWriter::add_material(const Material& material) {
    const Vec4& color = material.color;
    JsonText base;
    base.add_numbers("baseColorFactor",
                     {unit_interval(color.r), unit_interval(color.g), unit_interval(color.b), unit_interval(color.a)});
    base.add_number("metallicFactor", unit_interval(material.metallic))
        .add_number("roughnessFactor", unit_interval(material.roughness));
    add_texture_use(base, "baseColorTexture", material.color_texture);
    add_texture_use(base, "metallicRoughnessTexture", material.metallic_roughness_texture);

    JsonText json;
    json.add_string("name", material.name).add("pbrMetallicRoughness", base).add("doubleSided", "true");
    add_texture_use(json, "normalTexture", material.normal_texture);
    add_texture_use(json, "emissiveTexture", material.emissive_texture);
    if (const Vec3& light = material.emissive; light != Vec3(0)) {
        json.add_numbers("emissiveFactor", {unit_interval(light.r), unit_interval(light.g), unit_interval(light.b)});
    }
    if (material.alpha_mode != nullptr || color.a < 1) {
        json.add_string("alphaMode", material.alpha_mode != nullptr ? material.alpha_mode : "BLEND");
    }
    if (material.is_unlit) {
        has_unlit_ = true;
        json.add("extensions", R"({"KHR_materials_unlit":{}})");
    }
    const auto [known, is_new] = materials_.try_emplace(json.text(), materials_.size());
    if (is_new) {
        add("materials", json);
    }
    return known->second;
}

uint32_t GltfWriter::add_default_material(const MeshData& mesh) {
    Material material;
    if (!mesh.colors.empty()) {
        material.color = Vec4(1);
        // A scan's colours already hold its light, and are dull if they also reflect ours.
        material.roughness = 1;
        material.is_unlit = mesh.topology != Topology::Triangles;
    } else if (mesh.topology != Topology::Triangles && mesh.normals.empty()) {
        material.color = Vec4(Vec3(0.15F), 1);  // to show on white and on black
    }
    return add_material(material);
}

JsonText GltfWriter::primitive_json(const Primitive& primitive) {
    const MeshData& mesh = primitive.data;
    JsonText attributes;
    const auto attribute = [&](std::string_view name, const auto& values, int type, uint32_t components,
                               JsonText more = {}) {
        if (!values.empty()) {
            attributes.add_number(
                name, add_accessor(values.bytes(), values.size(), type, components, array_buffer, std::move(more)));
        }
    };
    attributes.add_number("POSITION", add_positions(mesh.positions));
    attribute("NORMAL", mesh.normals, gl_float, 3);
    for (size_t set = 0; set < mesh.uvs.size(); ++set) {
        attribute(text("TEXCOORD_{}", set), mesh.uvs[set], gl_float, 2);
    }
    attribute("COLOR_0", mesh.colors, gl_unsigned_short, 4, JsonText().add("normalized", "true"));
    attribute("JOINTS_0", mesh.joints, gl_unsigned_short, 4);
    attribute("WEIGHTS_0", mesh.weights, gl_float, 4);

    JsonText json;
    json.add("attributes", attributes).add_number("material", primitive.material);
    if (mesh.topology != Topology::Triangles) {
        json.add_number("mode", mesh.topology == Topology::Lines ? 1 : 0);
    }
    if (!mesh.indices.empty()) {
        json.add_number("indices", add_accessor(mesh.indices.bytes(), mesh.indices.size(), gl_unsigned_int, 1,
                                                element_array_buffer));
    }
    JsonText targets = JsonText::array();
    for (const Array<Vec3>& target : mesh.morph_targets) {
        targets.add(JsonText().add_number("POSITION", add_positions(target)).text());
    }
    return json.add("targets", targets);
}

std::optional<uint32_t> GltfWriter::add_mesh(std::string_view name, std::vector<Primitive> primitives) {
    JsonText list = JsonText::array();
    for (Primitive& primitive : primitives) {
        if (primitive.data.repair(warnings_)) {
            list.add(primitive_json(primitive).text());
        }
    }
    if (list.size() == 0) {
        return std::nullopt;
    }
    return add("meshes", JsonText().add_string("name", name).add("primitives", list));
}

uint32_t GltfWriter::add_node(Node node) {
    nodes_.push_back(std::move(node));
    return nodes_.size() - 1;
}

void GltfWriter::add_nodes() {
    // The last list is the scene's.
    std::vector<std::vector<uint32_t>> children(nodes_.size() + 1);
    for (uint32_t index = 0; index < nodes_.size(); ++index) {
        children[nodes_[index].parent.value_or(nodes_.size())].push_back(index);
    }
    for (size_t index = 0; index < nodes_.size(); ++index) {
        const Node& node = nodes_[index];
        JsonText json;
        json.add_string("name", node.name).add_indices("children", children[index]).add("extras", node.extras);
        add_transform(json, node.matrix);
        if (node.mesh) {
            json.add_number("mesh", *node.mesh);
        }
        if (node.mesh && node.skin) {
            json.add_number("skin", *node.skin);
        }
        if (!node.is_visible) {
            json.add("extensions", R"({"KHR_node_visibility":{"visible":false}})");
        }
        add("nodes", json);
    }
    add("scenes", JsonText().add_indices("nodes", children.back()));
}

GlbChunks GltfWriter::finish() {
    if (!lists_.contains("meshes")) {
        fail(ErrorCode::Malformed, "found no geometry in the {} file", format_);
    }
    add_nodes();
    add("buffers", JsonText().add("byteLength", text("{}", binary_size_)));
    JsonText extensions = JsonText::array();
    if (has_unlit_) {
        extensions.add(R"("KHR_materials_unlit")");
    }
    if (!std::ranges::all_of(nodes_, &Node::is_visible)) {
        extensions.add(R"("KHR_node_visibility")");
    }
    JsonText root;
    root.add("asset", JsonText().add_string("version", "2.0").add_string("generator", "Bindery, from " + format_));
    root.add("extensionsUsed", extensions).add("scene", "0");
    for (const auto& [name, list] : lists_) {
        root.add(name, list);
    }

    std::vector<size_t> offsets{0};
    for (const Bytes& view : views_) {
        offsets.push_back(offsets.back() + align_up(view.span.size(), size_t{4}));
    }
    const Array<std::byte> binary(offsets.back());
    parallel_for_each(views_.size(), 1, [&](size_t i) {
        const Bytes view = std::move(views_[i]);
        std::byte* start = binary.begin() + offsets[i];
        parallel_for(view.span.size(), size_t{2} << 20, [&](size_t begin, size_t end) {
            std::ranges::copy(view.span.subspan(begin, end - begin), start + begin);
        });
        std::fill(start + view.span.size(), binary.begin() + offsets[i + 1], std::byte{0});
    });
    return {Bytes::own(std::vector(root.text().begin(), root.text().end())), binary.bytes()};
}

}  // namespace bindery::asset
