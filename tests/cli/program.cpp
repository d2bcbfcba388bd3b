#include "cli/program.h"

#include <sys/wait.h>

#include <cstdlib>

namespace bindery::test {
namespace {

constexpr std::string_view square = R"({
    "asset": {"version": "2.0", "generator": "by a test"},
    "extensionsUsed": ["KHR_materials_unlit", "KHR_materials_variants"],
    "extensions": {"KHR_materials_variants": {"variants": [{"name": "green"}]}},
    "scenes": [{"nodes": [0, 1]}, {"name": "empty"}],
    "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 0, 2]}],
    "cameras": [{"name": "front", "type": "perspective", "perspective": {"yfov": 1.5707963, "znear": 0.1}}],
    "meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0}, "material": 0,
        "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}]}],
    "materials": [
        {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}},
        {"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
    "animations": [{"name": "slide", "samplers": [{"input": 1, "output": 2}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
    "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
        {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
        {"bufferView": 0, "byteOffset": 56, "componentType": 5126, "count": 2, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 80}],
    "buffers": [{"uri": "square.bin", "byteLength": 80}]})";

constexpr std::array<float, 20> square_data{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 2, 0, 0};

std::string shell_word(const std::string& text) {
    std::string word = "'";
    for (const char c : text) {
        word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    }
    return word + "'";
}

}  // namespace

rapidjson::Document Outcome::json() const {
    rapidjson::Document document;
    document.Parse(out.c_str());
    EXPECT_TRUE(!document.HasParseError() && document.IsObject()) << out << err;
    return document;
}

testing::AssertionResult failed(const Outcome& outcome, int status, std::initializer_list<std::string_view> texts) {
    bool as_expected = outcome.status == status && outcome.out.empty();
    for (const std::string_view text : texts) {
        as_expected = as_expected && outcome.err.find(text) != std::string::npos;
    }
    return testing::AssertionResult(as_expected) << "status " << outcome.status << ": " << outcome.out << outcome.err;
}

Pixel pixel(const Image& image, uint32_t x, uint32_t y) {
    const uint8_t* at = &image.pixels.at(4 * (size_t{y} * image.width + x));
    return {at[0], at[1], at[2], at[3]};
}

Cli::Cli() {
    folder.write("square.gltf", square);
    folder.write("square.bin", {reinterpret_cast<const char*>(square_data.data()), sizeof(square_data)});
}

Outcome Cli::run(const std::string& arguments, const std::string& variables) const {
    const TempDir streams;
    const std::string command = "cd " + shell_word(folder.path()) + " && " + variables + " " +
                                shell_word(BINDERY_PROGRAM) + " >" + shell_word(streams.path() / "out") + " 2>" +
                                shell_word(streams.path() / "err") + " " + arguments;
    const int result = std::system(command.c_str());  // NOLINT(bugprone-command-processor): as a user would
    return {WIFEXITED(result) ? WEXITSTATUS(result) : -1, read_file(streams.path() / "out"),
            read_file(streams.path() / "err")};
}

void Cli::write_changed(const std::string& name, std::string_view from, std::string_view to) const {
    std::string text(square);
    folder.write(name, text.replace(text.find(from), from.size(), to));
}

}  // namespace bindery::test
