// The tile pool's layout, shared by every shader that touches cells.
//
// A row of a tile is one texel: cell x is bit x / 4 of component x % 4, and bits past the tile's
// width are always 0. The rows of WOVEN tiles alternate along the texture's x axis, so that
// neighbouring invocations read neighbouring texels. Slot 0 is never written: it stands for "no tile here".

const HALO = 12u; // cells of context on each side, and so the most generations in one pass
const TILE_W = 128u - 2u * HALO;
const TILE_H = 128u;
const ATLAS_W = 32u; // tiles in a row of the texture
const WOVEN = 8u;

// Directions are numbered 3 * row + column, so entry 4 is the tile itself: 0 marks a free slot.
struct Tile {
    near: array<u32, 9>,
    // One byte each: width, height, the width of the tile to the left, the height of the one above.
    shape: u32,
    position: vec2i,
}

// Set in `shape` when the tile's halo does not lie within its eight neighbours.
const SEAM = 1u << 7u;

struct Pool {
    size: vec2u,  // in cells; 0 is unbounded
    shift: vec2i, // of a shifted torus
    layer_bits: u32, // log2 of the texture's height
    // The dispatch covers these slots, or these entries of its list.
    first: u32,
    end: u32,
    stamp: u32, // the number of the state being written, or of the last one that was read
}

@group(0) @binding(0) var<uniform> pool: Pool;

fn tile_width(shape: u32) -> u32 { return shape & 0x7fu; }
fn tile_height(shape: u32) -> u32 { return (shape >> 8u) & 0xffu; }
fn left_width(shape: u32) -> u32 { return (shape >> 16u) & 0xffu; }
fn above_height(shape: u32) -> u32 { return shape >> 24u; }

fn texel(slot: u32, row: u32) -> vec2u {
    return vec2u((slot % ATLAS_W / WOVEN * TILE_H + row) * WOVEN + slot % WOVEN, (slot / ATLAS_W) & ((1u << pool.layer_bits) - 1u));
}

fn layer(slot: u32) -> u32 {
    return (slot / ATLAS_W) >> pool.layer_bits;
}

// Stamps wrap, so they are compared by difference.
fn is_newer(stamp: u32, than: u32) -> bool {
    return bitcast<i32>(stamp - than) > 0;
}

// Moves cell x to x - n, for n <= 124.
fn shift_down(row: vec4u, n: u32) -> vec4u {
    let once = select(row, row.yzwx, (n & 1u) != 0u);
    return select(once, once.zwxy, (n & 2u) != 0u) >> ((n + vec4u(0, 1, 2, 3)) >> vec4u(2));
}

// Moves cell x to x + n, for n <= 124.
fn shift_up(row: vec4u, n: u32) -> vec4u {
    let once = select(row, row.wxyz, (n & 1u) != 0u);
    return select(once, once.zwxy, (n & 2u) != 0u) << ((n + vec4u(3, 2, 1, 0)) >> vec4u(2));
}

// The cells 0..n, for n <= 124.
fn first_cells(n: u32) -> vec4u {
    return (vec4u(1) << ((n + vec4u(3, 2, 1, 0)) >> vec4u(2))) - 1u;
}

fn count_cells(row: vec4u) -> u32 {
    return dot(countOneBits(row), vec4u(1));
}
