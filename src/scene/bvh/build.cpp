// Top-down construction by the binned surface area heuristic (Wald, "On fast Construction of SAH-based Bounding Volume
// Hierarchies", 2007). A node that most rays through its parent would enter is left out, and its children move up.
// Long items, such as pipes and beams, are also binned by their sizes, which sets apart those that lie along one axis.

#include "scene/bvh/build.h"

#include <array>
#include <cmath>
#include <glm/ext/vector_int4.hpp>

#include "base/parallel.h"

namespace bindery::scene::bvh {
namespace {

constexpr int most_bins = 16;
/// Beyond this depth nodes are split at the median, so no input makes a tree deeper than this plus 32.
constexpr uint32_t deepest_heuristic = 40;
/// The cost of a box test, relative to a primitive test.
constexpr double box_cost = 0.6;
/// Sizes are binned only where they differ by this share of the node's own, among this many items.
constexpr float least_size_spread = 0.3F;
constexpr size_t least_items_by_size = 8;
constexpr size_t scan_grain = 32768;
constexpr size_t least_job = 2048;

/// Adds every item to a copy of `empty`.
template <class Sum>
Sum gather(std::span<const Item> items, const Sum& empty) {
    const auto scan = [&](size_t begin, size_t end) {
        Sum part = empty;
        for (size_t i = begin; i < end; ++i) {
            part.add(items[i]);
        }
        return part;
    };
    const auto merge = [](Sum total, const Sum& part) {
        total.add(part);
        return total;
    };
    return parallel_reduce(items.size(), scan_grain, scan, merge);
}

Vec4 centre_of(const Item& item) {
    return item.box.centre();
}

Vec4 size_of(const Item& item) {
    return item.box.high - item.box.low;
}

struct Extent {
    Box boxes;
    Box centres;
    Box sizes;

    void add(const Item& item) {
        add(Extent{item.box, {centre_of(item), centre_of(item)}, {size_of(item), size_of(item)}});
    }
    void add(const Extent& other) {
        boxes.add(other.boxes);
        centres.add(other.centres);
        sizes.add(other.sizes);
    }
    bool has_long_items() const {
        return glm::any(glm::greaterThan(sizes.high - sizes.low, least_size_spread * (boxes.high - boxes.low)));
    }
};

struct Bin {
    Box box;
    uint32_t count = 0;

    void add(const Bin& other) {
        box.add(other.box);
        count += other.count;
    }
    double cost() const { return box.area() * count; }
};

struct Split {
    double cost = std::numeric_limits<double>::infinity();
    int axis = -1;
    int first_right = 0;
};

/// Items sorted by a key into equal slices of each axis.
template <Vec4 (*Key)(const Item&)>
class Bins {
public:
    Bins(const Box& keys, int count) : low_(keys.low), count_(count) {
        for (int axis = 0; axis < 3; ++axis) {
            const float scale = 0.999F * count / (keys.high[axis] - keys.low[axis]);
            scale_[axis] = std::isfinite(scale) ? scale : 0.0F;
        }
    }

    glm::ivec4 bin_of(const Item& item) const { return (Key(item) - low_) * scale_; }

    /// Reorders the items and returns how many go left.
    size_t partition(std::span<Item> items, const Split& split) const {
        const auto goes_left = [&](const Item& item) { return bin_of(item)[split.axis] < split.first_right; };
        return std::partition(items.begin(), items.end(), goes_left) - items.begin();
    }

    void add(const Item& item) {
        const glm::ivec4 at = bin_of(item);
        bins_[0][at.x].add({item.box, 1});
        bins_[1][at.y].add({item.box, 1});
        bins_[2][at.z].add({item.box, 1});
    }

    void add(const Bins& other) {
        for (int axis = 0; axis < 3; ++axis) {
            for (int bin = 0; bin < count_; ++bin) {
                bins_[axis][bin].add(other.bins_[axis][bin]);
            }
        }
    }

    /// Its axis is -1 if no split leaves items on both sides.
    Split best_split() const {
        Split best;
        for (int axis = 0; axis < 3; ++axis) {
            std::array<double, most_bins> right_costs{};
            Bin right;
            for (int bin = count_ - 1; bin > 0; --bin) {
                right.add(bins_[axis][bin]);
                right_costs[bin] = right.count > 0 ? right.cost() : Split().cost;
            }
            Bin left;
            for (int bin = 1; bin < count_; ++bin) {
                left.add(bins_[axis][bin - 1]);
                if (const double cost = left.cost() + right_costs[bin]; left.count > 0 && cost < best.cost) {
                    best = {cost, axis, bin};
                }
            }
        }
        return best;
    }

private:
    Vec4 low_;
    Vec4 scale_{0.0F};
    int count_;
    std::array<std::array<Bin, most_bins>, 3> bins_;
};

size_t split_at_median(std::span<Item> items, const Box& centres) {
    const Vec4 size = centres.high - centres.low;
    const int longer = size.x > size.y ? 0 : 1;
    const int axis = size[longer] > size.z ? longer : 2;
    const size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + half, {},
                             [&](const Item& item) { return item.box.centre()[axis]; });
    return half;
}

/// What a node needs to know of its ancestors.
struct Ancestry {
    uint32_t depth = 0;
    double kept_area = std::numeric_limits<double>::infinity();  ///< Of the nearest ancestor that was kept.
    uint32_t siblings = 1;                                       ///< An upper bound on that ancestor's children.
};

class Builder {
public:
    Builder(const LeafShape& shape, size_t count) : shape_(shape), job_size_(std::max(count / 64, least_job)) {}

    /// Reserves for the worst case. Memory pages that are never touched cost nothing.
    std::vector<Row> reserve_rows(size_t count) const {
        std::vector<Row> rows;
        rows.reserve(count * (shape_.rows_each + 2 * node_rows));
        return rows;
    }

    void add_subtree(std::span<Item> items, const Ancestry& above, std::vector<Row>& rows) const {
        const Extent extent = gather(items, Extent{});
        const size_t middle = divide(items, extent, above.depth);
        const double area = extent.boxes.area();
        if (middle > 0 && area > 0.5 * above.kept_area && above.siblings <= most_children / 2) {
            add_children(items, middle, {above.depth + 1, above.kept_area, 2 * above.siblings}, rows);
            return;
        }
        const size_t node = rows.size();
        rows.push_back({extent.boxes.low});
        rows.push_back({extent.boxes.high, middle > 0 ? interior : items.front().id});
        if (middle > 0) {
            add_children(items, middle, {above.depth + 1, area, 2}, rows);
        } else {
            add_items(items, rows);
        }
        rows[node].w = rows.size() - node;
    }

private:
    /// Reorders the items and returns how many go left; 0 if they make a leaf.
    size_t divide(std::span<Item> items, const Extent& extent, uint32_t depth) const {
        const bool fits = items.size() <= shape_.most_items;
        if (items.size() <= 2) {
            return fits ? 0 : 1;
        }
        if (depth >= deepest_heuristic) {
            return fits ? 0 : split_at_median(items, extent.centres);
        }
        const int count = std::min<size_t>(items.size(), most_bins);
        const auto bins = gather(items, Bins<centre_of>(extent.centres, count));
        const Split split = bins.best_split();
        const double area = extent.boxes.area();
        if (fits && items.size() * area <= split.cost + 2 * box_cost * area) {
            return 0;
        }
        if (items.size() >= least_items_by_size && extent.has_long_items()) {
            const auto by_size = gather(items, Bins<size_of>(extent.sizes, count));
            if (const Split other = by_size.best_split(); other.cost < split.cost) {
                return by_size.partition(items, other);
            }
        }
        return split.axis < 0 || area == 0.0 ? split_at_median(items, extent.centres) : bins.partition(items, split);
    }

    void add_children(std::span<Item> items, size_t middle, const Ancestry& above, std::vector<Row>& rows) const {
        if (items.size() <= job_size_) {
            add_subtree(items.first(middle), above, rows);
            add_subtree(items.subspan(middle), above, rows);
            return;
        }
        std::vector<Row> right = reserve_rows(items.size() - middle);
        parallel_invoke({[&] { add_subtree(items.first(middle), above, rows); },
                         [&] { add_subtree(items.subspan(middle), above, right); }});
        rows.insert(rows.end(), right.begin(), right.end());
    }

    void add_items(std::span<const Item> items, std::vector<Row>& rows) const {
        for (const Item& item : items) {
            for (uint32_t row = 0; row < shape_.rows_each; ++row) {
                rows.push_back({.w = row == 0 ? item.id : 0});
            }
        }
    }

    LeafShape shape_;
    size_t job_size_;
};

}  // namespace

Box Box::around(const Bounds& bounds, const DVec3& anchor) {
    if (bounds.empty()) {
        return {};
    }
    const DVec3 low = glm::clamp(bounds.min - anchor, -double{farthest}, double{farthest});
    const DVec3 high = glm::clamp(bounds.max - anchor, -double{farthest}, double{farthest});
    const DVec3 size = high - low;
    const DVec3 padding = 0x1p-22 * glm::max(-low, high) + 0x1p-20 * std::max({size.x, size.y, size.z});
    return {Vec4(low - padding, 0.0F), Vec4(high + padding, 0.0F)};
}

std::vector<Row> build_tree(std::span<Item> items, const LeafShape& shape) {
    const Builder builder(shape, items.size());
    std::vector<Row> rows = builder.reserve_rows(items.size());
    if (!items.empty()) {
        builder.add_subtree(items, {}, rows);
    }
    return rows;
}

}  // namespace bindery::scene::bvh
