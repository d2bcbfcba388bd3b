// The calls for which the standard leaves no choice, and the reading of Tint's messages.

#include <charconv>

#include "gpu/platform.h"

namespace bindery::gpu::platform {
namespace {

/// Tint starts each remark with ":LINE:COLUMN ", the first of them after a heading.
std::string locate_remark(std::string_view line, const ComposedShader& shader) {
    constexpr std::string_view heading = "WGSL: ";
    const size_t after_heading = line.find(heading);
    const size_t start = after_heading == std::string_view::npos ? 0 : after_heading + heading.size();
    std::string_view rest = line.substr(start);
    size_t number = 0;
    if (rest.starts_with(':')) {
        rest.remove_prefix(std::from_chars(rest.data() + 1, rest.data() + rest.size(), number).ptr - rest.data());
    }
    if (number == 0 || !rest.starts_with(':')) {
        return std::string(line);
    }
    return text("{}{}{}", line.substr(0, start), shader.locate(number), rest);
}

}  // namespace

double nanoseconds_per_tick(WGPUQueue) {
    return 1;
}

ErrorCode classify_error(WGPUErrorType type, std::string_view) {
    return type == WGPUErrorType_OutOfMemory ? ErrorCode::OutOfMemory : ErrorCode::Validation;
}

WGPUShaderModule create_shader_module(WGPUDevice device, const WGPUShaderModuleDescriptor& module, const ShaderDesc&) {
    return wgpuDeviceCreateShaderModule(device, &module);
}

std::string locate_shader_error(std::string_view message, const ComposedShader& shader) {
    return change_lines(message, [&](std::string_view line) { return locate_remark(line, shader); });
}

WGPUBindGroupLayout create_group_layout(WGPUDevice device, std::string_view label,
                                        std::vector<WGPUBindGroupLayoutEntry> entries) {
    const WGPUBindGroupLayoutDescriptor desc{
        .label = to_wgpu(label), .entryCount = entries.size(), .entries = entries.data()};
    return wgpuDeviceCreateBindGroupLayout(device, &desc);
}

}  // namespace bindery::gpu::platform
