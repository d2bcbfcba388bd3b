#include <thread>

#include "gpu/kit_fixture.h"

namespace bindery::test {

/// shaders/store.wgsl, with a factor of 3.
class Commands : public testing::Test {
protected:
    static constexpr uint32_t capacity = 9000;

    void store(ComputePass& pass, const UniformSlice& item) const {
        pass.set_pipeline(pipeline);
        pass.set_group(0, device.group(results_layout, {results}));
        pass.set_group(2, device.group(item_layout, {item.range}), {item.offset});
        pass.dispatch(1);
    }

    /// Stores `3 * (i + shift)` at each place `i`.
    void frame(uint32_t count, uint32_t shift, PassTimer* timer = nullptr, Readback* readback = nullptr) {
        Encoder encoder(device, {.timer = timer});
        {
            ComputePass pass = encoder.compute_pass("store");
            for (uint32_t i = 0; i < count; ++i) {
                store(pass, arena.push(std::array{i, i + shift}));
            }
        }
        encoder.compute_pass("idle");
        if (readback != nullptr) {
            encoder.read(results, *readback);
        }
        arena.upload();
        last = encoder.submit();
    }

    const Device& device = best_device();
    WGPUBindGroupLayout results_layout = device.layout("results", {entry::storage(stage::compute)});
    WGPUBindGroupLayout item_layout = device.layout("item", {entry::dynamic_uniform(stage::compute)});
    ComputePipeline pipeline = device.create_compute_pipeline(
        {.module = device.create_shader(ShaderLibrary(test_shader_files()), {.files = {"store.wgsl"}}),
         .groups = {results_layout, nullptr, item_layout},
         .constants = {{"factor", 3}}});
    Buffer results = buffer_of(device, std::vector<uint32_t>(capacity));
    UniformArena arena{device};
    Submission last;
};

TEST_F(Commands, TheArenaGrowsInTheMiddleOfAPass) {
    const uint64_t buffers = device.counters().buffers_created;
    frame(capacity, 1);
    EXPECT_GT(device.counters().buffers_created, buffers + 1);
    const std::vector<uint32_t> words = read_words(device, results);
    for (uint32_t i = 0; i < capacity; ++i) {
        ASSERT_EQ(words[i], 3 * (i + 1));
    }
}

TEST_F(Commands, ASteadyFrameCreatesNothingAndSetsOnlyWhatChanges) {
    PassTimer timer(device);
    Readback readback(device);
    frame(100, 0, &timer, &readback);
    device.wait();
    const Counters before = device.counters();
    frame(100, 5, &timer, &readback);
    const Counters after = device.counters();
    EXPECT_EQ(after.bind_groups_created, before.bind_groups_created);
    EXPECT_EQ(after.buffers_created, before.buffers_created);
    EXPECT_EQ(after.uploads - before.uploads, 1U);
    EXPECT_EQ(after.draws - before.draws, 100U);
    EXPECT_EQ(after.pipeline_sets - before.pipeline_sets, 1U);
    EXPECT_EQ(after.sets_of_group[0] - before.sets_of_group[0], 1U);
    EXPECT_EQ(after.bind_group_sets - before.bind_group_sets, 101U);
    EXPECT_EQ(after.skipped_sets - before.skipped_sets, 198U);
    EXPECT_EQ(values_of<uint32_t>(readback.wait())[99], 3U * 104);
    EXPECT_TRUE(device.finished(last));
}

TEST_F(Commands, AReadReplacesAnUnfinishedOne) {
    Readback readback(device);
    EXPECT_FALSE(readback.ready());
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "no read", [&] { readback.wait(); }));
    for (uint32_t shift = 1; shift <= 5; ++shift) {
        frame(500, shift, nullptr, &readback);
    }
    while (!readback.ready()) {
        std::this_thread::yield();
    }
    EXPECT_FALSE(readback.pending());
    EXPECT_EQ(values_of<uint32_t>(readback.bytes())[0], 15U);
}

TEST_F(Commands, TheTimerNamesEachPass) {
    PassTimer timer(device);
    EXPECT_TRUE(timer.times().passes.empty());
    frame(100, 0, &timer);
    device.wait();
    const FrameTimes& times = timer.times();
    ASSERT_EQ(times.passes.size(), 2U);
    EXPECT_EQ(times.passes[0].label, "store");
    EXPECT_EQ(times.passes[1].label, "idle");
    EXPECT_GT(times.passes[0].milliseconds, 0);
    EXPECT_GE(times.milliseconds, times.passes[0].milliseconds);

    Encoder encoder(device, {.timer = &timer});
    for (uint32_t i = 0; i < PassTimer::max_passes + 3; ++i) {
        encoder.compute_pass("many");
    }
    encoder.submit();
    device.wait();
    EXPECT_EQ(timer.times().passes.size(), PassTimer::max_passes);
}

TEST_F(Commands, AMistakeIsThrownBySubmitAndSpoilsNothing) {
    Encoder encoder(device, {.label = "careless"});
    encoder.clear_buffer(results);
    {
        ComputePass pass = encoder.compute_pass("no groups");
        pass.set_pipeline(pipeline);
        pass.dispatch(1);
    }
    EXPECT_TRUE(fails_with(ErrorCode::Validation, "commands 'careless'", [&] { encoder.submit(); }));
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "already", [&] { encoder.submit(); }));
    frame(1, 2);
    EXPECT_EQ(read_words(device, {results, 0, 4}), std::vector<uint32_t>{6});
}

TEST_F(Commands, ImmediatesThatThePipelineLacksAreThrownBySubmit) {
    for (const size_t size : {3, 4, 4096}) {
        if (on_dawn && size == 4) {
            continue;  // Dawn checks against the device's limit, and not the pipeline's
        }
        Encoder encoder(device);
        {
            ComputePass pass = encoder.compute_pass("immediates");
            pass.set_pipeline(pipeline);
            pass.set_immediates(std::vector<std::byte>(size));
        }
        EXPECT_TRUE(fails_with(ErrorCode::Validation, "mmediate", [&] { encoder.submit(); })) << size;
    }
}

// The application makes its own module, pipeline, pass and submission, on a device that the kit only wraps.
TEST(OwnObjects, WorkWithTheKitsLayoutsPoolAndTable) {
    const Device device = Device::wrap(core_device().raw());
    ResourceTable table(device);
    table.update({9}, plain_image(12, 34, {}));
    ShaderLibrary library;
    library.add("own", R"(
        @group(0) @binding(0) var<storage, read_write> size: vec2u;
        @compute @workgroup_size(1) fn main() { size = tableDimensions(9u); })");
    const std::string code = library.compose({"own", table.shader()}).code;
    WGPUShaderSourceWGSL source{{.sType = WGPUSType_ShaderSourceWGSL}, {code.data(), code.size()}};
    const WGPUShaderModuleDescriptor module_desc{.nextInChain = &source.chain};
    const ShaderModule module(wgpuDeviceCreateShaderModule(device.raw(), &module_desc));
    WGPUBindGroupLayout layout = device.layout("size", {entry::storage(stage::compute)});
    const WGPUComputePipelineDescriptor pipeline_desc{
        .layout = device.pipeline_layout({layout, nullptr, nullptr, table.layout()}),
        .compute = {.module = module, .entryPoint = {"main", WGPU_STRLEN}}};
    const ComputePipeline pipeline(wgpuDeviceCreateComputePipeline(device.raw(), &pipeline_desc));
    const Buffer size = buffer_of<uint32_t>(device, {0, 0});

    const BINDERY_HANDLE(CommandEncoder) encoder(wgpuDeviceCreateCommandEncoder(device.raw(), nullptr));
    const BINDERY_HANDLE(ComputePassEncoder) own_pass(wgpuCommandEncoderBeginComputePass(encoder, nullptr));
    {
        ComputePass pass(device, own_pass);
        pass.set_pipeline(pipeline);
        pass.set_group(0, device.group(layout, {size}));
        pass.set_table(table);
    }
    wgpuComputePassEncoderDispatchWorkgroups(own_pass, 1, 1, 1);
    wgpuComputePassEncoderEnd(own_pass);
    const BINDERY_HANDLE(CommandBuffer) commands(wgpuCommandEncoderFinish(encoder, nullptr));
    WGPUCommandBuffer raw_commands = commands;
    wgpuQueueSubmit(device.queue(), 1, &raw_commands);
    EXPECT_EQ(read_words(device, size), (std::vector<uint32_t>{12, 34}));
}

TEST(RenderPasses, MixTableAndBoundTexturesAndSkipRepeatedBuffers) {
    for (const Device& device : {best_device(), core_device()}) {
        ResourceTable table(device);
        const Slot red = table.insert(plain_image(3, 5, {255, 0, 100, 255}));
        const Slot green = table.insert(plain_image(8, 8, {0, 255, 0, 255}));
        WGPUBindGroupLayout layout = device.layout("tint", {entry::texture(stage::fragment)});
        const ShaderModule module =
            device.create_shader(ShaderLibrary(test_shader_files()), {.files = {"paint.wgsl", table.shader()}});
        const auto pipeline = [&](Slot slot, float depth) {
            return device.create_render_pipeline({.module = module,
                                                  .vertex = "place",
                                                  .fragment = "paint",
                                                  .groups = {nullptr, layout, nullptr, table.layout()},
                                                  .constants = {{"slot", slot.index}, {"depth", depth}},
                                                  .buffers = {{8, {{0, WGPUVertexFormat_Float32x2}}}},
                                                  .depth = {WGPUTextureFormat_Depth32Float},
                                                  .color = {WGPUTextureFormat_RGBA8Unorm}});
        };
        constexpr WGPUTextureUsage usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc;
        const Texture color = device.create_texture({.width = 2, .usage = usage});
        const Texture depth =
            device.create_texture({.width = 2, .format = WGPUTextureFormat_Depth32Float, .usage = usage});
        const Buffer corners = buffer_of<float>(device, {-1, -1, 3, -1, -1, 3}, WGPUBufferUsage_Vertex);
        const Buffer indices = buffer_of<uint16_t>(device, {0, 1, 2, 0}, WGPUBufferUsage_Index);

        const uint64_t buffer_sets = device.counters().buffer_sets;
        Encoder encoder(device);
        {
            RenderPass pass =
                encoder.render_pass({.color = {device.create_view(color)}, .depth = {device.create_view(depth)}});
            pass.set_table(table);
            const auto draw = [&](const RenderPipeline& with, DefaultTexture tint, uint32_t width) {
                pass.set_pipeline(with);
                pass.set_group(1, device.group(layout, {device.default_texture(tint)}));
                pass.set_vertex_buffer(0, corners);
                pass.set_index_buffer(indices, WGPUIndexFormat_Uint16);
                pass.set_scissor(0, 0, width, 1);
                pass.draw_indexed(3);
            };
            draw(pipeline(red, 0.75F), DefaultTexture::FlatNormal, 1);
            draw(pipeline(green, 0.25F), DefaultTexture::White, 2);
        }
        encoder.submit();
        EXPECT_EQ(device.counters().buffer_sets - buffer_sets, 2U);
        EXPECT_EQ(read_row(device, {color}, 2), (std::vector<Rgba>{{128, 0, 100, 255}, {0, 255, 0, 255}}));
    }
}

}  // namespace bindery::test
