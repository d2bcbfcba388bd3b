#pragma once

#include <unordered_map>

#include "render/scene/shape.h"
#include "render/scene/source_bytes.h"

namespace bindery::render {

/// Work for the kernels of shaders/scene/page_jobs.wgsl: a record's offset and a run of it.
struct PageJobs {
    std::vector<glm::uvec2> rigid_clusters;
    std::vector<glm::uvec2> posed_clusters;
    std::vector<glm::uvec2> vertex_runs;
    bool poses_changed = false;  ///< The last two lists have, since they were uploaded.
};

/// Some shapes laid out for one stretch of a page: the records of shaders/shared/scene.wgsl, then the source bytes,
/// then room that only the GPU writes.
class Segment {
public:
    /// Only measures. The sources must outlive the segment.
    explicit Segment(std::span<const ShapeSource> sources);

    uint64_t bytes() const { return (record_words_ + room_words_) * 4 + source_bytes_.size(); }

    /// Writes it at `offset` bytes into the page. Fills a Shape for each source, apart from its page.
    void upload(const gpu::Device& device, WGPUBuffer page, uint64_t offset, std::span<Shape> shapes, PageJobs& jobs);

private:
    /// Where one shape's words start, from the start of the records and of the room.
    struct Place {
        uint64_t record;
        uint64_t room;
    };

    PageStream locate(const asset::Stream& stream) const;
    Shape write_shape(const ShapeSource& source, const Place& place, std::span<uint32_t> words) const;
    void write_pose(const ShapeSource& source, uint32_t record, std::span<uint32_t> words) const;

    std::span<const ShapeSource> sources_;
    std::vector<Place> places_;
    std::unordered_map<const asset::Skin*, uint64_t> skins_;
    SourceBytes source_bytes_;
    uint64_t record_words_ = 0;
    uint64_t room_words_ = 0;
    uint64_t first_word_ = 0;
};

}  // namespace bindery::render
