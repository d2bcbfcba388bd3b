#include "render/scene/cluster_store.h"

#include "base/parallel.h"
#include "base/text.h"

namespace bindery::render {
namespace {

// What one dispatch can cull. Triangle ids have room for twice as many.
constexpr uint64_t max_clusters = uint64_t{65535} * wgsl::cull_block;

}  // namespace

uint32_t traits_of(const MaterialStore::Entry& material, Topology topology) {
    return material.kind.traits | (topology == Topology::Lines ? wgsl::trait_line : 0) |
           (topology == Topology::Triangles ? wgsl::trait_face : wgsl::trait_line_or_point | wgsl::trait_double_sided);
}

ClusterStore::ClusterStore(const Context& context) : buffer_(context.device, "scene's clusters of triangles") {}

void ClusterStore::upload(const scene::DrawState& state, uint64_t seen, const GeometryStore& geometry,
                          const MaterialStore& materials) {
    if (seen == 0) {
        firsts_ = {0};
        page_traits_.clear();
    }
    state.objects.for_each_changed_index(seen, [&](size_t i) {
        uint64_t next = firsts_[i];
        for (const Shape& shape : geometry.shapes_of(state.objects[i])) {
            page_traits_.resize(std::max<size_t>(page_traits_.size(), shape.page + 1));
            page_traits_[shape.page] |= traits_of(materials[state.objects[i].material], shape.topology);
            next += shape.clusters;
        }
        if (next > max_clusters) {
            fail(ErrorCode::LimitExceeded, "the scene shows more than {} clusters of up to {} triangles", max_clusters,
                 wgsl::cluster_triangles);
        }
        if (i + 1 == firsts_.size()) {
            firsts_.push_back(next);
        }
    });
    const bool replaced = buffer_.fit(uint64_t{count()} * sizeof(wgsl::Cluster));
    state.objects.for_each_change(replaced ? 0 : seen,
                                  [&](size_t begin, size_t end) { write(state, begin, end, geometry, materials); });
}

void ClusterStore::write(const scene::DrawState& state, size_t begin, size_t end, const GeometryStore& geometry,
                         const MaterialStore& materials) {
    parallel_for(end - begin, 32768, [&](size_t first, size_t last) {
        std::vector<wgsl::Cluster> clusters;
        clusters.reserve(firsts_[begin + last] - firsts_[begin + first]);
        for (size_t i = begin + first; i < begin + last; ++i) {
            const scene::Object& object = state.objects[i];
            const MaterialStore::Entry& material = materials[object.material];
            for (const Shape& shape : geometry.shapes_of(object)) {
                const uint32_t look = (material.row / wgsl::material_alignment) << wgsl::cluster_trait_bits |
                                      traits_of(material, shape.topology);
                for (uint32_t run = 0; run < shape.clusters; ++run) {
                    clusters.push_back(
                        {object.instance, shape.record, look, shape.page << wgsl::cluster_run_bits | run});
                }
            }
            // A removed object keeps its place, which its one hidden cluster fills.
            const wgsl::Cluster filler = clusters.back();
            clusters.resize(firsts_[i + 1] - firsts_[begin + first], filler);
        }
        buffer_.write<wgsl::Cluster>(firsts_[begin + first], clusters);
    });
}

}  // namespace bindery::render
