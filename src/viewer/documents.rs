//! Opening, saving and exporting.

use super::settings::NewBoard;
use super::tasks::SAVING;
use super::{Speed, Tool, Viewer};
use crate::io::files::{self, shown};
use crate::io::format::{self, ReadOptions};
use crate::io::library::Entry;
use crate::life::geometry::Edges;
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::render::Scene;
use crate::render::camera::{Camera, Pixels};
use crate::session::{Film, Origin, Session, Start};
use anyhow::{Context, Result};
use std::path::PathBuf;

const LOADING: &str = "Loading";

/// Where a pattern comes from.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    File(PathBuf),
    Library(&'static Entry),
    Clipboard(String),
}

impl Source {
    pub fn read(&self, options: ReadOptions, progress: &Progress) -> Result<Pattern> {
        let options = ReadOptions { progress: progress.clone(), ..options };
        match self {
            Self::File(path) => Ok(files::load_with(path, &options)?),
            Self::Library(entry) => Ok(entry.pattern()),
            Self::Clipboard(text) => {
                format::read(text.as_bytes(), &options).context("cannot paste")
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ExportRequest {
    pub path: PathBuf,
    pub pixels: Pixels,
    /// A picture has one, whatever this says.
    pub frames: u64,
    pub every: u64,
}

impl Viewer {
    pub(super) fn read_options(&self) -> ReadOptions {
        ReadOptions { max_bytes: self.gpu.largest_pattern_bytes(), ..ReadOptions::default() }
    }

    /// Sets the first board, with nothing to undo, and waits for it.
    pub fn begin_with(&mut self, origin: Origin) -> Result<()> {
        if let Start::Soup { soup, grid, .. } = origin.start {
            let edges = Edges::of(grid);
            self.settings.new_board =
                NewBoard { width: soup.width, height: soup.height, edges, density: soup.density };
            self.stored_settings.new_board = self.settings.new_board;
        }
        let (sender, outcome) = std::sync::mpsc::channel();
        self.change_board(None, move |session, progress| {
            let first = Session::starting_from(session.board().gpu(), origin, progress);
            Ok(sender.send(first.map(|first| *session = first))?)
        });
        self.finish_tasks();
        Ok(outcome.recv()??)
    }

    /// Replaces the board. `then` runs only if that works.
    pub fn open_origin(&mut self, origin: Origin, then: impl FnOnce(&mut Self) + Send + 'static) {
        self.tasks.cancel_labelled(LOADING);
        self.autosave_if_behind();
        let was_running = std::mem::take(&mut self.playback.is_running);
        self.send_controls();
        let open = |session: &mut Session, progress: &Progress| Ok(session.open(origin, progress));
        self.on_board(Some(LOADING), open, move |viewer, outcome| match outcome {
            Ok(()) => then(viewer),
            Err(error) => {
                viewer.playback.is_running = was_running;
                viewer.report(&error.into());
            }
        });
    }

    /// Runs a board that has just been opened, which needs no step of undo of its own.
    pub fn run_opened(&mut self) {
        self.playback.is_running = true;
    }

    pub(super) fn open(&mut self, source: Source) {
        self.end_tour();
        if let Source::Library(entry) = source {
            return self.open_origin(Origin::from_library(entry, &[]), |viewer| {
                viewer.playback.speed = Speed::Limited(entry.speed);
                viewer.navigator.is_following = entry.is_on_the_move();
                viewer.run_opened();
            });
        }
        self.tasks.cancel_labelled(LOADING);
        let (options, read_from) = (self.read_options(), source.clone());
        let read = move |progress: &Progress| {
            let mut pattern = read_from.read(options, progress)?;
            pattern.place_on(pattern.grid)?;
            Ok(pattern)
        };
        self.in_background(Some(LOADING), read, |viewer, pattern| {
            viewer.open_origin(pattern.into(), |viewer| {
                viewer.navigator.is_following = false;
                if let Source::File(path) = source {
                    viewer.note_recent(&path);
                }
            });
        });
    }

    pub(super) fn new_blank(&mut self) {
        self.end_tour();
        (self.tool, self.ghost) = (Tool::Draw, None);
        // At once, so that a stroke made straight away lands where it was aimed.
        self.navigator.is_following = false;
        self.navigator.fit(crate::render::export::Subject::NOTHING);
        self.navigator.arrive();
        self.playback.speed = Speed::Limited(8.0);
        let blank = Origin::from(Pattern::default());
        self.framed_origin = Some(blank.id);
        self.open_origin(blank, |_| {});
    }

    pub(super) fn new_soup(&mut self) {
        match self.settings.new_board.origin(self.seed, self.status.rule) {
            Ok(origin) => {
                self.end_tour();
                self.open_origin(origin, Self::run_opened);
            }
            Err(error) => self.report(&error.into()),
        }
    }

    pub(super) fn toggle_gate_input(&mut self, index: usize) {
        if let Some((entry, mut inputs)) =
            self.status.origin.gate.clone().filter(|(_, inputs)| index < inputs.len())
        {
            inputs[index] ^= true;
            self.interrupt_tour();
            let rewired = Origin::from_library(entry, &inputs);
            self.framed_origin = Some(rewired.id);
            self.open_origin(rewired, Self::run_opened);
        }
    }

    pub(super) fn save(&mut self, path: PathBuf) {
        let format = match files::check_target(&path) {
            Ok(format) => format,
            Err(error) => return self.report(&error.into()),
        };
        let read = |session: &mut Session, progress: &Progress| {
            Ok((session.read_pattern(progress)?, session.origin().id, session.last_drawing()))
        };
        self.on_board(Some(SAVING), read, move |viewer, (pattern, origin, drawing)| {
            let write = move |progress: &Progress| {
                files::save_with(&pattern, &path, progress)?;
                Ok((path, format::losses(&pattern, format)))
            };
            viewer.in_background(Some(SAVING), write, move |viewer, (path, losses)| {
                let losses = losses.map(|losses| format!(", but {losses}")).unwrap_or_default();
                viewer.inform(format!("Saved {}{losses}.", shown(&path)));
                viewer.note_recent(&path);
                viewer.autosave.note_saved(origin, drawing);
            });
        });
    }

    /// Films what the window shows, at another size, then puts the board back.
    pub(super) fn export(&mut self, request: ExportRequest) {
        let (seen, ExportRequest { path, pixels, frames, every }) = (self.scene(), request);
        let scale = (f64::from(pixels.width) / f64::from(seen.pixels.width))
            .min(f64::from(pixels.height) / f64::from(seen.pixels.height));
        let camera = Camera { zoom: seen.camera.zoom * scale, ..seen.camera };
        let scene =
            Scene { camera, pixels, pixel_ratio: seen.pixel_ratio * scale, damping: 0.0, ..seen };
        let film = move |session: &mut Session, progress: &Progress| {
            let is_still =
                crate::render::export::Medium::of(&path)? == crate::render::export::Medium::Png;
            let length = if is_still { 0 } else { frames.saturating_sub(1).saturating_mul(every) };
            let now = session.generation();
            let film = Film {
                path,
                first_generation: now,
                last_generation: now.saturating_add(length),
                every,
                frame_rate: None,
            };
            let outcome = film.shoot(session, scene, progress);
            session.seek(now, &Progress::default())?;
            Ok(outcome.map(|()| film.path)?)
        };
        self.on_board(Some("Exporting"), film, |viewer, path| {
            viewer.inform(format!("Exported {}.", shown(&path)))
        });
    }
}
