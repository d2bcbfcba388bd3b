#pragma once

#include "shell/shell.h"
#include "viewer/inspector.h"
#include "viewer/scene_editor.h"

namespace bindery::app {

/// A menu of the selection's materials, and the properties and textures of the one that is chosen.
class MaterialPanel {
public:
    void draw(SceneEditor& editor, Host& host);

private:
    std::pair<const Scene*, MaterialId> chosen_;
    std::vector<Thumbnail> thumbnails_;
    uint64_t revision_ = 0;  ///< Names the thumbnails for the painter.
};

}  // namespace bindery::app
