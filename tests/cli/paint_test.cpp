// `--decals`, the generated scenes, and the windowed commands as far as they go without a window.

#include "cli/program.h"

namespace bindery::test {
namespace {

class CliPaint : public Cli {
protected:
    static constexpr const char* no_display = "DISPLAY= WAYLAND_DISPLAY=";

    /// A file with one decal that covers the middle of the square.
    void write_paint(const std::string& name, const std::string& image,
                     const std::string& model = "builtin:gallery") const {
        folder.write(name, R"({"version": 1, "model": ")" + model + R"(", "decals": [{"image": ")" + image +
                               R"(", "position": [0, 0, 1], "direction": [0, 0, -1], "size": [1, 1], "depth": 2}]})");
    }
};

TEST_F(CliPaint, RenderAndBenchPaintTheModelThatTheFileNames) {
    write_changed("still.gltf", R"("animations")", R"("extras")");
    write_paint("art/paint.json", "blue.png", "../still.gltf");
    Image{1, 1, {0, 0, 255, 255}}.save(folder.path() / "art/blue.png");
    for (const std::string command : {"render", "bench --frames 1"}) {
        const std::string paint = command + " --decals art/paint.json -o out.png --camera 0 --size 32x32";
        EXPECT_TRUE(failed(run(paint), 1, {"/model", "outside", "--asset-root"}));
        const Outcome outcome = run(paint + " --asset-root . --env none --tonemap none");
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(pixel(picture("out.png"), 16, 16), (Pixel{0, 0, 255, 255})) << command;
        EXPECT_EQ(pixel(picture("out.png"), 22, 22), (Pixel{255, 0, 0, 255})) << command;
    }
}

TEST_F(CliPaint, AFaultInTheFileIsNamedAndTheFileIsKept) {
    folder.write("cut.json", R"({"version": 1, "decals": [)");
    write_paint("art/word.json", "emoji:word");
    write_paint("art/image.json", "absent.png");
    write_paint("art/model.json", "splat:1", "absent.glb");
    for (const auto& [file, cause] : {std::pair("cut.json", "JSON"),
                                      {"art/word.json", "/decals/0"},
                                      {"art/image.json", "absent.png"},
                                      {"art/model.json", "absent.glb"}}) {
        for (const std::string command : {"render -o out.png", "bench", "view", "graffiti"}) {
            EXPECT_TRUE(failed(run(command + " --decals " + file, no_driver), 1, {file, cause})) << command;
        }
    }
    EXPECT_TRUE(read_file(folder.path() / "cut.json").ends_with('['));
    EXPECT_TRUE(failed(run("render -o out.png --decals absent.json", no_driver), 1, {"absent.json"}));
    EXPECT_TRUE(failed(run("render -o out.png builtin:attic", no_driver), 1, {"builtin:attic", "builtin:gallery"}));
}

TEST_F(CliPaint, WindowsNeedADisplay) {
    EXPECT_TRUE(failed(run("view square.gltf", no_display), 3, {"cannot open a window"}));
    EXPECT_TRUE(failed(run("graffiti square.gltf", std::string(no_display) + " XDG_STATE_HOME=\"$PWD\""), 3,
                       {"cannot open a window"}));
}

TEST_F(CliPaint, TheProgramStartsWithoutAnyLibraryForWindows) {
    const std::string libraries = run("", "LD_TRACE_LOADED_OBJECTS=1").out;
    EXPECT_NE(libraries.find("libc.so"), std::string::npos);
    for (const char* library : {"libX", "libxcb", "libGL", "libglfw", "libimgui", "wayland"}) {
        EXPECT_EQ(libraries.find(library), std::string::npos) << libraries;
    }
}

}  // namespace
}  // namespace bindery::test
