#pragma once

#include <glm/gtc/color_space.hpp>

#include "render/core/viewpoint.h"
#include "render/white_balance.h"

namespace bindery::render {

static_assert(static_cast<uint32_t>(ToneMap::Agx) == wgsl::tone_map_agx);
static_assert(static_cast<uint32_t>(Background::Color) == wgsl::background_color);

inline Vec3 linear_color(const std::array<uint8_t, 3>& srgb) {
    return glm::convertSRGBToLinear(DVec3(srgb[0], srgb[1], srgb[2]) / 255.0);
}

/// What the look says of a frame. Passes fill in the rest.
inline wgsl::Frame uniform_of(const Look& look, const Output& output) {
    return {.exposure = look.exposure.value_or(1.0F),
            .tone_map = static_cast<uint32_t>(look.tone_map),
            .background = static_cast<uint32_t>(look.background),
            .background_color = linear_color(look.background_color),
            .target_kind = output.linear ? wgsl::target_radiance : wgsl::target_picture,
            .white_balance = Mat4(white_balance(look.white_balance)),
            .cap_color = linear_color(look.section.cap_color),
            .edge_color = linear_color(look.edges.color),
            .highlight_color = linear_color(look.highlight.color)};
}

inline wgsl::Frame with_camera(wgsl::Frame frame, const Viewpoint& camera) {
    frame.right = camera.axes[0];
    frame.up = camera.axes[1];
    frame.back = camera.axes[2];
    frame.lens_slope = camera.slope;
    frame.lens_offset = camera.offset;
    frame.lens_shift = camera.shift;
    return frame;
}

}  // namespace bindery::render
