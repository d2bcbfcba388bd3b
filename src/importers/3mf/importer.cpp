// 3MF. assimp reads neither its units nor its Production Extension, in which today's slicers save every project.

#include <glm/ext/matrix_transform.hpp>

#include "asset/files/archive.h"
#include "asset/import/weld.h"
#include "asset/import/words.h"
#include "asset/json/json.h"
#include "importers/3mf/properties.h"

namespace bindery::importer {
namespace {

/// Twelve numbers, for row vectors.
DMat4 transform_of(const pugi::xml_node& element) {
    const std::string_view numbers = element.attribute("transform").value();
    DMat4 matrix(1);
    asset::Words words(numbers, numbers);
    try {
        for (int i = 0; i < 12 && !numbers.empty(); ++i) {
            matrix[i / 3][i % 3] = words.number();
        }
    } catch (const Error&) {
        fail(ErrorCode::Malformed, "found the transform {}, expected 12 numbers", asset::quote(numbers));
    }
    return matrix;
}

double metres_per(std::string_view unit) {
    for (const auto& [name, metres] :
         {std::pair("micron", 1e-6), {"centimeter", 0.01}, {"inch", 0.0254}, {"foot", 0.3048}, {"meter", 1.0}}) {
        if (unit == name) {
            return metres;
        }
    }
    return 0.001;
}

template <class T>
const T& checked_entry(const std::vector<T>& list, uint32_t index, std::string_view plural) {
    if (index >= list.size()) {
        fail(ErrorCode::Malformed, "found the index {} in a triangle, expected one below the {} {}", index, list.size(),
             plural);
    }
    return list[index];
}

/// One XML file of the package.
struct ModelPart {
    pugi::xml_document document;
    std::map<uint32_t, pugi::xml_node> objects;
    std::map<uint32_t, PropertyGroup> groups;
    std::map<uint32_t, std::optional<uint32_t>> meshes;  ///< Of the objects that have been used.
};

/// The corners of an object's triangles that have one material and one kind of property.
struct Corners {
    std::vector<Vec3> positions;
    std::vector<asset::VertexColor> colors;
    std::vector<Vec2> uvs;

    MeshData mesh() const {
        if (colors.empty() && uvs.empty()) {
            return MeshData::of(asset::weld(positions));
        }
        return {.indices = Array<uint32_t>::generate(positions.size(), std::identity()),
                .positions = Array<Vec3>::copy_of(positions),
                .uvs = std::vector(uvs.empty() ? 0 : 1, Array<Vec2>::copy_of(uvs)),
                .colors = Array<asset::VertexColor>::copy_of(colors)};
    }
};

std::optional<uint32_t> add_mesh(GltfWriter& writer, const ModelPart& part, const pugi::xml_node& object) {
    const pugi::xml_node mesh = child_named(object, "mesh");
    std::vector<Vec3> vertices;
    for (const pugi::xml_node& vertex : child_named(mesh, "vertices").children()) {
        vertices.emplace_back(vertex.attribute("x").as_float(NAN), vertex.attribute("y").as_float(NAN),
                              vertex.attribute("z").as_float(NAN));
    }
    const PropertyGroup plain{.materials = {writer.add_material({})}};
    std::map<std::tuple<uint32_t, bool, bool>, Corners> lists;
    for (const pugi::xml_node& triangle : child_named(mesh, "triangles").children()) {
        const auto found = part.groups.find(triangle.attribute("pid").as_uint(object.attribute("pid").as_uint()));
        const PropertyGroup& group = found == part.groups.end() ? plain : found->second;
        const uint32_t first = triangle.attribute("p1").as_uint(object.attribute("pindex").as_uint());
        const uint32_t material = checked_entry(group.materials, group.materials.size() > 1 ? first : 0, "materials");
        Corners& corners = lists[{material, group.colors.empty(), group.uvs.empty()}];
        for (const auto& [vertex, property] : {std::pair("v1", "p1"), {"v2", "p2"}, {"v3", "p3"}}) {
            corners.positions.push_back(
                checked_entry(vertices, triangle.attribute(vertex).as_uint(UINT32_MAX), "vertices"));
            if (!group.colors.empty()) {
                corners.colors.push_back(
                    checked_entry(group.colors, triangle.attribute(property).as_uint(first), "colours"));
            }
            if (!group.uvs.empty()) {
                corners.uvs.push_back(
                    checked_entry(group.uvs, triangle.attribute(property).as_uint(first), "texture coordinates"));
            }
        }
    }
    std::vector<GltfWriter::Primitive> primitives;
    primitives.reserve(lists.size());
    for (const auto& [key, corners] : lists) {
        primitives.push_back({corners.mesh(), std::get<0>(key)});
    }
    return writer.add_mesh(object.attribute("name").value(), std::move(primitives));
}

class Package {
public:
    explicit Package(ImportJob& job) : job_(job), archive_(asset::find_in_archive(job.file, "3dmodel.model")) {}

    void add_build() {
        const std::string path = start_part();
        const pugi::xml_node model = part_at(path).document.document_element();
        const uint32_t root = job_.writer.add_node(
            {.matrix = glm::scale(y_up_from_z_up(), DVec3(metres_per(model.attribute("unit").value())))});
        for (const pugi::xml_node& item : child_named(model, "build").children()) {
            add_object(item, path, root, 0);
        }
    }

private:
    /// The names of parts ignore case.
    Bytes read(std::string_view path) const {
        const auto found = archive_.files->find_ignoring_case(std::filesystem::path("/") / path, "/");
        if (found.empty()) {
            fail(ErrorCode::Malformed, "the 3MF file lacks its part {}", asset::quote(path));
        }
        return archive_.files->read(found.front());
    }

    void parse(std::string_view path, pugi::xml_document& document) const {
        const Bytes content = read(path);
        if (const pugi::xml_parse_result result = document.load_buffer(content.span.data(), content.span.size());
            !result) {
            fail(ErrorCode::Malformed, "{} is damaged at byte {}: {}", asset::quote(path), result.offset,
                 result.description());
        }
    }

    std::string start_part() const {
        pugi::xml_document relationships;
        parse("/_rels/.rels", relationships);
        const pugi::xml_node start = relationships.document_element().find_child(
            [](const pugi::xml_node& each) { return attribute_named(each, "Type").ends_with("/3dmodel"); });
        return start.attribute("Target").as_string(archive_.model.c_str());
    }

    ModelPart& part_at(const std::string& path) {
        const auto [known, is_new] = parts_.try_emplace(path);
        ModelPart& part = known->second;
        if (is_new) {
            parse(path, part.document);
            const pugi::xml_node resources = child_named(part.document.document_element(), "resources");
            part.groups = read_property_groups(job_, resources, [&](std::string_view name) { return read(name); });
            for (const pugi::xml_node& resource : resources.children()) {
                if (local_name(resource.name()) == "object") {
                    part.objects[resource.attribute("id").as_uint()] = resource;
                }
            }
        }
        return part;
    }

    /// `use` is an item or a component, in the part at `path`.
    void add_object(const pugi::xml_node& use, std::string path, uint32_t parent, int depth) {
        constexpr int deepest = 64;
        path = attribute_named(use, "path").empty() ? path : attribute_named(use, "path");
        ModelPart& part = part_at(path);
        const auto found = part.objects.find(use.attribute("objectid").as_uint());
        if (found == part.objects.end() || depth > deepest) {
            fail(ErrorCode::Malformed, "object {} of {} {}", asset::quote(use.attribute("objectid").value()),
                 asset::quote(path), depth > deepest ? "is a component of itself" : "is missing");
        }
        const auto& [id, object] = *found;
        const auto [mesh, is_new] = part.meshes.try_emplace(id);
        if (is_new) {
            mesh->second = add_mesh(job_.writer, part, object);
        }
        GltfWriter::Node node{.name = object.attribute("name").value(),
                              .parent = parent,
                              .matrix = transform_of(use),
                              .mesh = mesh->second};
        node.extras.add_string("partNumber", object.attribute("partnumber").value());
        const uint32_t added = job_.writer.add_node(std::move(node));
        for (const pugi::xml_node& component : child_named(object, "components").children()) {
            add_object(component, path, added, depth + 1);
        }
    }

    ImportJob& job_;
    asset::ArchivedModel archive_;
    std::map<std::string, ModelPart> parts_;
};

}  // namespace

void import_model(ImportJob& job) {
    ImportJob::forbid_opening_files();
    Package(job).add_build();
}

}  // namespace bindery::importer
