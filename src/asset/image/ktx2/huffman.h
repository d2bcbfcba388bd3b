#pragma once

// The bit streams of BasisLZ: KTX 2.0 specification, appendix "BasisLZ/ETC1S Bitstream Specification".

#include <algorithm>
#include <cstring>
#include <vector>

#include "asset/image/decoder.h"

namespace bindery::asset::ktx2 {

/// Throws ErrorCode::Malformed.
[[noreturn]] void corrupt_stream(std::string_view cause);

/// Reads fields of up to 16 bits, lowest bit first. Reading past the end throws.
class BitReader {
public:
    explicit BitReader(ByteSpan bytes) : bytes_(bytes) {}

    /// Bits past the end are zero here.
    uint32_t peek(uint32_t count) const {
        const ByteSpan rest = bytes_.subspan(position_ / 8);
        uint32_t word = 0;
        if (rest.size() >= sizeof word) {
            std::memcpy(&word, rest.data(), sizeof word);
        } else {
            std::ranges::copy(rest, reinterpret_cast<uint8_t*>(&word));
        }
        return word >> position_ % 8 & ((1U << count) - 1);
    }

    void skip(uint32_t count) {
        position_ += count;
        if (position_ > uint64_t{8} * bytes_.size()) {
            corrupt_stream("a bit stream ends early");
        }
    }

    uint32_t read(uint32_t count) {
        const uint32_t value = peek(count);
        skip(count);
        return value;
    }

    /// A number sent in groups of `group_bits`, lowest first, each followed by a bit that says whether more come.
    uint64_t read_groups(uint32_t group_bits);

private:
    ByteSpan bytes_;
    uint64_t position_ = 0;
};

/// A canonical Huffman code (RFC 1951, 3.2.2).
class Huffman {
public:
    /// Reads a table in BasisLZ's compressed form.
    explicit Huffman(BitReader& bits);

    uint32_t decode(BitReader& bits) const {
        const Entry entry = entries_[bits.peek(longest_)];
        if (entry.length == 0) {
            corrupt_stream("a code is not in its Huffman table");
        }
        bits.skip(entry.length);
        return entry.symbol;
    }

private:
    struct Entry {
        uint16_t symbol = 0;
        uint16_t length = 0;
    };

    explicit Huffman(const std::vector<uint8_t>& code_lengths);
    static std::vector<uint8_t> read_code_lengths(BitReader& bits);

    uint32_t longest_ = 0;
    std::vector<Entry> entries_;  ///< By the next `longest_` bits.
};

}  // namespace bindery::asset::ktx2
