//! Loads the image that a soup takes its density from.

use super::disk::open;
use super::printable::shown;
use crate::life::soup::SoupImage;
use anyhow::{Context, Result, ensure};
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageReader, Rgba};
use std::io::BufReader;
use std::path::Path;

/// A decoded image may take this many bytes, which is enough for a photograph of 170 megapixels.
const MAX_DECODED_BYTES: u64 = 512 << 20;

/// Loads a PNG, JPEG, GIF, BMP or WebP file, whatever its name ends in.
pub(crate) fn load_soup_image(path: &Path) -> Result<SoupImage> {
    let image = decode(path).with_context(|| format!("cannot use the image {}", shown(path)))?;
    Ok(SoupImage::reduced([image.width(), image.height()], |x, y| {
        brightness(image.get_pixel(x, y))
    }))
}

fn decode(path: &Path) -> Result<DynamicImage> {
    let reader = ImageReader::new(BufReader::new(open(path)?)).with_guessed_format()?;
    ensure!(reader.format().is_some(), "it is not a PNG, JPEG, GIF, BMP or WebP file");
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    ensure!(width > 0 && height > 0, "it has no pixels");
    ensure!(
        decoder.total_bytes() <= MAX_DECODED_BYTES,
        "it is too large: its {width}x{height} pixels would take more than {} MiB",
        MAX_DECODED_BYTES >> 20
    );
    // Cameras store a photograph as the sensor saw it, and say which way is up.
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Returns the luma of ITU-R BT.601. A transparent pixel counts as black.
fn brightness(Rgba(channels): Rgba<u8>) -> u8 {
    let [red, green, blue, alpha] = channels.map(u32::from);
    (((299 * red + 587 * green + 114 * blue) * alpha + 127_500) / 255_000) as u8
}
