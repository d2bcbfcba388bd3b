#pragma once

#include "render/scene/gpu_scene.h"

namespace bindery::render {

/// The GPU's copies of the scenes that a renderer drew last.
class SceneCache {
public:
    static constexpr size_t max_scenes = 4;

    /// Copies use this context's pipelines, and the latest has its texture budget.
    explicit SceneCache(Context& context) : context_(context) {}

    /// It is empty before the first scene.
    GpuScene& latest();
    /// Makes it the latest. Copies of scenes that have gone are freed, and so are the oldest of too many.
    GpuScene& of(const std::shared_ptr<const scene::DrawState>& state);
    /// Differs for each copy that has been the latest.
    uint64_t serial() const { return serial_; }
    Context& context() { return context_; }

private:
    struct Entry {
        std::unique_ptr<GpuScene> scene;
        TextureBudget budget;  ///< While it is not the latest.
    };

    Context& context_;
    std::vector<Entry> entries_;  ///< The latest first.
    uint64_t serial_ = 0;
};

}  // namespace bindery::render
