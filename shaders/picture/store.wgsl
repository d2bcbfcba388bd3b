// Stores a finished pixel. The module declares `picture` and `radianceOut`.

#include "picture/display_transform.wgsl"
#include "picture/srgb.wgsl"

// `toneMapped` is the mean of the pixel's tone-mapped samples.
fn storePixel(pixel: vec2i, toneMapped: vec4f) {
    if (frame.targetKind == TARGET_TRANSMISSION) {
        textureStore(radianceOut, pixel + stackOffset(), toneMapped);
        return;
    }
    let color = overBackgroundColor(toneMapped);
    if (frame.targetKind == TARGET_RADIANCE) {
        textureStore(radianceOut, pixel - view.tileOrigin + stackOffset(), color);
        return;
    }
    textureStore(picture, pixel - view.tileOrigin + stackOffset(), vec4f(encodeSrgb(color.rgb / max(color.a, 1e-6)), color.a));
}
