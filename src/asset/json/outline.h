#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace bindery::asset {

/// Consecutive elements of an array, with the commas between them.
struct Chunk {
    std::string_view text;
    size_t first = 0;  ///< The index of the first element.
    size_t count = 0;
};

struct ArrayOutline {
    std::string_view interior;  ///< All that lies between the brackets.
    std::vector<Chunk> chunks;
};

/// Finds the arrays that are members of a JSON text's root object, in order, and cuts them into chunks that can be
/// parsed side by side. Of a text with wrong syntax the result means nothing, but parsing it will fail.
/// Throws ErrorCode::LimitExceeded where the text nests too deeply for a recursive parser.
std::vector<ArrayOutline> outline_arrays(std::string_view json);

}  // namespace bindery::asset
