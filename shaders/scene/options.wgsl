// What a pipeline is specialised for. Code that a scene does not need is compiled out. A block under `if (NAME)` or
// `if (NAME && ...)` is removed from the text where NAME is false, which saves the driver from inlining it first.

override SAMPLES: u32 = 4u;
// Whether there are lines or points.
override LINES_OR_POINTS: bool = false;
// UV sets that materials read, the FEATURE_ bits that they have, and the texture roles that they fill.
override UV_SETS: u32 = 0u;
override FEATURES: u32 = 0u;
override ROLES: u32 = 0u;
// Whether FEATURES has any of LAYERED_FEATURES.
override LAYERED: bool = false;
// Whether there are decals, and whether there are also surfaces with holes for paint to pass through.
override PAINTED: bool = false;
override PAINTS_THROUGH_HOLES: bool = false;
// Whether there may be punctual lights, local ones among them, and shadow maps.
override LIGHTS: bool = true;
override LOCAL_LIGHTS: bool = true;
override SHADOW_MAPS: bool = true;
// Whether lights without a shadow map cast their shadows by rays.
override SHADOW_RAYS: bool = false;
// Whether there is a sun, whose shadows have them.
override PENUMBRAS: bool = false;
// Whether the picture has per-pixel lists of blended fragments.
override BLENDS: bool = false;
// Whether any of those may be unlit.
override BLENDS_UNLIT: bool = true;
// Whether forward shading's fragment stage must cut away masked surfaces.
override DISCARDS: bool = false;
// The factor by which its vertex stage scales depths.
override DEPTH_SCALE: f32 = 1.0;
// Whether the pipeline decides which samples a triangle covers.
override RASTERISES: bool = false;
// Whether the view has section planes, and whether the rasteriser counts solids for their caps in place of drawing.
override SECTIONED: bool = false;
override WINDS: bool = false;
// Whether nodes may be recoloured or ghosted, and whether there may be ambient occlusion. Only forward shading gains by
// turning these off, so compute has nothing to compile when they are first used.
override STYLED: bool = true;
override OCCLUDED: bool = true;
