// A layer between an application's triangles must equal an ordinary picture of a scene that holds those triangles.

#include <cstdlib>

#include "host.h"
#include "solids.h"
#include "support/errors.h"
#include "support/files.h"

namespace bindery::test {
namespace {

constexpr Size layer_size{160, 120};
// The first passes between the two panes, and both pass through the block. Their colours are the same in sRGB.
constexpr HostTriangle drawn_before{{Vec3(-2.1, -0.6, 2.2), {2.2, -0.2, 0}, {-1.6, 0.7, -1.2}}, {1, 0, 0, 1}};
constexpr HostTriangle drawn_after{{Vec3(0.9, -1.4, -0.2), {2.1, 1.7, -0.6}, {0.2, 1.6, 0.3}}, {0, 1, 0, 1}};
constexpr HostTriangle unseen{};

Camera layer_camera(const Lens& lens = {.znear = 2.0F, .zfar = 30.0F}) {
    return Camera::look_at({0.7, 2.2, 7}, {0, 0, 0}, {0, 1, 0}, lens);
}

Scene block_and_panes(uint32_t panes = 2) {
    Scene scene;
    add(scene, box(Vec3(-1), Vec3(1, 1, 0.6F)), unlit({0.3, 0.3, 0.4, 1}));
    for (uint32_t i = 0; i < panes; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(panes);
        add(scene, rectangle({-2.2 + share, -1.3}, {-0.2 - share, 0.9}, 0.8F + 1.4F * share),
            unlit({0.1, 1.6F * share, 1 - share, 0.9F / static_cast<float>(panes)}, AlphaMode::Blend));
    }
    return scene;
}

Scene holding(Scene scene, std::initializer_list<HostTriangle> triangles = {drawn_before, drawn_after}) {
    for (const HostTriangle& triangle : triangles) {
        Material material = unlit(triangle.color);
        material.double_sided = true;
        add(scene, {.positions = {triangle.corners.begin(), triangle.corners.end()}}, material);
    }
    return scene;
}

Look over_white(Look look = plain_look()) {
    look.background = Background::Color;
    look.background_color = {255, 255, 255};
    return look;
}

/// The pixels in which a channel differs by more than rounding.
int unlike_pixels(const Image& a, const Image& b) {
    constexpr int rounding = 3;
    int count = 0;
    for (uint32_t i = 0; i < a.width * a.height; ++i) {
        const glm::ivec4 gap = glm::abs(pixel(a, i % a.width, i / a.width) - pixel(b, i % a.width, i / a.width));
        count += std::max({gap.r, gap.g, gap.b, gap.a}) > rounding ? 1 : 0;
    }
    return count;
}

void fill(Layer& layer, Renderer& renderer, const Scene& scene, const Look& look = plain_look(),
          const Camera& camera = layer_camera()) {
    renderer.draw(scene, camera, layer_size, look, {.layer = &layer});
    renderer.wait();
}

Image hosted(Layer& layer, const HostFormats& formats = {}, const Camera& camera = layer_camera()) {
    return Host(device_for(), layer_size, formats).frame(layer, camera, drawn_before, drawn_after);
}

class Layers : public OnEveryPath {
protected:
    static Image twin(Scene scene, const Look& look = plain_look(), uint32_t samples = 4,
                      const Camera& camera = layer_camera()) {
        return renderer(samples).render(holding(std::move(scene)), camera, layer_size, over_white(look));
    }

    Layer layer;
};
BINDERY_ON_PATHS(Layers, compute, hardware);

// A blended fragment has one depth for its pixel, so pixels differ along the lines where a triangle cuts a pane.
constexpr int pixels_along_cuts = 30;

TEST_P(Layers, OpaqueSurfacesMeetTheApplicationsAtEachSample) {
    for (const Lens& lens : {Lens{.znear = 2.0F, .zfar = 30.0F}, Lens{.znear = 0.5F},
                             Lens{.orthographic = true, .ymag = 2.3F, .znear = -1.0F, .zfar = 12.0F}}) {
        const Camera camera = layer_camera(lens);
        const Image expected = twin(block_and_panes(0), plain_look(), 4, camera);
        fill(layer, renderer(), block_and_panes(0), plain_look(), camera);
        EXPECT_LE(unlike_pixels(hosted(layer, {}, camera), expected), 4);
        const HostFormats reversed{WGPUTextureFormat_RGBA16Float, WGPUTextureFormat_Depth24PlusStencil8, 4,
                                   DepthOrder::Reversed};
        EXPECT_LE(unlike_pixels(hosted(layer, reversed, camera), expected), 4);
    }
}

TEST_P(Layers, TheApplicationsSurfacesLieBetweenBlendedOnes) {
    const Image expected = twin(block_and_panes());
    fill(layer, renderer(), block_and_panes());
    EXPECT_LE(unlike_pixels(hosted(layer), expected), pixels_along_cuts);
    // A background of Bindery's own goes behind the application's surfaces too.
    fill(layer, renderer(), block_and_panes(), over_white());
    EXPECT_LE(unlike_pixels(hosted(layer), expected), pixels_along_cuts);
}

TEST_P(Layers, OneSampleAndPlainBytes) {
    const Image expected = twin(block_and_panes(0), plain_look(), 1);
    fill(layer, renderer(1), block_and_panes(0));
    EXPECT_LE(unlike_pixels(hosted(layer, {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_Depth16Unorm, 1}), expected),
              2);
}

TEST_P(Layers, CapsHaveDepth) {
    Look look = plain_look();
    look.section.planes = {{{0, 0, 0.4}, {0, 0, 1}}};
    const HostTriangle inside{{Vec3(-2, -0.5, 0), {2, -0.5, 0}, {0, 0.6, 0.3}}, {1, 0, 0, 1}};
    const HostTriangle in_front{{Vec3(0, -2, 0.5), {2, 0, 0.5}, {0, 0, 0.5}}, {0, 1, 0, 1}};
    const Host host(device_for(), layer_size);
    const Image expected =
        renderer().render(holding(block_and_panes(0), {inside}), layer_camera(), layer_size, over_white(look));
    fill(layer, renderer(), block_and_panes(0), look);
    EXPECT_LE(unlike_pixels(host.frame(layer, layer_camera(), inside, inside), expected), 4);
    EXPECT_EQ(pixel(host.frame(layer, layer_camera(), in_front, unseen), 86, 70), glm::ivec4(0, 255, 0, 255));
}

TEST_P(Layers, EdgesAndOutlinesShowOverWhatIsBehindThem) {
    Scene scene = block_and_panes(0);
    scene.set_style(scene.roots().front(), {.highlighted = true});
    Look look = plain_look();
    look.edges = {.enabled = true, .width = 5};
    look.highlight.width = 1;
    const Image expected = renderer().render(scene, layer_camera(), layer_size, over_white(look));
    fill(layer, renderer(), scene, look);
    const HostTriangle wall{{Vec3(-20, -9, -3), {20, -9, -3}, {0, 12, -3}}, Vec4(1)};
    EXPECT_EQ(unlike_pixels(Host(device_for(), layer_size).frame(layer, layer_camera(), wall, unseen), expected), 0);
}

TEST_P(Layers, TilesAndOverflowingListsLeaveNoTrace) {
    const Device cramped = Device::create({.max_storage_binding = 500'000});
    Renderer tiler(cramped, GetParam().options);
    fill(layer, tiler, block_and_panes(16));
    EXPECT_GT(tiler.stats().tiles, 1U);
    EXPECT_GT(tiler.stats().redraws, 0U);
    const Image tiled = Host(cramped, layer_size).frame(layer, layer_camera(), drawn_before, drawn_after);
    EXPECT_TRUE(fails_with(ErrorCode::LimitExceeded, "blended fragments; a layer on this device holds",
                           [&] { fill(layer, tiler, block_and_panes(40)); }));
    EXPECT_FALSE(layer.ready());

    fill(layer, renderer(), block_and_panes(16));
    EXPECT_EQ(unlike_pixels(tiled, hosted(layer)), 0);
    EXPECT_GT(psnr(tiled, twin(block_and_panes(16))), 42);
}

TEST(Layer, SuitsATargetWithOtherSamples) {
    Layer layer;
    for (const uint32_t samples : {1, 4}) {
        const Image expected =
            renderer_for(compute, samples).render(block_and_panes(0), layer_camera(), layer_size, over_white());
        const Host host(device_for(), layer_size, {.samples = 5 - samples});
        for (const Look& look : {plain_look(), over_white()}) {
            fill(layer, renderer_for(compute, samples), block_and_panes(0), look);
            EXPECT_EQ(unlike_pixels(host.frame(layer, layer_camera(), unseen, unseen), expected), 0);
        }
        fill(layer, renderer_for(compute, samples), block_and_panes());
        const Image twin = renderer_for().render(holding(block_and_panes()), layer_camera(), layer_size, over_white());
        EXPECT_GT(psnr(host.frame(layer, layer_camera(), drawn_before, drawn_after), twin), 28);
    }
}

TEST(Layer, IsToneMappedUnlessLinear) {
    Layer layer;
    Look look = plain_look();
    look.tone_map = ToneMap::Aces;
    const Host host(device_for(), layer_size, {.color = WGPUTextureFormat_RGBA16Float});
    for (const bool linear : {false, true}) {
        const Image expected = renderer_for().render(block_and_panes(0), layer_camera(), layer_size,
                                                     over_white(linear ? plain_look() : look));
        renderer_for().draw(block_and_panes(0), layer_camera(), layer_size, look, {.linear = linear, .layer = &layer});
        renderer_for().wait();
        EXPECT_EQ(unlike_pixels(host.frame(layer, layer_camera(), unseen, unseen), expected), 0);
    }
}

TEST(Layer, ASteadyFrameMakesNoResource) {
    Layer layer;
    const Scene scene = block_and_panes();
    const Host host(device_for(), layer_size);
    gpu::Counters before;
    for (int frame = 0; frame < 3; ++frame) {
        before = device_for().counters();
        fill(layer, renderer_for(), scene);
        gpu::Encoder encoder(device_for());
        layer.composite(encoder.raw(), host.target());
        encoder.submit();
    }
    const gpu::Counters after = device_for().counters();
    EXPECT_EQ(after.bind_groups_created, before.bind_groups_created);
    EXPECT_EQ(after.buffers_created, before.buffers_created);
    EXPECT_EQ(after.textures_created, before.textures_created);
    EXPECT_EQ(after.pipelines_created, before.pipelines_created);
}

TEST(Layer, RefusesMisuse) {
    const auto refuses = [](std::string_view text, const std::function<void()>& action) {
        return fails_with(ErrorCode::InvalidArgument, text, action);
    };
    Layer layer;
    Renderer renderer = renderer_for().sibling();
    const Scene scene = block_and_panes(0);
    const Host host(device_for(), layer_size);
    gpu::Encoder encoder(device_for());
    const auto composite = [&](const LayerTarget& target) {
        return [&, target] { layer.composite(encoder.raw(), target); };
    };
    EXPECT_TRUE(refuses("must name znear", [&] { fill(layer, renderer, scene, plain_look(), layer_camera({})); }));
    renderer.draw(scene, layer_camera(), layer_size, plain_look(), {.layer = &layer});
    EXPECT_TRUE(refuses("no finished frame", composite(host.target())));
    EXPECT_TRUE(refuses("another renderer", [&] { fill(layer, renderer_for(), scene); }));
    renderer.wait();

    LayerTarget target = host.target();
    EXPECT_TRUE(refuses("RenderAttachment", composite({.color = target.color})));
    EXPECT_TRUE(refuses("expected a depth format", composite({.color = target.color, .depth = target.color})));
    EXPECT_TRUE(refuses("expected RGBA8", composite({.color = target.depth, .depth = target.depth})));
    const Host other(device_for(), layer_size, {.samples = 1});
    EXPECT_TRUE(refuses("to agree", composite({.color = target.color, .depth = other.target().depth})));
    ++target.x;
    EXPECT_TRUE(refuses("does not fit", composite(target)));

    composite(host.target())();
    EXPECT_TRUE(refuses("was submitted", [&] { fill(layer, renderer, scene); }));
    EXPECT_NO_THROW(encoder.submit());
    fill(layer, renderer, scene);
    EXPECT_TRUE(layer.ready());
}

TEST(Layer, TheExampleDrawsItsTwin) {
    if (std::string_view(BINDERY_WEBGPU) == "dawn") {
        GTEST_SKIP() << "the example asks for none of the features that a wrapped Dawn device needs";
    }
    const TempDir folder;
    // NOLINTNEXTLINE(bugprone-command-processor): the words are the test's own.
    ASSERT_EQ(std::system(("cd '" + folder.path().string() + "' && " BINDERY_EMBEDDED_EXAMPLE).c_str()), 0);

    Scene scene;
    add(scene,
        {.positions = {{0, 2, 0}, {-1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}},
         .indices = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1}},
        {.metallic = 0});
    add(scene, rectangle({-1.5, 0}, {0, 1}, 1.1F), unlit({0.1, 0.3, 1, 0.5}, AlphaMode::Blend));
    scene.add_node({.transform = {.rotation = Quat(Vec3(-0.4F, 0.5F, 0))},
                    .light = Light{.type = LightType::Directional, .intensity = 2}});
    const HostTriangle first{{Vec3(-1.7, 0.2, 1.6), {1.8, 0.5, 0}, {-1.2, 0.9, -1}}, {1, 0.3, 0, 1}};
    const HostTriangle second{{Vec3(0.5, 0, 0.3), {1.7, 1.9, -0.2}, {-0.9, 1.7, 0.4}}, {0.1, 0.7, 0.2, 1}};
    const Image twin = renderer_for().render(holding(std::move(scene), {first, second}),
                                             Camera::look_at({0.5, 2.5, 6}, {0, 0.8, 0}), {512, 512}, over_white());
    EXPECT_LE(unlike_pixels(Image::load(folder.path() / "embedded.png"), twin), 2 * pixels_along_cuts);
}

}  // namespace
}  // namespace bindery::test
