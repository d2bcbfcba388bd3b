#include "stage.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <map>
#include <numbers>

#include "gpu/device_state.h"

namespace bindery::test {

const Device& device_for(gpu::LimitSet limits) {
    // Never destroyed: the driver may be unloaded before static destructors run.
    static auto& devices = *new std::map<gpu::LimitSet, Device>;
    if (!devices.contains(limits)) {
        devices.emplace(limits, Device::create({.limits = limits}));
    }
    return devices.at(limits);
}

Renderer& renderer_for(const Path& path, uint32_t samples) {
    static auto& renderers = *new std::map<std::pair<std::string, uint32_t>, Renderer>;
    RendererOptions options = path.options;
    options.samples = samples;
    if (path.acts_as_gpu && !renderers.contains({path.name, samples})) {
        const Device device = Device::create({.limits = path.limits});
        device.state().adapter.is_cpu = false;
        renderers.try_emplace({path.name, samples}, device, options);
    }
    return renderers.try_emplace({path.name, samples}, device_for(path.limits), options).first->second;
}

Look plain_look() {
    return {.environment = Environment::none(), .tone_map = ToneMap::None, .exposure = 1.0F, .shadows = false};
}

Environment uniform_sky(float level) {
    return Environment::panorama({2, 1, std::vector(6, level)});
}

Camera pixel_camera(Size size) {
    return {.position = {size.width / 2.0, size.height / 2.0, 10.0},
            .lens = {.orthographic = true, .ymag = static_cast<float>(size.height) / 2, .znear = 1.0F, .zfar = 19.0F}};
}

Material unlit(const Vec4& color, AlphaMode mode) {
    return {.base_color = color, .alpha_mode = mode, .unlit = true};
}

MeshPart quad(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    return {.positions = {a, b, c, d}, .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}}, .indices = {0, 1, 2, 0, 2, 3}};
}

MeshPart rectangle(const Vec2& low, const Vec2& high, float z) {
    return quad({low, z}, {high.x, low.y, z}, {high, z}, {low.x, high.y, z});
}

MeshPart sphere(uint32_t rings) {
    MeshPart part;
    const uint32_t columns = 2 * rings + 1;
    for (uint32_t i = 0; i < (rings + 1) * columns; ++i) {
        const uint32_t row = i / columns;
        const Vec2 uv = Vec2(i % columns, row) / Vec2(columns - 1, rings);
        const Vec2 angles = uv * Vec2(2, 1) * std::numbers::pi_v<float>;
        part.positions.emplace_back(std::sin(angles.y) * std::sin(angles.x), std::cos(angles.y),
                                    std::sin(angles.y) * std::cos(angles.x));
        part.uvs.push_back(uv);
        if (row < rings && i % columns + 1 < columns) {
            part.indices.insert(part.indices.end(), {i, i + columns, i + 1, i + 1, i + columns, i + columns + 1});
        }
    }
    part.normals = part.positions;
    return part;
}

NodeId add(Scene& scene, MeshPart part, const Material& material, const Transform& transform) {
    part.material = scene.add_material(material);
    return scene.add_node({.transform = transform, .mesh = scene.add_mesh({std::move(part)})});
}

void add_hidden_crowd(Scene& scene) {
    const MeshId mesh = scene.add_mesh({rectangle({0, 0}, {1, 1})});
    for (int i = 0; i < 17'000; ++i) {
        scene.set_visible(scene.add_node({.mesh = mesh}), false);
    }
}

Image checkerboard(uint32_t side, uint32_t cell) {
    Image image{side, side, {}};
    for (uint32_t i = 0; i < side * side; ++i) {
        const uint8_t value = (i % side / cell + i / side / cell) % 2 == 0 ? 255 : 0;
        image.pixels.insert(image.pixels.end(), {255, value, 128, value});
    }
    return image;
}

Scene jumble(uint32_t seed, uint32_t parts) {
    std::mt19937 random(seed);
    Scene scene;
    const ImageId image = scene.add_image(checkerboard(64, 16));
    for (uint32_t i = 0; i < parts; ++i) {
        const Material material{.base_color = Vec4(uniform_vector(random, 0.1F, 1), 0.7F),
                                .metallic = 0,
                                .roughness = uniform(random, 0.4F, 1),
                                .alpha_mode = static_cast<AlphaMode>(i % 3),
                                .double_sided = i % 2 == 0,
                                .textures = {{.image = image}}};
        add(scene, sphere(4 + i % 13), material,
            {.translation = uniform_vector(random, -2, 2),
             .rotation = Quat(uniform_vector(random, -3, 3)),
             .scale = uniform_vector(random, 0.2F, 0.7F) * (i % 5 == 0 ? -1.0F : 1.0F)});
    }
    scene.add_node({.transform = {.rotation = Quat(Vec3(-0.6F, 0.4F, 0))},
                    .light = Light{.type = LightType::Directional, .intensity = 3}});
    return scene;
}

float uniform(std::mt19937& random, float low, float high) {
    return low + (high - low) * static_cast<float>(random() >> 8) / static_cast<float>(1 << 24);
}

Vec3 uniform_vector(std::mt19937& random, float low, float high) {
    return Vec3{uniform(random, low, high), uniform(random, low, high), uniform(random, low, high)};
}

glm::ivec4 pixel(const Image& image, uint32_t x, uint32_t y) {
    const uint8_t* bytes = &image.pixels.at((size_t{y} * image.width + x) * 4);
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

Vec3 radiance(const Image& image, uint32_t x, uint32_t y) {
    Vec3 color = Vec3(pixel(image, x, y)) / 255.0F;
    for (int i = 0; i < 3; ++i) {
        color[i] = color[i] <= 0.04045F ? color[i] / 12.92F : std::pow((color[i] + 0.055F) / 1.055F, 2.4F);
    }
    return color;
}

int encode_srgb(double linear) {
    const double encoded = linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
    return static_cast<int>(std::lround(255 * std::clamp(encoded, 0.0, 1.0)));
}

double psnr(const Image& a, const Image& b) {
    EXPECT_EQ(a.pixels.size(), b.pixels.size());
    const auto premultiplied = [](const Image& image, size_t i) {
        return image.pixels.at(i) * (i % 4 == 3 ? 1.0 : image.pixels[i | 3] / 255.0);
    };
    double sum = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) {
        sum += std::pow(premultiplied(a, i) - premultiplied(b, i), 2);
    }
    return 10 * std::log10(255.0 * 255.0 * static_cast<double>(a.pixels.size()) / sum);
}

double coverage(const Image& image) {
    double covered = 0;
    for (size_t i = 3; i < image.pixels.size(); i += 4) {
        covered += image.pixels[i] > 0 ? 1 : 0;
    }
    return covered / (image.width * image.height);
}

}  // namespace bindery::test
