#pragma once

#include "shell/shell.h"
#include "viewer/viewer.h"

namespace bindery::app {

class ViewerPanels final : public Panels {
public:
    explicit ViewerPanels(Viewer& viewer) : viewer_(viewer) {}

    ui::Rect draw(Host& host) override;
    bool draw_dialogs(Host&) override { return false; }
    bool shortcut(const Input& key) override;
    std::span<const Control> controls() const override;
    std::vector<std::string> extensions() const override { return {".json", ".glb", ".gltf", ".hdr", ".exr"}; }

private:
    void draw_nodes();
    void draw_tree();
    void draw_node(const Outline::Row& row, NodeId& toggled);
    void draw_contents();
    void draw_look(Host& host);
    void draw_toolbar(Host& host);
    void draw_timeline();

    Viewer& viewer_;
    NodeId revealed_;  ///< The selection that the tree last scrolled to.
    bool wants_search_ = false;
};

}  // namespace bindery::app
