// The browser's inflater, on what zlib writes.

#include <gtest/gtest.h>
#include <zlib.h>

#include <bit>
#include <random>
#include <vector>

#include "asset/web/inflate.h"

namespace bindery {
namespace {

using Octets = std::vector<uint8_t>;

/// Bytes of very uneven frequency, which get long codes, between repeats at all lengths and distances.
Octets repetitive_bytes(size_t size) {
    std::mt19937 random(size);
    Octets bytes;
    while (bytes.size() < size) {
        bytes.push_back(static_cast<uint8_t>(std::countr_zero(random()) << 3 | random() % 8));
        if (random() % 16 == 0) {
            const size_t distance = 1 + random() % std::min(bytes.size(), size_t{1} << random() % 16);
            for (size_t left = random() % (2U << random() % 9); left > 0; --left) {
                bytes.push_back(bytes[bytes.size() - distance]);
            }
        }
    }
    bytes.resize(size);
    return bytes;
}

Octets zlib_stream(Octets bytes, int level, int strategy) {
    z_stream stream{};
    deflateInit2(&stream, level, Z_DEFLATED, 15, 8, strategy);
    Octets encoded(deflateBound(&stream, bytes.size()));
    stream.next_in = bytes.data();
    stream.avail_in = bytes.size();
    stream.next_out = encoded.data();
    stream.avail_out = encoded.size();
    EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
    encoded.resize(stream.total_out);
    deflateEnd(&stream);
    return encoded;
}

constexpr std::array<std::pair<int, int>, 5> deflate_settings{
    {{0, Z_DEFAULT_STRATEGY}, {9, Z_DEFAULT_STRATEGY}, {6, Z_FIXED}, {6, Z_RLE}, {6, Z_HUFFMAN_ONLY}}};

TEST(BrowserInflate, ReadsEveryKindOfBlock) {
    for (const size_t size : {1, 9, 300, 500'000}) {
        for (const auto& [level, strategy] : deflate_settings) {
            const Octets bytes = repetitive_bytes(size);
            const Octets encoded = zlib_stream(bytes, level, strategy);
            Octets decoded(size);
            ASSERT_TRUE(browser::inflate(encoded, decoded));
            EXPECT_TRUE(decoded == bytes) << size << " bytes at level " << level << ", strategy " << strategy;
            for (Octets wrong : {Octets(size - 1), Octets(size + 1)}) {
                EXPECT_FALSE(browser::inflate(encoded, wrong));
            }
        }
    }
}

TEST(BrowserInflate, RefusesEveryTruncationAndReadsDamageAsZlibDoes) {
    constexpr size_t checksum_bytes = 4;
    const Octets bytes = repetitive_bytes(1500);
    for (const auto& [level, strategy] : deflate_settings) {
        const Octets encoded = zlib_stream(bytes, level, strategy);
        for (size_t at = 0; at < encoded.size() - checksum_bytes; ++at) {
            Octets decoded(bytes.size());
            EXPECT_FALSE(browser::inflate(Octets(encoded.data(), &encoded[at]), decoded)) << at;

            Octets damaged = encoded;
            damaged[at] ^= 1 << at % 8;
            Octets expected(bytes.size());
            uLongf size = expected.size();
            const int status = uncompress(expected.data(), &size, damaged.data(), damaged.size());
            // Where only the checksum is wrong, zlib has written all the bytes.
            if (browser::inflate(damaged, decoded) && size == expected.size()) {
                EXPECT_TRUE(decoded == expected) << at;
            } else {
                EXPECT_NE(status, Z_OK) << at;
            }
        }
    }
}

}  // namespace
}  // namespace bindery
