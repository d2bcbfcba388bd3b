#pragma once

#include <bindery/math.h>

#include <functional>
#include <span>
#include <vector>

namespace bindery::scene {

/// The union of the boxes of many blocks. A block is in doubt once some of it has been hidden or shown, and need not be
/// measured again while even the whole of it lies within the rest.
class BoxTree {
public:
    struct Block {
        Bounds shown;
        Bounds all;  ///< With what is hidden.
    };

    void resize(size_t blocks);
    /// A block past the end is passed over.
    void doubt(uint32_t block);
    void doubt_all();
    /// Takes these blocks, which are in rising order, from `measure_block`, on all cores, and updates `total`.
    void measure(std::span<const uint32_t> blocks, size_t grain, const std::function<Block(uint32_t)>& measure_block);

    /// Of the blocks that are not in doubt.
    const Bounds& total() const { return total_; }
    /// The blocks in doubt that reach outside `total`, in rising order.
    std::vector<uint32_t> in_question() const;
    /// Of those, the one that reaches farthest on each side, in rising order.
    std::vector<uint32_t> outermost() const;

private:
    struct Group {
        Bounds certain;
        Bounds doubted;
        bool is_stale = false;
    };

    void touch(uint32_t block);
    size_t end_of(size_t group) const;

    /// By block. They lie apart, as a frame in which things only move reads just the first.
    std::vector<Bounds> shown_;
    std::vector<Bounds> all_;
    std::vector<uint8_t> doubted_;
    std::vector<Group> groups_;
    Bounds total_;
    bool is_stale_ = false;
};

}  // namespace bindery::scene
