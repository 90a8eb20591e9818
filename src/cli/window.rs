//! `teem`, with no subcommand.

use super::arguments::WindowArguments;
use super::board::check_adapter;
use super::interrupt;
use crate::session::Start;
use crate::viewer::{Command, Speed, Viewer};
use anyhow::Result;

pub(super) fn open(arguments: WindowArguments) -> Result<()> {
    let options = arguments.board.gpu.options();
    crate::app::run(options, Box::new(move |viewer| start(&arguments, viewer)), interrupt::listen)
}

/// A first board that cannot be made ends the program, as it would a subcommand.
fn start(arguments: &WindowArguments, viewer: &mut Viewer) -> Result<bool> {
    let is_measured = check_adapter(viewer.gpu())?.is_some();
    viewer.view = arguments.view;
    if let Some(tour) = arguments.tour {
        viewer.execute(Command::StartTour(tour));
        if arguments.paused {
            viewer.finish_tasks();
            viewer.execute(Command::RunOrPause);
        }
        return Ok(is_measured);
    }

    let origin = arguments.board.origin(viewer.gpu())?;
    let entry = arguments.board.library_entry();
    let is_blank = matches!(&origin.start, Start::Pattern(pattern) if pattern.cells.is_empty());
    viewer.begin_with(origin)?;
    viewer.playback.speed = arguments
        .speed
        .or(entry.map(|entry| Speed::Limited(entry.speed)))
        .unwrap_or(viewer.playback.speed);
    viewer.navigator.is_following = entry.is_some_and(|entry| entry.is_on_the_move())
        && !arguments.paused
        && !viewer.status.grid.is_finite();
    viewer.set_running(!arguments.paused && !is_blank);
    if is_blank {
        viewer
            .inform("The board is empty. Draw on it with F2, or start with --soup 50% to fill it.");
    }
    if let Some(path) = arguments.board.pattern.as_ref().filter(|path| path.is_file()) {
        viewer.note_recent(path);
    }
    Ok(is_measured)
}
