#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <ImfTiledRgbaFile.h>

#include <cmath>
#include <limits>

#include "image/pictures.h"

namespace bindery::test {
namespace {

class Hdr : public testing::Test {
protected:
    HdrImage load(std::string_view file) const { return HdrImage::load(folder_.write("sky", file)); }

    testing::AssertionResult refuses(std::string_view file, std::string_view text,
                                     ErrorCode code = ErrorCode::Malformed) const {
        return fails_with(code, text, [&] { load(file); });
    }

    void expect_safe(const std::string& file) const {
        expect_safe_on_damage(file, [&](std::string_view damaged) { load(damaged); });
    }

private:
    TempDir folder_;
};

// Radiance

std::string radiance(const std::string& layout, const std::vector<uint8_t>& rows) {
    return "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n" + layout + "\n" +
           std::string(rows.begin(), rows.end());
}

/// One row of 8 pixels: a run of red, literal greens, both for blue, and a run of exponents.
std::vector<uint8_t> row_with_runs() {
    return {2, 2, 0, 8, 136, 64, 8, 0, 1, 2, 3, 4, 5, 6, 7, 134, 0, 2, 10, 20, 136, 136};
}

TEST_F(Hdr, RadianceFlatPixels) {
    const HdrImage image = load(radiance("-Y 1 +X 2", {128, 64, 32, 129, 9, 9, 9, 0}));
    EXPECT_EQ(image.width, 2);
    EXPECT_EQ(image.pixels, (std::vector<float>{1, 0.5, 0.25, 0, 0, 0}));
}

TEST_F(Hdr, RadianceRuns) {
    EXPECT_EQ(load(radiance("-Y 1 +X 8", row_with_runs())).pixels,
              (std::vector<float>{64, 0, 0, 64, 1, 0, 64, 2, 0, 64, 3, 0, 64, 4, 0, 64, 5, 0, 64, 6, 10, 64, 7, 20}));
}

TEST_F(Hdr, RadianceFlippedAxes) {
    const std::vector<uint8_t> rows{1, 0, 0, 136, 2, 0, 0, 136, 3, 0, 0, 136, 4, 0, 0, 136};
    EXPECT_EQ(load(radiance("+Y 2 +X 2", rows)).pixels, (std::vector<float>{3, 0, 0, 4, 0, 0, 1, 0, 0, 2, 0, 0}));
    EXPECT_EQ(load(radiance("-Y 2 -X 2", rows)).pixels, (std::vector<float>{2, 0, 0, 1, 0, 0, 4, 0, 0, 3, 0, 0}));
}

TEST_F(Hdr, RadianceErrors) {
    EXPECT_TRUE(refuses(radiance("-Y 1 +X 9", row_with_runs()), "sky: corrupt Radiance image: found a row of 8"));
    EXPECT_TRUE(refuses(radiance("-Y 1 +X 8", {2, 2, 0, 8, 137, 0}), "a run of 9 pixels"));
    EXPECT_TRUE(refuses(radiance("-Y 8192 +X 16384", row_with_runs()), "for 16384x8192 pixels"));
    EXPECT_TRUE(refuses(radiance("-Y 8193 +X 16384", {}), "in all", ErrorCode::LimitExceeded));
    EXPECT_TRUE(refuses(radiance("big", {}), "expected a size"));
    EXPECT_TRUE(refuses("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n", "FORMAT"));
    EXPECT_TRUE(refuses("\xff\xd8\xff", "low dynamic range, expected a Radiance"));
    expect_safe(radiance("-Y 1 +X 8", row_with_runs()));
}

// OpenEXR, written with its C++ interface

constexpr int exr_width = 21;
constexpr int exr_height = 70;

/// Exact in half floats.
std::vector<float> gradients() {
    std::vector<float> values;
    for (int y = 0; y < exr_height; ++y) {
        for (int x = 0; x < exr_width; ++x) {
            values.insert(values.end(), {1 + x / 16.0F, 2 + y / 32.0F, 3 + (x + y) / 64.0F});
        }
    }
    return values;
}

std::string write_halves(Imf::Compression compression, Imf::RgbaChannels channels, bool is_tiled = false) {
    const std::vector<float> values = gradients();
    std::vector<Imf::Rgba> pixels;
    for (size_t at = 0; at < values.size(); at += 3) {
        pixels.emplace_back(values[at], values[at + 1], values[at + 2], 0.5F);
    }
    Imf::Header header(exr_width, exr_height);
    header.compression() = compression;
    Imf::StdOSStream stream;
    if (is_tiled) {
        Imf::TiledRgbaOutputFile file(stream, header, channels, 16, 16, Imf::ONE_LEVEL);
        file.setFrameBuffer(pixels.data(), 1, exr_width);
        file.writeTiles(0, file.numXTiles() - 1, 0, file.numYTiles() - 1);
    } else {
        Imf::RgbaOutputFile file(stream, header, channels);
        file.setFrameBuffer(pixels.data(), 1, exr_width);
        file.writePixels(exr_height);
    }
    return stream.str();
}

/// One row of floats in one channel, away from the origin.
std::string write_floats(const char* channel, const std::vector<float>& row) {
    const Imath::Box2i window({-3, 5}, {static_cast<int>(row.size()) - 4, 5});
    Imf::Header header(window, window);
    header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
    Imf::FrameBuffer frame;
    frame.insert(channel, Imf::Slice::Make(Imf::FLOAT, row.data(), window));
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(frame);
        file.writePixels(1);
    }
    return stream.str();
}

TEST_F(Hdr, ExrLosslessRowsAndTiles) {
    for (const auto compression : {Imf::NO_COMPRESSION, Imf::RLE_COMPRESSION, Imf::ZIPS_COMPRESSION,
                                   Imf::ZIP_COMPRESSION, Imf::PIZ_COMPRESSION, Imf::PXR24_COMPRESSION}) {
        for (const auto channels : {Imf::WRITE_RGB, Imf::WRITE_RGBA}) {
            for (const bool is_tiled : {false, true}) {
                const HdrImage image = load(write_halves(compression, channels, is_tiled));
                EXPECT_EQ(image.width, exr_width);
                EXPECT_TRUE(image.pixels == gradients()) << compression << " " << channels << " " << is_tiled;
            }
        }
    }
}

TEST_F(Hdr, ExrLossy) {
    const std::vector<float> expected = gradients();
    for (const auto compression : {Imf::B44_COMPRESSION, Imf::DWAA_COMPRESSION, Imf::DWAB_COMPRESSION}) {
        const HdrImage image = load(write_halves(compression, Imf::WRITE_RGBA));
        for (size_t i = 0; i < expected.size(); ++i) {
            ASSERT_NEAR(image.pixels.at(i), expected[i], 0.1) << compression;
        }
    }
}

TEST_F(Hdr, ExrGreyFloatsComeOutFiniteAndNotNegative) {
    const HdrImage image = load(write_floats("Y", {1e6, -1, std::nanf(""), std::numeric_limits<float>::infinity()}));
    EXPECT_EQ(image.pixels, (std::vector<float>{1e6, 1e6, 1e6, 0, 0, 0, 0, 0, 0, 65504, 65504, 65504}));
}

TEST_F(Hdr, ExrErrors) {
    EXPECT_TRUE(refuses(write_floats("Z", {1}), "without R, G and B"));
    EXPECT_TRUE(refuses(write_floats("Y", std::vector<float>(16385)), "16385x1", ErrorCode::LimitExceeded));
    expect_safe(write_halves(Imf::ZIP_COMPRESSION, Imf::WRITE_RGB));
    expect_safe(write_halves(Imf::ZIP_COMPRESSION, Imf::WRITE_Y, true));
}

}  // namespace
}  // namespace bindery::test
