#pragma once

// The hall that Graffiti opens in. Its sunlight and lamps are baked into occlusion textures, which dim paint as they
// dim the walls, so it needs no punctual light and no shadow map.

#include <bindery/look.h>
#include <bindery/scene.h>

namespace bindery::scenes {

Scene gallery();
/// Where a visitor stands on entering.
Camera gallery_camera();
Look gallery_look();

}  // namespace bindery::scenes
