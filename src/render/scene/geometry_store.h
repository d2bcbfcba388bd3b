#pragma once

#include <map>

#include "render/context.h"
#include "render/scene/segment.h"

namespace bindery::render {

/// One storage binding's worth of geometry. Passes draw a page at a time, so a scene may be larger than any binding.
struct Page {
    gpu::Buffer buffer;
    uint64_t size = 0;
    uint64_t used = 0;
    PageJobs jobs;
};

/// The geometry that a scene's objects use, in pages. Rigid geometry is stored once, however many objects show it.
class GeometryStore {
public:
    explicit GeometryStore(const Context& context);

    /// Notes the object's geometry for the next `upload`.
    void use(const scene::DrawState& state, const scene::Object& object);
    void upload();

    /// An uploaded object's shapes: one, unless its geometry is too large for a page.
    std::span<const Shape> shapes_of(const scene::Object& object) const;
    std::vector<Page>& pages() { return pages_; }

private:
    void place(std::span<const ShapeSource> sources, bool are_whole);
    void place_in_pieces(const ShapeSource& source, uint64_t bytes);
    Page& page_with_room(uint64_t bytes);

    gpu::Device device_;
    uint64_t page_limit_;
    std::vector<Page> pages_;
    std::vector<Shape> shapes_;
    /// Each use has the shapes from its entry here to the next one.
    std::vector<uint32_t> first_shapes_{0};
    std::vector<uint32_t> rigid_uses_;                              ///< By geometry.
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> posed_uses_;  ///< By deformer and geometry.
    std::vector<ShapeSource> pending_;
};

}  // namespace bindery::render
