#pragma once

// A process plant of 100,000 parts, each a node that can be selected, hidden and moved.

#include <bindery/look.h>
#include <bindery/scene.h>

namespace bindery::scenes {

Scene plant();
Camera plant_camera();
Look plant_look();

}  // namespace bindery::scenes
