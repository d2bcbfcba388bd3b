// The renderer as a library: what it keeps, what it costs and what it refuses.

#include <bindery/gpu/gpu.h>

#include <cstring>

#include <glm/gtc/quaternion.hpp>

#include "gpu/device_state.h"
#include "stage.h"
#include "support/errors.h"

namespace bindery::test {
namespace {

const Camera overview = Camera::look_at({1, 1, 6}, {0, 0, 0});
constexpr Size small{64, 48};

using Retained = OnEveryPath;
BINDERY_ON_PATHS(Retained, compute, core_compute, hardware, instanced);

void edit_at_random(Scene& scene, std::mt19937& random) {
    const std::vector<NodeId> nodes = scene.roots();
    const NodeId node = nodes[random() % nodes.size()];
    const MaterialId id{static_cast<uint32_t>(random() % 12)};
    Material material = scene.material(id);
    switch (random() % 6) {
        case 0:
            scene.set_transform(
                node, {.translation = uniform_vector(random, -2, 2), .scale = uniform_vector(random, -0.8F, 0.8F)});
            break;
        case 1:
            scene.set_visible(node, !scene.visible(node));
            break;
        case 2:
            scene.remove(node);
            [[fallthrough]];
        case 3:
            add(scene, sphere(3 + random() % 12), material,
                {.translation = uniform_vector(random, -2, 2), .scale = Vec3(0.4F)});
            break;
        case 4:
            material.base_color = Vec4(uniform_vector(random, 0, 1), 0.8F);
            scene.set_material(id, material);
            break;
        default:
            material.alpha_mode = static_cast<AlphaMode>(random() % 3);
            material.textures = {{.image = scene.add_image(checkerboard(16, 1 + random() % 8))}};
            scene.set_material(id, material);
    }
}

TEST_P(Retained, EditsGiveThePictureOfAFreshUpload) {
    std::mt19937 random(6);
    Scene scene = jumble(2, 12);
    Renderer follower(device_for(GetParam().limits), GetParam().options);
    for (int step = 0; step < 60; ++step) {
        for (uint32_t edits = random() % 4; edits > 0; --edits) {
            edit_at_random(scene, random);
        }
        renderer().render(Scene(), overview, small, plain_look());  // makes it forget the scene
        const Image followed = follower.render(scene, overview, small, plain_look());
        const Image fresh = renderer().render(scene, overview, small, plain_look());
        int different = 0;
        for (uint32_t i = 0; i < small.width * small.height; ++i) {
            const glm::uvec2 at(i % small.width, i / small.width);
            different += pixel(followed, at.x, at.y) != pixel(fresh, at.x, at.y) ? 1 : 0;
        }
        // An image may lie elsewhere in the atlas, where a GPU's filter rounds in another way.
        const bool rounds = follower.options().table == TableBackend::Arrays && !device_for().adapter().is_cpu;
        ASSERT_LE(different, rounds ? 4 : 0) << step;
    }
}

TEST_P(Retained, RepeatsItsBytesAndMakesNothingInASteadyFrame) {
    const Scene scene = jumble(3, 40);
    const Image first = renderer().render(scene, overview, small, plain_look());
    renderer().render(scene, overview, small, plain_look());
    const gpu::Counters before = device_for(GetParam().limits).counters();
    for (int i = 0; i < 5; ++i) {
        ASSERT_EQ(renderer().render(scene, overview, small, plain_look()).pixels, first.pixels);
    }
    const gpu::Counters after = device_for(GetParam().limits).counters();
    EXPECT_EQ(after.bind_groups_created, before.bind_groups_created);
    EXPECT_EQ(after.buffers_created, before.buffers_created);
    EXPECT_EQ(after.textures_created, before.textures_created);
    EXPECT_EQ(after.pipelines_created, before.pipelines_created);
}

TEST_P(Retained, AModelFarFromTheOriginLooksTheSame) {
    const auto picture_at = [&](const DVec3& place) {
        Scene scene;
        const NodeId site = scene.add_node({.transform = {.translation = place}});
        MeshPart ball = sphere(10);
        ball.material = scene.add_material({.metallic = 0});
        scene.add_node({.parent = site,
                        .transform = {.translation = {0.013, 0.02, 0}, .scale = Vec3(0.05F)},
                        .mesh = scene.add_mesh({ball})});
        scene.add_node(
            {.parent = site, .transform = {.translation = {0.1, 0.1, 0.2}}, .light = Light{.intensity = 0.1F}});
        return renderer().render(scene, Camera::look_at(place + DVec3(0.031, 0.007, 0.2), place), small, plain_look());
    };
    const Image near = picture_at({0, 0, 0});
    EXPECT_GT(coverage(near), 0.2);
    EXPECT_GT(psnr(near, picture_at({6'378'137.123, -4'000'000.456, 9'999'999.789})), 55);
}

Scene grid_of(uint32_t nodes, uint32_t materials) {
    Scene scene;
    std::vector<MeshId> meshes;
    for (uint32_t i = 0; i < materials; ++i) {
        MeshPart part = rectangle({0, 0}, {0.01F, 0.01F});
        // Smooth shading spares the hardware rasteriser its depth prepass, which would bind and draw everything twice.
        part.normals = {{0, 0, 1}, {0.6F, 0, 0.8F}, {0, 0, 1}, {0, 0.6F, 0.8F}};
        part.material = scene.add_material({.textures = {{.image = scene.add_image(checkerboard(4, 1 + i % 2))}}});
        meshes.push_back(scene.add_mesh({part}));
    }
    for (uint32_t i = 0; i < nodes; ++i) {
        const uint32_t row = i / 300;
        scene.add_node({.transform = {.translation = DVec3(i % 300, row, 0) * 0.01}, .mesh = meshes[i % materials]});
    }
    return scene;
}

FrameStats steady_stats(Renderer& renderer, const Scene& scene) {
    renderer.render(scene, overview, small, plain_look());
    renderer.render(scene, overview, small, plain_look());
    return renderer.stats();
}

// A renderer's first picture of a scene culls nothing by occlusion, so it is the twin of a later one.
TEST(Occlusion, NeverChangesThePicture) {
    std::mt19937 random(8);
    Scene scene = jumble(5, 700);
    for (int i = 0; i < 12; ++i) {
        add(scene, rectangle({-1.5F, -1}, {1.5F, 1}), {.double_sided = true},
            {.translation = uniform_vector(random, -2, 2), .rotation = Quat(uniform_vector(random, -3, 3))});
    }
    add(scene, sphere(130), {});
    for (const Path& path : {compute, core_compute, mixed}) {
        Renderer follower(device_for(path.limits), path.options);
        for (int step = 0; step < 8; ++step) {
            const Camera camera = Camera::look_at(uniform_vector(random, -4, 4), uniform_vector(random, -1, 1),
                                                  {0, 1, 0}, {.orthographic = step == 5, .yfov = 1.2F, .ymag = 2});
            scene.set_visible(scene.roots()[700 + step], false);
            renderer_for(path).render(Scene(), camera, {1, 1}, plain_look());
            const Image expected = renderer_for(path).render(scene, camera, {150, 90}, plain_look());
            for (int repeat = 0; repeat < 2; ++repeat) {
                ASSERT_EQ(psnr(follower.render(scene, camera, {150, 90}, plain_look()), expected), INFINITY) << step;
            }
        }
    }
}

TEST(Cost, AFramesCommandsAndUploadsDoNotGrowWithTheScene) {
    for (const Path& path : {compute, hardware, core_compute}) {
        // The smallest scenes may take fewer still, as nothing is culled by occlusion.
        const FrameStats least = steady_stats(renderer_for(path), grid_of(3, 1));
        const FrameStats few = steady_stats(renderer_for(path), grid_of(300, 1));
        Scene large = grid_of(100'000, 500);
        const FrameStats many = steady_stats(renderer_for(path), large);
        EXPECT_LE(many.draws, 36) << path;
        EXPECT_LE(least.draws, many.draws) << path;
        EXPECT_EQ(std::tuple(many.draws, many.bind_group_sets, many.upload_bytes),
                  std::tuple(few.draws, few.bind_group_sets, few.upload_bytes))
            << path;

        large.set_visible(large.roots()[54'321], false);
        renderer_for(path).render(large, overview, small, plain_look());
        EXPECT_GT(renderer_for(path).stats().upload_bytes, many.upload_bytes) << path;
        EXPECT_LT(renderer_for(path).stats().upload_bytes, 4096) << path;
    }
}

TEST(Cost, EachBindingModeBindsWhatItPromises) {
    constexpr uint64_t objects = 200;
    constexpr uint64_t materials = 10;
    const Scene scene = grid_of(objects, materials);
    const auto measure = [&](Binding binding) {
        Renderer renderer(device_for(), {.binding = binding});
        steady_stats(renderer, scene);
        const gpu::Counters before = device_for().counters();
        renderer.render(scene, overview, small, plain_look());
        const gpu::Counters after = device_for().counters();
        // One of each but for group 1 belongs to the pass that finishes the pixels.
        const auto sets = [&](size_t group) { return after.sets_of_group[group] - before.sets_of_group[group]; };
        EXPECT_EQ(sets(0) - 1, 1);
        return std::tuple(renderer.stats().draws - 1, renderer.stats().bind_groups_created, sets(1), sets(2) - 1);
    };
    EXPECT_EQ(measure(Binding::Instanced), std::tuple(materials, 0, materials, 1));
    EXPECT_EQ(measure(Binding::Dynamic), std::tuple(objects, 0, materials, objects));
    EXPECT_EQ(measure(Binding::Pooled), std::tuple(objects, 0, materials, objects));
    EXPECT_EQ(measure(Binding::Rebuild), std::tuple(objects, 2 * objects, objects, objects));
}

TEST(Cost, AnImageIsUploadedOncePerColourSpace) {
    const auto bytes_for = [](std::initializer_list<TextureRole> roles) {
        Scene scene;
        const ImageId image = scene.add_image(checkerboard(128, 4));
        for (const TextureRole role : roles) {
            add(scene, sphere(2), {.textures = {{.role = role, .image = image}}});
        }
        return steady_stats(renderer_for(), scene).texture_bytes;
    };
    const uint64_t once = bytes_for({TextureRole::BaseColor});
    EXPECT_NEAR(once, 128 * 128 * 4 * 4 / 3.0, 16);
    EXPECT_EQ(bytes_for({TextureRole::BaseColor, TextureRole::BaseColor, TextureRole::Emissive}), once);
    EXPECT_EQ(bytes_for({TextureRole::BaseColor, TextureRole::Emissive, TextureRole::Occlusion}), 2 * once);
}

TEST(Output, ARenderTargetGetsTheSamePixels) {
    const Device& device = device_for();
    const Scene scene = jumble(4, 12);
    const Image expected = renderer_for().render(scene, overview, small, plain_look());
    for (const WGPUTextureFormat format : {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_RGBA8UnormSrgb}) {
        const gpu::Texture target =
            device.create_texture({.width = small.width,
                                   .height = small.height,
                                   .format = format,
                                   .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc});
        renderer_for().draw(scene, overview, small, plain_look(),
                            {.view = device.create_view(target), .format = format});
        while (!renderer_for().poll()) {
        }
        gpu::Readback readback(device);
        gpu::Encoder encoder(device);
        encoder.read({.texture = target}, readback);
        encoder.submit();
        Image found = expected;
        std::memcpy(found.pixels.data(), readback.wait().data(), found.pixels.size());  // rows are 256 bytes
        EXPECT_GT(psnr(found, expected), 60);
    }
}

TEST(AutoTable, IsArraysOnACpuOnlyForManyImageSizes) {
    const auto scene_of = [](uint32_t sizes) {
        Scene scene;
        for (uint32_t i = 0; i < 40; ++i) {
            Material material = unlit(Vec4(1));
            material.textures = {{.image = scene.add_image(checkerboard(4 + i % sizes, 2))}};
            add(scene, rectangle({i % 8 * 8, i / 8 * 8}, {i % 8 * 8 + 8, i / 8 * 8 + 8}), material);
        }
        return scene;
    };
    const Scene few = scene_of(2);
    const Scene many = scene_of(40);
    const auto picture = [](Renderer& renderer, const Scene& scene) {
        return renderer.render(scene, pixel_camera({64, 40}), {64, 40}, plain_look());
    };
    Renderer automatic = renderer_for(compute).sibling();
    const Image first = picture(automatic, few);
    EXPECT_EQ(automatic.options().table, TableBackend::Native);

    EXPECT_GT(psnr(picture(automatic, many), picture(renderer_for(core_compute), many)), 50);
    EXPECT_EQ(automatic.options().table, device_for().adapter().is_cpu ? TableBackend::Arrays : TableBackend::Native);

    EXPECT_EQ(picture(automatic, few).pixels, first.pixels);
    EXPECT_EQ(automatic.options().table, TableBackend::Native);

    Renderer forced(device_for(), {.table = TableBackend::Arrays});
    picture(forced, Scene());
    EXPECT_EQ(forced.options().table, TableBackend::Arrays);
}

TEST(FlatIndices, AreAllThatADeviceWithoutPerPixelOnesIsGiven) {
    const Device device = Device::create();
    device.state().capabilities.per_pixel_indices = false;
    const RendererOptions automatic = Renderer(device).options();
    EXPECT_EQ(automatic.table, TableBackend::Arrays);
    EXPECT_EQ(automatic.raster, Raster::Compute);
    EXPECT_TRUE(fails_with(ErrorCode::Unsupported, "compute rasteriser",
                           [&] { Renderer(device, {.table = TableBackend::Native, .raster = Raster::Compute}); }));

    Renderer forced(device, {.table = TableBackend::Native});
    EXPECT_EQ(forced.options().binding, Binding::Instanced);
    const auto refuses = [&](std::string_view what, const Scene& scene) {
        return fails_with(ErrorCode::Unsupported, what, [&] { forced.draw(scene, overview, small); });
    };
    Scene painted;
    add(painted, sphere(2), {});
    painted.add_decal({.image = "splat:1"});
    EXPECT_TRUE(refuses("decals", painted));
    Scene sparks;
    sparks.add_emitter({});
    EXPECT_TRUE(refuses("particles", sparks));
    EXPECT_TRUE(refuses("shadows", jumble(1, 12)));
}

TEST(Misuse, IsNamed) {
    const auto refuses = [](std::string_view text, const auto& action) {
        return fails_with(ErrorCode::InvalidArgument, text, action);
    };
    Renderer& renderer = renderer_for();
    const Scene scene;
    EXPECT_TRUE(refuses("2 samples", [] { Renderer(device_for(), {.samples = 2}); }));
    EXPECT_TRUE(refuses("gpu binding",
                        [] { Renderer(device_for(), {.binding = Binding::Pooled, .raster = Raster::Compute}); }));
    EXPECT_TRUE(refuses("0x4", [&] { renderer.render(scene, {}, {0, 4}); }));
    EXPECT_TRUE(refuses("16384", [&] { renderer.render(scene, {}, {20000, 4}); }));
    EXPECT_TRUE(refuses("exposure", [&] { renderer.render(scene, {}, small, {.exposure = NAN}); }));
    EXPECT_TRUE(refuses("yfov", [&] { renderer.render(scene, {.lens = {.yfov = 4}}, small); }));
    EXPECT_TRUE(refuses("znear", [&] { renderer.render(scene, {.lens = {.znear = 2.0F, .zfar = 1.0F}}, small); }));
    EXPECT_TRUE(refuses("panorama", [] { Environment::panorama({2, 2, {1, 1, 1}}); }));
    renderer.draw(scene, {}, small, plain_look());
    renderer.wait();
    EXPECT_TRUE(refuses("read_back", [&] { renderer.take_image(); }));
    EXPECT_TRUE(fails_with(ErrorCode::Unsupported, "native",
                           [] { Renderer(device_for(gpu::LimitSet::Core), {.table = TableBackend::Native}); }));
}

}  // namespace
}  // namespace bindery::test
