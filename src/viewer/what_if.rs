//! The viewer's part in experiments: boards side by side, and boards that a sweep or a hunt found.

use super::Viewer;
use super::event::Opening;
use super::rule_gallery::RuleGallery;
use crate::life::rule::Rule;
use crate::session::{Bookmark, Origin, SessionAction, Start, Variant, rule_name};

/// Generations a second.
const EXPLORING_SPEED: f64 = 30.0;

impl Viewer {
    pub(super) fn compare(&mut self, variants: Vec<Variant>) {
        match self.preferences.settings.new_board.soup(None, self.hub.status.rule.clone()) {
            Ok(usual) => {
                self.end_tour();
                self.appearance.panel = None;
                self.open_with(SessionAction::Compare(variants, usual), Opening::Running);
            }
            Err(error) => self.hub.notices.report(error),
        }
    }

    pub(super) fn open_alone(&mut self, board: usize) {
        let status = &self.hub.status;
        let generation = status.generation;
        let start = status.origin.boards().nth(board).map(|origin| origin.start.clone());
        if let Some(start) = start {
            self.open_at(start.into(), generation, Opening::Paused);
        }
    }

    pub(super) fn open_at(&mut self, origin: Origin, generation: u64, opening: Opening) {
        let mut bookmark = Bookmark::at_start_of(origin);
        bookmark.generation = generation;
        self.end_tour();
        self.open_with(SessionAction::GoTo(bookmark), opening);
    }

    pub(super) fn explore(&mut self, rule: &Rule) {
        self.appearance.panel = None;
        match RuleGallery::full_size(rule) {
            Ok(soup) => self.open_at(soup.into(), 0, Opening::RunningAt(EXPLORING_SPEED)),
            Err(error) => self.hub.notices.report(error),
        }
    }

    /// Of boards that are side by side: what sets each apart.
    pub fn board_names(&self) -> Vec<String> {
        let status = &self.hub.status;
        if status.companions.is_empty() {
            return Vec::new();
        }
        let facts = Vec::from_iter(status.origin.boards().map(|origin| {
            let rule = rule_name(&origin.rule_and_grid().0);
            match &origin.start {
                Start::Soup(board) => {
                    let [size, density, seed] = board.soup.facts();
                    [rule, size, density, seed]
                }
                Start::Pattern(_) => {
                    [rule, origin.name().unwrap_or_default(), String::new(), String::new()]
                }
            }
        }));
        let differs = |fact: &usize| facts.iter().any(|other| other[*fact] != facts[0][*fact]);
        Vec::from_iter(facts.iter().map(|own| {
            let apart = (0..own.len()).filter(differs).map(|fact| &*own[fact]);
            let name = Vec::from_iter(apart.filter(|fact| !fact.is_empty())).join(", ");
            if name.is_empty() { own[0].clone() } else { name }
        }))
    }
}
