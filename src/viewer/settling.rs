//! Turns the runner's sighting of a cycle into its exact first generation, and pauses there.

use super::hub::Hub;
use super::playback::Playback;
use super::tasks::{Activity, Awaited};
use crate::session::{EditVersion, Fork, Onset, Session, Speed, Status};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settlement {
    /// Without an onset, this is all that is known.
    pub by_generation: u64,
    pub onset: Option<Onset>,
    pub escaping_ships: usize,
    mark: EditVersion,
}

impl Settlement {
    pub fn generation(&self) -> u64 {
        self.onset.map_or(self.by_generation, |onset| onset.generation)
    }
}

#[derive(Default)]
pub(crate) struct Settling {
    known: Option<Settlement>,
    forking: Awaited<Settlement, Option<Session>>,
    searching: Awaited<EditVersion, Option<Onset>>,
    /// Set while the run is paused for the search: the generation at which that run began.
    interrupted: Option<u64>,
}

impl Settling {
    /// Of the board with the edits that it has now. It may lie ahead.
    pub fn of(&self, status: &Status) -> Option<Settlement> {
        self.known.filter(|known| known.mark == status.mark)
    }

    /// The user has taken the clock, so the end of a search must not move the board.
    pub(super) fn leave_alone(&mut self) {
        self.interrupted = None;
    }

    /// Where the run is to stop, if it is heading for a known onset.
    pub(super) fn stop_at(&self, status: &Status, playback: &Playback) -> Option<u64> {
        let onset = self.of(status)?.onset.filter(|onset| !onset.is_from_start)?.generation;
        let is_ahead = playback.began_at < onset && status.generation <= onset;
        (is_ahead && playback.speed == Speed::Max).then_some(onset)
    }

    pub(super) fn tick(&mut self, hub: &mut Hub, playback: &mut Playback, pauses: bool) {
        let (status, pauses) = (&hub.status, pauses && playback.is_running);
        if pauses && self.stop_at(status, playback) == Some(status.generation) {
            playback.pause(hub);
        } else if let Some(seen) = status.settled.filter(|_| self.of(status).is_none()) {
            let (by_generation, escaping_ships) = (seen.by_generation, seen.escaping_ships);
            let known =
                Settlement { by_generation, onset: None, escaping_ships, mark: status.mark };
            self.searching.cancel();
            self.interrupted =
                (pauses && playback.speed == Speed::Max).then_some(playback.began_at);
            if self.interrupted.is_some() {
                playback.pause(hub);
            }
            self.forking.add(*self.known.insert(known), hub.ask(Activity::Optional, Fork));
        }
        self.collect(hub, playback);
    }

    fn collect(&mut self, hub: &mut Hub, playback: &mut Playback) {
        while let Some((known, fork)) = hub.success(&mut self.forking) {
            if let Some(fork) = fork.filter(|fork| fork.applied_mark() == known.mark) {
                let search = hub.spawn(Activity::Optional, move |progress| {
                    Ok(fork.into_onset(known.by_generation, progress)?)
                });
                self.searching.add(known.mark, search);
            }
        }
        // A search that fails, as for lack of room, leaves what was known.
        while let Some((mark, outcome)) = hub.outcome(&mut self.searching) {
            let known = self.known.as_mut().filter(|known| known.mark == mark);
            let Some((known, onset)) = known.zip(outcome.ok().flatten()) else { continue };
            known.onset = Some(onset);
            match self.interrupted.take().filter(|_| hub.status.mark == mark) {
                Some(began_at) if began_at < onset.generation && !onset.is_from_start => {
                    playback.seek(hub, onset.generation)
                }
                // It had settled before it was run, so there was nothing to wait for.
                Some(_) => playback.is_running = true,
                None => {}
            }
        }
    }
}
