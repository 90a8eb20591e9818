//! Makes the fields that frames ask for, within a share of the board's time.

use crate::engine::{BoardError, Contrast};
use crate::render::{Field, FieldMaker, Scene, Staleness};
use crate::session::Session;
use parking_lot::Mutex;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

/// How soon to look again, while a frame still holds the textures that are needed.
const RETRY: Duration = Duration::from_millis(1);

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
}

pub(super) struct Turn {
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
        }
    }
}

impl Pictures {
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
    }

    pub fn release_waiter(&mut self) {
        self.waiter.take_if(|_| !self.is_preparing);
    }

    pub fn work(
        &mut self,
        session: &mut Session,
        is_running: bool,
        published: &Mutex<Fields>,
    ) -> Result<Turn, BoardError> {
        let (is_unhurried, mut rest) = (!is_running || self.waiter.is_some(), Duration::MAX);
        let was_preparing = std::mem::take(&mut self.is_preparing);
        let mut has_new_field = false;
        for is_main in [true, false] {
            let picture = if is_main { &mut self.main } else { &mut self.minimap };
            let Some(scene) = picture.wanted else { continue };
            let (engine, now) = (&session.board().engine, (session.epoch(), session.generation()));
            let staleness = picture.maker.staleness(&**engine, &scene);
            let early_by = picture.not_before.saturating_duration_since(Instant::now());
            let is_due = is_unhurried || was_preparing || early_by.is_zero();
            // Once a generation is enough while running, or a huge board might never move on.
            let lacks_heat =
                scene.contrast().is_some_and(|wanted| engine.contrast() != Some(wanted))
                    && (is_unhurried || self.prepared != Some(now));
            if staleness == Staleness::Current && !lacks_heat {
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
            let (field, cost) = picture.maker.make(&mut *session.board_mut().engine, &scene)?;
            picture.not_before =
                Instant::now() + (cost * picture.run_per_cost).max(picture.shortest_gap);
            picture.wanted.take_if(|_| !self.is_preparing);
            let mut fields = published.lock();
            *(if is_main { &mut fields.main } else { &mut fields.minimap }) = Some(field);
            has_new_field = true;
        }
        Ok(Turn { has_new_field, rest })
    }
}

/// Says whether it is done.
fn prepare(session: &mut Session, contrast: Option<Contrast>) -> Result<bool, BoardError> {
    match contrast {
        Some(Contrast::Activity) => session.board_mut().engine.prepare_activity(),
        _ => session.compare_futures().map(|_| true),
    }
}
