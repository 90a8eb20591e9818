//! Decides when the other engine gets a trial, and whether it has won. It reads no clock.

use crate::engine::EngineKind;

/// Trials get this share of the time that the board itself takes.
const SHARE: f64 = 0.1;

/// In seconds. A trial runs in bursts, so that the board goes on between them.
pub(super) const BURST: f64 = 0.008;

/// The bursts of a first trial. Each that is lost doubles the next, since HashLife starts slowly.
const FIRST_BURSTS: u32 = 2;

/// The board's rate is taken over at least this many seconds.
const LAP: f64 = 0.02;

/// A rival must be this much faster, since timings are noisy.
const CLEAR_WIN: f64 = 1.25;

/// What copying the board for a trial is taken to cost, in seconds for each cell of its area.
const COPYING: f64 = 1e-9;

/// What compiling the GPU's kernels is taken to cost, in seconds.
const COMPILING: f64 = 0.05;

/// In generations a second. On the plane the GPU waits for a survey every 104, and never gets here.
const BEYOND_GPU: f64 = 3e5;

/// Generations, and the seconds that they took.
#[derive(Clone, Copy, Default)]
pub(super) struct Lap {
    pub generations: f64,
    pub seconds: f64,
}

pub(super) struct EngineSelector {
    /// The seconds that trials may take now.
    credit: f64,
    lost_trials: u32,
    open: Lap,
    /// The last two, latest first. One alone may have been held up, as by a compiler.
    closed: [Option<Lap>; 2],
}

impl Default for EngineSelector {
    fn default() -> Self {
        Self { credit: 3.0 * BURST, lost_trials: 0, open: Lap::default(), closed: [None; 2] }
    }
}

impl EngineSelector {
    /// Of the engine that has the board.
    pub fn note_work(&mut self, generations: u64, seconds: f64) {
        self.credit += SHARE * seconds;
        self.open.generations += generations as f64;
        self.open.seconds += seconds;
        if generations > 0 && self.open.seconds >= LAP {
            self.closed = [Some(std::mem::take(&mut self.open)), self.closed[0]];
        }
    }

    pub fn note_trial(&mut self, seconds: f64) {
        self.credit -= seconds;
    }

    pub fn note_loss(&mut self) {
        self.lost_trials += 1;
    }

    pub fn note_switch(&mut self) {
        (self.open, self.closed) = Default::default();
    }

    /// The pattern is another now, so the next trial need not wait or last as long.
    pub fn note_edit(&mut self) {
        self.lost_trials = 0;
    }

    /// Generations a second, as far as is known yet.
    fn rate(&self) -> Option<f64> {
        let [last, earlier] = [self.closed[0]?, self.closed[1]?];
        let best = (last.generations / last.seconds).max(earlier.generations / earlier.seconds);
        // A leap that is taking long is at most twice the last lap.
        Some(best.min((self.open.generations + 2.0 * last.generations) / self.open.seconds))
    }

    /// How many bursts a trial of `candidate` gets, if one is due. `area` is the board's.
    pub fn trial_due(&self, candidate: EngineKind, area: u64) -> Option<u32> {
        let is_gpu = candidate == EngineKind::Gpu;
        let setting_up = COPYING * area as f64 + if is_gpu { COMPILING } else { 0.0 };
        // Setting up cannot be cut into bursts, so it comes ever more seldom.
        let is_paid_for =
            self.credit >= BURST + setting_up * 2f64.powi(self.lost_trials.min(6) as i32);
        let has_chance = self.rate().is_some_and(|rate| !is_gpu || rate < BEYOND_GPU);
        (is_paid_for && has_chance).then(|| self.trial_length())
    }

    pub fn trial_length(&self) -> u32 {
        FIRST_BURSTS << self.lost_trials.min(16)
    }

    pub fn is_burst_due(&self) -> bool {
        self.credit >= BURST && self.rate().is_some()
    }

    pub fn is_beaten_by(&self, lap: Lap) -> bool {
        self.rate().is_some_and(|rate| lap.generations / lap.seconds.max(BURST) > CLEAR_WIN * rate)
    }
}

#[test]
fn trials_keep_to_their_share_and_only_a_clear_win_counts() {
    let (mut selector, mut on_trials, mut trials, mut bursts) =
        (EngineSelector::default(), 0.0, 0, 0);
    for _ in 0..25_000 {
        selector.note_work(4, 0.004);
        if bursts == 0
            && let Some(length) = selector.trial_due(EngineKind::HashLife, 50_000_000)
        {
            selector.note_trial(0.05);
            (on_trials, trials, bursts) = (on_trials + 0.05, trials + 1, length);
        } else if bursts > 0 && selector.is_burst_due() {
            selector.note_trial(BURST);
            (on_trials, bursts) = (on_trials + BURST, bursts - 1);
            if bursts == 0 {
                selector.note_loss();
            }
        }
    }
    assert!((5.0..10.1).contains(&on_trials) && trials >= 5, "{on_trials} s in {trials} trials");
    let lap = |generations| Lap { generations, seconds: 0.1 };
    assert!(!selector.is_beaten_by(lap(110.0)) && selector.is_beaten_by(lap(140.0)));
    // A leap that never ends must lose in the end.
    selector.note_work(0, 10.0);
    assert!(selector.is_beaten_by(lap(10.0)));
}
