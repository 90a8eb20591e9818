//! The commands that make a new board, or change a board as a whole.

use super::census;
use super::machines::metafy;
use super::opening::{OnOpen, open, open_within_tour};
use super::soups::{create, next_soup, start_preset};
use crate::life::geometry::Grid;
use crate::life::pattern::Pattern;
use crate::life::rule::Rule;
use crate::render::{FitBounds, View};
use crate::session::{BoardEdit, Bookmark, Origin, SessionAction, Speed, SpreadButterfly};
use crate::viewer::census::Visit;
use crate::viewer::command::BoardCommand;
use crate::viewer::pointer::Tool;
use crate::viewer::rule_gallery::RuleGallery;
use crate::viewer::state::Viewer;
use crate::viewer::tasks::Activity;
use anyhow::Result;

// Speeds are in generations a second.
const DRAWING_SPEED: f64 = 8.0;
const EXPLORING_SPEED: f64 = 30.0;

pub(super) fn execute(viewer: &mut Viewer, command: BoardCommand) -> Result<()> {
    use BoardCommand::*;
    let status = &viewer.board.status;
    match command {
        NewBlank => open_blank(viewer),
        NewSoup => open(viewer, SessionAction::Open(next_soup(viewer)?.into()), run),
        Create(board, seed, rule) => create(viewer, board, seed, rule)?,
        StartPreset(preset) => start_preset(viewer, preset)?,
        Metafy => metafy(viewer),
        SetNotes(notes) => viewer.board.edit(BoardEdit::SetNotes(notes))?,
        SetRule(rule) => viewer.board.edit(BoardEdit::SetRule(rule))?,
        ShowMarkings => show_markings(viewer),
        DeclineMarkings => viewer.documents.declined_markings = Some(status.origin.id),
        ToggleGateInput(index) => toggle_gate_input(viewer, index),
        StartButterfly(cell) => _ = viewer.board.start_butterfly(cell)?,
        FindSpreadingFlip => find_spreading_flip(viewer),
        EndButterfly => viewer.board.order(Activity::Housekeeping, SessionAction::EndButterfly),
        Compare(variants) => {
            let fallback_soup = next_soup(viewer)?;
            viewer.appearance.panel = None;
            open(viewer, SessionAction::Compare { variants, fallback_soup }, run);
        }
        OpenAlone(index) => {
            let start = status.origin.boards().nth(index).map(|origin| origin.start.clone());
            if let Some(start) = start {
                open_at(viewer, start.into(), status.generation, |_| {});
            }
        }
        Explore(rule) => {
            viewer.appearance.panel = None;
            let soup = RuleGallery::full_size(&rule)?;
            open_at(viewer, soup.into(), 0, |viewer| viewer.playback.run_at(EXPLORING_SPEED));
        }
        OpenSoup(soup, generation) => open_at(viewer, soup.into(), generation, |_| {}),
        OpenFind(find) => {
            let bounds = find.kind.bounds(0);
            let visit = Visit { apgcode: find.kind.apgcode, example: 0 };
            open_at(viewer, find.board.into(), find.generation, move |viewer| {
                viewer.navigator.fly_to_object(bounds, census::VISIT_SECONDS);
                census::take(viewer, None);
                viewer.census.visiting = Some(visit);
            });
        }
    }
    Ok(())
}

fn run(viewer: &mut Viewer) {
    viewer.playback.is_running = true;
}

fn open_at(viewer: &mut Viewer, origin: Origin, generation: u64, then: impl OnOpen) {
    let mut bookmark = Bookmark::at_start_of(origin);
    bookmark.generation = generation;
    open(viewer, SessionAction::GoTo(bookmark), then);
}

fn open_blank(viewer: &mut Viewer) {
    viewer.appearance.view = View::Cells;
    viewer.selection.paste = None;
    viewer.playback.speed = Speed::Limited(DRAWING_SPEED);
    // States can be drawn only under their own rule, so a rule with states stays.
    let rule = &viewer.board.status.rule;
    let keeps_rule = rule.states() > 2 && rule.check_grid(Grid::PLANE).is_ok();
    let rule = if keeps_rule { rule.clone() } else { Rule::LIFE };
    let blank = Origin::from(Pattern { rule, ..Pattern::default() });
    // The camera moves at once, so that a stroke made straight away lands where it was aimed.
    let navigator = &mut viewer.navigator;
    navigator.is_following = false;
    navigator.framed_origin = Some(blank.id);
    navigator.grid = Grid::PLANE;
    navigator.fit(FitBounds::NOTHING);
    navigator.finish_move();
    open(viewer, SessionAction::Open(blank), |_| {});
    viewer.pointer.tool = Tool::Draw;
}

fn show_markings(viewer: &mut Viewer) {
    let status = &viewer.board.status;
    let Some(markings) = status.origin.hidden_markings.clone() else { return };
    let (grid, file_name) = (status.grid, status.origin.file_name.clone());
    let task = viewer.tasks.spawn(Activity::Loading, move |_| {
        let mut pattern = markings.shown()?;
        pattern.place_on(grid)?;
        Ok(Origin { file_name, ..pattern.into() })
    });
    let task = viewer.documents.reading.replace(task);
    viewer.on_success(task, |viewer, origin| {
        let was_running = viewer.playback.is_running;
        open(viewer, SessionAction::Open(origin), move |viewer| {
            viewer.playback.is_running = was_running
        });
    });
}

fn toggle_gate_input(viewer: &mut Viewer, index: usize) {
    let Some((entry, mut inputs)) = viewer.board.status.origin.gate.clone() else { return };
    let Some(input) = inputs.get_mut(index) else { return };
    *input ^= true;
    let rewired = Origin::from_library(entry, &inputs);
    viewer.navigator.framed_origin = Some(rewired.id);
    open_within_tour(viewer, SessionAction::Open(rewired), run);
}

fn find_spreading_flip(viewer: &mut Viewer) {
    let search = viewer.board.ask(Activity::Searching, SpreadButterfly);
    viewer.on_success(search, |viewer, found| {
        viewer.notices.inform(match found {
            Some(cell) => format!("The flip at {}, {} will spread.", cell.x, cell.y),
            None => "No flip near there spreads. Try where the board is still changing.".into(),
        });
    });
}
