#pragma once

// The picture that `bindery render` draws without a model: a library in which no two books or marbles share a
// texture. It is built with the public API alone.

#include <bindery/look.h>
#include <bindery/scene.h>

namespace bindery::showcase {

Scene make_scene();
Camera camera();
Look look();

}  // namespace bindery::showcase
