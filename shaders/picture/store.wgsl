// Stores a finished pixel. The module declares `picture` and `radianceOut`.

#include "picture/develop.wgsl"
#include "picture/srgb.wgsl"

// `developed` is the mean of the pixel's developed samples.
fn storePixel(pixel: vec2i, developed: vec4f) {
    if (frame.product == PRODUCT_BACKDROP) {
        textureStore(radianceOut, pixel, developed);
        return;
    }
    let color = overBackgroundColor(developed);
    if (frame.product == PRODUCT_RADIANCE) {
        textureStore(radianceOut, pixel - view.tileOrigin, color);
        return;
    }
    textureStore(picture, pixel - view.tileOrigin, vec4f(encodeSrgb(color.rgb / max(color.a, 1e-6)), color.a));
}
