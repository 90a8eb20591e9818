// The tile pool's layout, shared by every shader that touches cells. The host declares the
// constants and structs, and `load_NAME` and `store_NAME` for the `cells` (front) and `back`
// textures.
//
// A row of a tile is one texel for each bit of a state: cell x is bit x / 4 of component x % 4, and
// bits past the tile's width are always 0. Slot 0 is never written: it stands for "no tile here".

alias Row = array<vec4u, PLANES>;

@bound var<uniform> pool: PoolShape;
@bound var<storage, read> tiles: array<Tile>;
@bound var<storage, read_write> stamps: array<u32>;
@bound var<storage, read> masks: array<RowMasks>;
@bound var<storage, read_write> masks_out: array<AtomicRowMasks>;
@bound var<storage, read_write> back_masks: array<AtomicRowMasks>;

const TILE = vec2u(TILE_W, TILE_H);

fn tile_width(shape: u32) -> u32 { return shape & 0xffu & ~SEAM; }
fn tile_height(shape: u32) -> u32 { return (shape >> 8u) & 0xffu; }
fn left_width(shape: u32) -> u32 { return (shape >> 16u) & 0xffu; }
fn above_height(shape: u32) -> u32 { return shape >> 24u; }

// Returns an invocation's slot, in a dispatch over all slots. That may have more than one row.
fn slot_of(invocation: vec3u) -> u32 { return 1u + invocation.y * MAX_DISPATCH + invocation.x; }

fn is_in_use(slot: u32) -> bool { return tiles[slot].near[4] != 0u; }

// Returns the top left cell of a tile, relative to that of tile (0, 0).
fn corner_of(position: vec2i) -> vec2i {
    return position * vec2i(TILE) - select(vec2i(0), vec2i(pool.loan), position == pool.last_tile);
}

// LINE tiles lie side by side, with the rows of each INTERLEAVED of them alternating along x, and STACKED
// such lines lie one above another. So neighbouring invocations read neighbouring texels. y counts
// through all of the atlas's textures.
fn texel(column_bits: u32, slot: u32, row: u32) -> vec2u {
    let line = slot / LINE;
    let stack = line / STACKED;
    let tile = (stack & ((1u << column_bits) - 1u)) * LINE + slot % LINE;
    return vec2u((tile / INTERLEAVED * TILE_H + row) * INTERLEAVED + tile % INTERLEAVED, (stack >> column_bits) * STACKED + line % STACKED);
}

// Returns the bits of a row mask that touch the rows first..end.
fn mask_of(first: i32, end: i32) -> u32 {
    let bits = vec2u(clamp(vec2i(first, end + 3), vec2i(0), vec2i(i32(TILE_H)))) / 4u;
    let below = select((vec2u(1) << bits) - 1u, vec2u(~0u), bits == vec2u(32));
    return below.y & ~below.x;
}

// Returns the first row of a mask and the row after its last. For an empty mask, the first is the
// greater.
fn rows_of(mask: u32) -> vec2u {
    return select(vec2u(TILE_H, 0), 4u * vec2u(firstTrailingBit(mask), firstLeadingBit(mask) + 1u), mask != 0u);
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

// Returns a mask of the cells 0..n, for n <= 124.
fn first_cells(n: u32) -> vec4u {
    return (vec4u(1) << ((n + vec4u(3, 2, 1, 0)) >> vec4u(2))) - 1u;
}

fn count_cells(row: vec4u) -> u32 {
    return dot(countOneBits(row), vec4u(1));
}

fn non_zero(row: Row) -> vec4u {
    var cells = vec4u(0);
    cells |= row[$i];
    return cells;
}

fn in_state(row: Row, state: u32) -> vec4u {
    var cells = vec4u(~0u);
    cells &= row[$i] ^ vec4u(((state >> $i) & 1u) - 1u);
    return cells;
}

fn unequal_cells(ours: Row, theirs: Row) -> vec4u {
    var cells = vec4u(0);
    cells |= ours[$i] ^ theirs[$i];
    return cells;
}

// Returns the states of cells 4b..4b+4.
fn four_states(row: Row, b: u32) -> vec4u {
    var states = vec4u(0);
    states |= ((row[$i] >> vec4u(b)) & vec4u(1)) << vec4u($i);
    return states;
}

fn row_within(row: Row, cells: vec4u) -> Row {
    var kept: Row;
    kept[$i] = row[$i] & cells;
    return kept;
}

fn row_from(row: Row, first: u32) -> Row {
    var moved: Row;
    moved[$i] = shift_down(row[$i], first);
    return moved;
}

fn row_at(row: Row, place: u32) -> Row {
    var moved: Row;
    moved[$i] = shift_up(row[$i], place);
    return moved;
}

fn joined(ours: Row, theirs: Row) -> Row {
    var both: Row;
    both[$i] = ours[$i] | theirs[$i];
    return both;
}
