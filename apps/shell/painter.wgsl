// Draws a window: the scene's picture over a background, then Dear ImGui's triangles. Colours are sRGB values
// throughout, which is where Dear ImGui expects them to be blended.

override SAMPLER: u32;

struct Frame {
    // The window's size in points.
    points: vec2f,
    // The pixels that the picture is stretched over.
    origin: vec2f,
    size: vec2f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var picture: texture_2d<f32>;

@vertex
fn coverWindow(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(4.0 * vec2f(vec2u(corner & 1u, corner >> 1u)) - 1.0, 0.0, 1.0);
}

fn premultiplied(texel: vec2f) -> vec4f {
    let color = textureLoad(picture, vec2i(clamp(texel, vec2f(0.0), vec2f(textureDimensions(picture)) - 1.0)), 0);
    return vec4f(color.rgb * color.a, color.a);
}

// Bilinear. A sampler would mix in the colours of transparent texels.
fn pictureAt(pixel: vec2f) -> vec4f {
    let place = pixel * (vec2f(textureDimensions(picture)) / frame.size) - 0.5;
    if (all(vec2f(textureDimensions(picture)) == frame.size)) {
        return premultiplied(pixel);
    }
    let first = floor(place);
    let upper = mix(premultiplied(first), premultiplied(first + vec2f(1.0, 0.0)), fract(place.x));
    return mix(upper, mix(premultiplied(first + vec2f(0.0, 1.0)), premultiplied(first + 1.0), fract(place.x)), fract(place.y));
}

@fragment
fn showPicture(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = frame.size;
    let pixel = position.xy - frame.origin;
    let color = select(vec4f(0.0), pictureAt(pixel), all(pixel >= vec2f(0.0)) && all(pixel < size));
    let glow = 1.0 - smoothstep(0.0, 0.9, length(pixel / size - vec2f(0.5, 0.45)));
    // Half a step of noise hides the gradient's bands (Jimenez 2014, "interleaved gradient noise").
    let noise = fract(52.9829189 * fract(dot(position.xy, vec2f(0.06711056, 0.00583715)))) - 0.5;
    let background = mix(vec3f(0.10, 0.105, 0.125), vec3f(0.235, 0.245, 0.28), glow) + noise / 255.0;
    return vec4f(background * (1.0 - color.a) + color.rgb, 1.0);
}

struct Widget {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) @interpolate(flat) texture: u32,
}

// A draw's first instance is its texture's slot in the table, so no draw sets a group.
@vertex
fn placeWidget(@location(0) point: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f,
               @builtin(instance_index) slot: u32) -> Widget {
    let clip = (2.0 * point / frame.points - 1.0) * vec2f(1.0, -1.0);
    return Widget(vec4f(clip, 0.0, 1.0), uv, color, slot);
}

@fragment
fn shadeWidget(widget: Widget) -> @location(0) vec4f {
    return widget.color * tableSampleGrad(widget.texture, SAMPLER, widget.uv, dpdx(widget.uv), dpdy(widget.uv));
}
