#include "render/pass/pass.h"

namespace bindery::render {

gpu::UniformSlice FrameState::push(gpu::UniformArena& arena, const wgsl::Frame& first) const {
    if (uniforms.size() == 1) {
        return arena.push(first);
    }
    std::vector<wgsl::Frame> all = uniforms;
    all.front() = first;
    return arena.push_bytes(std::as_bytes(std::span(all)));
}

gpu::UniformSlice FrameState::push(gpu::UniformArena& arena, const wgsl::View& first) {
    view_uniforms.front() = first;
    for (size_t i = 0; i < batch.size(); ++i) {
        view_uniforms[i].first_own_row = batch[i].first_own_row;
        view_uniforms[i].own_instances = batch[i].own_instances;
    }
    view_uniforms.front().only_object = only_object;
    return arena.push_bytes(std::as_bytes(std::span(view_uniforms)));
}

}  // namespace bindery::render
