"""Small files in each format, written by their specifications. Unless it says otherwise, each is a box of 1 x 2 x 3."""

import io
import zipfile

from PIL import Image

CUBE_FACES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
CORNERS = [(x, y, z) for x in (0, 1) for y in (0, 2) for z in (0, 3)]
TRIANGLES = [(face[0], face[i], face[i + 1]) for face in CUBE_FACES for i in (1, 2)]


def picture(pixels, kind="PNG"):
    """One row of RGB or RGBA pixels."""
    image = Image.new("RGBA" if len(pixels[0]) == 4 else "RGB", (len(pixels), 1))
    image.putdata(pixels)
    image.save(out := io.BytesIO(), kind)
    return out.getvalue()


def zipped(entries):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return out.getvalue()


def obj(library="box.mtl"):
    lines = [f"mtllib {library}", "o Crate", "usemtl wood", "vt 0.25 0.5"]
    lines += [f"v {x} {y} {z}" for x, y, z in CORNERS]
    lines += ["f " + " ".join(f"{corner + 1}/1" for corner in face) for face in CUBE_FACES]
    return "\n".join([*lines, ""]).encode()


def fbx():
    """In inches, with +Z up and -Y in front, and a property of the user's."""
    positions = ",".join(str(value) for corner in CORNERS for value in corner)
    polygons = ",".join(f"{a},{b},{c},{~d}" for a, b, c, d in CUBE_FACES)
    settings = {"UpAxis": 2, "UpAxisSign": 1, "FrontAxis": 1, "FrontAxisSign": -1, "CoordAxis": 0, "CoordAxisSign": 1}
    axes = "\n".join(f'P: "{name}", "int", "Integer", "",{value}' for name, value in settings.items())
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{
FBXVersion: 7400
}}
GlobalSettings: {{
Properties70: {{
{axes}
P: "UnitScaleFactor", "double", "Number", "",2.54
}}
}}
Objects: {{
Geometry: 1, "Geometry::", "Mesh" {{
Vertices: *24 {{
a: {positions}
}}
PolygonVertexIndex: *24 {{
a: {polygons}
}}
}}
Model: 2, "Model::Crate", "Mesh" {{
Version: 232
Properties70: {{
P: "Supplier", "KString", "", "U", "Acme"
}}
}}
}}
Connections: {{
C: "OO",2,0
C: "OO",1,2
}}
""".encode()


def collada():
    """In centimetres, with +Z up. Its node moves 100 along X in a second."""

    def source(name, values, kinds):
        parameters = "".join(f'<param name="{kind}" type="float"/>' for kind in kinds)
        return f"""<source id="{name}"><float_array id="{name}-a" count="{len(values)}">{" ".join(map(str, values))}
        </float_array><technique_common><accessor source="#{name}-a" count="{len(values) // len(kinds)}"
        stride="{len(kinds)}">{parameters}</accessor></technique_common></source>"""

    return f"""<?xml version="1.0"?><COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
    <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
    <library_animations><animation>{source("times", [0, 1], ["TIME"])}{source("places", [0, 100], "X")}
    <sampler id="s"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#places"/></sampler>
    <channel source="#s" target="Crate/place.X"/></animation></library_animations>
    <library_geometries><geometry id="box"><mesh>{source("p", [v for corner in CORNERS for v in corner], "XYZ")}
    <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
    <triangles count="12"><input semantic="VERTEX" source="#v" offset="0"/>
    <p>{" ".join(str(corner) for triangle in TRIANGLES for corner in triangle)}</p></triangles></mesh></geometry>
    </library_geometries><library_visual_scenes><visual_scene id="scene"><node id="Crate" name="Crate">
    <translate sid="place">0 0 0</translate>
    <instance_geometry url="#box"/></node></visual_scene></library_visual_scenes>
    <scene><instance_visual_scene url="#scene"/></scene></COLLADA>""".encode()


def three_mf(component='objectid="1" p:path="/3D/Objects/box.model"'):
    """In centimetres. An object is in a part of its own, as slicers save it, and is built twice, 10 apart."""
    start = '<model unit="centimeter" xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06">'
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in CORNERS)
    triangles = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in TRIANGLES)
    kind = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"
    return zipped({
        "_rels/.rels": f'<Relationships><Relationship Target="/3D/3DModel.model" Type="{kind}"/></Relationships>',
        "3D/3dmodel.model": f"""{start}<resources><object id="2" name="Plate"><components><component {component}/>
            </components></object></resources><build><item objectid="2"/>
            <item objectid="2" transform="1 0 0 0 1 0 0 0 1 10 0 0"/></build></model>""",
        "3D/Objects/box.model": f"""{start}<resources><basematerials id="5"><base name="Grey" displaycolor="#808080"/>
            <base name="Red" displaycolor="#FF0080"/></basematerials><object id="1" name="Crate" pid="5" pindex="1">
            <mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh></object></resources></model>""",
    })  # fmt: skip


class Exchange:
    """A file of ISO 10303-21, which both STEP and IFC are. Calling it adds an entity, and gives its reference."""

    def __init__(self, schema):
        self.schema = schema
        self.lines = []

    def __call__(self, entity):
        self.lines.append(f"#{len(self.lines) + 1}={entity};")
        return f"#{len(self.lines)}"

    def content(self):
        header = f"FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(('{self.schema}'));"
        return "\n".join(
            ["ISO-10303-21;", "HEADER;", header, "ENDSEC;", "DATA;", *self.lines, "ENDSEC;", "END-ISO-10303-21;", ""]
        ).encode()


def step():
    """In centimetres, named Crate, and red."""
    add = Exchange("AUTOMOTIVE_DESIGN")
    points = [add(f"CARTESIAN_POINT('',({x}.,{y}.,{z}.))") for x, y, z in CORNERS]
    faces = []
    for face, normal in zip(
        CUBE_FACES, ["-1.,0.,0.", "1.,0.,0.", "0.,-1.,0.", "0.,1.,0.", "0.,0.,-1.", "0.,0.,1."], strict=True
    ):
        loop = add(f"POLY_LOOP('',({','.join(points[corner] for corner in face)}))")
        plane = add(
            f"PLANE('',{add(f"AXIS2_PLACEMENT_3D('',{points[face[0]]},{add(f"DIRECTION('',({normal}))")},$)")})"
        )
        faces.append(add(f"FACE_SURFACE('',({add(f"FACE_OUTER_BOUND('',{loop},.T.)")}),{plane},.T.)"))
    solid = add(f"FACETED_BREP('',{add(f"CLOSED_SHELL('',({','.join(faces)}))")})")
    unit = add("(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.CENTI.,.METRE.))")
    space = add(
        f"(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT(({unit}))REPRESENTATION_CONTEXT('',''))"
    )
    application = add("APPLICATION_CONTEXT('')")
    product = add(f"PRODUCT('Crate','Crate','',({add(f"PRODUCT_CONTEXT('',{application},'')")}))")
    context = add(f"PRODUCT_DEFINITION_CONTEXT('',{application},'design')")
    definition = add(f"PRODUCT_DEFINITION('','',{add(f"PRODUCT_DEFINITION_FORMATION('','',{product})")},{context})")
    shape = add(f"FACETED_BREP_SHAPE_REPRESENTATION('',({solid}),{space})")
    add(f"SHAPE_DEFINITION_REPRESENTATION({add(f"PRODUCT_DEFINITION_SHAPE('','',{definition})")},{shape})")
    style = "COLOUR_RGB('',1.,0.,0.)"
    for wrapper in ["FILL_AREA_STYLE_COLOUR('',{})", "FILL_AREA_STYLE('',({}))", "SURFACE_STYLE_FILL_AREA({})",
                    "SURFACE_SIDE_STYLE('',({}))", "SURFACE_STYLE_USAGE(.BOTH.,{})",
                    "PRESENTATION_STYLE_ASSIGNMENT(({}))",
                    f"STYLED_ITEM('',({{}}),{solid})"]:  # fmt: skip
        style = wrapper.format(add(style))
    add(f"MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',({add(style)}),{space})")
    return add.content()


def iges():
    """One bilinear B-spline surface of 1 x 2 inches."""
    parameters = [
        "128,1,1,1,1,0,0,1,0,0,0.,0.,1.,1.,0.,0.,1.,1.,1.,1.,1.,1.,",
        "0.,0.,0.,1.,0.,0.,0.,2.,0.,1.,2.,0.,0.,1.,0.,1.;",
    ]
    sections = {
        "S": [""],
        "G": [",,1Ha,1Ha,1Ha,1Ha,32,38,6,308,15,1Ha,1.,1,2HIN,1,0.1,", "15H20200101.000000,1E-6,10.,1Ha,1Ha,11,0;"],
        "D": [
            "".join(f"{field:>8}" for field in row)
            for row in [(128, 1, 0, 0, 0, 0, 0, 0, "00000000"), (128, 0, 0, 2, 0)]
        ],
        "P": [f"{line:<64}{1:>8}" for line in parameters],
        "T": ["S      1G      2D      2P      2"],
    }
    return "".join(
        f"{line:<72}{kind}{i + 1:>7}\n" for kind, lines in sections.items() for i, line in enumerate(lines)
    ).encode()


def ifc():
    """In millimetres. A storey has a wall of 4 x 0.2 x 3 m with a door in an opening, and a room with a table."""
    add = Exchange("IFC4")

    def rooted(kind, name, rest):
        return add(f"{kind}('{len(add.lines):022}',$,'{name}',$,{rest})")

    def axes(x=0, y=0):
        return add(f"IFCAXIS2PLACEMENT3D({add(f'IFCCARTESIANPOINT(({x}.,{y}.,0.))')},$,$)")

    def block(kind, name, place, size, rest):
        profile = add(f"IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{size[0]}.,{size[1]}.)")
        solid = add(f"IFCEXTRUDEDAREASOLID({profile},{axes()},{add('IFCDIRECTION((0.,0.,1.))')},{size[2]}.)")
        body = add(f"IFCSHAPEREPRESENTATION({context},'Body','SweptSolid',({solid}))")
        placement = add(f"IFCLOCALPLACEMENT($,{axes(*place)})")
        return rooted(kind, name, f"$,{placement},{add(f'IFCPRODUCTDEFINITIONSHAPE($,$,({body}))')},{rest}")

    def properties(**values):
        listed = ",".join(add(f"IFCPROPERTYSINGLEVALUE('{name}',$,{value},$)") for name, value in values.items())
        return rooted("IFCPROPERTYSET", "Pset_WallCommon", f"({listed})")

    context = add(f"IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,{axes()},$)")
    units = add(f"IFCUNITASSIGNMENT(({add('IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)')}))")
    project = rooted("IFCPROJECT", "House", f"$,$,$,({context}),{units}")
    storey = rooted("IFCBUILDINGSTOREY", "Ground", "$,$,$,$,.ELEMENT.,0.")
    wall = block("IFCWALL", r"S\X2\00FC\X0\dwand", (2000, 100), (4000, 200, 3000), "$,$")
    opening = block("IFCOPENINGELEMENT", "Doorway", (2000, 100), (1000, 400, 2000), "$,$")
    door = block("IFCDOOR", "Entrance", (2000, 100), (900, 50, 2000), "$,$,$,$,$,$")
    room = block("IFCSPACE", "Hall", (2000, 5200), (4000, 10000, 3000), "$,.ELEMENT.,$,$")
    table = block("IFCFURNITURE", "Table", (2000, 1500), (1000, 1000, 700), "$,$")
    rooted("IFCRELAGGREGATES", "", f"{project},({storey})")
    rooted("IFCRELAGGREGATES", "", f"{storey},({room})")
    rooted("IFCRELCONTAINEDINSPATIALSTRUCTURE", "", f"({wall}),{storey}")
    rooted("IFCRELCONTAINEDINSPATIALSTRUCTURE", "", f"({table}),{room}")
    rooted("IFCRELVOIDSELEMENT", "", f"{wall},{opening}")
    rooted("IFCRELFILLSELEMENT", "", f"{opening},{door}")
    usual = properties(FireRating="IFCLABEL('F30')", IsExternal="IFCBOOLEAN(.F.)")
    rooted("IFCRELDEFINESBYTYPE", "", f"({wall}),{rooted('IFCWALLTYPE', 'Brick', f'$,({usual}),$,$,$,.SOLIDWALL.')}")
    own = properties(IsExternal="IFCBOOLEAN(.T.)", ThermalTransmittance="IFCREAL(0.25)")
    rooted("IFCRELDEFINESBYPROPERTIES", "", f"({wall}),{own}")
    return add.content()
