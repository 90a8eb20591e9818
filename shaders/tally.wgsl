// Counts the live and the marked cells in blocks of a tile, for display.
// Under CONTRAST, live cells that differ from the spare texture are marked, and under MARK_DEAD
// dead ones too.

// A bit-sliced count, 0..=16, for each column.
struct Columns { ones: vec4u, twos: vec4u, fours: vec4u, eights: vec4u, sixteens: vec4u }

struct Band { live: Columns, marked: Columns }

fn add_row(sum: Columns, row: vec4u) -> Columns {
    let two = sum.ones & row;
    let four = sum.twos & two;
    let eight = sum.fours & four;
    return Columns(sum.ones ^ row, sum.twos ^ two, sum.fours ^ four, sum.eights ^ eight, sum.sixteens | (sum.eights & eight));
}

fn lends(slot: u32) -> vec2<bool> {
    return vec2(LOANS) & (pool.loan != vec2u(0)) & (tiles[slot].position + 1 == pool.last_tile);
}

// Sums rows of the tile as it would be with no loan, so that texels lie on one even lattice.
// The rows must not straddle a multiple of LOAN.
fn sum_rows(slot: u32, first: u32, rows: u32) -> Band {
    var own = slot;
    var top = first;
    var borrowed = vec2u(0);
    var borrower = 0u;
    if LOANS {
        borrowed = select(vec2u(0), pool.loan, tiles[slot].position == pool.last_tile);
        top += borrowed.y + select(0u, LOAN, lends(slot).y && first + LOAN >= TILE_H);
        if top >= TILE_H { own = select(0u, tiles[slot].near[7], lends(slot).y); }
        top %= TILE_H;
        borrower = select(0u, tiles[own].near[5], lends(slot).x);
    }
    var band: Band;
    for (var y = top; y < top + rows; y++) {
        var row = load_cells(own, y);
        if LOANS { row = shift_down(row, borrowed.x) | shift_up(load_cells(borrower, y), TILE_W - LOAN); }
        band.live = add_row(band.live, row);
        if CONTRAST {
            var other = load_spare(own, y);
            if LOANS { other = shift_down(other, borrowed.x) | shift_up(load_spare(borrower, y), TILE_W - LOAN); }
            band.marked = add_row(band.marked, select(row & ~other, row ^ other, MARK_DEAD));
        }
    }
    return band;
}

// A block is at most 13 wide, so each component has at most 8 of its bits: one word holds all.
fn count_block(plane: vec4u, mask: vec4u, lowest_bit: u32) -> u32 {
    let bytes = ((plane & mask) >> vec4u(lowest_bit)) << vec4u(0, 8, 16, 24);
    return countOneBits(bytes.x | bytes.y | bytes.z | bytes.w);
}

fn count_columns(sum: Columns, first: u32, width: u32) -> u32 {
    let mask = first_cells(first + width) & ~first_cells(first);
    let bit = first / 4u;
    return count_block(sum.ones, mask, bit) + 2u * count_block(sum.twos, mask, bit)
        + 4u * count_block(sum.fours, mask, bit) + 8u * count_block(sum.eights, mask, bit)
        + 16u * count_block(sum.sixteens, mask, bit);
}

// A summary cuts a tile into 8x8 blocks of this size, with a byte for each count.
const BLOCK_W = TILE_W / 8u;
const BLOCK_H = TILE_H / 8u;
