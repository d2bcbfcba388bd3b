// The clusters of one batch that survive culling, in scene order.
struct VisibleClusters {
    count: u32,
    items: array<u32>,
}
