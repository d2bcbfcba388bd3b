#pragma once

// The picture that `bindery render` draws without a model: a library in which no two books or marbles share a
// texture. It is built with the public API alone.

#include <bindery/look.h>
#include <bindery/scene.h>

namespace bindery::scenes {

Scene showcase();
Camera showcase_camera();
Look showcase_look();

}  // namespace bindery::scenes
