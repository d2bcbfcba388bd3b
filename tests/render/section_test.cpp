// Sections, against meshes that were cut on the CPU.

#include "solids.h"
#include "support/errors.h"

namespace bindery::test::section {
namespace {

using Sections = OnEveryPath;
BINDERY_ON_PATHS(Sections, compute, hardware, instanced);
using Caps = OnEveryPath;
BINDERY_ON_PATHS(Caps, compute, core_compute, mixed, instanced);

constexpr Size size{96, 72};

struct Corner {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
};

// Sutherland and Hodgman's algorithm.
std::vector<Corner> clip(const std::vector<Corner>& polygon, const SectionPlane& plane) {
    std::vector<Corner> kept;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const Corner& a = polygon[i];
        const Corner& b = polygon[(i + 1) % polygon.size()];
        const double from = glm::dot(DVec3(a.position) - plane.point, plane.normal);
        const double to = glm::dot(DVec3(b.position) - plane.point, plane.normal);
        if (from <= 0) {
            kept.push_back(a);
        }
        if ((from <= 0) != (to <= 0)) {
            const auto t = static_cast<float>(from / (from - to));
            kept.push_back(
                {glm::mix(a.position, b.position, t), glm::mix(a.normal, b.normal, t), glm::mix(a.uv, b.uv, t)});
        }
    }
    return kept;
}

MeshPart cut(const MeshPart& part, const std::vector<SectionPlane>& planes) {
    MeshPart result;
    for (size_t first = 0; first < part.indices.size(); first += 3) {
        std::vector<Corner> polygon;
        for (const uint32_t i : std::span(part.indices).subspan(first, 3)) {
            polygon.push_back({part.positions[i], part.normals[i], part.uvs[i]});
        }
        for (const SectionPlane& plane : planes) {
            polygon = clip(polygon, plane);
        }
        for (size_t i = 2; i < polygon.size(); ++i) {
            for (const Corner& corner : {polygon[0], polygon[i - 1], polygon[i]}) {
                result.positions.push_back(corner.position);
                result.normals.push_back(corner.normal);
                result.uvs.push_back(corner.uv);
            }
        }
    }
    return result;
}

/// Solid, masked and blended balls that shadow a floor, cut beforehand by `planes`, and then moved by `offset`.
Scene balls(const std::vector<SectionPlane>& planes, const DVec3& offset) {
    Scene scene;
    const ImageId image = scene.add_image(checkerboard(64, 16));
    Material material{.base_color = {0.8F, 0.7F, 0.6F, 0.7F}, .metallic = 0, .textures = {{.image = image}}};
    for (int i = 0; i < 3; ++i) {
        MeshPart ball = sphere(i == 0 ? 24 : 6);
        for (Vec3& position : ball.positions) {
            position += Vec3(1.7F * static_cast<float>(i - 1), 0, 0);
        }
        material.alpha_mode = static_cast<AlphaMode>(i);
        material.double_sided = i != 2;
        add(scene, cut(ball, planes), material, {.translation = offset});
    }
    MeshPart floor = quad({-4, -1, 4}, {4, -1, 4}, {4, -1, -4}, {-4, -1, -4});
    floor.normals.assign(4, {0, 1, 0});
    material.alpha_mode = AlphaMode::Opaque;
    add(scene, cut(floor, planes), material, {.translation = offset});
    // Shadow maps follow the scene's bounds, which these specks keep the same.
    for (const float side : {-5.0F, 5.0F}) {
        add(scene, rectangle(Vec2(side), Vec2(side + 1e-3F), side), material, {.translation = offset});
    }
    scene.add_node({.transform = {.rotation = Quat(Vec3(-0.9F, 0.4F, 0))},
                    .light = Light{.type = LightType::Directional, .intensity = 3}});
    return scene;
}

TEST_P(Sections, EqualTheMeshCutBeforehandWithItsShadowsAndAovs) {
    const std::vector<SectionPlane> planes{{{0, 0.3, 0}, {0.1, 2, 0.6}}, {{0, 0, 0.6}, {-0.2, 0, 1}}};
    for (const auto& [offset, orthographic] : {std::pair(DVec3(0.0), true), {DVec3(4e6, 300, -7e6), false}}) {
        const Camera camera =
            Camera::look_at(offset + DVec3(1, 3, 5), offset, {0, 1, 0}, {.orthographic = orthographic, .ymag = 2.2F});
        Look look = plain_look();
        look.shadows = true;
        const auto draw = [&](const Scene& scene) {
            renderer().draw(scene, camera, size, look, {.read_back = true, .aovs = {.id = true}});
            renderer().wait();
            return std::pair(renderer().take_image(), renderer().take_aovs(scene).id);
        };
        const auto [twin, twin_ids] = draw(balls(planes, offset));
        const Scene scene = balls({}, offset);
        EXPECT_LT(psnr(draw(scene).first, twin), 20);

        look.section = {.planes = planes, .caps = false};
        for (SectionPlane& plane : look.section.planes) {
            plane.point += offset;
        }
        // The first frame's guesses of what is hidden are now wrong.
        const auto [image, ids] = draw(scene);
        EXPECT_GT(psnr(image, twin), 42);
        size_t differing = 0;
        for (size_t i = 0; i < ids.size(); ++i) {
            differing += ids[i] != twin_ids[i] ? 1 : 0;
        }
        EXPECT_LE(differing, 4);
        EXPECT_EQ(draw(scene).first.pixels, image.pixels);
    }
}

TEST_P(Sections, KeepSurfacesThatLieInTheirPlanes) {
    const Vec3 low(-1.1F, -0.7F, -0.3F);
    const Vec3 high(0.9F, 0.3F, 1.3F);
    Scene scene;
    add(scene, box(low, high), unlit({0, 1, 0, 1}));
    const Camera camera = Camera::look_at({2, 1.5, 3}, {0, 0, 0});
    Look look = plain_look();
    const Image whole = renderer().render(scene, camera, size, look);
    look.section = Section::box({low, high});
    EXPECT_EQ(renderer().render(scene, camera, size, look).pixels, whole.pixels);
}

const Material green = unlit({0, 1, 0, 1});
const Material blue = unlit({0, 0, 1, 1});

/// What a plane at z = 0 crosses: a hollow box of two primitives, three boxes that overlap, an open tube, a floor, and
/// a room that is inside out. With `is_twin`, all end at that plane, and the caps are red rectangles.
Scene solids(bool is_twin) {
    const float front = is_twin ? 0 : 1;
    const uint32_t faces = is_twin ? 31 : 63;
    Scene scene;
    MeshPart shell = box({-3, -1, -1}, {-1, 1, front}, faces & ~16U);
    append(shell, inside_out(box({-2.5F, -0.5F, -0.5F}, {-1.5F, 0.5F, front / 2}, faces)));
    MeshPart back = box({-3, -1, -1}, {-1, 1, front}, 16);
    shell.material = scene.add_material(green);
    back.material = scene.add_material(blue);
    scene.add_node({.mesh = scene.add_mesh({shell, back})});
    for (const float x : {-0.5F, -0.2F, 0.1F}) {
        add(scene, box({x, x - 0.5F, -1 - x}, {x + 1, x + 0.5F, front}, faces), green);
    }
    add(scene, box({1.5F, -0.5F, -1}, {2.5F, 0.5F, front}, 15), blue);
    add(scene, quad({-4, -1, front}, {4, -1, front}, {4, -1, -3}, {-4, -1, -3}), blue);
    add(scene, inside_out(box({-5, -2, -4}, {5, 2, front * 2}, faces)), unlit({0.2F, 0.2F, 0.2F, 1}));
    if (is_twin) {
        for (const Vec4& cap :
             {Vec4(-3, -1, -1, -0.5F), Vec4(-3, 0.5F, -1, 1), Vec4(-3, -1, -2.5F, 1), Vec4(-1.5F, -1, -1, 1),
              Vec4(-0.5F, -1, 0.5F, 0), Vec4(-0.2F, -0.7F, 0.8F, 0.3F), Vec4(0.1F, -0.4F, 1.1F, 0.6F)}) {
            add(scene, rectangle({cap.x, cap.y}, {cap.z, cap.w}), unlit({1, 0, 0, 1}));
        }
    }
    return scene;
}

/// Strips over the lines along which that plane cuts the tube, the floor and the room.
Scene open_cuts() {
    Scene scene;
    for (const Vec4& line : {Vec4(1.5F, -0.5F, 2.5F, -0.5F), Vec4(1.5F, 0.5F, 2.5F, 0.5F),
                             Vec4(1.5F, -0.5F, 1.5F, 0.5F), Vec4(2.5F, -0.5F, 2.5F, 0.5F), Vec4(-4, -1, 4, -1),
                             Vec4(-5, -2, 5, -2), Vec4(-5, 2, 5, 2), Vec4(-5, -2, -5, 2), Vec4(5, -2, 5, 2)}) {
        add(scene, rectangle(Vec2(line.x, line.y) - 0.15F, Vec2(line.z, line.w) + 0.15F), green);
    }
    return scene;
}

TEST_P(Caps, FillClosedSolidsAndNothingElse) {
    // The far plane lies inside the solids.
    for (const Lens& lens : {Lens{}, Lens{.orthographic = true, .ymag = 2.5F, .znear = 1, .zfar = 7.7F}}) {
        const Camera camera{.position = {0.13, 1.37, 7}, .lens = lens};
        Look look = plain_look();
        const Image twin = renderer().render(solids(true), camera, size, look);
        const Image lines = renderer().render(open_cuts(), camera, size, look);
        look.section = {.planes = {{.normal = {0, 0, 1}}}, .cap_color = {255, 0, 0}};
        Image cut = renderer().render(solids(false), camera, size, look);
        for (size_t i = 0; i < cut.pixels.size(); ++i) {
            cut.pixels[i] = lines.pixels[i / 4 * 4 + 1] > 0 ? twin.pixels[i] : cut.pixels[i];
        }
        EXPECT_GT(psnr(cut, twin), 45);
    }
}

TEST_P(Sections, APickOnACapGivesThePlaneAndTheLastSolidThere) {
    Scene scene;
    std::vector<NodeId> nodes;
    for (const float x : {0.0F, 10.0F, 20.0F, 30.0F}) {
        nodes.push_back(add(scene, box({x, 0, -1 - x / 10}, {60 - x / 2, 20, 5}), green));
        add(scene, box({0, 30, -1}, {1, 31, 5}), green);
    }
    Look look = plain_look();
    look.section.planes = {{{0, 0, 2}, {0, 0, 3}}};
    renderer().render(scene, pixel_camera(size), size, look);
    for (uint32_t i = 0; i < nodes.size(); ++i) {
        renderer().pick(10 * i + 5, size.height - 10);
        std::optional<Pick> pick;
        while (!(pick = renderer().take_pick(scene))) {
            device_for(GetParam().limits).wait();
        }
        EXPECT_EQ(pick->node, nodes[i]);
        EXPECT_LT(glm::distance(pick->position, DVec3(10 * i + 5.5, 9.5, 2)), 1e-4);
        EXPECT_EQ(pick->normal, Vec3(0, 0, 1));
    }
}

TEST(Looks, NumbersOutOfRangeAreRefused) {
    const Scene scene;
    for (const auto& [cause, look] : {std::pair("13 planes", Look{.section = {std::vector<SectionPlane>(13)}}),
                                      {"plane 0", {.section = {{{.normal = DVec3(0.0)}}}}},
                                      {"plane 0", {.section = {{{.point = DVec3(NAN)}}}}},
                                      {"edges.width is 9", {.edges = {.width = 9}}},
                                      {"crease_angle is 0", {.edges = {.crease_angle = 0}}},
                                      {"radius", {.ambient_occlusion = {.radius = 0}}},
                                      {"up", {.up = DVec3(0)}},
                                      {"sun", {.sun = Vec2(0, -1)}},
                                      {"highlight", {.highlight = {.width = NAN}}},
                                      {"ghost_opacity is 2", {.ghost_opacity = 2}}}) {
        const Look& refused = look;
        EXPECT_TRUE(
            fails_with(ErrorCode::InvalidArgument, cause, [&] { renderer_for().render(scene, {}, size, refused); }));
    }
}

}  // namespace
}  // namespace bindery::test::section
