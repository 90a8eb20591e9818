//! Uploads thumbnails to egui as textures.

use crate::film::Picture;
use crate::render::{Palette, Thumbnail, state_colours};
use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions, Ui};
use std::sync::Arc;

/// Uploads a thumbnail. `ink` colours the live cells if the rule has only two states.
pub(super) fn upload(
    ctx: &Context,
    thumbnail: &Thumbnail,
    palette: &Palette,
    ink: Color32,
) -> TextureHandle {
    let colours = (thumbnail.rule.states() > 2).then(|| state_colours(&thumbnail.rule, palette));
    let pixel = |(&shade, &state): (&u8, &u8)| {
        let own = colours.as_ref().and_then(|it| it.get(usize::from(state).checked_sub(1)?));
        own.map_or(ink, |&[red, green, blue]| Color32::from_rgb(red, green, blue))
            .gamma_multiply_u8(shade)
    };
    let pixels = thumbnail.shades.iter().zip(&thumbnail.states).map(pixel).collect();
    let options =
        TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
    ctx.load_texture("thumbnail", ColorImage::new(thumbnail.size, pixels), options)
}

pub(crate) fn picture_image(Picture { pixels, rgba }: &Picture) -> ColorImage {
    ColorImage::from_rgba_premultiplied([pixels.width as usize, pixels.height as usize], rgba)
}

/// The textures of the previews that the viewer still holds.
#[derive(Default)]
pub(super) struct PreviewTextures {
    uploaded: Vec<Uploaded>,
}

struct Uploaded {
    frames: Arc<[Thumbnail]>,
    palette: &'static Palette,
    textures: Vec<TextureHandle>,
}

impl PreviewTextures {
    /// Returns a texture for each of `frames`, and uploads them on first use.
    pub fn textures_of(
        &mut self,
        ui: &Ui,
        frames: Arc<[Thumbnail]>,
        palette: &'static Palette,
    ) -> &[TextureHandle] {
        self.uploaded.retain(|it| Arc::strong_count(&it.frames) > 1 && it.palette == palette);
        if let Some(index) = self.uploaded.iter().position(|it| Arc::ptr_eq(&it.frames, &frames)) {
            return &self.uploaded[index].textures;
        }
        let ink = ui.visuals().hyperlink_color;
        let textures = frames.iter().map(|frame| upload(ui.ctx(), frame, palette, ink)).collect();
        &self.uploaded.push_mut(Uploaded { frames, palette, textures }).textures
    }
}
