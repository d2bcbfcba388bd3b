#pragma once

// glTF files of sheds that have a little of everything. A file of two sheds is the twin of two files of one.

#include <bindery/image.h>

#include <algorithm>
#include <array>
#include <random>

#include "support/files.h"
#include "support/gltf_builder.h"

namespace bindery::test {

/// It lies in the plane z = 0 or just before it, from `x` to `x + 4` and from y = 0 to 3. Its nodes are NAME, and below
/// that NAME followed by " wall", " door" (below the wall), " arm", " elbow", " flag", " bolts", " lamp" and " eye".
struct Shed {
    std::string name;
    uint32_t seed = 0;  ///< Chooses its colours, its texture and how finely its wall is cut.
    double x = 0;
    uint32_t texture_side = 16;
    uint32_t texel_side = 2;           ///< The texture is made of squares of this size.
    std::vector<std::string> without;  ///< The nodes that get no mesh, such as "door".
    std::string texture;               ///< An encoded image to use instead.
};

/// Animation "work" moves every shed's elbow, flag, door, lamp and colour. Variant "plain" swaps the walls' materials.
class PlantFile {
public:
    explicit PlantFile(const std::vector<Shed>& sheds) {
        for (const Shed& shed : sheds) {
            add(shed);
        }
        gltf_.add("scenes", json(R"({"nodes": [$]})", roots_));
        gltf_.add("animations", json(R"({"name": "work", "channels": [$], "samplers": [$]})", channels_, samplers_));
        gltf_.set("extensions", json(R"({"KHR_lights_punctual": {"lights": [$]},
                                         "KHR_materials_variants": {"variants": [{"name": "plain"}]}})",
                                     lights_));
    }

    Asset load() const { return gltf_.load(); }
    std::string glb() const { return gltf_.glb(); }

private:
    static void append(std::string& list, const std::string& entry) { list += (list.empty() ? "" : ",") + entry; }

    static std::string png_of(const Shed& shed) {
        Image image{shed.texture_side, shed.texture_side, {}};
        for (uint32_t i = 0; i < image.width * image.height; ++i) {
            const uint32_t x = i % image.width / shed.texel_side;
            const uint32_t y = i / image.width / shed.texel_side;
            const uint32_t bits = (shed.seed + 1 + x * 131 + y * y * 977) * 2654435761U;
            image.pixels.insert(image.pixels.end(),
                                {uint8_t(bits >> 24), uint8_t(bits >> 16), uint8_t(bits >> 8), 255});
        }
        const TempDir folder;
        image.save(folder.path() / "wall.png");
        return read_file(folder.path() / "wall.png");
    }

    /// The members of a primitive for a unit square of so many strips. `more` are further attributes.
    std::string square(uint32_t strips, const std::string& more = "") {
        std::vector<float> positions;
        std::vector<float> uvs;
        std::vector<uint16_t> indices(size_t{6} * strips);
        for (uint32_t i = 0; i <= strips; ++i) {
            const float x = static_cast<float>(i) / static_cast<float>(strips);
            positions.insert(positions.end(), {x, 0, 0, x, 1, 0});
            uvs.insert(uvs.end(), {x, 1, x, 0});
        }
        for (uint32_t i = 0; i < 6 * strips; ++i) {
            indices[i] = i / 6 * 2 + std::array{0, 2, 1, 1, 2, 3}[i % 6];
        }
        const int position = gltf_.accessor("VEC3", positions);
        const int uv = gltf_.accessor("VEC2", uvs);
        return json(R"("attributes": {"POSITION": $, "TEXCOORD_0": $$}, "indices": $)", position, uv, more,
                    gltf_.accessor("SCALAR", indices));
    }

    void animate(const std::string& target, const std::string& type, const std::vector<float>& values) {
        const int times = gltf_.accessor<float>("SCALAR", {0, 1});
        append(samplers_, json(R"({"input": $, "output": $})", times, gltf_.accessor(type, values)));
        append(channels_, json(R"({"sampler": $, "target": {$}})", tracks_++, target));
    }

    static std::string pointer(const std::string& path) {
        return json(R"("path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "$"}})", path);
    }

    void add(const Shed& shed) {
        std::mt19937 random(shed.seed);
        const auto share = [&] { return 0.2F + static_cast<float>(random() % 80) / 100; };
        const auto material = [&](const std::string& more) {
            const std::array color{share(), share(), share()};
            return gltf_.add(
                "materials",
                json(R"({"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorFactor": [$, $, $, 1]$}})", color[0],
                     color[1], color[2], more));
        };
        const int plain = material("");
        const int textured = material(json(R"(, "baseColorTexture": {"index": $})",
                                           gltf_.texture(shed.texture.empty() ? png_of(shed) : shed.texture)));
        const auto node = [&](const std::string& part, const std::string& primitive, const std::string& members) {
            const bool is_shown = !primitive.empty() && std::ranges::count(shed.without, part) == 0;
            return gltf_.add("nodes", json(R"({"name": "$ $", $$})", shed.name, part, members,
                                           is_shown ? json(R"(, "mesh": $)", gltf_.mesh(primitive)) : ""));
        };
        const auto painted = [&](const std::string& primitive) {
            return json(R"($, "material": $)", primitive, plain);
        };

        const int door = node("door", painted(square(1)), R"("translation": [0.1, 0, 0.2], "scale": [0.2, 0.6, 1],
                              "extras": {"Fire rating": "EI 30"})");
        const int wall = node("wall",
                              square(1 + random() % 200) + json(R"(, "material": $, "extensions":
                              {"KHR_materials_variants": {"mappings": [{"material": $, "variants": [0]}]}})",
                                                                textured, plain),
                              json(R"("scale": [3, 2, 1], "children": [$])", door));
        const int elbow = node("elbow", "", R"("translation": [3.1, 0, 0.1])");
        const int joints = gltf_.accessor("VEC4", std::vector<uint8_t>(16, 0));
        const int weights = gltf_.accessor<float>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
        const int arm = node("arm", painted(square(1, json(R"(, "JOINTS_0": $, "WEIGHTS_0": $)", joints, weights))),
                             json(R"("skin": $)", gltf_.add("skins", json(R"({"joints": [$]})", elbow))));
        const int bulge = gltf_.accessor<float>("VEC3", {0, 0, 0, 0, 0, 0, 0.5, 0.3, 0, 0.5, -0.3, 0});
        const int flag = node("flag", painted(square(1)) + json(R"(, "targets": [{"POSITION": $}])", bulge),
                              R"("matrix": [1, 0, 0, 0, 0.25, 0.75, 0, 0, 0, 0, 1, 0, 0, 2.125, 0, 1])");
        const int places = gltf_.accessor<float>("VEC3", {0, 0, 0, 1.5, 0, 0, 3, 0, 0});
        const int bolts = node("bolts", square(1),
                               json(R"("translation": [2, 2.5, 0], "scale": [0.25, 0.25, 1],
                               "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": $}}})",
                                    places));
        append(lights_, R"({"type": "point", "intensity": 4})");
        const int lamp = node("lamp", painted(square(1)),
                              json(R"("translation": [3.5, 2.5, 1], "scale": [0.25, 0.25, 1],
                              "extensions": {"KHR_lights_punctual": {"light": $}})",
                                   sheds_));
        const int camera =
            gltf_.add("cameras", R"({"type": "perspective", "perspective": {"yfov": 0.8, "znear": 0.1}})");
        const int eye = node("eye", "", json(R"("translation": [2, 1.5, 6], "camera": $)", camera));
        append(roots_,
               std::to_string(gltf_.add(
                   "nodes", json(R"({"name": "$", "translation": [$, 0, 0], "children": [$, $, $, $, $, $, $]})",
                                 shed.name, shed.x, wall, elbow, arm, flag, bolts, lamp, eye))));

        animate(json(R"("node": $, "path": "translation")", elbow), "VEC3", {3.1F, 0, 0.1F, 3, 1 + share(), 0.3F});
        animate(json(R"("node": $, "path": "translation")", door), "VEC3", {0.1F, 0, 0.2F, 0.7F, 0, 0.2F});
        if (std::ranges::count(shed.without, "flag") == 0) {
            animate(json(R"("node": $, "path": "weights")", flag), "SCALAR", {0, 1});
        }
        animate(pointer(json("/extensions/KHR_lights_punctual/lights/$/intensity", sheds_)), "SCALAR", {4, 12});
        animate(pointer(json("/materials/$/pbrMetallicRoughness/baseColorFactor", plain)), "VEC4",
                {1, 0, 0, 1, 0, share(), 1, 1});
        ++sheds_;
    }

    GltfBuilder gltf_;
    std::string roots_;
    std::string channels_;
    std::string samplers_;
    std::string lights_;
    int tracks_ = 0;
    int sheds_ = 0;
};

}  // namespace bindery::test
