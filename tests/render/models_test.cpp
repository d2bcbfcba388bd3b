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

TEST(PlantMemory, AThousandVisitsLeaveItFlatAndSendOnlyTheVisitor) {
    Scene scene(PlantFile(std::vector(200, left_shed)).load());
    scene.set_visible(scene.roots(), false);
    const Asset visitor = PlantFile({right_shed}).load();
    const auto draw = [&] {
        renderer_for().render(scene, Camera::look_at({2, 1, 9}, {2, 1, 0}), {8, 8}, {.shadows = false});
        return renderer_for().stats();
    };
    const FrameStats first = draw();
    FrameStats settled;
    for (int visit = 0; visit < 1000; ++visit) {
        const ModelId model = scene.add_model(visitor);
        const FrameStats with = draw();
        // Most frames with the visitor also take away the one before.
        scene.remove(model);
        const FrameStats without = visit % 50 == 0 ? draw() : settled;
        settled = visit == 0 ? without : settled;
        ASSERT_EQ(without.buffer_bytes, settled.buffer_bytes) << visit;
        ASSERT_EQ(without.texture_bytes, settled.texture_bytes) << visit;
        ASSERT_LT(with.upload_bytes, visit == 0 ? first.upload_bytes : first.upload_bytes / 30) << visit;
    }
    EXPECT_EQ(settled.texture_bytes, first.texture_bytes);
}

TEST(PlantMemory, ALargeModelGivesItAllBackFromBeforeOrBehindASmallOne) {
    const Asset large = PlantFile(std::vector(1000, left_shed)).load();
    const Asset small = PlantFile({{.name = "small", .texture_side = 32}}).load();
    const auto draw = [](const Scene& scene) {
        return renderer_for().render(scene, Camera::look_at({2, 1, 9}, {2, 1, 0}), {32, 32}, {.shadows = false});
    };
    const Image alone = draw(Scene(small));
    const uint64_t textures = renderer_for().stats().texture_bytes;
    for (const size_t place_of_large : {0, 1}) {
        Scene scene;
        for (size_t place = 0; place < 2; ++place) {
            scene.add_model(place == place_of_large ? large : small);
        }
        const ModelId model = scene.models().at(place_of_large);
        scene.set_visible(scene.root(model), false);
        draw(scene);
        const uint64_t both = renderer_for().stats().buffer_bytes;
        scene.remove(model);
        EXPECT_EQ(draw(scene).pixels, alone.pixels);
        EXPECT_EQ(renderer_for().stats().texture_bytes, textures);
        // Ids cannot move, so nodes that lie before others leave their room for the next model.
        EXPECT_LT(renderer_for().stats().buffer_bytes, both / (place_of_large == 0 ? 4 : 100));
    }
}

BINDERY_ON_PATHS(Plant, compute, hardware, core_compute, instanced);

}  // namespace
}  // namespace bindery::test
