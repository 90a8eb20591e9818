//! Decides when another engine gets a trial, and whether it has won. It is told how long work took
//! and reads no clock itself, so tests can simulate time.

use crate::engine::kind::EngineKind;

/// Trials get this share of the time that the board itself takes.
const TRIAL_SHARE: f64 = 0.1;

/// A trial runs in bursts of this length, so that the board goes on between them.
pub(super) const BURST_SECONDS: f64 = 0.008;

/// The bursts in a first trial. Each lost trial doubles the next, because HashLife starts slowly.
const FIRST_BURSTS: u32 = 2;

/// The board's rate is measured over intervals of at least this length.
const MIN_INTERVAL_SECONDS: f64 = 0.02;

/// Another engine must be this many times as fast to win, because timings are noisy.
const CLEAR_WIN: f64 = 1.25;

/// A number of generations, and the seconds that they took.
#[derive(Clone, Copy, Default)]
pub(super) struct Timing {
    pub generations: f64,
    pub seconds: f64,
}

pub(super) struct EngineSelector {
    /// The seconds that trials may take now.
    credit: f64,
    lost_trials: u32,
    /// The interval that is being measured.
    current: Timing,
    /// The last two intervals, latest first. Two are kept because one may have been held up, for
    /// example by the compiling of a shader.
    finished: [Option<Timing>; 2],
}

impl Default for EngineSelector {
    fn default() -> Self {
        let credit = 3.0 * BURST_SECONDS;
        Self { credit, lost_trials: 0, current: Timing::default(), finished: [None; 2] }
    }
}

impl EngineSelector {
    /// Records work by the engine that holds the board.
    pub fn note_work(&mut self, generations: u64, seconds: f64) {
        self.credit += TRIAL_SHARE * seconds;
        self.current.generations += generations as f64;
        self.current.seconds += seconds;
        if generations > 0 && self.current.seconds >= MIN_INTERVAL_SECONDS {
            self.finished = [Some(std::mem::take(&mut self.current)), self.finished[0]];
        }
    }

    pub fn note_trial(&mut self, seconds: f64) {
        self.credit -= seconds;
    }

    pub fn note_loss(&mut self) {
        self.lost_trials += 1;
    }

    pub fn note_switch(&mut self) {
        self.current = Timing::default();
        self.finished = [None; 2];
    }

    /// An edit makes a new pattern, so trials start again from the shortest.
    pub fn note_edit(&mut self) {
        self.lost_trials = 0;
    }

    /// Returns the board's generations a second, once two intervals have been measured.
    fn rate(&self) -> Option<f64> {
        let last = self.finished[0]?;
        let earlier = self.finished[1]?;
        let best = (last.generations / last.seconds).max(earlier.generations / earlier.seconds);
        // A HashLife leap that is taking long will cover at most twice the last interval's
        // generations, so the rate falls while it lasts.
        Some(best.min((self.current.generations + 2.0 * last.generations) / self.current.seconds))
    }

    /// Returns those of `candidates` that are due for a trial on a board of `area` cells. They start
    /// one further on after each lost trial, so that every engine gets a turn.
    pub fn due(&self, candidates: &[EngineKind], area: u64) -> impl Iterator<Item = EngineKind> {
        let first = self.lost_trials as usize;
        (first..first + candidates.len())
            .map(|index| candidates[index % candidates.len()])
            .filter(move |&kind| self.is_trial_due(kind, area))
    }

    pub fn is_trial_due(&self, kind: EngineKind, area: u64) -> bool {
        // Setting a trial up cannot be cut into bursts, so it is done less often after each loss.
        let set_up = kind.info().load_seconds_per_cell * area as f64 + kind.info().start_seconds;
        let price = BURST_SECONDS + set_up * 2f64.powi(self.lost_trials.min(6) as i32);
        self.credit >= price && self.rate().is_some_and(|rate| rate < kind.info().max_rate)
    }

    /// Returns the number of bursts that the next trial gets.
    pub fn trial_length(&self) -> u32 {
        FIRST_BURSTS << self.lost_trials.min(16)
    }

    pub fn is_burst_due(&self) -> bool {
        self.credit >= BURST_SECONDS && self.rate().is_some()
    }

    pub fn is_beaten_by(&self, timing: Timing) -> bool {
        let their_rate = timing.generations / timing.seconds.max(BURST_SECONDS);
        self.rate().is_some_and(|rate| their_rate > CLEAR_WIN * rate)
    }
}

#[test]
fn trials_keep_to_their_share_and_only_a_clear_win_counts() {
    let (mut selector, mut on_trials, mut trials, mut bursts) =
        (EngineSelector::default(), 0.0, 0, 0);
    for _ in 0..25_000 {
        selector.note_work(4, 0.004);
        if bursts == 0 && selector.is_trial_due(EngineKind::HashLife, 12_500_000) {
            selector.note_trial(0.05);
            (on_trials, trials, bursts) = (on_trials + 0.05, trials + 1, selector.trial_length());
        } else if bursts > 0 && selector.is_burst_due() {
            selector.note_trial(BURST_SECONDS);
            (on_trials, bursts) = (on_trials + BURST_SECONDS, bursts - 1);
            if bursts == 0 {
                selector.note_loss();
            }
        }
    }
    assert!((5.0..10.1).contains(&on_trials) && trials >= 5, "{on_trials} s in {trials} trials");
    let lap = |generations| Timing { generations, seconds: 0.1 };
    assert!(!selector.is_beaten_by(lap(110.0)) && selector.is_beaten_by(lap(140.0)));
    // A leap that never ends must lose in the end.
    selector.note_work(0, 10.0);
    assert!(selector.is_beaten_by(lap(10.0)));
}

#[test]
fn every_candidate_gets_a_turn_unless_it_cannot_win() {
    let mut selector = EngineSelector::default();
    let turns = |selector: &mut EngineSelector, generations| {
        (0..3).for_each(|_| selector.note_work(generations, 1000.0));
        [(); 2].map(|()| {
            let kind = selector.due(&[EngineKind::Gpu, EngineKind::HashLife], 1000).next().unwrap();
            selector.note_loss();
            kind
        })
    };
    assert_eq!(turns(&mut selector, 1000), [EngineKind::Gpu, EngineKind::HashLife]);
    assert_eq!(turns(&mut selector, 1 << 40), [EngineKind::HashLife; 2]);
}
