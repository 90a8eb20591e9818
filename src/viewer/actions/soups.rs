//! Opens random boards: the next like the last, one from New board, or a preset's.

use super::opening::{open, open_entry};
use crate::life::rule::Rule;
use crate::life::soup::SoupSpec;
use crate::render::camera::Camera;
use crate::session::{Origin, Preset, SessionAction, Start};
use crate::viewer::new_board::NewBoard;
use crate::viewer::state::Viewer;
use anyhow::Result;

const FLY_IN_SECONDS: f64 = 12.0;

pub(super) fn next_soup(viewer: &Viewer) -> Result<SoupSpec> {
    let rule = &viewer.board.status.rule;
    Ok(viewer.new_boards.soup(viewer.new_board(rule), None, rule.clone())?)
}

pub(super) fn create(
    viewer: &mut Viewer,
    board: NewBoard,
    seed: Option<u64>,
    rule: Rule,
) -> Result<()> {
    // The next launch runs Life, which a soup for another preset may not suit.
    if rule == Rule::LIFE || Preset::of_rule(&rule).is_none() {
        viewer.preferences.settings.new_board = board;
    } else {
        viewer.preferences.use_for_now(board);
    }
    viewer.new_boards.chosen_for = Some(rule.clone());
    viewer.appearance.panel = None;
    open(
        viewer,
        SessionAction::Open(viewer.new_boards.soup(board, seed, rule)?.into()),
        |viewer| viewer.playback.is_running = true,
    );
    Ok(())
}

pub(super) fn start_preset(viewer: &mut Viewer, preset: &'static Preset) -> Result<()> {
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

impl Viewer {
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
