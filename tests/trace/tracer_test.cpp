// What the tracer sees against what the rasteriser draws, and how traced frames behave.

#include "host.h"
#include "support/errors.h"
#include "support/gltf_builder.h"
#include "traced.h"

namespace bindery::test {
namespace {

/// Unlit, so that both ways of drawing must agree: textured, masked, blended, mirrored and one-sided parts.
Scene unlit_jumble(const DVec3& centre) {
    std::mt19937 random(5);
    Scene scene;
    for (uint32_t i = 0; i < 60; ++i) {
        Material material = unlit(Vec4(uniform_vector(random, 0.1F, 1), 0.7F), static_cast<AlphaMode>(i % 3));
        material.double_sided = i % 2 == 0;
        material.textures = {{.image = scene.add_image(checkerboard(32 + 4 * (i % 4), 16 + 2 * (i % 4)))}};
        add(scene, sphere(4 + i % 13), material,
            {.translation = centre + DVec3(uniform_vector(random, -2, 2)),
             .rotation = Quat(uniform_vector(random, -3, 3)),
             .scale = uniform_vector(random, 0.3F, 0.9F) * (i % 5 == 0 ? -1.0F : 1.0F)});
    }
    return scene;
}

Image halved(const Image& image) {
    Image half{image.width / 2, image.height / 2, {}};
    for (uint32_t i = 0; i < half.width * half.height; ++i) {
        Vec3 sum(0);
        for (uint32_t corner = 0; corner < 4; ++corner) {
            sum += radiance(image, i % half.width * 2 + corner % 2, i / half.width * 2 + corner / 2) / 4.0F;
        }
        for (const int byte : {encode_srgb(sum.r), encode_srgb(sum.g), encode_srgb(sum.b), 255}) {
            half.pixels.push_back(byte);
        }
    }
    return half;
}

/// In decibels, against the rasteriser's picture at four times the size.
double agreement(const Scene& scene, const Camera& camera, Look look = traced(64), const Path& path = compute) {
    look.background = Background::Color;
    look.background_color = {40, 60, 90};
    const Image found = renderer_for(path).render(scene, camera, {48, 40}, look);
    look.trace = {};
    return psnr(found, halved(halved(renderer_for().render(scene, camera, {192, 160}, look))));
}

TEST(Tracer, SeesWhatTheRasteriserDrawsWithEitherTable) {
    const DVec3 centre(6.4e6, -3.1e6, 1e7);
    const Scene scene = unlit_jumble(centre);
    const Camera outside = Camera::framing(scene.bounds(), 1.2F);
    EXPECT_GT(agreement(scene, outside), 38);
    EXPECT_GT(agreement(scene, outside, traced(64), core_compute), 38);
    for (const bool orthographic : {false, true}) {
        const Lens clipped{.orthographic = orthographic, .ymag = 2, .znear = 2.0F, .zfar = 4.0F};
        EXPECT_GT(agreement(scene, Camera::look_at(centre + DVec3(0, 0, 3), centre, {0, 1, 0}, clipped)), 36);
    }
}

// Everything lies on whole pixels, so that the two ways of sampling them agree.
TEST(Tracer, HonoursStylesAndSectionsAndShowsLinesEdgesAndParticles) {
    Scene scene;
    const Material grey = unlit({0.3F, 0.3F, 0.3F, 1});
    scene.set_style(add(scene, rectangle({4, 4}, {20, 20}), grey), {.color = {{20, 200, 90}}, .highlighted = true});
    add(scene, rectangle({26, 4}, {60, 20}), grey);
    add(scene,
        {.topology = Topology::Lines, .positions = {{0, 10.5F, -1}, {30, 10.5F, -1}, {0, 14.5F, 1}, {30, 14.5F, 1}}},
        unlit({1, 1, 0, 1}));
    scene.add_emitter({.count = 9, .position = {30, 24, 2}, .radius = 4, .gravity = Vec3(0), .size = Vec2(3)});
    scene.set_particle_time(0.5);
    Look look = traced(16);
    look.background = Background::Color;
    look.background_color = {0, 0, 200};
    look.section.planes = {{.point = {40, 0, 0}, .normal = {1, 0, 0}}};
    look.edges.enabled = true;
    Look rasterised = look;
    rasterised.trace = {};
    const Size size{48, 32};
    for (const Path& path : {compute, hardware}) {
        const Image image = renderer_for(path).render(scene, pixel_camera(size), size, look);
        EXPECT_GT(psnr(image, renderer_for(path).render(scene, pixel_camera(size), size, rasterised)), 50) << path;
    }
}

TEST(Tracer, AHighExposureDoesNotBurnOutLines) {
    Scene scene;
    add(scene, {.topology = Topology::Lines, .positions = {{0, 4.5F, 0}, {8, 4.5F, 0}}}, unlit({0.1F, 0.1F, 0.1F, 1}));
    Look look = traced(1);
    const Image usual = renderer_for().render(scene, pixel_camera({8, 8}), {8, 8}, look);
    look.exposure = 100.0F;
    EXPECT_EQ(renderer_for().render(scene, pixel_camera({8, 8}), {8, 8}, look).pixels, usual.pixels);
    EXPECT_GT(std::ranges::max(usual.pixels), 0);
}

TEST(Tracer, LetsLightInWhereASectionOrAGhostIs) {
    Scene scene = scene_of_every_layer();
    add(scene, rectangle({-1, -1}, {1, 1}), matte(0.5F));
    const NodeId roof = add(scene, rectangle({-99, -99}, {99, 99}, 2), matte(0));
    Look look = traced(16, uniform_sky(1));
    look.section.caps = false;
    EXPECT_LT(probe(scene, {0, 0, 1}, {0, 0, 0}, look).r, 0.01);
    look.section.planes = {{.point = {0, 0, 1.5}, .normal = {0, 0, 1}}};
    EXPECT_NEAR(probe(scene, {0, 0, 9}, {0, 0, 0}, look).r, 0.5, 0.01);
    look.section = {};
    scene.set_style(roof, {.ghosted = true});
    EXPECT_NEAR(probe(scene, {0, 0, 1}, {0, 0, 0}, look).r, 0.5, 0.01);
    look.ghost_opacity = 0.25F;
    EXPECT_NEAR(probe(scene, {0, 0, 9}, {0, 0, 0}, look).r, 0.375, 0.01);
}

TEST(Tracer, FollowsEditsAndPoses) {
    GltfBuilder gltf;
    const int corners = gltf.accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
    const int shifts = gltf.accessor<float>("VEC3", {0, 0, 0, 1, 1, 0, -1, 0, 0});
    const int joints = gltf.accessor<uint8_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0});
    const int weights = gltf.accessor<float>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    gltf.add("materials", R"({"extensions": {"KHR_materials_unlit": {}}})");
    gltf.mesh(json(R"("material": 0, "attributes": {"POSITION": $, "JOINTS_0": $, "WEIGHTS_0": $},
                      "targets": [{"POSITION": $}])",
                   corners, joints, weights, shifts));
    gltf.add("nodes", R"({"mesh": 0, "skin": 0, "weights": [0.5]})");
    gltf.add("nodes", "{}");
    gltf.add("nodes", R"({"name": "tip", "translation": [0, 0.5, 0]})");
    gltf.add("skins", R"({"joints": [1, 2]})");
    Scene scene(gltf.load());
    Material textured = unlit(Vec4(1));
    textured.textures = {{.image = scene.add_image(checkerboard(32, 16))}};
    const NodeId ball = add(scene, sphere(8), textured, {.scale = Vec3(0.5F)});
    const Camera camera = Camera::look_at({0.5, 0.5, 4}, {0.5, 0.5, 0});
    EXPECT_GT(agreement(scene, camera), 38);
    scene.set_transform(scene.find("tip"), {.translation = {1, 0, 0}});
    scene.set_transform(ball, {.translation = {0, 1, 0.2}, .scale = {1, 0.5F, 0}});
    EXPECT_GT(agreement(scene, camera), 38);
    scene.set_visible(ball, false);
    EXPECT_GT(agreement(scene, camera), 38);
}

TEST(Tracer, ShowsPaintBehindTheCameraInAMirror) {
    Scene scene;
    add(scene, rectangle({-1, -1}, {1, 1}), {.roughness = 0});
    add(scene, rectangle({9, -9}, {-9, 9}, 2), unlit({1, 0, 0, 1}));
    scene.define_image("green", {1, 1, {0, 255, 0, 255}});
    scene.add_decal({.image = "green", .position = {3, 0, 1.5}, .direction = {0, 0, 1}, .size = {1, 1}, .depth = 1});
    const Vec4 painted = probe(scene, {-0.15, 0, 0.1}, {0, 0, 0}, traced(4));
    const Vec4 bare = probe(scene, {0.15, 0, 0.1}, {0, 0, 0}, traced(4));
    EXPECT_LT(glm::distance(painted, Vec4(0, 1, 0, 1)), 0.02);
    EXPECT_LT(glm::distance(bare, Vec4(1, 0, 0, 1)), 0.02);
}

TEST(Tracer, FindsTheNearestOfMoreLayersThanItsStackHolds) {
    Scene scene = scene_of_every_layer();
    MeshPart card = rectangle({-1, -1}, {1, 1});
    card.material = scene.add_material(unlit({1, 0, 0, 1}));
    const MeshId red = scene.add_mesh({card});
    for (int i = 0; i < 40'000; ++i) {
        scene.add_node({.transform = {.translation = {0, 0, (i * 7919 % 40'000) * -1e-4}}, .mesh = red});
    }
    // At the same distance as a red one, and later.
    add(scene, rectangle({-1, -1}, {1, 1}), unlit({0, 1, 0, 1}));
    EXPECT_LT(glm::distance(probe(scene, {0.3, 0, 1}, {0.3, 0, 0}, traced(1)), Vec4(0, 1, 0, 1)), 1e-3);
}

TEST(Tracer, ReachesGeometryAndLampsInOtherPages) {
    Scene scene = scene_of_every_layer();
    // Each has too many vertices to share a page of core WebGPU, and the second too many for one.
    const auto padded = [](MeshPart part, size_t vertices, size_t copies) {
        const std::vector<uint32_t> last = std::exchange(part.indices, std::vector<uint32_t>(3 * copies));
        part.indices.insert(part.indices.end(), last.begin(), last.end());
        part.positions.resize(vertices, part.positions.front());
        part.uvs.resize(vertices);
        return part;
    };
    add(scene, padded(rectangle({-5, -5}, {5, 5}), 4'000'000, 0), matte(0.5F));
    add(scene, padded(rectangle({0.01F, -0.01F}, {-0.01F, 0.01F}, 1), 7'000'000, 1000),
        matte(0, Vec3(3.14159F / 4e-4F)));
    const Camera camera{.position = {0, 0, 0.5}, .lens = {.orthographic = true, .ymag = 1e-3F, .znear = 0.0F}};
    const Image image = renderer_for(core_compute).render(scene, camera, {1, 1}, traced(64));
    EXPECT_NEAR(radiance(image, 0, 0).r, 0.5, 0.02);
}

TEST(Tracer, DrawsALargePictureInTiles) {
    Scene scene = scene_of_every_layer();
    const Size size{8200, 16};
    for (const float x : {0.0F, 4090.0F, 8180.0F}) {
        add(scene, rectangle({x, 3}, {x + 20, 9}), unlit({1, x / 8200, 0, 1}));
    }
    Renderer& renderer = renderer_for(core_compute);
    Look look = traced(1);
    look.exposure = 1.0F;
    renderer.render(scene, pixel_camera(size), size, look);
    look.trace.samples = 2;
    const Image image = renderer.render(scene, pixel_camera(size), size, look);
    EXPECT_EQ(renderer.stats().tiles, 2U);
    // The tiles share a column of blocks, 16 pixels wide.
    EXPECT_EQ(renderer.stats().rays, (size.width + 16) * size.height);
    EXPECT_GT(psnr(image, renderer_for().render(scene, pixel_camera(size), size, plain_look())), 60);
}

TEST(Tracer, SmoothsAVeryBrightEdge) {
    Scene scene = scene_of_every_layer();
    add(scene, rectangle({0, 0}, {1.5F, 4}), matte(0, Vec3(1000)));
    Look look = traced(8);
    look.background = Background::Color;
    look.tone_map = ToneMap::Neutral;
    look.exposure = 1.0F;
    const auto edge = [&] {
        return radiance(renderer_for().render(scene, pixel_camera({4, 4}), {4, 4}, look), 1, 1).r;
    };
    EXPECT_NEAR(edge(), 0.5, 0.01);
    // The same under a rasterised point.
    scene = Scene();
    add(scene, rectangle({0, 0}, {1.5F, 4}), unlit(Vec4(1)));
    add(scene, {.topology = Topology::Points, .positions = {{3.5F, 3.5F, 0}}}, unlit(Vec4(1)));
    look.exposure = 1000;
    EXPECT_NEAR(edge(), 0.5, 0.01);
}

TEST(Tracer, ASeedFixesThePictureHoweverItIsReached) {
    Scene scene = scene_of_every_layer();
    const NodeId ball = add(scene, sphere(8), {.metallic = 0, .roughness = 0.3F, .transmission = 0.5F, .thickness = 1});
    const Camera camera = Camera::framing(scene.bounds(), 1);
    Renderer& renderer = renderer_for();
    const auto draw = [&](uint32_t samples, uint32_t seed) {
        const Look look{.ground = {true}, .trace = {.samples = samples, .seed = seed}};
        return renderer.render(scene, camera, {30, 30}, look).pixels;
    };
    const auto at_once = draw(12, 1);
    const uint64_t rays = renderer.stats().rays;
    EXPECT_GT(rays, 30U * 30 * 12);
    EXPECT_NE(draw(12, 2), at_once);
    EXPECT_NE(draw(5, 1), at_once);
    const uint64_t first_rays = renderer.stats().rays;
    EXPECT_EQ(draw(12, 1), at_once);
    EXPECT_EQ(first_rays + renderer.stats().rays, rays);
    EXPECT_EQ(draw(12, 1), at_once);
    EXPECT_EQ(renderer.stats().rays, 0U);

    scene.set_transform(ball, {.scale = Vec3(0.5F)});
    const auto smaller = draw(13, 1);
    draw(1, 2);
    EXPECT_EQ(draw(13, 1), smaller);

    // Across the stages of adaptive sampling.
    draw(40, 1);
    draw(64, 1);
    const auto in_stages = draw(70, 1);
    draw(1, 2);
    EXPECT_EQ(draw(70, 1), in_stages);
}

TEST(Tracer, WorksInSlicesAndCanBeAbandoned) {
    Scene scene = scene_of_every_layer();
    add(scene, sphere(8), matte(0.5F));
    const Camera camera = Camera::framing(scene.bounds(), 1);
    Renderer& renderer = renderer_for();
    const Image expected = renderer.render(scene, camera, {16, 16}, traced(4, uniform_sky(1)));
    renderer.draw(scene, camera, {512, 512}, traced(Trace::max_samples, uniform_sky(1)));
    double progress = 0;
    for (int slice = 0; slice < 3; ++slice) {
        device_for().wait();
        EXPECT_FALSE(renderer.poll());
        EXPECT_GE(renderer.stats().progress, progress);
        progress = renderer.stats().progress;
    }
    EXPECT_GT(progress, 0);
    EXPECT_EQ(renderer.render(scene, camera, {16, 16}, traced(4, uniform_sky(1))).pixels, expected.pixels);
    EXPECT_EQ(renderer.stats().progress, 1);
}

TEST(Tracer, ShowsTheBackgroundOfAnEmptyScene) {
    Look look{.background = Background::Sky, .ground = {true}, .trace = {.samples = 2}};
    const Image image = renderer_for().render(scene_of_every_layer(), {}, {16, 16}, look);
    look.trace = {};
    EXPECT_EQ(image.pixels, renderer_for().render(Scene(), {}, {16, 16}, look).pixels);
}

TEST(Tracer, RefusesWhatItCannotDo) {
    const auto refuses = [](const Path& path, const Trace& trace, std::string_view text) {
        return fails_with(ErrorCode::InvalidArgument, text,
                          [&] { renderer_for(path).render(Scene(), {}, {8, 8}, {.trace = trace}); });
    };
    EXPECT_TRUE(refuses(instanced, {.samples = 1}, "gpu binding"));
    EXPECT_TRUE(refuses(compute, {.samples = Trace::max_samples + 1}, "samples is 1048577"));
}

TEST(Tracer, FillsALayerWithDepths) {
    constexpr Size size{16, 16};
    Scene scene;
    add(scene, rectangle({4, 4}, {12, 12}), unlit({0, 0, 1, 1}));
    Layer layer;
    renderer_for().draw(scene, pixel_camera(size), size, traced(4), {.layer = &layer});
    renderer_for().wait();
    // It is behind the square on the left, and in front of it on the right.
    const HostTriangle ramp{{Vec3(0, 0, -2), {32, 0, 6}, {0, 16, -2}}, {1, 0, 0, 1}};
    const Image picture = Host(device_for(), size).frame(layer, pixel_camera(size), ramp, {});
    EXPECT_EQ(pixel(picture, 1, 8), glm::ivec4(255, 0, 0, 255));
    EXPECT_EQ(pixel(picture, 6, 8), glm::ivec4(0, 0, 255, 255));
    EXPECT_EQ(pixel(picture, 10, 8), glm::ivec4(255, 0, 0, 255));
    EXPECT_EQ(pixel(picture, 14, 1), glm::ivec4(255));
}

}  // namespace
}  // namespace bindery::test
