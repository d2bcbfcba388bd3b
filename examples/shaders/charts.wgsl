// Plots buffers of numbers from 0 to 1 as bars. A thread paints one texel of chart `id.z`.

// A buffer with two slots for each chart: its numbers and its texture.
override listSlot = 0u;

const TALLEST = 0.9;

@compute @workgroup_size(8, 8)
fn plot(@builtin(global_invocation_id) id: vec3u) {
    let numbers = tableLoadWord(listSlot, 2u * id.z);
    let chart = tableLoadWord(listSlot, 2u * id.z + 1u);
    let uv = (vec2f(id.xy) + 0.5) / vec2f(tableDimensions(chart));
    let bar = uv.x * f32(tableBufferLength(numbers));
    let value = bitcast<f32>(tableLoadWord(numbers, u32(bar)));
    let inBar = 1.0 - uv.y < TALLEST * value && abs(fract(bar) - 0.5) < 0.4;
    let color = select(vec3f(0.1), vec3f(1.0, 0.3 + 0.6 * value, 0.2), inBar);
    tableStoreTexel(chart, id.xy, vec4f(color, 1.0));
}
