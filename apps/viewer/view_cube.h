#pragma once

#include "shell/widgets.h"
#include "viewer/scene_editor.h"

namespace bindery::app {

/// A cube that turns with the view, at the top right of the area. A click on a face looks from that side.
void draw_view_cube(SceneEditor& editor, const ui::Rect& area);

}  // namespace bindery::app
