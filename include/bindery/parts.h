#pragma once

#include <bindery/request.h>

#include <unordered_map>

namespace bindery {

using Rgb = std::array<uint8_t, 3>;

/// One colour of `Parts::color_by`, and what it stands for.
struct LegendEntry {
    std::string label;
    Rgb color{};
    uint32_t count = 0;  ///< Of elements.

    bool operator==(const LegendEntry&) const = default;
};

/// A node's own value for a key of `Parts::color_by`.
std::optional<std::string> value_of(const Scene& scene, NodeId node, std::string_view key);

/// Selects, hides, isolates, colours and ghosts the nodes of a scene, and remembers enough to undo that. A query takes
/// constant time, and an edit takes time for the nodes that it concerns. The scene must outlive it.
class Parts {
public:
    using Nodes = std::span<const NodeId>;

    explicit Parts(Scene& scene) : scene_(scene) {}

    /// Grows with every edit.
    uint64_t revision() const { return revision_; }

    /// The nodes whose whole name or class fits any of the patterns, in which `*` is any text. A pattern that fits no
    /// name may be "#7", for node 7 of the first model's file, or "#1:7", for that of the second. Throws
    /// ErrorCode::NotFound for one that matches nothing, and names `setting` there.
    std::vector<NodeId> match(std::span<const std::string> patterns, std::string_view setting = "the pattern") const;
    /// Puts these patterns in the place of `earlier` ones. If it throws, nothing has changed.
    void apply(const PartPatterns& patterns, const PartPatterns& earlier = {});
    /// Patterns that give a fresh scene this state. Sets `is_exact` to false if patterns cannot say all of it.
    PartPatterns patterns(bool& is_exact) const;

    /// The selection is what the scene highlights.
    const std::vector<NodeId>& selection() const { return selection_; }
    /// The last to be selected, if any is.
    NodeId current() const { return selection_.empty() ? NodeId() : selection_.back(); }
    bool is_selected(NodeId node) const { return scene_.style(node).highlighted; }
    void select(const std::vector<NodeId>& nodes);
    /// As a click does. With `extends`, the node joins the selection or leaves it. An empty id is the background.
    void click(NodeId node, bool extends = false);

    /// False if it is itself hidden, or lies outside what is isolated.
    bool visible(NodeId node) const;
    /// A node that is shown joins those that are isolated.
    void set_visible(Nodes nodes, bool visible);
    /// Shows these and what is below them, and no other mesh.
    void isolate(Nodes nodes);
    /// Undoes the two above; what the file hides stays hidden.
    void show_all();
    bool hides_any() const { return !first_visibility_.empty() || isolated_; }

    /// The node's own, not one that it inherits.
    std::optional<Rgb> color(NodeId node) const;
    /// Nodes below that have a colour of their own keep it, unless this removes the colour.
    void set_color(Nodes nodes, std::optional<Rgb> color, StyleScope scope);
    /// Replaces all colours with one for each value of a property, among what is drawn. Many different numbers get a
    /// ramp. What has no value, of its own or above it, is grey. Throws ErrorCode::NotFound if nothing has one, and
    /// has then changed nothing. Without a key, it takes the colours away.
    void color_by(const std::optional<std::string>& key);
    const std::optional<std::string>& color_key() const { return color_key_; }
    const std::vector<LegendEntry>& legend() const { return legend_; }
    /// See Scene::explode.
    void explode(double factor);
    double explosion() const { return explosion_; }
    bool ghosted(NodeId node) const { return scene_.style(node, StyleScope::Node).ghosted; }
    void set_ghosted(Nodes nodes, bool ghosted, StyleScope scope);
    /// Leaves only these, and what is below them, solid.
    void ghost_others(Nodes nodes);
    /// Takes away every colour and all ghosting.
    void clear_styles();

    /// Forgets the nodes that the scene no longer has.
    void prune();

private:
    template <class Change>
    void restyle(Nodes nodes, StyleScope scope, const Change& change);
    std::vector<NodeId> with_all_below(Nodes tops) const;
    void change_visibility(NodeId node, bool visible);
    void apply_isolation();

    Scene& scene_;
    uint64_t revision_ = 0;
    std::vector<NodeId> selection_;
    std::unordered_map<uint32_t, std::pair<NodeId, bool>> first_visibility_;  ///< By node index.
    std::optional<std::vector<NodeId>> isolated_;
    std::optional<std::string> color_key_;
    std::vector<LegendEntry> legend_;
    std::unordered_map<uint32_t, Rgb> colors_by_key_;  ///< By node index.
    double explosion_ = 0.0;
    std::vector<bool> kept_;  ///< By node index: those that are isolated, and all above and below them.
};

}  // namespace bindery
