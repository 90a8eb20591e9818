//! Advances a rule with a wide neighbourhood by one generation.
//!
//! Such a rule reads far beyond a tile, so the board is cut into *chunks* of many tiles, which are at
//! least twice the range across. In each chunk, one rectangle covers all the cells that can be alive
//! next. Nothing sleeps.

use super::counts::facts_of;
use super::kernel::sums::{BIRTH, BitRows, SURVIVAL, SumKernel, Tables};
use super::layout::{HALO, HEIGHT, Rows, WIDTH};
use super::tiles::Tiles;
use crate::engine::tile_grid::{TileGrid, TilePos};
use crate::life::geometry::{CellPos, CellRect};
use fearless_simd::Level;
use std::collections::BTreeMap;

/// A smaller chunk would spend too much of its time on its margin.
const MIN_CHUNK_SIDE: u32 = 512;

/// Returns the rectangles to compute. Each starts at a tile's left edge, and no two share a tile.
pub(super) fn rectangles(tiles: &Tiles, kernel: &SumKernel) -> Vec<CellRect> {
    let range = kernel.rule.range;
    let grid = tiles.layout.grid;
    let size =
        tiles.layout.tiles.size.map(|side| MIN_CHUNK_SIDE.max(2 * range).next_multiple_of(side));
    // On the plane the origin lies in the middle of a chunk, so that few small patterns are split.
    let [x, y] =
        [0, 1].map(|axis| (size[axis] / 2).next_multiple_of(tiles.layout.tiles.size[axis]));
    let chunks =
        TileGrid::new(grid, tiles.layout.tiles.anchor - CellPos::new(x.into(), y.into()), size);
    let add = |all: &mut BTreeMap<TilePos, CellRect>, chunk: TilePos, rect: CellRect| {
        all.entry(chunk).and_modify(|known| *known = known.union(rect)).or_insert(rect);
    };
    let mut occupied = BTreeMap::new();
    // Every tile that holds cells is awake, since it has either just run or just been edited.
    for slot in tiles.awake.iter() {
        let tile = tiles.positions[slot];
        if let Some(live) = facts_of(tiles.cells(slot), tile).rect(tiles.layout.tiles.corner(tile))
        {
            add(&mut occupied, chunks.tile_at(live.top_left()), live);
        }
    }
    let near_cells = occupied.values().map(|live| live.padded(kernel.reach));
    let reached: Vec<CellRect> =
        if kernel.rule.lives(false, 0) || grid.shift() != CellPos::default() {
            vec![grid.extent()]
        } else if grid.is_finite() {
            near_cells.flat_map(|near| grid.pieces(near).map(|(piece, _)| piece)).collect()
        } else {
            near_cells.collect()
        };
    let mut wanted = BTreeMap::new();
    for rect in reached {
        let first = chunks.tile_at(rect.top_left());
        let last = chunks.tile_at(CellPos::new(rect.right() - 1, rect.bottom() - 1));
        for chunk in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| TilePos { x, y }))
        {
            let CellPos { x, y } = chunks.corner(chunk);
            if let Some(part) =
                rect.intersection(CellRect::new(x, y, size[0].into(), size[1].into()))
            {
                add(&mut wanted, chunk, part);
            }
        }
    }
    let from_tile_edge = |rect: CellRect| {
        let x = tiles.layout.tiles.anchor.x;
        let extra = (rect.x - x).rem_euclid(WIDTH as i64);
        CellRect { x: rect.x - extra, width: rect.width + extra, ..rect }
    };
    wanted.into_values().map(from_tile_edge).collect()
}

/// Returns the cells of one row of a tile that are in this state.
fn in_state(planes: &[Rows], y: usize, state: u8) -> u64 {
    let agreeing =
        |(bit, plane): (usize, &Rows)| plane.0[y] ^ u64::from(state >> bit & 1).wrapping_sub(1);
    planes.iter().enumerate().map(agreeing).fold(u64::MAX, |cells, agreeing| cells & agreeing)
}

/// Collects the cells of `window` that are in any of `states`. The window may lie over any edge.
fn gather(tiles: &Tiles, window: CellRect, states: &[u8]) -> BitRows {
    let words_per_row = window.width as usize / 64 + 2;
    let mut words = vec![0u64; words_per_row * window.height as usize];
    let grid = tiles.layout.grid;
    let readable = if grid.wraps() { Some(window) } else { window.intersection(grid.extent()) };
    let readable = readable.expect("a window surrounds some of the board");
    let mut y = readable.y;
    while y < readable.bottom() {
        // A band of rows ends where any of its tiles does, which a shifted edge can make uneven.
        let mut height = readable.bottom() - y;
        let mut x = readable.x;
        while x < readable.right() {
            let source = grid.wrap(CellPos::new(x, y)).expect("dead edges are clipped");
            let tile = tiles.layout.tiles.tile_at(source);
            let rect = tiles.layout.rect(tile);
            height = height.min(rect.bottom() - source.y);
            if let Some(slot) = tiles.slot_of(tile) {
                let CellPos { x: left, y: top } = source - rect.top_left();
                let column = (x - window.x) as usize;
                let rows =
                    words[(y - window.y) as usize * words_per_row..].chunks_mut(words_per_row);
                for (row, source_row) in rows.zip(top as usize..(top + height) as usize) {
                    let each =
                        states.iter().map(|&state| in_state(tiles.cells(slot), source_row, state));
                    let cells = each.fold(0, |all, cells| all | cells) >> (HALO + left as usize);
                    let placed = u128::from(cells) << (column % 64);
                    row[column / 64] |= placed as u64;
                    row[column / 64 + 1] |= (placed >> 64) as u64;
                }
            }
            x += rect.right() - source.x;
        }
        y += height;
    }
    BitRows { words, words_per_row }
}

/// Returns the cells of one row of a tile whose answers have this bit.
fn packed(answers: &[u8], bit: u8) -> u64 {
    let mut padded = [[0u8; 8]; WIDTH.div_ceil(8)];
    match answers.first_chunk::<WIDTH>() {
        // A copy of a known length needs no call.
        Some(whole) => padded.as_flattened_mut()[..WIDTH].copy_from_slice(whole),
        None => padded.as_flattened_mut()[..answers.len()].copy_from_slice(answers),
    }
    // The multiplication moves the lowest bit of each byte into the top byte.
    let eight = |bytes: &[u8; 8]| {
        let lowest = u64::from_le_bytes(*bytes) >> bit.ilog2() & 0x0101_0101_0101_0101;
        lowest.wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    padded.iter().rfold(0, |cells, bytes| cells << 8 | eight(bytes)) << HALO
}

/// Returns the slots of the tiles that `rect` touches, each with its planes a generation later. The
/// tiles must exist.
pub(super) fn advance(
    tiles: &Tiles,
    kernel: &SumKernel,
    level: Level,
    highest_state: u8,
    rect: CellRect,
    tables: &mut Tables,
) -> Vec<(usize, Vec<Rows>)> {
    let window = rect.padded(kernel.rule.range.into());
    let counted = kernel.rule.counted.iter().map(|counted| gather(tiles, window, &counted.states));
    let size = [rect.width as usize, rect.height as usize];
    let parity = tiles.layout.grid.is_odd(rect.top_left()).into();
    let answers = kernel.answers(level, &Vec::from_iter(counted), size, parity, tables);
    let advance_tile = |tile: TilePos| {
        let slot = tiles.slot_of(tile).expect("a rectangle's tiles are made first");
        let own = tiles.layout.rect(tile);
        let part = own.intersection(rect).expect("the rectangle touches the tile");
        let planes = tiles.cells(slot);
        let mut next = vec![Rows::EMPTY; planes.len()];
        for y in ((part.y - own.y) as usize..HEIGHT).take(part.height as usize) {
            let start = (own.y + y as i64 - rect.y) * rect.width + own.x - rect.x;
            let answers = &answers[start as usize..][..part.width as usize];
            let is_empty = in_state(planes, y, 0);
            let lives = is_empty & packed(answers, BIRTH)
                | in_state(planes, y, 1) & packed(answers, SURVIVAL);
            // Every other live cell goes up one state, and from the highest to 0.
            let remains = !in_state(planes, y, highest_state);
            let mut carry = !is_empty & !lives;
            for (next, plane) in next.iter_mut().zip(planes) {
                next.0[y] = (plane.0[y] ^ carry) & remains;
                carry &= plane.0[y];
            }
            next[0].0[y] |= lives;
        }
        (slot, next)
    };
    tiles.layout.covering(rect).map(advance_tile).collect()
}
