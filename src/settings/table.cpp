// Every setting. After changing a row, run tools/write_settings.py; see docs/extending.md.

#include "settings/fields.h"

namespace bindery {
namespace settings {
namespace {

using enum SettingGroup;
using Kind = SettingType::Kind;

constexpr double above_zero = std::numeric_limits<float>::min();
constexpr double unbounded = std::numeric_limits<float>::max();

constexpr SettingType number(std::string_view unit, double min, double max, std::string_view words = {}) {
    return {Kind::Number, unit, min, max, words};
}

constexpr SettingType integer(std::string_view unit, double min, double max = UINT32_MAX) {
    return {Kind::Integer, unit, min, max};
}

constexpr SettingType one_of(std::string_view words) {
    return {.kind = Kind::Word, .words = words};
}

constexpr SettingType flag{Kind::Flag};
constexpr SettingType on_or_off{Kind::Switch};
constexpr SettingType color{Kind::Color, "#rrggbb"};
constexpr SettingType point{Kind::Point, "X,Y,Z"};
constexpr SettingType index_or_name{Kind::Name, "N|NAME"};
constexpr SettingType json_file{Kind::Path, "FILE.json"};
constexpr SettingType patterns{Kind::Patterns, "PATTERN"};
constexpr SettingType megabytes = number("MB", 1e-6, 1e9);

#define FIELD(member)                                                                                                \
    SettingField {                                                                                                   \
        #member, [](const Setting& setting, const Request& from) { return read(setting, from.member); },             \
            [](const Setting& setting, Request& to, const SettingValue& value) { write(setting, to.member, value); } \
    }

// A row is a name, a group, a field, a type, the help and any details. The default is the field's. Where that is
// empty, the help says in parentheses what happens.
// clang-format off
constexpr auto table = std::to_array<Setting>({
    {"asset-root", Loading, FIELD(load.asset_root), {Kind::Path, "DIR"},
     "The folder that URIs and decal images may not leave (the file's own)"},
    {"decode-limit", Loading, FIELD(load.max_decoded_bytes), megabytes,
     "The most memory for decompressed or posed geometry (grows with the file)"},
    {"import-timeout", Loading, FIELD(load.max_import_seconds), number("SECONDS", 0, 1e9),
     "The longest that an importer may take; 0 is 30, and 30 more for each MB"},
    {"import-memory", Loading, FIELD(load.max_import_bytes), megabytes,
     "The most memory for an importer (4096, or 256 times the file)"},
    {"cache-limit", Loading, FIELD(load.max_cache_bytes), number("MB", 0, 1e9),
     "The size of the cache of slow conversions; 0 turns it off", {.is_saved = false}},
    {"strict", Loading, FIELD(strict), flag,
     "Make every warning an error", {.is_saved = false}},

    {"scene", Model, FIELD(scene), integer("N", 0),
     "Which of the first file's scenes (its default)"},
    {"decals", Model, FIELD(decals), json_file,
     "Paint to show; without a model, on the one that the file names"},

    {"animation", Pose, FIELD(pose.animation), index_or_name,
     "The animation to pose by, or to play (the stored pose)"},
    {"time", Pose, FIELD(pose.time), number("SECONDS", -unbounded, unbounded),
     "The time in that animation, which clamps (0)"},
    {"variant", Pose, FIELD(pose.variant), index_or_name,
     "A material variant"},

    {"show", Parts, FIELD(parts.show), patterns,
     "Show these, though the file hides them, as it does IfcSpace"},
    {"hide", Parts, FIELD(parts.hide), patterns,
     "Hide the meshes and lights of these nodes"},
    {"only", Parts, FIELD(parts.only), patterns,
     "Show no other mesh; all lights keep shining"},
    {"color", Parts, FIELD(parts.colors), {Kind::PartColors, "PATTERN=#rrggbb"},
     "Replace their base colour"},
    {"color-by", Parts, FIELD(parts.color_by), {Kind::Name, "KEY"},
     "Colour the elements by a property, such as class, storey or FireRating"},
    {"highlight", Parts, FIELD(parts.highlight), patterns,
     "Outline these"},
    {"ghost", Parts, FIELD(parts.ghost), patterns,
     "Make these faint, but for what is highlighted or solid"},
    {"solid", Parts, FIELD(parts.solid), patterns,
     "Do not make these faint", {.needs = "ghost"}},

    {"camera", Camera, FIELD(camera.name), index_or_name,
     "One of the file's cameras, also by its node's name", {.excludes = "eye|target|up|view|azimuth|elevation"}},
    {"eye", Camera, FIELD(camera.eye), point,
     "Where the camera is", {.excludes = "view|azimuth|elevation"}},
    {"target", Camera, FIELD(camera.target), point,
     "What it looks at (the model's centre)"},
    {"view", Camera, FIELD(camera.view), one_of("front|back|left|right|top|bottom|isometric"),
     "Frame the model from one side", {.excludes = "azimuth|elevation|turntable|views"}},
    {"zoom", Camera, FIELD(camera.zoom), patterns,
     "Move in to hold these parts"},

    {"ortho", Framing, FIELD(camera.orthographic), flag,
     "An orthographic lens", {.label = "Orthographic", .property = "orthographic"}},
    {"scale", Framing, FIELD(camera.scale), number("PIXELS", 1e-9, 1e12),
     "For each metre, through that lens (what frames the model)", {.needs = "ortho|camera"}},
    {"fov", Framing, FIELD(camera.yfov), number("DEGREES", 0.001, 179.999),
     "The vertical field of view (40, or the camera's own)", {.label = "Angle", .slider = {5, 120}}},
    {"upright", Framing, FIELD(camera.framing.upright), flag,
     "Keep verticals vertical, by levelling the camera and shifting its lens", {.label = "Upright"}},
    {"shift", Framing, FIELD(camera.shift), number("SHARE", -4, 4),
     "Shift a perspective lens upwards, by this much of the picture's height", {.label = "Lens shift", .slider = {-1, 1}}},
    {"up", Framing, FIELD(camera.up), {Kind::Direction, "X,Y,Z"},
     "Which way is up, for the camera, the environment and the ground (0,1,0)"},
    {"azimuth", Framing, FIELD(camera.framing.azimuth), number("DEGREES", -360, 360),
     "From the model's front towards its right (24 to 50, by its shape; for a ring, 0)"},
    {"elevation", Framing, FIELD(camera.framing.elevation), number("DEGREES", -90, 90),
     "Above the horizon (18 to 35, by its shape; for a ring, 20)"},
    {"fill", Framing, FIELD(camera.framing.fill), number("SHARE", 0.01, 2),
     "How much of the picture's tighter side the subject spans"},
    {"frame", Framing, FIELD(camera.frames_everything), one_of("subject|all"),
     "Frame without a sky dome, a vast ground and strays, or with them"},

    {"size", Picture, FIELD(output.size), {Kind::Size, "WxH", 1, OutputOptions::max_side},
     "In pixels (1024x1024, or the shape of the file's camera)"},

    {"env", Light, environment_field, {.kind = Kind::Path, .unit = "FILE", .words = "studio|sky|none"},
     "Image-based light; sky is a clear day, and a file is an equirectangular .hdr or .exr",
     {.label = "Source", .property = "environment", .attribute = "environment"}},
    {"env-rotation", Light, FIELD(look.environment_rotation), number("DEGREES", -360, 360),
     "Turns the environment and the sun, anticlockwise from above", {.label = "Rotation", .slider = {-180, 180}}},
    {"sun", Light, FIELD(look.sun), {Kind::Angles, "AZIMUTH,ELEVATION", 0, 90},
     "Where the sky's sun is (-35,40); any other environment gains one. The azimuth goes from +Z towards +X",
     {.label = "Place the sun"}},
    {"sun-strength", Light, FIELD(look.sun_strength), number("FACTOR", 0, 1000),
     "A factor on that sun's light", {.label = "Sunlight", .slider = {0, 3}, .needs = "sun|env"}},
    {"sun-size", Light, FIELD(look.sun_size), number("DEGREES", 0, 20),
     "Its diameter, which widens penumbras", {.label = "Sun's size", .needs = "sun|env"}},
    {"background", Light, background_field, {.kind = Kind::Color, .unit = "#rrggbb", .words = "transparent|sky"},
     "What lies behind the model; sky shows the environment", {.label = "Background"}},
    {"tonemap", Light, FIELD(look.tone_map), one_of("neutral|aces|agx|none"),
     "How light becomes colour; neutral is Khronos PBR Neutral",
     {.label = "Tone map", .property = "toneMap", .attribute = "tone-map"}},
    {"exposure", Light, FIELD(look.exposure), number("FACTOR", above_zero, unbounded, "auto"),
     "A linear factor; auto is 1 unless the picture would be burnt out or, when traced, nearly black",
     {.label = "Exposure", .slider = {0x1p-14, 0x1p10}}},
    {"white-balance", Light, FIELD(look.white_balance), number("KELVIN", 2000, 15000),
     "The colour temperature of the light that comes out white; lower makes the picture bluer",
     {.label = "White", .slider = {2500, 10000}}},
    {"shadows", Light, FIELD(look.shadows), on_or_off,
     "From the sun and the file's punctual lights", {.label = "Shadows"}},
    {"ground", Light, FIELD(look.ground.enabled), flag,
     "Add a floor that shows only the shadows on it", {.label = "Ground shadow"}},
    {"ground-strength", Light, FIELD(look.ground.strength), number("FACTOR", 0, 4),
     "A factor on the opacity of those shadows", {.label = "Strength", .slider = {0, 2}, .needs = "ground"}},

    {"style", Drawing, FIELD(look.style), one_of("shaded|clay|hidden-line|wireframe"),
     "clay is matt and pale; hidden-line is white with edges; wireframe adds each triangle's sides",
     {.label = "Style", .attribute = "drawing-style"}},
    {"explode", Drawing, FIELD(parts.explode), number("FACTOR", 0, 100),
     "Move each part from the centre by this share of its distance", {.label = "Explode", .slider = {0, 2}}},
    {"lines", Drawing, FIELD(look.lines), flag,
     "Draw the file's line primitives", {.label = "The file's lines"}},
    {"point-size", Drawing, FIELD(look.point_size), number("PIXELS", 1, Look::max_point_size),
     "The side of the file's points", {.label = "Points", .slider = {1, 10}}},
    {"edges", Drawing, FIELD(look.edges.enabled), flag,
     "Draw silhouettes, creases and borders between parts", {.label = "Edges"}},
    {"wireframe", Drawing, FIELD(look.wireframe), flag,
     "Draw the sides of every triangle as edges", {.label = "Wireframe"}},
    {"edge-color", Drawing, FIELD(look.edges.color), color,
     "The colour of edges", {.label = "Colour", .needs = "edges|wireframe|style"}},
    {"edge-width", Drawing, FIELD(look.edges.width), number("PIXELS", 0.5, 8),
     "The width of edges", {.label = "Width", .needs = "edges|wireframe|style"}},
    {"crease-angle", Drawing, FIELD(look.edges.crease_angle), number("DEGREES", 1, 180),
     "A sharper bend is a crease", {.label = "Crease", .needs = "edges|style"}},
    {"grid", Drawing, FIELD(look.grid), flag,
     "A grid under a rasterised model, with the world's axes in colour", {.label = "Grid and axes"}},
    {"ao", Drawing, FIELD(look.ambient_occlusion.enabled), flag,
     "Ambient occlusion, which shades corners and gaps",
     {.label = "Ambient occlusion", .property = "ambientOcclusion"}},
    {"ao-radius", Drawing, FIELD(look.ambient_occlusion.radius), number("SHARE", above_zero, 1),
     "How far ambient occlusion looks, of the picture's height",
     {.label = "Radius", .slider = {0.01, 1}, .needs = "ao", .property = "occlusionRadius"}},
    {"highlight-color", Drawing, FIELD(look.highlight.color), color,
     "The colour of highlighted nodes", {.label = "Selection"}},
    {"highlight-width", Drawing, FIELD(look.highlight.width), number("PIXELS", 0, 16),
     "The width of their outline", {.label = "Outline"}},
    {"ghost-opacity", Drawing, FIELD(look.ghost_opacity), number("ALPHA", 0, 1),
     "Of each surface of a ghosted node", {.label = "Ghosts"}},

    {"section", Section, cuts_field, {Kind::Cuts, "CUT"},
     "Keep y=2 (up to 2), y=2: (from 2), y=1:2, y=40% or y (half); box=X,Y,Z:X,Y,Z; or what is behind "
     "plane=POINT:NORMAL"},
    {"caps", Section, FIELD(look.section.caps), on_or_off,
     "Fill the cut through closed solids, and draw that through other surfaces as a line", {.label = "Fill solids", .needs = "section"}},
    {"cap-color", Section, FIELD(look.section.cap_color), color,
     "The colour of that filling", {.label = "Colour", .needs = "section"}},

    {"trace", Tracing, FIELD(look.trace.samples), integer("SAMPLES", 1, Trace::max_samples),
     "Trace this many paths a pixel, for soft shadows and bounced light",
     {.label = "Samples", .slider = {4, 16384}, .off = "off", .property = "samples"}},
    {"denoise", Tracing, FIELD(look.trace.denoise), flag,
     "Remove the noise that is left", {.label = "Denoise", .needs = "trace"}},
    {"adaptive", Tracing, FIELD(look.trace.adaptive), flag,
     "Trace fewer paths where no noise can be seen", {.needs = "trace"}},
    {"aperture", Tracing, FIELD(look.trace.aperture), number("SHARE", 0, 1),
     "For depth of field: the lens's diameter, as a share of the distance in focus",
     {.label = "Aperture", .slider = {0, 0.2}, .needs = "trace"}},
    {"focus", Tracing, FIELD(look.trace.focus), number("DISTANCE", above_zero, unbounded, "auto"),
     "The distance in focus; auto is that of the picture's centre",
     {.label = "Focus", .slider = {0.01, 10000}, .needs = "aperture"}},
    {"seed", Tracing, FIELD(look.trace.seed), integer("N", 0),
     "For the noise, and for views on a sphere", {.label = "Seed", .slider = {0, 99}, .needs = "trace|views"}},

    {"format", Files, FIELD(output.format), one_of("png|jpeg|webp|exr"),
     "Of a batch's pictures; exr is linear light"},
    {"legend", Files, FIELD(output.legend), flag,
     "Write what the colours mean on the picture", {.needs = "color-by"}},
    {"scale-bar", Files, FIELD(output.scale_bar), flag,
     "Draw a bar of a round length on an orthographic picture"},
    {"aov", Files, FIELD(output.aovs), {.kind = Kind::WordSet, .words = "depth|normal|albedo|id|object|position|camera-normal|flow"},
     "Further outputs, written beside each picture"},
    {"aov-format", Files, FIELD(output.save.aov_format), one_of("exr|npy|png16"),
     "For all but albedo; png16 has depth in millimetres", {.needs = "aov"}},
    {"aov-glass", Files, FIELD(look.aov_glass), one_of("auto|solid|clear"),
     "Whether glass counts in further outputs and labels", {.needs = "aov|labels"}},
    {"objects", Files, FIELD(output.objects), patterns,
     "Make each of these an object, in place of each model", {.needs = "aov|labels"}},
    {"quality", Files, FIELD(output.save.quality), integer("N", 1, 100),
     "Of JPEG, WebP and video; 100 makes WebP lossless"},
    {"compression", Files, FIELD(output.save.fast), one_of("small|fast"),
     "What PNG and WebP favour"},

    {"turntable", Sequence, FIELD(sequence.turntable), flag,
     "Circle the model once"},
    {"keyframe", Sequence, FIELD(sequence.keyframes), {Kind::Keyframes, "KEY"},
     "A point on the camera's path: 'time=2 eye=X,Y,Z', and perhaps ' target=X,Y,Z' and ' fov=DEGREES'",
     {.excludes = "turntable|camera|eye|view|zoom|azimuth|elevation"}},
    {"frames", Sequence, FIELD(sequence.frames), integer("N", 1, SequenceOptions::max_frames),
     "How many (the length of the path or the animation, or else 4 seconds)"},
    {"fps", Sequence, FIELD(sequence.fps), number("RATE", 0.001, 1000),
     "Frames a second (30)"},

    {"views", Views, FIELD(views.count), integer("N", 1, ViewOptions::max_count),
     "How many views, around the model"},
    {"layout", Views, FIELD(views.layout), one_of("ring|sphere"),
     "Evenly in a ring, or at random on a sphere", {.needs = "views"}},
    {"cameras", Views, FIELD(views.camera_file), json_file,
     "Take the views from a file, such as a transforms.json, or from a COLMAP folder",
     {.excludes = "views|camera|eye|target|up|view|ortho|upright|shift|zoom|azimuth|elevation"}},
    {"normalize", Views, FIELD(views.normalize), flag,
     "Centre each model, and scale it to a unit cube"},
    {"labels", Views, FIELD(output.labels), {.kind = Kind::WordSet, .words = "coco|bop"},
     "Write each object's boxes, masks and pose"},

    {"binding", Device, FIELD(renderer.binding), one_of("gpu|instanced|dynamic|pooled|rebuild"),
     "How draws reach their data", {.label = "Binding"}},
    {"table", Device, FIELD(renderer.table), one_of("auto|native|arrays"),
     "What stands behind the resource table", {.label = "Table"}},
    {"raster", Device, FIELD(renderer.raster), one_of("auto|compute|hardware|mixed"),
     "The rasteriser; compute and mixed go only with the binding gpu", {.label = "Rasteriser"}},
    {"msaa", Device, FIELD(renderer.samples), one_of("4|1"),
     "Samples a pixel", {.label = "Samples", .property = "samples"}},
    {"texture-budget", Device, FIELD(renderer.texture_budget), megabytes,
     "Drop top mip levels until the images fit this (what the device gives)",
     {.label = "Textures", .slider = {64, 8192}, .off = "no budget"}},
    {"limits", Device, FIELD(device.limits), one_of("best|core"),
     "core is WebGPU's default limits, with no optional feature"},
    {"validation", Device, FIELD(device.validate), on_or_off,
     "WebGPU's checks of Bindery's calls; only a build on Dawn can turn them off"},
    {"adapter", Device, FIELD(device.adapter), integer("N", 0),
     "One of those that `bindery doctor` lists (the best)", {.is_saved = false}},
});
// clang-format on

#undef FIELD

}  // namespace
}  // namespace settings

std::span<const Setting> Setting::all() {
    return settings::table;
}

}  // namespace bindery
