//! Asks for previews as they come into view, and keeps them as textures.

use super::{Frame, thumbnail};
use crate::render::{Palette, Thumbnail};
use crate::viewer::{Command, PreviewRequest, Previewed};
use egui::{Rect, TextureHandle, TextureId, Ui, Vec2};
use std::sync::Arc;

const FRAMES_PER_SECOND: f64 = 12.0;

#[derive(Default)]
pub(super) struct Previews {
    held: Vec<(Arc<[Thumbnail]>, Vec<TextureHandle>)>,
    /// That they were coloured in.
    palette: Option<&'static Palette>,
}

impl Frame<'_> {
    /// The picture for what is about to be laid out at this size, or why there is none. It moves
    /// while it is pointed at.
    pub(super) fn preview(
        &mut self,
        ui: &Ui,
        size: Vec2,
        key: &str,
        of: impl FnOnce() -> Previewed,
    ) -> Result<Option<TextureId>, String> {
        let is_hovered = ui.rect_contains_pointer(Rect::from_min_size(ui.cursor().min, size));
        let (shelf, ctx) = (&self.viewer.shelf, ui.ctx());
        let still = shelf.stills.get(key).cloned().transpose()?;
        let animation =
            shelf.animation.as_ref().filter(|(animated, _)| is_hovered && animated == key);
        if !shelf.is_drawing() && (still.is_none() || (is_hovered && animation.is_none())) {
            let request =
                PreviewRequest { key: key.into(), of: of(), is_animated: still.is_some() };
            self.send(Command::Preview(request));
        }
        let Some(frames) = animation.and_then(|(_, frames)| frames.clone().ok()).or(still) else {
            return Ok(None);
        };
        if frames.len() > 1 {
            ctx.request_repaint_after_secs(1.0 / FRAMES_PER_SECOND as f32);
        }
        let index = (ctx.input(|input| input.time) * FRAMES_PER_SECOND) as usize % frames.len();
        Ok(Some(self.previews.textures_of(ui, frames, self.viewer.palette())[index].id()))
    }
}

impl Previews {
    pub fn textures_of(
        &mut self,
        ui: &Ui,
        frames: Arc<[Thumbnail]>,
        palette: &'static Palette,
    ) -> &[TextureHandle] {
        let is_recoloured = self.palette.replace(palette) != Some(palette);
        self.held.retain(|(held, _)| Arc::strong_count(held) > 1 && !is_recoloured);
        let known = self.held.iter().position(|(held, _)| Arc::ptr_eq(held, &frames));
        let index = known.unwrap_or_else(|| {
            let textures = frames
                .iter()
                .map(|frame| {
                    thumbnail::upload(ui.ctx(), frame, palette, ui.visuals().hyperlink_color)
                })
                .collect();
            self.held.push((frames, textures));
            self.held.len() - 1
        });
        &self.held[index].1
    }
}
