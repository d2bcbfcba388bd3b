#include <bindery/raster_timing.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <functional>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "base/parallel.h"

namespace bindery {
namespace {

constexpr std::array candidates{Raster::Compute, Raster::Mixed, Raster::Hardware};
// The first makes the pipelines, and the second is the first to cull by occlusion.
constexpr uint32_t untimed_rounds = 2;
constexpr uint32_t timed_rounds = 4;

MeshPart grid(uint32_t cells, const std::function<Vec3(float u, float v)>& place) {
    MeshPart part;
    for (uint32_t y = 0; y <= cells; ++y) {
        for (uint32_t x = 0; x <= cells; ++x) {
            part.positions.push_back(place(static_cast<float>(x) / cells, static_cast<float>(y) / cells));
            if (const uint32_t at = y * (cells + 1) + x; x < cells && y < cells) {
                part.indices.insert(part.indices.end(),
                                    {at, at + 1, at + cells + 2, at, at + cells + 2, at + cells + 1});
            }
        }
    }
    return part;
}

/// Like a building with its furniture: three layers of large flat faces, long thin ones, and 200,000 small ones.
Scene ordinary_scene() {
    Scene scene;
    const MaterialId plain = scene.add_material({.unlit = true});
    const auto add_mesh = [&](MeshPart part) {
        part.material = plain;
        return scene.add_mesh({std::move(part)});
    };
    const MeshId panel = add_mesh(grid(4, [](float u, float v) { return Vec3(u - 0.5F, v - 0.5F, 0); }));
    const MeshId ball = add_mesh(grid(32, [](float u, float v) {
        const Vec2 angles = std::numbers::pi_v<float> * Vec2(2 * u, v);
        return Vec3(std::sin(angles.x) * std::sin(angles.y), -std::cos(angles.y),
                    std::cos(angles.x) * std::sin(angles.y));
    }));
    for (int i = 0; i < 100; ++i) {
        // Multiples of the golden angle fill a disc evenly.
        const float turn = 2.4F * static_cast<float>(i);
        const DVec3 place(0.45 * std::sqrt(i) * std::cos(turn), 0.3 * std::sqrt(i) * std::sin(turn),
                          -6 - 0.7 * (i % 9));
        const Quat tilt(Vec3(0.5F * std::sin(turn), 0.5F * std::cos(turn), turn));
        scene.add_node({.transform = {place, tilt, Vec3(0.1F + 0.08F * static_cast<float>(i % 5))}, .mesh = ball});
        scene.add_node({.transform = {place - DVec3(0, 0, 3), tilt, Vec3(i % 2 == 0 ? 3 : 0.2F, 4, 1)}, .mesh = panel});
    }
    return scene;
}

/// Rounding may move a few samples. A grid of 1/16 pixel moves many more.
bool have_same_outlines(const Image& a, const Image& b) {
    size_t on_outline = 0;
    size_t moved = 0;
    for (size_t i = 3; i < a.pixels.size(); i += 4) {
        on_outline += a.pixels[i] != 0 && a.pixels[i] != 255 ? 1 : 0;
        moved += a.pixels[i] != b.pixels[i] ? 1 : 0;
    }
    return 50 * moved <= on_outline;
}

}  // namespace

Raster RasterTimings::fastest() const {
    constexpr double margin = 0.9;
    if (!snaps_alike || std::min(mixed_ms, hardware_ms) >= margin * compute_ms) {
        return Raster::Compute;
    }
    return hardware_ms < mixed_ms ? Raster::Hardware : Raster::Mixed;
}

/// The candidates take turns, so that a GPU whose clock is still rising favours none.
struct RasterTimer::Impl {
    using Clock = std::chrono::steady_clock;

    explicit Impl(const Device& device)
        : size(device.adapter().is_cpu ? Size{320, 180} : Size{1280, 720}),
          uses_timestamps(device.capabilities().timestamps && !device.capabilities().waits) {
        least.fill(std::numeric_limits<double>::infinity());
        // Each has a scene of its own, as a scene is for one thread at a time.
        parallel_for(candidates.size(), 1, [&](size_t begin, size_t end) {
            for (size_t i = begin; i < end; ++i) {
                scenes[i] = ordinary_scene();
                renderers[i].emplace(device, RendererOptions{.raster = candidates[i]}).time_passes(uses_timestamps);
                draw(i);
            }
        });
    }

    void draw(size_t i) {
        renderers[i]->draw(scenes[i], {}, size, {.environment = Environment::none(), .exposure = 1.0F},
                           {.read_back = frames == 0});
    }

    Size size;
    bool uses_timestamps;  ///< A browser reports late that work is done.
    std::array<Scene, candidates.size()> scenes;
    std::array<std::optional<Renderer>, candidates.size()> renderers;
    std::array<double, candidates.size()> least{};
    std::array<Image, candidates.size()> pictures;
    size_t frames = 0;  ///< That have finished.
    Clock::time_point start;
};

RasterTimer::RasterTimer(const Device& device) : impl_(std::make_unique<Impl>(device)) {}
RasterTimer::~RasterTimer() = default;

std::optional<RasterTimings> RasterTimer::poll() {
    constexpr size_t count = candidates.size();
    constexpr size_t all_frames = (untimed_rounds + timed_rounds) * count;
    Impl& timer = *impl_;
    while (timer.frames < all_frames) {
        const size_t turn = timer.frames % count;
        Renderer& renderer = *timer.renderers[turn];
        if (!renderer.poll()) {
            return std::nullopt;
        }
        if (timer.frames < count) {
            timer.pictures[turn] = renderer.take_image();
        } else if (timer.frames >= untimed_rounds * count) {
            const std::chrono::duration<double, std::milli> wall = Impl::Clock::now() - timer.start;
            const double milliseconds = timer.uses_timestamps ? renderer.stats().gpu_milliseconds : wall.count();
            timer.least[turn] = std::min(timer.least[turn], milliseconds);
        }
        ++timer.frames;
        if (timer.frames >= count && timer.frames < all_frames) {
            timer.start = Impl::Clock::now();
            timer.draw(timer.frames % count);
        }
    }
    return RasterTimings{timer.least[0], timer.least[1], timer.least[2],
                         have_same_outlines(timer.pictures.front(), timer.pictures.back())};
}

RasterTimings time_rasterisers(const Device& device) {
    RasterTimer timer(device);
    for (;; device.wait()) {
        if (const std::optional<RasterTimings> timings = timer.poll()) {
            return *timings;
        }
    }
}

}  // namespace bindery
