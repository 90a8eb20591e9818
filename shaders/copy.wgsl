// Copies tiles from another pool, whose cells the host declares as `other`.

var<immediate> span: Span;
@bound var<uniform> other_pool: PoolShape;
@bound var<storage, read> other_slots: array<u32>; // for each slot of this pool
@bound var<storage, read_write> differing: array<atomic<u32>, 2>; // low word, then high

@compute @workgroup_size(GROUP)
fn copy_to_cells(@builtin(global_invocation_id) id: vec3u) {
    let slot = span.first + id.x;
    if slot >= span.end { return; }
    var live = 0u;
    for (var y = 0u; y < TILE_H; y++) {
        let row = load_other(other_slots[slot], y);
        live |= u32(any(non_zero(row) != vec4u(0))) << (y / 4u);
        store_cells(slot, y, row);
    }
    atomicStore(&masks_out[slot].live, live);
    stamps[slot] = span.stamp;
}

// Copies into the back buffer, and counts the cells in which the two pools differ.
@compute @workgroup_size(GROUP)
fn copy_to_back(@builtin(global_invocation_id) id: vec3u) {
    let slot = span.first + id.x;
    if slot >= span.end { return; }
    var live = 0u;
    var count = 0u;
    for (var y = 0u; y < TILE_H; y++) {
        let row = load_other(other_slots[slot], y);
        live |= u32(any(non_zero(row) != vec4u(0))) << (y / 4u);
        count += count_cells(unequal_cells(row, load_cells(slot, y)));
        store_back(slot, y, row);
    }
    atomicStore(&back_masks[slot].live, live);
    stamps[slot] = span.stamp;
    if count != 0u && atomicAdd(&differing[0], count) > ~count { atomicAdd(&differing[1], 1u); }
}
