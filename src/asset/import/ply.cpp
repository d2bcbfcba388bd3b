#include "asset/import/ply.h"

#include <cmath>
#include <utility>

#include "asset/import/ply_table.h"
#include "asset/import/polygon.h"
#include "asset/json/json.h"
#include "base/rounding.h"

namespace bindery::asset {
namespace {

using Column = std::optional<size_t>;

/// Three properties that make a vector.
struct Columns {
    Column x, y, z;

    explicit operator bool() const { return x && y && z; }
    DVec3 of(const PlyRow& row) const { return {row[x.value_or(0)], row[y.value_or(0)], row[z.value_or(0)]}; }
};

struct ColorColumns : Columns {
    explicit ColorColumns(const PlyElement& element)
        : Columns{element.find({"red", "diffuse_red", "r"}), element.find({"green", "diffuse_green", "g"}),
                  element.find({"blue", "diffuse_blue", "b"})} {
        if (x) {
            const PlyType type = element.properties[*x].type;
            white = type.kind == PlyType::Kind::Real ? 1 : type.size == 2 ? UINT16_MAX : UINT8_MAX;
        }
    }

    /// Alpha is ignored: scanners write 0, or their confidence.
    VertexColor color_of(const PlyRow& row) const {
        const DVec3 value = of(row);
        // Some write floats from 0 to 255.
        const bool is_large = white == 1 && std::max({value.x, value.y, value.z}) >= 2;
        return vertex_color(Vec4(Vec3(glm::min(value / (is_large ? UINT8_MAX : white), 1.0)), 1));
    }

    double white = 1;
};

/// PLY's V points up, and glTF's down.
Vec2 flipped_uv(double u, double v) {
    return glm::dvec2(u, 1 - v);
}

/// Surveys have doubles far from the origin, whose detail a float would lose. They are stored relative to this point.
DVec3 origin_for(const DVec3& first) {
    constexpr double cell = 4096;
    const DVec3 origin = glm::trunc(first / cell) * cell;
    return std::isfinite(origin.x + origin.y + origin.z) ? origin : DVec3(0);
}

struct PlyVertices {
    MeshData mesh;
    DVec3 origin{0};
};

PlyVertices read_ply_vertices(const PlyTable& table) {
    const PlyElement* element = table.find("vertex");
    if (element == nullptr) {
        fail(ErrorCode::Malformed, "found no vertices in the PLY file");
    }
    const Columns position{element->find({"x"}), element->find({"y"}), element->find({"z"})};
    const Columns normal{element->find({"nx", "normal_x"}), element->find({"ny", "normal_y"}),
                         element->find({"nz", "normal_z"})};
    const Column u = element->find({"s", "u", "texture_u", "texture_s"});
    const Column v = element->find({"t", "v", "texture_v", "texture_t"});
    const ColorColumns color(*element);
    if (!position) {
        fail(ErrorCode::Malformed, "found PLY vertices whose first property is {}, expected x, y and z",
             quote(element->properties[0].name));
    }
    const auto sized = [&](bool is_there) { return is_there ? static_cast<size_t>(element->count) : 0; };
    PlyVertices vertices{.mesh = {.positions = Array<Vec3>(sized(true)),
                                  .normals = Array<Vec3>(sized(static_cast<bool>(normal))),
                                  .colors = Array<VertexColor>(sized(static_cast<bool>(color)))}};
    MeshData& mesh = vertices.mesh;
    if (u && v) {
        mesh.uvs.emplace_back(sized(true));
    }
    if (element->properties[position.x.value_or(0)].type.size == sizeof(double)) {
        vertices.origin = origin_for(position.of(table.first_row(*element)));
    }
    table.read(*element, [&](size_t i, const PlyRow& row) {
        mesh.positions[i] = position.of(row) - vertices.origin;
        if (normal) {
            mesh.normals[i] = normal.of(row);
        }
        if (color) {
            mesh.colors[i] = color.color_of(row);
        }
        if (u && v) {
            mesh.uvs[0][i] = flipped_uv(row[*u], row[*v]);
        }
    });
    return vertices;
}

uint32_t checked_vertex(double index, const MeshData& mesh, const PlyElement& element, size_t row) {
    if (index >= 0 && index < static_cast<double>(mesh.positions.size())) {
        return static_cast<uint32_t>(index);
    }
    fail(ErrorCode::Malformed, "found the index {} in {} {}, expected one below the {} vertices", index, element.name,
         row, mesh.positions.size());
}

/// The triangles of one chunk of faces. Each list is empty, or has an entry for each corner.
struct alignas(64) FaceChunk {
    std::vector<uint32_t> indices;
    std::vector<VertexColor> colors;
    std::vector<Vec2> uvs;
    std::vector<uint32_t> textures;

    std::vector<Vec3> polygon;
    std::vector<uint32_t> corners;  ///< Of the last face's triangles, as places in its list.
};

template <class T>
Array<T> join_member(std::vector<FaceChunk>& chunks, std::vector<T> FaceChunk::* member) {
    std::vector<std::vector<T>> parts;
    parts.reserve(chunks.size());
    for (FaceChunk& chunk : chunks) {
        parts.push_back(std::move(chunk.*member));
    }
    return Array<T>::join(parts);
}

/// An index of -1 ends a strip.
void unroll_strips(std::span<const double> list, std::vector<uint32_t>& corners) {
    for (uint32_t i = 0, length = 0; i < list.size(); ++i) {
        length = list[i] == -1 ? 0 : length + 1;
        if (length >= 3) {
            corners.insert(corners.end(), {i - 1 - length % 2, i - 2 + length % 2, i});
        }
    }
}

/// Fills `mesh.indices`, and returns each corner's texture if the faces name them.
Array<uint32_t> read_ply_faces(const PlyTable& table, const PlyElement& element, MeshData& mesh) {
    const Column vertices = element.find({"vertex_indices", "vertex_index"}, true);
    if (!vertices) {
        fail(ErrorCode::Malformed, "found PLY faces without a list of vertex_indices");
    }
    const bool are_strips = element.name == "tristrips";
    const ColorColumns color(element);
    const bool has_colors = color && mesh.colors.empty();
    const Column uvs = element.find({"texcoord"}, true);
    const Column texture = element.find({"texnumber"});
    std::vector<FaceChunk> chunks(divide_up(static_cast<size_t>(element.count), PlyTable::chunk_rows));
    table.read(element, [&](size_t face, const PlyRow& row) {
        FaceChunk& chunk = chunks[face / PlyTable::chunk_rows];
        const std::span<const double> list = row.list(*vertices);
        chunk.corners.clear();
        if (are_strips) {
            unroll_strips(list, chunk.corners);
        } else if (list.size() == 3) {
            chunk.corners = {0, 1, 2};
        } else if (list.size() > 3) {
            chunk.polygon.clear();
            for (const double index : list) {
                chunk.polygon.push_back(mesh.positions[checked_vertex(index, mesh, element, face)]);
            }
            chunk.corners.resize(3 * (list.size() - 2));
            triangulate_polygon(chunk.polygon, chunk.corners.data());
        }
        for (const size_t corner : chunk.corners) {
            chunk.indices.push_back(checked_vertex(list[corner], mesh, element, face));
            if (uvs) {
                const std::span<const double> pairs = row.list(*uvs);
                chunk.uvs.push_back(2 * corner + 1 < pairs.size() ? flipped_uv(pairs[2 * corner], pairs[2 * corner + 1])
                                                                  : Vec2(0));
            }
        }
        if (has_colors) {
            chunk.colors.resize(chunk.indices.size(), color.color_of(row));
        }
        if (texture) {
            const bool is_known =
                row[*texture] >= 0 && row[*texture] < static_cast<double>(table.texture_files().size());
            chunk.textures.resize(chunk.indices.size(), is_known ? static_cast<uint32_t>(row[*texture]) : 0);
        }
    });

    mesh.indices = join_member(chunks, &FaceChunk::indices);
    check_triangle_count(mesh.indices.size() / 3);
    if (has_colors || uvs) {
        mesh.gather_vertices(mesh.indices);
        mesh.indices = Array<uint32_t>::generate(mesh.indices.size(), std::identity());
        mesh.colors = has_colors ? join_member(chunks, &FaceChunk::colors) : mesh.colors;
        mesh.uvs = uvs ? std::vector{join_member(chunks, &FaceChunk::uvs)} : mesh.uvs;
    }
    return join_member(chunks, &FaceChunk::textures);
}

void read_ply_edges(const PlyTable& table, const PlyElement& element, std::array<size_t, 2> ends, MeshData& mesh) {
    mesh.topology = Topology::Lines;
    mesh.indices = Array<uint32_t>(2 * element.count);
    table.read(element, [&](size_t edge, const PlyRow& row) {
        mesh.indices[2 * edge] = checked_vertex(row[ends[0]], mesh, element, edge);
        mesh.indices[2 * edge + 1] = checked_vertex(row[ends[1]], mesh, element, edge);
    });
}

/// A mesh for each texture, with the triangles that name it.
std::vector<MeshData> split_by_texture(const MeshData& mesh, const Array<uint32_t>& textures, size_t count) {
    if (count < 2 || textures.empty()) {
        return {mesh};
    }
    std::vector<std::vector<uint32_t>> vertices(count);
    for (size_t corner = 0; corner < textures.size(); ++corner) {
        vertices[textures[corner]].push_back(mesh.indices[corner]);
    }
    std::vector<MeshData> parts(count, mesh);
    for (size_t i = 0; i < count; ++i) {
        parts[i].gather_vertices(Array<uint32_t>::copy_of(vertices[i]));
        parts[i].indices = Array<uint32_t>::generate(vertices[i].size(), std::identity());
    }
    return parts;
}

/// Nothing if the image cannot be read.
std::optional<uint32_t> add_textured_material(GltfWriter& writer, const std::string& name, Resources& resources,
                                              WarningLog& warnings) {
    try {
        if (const Bytes image = resources.read(name, {}); !image.span.empty()) {
            return writer.add_material(
                {.color = Vec4(1), .roughness = 1, .color_texture = {{writer.add_texture(image)}}});
        }
        fail(ErrorCode::Malformed, "{} is empty", quote(name));
    } catch (const Error& error) {
        warnings.add("missing-image", "", error.cause());
    }
    return std::nullopt;
}

}  // namespace

GlbChunks read_ply(const Bytes& file, Resources& resources, WarningLog& warnings) {
    const PlyTable table(file);
    auto [mesh, origin] = read_ply_vertices(table);
    Array<uint32_t> textures;
    const PlyElement* faces = table.find("face") != nullptr ? table.find("face") : table.find("tristrips");
    const PlyElement* edges = table.find("edge");
    const Column first_end = edges != nullptr ? edges->find({"vertex1"}) : std::nullopt;
    const Column second_end = edges != nullptr ? edges->find({"vertex2"}) : std::nullopt;
    if (faces != nullptr) {
        textures = read_ply_faces(table, *faces, mesh);
    } else if (first_end && second_end) {
        read_ply_edges(table, *edges, {*first_end, *second_end}, mesh);
    }
    if (mesh.indices.empty()) {
        mesh.topology = Topology::Points;
    }

    GltfWriter writer("PLY", warnings);
    const size_t texture_count = mesh.uvs.empty() ? 0 : table.texture_files().size();
    std::vector<GltfWriter::Primitive> primitives;
    std::map<std::string, std::optional<uint32_t>> materials;
    for (MeshData& part : split_by_texture(std::exchange(mesh, {}), textures, texture_count)) {
        std::optional<uint32_t> material;
        if (texture_count > 0) {
            const auto [known, is_new] = materials.try_emplace(table.texture_files()[primitives.size()]);
            material = known->second =
                is_new ? add_textured_material(writer, known->first, resources, warnings) : known->second;
        }
        // MeshLab saves both, and shows the texture.
        part.colors = material ? Array<VertexColor>() : part.colors;
        const uint32_t chosen = material ? *material : writer.add_default_material(part);
        primitives.push_back({std::move(part), chosen});
    }
    DMat4 placement(1);
    placement[3] = {origin, 1};
    writer.add_node({.matrix = placement, .mesh = writer.add_mesh("", std::move(primitives))});
    return writer.finish();
}

}  // namespace bindery::asset
