// Moves whole tiles between the pool and buffers, which hold each row as a little-endian u128.
// There a tile's planes follow each other. A workgroup takes one entry of the list, and an
// invocation one row.

var<immediate> span: Span;
@bound var<storage, read> entries: array<Transfer>;
@bound var<storage, read_write> rows: array<vec4u>;

// Moves bit b of each component's low byte to bit 4b.
fn spread(bytes: vec4u) -> vec4u {
    var bits = bytes & vec4u(0xffu);
    bits = (bits | (bits << vec4u(12))) & vec4u(0x000f000fu);
    bits = (bits | (bits << vec4u(6))) & vec4u(0x03030303u);
    return (bits | (bits << vec4u(3))) & vec4u(0x11111111u);
}

// Does the inverse of `spread`.
fn gather(words: vec4u) -> vec4u {
    var bits = words & vec4u(0x11111111u);
    bits = (bits | (bits >> vec4u(3))) & vec4u(0x03030303u);
    bits = (bits | (bits >> vec4u(6))) & vec4u(0x000f000fu);
    return (bits | (bits >> vec4u(12))) & vec4u(0xffu);
}

fn for_host(row: vec4u) -> vec4u {
    let bytes = vec4u(0, 8, 16, 24);
    return spread(vec4u(row.x) >> bytes)
        | (spread(vec4u(row.y) >> bytes) << vec4u(1))
        | (spread(vec4u(row.z) >> bytes) << vec4u(2))
        | (spread(vec4u(row.w) >> bytes) << vec4u(3));
}

fn for_pool(words: vec4u) -> vec4u {
    let phases = vec4u(0, 1, 2, 3);
    return gather(vec4u(words.x) >> phases)
        | (gather(vec4u(words.y) >> phases) << vec4u(8))
        | (gather(vec4u(words.z) >> phases) << vec4u(16))
        | (gather(vec4u(words.w) >> phases) << vec4u(24));
}

@compute @workgroup_size(TILE_H)
fn download(@builtin(workgroup_id) entry: vec3u, @builtin(local_invocation_index) y: u32) {
    let row = load_cells(entries[entry.x].slot, y);
    rows[(entry.x * PLANES + $i) * TILE_H + y] = for_host(row[$i]);
}

@compute @workgroup_size(TILE_H)
fn upload(@builtin(workgroup_id) entry: vec3u, @builtin(local_invocation_index) y: u32) {
    let slot = entries[entry.x].slot;
    var row: Row;
    row[$i] = for_pool(rows[(entry.x * PLANES + $i) * TILE_H + y]);
    store_cells(slot, y, row);
    if y < 9u { atomicStore(&masks_out[tiles[slot].near[y]].wake, ~0u); }
    if y == 0u {
        atomicStore(&masks_out[slot].live, entries[entry.x].live);
        stamps[slot] = span.stamp;
    }
}
