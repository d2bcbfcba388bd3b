#include "gpu/table/tile_copier.h"

#include <bindery/gpu/uniform_arena.h>

#include <algorithm>

namespace bindery::gpu {
namespace {

/// `Copy` in shaders/table/copy.wgsl.
struct CopyUniforms {
    int32_t shift_x;
    int32_t shift_y;
    uint32_t layer;
    uint32_t level;
    uint32_t cube;
};

std::pair<uint32_t, bool> target_of(const TileCopy& copy) {
    return {copy.tile.cell.page, copy.srgb};
}

}  // namespace

TileCopier::TileCopier(const Device& device)
    : device_(device),
      layout_(device.layout("table copy", {entry::dynamic_uniform(stage::fragment),
                                           entry::texture(stage::fragment, {WGPUTextureViewDimension_2DArray})})) {
    const ShaderModule module = device.create_shader(ShaderLibrary(), {.files = {"table/copy.wgsl"}});
    for (const bool srgb : {false, true}) {
        pipelines_[srgb] = device.create_render_pipeline({.label = "table copy",
                                                          .module = module,
                                                          .vertex = "cover",
                                                          .fragment = "fetch",
                                                          .groups = {layout_},
                                                          .color = {Atlas::format(srgb)}});
    }
}

void TileCopier::copy(std::vector<TileCopy> copies, const Atlas& atlas) const {
    std::ranges::stable_sort(copies, {}, target_of);
    UniformArena arena(device_);
    Encoder encoder(device_, {.label = "table copy"});
    for (auto next = copies.begin(); next != copies.end();) {
        const auto [page, srgb] = target_of(*next);
        const TextureView target =
            device_.create_view(atlas.texture(), {.first_layer = page, .layers = 1, .format = Atlas::format(srgb)});
        RenderPass pass = encoder.render_pass({.color = {.view = target, .load = WGPULoadOp_Load}});
        pass.set_pipeline(pipelines_[srgb]);
        for (; next != copies.end() && target_of(*next) == std::pair(page, srgb); ++next) {
            const Tile& tile = next->tile;
            const UniformSlice slice = arena.push(CopyUniforms{tile.x - static_cast<int32_t>(tile.cell.x),
                                                               tile.y - static_cast<int32_t>(tile.cell.y), tile.layer,
                                                               tile.level, next->cube});
            pass.set_group(0, device_.group(layout_, {slice.range, next->source}), {slice.offset});
            pass.set_scissor(tile.cell.x, tile.cell.y, tile.cell.width, tile.height);
            pass.draw(3);
        }
    }
    arena.upload();
    encoder.submit();
}

}  // namespace bindery::gpu
