#pragma once

#include "stage.h"

namespace bindery::test {

/// A scene whose materials use every extension between them, so that tests share one slow pipeline.
inline Scene scene_of_every_layer() {
    Scene scene;
    const Material all{.specular = 0.5F,
                       .clearcoat = 1,
                       .sheen_color = Vec3(1),
                       .transmission = 1,
                       .dispersion = 1,
                       .diffuse_transmission = 1,
                       .iridescence = 1,
                       .anisotropy = 1};
    for (const Material& material : {all, unlit(Vec4(1)), Material{.specular_glossiness = true}}) {
        scene.set_visible(add(scene, sphere(2), material), false);
    }
    return scene;
}

inline Material matte(float albedo, const Vec3& emission = Vec3(0)) {
    return {.base_color = Vec4(Vec3(albedo), 1), .metallic = 0, .emissive = emission, .specular = 0};
}

/// Every pixel takes all the samples, and is left raw.
inline Look traced(uint32_t samples, Environment environment = Environment::none()) {
    return {.environment = std::move(environment),
            .tone_map = ToneMap::None,
            .trace = {.samples = samples, .denoise = false, .adaptive = false}};
}

/// Linear and premultiplied.
struct Radiance {
    Size size;
    std::vector<float> values;

    Radiance(const Scene& scene, const Camera& camera, Size extent, const Look& look) : size(extent) {
        Renderer& renderer = renderer_for();
        renderer.draw(scene, camera, size, look, {.linear = true});
        renderer.wait();
        values = renderer.take_radiance();
    }

    Vec4 at(uint32_t x, uint32_t y) const {
        const float* first = &values.at(4 * (size_t{y} * size.width + x));
        return {first[0], first[1], first[2], first[3]};
    }

    Vec4 mean(glm::uvec2 origin, glm::uvec2 extent) const {
        glm::dvec4 sum(0.0);
        for (uint32_t i = 0; i < extent.x * extent.y; ++i) {
            sum += at(origin.x + i % extent.x, origin.y + i / extent.x);
        }
        return sum / (1.0 * extent.x * extent.y);
    }

    Vec4 mean() const { return mean({0, 0}, {size.width, size.height}); }
};

/// The mean of a tiny parallel view.
inline Vec4 probe(const Scene& scene, const DVec3& eye, const DVec3& target, const Look& look) {
    const Lens lens{.orthographic = true, .ymag = 1e-3F, .znear = 0.0F};
    return Radiance(scene, Camera::look_at(eye, target, {0, 1, 0}, lens), {8, 8}, look).mean();
}

}  // namespace bindery::test
