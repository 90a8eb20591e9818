//! Hands each command to the part or the action that owns it.

use super::opening::{end_tour, hold_tour};
use super::{boards, camera, census, clipboard, files, pictures, quitting, tours};
use crate::session::UndoDirection;
use crate::tour::TourEdit;
use crate::viewer::appearance::Panel;
use crate::viewer::command::{Command, TourCommand};
use crate::viewer::playback::PlaybackCommand;
use crate::viewer::pointer::{Button, PointerCommand, ToolContext};
use crate::viewer::selection::SelectionCommand;
use crate::viewer::state::{Viewer, WindowRequest};
use anyhow::Result;

impl Viewer {
    pub fn execute(&mut self, command: impl Into<Command>) {
        self.queued_commands.push_back(command.into());
        execute_queued(self);
    }
}

/// Executes the queued commands in order. Select all must see any stroke that is still on its way
/// to the board, and every command must see what an advance has made of the selection. So they wait
/// for that, and the commands after them wait too.
pub(super) fn execute_queued(viewer: &mut Viewer) {
    while let Some(command) = viewer.queued_commands.pop_front_if(|command| {
        let is_select_all = matches!(command, Command::Selection(SelectionCommand::SelectAll));
        !((is_select_all || viewer.selection.advancing.is_running())
            && viewer.board.has_quick_edits())
    }) {
        if let Err(error) = dispatch(viewer, command) {
            viewer.notices.report(error);
        }
        viewer.send_controls();
    }
}

fn dispatch(viewer: &mut Viewer, command: Command) -> Result<()> {
    let command = redirect_undo(viewer, command);
    if command.holds_tour() {
        hold_tour(viewer);
    }
    let Viewer { board, tasks, appearance, playback, navigator, pointer, selection, .. } = viewer;
    let settings = &mut viewer.preferences.settings;
    if let Some(intro) = &mut viewer.intro
        && !command.is_passive()
    {
        intro.take_over(navigator, playback);
    }
    match command {
        Command::Playback(PlaybackCommand::RunOrPause) if viewer.tour.is_some() => {
            tours::pause_or_resume(viewer)
        }
        Command::Playback(command) => {
            if command.moves_in_time() || matches!(command, PlaybackCommand::RunOrPause) {
                viewer.settling.leave_alone();
            }
            playback.execute(command, board);
        }
        Command::Camera(command) => camera::execute(viewer, command),
        Command::Pointer(PointerCommand::Press(Button::Primary | Button::Shifted, pixel))
            if selection.paste.is_some() =>
        {
            clipboard::place(viewer, pixel)?
        }
        Command::Pointer(command) => {
            let brush_size = settings.brush_size;
            pointer.execute(command, ToolContext { board, navigator, selection, brush_size })?;
        }
        Command::Selection(command) => super::selection::execute(viewer, command)?,
        Command::Clipboard(command) => clipboard::execute(viewer, command)?,
        Command::Board(command) => boards::execute(viewer, command)?,
        Command::File(command) => files::execute(viewer, command)?,
        Command::Appearance(command) => appearance.execute(command, settings),
        Command::Settings(command) => settings.execute(command),
        Command::Census(command) => census::execute(viewer, command)?,
        Command::Experiment(command) => viewer.experiments.execute(command, board, tasks)?,
        Command::Tour(command) => tours::execute(viewer, command),
        Command::Preview(request) => viewer.previews.draw(request, tasks, board.runner.context()),
        Command::PreviewExport(pixels) => pictures::preview(viewer, pixels),
        Command::Toggle(panel) => toggle_panel(viewer, panel),
        Command::Dismiss(index) => viewer.notices.dismiss(index),
        Command::Answer(index) => {
            let answers = viewer.question.take().map(|it| it.answers).unwrap_or_default();
            if let Some(answer) = answers.into_iter().nth(index) {
                dispatch(viewer, answer.command)?;
            }
        }
        Command::TakeOver => {}
        Command::Present => toggle_presenting(viewer),
        Command::Cancel => cancel(viewer),
        Command::Quit => quitting::quit(viewer),
        Command::QuitAnyway => viewer.window_requests.push(WindowRequest::Quit),
    }
    Ok(())
}

/// While the list of stops is open, undo and redo apply to the tour, unless the board has been
/// edited since the tour was.
fn redirect_undo(viewer: &Viewer, command: Command) -> Command {
    let (direction, edit) = match command {
        Command::Playback(PlaybackCommand::Undo) => (UndoDirection::Undo, TourEdit::Undo),
        Command::Playback(PlaybackCommand::Redo) => (UndoDirection::Redo, TourEdit::Redo),
        _ => return command,
    };
    let mark = viewer.own_tour.editor.board_version(direction);
    if viewer.appearance.panel == Some(Panel::Stops)
        && mark == Some(viewer.board.status.edit_version)
    {
        return TourCommand::EditTour(edit).into();
    }
    command
}

fn toggle_panel(viewer: &mut Viewer, panel: Panel) {
    viewer.appearance.panel = (viewer.appearance.panel != Some(panel)).then_some(panel);
    viewer.census.visiting = None;
    match viewer.appearance.panel {
        Some(Panel::Export) => {
            viewer.documents.export_preview = None;
            viewer.documents.previewed = None;
        }
        Some(Panel::RuleGallery) => {
            viewer.experiments.gallery.show_neighbours(&viewer.board.status.rule)
        }
        Some(Panel::Census) if viewer.census.result.is_none() => {
            census::take(viewer, viewer.selection.rect)
        }
        _ => {}
    }
}

fn toggle_presenting(viewer: &mut Viewer) {
    viewer.appearance.is_presenting ^= true;
    viewer.window_requests.push(WindowRequest::Fullscreen(viewer.appearance.is_presenting));
}

/// Backs out of one thing, starting with whatever is likely to be the most recent.
fn cancel(viewer: &mut Viewer) {
    let Viewer { appearance, selection, .. } = viewer;
    let slow_task = viewer.tasks.iter().find(|task| task.is_slow());
    if viewer.question.is_some() {
        viewer.question = None;
    } else if let Some(task) = slow_task {
        task.progress.cancel();
    } else if selection.paste.is_some() || selection.pasted_rule.is_some() {
        selection.cancel_paste();
    } else if appearance.panel.is_some() {
        appearance.panel = None;
    } else if appearance.outlined_cell.is_some() {
        appearance.outlined_cell = None;
    } else if selection.rect.is_some() {
        selection.rect = None;
    } else if !viewer.notices.shown.is_empty() {
        viewer.notices.shown.pop();
    } else if appearance.is_presenting {
        toggle_presenting(viewer);
    } else if viewer.tour.is_some() {
        end_tour(viewer);
    } else {
        viewer.census.visiting = None;
    }
}
