// Composites a pixel's list from front to back, in exact order. The module declares `fragments` as an array of words.

#include "picture/fragments.wgsl"

// Premultiplied colour for each sample, and how much of what lies behind still shows.
struct Layers {
    color: mat4x3f,
    // The fragments that skip the tone map are summed apart, with their share of the sample.
    unlit: mat4x4f,
    transmittance: vec4f,
}

fn noLayers() -> Layers {
    return Layers(mat4x3f(), mat4x4f(), vec4f(1.0));
}

// Depth, id and the fragment's number. The larger key is in front, and no two are equal.
alias SortKey = vec3u;

fn sortKey(fragment: u32) -> SortKey {
    let at = fragmentAddress(fragment);
    return SortKey(fragments[at + FRAGMENT_DEPTH], fragments[at + FRAGMENT_ID], fragment);
}

fn isNearer(a: SortKey, b: SortKey) -> bool {
    return (a.x > b.x) | ((a.x == b.x) & ((a.y > b.y) | ((a.y == b.y) & (a.z > b.z))));
}

fn nextFragment(fragment: u32) -> u32 {
    return fragments[fragmentAddress(fragment) + FRAGMENT_LINK] >> 4u;
}

fn addBehind(layers: ptr<function, Layers>, fragment: u32) {
    let at = fragmentAddress(fragment);
    let color = unpackColor(vec2u(fragments[at + FRAGMENT_PAYLOAD], fragments[at + FRAGMENT_PAYLOAD + 1u]));
    let covered = (vec4u(fragments[at + FRAGMENT_LINK]) & SAMPLE_BITS) != vec4u(0u);
    let weight = select(vec4f(0.0), layers.transmittance * min(abs(color.a), 1.0), covered);
    if (BLENDS_UNLIT && color.a < 0.0) {
        let unlit = vec4f(color.rgb, 1.0);
        layers.unlit += mat4x4f(unlit * weight.x, unlit * weight.y, unlit * weight.z, unlit * weight.w);
    } else {
        layers.color += mat4x3f(color.rgb * weight.x, color.rgb * weight.y, color.rgb * weight.z, color.rgb * weight.w);
    }
    layers.transmittance -= weight;
}

// Four keys from front to back. They are vectors because an array that is indexed in a loop would be put in memory.
struct FourKeys {
    depths: vec4u,
    ids: vec4u,
    fragments: vec4u,
}

fn insertAt(values: vec4u, isDisplaced: vec4<bool>, value: u32) -> vec4u {
    return select(values, select(vec4u(value), values.xxyz, vec4(false, isDisplaced.xyz)), isDisplaced);
}

// Keeps the nearest four, and returns the fifth.
fn insertKey(keys: ptr<function, FourKeys>, key: SortKey) -> SortKey {
    let held = *keys;
    let isLater = (vec4u(key.y) > held.ids) | ((vec4u(key.y) == held.ids) & (vec4u(key.z) > held.fragments));
    let isDisplaced = (vec4u(key.x) > held.depths) | ((vec4u(key.x) == held.depths) & isLater);
    *keys = FourKeys(
        insertAt(held.depths, isDisplaced, key.x), insertAt(held.ids, isDisplaced, key.y), insertAt(held.fragments, isDisplaced, key.z));
    return select(key, SortKey(held.depths.w, held.ids.w, held.fragments.w), isDisplaced.w);
}

const KEYS_PER_SWEEP = 8u;

// Each sweep through a short list picks the next few nearest, in registers.
fn compositeShortList(head: u32, count: u32) -> Layers {
    var layers = noLayers();
    var limit = SortKey(0xffffffffu);
    for (var done = 0u; done < count && any((layers.transmittance > vec4f(0.0)) & samplesInUse()); done += KEYS_PER_SWEEP) {
        var front = FourKeys();
        var back = FourKeys();
        for (var fragment = head; fragment != 0u; fragment = nextFragment(fragment)) {
            let key = sortKey(fragment);
            if (isNearer(limit, key)) {
                _ = insertKey(&back, insertKey(&front, key));
            }
        }
        limit = SortKey(back.depths.w, back.ids.w, back.fragments.w);
        while (front.fragments.x != 0u) {
            addBehind(&layers, front.fragments.x);
            front.fragments = vec4u(front.fragments.yzw, back.fragments.x);
            back.fragments = vec4u(back.fragments.yzw, 0u);
        }
    }
    return layers;
}

fn setNextFragment(fragment: u32, next: u32) {
    let at = fragmentAddress(fragment) + FRAGMENT_LINK;
    fragments[at] = (next << 4u) | (fragments[at] & 15u);
}

// One round of a bottom-up merge sort: merges each pair of sorted runs of `width`. Returns the new head.
fn mergeRuns(head: u32, count: u32, width: u32) -> u32 {
    var merged = 0u;
    var tail = 0u;
    var right = head;
    for (var start = 0u; start < count; start += 2u * width) {
        var left = right;
        var leftCount = min(width, count - start);
        var rightCount = min(width, count - start - leftCount);
        for (var i = 0u; i < leftCount; i++) {
            right = nextFragment(right);
        }
        while (leftCount + rightCount > 0u) {
            var taken = right;
            if (rightCount == 0u || (leftCount > 0u && isNearer(sortKey(left), sortKey(right)))) {
                taken = left;
                left = nextFragment(left);
                leftCount--;
            } else {
                right = nextFragment(right);
                rightCount--;
            }
            if (tail == 0u) {
                merged = taken;
            } else {
                setNextFragment(tail, taken);
            }
            tail = taken;
        }
    }
    return merged;
}

struct FragmentList {
    head: u32,
    count: u32,
}

// From front to back, where it lies.
fn sortList(list: FragmentList) -> FragmentList {
    var head = list.head;
    for (var width = 1u; width < list.count; width *= 2u) {
        head = mergeRuns(head, list.count, width);
    }
    return FragmentList(head, list.count);
}

fn compositeSortedList(list: FragmentList) -> Layers {
    var layers = noLayers();
    var fragment = list.head;
    for (var i = 0u; i < list.count; i++) {
        addBehind(&layers, fragment);
        fragment = nextFragment(fragment);
    }
    return layers;
}

// Also empties the list for the next view.
fn takeList(pixel: vec2i) -> FragmentList {
    if (all(pixel == view.tileOrigin) && viewIndex == 0u) {
        fragments[LIST_PEAK] = max(fragments[LIST_PEAK], fragments[LIST_COUNT]);
        fragments[LIST_COUNT] = 0u;
    }
    let head = fragments[headAddress(pixel)];
    // Most lists are empty, and writing every head would cost more than all the blending.
    if (head != 0u) {
        fragments[headAddress(pixel)] = 0u;
    }
    var count = 0u;
    for (var fragment = head; fragment != 0u; fragment = nextFragment(fragment)) {
        count++;
    }
    return FragmentList(head, count);
}

fn takeLayers(pixel: vec2i) -> Layers {
    let list = takeList(pixel);
    // Sweeps take quadratic time.
    if (list.count > 8u * KEYS_PER_SWEEP) {
        return compositeSortedList(sortList(list));
    }
    return compositeShortList(list.head, list.count);
}
