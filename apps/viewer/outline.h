#pragma once

#include <bindery/scene.h>

#include <optional>
#include <string>
#include <vector>

namespace bindery::app {

/// A scene's nodes as the rows of a list that folds and can be searched. A host shows only the rows in sight, so its
/// frames cost the same for any number of nodes. The scene must outlive it.
class Outline {
public:
    struct Row {
        NodeId node;  ///< Empty for the heading of a group.
        uint32_t depth = 0;
        bool folds = false;
        bool open = false;
    };

    explicit Outline(const Scene& scene);

    /// Call it when nodes have come or gone. It keeps the folds and the search.
    void rebuild();
    /// The listed node that has this index; empty if there is none.
    NodeId node_with(uint32_t index) const;

    size_t node_count() const { return entries_.size(); }
    size_t row_count() const { return rows_.size(); }
    Row row(size_t index) const;
    /// The node's class and name, or else its number.
    std::string label(NodeId node) const;
    std::string row_label(size_t index) const;
    /// The row's node, or those of its group.
    std::vector<NodeId> row_nodes(size_t index) const;

    void toggle(NodeId node);
    void toggle_row(size_t index);
    /// In place of the tree, lists the nodes that have a property under a heading for each value. The key is as for
    /// Parts::color_by, and an empty one brings the tree back.
    void group_by(const std::string& key);
    const std::string& group_key() const { return group_key_; }
    /// Those of "storey" and "class" that some node has.
    const std::vector<std::string>& usual_group_keys() const;
    /// Lists the nodes that have every word in their name or their extras, with no folds. Those that have them
    /// in their label come first. No word lists the tree.
    void search(std::string_view words);
    const std::string& search_words() const { return words_; }
    /// Empty unless there is a search.
    std::vector<NodeId> matches() const;
    /// Opens the node's ancestors and returns its row, unless the search leaves it out.
    std::optional<size_t> reveal(NodeId node);

private:
    struct Entry {
        NodeId node;
        uint32_t depth = 0;
        uint32_t end = 0;  ///< Of its subtree, which follows it.
        bool open = false;
    };

    struct Group {
        std::string value;
        std::vector<uint32_t> entries;
        bool open = false;
    };

    /// Set in a row that is the heading of the group with the other bits.
    static constexpr uint32_t heading = 1U << 31U;

    void list_groups();
    void list_rows();
    void list_matches();

    const Scene& scene_;
    std::vector<Entry> entries_;
    std::vector<uint32_t> entry_of_;  ///< By node index.
    std::vector<uint32_t> rows_;
    std::string group_key_;
    std::vector<Group> groups_;
    mutable std::optional<std::vector<std::string>> usual_group_keys_;
    std::string words_;
    bool searching_ = false;
};

}  // namespace bindery::app
