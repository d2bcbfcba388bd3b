#include <fstream>
#include <set>

#include "gpu/allocations.h"
#include "gpu/group_pool.h"
#include "gpu/kit_fixture.h"

namespace bindery::test {

TEST(Layouts, EqualDescriptionsAreOne) {
    const Device& device = core_device();
    WGPUBindGroupLayout layout = device.layout("one", {entry::uniform(stage::all), entry::texture(stage::fragment)});
    EXPECT_EQ(layout, device.layout("two", {entry::uniform(stage::all).at(0), entry::texture(stage::fragment).at(1)}));
    EXPECT_NE(layout, device.layout("one", {entry::dynamic_uniform(stage::all), entry::texture(stage::fragment)}));
    EXPECT_EQ(device.pipeline_layout({nullptr, layout}), device.pipeline_layout({device.layout("", {}), layout}));
    EXPECT_NE(device.pipeline_layout({nullptr, layout}), device.pipeline_layout({layout}));
}

TEST(Layouts, MistakesNameTheLabelAndBinding) {
    const auto layout = [](const std::vector<LayoutEntry>& entries) {
        return [entries] { core_device().layout("mine", entries); };
    };
    EXPECT_TRUE(fails_with(ErrorCode::Validation, "'mine': binding 1 is declared twice",
                           layout({entry::uniform(stage::all).at(1), entry::sampler(stage::all)})));
    EXPECT_TRUE(
        fails_with(ErrorCode::Validation, "'mine': binding 0 is writable", layout({entry::storage(stage::all)})));
    EXPECT_TRUE(fails_with(ErrorCode::Validation, "'mine'", layout(std::vector(9, entry::storage(stage::compute)))));
}

TEST(Groups, MistakesNameTheLabelAndBinding) {
    const Device& device = core_device();
    WGPUBindGroupLayout layout = device.layout("lens", {entry::uniform(stage::vertex).at(5)});
    const Buffer storage = device.create_buffer({.size = 512});
    const Buffer uniform = device.create_buffer({.size = 512, .usage = WGPUBufferUsage_Uniform});
    const auto refuses = [&](std::string_view cause, std::initializer_list<Binding> resources) {
        return fails_with(ErrorCode::Validation, cause, [&] { device.group(layout, resources); });
    };
    EXPECT_TRUE(refuses("'lens', binding 5: the range is in a buffer without Uniform usage", {storage}));
    EXPECT_TRUE(refuses("'lens', binding 5: the resource is a sampler; expected a buffer", {device.sampler({})}));
    EXPECT_TRUE(refuses("binding 5: the resource is null", {Buffer()}));
    EXPECT_TRUE(refuses("expected a multiple of 256", {BufferRange(uniform, 16, 16)}));
    EXPECT_TRUE(refuses("takes 512 bytes from byte 256", {BufferRange(uniform, 256, 512)}));
    EXPECT_TRUE(refuses("has 0 bytes", {BufferRange(uniform, 512)}));
    EXPECT_TRUE(refuses("was given 2 resources", {uniform, uniform}));
}

TEST(Groups, MistakesInViewsAndSamplersNameTheBindingToo) {
    const Device& device = core_device();
    WGPUBindGroupLayout layout =
        device.layout("skin", {entry::texture(stage::fragment).at(2), entry::texture(stage::fragment).at(4),
                               entry::sampler(stage::fragment).at(7)});
    WGPUTextureView white = device.default_texture(DefaultTexture::White);
    const auto refuses = [&](std::string_view cause, WGPUTextureView view, const SamplerDesc& sampler) {
        return fails_with(ErrorCode::Validation, cause,
                          [&] { device.group(layout, {white, view, device.sampler(sampler)}); });
    };
    const auto view_of = [&](const TextureDesc& desc) { return device.create_view(device.create_texture(desc)); };
    EXPECT_TRUE(refuses("'skin', binding 4", view_of({.usage = WGPUTextureUsage_RenderAttachment}), {}));
    EXPECT_TRUE(refuses("'skin', binding 4", view_of({.format = WGPUTextureFormat_R32Uint}), {}));
    EXPECT_TRUE(refuses("'skin', binding 7", white, {.compare = WGPUCompareFunction_Less}));
}

TEST(Groups, MoreThanACpuDriverCanMapAreAnError) {
    // Dawn keeps the memory of dropped groups for later ones, so the mappings go only with the device.
    const Device device = Device::create({.limits = LimitSet::Core});
    size_t limit = 0;
    std::ifstream("/proc/sys/vm/max_map_count") >> limit;
    if (!device.adapter().is_cpu || limit == 0 || limit > 100'000) {
        GTEST_SKIP() << "this takes a CPU adapter, and a limit on mappings that is cheap to reach";
    }
    WGPUBindGroupLayout layout = device.layout("many", {entry::sampler(stage::compute)});
    std::vector<BindGroup> groups;
    const auto add = [&] { groups.push_back(device.create_group(layout, {device.sampler({})})); };
    EXPECT_TRUE(fails_with(ErrorCode::LimitExceeded, "vm.max_map_count", [&] {
        while (groups.size() < limit) {
            add();
        }
    }));
    EXPECT_GT(groups.size(), limit * 3 / 4);
    groups.clear();
    if (!on_dawn) {
        EXPECT_NO_THROW(add());
    }
}

TEST(GroupPool, AHitAllocatesNothing) {
    const Device& device = core_device();
    WGPUBindGroupLayout layout = device.layout("hits", {entry::uniform(stage::vertex), entry::sampler(stage::vertex)});
    const Buffer buffer = device.create_buffer({.size = 25600, .usage = WGPUBufferUsage_Uniform});
    WGPUSampler sampler = device.sampler({});
    const auto allocations_of_a_frame = [&] {
        const uint64_t before = allocations();
        for (uint64_t i = 0; i < 100; ++i) {
            device.group(layout, {BufferRange(buffer, 256 * i, 16), sampler});
        }
        device.trim_pool();
        return allocations() - before;
    };
    EXPECT_GT(allocations_of_a_frame(), 0U);
    const uint64_t hits = device.counters().pool_hits;
    EXPECT_EQ(allocations_of_a_frame(), 0U);
    EXPECT_EQ(device.counters().pool_hits, hits + 100);
}

TEST(GroupPool, TellsApartTheApplicationsBuffersAtOneAddress) {
    const Device& device = core_device();
    WGPUBindGroupLayout layout = device.layout("raw", {entry::storage(stage::compute)});
    const Counters before = device.counters();
    for (int i = 0; i < 20; ++i) {
        const WGPUBufferDescriptor desc{.usage = WGPUBufferUsage_Storage, .size = 16};
        const OwnedBuffer buffer(wgpuDeviceCreateBuffer(device.raw(), &desc));
        device.group(layout, {buffer.get()});
        if (i % 2 == 0) {
            device.forget(buffer.get());
        }
    }
    EXPECT_EQ(device.counters().bind_groups_created - before.bind_groups_created, 20U);
    EXPECT_EQ(device.counters().pool_evictions - before.pool_evictions, 10U);
}

TEST(GroupPool, EvictsTheLeastRecentlyUsedButNeverAFramesOwn) {
    const Device device = Device::wrap(core_device().raw());
    WGPUBindGroupLayout layout = device.layout("sizes", {entry::read_only_storage(stage::compute)});
    const Buffer buffer = device.create_buffer({.size = 1 << 16});
    const auto created_by_using = [&](uint64_t first, uint64_t count) {
        const uint64_t before = device.counters().bind_groups_created;
        for (uint64_t i = first; i < first + count; ++i) {
            device.group(layout, {BufferRange(buffer, 0, 4 + 4 * i)});
        }
        device.trim_pool();
        return device.counters().bind_groups_created - before;
    };
    constexpr uint64_t kept = GroupPool::kept_groups;
    EXPECT_EQ(created_by_using(0, 2 * kept), 2 * kept);
    EXPECT_EQ(created_by_using(0, 2 * kept), 0U);
    for (uint64_t frame = 0; frame <= GroupPool::kept_frames; ++frame) {
        EXPECT_EQ(created_by_using(0, 10), 0U);
    }
    EXPECT_EQ(device.counters().pool_evictions, kept);
    EXPECT_EQ(created_by_using(kept + 10, kept - 10), 0U);
    EXPECT_EQ(created_by_using(10, kept), kept);
}

// The model is the set of pairs of buffers that have a group. Each group is also run, with frames in flight, to see
// that it binds the buffers that were asked for although addresses are reused all the time.
TEST(GroupPool, AgreesWithAModel) {
    const Device device = Device::wrap(core_device().raw());
    ShaderLibrary library;
    library.add("pair", R"(
        @group(0) @binding(0) var<storage, read> a: u32;
        @group(0) @binding(1) var<storage, read> b: u32;
        @group(1) @binding(0) var<storage, read_write> log: array<u32>;
        @compute @workgroup_size(1) fn main() { log[0]++; log[log[0]] = a * 65536u + b; })");
    const LayoutEntry input = entry::read_only_storage(stage::compute);
    WGPUBindGroupLayout pair_layout = device.layout("pair", {input, input});
    WGPUBindGroupLayout log_layout = device.layout("log", {entry::storage(stage::compute)});
    const ComputePipeline pipeline = device.create_compute_pipeline(
        {.module = device.create_shader(library, {.files = {"pair"}}), .groups = {pair_layout, log_layout}});

    constexpr uint32_t frames = 40;
    constexpr uint32_t steps = 25;
    const Buffer log = buffer_of(device, std::vector<uint32_t>(1 + frames * steps));
    const BindGroup log_group = device.create_group(log_layout, {log});
    std::vector<uint32_t> expected{frames * steps};
    std::mt19937 random(7);
    std::array<std::pair<uint32_t, Buffer>, 6> live;
    std::set<std::pair<uint32_t, uint32_t>> pooled;
    uint32_t next_id = 1;
    Counters model = device.counters();
    const auto replace = [&](std::pair<uint32_t, Buffer>& old) {
        model.pool_evictions += std::erase_if(
            pooled, [&](const auto& pair) { return pair.first == old.first || pair.second == old.first; });
        old = {};
        old = {next_id, buffer_of<uint32_t>(device, {next_id})};
        ++next_id;
    };
    std::ranges::for_each(live, replace);

    for (uint32_t frame = 0; frame < frames; ++frame) {
        Encoder encoder(device);
        {
            ComputePass pass = encoder.compute_pass("pairs");
            pass.set_pipeline(pipeline);
            pass.set_group(1, log_group);
            for (uint32_t step = 0; step < steps; ++step) {
                if (random() % 8 == 0) {
                    replace(live[random() % live.size()]);
                }
                const auto& a = live[random() % live.size()];
                const auto& b = live[random() % live.size()];
                ++(pooled.emplace(a.first, b.first).second ? model.bind_groups_created : model.pool_hits);
                pass.set_group(0, device.group(pair_layout, {a.second, b.second}));
                pass.dispatch(1);
                expected.push_back(a.first * 65536 + b.first);
            }
        }
        encoder.submit();
    }
    EXPECT_EQ(device.counters().bind_groups_created, model.bind_groups_created);
    EXPECT_EQ(device.counters().pool_hits, model.pool_hits);
    EXPECT_EQ(device.counters().pool_evictions, model.pool_evictions);
    EXPECT_EQ(read_words(device, log), expected);
}

}  // namespace bindery::test
