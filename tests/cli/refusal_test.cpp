// Most of these run without a driver, which shows that the fault is found before a device is needed.

#include "cli/program.h"

namespace bindery::test {
namespace {

TEST_F(Cli, NamesWhatIsWrongWithTheInputAndKeepsTheOutput) {
    folder.write("empty.glb", "");
    folder.write("cut.glb", std::string_view("glTF\2\0\0\0\0\4\0\0\0\2\0\0JSON{\"asset\"", 28));
    folder.write("cut.gltf", read_file(folder.path() / "square.gltf").substr(0, 300));
    folder.write("page.glb", "<!DOCTYPE html><html><body>Not found</body></html>");
    write_changed("no_buffer.gltf", "square.bin", "absent.bin");
    write_changed("extension.gltf", R"("extensionsUsed": [)",
                  R"("extensionsRequired": ["ACME_holograms"], "extensionsUsed": ["ACME_holograms", )");
    write_changed("overrun.gltf", R"("count": 4)", R"("count": 400)");
    const auto kept = folder.write("out.png", "an earlier picture");

    for (const auto& [file, cause] : {std::pair("absent.glb", "No such file"),
                                      {"empty.glb", "empty file"},
                                      {"cut.glb", "1024"},
                                      {"cut.gltf", "JSON"},
                                      {"page.glb", "HTML"},
                                      {"no_buffer.gltf", "/buffers/0"},
                                      {"no_buffer.gltf", "absent.bin"},
                                      {"extension.gltf", "ACME_holograms"},
                                      {"overrun.gltf", "/accessors/0"}}) {
        for (const std::string command : {"render -o out.png ", "bench -o out.png ", "info --json "}) {
            EXPECT_TRUE(failed(run(command + file, no_driver), 1, {file, cause})) << command << file;
        }
    }
    EXPECT_EQ(read_file(kept), "an earlier picture");
}

TEST_F(Cli, ABrokenImageIsNamedAndTheModelIsDrawn) {
    Image{64, 64, std::vector<uint8_t>(size_t{64} * 64 * 4, 7)}.save(folder.path() / "whole.png");
    folder.write("cut.png", read_file(folder.path() / "whole.png").substr(0, 50));
    write_changed("cut.gltf", R"("materials": [)", R"("images": [{"uri": "cut.png"}], "textures": [{"source": 0}],
                  "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}},)");
    const Outcome outcome = run("render cut.gltf -o out.png --size 8x8");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.err.find(R"(warning: cut.gltf: /images/0: "cut.png")"), std::string::npos) << outcome.err;
    EXPECT_TRUE(exists(folder.path() / "out.png"));
}

TEST_F(Cli, UrisStayInTheAssetRoot) {
    write_changed("inner/model.gltf", "square.bin", "../square.bin");
    EXPECT_TRUE(failed(run("info inner/model.gltf"), 1, {"/buffers/0", "--asset-root"}));
    EXPECT_EQ(run("info inner/model.gltf --asset-root .").status, 0);
}

TEST_F(Cli, NamesOtherFilesThatItCannotUse) {
    EXPECT_TRUE(failed(run("render square.gltf -o absent/out.png", no_driver), 1, {"absent/out.png", "no folder"}));
    EXPECT_TRUE(failed(run("render square.gltf -o out.png --env absent.hdr", no_driver), 1, {"absent.hdr"}));
    EXPECT_TRUE(failed(run("render square.gltf -o out.png --env square.bin", no_driver), 1, {"square.bin"}));
    EXPECT_TRUE(failed(run("info square.gltf >&-"), 1, {"standard output"}));
}

TEST_F(Cli, RefusesWrongUsage) {
    EXPECT_TRUE(failed(run(""), 2, {"render, batch, bench, view, graffiti, info, convert or doctor"}));
    EXPECT_TRUE(failed(run("draw square.gltf"), 2, {"draw", "--help"}));
    EXPECT_TRUE(failed(run("render square.gltf"), 2, {"--output", "render --help"}));
    EXPECT_TRUE(failed(run("render -o square.gltf"), 2, {"--output", ".png"}));
    EXPECT_TRUE(failed(run("bench"), 2, {"MODEL"}));
    EXPECT_TRUE(failed(run("bench square.gltf --frames 0"), 2, {"--frames"}));
    EXPECT_TRUE(failed(run("info square.gltf square.gltf"), 2, {"square.gltf"}));
    for (const std::string option : {"--size 0x5",
                                     "--size 100",
                                     "--size 10x10x10",
                                     "--size -5x5",
                                     "--size 99999x1",
                                     "--msaa 2",
                                     "--eye 1,2",
                                     "--eye 1,2,3,4",
                                     "--eye 1,2,nan",
                                     "--target 1,,3",
                                     "--up 0,0,0",
                                     "--fov 0",
                                     "--fov 180",
                                     "--exposure 0",
                                     "--raster compute --binding pooled",
                                     "--trace 0",
                                     "--trace 2 --binding pooled",
                                     "--ground-strength 2",
                                     "--denoise",
                                     "--sun 30",
                                     "--sun 30,-5",
                                     "--focus 3 --trace 2",
                                     "--keyframe time=1",
                                     "--keyframe 'time=0 eye=1,1,1' --turntable",
                                     "--seed 1",
                                     "--exposure 1x",
                                     "--time inf",
                                     "--scene -1",
                                     "--background red",
                                     "--background '#12345g'",
                                     "--tonemap filmic",
                                     "--shadows yes",
                                     "--binding fast",
                                     "--table x",
                                     "--raster x",
                                     "--limits x",
                                     "--camera ''",
                                     "--colour red",
                                     "--camera 0 --eye 1,1,1",
                                     "--eye 1,1,1 --target 1,1,1",
                                     "--size"}) {
        EXPECT_TRUE(
            failed(run("render square.gltf -o out.png " + option, no_driver), 2, {option.substr(0, option.find(' '))}))
            << option;
    }
    EXPECT_FALSE(exists(folder.path() / "out.png"));
}

TEST_F(Cli, ListsTheChoicesForWhatItCannotFind) {
    for (const auto& [option, choice] : {std::pair("--camera side", "\"front\""),
                                         {"--camera 1", "\"front\""},
                                         {"--animation run", "\"slide\""},
                                         {"--animation 1", "\"slide\""},
                                         {"--variant blue", "\"green\""},
                                         {"--scene 2", "\"empty\""}}) {
        EXPECT_TRUE(
            failed(run(std::string("render square.gltf -o out.png ") + option, no_driver), 2, {"square.gltf", choice}));
    }
}

TEST_F(Cli, SaysWhenThereIsNoDriver) {
    EXPECT_TRUE(failed(run("render square.gltf -o out.png", no_driver), 3, {"driver", "bindery doctor"}));
    EXPECT_TRUE(failed(run("bench square.gltf", no_driver), 3, {"driver"}));
    EXPECT_FALSE(exists(folder.path() / "out.png"));
    const Outcome doctor = run("doctor", no_driver);
    EXPECT_EQ(doctor.status, 3);
    EXPECT_NE(doctor.out.find("install its Vulkan driver"), std::string::npos) << doctor.out;
}

TEST_F(Cli, AForcedPathNeverFallsBack) {
    EXPECT_TRUE(failed(run("render square.gltf -o out.png --limits core --table native"), 3, {"native"}));
}

}  // namespace
}  // namespace bindery::test
