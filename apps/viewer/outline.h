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
        NodeId node;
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
    /// The node's name, or else its number.
    std::string label(NodeId node) const;

    void toggle(NodeId node);
    /// Lists the nodes that have every word in their name or their extras, with no folds. No word lists the tree.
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

    void list_rows();
    void list_matches();

    const Scene& scene_;
    std::vector<Entry> entries_;
    std::vector<uint32_t> entry_of_;  ///< By node index.
    std::vector<uint32_t> rows_;
    std::string words_;
    bool searching_ = false;
};

}  // namespace bindery::app
