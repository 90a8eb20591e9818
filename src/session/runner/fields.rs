//! Makes the fields that frames ask for, within a share of the board's time.

use crate::engine::{BoardError, Contrast, EngineKind};
use crate::life::progress::Progress;
use crate::render::{Field, FieldMaker, Scene, Staleness};
use crate::session::Session;
use parking_lot::Mutex;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

/// How soon to look again, while a frame still holds the textures that are needed.
const RETRY: Duration = Duration::from_millis(1);

/// A paused picture's past is replayed once all has been still for this long.
const STILLNESS: Duration = Duration::from_millis(150);

/// A board that takes more memory than this is not replayed for a picture's sake.
const MAX_RECALLED: u64 = 128 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Motion {
    Paused,
    Running,
    /// Running, and at a generation that is not to be shown.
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

struct Picture {
    maker: FieldMaker,
    /// Taken when a field has been made for it, so that fields come no faster than frames.
    wanted: Option<Scene>,
    /// A board that has merely run on gets no new field before this.
    not_before: Instant,
    /// The board runs this many times as long as a field took, and at least this long.
    run_per_cost: u32,
    shortest_gap: Duration,
}

pub(super) struct Pictures {
    main: Picture,
    minimap: Picture,
    /// The epoch and the generation whose activity was last prepared.
    prepared: Option<(u64, u64)>,
    is_preparing: bool,
    waiter: Option<Sender<()>>,
    /// The main field's scene and when that was made, until it is known to have seen its past.
    unrecalled: Option<(Scene, Instant)>,
    /// The last epoch in which the board ran, or was recalled. What came later is an edit.
    watched_epoch: u64,
    owes_recall: bool,
}

pub(super) struct Transform {
    pub has_new_field: bool,
    /// How long until there is more to do.
    pub rest: Duration,
}

impl Default for Pictures {
    fn default() -> Self {
        let picture = |run_per_cost: u32, shortest_gap: Duration| Picture {
            maker: FieldMaker::default(),
            wanted: None,
            not_before: Instant::now(),
            run_per_cost,
            shortest_gap,
        };
        Self {
            main: picture(6, Duration::ZERO),
            minimap: picture(40, Duration::from_millis(200)),
            prepared: None,
            is_preparing: false,
            waiter: None,
            unrecalled: None,
            watched_epoch: 0,
            owes_recall: false,
        }
    }
}

impl Pictures {
    /// For a board whose fields are due whenever those of the first are.
    pub fn following() -> Self {
        let mut pictures = Self::default();
        pictures.main.run_per_cost = 0;
        pictures
    }

    pub fn want(&mut self, scenes: Scenes, waiter: Option<Sender<()>>) {
        (self.main.wanted, self.minimap.wanted) = (Some(scenes.main), scenes.minimap);
        self.waiter = waiter.or(self.waiter.take());
    }

    /// While this is so, running the board would undo the work.
    pub fn is_preparing(&self) -> bool {
        self.is_preparing
    }

    pub fn give_up(&mut self) {
        (self.main.wanted, self.minimap.wanted, self.is_preparing) = (None, None, false);
        (self.unrecalled, self.owes_recall) = (None, false);
    }

    pub fn release_waiter(&mut self) {
        self.waiter.take_if(|_| !self.is_preparing && !self.owes_recall);
    }

    pub fn work(
        &mut self,
        session: &mut Session,
        motion: Motion,
        published: &Mutex<Fields>,
    ) -> Result<Transform, BoardError> {
        let (is_unhurried, mut rest) =
            (motion == Motion::Paused || self.waiter.is_some(), Duration::MAX);
        let was_preparing = std::mem::take(&mut self.is_preparing);
        let (mut has_new_field, boards) = (false, session.boards() as u32);
        for is_main in [true, false] {
            let picture = if is_main { &mut self.main } else { &mut self.minimap };
            let Some(scene) = picture.wanted else { continue };
            let (board, now) = (session.board(), (session.epoch(), session.generation()));
            let staleness = picture.maker.staleness(board, &scene);
            let early_by = picture.not_before.saturating_duration_since(Instant::now());
            let is_due =
                is_unhurried || was_preparing || (early_by.is_zero() && motion == Motion::Running);
            // Once a generation is enough while running, or a huge board might never move on.
            let lacks_heat =
                scene.contrast().is_some_and(|wanted| board.contrast() != Some(wanted))
                    && (is_unhurried || self.prepared != Some(now));
            let lacks_exposure = is_unhurried && !picture.maker.is_metered();
            if staleness == Staleness::Current && !lacks_heat && !lacks_exposure {
                continue;
            }
            if !is_due && staleness != Staleness::SceneChanged {
                rest = rest.min(early_by);
                continue;
            }
            if lacks_heat {
                self.is_preparing = !prepare(session, scene.contrast())?;
                if self.is_preparing {
                    rest = Duration::ZERO;
                    // A moving camera cannot wait, and makes do with the heat that it last saw.
                    if staleness != Staleness::SceneChanged || !scene.is_moving {
                        continue;
                    }
                } else {
                    self.prepared = Some(now);
                }
            }
            if !picture.maker.is_free() {
                rest = rest.min(RETRY);
                continue;
            }
            let first_generation = session.origin().generation();
            let board = session.board_mut();
            let cost = picture.maker.watch(board, &scene, first_generation)?;
            // An edit is shown at once, and its exposure follows with the next frame.
            let is_awaited = self.waiter.is_some() || staleness == Staleness::Current;
            let field = picture
                .maker
                .finish(board.grid(), is_awaited && is_unhurried && !scene.is_moving)?;
            if is_main {
                self.unrecalled = Some((scene, Instant::now()));
            }
            picture.not_before =
                Instant::now() + (cost * picture.run_per_cost * boards).max(picture.shortest_gap);
            picture.wanted.take_if(|_| !self.is_preparing);
            let mut fields = published.lock();
            *(if is_main { &mut fields.main } else { &mut fields.minimap }) = Some(field);
            has_new_field = true;
        }
        Ok(Transform { has_new_field, rest })
    }

    /// Trails and ages are learnt by watching. So that a paused picture does not depend on where
    /// the camera has been, what it did not see is replayed.
    pub fn recall_due_in(&mut self, session: &Session, motion: Motion) -> Duration {
        if motion != Motion::Paused {
            self.watched_epoch = session.epoch();
        }
        let (maker, board) = (&self.main.maker, session.board());
        if let Some(((scene, _), wanted)) = self.unrecalled.as_mut().zip(self.main.wanted) {
            *scene = wanted;
        }
        let due = self.unrecalled.filter(|(scene, _)| {
            let has_seen_all = self.watched_epoch == session.epoch()
                && maker.has_watched(scene, session.origin().generation());
            let is_still = motion == Motion::Paused
                && !scene.is_moving
                && maker.staleness(board, scene) == Staleness::Current;
            is_still && scene.memory().is_some() && !has_seen_all
        });
        self.owes_recall = due.is_some();
        due.map_or(Duration::MAX, |(_, made)| match self.waiter {
            Some(_) => Duration::ZERO,
            None => STILLNESS.saturating_sub(made.elapsed()),
        })
    }

    pub fn recall(
        &mut self,
        session: &mut Session,
        published: &Mutex<Fields>,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let Some((scene, _)) = self.unrecalled else { return Ok(()) };
        let (mut maker, first_generation) = (FieldMaker::default(), session.origin().generation());
        match replay(session, &mut maker, &scene, progress) {
            Ok(true) => {
                let board = session.board_mut();
                maker.carry_over_to(board);
                maker.watch(board, &scene, first_generation)?;
                published.lock().main = Some(maker.finish(board.grid(), true)?);
                self.main.maker = maker;
            }
            Ok(false) | Err(BoardError::TooLarge { .. } | BoardError::Outgrown { .. }) => {}
            Err(error) => return Err(error),
        }
        (self.unrecalled, self.watched_epoch) = (None, session.epoch());
        Ok(())
    }
}

/// Has `maker` watch a copy of the board up to the present, unless the board is too large.
fn replay(
    session: &mut Session,
    maker: &mut FieldMaker,
    scene: &Scene,
    progress: &Progress,
) -> Result<bool, BoardError> {
    // A copy does not have HashLife's cache, which is nearly all of its memory.
    let board = session.board();
    if board.memory_bytes() > MAX_RECALLED
        && (board.engine() == EngineKind::Gpu || board.latest_snapshot_bytes() > MAX_RECALLED / 16)
    {
        return Ok(false);
    }
    let (now, first_generation) = (session.generation(), session.origin().generation());
    let mut past = session.fork_alone()?;
    for generation in scene.memory().iter().flat_map(|past| past.before(now, first_generation)) {
        progress.check()?;
        past.seek(generation, progress)?;
        while scene.contrast().is_some() && !prepare(&mut past, scene.contrast())? {}
        maker.watch(past.board_mut(), scene, first_generation)?;
    }
    Ok(true)
}

/// Says whether it is done.
fn prepare(session: &mut Session, contrast: Option<Contrast>) -> Result<bool, BoardError> {
    match contrast {
        Some(Contrast::Activity) => session.board_mut().prepare_activity(),
        _ => session.compare_futures().map(|_| true),
    }
}
