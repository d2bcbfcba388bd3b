#include "render/raster/sorted_rasteriser.h"

#include <bit>
#include <cstring>

namespace bindery::render {
namespace {

constexpr uint32_t pipeline_traits =
    wgsl::trait_solid | wgsl::trait_masked | wgsl::trait_blended | wgsl::trait_double_sided | wgsl::trait_line_or_point;

// A ghost is blended, whatever its material.
uint32_t styled_traits(uint32_t traits, uint32_t flags) {
    const bool is_ghost = (flags & scene::Instance::ghosted) != 0;
    return is_ghost ? (traits & ~(wgsl::trait_solid | wgsl::trait_masked)) | wgsl::trait_blended : traits;
}

WGPUBindGroupLayout material_layout_of(const gpu::Device& device) {
    std::vector entries{gpu::entry::read_only_storage(gpu::stage::fragment)};
    for (uint32_t role = 0; role < wgsl::core_roles; ++role) {
        entries.push_back(gpu::entry::texture(gpu::stage::fragment));
        entries.push_back(gpu::entry::sampler(gpu::stage::fragment));
    }
    return device.layout("material", entries);
}

gpu::LayoutEntry object_entry(Binding mode) {
    switch (mode) {
        case Binding::Instanced:
            return gpu::entry::read_only_storage(gpu::stage::vertex);
        case Binding::Dynamic:
            return gpu::entry::dynamic_uniform(gpu::stage::vertex);
        default:
            return gpu::entry::uniform(gpu::stage::vertex);
    }
}

uint32_t object_stride_of(const Context& context) {
    const bool is_array = context.options.binding == Binding::Instanced;
    return align_up(sizeof(wgsl::DrawnObject), is_array ? 1 : context.device.limits().minUniformBufferOffsetAlignment);
}

}  // namespace

SortedRasteriser::SortedRasteriser(RasterKit& kit)
    : ForwardRasteriser(kit),
      mode_(kit.context.options.binding),
      object_stride_(object_stride_of(kit.context)),
      material_layout_(material_layout_of(kit.context.device)),
      object_layout_(kit.context.device.layout("object", {object_entry(mode_)})),
      objects_(kit.context.device, "scene's objects", WGPUBufferUsage_Uniform),
      absent_(kit.context.device, "absent attributes", WGPUBufferUsage_Vertex) {
    absent_.write<float>(0, absent_attributes);
}

void SortedRasteriser::prepare(GpuScene& scene) {
    ForwardRasteriser::prepare(scene);
    pipeline_numbers_.clear();
    pipelines_.clear();
    version_.reset();
}

uint32_t SortedRasteriser::pipeline_for(GpuScene& scene, const PipelineKey& key) {
    const auto [place, is_new] = pipeline_numbers_.try_emplace(key, pipelines_.size());
    if (is_new) {
        constexpr std::array topologies{WGPUPrimitiveTopology_TriangleList, WGPUPrimitiveTopology_LineList,
                                        WGPUPrimitiveTopology_PointList};
        const std::string_view file =
            mode_ == Binding::Instanced ? "forward/object_array.wgsl" : "forward/object_uniform.wgsl";
        pipelines_.push_back(
            request(scene, key.traits, file,
                    {.groups = {nullptr, material_layout_, object_layout_},
                     .constants = {{"OPAQUE_COLORS", key.format[wgsl::attribute_color].components == 3},
                                   {"TAKES_TAPS", kit().context.device.adapter().is_cpu}},
                     .buffers = layouts_of(key.format),
                     .topology = topologies[static_cast<size_t>(key.topology)],
                     .front_face = key.mirrored ? WGPUFrontFace_CW : WGPUFrontFace_CCW}));
    }
    return place->second;
}

std::vector<SortedRasteriser::Item> SortedRasteriser::sorted_items(GpuScene& scene, const scene::DrawState& state) {
    std::vector<Item> items;
    for (size_t i = 0; i < state.objects.size(); ++i) {
        const scene::Object& object = state.objects[i];
        const uint32_t flags = state.instances[object.instance].flags;
        if ((flags & scene::Instance::hidden) != 0) {
            continue;
        }
        uint32_t first_cluster = scene.clusters().first_of(i);
        for (const Shape& shape : scene.geometry().shapes_of(object)) {
            const uint32_t traits = styled_traits(traits_of(scene.materials()[object.material], shape.topology), flags);
            const PipelineKey key{traits & pipeline_traits, (flags & scene::Instance::mirrored) != 0, shape.topology,
                                  VertexBuffers(shape).format};
            items.push_back({pipeline_for(scene, key), object.material, &shape, first_cluster, object.instance});
            first_cluster += shape.clusters;
        }
    }
    std::ranges::sort(items, {}, [](const Item& item) {
        return std::tuple(item.pipeline, item.material, item.shape, item.first_cluster);
    });
    return items;
}

std::vector<gpu::Binding> SortedRasteriser::bindings_of(GpuScene& scene, const scene::DrawState& state,
                                                        uint32_t material) const {
    const gpu::Device& device = kit().context.device;
    const MaterialStore::Entry& entry = scene.materials()[material];
    std::vector<gpu::Binding> bindings{gpu::BufferRange(scene.materials().buffer(), entry.row * sizeof(glm::uvec4),
                                                        entry.kind.rows() * sizeof(glm::uvec4))};
    for (uint32_t role = 0; role < wgsl::core_roles; ++role) {
        const Material& source = state.materials[material];
        const auto texture = std::ranges::find(source.textures, static_cast<TextureRole>(role), &MaterialTexture::role);
        if (texture != source.textures.end()) {
            bindings.emplace_back(scene.materials().images().bound_view(source, *texture));
            gpu::SamplerDesc sampler = sampler_desc(texture->sampler);
            if (device.adapter().is_cpu) {
                sampler.anisotropy = 1;  // shaders/material/bound_textures.wgsl takes the taps
            }
            bindings.emplace_back(device.sampler(sampler));
        } else {
            bindings.emplace_back(device.default_texture(role == wgsl::role_normal ? gpu::DefaultTexture::FlatNormal
                                                                                   : gpu::DefaultTexture::White));
            bindings.emplace_back(device.sampler({}));
        }
    }
    return bindings;
}

void SortedRasteriser::update(GpuScene& scene, const scene::DrawState& state) {
    if (std::exchange(version_, scene.version()) == scene.version()) {
        return;
    }
    const std::vector<Item> items = sorted_items(scene, state);
    std::vector<std::byte> objects(items.size() * object_stride_);
    draws_.clear();
    materials_.clear();
    for (uint32_t i = 0; i < items.size(); ++i) {
        const Item& item = items[i];
        const uint32_t traits = traits_of(scene.materials()[item.material], item.shape->topology);
        const wgsl::DrawnObject object{std::bit_cast<wgsl::Instance>(state.instances[item.instance]),
                                       item.first_cluster * wgsl::cluster_triangles,
                                       item.shape->clusters * wgsl::cluster_triangles, traits};
        std::memcpy(&objects[size_t{i} * object_stride_], &object, sizeof(object));
        const bool same_material = i > 0 && items[i - 1].material == item.material;
        if (!same_material) {
            materials_.push_back(bindings_of(scene, state, item.material));
        }
        if (mode_ == Binding::Instanced && same_material && items[i - 1].pipeline == item.pipeline &&
            items[i - 1].shape == item.shape) {
            ++draws_.back().objects;
        } else {
            const auto material = static_cast<uint32_t>(materials_.size() - 1);
            draws_.push_back({pipelines_[item.pipeline], styled_traits(traits, object.instance.flags), material,
                              *item.shape, VertexBuffers(*item.shape), i, 1});
        }
    }
    objects_.assign(objects);
    kit().context.programs.compile();
}

void SortedRasteriser::bind_group(gpu::RenderPass& pass, uint32_t index, WGPUBindGroupLayout layout,
                                  std::span<const gpu::Binding> resources) const {
    const gpu::Device& device = kit().context.device;
    if (mode_ == Binding::Rebuild) {
        pass.set_group(index, device.create_group(layout, resources));
    } else {
        pass.set_group(index, device.group(layout, resources));
    }
}

void SortedRasteriser::bind_object(gpu::RenderPass& pass, const Draw& draw) const {
    const gpu::Device& device = kit().context.device;
    const uint32_t offset = draw.first_object * object_stride_;
    if (mode_ == Binding::Instanced) {
        pass.set_group(2, device.group(object_layout_, {objects_.get()}));
    } else if (mode_ == Binding::Dynamic) {
        pass.set_group(2,
                       device.group(object_layout_, {gpu::BufferRange(objects_.get(), 0, sizeof(wgsl::DrawnObject))}),
                       {offset});
    } else {
        const gpu::Binding object = gpu::BufferRange(objects_.get(), offset, sizeof(wgsl::DrawnObject));
        bind_group(pass, 2, object_layout_, {&object, 1});
    }
}

void SortedRasteriser::submit(gpu::RenderPass& pass, GpuScene& scene, const Draw& draw) const {
    const Shape& shape = draw.shape;
    const gpu::Buffer& page = scene.page(shape.page);
    for (uint32_t slot = 0; slot < draw.buffers.count; ++slot) {
        const uint32_t start = draw.buffers.starts[slot];
        pass.set_vertex_buffer(slot, start == VertexBuffers::absent ? gpu::BufferRange(absent_.get())
                                                                    : gpu::BufferRange(page, uint64_t{start} * 4));
    }
    const uint32_t first_instance = mode_ == Binding::Instanced ? draw.first_object : 0;
    if (shape.index_size == 0) {
        pass.draw(shape.index_count, draw.objects, 0, first_instance);
    } else {
        pass.set_index_buffer(page, shape.index_size == 2 ? WGPUIndexFormat_Uint16 : WGPUIndexFormat_Uint32);
        pass.draw_indexed(shape.index_count, draw.objects, shape.first_index, 0, first_instance);
    }
}

void SortedRasteriser::draw_phase(Recorder& recorder, GpuScene& scene, const TileView& view, Phase phase) {
    const auto has_phase = [&](const Pipelines& pipelines) { return pipelines[static_cast<size_t>(phase)] != nullptr; };
    if (std::ranges::none_of(pipelines_, has_phase)) {
        return;
    }
    for (std::span<const Draw> rest = draws_; !rest.empty();) {
        const std::span<const Draw> part = rest.first(std::min(rest.size(), recorder.max_commands()));
        rest = rest.subspan(part.size());
        recorder.reserve_commands(part.size());
        render(recorder, view, phase, [&](gpu::RenderPass& pass) {
            pass.set_table(scene.materials().images().table());
            for (const Draw& draw : part) {
                const gpu::RenderPipeline* pipeline = draw.pipelines[static_cast<size_t>(phase)];
                if (pipeline != nullptr && (draw.traits & view.no_traits) == 0) {
                    pass.set_pipeline(*pipeline);
                    bind_group(pass, 1, material_layout_, materials_[draw.material]);
                    bind_object(pass, draw);
                    submit(pass, scene, draw);
                }
            }
        });
    }
}

}  // namespace bindery::render
