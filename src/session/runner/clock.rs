//! Turns time into generations owed, and measures the rate that is achieved.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

#[derive(Default)]
pub(super) struct Clock {
    owed: f64,
    last_reading: Option<Instant>,
    total: u128,
    /// These are readings of the total, with their times, over about the last second.
    history: VecDeque<(Instant, u128)>,
}

impl Clock {
    /// Returns the generations that are owed, in whole `unit`s, or in whole strides if one is due.
    /// A `rate` of `None` means that the board is paused.
    pub fn due(&mut self, rate: Option<f64>, unit: u64, stride: u64) -> u64 {
        let Some(rate) = rate else {
            *self = Self::default();
            return 0;
        };
        if rate.is_infinite() {
            return u64::MAX;
        }
        let now = Instant::now();
        let elapsed = self.last_reading.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
        // A board that cannot keep up owes no more than it can repay at once.
        self.owed = (self.owed + rate * elapsed).min((rate / 4.0).max(2.0 * unit as f64));
        let owed = self.owed as u64;
        let unit = if owed >= stride { stride.max(unit) } else { unit };
        // HashLife caches results for one length of leap, so there should be few lengths.
        (owed / unit).checked_ilog2().map_or(0, |doublings| unit << doublings)
    }

    pub fn spend(&mut self, generations: u64) {
        self.owed = (self.owed - generations as f64).max(0.0);
        if generations > 0 {
            self.total += u128::from(generations);
            self.history.push_back((Instant::now(), self.total));
            while self.history.len() > 2 && self.history[1].0.elapsed() > Duration::from_secs(1) {
                self.history.pop_front();
            }
        }
    }

    pub fn time_until_due(&self, rate: f64, unit: u64) -> Duration {
        let missing = (unit as f64 - self.owed).max(0.0);
        let wait = Duration::from_secs_f64(missing / rate);
        // Waking more often than frames are drawn would gain nothing.
        if wait.is_zero() { wait } else { wait.max(Duration::from_millis(4)) }
    }

    pub fn rate(&self) -> f64 {
        match (self.history.front(), self.history.back()) {
            (Some(first), Some(last)) if first != last => {
                (last.1 - first.1) as f64 / (last.0 - first.0).as_secs_f64()
            }
            _ => 0.0,
        }
    }
}
