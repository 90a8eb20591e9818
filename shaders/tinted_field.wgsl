// Fills a tinted field, which `src/engine/field.rs` describes.

@bound var<storage, read> summaries: array<u32>;
// Each entry has TOTALS words: its count, a weight, and red, green and blue times that weight.
@bound var<storage, read> totals: array<u32>;

// `sums` is a weight, followed by red, green and blue times that weight.
fn write_tint(at: vec2u, live: u32, sums: vec4u) {
    textureStore(dst, at, density_of(f32(live)) * vec4f(1.0, vec3f(sums.yzw) / (255.0 * f32(max(sums.x, 1u)))));
}

fn take_tint(at: vec2u, sums: vec4u) { write_tint(at, sums.x, sums); }

// Adds up a square of blocks in a tile's summary.
fn sum_blocks(slot: u32, first: vec2u, side: u32) -> vec4u {
    var sums = vec4u(0);
    for (var block = 0u; block < side * side; block++) {
        let at = first + vec2u(block % side, block / side);
        let bytes = (vec4u(summaries[(slot * 8u + at.y) * 8u + at.x]) >> vec4u(0, 8, 16, 24)) & vec4u(0xffu);
        sums += bytes.x * vec4u(1, bytes.yzw);
    }
    return sums;
}

@compute @workgroup_size(GROUP)
fn place_totals(@builtin(global_invocation_id) id: vec3u) {
    let slot = slot_of(id);
    let index = directory_index(slot);
    if index == NOT_IN_VIEW { return; }
    let sums = sum_blocks(slot, vec2u(0), 8u);
    if sums.x == 0u { return; }
    // The weight is coarse, so that the sum over a million tiles does not overflow.
    let weighted = (sums.x + 1023u) / 1024u * (sums / sums.x);
    atomicAdd(&directory_out[TOTALS * index], sums.x);
    for (var word = 0u; word < 4u; word++) { atomicAdd(&directory_out[TOTALS * index + 1u + word], weighted[word]); }
}

@compute @workgroup_size(GROUP)
fn from_cells(@builtin(global_invocation_id) id: vec3u) {
    let side = 1u << field.level;
    let tile_row = id.x * side / TILE_H;
    if tile_row >= field.entries.y { return; }
    let strip = strip_of(directory[tile_row * field.entries.x + id.y].x, id.x * side % TILE_H);
    for_each_tint(strip, side, side, vec2u(id.y * (TILE_W >> field.level), id.x));
}

@compute @workgroup_size(GROUP)
fn from_summaries(@builtin(global_invocation_id) id: vec3u) {
    let side = 1u << field.level;
    let tile_row = id.x * side / 8u;
    if tile_row >= field.entries.y { return; }
    let slot = directory[tile_row * field.entries.x + id.y].x;
    for (var block = 0u; block < 8u; block += side) {
        take_tint(vec2u((id.y * 8u + block) >> field.level, id.x), sum_blocks(slot, vec2u(block, id.x * side % 8u), side));
    }
}

@compute @workgroup_size(GROUP)
fn from_totals(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= field.entries.y { return; }
    let first = TOTALS * (id.x * field.entries.x + id.y);
    write_tint(id.yx, totals[first], vec4u(totals[first + 1u], totals[first + 2u], totals[first + 3u], totals[first + 4u]));
}
