#pragma once

// The arguments and results of the calls that draw many views; see docs/datasets.md.

#include <bindery/aov.h>
#include <bindery/handles.h>
#include <bindery/math.h>

#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace bindery {

/// One `Member<Scalar>` for each output. An array has the shape (views, height, width, channels), and holds what the
/// member of that name in Aovs does.
template <template <class> class Member>
struct ForEachOutput {
    Member<uint8_t> color{};   ///< Four channels, as an Image has them.
    Member<float> radiance{};  ///< Four, as Renderer::take_radiance has them. It excludes `color`.
    Member<float> depth{};
    Member<float> normal{};
    Member<uint8_t> albedo{};
    Member<uint32_t> id{};
    Member<uint32_t> object{};
    Member<float> position{};
    Member<float> camera_normal{};
    Member<float> flow{};  ///< That of the last view is 0.
};

template <class>
using OutputFlag = bool;
template <class Scalar>
using OutputVector = std::vector<Scalar>;
template <class Scalar>
using OutputSpan = std::span<Scalar>;

/// Which outputs are wanted.
using ViewOutputs = ForEachOutput<OutputFlag>;
/// Those that were not asked for are empty.
using ViewVectors = ForEachOutput<OutputVector>;
/// The caller's own memory to fill. Those that are not empty are wanted.
using ViewArrays = ForEachOutput<OutputSpan>;

/// Calls `visit(name, channels, member...)` for each output, with its member in each of the sets.
template <class Visit, class... Sets>
void for_each_output(const Visit& visit, Sets&... sets) {
    visit("color", size_t{4}, sets.color...);
    visit("radiance", size_t{4}, sets.radiance...);
    visit("depth", size_t{1}, sets.depth...);
    visit("normal", size_t{3}, sets.normal...);
    visit("albedo", size_t{4}, sets.albedo...);
    visit("id", size_t{1}, sets.id...);
    visit("object", size_t{1}, sets.object...);
    visit("position", size_t{3}, sets.position...);
    visit("camera_normal", size_t{3}, sets.camera_normal...);
    visit("flow", size_t{2}, sets.flow...);
}

inline ViewOutputs outputs_of(const AovSet& aovs, bool color = false, bool radiance = false) {
    return {color,   radiance,    aovs.depth,    aovs.normal,        aovs.albedo,
            aovs.id, aovs.object, aovs.position, aovs.camera_normal, aovs.flow};
}

inline AovSet aovs_of(const ViewOutputs& all) {
    return {all.depth, all.normal, all.albedo, all.id, all.object, all.position, all.camera_normal, all.flow};
}

/// Takes the arrays of a single view.
inline Aovs aovs_of(ViewVectors&& view, Size size) {
    return {size.width,
            size.height,
            std::move(view.depth),
            std::move(view.normal),
            view.albedo.empty() ? Image() : Image{size.width, size.height, std::move(view.albedo)},
            std::move(view.id),
            std::move(view.object),
            std::move(view.position),
            std::move(view.camera_normal),
            std::move(view.flow)};
}

/// Makes the wanted arrays large enough for this many pixels in all, and the others empty.
inline ViewArrays allocate(ViewVectors& views, const ViewOutputs& wanted, size_t pixels) {
    ViewArrays arrays;
    const auto resize = [&](const char*, size_t channels, bool is_wanted, auto& values, auto& array) {
        values.resize(is_wanted ? channels * pixels : 0);
        array = values;
    };
    for_each_output(resize, wanted, views, arrays);
    return arrays;
}

/// The part of each array that holds `count` views from `first` on.
inline ViewArrays slice(ViewArrays arrays, Size size, size_t first, size_t count = 1) {
    const auto cut = [&](const char*, size_t channels, auto& array) {
        const size_t length = array.empty() ? 0 : channels * size.pixels();
        array = array.subspan(first * length, count * length);
    };
    for_each_output(cut, arrays);
    return arrays;
}

/// How the scene differs from view to view.
struct ViewPoses {
    /// The next two lists are empty, or have an entry for each of these nodes in each view, view after view. The nodes
    /// are as before once the call returns.
    std::span<const NodeId> nodes;
    std::span<const Transform> transforms;  ///< Relative to the parents.
    std::span<const uint8_t> visible;
    /// Called before a view is drawn, in any order and perhaps more than once. It may edit the scene in any way, such
    /// as to animate it.
    std::function<void(size_t view)> before_view;

    bool empty() const { return nodes.empty() && !before_view; }
};

namespace render {
struct ViewsCall;
}

/// Views that are on their way into the caller's arrays. Once its last copy has gone, nothing more is written there.
struct PendingViews {
    std::shared_ptr<render::ViewsCall> call;
};

}  // namespace bindery
