//! What the pattern browser shows that takes time to find: lists of files, and previews.

use super::source::Source;
use super::tasks::{Activity, Latest, Queue, Tasks};
use crate::engine::{Board, Context, EngineKind};
use crate::io::collection::golly_folder;
use crate::io::files::collections;
use crate::io::format::ReadOptions;
use crate::io::library::LibraryPattern;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::soup::SoupSpec;
use crate::render::{Thumbnail, Tiling};
use crate::session::{Origin, Preset, guarded};
use anyhow::Result;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::Arc;

const PIXELS: i64 = 96;
const SHOWPIECE_GENERATION: u64 = 180;
const ANIMATION_FRAMES: usize = 60;
const MAX_STILLS: usize = 300;

// A larger pattern is not worth the wait.
const MAX_PATTERN_BYTES: u64 = 16 << 20;
const MAX_ANIMATED_POPULATION: u128 = 200_000;

#[derive(Clone, Debug)]
pub(crate) enum PreviewSubject {
    Pattern(Source),
    /// A showpiece is shown after it has run for a while.
    Showpiece(&'static LibraryPattern),
    Preset(&'static Preset),
    Soup(SoupSpec),
}

#[derive(Clone, Debug)]
pub(crate) struct PreviewRequest {
    pub key: String,
    pub of: PreviewSubject,
    pub is_animated: bool,
}

/// The frames of a preview, or the reason why there are none.
pub(crate) type Preview = Result<Arc<[Thumbnail]>, String>;

/// What the worker threads have found so far. Previews are stored by their keys.
#[derive(Default)]
pub(crate) struct Found {
    /// These are the patterns in the user's folders and in Golly's collection.
    pub files: Arc<[PathBuf]>,
    pub stills: FxHashMap<String, Preview>,
    /// Only the latest animation is kept.
    pub animations: FxHashMap<String, Preview>,
}

#[derive(Default)]
pub(crate) struct PreviewCache {
    pub found: Arc<Mutex<Found>>,
    listed_folders: Option<Vec<PathBuf>>,
    listings: Queue,
    drawing: Latest,
}

impl PreviewCache {
    pub fn is_drawing(&self) -> bool {
        self.drawing.is_running()
    }

    /// Walks the folders in the background, because one may be huge or on a slow disk.
    pub(super) fn list_files(&mut self, folders: &[PathBuf], tasks: &Tasks) {
        if self.listed_folders.as_deref() == Some(folders) {
            return;
        }
        let folders = self.listed_folders.insert(folders.to_vec()).clone();
        let found = self.found.clone();
        tasks.detach(tasks.spawn_in(&mut self.listings, Activity::Optional, move |_| {
            let folders = folders.into_iter().chain(golly_folder("Patterns"));
            let files = folders.flat_map(|folder| collections::patterns_in(&folder)).collect();
            found.lock().files = files;
            Ok(())
        }));
    }

    /// Draws one preview at a time, so that scrolling past rows leaves no queue.
    pub(super) fn draw(&mut self, request: PreviewRequest, tasks: &Tasks, context: &Context) {
        if self.is_drawing() {
            return;
        }
        let context = context.clone();
        let found = self.found.clone();
        let task = tasks.spawn(Activity::Optional, move |progress| {
            let frames = guarded(|| draw_frames(&request, &context, progress));
            let Found { stills, animations, .. } = &mut *found.lock();
            let cache = if request.is_animated { animations } else { stills };
            if request.is_animated || cache.len() == MAX_STILLS {
                cache.clear();
            }
            cache.insert(request.key, frames.map_err(|error| format!("{error:#}")));
            Ok(())
        });
        tasks.detach(self.drawing.replace(task));
    }
}

fn run_to(
    generation: u64,
    origin: &Origin,
    context: &Context,
    progress: &Progress,
) -> Result<Pattern> {
    let mut board = origin.build(context, progress)?;
    board.step_to(generation, progress)?;
    Ok(board.read_pattern()?)
}

fn draw_frames(
    request: &PreviewRequest,
    context: &Context,
    progress: &Progress,
) -> Result<Arc<[Thumbnail]>> {
    // The CPU engine has nothing to compile, and does not wait behind frames.
    let context = &context.with_engine(EngineKind::Cpu);
    let pattern = match &request.of {
        PreviewSubject::Pattern(source) => {
            let options = ReadOptions { max_bytes: MAX_PATTERN_BYTES, ..ReadOptions::default() };
            source.read(options, progress)?.pattern
        }
        PreviewSubject::Showpiece(entry) => {
            run_to(SHOWPIECE_GENERATION, &Origin::from_library(entry, &[]), context, progress)?
        }
        PreviewSubject::Soup(spec) => {
            let thumbnail =
                Thumbnail::of(&spec.cells(progress)?, &spec.rule, spec.soup.rect(), PIXELS);
            return Ok([thumbnail].into());
        }
        PreviewSubject::Preset(preset) => {
            let side = if preset.close_span() > 640 { 2 * PIXELS } else { PIXELS };
            run_to(preset.shown_at, &preset.sample(side as u32, 1)?, context, progress)?
        }
    };
    let mut generations = vec![pattern.cells.clone()];
    if request.is_animated && pattern.cells.population() <= MAX_ANIMATED_POPULATION {
        let mut board = Board::new(context, &pattern)?;
        for _ in 1..ANIMATION_FRAMES {
            board.step_to(board.generation().saturating_add(1), progress)?;
            generations.push(board.read_pattern()?.cells);
        }
    }
    if Tiling::of(&pattern.rule, pattern.grid) == Tiling::Hexagons
        && !pattern.grid.is_finite()
        && pattern.cells.tree().is_none()
    {
        generations.iter_mut().for_each(|cells| *cells = slanted(cells));
    }
    let bounds = generations.iter().filter_map(|cells| cells.bounds()).reduce(CellRect::union);
    let frame = Thumbnail::square_around(bounds);
    Ok(generations.iter().map(|cells| Thumbnail::of(cells, &pattern.rule, frame, PIXELS)).collect())
}

/// Shears the rows of a hexagonal pattern. In a thumbnail, that looks the same as hexagons.
fn slanted(cells: &Cells) -> Cells {
    cells.mapped(|set| {
        set.iter().map(|cell| CellPos::new(cell.x - cell.y.div_euclid(2), cell.y)).collect()
    })
}
