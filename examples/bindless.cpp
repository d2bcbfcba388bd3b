// Draws 25 gems, each with a texture of its own, in three ways that give the same picture.

#include <cmath>
#include <numbers>

#include "canvas.h"

namespace example {
namespace {

enum class Way {
    Bindful,     ///< A group for each texture, and a dynamic offset for each gem.
    Group,       ///< Textures in the table. A gem's index comes with its dynamic offset.
    Immediates,  ///< Textures in the table. A gem's index comes in the command itself.
};

constexpr uint32_t columns = 5;
constexpr uint32_t gem_count = columns * columns;

struct Gem {  // as in shaders/gems.wgsl
    float x, y, tilt;
    uint32_t slot;
};

struct Mesh {
    Buffer vertices;
    uint32_t count;
};

/// Two pyramids, base to base.
Mesh make_mesh(const Device& device, uint32_t sides) {
    const auto rim = [&](uint32_t side) {
        const float angle = 2 * std::numbers::pi_v<float> * side / sides;
        return std::array{std::sin(angle), 0.0F, std::cos(angle)};
    };
    std::vector<std::array<float, 3>> corners;
    for (uint32_t side = 0; side < sides; ++side) {
        corners.insert(corners.end(), {rim(side), rim(side + 1), {0, 1, 0}, rim(side + 1), rim(side), {0, -1, 0}});
    }
    return {upload(device, corners, WGPUBufferUsage_Vertex), 6 * sides};
}

/// Checks that are redder in each column and greener in each row. No two images have the same size.
ImageDesc make_image(uint32_t gem) {
    const uint32_t size = 32 + 7 * gem;
    const std::array<uint32_t, 4> color{55 + gem % columns * 50, 55 + gem / columns * 50, 160, 255};
    return {size, size, false, [=](std::span<std::byte> texels) {
                for (uint32_t i = 0; i < texels.size(); ++i) {
                    const uint32_t dark = (i / 4 % size * 8 / size + i / 4 / size * 8 / size) % 2;
                    texels[i] = static_cast<std::byte>(color[i % 4] >> dark);
                }
            }};
}

void draw_gems(const Canvas& canvas, Way way, const char* name) {
    const Device& device = canvas.device;
    const bool bindful = way == Way::Bindful;
    const bool immediates = way == Way::Immediates;
    const std::array meshes{make_mesh(device, 4), make_mesh(device, 6), make_mesh(device, 9)};
    std::vector<ImageDesc> images(gem_count);
    for (uint32_t i = 0; i < gem_count; ++i) {
        images[i] = make_image(i);
    }

    // An index here is the same for a whole gem, which is right even on a device without `per_pixel_indices`.
    ResourceTable table(device, {device.capabilities().native_table ? TableBackend::Native : TableBackend::Arrays});
    const Slot sampler = table.insert(SamplerDesc{});
    const std::vector<Slot> slots = bindful ? std::vector<Slot>(gem_count) : table.insert(images);
    const std::vector<UploadedImage> textures = bindful ? upload_images(device, images) : std::vector<UploadedImage>();

    WGPUBindGroupLayout material_layout =
        device.layout("material", {entry::texture(stage::fragment), entry::sampler(stage::fragment)});
    WGPUBindGroupLayout gem_layout = device.layout("gem", {entry::dynamic_uniform(stage::vertex)});
    const ShaderModule module = device.create_shader(
        canvas.shaders, {.files = {"gems.wgsl", immediates ? "gem_immediate.wgsl" : "gem_uniform.wgsl",
                                   bindful ? "paint_bound.wgsl" : "paint_table.wgsl", table.shader()}});
    const RenderPipeline pipeline = device.create_render_pipeline(
        {.module = module,
         .vertex = "place",
         .fragment = "shade",
         .groups = {nullptr, bindful ? material_layout : nullptr, immediates ? nullptr : gem_layout,
                    bindful ? nullptr : table.layout()},
         .constants = bindful ? std::vector<Constant>() : std::vector<Constant>{{"samplerSlot", sampler.index}},
         .buffers = {{12, {{0, WGPUVertexFormat_Float32x3}}}},
         .cull = WGPUCullMode_Back,
         .color = {canvas.format},
         .immediate_size = immediates ? uint32_t{sizeof(Gem)} : 0});

    UniformArena arena(device);
    Counters before;
    for (int frame = 0; frame < 2; ++frame) {  // the first fills the pool, so the second shows the steady cost
        before = device.counters();
        Encoder encoder(device);
        {
            RenderPass pass = encoder.render_pass({.color = {canvas.view}});
            pass.set_pipeline(pipeline);
            if (!bindful) {
                pass.set_table(table);
            }
            for (uint32_t i = 0; i < gem_count; ++i) {
                const uint32_t row = i / columns;
                const Gem gem{0.4F * (i % columns) - 0.8F, 0.8F - 0.4F * row, 0.05F * i - 0.6F, slots[i].index};
                if (bindful) {
                    pass.set_group(1, device.group(material_layout, {textures[i].view, device.sampler({})}));
                }
                if (immediates) {
                    pass.set_immediates(std::as_bytes(std::span(&gem, 1)));
                } else {
                    const UniformSlice slice = arena.push(gem);
                    pass.set_group(2, device.group(gem_layout, {slice.range}), {slice.offset});
                }
                const Mesh& mesh = meshes[i % meshes.size()];
                pass.set_vertex_buffer(0, mesh.vertices);
                pass.draw(mesh.count);
            }
        }
        arena.upload();
        encoder.submit();
    }
    print_cost(name, device, before);
    canvas.save(std::string(name) + ".ppm");
}

void draw(const Canvas& canvas) {
    draw_gems(canvas, Way::Bindful, "bindful");
    draw_gems(canvas, Way::Group, "bindless-group");
    if (canvas.device.capabilities().immediates) {
        draw_gems(canvas, Way::Immediates, "bindless-immediates");
    }
}

}  // namespace
}  // namespace example

int main(int argc, char** argv) {
    return example::run(argc, argv, example::draw);
}
