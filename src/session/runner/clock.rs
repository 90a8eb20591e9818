//! Speeds, and the clock that turns time into generations.

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Speed {
    /// Generations a second.
    Limited(f64),
    Max,
}

impl Speed {
    /// The stops of the speed control. Max follows the last.
    pub const STOPS: [f64; 16] =
        [1., 2., 4., 8., 15., 30., 60., 120., 240., 500., 1e3, 2e3, 5e3, 1e4, 2e4, 5e4];

    /// From this speed on, the board moves in whole passes, so that settled tiles sleep.
    pub const WHOLE_PASSES: f64 = 240.0;

    /// The generations that the board moves at a time.
    pub fn unit(self, stride: u64) -> u64 {
        if self.per_second() >= Self::WHOLE_PASSES { stride } else { 1 }
    }

    pub fn per_second(self) -> f64 {
        if let Self::Limited(rate) = self { rate } else { f64::INFINITY }
    }

    pub fn at_stop(stop: usize) -> Self {
        Self::STOPS.get(stop).map_or(Self::Max, |&rate| Self::Limited(rate))
    }

    /// The first stop that is at least this fast.
    pub fn stop(self) -> usize {
        Self::STOPS.partition_point(|&rate| rate < self.per_second())
    }

    pub fn faster(self) -> Self {
        Self::at_stop(Self::STOPS.partition_point(|&rate| rate <= self.per_second()))
    }

    pub fn slower(self) -> Self {
        self.stop().checked_sub(1).map_or(self, Self::at_stop)
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<f64>() {
            Ok(rate) if (0.001..=1e15).contains(&rate) => Ok(Self::Limited(rate)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => Err("expected generations a second, above 0, or max".into()),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Limited(rate) => write!(f, "{rate}/s"),
            Self::Max => write!(f, "max"),
        }
    }
}

/// Turns time into generations owed, and measures the rate achieved.
#[derive(Default)]
pub(super) struct Clock {
    owed: f64,
    last_reading: Option<Instant>,
    total: u64,
    /// When the total stood where, over about the last second.
    history: VecDeque<(Instant, u64)>,
}

impl Clock {
    /// In whole strides if there is one due, and otherwise in whole `unit`s.
    pub fn due(&mut self, speed: Option<Speed>, unit: u64, stride: u64) -> u64 {
        let Some(speed) = speed else {
            *self = Self::default();
            return 0;
        };
        let Speed::Limited(rate) = speed else { return u64::MAX };
        let now = Instant::now();
        let elapsed = self.last_reading.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
        // A board that cannot keep up owes no more than it can repay at once.
        self.owed = (self.owed + rate * elapsed).min((rate / 4.0).max(2.0 * unit as f64));
        let owed = self.owed as u64;
        owed - owed % if owed >= stride { stride } else { unit }
    }

    pub fn spend(&mut self, generations: u64) {
        self.owed = (self.owed - generations as f64).max(0.0);
        if generations > 0 {
            self.total += generations;
            self.history.push_back((Instant::now(), self.total));
            while self.history.len() > 2 && self.history[1].0.elapsed() > Duration::from_secs(1) {
                self.history.pop_front();
            }
        }
    }

    pub fn time_until_due(&self, speed: Speed, unit: u64) -> Duration {
        let missing = (unit as f64 - self.owed).max(0.0);
        let wait = Duration::from_secs_f64(missing / speed.per_second());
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
