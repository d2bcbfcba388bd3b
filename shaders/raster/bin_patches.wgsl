// Adds triangles to the bins that they may touch. A team of threads shares a patch's bins.
//
// A triangle is left out of a bin that another is known to hide it in. That depends on timing, but the picture does not.

#include "raster/bins.wgsl"
#include "raster/patches.wgsl"
#include "raster/records.wgsl"
#include "raster/scan.wgsl"

@group(2) @binding(0) var<storage, read_write> binCommand: array<atomic<u32>, 3>;

fn addToBin(corner: vec2i, record: u32) {
    let bin = binIndex(corner);
    let place = atomicAdd(&bins[bin].count, 1u);
    if (place == 0u) {
        let listed = atomicAdd(&links.listedBins, 1u);
        bins[listed].listed = bin;
        // The dispatch grows by whole rows.
        if (listed % BINS_IN_DISPATCH_ROW == 0u) {
            atomicAdd(&binCommand[1], 1u);
        }
    }
    if (place < BIN_PIXELS) {
        bins[bin].first[place] = record;
        return;
    }
    let link = atomicAdd(&links.count, 1u);
    if (link < arrayLength(&links.items)) {
        links.items[link] = vec2u(record, atomicExchange(&bins[bin].heads[place % BIN_PIXELS], link));
    } else {
        // The frame will be drawn again with room for it.
        atomicMax(&links.peak, link + 1u);
    }
}

@compute @workgroup_size(PATCH_BINS, PATCHES_PER_WORKGROUP)
fn binPatches(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_id) lane: vec3u,
) {
    let place = unfoldedIndex(workgroup, workgroups) * PATCHES_PER_WORKGROUP + lane.y;
    if (place >= patches.ready.x) {
        return;
    }
    let item = patches.items[place];
    let corner = unpackPixel(item.y);
    let rect = partInSquare(recordRect(item.x), corner, PATCH_SIDE);
    let edges = recordEdges(item.x);
    let idRow = records.rows[item.x + RECORD_ID];
    selectView(idRow.y >> RECORD_VIEW_SHIFT);
    let setup = unpackSetup(records.rows[item.x + RECORD_PLANE], idRow);
    let last = vec2u(rect.high - corner) / BIN_SIDE;
    // Bins are numbered in rows of a power of two.
    let shift = 32u - countLeadingZeros(last.x);
    for (var i = lane.x; (i >> shift) <= last.y; i += PATCH_BINS) {
        let first = corner + vec2i(BIN_SIDE * vec2u(i & ((1u << shift) - 1u), i >> shift));
        let part = partInSquare(rect, first, BIN_SIDE);
        let walk = startWalk(edges, part.low);
        if (isEmpty(part) || !mayTouch(walk, part)) {
            continue;
        }
        let bin = binIndex(first);
        let hiddenBelow = bitcast<f32>(atomicLoad(&bins[bin].hiddenBelow));
        let nearest = nearestDepth(setup, part);
        if (nearest < hiddenBelow) {
            continue;
        }
        addToBin(first, item.x);
        let isWhole = all(part.high - part.low == vec2i(i32(BIN_SIDE) - 1));
        if ((idRow.y & HIDES) != 0u && isWhole && coversAll(walk, part) && nearest <= 1.0) {
            atomicMax(&bins[bin].hiddenBelow, bitcast<u32>(max(farthestDepth(setup, part), 1e-30)));
        }
    }
}
