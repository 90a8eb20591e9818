//! Turns the board's flags into a soup.

use super::arguments::BoardArguments;
use super::board::stored_measurement;
use super::error::UsageError;
use crate::engine::calibration::lively_side;
use crate::engine::{Context, EngineKind};
use crate::io::soup_image::load_soup_image;
use crate::life::geometry::{Edges, Grid};
use crate::life::rule::Rule;
use crate::life::soup::{Shaping, Soup, SoupSpec};
use anyhow::Result;
use std::sync::Arc;

/// A soup has this side unless it is sized for a GPU.
const USUAL_SIDE: u32 = 4096;

impl BoardArguments {
    /// Returns the side of the largest soup that the chosen engine keeps lively under Life.
    pub fn lively_side(&self, context: &Context) -> Result<u32> {
        let chosen = self.stepping.engine.0;
        let is_on_gpu =
            chosen.map_or_else(|| context.has_hardware_gpu(), |it| it == EngineKind::Gpu);
        if !is_on_gpu || !context.is_available(EngineKind::Gpu) {
            return Ok(USUAL_SIDE);
        }
        let gpu = context.gpu()?;
        Ok(lively_side(gpu, stored_measurement(gpu)))
    }

    fn default_side(&self, context: &Context) -> Result<u32> {
        // A seed must give the same board on every machine.
        let is_fixed = self.seed.is_some() || self.size.is_some();
        let side = if is_fixed { USUAL_SIDE } else { self.lively_side(context)? };
        let cap = if is_fixed { u64::MAX } else { context.budget().cap() };
        Ok(self.preset.map_or(side, |preset| preset.side(side, cap)))
    }

    /// Flags override what a preset would choose.
    pub fn soup_spec(
        &self,
        rule: Option<Rule>,
        rule_grid: Option<Grid>,
        context: &Context,
    ) -> Result<SoupSpec> {
        let image = self.shaping.soup_image.as_deref().inspect(|path| self.inputs.add(path));
        let image = image.map(load_soup_image).transpose()?.map(Arc::new);
        let side = self.default_side(context)?;
        let is_square = self.shaping.symmetry.is_some_and(|symmetry| !symmetry.fits(1, 2));
        let usual =
            image.as_ref().filter(|_| !is_square).map_or([side; 2], |it| it.board_size(side));
        let grid = self.grid(rule_grid, Edges::Torus.grid(usual[0], usual[1])?)?;
        let bounds = [grid.width(), grid.height()];
        let [width, height] = self.size.unwrap_or(
            [0, 1].map(|axis| if bounds[axis] == 0 { usual[axis] } else { bounds[axis] }),
        );
        let seed = self.seed.unwrap_or_else(Soup::fresh_seed);
        let base = match self.preset {
            Some(preset) => preset.soup([width, height], seed)?,
            None => {
                let density = self.shaping.soup_shape.unwrap_or_default().default_density();
                Soup { width, height, density, seed }.on(grid, rule.unwrap_or_default())
            }
        };
        // An image takes the place of a preset's own shape.
        let shape = self.shaping.soup_shape.or(image.is_none().then_some(base.shaping.shape));
        let spec = SoupSpec {
            soup: Soup { density: self.soup.unwrap_or(base.soup.density), ..base.soup },
            grid,
            rule: base.rule,
            has_all_states: base.has_all_states || self.soup_states.is_some(),
            shaping: Shaping {
                shape: shape.unwrap_or_default(),
                symmetry: self.shaping.symmetry,
                image,
            },
        };
        spec.check().map_err(|fault| UsageError(fault.into()))?;
        Ok(spec)
    }
}
