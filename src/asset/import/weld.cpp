#include "asset/import/weld.h"

#include <array>
#include <atomic>
#include <bit>
#include <chrono>
#include <numeric>

#include "base/rounding.h"

namespace bindery::asset {
namespace {

/// A chunk's hash table fits in a core's cache.
constexpr size_t weld_chunk = 3 * size_t{8192};
constexpr uint32_t free_slot = UINT32_MAX;

using PositionBits = std::array<uint32_t, 3>;

bool have_same_bits(const Vec3& a, const Vec3& b) {
    return std::bit_cast<PositionBits>(a) == std::bit_cast<PositionBits>(b);
}

/// The result of welding does not depend on the seed, and no file can be made to collide under one that it cannot know.
struct PositionHash {
    uint64_t seed = std::chrono::steady_clock::now().time_since_epoch().count();

    size_t operator()(const Vec3& position) const {
        constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
        uint64_t hash = seed;
        for (const uint32_t word : std::bit_cast<PositionBits>(position)) {
            hash = (hash ^ word) * golden_ratio;
            hash ^= hash >> 32;
        }
        return static_cast<size_t>(hash);
    }
};

/// Neighbours in a file are mostly neighbours in space, so this leaves the shared table a small part of the work.
std::vector<Vec3> weld_within_chunk(std::span<const Vec3> positions, const PositionHash& hash, uint32_t* indices) {
    std::vector<Vec3> distinct;
    std::vector<uint16_t> table(std::bit_ceil(2 * positions.size()), UINT16_MAX);
    for (const Vec3& given : positions) {
        const Vec3 position = given + 0.0F;  // -0 becomes 0
        size_t slot = hash(position) & (table.size() - 1);
        while (table[slot] != UINT16_MAX && !have_same_bits(distinct[table[slot]], position)) {
            slot = (slot + 1) & (table.size() - 1);
        }
        if (table[slot] == UINT16_MAX) {
            table[slot] = distinct.size();
            distinct.push_back(position);
        }
        *indices++ = table[slot];
    }
    return distinct;
}

/// For each position, the index of the first that equals it.
Array<uint32_t> find_first_equals(const Array<Vec3>& positions, const PositionHash& hash) {
    const auto table =
        Array<uint32_t>::generate(std::bit_ceil(positions.size() * 3 / 2 + 1), [](size_t) { return free_slot; });
    const size_t mask = table.size() - 1;
    const auto insert = [&](uint32_t index) {
        constexpr uint32_t ahead = 16;
        if (index + ahead < positions.size()) {
            __builtin_prefetch(&table[hash(positions[index + ahead]) & mask], 1);
        }
        for (size_t slot = hash(positions[index]) & mask;; slot = (slot + 1) & mask) {
            const std::atomic_ref entry(table[slot]);
            uint32_t held = entry.load(std::memory_order_relaxed);
            while (held == free_slot || have_same_bits(positions[held], positions[index])) {
                if (held < index || entry.compare_exchange_weak(held, index, std::memory_order_relaxed)) {
                    return static_cast<uint32_t>(slot);
                }
            }
        }
    };
    return table.gather(Array<uint32_t>::generate(positions.size(), insert));
}

/// Numbers the positions that are the first of their kind.
Welded compact(const Array<Vec3>& positions, const Array<uint32_t>& firsts) {
    std::vector<uint32_t> starts(divide_up(positions.size(), weld_chunk) + 1);
    for_each_chunk(positions.size(), weld_chunk, [&](size_t chunk, size_t begin, size_t end) {
        uint32_t count = 0;
        for (size_t i = begin; i < end; ++i) {
            count += firsts[i] == i ? 1 : 0;
        }
        starts[chunk + 1] = count;
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    const Array<Vec3> distinct(starts.back());
    const Array<uint32_t> numbers(positions.size());
    for_each_chunk(positions.size(), weld_chunk, [&](size_t chunk, size_t begin, size_t end) {
        uint32_t next = starts[chunk];
        for (size_t i = begin; i < end; ++i) {
            if (firsts[i] == i) {
                numbers[i] = next;
                distinct[next++] = positions[i];
            }
        }
    });
    return {distinct, numbers.gather(firsts)};
}

}  // namespace

Welded weld(size_t count, const ReadPositions& read) {
    const PositionHash hash;
    const Array<uint32_t> indices(count);
    std::vector<std::vector<Vec3>> chunks(divide_up(count, weld_chunk));
    for_each_chunk(count, weld_chunk, [&](size_t chunk, size_t begin, size_t end) {
        std::vector<Vec3> given(end - begin);
        read(begin, given);
        chunks[chunk] = weld_within_chunk(given, hash, &indices[begin]);
    });
    const auto candidates = Array<Vec3>::join(chunks);
    if (chunks.size() <= 1) {
        return {candidates, indices};
    }
    std::vector<uint32_t> starts{0};
    for (const std::vector<Vec3>& chunk : chunks) {
        starts.push_back(starts.back() + chunk.size());
    }
    chunks.clear();
    const Welded merged = compact(candidates, find_first_equals(candidates, hash));
    for_each_chunk(count, weld_chunk, [&](size_t chunk, size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            indices[i] = merged.indices[starts[chunk] + indices[i]];
        }
    });
    return {merged.positions, indices};
}

Welded weld(std::span<const Vec3> positions) {
    return weld(positions.size(),
                [&](size_t first, std::span<Vec3> out) { std::copy_n(&positions[first], out.size(), out.begin()); });
}

}  // namespace bindery::asset
