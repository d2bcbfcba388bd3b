#include "material/alpha.wgsl"
#include "material/table_textures.wgsl"
#include "raster/opaque.wgsl"
#include "shade/interpolate.wgsl"

// Alpha is tested once a pixel, at its centre, as a fragment shader does it.
fn isCutAway(triangle: Triangle, pixel: vec2i) -> bool {
    let material = loadMaterial(clusterMaterial(triangle.cluster));
    let isBlended = (clusterTraits(triangle.cluster) & TRAIT_BLENDED) != 0u;
    return baseColor(material, surfaceAt(triangle, pixel)).a < select(material.core.alphaCutoff, view.blendedCutoff, isBlended);
}
