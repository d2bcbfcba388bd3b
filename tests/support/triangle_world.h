#pragma once

// Random scenes that keep their own triangles, and a search of all of those to hold the BVH against.

#include <bindery/scene.h>

#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <random>

namespace bindery::test {

struct WorldTriangle {
    NodeId node;
    std::array<DVec3, 3> corners;

    DVec3 normal() const { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }
};

struct Crossing {
    double distance = INFINITY;  ///< In lengths of the ray's direction.
    const WorldTriangle* triangle = nullptr;
};

/// The first crossing beyond `near`, by Cramer's rule. Triangles grow by `margin` of their size, or shrink.
inline Crossing first_crossing(const std::vector<WorldTriangle>& triangles, const Ray& ray, double near = 0.0,
                               double margin = 0.0) {
    Crossing first;
    for (const WorldTriangle& triangle : triangles) {
        const DVec3 side = triangle.corners[1] - triangle.corners[0];
        const DVec3 other = triangle.corners[2] - triangle.corners[0];
        const DVec3 from = ray.origin - triangle.corners[0];
        const DVec3 p = glm::cross(ray.direction, other);
        const double volume = glm::dot(side, p);
        const double u = glm::dot(from, p) / volume;
        if (!(u >= -margin && u <= 1 + 2 * margin)) {
            continue;
        }
        const DVec3 q = glm::cross(from, side);
        const double v = glm::dot(ray.direction, q) / volume;
        const double t = glm::dot(other, q) / volume;
        if (v >= -margin && u + v <= 1 + margin && t > near && t < std::min(first.distance, ray.reach)) {
            first = {t, &triangle};
        }
    }
    return first;
}

/// A square of bumpy ground from -1 to 1 in x and y, whose triangles share their edges.
inline MeshPart terrain(uint32_t cells, float bumps) {
    MeshPart part;
    for (uint32_t y = 0; y <= cells; ++y) {
        for (uint32_t x = 0; x <= cells; ++x) {
            part.positions.emplace_back(2.0F * x / cells - 1, 2.0F * y / cells - 1, bumps * std::sin(x + 2.0F * y));
            if (const uint32_t at = y * (cells + 1) + x; x < cells && y < cells) {
                part.indices.insert(part.indices.end(),
                                    {at, at + 1, at + cells + 2, at, at + cells + 2, at + cells + 1});
            }
        }
    }
    return part;
}

class TriangleWorld {
public:
    Scene scene;

    TriangleWorld(uint32_t seed, const DVec3& centre) : random_(seed), centre_(centre) {
        for (const uint32_t triangles : {1, 2, 5, 13, 40}) {
            MeshPart soup;
            for (uint32_t i = 0; i < triangles; ++i) {
                const DVec3 corner = vector();
                soup.positions.insert(soup.positions.end(), {corner, corner + 0.8 * vector(), corner + 0.8 * vector()});
            }
            MeshPart lines{.topology = Topology::Lines, .positions = soup.positions, .indices = {0, 1, 1, 2, 2, 0}};
            meshes_.push_back({scene.add_mesh({lines, soup}), soup.positions});
        }
        for (int i = 0; i < 40; ++i) {
            add();
        }
    }

    DVec3 vector() { return {uniform(), uniform(), uniform()}; }
    DVec3 point() { return centre_ + 4.0 * vector(); }

    void edit(int count) {
        for (int i = 0; i < count; ++i) {
            const size_t at = random_() % nodes_.size();
            const NodeId node = nodes_[at].first;
            const uint32_t choice = random_() % 5;
            if (choice == 0) {
                scene.set_visible(node, !scene.visible(node));
            } else if (choice == 1) {
                scene.set_transform(node, transform());
            } else if (choice == 2 || nodes_.size() < 30) {
                add();
            } else {
                scene.remove(node);
                nodes_.erase(nodes_.begin() + at);
            }
        }
    }

    std::vector<WorldTriangle> triangles() const {
        std::vector<WorldTriangle> all;
        for (const auto& [node, mesh] : nodes_) {
            const DMat4 world = scene.world_matrix(node);
            const std::vector<Vec3>& positions = meshes_[mesh].second;
            for (size_t i = 0; scene.visible(node) && i < positions.size(); i += 3) {
                const auto corner = [&](size_t k) { return DVec3(world * glm::dvec4(positions[i + k], 1.0)); };
                all.push_back({node, {corner(0), corner(1), corner(2)}});
            }
        }
        return all;
    }

private:
    double uniform() { return std::uniform_real_distribution(-1.0, 1.0)(random_); }

    /// Uneven in scale and often mirrored; one in eight is pressed flat.
    Transform transform() {
        const Vec3 axis = vector();
        Vec3 scale = vector();
        scale = scale + glm::sign(scale) * 0.4F;
        scale.y *= random_() % 8 == 0 ? 0.0F : 1.0F;
        return {point(), glm::normalize(Quat(static_cast<float>(uniform()), axis.x, axis.y, axis.z)), scale};
    }

    void add() {
        const size_t mesh = random_() % meshes_.size();
        nodes_.emplace_back(scene.add_node({.transform = transform(), .mesh = meshes_[mesh].first}), mesh);
    }

    std::mt19937 random_;
    DVec3 centre_;
    std::vector<std::pair<MeshId, std::vector<Vec3>>> meshes_;
    std::vector<std::pair<NodeId, size_t>> nodes_;
};

}  // namespace bindery::test
