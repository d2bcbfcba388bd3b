#pragma once

#include <algorithm>

#include "base/bytes.h"
#include "base/parallel.h"

namespace bindery::asset {

/// Items that one thread takes at a time in the importers' loops.
inline constexpr size_t import_grain = size_t{1} << 14;

/// Plain values that start uninitialised, so that the threads which fill them also fault their pages in. Copies share
/// the values.
template <class T>
class Array {
public:
    Array() = default;
    explicit Array(size_t size) : memory_(allocate_bytes(std::max<size_t>(size, 1) * sizeof(T))), size_(size) {}

    /// With `make(index)` for each index, on all cores.
    template <class Make>
    static Array generate(size_t size, const Make& make) {
        Array array(size);
        parallel_for_each(size, import_grain, [&](size_t index) { array[index] = make(index); });
        return array;
    }

    static Array copy_of(std::span<const T> values) {
        return generate(values.size(), [&](size_t index) { return values[index]; });
    }

    /// The parts end to end.
    static Array join(const std::vector<std::vector<T>>& parts) {
        std::vector<size_t> starts{0};
        for (const std::vector<T>& part : parts) {
            starts.push_back(starts.back() + part.size());
        }
        Array array(starts.back());
        parallel_for_each(parts.size(), 1, [&](size_t i) { std::ranges::copy(parts[i], array.begin() + starts[i]); });
        return array;
    }

    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* begin() const { return reinterpret_cast<T*>(memory_.get()); }
    T* end() const { return begin() + size_; }
    T& operator[](size_t index) const { return begin()[index]; }
    Bytes bytes() const { return {{memory_.get(), size_ * sizeof(T)}, memory_}; }

    void truncate(size_t size) { size_ = std::min(size, size_); }

    /// The values at these indices; empty if this is.
    Array gather(const Array<uint32_t>& indices) const {
        return empty() ? Array() : generate(indices.size(), [&](size_t i) { return (*this)[indices[i]]; });
    }

private:
    std::shared_ptr<std::byte> memory_;
    size_t size_ = 0;
};

/// Calls `body(chunk, begin, end)` on all cores. Unlike the ranges of `parallel_for`, the chunks are always the same.
template <class Body>
void for_each_chunk(size_t count, size_t chunk_size, const Body& body) {
    parallel_for_each((count + chunk_size - 1) / chunk_size, 1, [&](size_t chunk) {
        body(chunk, chunk * chunk_size, std::min((chunk + 1) * chunk_size, count));
    });
}

}  // namespace bindery::asset
