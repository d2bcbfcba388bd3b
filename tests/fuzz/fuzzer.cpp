// A libFuzzer target for all of Bindery's own parsers. docs/limits.md says how to run it.

#include <bindery/error.h>
#include <bindery/image.h>
#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <random>

#include "asset/geometry_checks.h"
#include "asset/image/decoder.h"
#include "asset/import/format.h"
#include "asset/invariants.h"
#include "scene/decal_file/format.h"
#include "support/gltf_builder.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace bindery::test {
namespace {

/// Larger results only slow the search down.
constexpr uint64_t most_decoded_bytes = uint64_t{1} << 20;
constexpr size_t growth = 256;
constexpr size_t json_start = 20;  ///< In a GLB.

void decode(const asset::ImageSource& image) {
    if (const uint64_t size = image.stored_pixels() * 4; size <= most_decoded_bytes) {
        std::vector<uint8_t> pixels(size_t{4} * image.width() * image.height());
        image.decode_texture(pixels, {});
    }
}

bool is_image(std::string_view input) {
    const asset::ByteSpan file = asset::as_octets(std::as_bytes(std::span(input)));
    return std::ranges::any_of(std::array{&asset::png_decoder, &asset::ktx2_decoder, &asset::gif_decoder,
                                          &asset::bmp_decoder, &asset::tga_decoder},
                               [&](const asset::Decoder* decoder) { return decoder->recognises(file); });
}

void try_input(std::string_view input) {
    if (input.starts_with("#?")) {
        const std::vector<std::byte> file = to_bytes(input);
        asset::find_hdr_decoder(asset::as_octets(file)).decode(asset::as_octets(file));
    } else if (is_image(input)) {
        decode(asset::ImageSource(Bytes::own(to_bytes(input)), "", "", asset::ImageUse::Texture));
    } else if (input.starts_with('{') && input.find(R"("decals")") != std::string_view::npos) {
        scene::decal_file::parse(Bytes::own(to_bytes(input)));
    } else if (asset::format_of({}, input, input.size()) <= asset::Format::Ply) {  // The rest are the libraries'.
        check_invariants(*load(to_bytes(input), {.max_decoded_bytes = most_decoded_bytes}).model());
    }
}

void mutate_bytes(std::string& bytes, size_t room) {
    const size_t size = bytes.size();
    bytes.resize(size + room);
    if (!bytes.empty()) {
        bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(bytes.data()), size, bytes.size()));
    }
}

void mutate_in_place(std::string& bytes) {
    const size_t size = bytes.size();
    mutate_bytes(bytes, 0);
    bytes.resize(size);
}

/// Changes one number and leaves the syntax whole, which changes to bytes seldom do.
void mutate_number(std::string& text, std::minstd_rand& random) {
    constexpr std::array values{"0",    "1",     "2",     "3",     "4",          "5",          "6",    "7",    "12",
                                "255",  "256",   "5120",  "5121",  "5122",       "5123",       "5125", "5126", "-1",
                                "1e38", "1e-45", "65535", "65536", "1073741824", "4294967295", "null", "[]",   "{}"};
    const size_t start = text.find_first_of("0123456789", random() % (text.size() + 1));
    if (start != std::string::npos) {
        text.replace(start, text.find_first_not_of("0123456789.", start) - start, values[random() % values.size()]);
    }
}

/// Changes what a zlib stream holds, without changing its length.
void mutate_deflated(std::string& deflated) {
    static const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    static const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
        libdeflate_alloc_compressor(0), libdeflate_free_compressor);
    std::string rows(size_t{1} << 14, 0);
    size_t size = 0;
    if (libdeflate_zlib_decompress(inflater.get(), deflated.data(), deflated.size(), rows.data(), rows.size(), &size) ==
        LIBDEFLATE_SUCCESS) {
        rows.resize(size);
        mutate_in_place(rows);
        deflated.resize(libdeflate_zlib_compress_bound(deflater.get(), size));
        deflated.resize(libdeflate_zlib_compress(deflater.get(), rows.data(), size, deflated.data(), deflated.size()));
    }
}

std::string big_endian(size_t value) {
    const std::string bytes = bytes_of<uint32_t>({static_cast<uint32_t>(value)});
    return {bytes.rbegin(), bytes.rend()};
}

/// Changes some chunks, and mends their lengths and checksums.
void mutate_png(std::string& input, std::minstd_rand& random) {
    constexpr size_t signature_size = 8;
    constexpr size_t frame_size = 12;
    std::string output = input.substr(0, signature_size);
    for (size_t at = signature_size; at + frame_size <= input.size();) {
        size_t length = 0;
        for (const char byte : input.substr(at, 4)) {
            length = length << 8 | static_cast<uint8_t>(byte);
        }
        std::string chunk = input.substr(at + 4, 4);
        std::string data = input.substr(at + 8, length);
        at += frame_size + data.size();
        if (random() % 3 == 0) {
            chunk == "IDAT" ? mutate_deflated(data) : mutate_bytes(data, chunk == "IHDR" ? 0 : growth);
        }
        chunk += data;
        output += big_endian(data.size());
        output += chunk + big_endian(libdeflate_crc32(0, chunk.data(), chunk.size()));
    }
    input = output;
}

/// Changes one chunk, and mends the lengths.
void mutate_glb(std::string& input, std::minstd_rand& random) {
    std::string text = input.substr(json_start, bindery::read_as<uint32_t>(&input[12]));
    std::string binary = input.substr(std::min(input.size(), json_start + text.size() + 8));
    if (const auto choice = random() % 3; choice == 0) {
        mutate_number(text, random);
    } else if (choice == 1) {
        mutate_bytes(text, growth);
    } else {
        mutate_in_place(binary);
    }
    input = pack_glb(text, binary);
}

void mutate(std::string& input, std::minstd_rand& random) {
    const bool keep_structure = input.size() >= json_start && random() % 16 != 0;
    if (keep_structure && input.starts_with("glTF")) {
        mutate_glb(input, random);
    } else if (keep_structure && input.starts_with("\x89PNG")) {
        mutate_png(input, random);
    } else if ((input.starts_with('{') || input.starts_with("ply")) && random() % 2 == 0) {
        mutate_number(input, random);
    } else {
        mutate_bytes(input, growth);
    }
}

}  // namespace
}  // namespace bindery::test

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
    std::string input(data, data + size);
    std::minstd_rand random(seed);
    bindery::test::mutate(input, random);
    return input.copy(reinterpret_cast<char*>(data), max_size);
}

/// A refusal is the one way in which an input may fail.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        bindery::test::try_input({reinterpret_cast<const char*>(data), size});
    } catch (const bindery::Error&) {
        return 0;
    }
    return 0;
}
