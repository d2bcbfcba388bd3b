#include <fnmatch.h>

#include "fixtures.h"
#include "support/gltf_builder.h"

namespace bindery::test {
namespace {

std::vector<uint32_t> indices_of(const std::vector<NodeId>& nodes) {
    std::vector<uint32_t> indices(nodes.size());
    std::ranges::transform(nodes, indices.begin(), &NodeId::index);
    return indices;
}

TEST(Wildcards, AgreeWithFnmatch) {
    Random random(1);
    const auto word = [&](std::string_view letters, uint32_t longest) {
        std::string text(1 + random.below(longest), ' ');
        std::ranges::generate(text, [&] { return letters[random.below(letters.size())]; });
        return text;
    };
    ModelBuilder builder;
    for (int i = 0; i < 150; ++i) {
        builder.add_node({.name = word("abA", 7)});
    }
    Scene scene(builder.build());
    for (int i = 0; i < 50; ++i) {
        scene.add_node({.name = word("ab*", 7)});
    }
    for (int i = 0; i < 2000; ++i) {
        const std::string pattern = word("ab**", 7);
        std::vector<NodeId> expected = scene.roots();
        std::erase_if(expected,
                      [&](NodeId node) { return fnmatch(pattern.c_str(), scene.name(node).c_str(), 0) != 0; });
        ASSERT_EQ(scene.find_all(pattern), expected) << pattern;
    }
}

// Trying every way to place the stars, or every start for a piece, would not end.
TEST(Wildcards, NeverGoBack) {
    Scene scene;
    scene.add_node({.name = std::string(4'000'000, 'a')});
    std::string stars;
    for (int i = 0; i < 1000; ++i) {
        stars += "*a";
    }
    EXPECT_EQ(scene.find_all(stars + "*").size(), 1U);
    EXPECT_TRUE(scene.find_all(stars + "*b*").empty());
    EXPECT_TRUE(scene.find_all("*" + std::string(2'000'000, 'a') + "b*").empty());
}

TEST(Extras, AreTheFilesOwnText) {
    const std::vector<std::string> texts{R"({"id": 18446744073709551615, "deep": [{"a": "}]\"", "b": 1.50}]})",
                                         "17",
                                         R"("a\u00e9")",
                                         "[ ]",
                                         "true",
                                         "{\"x\":NaN}"};
    GltfBuilder gltf;
    // Enough for the loader to cut them into chunks.
    for (size_t i = 0; i < 30'000; ++i) {
        gltf.add("nodes",
                 i % 7 == 6 ? R"({"extras": null})" : json("{\"name\": \"\\n\", \"extras\" :\n $ }", texts[i % 7]));
    }
    gltf.add("nodes", R"({"extras": 1, "\u0065xtras":2})");
    Scene scene(gltf.load());
    for (uint32_t i = 0; i < 30'000; ++i) {
        ASSERT_EQ(scene.extras({i}), i % 7 == 6 ? "" : texts[i % 7]) << i;
    }
    EXPECT_EQ(scene.extras({30'000}), "2");
    EXPECT_EQ(scene.extras(scene.add_node({})), "");
    EXPECT_EQ(scene.search("A\xC3\x89").size(), 30'000U / 7 + 1);
}

TEST(Search, FindsNamesKeysAndValuesInAnyCase) {
    GltfBuilder gltf;
    gltf.add("nodes", R"({"name": "Pump 12", "extras": {"Maker": "M\u00dcLLER", "flow": 4.50}})");
    gltf.add("nodes", R"({"name": "Valve", "extras": {"feeds": ["pump \"7\""], "open": true}})");
    gltf.add("nodes", R"({"name": "НАСОС ΒΑΝΑ ŁÓDŹ"})");
    gltf.add("nodes", R"({"name": "Pump of another scene"})");
    gltf.add("scenes", R"({"nodes": [0, 1, 2]})");
    Scene scene(load(to_bytes("\xEF\xBB\xBF" + gltf.gltf())));
    const NodeId spare = scene.add_node({.name = "Spare PUMP"});
    const auto found = [&](std::string_view text) { return indices_of(scene.search(text)); };
    using Indices = std::vector<uint32_t>;
    EXPECT_EQ(found("pUMP"), (Indices{0, 1, spare.index}));
    EXPECT_EQ(found("müller"), Indices{0});
    EXPECT_EQ(found("maker"), Indices{0});
    EXPECT_EQ(found("4.50"), Indices{0});
    EXPECT_EQ(found("\"7\""), Indices{1});
    EXPECT_EQ(found("true"), Indices{1});
    EXPECT_EQ(found("насос βανα łódź"), Indices{2});
    for (const char* absent : {"", "{", "u00dc", "12maker", "another"}) {
        EXPECT_EQ(found(absent), Indices{}) << absent;
    }
    scene.remove(NodeId{0});
    EXPECT_EQ(found("pump"), (Indices{1, spare.index}));
    EXPECT_EQ(indices_of(scene.find_all("Pump*")), Indices{});
}

}  // namespace
}  // namespace bindery::test
