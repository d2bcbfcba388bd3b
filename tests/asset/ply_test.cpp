#include <glm/geometric.hpp>

#include "base/text.h"
#include "imported.h"
#include "support/files.h"

namespace bindery::test::ply {
namespace {

using Faces = std::vector<std::vector<int32_t>>;

/// With a property and an element that mean nothing to Bindery.
std::string mesh_file(std::string_view format, const std::vector<Vec3>& positions, const Faces& faces) {
    std::string file = text(
        "ply\nformat {} 1.0\ncomment made here\nelement vertex {}\nproperty float x\nproperty double y\n"
        "property float32 z\nproperty short quality\nelement range 1\nproperty list int uchar cells\n"
        "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
        format, positions.size(), faces.size());
    const auto add = [&](auto value) {
        std::string bytes = bytes_of<decltype(value)>({value});
        if (format == "binary_big_endian") {
            std::ranges::reverse(bytes);
        }
        file += format == "ascii" ? text("{} ", +value) : bytes;
    };
    const auto add_row = [&](auto... values) {
        (add(values), ...);
        file += format == "ascii" ? "\n" : "";
    };
    for (const Vec3& position : positions) {
        add_row(position.x, double{position.y}, position.z, int16_t{-3});
    }
    add_row(2, uint8_t{10}, uint8_t{13});
    for (const std::vector<int32_t>& face : faces) {
        add(static_cast<uint8_t>(face.size()));
        std::ranges::for_each(face, add);
        add_row();
    }
    return file;
}

std::string ascii_file(std::string_view header, std::string_view rows) {
    return text(
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double "
        "z\n{}end_header\n{}",
        header, rows);
}

constexpr std::array encodings{"ascii", "binary_little_endian", "binary_big_endian"};

TEST(Ply, EveryEncodingGivesTheSameTriangles) {
    std::mt19937 random(1);
    std::vector<Vec3> positions(9000);
    std::ranges::generate(positions, [&] { return Vec3(random() % 999, random() % 999, random() % 999) / 8.0F; });
    // Faces of one length are found by arithmetic, and others by a search.
    for (const bool are_alike : {true, false}) {
        Faces faces(9000);
        std::vector<Vec3> expected;
        for (std::vector<int32_t>& face : faces) {
            face.resize(are_alike || random() % 9 != 0 ? 3 : 2);
            for (int32_t& index : face) {
                index = static_cast<int32_t>(random() % positions.size());
                expected.insert(expected.end(), face.size() == 3 ? 1 : 0, positions[index]);
            }
        }
        for (const char* format : encodings) {
            EXPECT_TRUE(corners_of(*load_model(mesh_file(format, positions, faces))) == expected) << format;
        }
    }
}

TEST(Ply, LineEndingsAndLetterCaseDoNotMatter) {
    const std::vector<Vec3> positions{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const std::string clean = mesh_file("ascii", positions, {{0, 1, 2}});
    std::string windows = mesh_file("binary_little_endian", positions, {{0, 1, 2}});
    const size_t header = windows.find("end_header") + 11;
    windows = replaced_all(windows.substr(0, header), "\n", "\r\n") + windows.substr(header);
    for (const std::string& file :
         {replaced_all(clean, "\n", "\r\n"), replaced_all(clean, "\n", "\r"), replaced_all(clean, "\n", "\n\n"),
          "\xEF\xBB\xBF" + replaced_all(clean, "float x", "FLOAT X"), windows}) {
        EXPECT_EQ(corners_of(*load_model(file)), positions) << file;
    }
}

TEST(Ply, AConcavePolygonKeepsItsAreaAndItsSide) {
    std::mt19937 random(2);
    for (int32_t count = 4; count < 40; ++count) {
        std::vector<Vec3> star;
        std::vector<int32_t> face;
        for (int32_t i = 0; i < count; ++i) {
            const float angle = 6.2831853F * static_cast<float>(i) / static_cast<float>(count);
            star.push_back(Vec3(std::cos(angle), 0, std::sin(angle)) * static_cast<float>(1 + random() % 9));
            face.push_back(i);
        }
        float expected = 0;
        for (int32_t i = 0; i < count; ++i) {
            expected += glm::length(glm::cross(star[i], star[(i + 1) % count]));
        }
        const std::vector<Vec3> corners = corners_of(*load_model(mesh_file("ascii", star, {face})));
        float area = 0;
        for (size_t i = 0; i < corners.size(); i += 3) {
            area += std::max(-glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]).y, 0.0F);
        }
        EXPECT_NEAR(area, expected, 1e-3) << count;
    }
}

TEST(Ply, ASurveyKeepsItsColoursAndItsMillimetres) {
    const ModelPointer model =
        load_model(ascii_file("property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n",
                              "500000.001 6000000.002 3 255 128 0 0\nnan nan nan 0 0 0 0\n500001 6000001 4 0 0 0 0\n"));
    const asset::Geometry& points = model->geometries.at(0);
    EXPECT_EQ(points.topology, Topology::Points);
    EXPECT_EQ(points.vertex_count, 2U);
    EXPECT_LT(glm::distance(model->nodes[0].transform.translation + DVec3(points.attributes.position[0]),
                            DVec3(500000.001, 6000000.002, 3)),
              3e-4);
    EXPECT_LT(glm::distance(points.attributes.color[0], Vec4(1, 0.21586F, 0, 1)), 1e-4F);
    EXPECT_TRUE(model->materials.at(0).unlit);
}

TEST(Ply, StripsAndEdges) {
    const std::string_view vertices = "0 0 0\n1 0 0\n0 1 0\n";
    const Vec3 a(0), b(1, 0, 0), c(0, 1, 0);  // NOLINT(readability-isolate-declaration)
    EXPECT_EQ(corners_of(*load_model(ascii_file("element tristrips 1\nproperty list int int vertex_indices\n",
                                                text("{}8 0 1 2 0 -1 2 1 0", vertices)))),
              (std::vector{a, b, c, c, b, a, c, b, a}));
    const ModelPointer lines =
        load_model(ascii_file("element edge 1\nproperty int vertex1\nproperty int vertex2\n", text("{}2 1", vertices)));
    EXPECT_EQ(lines->geometries.at(0).topology, Topology::Lines);
    EXPECT_EQ(corners_of(*lines), (std::vector{c, b}));
}

TEST(Ply, FacesMayHaveColoursAndTextures) {
    const std::string_view face = "element face 1\nproperty list uchar int vertex_index\n";
    const std::string_view rows = "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 ";
    const std::string colored = ascii_file(
        text("{}property float red\nproperty float green\nproperty float blue\n", face), text("{}0 1 0", rows));
    EXPECT_EQ(load_model(colored)->geometries.at(0).attributes.color[2], Vec4(0, 1, 0, 1));

    const TempDir folder;
    const std::string textured =
        ascii_file(text("comment TextureFile My Scan.PNG\n{}property list uchar float texcoord\n", face),
                   text("{}6 0 0 1 0 0.5 0.25", rows));
    EXPECT_TRUE(warns_once(*load_model_file(folder.write("scan.ply", textured)), "missing-image", "My Scan.PNG"));
    Image{1, 1, {1, 2, 3, 255}}.save(folder.path() / "my scan.png");
    const ModelPointer model = load_model_file(folder.path() / "scan.ply");
    EXPECT_EQ(model->images.size(), 1U);
    EXPECT_EQ(Vec2(model->geometries.at(0).attributes.uv[0][model->geometries[0].index(2)]), Vec2(0.5F, 0.75F));
    expect_damage_is_survived(textured);
}

TEST(Ply, FaultsAreNamed) {
    const std::vector<Vec3> positions{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
    for (const char* format : encodings) {
        EXPECT_TRUE(
            refused(mesh_file(format, positions, {{0, 1, 2}, {0, 1, 4}}), ErrorCode::Malformed, "index 4 in face 1"));
        const std::string file = mesh_file(format, positions, {{0, 1, 2}, {0, 1, 3, 2}});
        EXPECT_TRUE(refused(replaced_all(file, "face 2", "face 1000000000"), ErrorCode::Malformed,
                            R"(found 2 rows of "face")"));
        EXPECT_TRUE(
            refused(replaced_all(file, "face 2", "face 9000000000"), ErrorCode::LimitExceeded, "9000000000 rows"));
        EXPECT_TRUE(refused(replaced_all(file, "short", "half"), ErrorCode::Malformed, R"(line 8: found "half")"));
        // With a no-break space, as from a web page.
        EXPECT_TRUE(refused(replaced_all(file, "property list", "property list"), ErrorCode::Malformed, "property"));
        expect_damage_is_survived(file);
    }
}

}  // namespace
}  // namespace bindery::test::ply
