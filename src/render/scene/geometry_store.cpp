#include "render/scene/geometry_store.h"

#include "base/text.h"
#include "render/core/growing_buffer.h"
#include "render/scene/split_geometry.h"

namespace bindery::render {
namespace {

// Shaders and vertex formats may read a whole vector where the last element is shorter.
constexpr uint64_t tail_padding = 16;
constexpr size_t max_pages = size_t{1} << (32 - wgsl::cluster_run_bits);
// A line or point is two triangles, so this many indices always fit the runs that a cluster can number.
constexpr uint64_t max_indices = (uint64_t{wgsl::cluster_triangles} << wgsl::cluster_run_bits) / 2;

/// A lower bound on the bytes that a mesh made in code takes in a page.
uint64_t source_size(const asset::Geometry& geometry) {
    uint64_t bytes = uint64_t{geometry.index_count} * geometry.index_size + wgsl::shape_words * sizeof(uint32_t);
    for_each_stream(geometry, [&](const asset::Stream& stream) {
        bytes += uint64_t{stream.element_size()} * geometry.vertex_count;
    });
    return bytes;
}

}  // namespace

GeometryStore::GeometryStore(const Context& context)
    : device_(context.device), page_limit_(largest_binding(context.device) - tail_padding) {}

void GeometryStore::use(const scene::DrawState& state, const scene::Object& object,
                        const scene::ResourceWatcher& watcher) {
    rigid_uses_.resize(state.geometries.size());
    const Key key(object.geometry, object.deformer);
    if (Use& use = use_of(key); !use) {
        use.emplace();
        Batch& batch = pending_[state.geometry_edits.contains(object.geometry) ? own_share(object.geometry)
                                                                               : watcher.model_of(object.geometry)];
        const scene::Deformer* deformer = object.deformer == scene::none ? nullptr : &state.deformers[object.deformer];
        batch.keys.push_back(key);
        batch.sources.push_back({state.geometries[object.geometry], deformer});
    }
}

std::span<const Shape> GeometryStore::shapes_of(const scene::Object& object) const {
    return *(object.deformer == scene::none ? rigid_uses_[object.geometry]
                                            : posed_uses_.at({object.geometry, object.deformer}));
}

void GeometryStore::upload() {
    for (auto& [holder, batch] : pending_) {
        place(batch, batch.sources, true);
        const uint64_t key = holder == scene::none ? next_code_share_++ : holder;
        Share& share = shares_[key];
        const std::span<const Shape> shapes = share.shapes.emplace_back(std::move(batch.shapes));
        share.stretches.insert(share.stretches.end(), batch.stretches.begin(), batch.stretches.end());
        for (size_t i = 0; i < batch.keys.size(); ++i) {
            use_of(batch.keys[i]) = shapes.first(batch.first_shapes[i + 1]).subspan(batch.first_shapes[i]);
            if (holder == scene::none) {
                code_geometries_[batch.keys[i].first] = {key, source_size(*batch.sources[i].geometry)};
                ++share.code_geometries;
            }
        }
    }
    pending_.clear();
}

void GeometryStore::release(uint64_t key) {
    const auto share = shares_.extract(key);
    if (!share) {
        return;
    }
    used_bytes_ += share.mapped().wasted_bytes;
    for (const Stretch& stretch : share.mapped().stretches) {
        Page& page = pages_[stretch.page];
        page.words.release(stretch.words.first, stretch.words.count);
        used_bytes_ -= uint64_t{stretch.words.count} * 4;
        const auto is_in_it = [&](const glm::uvec2& job) { return stretch.words.contains(job.x); };
        std::erase_if(page.jobs.rigid_clusters, is_in_it);
        if (stretch.has_poses) {
            std::erase_if(page.jobs.vertex_runs, is_in_it);
            std::erase_if(page.jobs.posed_clusters, is_in_it);
            page.jobs.poses_changed = true;
        }
    }
}

void GeometryStore::forget_code_geometry(uint32_t geometry) {
    const auto entry = code_geometries_.extract(geometry);
    if (!entry) {
        return;
    }
    Share& share = shares_.at(entry.mapped().share);
    share.wasted_bytes += entry.mapped().bytes;
    used_bytes_ -= entry.mapped().bytes;
    if (--share.code_geometries == 0) {
        release(entry.mapped().share);
    }
}

void GeometryStore::forget(const scene::ResourceRanges& gone) {
    if (gone.is_model()) {
        release(gone.serial);
    }
    forget_uses(gone.geometries);
}

void GeometryStore::forget_uses(scene::IndexRange geometries) {
    for (size_t i = geometries.first; i < std::min<size_t>(geometries.end(), rigid_uses_.size()); ++i) {
        forget_code_geometry(i);
        release(own_share(i));
        rigid_uses_[i].reset();
    }
    if (geometries.end() >= rigid_uses_.size()) {
        scene::fit(rigid_uses_, std::min<size_t>(rigid_uses_.size(), geometries.first));
    }
    posed_uses_.erase(posed_uses_.lower_bound({geometries.first, 0}), posed_uses_.lower_bound({geometries.end(), 0}));
}

bool GeometryStore::follow_edits(const scene::DrawState& state, uint64_t seen) {
    bool has_forgotten = false;
    for (const auto& [index, edits] : state.geometry_edits) {
        if (edits.version <= seen) {
            continue;
        }
        const auto share = shares_.find(own_share(index));
        const bool is_one_shape =
            share != shares_.end() && share->second.shapes.size() == 1 && share->second.shapes.front().size() == 1;
        if (is_one_shape && rigid_uses_[index]) {
            write_vertices(rigid_uses_[index]->front(), *state.geometries[index], edits, seen);
        } else {
            forget_uses({index, 1});
            has_forgotten = true;
        }
    }
    return has_forgotten;
}

void GeometryStore::write_vertices(const Shape& shape, const asset::Geometry& geometry,
                                   const scene::GeometryEdits& edits, uint64_t seen) {
    constexpr size_t block_size = scene::GeometryEdits::block_size;
    Page& page = pages_[shape.page];
    const std::vector<uint64_t>& versions = edits.block_versions;
    for (size_t block = 0; block < versions.size(); ++block) {
        const size_t first = block * block_size;
        while (block < versions.size() && versions[block] > seen) {
            ++block;
        }
        const size_t count = std::min<size_t>(block * block_size, geometry.vertex_count) - first;
        // Later sets of UVs cannot be updated.
        for (uint32_t attribute = 0; attribute < wgsl::attribute_uv + 2 && count > 0; ++attribute) {
            if (const asset::Stream& stream = *streams_of(geometry.attributes)[attribute]) {
                device_.write(page.buffer, 4 * uint64_t{shape.streams[attribute].offset} + first * stream.stride,
                              {stream.data + first * stream.stride, count * stream.stride});
            }
        }
    }
    const std::array box{Vec3(geometry.bounds.center()), Vec3(geometry.bounds.size() * 0.5)};
    device_.write(page.buffer, 4 * (uint64_t{shape.record} + wgsl::shape_box), std::as_bytes(std::span(box)));
    for (uint32_t run = 0; shape.clusters > 1 && run < shape.clusters; ++run) {
        page.jobs.rigid_clusters.emplace_back(shape.record, run);
    }
}

// Either way, what is copied or sent again is less than what was freed.
bool GeometryStore::trim() {
    constexpr uint64_t least_waste = 1 << 20;
    for (Page& page : pages_) {
        if (const uint64_t end = uint64_t{page.words.end()} * 4; 2 * end < page.size) {
            resize(page, end);
        }
    }
    if (bytes() < 4 * used_bytes_ + least_waste) {
        return false;
    }
    pages_.clear();
    used_bytes_ = 0;
    shares_.clear();
    code_geometries_.clear();
    rigid_uses_ = std::vector<Use>();
    posed_uses_.clear();
    return true;
}

uint64_t GeometryStore::bytes() const {
    uint64_t total = 0;
    for (const Page& page : pages_) {
        total += page.size;
    }
    return total;
}

// Shapes may share bytes, so only laying a set out tells its size. A set that is too large is halved.
void GeometryStore::place(Batch& batch, std::span<const ShapeSource> sources, bool are_whole) {
    Segment segment(sources);
    const auto is_too_long = [](const ShapeSource& source) { return source.geometry->index_count > max_indices; };
    const bool fits = segment.bytes() <= page_limit_ && std::ranges::none_of(sources, is_too_long);
    if (!fits && sources.size() > 1) {
        place(batch, sources.first(sources.size() / 2), are_whole);
        place(batch, sources.subspan(sources.size() / 2), are_whole);
        return;
    }
    if (fits) {
        Stretch& stretch = batch.stretches.emplace_back(take_room(segment.bytes()));
        Page& page = pages_[stretch.page];
        batch.shapes.resize(batch.shapes.size() + sources.size());
        const std::span<Shape> shapes = std::span(batch.shapes).last(sources.size());
        const size_t poses = page.jobs.vertex_runs.size();
        segment.upload(device_, page.buffer, uint64_t{stretch.words.first} * 4, shapes, page.jobs);
        stretch.has_poses = page.jobs.vertex_runs.size() > poses;
        page.jobs.poses_changed |= stretch.has_poses;
        for (Shape& shape : shapes) {
            shape.page = stretch.page;
        }
    } else {
        place_in_pieces(batch, sources.front(), segment.bytes());
    }
    for (size_t left = are_whole ? sources.size() : 0; left > 0; --left) {
        batch.first_shapes.push_back(batch.shapes.size() - left + 1);
    }
}

void GeometryStore::place_in_pieces(Batch& batch, const ShapeSource& source, uint64_t bytes) {
    const asset::Geometry& geometry = *source.geometry;
    if (geometry.index_count == arity_of(geometry.topology) && geometry.vertex_count <= geometry.index_count) {
        fail(ErrorCode::LimitExceeded,
             "one triangle with its morph targets and joints needs {} bytes, but this device binds at most {}", bytes,
             page_limit_);
    }
    // Pieces of a third of a page leave little of each page empty, though they repeat vertices and widen indices.
    const uint32_t count = std::max(divide_up(3 * bytes, page_limit_), divide_up(geometry.index_count, max_indices));
    for (const GeometryPiece& piece : split_geometry(geometry, count)) {
        const ShapeSource part{&piece.geometry, source.deformer};
        place(batch, {&part, 1}, false);
    }
}

GeometryStore::Stretch GeometryStore::take_room(uint64_t bytes) {
    const auto words = static_cast<uint32_t>(bytes / 4);
    for (uint32_t index = 0; index < max_pages; ++index) {
        if (index == pages_.size()) {
            pages_.push_back({.words = RangeAllocator(page_limit_ / 4)});
        }
        Page& page = pages_[index];
        if (const std::optional<uint32_t> first = page.words.allocate(words)) {
            if (const uint64_t end = uint64_t{*first} * 4 + bytes; end > page.size) {
                resize(page, std::min(std::max(end, align_up(page.size + page.size / 8, 4)), page_limit_));
            }
            used_bytes_ += bytes;
            return {index, {*first, words}, false};
        }
    }
    fail(ErrorCode::LimitExceeded, "the scene's geometry needs more than {} pages of {} bytes", max_pages, page_limit_);
}

void GeometryStore::resize(Page& page, uint64_t size) const {
    const WGPUBufferUsage usage = WGPUBufferUsage_Storage | WGPUBufferUsage_Vertex | WGPUBufferUsage_Index |
                                  WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;
    gpu::Buffer resized = device_.create_buffer({.label = "geometry", .size = size + tail_padding, .usage = usage});
    if (const uint64_t kept = std::min(page.size, size); kept > 0) {
        gpu::Encoder encoder(device_);
        encoder.copy({page.buffer, 0, kept}, resized);
        encoder.submit();
    }
    page.buffer = std::move(resized);
    page.size = size;
}

}  // namespace bindery::render
