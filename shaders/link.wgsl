// Brings the GPU's records up to date after the host has allocated and freed tiles.

struct Link { tile: Tile, slot: u32, wake: u32 }

@group(0) @binding(1) var<storage, read> links: array<Link>; // new tiles first: `pool.end` of them
@group(0) @binding(2) var current: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(3) var spare: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(4) var<storage, read_write> tiles: array<Tile>;
@group(0) @binding(5) var<storage, read_write> wake: array<u32>;
@group(0) @binding(6) var<storage, read_write> stamps: array<u32>;

@compute @workgroup_size(64)
fn link(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&links) { return; }
    let slot = links[id.x].slot;
    tiles[slot] = links[id.x].tile;
    if id.x >= pool.end { return; }
    wake[slot] = links[id.x].wake;
    stamps[slot] = pool.stamp;
    // The slot's last tenant may have left cells in either texture.
    for (var y = 0u; y < TILE_H; y++) {
        textureStore(current, texel(slot, y), layer(slot), vec4u(0));
        textureStore(spare, texel(slot, y), layer(slot), vec4u(0));
    }
}
