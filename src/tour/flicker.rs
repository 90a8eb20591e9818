//! Keeps a running board from flickering, in the window and in a tour's film alike.

use crate::session::{Speed, Status};

/// From this many generations a second, blinkers flicker. Below it, births and deaths fade.
const FLICKER_RATE: f64 = 30.0;

/// Under a B0 rule the whole background alternates, which is unpleasant at a far lower rate.
const B0_FLICKER_RATE: f64 = 2.5;

const MAX_FADE_SECONDS: f32 = 0.14;

/// Says whether cells of period 2 would flash at `rate` generations a second, unless the board moves
/// two generations at a time. At still higher rates it moves by even numbers anyway.
pub(crate) fn would_strobe(rate: f64, status: &Status) -> bool {
    let has_b0 = status.rule.on_stored_cells(status.grid, 0).has_b0();
    let slowest = if has_b0 { B0_FLICKER_RATE } else { FLICKER_RATE };
    (slowest..Speed::WHOLE_PASSES).contains(&rate)
}

/// Returns how long a birth or a death takes to show. A `speed` of `None` means paused.
pub(crate) fn fade_seconds(speed: Option<Speed>) -> f32 {
    match speed.map(Speed::rank) {
        None => MAX_FADE_SECONDS,
        Some(rate) if rate < FLICKER_RATE => MAX_FADE_SECONDS.min(0.7 / rate as f32),
        Some(_) => 0.0,
    }
}
