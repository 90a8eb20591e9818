//! Thumbnails as textures.

use crate::render::{Palette, Thumbnail, state_colours};
use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};

/// `ink` is for a rule with two states.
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
