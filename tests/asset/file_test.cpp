// The container, the JSON and the URIs: what is read, and how the rest is refused.

#include <sys/stat.h>

#include <random>

#include "asset/fixtures.h"

namespace bindery::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using Strings = std::vector<std::string>;

GltfBuilder triangle_file() {
    GltfBuilder gltf;
    gltf.add("nodes", json(R"({"mesh": $})", add_triangle_mesh(gltf)));
    return gltf;
}

testing::AssertionResult is_triangle(const ModelPointer& model) {
    return testing::AssertionResult(corners_of(model->geometries.at(0)) ==
                                    std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0});
}

std::string with_word(std::string glb, size_t offset, size_t word) {
    return glb.replace(offset, 4, bytes_of<uint32_t>({static_cast<uint32_t>(word)}));
}

TEST(Container, HarmlessOddnessEqualsItsPlainForm) {
    const GltfBuilder gltf = triangle_file();
    const std::string text = gltf.gltf();
    EXPECT_TRUE(is_triangle(load_model(text)));
    EXPECT_TRUE(is_triangle(load_model("\xEF\xBB\xBF\r\n" + text + "\r\n")));
    EXPECT_TRUE(is_triangle(load_model(pack_glb("\xEF\xBB\xBF" + text + "\0\0\0\0"s, ""))));
    const std::string glb = gltf.glb();
    EXPECT_TRUE(is_triangle(load_model(glb + "trailing bytes")));
    // An unknown chunk of odd length, which leaves the BIN chunk unaligned.
    std::string odd = glb;
    odd.insert(glb.size() - gltf.binary().size() - 8, bytes_of<uint32_t>({1}) + "ACMEx");
    EXPECT_TRUE(is_triangle(load_model(with_word(odd, 8, odd.size()))));
}

TEST(Container, OtherFilesAreNamed) {
    const auto named = [](const std::string& content, std::string_view text) {
        return refused(content, ErrorCode::NotGltf, text);
    };
    EXPECT_TRUE(named("", "an empty file"));
    EXPECT_TRUE(named("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "Git LFS pointer"));
    EXPECT_TRUE(named("\n\n<!DOCTYPE html>\n<html>", "HTML page"));
    EXPECT_TRUE(named("\xFF\xFE{\0"s, "UTF-16"));
    EXPECT_TRUE(named("plain \x1B[2J\xFF", "starts with \"plain \\u001B[2J\xEF\xBF\xBD\""));
    EXPECT_TRUE(named(R"({"name": "a package"})", "/asset: found nothing"));
    EXPECT_TRUE(named(R"({"asset": {"version": "1.0"}, "nodes": {"root": {}}})", "found glTF 1.0"));
    EXPECT_TRUE(named(R"({"asset": {"version": 1}})", "found glTF 1.0"));
    EXPECT_TRUE(named(with_word(triangle_file().glb(), 4, 1), "glTF 1.0"));
    EXPECT_TRUE(named(R"({"asset": {"version": "3.0"}})", R"(/asset/version: found "3.0")"));
    EXPECT_TRUE(named(R"({"asset": {"version": "2.1", "minVersion": "2.1"}})", "/asset/minVersion"));
}

TEST(Container, EveryTruncationIsRefused) {
    GltfBuilder gltf = triangle_file();
    gltf.add("materials", json(R"({"emissiveTexture": {"index": $}})", gltf.texture(png_file(2, 2))));
    gltf.accessor<float>("SCALAR", {1});
    const std::string glb = gltf.glb();
    ASSERT_EQ(gltf.load().info().triangles, 1U);
    for (size_t size = 0; size < glb.size(); ++size) {
        const std::string cut = glb.substr(0, size);
        EXPECT_TRUE(fails_with(size < 4 ? ErrorCode::NotGltf : ErrorCode::Malformed, size < 4 ? "" : "truncated", [&] {
            load(to_bytes(cut));
        })) << size;
        if (size >= 12) {
            EXPECT_THROW(load(to_bytes(with_word(cut, 8, size))), Error) << "with a header that states " << size;
        }
    }
    const std::string text = gltf.gltf();
    for (size_t size = 1; size < text.size(); ++size) {
        EXPECT_TRUE(fails_with(ErrorCode::Malformed, "JSON", [&] { load(to_bytes(text.substr(0, size))); })) << size;
    }
}

TEST(Header, ListsExtensionsAndMetadata) {
    const AssetInfo info = load_model(R"({"asset": {"version": "2.1", "generator": "g", "copyright": "\u00A9"},
        "extensionsUsed": ["KHR_xmp_json_ld", "ACME_fog"], "extensionsRequired": ["KHR_xmp_json_ld"], "extensions":
        {"KHR_xmp_json_ld": {"packets": [{"dc:title": "a \"b\"", "n": [1, 2.5, true, null, {}]}]}}})")
                               ->info;
    EXPECT_EQ(info.generator, "g");
    EXPECT_EQ(info.copyright, "\xC2\xA9");
    EXPECT_EQ(info.extensions_used, (Strings{"KHR_xmp_json_ld", "ACME_fog"}));
    EXPECT_EQ(info.extensions_required, Strings{"KHR_xmp_json_ld"});
    EXPECT_EQ(info.extensions_ignored, Strings{"ACME_fog"});
    EXPECT_EQ(info.xmp_packets, Strings{R"({"dc:title":"a \"b\"","n":[1,2.5,true,null,{}]})"});
    EXPECT_TRUE(refused(gltf_with(R"("extensionsRequired": ["KHR_materials_ior", "ACME_fog"])"),
                        ErrorCode::UnsupportedExtension, R"(/extensionsRequired/1: found "ACME_fog")"));
}

/// Names full of what could be taken for structure, in files of many chunks.
TEST(Json, LongArraysAreCutOnlyBetweenElements) {
    const std::vector<std::pair<std::string, std::string>> pieces{
        {"\\\\", "\\"}, {"\\\"", "\""}, {"[", "["}, {"]", "]"}, {"{", "{"}, {"}", "}"}, {",", ","}, {"\\n", "\n"}};
    for (unsigned seed = 0; seed < 6; ++seed) {
        std::mt19937 random(seed);
        GltfBuilder gltf;
        Strings names(1500);
        for (std::string& name : names) {
            const bool huge = random() % 700 == 0;
            const size_t kinds = 1 + random() % pieces.size();
            std::string escaped;
            for (size_t length = huge ? 50000 : random() % 60; length > 0; --length) {
                const auto& [spelled, meant] = pieces[random() % kinds];
                escaped += spelled;
                name += meant;
            }
            gltf.add("nodes", json(R"({"extras": [[1, {"a": ["$", 2]}], []], "name": "$"})", escaped, escaped));
        }
        gltf.add("materials", R"({"name": "before"})");
        gltf.add("scenes", R"({"name": "after"})");
        gltf.set("extras", json(R"({"list": [$0]})", std::string(size_t{40000} * seed, ' ')));
        const ModelPointer model = load_model(gltf);
        ASSERT_EQ(model->nodes.size(), names.size());
        for (size_t node = 0; node < names.size(); ++node) {
            ASSERT_EQ(model->nodes[node].name, names[node]) << "seed " << seed << ", node " << node;
        }
        EXPECT_EQ(model->materials.at(0).name + model->info.scenes.at(0), "beforeafter");
    }
}

TEST(Json, FaultsInLaterChunksHaveTheirTruePlace) {
    std::string nodes = R"("nodes": [)";
    for (int i = 0; i < 20000; ++i) {
        nodes += "{\"name\": \"n\"},\n";
    }
    const auto refuses = [&](const std::string& last, std::string_view text) {
        return refused(gltf_with(nodes + last + ']'), ErrorCode::Malformed, text);
    };
    EXPECT_TRUE(refuses(R"({"scale": [1, "2", 3]})", R"(/nodes/20000/scale/1: found "2", expected a finite number)"));
    EXPECT_TRUE(refuses(R"({"scale" 1})", "invalid JSON at line 20001, column 10"));
    EXPECT_TRUE(refuses("", "invalid JSON at line 20001, column 1,"));
    EXPECT_TRUE(refused(gltf_with(R"("nodes": [{"name": ")" + std::string(20000, 'x') + R"("}, ])"),
                        ErrorCode::Malformed, "invalid JSON"));
    EXPECT_TRUE(refused(gltf_with(R"("scene": 0)") + "\0{}"s, ErrorCode::Malformed, "invalid JSON"));
}

TEST(Json, WhatExportersGetWrongHarmlesslyIsRead) {
    const ModelPointer model = load_model(gltf_with(R"("nodes": [{"name": "first"}], "meshes": [{"primitives": []}],
        "skins": [ ], "images": null, "nodes": [{"name": "caf)"
                                                    "\xE9"
                                                    R"(", "mesh": 0.0, "camera": null, "extensions": [],
        "children": {}, "rotation": [0, 0, 0, 0], "extras": [NaN, -Infinity], "sc\u0061le": [2E0, 2.0, 20e-1]}])"));
    const asset::Node& node = model->nodes.at(0);
    EXPECT_EQ(node.name, "caf\xEF\xBF\xBD");
    EXPECT_EQ(node.mesh, 0U);
    EXPECT_EQ(node.transform.rotation, Transform().rotation);
    EXPECT_EQ(node.transform.scale, Vec3(2));
}

TEST(Json, WrongValuesAreRefusedWithTheirPointer) {
    const std::string view = R"("buffers": [{"byteLength": 4, "uri": "data:,abcd"}], "bufferViews": [{"buffer": 0, )";
    const std::string accessor = view + R"("byteLength": 4}], "accessors": [{"componentType": 5121, "type": "VEC2", )";
    const std::string sparse = accessor + R"("count": 2, "sparse": {"indices": {"bufferView": 0, "componentType": 5121},
        "values": {"bufferView": 0}, )";
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("nodes": {"a": 1})", "/nodes: found an object, expected an array"},
        {R"("nodes": [7])", "/nodes/0: found 7, expected an object"},
        {R"("nodes": [{"mesh": 0}])",
         "/nodes/0/mesh: found 0, expected an index into the meshes, of which the file has 0"},
        {R"("nodes": [{"children": [-1]}])", "/nodes/0/children/0: found -1"},
        {R"("nodes": [{}, {"children": [0.5]}])", "/nodes/1/children/0: found 0.5"},
        {R"("nodes": [{"camera": 4294967296}])", "/nodes/0/camera: found 4294967296"},
        {R"("nodes": [{"skin": "0"}])", R"(/nodes/0/skin: found "0")"},
        {R"("nodes": [{"scale": [1, 1]}])", "/nodes/0/scale: found an array of 2, expected an array of 3 numbers"},
        {R"("nodes": [{"translation": [0, NaN, 0]}])", "/nodes/0/translation/1: found nan"},
        {R"("nodes": [{"scale": [1e39, 1, 1]}])", "/nodes/0/scale/0: found 1e+39"},
        {R"("scene": 1)", "/scene: found 1"},
        {R"("skins": [{"joints": [3]}])", "/skins/0/joints/0: found 3"},
        {R"("meshes": [{"primitives": [{"attributes": {"_A/~": 1}}]}])", "/meshes/0/primitives/0/attributes/_A~1~0:"},
        {R"("materials": [{"alphaMode": "blend"}])", R"(found "blend", expected "OPAQUE", "MASK" or "BLEND")"},
        {R"("materials": [{"doubleSided": 1}])", "/materials/0/doubleSided: found 1, expected true or false"},
        {R"("materials": [{"normalTexture": {}}])", "/materials/0/normalTexture/index: found nothing"},
        {R"("textures": [{"source": 0}])", "/textures/0/source: found 0"},
        {R"("samplers": [{"wrapS": 0}])", "/samplers/0/wrapS: found 0, expected 10497, 33648 or 33071"},
        {R"("cameras": [{"type": "perspective"}])", "/cameras/0/perspective: found nothing"},
        {R"("extensions": {"KHR_lights_punctual": {"lights": [{"type": "area"}]}})",
         "/extensions/KHR_lights_punctual/lights/0/type"},
        {R"("buffers": [{"byteLength": 5, "uri": "data:,abcd"}])", "/buffers/0: the data is truncated: found 4 bytes"},
        {R"("buffers": [{"byteLength": 1, "uri": "data:;base64,A*AA"}])", R"(/buffers/0/uri: found "*")"},
        {R"("buffers": [{"byteLength": 1}], "bufferViews": [{"buffer": 0, "byteLength": 1}])",
         "no data for /buffers/0"},
        {view + R"("byteOffset": 1, "byteLength": 4}])", "/bufferViews/0: found a range that ends at byte 5"},
        {view + R"("byteOffset": 18446744073709551615, "byteLength": 2}])", "/bufferViews/0/byteOffset"},
        {accessor + R"("bufferView": 0, "count": 3}])", "/accessors/0: found 3 elements that end at byte 6"},
        {accessor + R"("bufferView": 0, "count": 2, "byteOffset": 1}])", "/accessors/0: found 2 elements"},
        {accessor + R"("bufferView": 0}])", "/accessors/0/count: found nothing"},
        {sparse + R"("count": 3}}])", "/accessors/0/sparse/count: found 3"},
        {sparse + R"("count": 1}}])", "/accessors/0/sparse/indices: found the index 97"},
    };
    for (const auto& [members, message] : cases) {
        EXPECT_TRUE(refused(gltf_with(members), ErrorCode::Malformed, message)) << members;
    }
}

class Uri : public testing::Test {
protected:
    ModelPointer load_with(const std::string& uri, const LoadOptions& options = {}) const {
        return load_model_file(folder.write("model/scene.gltf", gltf.gltf(uri)), options);
    }

    testing::AssertionResult refuses(const std::string& uri, ErrorCode code, std::string_view text) const {
        return fails_with(code, text, [&] { load_with(uri); }) << " for " << uri;
    }

    const TempDir folder;
    const GltfBuilder gltf = triangle_file();
};

TEST_F(Uri, EverySpellingOfAFileInTheRootIsRead) {
    const std::string full = folder.write("model/sub dir/caf\xC3\xA9 #1+.bin", gltf.binary()).string();
    folder.write("model/50%25.bin", gltf.binary());
    folder.write("model/100%.bin", gltf.binary());
    fs::create_directory_symlink("sub dir", folder.path() / "model/link");
    for (const std::string& uri :
         Strings{"sub%20dir/caf%C3%a9%20%231+.bin", "sub dir/caf\xC3\xA9 #1+.bin", R"(.\\sub dir\\caf\u00e9 #1+.bin)",
                 "../model/absent/../link/caf\xC3\xA9 #1+.bin", full, "file://" + full, "50%25.bin", "100%.bin",
                 "100%25.bin"}) {
        EXPECT_TRUE(is_triangle(load_with(uri))) << uri;
    }
}

TEST_F(Uri, DataMayBeSpelledInSeveralWays) {
    std::string escaped;
    for (const char byte : gltf.binary()) {
        escaped += byte == 0 ? "%00" : byte == '?' ? "?" : "%80";
    }
    std::string wrapped = base64(gltf.binary());
    wrapped.insert(10, "\\r\\n");
    for (const std::string& uri : {"data:," + escaped, "DATA:application/gltf-buffer;base64," + wrapped + "%3D"}) {
        EXPECT_TRUE(is_triangle(load_with(uri))) << uri;
    }
}

TEST_F(Uri, NothingOutsideTheRootIsRead) {
    const fs::path outside = folder.write("model2/data.bin", gltf.binary());
    fs::create_directory(folder.path() / "model");
    fs::create_symlink(outside, folder.path() / "model/file.bin");
    fs::create_directory_symlink("../model2", folder.path() / "model/folder");
    const Strings uris{"../model2/data.bin", "%2E%2E%2Fmodel2/data.bin",   R"(..\\model2\\data.bin)",
                       outside.string(),     "file://" + outside.string(), "file.bin",
                       "folder/data.bin",    "absent/../file.bin"};
    for (const std::string& uri : uris) {
        EXPECT_TRUE(refuses(uri, ErrorCode::ForbiddenUri, "--asset-root"));
        EXPECT_TRUE(is_triangle(load_with(uri, {.asset_root = folder.path()}))) << uri;
    }
    // The refusal does not tell whether the file exists.
    EXPECT_TRUE(refuses("../absent.bin", ErrorCode::ForbiddenUri, "scene.gltf: /buffers/0/uri"));
}

TEST_F(Uri, SchemesAndHostsAreRefused) {
    for (const char* uri : {"https://host.invalid/a.bin", "FTP://host.invalid/a.bin", "//host.invalid/a.bin",
                            R"(\\\\host.invalid\\a.bin)", "file://host.invalid/a.bin", "C:/a.bin"}) {
        EXPECT_TRUE(refuses(uri, ErrorCode::ForbiddenUri, "network"));
    }
}

TEST_F(Uri, AModelInMemoryNeedsARoot) {
    folder.write("data.bin", gltf.binary());
    EXPECT_TRUE(refused(gltf.gltf("data.bin"), ErrorCode::ForbiddenUri, "asset root"));
    EXPECT_TRUE(is_triangle(load_model(gltf.gltf("data.bin"), {.asset_root = folder.path()})));
    EXPECT_TRUE(fails_with(ErrorCode::Io, "as the asset root",
                           [&] { load_with("data.bin", {.asset_root = folder.path() / "absent"}); }));
}

TEST_F(Uri, FilesThatCannotBeUsedAreNamed) {
    folder.write("model/lfs.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 36\n");
    folder.write("model/short.bin", "abc");
    fs::create_symlink("loop.bin", folder.path() / "model/loop.bin");
    ASSERT_EQ(mkfifo((folder.path() / "model/pipe.bin").c_str(), 0600), 0);
    EXPECT_TRUE(refuses("absent.bin", ErrorCode::Io, "absent.bin"));
    EXPECT_TRUE(refuses("loop.bin", ErrorCode::Io, "loop.bin"));
    EXPECT_TRUE(refuses("pipe.bin", ErrorCode::Io, "expected a regular file"));
    EXPECT_TRUE(refuses(".", ErrorCode::Io, "a folder"));
    EXPECT_TRUE(refuses("lfs.bin", ErrorCode::Malformed, "Git LFS pointer"));
    EXPECT_TRUE(refuses("short.bin", ErrorCode::Malformed, R"(found 3 bytes in "short.bin")"));
    EXPECT_TRUE(refuses("short.bin%00.png", ErrorCode::Malformed, "expected a file's name"));
    EXPECT_TRUE(fails_with(ErrorCode::Io, "absent.glb", [&] { load(folder.path() / "absent.glb"); }));
}

}  // namespace
}  // namespace bindery::test
