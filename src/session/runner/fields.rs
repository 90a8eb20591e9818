//! Makes the fields that frames ask for, within a share of the board's time. A field is the texture
//! of a board's cells from which a frame is drawn.

use crate::engine::{BoardError, Contrast, EngineKind};
use crate::life::progress::Progress;
use crate::render::{Field, FieldMaker, Scene, Staleness};
use crate::session::rewindable::{RewindableBoard, Stamp};
use crate::session::state::Session;
use crate::session::time_share::TimeShare;
use parking_lot::Mutex;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

/// While a frame still holds the textures that are needed, the runner looks again this often.
const RETRY: Duration = Duration::from_millis(1);

/// A paused field's past is replayed once the board and the camera have been still for this long.
const REPLAY_DELAY: Duration = Duration::from_millis(150);

/// A board that takes more memory than this is not replayed for a field's sake.
const MAX_REPLAYED_BYTES: u64 = 128 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Motion {
    Paused,
    Running,
    /// The board is running, and is at a generation that is not to be shown.
    MidStep,
}

#[derive(Clone, Copy)]
pub(crate) struct Scenes {
    pub main: Scene,
    pub minimap: Option<Scene>,
}

#[derive(Clone, Default)]
pub(crate) struct Fields {
    pub main: Option<Field>,
    pub minimap: Option<Field>,
}

pub(super) struct FieldsMade {
    pub has_new_field: bool,
    /// No field will be due for this long.
    pub idle_for: Duration,
}

struct FieldSlot {
    maker: FieldMaker,
    /// This is taken when its field has been made, so that fields come no faster than frames.
    wanted: Option<Scene>,
    /// A board that has merely run on gets a new field only when this is due.
    share: TimeShare,
    /// The board's contrast (its activity, or its difference from the twin) was last prepared here.
    prepared: Option<Stamp>,
}

/// A main field that may not have seen all the generations that its trails or ages need.
#[derive(Clone, Copy)]
struct PendingReplay {
    scene: Scene,
    made: Instant,
}

/// The main field and the minimap's field of one board.
pub(super) struct BoardFields {
    index: usize,
    main: FieldSlot,
    minimap: FieldSlot,
    pub is_preparing: bool,
    waiter: Option<Sender<()>>,
    pending_replay: Option<PendingReplay>,
    /// This is the last epoch in which the board ran or was replayed. What came later is an edit.
    watched_epoch: u64,
    owes_replay: bool,
}

impl BoardFields {
    pub fn new(index: usize) -> Self {
        let slot =
            |share| FieldSlot { maker: FieldMaker::default(), wanted: None, share, prepared: None };
        Self {
            index,
            // The main board's share of the time covers the fields of all the boards.
            main: slot(TimeShare::new(if index == 0 { 6 } else { 0 }, Duration::ZERO)),
            minimap: slot(TimeShare::new(40, Duration::from_millis(200))),
            is_preparing: false,
            waiter: None,
            pending_replay: None,
            watched_epoch: 0,
            owes_replay: false,
        }
    }

    pub fn want(&mut self, scenes: Scenes, waiter: Option<Sender<()>>) {
        self.main.wanted = Some(scenes.main);
        self.minimap.wanted = scenes.minimap;
        self.waiter = waiter.or(self.waiter.take());
    }

    pub fn give_up(&mut self) {
        self.main.wanted = None;
        self.minimap.wanted = None;
        self.is_preparing = false;
        self.pending_replay = None;
        self.owes_replay = false;
    }

    pub fn release_waiter(&mut self) {
        if !self.is_preparing && !self.owes_replay {
            self.waiter = None;
        }
    }

    pub fn make(
        &mut self,
        session: &mut Session,
        motion: Motion,
        published: &Mutex<Fields>,
    ) -> Result<FieldsMade, BoardError> {
        let is_unhurried = motion == Motion::Paused || self.waiter.is_some();
        let was_preparing = std::mem::take(&mut self.is_preparing);
        let boards = if self.index == 0 { session.board_count() as u32 } else { 1 };
        let now = session.board_at(self.index).stamp();
        let mut made = FieldsMade { has_new_field: false, idle_for: Duration::MAX };
        for is_main in [true, false] {
            let slot = if is_main { &mut self.main } else { &mut self.minimap };
            let Some(scene) = slot.wanted else { continue };
            let board = &session.board_at(self.index).board;
            let staleness = slot.maker.staleness(board, &scene);
            let due_in = slot.share.due_in();
            let is_due =
                is_unhurried || was_preparing || (due_in.is_zero() && motion == Motion::Running);
            // Once a generation is enough while running, or a huge board might never move on.
            let lacks_contrast =
                scene.lacks_contrast(board) && (is_unhurried || slot.prepared != Some(now));
            let lacks_exposure = is_unhurried && !slot.maker.is_metered();
            if staleness == Staleness::Current && !lacks_contrast && !lacks_exposure {
                continue;
            }
            if !is_due && staleness != Staleness::SceneChanged {
                made.idle_for = made.idle_for.min(due_in);
                continue;
            }
            if lacks_contrast {
                self.is_preparing = !prepare_contrast(session, self.index, &scene)?;
                if self.is_preparing {
                    made.idle_for = Duration::ZERO;
                    // A moving camera cannot wait, and makes do with the contrast that it last saw.
                    if staleness != Staleness::SceneChanged || !scene.is_moving {
                        continue;
                    }
                } else {
                    slot.prepared = Some(now);
                }
            }
            if !slot.maker.is_free() {
                made.idle_for = made.idle_for.min(RETRY);
                continue;
            }
            let RewindableBoard { board, history, .. } = session.board_at(self.index);
            let cost = slot.maker.fill(board, &scene, history.timeline.origin.generation())?;
            // An edit is shown at once, and its exposure follows with the next frame.
            let is_awaited = self.waiter.is_some() || staleness == Staleness::Current;
            let waits_for_exposure = is_awaited && is_unhurried && !scene.is_moving;
            let field = slot.maker.finish(board.grid(), waits_for_exposure)?;
            slot.share.charge(Instant::now(), cost * boards);
            if !self.is_preparing {
                slot.wanted = None;
            }
            if is_main {
                self.pending_replay = Some(PendingReplay { scene, made: Instant::now() });
                published.lock().main = Some(field);
            } else {
                published.lock().minimap = Some(field);
            }
            made.has_new_field = true;
        }
        Ok(made)
    }

    /// Trails and ages are learnt by watching the board run. So that a paused field does not depend
    /// on where the camera has been, the generations that it did not see are replayed.
    pub fn replay_due_in(&mut self, board: &RewindableBoard, motion: Motion) -> Duration {
        if motion != Motion::Paused {
            self.watched_epoch = board.epoch;
        }
        self.owes_replay = false;
        let Some(PendingReplay { scene, made }) = &mut self.pending_replay else {
            return Duration::MAX;
        };
        *scene = self.main.wanted.unwrap_or(*scene);
        let maker = &self.main.maker;
        let has_seen_all = self.watched_epoch == board.epoch
            && maker.has_lookback(scene, board.timeline().origin.generation());
        let is_still = motion == Motion::Paused
            && !scene.is_moving
            && maker.staleness(&board.board, scene) == Staleness::Current;
        self.owes_replay = is_still && scene.lookback().is_some() && !has_seen_all;
        match self.waiter {
            _ if !self.owes_replay => Duration::MAX,
            Some(_) => Duration::ZERO,
            None => REPLAY_DELAY.saturating_sub(made.elapsed()),
        }
    }

    pub fn replay(
        &mut self,
        session: &mut Session,
        published: &Mutex<Fields>,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let Some(PendingReplay { scene, .. }) = self.pending_replay else { return Ok(()) };
        match watch_past(session, self.index, &scene, progress) {
            Ok(Some(mut maker)) => {
                let RewindableBoard { board, history, .. } = session.board_at(self.index);
                maker.carry_over_to(board);
                maker.fill(board, &scene, history.timeline.origin.generation())?;
                published.lock().main = Some(maker.finish(board.grid(), true)?);
                self.main.maker = maker;
            }
            Ok(None) | Err(BoardError::TooLarge { .. } | BoardError::Outgrown { .. }) => {}
            Err(error) => return Err(error),
        }
        self.pending_replay = None;
        self.watched_epoch = session.board_at(self.index).epoch;
        Ok(())
    }
}

/// Returns a maker that has watched a copy of a board up to the present, unless that is too large.
fn watch_past(
    session: &mut Session,
    index: usize,
    scene: &Scene,
    progress: &Progress,
) -> Result<Option<FieldMaker>, BoardError> {
    // A copy does not have HashLife's cache, which is nearly all of its memory.
    let board = &session.board_at(index).board;
    let has_large_copy = board.engine() != EngineKind::HashLife
        || board.latest_snapshot_bytes() > MAX_REPLAYED_BYTES / 16;
    if board.memory_bytes() > MAX_REPLAYED_BYTES && has_large_copy {
        return Ok(None);
    }
    let mut past = session.fork_board(index)?;
    let mut maker = FieldMaker::default();
    let now = past.generation();
    let first = past.origin().generation();
    for generation in scene.lookback().iter().flat_map(|memory| memory.before(now, first)) {
        progress.check()?;
        past.seek(generation, progress)?;
        while !prepare_contrast(&mut past, 0, scene)? {}
        maker.fill(past.board_mut(), scene, first)?;
    }
    Ok(Some(maker))
}

/// Does one slice of the work that the scene's contrast needs, and says whether it is all done.
fn prepare_contrast(
    session: &mut Session,
    index: usize,
    scene: &Scene,
) -> Result<bool, BoardError> {
    match scene.contrast() {
        Some(Contrast::Activity) => scene.prepare_activity(&mut session.board_at(index).board),
        Some(Contrast::Twin) if index == 0 => session.compare_with_twin().map(|_| true),
        _ => Ok(true),
    }
}
