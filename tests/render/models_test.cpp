// Hiding, isolating, named views and several models, each against a file or a camera that needs none of them.

#include "stage.h"
#include "support/plant_history.h"

namespace bindery::test {
namespace {

const Shed left_shed{.name = "left", .seed = 1, .x = -4};
const Shed right_shed{.name = "right", .seed = 2, .x = 0.5};

class Plant : public OnEveryPath {
protected:
    static constexpr Size size{128, 64};

    /// Another renderer draws the twins, so that `renderer` keeps its scene and gets only the changes.
    static Renderer& twin_renderer() {
        static std::map<std::string, Renderer>& kept = *new std::map<std::string, Renderer>();
        return kept.try_emplace(GetParam().name, renderer().sibling()).first->second;
    }

    static testing::AssertionResult look_alike(const Scene& scene, const Scene& twin) {
        const Camera camera = Camera::look_at({1, 2, 9}, {0.25, 1.5, 0});
        const Look look{.shadows = false};
        const Image picture = renderer().render(scene, camera, size, look);
        const double decibels = psnr(picture, twin_renderer().render(twin, camera, size, look));
        // Lights may be summed in another order.
        return decibels > 65 ? testing::AssertionSuccess() : testing::AssertionFailure() << decibels << " dB";
    }

    static Scene file_of(const std::vector<Shed>& sheds) { return Scene(PlantFile(sheds).load()); }
};

TEST_P(Plant, AHiddenNodeEqualsTheFileWithoutIt) {
    Scene scene = file_of({left_shed, right_shed});
    Shed bare = left_shed;
    bare.without = {"wall", "door", "arm", "bolts"};
    EXPECT_FALSE(look_alike(scene, file_of({bare, right_shed})));

    const std::vector nodes{scene.find("left wall"), scene.find("left arm"), scene.find("left bolts")};
    scene.set_visible(nodes, false);
    EXPECT_TRUE(look_alike(scene, file_of({bare, right_shed})));
    scene.set_visible(nodes, true);
    EXPECT_TRUE(look_alike(scene, file_of({left_shed, right_shed})));
}

TEST_P(Plant, IsolatedNodesEqualTheFileWithOnlyTheirMeshesAndAllItsLights) {
    Scene scene = file_of({left_shed, right_shed});
    EXPECT_TRUE(look_alike(scene, file_of({left_shed, right_shed})));
    Shed door = left_shed;
    door.without = {"wall", "arm", "flag", "bolts", "lamp"};
    Shed wall = right_shed;
    wall.without = {"arm", "flag", "bolts", "lamp"};
    scene.isolate(std::vector{scene.find("left door"), scene.find("right wall")});
    EXPECT_TRUE(look_alike(scene, file_of({door, wall})));
    scene.end_isolation();
    EXPECT_TRUE(look_alike(scene, file_of({left_shed, right_shed})));
}

TEST_P(Plant, TwoModelsEqualOneMergedFile) {
    Scene scene = file_of({left_shed});
    Scene merged = file_of({left_shed, right_shed});
    EXPECT_FALSE(look_alike(scene, merged));

    Shed at_origin = right_shed;
    at_origin.x = 0;
    const ModelId first = scene.models().at(0);
    const ModelId second = scene.add_model(PlantFile({at_origin}).load(), {.transform = {.translation = {0.5, 0, 0}}});
    EXPECT_TRUE(look_alike(scene, merged));
    for (const ModelId model : {first, second}) {
        scene.animate(0, 0.75, model);
        scene.set_variant(0, model);
    }
    merged.animate(0, 0.75);
    merged.set_variant(0);
    EXPECT_TRUE(look_alike(scene, merged));

    scene.remove(first);
    scene.set_variant(std::nullopt);
    Scene alone = file_of({right_shed});
    alone.animate(0, 0.75);
    EXPECT_TRUE(look_alike(scene, alone));
}

TEST_P(Plant, RandomHistoriesLeaveNoTrace) {
    for (uint32_t seed = 0; seed < 2; ++seed) {
        PlantHistory history(seed);
        for (uint32_t round = 0; round < 20; ++round) {
            for (uint32_t edits = 0; edits <= round % 7; ++edits) {
                history.edit();
            }
            ASSERT_TRUE(look_alike(history.scene, history.rebuilt())) << "seed " << seed << ", round " << round;
        }
    }
}

TEST_P(Plant, ANamedViewEqualsACameraPlacedByHand) {
    const Scene scene = file_of({left_shed, right_shed});
    const Bounds box{{-4, 0, -1}, {4, 3, 1}};
    const Lens flat{.orthographic = true};
    const Camera by_hand =
        Camera::look_at({0, 1.5, 30}, {0, 1.5, 0}, {0, 1, 0}, {.orthographic = true, .ymag = 2 * 1.06F});
    const Image front =
        renderer().render(scene, Camera::view(NamedView::Front, box, 2, flat), size, {.shadows = false});
    EXPECT_GT(coverage(front), 0.3);
    EXPECT_GT(psnr(front, renderer().render(scene, by_hand, size, {.shadows = false})), 50);
}

BINDERY_ON_PATHS(Plant, compute, hardware, core_compute, instanced);

}  // namespace
}  // namespace bindery::test
