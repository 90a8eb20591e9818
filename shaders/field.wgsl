// Fills a field from the tile pool.

@bound var<storage, read> summaries: array<vec4u>;

// Adds neighbouring bytes into 16-bit halves.
fn byte_pairs(words: vec4u) -> vec4u {
    return (words & vec4u(0x00ff00ffu)) + ((words >> vec4u(8)) & vec4u(0x00ff00ffu));
}

@compute @workgroup_size(GROUP)
fn place_totals(@builtin(global_invocation_id) id: vec3u) {
    let slot = slot_of(id);
    let index = directory_index(slot);
    if index == NOT_IN_VIEW { return; }
    var pairs = vec4u(0);
    for (var row = 0u; row < 8u; row++) { pairs += byte_pairs(summaries[slot * 8u + row]); }
    let halves = pairs.xz + pairs.yw;
    let totals = (halves & vec2u(0xffffu)) + (halves >> vec2u(16));
    if totals.x != 0u { atomicAdd(&directory_out[2u * index], totals.x); }
    if totals.y != 0u { atomicAdd(&directory_out[2u * index + 1u], totals.y); }
}

// In this entry point and the next, an invocation writes one tile's share of one row of texels.
@compute @workgroup_size(GROUP)
fn from_cells(@builtin(global_invocation_id) id: vec3u) {
    let side = 1u << field.level;
    let tile_row = id.x * side / TILE_H;
    if tile_row >= field.entries.y { return; }
    let band = sum_rows(directory[tile_row * field.entries.x + id.y].x, id.x * side % TILE_H, side);
    let texels = TILE_W >> field.level;
    for (var x = 0u; x < texels; x++) {
        let at = vec2u(id.y * texels + x, id.x);
        write_texel(at, f32(count_columns(band.live, x * side, side)), f32(count_columns(band.marked, x * side, side)));
    }
}

@compute @workgroup_size(GROUP)
fn from_summaries(@builtin(global_invocation_id) id: vec3u) {
    let side = 1u << field.level;
    let tile_row = id.x * side / 8u;
    if tile_row >= field.entries.y { return; }
    let first = directory[tile_row * field.entries.x + id.y].x * 8u + id.x * side % 8u;
    var even = vec4u(0); // blocks 0, 2, 4 and 6, live and marked, in 16-bit halves
    var odd = vec4u(0);
    for (var row = first; row < first + side; row++) {
        even += summaries[row] & vec4u(0x00ff00ffu);
        odd += (summaries[row] >> vec4u(8)) & vec4u(0x00ff00ffu);
    }
    var counts = vec2u(0);
    for (var block = 0u; block < 8u; block++) {
        let words = select(even, odd, block % 2u == 1u);
        counts += (select(words.xz, words.yw, block >= 4u) >> vec2u(block % 4u / 2u * 16u)) & vec2u(0xffffu);
        if ((block + 1u) & (side - 1u)) == 0u {
            write_texel(vec2u((id.y * 8u + block) >> field.level, id.x), f32(counts.x), f32(counts.y));
            counts = vec2u(0);
        }
    }
}

@compute @workgroup_size(GROUP)
fn from_totals(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= field.entries.y { return; }
    let totals = directory[id.x * field.entries.x + id.y];
    write_texel(id.yx, f32(totals.x), f32(totals.y));
}
