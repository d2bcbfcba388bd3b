#include "asset/import/mesh_data.h"

#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

#include "asset/import/smooth_normals.h"
#include "asset/limits.h"
#include "base/text.h"

namespace bindery::asset {
namespace {

template <class Vector>
bool all_finite(const Vector& value) {
    return value * 0.0F == Vector(0);
}

template <class T, class Predicate>
size_t count_where(const Array<T>& values, const Predicate& holds) {
    const auto scan = [&](size_t begin, size_t end) {
        return static_cast<size_t>(std::count_if(values.begin() + begin, values.begin() + end, holds));
    };
    return parallel_reduce(values.size(), import_grain, scan, std::plus());
}

template <class Vector>
void zero_non_finite(const Array<Vector>& values) {
    parallel_for_each(values.size(), import_grain,
                      [&](size_t i) { values[i] = all_finite(values[i]) ? values[i] : Vector(0); });
}

/// Scanners write NaN for each pixel that had no echo.
void drop_non_finite_vertices(MeshData& mesh) {
    constexpr uint32_t dropped = UINT32_MAX;
    Array<uint32_t> kept(mesh.positions.size());
    const Array<uint32_t> places(mesh.positions.size());
    uint32_t count = 0;
    for (uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        kept[count] = vertex;
        places[vertex] = all_finite(mesh.positions[vertex]) ? count++ : dropped;
    }
    kept.truncate(count);
    mesh.gather_vertices(kept);

    const size_t arity = mesh.topology == Topology::Triangles ? 3 : 2;
    size_t end = 0;
    for (size_t first = 0; first + arity <= mesh.indices.size(); first += arity) {
        uint32_t* element = &mesh.indices[end];
        for (size_t i = 0; i < arity; ++i) {
            element[i] = places[mesh.indices[first + i]];
        }
        end += std::find(element, element + arity, dropped) == element + arity ? arity : 0;
    }
    mesh.indices.truncate(end);
}

/// A normal without a direction takes that of a triangle. If most are such, as exporters leave them, all are dropped.
void normalise_normals(MeshData& mesh) {
    const Array<Vec3>& normals = mesh.normals;
    parallel_for_each(normals.size(), import_grain, [&](size_t i) { normals[i] = direction_of(DVec3(normals[i])); });
    const size_t missing = count_where(normals, [](const Vec3& normal) { return normal == Vec3(0); });
    if (missing == 0) {
        return;
    }
    if (2 * missing > normals.size() || mesh.topology != Topology::Triangles) {
        mesh.normals = {};
        return;
    }
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        if (Vec3& normal = normals[mesh.indices[corner]]; normal == Vec3(0)) {
            const uint32_t* triangle = &mesh.indices[corner - corner % 3];
            const DVec3 origin(mesh.positions[triangle[0]]);
            normal = direction_of(
                glm::cross(DVec3(mesh.positions[triangle[1]]) - origin, DVec3(mesh.positions[triangle[2]]) - origin));
        }
    }
    std::ranges::replace(normals, Vec3(0), Vec3(0, 1, 0));
}

}  // namespace

void check_triangle_count(uint64_t count) {
    if (count > limits::accessor_elements / 3) {
        fail(ErrorCode::LimitExceeded, "found {} triangles, expected at most {}", count, limits::accessor_elements / 3);
    }
}

double unit_interval(double value) {
    return value > 0 ? std::min(value, 1.0) : 0.0;
}

double linear_from_srgb(double encoded) {
    const double value = unit_interval(encoded);
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

VertexColor vertex_color(const Vec4& srgb) {
    // A multiple of 255, so that 8-bit colours are exact.
    constexpr int steps = 255 * 16;
    static const std::vector<uint16_t> table = [] {
        std::vector<uint16_t> linear;
        for (int step = 0; step <= steps; ++step) {
            linear.push_back(std::lround(UINT16_MAX * linear_from_srgb(1.0 * step / steps)));
        }
        return linear;
    }();
    const auto scaled = [](float value, int largest) {
        return static_cast<uint16_t>(std::rint(unit_interval(value) * largest));
    };
    return {table[scaled(srgb.r, steps)], table[scaled(srgb.g, steps)], table[scaled(srgb.b, steps)],
            scaled(srgb.a, UINT16_MAX)};
}

void MeshData::gather_vertices(const Array<uint32_t>& sources) {
    const auto gather = [&](auto&... attributes) { ((attributes = attributes.gather(sources)), ...); };
    gather(positions, normals, colors, joints, weights);
    std::ranges::for_each(uvs, gather);
    std::ranges::for_each(morph_targets, gather);
}

bool MeshData::repair(WarningLog& warnings) {
    if (count_where(positions, all_finite<Vec3>) < positions.size()) {
        warnings.add("dropped-geometry", "", "vertices with NaN or infinity are left out, with all that uses them");
        drop_non_finite_vertices(*this);
    }
    if (topology == Topology::Points ? positions.empty() : indices.empty()) {
        return false;
    }
    std::ranges::for_each(uvs, zero_non_finite<Vec2>);
    std::ranges::for_each(morph_targets, zero_non_finite<Vec3>);
    normalise_normals(*this);
    if (normals.empty() && topology == Topology::Triangles) {
        add_smooth_normals(*this);
    }
    return true;
}

}  // namespace bindery::asset
