#pragma once

#include <map>

#include "render/core/context.h"
#include "render/scene/segment.h"
#include "scene/resource_watcher.h"

namespace bindery::render {

/// One storage binding's worth of geometry. Passes draw a page at a time, so a scene may be larger than any binding.
struct Page {
    gpu::Buffer buffer;
    uint64_t size = 0;
    RangeAllocator words;
    PageJobs jobs;
};

/// The geometry that a scene's objects use, in pages. Rigid geometry is stored once, however many objects show it.
class GeometryStore {
public:
    explicit GeometryStore(const Context& context);

    /// Notes the object's geometry for the next `upload`.
    void use(const scene::DrawState& state, const scene::Object& object, const scene::ResourceWatcher& watcher);
    void upload();

    /// Sends the vertices that were updated after version `seen`. Returns true if any geometry was forgotten instead,
    /// and must be used again.
    bool follow_edits(const scene::DrawState& state, uint64_t seen);

    /// Frees its stretches of the pages. A mesh that was made in code shares those with the others of its upload, so it
    /// is only counted as waste until they have gone too.
    void forget(const scene::ResourceRanges& gone);
    /// Shrinks the pages after that. Returns true if they were mostly holes; then all geometry is forgotten, and must
    /// be used again.
    bool trim();

    /// An uploaded object's shapes: one, unless its geometry is too large for a page.
    std::span<const Shape> shapes_of(const scene::Object& object) const;
    std::vector<Page>& pages() { return pages_; }
    uint64_t bytes() const;

private:
    /// A geometry and a deformer, which is `none` for all rigid objects.
    using Key = std::pair<uint32_t, uint32_t>;
    /// Empty until it is uploaded, and none until it is used.
    using Use = std::optional<std::span<const Shape>>;

    struct Stretch {
        uint32_t page;
        scene::IndexRange words;
        bool has_poses;
    };

    /// What one model has on the GPU, or one upload of meshes that were made in code. No bytes are shared between two
    /// of these.
    struct Share {
        std::vector<std::vector<Shape>> shapes;  ///< Of each upload.
        std::vector<Stretch> stretches;
        size_t code_geometries = 0;  ///< Those that have not gone.
        uint64_t wasted_bytes = 0;
    };

    /// A geometry that was made in code.
    struct CodeGeometry {
        uint64_t share;
        uint64_t bytes;
    };

    /// One share's part of an upload.
    struct Batch {
        std::vector<Key> keys;
        std::vector<ShapeSource> sources;
        std::vector<Shape> shapes;
        std::vector<uint32_t> first_shapes{0};  ///< Each source has the shapes from its entry here to the next one.
        std::vector<Stretch> stretches;
    };

    Use& use_of(const Key& key) { return key.second == scene::none ? rigid_uses_[key.first] : posed_uses_[key]; }
    /// A geometry that has been updated has a share of its own.
    static uint64_t own_share(uint32_t geometry) { return uint64_t{1} << 63U | geometry; }
    void forget_uses(scene::IndexRange geometries);
    void write_vertices(const Shape& shape, const asset::Geometry& geometry, const scene::GeometryEdits& edits,
                        uint64_t seen);
    void release(uint64_t key);
    void forget_code_geometry(uint32_t geometry);
    void place(Batch& batch, std::span<const ShapeSource> sources, bool are_whole);
    void place_in_pieces(Batch& batch, const ShapeSource& source, uint64_t bytes);
    Stretch take_room(uint64_t bytes);
    void resize(Page& page, uint64_t size) const;

    gpu::Device device_;
    uint64_t page_limit_;
    std::vector<Page> pages_;
    uint64_t used_bytes_ = 0;
    std::map<uint64_t, Share> shares_;  ///< A model's by its ResourceRanges::serial, as `pending_` is.
    uint64_t next_code_share_ = scene::ResourceRanges::first_code_serial;
    std::unordered_map<uint32_t, CodeGeometry> code_geometries_;
    std::vector<Use> rigid_uses_;  ///< By geometry.
    std::map<Key, Use> posed_uses_;
    std::map<uint64_t, Batch> pending_;
};

}  // namespace bindery::render
