#pragma once

#include "scene/bvh/bvh.h"

namespace bindery::scene::bvh {

/// Its box is not empty, and lies within `farthest`.
struct Item {
    Box box;
    uint32_t id = 0;
};

struct LeafShape {
    uint32_t most_items = 1;
    uint32_t rows_each = 0;
};

/// One tree, or no rows for no items, built on all cores. The rows of an item are left for the caller to fill, but for
/// the id in the first. Equal items give equal rows.
std::vector<Row> build_tree(std::span<Item> items, const LeafShape& shape);

}  // namespace bindery::scene::bvh
