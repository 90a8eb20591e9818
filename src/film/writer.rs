//! A film in the making. Each frame is drawn, written on and sent to the file, and none is kept.

use crate::annotation::{AnnotationRenderer, Annotations};
use crate::engine::{BoardError, EngineKind};
use crate::life::progress::Progress;
use crate::render::camera::Pixels;
use crate::render::export::{ExportError, FrameWriter, Medium, PictureMaker, paste};
use crate::render::{Scene, Split, View};
use crate::session::{Session, Status};
use std::path::Path;

/// While this stays the same, each frame follows on from the last. Otherwise there is a cut.
#[derive(Clone, Copy, PartialEq)]
struct Take {
    epoch: u64,
    view: View,
    shows_twin: bool,
}

pub(crate) struct FilmWriter {
    pixels: Pixels,
    /// One for each board.
    makers: Vec<PictureMaker>,
    /// The frame, if it is made of several boards.
    joined: Vec<u8>,
    medium: Medium,
    renderer: Option<AnnotationRenderer>,
    writer: FrameWriter,
    pub frame_rate: u32,
    /// With its generation.
    last: Option<(Take, u64)>,
}

impl FilmWriter {
    /// Every frame's scene must be of a pane of `pixels`.
    pub fn create(
        path: &Path,
        pixels: Pixels,
        scene: Scene,
        frame_rate: Option<u32>,
    ) -> Result<Self, ExportError> {
        ExportError::check_size(pixels)?;
        let medium = Medium::of(path)?;
        let frame_rate = frame_rate.unwrap_or(medium.default_frame_rate());
        let writer = FrameWriter::create(path, medium, &Scene { pixels, ..scene }, frame_rate)?;
        let (makers, joined) = Default::default();
        Ok(Self { pixels, makers, joined, medium, renderer: None, writer, frame_rate, last: None })
    }

    /// Takes the session to `generation`. Its checkpoints are left paused, unless they are needed.
    pub fn add(
        &mut self,
        session: &mut Session,
        generation: u64,
        scene: Scene,
        annotations: &Annotations,
        progress: &Progress,
    ) -> Result<(), ExportError> {
        let Scene { view, shows_twin, .. } = scene;
        let take = Take { epoch: session.epoch(), view, shows_twin };
        let last = self.last.filter(|last| last.0 == take && last.1 <= generation);
        self.makers.retain(|maker| maker.pixels() == scene.pixels);
        self.makers.truncate(session.board_count());
        while self.makers.len() < session.board_count() {
            let is_film = self.medium != Medium::Png;
            self.makers.push(PictureMaker::new(session.board().context().gpu()?, scene, is_film)?);
        }
        let follows = last.map(|last| last.1);
        session.for_each_board(|board, alone| {
            self.draw(alone, board, generation, follows, scene, progress)
        })?;
        self.last = Some((Take { epoch: session.epoch(), ..take }, generation));
        let rgba = match &mut self.makers[..] {
            [only] if scene.pixels == self.pixels => only.rgba(),
            several => join(several, &mut self.joined, self.pixels),
        };
        if !annotations.is_blank_on(session.origin()) {
            print(&mut self.renderer, session, scene, annotations, (rgba, self.pixels))?;
        }
        self.writer.use_palette(scene.palette);
        self.writer.add(rgba)
    }

    pub fn finish(self) -> Result<(), ExportError> {
        self.writer.finish()
    }

    fn draw(
        &mut self,
        session: &mut Session,
        board: usize,
        generation: u64,
        follows: Option<u64>,
        scene: Scene,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let maker = &mut self.makers[board];
        maker.aim(scene);
        maker.first_generation = session.origin().generation();
        session.pause_checkpoints(maker.remembers() || scene.memory().is_none());
        // A pane that remembers the last frame need see no more than what is still to come.
        let earliest = match (follows.filter(|_| maker.remembers()), scene.memory()) {
            (Some(last), Some(memory)) if memory.needs_each => {
                session.generation().max(last.saturating_add(1))
            }
            (Some(_), _) => generation,
            (None, _) => {
                maker.forget();
                maker.first_generation
            }
        };
        let mut was_on_gpu = false;
        let mut go_to = |session: &mut Session, generation: u64| {
            progress.check()?;
            session.seek(generation, progress)?;
            was_on_gpu |= session.board().engine() == EngineKind::Gpu;
            steady_engine(session);
            Ok::<(), BoardError>(())
        };
        for is_drawing in [false, true] {
            for pane in maker.panes() {
                let memory = scene.memory().filter(|_| is_drawing != maker.remembers());
                for earlier in memory.iter().flat_map(|past| past.before(generation, earliest)) {
                    go_to(session, earlier)?;
                    maker.observe(pane, session.board_mut())?;
                }
                go_to(session, generation)?;
                session.compare_futures()?;
                match is_drawing {
                    true => maker.draw_pane(pane, session.board_mut())?,
                    false => maker.meter(pane, session.board_mut())?,
                }
            }
            if !is_drawing {
                let seconds = follows.map_or(f32::INFINITY, |_| 1.0 / self.frame_rate as f32);
                maker.expose(generation, seconds);
            }
        }
        if was_on_gpu {
            session.board_mut().prefer_engine(EngineKind::Gpu);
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

fn print(
    renderer: &mut Option<AnnotationRenderer>,
    session: &mut Session,
    scene: Scene,
    annotations: &Annotations,
    picture: (&mut [u8], Pixels),
) -> Result<(), BoardError> {
    let status = Status::seen(session, annotations.marked(&scene, session.board().rule()))?;
    let renderer = match renderer {
        Some(renderer) => renderer,
        none => none.insert(AnnotationRenderer::new(session.board().context().gpu()?)?),
    };
    Ok(renderer.print(annotations, &status, scene, picture)?)
}

/// The engines' pictures differ slightly, and which has the board depends on timing. So a frame is
/// drawn by the one that suits the origin, unless that has no room or reach for the cells.
fn steady_engine(session: &mut Session) {
    if session.board().can_leap() && session.board().context().engine().is_none() {
        let kind = EngineKind::ranked_for(session.origin().start.as_source())[0];
        session.board_mut().prefer_engine(kind);
    }
}
