#pragma once

#include <bindery/renderer.h>

namespace bindery::render {

/// Makes the pictures of a distorted lens from those of a pinhole, which sees as much with more pixels.
class LensWarp {
public:
    LensWarp(const Lens& lens, Size size);

    bool is_for(const Lens& lens, Size size) const { return lens_ == lens && size_ == size; }
    Size size() const { return size_; }

    // What to draw for it.
    static Size pinhole_size(Size size);
    static Look pinhole_look(Look look);
    static ViewOutputs pinhole_outputs(ViewOutputs wanted);
    Camera pinhole_camera(const Camera& camera) const { return {camera.position, camera.rotation, pinhole_lens_}; }
    /// The nearest to a pixel of the distorted picture.
    glm::ivec2 pinhole_pixel(const glm::ivec2& pixel) const;

    /// Fills one view's arrays. `next` is for the view that the flow goes to, if there is one.
    void apply(const Camera& camera, const ViewArrays& pinhole, const ViewArrays& distorted,
               const LensWarp* next = nullptr) const;

private:
    class Resampler;

    Lens lens_;
    Size size_;
    Intrinsics intrinsics_;
    Lens pinhole_lens_;
    Intrinsics pinhole_;
    /// For each pixel's centre, the point at a depth of 1 in OpenCV's frame. It is not a number where the lens sees
    /// nothing.
    std::vector<Vec2> rays_;
};

}  // namespace bindery::render
