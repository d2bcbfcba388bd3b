#pragma once

// Describes materials and their textures, in the words of glTF.

#include <bindery/scene.h>

namespace bindery::app {

/// Its base colour, metalness and roughness, and whatever else is not the default.
std::vector<Property> inspect(const Material& material);

struct Thumbnail {
    Image picture;
    std::string caption;  ///< The texture's role, its image's full size, and its UV set unless that is the first.
};

/// Reduced by a whole factor, until neither side exceeds `side`.
Thumbnail inspect(const Scene& scene, const MaterialTexture& texture, uint32_t side);

}  // namespace bindery::app
