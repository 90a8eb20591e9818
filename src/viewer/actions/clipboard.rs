//! Copying, cutting and pasting.

use super::pictures;
use crate::io::format::{Loaded, ReadOptions};
use crate::life::geometry::Grid;
use crate::life::progress::Progress;
use crate::life::rule::Family;
use crate::render::camera::{Camera, PixelPos};
use crate::session::{BoardEdit, CopyPattern, Request, Session, SessionAction};
use crate::tour::forum_post;
use crate::viewer::command::ClipboardCommand;
use crate::viewer::selection::PendingPaste;
use crate::viewer::source::Source;
use crate::viewer::state::{Viewer, WindowRequest};
use crate::viewer::tasks::Activity;
use anyhow::{Context, Result};

pub(super) fn execute(viewer: &mut Viewer, command: ClipboardCommand) -> Result<()> {
    match command {
        ClipboardCommand::Copy => copy(viewer, false)?,
        ClipboardCommand::Cut => copy(viewer, true)?,
        ClipboardCommand::CopyForForum => copy_for_forum(viewer),
        ClipboardCommand::CopyPicture => pictures::copy_picture(viewer),
        ClipboardCommand::Paste => read_clipboard(viewer, WindowRequest::Paste),
        ClipboardCommand::OpenClipboard => read_clipboard(viewer, WindowRequest::OpenClipboard),
        ClipboardCommand::Stamp(source) => stamp(viewer, source),
        ClipboardCommand::CancelPaste => viewer.selection.cancel_paste(),
        ClipboardCommand::DeclineRule => viewer.selection.pasted_rule = None,
    }
    Ok(())
}

fn copy(viewer: &mut Viewer, also_clear: bool) -> Result<()> {
    let rect = viewer.selection.required()?;
    if also_clear {
        viewer.board.check_editable()?;
    }
    let copy = move |session: &mut Session, progress: &Progress| {
        let text = CopyPattern(Some(rect)).run(session, progress)?.to_rle()?;
        if also_clear {
            BoardEdit::Clear(rect).run(session, progress)?;
        }
        Ok(text)
    };
    let task = viewer.board.ask(Activity::Editing, copy);
    viewer.on_success(task, |viewer, text| viewer.window_requests.push(WindowRequest::Copy(text)));
    Ok(())
}

fn copy_for_forum(viewer: &mut Viewer) {
    let Viewer { navigator, playback, board, selection, .. } = &*viewer;
    let Camera { centre, zoom } = navigator.destination();
    let zoom = zoom / navigator.pixel_ratio;
    let rate = playback.steady_rate(&board.status);
    let is_running = playback.is_running;
    let pattern = board.ask(Activity::Reading, CopyPattern(selection.rect));
    let task = pattern.then(move |pattern, _| forum_post(pattern, centre, zoom, rate, is_running));
    viewer.on_success(task, |viewer, text| {
        viewer.window_requests.push(WindowRequest::Copy(text));
        viewer.notices.inform("Copied the pattern, with a script for LifeViewer.");
    });
}

/// The request goes through the runner's queue, so that it follows any copy that is in it.
fn read_clipboard(viewer: &mut Viewer, request: WindowRequest) {
    let turn = viewer.board.ask(Activity::Housekeeping, SessionAction::Nothing);
    viewer.on_success(turn, |viewer, ()| viewer.window_requests.push(request));
}

fn stamp(viewer: &mut Viewer, source: Source) {
    let keeps_markings = viewer.board.status.rule.family() == Family::Marked;
    let options = ReadOptions { keeps_markings, ..viewer.board.read_options() };
    let task = viewer.tasks.spawn(Activity::Reading, move |progress| {
        let Loaded { mut pattern, contents } = source.read(options, progress)?;
        if pattern.rule.is_triangular() {
            pattern.place_on(Grid::PLANE)?;
        }
        let paste = PendingPaste::new(&pattern.cells, &pattern.rule);
        Ok((paste.context("that pattern has no live cells")?, contents.omissions))
    });
    let task = viewer.selection.reading.replace(task);
    viewer.on_success(task, |viewer, (paste, omissions)| {
        viewer.notices.warn_of(&omissions);
        viewer.selection.pasted_rule = Some(paste.rule.clone());
        viewer.selection.paste = Some(paste);
    });
}

/// Puts the pending paste on the board. If the board refuses it, it follows the pointer again.
pub(super) fn place(viewer: &mut Viewer, pixel: PixelPos) -> Result<()> {
    viewer.pointer.end_gesture_at(pixel, &mut viewer.selection);
    viewer.board.check_editable()?;
    let Some(paste) = viewer.selection.paste.take() else { return Ok(()) };
    let at = paste.offset_at(viewer.navigator.cell_at(pixel), viewer.board.status.grid);
    let edit =
        BoardEdit::Paste { cells: paste.cells.clone(), at, mode: viewer.selection.paste_mode };
    let task = viewer.board.ask(Activity::Editing, edit);
    viewer.on_result(task, |viewer, result| {
        if result.is_err() {
            viewer.selection.paste.get_or_insert(paste);
        }
        result
    });
    Ok(())
}
