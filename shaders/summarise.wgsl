// Refreshes the summaries of stale tiles.

// Each element is one row of a summary's blocks: eight counts of live cells, then eight of marked
// ones.
@bound var<storage, read_write> summaries: array<vec4u>;

fn four_blocks(sum: Columns, first: u32) -> u32 {
    return count_columns(sum, first * BLOCK_W, BLOCK_W)
        | (count_columns(sum, (first + 1u) * BLOCK_W, BLOCK_W) << 8u)
        | (count_columns(sum, (first + 2u) * BLOCK_W, BLOCK_W) << 16u)
        | (count_columns(sum, (first + 3u) * BLOCK_W, BLOCK_W) << 24u);
}

@compute @workgroup_size(GROUP)
fn summarise(@builtin(global_invocation_id) id: vec3u) {
    let slot = span.first + id.x;
    if !is_stale(slot) { return; }
    for (var row = 0u; row < 8u; row++) {
        let band = sum_rows(slot, row * BLOCK_H, BLOCK_H);
        var counts = vec4u(four_blocks(band.live, 0u), four_blocks(band.live, 4u), 0, 0);
        if CONTRAST { counts = vec4u(counts.xy, four_blocks(band.marked, 0u), four_blocks(band.marked, 4u)); }
        summaries[slot * 8u + row] = counts;
    }
}
