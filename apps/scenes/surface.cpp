#include "scenes/surface.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace bindery::scenes {
namespace {

Vec3 to_srgb(const Vec3& linear) {
    const auto encode = [](float x) { return x < 0.0031308F ? 12.92F * x : 1.055F * std::pow(x, 1 / 2.4F) - 0.055F; };
    return {encode(linear.r), encode(linear.g), encode(linear.b)};
}

template <class Pixel>
Image make_image(glm::ivec2 size, const Pixel& pixel) {
    Image image{static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
    image.pixels.resize(size_t{4} * image.width * image.height, 255);
    uint8_t* out = image.pixels.data();
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x, out += 4) {
            const Vec3 value = glm::clamp(pixel(x, y), 0.0F, 1.0F) * 255.0F + 0.5F;
            std::copy_n(&value.x, 3, out);
        }
    }
    return image;
}

}  // namespace

MaterialId paint(Scene& scene, glm::uvec2 size, const Pattern& pattern, Material base) {
    std::vector<Texel> texels;
    texels.reserve(size_t{size.x} * size.y);
    for (uint32_t y = 0; y < size.y; ++y) {
        for (uint32_t x = 0; x < size.x; ++x) {
            texels.push_back(pattern((Vec2(x, y) + 0.5F) / Vec2(size)));
        }
    }
    const auto at = [&](int x, int y) -> const Texel& {
        return texels[std::clamp<int>(y, 0, size.y - 1) * size_t{size.x} + std::clamp<int>(x, 0, size.x - 1)];
    };
    const auto add = [&](TextureRole role, const auto& pixel) {
        const ImageId image = scene.add_image(make_image(size, pixel));
        base.textures.push_back({role, image, {.wrap_v = Wrap::ClampToEdge}});
    };

    add(TextureRole::BaseColor, [&](int x, int y) { return to_srgb(at(x, y).color); });
    add(TextureRole::MetallicRoughness,
        [&](int x, int y) { return Vec3(at(x, y).occlusion, at(x, y).roughness, at(x, y).metallic); });
    base.textures.push_back(base.textures.back());
    base.textures.back().role = TextureRole::Occlusion;
    if (std::ranges::any_of(texels, [](const Texel& texel) { return texel.height != 0.0F; })) {
        // A normal map's +Y is up the image.
        add(TextureRole::Normal, [&](int x, int y) {
            const Vec3 normal(at(x - 1, y).height - at(x + 1, y).height, at(x, y + 1).height - at(x, y - 1).height,
                              2.0F);
            return glm::normalize(normal) * 0.5F + 0.5F;
        });
    }
    return scene.add_material(base);
}

}  // namespace bindery::scenes
