// The `arrays` back end filters in its own shader. The truth is the driver's sampler, through the `native` one.

#include <cmath>
#include <numbers>

#include "gpu/kit_fixture.h"

namespace bindery::test {

class BothTables : public testing::Test {
protected:
    static constexpr double required_psnr = 38;

    /// Both tables are given the same resources in the same order, so their slots agree.
    template <class Resource>
    auto insert(const Resource& resource) {
        native.table.insert(resource);
        return arrays.table.insert(resource);
    }

    /// Layers of noise with all their levels, in a texture of the caller's.
    Slot insert_layers(uint32_t width, uint32_t height, uint32_t levels, const ViewDesc& view, bool srgb) {
        Slot slot;
        for (ProbedTable* probed : {&native, &arrays}) {
            const Texture texture = probed->device.create_texture(
                {.width = width,
                 .height = height,
                 .layers = 7,
                 .levels = levels,
                 .format = srgb ? WGPUTextureFormat_BGRA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm});
            Encoder encoder(probed->device);
            for (uint32_t level = 0; level < levels; ++level) {
                const Buffer noise = buffer_of(probed->device, texels_of(noise_image(256, 7 * height, level)));
                encoder.copy(noise, 1024, {.texture = texture, .level = level, .layers = 7});
            }
            encoder.submit();
            slot = probed->table.insert(SampledTexture{texture, view});
        }
        return slot;
    }

    float uniform(float low, float high) { return std::uniform_real_distribution(low, high)(random); }

    /// Anywhere in five repeats, with a footprint from a quarter of a texel to 16, up to `stretch` times as long as
    /// wide.
    Probe random_probe(Ask ask, Slot texture, Slot sampler, float size, float stretch) {
        const float angle = uniform(0, 2 * std::numbers::pi_v<float>);
        const float length = std::exp2(uniform(-2, 4)) / size;
        const float width = length / uniform(1, stretch);
        Probe probe{.position = {uniform(-2, 3), uniform(-2, 3), uniform(-2, 2)},
                    .texture = texture.index,
                    .ddx = {length * std::cos(angle), length * std::sin(angle), 0},
                    .sampler = sampler.index,
                    .ddy = {-width * std::sin(angle), width * std::cos(angle), 0},
                    .level = uniform(-1, 6),
                    .ask = ask,
                    .layer = static_cast<uint32_t>(random() % 8)};
        if (random() % 2 == 0) {
            std::swap(probe.ddx, probe.ddy);
        }
        return probe;
    }

    double psnr(const std::vector<Probe>& probes) {
        const std::vector<Color> truth = native.ask(probes);
        const std::vector<Color> found = arrays.ask(probes);
        double error = 0;
        double signal = 0;
        for (size_t i = 0; i < 4 * probes.size(); ++i) {
            error += std::pow(truth[i / 4][i % 4] - found[i / 4][i % 4], 2);
            signal += i % 4 == 0 ? truth[i / 4][0] : 0;
        }
        EXPECT_GT(signal, 0.1 * probes.size()) << "both tables read their default";
        const double result = -10 * std::log10(error / (4.0 * probes.size()));
        return result;
    }

    double psnr(Ask ask, Slot texture, const SamplerDesc& desc, float size, float stretch = 3) {
        const Slot sampler = insert(desc);
        std::vector<Probe> probes(2000);
        std::ranges::generate(probes, [&] { return random_probe(ask, texture, sampler, size, stretch); });
        return psnr(probes);
    }

    ProbedTable native{TableBackend::Native};
    ProbedTable arrays{TableBackend::Arrays};
    std::mt19937 random{3};
};

TEST_F(BothTables, AgreeInEveryWrapMode) {
    constexpr std::array modes{WGPUAddressMode_Repeat, WGPUAddressMode_ClampToEdge, WGPUAddressMode_MirrorRepeat};
    for (const ImageDesc& image : {noise_image(257, 131, 1), noise_image(5, 8, 2, true), noise_image(1, 3, 3)}) {
        const Slot texture = insert(image);
        for (uint32_t i = 0; i < 9; ++i) {
            EXPECT_GT(psnr(Ask::AtLevel, texture, {modes[i % 3], modes[i / 3]}, image.width), required_psnr) << i;
        }
    }
}

TEST_F(BothTables, AgreeInEveryFilterMode) {
    const Slot texture = insert(noise_image(200, 150, 1, true));
    for (uint32_t i = 0; i < 16; ++i) {
        const SamplerDesc desc{.mag = (i & 1) != 0 ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear,
                               .min = (i & 2) != 0 ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear,
                               .mip = (i & 4) != 0 ? WGPUMipmapFilterMode_Nearest : WGPUMipmapFilterMode_Linear,
                               .mipmaps = (i & 8) == 0};
        EXPECT_GT(psnr(Ask::AtLevel, texture, desc, 200), required_psnr) << i;
        EXPECT_GT(psnr(Ask::Grad, texture, desc, 200), required_psnr) << i;
    }
}

TEST_F(BothTables, AgreeOnArraysAndCubes) {
    for (const bool srgb : {false, true}) {
        const Slot array = insert_layers(
            140, 33, 4, {.dimension = WGPUTextureViewDimension_2DArray, .first_level = 1, .first_layer = 2}, srgb);
        EXPECT_GT(psnr(Ask::ArrayLevel, array, {}, 70), required_psnr);
        EXPECT_GT(psnr(Ask::ArrayGrad, array, {}, 70), required_psnr);
        const Slot cube =
            insert_layers(130, 130, 8, {.dimension = WGPUTextureViewDimension_Cube, .first_layer = 1}, srgb);
        EXPECT_GT(psnr(Ask::CubeLevel, cube, {.wrap_u = WGPUAddressMode_ClampToEdge}, 130), required_psnr);
        EXPECT_GT(psnr(Ask::CubeGrad, cube, {}, 16), required_psnr);
    }
}

TEST_F(BothTables, AgreeOnThousandsOfSizesInLittleMoreMemory) {
    std::vector<ImageDesc> images{noise_image(2048, 2048, 0), noise_image(8192, 3, 0), noise_image(2, 5000, 0)};
    for (uint32_t i = 0; i < 4000; ++i) {
        images.push_back(noise_image(1 + random() % 150, 1 + random() % 150, i, i % 2 == 0));
    }
    const std::vector<Slot> slots = insert(images);
    const Slot sampler = insert(SamplerDesc{});
    std::vector<Probe> probes;
    for (size_t i = 0; i < 10 * slots.size(); ++i) {
        probes.push_back(random_probe(Ask::AtLevel, slots[i < 3000 ? i % 3 : i % slots.size()], sampler, 1, 1));
    }
    EXPECT_GT(psnr(probes), 50);
    EXPECT_LE(arrays.table.bytes(), native.table.bytes() * 3 / 2 + (16 << 20));
}

}  // namespace bindery::test
