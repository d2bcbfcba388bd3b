// One dispatch plots 16 buffers of different lengths into 16 textures. It binds nothing but the table, which holds the
// buffers, the textures and the list that pairs them.

#include "canvas.h"

namespace example {
namespace {

constexpr uint32_t columns = 4;
constexpr uint32_t chart_count = columns * columns;
constexpr uint32_t chart_size = Canvas::size / columns;

/// Row `n` of Pascal's triangle, scaled so that its middle is 1.
std::vector<float> binomials(uint32_t n) {
    std::vector<float> row{1};
    for (uint32_t k = 1; k <= n; ++k) {
        row.push_back(row.back() * (n + 1 - k) / k);
    }
    const float middle = row[n / 2];
    for (float& value : row) {
        value /= middle;
    }
    return row;
}

void draw(const Canvas& canvas) {
    const Device& device = canvas.device;
    // This throws, and says why, on a device without Capabilities::heterogeneous_table.
    ResourceTable table(device, {.heterogeneous = true});
    std::vector<Texture> charts;
    std::vector<uint32_t> pairs;
    for (uint32_t i = 0; i < chart_count; ++i) {
        charts.push_back(device.create_texture({.width = chart_size,
                                                .height = chart_size,
                                                .usage = WGPUTextureUsage_StorageBinding | WGPUTextureUsage_CopySrc}));
        pairs.push_back(table.insert(StorageBuffer{upload(device, binomials(i + 2), WGPUBufferUsage_Storage)}).index);
        pairs.push_back(table.insert(StorageTexture{charts.back()}).index);
    }
    const Slot list = table.insert(StorageBuffer{upload(device, pairs, WGPUBufferUsage_Storage)});
    table.commit();

    const ComputePipeline plot = device.create_compute_pipeline(
        {.module = device.create_shader(canvas.shaders, {.files = {"charts.wgsl", table.shader()}}),
         .groups = {nullptr, nullptr, nullptr, table.layout()},
         .constants = {{"listSlot", list.index}}});

    const Counters before = device.counters();
    Encoder encoder(device);
    {
        ComputePass pass = encoder.compute_pass("plot");
        pass.set_pipeline(plot);
        pass.set_table(table);
        pass.dispatch(chart_size / 8, chart_size / 8, chart_count);
    }
    for (uint32_t i = 0; i < chart_count; ++i) {
        encoder.copy(TextureRegion{charts[i]}, {canvas.texture, i % columns * chart_size, i / columns * chart_size});
    }
    encoder.submit();
    print_cost("heterogeneous", device, before);
    canvas.save("heterogeneous.ppm");
}

}  // namespace
}  // namespace example

int main(int argc, char** argv) {
    return example::run(argc, argv, example::draw);
}
