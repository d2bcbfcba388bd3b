#pragma once

#include "asset/gltf/source.h"
#include "asset/model.h"

namespace bindery::asset {

/// Until `read_images` has run, the textures refer to images by the file's indices.
std::vector<Material> read_materials(const Lists& lists);

/// Opens the images that the model's materials use, each once, and points the materials at them.
/// `file` is the model's name, for errors that come when they are decoded, and `file_bytes` its size.
void read_images(const Lists& lists, const Binary& binary, Resources& resources, const std::string& file,
                 uint64_t file_bytes, Model& model);

}  // namespace bindery::asset
