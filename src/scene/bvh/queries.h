#pragma once

// Searches of the hierarchy on the CPU, in doubles. They build the bottom trees that they reach.

#include <bindery/ray.h>

#include "scene/bvh/top_level.h"

namespace bindery::scene::bvh {

struct ObjectHit {
    uint32_t object = none;
    Hit hit;  ///< Without its node.
};

struct Searchable {
    const DrawState& state;
    const Bvh& bvh;
    TopLevel& top;
};

std::optional<ObjectHit> cast_ray(const Searchable& scene, const Ray& ray);
std::optional<ObjectHit> find_nearest(const Searchable& scene, const DVec3& point, double reach);

}  // namespace bindery::scene::bvh
