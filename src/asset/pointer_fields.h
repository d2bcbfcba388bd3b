#pragma once

// Where the values of a KHR_animation_pointer channel go. `field` is Channel::field, and `value` holds
// Channel::components floats.

#include <bindery/camera.h>
#include <bindery/light.h>
#include <bindery/material.h>

#include <span>

namespace bindery::asset {

void set_field(Material& material, uint32_t field, std::span<const float> value);
void set_field(Light& light, uint32_t field, std::span<const float> value);
void set_field(Lens& lens, uint32_t field, std::span<const float> value);

}  // namespace bindery::asset
