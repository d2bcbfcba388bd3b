#pragma once

#include <unordered_map>

#include "scene/draw_state.h"

namespace bindery::scene {

/// Maintains DrawState::lights. A node has at most one.
class LightList {
public:
    explicit LightList(DrawState& state) : lights_(state.lights) {}

    void add(uint32_t slot, const Light& light) {
        entries_[slot] = lights_.size();
        lights_.push_back({light, slot});
    }

    std::optional<Light> at(uint32_t slot) const {
        const auto entry = entries_.find(slot);
        return entry == entries_.end() ? std::nullopt : std::optional(lights_[entry->second].light);
    }

    /// The last light takes its place.
    void remove(uint32_t slot) {
        const auto entry = entries_.find(slot);
        if (entry != entries_.end()) {
            const PlacedLight last = lights_[lights_.size() - 1];
            lights_.edit(entry->second) = last;
            lights_.fit(lights_.size() - 1);
            entries_.at(last.instance) = entry->second;
            entries_.erase(entry);
        }
    }

    /// Calls `change(light)` if the node still has one.
    template <class Change>
    void edit(uint32_t slot, const Change& change) {
        const auto entry = entries_.find(slot);
        if (entry != entries_.end()) {
            Light light = lights_[entry->second].light;
            change(light);
            if (light != lights_[entry->second].light) {
                lights_.edit(entry->second).light = light;
            }
        }
    }

private:
    decltype(DrawState::lights)& lights_;
    std::unordered_map<uint32_t, uint32_t> entries_;  ///< By slot.
};

}  // namespace bindery::scene
