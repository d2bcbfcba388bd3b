#pragma once

#include "asset/image/decoder.h"

namespace bindery::asset::ktx2 {

inline constexpr size_t uastc_block_bytes = 16;

/// Decodes on all cores. `blocks` holds every block of the picture, row by row.
void decode_uastc(ByteSpan blocks, ImageSize size, std::span<uint8_t> rgba);

}  // namespace bindery::asset::ktx2
