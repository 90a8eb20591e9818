//! Notices when a board's fingerprint repeats. It never touches a board, so every search shares it.

use rustc_hash::FxHashMap;

/// The detector forgets everything after this many fingerprints, which bounds its memory. A cycle
/// that spans more observations goes unnoticed.
const MAX_FINGERPRINTS: usize = 1 << 18;

/// Two generations at which a board had the same fingerprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Repeat {
    pub first: u64,
    pub second: u64,
}

impl Repeat {
    /// Returns the distance between the generations, which is a multiple of the board's period.
    pub const fn length(self) -> u64 {
        self.second - self.first
    }
}

/// Remembers the last generation at which each fingerprint was observed.
///
/// Each engine has its own fingerprints, so a change of engine hides a repeat until the cycle has
/// been observed twice on the new engine.
#[derive(Default)]
pub(super) struct CycleDetector {
    generations: FxHashMap<u64, u64>,
}

impl CycleDetector {
    /// Records an observation, and returns the repeat that it completes. Observations must come in
    /// order from one unedited run, but may be any distance apart.
    pub fn observe(&mut self, generation: u64, fingerprint: u64) -> Option<Repeat> {
        if self.generations.len() == MAX_FINGERPRINTS {
            self.generations.clear();
        }
        let first = self.generations.insert(fingerprint, generation)?;
        (first < generation).then_some(Repeat { first, second: generation })
    }

    pub fn last_seen(&self, fingerprint: u64) -> Option<u64> {
        self.generations.get(&fingerprint).copied()
    }
}
