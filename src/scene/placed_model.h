#pragma once

#include "scene/clip.h"

namespace bindery::scene {

/// One model in a scene, with what it has to itself: its animation, lights and cameras.
class PlacedModel {
public:
    PlacedModel(const FileSlots& slots, Lot& its_lot, uint32_t its_root, Stage stage)
        : file(slots), lot(its_lot), root(its_root), stage_(std::move(stage)) {}
    PlacedModel(const PlacedModel&) = delete;
    PlacedModel& operator=(const PlacedModel&) = delete;

    /// `drawn` are the nodes of its chosen scene, in scene order.
    void add_lights_and_cameras(std::span<const uint32_t> drawn);

    /// As Scene's calls of these names.
    void animate(uint32_t animation, double seconds);
    Camera camera(uint32_t index);

    /// Call it when these nodes, which are in rising order, gain a child or are removed.
    void restructure(std::span<const uint32_t> slots);

    const FileSlots& file;
    Lot& lot;
    const uint32_t root;  ///< The added node that it hangs from, or `none`.

private:
    uint32_t camera_node(uint32_t camera);

    Stage stage_;
    std::vector<uint32_t> camera_nodes_;
    uint32_t playing_ = none;
    std::optional<Clip> clip_;
};

/// The names to find a model's things by, and to list as choices.
std::vector<std::string> animation_names(const asset::Model& model);
/// A node's name stands in for that of a camera that has none, or if it is the one that is `wanted`.
std::vector<std::string> camera_names(const asset::Model& model, std::string_view wanted);

}  // namespace bindery::scene
