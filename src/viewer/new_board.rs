//! Decides what the next random board is like: as the user last chose, or as suits its rule.

use crate::life::geometry::{Edges, GridError};
use crate::life::rule::Rule;
use crate::life::soup::{Shaping, Soup, SoupImage, SoupShape, SoupSpec, Symmetry};
use crate::session::Preset;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A soup's recipe without its rule and seed. It is part of the stored settings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NewBoard {
    pub width: u32,
    pub height: u32,
    pub edges: Edges,
    pub density: f64,
    pub has_all_states: bool,
    pub shape: SoupShape,
    pub symmetry: Option<Symmetry>,
    /// Whether the soup uses [`NewBoards::image`], which lasts only until Teem closes.
    #[serde(skip)]
    pub has_image: bool,
}

impl Default for NewBoard {
    fn default() -> Self {
        Self {
            width: 4096,
            height: 4096,
            edges: Edges::Torus,
            density: 0.5,
            has_all_states: false,
            shape: SoupShape::Landscape,
            symmetry: None,
            has_image: false,
        }
    }
}

impl From<&SoupSpec> for NewBoard {
    fn from(SoupSpec { soup, grid, has_all_states, shaping, .. }: &SoupSpec) -> Self {
        Self {
            width: soup.width,
            height: soup.height,
            edges: Edges::of(*grid),
            density: soup.density,
            has_all_states: *has_all_states,
            shape: shaping.shape,
            symmetry: shaping.symmetry,
            has_image: shaping.image.is_some(),
        }
    }
}

pub(crate) struct NewBoards {
    /// The side of the largest soup that this machine runs briskly under Life.
    pub lively_side: u32,
    /// The rule that the board in the settings was chosen for. A density that suits one rule can
    /// kill another, so under any other rule a preset's own soup is used.
    pub chosen_for: Option<Rule>,
    pub image: Option<Arc<SoupImage>>,
}

impl Default for NewBoards {
    fn default() -> Self {
        Self { lively_side: 4096, chosen_for: Some(Rule::LIFE), image: None }
    }
}

impl NewBoards {
    /// Returns the board to offer under `rule`. `chosen` is the one in the settings, and `cap` is
    /// the memory cap.
    pub fn suited_to(&self, rule: &Rule, chosen: NewBoard, cap: u64) -> NewBoard {
        let preset = Preset::of_rule(rule).filter(|_| self.chosen_for.as_ref() != Some(rule));
        let soup = preset.map(|preset| preset.soup([preset.side(self.lively_side, cap); 2], 0));
        soup.and_then(Result::ok).as_ref().map_or(chosen, NewBoard::from)
    }

    pub fn soup(
        &self,
        board: NewBoard,
        seed: Option<u64>,
        rule: Rule,
    ) -> Result<SoupSpec, GridError> {
        let NewBoard { width, height, edges, density, has_all_states, shape, symmetry, has_image } =
            board;
        let soup = Soup { width, height, density, seed: seed.unwrap_or_else(Soup::fresh_seed) };
        let shaping = Shaping { shape, symmetry, image: self.image.clone().filter(|_| has_image) };
        Ok(SoupSpec { soup, grid: edges.grid(width, height)?, rule, has_all_states, shaping })
    }
}
