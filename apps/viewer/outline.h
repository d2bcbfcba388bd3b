#pragma once

#include <bindery/scene.h>

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace bindery::app {

/// A scene's nodes as the rows of a list that folds and can be searched. A host shows only the rows in sight, so its
/// frames cost the same for any number of nodes. The scene must outlive it, and keep its nodes.
class Outline {
public:
    struct Row {
        NodeId node;
        uint32_t depth = 0;
        bool folds = false;
        bool open = false;
    };

    explicit Outline(const Scene& scene);

    size_t node_count() const { return entries_.size(); }
    size_t row_count() const { return rows_.size(); }
    Row row(size_t index) const;
    /// The node's name, or else its number.
    std::string label(NodeId node) const;

    void toggle(NodeId node);
    /// Lists the matches, with no folds. An empty search lists the tree.
    void search(std::string_view words);
    const std::string& search_words() const { return words_; }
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

    const Scene& scene_;
    std::vector<Entry> entries_;
    std::unordered_map<uint32_t, uint32_t> entry_of_;  ///< By node index.
    std::vector<uint32_t> rows_;
    std::string words_;
    bool searching_ = false;
};

}  // namespace bindery::app
