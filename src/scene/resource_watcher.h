#pragma once

#include <map>

#include "scene/draw_state.h"

namespace bindery::scene {

/// Tells a reader of a DrawState which resources were removed, so that it can drop what it derived from them.
class ResourceWatcher {
public:
    /// Calls `forget(ranges)` for each entry that was removed since the last call. Call it before reading the arrays,
    /// whose slots another model may have reused. The state must be published.
    template <class Forget>
    void catch_up(const DrawState& state, const Forget& forget) {
        known_.resize(state.resource_ranges.size());
        state.resource_ranges.for_each_changed_index(seen_, [&](size_t i) {
            if (known_[i].serial != none && known_[i].serial != state.resource_ranges[i].serial) {
                forget(known_[i]);
                if (has_model_geometry(known_[i])) {
                    by_end_.erase(known_[i].geometries.end());
                }
            }
        });
        state.resource_ranges.for_each_changed_index(seen_, [&](size_t i) {
            known_[i] = state.resource_ranges[i];
            if (has_model_geometry(known_[i])) {
                by_end_[known_[i].geometries.end()] = i;
            }
        });
        seen_ = state.resource_ranges.version();
    }

    /// The same, and `forget` is also called for each geometry whose vertices were updated.
    template <class Forget>
    void catch_up_with_edits(const DrawState& state, const Forget& forget) {
        catch_up(state, forget);
        if (seen_edits_ == state.edit_version) {
            return;
        }
        for (const auto& [geometry, edits] : state.geometry_edits) {
            if (edits.version > seen_edits_) {
                forget(ResourceRanges{.geometries = {geometry, 1}});
            }
        }
        seen_edits_ = state.edit_version;
    }

    /// ResourceRanges::serial of the geometry's model, or `none` for one that was made in code.
    uint64_t model_of(uint32_t geometry) const {
        const auto next = by_end_.upper_bound(geometry);
        const bool is_held = next != by_end_.end() && known_[next->second].geometries.contains(geometry);
        return is_held ? known_[next->second].serial : none;
    }

private:
    static bool has_model_geometry(const ResourceRanges& ranges) {
        return ranges.is_model() && ranges.geometries.count > 0;
    }

    std::vector<ResourceRanges> known_;
    std::map<uint32_t, size_t> by_end_;  ///< Indices into `known_`, by the end of their geometries.
    uint64_t seen_ = 0;
    uint64_t seen_edits_ = 0;
};

}  // namespace bindery::scene
