#include "gpu/group_pool.h"

#include <bit>

namespace bindery::gpu {
namespace {

std::variant<OwnedBuffer, OwnedView, OwnedSampler> hold(const Binding& binding) {
    if (binding.type == Binding::Type::Range) {
        return OwnedBuffer::retain(static_cast<WGPUBuffer>(binding.resource));
    }
    if (binding.type == Binding::Type::View) {
        return OwnedView::retain(static_cast<WGPUTextureView>(binding.resource));
    }
    return OwnedSampler::retain(static_cast<WGPUSampler>(binding.resource));
}

}  // namespace

bool GroupPool::Key::operator==(const Key& other) const {
    return layout == other.layout && std::ranges::equal(resources, other.resources);
}

size_t GroupPool::KeyHash::operator()(const Key& key) const {
    constexpr uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    uint64_t hash = reinterpret_cast<uintptr_t>(key.layout);
    for (const Binding& binding : key.resources) {
        const uint64_t word =
            reinterpret_cast<uintptr_t>(binding.resource) ^ std::rotl(binding.offset, 20) ^ std::rotl(binding.size, 44);
        hash = (std::rotl(hash, 26) ^ word) * golden_ratio;
    }
    return hash ^ (hash >> 32);
}

WGPUBindGroup GroupPool::find(WGPUBindGroupLayout layout, std::span<const Binding> resources) {
    const std::scoped_lock lock(mutex_);
    const Key key{layout, resources};
    auto entry = expected_;
    if (entry == entries_.end() || Key{entry->layout, entry->resources} != key) {
        const auto found = index_.find(key);
        if (found == index_.end()) {
            return nullptr;
        }
        entry = found->second;
    }
    if (entry->last_frame != frame_) {
        entry->last_frame = frame_;
        expected_ = std::next(entry);
        entries_.splice(entries_.end(), entries_, entry);
    }
    ++hits_;
    return entry->group;
}

WGPUBindGroup GroupPool::add(WGPUBindGroupLayout layout, std::span<const Binding> resources, BindGroup group) {
    const std::scoped_lock lock(mutex_);
    if (const auto raced = index_.find({layout, resources}); raced != index_.end()) {
        return raced->second->group;
    }
    const auto entry = entries_.insert(
        entries_.end(), {layout, {resources.begin(), resources.end(), &memory_}, std::move(group), frame_});
    index_.emplace(Key{layout, entry->resources}, entry);
    for (const Binding& binding : resources) {
        Resource& resource = resources_[binding.resource];
        if (resource.entries.empty()) {
            resource.held = hold(binding);
        }
        resource.entries.insert(&*entry);
    }
    return entry->group;
}

void GroupPool::erase(const Entry& entry) {
    for (const Binding& binding : entry.resources) {
        // A group may name one resource twice, and then it is already gone.
        const auto resource = resources_.find(binding.resource);
        if (resource != resources_.end() && resource->second.entries.erase(&entry) > 0 &&
            resource->second.entries.empty()) {
            resources_.erase(resource);
        }
    }
    const auto indexed = index_.find({entry.layout, entry.resources});
    const auto listed = indexed->second;
    index_.erase(indexed);
    expected_ = entries_.erase(listed);
    ++evictions_;
}

void GroupPool::forget(const void* resource) {
    const std::scoped_lock lock(mutex_);
    if (const auto forgotten = resources_.extract(resource)) {
        for (const Entry* entry : forgotten.mapped().entries) {
            erase(*entry);
        }
    }
}

void GroupPool::trim() {
    const std::scoped_lock lock(mutex_);
    ++frame_;
    while (entries_.size() > kept_groups && frame_ - entries_.front().last_frame > kept_frames) {
        erase(entries_.front());
    }
}

void GroupPool::add_counts(Counters& counters) {
    const std::scoped_lock lock(mutex_);
    counters.pool_hits += hits_;
    counters.pool_evictions += evictions_;
}

}  // namespace bindery::gpu
