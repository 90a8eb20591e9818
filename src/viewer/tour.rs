//! Plays a tour: keeps its place and its time, and says what is to happen.

use super::script::{Stop, Tour};
use crate::analysis::census::{Census, Kind};
use crate::life::geometry::{CellPos, CellRect};
use crate::life::numbers::grouped;
use crate::render::View;
use crate::session::{Origin, Speed};

/// What a tour asks of the viewer.
pub(super) enum Cue {
    /// [`TourPlayer::play`] follows once it is open.
    Open(Box<Origin>, &'static Stop),
    Seek(u64),
    Show {
        view: View,
        marks: bool,
    },
    /// `None` pauses.
    Run {
        speed: Option<Speed>,
        until: Option<u64>,
    },
    Fly {
        to: CellRect,
        seconds: f64,
    },
    Follow,
    Butterfly(CellPos),
    /// [`TourPlayer::visit_rarest`] follows once it is taken.
    TakeCensus,
    Visit {
        apgcode: String,
        seconds: f64,
    },
    End,
}

pub(crate) struct TourPlayer {
    pub tour: &'static Tour,
    pub index: usize,
    pub elapsed: f64,
    /// The user has the mouse, or has paused.
    pub is_paused: bool,
    /// To put back afterwards.
    pub(super) view_before: View,
    /// What the census found, for the caption.
    find: Option<String>,
}

fn flight(look: Option<[i64; 3]>, seconds: f64) -> Option<Cue> {
    let [x, y, height] = look?;
    let to = CellRect::centred(height * 8 / 5, height).translated(CellPos::new(x, y));
    Some(Cue::Fly { to, seconds })
}

fn run_of(stop: &Stop) -> Cue {
    Cue::Run { speed: stop.speed, until: stop.until }
}

impl TourPlayer {
    pub(super) fn new(tour: &'static Tour, view_before: View) -> Self {
        Self { tour, index: 0, elapsed: 0.0, is_paused: false, view_before, find: None }
    }

    pub fn stop(&self) -> &'static Stop {
        &self.tour.stops[self.index]
    }

    pub fn caption(&self) -> String {
        self.stop().caption.replace("{find}", self.find.as_deref().unwrap_or("..."))
    }

    pub(super) fn begin_stop(&self) -> Vec<Cue> {
        let stop = self.stop();
        stop.board.as_ref().map_or_else(
            || self.play(stop),
            |board| vec![Cue::Open(Box::new(board.origin()), stop)],
        )
    }

    /// Nothing, if the tour has moved on since the stop's board was asked for.
    pub(super) fn play(&self, stop: &'static Stop) -> Vec<Cue> {
        let cues = [
            Some(Cue::Show { view: stop.view, marks: stop.marks }),
            Some(run_of(stop)),
            flight(stop.look, stop.fly),
            stop.follow.then_some(Cue::Follow),
            stop.butterfly.map(|[x, y]| Cue::Butterfly(CellPos::new(x, y))),
            stop.rarest.then_some(Cue::TakeCensus),
        ];
        cues.into_iter().flatten().filter(|_| std::ptr::eq(self.stop(), stop)).collect()
    }

    pub(super) fn pause_or_resume(&mut self) -> Vec<Cue> {
        self.is_paused ^= true;
        let stop = self.stop();
        if self.is_paused {
            return vec![Cue::Run { speed: None, until: stop.until }];
        }
        let look = self.tour.stops[..=self.index].iter().rev().find_map(|stop| stop.look);
        let back = flight(look.filter(|_| !stop.rarest), (stop.fly - self.elapsed).max(1.0));
        let back = if stop.follow { Some(Cue::Follow) } else { back };
        back.into_iter().chain([run_of(stop)]).collect()
    }

    pub(super) fn next_stop(&mut self, generation: u64) -> Vec<Cue> {
        if self.index + 1 == self.tour.stops.len() {
            return vec![Cue::End];
        }
        let reached = self.stop().until;
        (self.index, self.elapsed, self.is_paused) = (self.index + 1, 0.0, false);
        // Skipping ahead must not leave the board short of what the next caption describes.
        let short_of = reached.filter(|&until| self.stop().board.is_none() && generation < until);
        short_of.map(Cue::Seek).into_iter().chain(self.begin_stop()).collect()
    }

    pub(super) fn tick(&mut self, seconds: f64, generation: u64) -> Vec<Cue> {
        if self.is_paused {
            return Vec::new();
        }
        self.elapsed += seconds;
        let stop = self.stop();
        let is_over =
            self.elapsed >= stop.seconds && stop.until.is_none_or(|until| generation >= until);
        if is_over { self.next_stop(generation) } else { Vec::new() }
    }

    pub(super) fn visit_rarest(&mut self, census: &Census) -> Vec<Cue> {
        // Among the equally rare, something that moves and has a name makes the best ending.
        let appeal = |kind: &&Kind| {
            let rarity = std::cmp::Reverse(kind.count());
            (rarity, kind.period > 1, kind.name.is_some(), kind.shape.population())
        };
        let is_wanted = self.stop().rarest && self.find.is_none();
        let Some(kind) = census.kinds.iter().max_by_key(appeal).filter(|_| is_wanted) else {
            return Vec::new();
        };
        let total = grouped(census.kinds.iter().map(Kind::count).sum::<u64>());
        self.find = Some(format!("{}, {} in {total}", kind.title(), kind.count()));
        vec![Cue::Visit { apgcode: kind.apgcode.clone(), seconds: self.stop().fly }]
    }
}
