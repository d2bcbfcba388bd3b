// Models in ZIP archives.

#include <libdeflate.h>

#include <random>

#include "asset/fixtures.h"

namespace bindery::test {
namespace {

struct ZipEntry {
    std::string name;
    std::string content;
    uint16_t method = 8;  ///< Deflate.
    uint16_t flags = 0;
    uint32_t unix_mode = 0100644;
};

std::string deflated(const std::string& content) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
    std::string packed(libdeflate_deflate_compress_bound(compressor, content.size()), 0);
    packed.resize(
        libdeflate_deflate_compress(compressor, content.data(), content.size(), packed.data(), packed.size()));
    libdeflate_free_compressor(compressor);
    return packed;
}

/// By PKWARE's APPNOTE, section 4.3. A library would refuse to write some of these names.
std::string zip_of(const std::vector<ZipEntry>& entries) {
    const auto u16 = [](size_t value) { return bytes_of<uint16_t>({static_cast<uint16_t>(value)}); };
    const auto u32 = [](size_t value) { return bytes_of<uint32_t>({static_cast<uint32_t>(value)}); };
    std::string body;
    std::string directory;
    for (const ZipEntry& entry : entries) {
        const std::string data = entry.method == 8 ? deflated(entry.content) : entry.content;
        const std::string fields = u16(20) + u16(entry.flags) + u16(entry.method) + u32(0) +
                                   u32(libdeflate_crc32(0, entry.content.data(), entry.content.size())) +
                                   u32(data.size()) + u32(entry.content.size()) + u16(entry.name.size()) + u16(0);
        directory += "PK\1\2" + u16(0x314) + fields + u16(0) + u32(0) + u32(entry.unix_mode << 16) + u32(body.size());
        directory += entry.name;
        body.append("PK\3\4").append(fields).append(entry.name).append(data);
    }
    return body + directory + "PK\5\6" + u32(0) + u16(entries.size()) + u16(entries.size()) + u32(directory.size()) +
           u32(body.size()) + u16(0);
}

/// A model that can be told from others by its number of nodes.
std::string with_nodes(int count, const std::string& image = "") {
    GltfBuilder gltf;
    for (int i = 0; i < count; ++i) {
        gltf.add("nodes", "{}");
    }
    if (!image.empty()) {
        gltf.add("images", json(R"({"uri": "$"})", image));
        gltf.add("textures", R"({"source": 0})");
        gltf.add("materials", R"({"emissiveTexture": {"index": 0}})");
    }
    return gltf.glb();
}

TEST(Archive, HoldsAModelWithItsFiles) {
    GltfBuilder gltf;
    add_triangle_mesh(gltf);
    gltf.add("images", R"({"uri": "textures/wood%20grain.png"})");
    gltf.add("textures", R"({"source": 0})");
    gltf.add("materials", R"({"emissiveTexture": {"index": 0}})");
    // The notes make the file longer than the part that tells what it is.
    const std::string zip = zip_of({{"Car/", ""},
                                    {"__MACOSX/Car/._scene.gltf", "resource fork"},
                                    {".old/scene.glb", with_nodes(9)},
                                    {"Car/notes.txt", std::string(100000, 'x'), 0},
                                    {"./Car/Scene.GLTF", gltf.gltf("scene.bin")},
                                    {"Car/scene.bin", gltf.binary(), 0},
                                    {"Car\\Textures\\Wood Grain.png", png_file(3, 1)}});
    const TempDir folder;
    for (const ModelPointer& model : {load_model(zip), load_model_file(folder.write("download", zip))}) {
        EXPECT_EQ(corners_of(model->geometries.at(0)), corners_of(load_model(gltf)->geometries.at(0)));
        EXPECT_EQ(model->images.at(0).width(), 3U);
        EXPECT_TRUE(model->info.warnings.empty());
        EXPECT_TRUE(model->info.files.empty());
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Archive, ANameIsUtf8OrElseCodePage437) {
    for (const std::string name : {"Büroß.png", "B\x81ro\xe1.png"}) {
        EXPECT_EQ(load_model(zip_of({{"a.glb", with_nodes(1, "Büroß.png")}, {name, png_file(1, 1)}}))->images.size(),
                  1U);
    }
}

TEST(Archive, OfSeveralModelsTheShallowestAndThenTheLargestIsDrawn) {
    const ModelPointer model =
        load_model(zip_of({{"a.glb", with_nodes(1)}, {"parts/b.glb", with_nodes(30)}, {"c.vrm", with_nodes(8)}}));
    EXPECT_EQ(model->info.nodes, 8U);
    EXPECT_TRUE(warns_once(*model, "several-models", R"("c.vrm" is drawn, and not "a.glb", "parts/b.glb")"));
}

TEST(Archive, MayBeInsideAnother) {
    const std::string inner = zip_of({{"a.glb", with_nodes(2, "../textures/a.png")}});
    const std::string outer = zip_of({{"source/car.zip", inner}, {"textures/a.png", png_file(3, 1)}});
    EXPECT_EQ(load_model(outer)->images.at(0).width(), 3U);
    const std::string third = zip_of({{"b.zip", outer}});
    EXPECT_EQ(load_model(third)->info.nodes, 2U);
    EXPECT_TRUE(refused(zip_of({{"c.zip", third}}), ErrorCode::NotGltf, "source/car.zip"));
}

TEST(Archive, WithoutAModelSaysWhatItHolds) {
    EXPECT_TRUE(refused(zip_of({{"car.max", "scene"}}), ErrorCode::NotGltf, R"(holds "car.max", expected a model)"));
    EXPECT_TRUE(refused(zip_of({}), ErrorCode::NotGltf, "holds no file"));
    EXPECT_TRUE(refused(zip_of({{"a.glb", "<html>"}}), ErrorCode::NotGltf, R"(in "a.glb": found an HTML page)"));
    EXPECT_TRUE(refused(zip_of({{"a.glb", with_nodes(1), 0, 1}}), ErrorCode::Malformed, "encrypted"));
    EXPECT_TRUE(refused(zip_of({{"a.glb", with_nodes(1), 14}}), ErrorCode::Malformed, "compression method 14"));
}

TEST(Archive, NothingLeadsOutOfIt) {
    for (const std::string name : {"../a.glb", "b/../../a.glb", "/a.glb", "C:\\a.glb", "..\\a.glb"}) {
        EXPECT_TRUE(refused(zip_of({{name, with_nodes(1)}}), ErrorCode::NotGltf, "leads outside the archive")) << name;
    }
    const TempDir folder;
    const std::string beside = folder.write("beside.png", png_file(2, 2)).string();
    for (const std::string& uri : {std::string("beside.png"), beside, "../../.." + beside, std::string("link.png")}) {
        const std::string zip = zip_of({{"a.glb", with_nodes(1, uri)}, {"link.png", beside, 0, 0, 0120777}});
        const ModelPointer model = load_model_file(folder.write("a.zip", zip), {.asset_root = folder.path()});
        EXPECT_TRUE(model->images.empty()) << uri;
        EXPECT_TRUE(model->info.warnings.back().cause.find("not in the ZIP archive") != std::string::npos) << uri;
    }
}

TEST(Archive, OnlyWhatIsReadCountsTowardsTheLimit) {
    const auto zip = [](const std::string& uri) {
        return to_bytes(zip_of({{"a.glb", with_nodes(1, uri)}, {"bomb.png", std::string(1 << 20, 0)}}));
    };
    const LoadOptions tight{.max_decoded_bytes = 1 << 19};
    EXPECT_EQ(load(zip(""), tight).info().nodes, 1U);
    EXPECT_TRUE(fails_with(ErrorCode::LimitExceeded, "expected at most 524288", [&] { load(zip("bomb.png"), tight); }));
}

TEST(Archive, DamageIsAnErrorOrAWarning) {
    const std::string whole = zip_of({{"a.glb", with_nodes(3, "b.png")}, {"b.png", png_file(2, 2), 0}});
    for (size_t length = 4; length < whole.size(); ++length) {
        EXPECT_TRUE(refused(whole.substr(0, length), ErrorCode::Malformed, "ZIP")) << length;
    }
    std::string changed = whole;
    changed[changed.find("IHDR")] ^= 1;
    EXPECT_TRUE(warns_once(*load_model(changed), "missing-image", "does not match its checksum"));

    std::mt19937 random(whole.size());
    size_t refusals = 0;
    for (int round = 0; round < 5000; ++round) {
        changed = whole;
        for (int change = 0; change <= round % 3; ++change) {
            changed[random() % whole.size()] = static_cast<char>(random());
        }
        try {
            EXPECT_EQ(load(to_bytes(changed)).info().nodes, 3U);
        } catch (const Error&) {
            ++refusals;
        }
    }
    EXPECT_GT(refusals, 0U);
}

}  // namespace
}  // namespace bindery::test
