//! The window's state, without the window: input becomes a [`Command`], and the overlay reads the
//! result. The board itself lives on a worker thread, so nothing here waits for the GPU.

mod autosave;
mod brush;
mod census;
mod command;
mod documents;
mod editing;
mod navigator;
mod playback;
mod pointer;
mod settings;
mod status;
mod tasks;
#[cfg(test)]
pub(crate) mod tests;
mod tour;
mod worker;

pub(crate) use command::Command;
pub(crate) use documents::{ExportRequest, Source};
pub(crate) use editing::Ghost;
pub(crate) use playback::Speed;
pub(crate) use pointer::{Button, Tool};
pub(crate) use settings::Settings;
pub(crate) use status::Status;
pub(crate) use tasks::is_cancellation;
pub(crate) use tour::{Tour, tours};

use crate::engine::BoardError;
use crate::engine::calibration::{CalibrationError, Measurement, Record};
use crate::gpu::Gpu;
use crate::io::folders::Folders;
use crate::life::geometry::CellRect;
use crate::render::camera::{PixelPos, Pixels};
use crate::render::{Field, FieldMaker, Scene, View};
use crate::session::Session;
use std::sync::Arc;
use std::time::Instant;

/// Asks for a frame, from any thread.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// A card that can be opened beside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Panel {
    Library,
    Census,
    Open,
    Save,
    Export,
    Help,
}

/// What only the window can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum HostRequest {
    Copy(String),
    Paste,
    Fullscreen(bool),
    Quit,
}

pub(crate) struct Notice {
    pub text: String,
    /// Errors stay until they are dismissed.
    pub is_error: bool,
    pub since: Instant,
}

pub(crate) struct Viewer {
    gpu: Gpu,
    worker: worker::Worker,
    tasks: tasks::Tasks,
    folders: Option<Folders>,
    gesture: Option<pointer::Gesture>,
    /// A board on its way for which the camera is already right.
    framed_origin: Option<u64>,
    pub status: Status,
    pub playback: playback::Playback,
    pub navigator: navigator::Navigator,
    pub settings: Settings,
    stored_settings: Settings,
    /// For the next random board; `None` picks one.
    pub seed: Option<u64>,
    pub view: View,
    pub tool: Tool,
    pub pointer: Option<PixelPos>,
    pub selection: Option<CellRect>,
    pub ghost: Option<editing::Ghost>,
    /// Mark neighbour counts and the coming births and deaths.
    pub shows_marks: bool,
    pub census: census::CensusState,
    pub tour: Option<tour::TourPlayer>,
    pub autosave: autosave::Autosave,
    pub panel: Option<Panel>,
    pub is_presenting: bool,
    pub notices: Vec<Notice>,
    /// Set if the GPU failed its known-answer test. The board is then neither run nor shown.
    pub distrust: Option<String>,
    pub host_requests: Vec<HostRequest>,
}

impl Viewer {
    /// Starts paused on a blank plane. With no `folders`, nothing is stored.
    pub fn new(gpu: &Gpu, folders: Option<Folders>, waker: Waker) -> Result<Self, BoardError> {
        let mut session = Session::new(gpu)?;
        let status = Status::of(&mut session, None)?;
        let tasks = tasks::Tasks::new(waker.clone());
        let mut viewer = Self {
            gpu: gpu.clone(),
            worker: worker::Worker::spawn(session, status.clone(), tasks.replier(), waker),
            tasks,
            gesture: None,
            framed_origin: None,
            status,
            playback: playback::Playback::default(),
            navigator: navigator::Navigator::default(),
            settings: Settings::default(),
            stored_settings: Settings::default(),
            seed: None,
            view: View::Cells,
            tool: Tool::Pan,
            pointer: None,
            selection: None,
            ghost: None,
            shows_marks: false,
            census: census::CensusState::default(),
            tour: None,
            autosave: autosave::Autosave::new(folders.as_ref()),
            folders,
            panel: None,
            is_presenting: false,
            notices: Vec::new(),
            distrust: None,
            host_requests: Vec::new(),
        };
        viewer.load_settings();
        Ok(viewer)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn resize(&mut self, pixels: Pixels, pixel_ratio: f64) {
        self.navigator.resize(pixels, pixel_ratio);
    }

    /// Takes in finished work, and moves the camera and any tour on by `seconds`.
    pub fn tick(&mut self, seconds: f64) {
        self.collect_replies();
        self.tick_tour(seconds);
        self.navigator.tick(seconds, self.status.subject);
        self.tick_census();
        self.tick_autosave();
        self.send_controls();
    }

    /// Whether frames are needed even if there is no input.
    pub fn is_animating(&self) -> bool {
        self.navigator.is_moving() || self.tour.as_ref().is_some_and(|tour| !tour.is_paused)
    }

    pub fn scene(&self) -> Scene {
        let scene = Scene {
            pixel_ratio: self.navigator.pixel_ratio,
            view: self.view,
            palette: self.settings.palette(),
            shows_twin: self.status.differing_cells.is_some(),
            damping: if self.settings.damp_strobing { self.damping() } else { 0.0 },
            ..Scene::new(self.navigator.camera, self.navigator.pixels)
        };
        scene.exposed_for(self.status.population, self.status.grid)
    }

    /// `None` while the board is busy.
    pub fn make_field(&mut self, maker: &mut FieldMaker, scene: &Scene) -> Option<Field> {
        self.send_controls();
        let mut core = self.worker.lock_for_frame(self.tasks.has_slow_board_work())?;
        let (field, _) = maker.make(&mut *core.session.board_mut().engine, scene).ok()?;
        // A board on a device that has been replaced cannot be drawn with the new one.
        field.gpu.is_same_device(&self.gpu).then_some(field)
    }

    pub fn inform(&mut self, text: impl Into<String>) {
        self.post(text.into(), false);
    }

    pub fn complain(&mut self, text: impl Into<String>) {
        self.post(text.into(), true);
    }

    fn post(&mut self, text: String, is_error: bool) {
        const MOST_NOTICES: usize = 4;
        self.notices.retain(|notice| notice.text != text);
        self.notices.push(Notice { text, is_error, since: Instant::now() });
        self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES));
    }

    /// Takes the worker's latest status, and notices if the board is another one.
    fn refresh_status(&mut self) {
        let before = std::mem::replace(&mut self.status, self.worker.status());
        if before.origin.id != self.status.origin.id {
            (self.selection, self.census.result) = (None, None);
            if self.framed_origin.take() != Some(self.status.origin.id) && self.tour.is_none() {
                self.navigator.fit(self.status.subject);
                self.navigator.arrive();
            }
        }
    }

    /// Goes on with a new device, after the old one failed with `cause`.
    pub fn move_to(&mut self, gpu: &Gpu, cause: &str) {
        self.gpu = gpu.clone();
        self.inform(format!("Recovered the board after a fault: {cause}"));
        let gpu = gpu.clone();
        self.change_board(Some("Replaying"), move |session, progress| {
            Ok(session.move_to(&gpu, progress)?)
        });
    }

    /// Tunes an adapter that has not been measured.
    pub fn calibrate(&mut self) {
        let measure = |session: &mut Session, progress: &_| {
            Ok(Measurement::take(session.board().gpu(), progress))
        };
        self.on_board(None, measure, |viewer, outcome| match outcome {
            Ok(measurement) => {
                Record { measurement }.remember(&viewer.gpu, viewer.folders.as_ref())
            }
            Err(CalibrationError::Board(error)) => viewer.report(&error.into()),
            Err(wrong_answer) => viewer.distrust = Some(wrong_answer.to_string()),
        });
    }

    /// Finishes any save, and stores the settings and unsaved edits. Returns what went wrong.
    pub fn shut_down(&mut self) -> Vec<String> {
        self.notices.clear();
        (self.playback.is_running, self.tour, self.census.refreshes_itself) = (false, None, false);
        self.send_controls();
        self.tasks.cancel_all_but_saves();
        self.finish_tasks();
        self.autosave_now();
        self.finish_tasks();
        self.store_settings();
        self.notices.drain(..).filter(|notice| notice.is_error).map(|notice| notice.text).collect()
    }
}
