#include "render/scene/geometry_store.h"

#include "base/text.h"
#include "render/growing_buffer.h"
#include "render/scene/split_geometry.h"

namespace bindery::render {
namespace {

// Shaders and vertex formats may read a whole vector where the last element is shorter.
constexpr uint64_t tail_padding = 16;
constexpr size_t max_pages = size_t{1} << (32 - wgsl::cluster_run_bits);
// A line or point is two triangles, so this many indices always fit the runs that a cluster can number.
constexpr uint64_t max_indices = (uint64_t{wgsl::cluster_triangles} << wgsl::cluster_run_bits) / 2;

}  // namespace

GeometryStore::GeometryStore(const Context& context)
    : device_(context.device), page_limit_(largest_binding(context.device) - tail_padding) {}

void GeometryStore::use(const scene::DrawState& state, const scene::Object& object) {
    const bool is_rigid = object.deformer == scene::none;
    rigid_uses_.resize(state.geometries.size(), scene::none);
    uint32_t& use = is_rigid ? rigid_uses_[object.geometry]
                             : posed_uses_.try_emplace({object.deformer, object.geometry}, scene::none).first->second;
    if (use == scene::none) {
        use = first_shapes_.size() - 1 + pending_.size();
        const scene::Deformer* deformer = is_rigid ? nullptr : &state.deformers[object.deformer];
        pending_.push_back({state.geometries[object.geometry], deformer, object.placement});
    }
}

std::span<const Shape> GeometryStore::shapes_of(const scene::Object& object) const {
    const uint32_t use = object.deformer == scene::none ? rigid_uses_[object.geometry]
                                                        : posed_uses_.at({object.deformer, object.geometry});
    return std::span(shapes_).subspan(first_shapes_[use], first_shapes_[use + 1] - first_shapes_[use]);
}

void GeometryStore::upload() {
    if (!pending_.empty()) {
        place(pending_, true);
        pending_ = {};
    }
}

// Shapes may share bytes, so only laying a set out tells its size. A set that is too large is halved.
void GeometryStore::place(std::span<const ShapeSource> sources, bool are_whole) {
    Segment segment(sources);
    const auto is_too_long = [](const ShapeSource& source) { return source.geometry->index_count > max_indices; };
    const bool fits = segment.bytes() <= page_limit_ && std::ranges::none_of(sources, is_too_long);
    if (!fits && sources.size() > 1) {
        place(sources.first(sources.size() / 2), are_whole);
        place(sources.subspan(sources.size() / 2), are_whole);
        return;
    }
    if (fits) {
        Page& page = page_with_room(segment.bytes());
        shapes_.resize(shapes_.size() + sources.size());
        const std::span<Shape> shapes = std::span(shapes_).last(sources.size());
        segment.upload(device_, page.buffer, page.used, shapes, page.jobs);
        page.used += segment.bytes();
        for (Shape& shape : shapes) {
            shape.page = pages_.size() - 1;
        }
    } else {
        place_in_pieces(sources.front(), segment.bytes());
    }
    for (size_t left = are_whole ? sources.size() : 0; left > 0; --left) {
        first_shapes_.push_back(shapes_.size() - left + 1);
    }
}

void GeometryStore::place_in_pieces(const ShapeSource& source, uint64_t bytes) {
    const asset::Geometry& geometry = *source.geometry;
    if (geometry.index_count == arity_of(geometry.topology) && geometry.vertex_count <= geometry.index_count) {
        fail(ErrorCode::LimitExceeded,
             "one triangle with its morph targets and joints needs {} bytes, but this device binds at most {}", bytes,
             page_limit_);
    }
    // Pieces of a third of a page leave little of each page empty, though they repeat vertices and widen indices.
    const uint32_t count = std::max(divide_up(3 * bytes, page_limit_), divide_up(geometry.index_count, max_indices));
    for (const GeometryPiece& piece : split_geometry(geometry, count)) {
        const ShapeSource part{&piece.geometry, source.deformer, source.placement};
        place({&part, 1}, false);
    }
}

Page& GeometryStore::page_with_room(uint64_t bytes) {
    if (pages_.empty() || pages_.back().used + bytes > page_limit_) {
        if (pages_.size() == max_pages) {
            fail(ErrorCode::LimitExceeded, "the scene's geometry needs more than {} pages of {} bytes", max_pages,
                 page_limit_);
        }
        pages_.emplace_back();
    }
    Page& page = pages_.back();
    if (page.used + bytes > page.size) {
        page.size = std::min(std::max(page.used + bytes, 2 * page.size), page_limit_);
        const WGPUBufferUsage usage = WGPUBufferUsage_Storage | WGPUBufferUsage_Vertex | WGPUBufferUsage_Index |
                                      WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;
        gpu::Buffer larger =
            device_.create_buffer({.label = "geometry", .size = page.size + tail_padding, .usage = usage});
        if (page.used > 0) {
            gpu::Encoder encoder(device_);
            encoder.copy({page.buffer, 0, page.used}, larger);
            encoder.submit();
        }
        page.buffer = std::move(larger);
    }
    return page;
}

}  // namespace bindery::render
