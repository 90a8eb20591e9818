//! The commands that make a new board, or change a board as a whole.

use super::census;
use super::opening::{OnOpen, open, open_entry, open_within_tour};
use crate::io::collection::{self, METAPIXEL_SIDE};
use crate::life::geometry::{Grid, Point};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::SoupSpec;
use crate::render::camera::Camera;
use crate::render::{FitBounds, View};
use crate::session::{
    BoardEdit, Bookmark, Origin, Preset, ReadAround, Request, Session, SessionAction, Speed,
    SpreadButterfly, Start,
};
use crate::viewer::census::Visit;
use crate::viewer::command::BoardCommand;
use crate::viewer::new_board::NewBoard;
use crate::viewer::pointer::Tool;
use crate::viewer::rule_gallery::RuleGallery;
use crate::viewer::state::Viewer;
use crate::viewer::tasks::Activity;
use anyhow::Result;

// Speeds are in generations a second. A machine's is that of a close view.
const DRAWING_SPEED: f64 = 8.0;
const MACHINE_SPEED: f64 = 30.0;
const EXPLORING_SPEED: f64 = 30.0;

const FLY_IN_SECONDS: f64 = 12.0;

pub(super) fn execute(viewer: &mut Viewer, command: BoardCommand) -> Result<()> {
    use BoardCommand::*;
    let status = &viewer.board.status;
    match command {
        NewBlank => open_blank(viewer),
        NewSoup => open(viewer, SessionAction::Open(next_soup(viewer)?.into()), run),
        Create(board, seed, rule) => create(viewer, board, seed, rule)?,
        StartPreset(preset) => start_preset(viewer, preset)?,
        Metafy => metafy(viewer),
        SetRule(rule) => viewer.board.edit(BoardEdit::SetRule(rule))?,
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

fn next_soup(viewer: &Viewer) -> Result<SoupSpec> {
    let rule = &viewer.board.status.rule;
    Ok(viewer.new_boards.soup(viewer.new_board(rule), None, rule.clone())?)
}

fn create(viewer: &mut Viewer, board: NewBoard, seed: Option<u64>, rule: Rule) -> Result<()> {
    // The next launch runs Life, which a soup for another preset may not suit.
    if rule == Rule::LIFE || Preset::of_rule(&rule).is_none() {
        viewer.preferences.settings.new_board = board;
    } else {
        viewer.preferences.use_for_now(board);
    }
    viewer.new_boards.chosen_for = Some(rule.clone());
    viewer.appearance.panel = None;
    open(viewer, SessionAction::Open(viewer.new_boards.soup(board, seed, rule)?.into()), run);
    Ok(())
}

fn start_preset(viewer: &mut Viewer, preset: &'static Preset) -> Result<()> {
    viewer.new_boards.chosen_for = None;
    if let Some(entry) = preset.entry() {
        open_entry(viewer, Origin::from_library(entry, &[]), entry);
        return Ok(());
    }
    let rule = preset.rule();
    let soup = viewer.new_boards.soup(viewer.new_board(&rule), None, rule)?;
    open(viewer, SessionAction::Open(soup.into()), |viewer| viewer.show_preset(preset));
    Ok(())
}

/// The camera keeps its framing, so that each metapixel lies where its cell did.
fn metafy(viewer: &mut Viewer) {
    let selection = viewer.selection.rect;
    let options = viewer.board.read_options();
    let grid = viewer.board.status.grid;
    let read =
        viewer.board.ask(Activity::Reading, move |session: &mut Session, progress: &Progress| {
            // A board that is too large is refused before it is read.
            let area = selection.or(grid.is_finite().then(|| grid.extent()));
            area.map(collection::check_metapixel_count).transpose()?;
            let mut pattern = match selection {
                Some(rect) => ReadAround(rect).run(session, progress)?,
                None => session.read_pattern(progress)?,
            };
            pattern.notes.name = session.origin().name();
            Ok(pattern)
        });
    let task = read.then(move |pattern, _| collection::metafy(&pattern, selection, &options));
    let task = viewer.documents.reading.replace(task);
    viewer.on_success(task, move |viewer, pattern| {
        let middle = selection.unwrap_or(grid.extent());
        let Camera { centre, zoom } = viewer.navigator.camera;
        let cells = centre
            .nearest_copy(Point::middle_of(middle), grid.periods())
            .offset_from(Point::default());
        let side = METAPIXEL_SIDE as f64;
        let camera =
            Camera { centre: Point::default().moved(cells.map(|it| it * side)), zoom: zoom / side };
        open(viewer, SessionAction::Open(pattern.into()), move |viewer| {
            viewer.navigator.fly_between(camera, camera, 0.0);
            viewer.show_machine();
            viewer.notices.inform("Each cell is now a machine. Zoom in on one.");
        });
    });
}

impl Viewer {
    /// Runs a machine that has just opened, at a speed that follows the zoom.
    pub fn show_machine(&mut self) {
        self.playback.run_at(MACHINE_SPEED);
        self.playback.follows_zoom = true;
        self.navigator.is_following = false;
    }

    /// Runs a preset's soup that has just opened, and flies in from the whole board to its cells.
    pub fn show_preset(&mut self, preset: &Preset) {
        let (Start::Soup(spec), Some(speed)) = (&self.board.status.origin.start, preset.speed)
        else {
            return;
        };
        self.playback.run_at(speed);
        let navigator = &mut self.navigator;
        let zoom = f64::from(navigator.pixels.height) / f64::from(preset.close_span());
        if zoom > 1.5 * navigator.camera.zoom {
            navigator.fly_between(
                navigator.camera,
                Camera::on_cell(spec.coast(), zoom),
                FLY_IN_SECONDS,
            );
        }
    }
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
