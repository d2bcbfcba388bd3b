#include "asset/import/importer.h"

namespace bindery::asset {

GlbChunks run_importer(Format format, const Bytes& /*file*/, Resources& /*resources*/, const LoadOptions& /*options*/,
                       WarningLog& /*warnings*/) {
    fail(ErrorCode::NotGltf,
         "found a file in {} format, expected glTF, STL or PLY in a browser; `bindery convert FILE -o FILE.glb` makes "
         "one",
         format_name(format));
}

}  // namespace bindery::asset
