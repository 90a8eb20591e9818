//! How far a stop's board has run at each moment, and how stops follow on from each other.

use super::model::{Narration, Stop, Tour};
use crate::session::Speed;

/// The generations of a flight are added up over this many slices of it.
const SLICES: u32 = 256;

impl Stop {
    /// Returns the generations a second at `seconds` into the stop, if its speed is limited. During
    /// a flight the speed changes geometrically and on the camera's curve, as the zoom does, so that
    /// things cross the screen at a steady pace.
    pub(super) fn rate_at(&self, seconds: f64) -> Option<f64> {
        let Some(Speed::Limited(rate)) = self.narration.speed else { return None };
        let Some(from) = self.eases_from.filter(|_| seconds < self.narration.fly) else {
            return Some(rate);
        };
        let part = seconds / self.narration.fly;
        Some(from * (rate / from).powf(part * part * (3.0 - 2.0 * part)))
    }

    /// Returns the generations that a limited speed runs in the stop's first `seconds`.
    pub(super) fn run_by(&self, seconds: f64) -> Option<f64> {
        if self.eases_from.is_none() {
            return Some(self.rate_at(seconds)? * seconds);
        }
        let eased = seconds.min(self.narration.fly);
        let slice = eased / f64::from(SLICES);
        let rates = (0..SLICES).map(|index| self.rate_at((f64::from(index) + 0.5) * slice));
        Some(rates.sum::<Option<f64>>()? * slice + self.rate_at(seconds)? * (seconds - eased))
    }

    /// Returns the generation that the board has reached when the stop's time is up.
    pub fn end(&self) -> u64 {
        let start = self.bookmark.generation;
        let Narration { seconds, speed, until, .. } = &self.narration;
        let age = (start - self.bookmark.origin().generation()) as f64;
        let run = match speed {
            Some(Speed::EverFaster) => age.max(1.0) * (4f64.powf(*seconds) - 1.0),
            _ => self.run_by(*seconds).unwrap_or(0.0),
        };
        until.unwrap_or(start.saturating_add((run + 1e-6) as u64))
    }

    /// Returns the least number of seconds that the stop lasts.
    pub fn length(&self) -> f64 {
        let Narration { seconds, until, .. } = self.narration;
        let still_to_run = until
            .zip(self.run_by(seconds))
            .map(|(until, run)| (until - self.bookmark.generation) as f64 - run);
        let rate = self.rate_at(f64::INFINITY);
        seconds + still_to_run.zip(rate).map_or(0.0, |(run, rate)| run.max(0.0) / rate)
    }

    /// Says whether the stop can begin where `last` ends.
    pub fn can_follow(&self, last: &Self) -> bool {
        let has_same_fork = self.bookmark.fork_point.is_none_or(|it| it.generation <= last.end());
        self.bookmark.adds_to(&last.bookmark).is_some() && has_same_fork
    }

    /// Returns the speed that the stop's flight would begin at, if it went on from `last`.
    pub(super) fn speed_to_ease_from(&self, last: &Self) -> Option<f64> {
        let own = self.rate_at(f64::INFINITY).filter(|_| self.narration.fly > 0.0)?;
        last.rate_at(last.length()).filter(|&rate| rate != own)
    }
}

impl Tour {
    pub fn length(&self) -> f64 {
        self.stops.iter().map(Stop::length).sum()
    }

    /// Makes each stop that goes on begin where the one before it ends. Any other stop goes back to
    /// its own generation.
    pub(super) fn link_stops(&mut self) {
        for index in 0..self.stops.len() {
            let (earlier, [stop, ..]) = self.stops.split_at_mut(index) else { return };
            let last =
                earlier.last().filter(|last| stop.narration.goes_on && stop.can_follow(last));
            stop.narration.goes_on = last.is_some();
            stop.eases_from = last.and_then(|last| stop.speed_to_ease_from(last));
            stop.bookmark.generation = last.map_or(stop.own_generation, Stop::end);
            stop.narration.until = stop.narration.until.map(|it| it.max(stop.bookmark.generation));
        }
    }
}
