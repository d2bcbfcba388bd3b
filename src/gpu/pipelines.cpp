// The Device's shader modules and pipelines.

#include <bindery/gpu/device.h>

#include "base/parse.h"
#include "gpu/device_state.h"
#include "gpu/platform.h"

namespace bindery::gpu {
namespace {

std::vector<WGPUConstantEntry> raw_constants(const std::vector<Constant>& constants) {
    std::vector<WGPUConstantEntry> entries;
    entries.reserve(constants.size());
    for (const Constant& constant : constants) {
        entries.push_back({.key = to_wgpu(constant.name), .value = constant.value});
    }
    return entries;
}

struct RawVertexLayouts {
    explicit RawVertexLayouts(const std::vector<VertexLayout>& layouts) {
        for (const VertexLayout& layout : layouts) {
            std::vector<WGPUVertexAttribute>& own = attributes.emplace_back();
            for (const VertexAttribute& attribute : layout.attributes) {
                own.push_back(
                    {.format = attribute.format, .offset = attribute.offset, .shaderLocation = attribute.location});
            }
            buffers.push_back({.stepMode = layout.step,
                               .arrayStride = layout.stride,
                               .attributeCount = own.size(),
                               .attributes = own.data()});
        }
    }

    std::vector<std::vector<WGPUVertexAttribute>> attributes;
    std::vector<WGPUVertexBufferLayout> buffers;
};

WGPUDepthStencilState raw_depth(const DepthState& depth) {
    constexpr WGPUStencilFaceState keep{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                        WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    return {.format = depth.format,
            .depthWriteEnabled = depth.write ? WGPUOptionalBool_True : WGPUOptionalBool_False,
            .depthCompare = depth.compare,
            .stencilFront = keep,
            .stencilBack = keep,
            .depthBias = depth.bias,
            .depthBiasSlopeScale = depth.slope_bias};
}

std::string map_error_lines(std::string_view message, const ComposedShader& shader) {
    std::string mapped;
    while (!message.empty()) {
        mapped += platform::map_error_line(take_until(message, '\n'), shader);
        mapped += message.empty() ? "" : "\n";
    }
    return mapped;
}

}  // namespace

ShaderModule Device::create_shader(const ShaderLibrary& library, const ShaderDesc& desc) const {
    if (desc.files.empty()) {
        fail(ErrorCode::InvalidArgument, "shader '{}' has no files", desc.label);
    }
    ComposedShader shader = library.compose(desc.files);
    shader.remove_branches(desc.false_overrides);
    const std::string_view label = desc.label.empty() ? desc.files.front() : desc.label;
    WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL},
                                .code = {shader.code.data(), shader.code.size()}};
    state_->memory.check();
    ErrorScope scope(state_->errors);
    ShaderModule module(
        platform::create_shader_module(raw(), {.nextInChain = &source.chain, .label = to_wgpu(label)}, desc));
    if (const std::optional<Error> error = scope.finish()) {
        fail(error->code(), "shader '{}': {}", label, map_error_lines(error->cause(), shader));
    }
    return module;
}

ComputePipeline Device::create_compute_pipeline(const ComputePipelineDesc& desc) const {
    const std::vector<WGPUConstantEntry> constants = raw_constants(desc.constants);
    const WGPUComputePipelineDescriptor raw_desc{.label = to_wgpu(desc.label),
                                                 .layout = pipeline_layout(desc.groups, desc.immediate_size),
                                                 .compute = {.module = require(desc.module, "a pipeline's module"),
                                                             .entryPoint = to_wgpu(desc.entry),
                                                             .constantCount = constants.size(),
                                                             .constants = constants.data()}};
    state_->memory.check();
    ErrorScope scope(state_->errors);
    BINDERY_HANDLE(ComputePipeline) pipeline(wgpuDeviceCreateComputePipeline(raw(), &raw_desc));
    scope.check("pipeline", desc.label);
    count(state_->counters.pipelines_created);
    return {std::move(pipeline), state_->layouts.usage_of(desc.groups)};
}

RenderPipeline Device::create_render_pipeline(const RenderPipelineDesc& desc) const {
    const std::vector<WGPUConstantEntry> constants = raw_constants(desc.constants);
    const RawVertexLayouts vertex_layouts(desc.buffers);
    const WGPUDepthStencilState depth = raw_depth(desc.depth);
    const WGPUColorTargetState target{.format = desc.color.format,
                                      .blend = desc.color.blend ? &*desc.color.blend : nullptr,
                                      .writeMask = desc.color.write_mask};
    const WGPUFragmentState fragment{.module = require(desc.module, "a pipeline's module"),
                                     .entryPoint = to_wgpu(desc.fragment),
                                     .constantCount = constants.size(),
                                     .constants = constants.data(),
                                     .targetCount = target.format == WGPUTextureFormat_Undefined ? 0U : 1U,
                                     .targets = &target};
    const WGPURenderPipelineDescriptor raw_desc{
        .label = to_wgpu(desc.label),
        .layout = pipeline_layout(desc.groups, desc.immediate_size),
        .vertex = {.module = desc.module,
                   .entryPoint = to_wgpu(desc.vertex),
                   .constantCount = constants.size(),
                   .constants = constants.data(),
                   .bufferCount = vertex_layouts.buffers.size(),
                   .buffers = vertex_layouts.buffers.data()},
        .primitive = {.topology = desc.topology,
                      .stripIndexFormat = desc.strip_index_format,
                      .frontFace = desc.front_face,
                      .cullMode = desc.cull},
        .depthStencil = depth.format == WGPUTextureFormat_Undefined ? nullptr : &depth,
        .multisample = {.count = desc.samples, .mask = ~0U},
        .fragment = desc.fragment.empty() ? nullptr : &fragment};
    state_->memory.check();
    ErrorScope scope(state_->errors);
    BINDERY_HANDLE(RenderPipeline) pipeline(wgpuDeviceCreateRenderPipeline(raw(), &raw_desc));
    scope.check("pipeline", desc.label);
    count(state_->counters.pipelines_created);
    return {std::move(pipeline), state_->layouts.usage_of(desc.groups)};
}

}  // namespace bindery::gpu
