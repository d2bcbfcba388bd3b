#include "scene/framing/vertices.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/parallel.h"
#include "base/rounding.h"
#include "scene/pose.h"

namespace bindery::scene {
namespace {

/// A geometry with fewer indices is scanned as fast as its boxes would be looked up.
constexpr uint32_t least_for_chunks = 2 * Vertices::chunk_size;

/// Calls `visit(element, position)`. The common formats have a branch-free loop of their own.
template <class Visit>
void for_each_vertex(const Vertices& vertices, IndexRange elements, const Visit& visit) {
    const asset::Geometry& geometry = *vertices.geometry;
    const asset::Stream& stored = geometry.attributes.position;
    const bool is_posed = !vertices.posed.empty();
    const std::byte* floats = is_posed ? std::as_bytes(vertices.posed).data() : stored.data;
    const size_t stride = is_posed ? sizeof(Vec3) : stored.stride;
    const auto loop = [&]<class Index>(Index) {
        for (uint32_t element = elements.first; element < elements.end(); ++element) {
            visit(element, read_as<Vec3>(floats + stride * read_as<Index>(geometry.indices + sizeof(Index) * element)));
        }
    };
    const bool has_floats = is_posed || stored.component == asset::Component::Float32;
    if (has_floats && geometry.index_size == 4) {
        loop(uint32_t{});
    } else if (has_floats && geometry.index_size == 2) {
        loop(uint16_t{});
    } else {
        for (uint32_t element = elements.first; element < elements.end(); ++element) {
            const uint32_t vertex = geometry.index(element);
            visit(element, has_floats ? read_as<Vec3>(floats + stride * vertex) : Vec3(stored[vertex]));
        }
    }
}

IndexRange chunk_at(const asset::Geometry& geometry, size_t chunk) {
    const auto first = static_cast<uint32_t>(chunk * Vertices::chunk_size);
    return {first, std::min(Vertices::chunk_size, geometry.index_count - first)};
}

void measure_chunks(const Vertices& vertices, std::vector<LocalBox>& chunks) {
    parallel_for_each(chunks.size(), 32,
                      [&](size_t chunk) { chunks[chunk] = vertices.box(chunk_at(*vertices.geometry, chunk)); });
}

double scan(const Vertices& vertices, IndexRange elements, const DVec3& direction, double greatest) {
    const uint32_t corners = vertices.corners();
    for_each_vertex(vertices, elements, [&](uint32_t element, const Vec3& vertex) {
        const double height = glm::dot(DVec3(vertex), direction);
        if (height > greatest && vertices.draws(element - element % corners)) {
            greatest = height;
        }
    });
    return greatest;
}

}  // namespace

Vec3 Vertices::at(uint32_t element) const {
    Vec3 found;
    for_each_vertex(*this, {element, 1}, [&](uint32_t /*element*/, const Vec3& vertex) { found = vertex; });
    return found;
}

LocalBox Vertices::box(IndexRange elements) const {
    LocalBox around;
    for_each_vertex(*this, elements, [&](uint32_t /*element*/, const Vec3& vertex) { around.add(vertex); });
    return around;
}

bool Vertices::draws(uint32_t element) const {
    if (const asset::Stream& colors = geometry->attributes.color; has_alpha && colors) {
        float alpha = 0.0F;
        for (uint32_t corner = 0; corner < corners(); ++corner) {
            alpha = std::max(alpha, colors[geometry->index(element + corner)].a);
        }
        if (alpha == 0.0F) {
            return false;
        }
    }
    if (corners() < 3) {
        return true;
    }
    const DVec3 first(at(element));
    return glm::cross(DVec3(at(element + 1)) - first, DVec3(at(element + 2)) - first) != DVec3(0.0);
}

double Vertices::support(IndexRange elements, const DVec3& direction, double least) const {
    if (chunks.empty() || elements.count < geometry->index_count) {
        return scan(*this, elements, direction, least);
    }
    // The chunk with the furthest centre goes first, and rules out most of the others.
    const Vec3 roughly(direction);
    const auto middle = [&](const LocalBox& chunk) { return glm::dot(chunk.min + chunk.max, roughly); };
    const size_t furthest = std::ranges::max_element(chunks, {}, middle) - chunks.begin();
    for (size_t turn = 0; turn < chunks.size(); ++turn) {
        const size_t chunk = turn == 0 ? furthest : turn - (turn <= furthest ? 1 : 0);
        if (chunks[chunk].support(direction) > least) {
            least = scan(*this, chunk_at(*geometry, chunk), direction, least);
        }
    }
    return least;
}

VertexSource::VertexSource(const DrawState& state, ChunkBoxCache& rigid) : state_(state), rigid_(rigid) {
    rigid.watcher.catch_up_with_edits(state, [&](const ResourceRanges& gone) {
        auto& boxes = rigid.by_geometry;
        boxes.erase(boxes.lower_bound(gone.geometries.first), boxes.lower_bound(gone.geometries.end()));
    });
}

std::vector<Vertices> VertexSource::read(std::span<const uint32_t> objects) {
    std::vector<Vertices> all(objects.size());
    std::vector<std::function<void()>> work;
    for (size_t i = 0; i < objects.size(); ++i) {
        const Object& object = state_.objects[objects[i]];
        Vertices& vertices = all[i];
        vertices.geometry = state_.geometries[object.geometry];
        vertices.has_alpha = state_.materials[object.material].alpha_mode != AlphaMode::Opaque;
        const uint32_t elements = vertices.geometry->index_count;
        if (object.deformer == none && elements < least_for_chunks) {
            continue;
        }
        Pose* pose = object.deformer == none ? nullptr : &poses_[uint64_t{object.geometry} << 32U | object.deformer];
        std::vector<LocalBox>& chunks = pose != nullptr ? pose->chunks : rigid_.by_geometry[object.geometry];
        if (chunks.empty()) {
            chunks.resize(divide_up(elements, Vertices::chunk_size));
            if (pose != nullptr) {
                pose->positions.resize(vertices.geometry->vertex_count);
            }
            work.emplace_back([this, &object, &vertices, &chunks, pose] {
                if (pose != nullptr) {
                    std::ranges::copy(posed_positions(state_, object), pose->positions.begin());
                }
                measure_chunks(vertices, chunks);
            });
        }
        vertices.posed = pose != nullptr ? pose->positions : std::span<const Vec3>();
        vertices.chunks = chunks;
    }
    parallel_for_each(work.size(), 1, [&](size_t i) { work[i](); });
    return all;
}

}  // namespace bindery::scene
