//! The ship that the camera follows.

use super::tasks::Latest;
use crate::analysis::stability::ShipTrack;
use crate::render::Drift;
use std::sync::Arc;

/// From this many cells a second, a ship would get away between a frame and its field.
const FAST_SHIP: f64 = 30.0;

#[derive(Default)]
pub(crate) struct FollowedShip {
    pub(super) track: Option<Arc<ShipTrack>>,
    /// The camera has been carried along to this generation.
    pub(super) generation: u64,
    /// The ship is next looked for at this time on the viewer's clock, if the board has moved on.
    pub(super) next_check: f64,
    /// The search for a ship, or the check that it is still there.
    pub(super) looking: Latest,
}

impl FollowedShip {
    /// Returns how a field of another generation must be shifted, if the ship is fast enough to need
    /// it. Otherwise the camera's easing hides the steps from one generation to the next.
    pub(super) fn drift(&self, generations_per_second: f64) -> Option<Drift> {
        let velocity = self.track.as_ref()?.velocity();
        let is_fast = velocity[0].hypot(velocity[1]) * generations_per_second > FAST_SHIP;
        is_fast.then_some(Drift { generation: self.generation, velocity })
    }
}
