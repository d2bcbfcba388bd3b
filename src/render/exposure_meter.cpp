#include "render/exposure_meter.h"

#include <algorithm>
#include <cmath>

#include "render/light/suns.h"
#include "render/scene/scene_cache.h"

namespace bindery::render {
namespace {

constexpr uint32_t longer_side = 48;
constexpr uint32_t traced_samples = 16;
constexpr float largest_radiance = 60000.0F;

/// Radiance at which the tone maps have taken most of the colour, and at which they have taken all.
constexpr float washed_out = 3.0F;
constexpr float burnt_white = 20.0F;
constexpr float nearly_black = 0.02F;

float brightness(std::span<const float> rgba) {
    return std::max({rgba[0], rgba[1], rgba[2]});
}

/// The quantile: the value that this share of them do not exceed.
float quantile(std::vector<float>& values, double share) {
    const auto at = values.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

/// Rounded, so that a user can give the recorded value as --exposure and get the same picture.
float with_two_digits(double value) {
    const double unit = std::pow(10.0, std::floor(std::log10(value)) - 1);
    return static_cast<float>(std::round(value / unit) * unit);
}

}  // namespace

bool ExposureMeter::is_needed(const scene::DrawState& state, const Look& look) {
    const auto is_bright = [](const Material& material) {
        return material.emissive_strength * std::max({material.emissive.r, material.emissive.g, material.emissive.b}) >
               2.0F;
    };
    // Under this much sunlight, a white matte surface stays below `washed_out`.
    constexpr float mild_lux = 6.0F;
    float lux = 0.0F;
    for (const WorldLight& sun : suns_of(look)) {
        lux += sun.strength();
    }
    for (const scene::PlacedLight& placed : state.lights.items()) {
        const Light& light = placed.light;
        const float strength = light.intensity * std::max({light.color.r, light.color.g, light.color.b});
        lux += light.type == LightType::Directional || strength == 0 ? strength : 2 * mild_lux;
    }
    return look.trace.samples > 0 || lux > mild_lux || look.environment.image() ||
           std::ranges::any_of(state.materials.items(), is_bright);
}

ExposureMeter::ExposureMeter(const scene::DrawState& state, Size picture, const Look& look)
    : size_(picture_size({.aspect = static_cast<float>(picture.width) / static_cast<float>(picture.height)},
                         longer_side)),
      look_(look),
      has_lights_(state.lights.size() > 0 || look.environment.image() || look.has_sun()) {
    look_.exposure = 1.0F;
    look_.background = Background::Transparent;
    look_.edges.enabled = look_.wireframe = look_.grid = false;
    look_.style = std::min(look_.style, DrawingStyle::Clay);
    look_.highlight.width = 0.0F;
    look_.trace = {.samples = look.trace.samples > 0 ? traced_samples : 0, .denoise = false};
    look_.ground.enabled = false;
    look_.white_balance = Look().white_balance;
}

std::optional<float> ExposureMeter::read(std::span<const float> radiance) {
    std::vector<float> levels;
    for (size_t at = 0; at < radiance.size(); at += 4) {
        if (const float alpha = radiance[at + 3]; alpha > 0.25F) {
            levels.push_back(std::fmin(brightness(radiance.subspan(at)) / alpha, largest_radiance) / *look_.exposure);
        }
    }
    saw_anything_ = !levels.empty();
    if (!saw_anything_) {
        return 1.0F;
    }
    // What is brighter than this is a highlight or a lamp, and may be white.
    const float bright = quantile(levels, 0.93);
    if (bright >= largest_radiance && look_.exposure == 1.0F) {
        look_.exposure = 1.0F / largest_radiance;
        return {};
    }
    // A part that glows is meant to be white, so without lights it takes much of the picture to change the exposure.
    if (quantile(levels, 0.7) > washed_out || (has_lights_ && bright > burnt_white)) {
        return with_two_digits(0.9 / bright);
    }
    return look_.trace.samples > 0 ? raised_if_dark(radiance) : 1.0F;
}

// In a dark room few paths find the light, so blocks of pixels are averaged.
float ExposureMeter::raised_if_dark(std::span<const float> radiance) const {
    constexpr size_t block = 6;
    constexpr size_t blocks_across = longer_side / block;
    std::vector<Vec2> sums(blocks_across * blocks_across, Vec2(0.0F));
    for (size_t pixel = 0; pixel < radiance.size() / 4; ++pixel) {
        const std::span<const float> rgba = radiance.subspan(4 * pixel, 4);
        sums[pixel / size_.width / block * blocks_across + pixel % size_.width / block] +=
            Vec2(brightness(rgba), rgba[3]);
    }
    std::vector<float> levels;
    for (const Vec2& sum : sums) {
        if (sum.y > 1.0F) {
            levels.push_back(sum.x / sum.y);
        }
    }
    const float typical = levels.empty() ? 0.0F : quantile(levels, 0.7);
    return typical > 0.0F && typical < nearly_black ? with_two_digits(std::min(0.3 / typical, 10000.0)) : 1.0F;
}

MeteredView MeteredView::of(const scene::DrawState& state, const Camera& camera, Size size, const Look& look) {
    return {.pose = {camera.position, camera.rotation},
            .lens = camera.lens,
            .size = {size.width, size.height},
            .planes = look.section.planes,
            .scene_pose = scene::PoseVersion::of(state),
            .scene_versions = {state.objects.version(), state.materials.version(), state.reflagged.version()}};
}

ExposureMemory::Reading& ExposureMemory::of(const Scene& scene, const std::shared_ptr<const scene::DrawState>& state,
                                            const Look& look) {
    const std::vector<ModelId> models = scene.models();
    decltype(Entry::lighting) lighting(models.empty() ? ModelId() : models.front(),
                                       state->lights.size() + (look.sun ? 1 : 0), look.environment);
    entries_.remove_if([&](const Entry& each) {
        return each.state.expired() || (each.state.lock() == state && each.lighting != lighting);
    });
    const auto found = std::ranges::find_if(entries_, [&](const Entry& each) { return each.state.lock() == state; });
    if (found == entries_.end()) {
        entries_.push_front({state, std::move(lighting)});
        entries_.resize(std::min(entries_.size(), SceneCache::max_scenes));
    } else {
        entries_.splice(entries_.begin(), entries_, found);
    }
    return entries_.front().readings[look.trace.samples > 0 ? 1 : 0];
}

}  // namespace bindery::render
