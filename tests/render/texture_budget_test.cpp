#include "stage.h"
#include "support/errors.h"
#include "support/plant_file.h"

namespace {

/// A device with little memory: it refuses a scene's texture of more texels than this.
uint64_t most_texels = UINT64_MAX;

}  // namespace

// The linker sends the library's calls here.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" WGPUTexture __real_wgpuDeviceCreateTexture(WGPUDevice device, const WGPUTextureDescriptor* desc);
extern "C" WGPUTexture __wrap_wgpuDeviceCreateTexture(WGPUDevice device, const WGPUTextureDescriptor* desc) {
    const std::string_view label(desc->label.data, desc->label.data == nullptr ? 0 : desc->label.length);
    if ((label.starts_with("table") || label == "image") &&
        uint64_t{desc->size.width} * desc->size.height * desc->size.depthOrArrayLayers > most_texels) {
        throw bindery::Error(bindery::ErrorCode::OutOfMemory, "refused");
    }
    return __real_wgpuDeviceCreateTexture(device, desc);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace bindery::test {
namespace {

/// Whatever the side, the texture shows the same 16 by 16 squares.
Shed shed_with(uint32_t side, uint32_t seed = 0, double x = 0) {
    return {.name = "shed", .seed = seed, .x = x, .texture_side = side, .texel_side = side / 16};
}

/// With the mipmaps of a square image.
constexpr uint64_t bytes_of_side(uint64_t side) {
    return (16 * side * side - 4) / 3;
}

class TextureBudget : public OnEveryPath {
protected:
    ~TextureBudget() override { most_texels = UINT64_MAX; }

    static Renderer renderer_within(uint64_t bytes) {
        RendererOptions options = GetParam().options;
        options.texture_budget = bytes;
        return Renderer(device_for(GetParam().limits), options);
    }

    /// Near enough for every level to show.
    static Image picture(Renderer& renderer, const Scene& scene) {
        return renderer.render(scene, Camera::look_at({0, 1, 5}, {0, 1, 0}), {192, 96}, {.shadows = false});
    }
    static Image picture_of(const std::vector<Shed>& sheds) {
        return picture(renderer(), Scene(PlantFile(sheds).load()));
    }
};

TEST_P(TextureBudget, ADroppedLevelEqualsAFileWithHalvedImagesAndComesBack) {
    Renderer tight = renderer_within(bytes_of_side(32));
    Scene scene(PlantFile({shed_with(32)}).load());
    const Image whole = picture_of({shed_with(32)});
    EXPECT_EQ(picture(tight, scene).pixels, whole.pixels);
    EXPECT_EQ(tight.stats().reduced_images, 0U);

    const ModelId second = scene.add_model(PlantFile({shed_with(64, 1, -4)}).load());
    const Image reduced = picture(tight, scene);
    EXPECT_EQ(tight.stats().reduced_images, 2U);
    EXPECT_EQ(tight.stats().dropped_levels, 2U);
    EXPECT_GT(psnr(reduced, picture_of({shed_with(16), shed_with(16, 1, -4)})), 60);
    EXPECT_LT(psnr(reduced, picture_of({shed_with(32), shed_with(64, 1, -4)})), 45);

    scene.remove(second);
    EXPECT_EQ(picture(tight, scene).pixels, whole.pixels);
    EXPECT_EQ(tight.stats().reduced_images, 0U);

    // A compressed image loses levels as any other does.
    const std::filesystem::path samples = std::filesystem::path(BINDERY_TESTS_DIR) / "image/ktx2";
    Shed compressed = shed_with(16);
    Shed plain = compressed;
    compressed.texture = read_file(samples / "uastc_rgb_mipmaps.ktx2");
    plain.texture = read_file(samples / "uastc_rgb_mipmaps.png");
    const Image from_ktx2 = picture(tight, Scene(PlantFile({compressed, compressed}).load()));
    EXPECT_EQ(tight.stats().reduced_images, 2U);
    EXPECT_EQ(from_ktx2.pixels, picture(tight, Scene(PlantFile({plain, plain}).load())).pixels);
}

TEST_P(TextureBudget, WithoutOneARefusalDropsLevelsForThatSceneAlone) {
    static const Asset large = PlantFile({shed_with(2048)}).load();
    most_texels = 4'000'000;
    const Image reduced = picture(renderer(), Scene(large));
    EXPECT_EQ(renderer().stats().dropped_levels, 1U);
    EXPECT_GT(psnr(reduced, picture_of({shed_with(1024)})), 60);

    most_texels = 0;
    EXPECT_TRUE(fails_with(ErrorCode::OutOfMemory, "refused", [&] { picture(renderer(), Scene(large)); }));

    most_texels = UINT64_MAX;
    picture(renderer(), Scene(large));
    EXPECT_EQ(renderer().stats().reduced_images, 0U);
    EXPECT_GE(renderer().stats().texture_bytes, bytes_of_side(2048));
}

BINDERY_ON_PATHS(TextureBudget, compute, hardware, core_compute, instanced);

}  // namespace
}  // namespace bindery::test
