//! The `.teem` snapshot format. Its layout is documented in `docs/layouts.md`, and must not change.

mod chunks;
mod tree;

use super::budget::{Budget, MIB};
use super::encoding::{SNAPSHOT_SIGNATURE, Stream};
use super::error::ReadError;
use super::output::{Output, blocks_in_reading_order};
use crate::io::printable::printable;
use crate::life::geometry::{COORDINATE_LIMIT, CellPos, Grid, Twist};
use crate::life::pattern::{BLOCK_BYTES, BLOCK_SIDE, Block, BlockPos, Cells, Notes, Pattern};
use crate::life::rule::{Family, Rule};
use chunks::{CHUNK_LIMIT, Checksummed};
use std::io::{self, Read};

/// Version 2 adds the rule as text, twisted edges and bit planes. Version 3 has a tree in place of
/// blocks, and version 4 a tree for each plane. A pattern is saved in the lowest version that holds
/// it, so that earlier releases can open it.
const VERSION: u32 = 4;

/// A tree is written as blocks if they take no more than this many bytes.
const MAX_EXPANDED: u64 = 4 * MIB;

const TWISTS: [Twist; 4] =
    [Twist::KleinRows, Twist::KleinColumns, Twist::CrossSurface, Twist::Sphere];

const BLOCKS_PER_CHUNK: usize = 256;

/// A record holds a block and its position, and from version 2 also its plane.
const fn record_bytes(version: u32) -> usize {
    (1 + version as usize) * size_of::<i64>() + size_of::<Block>()
}

pub(super) fn write(pattern: &Pattern, output: Output) -> io::Result<()> {
    let planes = pattern.cells.planes();
    let is_life_like = pattern.rule.family() == Family::LifeLike;
    let keeps_tree =
        pattern.cells.tree().is_some() && pattern.cells.expanded_bytes() > MAX_EXPANDED;
    let trees = Vec::from_iter(planes.iter().filter(|_| keeps_tree).map(|plane| plane.to_tree()));
    let is_plain =
        is_life_like && planes.len() == 1 && pattern.grid.twist().is_none() && !keeps_tree;
    let version = if is_plain { 1 } else { 2 + trees.len().min(2) as u32 };
    let in_blocks = if keeps_tree { &[] } else { &planes[..] };
    let blocks = Vec::from_iter(in_blocks.iter().zip(0i64..).flat_map(|(cells, plane)| {
        blocks_in_reading_order(cells).into_iter().map(move |(at, block)| (plane, at, block))
    }));
    let record_count = match &trees[..] {
        [] => blocks.len(),
        [only] => only.forest.node_count(),
        several => several.len(),
    };
    let header = encode_header(pattern, record_count as u64);
    if header.len() as u64 > CHUNK_LIMIT {
        let cause = format!("the comments pass the limit of {} MiB", CHUNK_LIMIT / MIB);
        return Err(io::Error::other(cause));
    }
    let mut writer = Checksummed::new(output);
    writer.write_bytes(SNAPSHOT_SIGNATURE)?;
    writer.write_bytes(&version.to_le_bytes())?;
    writer.write_chunk(&header)?;
    if !is_plain {
        writer.write_chunk(pattern.rule.to_stored_text().as_bytes())?;
    }
    for tree in &trees {
        if version == 4 {
            writer.write_chunk(&(tree.forest.node_count() as u64).to_le_bytes())?;
        }
        tree::write(tree, &mut writer)?;
    }

    let mut records = Vec::new();
    let mut packed =
        vec![0; lz4_flex::block::get_maximum_output_size(BLOCKS_PER_CHUNK * record_bytes(version))];
    for (index, chunk) in blocks.chunks(BLOCKS_PER_CHUNK).enumerate() {
        records.clear();
        for (plane, at, block) in chunk {
            if !is_plain {
                records.extend(plane.to_le_bytes());
            }
            records.extend_from_slice([at.x, at.y].map(i64::to_le_bytes).as_flattened());
            records.extend_from_slice(block.map(u64::to_le_bytes).as_flattened());
        }
        let length =
            lz4_flex::block::compress_into(&records, &mut packed).map_err(io::Error::other)?;
        writer.write_chunk(&packed[..length])?;
        writer.stream.report(index * BLOCKS_PER_CHUNK + chunk.len(), blocks.len())?;
    }
    Ok(())
}

fn encode_header(pattern: &Pattern, record_count: u64) -> Vec<u8> {
    let Pattern { rule, grid, generation, notes, .. } = pattern;
    let mut header = Vec::new();
    header.extend(rule.birth_mask().to_le_bytes());
    header.extend(rule.survival_mask().to_le_bytes());
    header.extend(grid.width().to_le_bytes());
    header.extend(grid.height().to_le_bytes());
    header.push(u8::from(grid.wraps()) + grid.twist().map_or(0, |twist| twist as u8));
    header.extend(grid.shift().x.to_le_bytes());
    header.extend(grid.shift().y.to_le_bytes());
    header.extend(generation.to_le_bytes());
    header.extend(record_count.to_le_bytes());
    let name = notes.name.iter().map(|text| (b'N', text));
    let author = notes.author.iter().map(|text| (b'O', text));
    for (kind, text) in name.chain(author).chain(notes.comments.iter().map(|text| (b'C', text))) {
        header.push(kind);
        header.extend((text.len() as u32).to_le_bytes());
        header.extend(text.bytes());
    }
    header
}

pub(super) fn read(stream: Stream, budget: &Budget) -> Result<Pattern, ReadError> {
    let mut reader = Checksummed::new(stream);
    reader.read_bytes(&mut [0; SNAPSHOT_SIGNATURE.len()])?;
    let version = match reader.read_u32()? {
        known @ 1..=VERSION => known,
        0 => return Err(ReadError::CorruptSnapshot("there is no version 0")),
        newer => return Err(ReadError::NewerSnapshot(newer)),
    };
    let mut chunk = Vec::new();
    reader.read_chunk(&mut chunk)?;
    let Header { mut pattern, record_count } =
        decode_header(&chunk).ok_or(ReadError::CorruptSnapshot("its header is invalid"))?;
    if version > 1 {
        reader.read_chunk(&mut chunk)?;
        let rule = str::from_utf8(&chunk).ok().and_then(|text| Rule::from_stored_text(text).ok());
        pattern.rule = rule.ok_or(ReadError::CorruptSnapshot("its rule is invalid"))?;
    }
    let cells = match version {
        3 => tree::read(&mut reader, record_count, budget)?,
        4 => tree::read_planes(&mut reader, record_count, budget)?,
        _ => read_blocks(&mut reader, version, record_count, budget)?,
    };
    if io::copy(&mut reader.stream.take(1), &mut io::sink())? != 0 {
        return Err(ReadError::CorruptSnapshot("there is more data after its end"));
    }
    Ok(Pattern { cells, ..pattern })
}

fn read_blocks(
    reader: &mut Checksummed<Stream<'_>>,
    version: u32,
    mut remaining: u64,
    budget: &Budget,
) -> Result<Cells, ReadError> {
    budget.check_planned(remaining.saturating_mul(BLOCK_BYTES))?;
    let mut records = Vec::new();
    let mut previous = None;
    let mut planes = vec![Cells::new(); 8];
    while remaining > 0 {
        let count = remaining.min(BLOCKS_PER_CHUNK as u64);
        reader.read_records(&mut records, count as usize * record_bytes(version))?;
        for record in records.chunks_exact(record_bytes(version)) {
            let (plane, words) = record.as_chunks().0.split_at(version as usize - 1);
            let plane = plane.first().map_or(0, |&word| u64::from_le_bytes(word));
            let at = BlockPos { x: i64::from_le_bytes(words[0]), y: i64::from_le_bytes(words[1]) };
            let is_in_range = at.x.unsigned_abs().max(at.y.unsigned_abs())
                <= (COORDINATE_LIMIT / BLOCK_SIDE + 1) as u64;
            if !is_in_range || plane >= 8 || previous.replace((plane, at)) >= Some((plane, at)) {
                return Err(ReadError::CorruptSnapshot("a block is out of order or out of range"));
            }
            planes[plane as usize].update_block(at, |block| {
                *block = std::array::from_fn(|y| u64::from_le_bytes(words[2 + y]))
            });
        }
        remaining -= count;
    }
    Ok(Cells::from_planes(planes))
}

struct Header {
    /// The pattern has no cells yet.
    pattern: Pattern,
    /// This many blocks, nodes or trees follow.
    record_count: u64,
}

fn decode_header(mut header: &[u8]) -> Option<Header> {
    fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
        bytes.split_off(..N)?.try_into().ok()
    }
    let bytes = &mut header;
    let rule = Rule::from_masks(u16::from_le_bytes(take(bytes)?), u16::from_le_bytes(take(bytes)?));
    let width: u64 = u32::from_le_bytes(take(bytes)?).into();
    let height: u64 = u32::from_le_bytes(take(bytes)?).into();
    let [edges] = take(bytes)?;
    let shift = CellPos::new(i64::from_le_bytes(take(bytes)?), i64::from_le_bytes(take(bytes)?));
    let grid = match edges {
        0 => Grid::dead_edges(width, height).and_then(|grid| grid.shifted(shift)),
        1 => Grid::torus(width, height).and_then(|grid| grid.shifted(shift)),
        _ => Grid::twisted(width, height, *TWISTS.get(usize::from(edges) - 2)?, shift.x | shift.y),
    }
    .ok()?;
    let generation = u64::from_le_bytes(take(bytes)?);
    let record_count = u64::from_le_bytes(take(bytes)?);
    let mut notes = Notes::default();
    while let Some([kind]) = take(bytes) {
        let length = u32::from_le_bytes(take(bytes)?) as usize;
        let text = str::from_utf8(bytes.split_off(..length)?).ok()?;
        match kind {
            b'N' => notes.name = Some(printable(text)),
            b'O' => notes.author = Some(printable(text)),
            b'C' => notes.comments.push(printable(text)),
            _ => return None,
        }
    }
    let pattern = Pattern { rule, grid, generation, notes, ..Pattern::default() };
    Some(Header { pattern, record_count })
}
