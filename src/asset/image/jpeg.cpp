#include <array>
#include <csetjmp>
#include <cstdio>

// libjpeg's headers need <cstdio> before them, and this order.
#include <jpeglib.h>

#include <jerror.h>

#include "asset/image/decoder.h"
#include "asset/image/image_limits.h"
#include "base/text.h"

namespace bindery::asset {
namespace {

/// Owns a libjpeg decompressor and turns its failures into Errors. Left alone, libjpeg prints, exits, and paints what
/// is missing grey.
class JpegReader {
public:
    JpegReader() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = abandon;
        errors_.emit_message = on_message;
        progress_.progress_monitor = on_progress;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    const jpeg_decompress_struct& read_header(ByteSpan file) {
        guarded([&] {
            jpeg_create_decompress(&jpeg_);
            jpeg_.progress = &progress_;
            jpeg_mem_src(&jpeg_, file.data(), file.size());
            jpeg_read_header(&jpeg_, TRUE);
        });
        return jpeg_;
    }

    void read_pixels(J_COLOR_SPACE four_channels, std::span<uint8_t> pixels) {
        jpeg_.out_color_space = four_channels;
        guarded([&] {
            jpeg_start_decompress(&jpeg_);
            while (jpeg_.output_scanline < jpeg_.output_height) {
                JSAMPROW row = &pixels[size_t{4} * jpeg_.output_width * jpeg_.output_scanline];
                jpeg_read_scanlines(&jpeg_, &row, 1);
            }
            jpeg_finish_decompress(&jpeg_);
        });
    }

private:
    /// Exceptions may not cross C code, so failures jump back here. `calls` must own nothing with a destructor.
    template <class Calls>
    void guarded(const Calls& calls) {
        if (setjmp(return_point_) == 0) {
            calls();
            return;
        }
        if (has_too_many_scans()) {
            fail(ErrorCode::LimitExceeded, "found a JPEG of more than {} scans, expected about 10", max_jpeg_scans);
        }
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), message.data());
        fail(ErrorCode::Malformed, "{} JPEG: {}", errors_.msg_code == JWRN_JPEG_EOF ? "truncated" : "unreadable",
             std::string_view(message.data()));
    }

    bool has_too_many_scans() const { return jpeg_.input_scan_number > max_jpeg_scans; }

    /// Whether the warning is about a quirk of some cameras and editors that leaves the picture whole.
    bool is_harmless() const {
        constexpr int most_padding = 16;  // more bytes left over mean that a scan fell out of step
        switch (errors_.msg_code) {
            case JWRN_ADOBE_XFORM:
            case JWRN_JFIF_MAJOR:
            case JWRN_NOT_SEQUENTIAL:
                return true;
            case JWRN_EXTRANEOUS_DATA:
                return jpeg_.input_scan_number == 0 || errors_.msg_parm.i[0] <= most_padding;
            default:
                return false;
        }
    }

    static JpegReader& owner(j_common_ptr jpeg) { return *static_cast<JpegReader*>(jpeg->client_data); }

    [[noreturn]] static void abandon(j_common_ptr jpeg) { std::longjmp(owner(jpeg).return_point_, 1); }

    static void on_message(j_common_ptr jpeg, int level) {
        const bool is_warning = level < 0;
        if (is_warning && !owner(jpeg).is_harmless()) {
            abandon(jpeg);
        }
    }

    static void on_progress(j_common_ptr jpeg) {
        if (owner(jpeg).has_too_many_scans()) {
            abandon(jpeg);
        }
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf return_point_{};
};

/// JPEG stores inks inverted, as Photoshop first did: 255 is no ink.
void inks_to_rgba(std::span<uint8_t> pixels) {
    for (size_t at = 0; at < pixels.size(); at += 4) {
        for (size_t c = 0; c < 3; ++c) {
            pixels[at + c] = (pixels[at + c] * pixels[at + 3] + 127) / 255;
        }
        pixels[at + 3] = 255;
    }
}

bool recognises(ByteSpan file) {
    return has_signature(file, "\xff\xd8\xff");
}

ImageSize measure(ByteSpan file) {
    JpegReader reader;
    const jpeg_decompress_struct& header = reader.read_header(file);
    // In an arithmetic-coded scan, libjpeg cannot tell missing data from a flat picture.
    if (header.arith_code != FALSE) {
        fail(ErrorCode::Malformed, "found a JPEG with arithmetic coding, expected Huffman coding");
    }
    const ImageSize size{header.image_width, header.image_height};
    check_size(size);
    // Each block of 8x8 samples takes at least one bit.
    uint64_t blocks = 0;
    for (const jpeg_component_info& component : std::span(header.comp_info, header.num_components)) {
        blocks += uint64_t{component.downsampled_width / 8} * (component.downsampled_height / 8);
    }
    check_length("JPEG", size, file.size(), blocks / 8);
    return size;
}

void decode(ByteSpan file, std::span<uint8_t> rgba) {
    JpegReader reader;
    const bool has_inks = reader.read_header(file).out_color_space == JCS_CMYK;
    reader.read_pixels(has_inks ? JCS_CMYK : JCS_EXT_RGBA, rgba);
    if (has_inks) {
        inks_to_rgba(rgba);
    }
}

}  // namespace

const Decoder jpeg_decoder{recognises, measure, decode};

}  // namespace bindery::asset
