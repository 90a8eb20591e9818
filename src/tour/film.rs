//! Films a tour. The tour plays on a session of its own, and its clock moves on by one frame at a
//! time, however long that frame takes to make.

use super::flicker::{fade_seconds, would_strobe};
use super::model::{CameraTarget, Tour};
use super::player::{TourPlayer, nearest_example};
use crate::analysis::census;
use crate::annotation::{Annotations, CensusOverlay};
use crate::engine::Context;
use crate::film::FilmWriter;
use crate::life::geometry::CellPos;
use crate::life::progress::Progress;
use crate::render::camera::Pixels;
use crate::render::export::ExportFormat;
use crate::render::{Metering, Navigator, Palette, Scene, Tiling};
use crate::session::{Session, Speed, Status};
use anyhow::{Context as _, Result, ensure};
use std::path::PathBuf;
use std::sync::Arc;

/// At high speeds a film advances by multiples of this many generations. It ignores the engine's own
/// stride, so that the film is the same on every machine.
const FILM_STRIDE: u64 = 12;

pub(crate) struct TourFilm {
    pub tour: Arc<Tour>,
    pub path: PathBuf,
    pub pixels: Pixels,
    /// The palette for stops that do not name one.
    pub palette: &'static Palette,
    pub frame_rate: Option<u32>,
    pub max_frames: Option<u64>,
}

impl TourFilm {
    pub fn record(self, context: &Context, progress: &Progress) -> Result<()> {
        let is_film = ExportFormat::of(&self.path)? != ExportFormat::Png;
        ensure!(is_film, "a PNG holds one frame; write a .gif or an .mp4");
        let mut run = TourRun::new(context, self.tour.clone(), self.pixels, progress)?;
        let first_scene = run.scene(self.palette);
        let mut writer = FilmWriter::create(&self.path, self.pixels, first_scene, self.frame_rate)?;
        let frame_rate = f64::from(writer.frame_rate);
        let max_frames = self.max_frames.unwrap_or(u64::MAX);
        let expected_frames = max_frames.min((self.tour.length() * frame_rate) as u64);
        for frame in 0..max_frames {
            progress.report(frame, expected_frames.max(frame + 1))?;
            let goes_on = if frame == 0 {
                run.enter_stop(0).map(|()| true)
            } else {
                run.advance(1.0 / frame_rate)
            };
            if !goes_on.with_context(|| format!("at stop {}", run.player.index + 1))? {
                break;
            }
            context.check_device()?;
            let scene = run.scene(self.palette);
            let annotations = run.annotations();
            writer.add(
                &mut run.session,
                run.status.generation,
                scene,
                &annotations,
                &run.progress,
            )?;
        }
        Ok(writer.finish()?)
    }
}

/// A tour that is playing with no window: the board, the camera and the place in the tour.
pub(super) struct TourRun {
    pub player: TourPlayer,
    pub status: Status,
    session: Session,
    navigator: Navigator,
    /// The board is paused while this is `None`.
    speed: Option<Speed>,
    /// The generations that are due but do not yet make up a whole step.
    owed_generations: f64,
    /// The census, if the current stop is visiting its rarest find.
    findings: Option<CensusOverlay>,
    progress: Progress,
}

impl TourRun {
    /// Starts on a blank board. Call [`Self::enter_stop`] next.
    pub fn new(
        context: &Context,
        tour: Arc<Tour>,
        pixels: Pixels,
        progress: &Progress,
    ) -> Result<Self> {
        context.gpu()?;
        let mut session = Session::new(context)?;
        let mut navigator = Navigator::default();
        navigator.resize(pixels, pixels.default_ratio());
        Ok(Self {
            player: TourPlayer::for_film(tour),
            status: Status::read_with_cells(&mut session, None)?,
            session,
            navigator,
            speed: None,
            owed_generations: 0.0,
            findings: None,
            progress: progress.without_reports(),
        })
    }

    pub fn enter_stop(&mut self, index: usize) -> Result<()> {
        self.player.turn_to(index);
        self.session.go_to(&self.player.stop().bookmark, &self.progress)?;
        self.refresh_status()?;
        self.navigator.set_split(self.status.split());
        self.navigator.tiling = Tiling::of(&self.status.rule, self.status.grid);
        self.navigator.grid = self.status.grid;
        self.speed = self.player.speed();
        self.owed_generations = 0.0;
        self.findings = None;
        let stop = self.player.stop();
        // The camera has nowhere to fly from at the first stop.
        let flight_seconds = if index == 0 { 0.0 } else { stop.narration.fly };
        stop.display.target.steer(&mut self.navigator, self.status.subject, flight_seconds);
        if stop.display.target == CameraTarget::Rarest {
            self.visit_rarest()?;
        }
        Ok(())
    }

    /// Moves the board, the camera and the tour on by `seconds`. Returns false once the tour is over.
    pub fn advance(&mut self, seconds: f64) -> Result<bool> {
        let age = self.status.generation - self.status.origin.generation();
        self.speed =
            self.speed.map(|it| self.player.eased_rate(seconds).map_or(it, Speed::Limited));
        let rate = self.speed.map_or(0.0, |speed| speed.rate(age, Speed::LEAP_RATE));
        let unit =
            if would_strobe(rate, &self.status) { 2 } else { Speed::unit(rate, FILM_STRIDE) };
        self.owed_generations += rate * seconds;
        let generations = (self.owed_generations + 1e-6) as u64 / unit * unit;
        self.owed_generations -= generations as f64;
        let target = self.status.generation.saturating_add(generations);
        let last = self.player.goal().unwrap_or(u64::MAX);
        self.session.advance_to(target.min(last), &self.progress)?;
        self.refresh_status()?;

        self.navigator.tiling = Tiling::of(&self.status.rule, self.status.grid);
        self.navigator.tick(seconds, self.status.subject);
        let running_at = self.speed.map(|_| self.status.generation);
        if self.player.tick(seconds, running_at) {
            if !self.player.has_next() {
                return Ok(false);
            }
            self.enter_stop(self.player.index + 1)?;
        }
        Ok(true)
    }

    fn refresh_status(&mut self) -> Result<()> {
        self.session.compare_with_twin()?;
        self.status = Status::read_with_cells(&mut self.session, None)?;
        Ok(())
    }

    fn visit_rarest(&mut self) -> Result<()> {
        if census::exclusion(&self.status.rule).is_some() {
            return Ok(());
        }
        let pattern = self.session.read_pattern(&self.progress)?;
        let census = Arc::new(census::take(&pattern, None, &self.progress)?);
        let visited = self.player.find_rarest(&census);
        if let Some(kind) = visited.as_ref().and_then(|apgcode| census.kind(apgcode)) {
            let example = nearest_example(kind, self.navigator.middle_cell());
            self.navigator.fly_to_object(kind.bounds(example), self.player.stop().narration.fly);
            // A ship would be gone by the time that the camera arrived.
            if kind.displacement != CellPos::default() {
                self.speed = None;
            }
        }
        self.findings = Some(CensusOverlay { census, shows_labels: false, visited });
        Ok(())
    }

    fn annotations(&self) -> Annotations {
        self.player.annotations(Annotations {
            shows_marks: self.player.stop().display.marks,
            census: self.findings.clone(),
            board_names: self.status.origin.board_names(),
            is_presenting: true,
            ..Annotations::default()
        })
    }

    fn scene(&self, default_palette: &'static Palette) -> Scene {
        let display = &self.player.stop().display;
        let mut scene = Scene {
            view: display.view,
            palette: display.palette.unwrap_or(default_palette),
            shows_twin: self.status.differing_cells.is_some(),
            // Each frame is drawn from a field that is made for exactly its camera.
            is_moving: false,
            ..self.navigator.scene(Metering::default())
        };
        // The marks describe the generation as it is, so its cells must not still be fading in.
        if self.annotations().marked(&scene, &self.status.rule).is_none() {
            scene.fade_seconds = fade_seconds(self.speed);
        }
        scene
    }
}
