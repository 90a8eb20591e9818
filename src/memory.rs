//! The cap on the memory that boards may use, on the GPU and on the host together.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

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

pub(crate) const GIB: u64 = 1 << 30;

/// Returns the bytes of RAM in this machine, if the system reports them.
pub(crate) fn system_memory() -> Option<u64> {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        System::new_with_specifics(memory).map_or(0, |system| system.total_memory())
    });
    (*BYTES > 0).then_some(*BYTES)
}

/// Returns the default cap for boards that share `memory` bytes with the rest of the system.
pub(crate) fn cap_in_shared_memory(memory: Option<u64>) -> u64 {
    memory.map_or(3 * GIB / 2, |bytes| (bytes / 2).min(4 * GIB))
}

/// A memory cap, and a count of the bytes that are in use under it. Clones share the count.
#[derive(Clone)]
pub(crate) struct Budget {
    /// The cap that the user set, which overrides every default.
    chosen_cap: Option<u64>,
    default_cap: u64,
    used: Arc<AtomicU64>,
}

impl Budget {
    /// Without a `chosen_cap`, the cap is the default for host memory.
    pub fn new(chosen_cap: Option<u64>) -> Self {
        let default_cap = cap_in_shared_memory(system_memory());
        Self { chosen_cap, default_cap, used: Arc::default() }
    }

    /// Returns a budget that shares this one's count, but has another default cap.
    pub fn with_default_cap(&self, default_cap: u64) -> Self {
        Self { default_cap, ..self.clone() }
    }

    pub fn cap(&self) -> u64 {
        self.chosen_cap.unwrap_or(self.default_cap)
    }

    /// Returns the bytes that are still free under the cap.
    pub fn room(&self) -> u64 {
        self.cap().saturating_sub(self.used.load(Relaxed))
    }

    /// Returns the most host memory that a pattern's cells can take and still fit under the cap.
    /// A GPU tile takes over 4 KiB, and a board has at most four blocks of cells for each tile.
    pub fn largest_pattern_bytes(&self) -> u64 {
        self.cap() / 16 * 9
    }

    pub fn empty_reservation(&self) -> Reservation {
        Reservation { budget: self.clone(), bytes: 0 }
    }
}

/// A share of a budget, which is given back when the reservation is dropped.
pub(crate) struct Reservation {
    budget: Budget,
    bytes: u64,
}

impl Reservation {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Returns the size that this reservation could grow to.
    pub fn room(&self) -> u64 {
        self.budget.cap().saturating_sub(self.budget.used.load(Relaxed) - self.bytes)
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

#[test]
fn amounts_of_memory_parse_and_print() {
    assert_eq!("512M".parse(), Ok(Bytes(512 << 20)));
    assert_eq!("1.5 GiB".parse(), Ok(Bytes(3 << 29)));
    assert_eq!(Bytes(3 << 29).to_string(), "1.5 GiB");
    for bad in ["", "G", "-1G", "0", "12Q", "nan"] {
        assert!(bad.parse::<Bytes>().is_err(), "{bad}");
    }
}
