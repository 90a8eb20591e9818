//! What the pattern browser shows that takes time to find: files, and previews.

use super::hub::Hub;
use super::source::Source;
use super::tasks::{Activity, Awaited};
use crate::engine::{Board, Context};
use crate::io::files::collections;
use crate::io::format::ReadOptions;
use crate::io::installed::golly_folder;
use crate::io::library::Entry;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::render::{Thumbnail, Tiling};
use crate::session::{Origin, Preset};
use anyhow::Result;
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::Arc;

const PIXELS: i64 = 96;
const SHOWPIECE_GENERATION: u64 = 180;
const FEW_GENERATIONS: u64 = 500;
const ANIMATION_FRAMES: usize = 60;

/// Larger patterns are not worth the wait for a thumbnail.
const MAX_PATTERN: u64 = 16 << 20;
const MAX_ANIMATED: u128 = 200_000;

const MAX_CACHED: usize = 300;

#[derive(Clone, Debug)]
pub(crate) enum PreviewSubject {
    Pattern(Source),
    /// Shown once it is well under way.
    Showpiece(&'static Entry),
    Preset(&'static Preset),
}

#[derive(Clone, Debug)]
pub(crate) struct PreviewRequest {
    pub key: String,
    pub of: PreviewSubject,
    pub is_animated: bool,
}

/// Its frames, or why there are none.
pub(crate) type Preview = Result<Arc<[Thumbnail]>, String>;

#[derive(Default)]
pub(crate) struct PreviewCache {
    /// The patterns in the user's folders and in Golly's collection.
    pub files: Arc<[PathBuf]>,
    pub stills: FxHashMap<String, Preview>,
    pub animation: Option<(String, Preview)>,
    listed_folders: Option<Vec<PathBuf>>,
    listing: Awaited<(), Vec<PathBuf>>,
    /// One at a time, so that scrolling past rows leaves no queue.
    drawing: Awaited<PreviewRequest, Vec<Thumbnail>>,
}

impl PreviewCache {
    pub fn is_drawing(&self) -> bool {
        !self.drawing.is_empty()
    }

    /// Folders are walked in the background, since one may be huge or on a slow disk.
    pub(super) fn list(&mut self, hub: &mut Hub, folders: &[PathBuf]) {
        if self.listed_folders.as_deref() != Some(folders) {
            let folders = self.listed_folders.insert(folders.to_vec()).clone();
            let listing = hub.spawn(Activity::Optional, move |_| {
                let folders = folders.into_iter().chain(golly_folder("Patterns"));
                Ok(folders.flat_map(|folder| collections::patterns_in(&folder)).collect())
            });
            self.listing.add((), listing);
        }
    }

    pub(super) fn preview(&mut self, hub: &mut Hub, request: PreviewRequest) {
        if !self.is_drawing() {
            let (wanted, context) = (request.clone(), hub.runner.context().clone());
            let frames =
                hub.spawn(Activity::Optional, move |progress| draw(&wanted, &context, progress));
            self.drawing.add(request, frames);
        }
    }

    pub(super) fn collect(&mut self, hub: &mut Hub) {
        while let Some(((), files)) = hub.success(&mut self.listing) {
            self.files = files.into();
        }
        while let Some((request, outcome)) = hub.outcome(&mut self.drawing) {
            let preview = outcome.map(Arc::from).map_err(|error| format!("{error:#}"));
            if request.is_animated {
                self.animation = Some((request.key, preview));
            } else {
                if self.stills.len() == MAX_CACHED {
                    self.stills.clear();
                }
                self.stills.insert(request.key, preview);
            }
        }
    }
}

fn draw(
    request: &PreviewRequest,
    context: &Context,
    progress: &Progress,
) -> Result<Vec<Thumbnail>> {
    let grown = |origin: Origin, generation: u64| {
        let mut board = origin.build(context, progress)?;
        // Just short of a full pass, which takes longer to compile than this to run. Each slice may
        // wait behind a frame, so there should be few.
        let most = match board.stride() {
            stride @ 2.. if generation <= FEW_GENERATIONS => stride - 1,
            _ => generation,
        };
        while board.generation() < generation {
            progress.check()?;
            board.advance(most.min(generation - board.generation()))?;
        }
        board.read_pattern()
    };
    let pattern = match request.of {
        PreviewSubject::Pattern(ref source) => {
            source
                .read(ReadOptions { max_bytes: MAX_PATTERN, ..ReadOptions::default() }, progress)?
                .pattern
        }
        PreviewSubject::Showpiece(entry) => {
            grown(Origin::from_library(entry, &[]), SHOWPIECE_GENERATION)?
        }
        PreviewSubject::Preset(preset) => {
            let side = if preset.side() > 640 { 2 * PIXELS } else { PIXELS };
            grown(preset.origin(side as u32, 1)?, preset.shown_at)?
        }
    };
    let mut generations = vec![pattern.cells.clone()];
    if request.is_animated && pattern.cells.population() <= MAX_ANIMATED {
        let mut board = Board::new(context, &pattern)?;
        for _ in 1..ANIMATION_FRAMES {
            board.step_to(board.generation().saturating_add(1), progress)?;
            generations.push(board.read_pattern()?.cells);
        }
    }
    if Tiling::of(&pattern.rule) == Tiling::Hexagons
        && !pattern.grid.is_finite()
        && pattern.cells.tree().is_none()
    {
        generations.iter_mut().for_each(|cells| *cells = slanted(cells));
    }
    let bounds = generations.iter().filter_map(|cells| cells.bounds()).reduce(CellRect::union);
    let frame = Thumbnail::square_around(bounds);
    Ok(generations.iter().map(|cells| Thumbnail::of(cells, &pattern.rule, frame, PIXELS)).collect())
}

/// Near enough to hexagons, at this size.
fn slanted(cells: &Cells) -> Cells {
    cells.mapped(|set| {
        set.iter().map(|cell| CellPos::new(cell.x - cell.y.div_euclid(2), cell.y)).collect()
    })
}
