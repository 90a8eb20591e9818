// Counts the live and the marked cells in blocks of a tile, for display.

override CONTRAST: bool = false; // mark the cells that differ from the spare texture
override MARK_DEAD: bool = false; // dead cells can be marked too

@group(0) @binding(1) var cells: texture_storage_2d_array<rgba32uint, read>;
@group(0) @binding(2) var spare: texture_storage_2d_array<rgba32uint, read>;

// A bit-sliced count, 0..=16, for each column.
struct Columns { ones: vec4u, twos: vec4u, fours: vec4u, eights: vec4u, sixteens: vec4u }

struct Band { live: Columns, marked: Columns }

fn add_row(sum: Columns, row: vec4u) -> Columns {
    let two = sum.ones & row;
    let four = sum.twos & two;
    let eight = sum.fours & four;
    return Columns(sum.ones ^ row, sum.twos ^ two, sum.fours ^ four, sum.eights ^ eight, sum.sixteens | (sum.eights & eight));
}

fn sum_rows(slot: u32, first: u32, rows: u32) -> Band {
    var band: Band;
    for (var y = first; y < first + rows; y++) {
        let row = textureLoad(cells, texel(slot, y), layer(slot));
        band.live = add_row(band.live, row);
        if CONTRAST {
            let differing = row ^ textureLoad(spare, texel(slot, y), layer(slot));
            band.marked = add_row(band.marked, select(differing & row, differing, MARK_DEAD));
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
