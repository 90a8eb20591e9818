//! Converts cells to and from quadtrees.

use super::block::{BLOCK_SIDE, BlockPos};
use super::cells::Cells;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::progress::{Cancelled, Progress};
use crate::life::tree::{
    BLOCK_LEVEL, BitLeaf, CENTRE, Forest, Leaf, Merge, Node, Root, StateLeaf, Summaries, Tree,
};
use rustc_hash::FxHashMap;

/// A tree with up to this many blocks is expanded, because blocks are quicker to work with.
const MAX_EXPANDED_BLOCKS: u64 = 1024;

/// A kind of leaf whose trees can be made from [`Cells`], and turned back into them.
pub(crate) trait CellLeaf: Leaf {
    fn add_cells(
        forest: &mut Forest<Self>,
        cells: &Cells,
        progress: &Progress,
    ) -> Result<Root, Cancelled>;

    /// `summaries` must belong to `forest`.
    fn cells_of(forest: &Forest<Self>, root: Root, summaries: &mut Summaries) -> Cells;
}

impl CellLeaf for BitLeaf {
    fn add_cells(
        forest: &mut Forest,
        cells: &Cells,
        progress: &Progress,
    ) -> Result<Root, Cancelled> {
        cells.try_add_to_forest(forest, progress)
    }

    fn cells_of(forest: &Forest, root: Root, summaries: &mut Summaries) -> Cells {
        Cells::from_forest(forest, root, summaries)
    }
}

impl CellLeaf for StateLeaf {
    fn add_cells(
        forest: &mut Forest<Self>,
        cells: &Cells,
        progress: &Progress,
    ) -> Result<Root, Cancelled> {
        let mut bits = Forest::default();
        let planes = cells.planes();
        let roots = planes.iter().map(|plane| plane.try_add_to_forest(&mut bits, progress));
        let roots: Vec<Root> = roots.collect::<Result<_, _>>()?;
        Ok(forest.add_planes(&mut bits, &roots))
    }

    fn cells_of(forest: &Forest<Self>, root: Root, _: &mut Summaries) -> Cells {
        let mut bits = Forest::default();
        let mut summaries = Summaries::default();
        let roots = forest.split_planes(root, &mut bits);
        Cells::from_planes(roots.map(|root| Cells::from_forest(&bits, root, &mut summaries)).into())
    }
}

impl Cells {
    /// Returns the cells of a tree. `summaries` must belong to `forest`.
    pub(crate) fn from_forest(forest: &Forest, root: Root, summaries: &mut Summaries) -> Self {
        match summaries.of(forest, root) {
            summary if summary.blocks <= MAX_EXPANDED_BLOCKS => Self::expanded_from(forest, root),
            summary => Self::holding_tree(Tree::copied_from(forest, root, summary)),
        }
    }

    /// Returns the cells of the tree that `build` makes in a new forest.
    pub(super) fn from_new_forest(build: impl FnOnce(&mut Forest) -> Root) -> Self {
        let mut forest = Forest::default();
        let root = build(&mut forest);
        Self::from_forest(&forest, root, &mut Summaries::default())
    }

    /// Returns the live cells as a tree, without their states.
    pub(crate) fn to_tree(&self) -> Tree {
        let mut forest = Forest::default();
        let root = self.add_to_forest(&mut forest);
        Tree::copied_from(&forest, root, Summaries::default().of(&forest, root))
    }

    /// Adds the live cells to a forest, without their states.
    pub(crate) fn add_to_forest(&self, forest: &mut Forest) -> Root {
        self.try_add_to_forest(forest, &Progress::default()).expect("nothing can cancel it")
    }

    /// Does what [`Self::add_to_forest`] does, but can be cancelled, since a large soup takes
    /// seconds.
    fn try_add_to_forest(
        &self,
        forest: &mut Forest,
        progress: &Progress,
    ) -> Result<Root, Cancelled> {
        if let Some(tree) = self.tree() {
            return Ok(forest.add_tree(&tree.forest, tree.root));
        }
        let square = |at: BlockPos| {
            progress.check()?;
            let mut rows = [0; BLOCK_SIDE as usize];
            self.read_rows(at.rect().top_left() + CENTRE, &mut rows);
            Ok(([at.x, at.y], forest.add_rows(BLOCK_LEVEL, 0, &rows)))
        };
        // A tree's squares start one row below the blocks, so a block also touches the square
        // above.
        let touched = self.blocks().flat_map(|(at, _)| [BlockPos { y: at.y - 1, ..at }, at]);
        let mut squares = Vec::from_iter(touched);
        squares.sort_unstable();
        squares.dedup();
        let layer = squares.into_iter().map(square).collect::<Result<_, _>>()?;
        Ok(forest.root_over(layer, BLOCK_LEVEL))
    }

    /// Lays square tiles of 2^`level` cells a side. `places` gives each one's position, counted in
    /// tiles from [`CENTRE`], and its kind. `tile_of` gives the cells of a kind at position (0, 0).
    pub(crate) fn mosaic(
        level: u32,
        places: impl Iterator<Item = (CellPos, usize)>,
        tile_of: impl Fn(usize) -> Self,
    ) -> Self {
        Self::from_new_forest(|forest| {
            let square = CellRect::new(CENTRE.x, CENTRE.y, 1 << level, 1 << level);
            let mut nodes: FxHashMap<usize, Node> = FxHashMap::default();
            let mut node_of = |kind: usize| {
                *nodes.entry(kind).or_insert_with(|| {
                    let root = tile_of(kind).add_to_forest(forest);
                    let root = forest.widened(root, level + 1);
                    forest
                        .nodes_in(root, level, square)
                        .next()
                        .map_or(Node::EMPTY, |(_, node)| node)
                })
            };
            let layer = places.map(|(at, kind)| ([at.x, at.y], node_of(kind))).collect();
            forest.root_over(layer, level)
        })
    }

    pub(super) fn mapped_as_tree(&self, map: impl FnOnce(&mut Forest, Root) -> Root) -> Self {
        Self::from_new_forest(|forest| {
            let root = self.add_to_forest(forest);
            map(forest, root)
        })
    }

    pub(super) fn merged_as_trees(&self, other: &Self, merge: Merge) -> Self {
        Self::from_new_forest(|forest| {
            let ours = self.add_to_forest(forest);
            let theirs = other.add_to_forest(forest);
            forest.merged(ours, theirs, |ours, theirs| ours.merged(theirs, merge))
        })
    }

    /// Counts the cells in `frame`, in squares of at most `side` cells a side. `add` gets the top
    /// left cell of each square, which may lie just outside the frame, and its count.
    pub(crate) fn count_squares(
        &self,
        frame: CellRect,
        side: i64,
        mut add: impl FnMut(CellPos, f32),
    ) {
        let Some(Tree { forest, root, .. }) = self.tree() else {
            for cell in self.iter().filter(|&cell| frame.contains(cell)) {
                add(cell, 1.0);
            }
            return;
        };
        let grain = side.ilog2().min(root.level - 1);
        let mut summaries = Summaries::default();
        let level = grain.max(BLOCK_LEVEL);
        for (corner, node) in forest.nodes_in(*root, level, frame) {
            summaries.count_squares(forest, Root { node, level }, grain, |[x, y], count| {
                add(corner + CellPos::new((x << grain) as i64, (y << grain) as i64), count)
            });
        }
    }
}
