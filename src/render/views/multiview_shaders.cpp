#include "render/views/multiview_shaders.h"

#include <algorithm>
#include <cctype>
#include <deque>

#include "base/text.h"
#include "wgsl.h"

namespace bindery::render {
namespace {

/// The members that differ between views. Any other is read from the first, so that compilers see it to be uniform.
constexpr auto own_members = std::to_array<std::string_view>(
    {"view.screenFromWorld", "view.worldFromScreen", "view.planes", "view.origin", "view.originRest",
     "view.depthPerPixel", "view.firstOwnRow", "view.ownInstances", "frame.right", "frame.up", "frame.back",
     "frame.lensSlope", "frame.lensOffset", "frame.lensShift", "frame.ground", "frame.lightSlicing",
     "frame.firstLightRow", "frame.shadowMapsRow", "frame.gridRow"});

bool is_in_name(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// `name` is that of a uniform, and `type` that of its struct.
std::string with_array(std::string_view code, std::string_view name, std::string_view type) {
    const std::string declaration = text("{}: {};", name, type);
    std::string result;
    size_t copied = 0;
    for (size_t at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1)) {
        const std::string_view rest = code.substr(at);
        const size_t end = at + name.size();
        // A path such as "scene/view.wgsl" is no member.
        if (at == 0 || is_in_name(code[at - 1]) || code[at - 1] == '/' || code[at - 1] == '.') {
            continue;
        }
        if (rest.starts_with(declaration)) {
            result += text("{}: array<{}, {}>;", code.substr(copied, end - copied), type, wgsl::max_views);
            copied = at + declaration.size();
        } else if (code[end] == '.') {
            const std::string_view member(rest.begin(),
                                          std::find_if_not(rest.begin() + name.size() + 1, rest.end(), is_in_name));
            result += code.substr(copied, end - copied);
            result += std::ranges::count(own_members, member) > 0 ? "[viewIndex]" : "[0]";
            copied = end;
        }
    }
    return result += code.substr(copied);
}

}  // namespace

Programs multiview_programs(const gpu::Device& device) {
    constexpr std::string_view folder = "multiview/";
    std::deque<std::string> texts;
    std::vector<gpu::ShaderFile> files;
    std::vector<gpu::ShaderFile> replacements;
    for (const gpu::ShaderFile& file : embedded_shaders()) {
        const std::string& code =
            texts.emplace_back(with_array(with_array(file.text, "view", "View"), "frame", "Frame"));
        files.push_back({file.name, code});
        if (file.name.starts_with(folder)) {
            replacements.push_back({file.name.substr(folder.size()), code});
        }
    }
    files.insert(files.end(), replacements.begin(), replacements.end());
    return {device, files};
}

}  // namespace bindery::render
