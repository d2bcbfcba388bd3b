#pragma once

#include "render/frame_graph.h"

namespace bindery::render {

/// Adds views to a frame that has been set up, for as long as they can be drawn from its upload of the scene. In a
/// multiview graph, a view gets copies of the instances that have changed since.
class ViewGatherer {
public:
    /// Call it before the scene changes. `may_move` says that the graph is a multiview one, and that the scene may.
    ViewGatherer(FrameGraph& graph, const scene::DrawState& state, bool may_move);

    /// For the published scene as it is now. Returns false if the view needs a frame of its own.
    bool add(const Viewpoint& camera);
    /// `labels` are needed for a frame that shows one object alone.
    void upload(const scene::InstanceLabels* labels);

private:
    /// What no view of a frame may change.
    using Versions = std::tuple<std::array<uint64_t, 10>, double>;
    /// What depends on an instance besides the objects at it.
    enum class Role : uint8_t { None, Joint, Light };

    Versions versions() const;
    bool follow_instances();

    FrameGraph& graph_;
    const scene::DrawState& state_;
    Versions versions_;
    uint64_t instances_seen_;
    uint64_t flags_seen_;
    /// These three are empty unless instances may differ between views.
    std::vector<scene::Instance> uploaded_;
    std::vector<Role> roles_;
    std::vector<uint32_t> places_;  ///< In `varying_`, or `none`.
    std::vector<uint32_t> varying_;
    std::vector<scene::Instance> copies_;
};

}  // namespace bindery::render
