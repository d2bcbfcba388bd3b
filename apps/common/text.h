#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace bindery::app {

/// For help and messages.
inline constexpr std::string_view model_formats =
    "glTF, VRM, STL, PLY, OBJ, FBX, 3MF, COLLADA, STEP, IGES or IFC format, zipped or not";

/// Escapes control characters, so that text from a file cannot steer a terminal or forge a line.
std::string printable(std::string_view text);
/// The same, but keeps line breaks.
std::string printable_lines(std::string_view text);

/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

/// Whether it ends as a file that `load` reads does.
bool names_a_model(const std::filesystem::path& path);
/// For a file dialog: `first`, a model's extensions, and then `last`.
std::vector<std::string> around_model_extensions(std::vector<std::string> first, const std::vector<std::string>& last);

/// Such as "1 decal" and "100,000 decals".
std::string counted(uint64_t count, std::string_view noun);
std::string with_commas(uint64_t count);
std::string decimal(double value, int places);
/// By default, to about the precision of a float.
std::string significant(double value, int digits = 7);

/// A search for names that hold each of some words, in any order. ASCII letters match in either case.
class Query {
public:
    explicit Query(std::string_view words);

    bool empty() const { return words_.empty(); }
    const std::vector<std::string>& words() const { return words_; }
    bool matches(std::string_view name) const;
    /// Lower for a better match: the name itself, then one that has the words whole, then any other.
    int rank(std::string_view name) const;

private:
    std::vector<std::string> words_;
};

}  // namespace bindery::app
