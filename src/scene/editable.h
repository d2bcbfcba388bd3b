#pragma once

// A scene's own copies of what it updates in place. Assets never change, as scenes share them.

#include "scene/draw_state.h"

namespace bindery::scene {

/// A geometry whose attributes are floats of its own. Its indices, joints and morph targets stay the original's.
class EditableGeometry {
public:
    explicit EditableGeometry(const asset::Geometry& original);
    EditableGeometry(const EditableGeometry&) = delete;
    EditableGeometry& operator=(const EditableGeometry&) = delete;

    /// Returns the vertices that `update` would change. Throws ErrorCode::InvalidArgument unless it suits the geometry.
    static IndexRange check(const asset::Geometry& geometry, const VertexUpdate& update);
    /// `changed` is what `check` has returned.
    void apply(const VertexUpdate& update, IndexRange changed);

    const asset::Geometry& geometry() const { return geometry_; }

    /// The objects that show it, as of a version of DrawState::objects.
    std::vector<uint32_t> users;
    uint64_t users_version = 0;

private:
    void measure(IndexRange vertices);

    asset::Geometry geometry_;
    std::vector<std::vector<float>> values_;
    std::vector<Bounds> block_bounds_;
};

/// A copy of a geometry, with no material.
MeshPart part_of(const asset::Geometry& geometry);

struct EditableImage {
    std::span<uint8_t> pixels;  ///< Those of `source`.
    asset::ImageSource source;

    static EditableImage copy_of(const asset::ImageSource& original);
};

/// At its full size. What is damaged is white.
Image decoded(const asset::ImageSource& source);

}  // namespace bindery::scene
