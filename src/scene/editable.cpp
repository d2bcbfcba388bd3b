#include "scene/editable.h"

#include <cstring>

#include "asset/geometry_checks.h"
#include "base/parallel.h"
#include "base/rounding.h"
#include "base/text.h"

namespace bindery::scene {
namespace {

constexpr size_t copy_grain = 16384;

/// Calls `visit(name, stream, values)` for the attributes that a MeshPart or a VertexUpdate has.
template <class Attributes, class Values, class Visit>
void for_each_attribute(Attributes& streams, Values& values, const Visit& visit) {
    visit("positions", streams.position, values.positions);
    visit("normals", streams.normal, values.normals);
    visit("tangents", streams.tangent, values.tangents);
    visit("uvs", streams.uv[0], values.uvs);
    visit("second_uvs", streams.uv[1], values.second_uvs);
    visit("colors", streams.color, values.colors);
}

template <class Values>
using ElementOf = std::remove_cvref_t<Values>::value_type;

template <class Element>
void read_stream(const asset::Stream& stream, Element* values, size_t count) {
    parallel_for_each(count, copy_grain, [&](size_t vertex) { values[vertex] = Element(stream[vertex]); });
}

}  // namespace

MeshPart part_of(const asset::Geometry& geometry) {
    MeshPart part{.topology = geometry.topology};
    for_each_attribute(geometry.attributes, part, [&](const char*, const asset::Stream& stream, auto& values) {
        values.resize(stream ? geometry.vertex_count : 0);
        read_stream(stream, values.data(), values.size());
    });
    part.indices.resize(geometry.index_size == 0 ? 0 : geometry.index_count);
    parallel_for_each(part.indices.size(), copy_grain, [&](size_t i) { part.indices[i] = geometry.index(i); });
    return part;
}

EditableGeometry::EditableGeometry(const asset::Geometry& original)
    : geometry_(original), block_bounds_(divide_up(original.vertex_count, GeometryEdits::block_size)) {
    const VertexUpdate kinds;
    for_each_attribute(geometry_.attributes, kinds, [&](const char*, asset::Stream& stream, const auto& kind) {
        using Element = ElementOf<decltype(kind)>;
        if (stream) {
            std::vector<float>& values = values_.emplace_back(size_t{original.vertex_count} * Element::length());
            read_stream(stream, reinterpret_cast<Element*>(values.data()), original.vertex_count);
            stream = {reinterpret_cast<const std::byte*>(values.data()), sizeof(Element), asset::Component::Float32,
                      static_cast<uint8_t>(Element::length())};
        }
    });
    measure({0, original.vertex_count});
}

IndexRange EditableGeometry::check(const asset::Geometry& geometry, const VertexUpdate& update) {
    size_t count = 0;
    const auto check_one = [&](const char* name, const asset::Stream& stream, const auto& values) {
        if (values.empty()) {
            return;
        }
        if (!stream) {
            fail(ErrorCode::InvalidArgument, "the part has no {} to update; expected a new mesh", name);
        }
        if (count != 0 && values.size() != count) {
            fail(ErrorCode::InvalidArgument, "found {} {}; expected {}, as of the other attributes", values.size(),
                 name, count);
        }
        count = values.size();
        if (update.first + count > geometry.vertex_count) {
            fail(ErrorCode::InvalidArgument, "found {} {} from vertex {} on, but the part has {} vertices", count, name,
                 update.first, geometry.vertex_count);
        }
    };
    for_each_attribute(geometry.attributes, update, check_one);
    const asset::Stream positions{std::as_bytes(update.positions).data(), sizeof(Vec3), asset::Component::Float32, 3};
    if (!asset::measure_positions(positions, update.positions.size())) {
        fail(ErrorCode::InvalidArgument, "found a position that is not finite");
    }
    return {update.first, static_cast<uint32_t>(count)};
}

void EditableGeometry::apply(const VertexUpdate& update, IndexRange changed) {
    auto own = values_.begin();
    for_each_attribute(geometry_.attributes, update, [&](const char*, const asset::Stream& stream, const auto& values) {
        if (!values.empty()) {
            std::memcpy(&(*own)[size_t{changed.first} * stream.components], values.data(), values.size_bytes());
        }
        own += stream ? 1 : 0;
    });
    if (!update.positions.empty()) {
        measure(changed);
    }
}

void EditableGeometry::measure(IndexRange vertices) {
    constexpr uint32_t block_size = GeometryEdits::block_size;
    const uint32_t first_block = vertices.first / block_size;
    parallel_for_each(divide_up(vertices.end(), block_size) - first_block, 64, [&](size_t i) {
        const uint32_t first = (first_block + i) * block_size;
        asset::Stream positions = geometry_.attributes.position;
        positions.data += size_t{first} * positions.stride;
        block_bounds_[first_block + i] =
            asset::measure_positions(positions, std::min(block_size, geometry_.vertex_count - first)).value();
    });
    geometry_.bounds = {};
    for (const Bounds& block : block_bounds_) {
        geometry_.bounds.add(block);
    }
}

Image decoded(const asset::ImageSource& source) {
    Image image{source.width(), source.height()};
    image.pixels.resize(size_t{4} * image.width * image.height);
    source.decode_texture(image.pixels, {255, 255, 255, 255});
    return image;
}

EditableImage EditableImage::copy_of(const asset::ImageSource& original) {
    Image image = decoded(original);
    const std::span<uint8_t> pixels = image.pixels;
    return {pixels, asset::ImageSource(std::move(image))};
}

}  // namespace bindery::scene
