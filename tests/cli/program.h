#pragma once

#include <bindery/image.h>
#include <gtest/gtest.h>
#include <rapidjson/document.h>

#include <array>
#include <string>

#include "support/files.h"

namespace bindery::test {

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;

    rapidjson::Document json() const;
};

/// Succeeds if the run ended with this status, printed no result, and said each of the texts.
testing::AssertionResult failed(const Outcome& outcome, int status, std::initializer_list<std::string_view> texts);

using Pixel = std::array<uint8_t, 4>;
Pixel pixel(const Image& image, uint32_t x, uint32_t y);

/// Runs the real `bindery` in a folder of its own, which starts with square.gltf and its square.bin.
///
/// That is an unlit red square from (-1, -1, 0) to (1, 1, 0), facing +Z. Camera "front" sees it fill the middle half of
/// a square picture. Animation "slide" moves it by 2 along X in a second, variant "green" recolours it, and scene 1
/// is empty.
class Cli : public testing::Test {
protected:
    /// Hides every Vulkan driver from the program.
    static constexpr const char* no_driver = "VK_DRIVER_FILES=absent.json VK_ICD_FILENAMES=absent.json";

    Cli();

    /// `arguments` and `variables` are shell words.
    Outcome run(const std::string& arguments, const std::string& variables = "") const;
    /// Writes square.gltf under another name, with one piece of its text replaced.
    void write_changed(const std::string& name, std::string_view from, std::string_view to) const;
    Image picture(const std::string& name) const { return Image::load(folder.path() / name); }

    TempDir folder;
};

}  // namespace bindery::test
