//! Small pictures of patterns, white on clear, for the overlay to tint.

use crate::life::geometry::CellRect;
use crate::life::pattern::Cells;
use egui::{Color32, ColorImage, Context, Rect, TextureHandle, TextureOptions, pos2};

/// The texture coordinates of a whole picture.
pub(super) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// The square around `bounds`, so large that a block does not fill it.
pub(super) fn square_around(bounds: Option<CellRect>) -> CellRect {
    let bounds = bounds.unwrap_or(CellRect::centred(1, 1));
    let side = bounds.width.max(bounds.height).max(6);
    CellRect::new(
        bounds.x - (side - bounds.width) / 2,
        bounds.y - (side - bounds.height) / 2,
        side,
        side,
    )
}

/// Draws `frame` with a pixel for each cell, or for as many as keep its sides within `most_pixels`.
pub(super) fn draw(cells: &Cells, frame: CellRect, most_pixels: i64) -> ColorImage {
    let cells_per_pixel = (frame.width.max(frame.height) - 1) / most_pixels + 1;
    let size = [frame.width, frame.height].map(|side| ((side - 1) / cells_per_pixel + 1) as usize);
    let mut counts = vec![0u32; size[0] * size[1]];
    for cell in cells.iter().filter(|&cell| frame.contains(cell)) {
        counts[((cell.y - frame.y) / cells_per_pixel) as usize * size[0]
            + ((cell.x - frame.x) / cells_per_pixel) as usize] += 1;
    }
    let area = (cells_per_pixel as f32).powi(2);
    let shade = |count: u32| match count {
        0 => Color32::TRANSPARENT,
        _ => Color32::WHITE.gamma_multiply((count as f32 / area).sqrt().mul_add(0.7, 0.3)),
    };
    ColorImage::new(size, counts.into_iter().map(shade).collect())
}

pub(super) fn upload(ctx: &Context, image: ColorImage) -> TextureHandle {
    ctx.load_texture(
        "thumbnail",
        image,
        TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR },
    )
}
