// Many views in one call are those that are drawn one by one.

#include "stage.h"
#include "support/errors.h"

namespace bindery::test {
namespace {

// It fills neither its bins nor a row of a texture that is read back.
constexpr Size view_size{45, 35};
constexpr ViewOutputs usual{.color = true, .depth = true, .id = true};

std::vector<Camera> circling(size_t count, double distance = 7) {
    std::vector<Camera> cameras;
    for (size_t i = 0; i < count; ++i) {
        const double turn = 2.4 * static_cast<double>(i);
        const Lens lens{
            .orthographic = i == 2, .yfov = i % 2 == 0 ? 0.7F : 0.9F, .ymag = 3, .shift = {i == 1 ? 0.1F : 0, 0}};
        cameras.push_back(
            Camera::look_at(distance * DVec3(std::sin(turn), 0.4, std::cos(turn)), DVec3(0), {0, 1, 0}, lens));
    }
    return cameras;
}

template <class Scalar>
std::vector<Scalar> view_of(const std::vector<Scalar>& all, size_t view, size_t views) {
    const auto part = std::span(all).subspan(all.size() / views * view, all.size() / views);
    return {part.begin(), part.end()};
}

/// `pose` makes the scene what it was in a view.
void expect_as_alone(
    Renderer& renderer, const Scene& scene, std::span<const Camera> cameras, const Look& look, const ViewVectors& views,
    const std::function<void(size_t)>& pose = [](size_t) {}, size_t step = 1) {
    for (size_t i = 0; i < cameras.size(); i += step) {
        pose(i);
        renderer.draw(scene, cameras[i], view_size, look, {.read_back = true, .aovs = {.depth = true, .id = true}});
        renderer.wait();
        const Image alone = renderer.take_image();
        const Aovs aovs = renderer.take_aovs(scene);
        EXPECT_GT(coverage(alone), 0.02) << i;
        EXPECT_GT(psnr(alone, {view_size.width, view_size.height, view_of(views.color, i, cameras.size())}), 50) << i;
        EXPECT_TRUE(aovs.id == view_of(views.id, i, cameras.size())) << i;
        EXPECT_TRUE(aovs.depth == view_of(views.depth, i, cameras.size())) << i;
    }
}

// Lavapipe's own anisotropic filter depends on which fragments share a dispatch, and the arrays table does not use it.
const Path arrays_as_gpu{
    "arrays_as_gpu", gpu::LimitSet::Best, {.table = gpu::TableBackend::Arrays, .raster = Raster::Compute}, true};

class ManyViews : public OnEveryPath {};
BINDERY_ON_PATHS(ManyViews, compute, arrays_as_gpu, core_compute, mixed);

TEST_P(ManyViews, EqualThoseDrawnAlone) {
    const Scene scene = jumble(3, 15);
    const std::vector<Camera> cameras = circling(5);
    expect_as_alone(renderer(), scene, cameras, {}, renderer().render_views(scene, cameras, view_size, {}, usual));
}

TEST(SharedDispatches, ServeGlassLampsEdgesTheGroundAndTheSky) {
    Scene scene;
    add(scene, sphere(8), {.metallic = 0, .roughness = 0.3F, .transmission = 1, .thickness = 0.5F});
    add(scene, sphere(6), {.base_color = {1, 0.2F, 0.1F, 1}, .metallic = 0}, {.translation = {1.5, 0.3, -1}});
    scene.add_node({.transform = {.translation = {2, 3, 2}}, .light = Light{.intensity = 20, .range = 6}});
    const Look look{.background = Background::Sky, .exposure = 1, .ground = {true}, .edges = {true}};
    const std::vector<Camera> cameras = circling(4);
    expect_as_alone(renderer_for(), scene, cameras, look,
                    renderer_for().render_views(scene, cameras, view_size, look, usual));
}

/// Unlit balls, of which the second hangs from the first.
struct Balls {
    Scene scene;
    NodeId first = add(scene, sphere(5), unlit({1, 0, 0, 1}));
    NodeId second =
        scene.add_node({.parent = first, .transform = {.translation = {0, 1.5, 0}}, .mesh = scene.mesh_of(first)});
    NodeId third = add(scene, sphere(7), unlit({0, 0, 1, 1}), {.translation = {-1, -1, 0}});
};

TEST(SharedDispatches, CostTheSameForAHundredViewsAsForTwo) {
    const Balls balls;
    Renderer& renderer = renderer_for(compute, 1);
    const auto draws_for = [&](size_t count) {
        renderer.render_views(balls.scene, circling(count), view_size, plain_look(), usual);
        return renderer.stats().draws;
    };
    draws_for(100);
    EXPECT_EQ(draws_for(100), draws_for(2));

    const std::vector<Camera> cameras = circling(250);
    const ViewVectors views = renderer.render_views(balls.scene, cameras, view_size, plain_look(), usual);
    expect_as_alone(renderer, balls.scene, cameras, plain_look(), views, [](size_t) {}, 83);
}

TEST(SharedDispatches, GiveEachViewItsOwnPoseAndLeaveTheSceneAsItWas) {
    Balls balls;
    const std::vector<Camera> cameras = circling(6);
    const std::array nodes{balls.first, balls.third};
    std::mt19937 random(5);
    std::vector<Transform> transforms;
    std::vector<uint8_t> visible;
    for (size_t i = 0; i < cameras.size() * nodes.size(); ++i) {
        transforms.push_back(
            {uniform_vector(random, -1, 1), Quat(uniform_vector(random, -1, 1)), Vec3(i == 4 ? -1 : 1)});
        visible.push_back(i % 3 == 1 ? 0 : 1);
    }
    Renderer& renderer = renderer_for(compute, 1);
    renderer.render_views(balls.scene, cameras, view_size, plain_look(), usual);
    renderer.render_views(balls.scene, cameras, view_size, plain_look(), usual);
    const uint64_t still_draws = renderer.stats().draws;
    const ViewVectors views =
        renderer.render_views(balls.scene, cameras, view_size, plain_look(), usual, {nodes, transforms, visible});
    EXPECT_LE(renderer.stats().draws, still_draws + 1);
    EXPECT_EQ(balls.scene.transform(balls.first), Transform());
    EXPECT_TRUE(balls.scene.visible(balls.first) && balls.scene.visible(balls.third));
    expect_as_alone(renderer, balls.scene, cameras, plain_look(), views, [&](size_t view) {
        for (size_t i = 0; i < nodes.size(); ++i) {
            balls.scene.set_transform(nodes[i], transforms[2 * view + i]);
            balls.scene.set_visible(nodes[i], visible[2 * view + i] != 0);
        }
    });
}

TEST(PosedViews, MayMoveShadowsAndChangeMaterials) {
    Scene scene = jumble(3, 15);
    const std::vector<Camera> cameras = circling(4);
    const auto pose = [&](size_t view) {
        scene.set_transform({1}, {.translation = {0, 0.5 * static_cast<double>(view), 1}});
        Material material = scene.material(scene.material_of({0}));
        material.base_color.r = view < 2 ? 1.0F : 0.0F;
        scene.set_material(scene.material_of({0}), material);
    };
    const ViewVectors views = renderer_for().render_views(scene, cameras, view_size, {}, usual, {.before_view = pose});
    expect_as_alone(renderer_for(), scene, cameras, {}, views, pose);
}

TEST(StartedViews, KeepTheirSceneAndStopWhenDropped) {
    Balls balls;
    Renderer& renderer = renderer_for(compute, 1);
    const std::vector<Camera> cameras = circling(3);
    const ViewVectors before = renderer.render_views(balls.scene, cameras, view_size, plain_look(), usual);
    std::array<ViewVectors, 3> filled;
    const auto start = [&](ViewVectors& views) {
        return renderer.start_views(balls.scene, cameras, view_size, plain_look(),
                                    allocate(views, usual, 3 * view_size.pixels()));
    };
    std::ignore = start(filled[0]);
    const PendingViews first = start(filled[1]);
    balls.scene.remove(balls.third);
    const PendingViews second = start(filled[2]);
    EXPECT_TRUE(renderer.poll_views(first));
    renderer.wait_views(second);
    EXPECT_EQ(std::ranges::max(filled[0].color), 0);
    EXPECT_TRUE(filled[1].color == before.color && filled[1].id == before.id);
    EXPECT_GT(std::ranges::count(before.id, balls.third.index + 1), 0);
    EXPECT_EQ(std::ranges::count(filled[2].id, balls.third.index + 1), 0);
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "no picture to take", [&] { renderer.take_image(); }));
}

TEST(StartedViews, AreRefusedWithTheCause) {
    const Balls balls;
    Renderer& renderer = renderer_for(compute, 1);
    const std::vector<Camera> cameras = circling(2);
    const auto refuses = [&](const char* cause, const ViewOutputs& outputs, const ViewPoses& poses = {}) {
        return fails_with(ErrorCode::InvalidArgument, cause, [&] {
            renderer.render_views(balls.scene, cameras, view_size, plain_look(), outputs, poses);
        });
    };
    EXPECT_TRUE(refuses("at least one output", {}));
    EXPECT_TRUE(refuses("not both", {.color = true, .radiance = true}));
    EXPECT_TRUE(refuses("found 1 transforms", usual, {std::array{balls.first}, std::array{Transform()}}));
    std::vector<float> depth(7);
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "depth has 7 numbers; expected 2 x 35 x 45 x 1", [&] {
        std::ignore = renderer.start_views(balls.scene, cameras, view_size, {}, {.depth = depth});
    }));
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "not started by this", [&] { renderer.wait_views({}); }));
}

TEST(SeveralScenes, StayOnTheGpuWhileARendererAlternates) {
    const std::array<Balls, 5> all;
    Renderer& renderer = renderer_for(compute, 1);
    const auto bytes_for = [&](size_t scene) {
        renderer.render(all[scene].scene, circling(1).front(), view_size, plain_look());
        return renderer.stats().upload_bytes;
    };
    const uint64_t first = bytes_for(0);
    const uint64_t again = bytes_for(0);
    EXPECT_GT(first, again + 1000);
    for (const size_t other : {1, 2, 3}) {
        bytes_for(other);
    }
    EXPECT_LE(bytes_for(0), again);
    bytes_for(4);
    EXPECT_GT(bytes_for(1), again + 1000);
}

}  // namespace
}  // namespace bindery::test
