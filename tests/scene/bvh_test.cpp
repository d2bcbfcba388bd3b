#include <gtest/gtest.h>

#include <random>

#include "scene/bvh/build.h"

namespace bindery::test {
namespace {

/// In proportion to the boxes that a random ray tests, as a ray enters a box in proportion to its area.
double box_tests(const scene::Row* node) {
    double tests = 0.0;
    if (!scene::bvh::is_leaf(node)) {
        scene::bvh::for_each_child(
            node, [&](const scene::Row* child) { tests += scene::bvh::box_of(node).area() + box_tests(child); });
    }
    return tests;
}

// Splitting by centres alone takes nearly twice as many tests as a tree for each direction.
TEST(Bvh, PipesAlongThreeAxesCostNoMoreThanATreeForEachAxis) {
    std::mt19937 random(4);
    std::uniform_real_distribution place(0.0F, 100.0F);
    std::vector<scene::bvh::Item> all;
    double apart = 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<scene::bvh::Item> pipes(4000);
        for (scene::bvh::Item& pipe : pipes) {
            const Vec4 low{place(random), place(random), place(random), 0.0F};
            pipe.box = {low, low + Vec4(0.1F, 0.1F, 0.1F, 0.0F)};
            pipe.box.high[axis] += 30.0F;
            all.push_back(pipe);
        }
        apart += box_tests(scene::bvh::build_tree(pipes, {}).data());
    }
    EXPECT_LT(box_tests(scene::bvh::build_tree(all, {}).data()), 1.05 * apart);
}

}  // namespace
}  // namespace bindery::test
