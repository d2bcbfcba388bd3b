#include <glm/gtc/matrix_transform.hpp>

#include "scene/fixtures.h"
#include "support/errors.h"

namespace bindery::test {
namespace {

DMat4 world_of(const Camera& camera) {
    return matrix_of(Transform{camera.position, camera.rotation});
}

TEST(Camera, LookAtAgreesWithGlm) {
    Random random(1);
    for (int i = 0; i < 100; ++i) {
        const DVec3 eye = random.vector();
        const DVec3 target = random.vector();
        const DVec3 up = random.vector();
        EXPECT_TRUE(near(world_of(Camera::look_at(eye, target, up)), glm::inverse(glm::lookAt(eye, target, up)), 1e-6));
    }
}

TEST(Camera, LookingStraightDownIsAPlanView) {
    EXPECT_TRUE(near(DVec3(world_of(Camera::look_at({0, 5, 0}, {0, 0, 0}))[1]), {0, 0, -1}, 1e-6));
    EXPECT_TRUE(near(DVec3(world_of(Camera::look_at({0, 0, 5}, {0, 0, 0}, {0, 0, 1}))[1]), {0, 1, 0}, 1e-6));
}

TEST(Camera, RefusesViewsWithNoDirection) {
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "target", [] { Camera::look_at({1, 1, 1}, {1, 1, 1}); }));
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "up", [] { Camera::look_at({1, 1, 1}, {0, 0, 0}, {0, 0, 0}); }));
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "aspect", [] { Camera::framing({}, 0.0F); }));
    EXPECT_TRUE(fails_with(ErrorCode::InvalidArgument, "yfov", [] { Camera::framing({}, 1.0F, {.yfov = 4.0F}); }));
}

TEST(Camera, FramingHoldsTheBoxAndFillsThePicture) {
    Random random(2);
    for (int i = 0; i < 200; ++i) {
        Bounds box;
        box.add(DVec3(random.vector()) * 1e3 + 1e6);
        box.add(DVec3(random.vector()) * 1e3 + 1e6);
        const float aspect = random.between(0.4F, 2.5F);
        const Lens lens{.orthographic = i % 2 == 0, .yfov = random.between(0.2F, 0.9F)};
        const Camera camera = Camera::framing(box, aspect, lens, i % 3 == 0 ? DVec3(0, 0, 1) : DVec3(0, 1, 0));
        double farthest = 0.0;
        for (int corner = 0; corner < 8; ++corner) {
            const DVec3 point = box.min + box.size() * DVec3(corner & 1, corner >> 1 & 1, corner >> 2);
            const DVec3 seen = glm::inverse(world_of(camera)) * glm::dvec4(point, 1.0);
            const double half_height = lens.orthographic ? camera.lens.ymag : -seen.z * std::tan(lens.yfov / 2);
            ASSERT_LT(seen.z, 0.0);
            farthest = std::max({farthest, std::abs(seen.y) / half_height, std::abs(seen.x) / half_height / aspect});
        }
        ASSERT_NEAR(farthest, 0.95, 0.04) << i;
    }
}

TEST(Camera, FramesNothingAndAPoint) {
    EXPECT_GT(Camera::framing({}, 1.0F).position.z, 0.0);
    EXPECT_GT(Camera::framing({DVec3(5.0), DVec3(5.0)}, 1.0F).position.z, 5.0);
}

/// How far towards the picture's edge the box's corners reach, where 1 is the edge.
double reach_of(const Camera& camera, const Bounds& box, double aspect) {
    double reach = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const DVec3 point = box.min + box.size() * DVec3(corner & 1, corner >> 1 & 1, corner >> 2);
        const DVec3 seen = glm::inverse(glm::dquat(camera.rotation)) * (point - camera.position);
        EXPECT_LT(seen.z, 0);
        const double half = camera.lens.orthographic ? camera.lens.ymag : -seen.z * std::tan(camera.lens.yfov / 2);
        reach = std::max({reach, std::abs(seen.y) / half, std::abs(seen.x) / half / aspect});
    }
    return reach;
}

TEST(NamedViews, FaceTheirSideWithEitherUpAxis) {
    struct Case {
        NamedView view;
        DVec3 back;  ///< With +Y up.
        DVec3 up;
    };
    const Bounds box{DVec3(-1.0), DVec3(1.0)};
    for (const auto& [view, back, up] : {Case{NamedView::Front, {0, 0, 1}, {0, 1, 0}},
                                         {NamedView::Back, {0, 0, -1}, {0, 1, 0}},
                                         {NamedView::Left, {-1, 0, 0}, {0, 1, 0}},
                                         {NamedView::Right, {1, 0, 0}, {0, 1, 0}},
                                         {NamedView::Top, {0, 1, 0}, {0, 0, -1}},
                                         {NamedView::Bottom, {0, -1, 0}, {0, 0, 1}},
                                         {NamedView::Isometric, {1, 1, 1}, {-1, 2, -1}}}) {
        for (const bool z_is_up : {false, true}) {
            const auto turned = [&](const DVec3& v) { return glm::normalize(z_is_up ? DVec3(v.x, -v.z, v.y) : v); };
            const glm::dquat rotation(Camera::view(view, box, 1, {}, turned({0, 1, 0})).rotation);
            EXPECT_TRUE(near(rotation * DVec3(0, 0, 1), turned(back), 1e-6)) << static_cast<int>(view);
            EXPECT_TRUE(near(rotation * DVec3(0, 1, 0), turned(up), 1e-6)) << static_cast<int>(view);
        }
    }
}

TEST(NamedViews, AndZoomsHoldAnyBoxTightly) {
    Random random(5);
    for (uint32_t i = 0; i < 700; ++i) {
        const DVec3 low = 1000.0F * random.vector();
        const Bounds box{low, low + DVec3(glm::exp(3.0F * random.vector()))};
        const Lens lens{.orthographic = i % 2 == 0, .yfov = random.between(0.1F, 2.5F)};
        const float aspect = std::exp(random.between(-1, 1));
        const Camera before{.rotation = glm::normalize(random.rotation()), .lens = lens};
        const Camera zoomed = before.zoomed_to(box, aspect);
        ASSERT_EQ(zoomed.rotation, before.rotation);
        ASSERT_EQ(zoomed.lens.yfov, lens.yfov);
        ASSERT_NEAR(reach_of(zoomed, box, aspect), 1 / 1.06, 1e-3) << i;
        const Camera named = Camera::view(static_cast<NamedView>(i % 7), box, aspect, lens);
        ASSERT_NEAR(reach_of(named, box, aspect), 1 / 1.06, 1e-3) << i;
    }
    const Bounds end_on{{0, 0, -1}, {0, 0, 1}};
    EXPECT_GT(Camera::view(NamedView::Front, end_on, 1, {.orthographic = true}).lens.ymag, 0);
}

}  // namespace
}  // namespace bindery::test
