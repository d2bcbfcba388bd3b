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

}  // namespace
}  // namespace bindery::test
