//! The cap on the memory of boards, and who holds how much of it.

use super::Gpu;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// An amount of memory. It parses from `512M` or `8G`, and displays as `1.5 GiB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = self.0.max(1).ilog2() / 10;
        let unit = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize];
        let amount = self.0 as f64 / (1u64 << (10 * power)) as f64;
        write!(f, "{} {unit}", (amount * 10.0).round() / 10.0)
    }
}

impl FromStr for Bytes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_ascii_uppercase();
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
        let power = ["", "K", "M", "G", "T"].iter().position(|&prefix| prefix == unit);
        match (number.trim().parse::<f64>(), power) {
            (Ok(amount), Some(power)) if amount > 0.0 => {
                Ok(Self((amount * 1024f64.powi(power as i32)) as u64))
            }
            _ => Err("expected an amount of memory, such as 512M or 8G".into()),
        }
    }
}

pub(super) struct Budget {
    cap: u64,
    used: AtomicU64,
}

impl Budget {
    pub fn new(cap: u64) -> Self {
        Self { cap, used: AtomicU64::new(0) }
    }
}

/// A share of the cap, given back when dropped.
pub(crate) struct Reservation {
    budget: Arc<Budget>,
    bytes: u64,
}

impl Reservation {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The most that this reservation could grow to.
    pub fn room(&self) -> u64 {
        self.budget.cap.saturating_sub(self.budget.used.load(Relaxed) - self.bytes)
    }

    pub fn resize(&mut self, bytes: u64) {
        self.budget.used.fetch_add(bytes, Relaxed);
        self.budget.used.fetch_sub(std::mem::replace(&mut self.bytes, bytes), Relaxed);
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.resize(0);
    }
}

impl Gpu {
    pub(crate) fn memory_cap(&self) -> u64 {
        self.0.budget.cap
    }

    /// Cells that take more host memory than this cannot fit under the cap, however they lie:
    /// a tile takes over 4 KiB, and a board has at most four blocks of cells for each tile.
    pub(crate) fn largest_pattern_bytes(&self) -> u64 {
        self.memory_cap() / 16 * 9
    }

    pub(crate) fn empty_reservation(&self) -> Reservation {
        Reservation { budget: self.0.budget.clone(), bytes: 0 }
    }
}
