//! The speeds at which a board can run.

use crate::life::numbers::parse_count;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Speed {
    /// The board runs this many generations a second.
    Limited(f64),
    /// The board runs as fast as it can. HashLife has no top speed, so it is given one: see
    /// [`Self::LEAP_RATE`].
    Max,
    /// The board's age doubles twice a second.
    EverFaster,
}

impl Speed {
    const ORDINARY: [f64; 16] =
        [1., 2., 4., 8., 15., 30., 60., 120., 240., 500., 1e3, 2e3, 5e3, 1e4, 2e4, 5e4];

    /// These powers of two follow `Max` on the speed control, if HashLife can take the board.
    const LEAPS: [u32; 13] = [20, 22, 24, 26, 28, 30, 32, 36, 40, 44, 48, 54, 60];

    /// At `Max`, HashLife runs at this rate, or at that of the engine before it if that was faster.
    pub const LEAP_RATE: f64 = (1 << 18) as f64;

    /// From this speed on, the board moves in whole passes, so that settled tiles sleep.
    pub const WHOLE_PASSES: f64 = 240.0;

    /// Returns the number of generations that a board moves at a time, at this rate.
    pub fn unit(rate: f64, stride: u64) -> u64 {
        match rate {
            ..Self::WHOLE_PASSES => 1,
            f64::INFINITY => stride,
            _ => stride << ((rate / 120.0) as u64 / stride).max(1).ilog2(),
        }
    }

    /// Returns the generations a second, for a board that has run for `age` generations. `max_rate`
    /// is the rate of `Max`, which may be infinite.
    pub fn rate(self, age: u64, max_rate: f64) -> f64 {
        match self {
            Self::Limited(rate) => rate,
            Self::Max => max_rate,
            Self::EverFaster => (age as f64 * 4f64.ln()).max(30.0),
        }
    }

    /// Returns a number by which speeds can be sorted.
    pub fn rank(self) -> f64 {
        if self == Self::EverFaster { f64::INFINITY } else { self.rate(0, Self::LEAP_RATE) }
    }

    /// Lists the settings of the speed control, slowest first.
    pub fn settings(can_leap: bool) -> Vec<Self> {
        let mut speeds = Vec::from(Self::ORDINARY.map(Self::Limited));
        speeds.push(Self::Max);
        if can_leap {
            speeds.extend(Self::LEAPS.map(|power| Self::Limited((1u64 << power) as f64)));
            speeds.push(Self::EverFaster);
        }
        speeds
    }

    pub fn faster(self, can_leap: bool) -> Self {
        Self::settings(can_leap).into_iter().find(|stop| stop.rank() > self.rank()).unwrap_or(self)
    }

    pub fn slower(self, can_leap: bool) -> Self {
        Self::settings(can_leap).into_iter().rfind(|stop| stop.rank() < self.rank()).unwrap_or(self)
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse().or_else(|_| parse_count(text).map(|count| count as f64)) {
            Ok(rate) if (0.001..=1e19).contains(&rate) => Ok(Self::Limited(rate)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ if text.eq_ignore_ascii_case("faster") => Ok(Self::EverFaster),
            _ => Err("expected generations a second, above 0, or max or faster".into()),
        }
    }
}

impl<'de> Deserialize<'de> for Speed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text,
            number => number.to_string(),
        };
        text.parse().map_err(serde::de::Error::custom)
    }
}

impl Serialize for Speed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Limited(rate) => serializer.serialize_f64(*rate),
            Self::Max => serializer.serialize_str("max"),
            Self::EverFaster => serializer.serialize_str("faster"),
        }
    }
}
