// Videos, and the camera's path.

#include <sys/stat.h>

#include <cstdlib>
#include <fstream>

#include "cli/program.h"

namespace bindery::test {
namespace {

class CliVideo : public Cli {
protected:
    Outcome render(const std::string& options, const std::string& variables = "") const {
        return run("render square.gltf --size 65x48 --env none " + options, variables);
    }

    /// Decodes a video to numbered pictures, and returns how many there are.
    size_t decode(const std::string& options) const {
        const std::string command =
            "cd '" + folder.path().string() + "' && ffmpeg -v error -y " + options + " frame%d.png";
        const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor): as a user would
        EXPECT_EQ(status, 0);
        size_t count = 0;
        while (exists(folder.path() / ("frame" + std::to_string(count + 1) + ".png"))) {
            ++count;
        }
        return count;
    }

    void expect_color(const std::string& name, uint32_t x, const Pixel& expected) const {
        for (size_t i = 0; i < 4; ++i) {
            EXPECT_NEAR(pixel(picture(name), x, 24)[i], expected[i], 5) << name << " " << x << " " << i;
        }
    }

    void write(const std::string& name, const std::string& text) const { std::ofstream(folder.path() / name) << text; }
};

TEST_F(CliVideo, AnMp4IsATurntableOnWhite) {
    ASSERT_EQ(render("-o 'pipe:$(a) -i.mp4' --fps 2 --color '*=#3070c0'").status, 0);
    EXPECT_EQ(decode("-i 'file:pipe:$(a) -i.mp4'"), 8);
    EXPECT_EQ(picture("frame1.png").width, 64);
    expect_color("frame1.png", 32, {0x30, 0x70, 0xc0, 255});
    expect_color("frame1.png", 1, {255, 255, 255, 255});
    expect_color("frame5.png", 32, {255, 255, 255, 255});  // from behind
}

TEST_F(CliVideo, AWebmPlaysTheAnimationAndKeepsItsAlpha) {
    ASSERT_EQ(render("-o slide.webm --animation slide --camera front --fps 4 --aov depth").status, 0);
    EXPECT_EQ(decode("-c:v libvpx-vp9 -i slide.webm"), 4);
    expect_color("frame1.png", 26, {255, 0, 0, 255});
    EXPECT_LT(pixel(picture("frame4.png"), 26, 24)[3], 5);
    EXPECT_TRUE(exists(folder.path() / "slide-0003.depth.exr"));
}

TEST_F(CliVideo, AnAbsentOrFailingFfmpegIsNamedAndNothingIsLost) {
    write("turn.mp4", "earlier");
    const std::string only_here = "PATH='" + folder.path().string() + "'";
    EXPECT_TRUE(failed(render("-o turn.mp4", only_here), 1, {"turn.mp4", "needs ffmpeg", "none is on the PATH"}));
    write("ffmpeg", "#!/bin/sh\necho out of order >&2\nexit 1\n");
    ::chmod((folder.path() / "ffmpeg").c_str(), 0700);
    EXPECT_TRUE(failed(render("-o turn.mp4", only_here), 1, {"turn.mp4", "out of order", "ffmpeg could not"}));
    EXPECT_EQ(file_size(folder.path() / "turn.mp4"), 7);
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
        EXPECT_FALSE(entry.path().filename().string().starts_with(".")) << entry.path();
    }
}

TEST_F(CliVideo, TheCameraPassesThroughItsKeyframesAndRestsBetweenEqualOnes) {
    write("path.json", R"({"version": 1, "settings": {"fps": 2, "keyframe": [
        {"time": 2, "eye": [2, 0, 6], "target": [1, 0, 0], "fov": 30}, "time=0 eye=0,0,4", {"time": 1, "eye": [0, 0, 4]}]}})");
    ASSERT_EQ(render("-o 'f#.png' --settings path.json").status, 0);
    EXPECT_FALSE(exists(folder.path() / "f5.png"));
    for (const auto& [frame, camera] : {std::pair("f1.png", "--eye 0,0,4"),
                                        {"f3.png", "--eye 1,0,5 --target 0.5,0,0 --fov 35.0535"},
                                        {"f4.png", "--eye 2,0,6 --target 1,0,0 --fov 30"}}) {
        ASSERT_EQ(render(std::string("-o still.png ") + camera).status, 0);
        EXPECT_EQ(picture(frame).pixels, picture("still.png").pixels) << frame;
    }
    EXPECT_TRUE(failed(render("-o 'f#.png' --keyframe 'time=1 eye=0,0,4' --keyframe 'time=1 eye=0,0,5'"), 2,
                       {"two keyframes"}));
    write("path.json", R"({"version": 1, "settings": {"keyframe": [{"time": 0, "eye": [0, 4]}]}})");
    EXPECT_TRUE(failed(render("-o 'f#.png' --settings path.json"), 1, {"/settings/keyframe/0/eye"}));
}

}  // namespace
}  // namespace bindery::test
