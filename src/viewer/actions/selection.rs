//! Edits the selection, or the pattern that is being pasted.

use crate::life::geometry::CellPos;
use crate::life::pattern::{Cells, Transform};
use crate::life::progress::Progress;
use crate::session::{AdvanceSelection, BoardEdit, Session, advanced_alone};
use crate::viewer::board_client::BoardClient;
use crate::viewer::notices::hint;
use crate::viewer::pointer::Tool;
use crate::viewer::selection::{PendingPaste, Selection, SelectionCommand};
use crate::viewer::state::Viewer;
use crate::viewer::tasks::Activity;
use anyhow::{Result, ensure};
use std::sync::Arc;

const NOTHING_TO_CHANGE: &str = "Select or paste something first.";

pub(super) fn execute(viewer: &mut Viewer, command: SelectionCommand) -> Result<()> {
    use SelectionCommand::*;
    let Viewer { board, selection, pointer, preferences, .. } = viewer;
    let state = pointer.state(&board.status.rule);
    match command {
        SelectAll => {
            pointer.tool = Tool::Select;
            let has_extent = board.status.population > 0 || board.status.grid.is_finite();
            selection.rect = has_extent.then(|| board.status.subject.rect());
        }
        Deselect => selection.rect = None,
        Clear => board.edit(BoardEdit::Clear(selection.required()?))?,
        ClearOutside => board.edit(BoardEdit::ClearOutside(selection.required()?))?,
        Invert => board.edit(BoardEdit::Invert { rect: selection.required()?, state })?,
        FillAtRandom => {
            let density = preferences.settings.new_board.density;
            board.edit(BoardEdit::Fill { rect: selection.required()?, density, state })?
        }
        Advance => match selection.paste.clone() {
            Some(paste) => advance_paste(viewer, paste.cells),
            None => advance_selection(viewer)?,
        },
        SetPasteMode(mode) => selection.paste_mode = mode,
        Transform(turn) => transform(selection, board, turn)?,
        Nudge(by) => selection.shift(board, by)?,
    }
    Ok(())
}

fn transform(selection: &mut Selection, board: &BoardClient, turn: Transform) -> Result<()> {
    if let Some(paste) = &selection.paste {
        selection.paste = PendingPaste::new(&paste.cells.transformed(turn), &paste.rule);
        return Ok(());
    }
    let rect = selection.rect.ok_or_else(|| hint(NOTHING_TO_CHANGE))?;
    let turned = turn.rect(rect);
    // Division rounds towards zero, so that turning back returns to the same place.
    let inset = CellPos::new((rect.width - turned.width) / 2, (rect.height - turned.height) / 2);
    let offset = rect.top_left() + inset - turned.top_left();
    ensure!(
        board.status.grid.holds(turned.translated(offset)),
        "turned, the selection would not lie wholly on the board"
    );
    board.edit(BoardEdit::Transform { rect, transform: turn, offset })?;
    selection.rect = Some(turned.translated(offset));
    Ok(())
}

fn advance_selection(viewer: &mut Viewer) -> Result<()> {
    let rect = viewer.selection.rect.ok_or_else(|| hint(NOTHING_TO_CHANGE))?;
    viewer.board.check_editable()?;
    let request = AdvanceSelection { rect, generations: viewer.playback.step_size };
    let task = viewer.selection.advancing.follow(viewer.board.ask(Activity::Editing, request));
    viewer.on_success(task, move |viewer, grown| {
        if viewer.selection.rect == Some(rect) {
            viewer.selection.rect = Some(grown);
        }
    });
    Ok(())
}

/// The cells are not centred again, so a ship moves away from the pointer as it would on the board.
fn advance_paste(viewer: &mut Viewer, cells: Arc<Cells>) {
    let generations = viewer.playback.step_size;
    let before = cells.clone();
    let task =
        viewer.board.ask(Activity::Editing, move |session: &mut Session, progress: &Progress| {
            advanced_alone(Cells::clone(&cells), generations, session.board(), progress)
        });
    let task = viewer.selection.advancing.follow(task);
    viewer.on_result(task, move |viewer, cells| {
        let cells = cells?;
        if let Some(paste) =
            viewer.selection.paste.as_mut().filter(|it| Arc::ptr_eq(&it.cells, &before))
        {
            paste.bounds = cells
                .bounds()
                .ok_or_else(|| hint("One more step would leave nothing to paste."))?;
            paste.cells = cells.into();
        }
        Ok(())
    });
}
