// Scenes and pictures that outgrow a buffer.

#include "stage.h"
#include "support/errors.h"

namespace bindery::test {
namespace {

class Capacity : public OnEveryPath {
protected:
    static constexpr uint64_t binding = 128 << 10;

    /// On a device whose buffers are tiny, so that small scenes need pages and small pictures need tiles.
    static Renderer cramped() {
        return Renderer(Device::create({.limits = GetParam().limits, .max_storage_binding = binding}),
                        GetParam().options);
    }

    // The compute rasteriser snaps in the whole picture's coordinates. The hardware does so in each tile's.
    static void expect_same(const Image& a, const Image& b) {
        EXPECT_GT(coverage(a), 0.2);
        EXPECT_GE(psnr(a, b), renderer().options().raster == Raster::Compute ? INFINITY : 45);
    }
};
BINDERY_ON_PATHS(Capacity, compute, core_compute, hardware, instanced);

TEST_P(Capacity, PagesAndTilesLeaveThePictureAlone) {
    Scene scene = jumble(1, 60);
    add(scene, sphere(90), {.metallic = 0});  // five pages by itself
    const Camera camera = Camera::look_at({1, 1, 5}, {0, 0, 0});
    Look look = plain_look();
    Renderer small = cramped();
    expect_same(small.render(scene, camera, {150, 100}, look), renderer().render(scene, camera, {150, 100}, look));
    EXPECT_GE(small.stats().tiles, 4);
    EXPECT_EQ(renderer().stats().tiles, 1);
}

TEST_P(Capacity, FullListsShrinkTheTilesAndDropNothing) {
    constexpr Size size{64, 48};
    constexpr int layers = 50;
    Scene scene;
    for (int i = 0; i < layers; ++i) {
        add(scene, rectangle({0, 0}, {64, 48}, 0.1F * static_cast<float>(i)),
            unlit({1, 1, 1, 0.02F}, AlphaMode::Blend));
    }
    Renderer small = cramped();
    const Image image = small.render(scene, pixel_camera(size), size, plain_look());
    EXPECT_GT(small.stats().redraws, 0);
    for (size_t i = 3; i < image.pixels.size(); i += 4) {
        ASSERT_NEAR(image.pixels[i], 255 * (1 - std::pow(0.98, layers)), 1);
    }
    small.render(scene, pixel_camera(size), size, plain_look());
    EXPECT_EQ(small.stats().redraws, 0);
}

TEST_P(Capacity, MoreLargeTrianglesThanTheListHoldsAllDraw) {
    constexpr Size size{64, 62};
    MeshPart slivers;
    std::mt19937 random(4);
    for (int i = 0; i < 1000; ++i) {
        const Vec3 start = uniform_vector(random, 0, 1) * Vec3(40, 40, 1);
        slivers.positions.insert(slivers.positions.end(), {start, start + Vec3(20, 20, 0), start + Vec3(0, 0.01F, 0)});
    }
    Scene scene;
    slivers.material = scene.add_material(unlit(Vec4(1)));
    const MeshId mesh = scene.add_mesh({slivers});
    for (int i = 0; i < 6; ++i) {
        scene.add_node({.transform = {.translation = uniform_vector(random, 0, 4)}, .mesh = mesh});
    }
    Renderer small = cramped();
    expect_same(small.render(scene, pixel_camera(size), size, plain_look()),
                renderer().render(scene, pixel_camera(size), size, plain_look()));
    EXPECT_EQ(small.stats().redraws > 0, small.options().binding == Binding::Gpu);
}

TEST_P(Capacity, TooManyNodesAreRefusedAndTheRendererGoesOn) {
    Scene crowd;
    for (size_t i = 0; i < binding / 32; ++i) {
        crowd.add_node({});
    }
    Renderer small = cramped();
    EXPECT_TRUE(
        fails_with(ErrorCode::LimitExceeded, "scene's nodes", [&] { small.render(crowd, {}, {8, 8}, plain_look()); }));
    Scene scene;
    add(scene, rectangle({0, 0}, {8, 8}), unlit(Vec4(1)));
    EXPECT_EQ(coverage(small.render(scene, pixel_camera({8, 8}), {8, 8}, plain_look())), 1);
}

// Lavapipe crashes on a command buffer that sets dynamic offsets more often than Linux allows a process mappings.
TEST(RealCapacity, MoreDynamicOffsetsThanMemoryMappingsDraw) {
    Scene scene;
    const MaterialId white = scene.add_material(unlit(Vec4(1)));
    MeshPart square = rectangle({0, 0}, {1, 1});
    square.material = white;
    const MeshId mesh = scene.add_mesh({square});
    constexpr Size size{280, 250};
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x) {
            scene.add_node({.transform = {.translation = {x, y, 0}}, .mesh = mesh});
        }
    }
    Renderer renderer(device_for(), {.binding = Binding::Dynamic});
    const Image image = renderer.render(scene, pixel_camera(size), size, plain_look());
    EXPECT_EQ(std::ranges::count(image.pixels, 255), image.pixels.size());
}

TEST(RealCapacity, RunningOutOfGpuMemoryIsAnError) {
    const Device device = Device::create();
    const gpu::TextureDesc terabyte{
        .width = 16384, .height = 16384, .layers = 256, .format = WGPUTextureFormat_RGBA32Float};
    EXPECT_TRUE(fails_with(ErrorCode::OutOfMemory, "memory", [&] { device.create_texture(terabyte); }));
}

TEST(RealCapacity, GeometryAndPictureLargerThanACoreBindingDraw) {
    constexpr Size size{2100, 2100};         // 141 MB of samples
    constexpr size_t vertices = 12'000'000;  // 144 MB, and the last triangle matters
    MeshPart part;
    part.positions.resize(vertices);
    part.positions.insert(part.positions.end(), {{0, 0, 0}, {4200, 0, 0}, {0, 4200, 0}});
    Scene scene;
    add(scene, std::move(part), unlit(Vec4(1)));
    Renderer renderer(device_for(gpu::LimitSet::Core));
    const Image image = renderer.render(scene, pixel_camera(size), size, plain_look());
    EXPECT_EQ(renderer.stats().tiles, 2);
    EXPECT_EQ(std::ranges::count(image.pixels, 255), image.pixels.size());
}

}  // namespace
}  // namespace bindery::test
