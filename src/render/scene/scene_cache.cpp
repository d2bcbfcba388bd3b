#include "render/scene/scene_cache.h"

namespace bindery::render {
namespace {

// For all but the latest scene. WebGPU does not say how much memory is free.
constexpr uint64_t most_idle_bytes = uint64_t{1} << 30;

}  // namespace

GpuScene& SceneCache::latest() {
    if (entries_.empty()) {
        entries_.push_back({std::make_unique<GpuScene>(context_)});
    }
    return *entries_.front().scene;
}

GpuScene& SceneCache::of(const std::shared_ptr<const scene::DrawState>& state) {
    if (!latest().accepts(state)) {
        ++serial_;
        TextureBudget& budget = context_.texture_budget;
        entries_.front().budget = budget;
        auto found = std::ranges::find_if(entries_, [&](const Entry& each) { return each.scene->accepts(state); });
        if (found == entries_.end()) {
            found = entries_.insert(found, {std::make_unique<GpuScene>(context_)});
        } else {
            found->budget.ceiling = budget.ceiling;
            budget = found->budget;
        }
        std::rotate(entries_.begin(), found, found + 1);
    }
    // Whoever sets a budget for images has none to spare.
    const size_t most = context_.options.texture_budget ? 1 : max_scenes;
    uint64_t idle_bytes = 0;
    for (size_t i = 1; i < entries_.size();) {
        GpuScene& scene = *entries_[i].scene;
        const uint64_t bytes = scene.buffer_bytes() + scene.materials().images().bytes();
        if (i < most && !scene.has_gone() && idle_bytes + bytes <= most_idle_bytes) {
            idle_bytes += bytes;
            ++i;
        } else {
            entries_.erase(entries_.begin() + static_cast<ptrdiff_t>(i));
        }
    }
    return latest();
}

}  // namespace bindery::render
