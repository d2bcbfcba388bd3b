#include "scenes/shapes.h"

#include <cmath>
#include <glm/geometric.hpp>

namespace bindery::scenes {
namespace {

/// Joins vertices that were added column by column, left to right and each from the top, as seen from the front.
void stitch(MeshPart& part, uint32_t rows) {
    for (uint32_t corner = 0; corner + rows < part.positions.size(); ++corner) {
        if ((corner + 1) % rows != 0) {
            part.indices.insert(part.indices.end(),
                                {corner, corner + 1, corner + rows, corner + rows, corner + 1, corner + rows + 1});
        }
    }
}

/// To the left of the way that the line runs.
Vec2 normal_at(const std::vector<Vec2>& line, size_t i) {
    const Vec2 along = line[std::min(i + 1, line.size() - 1)] - line[i == 0 ? 0 : i - 1];
    return glm::normalize(Vec2(-along.y, along.x));
}

}  // namespace

MeshPart lathe(const std::vector<Vec2>& profile, int segments, MaterialId material, Vec2 angles) {
    std::vector<float> lengths{0.0F};
    for (size_t i = 1; i < profile.size(); ++i) {
        lengths.push_back(lengths.back() + glm::distance(profile[i - 1], profile[i]));
    }
    MeshPart part{.material = material};
    for (int segment = 0; segment <= segments; ++segment) {
        const float u = static_cast<float>(segment) / static_cast<float>(segments);
        const float angle = glm::mix(angles.x, angles.y, u);
        const Vec3 outward(std::sin(angle), 0.0F, std::cos(angle));
        for (size_t i = 0; i < profile.size(); ++i) {
            const Vec2 normal = normal_at(profile, i);
            part.positions.push_back(outward * profile[i].x + Vec3(0, profile[i].y, 0));
            part.normals.push_back(outward * normal.x + Vec3(0, normal.y, 0));
            part.uvs.emplace_back(u, lengths[i] / lengths.back());
        }
    }
    stitch(part, profile.size());
    return part;
}

std::vector<Vec2> sphere_profile(int rings) {
    std::vector<Vec2> profile;
    for (int ring = 0; ring <= rings; ++ring) {
        const float angle = pi * static_cast<float>(ring) / static_cast<float>(rings);
        profile.emplace_back(std::sin(angle), std::cos(angle));
    }
    return profile;
}

std::vector<Vec2> box_profile(Vec2 low, Vec2 high, float bevel) {
    const Vec2 a = low + bevel;
    const Vec2 b = high - bevel;
    const std::vector<Vec2> corners{{a.x, high.y}, {b.x, high.y}, {high.x, b.y}, {high.x, a.y},
                                    {b.x, low.y},  {a.x, low.y},  {low.x, a.y},  {low.x, b.y}};
    std::vector<Vec2> profile;
    for (size_t i = 0; i < corners.size(); ++i) {
        profile.insert(profile.end(), {corners[i], corners[(i + 1) % corners.size()]});
    }
    return profile;
}

MeshPart disc(float radius, MaterialId material) {
    MeshPart part = lathe({{0, 0}, {radius, 0}}, 128, material);
    for (size_t i = 0; i < part.positions.size(); ++i) {
        part.uvs[i] = Vec2(part.positions[i].x, part.positions[i].z) / (2 * radius) + 0.5F;
    }
    return part;
}

std::vector<MeshPart> book(Vec3 size, MaterialId cover, MaterialId pages) {
    constexpr int spine_steps = 6;
    const float half = size.x / 2;
    const float bulge = 0.2F * size.x;
    // The cover's outline from above, as (x, z).
    std::vector<Vec2> outline{{-half, -size.z}};
    std::vector<float> us{0.02F};
    for (int step = 0; step <= spine_steps; ++step) {
        const float across = 2.0F * static_cast<float>(step) / spine_steps - 1.0F;
        outline.emplace_back(half * across, -bulge * across * across);
        us.push_back(0.5F + 0.5F * spine_share * across);
    }
    outline.emplace_back(half, -size.z);
    us.push_back(0.98F);

    MeshPart outside{.material = cover};
    for (size_t i = 0; i < outline.size(); ++i) {
        const Vec2 normal = normal_at(outline, i);
        for (const float v : {0.0F, 1.0F}) {
            outside.positions.emplace_back(outline[i].x, size.y * (1.0F - v), outline[i].y);
            outside.normals.emplace_back(normal.x, 0.0F, normal.y);
            outside.uvs.emplace_back(us[i], v);
        }
    }
    stitch(outside, 2);

    const float top = 0.98F * size.y;
    MeshPart block{.material = pages};
    for (const float x : {-half, half}) {
        block.positions.insert(block.positions.end(), {{x, 0, -size.z}, {x, top, -size.z}, {x, top, -bulge}});
    }
    stitch(block, 3);
    return {outside, block};
}

}  // namespace bindery::scenes
