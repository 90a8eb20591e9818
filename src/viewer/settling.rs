//! Finds the exact generation at which a board began to repeat, once the runner has seen that it
//! does, and pauses the run there.

use super::board_client::BoardClient;
use super::playback::{Playback, PlaybackCommand};
use super::tasks::{Activity, Latest, Pending};
use crate::session::{EditVersion, Fork, Onset, Speed, Status};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settlement {
    /// The board had settled by this generation. Until the onset is found, no more is known.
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
    search: Latest,
    /// While a run is paused for the search, this is the generation at which that run began.
    paused_run: Option<u64>,
}

impl Settling {
    /// Returns where the board settles with the edits that it has now. That may lie ahead.
    pub fn of(&self, status: &Status) -> Option<Settlement> {
        self.known.filter(|known| known.mark == status.edit_version)
    }

    /// Stops the end of a search from moving the board, because the user has taken control.
    pub(super) fn leave_alone(&mut self) {
        self.paused_run = None;
    }

    /// Returns the generation at which the run is to stop, if it is heading for a known onset.
    pub(super) fn stop_at(&self, status: &Status, playback: &Playback) -> Option<u64> {
        let onset = self.of(status)?.onset.filter(|onset| !onset.is_from_start)?.generation;
        let is_ahead = playback.began_at < onset && status.generation <= onset;
        (is_ahead && playback.speed == Speed::Max).then_some(onset)
    }

    /// Starts a search if the runner has seen a new cycle. Its result is for [`Self::finish`].
    pub(super) fn tick(
        &mut self,
        board: &mut BoardClient,
        playback: &mut Playback,
        pauses_when_settled: bool,
    ) -> Option<Pending<Option<Onset>>> {
        let status = &board.status;
        let pauses = pauses_when_settled && playback.is_running && playback.speed == Speed::Max;
        if pauses && self.stop_at(status, playback) == Some(status.generation) {
            playback.pause(board);
        }
        if self.of(&board.status).is_some() {
            return None;
        }
        let seen = board.status.settled?;
        let by_generation = seen.by_generation;
        let escaping_ships = seen.escaping_ships;
        let mark = board.status.edit_version;
        self.known = Some(Settlement { by_generation, onset: None, escaping_ships, mark });
        self.paused_run = pauses.then_some(playback.began_at);
        if pauses {
            playback.pause(board);
        }
        let search = board.ask(Activity::Optional, Fork).then(move |fork, progress| {
            let Some(fork) = fork.filter(|fork| fork.edit_version() == mark) else {
                return Ok(None);
            };
            // A search that fails, as for lack of memory, leaves what was already known.
            Ok(fork.into_onset(by_generation, progress).unwrap_or_else(|error| {
                log::debug!("the search for the onset ended: {error}");
                None
            }))
        });
        Some(self.search.replace(search))
    }

    pub(super) fn finish(
        &mut self,
        onset: Option<Onset>,
        board: &mut BoardClient,
        playback: &mut Playback,
    ) {
        let Some((known, onset)) = self.known.as_mut().zip(onset) else { return };
        known.onset = Some(onset);
        match self.paused_run.take() {
            Some(_) if known.mark != board.status.edit_version => {}
            Some(began_at) if began_at < onset.generation && !onset.is_from_start => {
                playback.execute(PlaybackCommand::Seek(onset.generation), board)
            }
            // The board had settled before the run began, so the run goes on.
            Some(_) => playback.is_running = true,
            None => {}
        }
    }
}
