export type Vec2 = [number, number];
export type Vec3 = [number, number, number];

/**
 * The C++ library's codes, and: `Unusable`, a file that cannot be shown; `Superseded`, a later `open` took this one's
 * place; `Unsaved`, the user chose to keep a wall that the browser could not store; `Crashed`, the view has stopped for good.
 */
export type ErrorCode =
  | "Io"
  | "NotGltf"
  | "Malformed"
  | "UnsupportedExtension"
  | "ForbiddenUri"
  | "LimitExceeded"
  | "InvalidArgument"
  | "NotFound"
  | "NoDevice"
  | "DeviceLost"
  | "Unsupported"
  | "OutOfMemory"
  | "Validation"
  | "Unusable"
  | "Superseded"
  | "Unsaved"
  | "Crashed";

/** A URL, "builtin:showcase", "builtin:gallery", "builtin:plant", or files that belong together, whose names may hold folders. */
export type Source = string | URL | Blob | Iterable<File>;

export interface OpenOptions {
  /** The folder on the server that the model's URIs may not leave. By default it is the model's own. */
  assetRoot?: string | URL;
  /** The viewer's first picture is from this camera of the file, by index or name, if the file has it. */
  camera?: number | string;
  /** The viewer applies these before its first picture. One that it cannot gives a "warning". */
  settings?: Settings;
  /** Where Graffiti's painter stands. */
  viewpoint?: Viewpoint;
}

export interface CaptureOptions {
  /** The width and the height, up to 8,192 each. By default, the canvas's. */
  size?: Vec2;
  /** Draws the measurements into it. */
  marks?: boolean;
}

/** The transform is that of the node which the model hangs from. */
export interface AddOptions extends Pick<OpenOptions, "assetRoot">, Partial<Omit<NodeValues, "visible">> {}

/**
 * An index, a pattern, or many of either; or `SELECTION`. A pattern is a whole name, in which `*` is any text, and one
 * that matches no node is refused. A call that is refused changes no node.
 */
export type Nodes = number | string | Iterable<number | string> | typeof import("./viewer.js").SELECTION;

/** A forced path never falls back. A `textureBudget` of 0 is none. */
export interface RendererOptions {
  // Generated from the settings of Device, without limits validation adapter.
  /** How draws reach their data. */
  binding?: "gpu" | "instanced" | "dynamic" | "pooled" | "rebuild";
  /** What stands behind the resource table. */
  table?: "auto" | "native" | "arrays";
  /** The rasteriser; compute and mixed go only with the binding gpu. */
  raster?: "auto" | "compute" | "hardware" | "mixed";
  /** Samples a pixel. */
  samples?: 4 | 1;
  /** Drop top mip levels until the images fit this (what the device gives). A number above 0, in MiB. */
  textureBudget?: number;
  // End of the generated part.
}

export interface ViewOptions extends RendererOptions {
  /** "core" asks for WebGPU's default limits and no optional feature. */
  limits?: "best" | "core";
  /** With "page", the view gets every key that the control with the focus has no use for. */
  keys?: "canvas" | "page";
  /** Leaves to the page vertical swipes, letter keys, and the wheel until the view is clicked. */
  embedded?: boolean;
}

export interface Progress {
  step: "downloading" | "decoding" | "reading" | "uploading";
  /** Bytes, while downloading. The total is null if the server does not tell it. */
  loaded: number;
  total: number | null;
}

/** Something that was dropped, reduced, ignored or guessed in a way that can change the picture. */
export interface Warning {
  /** Such as "ignored-extension". */
  code: string;
  file: string;
  /** The place in the file, as a JSON pointer; or empty. */
  pointer: string;
  cause: string;
}

export interface State {
  title: string;
  notices: { text: string; isError: boolean; isWarning: boolean }[];
  /** Of the models that are shown, and of the latest frame. */
  warnings: Warning[];
  /** Lines to draw over the canvas, in its own pixels: those of the section, and measurements with their labels. */
  marks: { from: Vec2; to: Vec2; faint: boolean; label: string }[];
  capturesPointer: boolean;
  flies: boolean;
  renderer: {
    adapter: string;
    table: "native" | "arrays";
    raster: "compute" | "hardware" | "mixed";
    binding: NonNullable<RendererOptions["binding"]>;
    samples: 1 | 4;
    textureBudget: number;
    /** The device has a GPUResourceTable. */
    hasResourceTable: boolean;
    /** That passed the start-up test of indices which differ between pixels. */
    perPixelIndices: boolean;
  };
  /**
   * The latest frame. `cpuMs` is spent in the worker, and `wallMs` lasts until the GPU has finished.
   * `reducedImages` have lost up to `droppedLevels` top mip levels. `samples` have been traced so far, for each pixel.
   */
  frame: Record<
    | "count"
    | "cpuMs"
    | "wallMs"
    | "draws"
    | "bindGroupsCreated"
    | "bindGroupSets"
    | "uploadBytes"
    | "textureBytes"
    | "reducedImages"
    | "droppedLevels"
    | "exposure"
    | "focus"
    | "samples",
    number
  >;
}

/** By the names of the command's options. Each also takes the text that the command line would have. */
export interface Settings {
  // Generated from the settings of Pose, Parts, Camera, Lens and framing, Light, Technical drawing, Section and Path tracing, by name.
  /** The animation to pose by, or to play (the stored pose). */
  "animation"?: number | string | null;
  /** The time in that animation, which clamps (0). A number, in seconds. */
  "time"?: number | string | null;
  /** A material variant. */
  "variant"?: number | string | null;
  /** Show these, though the file hides them, as it does IfcSpace. */
  "show"?: string[] | string | null;
  /** Hide the meshes and lights of these nodes. */
  "hide"?: string[] | string | null;
  /** Show no other mesh; all lights keep shining. */
  "only"?: string[] | string | null;
  /** Replace their base colour. */
  "color"?: string[] | string | null;
  /** Colour the elements by a property, such as class, storey or FireRating. */
  "color-by"?: number | string | null;
  /** Outline these. */
  "highlight"?: string[] | string | null;
  /** Make these faint, but for what is highlighted or solid. */
  "ghost"?: string[] | string | null;
  /** Do not make these faint. */
  "solid"?: string[] | string | null;
  /** One of the file's cameras, also by its node's name. */
  "camera"?: number | string | null;
  /** Where the camera is. */
  "eye"?: Vec3 | string | null;
  /** What it looks at (the model's centre). */
  "target"?: Vec3 | string | null;
  /** Frame the model from one side. */
  "view"?: "front" | "back" | "left" | "right" | "top" | "bottom" | "isometric" | string | null;
  /** Move in to hold these parts. */
  "zoom"?: string[] | string | null;
  /** An orthographic lens. */
  "ortho"?: boolean | string | null;
  /** For each metre, through that lens (what frames the model). A number above 0, in pixels. */
  "scale"?: number | string | null;
  /** The vertical field of view (40, or the camera's own). A number from 0.001 to 179.999, in degrees. */
  "fov"?: number | string | null;
  /** Keep verticals vertical, by levelling the camera and shifting its lens. */
  "upright"?: boolean | string | null;
  /** Shift a perspective lens upwards, by this much of the picture's height. A number from -4 to 4. */
  "shift"?: number | string | null;
  /** Which way is up, for the camera, the environment and the ground (0,1,0). */
  "up"?: Vec3 | string | null;
  /** From the model's front towards its right (24 to 50, by its shape; for a ring, 0). A number from -360 to 360, in degrees. */
  "azimuth"?: number | string | null;
  /** Above the horizon (18 to 35, by its shape; for a ring, 20). A number from -90 to 90, in degrees. */
  "elevation"?: number | string | null;
  /** How much of the picture's tighter side the subject spans. A number from 0.01 to 2. */
  "fill"?: number | string | null;
  /** Frame without a sky dome, a vast ground and strays, or with them. */
  "frame"?: "subject" | "all" | string | null;
  /** Image-based light; sky is a clear day, and a file is an equirectangular .hdr or .exr. */
  "env"?: "studio" | "sky" | "none" | string | null;
  /** Turns the environment and the sun, anticlockwise from above. A number from -360 to 360, in degrees. */
  "env-rotation"?: number | string | null;
  /** Where the sky's sun is (-35,40); any other environment gains one. The azimuth goes from +Z towards +X. */
  "sun"?: Vec2 | null | string;
  /** A factor on that sun's light. A number from 0 to 1000. */
  "sun-strength"?: number | string | null;
  /** Its diameter, which widens penumbras. A number from 0 to 20, in degrees. */
  "sun-size"?: number | string | null;
  /** What lies behind the model; sky shows the environment. */
  "background"?: "transparent" | "sky" | Vec3 | string | null;
  /** How light becomes colour; neutral is Khronos PBR Neutral. */
  "tonemap"?: "neutral" | "aces" | "agx" | "none" | string | null;
  /** A linear factor; auto is 1 unless the picture would be burnt out or, when traced, nearly black. Either auto or a number above 0. */
  "exposure"?: "auto" | number | string | null;
  /** The colour temperature of the light that comes out white; lower makes the picture bluer. A number from 2000 to 15000. */
  "white-balance"?: number | string | null;
  /** From the sun and the file's punctual lights. */
  "shadows"?: boolean | string | null;
  /** Add a floor that shows only the shadows on it. */
  "ground"?: boolean | string | null;
  /** A factor on the opacity of those shadows. A number from 0 to 4. */
  "ground-strength"?: number | string | null;
  /** clay is matt and pale; hidden-line is white with edges; wireframe adds each triangle's sides. */
  "style"?: "shaded" | "clay" | "hidden-line" | "wireframe" | string | null;
  /** Move each part from the centre by this share of its distance. A number from 0 to 100. */
  "explode"?: number | string | null;
  /** Draw the file's line primitives. */
  "lines"?: boolean | string | null;
  /** The side of the file's points. A number from 1 to 64, in pixels. */
  "point-size"?: number | string | null;
  /** Draw silhouettes, creases and borders between parts. */
  "edges"?: boolean | string | null;
  /** Draw the sides of every triangle as edges. */
  "wireframe"?: boolean | string | null;
  /** The colour of edges. */
  "edge-color"?: Vec3 | string | null;
  /** The width of edges. A number from 0.5 to 8, in pixels. */
  "edge-width"?: number | string | null;
  /** A sharper bend is a crease. A number from 1 to 180, in degrees. */
  "crease-angle"?: number | string | null;
  /** A grid under a rasterised model, with the world's axes in colour. */
  "grid"?: boolean | string | null;
  /** Ambient occlusion, which shades corners and gaps. */
  "ao"?: boolean | string | null;
  /** How far ambient occlusion looks, of the picture's height. A number above 0, and at most 1. */
  "ao-radius"?: number | string | null;
  /** The colour of highlighted nodes. */
  "highlight-color"?: Vec3 | string | null;
  /** The width of their outline. A number from 0 to 16, in pixels. */
  "highlight-width"?: number | string | null;
  /** Of each surface of a ghosted node. A number from 0 to 1. */
  "ghost-opacity"?: number | string | null;
  /** Keep y=2 (up to 2), y=2: (from 2), y=1:2, y=40% or y (half); box=X,Y,Z:X,Y,Z; or what is behind plane=POINT:NORMAL. */
  "section"?: string[] | string | null;
  /** Fill the cut through closed solids, and draw that through other surfaces as a line. */
  "caps"?: boolean | string | null;
  /** The colour of that filling. */
  "cap-color"?: Vec3 | string | null;
  /** Trace this many paths a pixel, for soft shadows and bounced light. A whole number from 1 to 1048576. */
  "trace"?: number | string | null;
  /** Remove the noise that is left. */
  "denoise"?: boolean | string | null;
  /** Trace fewer paths where no noise can be seen. */
  "adaptive"?: boolean | string | null;
  /** For depth of field: the lens's diameter, as a share of the distance in focus. A number from 0 to 1. */
  "aperture"?: number | string | null;
  /** The distance in focus; auto is that of the picture's centre. Either auto or a number above 0. */
  "focus"?: "auto" | number | string | null;
  /** For the noise, and for views on a sphere. A whole number from 0. */
  "seed"?: number | string | null;
  // End of the generated part.
}

export interface SavedView {
  /** The text of a settings file, for `--settings`. */
  file: string;
  /** For a shell, in the folder that holds the models. */
  command: string;
  /** False if settings cannot hold all that was done, such as moving a node. */
  isExact: boolean;
}

export interface Look {
  /** Opening an .hdr file makes it "panorama", which can then be chosen again. */
  environment: "studio" | "sky" | "none" | "panorama";
  background: "transparent" | "sky" | "color";
  /** sRGB, from 0 to 255. */
  backgroundColor: Vec3;
  // Generated from the settings of Light and Technical drawing, without env background.
  /** Turns the environment and the sun, anticlockwise from above. A number from -360 to 360, in degrees. */
  envRotation: number;
  /** Where the sky's sun is (-35,40); any other environment gains one. The azimuth goes from +Z towards +X. */
  sun: Vec2 | null;
  /** A factor on that sun's light. A number from 0 to 1000. */
  sunStrength: number;
  /** Its diameter, which widens penumbras. A number from 0 to 20, in degrees. */
  sunSize: number;
  /** How light becomes colour; neutral is Khronos PBR Neutral. */
  toneMap: "neutral" | "aces" | "agx" | "none";
  /** A linear factor; auto is 1 unless the picture would be burnt out or, when traced, nearly black. Either auto or a number above 0. */
  exposure: "auto" | number;
  /** The colour temperature of the light that comes out white; lower makes the picture bluer. A number from 2000 to 15000. */
  whiteBalance: number;
  /** From the sun and the file's punctual lights. */
  shadows: boolean;
  /** Add a floor that shows only the shadows on it. */
  ground: boolean;
  /** A factor on the opacity of those shadows. A number from 0 to 4. */
  groundStrength: number;
  /** clay is matt and pale; hidden-line is white with edges; wireframe adds each triangle's sides. */
  style: "shaded" | "clay" | "hidden-line" | "wireframe";
  /** Move each part from the centre by this share of its distance. A number from 0 to 100. */
  explode: number;
  /** Draw the file's line primitives. */
  lines: boolean;
  /** The side of the file's points. A number from 1 to 64, in pixels. */
  pointSize: number;
  /** Draw silhouettes, creases and borders between parts. */
  edges: boolean;
  /** Draw the sides of every triangle as edges. */
  wireframe: boolean;
  /** The colour of edges. */
  edgeColor: Vec3;
  /** The width of edges. A number from 0.5 to 8, in pixels. */
  edgeWidth: number;
  /** A sharper bend is a crease. A number from 1 to 180, in degrees. */
  creaseAngle: number;
  /** A grid under a rasterised model, with the world's axes in colour. */
  grid: boolean;
  /** Ambient occlusion, which shades corners and gaps. */
  ambientOcclusion: boolean;
  /** How far ambient occlusion looks, of the picture's height. A number above 0, and at most 1. */
  occlusionRadius: number;
  /** The colour of highlighted nodes. */
  highlightColor: Vec3;
  /** The width of their outline. A number from 0 to 16, in pixels. */
  highlightWidth: number;
  /** Of each surface of a ghosted node. A number from 0 to 1. */
  ghostOpacity: number;
  // End of the generated part.
}

/** At most 12 planes, of which the box takes 6. */
export interface Section {
  /** Each cuts away the side that its normal points to. */
  planes: { point: Vec3; normal: Vec3 }[];
  /** Keeps what is inside. */
  box: { min: Vec3; max: Vec3 } | null;
  /** Fills the cut through closed solids. */
  caps: boolean;
  capColor: Vec3;
}

/** One for each plane and each side of the box. `share` goes from 0 to 1 across the model; `text` is the coordinate. */
export interface SectionSlider {
  label: string;
  share: number;
  text: string;
  inBox: boolean;
}

/** A new plane goes through the selection, and the box around it; without one, everything. A number is a slider's index. */
export type SectionEdit =
  | { add: "x" | "y" | "z" | "eye" }
  | { fitBox: true }
  | { slide: number; share: number }
  | { flip: number }
  | { remove: number };

export interface Trace {
  enabled: boolean;
  /** The target for each pixel, up to 1,048,576. At first it is 256. */
  samples: number;
  // Generated from the settings of Path tracing, without trace.
  /** Remove the noise that is left. */
  denoise: boolean;
  /** Trace fewer paths where no noise can be seen. */
  adaptive: boolean;
  /** For depth of field: the lens's diameter, as a share of the distance in focus. A number from 0 to 1. */
  aperture: number;
  /** The distance in focus; auto is that of the picture's centre. Either auto or a number above 0. */
  focus: "auto" | number;
  /** For the noise, and for views on a sphere. A whole number from 0. */
  seed: number;
  // End of the generated part.
}

export interface Framing {
  // Generated from the settings of Lens and framing, without ortho fov up upright shift.
  /** For each metre, through that lens (what frames the model). A number above 0, in pixels. */
  scale?: number;
  /** From the model's front towards its right (24 to 50, by its shape; for a ring, 0). A number from -360 to 360, in degrees. */
  azimuth?: number;
  /** Above the horizon (18 to 35, by its shape; for a ring, 20). A number from -90 to 90, in degrees. */
  elevation?: number;
  /** How much of the picture's tighter side the subject spans. A number from 0.01 to 2. */
  fill?: number;
  /** Frame without a sky dome, a vast ground and strays, or with them. */
  frame?: "subject" | "all";
  // End of the generated part.
}

export type Side = "front" | "back" | "left" | "right" | "top" | "bottom" | "isometric";

/** By default a style is for the nodes and all below them. */
export type Scope = "subtree" | "node";

export interface Style {
  /** sRGB, from 0 to 255, in place of the base colour. The nearest wins. Null takes away all in the scope. */
  color?: Vec3 | null;
  ghosted?: boolean;
  scope?: Scope;
}

export interface Span {
  /** None, one or two. */
  points: Vec3[];
  distance: number | null;
  /** With two points: the distance, and its parts along X, Y and Z, each with the distance's unit. */
  texts: string[];
}

/** The latest. */
export interface Measurement extends Span {
  enabled: boolean;
  /** Those that have both ends, oldest first. */
  all: Span[];
}

/** Metres, or a share of the distance that frames the model. */
export type Distance = number | `${number}%`;

/** Angles are in degrees, as in Framing, and each range is the least and then the greatest. */
export interface Orbit {
  /** By default, the model's centre. */
  target?: Vec3;
  /** At the start. */
  distance?: Distance;
  minDistance?: Distance;
  maxDistance?: Distance;
  azimuths?: Vec2;
  elevations?: Vec2;
}

/** Turns the view by itself. Framing then leaves room for the model at every azimuth. */
export interface Turntable {
  enabled: boolean;
  /** Degrees a second, about 17 by default. */
  speed?: number;
  /** Seconds after the user's latest input, 3 by default. */
  delay?: number;
}

export interface Controls {
  /** These three are allowed at first. */
  zoom?: boolean;
  pan?: boolean;
  select?: boolean;
  /** Gives each plane of the section a handle in `state.marks`, by which it can be dragged. */
  sectionHandles?: boolean;
  /** A model that is opened plays its first animation. */
  autoplay?: boolean;
}

export interface Hotspot {
  /** In the canvas's own pixels; null behind the camera. */
  pixel: Vec2 | null;
  depth: number;
  /** It faces away, is cut away, or lies behind a surface. */
  isHidden: boolean;
}

export interface MaterialReport {
  name: string;
  /** As text: the base colour, metalness and roughness, and whatever else is not glTF's default. */
  properties: { key: string; value: string }[];
  /** A caption has the texture's role and its full size. */
  textures: { caption: string; image: ImageData }[];
}

export interface PlacedModel {
  id: number;
  name: string;
  /** The node that an added model hangs from. Move, hide or style it to affect the whole model. */
  root: number | null;
}

export interface Playback {
  animation: number;
  time: number;
  playing: boolean;
  speed: number;
  loops: boolean;
}

/** Names are the file's own text: put them in a page with `textContent`. An unnamed entry is an empty string. */
export interface Model {
  name: string;
  nodes: number;
  triangles: number;
  materials: number;
  images: number;
  scenes: string[];
  cameras: string[];
  variants: string[];
  animations: { name: string; duration: number }[];
  extensionsIgnored: string[];
}

export interface ViewerState extends State {
  /** The active one. Its `nodes` and `triangles` count those of all, with every instance. */
  model?: Model;
  /** Oldest first. A generated scene is not among them. */
  models: PlacedModel[];
  activeModel: number | null;
  /** The last of the nodes that are selected. */
  selection: number | null;
  selectionCount: number;
  /** Changes whenever a node is selected, hidden or styled. */
  partsRevision: number;
  hidesAny: boolean;
  variant: number | null;
  /** `index` is the file's camera that is followed. */
  camera: { index: number | null; eye: Vec3; direction: Vec3; orthographic: boolean } & Record<
    "fov" | "azimuth" | "elevation" | "distance",
    number
  >;
  turns: boolean;
  hotspots: Hotspot[];
  /** The name of the latest that was opened, or empty. */
  panorama: string;
  look: Look;
  /** The settings that the site has controls for, without those that have no effect at present. */
  controls: Settings;
  section: Section & { sliders: SectionSlider[] };
  trace: Trace;
  measurement: Measurement;
  playback: Playback;
}

/** The transform is relative to the parent. */
export interface NodeValues {
  visible: boolean;
  translation: Vec3;
  rotation: [x: number, y: number, z: number, w: number];
  scale: Vec3;
}

export interface SceneNode extends NodeValues {
  index: number;
  name: string;
  /** Such as "IfcWall"; empty if its extras give none. */
  class: string;
  /** The node itself, or if that is an unnamed part of an element, the element. */
  element: number;
  parent: number | null;
  model: number | null;
  /** Its own, not one that it inherits. */
  color: Vec3 | null;
  ghosted: boolean;
  /** JSON text, exactly as the file has it; empty if there are none. */
  extras: string;
  /** The first 1,000 values of `extras`, as text. Nested keys are joined by dots. */
  properties: { key: string; value: string }[];
}

export interface OutlineRequest {
  first: number;
  count: number;
  /** Words to search names and extras for; empty for the tree. */
  search?: string;
  /** A node to fold or unfold. */
  toggle?: number;
  /** The same for a row, which may be the heading of a group. */
  toggleRow?: number;
  /** A property such as "storey" or "class" to list the nodes by; empty for the tree. */
  group?: string;
  /** A row whose node, or the nodes of whose group, come back in `nodes`. */
  nodesOfRow?: number;
  /** A node whose ancestors are unfolded. */
  reveal?: number;
}

export interface Outline {
  count: number;
  /** The row of the node to reveal. */
  revealed: number | null;
  nodes?: number[];
  /** Those of "storey" and "class" that the model has. */
  groupKeys: string[];
  /** The setting `color-by`, and its first 100 colours. */
  colorKey: string | null;
  legend: { label: string; color: Vec3; count: number }[];
  rows: {
    /** Null for the heading of a group. */
    node: number | null;
    label: string;
    depth: number;
    folds: boolean;
    open: boolean;
    visible: boolean;
    selected: boolean;
    ghosted: boolean;
    color: Vec3 | null;
  }[];
}

export interface Brush {
  tool: "spray" | "paintball" | "eraser";
  /** Each is "emoji:" and its characters, or a picture's path. */
  stamps: { image: string }[];
  chosen: number;
  /** Metres. */
  size: number;
  /** Radians, clockwise. */
  angle: number;
  /** Of paintballs: sRGB, from 0 to 1. With null, each has its own. */
  color: Vec3 | null;
}

export interface Viewpoint {
  eye: Vec3;
  direction: Vec3;
  flies?: boolean;
}

export interface GraffitiState extends State {
  brush: Brush;
  eye: Vec3;
  direction: Vec3;
  decals: number;
  canUndo: boolean;
  canRedo: boolean;
  /** The wall's id, once it is in the browser's store. */
  wall: string | null;
  /** No paint would be lost by leaving the page. */
  isStored: boolean;
}

export interface Wall {
  id: string;
  /** Empty until it is given one. */
  name: string;
  /** The model's name. */
  place: string;
  thumbnail: Blob | null;
  decals: number;
  /** As `Date.now()`. */
  time: number;
}
