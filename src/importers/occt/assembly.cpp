#include "importers/occt/assembly.h"

#include <BRepBndLib.hxx>
#include <BRepLib_ToolTriangulatedShape.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <Poly_Triangulation.hxx>
#include <TDF_Tool.hxx>
#include <TDataStd_Name.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Face.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XCAFDoc_VisMaterial.hxx>
#include <XCAFPrs.hxx>
#include <XCAFPrs_DocumentExplorer.hxx>

#include "asset/json/json.h"

namespace bindery::importer {
namespace {

/// Open CASCADE names what the file does not, with a reference or with the kind of its shape.
std::string name_of(const TDF_Label& label) {
    opencascade::handle<TDataStd_Name> attribute;
    if (!label.FindAttribute(TDataStd_Name::GetID(), attribute)) {
        return {};
    }
    const std::string name = TCollection_AsciiString(attribute->Get()).ToCString();
    const bool is_made_up = name.starts_with("=>[") || name == "SOLID" || name == "SHELL" || name == "FACE" ||
                            name == "COMPOUND" || name == "ASSEMBLY";
    return is_made_up ? "" : name;
}

/// With its translation in metres.
DMat4 matrix_of(const gp_Trsf& transform) {
    DMat4 matrix(1);
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 3; ++row) {
            matrix[column][row] = transform.Value(row + 1, column + 1) * (column == 3 ? metres_per_unit : 1);
        }
    }
    return matrix;
}

/// No point of a part's surface is further from its triangles than this share of its size, and no facet spans more
/// than this angle. So a screw is as round as a housing.
void tessellate(const TopoDS_Shape& part) {
    constexpr double deflection = 0.001;
    constexpr double radians = 0.35;
    Bnd_Box box;
    BRepBndLib::Add(part, box);
    if (!box.IsVoid()) {
        const BRepMesh_IncrementalMesh mesher(part, std::max(deflection * std::sqrt(box.SquareExtent()), 1e-6), false,
                                              radians, true);
    }
}

/// The faces of one part that have one material.
struct Surface {
    void add(const TopoDS_Face& face, const Poly_Triangulation& mesh, const gp_Trsf& placement) {
        const bool is_reversed = face.Orientation() == TopAbs_REVERSED;
        const uint32_t before_first = positions.size() - 1;  // Its indices start at 1.
        for (int i = 1; i <= mesh.NbNodes(); ++i) {
            const gp_Pnt point = mesh.Node(i).Transformed(placement);
            gp_Vec3f stored;
            mesh.Normal(i, stored);
            const gp_Vec normal =
                gp_Vec(stored.x(), stored.y(), stored.z()).Transformed(placement) * (is_reversed ? -1 : 1);
            positions.emplace_back(DVec3(point.X(), point.Y(), point.Z()) * metres_per_unit);
            normals.emplace_back(normal.X(), normal.Y(), normal.Z());
        }
        const bool flips = is_reversed != placement.IsNegative();
        for (int i = 1; i <= mesh.NbTriangles(); ++i) {
            for (const int corner : {1, flips ? 3 : 2, flips ? 2 : 3}) {
                indices.push_back(before_first + mesh.Triangle(i).Value(corner));
            }
        }
    }

    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<uint32_t> indices;
};

class PartWriter {
public:
    explicit PartWriter(ImportJob& job) : job_(job) {}

    /// A part has a mesh for each colour that its uses give it.
    std::optional<uint32_t> mesh_of(const TDF_Label& part, const XCAFPrs_Style& style) {
        TCollection_AsciiString entry;
        TDF_Tool::Entry(part, entry);
        const uint32_t material = material_of(style);
        const auto [known, is_new] = meshes_.try_emplace({entry.ToCString(), material});
        if (is_new) {
            known->second = add_mesh(part, material);
        }
        return known->second;
    }

private:
    using FaceMaterials = NCollection_DataMap<TopoDS_Shape, uint32_t, TopTools_ShapeMapHasher>;

    static bool has_color(const XCAFPrs_Style& style) { return style.IsSetColorSurf() || !style.Material().IsNull(); }

    /// A face's own colour wins over its shell's, and that over its solid's. The part's own is among those of its uses.
    FaceMaterials materials_of_faces(const TDF_Label& part, const TopoDS_Shape& whole) {
        XCAFPrs_IndexedDataMapOfShapeStyle styles;
        XCAFPrs::CollectStyleSettings(part, TopLoc_Location(), styles);
        FaceMaterials faces;
        for (int kind = TopAbs_COMPOUND; kind <= TopAbs_FACE; ++kind) {
            for (int i = 1; i <= styles.Extent(); ++i) {
                const TopoDS_Shape& shape = styles.FindKey(i);
                if (shape.ShapeType() == kind && !shape.IsSame(whole) && has_color(styles(i))) {
                    const uint32_t material = material_of(styles(i));
                    for (TopExp_Explorer face(shape, TopAbs_FACE); face.More(); face.Next()) {
                        faces.Bind(face.Current(), material);
                    }
                }
            }
        }
        return faces;
    }

    uint32_t material_of(const XCAFPrs_Style& style) {
        GltfWriter::Material material;
        if (has_color(style)) {
            const NCollection_Vec4<float> linear =
                style.IsSetColorSurf() ? style.GetColorSurfRGBA() : style.Material()->BaseColor();
            material.color = {linear.r(), linear.g(), linear.b(), linear.a() > 0 ? linear.a() : 1};
        }
        return job_.writer.add_material(material);
    }

    std::optional<uint32_t> add_mesh(const TDF_Label& part, uint32_t usual_material) {
        const TopoDS_Shape shape = XCAFDoc_ShapeTool::GetShape(part);
        const FaceMaterials materials = materials_of_faces(part, shape);
        std::map<uint32_t, Surface> surfaces;
        for (TopExp_Explorer each(shape, TopAbs_FACE); each.More(); each.Next()) {
            const TopoDS_Face& face = TopoDS::Face(each.Current());
            TopLoc_Location placement;
            const opencascade::handle<Poly_Triangulation>& mesh = BRep_Tool::Triangulation(face, placement);
            if (mesh.IsNull()) {
                job_.warnings.add("dropped-geometry", "",
                                  text("a face of {} cannot be tessellated", asset::quote(name_of(part))));
                continue;
            }
            BRepLib_ToolTriangulatedShape::ComputeNormals(face, mesh);
            const uint32_t* own = materials.Seek(face);
            surfaces[own != nullptr ? *own : usual_material].add(face, *mesh, placement.Transformation());
        }
        std::vector<GltfWriter::Primitive> primitives;
        primitives.reserve(surfaces.size());
        for (const auto& [material, surface] : surfaces) {
            primitives.push_back({{.indices = Array<uint32_t>::copy_of(surface.indices),
                                   .positions = Array<Vec3>::copy_of(surface.positions),
                                   .normals = Array<Vec3>::copy_of(surface.normals)},
                                  material});
        }
        return job_.writer.add_mesh(name_of(part), std::move(primitives));
    }

    ImportJob& job_;
    std::map<std::pair<std::string, uint32_t>, std::optional<uint32_t>> meshes_;
};

}  // namespace

void add_assemblies(ImportJob& job, const Document& document) {
    TDF_LabelSequence shapes;
    XCAFDoc_DocumentTool::ShapeTool(document->Main())->GetShapes(shapes);
    for (const TDF_Label& label : shapes) {
        if (!XCAFDoc_ShapeTool::IsAssembly(label) && !XCAFDoc_ShapeTool::IsReference(label)) {
            tessellate(XCAFDoc_ShapeTool::GetShape(label));
        }
    }
    PartWriter parts(job);
    std::vector<uint32_t> ancestors;
    for (XCAFPrs_DocumentExplorer each(document, XCAFPrs_DocumentExplorerFlags_None); each.More(); each.Next()) {
        const XCAFPrs_DocumentNode& use = each.Current();
        ancestors.resize(each.CurrentDepth());
        GltfWriter::Node node{.name = name_of(use.RefLabel), .matrix = matrix_of(use.LocalTrsf.Transformation())};
        if (!ancestors.empty()) {
            node.parent = ancestors.back();
        }
        if (const std::string own = name_of(use.Label); node.name.empty()) {
            node.name = own;
        } else if (own != node.name) {
            node.extras.add_string("instance", own);
        }
        if (!use.IsAssembly) {
            node.mesh = parts.mesh_of(use.RefLabel, use.Style);
        }
        ancestors.push_back(job.writer.add_node(std::move(node)));
    }
}

}  // namespace bindery::importer
