#pragma once

#include "asset/image/decoder.h"

namespace bindery::asset::ktx2 {

/// Decodes the largest level of a BasisLZ texture with `level_count` levels. A second slice, if the level has one, goes
/// to alpha.
void decode_etc1s(ByteSpan global_data, uint32_t level_count, ByteSpan level, ImageSize size, std::span<uint8_t> rgba);

}  // namespace bindery::asset::ktx2
