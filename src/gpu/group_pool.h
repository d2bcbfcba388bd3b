#pragma once

#include <bindery/gpu/device.h>

#include <list>
#include <mutex>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

#include "gpu/support.h"

namespace bindery::gpu {

/// Bind groups, found by their layout and the addresses of their resources. Safe on any thread.
///
/// It has no size to tune. A fixed one would evict every group just before its turn in a frame that needs one more, so
/// groups leave by age instead, least recently used first.
class GroupPool {
public:
    /// This many groups stay however long they go unused.
    static constexpr size_t kept_groups = 1024;
    /// Beyond those, a group leaves after this many frames without a use.
    static constexpr uint64_t kept_frames = 64;

    /// Null on a miss.
    WGPUBindGroup find(WGPUBindGroupLayout layout, std::span<const Binding> resources);
    /// Returns the group that the pool now has for this key.
    WGPUBindGroup add(WGPUBindGroupLayout layout, std::span<const Binding> resources, BindGroup group);
    /// Drops every group that names the resource.
    void forget(const void* resource);
    /// Ends a frame.
    void trim();

    void add_counts(Counters& counters);

private:
    /// Looks at resources that someone else holds, so that a look-up copies nothing.
    struct Key {
        WGPUBindGroupLayout layout;
        std::span<const Binding> resources;

        bool operator==(const Key& other) const;
    };
    struct KeyHash {
        size_t operator()(const Key& key) const;
    };
    struct Entry {
        WGPUBindGroupLayout layout;
        std::vector<Binding> resources;
        BindGroup group;
        uint64_t last_frame;
    };
    struct Resource {
        /// While a group names it, no other resource can take its address.
        std::variant<OwnedBuffer, OwnedView, OwnedSampler> held;
        std::unordered_set<const Entry*> entries;
    };

    void erase(const Entry& entry);

    std::mutex mutex_;
    std::list<Entry> entries_;  // least recently used first
    std::unordered_map<Key, std::list<Entry>::iterator, KeyHash> index_;
    std::unordered_map<const void*, Resource> resources_;
    uint64_t frame_ = 0;
    uint64_t hits_ = 0;
    uint64_t evictions_ = 0;
};

}  // namespace bindery::gpu
