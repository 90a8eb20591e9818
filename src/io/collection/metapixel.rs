//! Turns each cell of a pattern into an OTCA metapixel, which is Brice Due's machine in Life that
//! acts as one cell of any Life-like rule. The tiles are cut from a pattern of the collection.

use super::folders::ADVICE;
use super::patterns::file_named;
use crate::io::files;
use crate::io::format::ReadOptions;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::numbers::grouped;
use crate::life::pattern::{Cells, Notes, Pattern};
use crate::life::rule::{Family, Rule};
use crate::life::tree::CENTRE;
use anyhow::{Context, Result, ensure};

const LEVEL: u32 = 11;
pub(crate) const METAPIXEL_SIDE: i64 = 1 << LEVEL;

const MAX_METAPIXELS: u64 = 1 << 20;

/// A pattern on the plane gets this many dead metapixels on each side, to move and grow in.
const MARGIN: i64 = 8;

/// The tiles come from this file, which is 15 by 15 metapixels that run Life.
const SOURCE: &str = "metapixel-galaxy";
const SOURCE_SIDE: i64 = 15;
const SOURCE_ON_TILE: CellPos = CellPos::new(3, 3);

/// A tile's rule is two columns of eaters, each of which lacks a cell unless its count of neighbours
/// gives life. These are those cells for a count of 8, and how far below that each count's lies.
const BIRTH_CELL: CellPos = CellPos::new(148, 1404);
const SURVIVAL_CELL: CellPos = CellPos::new(162, 1406);
const DEPTHS: [i64; 9] = [112, 102, 92, 66, 56, 46, 20, 10, 0];

fn rule_cells(rule: &Rule) -> Cells {
    let columns = [(false, BIRTH_CELL), (true, SURVIVAL_CELL)].into_iter();
    let cells = columns.flat_map(|(is_alive, top)| {
        let counts =
            (0..).zip(DEPTHS).filter(move |&(count, _)| rule.lives_with_count(is_alive, count));
        counts.map(move |(_, depth)| CENTRE + top + CellPos::new(0, depth))
    });
    cells.collect()
}

/// The metapixels of the source file, each moved to the square that starts at [`CENTRE`].
struct Tiles {
    source: Cells,
    corner: CellPos,
}

impl Tiles {
    fn load(options: &ReadOptions) -> Result<Self> {
        let path = file_named(SOURCE).with_context(|| {
            format!("metapixels come from Golly's collection, which was not found. {ADVICE}")
        })?;
        let source = files::load_with(path, options)?.pattern.cells;
        let bounds = source.bounds().unwrap_or(CellRect::centred(1, 1));
        let tiles = Self { source, corner: bounds.top_left() };
        let table = rule_cells(&Rule::from_masks(0x1ff, 0x1ff));
        let mut found = table.clone();
        found.subtract(&tiles.at(SOURCE_ON_TILE));
        found.toggle(&table);
        let is_known = [bounds.width, bounds.height] == [SOURCE_SIDE * METAPIXEL_SIDE; 2]
            && found == rule_cells(&Rule::LIFE);
        ensure!(is_known, "the collection's {SOURCE} is not the pattern that Teem knows");
        Ok(tiles)
    }

    fn at(&self, tile: CellPos) -> Cells {
        let corner = self.corner + CellPos::new(tile.x * METAPIXEL_SIDE, tile.y * METAPIXEL_SIDE);
        let square = CellRect::new(corner.x, corner.y, METAPIXEL_SIDE, METAPIXEL_SIDE);
        self.source.clipped(square).translated(CENTRE - corner)
    }

    /// Returns a dead metapixel. `edges` has a bit for each of its left, right, top and bottom sides
    /// that has no neighbour, where the source's own edges show what must be different.
    fn dead(&self, edges: usize) -> Cells {
        let along = |edges: usize| match edges & 3 {
            0 => [1, 1],
            1 => [0, 0],
            2 => [SOURCE_SIDE - 1; 2],
            _ => [0, SOURCE_SIDE - 1],
        };
        let [columns, rows] = [along(edges), along(edges >> 2)];
        let [mut tile, other] = [0, 1].map(|end| self.at(CellPos::new(columns[end], rows[end])));
        let mut only_in_tile = tile.clone();
        only_in_tile.subtract(&other);
        tile.subtract(&only_in_tile);
        tile
    }
}

pub(crate) fn check_metapixel_count(area: CellRect) -> Result<()> {
    let CellRect { width, height, .. } = area;
    ensure!(
        width.saturating_mul(height) as u64 <= MAX_METAPIXELS,
        "that would take {width}x{height} metapixels, and the most is {}, as in 1024x1024",
        grouped(MAX_METAPIXELS)
    );
    Ok(())
}

/// Returns a pattern on the plane that has a metapixel for each cell of `area`. That is by default
/// all of a finite board, or else the pattern with a margin. Cell (x, y) becomes the square that
/// begins at (2048x, 2048y + 1). Nothing lives beyond the area, so a torus no longer wraps.
pub(crate) fn metafy(
    pattern: &Pattern,
    area: Option<CellRect>,
    options: &ReadOptions,
) -> Result<Pattern> {
    let Pattern { cells, rule, grid, notes, .. } = pattern;
    let is_suited = rule.family() == Family::LifeLike && !rule.has_b0();
    ensure!(is_suited, "metapixels run only Life-like rules without B0, and not {rule}");
    let around = || cells.bounds().unwrap_or(CellRect::centred(1, 1)).padded(MARGIN);
    let area = area.unwrap_or_else(|| if grid.is_finite() { grid.extent() } else { around() });
    check_metapixel_count(area)?;
    let reach = CellRect::centred(1 << 50, 1 << 50);
    ensure!(reach.encloses(area), "the cells are too far from the origin to become metapixels");

    let source = Tiles::load(options)?;
    let mut lighting = source.at(SOURCE_ON_TILE);
    lighting.toggle(&source.dead(0));
    let mut rewiring = rule_cells(&Rule::LIFE);
    rewiring.toggle(&rule_cells(rule));
    let kind_of = |cell: CellPos| {
        let facts = [
            cell.x == area.x,
            cell.x + 1 == area.right(),
            cell.y == area.y,
            cell.y + 1 == area.bottom(),
            cells.contains(cell),
        ];
        facts.iter().rfold(0, |kind, &fact| 2 * kind + usize::from(fact))
    };
    let tile_of = |kind: usize| {
        let mut tile = source.dead(kind);
        tile.toggle(&rewiring);
        if kind >= 16 {
            tile.toggle(&lighting);
        }
        tile
    };
    let cells = Cells::mosaic(LEVEL, area.cells().map(|cell| (cell, kind_of(cell))), tile_of);
    let name = format!("{} in metapixels", notes.name.as_deref().unwrap_or("A pattern"));
    let comments = vec![format!(
        "Each square of 2048x2048 cells is Brice Due's OTCA metapixel. It acts as one cell of \
         {rule}, and takes 35,328 generations of Life for each of its own. Its face shows the \
         state of one such period earlier."
    )];
    Ok(Pattern {
        cells,
        notes: Notes { name: Some(name), comments, author: None },
        ..Pattern::default()
    })
}
