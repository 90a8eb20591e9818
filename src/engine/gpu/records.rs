//! The structs that the tile pool's shaders share with the host.

use crate::gpu::shared_struct;

shared_struct! {
    pub(super) struct PoolShape {
        /// The board's size in cells, with 0 for an unbounded side.
        pub size: [u32; 2],
        pub shift: [i32; 2],
        pub last_tile: [i32; 2],
        /// The cells that the last tile has borrowed.
        pub loan: [u32; 2],
        pub column_bits: u32,
        /// Each texture of the atlas is 2^`part_bits` texels high, if it has several.
        pub part_bits: u32,
        /// The grid's [`Twist`](crate::life::geometry::Twist), or 0 if it has none.
        pub twist: u32,
        /// This is 1 if the tiles on the seam are not woken by all their neighbours, and so must
        /// always run.
        pub seam_never_sleeps: u32,
    }
}

shared_struct! {
    pub(super) struct Tile {
        /// The slots of the 3x3 tiles around this one, in reading order. Entry 4 is the tile
        /// itself, and 0 there marks a free slot.
        pub near: [u32; 9],
        pub shape: u32,
        pub position: [i32; 2],
    }
}

shared_struct! {
    /// Flags for the rows of one tile in one texture. Bit b stands for rows 4b..4b+4.
    pub(super) struct RowMasks {
        /// A row whose bit is clear has the same input as one pass ago, so both textures already
        /// hold its output.
        wake: u32,
        /// A row whose bit is clear is empty.
        live: u32,
        /// A row whose bit is clear was left as it was by the pass that wrote this texture.
        changed: u32,
    }
}

shared_struct! {
    pub(super) struct Job {
        slot: u32,
        /// The job's rows, packed as `first | end << 8`.
        rows: u32,
    }
}

shared_struct! {
    pub(super) struct JobCounts {
        /// The size of the indirect dispatch.
        pub groups: [u32; 3],
        pub total: u32,
        pub in_bin: [[u32; 4]; 2],
    }
}

shared_struct! {
    /// The tiles that a pass runs. The default, whose size is 0, stands for all of them.
    #[derive(PartialEq, Eq)]
    pub(super) struct TileWindow {
        pub first: [i32; 2],
        pub size: [u32; 2],
        /// The number of tiles once round the board, or 0 where the window does not wrap.
        pub lap: [i32; 2],
    }
}

shared_struct! {
    pub(super) struct Pass {
        pub window: TileWindow,
        pub slots: u32,
        pub stamp: u32,
        pub wakes_all: u32,
        /// This is 1 if the two textures may differ in rows that the last pass did not change, so
        /// that every row must be written.
        pub stores_all: u32,
        /// The most rows in one job.
        pub rows: u32,
        /// Whether the list has room for a tile's job to be split at a gap.
        pub may_split: u32,
        /// Jobs are sorted into bins by length, and each pair of bins has room for this many. If
        /// `merges_bins` is 1, the list has half as many bins.
        pub stretch: u32,
        pub merges_bins: u32,
        pub part: u32,
        pub parts: u32,
    }
}

shared_struct! {
    /// The slots, or the entries of a list, that a dispatch covers.
    pub(super) struct Span {
        pub first: u32,
        pub end: u32,
        /// The revision that is being written, or the last one that was read.
        pub stamp: u32,
        pub takes_all: u32,
    }
}

shared_struct! {
    pub(super) struct SoupSpan {
        pub size: [u32; 2],
        /// The top left cell of tile (0, 0), counted from that of the soup.
        pub anchor: [i32; 2],
        pub seed: [u32; 2],
        pub threshold: u32,
        pub is_full: u32,
        /// Live cells get a random state from 1 to this.
        pub highest_state: u32,
        pub padding: u32,
        pub first: u32,
        pub stamp: u32,
    }
}

shared_struct! {
    pub(super) struct Link {
        pub tile: Tile,
        pub slot: u32,
        pub is_new: u32,
    }
}

shared_struct! {
    pub(super) struct Transfer {
        pub slot: u32,
        pub live: u32,
    }
}

shared_struct! {
    pub(super) struct TileReport {
        pub slot: u32,
        pub population: u32,
        /// The live cells' first column, first row, last column and last row, in a byte each.
        pub bounds: u32,
        pub hash_low: u32,
        pub hash_high: u32,
    }
}
