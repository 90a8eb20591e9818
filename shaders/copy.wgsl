// Copies tiles from another pool, and counts the cells in which the two pools differ.

struct Other { layer_bits: u32 }

@group(0) @binding(1) var<uniform> other: Other;
@group(0) @binding(2) var<storage, read> other_slots: array<u32>; // for each slot of the dispatch
@group(0) @binding(3) var other_cells: texture_storage_2d_array<rgba32uint, read>;
@group(0) @binding(4) var compared: texture_storage_2d_array<rgba32uint, read>;
@group(0) @binding(5) var dst: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(6) var<storage, read_write> stamps: array<u32>;
@group(0) @binding(7) var<storage, read_write> differing: atomic<u32>;

@compute @workgroup_size(64)
fn copy(@builtin(global_invocation_id) id: vec3u) {
    let slot = pool.first + id.x;
    if slot >= pool.end { return; }
    let source = other_slots[id.x];
    let atlas_row = source / ATLAS_W;
    let line = atlas_row & ((1u << other.layer_bits) - 1u);
    var count = 0u;
    for (var y = 0u; y < TILE_H; y++) {
        let row = textureLoad(other_cells, vec2u(texel(source, y).x, line), atlas_row >> other.layer_bits);
        count += count_cells(row ^ textureLoad(compared, texel(slot, y), layer(slot)));
        textureStore(dst, texel(slot, y), layer(slot), row);
    }
    stamps[slot] = pool.stamp;
    if count != 0u { atomicAdd(&differing, count); }
}
