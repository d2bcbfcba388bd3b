#include "asset/image/ktx2/huffman.h"

#include <array>

#include "base/text.h"

namespace bindery::asset::ktx2 {
namespace {

constexpr uint32_t longest_code = 16;

/// The order in which the code that sends code lengths sends its own.
constexpr std::array<uint8_t, 21> length_order{17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                               11, 4,  12, 3,  13, 2, 14, 1, 15, 16};

/// What the symbols after `longest_code` mean: a run of zeros, or of the last length.
struct Run {
    uint32_t count_bits;
    uint32_t least;
    bool repeats;
};

constexpr std::array<Run, 4> runs{{{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}}};

uint32_t reverse_bits(uint32_t value, uint32_t count) {
    uint32_t reversed = 0;
    for (uint32_t i = 0; i < count; ++i) {
        reversed = reversed << 1 | (value >> i & 1);
    }
    return reversed;
}

}  // namespace

void corrupt_stream(std::string_view cause) {
    fail(ErrorCode::Malformed, "corrupt KTX2: in its ETC1S data, {}", cause);
}

uint64_t BitReader::read_groups(uint32_t group_bits) {
    uint64_t value = 0;
    for (uint32_t shift = 0; shift < 32; shift += group_bits) {
        value |= uint64_t{read(group_bits)} << shift;
        if (read(1) == 0) {
            return value;
        }
    }
    corrupt_stream("a count has more than 32 bits");
}

Huffman::Huffman(BitReader& bits) : Huffman(read_code_lengths(bits)) {}

Huffman::Huffman(const std::vector<uint8_t>& code_lengths) {
    std::array<uint32_t, longest_code + 1> counts{};
    for (const uint32_t length : code_lengths) {
        ++counts[length];
        longest_ = std::max(longest_, length);
    }
    std::array<uint32_t, longest_code + 1> next_code{};
    for (size_t length = 2; length <= longest_code; ++length) {
        next_code[length] = (next_code[length - 1] + counts[length - 1]) << 1;
    }
    entries_.resize(size_t{1} << longest_);
    for (size_t symbol = 0; symbol < code_lengths.size(); ++symbol) {
        const uint8_t length = code_lengths[symbol];
        if (length == 0) {
            continue;
        }
        const uint32_t code = next_code[length]++;
        if (code >> length != 0) {
            corrupt_stream("a Huffman table has more codes than their lengths allow");
        }
        for (size_t at = reverse_bits(code, length); at < entries_.size(); at += size_t{1} << length) {
            entries_[at] = {static_cast<uint16_t>(symbol), length};
        }
    }
}

std::vector<uint8_t> Huffman::read_code_lengths(BitReader& bits) {
    const size_t symbol_count = bits.read(14);
    if (symbol_count == 0) {
        return {};  // a table that is never used
    }
    const uint32_t sent = bits.read(5);
    if (sent > length_order.size()) {
        corrupt_stream("a Huffman table has more than 21 code length codes");
    }
    std::vector<uint8_t> own_lengths(length_order.size());
    for (size_t i = 0; i < sent; ++i) {
        own_lengths[length_order[i]] = bits.read(3);
    }
    const Huffman length_code(own_lengths);

    std::vector<uint8_t> lengths;
    while (lengths.size() < symbol_count) {
        const uint32_t symbol = length_code.decode(bits);
        if (symbol <= longest_code) {
            lengths.push_back(symbol);
            continue;
        }
        const Run& run = runs[symbol - longest_code - 1];
        const size_t end = lengths.size() + run.least + bits.read(run.count_bits);
        if (end > symbol_count || (run.repeats && lengths.empty())) {
            corrupt_stream("a run of code lengths leaves its Huffman table");
        }
        const uint8_t length = run.repeats ? lengths.back() : 0;
        lengths.resize(end, length);
    }
    return lengths;
}

}  // namespace bindery::asset::ktx2
