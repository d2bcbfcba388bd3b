#include <rapidjson/document.h>

#include <algorithm>
#include <cmath>

#include "asset/fixtures.h"

namespace bindery::test {
namespace {

namespace fs = std::filesystem;

/// The .gltf or .glb file in a model's folder.
fs::path model_in(const fs::path& folder) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == ".gltf" || entry.path().extension() == ".glb") {
            return entry.path();
        }
    }
    return {};
}

TEST(PublicData, EveryModelLoads) {
    BINDERY_NEEDS_DATA();
    size_t count = 0;
    for (const fs::directory_entry& folder : fs::directory_iterator(data_dir() / "models")) {
        SCOPED_TRACE(folder.path());
        EXPECT_FALSE(load_model_file(model_in(folder))->geometries.empty());
        ++count;
    }
    EXPECT_GT(count, 0U);
}

TEST(PublicData, ConformanceCasesBehaveAsTheirManifestSays) {
    BINDERY_NEEDS_DATA();
    const fs::path folder = data_dir() / "conformance";
    rapidjson::Document manifest;
    ASSERT_FALSE(manifest.Parse(read_file(folder / "manifest.json").c_str()).HasParseError());
    ASSERT_FALSE(manifest.Empty());
    for (const rapidjson::Value& entry : manifest.GetArray()) {
        const fs::path file = folder / entry["file"].GetString();
        try {
            load_model_file(file, {.asset_root = folder});
            EXPECT_FALSE(entry["loadable"].IsFalse()) << file;
        } catch (const Error& error) {
            EXPECT_FALSE(entry["loadable"].IsTrue()) << error.what();
        }
    }
}

/// For the corner of `geometry` that is farthest from any of `other`'s, how far that is in position and normal.
float farthest_corner(const asset::Geometry& geometry, const asset::Geometry& other) {
    const auto gap = [&](uint32_t a, uint32_t b, asset::Stream asset::Attributes::* stream) {
        const Vec4 difference = (geometry.attributes.*stream)[a] - (other.attributes.*stream)[b];
        return std::hypot(difference.x, difference.y, difference.z);
    };
    float farthest = 0.0F;
    for (uint32_t a = 0; a < geometry.vertex_count; ++a) {
        float nearest = INFINITY;
        for (uint32_t b = 0; b < other.vertex_count; ++b) {
            nearest =
                std::min(nearest, gap(a, b, &asset::Attributes::position) + gap(a, b, &asset::Attributes::normal));
        }
        farthest = std::max(farthest, nearest);
    }
    return farthest;
}

TEST(PublicData, DracoModelsAgreeWithTheirPlainForms) {
    BINDERY_NEEDS_DATA();
    for (const std::string name : {"Box", "RiggedSimple"}) {
        const ModelPointer plain = load_model_file(model_in(data_dir() / "models" / name));
        const ModelPointer compressed = load_model_file(model_in(data_dir() / "models" / (name + "-Draco")));
        EXPECT_EQ(compressed->info.triangles, plain->info.triangles);
        EXPECT_EQ(compressed->geometries.at(0).influences.size(), plain->geometries.at(0).influences.size());
        EXPECT_LT(farthest_corner(compressed->geometries[0], plain->geometries[0]), 0.03F) << name;
        EXPECT_LT(farthest_corner(plain->geometries[0], compressed->geometries[0]), 0.03F) << name;
    }
}

}  // namespace
}  // namespace bindery::test
