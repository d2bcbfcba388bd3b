#pragma once

// Checks of the values that a caller passes. Each throws ErrorCode::InvalidArgument and names the field.

#include <bindery/light.h>
#include <bindery/material.h>

namespace bindery::scene {

void check_transform(const Transform& transform);
void check_light(const Light& light);
void check_material(const Material& material, size_t image_count);

/// For ids of things that are never removed, of which there are `count`.
void check_id(const char* kind, uint32_t index, uint32_t generation, size_t count);

template <class Tag>
uint32_t checked_id(const char* kind, Id<Tag> id, size_t count) {
    check_id(kind, id.index, id.generation, count);
    return id.index;
}

}  // namespace bindery::scene
