//! What the renderer asks of a board. Each method passes the question to the present engine.

use super::Board;
use crate::engine::error::BoardError;
use crate::engine::field::{Contrast, FieldRequest, Lattice, Viewport};
use std::time::Duration;

impl Board {
    /// Returns what a field could show as heat now.
    pub(crate) fn contrast(&self) -> Option<Contrast> {
        self.engine.contrast()
    }

    /// Returns what a field of `viewport` could show as heat now.
    pub(crate) fn contrast_in(&self, viewport: &Viewport) -> Option<Contrast> {
        self.contrast().filter(|_| self.engine.has_heat_in(viewport))
    }

    /// Does a few milliseconds of work towards [`Contrast::Activity`], and says whether it is ready.
    /// If there is a `viewport`, the activity beyond it is not needed.
    pub(crate) fn prepare_activity(
        &mut self,
        viewport: Option<&Viewport>,
    ) -> Result<bool, BoardError> {
        self.engine.prepare_activity(viewport)
    }

    /// Prepares [`Contrast::Twin`], and returns the number of cells that differ. `twin` must have
    /// begun as a duplicate of this board. It is moved to this board's engine.
    pub(crate) fn prepare_twin(&mut self, twin: &mut Self) -> Result<u128, BoardError> {
        twin.switch_to(self.kind)?;
        self.engine.prepare_twin(&mut *twin.engine)
    }

    /// Returns the texels that a field of `viewport` would have.
    pub(crate) fn lattice(&self, viewport: &Viewport) -> Lattice {
        self.engine.lattice(viewport)
    }

    /// Queues the filling of a field, and estimates how much of the engine's time that takes.
    pub(crate) fn fill_field(
        &mut self,
        request: &FieldRequest<'_>,
    ) -> Result<Duration, BoardError> {
        self.engine.fill_field(request)
    }
}
