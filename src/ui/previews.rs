//! Asks for the browser's previews as rows come into view, and keeps them as textures.

use super::{Frame, thumbnail};
use crate::render::Thumbnail;
use crate::viewer::{Command, PreviewRequest, Source};
use egui::{Context, TextureHandle, TextureId};
use std::sync::Arc;

const FRAMES_PER_SECOND: f64 = 12.0;

#[derive(Default)]
pub(super) struct Previews(Vec<(Arc<[Thumbnail]>, Vec<TextureHandle>)>);

impl Previews {
    /// The picture to show now, or why there is none.
    pub fn get(
        &mut self,
        ctx: &Context,
        frame: &mut Frame<'_>,
        key: &str,
        source: &Source,
        is_hovered: bool,
    ) -> Result<Option<TextureId>, String> {
        let shelf = &frame.viewer.shelf;
        let still = shelf.stills.get(key).cloned().transpose()?;
        let animation =
            shelf.animation.as_ref().filter(|(animated, _)| is_hovered && animated == key);
        if !shelf.is_drawing() && (still.is_none() || (is_hovered && animation.is_none())) {
            let (key, source) = (key.into(), source.clone());
            frame.send(Command::Preview(PreviewRequest {
                key,
                source,
                is_animated: still.is_some(),
            }));
        }
        let Some(frames) = animation.and_then(|(_, frames)| frames.clone().ok()).or(still) else {
            return Ok(None);
        };
        if frames.len() > 1 {
            ctx.request_repaint_after_secs(1.0 / FRAMES_PER_SECOND as f32);
        }
        let index = (ctx.input(|input| input.time) * FRAMES_PER_SECOND) as usize % frames.len();
        Ok(Some(self.textures_of(ctx, frames)[index].id()))
    }

    fn textures_of(&mut self, ctx: &Context, frames: Arc<[Thumbnail]>) -> &[TextureHandle] {
        self.0.retain(|(held, _)| Arc::strong_count(held) > 1);
        let known = self.0.iter().position(|(held, _)| Arc::ptr_eq(held, &frames));
        let index = known.unwrap_or_else(|| {
            let textures = frames.iter().map(|frame| thumbnail::upload(ctx, frame)).collect();
            self.0.push((frames, textures));
            self.0.len() - 1
        });
        &self.0[index].1
    }
}
