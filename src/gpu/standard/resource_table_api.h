#pragma once

// The part of the proposed resource table that Bindery calls, which the standard webgpu.h does not have yet. Names,
// values and layouts are Dawn's, and Dawn's own header takes this one's place.
//
// A page gives a render pass its table in the pass's descriptor, but `Pass::set_table` comes after the pass has begun,
// and perhaps after draws. So a browser's library records a render pass's commands and replays them at its end, in a
// pass that it begins with the table. One render pass may then have only one table.

#include <bindery/gpu/handle.h>

#ifndef WGPU_RESOURCE_TABLE_DESCRIPTOR_INIT
// NOLINTBEGIN(readability-identifier-naming)

/// In JavaScript "sampling-resource-table" or "chromium-experimental-sampling-resource-table".
inline constexpr auto WGPUFeatureName_ChromiumExperimentalSamplingResourceTable =
    static_cast<WGPUFeatureName>(0x0005003A);
/// Another proposal, "atomic-vec2u-min-max". A library that does not know it says that it is absent.
inline constexpr auto WGPUFeatureName_AtomicVec2uMinMax = static_cast<WGPUFeatureName>(0x0005003B);
inline constexpr auto WGPUSType_PipelineLayoutResourceTable = static_cast<WGPUSType>(0x00050050);

extern "C" {

using WGPUResourceTable = struct WGPUResourceTableImpl*;

struct WGPUResourceTableDescriptor {
    WGPUChainedStruct* nextInChain;
    WGPUStringView label;
    uint32_t size;
};

/// Bindery sets the sampler or the view.
struct WGPUBindingResource {
    WGPUChainedStruct* nextInChain;
    WGPUBuffer buffer;
    uint64_t offset;
    uint64_t size;
    WGPUSampler sampler;
    WGPUTextureView textureView;
};

/// Chained to a WGPUPipelineLayoutDescriptor.
struct WGPUPipelineLayoutResourceTable {
    WGPUChainedStruct chain;
    WGPUBool usesResourceTable;
};

WGPUResourceTable wgpuDeviceCreateResourceTable(WGPUDevice device, const WGPUResourceTableDescriptor* descriptor);
/// An error status stands for JavaScript's exception. The table keeps the resource alive.
WGPUStatus wgpuResourceTableUpdate(WGPUResourceTable table, uint32_t slot, const WGPUBindingResource* resource);
WGPUStatus wgpuResourceTableRemove(WGPUResourceTable table, uint32_t slot);
void wgpuResourceTableAddRef(WGPUResourceTable table);
void wgpuResourceTableRelease(WGPUResourceTable table);
void wgpuComputePassEncoderSetResourceTable(WGPUComputePassEncoder pass, WGPUResourceTable table);
void wgpuRenderPassEncoderSetResourceTable(WGPURenderPassEncoder pass, WGPUResourceTable table);
}

// NOLINTEND(readability-identifier-naming)
#endif
