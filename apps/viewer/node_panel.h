#pragma once

#include "viewer/scene_editor.h"

namespace bindery::app {

/// The sidebar with the tree of nodes, its search, and the selection's properties and buttons.
class NodePanel {
public:
    void draw(SceneEditor& editor);
    void focus_search() { wants_search_ = true; }

private:
    void draw_search(SceneEditor& editor);
    void draw_tree(SceneEditor& editor);
    void draw_node(SceneEditor& editor, size_t index, std::optional<size_t>& toggled);
    void draw_buttons(Parts& parts);

    NodeId revealed_;             ///< The node that the tree last scrolled to.
    bool starts_at_top_ = false;  ///< For a new search, whose best matches come first.
    bool wants_search_ = false;
    bool styles_below_ = true;  ///< Colour and ghosting are for subtrees.
    Rgb color_{66, 135, 245};
};

}  // namespace bindery::app
