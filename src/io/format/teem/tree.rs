//! Reads and writes a snapshot's cells as the nodes of a tree.

use super::chunks::Checksummed;
use crate::io::format::budget::Budget;
use crate::io::format::encoding::Stream;
use crate::io::format::error::ReadError;
use crate::io::format::nodes::Nodes;
use crate::io::format::output::Output;
use crate::life::pattern::Cells;
use crate::life::tree::{BitLeaf, LEAF_LEVEL, LeafRow, NodeContents, Tree};
use std::io::{self};

const NODES_PER_CHUNK: usize = 4096;

/// A record holds a level, and then a leaf's sixteen rows, or a branch's four children padded with
/// zeros.
const RECORD_BYTES: usize = 33;

pub(super) fn write(tree: &Tree, writer: &mut Checksummed<Output>) -> io::Result<()> {
    let mut records = Vec::new();
    let mut done = 0;
    let total = tree.forest.node_count();
    let add = |contents: NodeContents<'_, u32>| {
        match contents {
            NodeContents::Leaf(leaf) => {
                records.push(LEAF_LEVEL as u8);
                records.extend(leaf.0.map(u16::to_le_bytes).as_flattened());
            }
            NodeContents::Branch { level, quarters } => {
                records.push(level as u8);
                records.extend(quarters.map(u32::to_le_bytes).as_flattened());
            }
        }
        records.resize(records.len().next_multiple_of(RECORD_BYTES), 0);
        done += 1;
        if done % NODES_PER_CHUNK == 0 || done == total {
            writer.write_chunk(&lz4_flex::block::compress(&std::mem::take(&mut records)))?;
            writer.stream.report(done, total)?;
        }
        Ok(done as u32)
    };
    tree.forest.fold(tree.root, 0, add).map(drop)
}

pub(super) fn read_planes(
    reader: &mut Checksummed<Stream<'_>>,
    count: u64,
    budget: &Budget,
) -> Result<Cells, ReadError> {
    let corrupt = || ReadError::CorruptSnapshot("its list of trees is invalid");
    if !(2..=u8::BITS.into()).contains(&count) {
        return Err(corrupt());
    }
    budget.count_planes(count as usize);
    let mut chunk = Vec::new();
    let mut planes = Vec::new();
    for _ in 0..count {
        reader.read_chunk(&mut chunk)?;
        let nodes = u64::from_le_bytes(chunk[..].try_into().map_err(|_| corrupt())?);
        planes.push(read(reader, nodes, budget)?);
    }
    Ok(Cells::from_planes(planes))
}

pub(super) fn read(
    reader: &mut Checksummed<Stream<'_>>,
    count: u64,
    budget: &Budget,
) -> Result<Cells, ReadError> {
    let mut nodes = Nodes::default();
    let mut records = Vec::new();
    for first in (0..count).step_by(NODES_PER_CHUNK) {
        let count = (count - first).min(NODES_PER_CHUNK as u64) as usize;
        reader.read_records(&mut records, count * RECORD_BYTES)?;
        for [level, rest @ ..] in records.as_chunks::<RECORD_BYTES>().0 {
            let level = u32::from(*level);
            if level == LEAF_LEVEL {
                let rows = std::array::from_fn(|y| LeafRow::from_le_bytes(rest.as_chunks().0[y]));
                nodes.add_leaf(level, &BitLeaf(rows));
            } else {
                let children = std::array::from_fn(|at| u32::from_le_bytes(rest.as_chunks().0[at]));
                let misfit = |_| ReadError::CorruptSnapshot("a node does not fit its quarters");
                nodes.add_branch(level, children).map_err(misfit)?;
            }
        }
        budget.check_growing(nodes.memory_bytes())?;
    }
    let cells = nodes.into_cells().ok_or(ReadError::CorruptSnapshot("its tree is out of range"))?;
    budget.check_tree(&cells).map(|()| cells)
}
