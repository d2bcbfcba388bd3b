#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bindery::gpu {

/// What CMake's `bindery_embed_shaders` makes of each file in a folder.
struct ShaderFile {
    std::string_view name;
    std::string_view text;
};

/// Several files as one piece of WGSL, and where each of its lines came from.
struct ComposedShader {
    struct Origin {
        uint32_t file = 0;  ///< An index into `files`.
        uint32_t line = 0;  ///< From 1.
    };

    std::string code;
    std::vector<std::string> files;
    std::vector<Origin> lines;

    /// "FILE:LINE" for a line of `code`, counted from 1.
    std::string locate(size_t line) const;

    /// Each NAME that has a block under `if (NAME)` or `if (NAME && ...)`, sorted.
    std::vector<std::string> guards() const;
    /// Empties the blocks that these names guard. Lines keep their numbers.
    void remove_branches(std::span<const std::string> false_names);
};

/// Named WGSL files. A line `#include "name"` brings in another by its full name, once in a module however often it is
/// asked for. The resource table's files, under "table/", are always there. Const members are safe on any thread.
class ShaderLibrary {
public:
    explicit ShaderLibrary(std::span<const ShaderFile> files = {});

    /// Adds a copy of the text, or replaces the file of that name.
    void add(std::string_view name, std::string_view text);

    /// Joins the files and all that they include, with `enable`, `requires` and `diagnostic` directives moved to the
    /// top. Throws ErrorCode::NotFound for a name that is not here.
    ComposedShader compose(const std::vector<std::string_view>& names) const;

private:
    std::map<std::string, std::string, std::less<>> files_;
};

struct ShaderDesc {
    std::string_view label;  ///< By default, the first file's name.
    std::vector<std::string_view> files;
    /// Turn these off only for trusted code: an endless loop then hangs the GPU, and a wild index reaches other memory.
    /// An implementation that offers no choice keeps both.
    bool bound_loops = true;
    bool check_bounds = true;
    /// Boolean overrides that are false in every pipeline of this module. The blocks that they guard are left out,
    /// since drivers spend most of their time inlining such code before they find that it is dead.
    std::vector<std::string> false_overrides;
};

}  // namespace bindery::gpu
