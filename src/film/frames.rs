//! Draws and annotates the frames of a film, or a single picture.

use crate::annotation::{AnnotationRenderer, Annotations};
use crate::engine::{BoardError, EngineKind};
use crate::life::progress::Progress;
use crate::render::camera::Pixels;
use crate::render::export::{ExportError, PictureMaker, paste};
use crate::render::{Scene, Split, View};
use crate::session::{Session, Status};

/// While this stays the same, each frame follows on from the last. Otherwise there is a cut.
#[derive(Clone, Copy, PartialEq)]
struct Take {
    epoch: u64,
    view: View,
    shows_twin: bool,
}

pub(super) struct FrameMaker {
    pixels: Pixels,
    /// Each board has a maker of its own.
    makers: Vec<PictureMaker>,
    /// This holds the frame if it is made of several boards.
    joined: Vec<u8>,
    renderer: Option<AnnotationRenderer>,
    /// A single picture has no frame rate.
    frame_rate: Option<u32>,
    last_take: Option<Take>,
    last_generation: u64,
}

impl FrameMaker {
    /// `pixels` is the size of a whole frame. The scene of each frame has the size of one board's pane.
    pub fn new(pixels: Pixels, frame_rate: Option<u32>) -> Result<Self, ExportError> {
        ExportError::check_size(pixels)?;
        Ok(Self {
            pixels,
            makers: Vec::new(),
            joined: Vec::new(),
            renderer: None,
            frame_rate,
            last_take: None,
            last_generation: 0,
        })
    }

    /// Takes the session to `generation`, and returns a frame of it as rows of RGBA pixels. The session's
    /// checkpoints are left paused, unless they are needed.
    pub fn frame(
        &mut self,
        session: &mut Session,
        generation: u64,
        scene: Scene,
        annotations: &Annotations,
        progress: &Progress,
    ) -> Result<&[u8], ExportError> {
        let Scene { view, shows_twin, .. } = scene;
        let take = Take { epoch: session.epoch(), view, shows_twin };
        let is_cut = self.last_take != Some(take) || generation < self.last_generation;
        let previous = if is_cut { None } else { Some(self.last_generation) };
        self.makers.retain(|maker| maker.pixels() == scene.pixels);
        self.makers.truncate(session.board_count());
        while self.makers.len() < session.board_count() {
            let is_film = self.frame_rate.is_some();
            self.makers.push(PictureMaker::new(session.board().context().gpu()?, scene, is_film)?);
        }
        session.for_each_board(|board, alone| {
            self.draw(alone, board, generation, previous, scene, progress)
        })?;
        self.last_take = Some(Take { epoch: session.epoch(), ..take });
        self.last_generation = generation;
        let rgba = if self.makers.len() == 1 && scene.pixels == self.pixels {
            self.makers[0].rgba()
        } else {
            join(&mut self.makers, &mut self.joined, self.pixels)
        };
        if !annotations.is_blank_on(session.origin()) {
            let status = Status::read_with_cells(
                session,
                annotations.marked(&scene, session.board().rule()),
            )?;
            let renderer = match &mut self.renderer {
                Some(renderer) => renderer,
                none => none.insert(AnnotationRenderer::new(session.board().context().gpu()?)?),
            };
            renderer.paint_over(annotations, &status, scene, rgba, self.pixels)?;
        }
        Ok(rgba)
    }

    /// Draws one board. `previous` is the generation of the last frame, unless there has been a cut.
    fn draw(
        &mut self,
        session: &mut Session,
        board: usize,
        generation: u64,
        previous: Option<u64>,
        scene: Scene,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let maker = &mut self.makers[board];
        maker.set_scene(scene);
        maker.first_generation = session.origin().generation();
        session.pause_checkpoints(maker.keeps_fields() || scene.lookback().is_none());
        // A pane that remembers the last frame need see no more than what is still to come.
        let earliest = match previous {
            Some(last) if maker.keeps_fields() => match scene.lookback() {
                Some(memory) if memory.needs_every_generation => {
                    session.generation().max(last.saturating_add(1))
                }
                _ => generation,
            },
            _ => {
                maker.forget();
                maker.first_generation
            }
        };
        // The engine that the board had chosen, which gets it back unless that would lose a cache.
        let mut fastest: Option<EngineKind> = None;
        let mut go_to = |session: &mut Session, generation: u64| {
            progress.check()?;
            session.seek(generation, progress)?;
            if session.board().engine() != EngineKind::HashLife {
                fastest.get_or_insert(session.board().engine());
            }
            steady_engine(session);
            Ok::<(), BoardError>(())
        };
        // The first pass meters the exposure, and the second draws.
        for is_drawing in [false, true] {
            for pane in maker.sections() {
                // A maker that remembers watches the past once, while it meters. Others do so as they draw.
                let memory =
                    if is_drawing == maker.keeps_fields() { None } else { scene.lookback() };
                for earlier in memory.iter().flat_map(|past| past.before(generation, earliest)) {
                    go_to(session, earlier)?;
                    maker.observe(pane, session.board_mut())?;
                }
                go_to(session, generation)?;
                session.compare_with_twin()?;
                if is_drawing {
                    maker.draw_section(pane, session.board_mut())?
                } else {
                    maker.meter(pane, session.board_mut())?
                }
            }
            if !is_drawing {
                let seconds =
                    previous.and(self.frame_rate).map_or(f32::INFINITY, |rate| 1.0 / rate as f32);
                maker.expose(generation, seconds);
            }
        }
        if let Some(fastest) = fastest {
            session.board_mut().prefer_engine(fastest);
        }
        Ok(())
    }
}

fn join<'a>(makers: &mut [PictureMaker], rgba: &'a mut Vec<u8>, pixels: Pixels) -> &'a mut [u8] {
    rgba.resize(4 * pixels.width as usize * pixels.height as usize, 0);
    for (board, maker) in makers.iter_mut().enumerate() {
        let pane = maker.pixels();
        paste((maker.rgba(), pane), Split::corner(board, pane), (rgba, pixels));
    }
    rgba
}

/// The engines' pictures differ slightly, and which engine has the board depends on timing. So a frame
/// is drawn by the engine that suits the origin, unless that one cannot hold the cells.
fn steady_engine(session: &mut Session) {
    if session.board().context().engine() != Some(session.board().engine()) {
        let kind = session.board().context().engines_for(session.origin().start.as_source())[0];
        session.board_mut().prefer_engine(kind);
    }
}
