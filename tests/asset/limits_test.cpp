// Small files that claim much. One that got through would take gigabytes or minutes.

#include "asset/fixtures.h"

namespace bindery::test {
namespace {

testing::AssertionResult exceeds(const GltfBuilder& gltf, std::string_view text) {
    return refused(gltf.glb(), ErrorCode::LimitExceeded, text);
}

int add_zeros(GltfBuilder& gltf, const char* type, uint64_t count, const std::string& more = "") {
    return gltf.add("accessors", json(R"({"componentType": 5126, "type": "$", "count": $$})", type, count, more));
}

TEST(Limits, JsonMayNestOnlySoDeep) {
    const auto nested = [](size_t depth) {
        return gltf_with(R"("extras": )" + std::string(depth - 1, '[') + std::string(depth - 1, ']'));
    };
    EXPECT_EQ(load_model(nested(512))->scenes.size(), 1U);
    EXPECT_TRUE(refused(nested(513), ErrorCode::LimitExceeded, "513 or more levels deep, expected at most 512"));
    EXPECT_TRUE(refused(nested(1000000), ErrorCode::LimitExceeded, "levels deep"));
}

TEST(Limits, CountsWithoutDataAreRefused) {
    GltfBuilder absurd;
    add_zeros(absurd, "VEC3", uint64_t{1} << 40);
    EXPECT_TRUE(exceeds(absurd, "/accessors/0/count"));

    GltfBuilder positions;
    positions.mesh(json(R"("attributes": {"POSITION": $})", add_zeros(positions, "VEC3", 900000000)));
    EXPECT_TRUE(exceeds(positions, "/accessors/0: found data that decodes to 10800000000 bytes"));

    GltfBuilder sparse;
    sparse.view(std::string(64, 0));
    add_zeros(sparse, "MAT4", 1 << 30, R"(, "sparse": {"count": 1, "values": {"bufferView": 0},
        "indices": {"bufferView": 0, "componentType": 5121}})");
    EXPECT_TRUE(exceeds(sparse, "/accessors/0"));

    GltfBuilder times;
    add_zeros(times, "SCALAR", 1 << 30);
    times.add("animations", R"({"samplers": [{"input": 0, "output": 0}]})");
    EXPECT_TRUE(exceeds(times, "/accessors/0"));

    GltfBuilder instances;
    add_zeros(instances, "VEC3", 100000000);
    add_triangle_mesh(instances);
    instances.add("nodes", R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"_ID": 0}}}})");
    EXPECT_TRUE(exceeds(instances, "/nodes/0/extensions/EXT_mesh_gpu_instancing"));
}

/// Meshes whose indices cover nearly all of one view of 300,000, each `step` fewer than the one before.
GltfBuilder overlapping_indices(int component_type, int step, int mode) {
    GltfBuilder gltf;
    add_triangle(gltf);
    const int view = gltf.view(std::string(600000, 0));
    for (int mesh = 0; mesh < 1500; ++mesh) {
        const int indices =
            gltf.add("accessors", json(R"({"bufferView": $, "componentType": $, "type": "SCALAR", "count": $})", view,
                                       component_type, 300000 - mesh * step));
        gltf.mesh(json(R"("attributes": {"POSITION": 0}, "indices": $, "mode": $)", indices, mode));
    }
    return gltf;
}

TEST(Limits, OverlappingAccessorsAreRefused) {
    const LoadOptions tight{.max_decoded_bytes = 4000000};
    EXPECT_TRUE(exceeds(overlapping_indices(5123, 3, 4), "found accessors that overlap"));
    EXPECT_TRUE(
        fails_with(ErrorCode::LimitExceeded, "at most 4000000", [&] { overlapping_indices(5121, 3, 4).load(tight); }));
    EXPECT_TRUE(
        fails_with(ErrorCode::LimitExceeded, "at most 4000000", [&] { overlapping_indices(5123, 0, 5).load(tight); }));
}

TEST(Limits, AccessorsThatRepeatAreConvertedAndCheckedOnce) {
    const Asset asset = overlapping_indices(5121, 0, 4).load({.max_decoded_bytes = 600000});
    EXPECT_EQ(asset.model()->geometries.front().indices, asset.model()->geometries.at(1499).indices);
}

TEST(Limits, ImagesThatOverlapAreRefused) {
    const std::string png = png_file(1024, 1024);
    GltfBuilder gltf;
    gltf.append(png + std::string(600, 0));
    for (int i = 0; i < 600; ++i) {
        gltf.add("bufferViews", json(R"({"buffer": 0, "byteLength": $})", png.size() + i));
        gltf.add("images", json(R"({"bufferView": $})", i));
        gltf.add("textures", json(R"({"source": $})", i));
        gltf.add("materials", json(R"({"normalTexture": {"index": $}})", i));
    }
    EXPECT_TRUE(exceeds(gltf, "/images: found images that decode to 2516582400 bytes"));
}

TEST(Limits, AFifthUvSetIsRefused) {
    GltfBuilder gltf;
    gltf.add("materials", json(R"({"normalTexture": {"index": $, "texCoord": 4}})", gltf.texture(png_file(1, 1))));
    EXPECT_TRUE(exceeds(gltf, "/materials/0/normalTexture/texCoord: found 4"));
}

}  // namespace
}  // namespace bindery::test
