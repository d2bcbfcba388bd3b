// Vertices and pixels that are updated in place draw as new ones would.

#include "stage.h"

namespace bindery::test {
namespace {

constexpr Size update_size{48, 48};

Scene scene_with(const MeshPart& part, const Image& image) {
    Scene scene;
    Material material = unlit(Vec4(1));
    material.textures = {{.image = scene.add_image(image)}};
    add(scene, part, material);
    return scene;
}

Image draw_updated(Renderer& renderer, const Scene& scene, Size size = update_size) {
    return renderer.render(scene, Camera::look_at({0, 0, 9}, DVec3(0)), size, plain_look());
}

class Updates : public OnEveryPath {};
BINDERY_ON_PATHS(Updates, compute, instanced);

TEST_P(Updates, DrawAsANewSceneDoes) {
    MeshPart part = sphere(40);
    Image image = checkerboard(16, 4);
    Scene scene = scene_with(part, image);
    Image before = draw_updated(renderer(), scene);
    std::mt19937 random(2);
    for (uint32_t round = 0; round < 4; ++round) {
        const auto first = static_cast<uint32_t>(random() % (part.positions.size() / 2));
        const std::span<Vec3> moved = std::span(part.positions).subspan(first, part.positions.size() / 2);
        for (Vec3& position : moved) {
            position += Vec3(0.6F, -0.3F, 0);
        }
        scene.update_vertices(scene.mesh_of({0}), {.first = first, .positions = moved});
        if (round % 2 == 1) {
            scene.update_pixels({0}, {16, 2, std::vector<uint8_t>(size_t{16} * 2 * 4, 90)}, 0, 3 * round);
            std::fill_n(image.pixels.begin() + ptrdiff_t{16} * 4 * 3 * round, 16 * 2 * 4, 90);
        }
        const Image now = draw_updated(renderer(), scene);
        EXPECT_LT(psnr(now, before), 35) << round;
        EXPECT_GT(psnr(now, draw_updated(renderer(), scene_with(part, image))), 70) << round;
        before = now;
    }
}

// The arrays table stores a border round each level, and a budget drops top levels.
TEST(UpdatedPixels, LeaveEveryMipLevelAsANewImageHasIt) {
    std::mt19937 random(5);
    const auto noise = [&](uint32_t width, uint32_t height) {
        Image image{width, height, std::vector<uint8_t>(size_t{4} * width * height)};
        std::ranges::generate(image.pixels, [&] { return random() % 4 == 0 ? 255 : random(); });
        return image;
    };
    Renderer with_budget(device_for(), {.samples = 1, .texture_budget = 4000});
    for (Renderer* renderer : {&renderer_for(), &renderer_for(core_compute), &renderer_for(instanced), &with_budget}) {
        for (const auto& [size, mode] :
             {std::pair(Size{64, 32}, AlphaMode::Opaque), {{45, 70}, AlphaMode::Mask}, {{1, 37}, AlphaMode::Blend}}) {
            const auto scene_of = [&](const Image& image) {
                Scene scene = scene_with(sphere(12), image);
                Material material = scene.material(scene.material_of({0}));
                material.alpha_mode = mode;
                scene.set_material(scene.material_of({0}), material);
                return scene;
            };
            Scene scene = scene_of(noise(size.width, size.height));
            for (int frame = 0; frame < 6; ++frame) {
                draw_updated(*renderer, scene);
                for (int edit = 0; edit < (frame == 2 ? 300 : 2); ++edit) {
                    const uint32_t x = frame == 3 ? 0 : random() % size.width;
                    const uint32_t y = random() % size.height;
                    scene.update_pixels(
                        {0}, noise(1 + random() % (size.width - x), 1 + random() % std::min(size.height - y, 9U)), x,
                        y);
                }
            }
            const Scene fresh = scene_of(scene.image({0}));
            for (const Size picture : {update_size, Size{12, 12}}) {
                EXPECT_EQ(draw_updated(*renderer, scene, picture).pixels,
                          draw_updated(*renderer, fresh, picture).pixels)
                    << size.width;
            }
        }
    }
}

TEST(Updated, PixelsAndVerticesCostWhatChangedAndKeepMemoryFlat) {
    const MeshPart part = sphere(100);
    Scene scene = scene_with(part, checkerboard(256, 4));
    Renderer& renderer = renderer_for();
    const auto update = [&] {
        scene.update_vertices(scene.mesh_of({0}),
                              {.first = 5000, .positions = std::span(part.positions).subspan(5000, 10)});
        scene.update_pixels({0}, checkerboard(4, 2));
        draw_updated(renderer, scene);
        return renderer.stats();
    };
    const FrameStats first = update();
    update();
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_LT(update().upload_bytes, first.upload_bytes / 8);
    }
    const FrameStats settled = update();
    for (int frame = 0; frame < 20; ++frame) {
        update();
    }
    EXPECT_EQ(renderer.stats().buffer_bytes, settled.buffer_bytes);
    EXPECT_EQ(renderer.stats().texture_bytes, settled.texture_bytes);
}

}  // namespace
}  // namespace bindery::test
