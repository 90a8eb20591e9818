// Brings the GPU's records up to date after the host has allocated and freed tiles.

var<immediate> span: Span;
@bound var<storage, read_write> tiles_out: array<Tile>;
@bound var<storage, read> links: array<Link>;

@compute @workgroup_size(GROUP)
fn link(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= span.end { return; }
    let slot = links[id.x].slot;
    tiles_out[slot] = links[id.x].tile;
    if links[id.x].is_new == 0u { return; }
    atomicStore(&masks_out[slot].wake, ~0u);
    stamps[slot] = span.stamp;
    // The tile that last had this slot may have left cells in either texture.
    let left = rows_of(atomicExchange(&masks_out[slot].live, 0u) | atomicExchange(&back_masks[slot].live, 0u));
    for (var y = left.x; y < left.y; y++) {
        store_cells(slot, y, Row());
        store_back(slot, y, Row());
    }
}
