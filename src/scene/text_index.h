#pragma once

#include "asset/model.h"

namespace bindery::scene {

/// The names and extras of a file's nodes as plain text in lower case, which all cores can scan at the speed of memory.
class TextIndex {
public:
    explicit TextIndex(const asset::Model& model);

    /// The file's nodes that have this text, in rising order. It must be folded, and not empty.
    std::vector<uint32_t> find(std::string_view wanted) const;

private:
    struct Part {
        std::string text;          ///< Each name, key and value ends with a zero byte.
        std::vector<size_t> ends;  ///< Of each node's.
    };

    std::vector<Part> parts_;
};

}  // namespace bindery::scene
