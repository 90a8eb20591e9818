//! Thumbnails for the browser, made on a thread of their own as rows come into view.

use super::thumbnail;
use crate::engine::Board;
use crate::gpu::Gpu;
use crate::io::format::ReadOptions;
use crate::life::geometry::CellRect;
use crate::life::progress::Progress;
use crate::viewer::Source;
use anyhow::Result;
use egui::{ColorImage, Context, TextureHandle};
use rustc_hash::FxHashMap;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

const PIXELS: i64 = 64;
const ANIMATION_FRAMES: usize = 60;
const FRAMES_PER_SECOND: f64 = 12.0;

/// Larger patterns are not worth the wait for a thumbnail.
const LARGEST_PATTERN: u64 = 16 << 20;
const LARGEST_ANIMATED: u64 = 200_000;

const MOST_CACHED: usize = 300;

/// A still for each row, and the frames of the row under the pointer.
#[derive(Default)]
pub(super) struct Previews {
    stills: FxHashMap<String, Result<TextureHandle, String>>,
    animation: Option<(String, Vec<TextureHandle>)>,
    /// One at a time, so that scrolling past rows leaves no queue.
    drawing: Option<Drawing>,
}

struct Drawing {
    key: String,
    is_animation: bool,
    frames: Receiver<Result<Vec<ColorImage>>>,
}

impl Previews {
    /// The picture to show now, or why there is none.
    pub fn get(
        &mut self,
        ctx: &Context,
        gpu: &Gpu,
        key: &str,
        source: &Source,
        is_hovered: bool,
    ) -> Result<Option<egui::TextureId>, String> {
        self.collect(ctx);
        let Some(still) = self.stills.get(key) else {
            self.start(ctx, key, source, None);
            return Ok(None);
        };
        let still = still.clone()?.id();
        match &self.animation {
            _ if !is_hovered => {}
            Some((animated, frames)) if animated == key && frames.is_empty() => {}
            Some((animated, frames)) if animated == key => {
                ctx.request_repaint_after_secs(1.0 / FRAMES_PER_SECOND as f32);
                return Ok(Some(
                    frames[(ctx.input(|input| input.time) * FRAMES_PER_SECOND) as usize
                        % frames.len()]
                    .id(),
                ));
            }
            _ => self.start(ctx, key, source, Some(gpu.clone())),
        }
        Ok(Some(still))
    }

    fn start(&mut self, ctx: &Context, key: &str, source: &Source, animate_on: Option<Gpu>) {
        if self.drawing.is_none() {
            let (sender, frames) = channel();
            self.drawing =
                Some(Drawing { key: key.into(), is_animation: animate_on.is_some(), frames });
            let (ctx, source) = (ctx.clone(), source.clone());
            std::thread::spawn(move || {
                drop(sender.send(draw(&source, animate_on.as_ref())));
                ctx.request_repaint();
            });
        }
    }

    fn collect(&mut self, ctx: &Context) {
        let frames = match self.drawing.as_ref().map(|drawing| drawing.frames.try_recv()) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(received) => received.map_err(Into::into).and_then(|frames| frames),
        };
        let Some(Drawing { key, is_animation, .. }) = self.drawing.take() else { return };
        let frames = frames.map(|frames| {
            Vec::from_iter(frames.into_iter().map(|frame| thumbnail::upload(ctx, frame)))
        });
        // The rows above this one may be waiting their turn.
        ctx.request_repaint();
        if is_animation {
            self.animation = Some((key, frames.unwrap_or_default()));
        } else {
            if self.stills.len() == MOST_CACHED {
                self.stills.clear();
            }
            self.stills.insert(
                key,
                frames.map(|mut frames| frames.remove(0)).map_err(|error| format!("{error:#}")),
            );
        }
    }
}

fn draw(source: &Source, animate_on: Option<&Gpu>) -> Result<Vec<ColorImage>> {
    let pattern = source.read(
        ReadOptions { max_bytes: LARGEST_PATTERN, ..ReadOptions::default() },
        &Progress::default(),
    )?;
    let mut generations = vec![pattern.cells.clone()];
    if let Some(gpu) = animate_on.filter(|_| pattern.cells.population() <= LARGEST_ANIMATED) {
        let mut board = Board::new(gpu, &pattern)?;
        for _ in 1..ANIMATION_FRAMES {
            board.step(1)?;
            generations.push(board.read_pattern()?.cells);
        }
    }
    let frame = thumbnail::square_around(
        generations.iter().filter_map(|cells| cells.bounds()).reduce(CellRect::union),
    );
    Ok(generations.iter().map(|cells| thumbnail::draw(cells, frame, PIXELS)).collect())
}
