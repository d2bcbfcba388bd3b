#include "viewer/exhibit.h"

namespace bindery::app {

Exhibit::Exhibit(Stage stage, const Navigator& first_navigator)
    : stage_(std::move(stage)), navigator_(first_navigator) {
    reset_camera();
}

void Exhibit::advance(double seconds) {
    if (playback_.advance(seconds, stage_.scene)) {
        edited();
        if (camera_) {
            set_camera(*camera_);
        }
    }
}

Navigator& Exhibit::steer() {
    camera_.reset();
    return navigator_;
}

void Exhibit::set_camera(uint32_t camera) {
    navigator_.place(stage_.scene.camera(camera), stage_.scene.bounds());
    camera_ = camera;
}

void Exhibit::reset_camera() {
    if (stage_.own_camera) {
        steer().place(*stage_.own_camera, stage_.scene.bounds());
    } else {
        steer().reset(stage_.scene.bounds());
    }
}

void Exhibit::frame() {
    steer().frame(selection_bounds_.empty() ? stage_.scene.bounds() : selection_bounds_);
}

void Exhibit::set_variant(std::optional<uint32_t> variant) {
    stage_.scene.set_variant(variant);
    variant_ = variant;
    edited();
}

void Exhibit::select(NodeId node) {
    selection_ = node;
    selection_bounds_ = node ? stage_.scene.bounds(node) : Bounds();
}

void Exhibit::set_transform(NodeId node, const Transform& transform) {
    stage_.scene.set_transform(node, transform);
    edited();
}

void Exhibit::set_visible(NodeId node, bool visible) {
    change_visibility(node, visible);
    edited();
}

void Exhibit::isolate(NodeId node) {
    const Scene& scene = stage_.scene;
    for (NodeId kept = node; kept; kept = scene.parent(kept)) {
        const NodeId parent = scene.parent(kept);
        for (const NodeId sibling : parent ? scene.children(parent) : scene.roots()) {
            change_visibility(sibling, sibling == kept);
        }
    }
    edited();
}

void Exhibit::show_all() {
    for (const auto& [index, first] : std::exchange(first_visibility_, {})) {
        stage_.scene.set_visible(first.first, first.second);
    }
    edited();
}

void Exhibit::change_visibility(NodeId node, bool visible) {
    if (stage_.scene.visible(node) != visible) {
        stage_.scene.set_visible(node, visible);
        const auto [entry, is_new] = first_visibility_.try_emplace(node.index, node, !visible);
        if (entry->second.second == visible) {
            first_visibility_.erase(entry);
        }
    }
}

void Exhibit::edited() {
    revision_ = next_revision();
    select(selection_);
}

}  // namespace bindery::app
