#include "render/views/view_gatherer.h"

namespace bindery::render {
namespace {

constexpr uint32_t instance_rows = sizeof(scene::Instance) / RowTexture::row_bytes;
constexpr size_t most_copies = 1 << 20;

/// Shadow maps and the ground are drawn once for all views.
bool depends_on_pose(const FrameState& frame) {
    return (frame.lights.any && frame.look.shadows) || frame.look.ground.enabled || frame.look.grid;
}

uint32_t table_rows(const scene::DrawState& state) {
    return divide_up(state.instances.size(), 2U);
}

}  // namespace

ViewGatherer::ViewGatherer(FrameGraph& graph, const scene::DrawState& state, bool may_move)
    : graph_(graph),
      state_(state),
      versions_(versions()),
      instances_seen_(state.instances.version()),
      flags_seen_(state.reflagged.version()) {
    if (!may_move || depends_on_pose(graph.frame()) || !FrameGraph::can_batch(state, graph.frame().look)) {
        return;
    }
    uploaded_.assign(state.instances.items().begin(), state.instances.items().end());
    places_.assign(uploaded_.size(), scene::none);
    roles_.resize(uploaded_.size());
    for (const scene::Deformer& deformer : state.deformers) {
        for (const uint32_t joint : deformer.skin != nullptr ? deformer.skin->joints : std::span<const uint32_t>()) {
            // A removed model's skin may outlast its nodes.
            if (joint < roles_.size()) {
                roles_[joint] = Role::Joint;
            }
        }
    }
    for (const scene::PlacedLight& light : state.lights.items()) {
        roles_[light.instance] = Role::Light;
    }
}

ViewGatherer::Versions ViewGatherer::versions() const {
    return {{state_.resource_ranges.version(), state_.edit_version, state_.materials.version(),
             state_.morph_weights.version(), state_.lights.version(), state_.objects.version(),
             state_.decals.version() + state_.paint_images.version(), state_.emitters.version(), state_.styles,
             state_.instances.size()},
            state_.particle_time};
}

bool ViewGatherer::follow_instances() {
    const auto reflagged = state_.reflagged.since(std::exchange(flags_seen_, state_.reflagged.version()));
    const uint64_t seen = std::exchange(instances_seen_, state_.instances.version());
    if (!reflagged || uploaded_.empty()) {
        return reflagged && reflagged->empty() && seen == instances_seen_;
    }
    bool is_drawable = true;
    const auto follow = [&](size_t index) {
        const scene::Instance& now = state_.instances[index];
        if (now == uploaded_[index]) {
            return;
        }
        const bool has_moved =
            now.rows != uploaded_[index].rows || now.translation_rest != uploaded_[index].translation_rest;
        is_drawable &= roles_[index] == Role::None || (roles_[index] == Role::Joint && !has_moved);
        if (places_[index] == scene::none) {
            places_[index] = varying_.size();
            varying_.push_back(index);
        }
    };
    state_.instances.for_each_changed_index(seen, follow);
    std::ranges::for_each(*reflagged, follow);
    return is_drawable && copies_.size() + varying_.size() <= most_copies;
}

bool ViewGatherer::add(const Viewpoint& camera) {
    if (versions() != versions_ || !follow_instances()) {
        return false;
    }
    graph_.views().push_back({camera, static_cast<uint32_t>(table_rows(state_) + instance_rows * copies_.size()),
                              static_cast<uint32_t>(varying_.size())});
    for (const uint32_t index : varying_) {
        copies_.push_back(state_.instances[index]);
    }
    return true;
}

void ViewGatherer::upload(const scene::InstanceLabels* labels) {
    if (copies_.empty() && graph_.frame().only_object == 0) {
        return;
    }
    // The scene may have changed for a view that was not added.
    const size_t instances = std::get<0>(versions_).back();
    std::vector<glm::uvec4> table(divide_up(instances, 2U));
    for (size_t i = 0; i < instances; ++i) {
        const int first = i % 2 == 0 ? 0 : 2;
        table[i / 2][first] = places_.empty() ? scene::none : places_[i];
        table[i / 2][first + 1] = labels == nullptr ? 0 : labels->objects[i + 1];
    }
    RowTexture& rows = graph_.view_rows();
    rows.reserve(table.size() + instance_rows * copies_.size());
    rows.write(0, std::span(table));
    rows.write(table.size(), std::span(copies_));
}

}  // namespace bindery::render
