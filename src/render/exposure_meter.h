#pragma once

#include <bindery/renderer.h>

#include <list>

#include "scene/pose.h"

namespace bindery::render {

/// Chooses an exposure from small linear pictures of a view. docs/framing.md gives the rules.
class ExposureMeter {
public:
    /// False if only the built-in studio and mild directional lights shine, which never burn a picture out.
    static bool is_needed(const scene::DrawState& state, const Look& look);

    ExposureMeter(const scene::DrawState& state, Size picture, const Look& look);

    /// What to draw for it, with Output::linear.
    Size size() const { return size_; }
    const Look& look() const { return look_; }
    /// Returns nothing if the picture was beyond the range of half floats, and must be drawn again with a new `look`.
    std::optional<float> read(std::span<const float> radiance);
    /// Whether the picture that was read shows anything to go by.
    bool saw_anything() const { return saw_anything_; }

private:
    float raised_if_dark(std::span<const float> radiance) const;

    Size size_;
    Look look_;
    bool has_lights_;
    bool saw_anything_ = false;
};

/// All that decides whether the meter's picture shows anything.
struct MeteredView {
    static MeteredView of(const scene::DrawState& state, const Camera& camera, Size size, const Look& look);
    bool operator==(const MeteredView&) const = default;

    std::tuple<DVec3, Quat> pose;
    Lens lens;
    std::pair<uint32_t, uint32_t> size;
    std::vector<SectionPlane> planes;
    scene::PoseVersion scene_pose;
    std::array<uint64_t, 3> scene_versions{};
};

/// Keeps a scene's automatic exposure, so that it does not change from view to view or from frame to frame.
class ExposureMemory {
public:
    struct Reading {
        std::optional<float> exposure;
        /// Until there is an exposure: the latest view in which the meter saw nothing. It is drawn at exposure 1.
        std::optional<MeteredView> empty_view;
    };

    /// Forgets it once the scene's oldest model goes, a light comes or goes, the environment changes, or as many others
    /// have been drawn as a renderer keeps. Rasterised and traced pictures have one each.
    Reading& of(const Scene& scene, const std::shared_ptr<const scene::DrawState>& state, const Look& look);

private:
    struct Entry {
        std::weak_ptr<const scene::DrawState> state;
        std::tuple<ModelId, size_t, std::optional<Environment>> lighting;
        std::array<Reading, 2> readings;
    };

    std::list<Entry> entries_;  ///< The latest first.
};

}  // namespace bindery::render
