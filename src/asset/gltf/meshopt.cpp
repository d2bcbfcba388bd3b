#include "asset/gltf/meshopt.h"

#include <meshoptimizer.h>

#include <array>

namespace bindery::asset {

bool decode_meshopt(const CompressedView& compressed, std::byte* decoded) {
    using Decode = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
    constexpr std::array<Decode, 3> decoders{meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                             meshopt_decodeIndexSequence};
    constexpr std::array filters{meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp,
                                 meshopt_decodeFilterColor};
    const auto* encoded = reinterpret_cast<const unsigned char*>(compressed.encoded.data());
    if (decoders[static_cast<size_t>(compressed.mode)](decoded, compressed.count, compressed.stride, encoded,
                                                       compressed.encoded.size()) != 0) {
        return false;
    }
    if (compressed.filter != CompressedView::Filter::None) {
        filters[static_cast<size_t>(compressed.filter) - 1](decoded, compressed.count, compressed.stride);
    }
    return true;
}

}  // namespace bindery::asset
