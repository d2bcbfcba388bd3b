#pragma once

#include <bindery/asset.h>

#include "asset/gltf/resources.h"
#include "asset/import/format.h"
#include "asset/import/gltf_writer.h"

namespace bindery::asset {

/// Converts a file with the program for its format, in a child process that has limits on its time and memory, or takes
/// the result from the cache. The child reads other files only through `resources`. Whatever happens to it is an Error.
GlbChunks run_importer(Format format, const Bytes& file, Resources& resources, const LoadOptions& options,
                       WarningLog& warnings);

}  // namespace bindery::asset
