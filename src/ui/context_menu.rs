//! The board's context menu, which lists the commands that apply where it was opened.

use super::action::Action;
use super::annotations::object_at;
use super::frame::Frame;
use crate::annotation::short_name;
use crate::life::geometry::{CellPos, Point};
use crate::life::pattern::Transform;
use crate::viewer::{Command, Viewer, commands, variants::*};
use egui::{Context, Id, LayerId, Popup, PopupKind, Pos2};

#[derive(Clone, Copy)]
pub(super) struct RightClick {
    at: Pos2,
    cell: CellPos,
}

fn id() -> Id {
    Id::unique("context menu")
}

pub(super) fn open(ctx: &Context, at: Pos2, cell: CellPos) -> RightClick {
    Popup::open_id(ctx, id());
    RightClick { at, cell }
}

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>, click: Option<RightClick>) {
    let Some(RightClick { at, cell }) = click else { return };
    let popup = Popup::new(id(), ctx.clone(), at, LayerId::background()).kind(PopupKind::Menu);
    popup.open_memory(None).style(egui::containers::menu::menu_style).show(|ui| {
        let Menu { title, groups } = menu(frame.viewer, cell);
        ui.weak(title);
        for group in groups.into_iter().filter(|group| !group.is_empty()) {
            ui.separator();
            group.into_iter().for_each(|action| action.show_in_menu(ui, frame));
        }
    });
}

struct Menu {
    title: String,
    groups: Vec<Vec<Action>>,
}

fn menu(viewer: &Viewer, cell: CellPos) -> Menu {
    let group = |commands: &[Command]| Vec::from_iter(commands.iter().cloned().map(Action::from));
    let turns = Transform::ALL.map(|turn| Transform(turn).into()).into();
    let status = &viewer.board.status;
    if viewer.selection.paste.is_some() {
        return Menu {
            title: "The paste".into(),
            groups: vec![turns, group(&commands![Advance, CancelPaste])],
        };
    }
    if viewer.selection.contains(cell, status.grid) {
        let census = Action::from(TakeCensus).labelled("Count its objects");
        let editing =
            group(&commands![Copy, Cut, Clear, ClearOutside, Invert, FillAtRandom, Advance]);
        let groups = vec![editing, turns, vec![census, Metafy.into(), Deselect.into()]];
        return Menu { title: "The selection".into(), groups };
    }
    let centre = Action::from(CentreOn(Point::corner_of(cell).moved([0.5; 2])));
    let mut title = "Off the board".to_owned();
    let mut here = vec![centre.labelled("Centre here")];
    if let Some(CellPos { x, y }) = status.grid.wrap(cell) {
        let object = object_at(viewer, cell).map(|(kind, _)| short_name(kind));
        title =
            format!("Cell {x}, {y}{}", object.map_or(String::new(), |name| format!(": {name}")));
        here.push(StartButterfly(cell).into());
    }
    if status.differing_cells.is_some() {
        here.push(EndButterfly.into());
    }
    let object = object_at(viewer, cell).map(|(kind, bounds)| Command::for_object(kind, bounds));
    let object = group(&object.unwrap_or_default());
    Menu { title, groups: vec![object, here, group(&commands![Paste, SelectAll, Fit, Metafy])] }
}
