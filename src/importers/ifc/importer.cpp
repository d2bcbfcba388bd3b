// IFC, through IfcOpenShell.

#include <ifcgeom/Iterator.h>
#include <ifcgeom/kernels/opencascade/OpenCascadeKernel.h>
#include <sched.h>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "asset/import/weld.h"
#include "asset/json/json.h"
#include "importers/ifc/elements.h"

namespace bindery::importer {
namespace {

namespace geometry = ifcopenshell::geometry;
using Triangulation = IfcGeom::Representation::Triangulation;

void check_parsed(const IfcParse::IfcFile& file) {
    if (file.good().value() == IfcParse::file_open_status::UNSUPPORTED_SCHEMA) {
        fail(ErrorCode::Malformed,
             "found an IFC schema that IfcOpenShell does not know, expected IFC2X3, IFC4, IFC4X1 or IFC4X3_ADD2");
    }
    if (!file.good()) {
        fail(ErrorCode::Malformed, "the IFC file is damaged: IfcOpenShell cannot parse it");
    }
}

uint32_t add_style(GltfWriter& writer, const geometry::taxonomy::style* style) {
    GltfWriter::Material material{.roughness = 0.7F};
    if (style != nullptr && style->get_color()) {
        const geometry::taxonomy::colour& color = style->get_color();
        material.name = style->name;
        // A wholly transparent pane is meant as glass.
        material.color = {asset::linear_from_srgb(color.r()), asset::linear_from_srgb(color.g()),
                          asset::linear_from_srgb(color.b()),
                          style->has_transparency() ? std::max(1 - style->transparency, 0.1) : 1};
    }
    return writer.add_material(material);
}

/// A primitive for each style. Positions are relative to a point near the first, since some files give them in map
/// coordinates.
PlacedMesh add_triangulation(GltfWriter& writer, const Triangulation& shape) {
    const auto position = [&](int vertex) { return glm::make_vec3(&shape.verts()[size_t{3} * vertex]); };
    if (shape.faces().empty()) {
        return {};
    }
    const DVec3 origin = glm::trunc(position(0) / 100.0) * 100.0;
    std::map<int, std::vector<Vec3>> corners;
    for (size_t corner = 0; corner < shape.faces().size(); ++corner) {
        corners[shape.material_ids()[corner / 3]].emplace_back(position(shape.faces()[corner]) - origin);
    }
    std::vector<GltfWriter::Primitive> primitives;
    primitives.reserve(corners.size());
    for (const auto& [style, positions] : corners) {
        primitives.push_back({MeshData::of(asset::weld(positions)),
                              add_style(writer, style < 0 ? nullptr : shape.materials()[style].get())});
    }
    return {writer.add_mesh("", std::move(primitives)), glm::translate(DMat4(1), origin)};
}

int usable_cores() {
    cpu_set_t cores;
    return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

Shapes add_shapes(ImportJob& job, IfcParse::IfcFile& file) {
    geometry::Settings settings;
    // Caps need solids whose faces point outwards.
    settings.get<geometry::settings::ReorientShells>().value = true;
    // Taking this apart would only delay the answer.
    static IfcGeom::Iterator iterator(std::make_unique<IfcGeom::OpenCascadeKernel>(settings), settings, &file, {},
                                      usable_cores());
    // Its threads finish in any order, so the shapes are sorted by their product and their own id.
    std::map<std::pair<uint32_t, std::string>, std::pair<boost::shared_ptr<Triangulation>, DMat4>> found;
    for (bool has_more = iterator.initialize(); has_more; has_more = iterator.next() != nullptr) {
        if (const auto* element = dynamic_cast<const IfcGeom::TriangulationElement*>(iterator.get())) {
            found[{element->id(), element->geometry().id()}] = {
                element->geometry_pointer(), glm::make_mat4(element->transformation().data()->ccomponents().data())};
        }
    }
    Shapes shapes;
    std::map<std::string, PlacedMesh> shared;
    for (const auto& [key, use] : found) {
        const auto [known, is_new] = shared.try_emplace(key.second);
        if (is_new) {
            known->second = add_triangulation(job.writer, *use.first);
        }
        shapes[key.first].push_back({known->second.mesh, use.second * known->second.matrix});
    }
    return shapes;
}

bool has_body(Entity product) {
    return std::ranges::any_of(entities_of(product, "Representation"), [](Entity shape) {
        return std::ranges::any_of(entities_of(shape, "Representations"),
                                   [](Entity each) { return text_of(each, "RepresentationIdentifier") == "Body"; });
    });
}

void warn_of_lost_shapes(ImportJob& job, IfcParse::IfcFile& file, const Shapes& shapes) {
    std::vector<Entity> lost = entities_of_type(file, "IfcElement");
    std::erase_if(lost, [&](Entity element) { return shapes.contains(element->id()) || !has_body(element); });
    if (!lost.empty()) {
        job.warnings.add("dropped-geometry", "",
                         text("the shapes of {} elements cannot be built; the first is the {} {}", lost.size(),
                              lost[0]->declaration().name(), asset::quote(text_of(lost[0], "GlobalId"))));
    }
}

}  // namespace

void import_model(ImportJob& job) {
    ImportJob::forbid_opening_files();
    const std::string_view content = job.exchange_structure();
    if (content.size() > INT_MAX) {
        fail(ErrorCode::LimitExceeded, "found {} bytes of IFC, expected at most {}", content.size(), INT_MAX);
    }
    static IfcParse::IfcFile file(const_cast<char*>(content.data()), static_cast<int>(content.size()));
    check_parsed(file);
    const Shapes shapes = add_shapes(job, file);
    warn_of_lost_shapes(job, file, shapes);
    add_elements(job, file, shapes);
}

}  // namespace bindery::importer
