#pragma once

#include "stage.h"

namespace bindery::test {

/// Stands for the path tracer among the paths of a suite that derives from OnEveryRenderer.
inline const Path tracer{"tracer", gpu::LimitSet::Best, {}};

class OnEveryRenderer : public OnEveryPath {
protected:
    static bool traces() { return std::string_view(GetParam().name) == tracer.name; }

    static Image render(const Scene& scene, const Camera& camera, Size size, Look look, uint32_t traced_samples = 4) {
        look.trace = {.samples = traces() ? traced_samples : 0, .denoise = false};
        return renderer().render(scene, camera, size, look);
    }
};

#define BINDERY_ON_EVERY_RENDERER(Suite) \
    BINDERY_ON_PATHS(Suite, compute, core_compute, hardware, mixed, instanced, tracer)

/// Of one channel's bytes, from 0 to 1.
inline double channel_mean(const Image& image, size_t channel) {
    double sum = 0;
    for (size_t i = channel; i < image.pixels.size(); i += 4) {
        sum += image.pixels[i];
    }
    return sum / (255.0 * image.width * image.height);
}

inline int largest_difference(const glm::ivec4& a, const glm::ivec4& b) {
    const glm::ivec4 difference = glm::abs(a - b);
    return std::max({difference.r, difference.g, difference.b, difference.a});
}

}  // namespace bindery::test
