// The ways of rasterising against each other, and the choice between them.

#include <cstdlib>
#include <fstream>
#include <glm/gtc/quaternion.hpp>

#include "gpu/device_state.h"
#include "render/frame_graph.h"
#include "solids.h"
#include "stage.h"
#include "support/files.h"

namespace bindery::test {
namespace {

constexpr Size frame_size{203, 141};

/// Triangles of every shape from specks to slivers longer than the picture, each in a colour of its own.
Scene shards(uint32_t seed, AlphaMode mode) {
    std::mt19937 random(seed);
    Scene scene;
    for (int i = 0; i < 250; ++i) {
        const Vec3 start = uniform_vector(random, -2, 2);
        const Vec3 along = uniform_vector(random, -1, 1) * std::exp2(uniform(random, -6, 3));
        const Vec3 across = uniform_vector(random, -1, 1) * std::exp2(uniform(random, -9, 0));
        Material material = unlit({uniform_vector(random, 0, 1), 0.7F}, mode);
        material.double_sided = true;
        add(scene, {.positions = {start, start + along, start + along * uniform(random, -0.2F, 1.2F) + across}},
            material);
    }
    return scene;
}

// A small scene's triangles are all binned. A huge one's are drawn whole, in strips or in bins, by their shape.
TEST(Rasterisers, GiveTheSameBytesWhetherOrNotATriangleIsBinned) {
    for (uint32_t seed = 0; seed < 12; ++seed) {
        Scene scene = shards(seed, seed % 3 == 0 ? AlphaMode::Mask : AlphaMode::Opaque);
        const Camera camera = Camera::look_at({0.3, 0.2, 1.0 + seed % 4}, {0, 0, 0}, {0, 1, 0}, {.znear = 0.1F});
        Renderer& renderer = renderer_for(seed % 2 == 0 ? as_gpu : core_compute, seed < 10 ? 4 : 1);
        const Image binned = renderer.render(scene, camera, frame_size, plain_look());
        const uint64_t dispatches = renderer.stats().draws;
        add_hidden_crowd(scene);
        EXPECT_GT(coverage(binned), 0.05);
        EXPECT_EQ(psnr(renderer.render(scene, camera, frame_size, plain_look()), binned), INFINITY) << seed;
        EXPECT_GT(renderer.stats().draws, dispatches);
    }
}

TEST(Rasterisers, AgreeWithForwardShadingOnEveryShape) {
    for (uint32_t seed = 0; seed < 4; ++seed) {
        const Scene scene = shards(seed, seed == 0 ? AlphaMode::Blend : AlphaMode::Opaque);
        const Camera camera = Camera::look_at({0.3, 0.2, 1.0 + seed}, {0, 0, 0}, {0, 1, 0}, {.znear = 0.1F});
        const Image expected = renderer_for(instanced).render(scene, camera, frame_size, plain_look());
        for (const Path& path : {compute, as_gpu, hardware, mixed, mixed_as_gpu}) {
            EXPECT_GE(psnr(renderer_for(path).render(scene, camera, frame_size, plain_look()), expected), 42)
                << path << ' ' << seed;
        }
    }
}

// The panel's small triangles go to compute, and the wall's large ones to the bins or the hardware.
TEST(Rasterisers, OrderCoplanarSurfacesOfAHugeSceneWhicheverDrawsEach) {
    std::mt19937 random(3);
    for (int number = 0; number < 6; ++number) {
        const Transform place{.rotation = Quat(uniform_vector(random, -0.9F, 0.9F))};
        MeshPart panel;
        for (int i = 0; i < 400; ++i) {
            const Vec2 corner = Vec2(i % 20, i / 20) * 0.1F - 1.0F;
            append(panel, rectangle(corner, corner + 0.1F));
        }
        const Camera camera = Camera::look_at({0, 0, 5}, {0, 0, 0});
        const auto red_pixels = [&](const Path& path, bool has_wall, bool is_wall_later) {
            Scene scene;
            const auto add_wall = [&] { add(scene, rectangle({-2, -2}, {2, 2}), unlit({0, 0, 1, 1}), place); };
            if (has_wall && !is_wall_later) {
                add_wall();
            }
            add(scene, panel, unlit({1, 0, 0, 1}), place);
            if (has_wall && is_wall_later) {
                add_wall();
            }
            add_hidden_crowd(scene);
            const Image image = renderer_for(path).render(scene, camera, frame_size, plain_look());
            int count = 0;
            for (uint32_t i = 0; i < image.width * image.height; ++i) {
                count += pixel(image, i % image.width, i / image.width) == glm::ivec4(255, 0, 0, 255) ? 1 : 0;
            }
            return count;
        };
        const int alone = red_pixels(compute, false, false);
        ASSERT_GT(alone, 1000);
        for (const Path& path : {compute, as_gpu, core_compute, mixed, mixed_as_gpu}) {
            EXPECT_GE(red_pixels(path, true, false), 0.99 * alone) << path << ' ' << number;
            EXPECT_EQ(red_pixels(path, true, true), 0) << path << ' ' << number;
        }
    }
}

uint64_t submissions_for(const std::function<void()>& work) {
    const uint64_t before = device_for().counters().submissions;
    work();
    return device_for().counters().submissions - before;
}

TEST(HeavyFrames, OfManyClustersAreSubmittedInPartsAndLoseNone) {
    Scene scene;
    MeshPart ball = sphere(64);
    ball.material = scene.add_material(unlit(Vec4(1)));
    const MeshId mesh = scene.add_mesh({ball});
    const size_t nodes = 1'200'000 / (ball.indices.size() / 3 / 128);
    for (size_t i = 0; i < nodes; ++i) {
        // All but the first and the last are behind the camera.
        const DVec3 place(i == 0 ? -1.5 : 1.5, 0, i == 0 || i + 1 == nodes ? -6 : 6);
        scene.add_node({.transform = {place}, .mesh = mesh});
    }
    Image image;
    const auto draw = [&] { image = renderer_for().render(scene, {}, {64, 32}, plain_look()); };
    draw();
    EXPECT_GT(submissions_for(draw), 1);
    EXPECT_EQ(pixel(image, 22, 16), glm::ivec4(255));
    EXPECT_EQ(pixel(image, 41, 16), glm::ivec4(255));
}

TEST(HeavyFrames, OfManyPaintedPixelsAreSubmittedInPartsAndLoseNone) {
    constexpr Size large{1600, 1600};
    Scene scene;
    add(scene, rectangle({0, 0}, {8, 1600}), unlit(Vec4(1)));
    scene.add_decal({.image = "splat:1", .position = {800, 800, 5}});
    Image image;
    const auto draw = [&](Size size) { image = renderer_for().render(scene, pixel_camera(size), size, plain_look()); };
    draw(large);
    EXPECT_EQ(submissions_for([&] { draw(frame_size); }), 1);
    EXPECT_GT(submissions_for([&] { draw(large); }), 1);
    for (uint32_t y = 0; y < large.height; ++y) {
        ASSERT_EQ(pixel(image, 4, y), glm::ivec4(255)) << y;
    }
}

/// The picture of a compiler that splits every multiply-add.
Image with_split_multiply_adds(const Scene& scene, const Camera& camera) {
    std::vector files(render::embedded_shaders().begin(), render::embedded_shaders().end());
    gpu::ShaderFile& view = *std::ranges::find(files, "scene/view.wgsl", &gpu::ShaderFile::name);
    std::string text(view.text);
    int replaced = 0;
    for (size_t at = 0; (at = text.find("fma(", at)) != std::string::npos; ++replaced) {
        text.replace(at, 3, text.rfind("fn screenFromWorld", at) == std::string::npos ? "split3" : "split4");
    }
    EXPECT_EQ(replaced, 6);
    text +=
        "fn split3(a: vec3f, b: vec3f, c: vec3f) -> vec3f { return opaque3(a * b, view.zero) + c; }\n"
        "fn split4(a: vec4f, b: vec4f, c: vec4f) -> vec4f { return opaque4(a * b, view.zero) + c; }\n";
    view.text = text;
    render::Context context(device_for(), renderer_for().options(), files);
    render::FrameGraph graph(context);
    Look look = plain_look();
    look.exposure = 1.0F;
    graph.set_up(scene, render::Viewpoint::of(camera, frame_size, scene), look, {.read_back = true});
    do {
        graph.submit(nullptr);
        while (graph.is_pending()) {
            context.device.wait();
        }
    } while (graph.grow_overflowed_lists());
    return {frame_size.width, frame_size.height, graph.take({.color = true}).color};
}

TEST(PortableArithmetic, LeavesNoCrackAndNoShiftFarFromTheOriginWithoutFusedMultiplyAdds) {
    const auto inside_sphere = [](const DVec3& center) {
        Scene scene;
        MeshPart part = sphere(150);
        for (const Vec3& position : part.positions) {
            part.colors.emplace_back(glm::fract(position * 20.0F), 1);
        }
        add(scene, part, {.double_sided = true, .unlit = true}, {center, Quat(Vec3(0.3F, 0.7F, 1.1F)), Vec3(1.37F)});
        return with_split_multiply_adds(scene, Camera::look_at(center + DVec3(0.1, 0.2, 0.3), center + DVec3(1, 0, 0)));
    };
    const Image near = inside_sphere(DVec3(0));
    const Image far = inside_sphere({6'378'137.123, -2'000'000.456, 4'500'000.789});
    for (size_t i = 3; i < far.pixels.size(); i += 4) {
        ASSERT_EQ(std::min(near.pixels[i], far.pixels[i]), 255) << i / 4;
    }
    EXPECT_GE(psnr(near, far), 45);
}

TEST(RasterChoice, IsComputeUnlessAnotherIsClearlyFaster) {
    EXPECT_EQ((RasterTimings{1.0, 0.95, 0.93}).fastest(), Raster::Compute);
    EXPECT_EQ((RasterTimings{1.0, 0.5, 0.6}).fastest(), Raster::Mixed);
    EXPECT_EQ((RasterTimings{1.0, 1.5, 0.6}).fastest(), Raster::Hardware);
    EXPECT_EQ((RasterTimings{1.0, 0.5, 0.6, false}).fastest(), Raster::Compute);
}

TEST(RasterChoice, IsTimedOnceForAGpuAndThenRemembered) {
    const TempDir folder;
    const Device device = Device::create();
    const char* before = std::getenv("XDG_CACHE_HOME");
    const std::string kept = before != nullptr ? before : "";
    const auto use_cache = [](const std::filesystem::path& path) { setenv("XDG_CACHE_HOME", path.c_str(), 1); };
    const std::filesystem::path file = folder.path() / "bindery/rasterisers-1.txt";
    use_cache(folder.path());
    device.state().adapter.is_cpu = true;
    EXPECT_EQ(Renderer(device).options().raster, Raster::Compute);
    device.state().adapter.is_cpu = false;
    EXPECT_EQ(Renderer(device, {.raster = Raster::Mixed}).options().raster, Raster::Mixed);
    EXPECT_FALSE(exists(file));

    const RasterTimings timings = remembered_raster_timings(device).value();
    EXPECT_GT(std::min({timings.compute_ms, timings.mixed_ms, timings.hardware_ms}), 0);
    EXPECT_TRUE(timings.snaps_alike);
    EXPECT_EQ(remembered_raster_timings(device).value().mixed_ms, timings.mixed_ms);
    EXPECT_EQ(Renderer(device).options().raster, timings.fastest());

    std::string line;
    std::ifstream written(file);
    std::getline(written >> std::ws, line);
    std::ofstream(file) << "9 1 9 1 \"another adapter\"\ndamaged\n9 8 1 1 " << line.substr(line.find('"'));
    EXPECT_EQ(Renderer(device).options().raster, Raster::Hardware);

    // A choice that could not be kept might differ next time.
    use_cache(file);
    EXPECT_EQ(Renderer(device).options().raster, Raster::Compute);
    use_cache(kept);
}

}  // namespace
}  // namespace bindery::test
