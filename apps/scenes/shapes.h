#pragma once

#include <bindery/scene.h>

#include <numbers>

namespace bindery::scenes {

inline constexpr float pi = std::numbers::pi_v<float>;

/// A node that gathers others under a name.
struct Group {
    Group(Scene& owner, std::string name, NodeId parent = {})
        : scene(owner), node(owner.add_node({.name = std::move(name), .parent = parent})) {}

    void put(std::string name, MeshPart part, const Transform& transform = {}) const {
        scene.add_node({std::move(name), node, transform, scene.add_mesh({std::move(part)})});
    }

    Scene& scene;
    NodeId node;
};

/// Turns a profile of (radius, height) points about +Y, through angles that count from +Z towards +X. The surface
/// faces outwards where the profile runs down, and a repeated point makes a sharp edge. `u` goes round; `v` is the
/// share of the profile's length.
MeshPart lathe(const std::vector<Vec2>& profile, int segments, MaterialId material, Vec2 angles = {-pi, pi});

/// Profiles for `lathe`.
std::vector<Vec2> sphere_profile(int rings);
/// A closed loop around a rectangle whose corners are cut by `bevel`.
std::vector<Vec2> box_profile(Vec2 low, Vec2 high, float bevel);

/// Faces up, and its texture is the square around it.
MeshPart disc(float radius, MaterialId material);

/// An upright book on the origin, with its spine there and facing +Z. The spine has the middle `spine_share` of `u`.
inline constexpr float spine_share = 0.75F;
std::vector<MeshPart> book(Vec3 size, MaterialId cover, MaterialId pages);

}  // namespace bindery::scenes
