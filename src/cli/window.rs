//! Opens the window, which is what `teem` does with no subcommand.

use super::arguments::WindowArguments;
use super::board::{BoardSource, stored_measurement};
use super::console::{Console, warn};
use super::report::Report;
use super::tour::TourChoice;
use super::{exit, interrupt};
use crate::app::{self, InitFn, RunTotals, WindowConfig};
use crate::engine::Context;
use crate::gpu::{Gpu, GpuOptions};
use crate::io::files::read_error;
use crate::io::folders::Folders;
use crate::io::format::ReadError;
use crate::life::progress::Progress;
use crate::life::soup::SoupShape;
use crate::render::warm_up_activity;
use crate::session::{Request, Session, Speed, Start};
use crate::tour::Tour;
use crate::viewer::{FileCommand, NewBoard, PlaybackCommand, Source, TourCommand, Viewer};
use anyhow::Result;
use serde::Serialize;
use std::sync::Arc;
use std::time::Duration;

struct Launch<'a> {
    arguments: &'a WindowArguments,
    tour: Option<(Tour, TourChoice)>,
    console: &'a mut Console,
}

#[derive(Serialize)]
struct WindowReport {
    #[serde(flatten)]
    board: Report,
    frames_per_second: f64,
    generations_per_second: f64,
}

struct Describe;

impl Request for Describe {
    type Reply = Report;

    fn run(self, session: &mut Session, _: &Progress) -> Result<Report> {
        let seed = session.origin().seed();
        let stepping = session.running_time();
        let first_population = session.graph().points().first().map_or(0, |point| point.1);
        Ok(Report::new(session.board_mut(), seed, first_population, stepping)?)
    }
}

pub(super) fn open(arguments: &WindowArguments, console: &mut Console) -> Result<()> {
    arguments.board.chosen_rule()?;
    let load = |choice: TourChoice| choice.load(&arguments.board.inputs).map(|tour| (tour, choice));
    let tour = arguments.chosen_tour().map(load).transpose()?;
    app::run(&mut Launch { arguments, tour, console })
}

impl WindowConfig for Launch<'_> {
    fn warn(&self, text: &str) {
        warn(format!("warning: {text}"));
    }

    fn gpu_options(&self) -> GpuOptions {
        self.arguments.board.gpu.options()
    }

    fn context(&self, gpu: &Gpu) -> Context {
        self.arguments.board.with_choices(&Context::from(gpu))
    }

    fn lifetime(&self) -> Option<Duration> {
        self.arguments.seconds
    }

    fn init_fn(&mut self, quit: Box<dyn Fn() + Send>) -> InitFn {
        let arguments = self.arguments.clone();
        let tour = self.tour.take();
        Box::new(move |viewer| begin(&arguments, tour, viewer, quit))
    }

    fn leave_work_running(&mut self) {
        exit::skip_cleanup();
    }

    fn end(&mut self, viewer: &mut Viewer, totals: RunTotals) -> Result<()> {
        if !self.arguments.json {
            return Ok(());
        }
        let rate = |count: u64| count as f64 / totals.elapsed.as_secs_f64().max(f64::MIN_POSITIVE);
        self.console.line(serde_json::to_string(&WindowReport {
            board: viewer.board.ask_and_wait(Describe)?,
            frames_per_second: rate(totals.frames),
            generations_per_second: rate(totals.generations),
        })?)
    }
}

/// Opens the first board or tour. An error here ends the program, as it would end a subcommand.
fn begin(
    arguments: &WindowArguments,
    tour: Option<(Tour, TourChoice)>,
    viewer: &mut Viewer,
    quit: Box<dyn Fn() + Send>,
) -> Result<()> {
    let gpu = viewer.board.runner.gpu();
    let needs_tuning = gpu.check_stepping().is_ok() && stored_measurement(gpu).is_none();
    viewer.new_boards.lively_side = arguments.board.lively_side(viewer.board.runner.context())?;
    viewer.appearance.view = arguments.view.unwrap_or_default();
    if let Some((tour, choice)) = tour {
        if let TourChoice::File(path) = &choice {
            viewer.own_tour.open(tour, path, viewer.board.status.edit_version);
            viewer.execute(TourCommand::PlayOwnTour(0));
        } else {
            viewer.start_tour(Arc::new(tour), 0);
        }
        if arguments.paused {
            viewer.execute(PlaybackCommand::RunOrPause);
        }
    } else {
        open_board(arguments, viewer)?;
    }
    // Until now Ctrl+C has ended the process at once, since there was nothing to lose.
    interrupt::listen(quit);
    // Tuning would share the GPU with a run that is being timed.
    if needs_tuning && arguments.seconds.is_none() {
        viewer.tuner.schedule(Folders::of_user());
    }
    Ok(())
}

fn open_board(arguments: &WindowArguments, viewer: &mut Viewer) -> Result<()> {
    let board = &arguments.board;
    let BoardSource { mut origin, file } = match board.source(viewer.board.runner.context()) {
        // The window can ask how to read the file, but only if no flags change the board.
        Err(error)
            if read_error(&error).is_some_and(ReadError::needs_choice)
                && let Some(path) = board.file_alone() =>
        {
            viewer.execute(FileCommand::Open(Source::File(path.into())));
            return Ok(());
        }
        source => source?,
    };
    let entry = board.library_entry().filter(|_| !board.metafy);
    let is_machine = board.metafy || origin.machine.is_some();
    let is_blank = matches!(&origin.start, Start::Pattern(pattern) if pattern.cells.is_empty());
    if let Start::Soup(spec) = &mut origin.start {
        if board.has_flags() {
            viewer.new_boards.chosen_for = Some(spec.rule.clone());
            viewer.new_boards.image = spec.shaping.image.clone();
        } else {
            spec.shaping = SoupShape::Landscape.into();
        }
        let is_asked_for = board.size.is_some()
            || board.edges.is_some()
            || board.preset.is_some()
            || board.describes_soup();
        if is_asked_for || viewer.preferences.settings.new_board == NewBoard::default() {
            viewer.preferences.use_for_now(NewBoard::from(&*spec));
        }
    }
    if let Some(file) = &file {
        viewer.notices.warn_of(file.omissions());
    }
    viewer.begin_with(origin, file)?;
    viewer.appearance.view = arguments.view.unwrap_or_default();
    if let Some(preset) = board.preset.filter(|_| !arguments.paused) {
        viewer.show_preset(preset);
    }
    if is_machine && arguments.speed.is_none() {
        viewer.show_machine();
        viewer.playback.is_running = !arguments.paused;
    }
    let preset_speed = board.preset.and_then(|preset| preset.speed).map(Speed::Limited);
    let speed = arguments.speed.or(preset_speed).or(entry.map(|entry| Speed::Limited(entry.speed)));
    viewer.playback.speed = speed.unwrap_or(viewer.playback.speed);
    viewer.navigator.is_following = (viewer.navigator.is_following && is_machine
        || entry.is_some_and(|entry| entry.moves_or_grows()))
        && !arguments.paused
        && !viewer.board.status.grid.is_finite();
    if !is_machine && viewer.follow_script(Some(!arguments.paused), arguments.speed) {
        return Ok(());
    }
    if arguments.is_plain() && viewer.board.status.engine.needs_gpu() {
        // The opening would otherwise stop for each kernel as it first needs it.
        viewer.board.ask_and_wait(|session: &mut Session, _: &Progress| {
            session.board().warm_up();
            Ok(warm_up_activity(session.board_mut())?)
        })?;
    }
    if is_blank {
        let advice = "The board is empty. Draw on it with F2, or start with --soup 50% to fill it.";
        viewer.notices.inform(advice);
    } else if !arguments.paused && !viewer.playback.is_running {
        viewer.execute(PlaybackCommand::RunOrPause);
    }
    if arguments.is_plain() {
        viewer.start_intro();
    }
    Ok(())
}
