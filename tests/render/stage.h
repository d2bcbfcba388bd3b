#pragma once

// Scenes, renderers and measures for the picture tests.

#include <bindery/bindery.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <glm/ext/vector_int4.hpp>
#include <ostream>
#include <random>

namespace bindery::test {

/// One way of drawing. All must give the same picture.
struct Path {
    const char* name = "compute";
    gpu::LimitSet limits = gpu::LimitSet::Best;
    RendererOptions options;
    bool acts_as_gpu = false;  ///< A CPU driver then takes the paths that are otherwise only for GPUs.

    friend std::ostream& operator<<(std::ostream& out, const Path& path) { return out << path.name; }
};

inline const Path compute{"compute", gpu::LimitSet::Best, {.raster = Raster::Compute}};
inline const Path hardware{"hardware", gpu::LimitSet::Best, {.raster = Raster::Hardware}};
inline const Path core_compute{"core_compute", gpu::LimitSet::Core, {.raster = Raster::Compute}};
inline const Path mixed{"mixed", gpu::LimitSet::Best, {.raster = Raster::Mixed}};
inline const Path core_mixed{"core_mixed", gpu::LimitSet::Core, {.raster = Raster::Mixed}};
inline const Path as_gpu{"as_gpu", gpu::LimitSet::Best, {.raster = Raster::Compute}, true};
inline const Path mixed_as_gpu{"mixed_as_gpu", gpu::LimitSet::Core, {.raster = Raster::Mixed}, true};
inline const Path instanced{"instanced", gpu::LimitSet::Best, {.binding = Binding::Instanced}};

const Device& device_for(gpu::LimitSet limits = gpu::LimitSet::Best);
/// Kept between tests, as a CPU driver takes seconds to compile pipelines.
Renderer& renderer_for(const Path& path = compute, uint32_t samples = 4);

class OnEveryPath : public testing::TestWithParam<Path> {
protected:
    static Renderer& renderer(uint32_t samples = 4) { return renderer_for(GetParam(), samples); }
};

#define BINDERY_ON_PATHS(Suite, ...) \
    INSTANTIATE_TEST_SUITE_P(Paths, Suite, testing::Values(__VA_ARGS__), testing::PrintToStringParamName())

/// No environment, shadows or tone map: a pixel holds radiance.
Look plain_look();
/// Radiance `level` from every direction.
Environment uniform_sky(float level);

/// Looks along -z from z = 10, so that a unit is a pixel, and the picture spans [0, width] and [0, height].
Camera pixel_camera(Size size);

Material unlit(const Vec4& color, AlphaMode mode = AlphaMode::Opaque);
/// Corners go anticlockwise.
MeshPart quad(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d);
/// Faces +z.
MeshPart rectangle(const Vec2& low, const Vec2& high, float z = 0.0F);
MeshPart sphere(uint32_t rings);
NodeId add(Scene& scene, MeshPart part, const Material& material, const Transform& transform = {});
/// So many hidden nodes that the rasterisers treat the scene as a huge one: they cull by occlusion, and compute bins
/// only wide triangles.
void add_hidden_crowd(Scene& scene);
Image checkerboard(uint32_t side, uint32_t cell);

/// Textured, masked, blended and mirrored parts under a directional light.
Scene jumble(uint32_t seed, uint32_t parts);

float uniform(std::mt19937& random, float low, float high);
Vec3 uniform_vector(std::mt19937& random, float low, float high);

glm::ivec4 pixel(const Image& image, uint32_t x, uint32_t y);
/// The pixel's colour, decoded from sRGB.
Vec3 radiance(const Image& image, uint32_t x, uint32_t y);
int encode_srgb(double linear);

/// Over premultiplied colour and alpha, in decibels; infinite for equal pictures.
double psnr(const Image& a, const Image& b);
/// Of the pixels with any alpha.
double coverage(const Image& image);

}  // namespace bindery::test

namespace glm {

inline void PrintTo(const ivec4& value, std::ostream* out) {
    *out << value.x << ", " << value.y << ", " << value.z << ", " << value.w;
}

}  // namespace glm
