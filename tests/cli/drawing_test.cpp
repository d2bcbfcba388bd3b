#include <set>

#include "cli/program.h"

namespace bindery::test {
namespace {

constexpr Pixel red{255, 0, 0, 255};

class CliRender : public Cli {
protected:
    Image render(const std::string& options) const {
        const Outcome outcome = run("render square.gltf -o out.png --size 32x32 --env none --tonemap none " + options);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.out, "");
        return picture("out.png");
    }
};

/// The first and last column and row that hold a covered pixel.
using Extent = std::array<uint32_t, 4>;

Extent covered(const Image& image) {
    Extent extent{image.width, 0, image.height, 0};
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            if (pixel(image, x, y)[3] > 127) {
                extent = {std::min(extent[0], x), std::max(extent[1], x), std::min(extent[2], y),
                          std::max(extent[3], y)};
            }
        }
    }
    return extent;
}

TEST_F(CliRender, FramesTheModel) {
    const Image image = render("");
    const auto [left, right, top, bottom] = covered(image);
    EXPECT_EQ(pixel(image, 16, 16), red);
    EXPECT_EQ(pixel(image, 0, 0)[3], 0);
    EXPECT_GT(bottom - top, 22U);
    EXPECT_TRUE(left > 0 && top > 0 && right < 31 && bottom < 31);
}

TEST_F(CliRender, CutsSectionsInEveryForm) {
    for (const auto& [cuts, kept] : {std::pair("x --section y=0.5", Extent{8, 15, 12, 23}),
                                     {"x=-0.5:75% --section=y=0:", {12, 19, 8, 15}},
                                     {"box=0,0,1:-9,0.5,-1", {8, 15, 12, 15}},
                                     {"plane=0.5,0,0:-2,0,0", {20, 23, 8, 23}}}) {
        EXPECT_EQ(covered(render("--camera front --caps off --section " + std::string(cuts))), kept) << cuts;
    }
    for (const std::string cut : {"w=1", "y=", "y=:", "y=2:1", "y=1:2:3", "y=nan", "box=1,2,3", "plane=0,0,0:0,0,0"}) {
        EXPECT_TRUE(failed(run("render square.gltf -o out.png --section " + cut), 2, {"--section", cut}));
    }
    const std::string box = " --section box=0,0,0:1,1,1";
    EXPECT_TRUE(failed(run("render square.gltf -o out.png --section x" + box + box), 2, {"13 planes"}));
}

// The square rises from the floor. In a lone picture the floor follows it.
TEST_F(CliRender, TracesWithAFloorThatStaysPutInASequence) {
    const std::string options = "--env studio --trace 2 --up 1,0,0 --eye 3,0,9 --target 0,0,0 --animation slide ";
    const Image first = render(options + "--ground");
    const Image second = render(options + "--ground --time 0.5");
    EXPECT_NE(first.pixels, render(options).pixels);
    render(options + "--ground --frames 2 --fps 2");
    EXPECT_EQ(picture("out-0000.png").pixels, first.pixels);
    EXPECT_NE(picture("out-0001.png").pixels, second.pixels);
}

TEST_F(CliRender, KeepsTheVerticalFieldOfView) {
    EXPECT_EQ(covered(render("--camera front --size=64x32")), (Extent{24, 39, 8, 23}));
}

TEST_F(CliRender, TakesNegativeNumbersInBothForms) {
    EXPECT_EQ(covered(render("--eye -.5,0,2 --target=-0.5,0,-1 --up -1,0,0 --fov 90")), (Extent{8, 23, 12, 27}));
}

TEST_F(CliRender, AnEyeAloneLooksAtThePosedModel) {
    EXPECT_EQ(covered(render("--eye 2,0,2 --fov 90 --animation slide --time 99")), (Extent{8, 23, 8, 23}));
}

TEST_F(CliRender, AppliesTheVariantTheExposureAndTheBackground) {
    const Image image = render("--camera 0 --variant green --exposure 0.2158605 --background '#0a80fF' --msaa 1");
    EXPECT_EQ(pixel(image, 16, 16), (Pixel{0, 128, 0, 255}));
    EXPECT_EQ(pixel(image, 0, 0), (Pixel{10, 128, 255, 255}));
}

TEST_F(CliRender, AnEmptySceneIsAnEmptyPicture) {
    EXPECT_EQ(covered(render("--scene 1")), (Extent{32, 0, 32, 0}));
}

TEST_F(CliRender, TheShowcaseIsOpaqueAndColourful) {
    const Outcome outcome = run("render -o showcase.png --size 160x90");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const Image image = picture("showcase.png");
    std::set<Pixel> colors;
    for (uint32_t i = 0; i < image.width * image.height; ++i) {
        ASSERT_EQ(pixel(image, i % image.width, i / image.width)[3], 255);
        colors.insert(pixel(image, i % image.width, i / image.width));
    }
    EXPECT_GT(colors.size(), 5000U);
    const std::string doctor = run("doctor").out;
    EXPECT_EQ(outcome.err.find("on the CPU") != std::string::npos, doctor.find("(GPU)") == std::string::npos);
    EXPECT_NE(doctor.find(" ms, hardware "), std::string::npos) << doctor;
}

}  // namespace
}  // namespace bindery::test
