//! The generations at which a search observes a board. A board that runs alone and one that runs
//! in a batch follow the same schedule, so that the same cycles are noticed.

/// This is a multiple of every engine's stride, so that tiles go on sleeping between observations.
pub(super) const OBSERVATION_GAP: u64 = 96;

/// Observations a gap apart meet a state again only after a common multiple of the gap and the
/// period. After a *dense scan*, which observes every generation of one gap, they do so after one
/// period. A scan is costly, so the first waits for this many generations.
pub(super) const FIRST_DENSE_SCAN: u64 = 4 * OBSERVATION_GAP * OBSERVATION_GAP;

/// The work that is spent past the limit, in cell updates.
const WORK_PAST_LIMIT: u128 = 26 << 30;

/// The longest periods that are looked for past the limit. An unbounded board may grow meanwhile,
/// so it gets less time.
pub(super) const MAX_PERIOD_IF_FINITE: u64 = 16_384;
pub(super) const MAX_PERIOD_IF_UNBOUNDED: u64 = 2048;

/// A cycle that begins before the limit may first repeat after it, so a search runs on a little. It
/// makes a dense scan of one `gap`, and then observes once in each.
pub(super) struct LookAhead {
    pub longest_period: u64,
    pub gap: u64,
}

impl LookAhead {
    /// Chooses the longest period that a board of `area` cells can afford, up to `max_period`.
    pub fn new(area: u128, max_period: u64) -> Self {
        let longest_period = ((WORK_PAST_LIMIT / area.max(1)) as u64).clamp(192, max_period);
        Self { longest_period, gap: (longest_period.isqrt() / 12 * 12).min(OBSERVATION_GAP) }
    }

    /// Returns how many generations past the limit the search runs.
    pub const fn length(&self) -> u64 {
        self.longest_period + 2 * self.gap
    }
}
