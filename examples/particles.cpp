// A bar of stars winds up into a spiral. A compute pass moves them and a render pass draws them from the same buffer,
// so after the first frame nothing is uploaded, copied or created.

#include <cmath>
#include <random>

#include "canvas.h"

namespace example {
namespace {

constexpr uint32_t workgroup_size = 64;  // as in shaders/particles.wgsl
constexpr uint32_t star_count = 256 * workgroup_size;
constexpr uint32_t frames = 100;
constexpr float seconds_a_frame = 0.03F;

struct Star {
    float x, y, speed_x, speed_y;
};

/// Each is on a circular orbit. All have the same speed, so the inner ones get ahead.
std::vector<Star> make_stars() {
    std::mt19937 random(1);
    std::vector<Star> stars(star_count);
    for (Star& star : stars) {
        const float side = random() % 2 == 0 ? 1 : -1;
        const float radius = std::uniform_real_distribution(0.2F, 0.95F)(random);
        const float angle = std::uniform_real_distribution(-0.3F, 0.3F)(random);
        const float x = side * std::cos(angle);
        const float y = side * std::sin(angle);
        star = {radius * x, radius * y, -0.5F * y, 0.5F * x};
    }
    return stars;
}

void draw(const Canvas& canvas) {
    const Device& device = canvas.device;
    const Buffer stars = upload(device, make_stars(), WGPUBufferUsage_Storage | WGPUBufferUsage_Vertex);
    WGPUBindGroupLayout layout = device.layout("stars", {entry::storage(stage::compute)});
    const ShaderModule module = device.create_shader(canvas.shaders, {.files = {"particles.wgsl"}});
    const ComputePipeline advance = device.create_compute_pipeline(
        {.module = module, .entry = "advance", .groups = {layout}, .constants = {{"seconds", seconds_a_frame}}});
    const WGPUBlendComponent add{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_One};
    const RenderPipeline shine =
        device.create_render_pipeline({.module = module,
                                       .vertex = "place",
                                       .fragment = "shine",
                                       .buffers = {{sizeof(Star), {{0, WGPUVertexFormat_Float32x2}}}},
                                       .topology = WGPUPrimitiveTopology_PointList,
                                       .color = {canvas.format, WGPUBlendState{add, add}}});

    Counters before;
    for (uint32_t frame = 0; frame < frames; ++frame) {
        before = device.counters();
        Encoder encoder(device);
        {
            ComputePass pass = encoder.compute_pass("advance");
            pass.set_pipeline(advance);
            pass.set_group(0, device.group(layout, {stars}));
            pass.dispatch(star_count / workgroup_size);
        }
        {
            RenderPass pass = encoder.render_pass({.label = "shine", .color = {canvas.view}});
            pass.set_pipeline(shine);
            pass.set_vertex_buffer(0, stars);
            pass.draw(star_count);
        }
        encoder.submit();
    }
    print_cost("particles", device, before);
    canvas.save("particles.ppm");
}

}  // namespace
}  // namespace example

int main(int argc, char** argv) {
    return example::run(argc, argv, example::draw);
}
