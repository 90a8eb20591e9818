//! `teem render`, which writes a picture or a film of a board, or a film of a tour.

use super::arguments::RenderArguments;
use super::board::BoardSource;
use super::console::{warn, with_bar};
use super::error::UsageError;
use super::interrupt;
use super::outputs::{Output, check_apart};
use crate::annotation::{Annotations, missing_characters};
use crate::engine::BoardError;
use crate::film::Film;
use crate::life::numbers::listed;
use crate::render::export::{ExportFormat, FrameWriter, PictureOptions};
use crate::render::{FitBounds, PALETTES, Scene, Tiling, View};
use crate::session::{Session, Status};
use crate::tour::{Tour, TourFilm};
use anyhow::{Result, bail};
use std::sync::Arc;

/// The length of a film if no option sets it.
const DEFAULT_FRAMES: u64 = 100;

pub(super) fn render(arguments: &RenderArguments) -> Result<()> {
    let medium = ExportFormat::of(&arguments.out)?;
    let is_moving = arguments.zoom_to.is_some() || arguments.center_to.is_some();
    let is_film =
        is_moving || arguments.tour.is_some() || arguments.frames.is_some_and(|frames| frames > 1);
    if medium == ExportFormat::Png && is_film {
        bail!(UsageError("a PNG holds one frame; write a .gif or an .mp4".into()));
    }
    if let Some(caveat) = medium.caveat(arguments.fps) {
        warn(format!("warning: {caveat}"));
    }
    match &arguments.tour {
        Some(tour) => film_tour(arguments, tour.load(&arguments.board.inputs)?),
        None => film_board(arguments, medium),
    }
}

/// Refuses an output that is also an input, so the inputs must have been read first.
fn check_output(arguments: &RenderArguments) -> Result<()> {
    check_apart(&[Output { flag: "--out", path: Some(&arguments.out) }], &arguments.board.inputs)
}

fn film_board(arguments: &RenderArguments, medium: ExportFormat) -> Result<()> {
    let RenderArguments { out, pixels, length, board, .. } = arguments;
    let (context, BoardSource { origin, .. }) = board.open()?;
    check_output(arguments)?;
    board.show_chosen_seed(origin.seed());
    let progress = interrupt::cancellable();
    let options = PictureOptions {
        width: pixels.width,
        height: pixels.height,
        centre: arguments.center,
        zoom: arguments.zoom,
        view: arguments.view,
    };
    // Creating the file once now finds a bad path before a long run, and not after it.
    drop(FrameWriter::create(
        out,
        medium,
        &options.scene(FitBounds::NOTHING, Tiling::Squares)?,
        25,
    )?);

    let start = origin.generation();
    let mut end = length.limit(start)?;
    if length.until_stable {
        let mut probe = origin.build(&context, &progress)?;
        length.run(&mut probe, &progress)?;
        end = probe.generation();
    }
    let every = arguments.every.unwrap_or(1);
    let after = |frames: u64| {
        (frames - 1)
            .checked_mul(every)
            .and_then(|span| end.checked_add(span))
            .ok_or(BoardError::GenerationOverflow)
    };
    let (first_generation, last_generation) = match arguments.frames {
        _ if medium == ExportFormat::Png => (end, end),
        Some(frames) => (end, after(frames)?),
        None if end > start || length.until_stable => (start, end),
        None => (start, after(DEFAULT_FRAMES)?),
    };

    let mut session = Session::starting_from(&context, origin, &progress)?;
    if medium == ExportFormat::Png && !matches!(arguments.view, View::Trails | View::Age) {
        session.set_history_budget(0);
    }
    let subject = with_bar("Generation", &progress, || {
        // On the plane, a film frames the pattern both as it starts and as it ends.
        let mut subject_at = |generation: u64| {
            session.seek(generation, &progress)?;
            session.pause_checkpoints(true);
            Status::read_with_cells(&mut session, None).map(|status| status.subject)
        };
        Ok::<_, BoardError>(match subject_at(first_generation)? {
            FitBounds::Cells(first) if options.zoom.is_none() || options.centre.is_none() => {
                FitBounds::Cells(first.union(subject_at(last_generation)?.rect()))
            }
            subject => subject,
        })
    })?;
    let tiling = Tiling::of(session.board().rule(), session.board().grid());
    let palette = arguments.palette.unwrap_or(&PALETTES[0]);
    let mut scene = Scene { palette, ..options.scene(subject, tiling)? };
    if session.origin().gate.is_some() {
        // A gate's switches keep their share of a large picture.
        scene.pixel_ratio = pixels.default_ratio().max(0.5);
    }
    let centre = arguments.center_to.or(options.centre);
    let zoom = arguments.zoom_to.or(options.zoom);
    let last_camera = PictureOptions { centre, zoom, ..options }.scene(subject, tiling)?.camera;
    let film = Film {
        path: out.clone(),
        first_generation,
        last_generation,
        every,
        frame_rate: arguments.fps,
        pixels: *pixels,
        scene,
        last_camera,
        annotations: Annotations::default(),
    };
    Ok(with_bar("Frame", &progress, || film.record(&mut session, &progress))?)
}

fn warn_of_missing_characters(tour: &Tour) {
    let texts = Vec::from_iter(tour.stops.iter().flat_map(|stop| {
        let labels = stop.display.labels.iter().map(|(text, _)| text.clone());
        labels.chain([stop.narration.caption.clone()]).chain(stop.bookmark.origin().board_names())
    }));
    let missing = missing_characters(texts.iter().map(String::as_str));
    let described = missing.iter().take(10).map(|&it| format!("{it} (U+{:04X})", u32::from(it)));
    if let Some(list) = listed(described, "or") {
        warn(format!("warning: no font on this system has {list}, so the film shows a box there"));
    }
}

fn film_tour(arguments: &RenderArguments, mut tour: Tour) -> Result<()> {
    check_output(arguments)?;
    let context = arguments.board.context()?;
    for stop in &mut tour.stops {
        stop.display.palette = arguments.palette.or(stop.display.palette);
    }
    warn_of_missing_characters(&tour);
    let film = TourFilm {
        tour: Arc::new(tour),
        path: arguments.out.clone(),
        pixels: arguments.pixels,
        palette: &PALETTES[0],
        frame_rate: arguments.fps,
        max_frames: arguments.frames,
    };
    let progress = interrupt::cancellable();
    with_bar("Frame", &progress, || film.record(&context, &progress))
}
