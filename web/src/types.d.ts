export type Vec2 = [number, number];
export type Vec3 = [number, number, number];

/**
 * The C++ library's codes, and: `Unusable`, a file that cannot be shown; `Superseded`, a later `open` took this one's
 * place; `Crashed`, the view has stopped for good.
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
  | "Crashed";

/** A URL, "builtin:showcase", "builtin:gallery", or files that belong together, whose names may hold folders. */
export type Source = string | URL | Blob | Iterable<File>;

export interface OpenOptions {
  /** The folder on the server that the model's URIs may not leave. By default it is the model's own. */
  assetRoot?: string | URL;
  /** The viewer's first picture is from this camera of the file, by index or name, if the file has it. */
  camera?: number | string;
}

/** A forced path never falls back. */
export interface RendererOptions {
  table?: "auto" | "native" | "arrays";
  raster?: "auto" | "compute" | "hardware";
  binding?: "gpu" | "instanced" | "dynamic" | "pooled" | "rebuild";
  samples?: 1 | 4;
}

export interface ViewOptions extends RendererOptions {
  /** "core" asks for WebGPU's default limits and no optional feature. */
  limits?: "best" | "core";
}

export interface Progress {
  step: "downloading" | "decoding" | "reading" | "uploading";
  /** Bytes, while downloading. The total is null if the server does not tell it. */
  loaded: number;
  total: number | null;
}

export interface State {
  title: string;
  notices: { text: string; isError: boolean }[];
  /** Lines around the selection, in the canvas's own pixels. */
  marks: { from: Vec2; to: Vec2 }[];
  capturesPointer: boolean;
  flies: boolean;
  renderer: {
    adapter: string;
    table: "native" | "arrays";
    raster: "compute" | "hardware";
    binding: NonNullable<RendererOptions["binding"]>;
    samples: 1 | 4;
    /** The device has a GPUResourceTable. */
    hasResourceTable: boolean;
    /** That passed the start-up test of indices which differ between pixels. */
    perPixelIndices: boolean;
  };
  /** The latest frame. `cpuMs` is spent in the worker, and `wallMs` lasts until the GPU has finished. */
  frame: Record<
    "count" | "cpuMs" | "wallMs" | "draws" | "bindGroupsCreated" | "bindGroupSets" | "uploadBytes" | "textureBytes",
    number
  >;
}

export interface Look {
  /** Opening an .hdr file makes it "panorama". */
  environment: "studio" | "none" | "panorama";
  background: "transparent" | "sky" | "color";
  /** sRGB, from 0 to 255. */
  backgroundColor: Vec3;
  toneMap: "neutral" | "aces" | "agx" | "none";
  /** A linear factor. */
  exposure: number;
  shadows: boolean;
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
  model?: Model;
  selection: number | null;
  hidesAny: boolean;
  variant: number | null;
  /** `index` is the file's camera that is followed. */
  camera: { index: number | null; eye: Vec3; direction: Vec3; fov: number };
  look: Look;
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
  parent: number | null;
}

export interface OutlineRequest {
  first: number;
  count: number;
  /** Words to search names for; empty for the tree. */
  search?: string;
  /** A node to fold or unfold. */
  toggle?: number;
  /** A node whose ancestors are unfolded. */
  reveal?: number;
}

export interface Outline {
  count: number;
  /** The row of the node to reveal. */
  revealed: number | null;
  rows: { node: number; label: string; depth: number; folds: boolean; open: boolean; visible: boolean }[];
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

export interface GraffitiState extends State {
  brush: Brush;
  eye: Vec3;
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
  place: string;
  decals: number;
  /** As `Date.now()`. */
  time: number;
}
