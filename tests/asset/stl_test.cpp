#include "base/text.h"
#include "imported.h"
#include "support/files.h"

namespace bindery::test::stl {
namespace {

const std::vector<Vec3> two_facets{{0, 0, 0}, {1.5F, 0, 0}, {0, 2, 0}, {0, 2, 0}, {1.5F, 0, 0}, {1.5F, 2, -0.25F}};

std::string ascii(const std::vector<Vec3>& corners, std::string_view name = "Bracket 7") {
    std::string file = text("solid {}\n", name);
    for (size_t i = 0; i < corners.size(); ++i) {
        file += i % 3 == 0 ? " facet normal 0 0 1\n  outer loop\n" : "";
        file += text("   vertex {} {} {}\n", corners[i].x, corners[i].y, corners[i].z);
        file += i % 3 == 2 ? "  endloop\n endfacet\n" : "";
    }
    return file + "endsolid\n";
}

std::string binary(const std::vector<Vec3>& corners, std::string comment = "", uint16_t spare = 0) {
    comment.resize(80, ' ');
    std::string file = comment + bytes_of<uint32_t>({static_cast<uint32_t>(corners.size() / 3)});
    for (size_t i = 0; i < corners.size(); i += 3) {
        file += bytes_of<Vec3>({Vec3(0), corners[i], corners[i + 1], corners[i + 2]}) + bytes_of<uint16_t>({spare});
    }
    return file;
}

TEST(Stl, EveryWayToSaveItGivesTheSameTriangles) {
    const std::string clean = ascii(two_facets);
    for (const std::string& file :
         {clean, replaced_all(clean, "\n", "\r\n"), replaced_all(clean, "\n", "\r"), "\xEF\xBB\xBF" + clean,
          replaced_all(clean, ".", ","), replaced_all(replaced_all(clean, "vertex", "VERTEX\t"), "solid", "SOLID"),
          replaced_all(clean, " 1.5", " +0.15E+001"), replaced_all(clean, "normal 0", "normal -1.#IND"),
          clean + std::string(3, '\0'), binary(two_facets), binary(two_facets, "solid, though it is binary", 0x1234)}) {
        const ModelPointer model = load_model(file);
        EXPECT_EQ(corners_of(*model), two_facets) << file;
        EXPECT_EQ(model->info.vertices, 4U);
        EXPECT_TRUE(model->info.warnings.empty());
    }
}

TEST(Stl, ItsNameVouchesForABinaryFileWithoutACountOrWithATail) {
    const TempDir folder;
    for (const std::string& file : {binary(two_facets).replace(80, 1, 1, '\0'), binary(two_facets, "solid") + "\r\n"}) {
        EXPECT_EQ(corners_of(*load_model_file(folder.write("part.STL", file))), two_facets);
    }
    EXPECT_TRUE(fails_with(ErrorCode::Malformed, "room for 1 triangles, expected the 2",
                           [&] { load(folder.write("part.stl", binary(two_facets).substr(0, 150))); }));
    EXPECT_TRUE(fails_with(ErrorCode::NotGltf, "Git LFS pointer",
                           [&] { load(folder.write("part.stl", "version https://git-lfs")); }));
}

TEST(Stl, ALongFileIsReadInPartsAndKeepsItsOrder) {
    std::mt19937 random(1);
    std::vector<Vec3> corners(60'000);
    std::ranges::generate(corners, [&] { return Vec3(random() % 20, random() % 20, random() % 20); });
    EXPECT_TRUE(corners_of(*load_model(binary(corners))) == corners);
    EXPECT_TRUE(corners_of(*load_model(ascii(corners))) == corners);
}

TEST(Stl, EachSolidIsANode) {
    const ModelPointer model = load_model(ascii(two_facets) + ascii(two_facets, "Lid"));
    ASSERT_EQ(model->nodes.size(), 2U);
    EXPECT_EQ(model->nodes[0].name, "Bracket 7");
    EXPECT_EQ(model->nodes[1].name, "Lid");
}

TEST(Stl, MagicsColoursArePerFacetOrForThePart) {
    const auto color_with = [](uint16_t spare) {
        return load_model(binary(two_facets, std::string("COLOR=\0\xFF\0\xFF", 10), spare))
            ->geometries[0]
            .attributes.color[0];
    };
    EXPECT_EQ(color_with(31), Vec4(1, 0, 0, 1));
    EXPECT_EQ(color_with(0x8000), Vec4(0, 1, 0, 1));
}

TEST(Stl, FaultsAreNamed) {
    const std::string clean = ascii(two_facets);
    EXPECT_TRUE(
        refused(replaced_all(clean, "-0.25", "x"), ErrorCode::Malformed, R"(line 13: found "x", expected a number)"));
    EXPECT_TRUE(refused(clean.substr(0, 100), ErrorCode::Malformed, "truncated"));
    EXPECT_TRUE(refused(replaced_all(clean, "vertex 0 0 0", ""), ErrorCode::Malformed, "5 vertices in 2 facets"));
    EXPECT_TRUE(refused("solid\nendsolid\n", ErrorCode::Malformed, "no geometry"));
    EXPECT_TRUE(warns_once(*load_model(replaced_all(clean, "endsolid", "")), "guessed-value", "may be truncated"));
    const ModelPointer holed = load_model(replaced_all(clean, "-0.25", "nan"));
    EXPECT_TRUE(warns_once(*holed, "dropped-geometry", "NaN"));
    EXPECT_EQ(holed->info.triangles, 1U);
    expect_damage_is_survived(clean);
    expect_damage_is_survived(binary(two_facets));
}

}  // namespace
}  // namespace bindery::test::stl
