#pragma once

// What the writers of pictures share.

#include <bindery/image.h>

namespace bindery::asset {

/// Throws ErrorCode::InvalidArgument for a value out of range.
void check_options(const SaveOptions& options);

std::vector<uint8_t> encode_webp(const Image& image, const SaveOptions& options);

}  // namespace bindery::asset
