// The clusters of one batch that survive culling.
struct VisibleClusters {
    count: u32,
    items: array<u32>,
}

// Set in an item where a section plane may pass through it. No other is tested against the planes.
const CROSSED = 0x80000000u;
// Below that bit is the item's view, and below this one its cluster.
const VIEW_SHIFT = 24u;
