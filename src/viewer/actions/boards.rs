//! The commands that make a new board, or change a board as a whole.

use super::census;
use super::opening::{OnOpen, open, open_entry, open_within_tour, read_and_open};
use crate::life::geometry::Grid;
use crate::life::pattern::Pattern;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::render::FitBounds;
use crate::session::{BoardEdit, Bookmark, Origin, SessionAction, Speed, SpreadButterfly};
use crate::viewer::census::Visit;
use crate::viewer::command::BoardCommand;
use crate::viewer::pointer::Tool;
use crate::viewer::rule_gallery::RuleGallery;
use crate::viewer::source::Source;
use crate::viewer::state::Viewer;
use crate::viewer::tasks::Activity;
use anyhow::Result;

// Speeds are in generations a second. A machine's is that of a close view.
const DRAWING_SPEED: f64 = 8.0;
const MACHINE_SPEED: f64 = 30.0;
const EXPLORING_SPEED: f64 = 30.0;

pub(super) fn execute(viewer: &mut Viewer, command: BoardCommand) -> Result<()> {
    use BoardCommand::*;
    let status = &viewer.board.status;
    let new_board = &mut viewer.preferences.settings.new_board;
    match command {
        NewBlank => open_blank(viewer),
        NewSoup => {
            let soup = new_board.soup(None, status.rule.clone())?;
            open(viewer, SessionAction::Open(soup.into()), run);
        }
        Create(board, seed, rule) => {
            *new_board = board;
            viewer.appearance.panel = None;
            open(viewer, SessionAction::Open(board.soup(seed, rule)?.into()), run);
        }
        StartPreset(preset) => {
            let origin = preset.origin(preset.side(), Soup::fresh_seed())?;
            match preset.entry() {
                Some(entry) => open_entry(viewer, origin, entry),
                None => open(viewer, SessionAction::Open(origin), |it| {
                    it.playback.run_at(preset.speed())
                }),
            }
        }
        StartMachine(machine) => {
            read_and_open(viewer, Source::File(machine.path.clone()), |viewer| {
                viewer.playback.run_at(MACHINE_SPEED);
                viewer.playback.follows_zoom = true;
                viewer.navigator.is_following = false;
            })
        }
        SetRule(rule) => viewer.board.edit(BoardEdit::SetRule(rule))?,
        ToggleGateInput(index) => toggle_gate_input(viewer, index),
        StartButterfly(cell) => _ = viewer.board.start_butterfly(cell)?,
        FindSpreadingFlip => find_spreading_flip(viewer),
        EndButterfly => viewer.board.order(Activity::Housekeeping, SessionAction::EndButterfly),
        Compare(variants) => {
            let fallback_soup = new_board.soup(None, status.rule.clone())?;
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
    viewer.pointer.tool = Tool::Draw;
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
        viewer.appearance.outlined_cell = found;
        viewer.notices.inform(match found {
            Some(cell) => format!("The flip at {}, {} will spread.", cell.x, cell.y),
            None => "No flip near there spreads. Try where the board is still changing.".into(),
        });
    });
}
