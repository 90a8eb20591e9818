//! `teem render`.

use super::arguments::RenderArguments;
use super::console::{warn, with_bar};
use super::{UsageError, interrupt};
use crate::engine::{BoardError, EngineKind};
use crate::life::progress::Progress;
use crate::render::export::{FrameWriter, Medium, PictureOptions, Subject};
use crate::render::{FieldMaker, PICTURE_FORMAT, Scene, Tiling, View};
use crate::session::{Film, Session};
use crate::ui::Screen;
use crate::viewer::{Command, Tour, Viewer};
use anyhow::{Result, bail, ensure};
use std::sync::Arc;

/// For a film whose length nothing sets.
const USUAL_FRAMES: u64 = 100;

/// Captions are laid out as in a window this tall, whatever the film's size.
const TOUR_POINTS_HIGH: f32 = 800.0;

pub(super) fn render(arguments: &RenderArguments) -> Result<()> {
    let medium = Medium::of(&arguments.out)?;
    let is_film = arguments.tour.is_some() || arguments.frames.is_some_and(|frames| frames > 1);
    if medium == Medium::Png && is_film {
        bail!(UsageError("a PNG holds one frame; write a .gif or an .mp4".into()));
    }
    medium.caveat(arguments.fps).into_iter().for_each(|caveat| warn(format!("warning: {caveat}")));
    match arguments.tour {
        Some(tour) => film_tour(arguments, tour, medium),
        None => film_board(arguments, medium),
    }
}

fn film_board(arguments: &RenderArguments, medium: Medium) -> Result<()> {
    let RenderArguments { out, pixels, length, board, .. } = arguments;
    let (gpu, origin) = board.open()?;
    board.show_chosen_seed(origin.seed());
    let progress = interrupt::cancellable();
    let options = PictureOptions {
        width: pixels.width,
        height: pixels.height,
        centre: arguments.center,
        zoom: arguments.zoom,
        view: arguments.view,
    };
    // Fails now, and not after a long run, if the file cannot be made.
    drop(FrameWriter::create(out, medium, &options.scene(Subject::NOTHING, Tiling::Squares)?, 25)?);

    let start = origin.generation();
    let mut end = length.limit(start)?;
    if length.until_stable {
        let mut scout = origin.build(&gpu, &progress)?;
        length.run(&mut scout, &progress)?;
        end = scout.generation();
    }
    let every = arguments.every.unwrap_or(1);
    let after = |frames: u64| {
        (frames - 1)
            .checked_mul(every)
            .and_then(|span| end.checked_add(span))
            .ok_or(BoardError::GenerationOverflow)
    };
    let (first_generation, last_generation) = match arguments.frames {
        _ if medium == Medium::Png => (end, end),
        Some(frames) => (end, after(frames)?),
        None if end > start || length.until_stable => (start, end),
        None => (start, after(USUAL_FRAMES)?),
    };

    let mut session = Session::starting_from(&gpu, origin, &progress)?;
    if medium == Medium::Png && !matches!(arguments.view, View::Trails | View::Age) {
        session.set_history_budget(0);
    }
    with_bar("Generation", &progress, || {
        // On the plane a film frames the pattern as it starts and as it ends.
        let mut subject_at = |generation: u64| {
            session.seek(generation, &progress).and_then(|()| Subject::of(session.board_mut()))
        };
        let subject = match subject_at(first_generation)? {
            Subject::Cells(first) => {
                Subject::Cells(first.union(subject_at(last_generation)?.rect()))
            }
            board => board,
        };
        let tiling = Tiling::of(session.board().rule());
        let scene = Scene { palette: arguments.palette, ..options.scene(subject, tiling)? };
        let film = Film {
            path: out.clone(),
            first_generation,
            last_generation,
            every,
            frame_rate: arguments.fps,
        };
        Ok(film.shoot(&mut session, scene, &progress)?)
    })
}

fn film_tour(arguments: &RenderArguments, tour: &'static Tour, medium: Medium) -> Result<()> {
    let (gpu, pixels) = (arguments.board.gpu.open()?, arguments.pixels);
    ensure!(
        FieldMaker::can_make(&gpu, pixels),
        "{} cannot film a tour at {}x{}",
        gpu.name(),
        pixels.width,
        pixels.height
    );
    EngineKind::ask(arguments.board.engine.0, &gpu);
    let mut viewer = Viewer::new(&gpu, None, Arc::new(|| {}))?;
    let mut screen = Screen::new(&gpu, PICTURE_FORMAT);
    (viewer.preferences.settings.palette, viewer.appearance.is_presenting) =
        (arguments.palette.name.into(), true);
    viewer.navigator.resize(pixels, f64::from(pixels.height as f32 / TOUR_POINTS_HIGH));
    viewer.advance_film(0.0);
    viewer.execute(Command::StartTour(tour));
    viewer.advance_film(0.0);

    let progress: Progress = interrupt::cancellable();
    let frame_rate = arguments.fps.unwrap_or(medium.usual_frame_rate());
    let mut writer = FrameWriter::create(&arguments.out, medium, &viewer.scene(), frame_rate)?;
    let seconds: f64 = tour.stops.iter().map(|stop| stop.seconds).sum();
    let expected_frames = arguments.frames.unwrap_or((seconds * f64::from(frame_rate)) as u64);
    let mut last_stop = None;
    with_bar("Frame", &progress, || {
        for frame in 0..arguments.frames.unwrap_or(u64::MAX) {
            let Some(player) = &viewer.tour else { break };
            progress.report(frame, expected_frames.max(frame + 1))?;
            // egui finds a caption's size in one frame, and places it in the next.
            if last_stop.replace(player.caption()) != Some(player.caption()) {
                screen.photograph(&mut viewer, pixels, TOUR_POINTS_HIGH)?;
            }
            writer.add(&screen.photograph(&mut viewer, pixels, TOUR_POINTS_HIGH)?)?;
            viewer.advance_film(1.0 / f64::from(frame_rate));
            if let Some(notice) = viewer.hub.notices.shown.iter().find(|notice| notice.is_error) {
                bail!("{}", notice.text);
            }
        }
        Ok(writer.finish()?)
    })
}
