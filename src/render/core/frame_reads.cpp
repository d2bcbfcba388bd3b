#include "render/core/frame_reads.h"

#include <algorithm>
#include <cstring>
#include <glm/gtc/packing.hpp>

#include "base/parallel.h"

namespace bindery::render {
namespace {

// Fewer bytes are sooner copied than handed to another thread.
constexpr size_t bytes_worth_a_thread = 256 << 10;

/// Copies a row of a plane to the pixel with this index, in every array that takes it.
struct RowCopier {
    const ViewArrays& arrays;
    const scene::InstanceLabels* labels;

    std::span<std::byte> plain_array(Plane plane) const {
        const auto bytes = [](auto array) { return std::as_writable_bytes(array); };
        const std::array all{bytes(arrays.color),    bytes(arrays.radiance),      bytes(arrays.depth),
                             bytes(arrays.normal),   bytes(arrays.albedo),        bytes(arrays.id),
                             bytes(arrays.position), bytes(arrays.camera_normal), bytes(arrays.flow)};
        return all[static_cast<size_t>(plane)];
    }

    bool takes(Plane plane) const {
        return !plain_array(plane).empty() || (plane == Plane::Instance && !arrays.object.empty());
    }

    // An instance may have gone since, and the table shrunk.
    static void look_up(const uint32_t* instances, size_t count, std::span<const uint32_t> table, uint32_t* ids) {
        for (size_t i = 0; i < count; ++i) {
            ids[i] = table[instances[i] < table.size() ? instances[i] : 0];
        }
    }

    void copy(Plane plane, const std::byte* row, size_t count, size_t pixel) const {
        if (plane == Plane::Radiance) {
            for (size_t i = 0; i < count; ++i) {
                const Vec4 color = glm::unpackHalf4x16(reinterpret_cast<const uint64_t*>(row)[i]);
                std::copy_n(&color.x, 4, &arrays.radiance[4 * (pixel + i)]);
            }
        } else if (plane == Plane::Instance && labels != nullptr) {
            for (const auto& [array, table] : {std::pair(arrays.id, &labels->ids), {arrays.object, &labels->objects}}) {
                if (!array.empty()) {
                    look_up(reinterpret_cast<const uint32_t*>(row), count, *table, &array[pixel]);
                }
            }
        } else {
            std::memcpy(&plain_array(plane)[pixel * bytes_a_pixel(plane)], row, count * bytes_a_pixel(plane));
        }
    }
};

}  // namespace

uint32_t bytes_a_pixel(Plane plane) {
    constexpr std::array<uint32_t, 9> sizes{4, 8, 4, 12, 4, 4, 12, 12, 8};
    return sizes[static_cast<size_t>(plane)];
}

gpu::Readback& FrameReads::add(Plane plane, const Tile& tile, size_t first_view) {
    if (used_ == reads_.size()) {
        reads_.push_back({.bytes = gpu::Readback(device_)});
    }
    Read& read = reads_[used_++];
    read = {plane, tile, first_view, false, std::move(read.bytes)};
    return read.bytes;
}

bool FrameReads::is_pending() const {
    return std::ranges::any_of(reads(), [](const Read& read) { return !read.bytes.ready(); });
}

bool FrameReads::has(Plane plane) const {
    return std::ranges::any_of(reads(), [&](const Read& read) { return read.plane == plane && !read.is_taken; });
}

void FrameReads::take(Size size, const ViewArrays& arrays, const scene::InstanceLabels* labels) {
    const RowCopier copier{arrays, labels};
    for (Read& read : std::span(reads_).first(used_)) {
        if (read.is_taken || !copier.takes(read.plane)) {
            continue;
        }
        // They arrive in order.
        if (!read.bytes.ready()) {
            return;
        }
        read.is_taken = true;
        const std::byte* bytes = read.bytes.bytes().data();
        const Tile& tile = read.tile;
        const size_t row_bytes = size_t{bytes_a_pixel(read.plane)} * tile.size.x;
        const size_t pitch = read.plane <= Plane::Radiance ? read.bytes.row_pitch() : row_bytes;
        const size_t first = (read.first_view * size.height + tile.origin.y) * size.width + tile.origin.x;
        const bool is_one_run = pitch == row_bytes && static_cast<uint32_t>(tile.size.x) == size.width;
        parallel_for(tile.stacked_size().y, bytes_worth_a_thread / row_bytes + 1, [&](size_t begin, size_t end) {
            const size_t rows = is_one_run ? end - begin : 1;
            for (size_t row = begin; row < end; row += rows) {
                copier.copy(read.plane, bytes + row * pitch, rows * tile.size.x, first + row * size.width);
            }
        });
    }
}

}  // namespace bindery::render
