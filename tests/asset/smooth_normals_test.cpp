#include "asset/import/smooth_normals.h"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <map>
#include <numbers>
#include <random>

#include "asset/import/weld.h"

namespace bindery::test::normals {
namespace {

using asset::Array;

TEST(Weld, AgreesWithAMap) {
    std::mt19937 random(1);
    std::vector<Vec3> positions(100'000);
    std::ranges::generate(positions, [&] {
        return Vec3(random() % 40, random() % 40, random() % 40) * (random() % 2 == 0 ? 1.0F : -1.0F);
    });
    const asset::Welded welded = asset::weld(positions);
    std::map<std::array<float, 3>, uint32_t> numbers;
    for (size_t i = 0; i < positions.size(); ++i) {
        ASSERT_EQ(welded.indices[i],
                  numbers.try_emplace({positions[i].x, positions[i].y, positions[i].z}, numbers.size()).first->second);
        ASSERT_EQ(welded.positions[welded.indices[i]], positions[i]);
    }
    EXPECT_EQ(welded.positions.size(), numbers.size());
}

/// Of radius 1 about Z, with a lid at z = 0 that is a fan. No two triangles share a vertex.
asset::MeshData cylinder(int sides) {
    const auto at = [&](int side, float z) {
        const double angle = 2 * std::numbers::pi * (side % sides) / sides;
        return Vec3(std::cos(angle), std::sin(angle), z);
    };
    std::vector<Vec3> corners;
    for (int i = 0; i < sides; ++i) {
        corners.insert(corners.end(), {at(i, -5), at(i + 1, -5), at(i + 1, 0), at(i, -5), at(i + 1, 0), at(i, 0),
                                       Vec3(0), at(i, 0), at(i + 1, 0)});
    }
    asset::MeshData mesh{.indices = Array<uint32_t>::generate(corners.size(), std::identity()),
                         .positions = Array<Vec3>::copy_of(corners)};
    asset::add_smooth_normals(mesh);
    return mesh;
}

TEST(SmoothNormals, ACylinderIsRoundAndItsLidIsFlat) {
    for (const int sides : {12, 33, 10'000}) {
        const asset::MeshData mesh = cylinder(sides);
        for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
            const Vec3 expected =
                corner % 9 >= 6 ? Vec3(0, 0, 1) : mesh.positions[mesh.indices[corner]] * Vec3(1, 1, 0);
            ASSERT_LT(glm::distance(mesh.normals[mesh.indices[corner]], expected), 1e-3F) << sides << " " << corner;
        }
    }
}

TEST(SmoothNormals, AnOctagonsSidesStayFlat) {
    const asset::MeshData mesh = cylinder(8);
    for (size_t corner = 0; corner < 6; ++corner) {
        EXPECT_LT(glm::distance(mesh.normals[mesh.indices[corner]], Vec3(0.92388F, 0.38268F, 0)), 1e-4F);
    }
}

}  // namespace
}  // namespace bindery::test::normals
