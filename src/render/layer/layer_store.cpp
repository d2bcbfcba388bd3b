#include "render/layer/layer_store.h"

#include <cstring>

#include "base/text.h"
#include "render/core/growing_buffer.h"

namespace bindery::render {
namespace {

constexpr WGPUTextureFormat layer_depth_format = WGPUTextureFormat_R32Float;
constexpr WGPUTextureFormat layer_effects_format = WGPUTextureFormat_RG32Uint;

/// What the CPU learns of a layer after each submission. Shaders see only the first word.
struct Counters {
    uint32_t fragments = 0;
    /// WebGPU does not tell whether an encoder was submitted. So the queue sets this, and the encoder clears it.
    uint32_t awaits_encoder = 0;
};

WGPUBindGroupLayout keep_layout_of(const Context& context) {
    std::vector<gpu::LayoutEntry> entries{kernel::writes,
                                          kernel::writes,
                                          kernel::writes,
                                          kernel::stores(hdr_format, WGPUTextureViewDimension_2DArray),
                                          kernel::stores(layer_depth_format, WGPUTextureViewDimension_2DArray),
                                          kernel::stores(layer_effects_format)};
    if (context.options.binding == Binding::Gpu) {
        entries.push_back(kernel::writes);
    } else {
        for (const auto type : {WGPUTextureSampleType_UnfilterableFloat, WGPUTextureSampleType_Depth}) {
            entries.push_back(gpu::entry::texture(gpu::stage::compute,
                                                  {.sample_type = type, .multisampled = context.options.samples > 1}));
        }
    }
    return context.device.layout("keep layer", entries);
}

}  // namespace

LayerStore::Held::Held(const Context& context)
    : device(context.device),
      compositor(context),
      counters(
          device.create_buffer({.label = "layer's counters",
                                .size = sizeof(Counters),
                                .usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst})),
      counters_read(device) {}

void LayerStore::prepare(Context& context, const FrameGroup& frame_group, const SceneProfile& profile, Size size,
                         const Look& look) {
    is_ready_ = false;
    if (!held_ || &held_->device.state() != &context.device.state()) {
        held_.emplace(context);
    }
    fit(size, context.options.samples);
    reserve_fragments(profile.lists_fragments() ? uint64_t{size.width} * size.height : 1);
    held_->content.edge_reach = look.has_edges() ? static_cast<uint32_t>(std::ceil(look.edges.width / 2 + 0.5F)) : 0;
    held_->content.has_highlight = (profile.styles & wgsl::instance_highlighted) != 0;

    frame_group_ = &frame_group;
    layout_ = keep_layout_of(context);
    const ShaderFiles files = context.options.binding == Binding::Gpu
                                  ? ShaderFiles{"layer/from_visibility.wgsl"}
                                  : ShaderFiles{"layer/from_targets.wgsl", context.target_file()};
    const auto request = [&](std::string_view entry, bool blends) {
        const ShaderOptions options{.samples = context.options.samples, .blends = blends};
        return context.programs.request(files, {.entry = entry,
                                                .groups = {frame_group.shading_layout(), nullptr, layout_},
                                                .constants = options.constants()});
    };
    keep_depths_ = request("keepDepths", false);
    keep_colors_ = request("keepColors", profile.lists_fragments());
}

void LayerStore::fit(Size size, uint32_t samples) {
    LayerContent& content = held_->content;
    if (content.size == size && content.samples == samples) {
        return;
    }
    const gpu::Device& device = held_->device;
    if (std::max(size.width, size.height) > device.limits().maxTextureDimension2D) {
        fail(ErrorCode::LimitExceeded, "the layer is {}x{}; this device's textures have at most {} pixels a side",
             size.width, size.height, device.limits().maxTextureDimension2D);
    }
    const auto create = [&](WGPUTextureFormat format, uint32_t layers, WGPUTextureViewDimension dimension) {
        return device.create_view(device.create_texture({.label = "layer",
                                                         .width = size.width,
                                                         .height = size.height,
                                                         .layers = layers,
                                                         .format = format,
                                                         .usage = storage_texture_usage}),
                                  {.dimension = dimension});
    };
    content.size = {};  // in case memory runs out half way
    content.colors = create(hdr_format, samples, WGPUTextureViewDimension_2DArray);
    content.depths = create(layer_depth_format, samples, WGPUTextureViewDimension_2DArray);
    content.effects = create(layer_effects_format, 1, WGPUTextureViewDimension_2D);
    content.size = size;
    content.samples = samples;
}

void LayerStore::reserve_fragments(uint64_t count) {
    const uint64_t capacity = std::min(count, largest_binding(held_->device) / LayerContent::fragment_bytes);
    if (capacity > held_->fragment_capacity) {
        held_->content.fragments =
            held_->device.create_buffer({.label = "layer's blended fragments",
                                         .size = capacity * LayerContent::fragment_bytes,
                                         .usage = WGPUBufferUsage_Storage | WGPUBufferUsage_Vertex});
        held_->fragment_capacity = capacity;
    }
}

void LayerStore::begin(Recorder& recorder) {
    recorder.encoder().clear_buffer({held_->counters, offsetof(Counters, fragments), sizeof(uint32_t)});
}

void LayerStore::keep(Recorder& recorder, const TileView& view, const Samples& samples,
                      const gpu::ComputePipeline& pipeline) {
    const LayerContent& content = held_->content;
    std::vector<gpu::Binding> resources{samples.fragments, held_->counters, content.fragments,
                                        content.colors,    content.depths,  content.effects};
    if (samples.visibility != nullptr) {
        resources.emplace_back(samples.visibility);
    } else {
        resources.insert(resources.end(), {samples.color, samples.depth});
    }
    gpu::ComputePass& pass = recorder.compute("keep layer");
    pass.set_pipeline(pipeline);
    frame_group_->bind_shading(pass, view, frame_group_->push({}));
    pass.set_group(2, held_->device.group(layout_, resources));
    pass.dispatch(divide_up(view.tile.size.x, 8), divide_up(view.tile.size.y, 8));
}

void LayerStore::keep_depths(Recorder& recorder, const TileView& view, const Samples& samples) {
    keep(recorder, view, samples, *keep_depths_);
}

void LayerStore::keep_colors(Recorder& recorder, const TileView& view, const Samples& samples) {
    keep(recorder, view, samples, *keep_colors_);
}

void LayerStore::read_count(gpu::Encoder& encoder) {
    encoder.read(gpu::BufferRange(held_->counters), held_->counters_read);
    encoder.clear_buffer({held_->counters, offsetof(Counters, awaits_encoder), sizeof(uint32_t)});
}

double LayerStore::grow() {
    Counters counters;
    std::memcpy(&counters, held_->counters_read.bytes().data(), sizeof(counters));
    if (counters.awaits_encoder != 0) {
        fail(ErrorCode::InvalidArgument,
             "the layer was drawn into again before the encoder of its last `composite` was submitted; submit that "
             "first, or draw into a second layer");
    }
    held_->content.fragment_count = counters.fragments;
    if (counters.fragments <= held_->fragment_capacity) {
        return 0;
    }
    reserve_fragments(uint64_t{counters.fragments} + counters.fragments / 2);
    if (counters.fragments > held_->fragment_capacity) {
        fail(ErrorCode::LimitExceeded, "the frame has {} blended fragments; a layer on this device holds {}",
             counters.fragments, held_->fragment_capacity);
    }
    return static_cast<double>(counters.fragments) / held_->fragment_capacity;
}

void LayerStore::composite(WGPUCommandEncoder encoder, const LayerTarget& target) {
    if (!is_ready_) {
        fail(ErrorCode::InvalidArgument,
             "the layer holds no finished frame: draw one with Output::layer, and `wait` or `poll` until it is done");
    }
    held_->compositor.record(encoder, held_->content, target);
    const uint32_t awaits = 1;
    held_->device.write(held_->counters, offsetof(Counters, awaits_encoder), std::as_bytes(std::span(&awaits, 1)));
    wgpuCommandEncoderClearBuffer(encoder, held_->counters, offsetof(Counters, awaits_encoder), sizeof(awaits));
}

}  // namespace bindery::render
