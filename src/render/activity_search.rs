//! Finds the nearest activity by looking at small fields, so it works on any engine and at any
//! scale. The search widens until it sees some activity, and then narrows in on it.

use super::camera::{Camera, MIN_ZOOM, Pixels};
use super::shaders::Sample;
use super::{FieldMaker, FitBounds, Scene, View};
use crate::engine::{Board, BoardError};
use crate::life::geometry::{CellPos, CellRect, Point};
use crate::life::progress::Progress;

const PIXELS: u32 = 128;

/// Each look is this many times as wide as the one before, or as narrow.
const STEP: f64 = 4.0;

/// What a search has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sighting {
    Activity(CellPos),
    /// Nothing is changing, but there are live cells here.
    Ash(CellPos),
}

type Test = fn(&Sample) -> bool;

struct Search<'a> {
    board: &'a mut Board,
    maker: FieldMaker,
    from: Point,
    /// A look of this many cells across sees the whole board.
    widest: f64,
    progress: &'a Progress,
}

/// Returns the place nearest to `from` at which something is changing, or else lives. It passes
/// over the cells of `seen`, unless there is nothing anywhere else.
pub(crate) fn find_activity(
    board: &mut Board,
    from: Point,
    seen: Option<CellRect>,
    progress: &Progress,
) -> Result<Option<Sighting>, BoardError> {
    let whole = FitBounds::of(board)?.rect();
    let middle = Point::middle_of(whole);
    let [x, y] = from.nearest_copy(middle, board.grid().periods()).offset_from(middle);
    let widest = (2.0 * x.abs() + whole.width as f64).max(2.0 * y.abs() + whole.height as f64);
    let mut maker = FieldMaker::default();
    maker.finds_heat = true;
    let mut search = Search { board, maker, from, widest, progress };
    for seen in seen.map(Some).into_iter().chain([None]) {
        if let Some(cell) = search.nearest(seen, |sample| sample.heat > 0.0)? {
            return Ok(Some(Sighting::Activity(cell)));
        }
    }
    Ok(search.nearest(None, |sample| sample.nearest_density > 0.0)?.map(Sighting::Ash))
}

impl Search<'_> {
    fn nearest(
        &mut self,
        seen: Option<CellRect>,
        is_wanted: Test,
    ) -> Result<Option<CellPos>, BoardError> {
        let mut camera = Camera { centre: self.from, zoom: 1.0 };
        let mut found = loop {
            if let Some(found) = self.look(camera, seen, is_wanted)? {
                break found;
            }
            let width = f64::from(PIXELS) / camera.zoom;
            if width >= self.widest || camera.zoom <= MIN_ZOOM {
                return Ok(None);
            }
            camera.zoom /= STEP;
        };
        while camera.zoom < 1.0 {
            camera = Camera { centre: Point::corner_of(found), zoom: camera.zoom * STEP };
            found = self.look(camera, seen, is_wanted)?.unwrap_or(found);
        }
        Ok(Some(found))
    }

    /// Returns the wanted place that is nearest to the start, among those that `camera` sees.
    fn look(
        &mut self,
        camera: Camera,
        seen: Option<CellRect>,
        is_wanted: Test,
    ) -> Result<Option<CellPos>, BoardError> {
        let scene = Scene {
            view: View::Activity,
            repeats: true,
            ..Scene::new(camera, Pixels::new(PIXELS, PIXELS))
        };
        while !scene.prepare_activity(self.board)? {
            self.progress.check()?;
        }
        self.maker.forget();
        self.maker.fill(self.board, &scene, 0)?;
        let grid = self.board.grid();
        let field = self.maker.finish(grid, true)?;
        let wanted = field.samples.with_cells().filter(|(sample, _)| is_wanted(sample));
        let is_seen = |cells: CellRect| seen.is_some_and(|seen| grid.overlaps(cells, seen));
        let unseen = wanted.map(|(_, cells)| cells).filter(|&cells| !is_seen(cells));
        let places =
            unseen.map(|cells| Point::middle_of(cells).nearest_copy(self.from, grid.periods()));
        let distance = |place: &Point| {
            let [x, y] = place.offset_from(self.from);
            x.hypot(y)
        };
        Ok(places.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(Point::cell))
    }
}
