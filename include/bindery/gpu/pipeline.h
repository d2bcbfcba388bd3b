#pragma once

#include <bindery/gpu/binding.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace bindery::gpu {

/// The value of a WGSL `override`.
struct Constant {
    template <class Number>
    Constant(std::string_view key, Number number) : name(key), value(static_cast<double>(number)) {}

    std::string_view name;
    double value;
};

struct ComputePipelineDesc {
    std::string_view label;
    WGPUShaderModule module = nullptr;
    std::string_view entry;  ///< May be empty if the module has one compute entry point.
    GroupLayouts groups{};
    std::vector<Constant> constants;
    uint32_t immediate_size = 0;
};

struct VertexAttribute {
    uint32_t location = 0;
    WGPUVertexFormat format = WGPUVertexFormat_Float32x3;
    uint64_t offset = 0;
};

struct VertexLayout {
    uint64_t stride = 0;
    std::vector<VertexAttribute> attributes;
    WGPUVertexStepMode step = WGPUVertexStepMode_Vertex;
};

struct DepthState {
    WGPUTextureFormat format = WGPUTextureFormat_Undefined;  ///< Undefined for no depth attachment.
    bool write = true;
    WGPUCompareFunction compare = WGPUCompareFunction_Greater;  ///< Depth is reversed unless you say otherwise.
    int32_t bias = 0;
    float slope_bias = 0;
};

struct ColorTarget {
    WGPUTextureFormat format = WGPUTextureFormat_Undefined;  ///< Undefined for no colour attachment.
    std::optional<WGPUBlendState> blend;
    WGPUColorWriteMask write_mask = WGPUColorWriteMask_All;
};

struct RenderPipelineDesc {
    std::string_view label;
    WGPUShaderModule module = nullptr;
    std::string_view vertex;
    std::string_view fragment;  ///< Empty for no fragment stage.
    GroupLayouts groups{};
    std::vector<Constant> constants;  ///< For both stages.
    std::vector<VertexLayout> buffers;
    WGPUPrimitiveTopology topology = WGPUPrimitiveTopology_TriangleList;
    WGPUIndexFormat strip_index_format = WGPUIndexFormat_Undefined;
    WGPUCullMode cull = WGPUCullMode_None;
    WGPUFrontFace front_face = WGPUFrontFace_CCW;
    DepthState depth;
    uint32_t samples = 1;
    ColorTarget color;
    uint32_t immediate_size = 0;
};

}  // namespace bindery::gpu
