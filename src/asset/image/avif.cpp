#include <avif/avif.h>

#include <memory>

#include "asset/image/decoder.h"
#include "base/text.h"

namespace bindery::asset {
namespace {

using AvifDecoder = std::unique_ptr<avifDecoder, decltype(&avifDecoderDestroy)>;

void check(avifResult result, const AvifDecoder& decoder) {
    if (result != AVIF_RESULT_OK) {
        const std::string_view detail = decoder->diag.error;
        fail(ErrorCode::Malformed, "{} AVIF: {}", result == AVIF_RESULT_TRUNCATED_DATA ? "truncated" : "unreadable",
             detail.empty() ? avifResultToString(result) : detail);
    }
}

AvifDecoder parse(ByteSpan file) {
    AvifDecoder decoder(avifDecoderCreate(), avifDecoderDestroy);
    if (!decoder) {
        throw std::bad_alloc();
    }
    decoder->ignoreExif = AVIF_TRUE;
    decoder->ignoreXMP = AVIF_TRUE;
    decoder->strictFlags = AVIF_STRICT_DISABLED;  // older encoders leave out boxes that we do not need
    check(avifDecoderSetIOMemory(decoder.get(), file.data(), file.size()), decoder);
    check(avifDecoderParse(decoder.get()), decoder);
    return decoder;
}

bool recognises(ByteSpan file) {
    const avifROData data{file.data(), file.size()};
    return has_signature(file, "ftyp", 4) && avifPeekCompatibleFileType(&data) != AVIF_FALSE;
}

ImageSize measure(ByteSpan file) {
    const AvifDecoder decoder = parse(file);
    return {decoder->image->width, decoder->image->height};
}

void decode(ByteSpan file, std::span<uint8_t> rgba) {
    const AvifDecoder decoder = parse(file);
    const ImageSize stated{decoder->image->width, decoder->image->height};
    check(avifDecoderNextImage(decoder.get()), decoder);
    const avifImage& image = *decoder->image;
    if (image.width != stated.width || image.height != stated.height) {
        fail(ErrorCode::Malformed, "corrupt AVIF: found a picture of {}x{} pixels, expected {}x{}", image.width,
             image.height, stated.width, stated.height);
    }
    avifRGBImage target{};
    avifRGBImageSetDefaults(&target, &image);
    target.depth = 8;
    target.pixels = rgba.data();
    target.rowBytes = 4 * image.width;
    check(avifImageYUVToRGB(&image, &target), decoder);
}

}  // namespace

const Decoder avif_decoder{recognises, measure, decode};

}  // namespace bindery::asset
