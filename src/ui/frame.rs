//! What every card is given while one frame is laid out.

use super::thumbnails::PreviewTextures;
use crate::viewer::{Command, PreviewRequest, PreviewSubject, Settings, Viewer};
use egui::{Rect, TextureId, Ui, Vec2};

const PREVIEW_FRAMES_PER_SECOND: f64 = 12.0;

/// The state that a card reads, and the queue for the commands that it sends.
pub(super) struct Frame<'a> {
    pub viewer: &'a Viewer,
    pub commands: Vec<Command>,
    /// Widgets edit this copy of the settings. A changed copy is sent as a command.
    pub settings: Settings,
    pub previews: &'a mut PreviewTextures,
    /// True from when a panel opens until its text field has taken the focus.
    pub wants_focus: &'a mut bool,
}

impl Frame<'_> {
    pub fn send(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }

    /// Returns the preview for the next widget of this size, or the reason that it failed. A
    /// missing preview is requested. The preview is animated while the pointer is over it.
    pub fn preview(
        &mut self,
        ui: &Ui,
        size: Vec2,
        key: &str,
        of: impl FnOnce() -> PreviewSubject,
    ) -> Result<Option<TextureId>, String> {
        let is_hovered = ui.rect_contains_pointer(Rect::from_min_size(ui.cursor().min, size));
        let ctx = ui.ctx();
        let found = self.viewer.previews.found.lock();
        let still = found.stills.get(key).cloned().transpose()?;
        let animation = if is_hovered { found.animations.get(key).cloned() } else { None };
        drop(found);
        let is_missing = still.is_none() || (is_hovered && animation.is_none());
        if is_missing && !self.viewer.previews.is_drawing() {
            let request =
                PreviewRequest { key: key.into(), of: of(), is_animated: still.is_some() };
            self.send(Command::Preview(request));
        }
        let Some(frames) = animation.and_then(Result::ok).or(still) else {
            return Ok(None);
        };
        if frames.len() > 1 {
            ctx.request_repaint_after_secs(1.0 / PREVIEW_FRAMES_PER_SECOND as f32);
        }
        let index =
            (ctx.input(|input| input.time) * PREVIEW_FRAMES_PER_SECOND) as usize % frames.len();
        Ok(Some(self.previews.textures_of(ui, frames, self.viewer.palette())[index].id()))
    }
}
