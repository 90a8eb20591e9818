//! Thumbnails as textures, white on clear, for the overlay to tint.

use crate::render::Thumbnail;
use egui::{Color32, ColorImage, Context, Rect, TextureHandle, TextureOptions, pos2};

/// The texture coordinates of a whole picture.
pub(super) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub(super) fn upload(ctx: &Context, thumbnail: &Thumbnail) -> TextureHandle {
    let pixels = thumbnail.shades.iter().map(|&shade| Color32::from_white_alpha(shade)).collect();
    let options =
        TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
    ctx.load_texture("thumbnail", ColorImage::new(thumbnail.size, pixels), options)
}
