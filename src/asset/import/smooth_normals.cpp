#include "asset/import/smooth_normals.h"

#include <atomic>
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

#include "asset/import/weld.h"
#include "base/rounding.h"

namespace bindery::asset {
namespace {

/// Cosines of the crease angle, and of half of it.
constexpr float crease_cosine = 0.81915F;
constexpr float half_crease_cosine = 0.95372F;

/// For each distinct position, the triangles' corners that lie there.
struct Adjacency {
    Array<uint32_t> starts;  ///< One more than the positions.
    Array<uint32_t> corners;
};

Adjacency find_adjacency(const Array<uint32_t>& points, size_t point_count) {
    const Adjacency found{Array<uint32_t>::generate(point_count + 1, [](size_t) { return 0U; }),
                          Array<uint32_t>(points.size())};
    const auto places = Array<uint32_t>::generate(points.size(), [&](size_t corner) {
        return std::atomic_ref(found.starts[points[corner] + 1]).fetch_add(1, std::memory_order_relaxed);
    });
    std::partial_sum(found.starts.begin(), found.starts.end(), found.starts.begin());
    parallel_for_each(points.size(), import_grain,
                      [&](size_t corner) { found.corners[found.starts[points[corner]] + places[corner]] = corner; });
    return found;
}

struct SmoothVertices {
    std::vector<uint32_t> sources;
    std::vector<Vec3> normals;
};

/// Finds the normals at one position after another. Its lists are kept between them.
class Smoother {
public:
    /// `points` has each corner's distinct position.
    Smoother(const MeshData& mesh, const Array<uint32_t>& points) : mesh_(mesh), points_(points) {}

    /// Appends the vertices of these corners, and writes each corner's place among `vertices`.
    void add(std::span<uint32_t> corners, SmoothVertices& vertices, const Array<uint32_t>& indices) {
        std::ranges::sort(corners);  // so that sums do not depend on the order of threads
        faces_.clear();
        for (const uint32_t corner : corners) {
            faces_.push_back(face_at(corner));
        }
        const auto is_like_first = [&](const Face& face) {
            return face.source == faces_[0].source && glm::dot(face.normal, faces_[0].normal) > half_crease_cosine;
        };
        if (!std::ranges::all_of(faces_, is_like_first)) {
            group_by_edges();
        }
        for (auto first = faces_.begin(); first != faces_.end();) {
            const auto last =
                std::find_if(first, faces_.end(), [&](const Face& face) { return face.group != first->group; });
            const Vec3 normal = mean_normal({first, last});
            for (auto face = first; face != last; ++face) {
                if (face == first || face->source != face[-1].source) {
                    vertices.sources.push_back(face->source);
                    vertices.normals.push_back(normal);
                }
                indices[face->corner] = vertices.sources.size() - 1;
            }
            first = last;
        }
    }

private:
    struct Face {
        uint32_t corner = 0;
        uint32_t source = 0;
        uint32_t group = 0;
        Vec3 normal{0};
        double weight = 0;
    };

    static uint32_t next(uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

    /// Weighting by area keeps a large face flat beside a fillet, and by angle makes the triangulation irrelevant.
    Face face_at(uint32_t corner) const {
        const auto position = [&](uint32_t at) { return DVec3(mesh_.positions[mesh_.indices[at]]); };
        const DVec3 first = position(next(corner)) - position(corner);
        const DVec3 second = position(next(next(corner))) - position(corner);
        const DVec3 across = glm::cross(first, second);
        const double area = glm::length(across);
        const double cosine_part = glm::dot(first, second);
        // The "diamond angle", which is exact at each right angle and within 4 degrees between them.
        const double angle = 1 - cosine_part / (area + std::abs(cosine_part));
        return area > 0 ? Face{corner, mesh_.indices[corner], 0, Vec3(across / area), area * angle}
                        : Face{corner, mesh_.indices[corner]};
    }

    static Vec3 mean_normal(std::span<const Face> faces) {
        DVec3 sum(0);
        for (const Face& face : faces) {
            sum += DVec3(face.normal) * face.weight;
        }
        const Vec3 normal = direction_of(sum);
        return normal == Vec3(0) ? Vec3(0, 1, 0) : normal;
    }

    uint32_t root_of(uint32_t face) {
        while (faces_[face].group != face) {
            face = faces_[face].group = faces_[faces_[face].group].group;
        }
        return face;
    }

    /// Joins the faces that share a smooth edge, by union-find, and sorts them by group and source.
    void group_by_edges() {
        edges_.clear();
        for (uint32_t i = 0; i < faces_.size(); ++i) {
            faces_[i].group = i;
            if (faces_[i].weight > 0) {
                edges_.emplace_back(points_[next(faces_[i].corner)], i);
                edges_.emplace_back(points_[next(next(faces_[i].corner))], i);
            }
        }
        std::ranges::sort(edges_);
        for (size_t i = 1; i < edges_.size(); ++i) {
            const auto [end, face] = edges_[i];
            const auto [other_end, other] = edges_[i - 1];
            if (end == other_end && glm::dot(faces_[face].normal, faces_[other].normal) > crease_cosine) {
                const uint32_t root = root_of(other);
                faces_[root_of(face)].group = root;
            }
        }
        for (uint32_t i = 0; i < faces_.size(); ++i) {
            faces_[i].group = root_of(i);
        }
        std::ranges::sort(faces_, {},
                          [](const Face& face) { return std::tuple(face.group, face.source, face.corner); });
    }

    const MeshData& mesh_;
    const Array<uint32_t>& points_;
    std::vector<Face> faces_;
    std::vector<std::pair<uint32_t, uint32_t>>
        edges_;  ///< The position at an edge's other end, and a face that has it.
};

}  // namespace

Vec3 direction_of(const DVec3& vector) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? Vec3(vector / length) : Vec3(0);
}

void add_smooth_normals(MeshData& mesh) {
    const Array<uint32_t> points = mesh.is_welded ? mesh.indices : weld(mesh.positions).indices.gather(mesh.indices);
    const size_t count = mesh.positions.size();
    const Adjacency adjacency = find_adjacency(points, count);
    const auto corners_at = [&](size_t begin, size_t end) {
        return std::span(adjacency.corners.begin() + adjacency.starts[begin],
                         adjacency.corners.begin() + adjacency.starts[end]);
    };

    const Array<uint32_t> indices(points.size());
    std::vector<SmoothVertices> chunks(divide_up(count, import_grain));
    for_each_chunk(count, import_grain, [&](size_t chunk, size_t begin, size_t end) {
        Smoother smoother(mesh, points);
        SmoothVertices vertices;
        for (size_t point = begin; point < end; ++point) {
            smoother.add(corners_at(point, point + 1), vertices, indices);
        }
        chunks[chunk] = std::move(vertices);
    });

    std::vector<uint32_t> starts{0};
    for (const SmoothVertices& chunk : chunks) {
        starts.push_back(starts.back() + chunk.sources.size());
    }
    const Array<uint32_t> sources(starts.back());
    const Array<Vec3> normals(starts.back());
    for_each_chunk(count, import_grain, [&](size_t chunk, size_t begin, size_t end) {
        const SmoothVertices vertices = std::move(chunks[chunk]);
        std::ranges::copy(vertices.sources, sources.begin() + starts[chunk]);
        std::ranges::copy(vertices.normals, normals.begin() + starts[chunk]);
        for (const uint32_t corner : corners_at(begin, end)) {
            indices[corner] += starts[chunk];
        }
    });
    mesh.gather_vertices(sources);
    mesh.normals = normals;
    mesh.indices = indices;
    mesh.is_welded = false;
}

}  // namespace bindery::asset
