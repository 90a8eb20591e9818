// Counts the live and the marked cells in blocks of a tile, for display. If CONTRAST is set, live
// cells that differ from the back buffer are marked. If MARK_DEAD is set, so are dead ones.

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

// A strip is where some rows of a tile would lie if no tile had borrowed cells, which keeps texels
// on one even lattice.
struct Strip { slot: u32, top: u32, borrowed: u32, borrower: u32 }

// The rows from `first` on must not straddle a multiple of LOAN.
fn strip_of(slot: u32, first: u32) -> Strip {
    if !LOANS { return Strip(slot, first, 0u, 0u); }
    let borrowed = select(vec2u(0), pool.loan, tiles[slot].position == pool.last_tile);
    let top = first + borrowed.y + select(0u, LOAN, lends(slot).y && first + LOAN >= TILE_H);
    let own = select(slot, select(0u, tiles[slot].near[7], lends(slot).y), top >= TILE_H);
    return Strip(own, top % TILE_H, borrowed.x, select(0u, tiles[own].near[5], lends(slot).x));
}

fn strip_row(strip: Strip, y: u32) -> Row {
    let row = load_cells(strip.slot, y);
    if !LOANS { return row; }
    return joined(row_from(row, strip.borrowed), row_at(load_cells(strip.borrower, y), TILE_W - LOAN));
}

fn sum_rows(slot: u32, first: u32, rows: u32) -> Band {
    let strip = strip_of(slot, first);
    var band: Band;
    for (var y = strip.top; y < strip.top + rows; y++) {
        let row = strip_row(strip, y);
        band.live = add_row(band.live, non_zero(row));
        if CONTRAST {
            var other = load_back(strip.slot, y);
            if LOANS { other = joined(row_from(other, strip.borrowed), row_at(load_back(strip.borrower, y), TILE_W - LOAN)); }
            band.marked = add_row(band.marked, unequal_cells(row, other) & select(non_zero(row), vec4u(~0u), MARK_DEAD));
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
