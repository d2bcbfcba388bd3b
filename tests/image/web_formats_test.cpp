#include <avif/avif.h>
#include <webp/encode.h>

#include "image/pictures.h"

namespace bindery::test {
namespace {

std::string write_webp(const Image& image, bool is_lossless) {
    uint8_t* data = nullptr;
    const uint8_t* pixels = image.pixels.data();
    const int stride = 4 * static_cast<int>(image.width);
    const size_t size = is_lossless ? WebPEncodeLosslessRGBA(pixels, image.width, image.height, stride, &data)
                                    : WebPEncodeRGBA(pixels, image.width, image.height, stride, 100, &data);
    std::string file(data, data + size);
    WebPFree(data);
    return file;
}

std::string write_avif(Image image, uint32_t depth, avifPixelFormat format) {
    avifImage* yuv = avifImageCreate(image.width, image.height, depth, format);
    avifRGBImage rgb{};
    avifRGBImageSetDefaults(&rgb, yuv);
    rgb.depth = 8;
    rgb.pixels = image.pixels.data();
    rgb.rowBytes = 4 * image.width;
    EXPECT_EQ(avifImageRGBToYUV(yuv, &rgb), AVIF_RESULT_OK);
    avifEncoder* encoder = avifEncoderCreate();
    encoder->speed = AVIF_SPEED_FASTEST;
    encoder->quality = 95;
    encoder->qualityAlpha = 95;
    avifRWData data{};
    EXPECT_EQ(avifEncoderWrite(encoder, yuv, &data), AVIF_RESULT_OK);
    std::string file(data.data, data.data + data.size);
    avifRWDataFree(&data);
    avifEncoderDestroy(encoder);
    avifImageDestroy(yuv);
    return file;
}

TEST(Webp, ReadsLosslessAndLossyWithStraightAlpha) {
    for (const bool has_alpha : {false, true}) {
        const Image picture = smooth_picture(53, 43, has_alpha);
        EXPECT_TRUE(images_match(decode_image(write_webp(picture, true)), picture));
        EXPECT_TRUE(images_match(decode_image(write_webp(picture, false)), picture, 8));
    }
}

TEST(Webp, IsSafeOnDamage) {
    expect_safe_on_damage(write_webp(smooth_picture(20, 20, true), true));
    expect_safe_on_damage(write_webp(smooth_picture(20, 20, true), false));
}

TEST(Avif, ReadsEveryDepthWithStraightAlpha) {
    for (const uint32_t depth : {8, 10, 12}) {
        const Image picture = smooth_picture(53, 43, depth != 10);
        EXPECT_TRUE(images_match(decode_image(write_avif(picture, depth, AVIF_PIXEL_FORMAT_YUV444)), picture, 5));
        EXPECT_TRUE(images_match(decode_image(write_avif(picture, depth, AVIF_PIXEL_FORMAT_YUV420)), picture, 8));
    }
}

TEST(Avif, IsSafeOnDamage) {
    expect_safe_on_damage(write_avif(smooth_picture(20, 20, true), 8, AVIF_PIXEL_FORMAT_YUV420));
}

}  // namespace
}  // namespace bindery::test
