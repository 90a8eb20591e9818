//! Reads a PNG in two colours, with one pixel for each cell. The darker colour is alive.

use super::budget::Budget;
use super::error::ReadError;
use super::raster::Raster;
use crate::life::pattern::{BlockPos, Pattern};
use png::{BitDepth, Decoder, DecodingError, Transformations};
use std::io::Cursor;

pub(super) const SIGNATURE: &[u8] = b"\x89PNG";

/// Red, green, blue and alpha, each from 0 to 65,535.
#[derive(Clone, Copy, PartialEq)]
struct Colour([u16; 4]);

impl Colour {
    /// Every pixel that cannot be seen has this colour, whatever its other channels hold.
    const CLEAR: Self = Self([0; 4]);

    fn of(pixel: &[u8], is_deep: bool) -> Self {
        let step = 1 + usize::from(is_deep);
        let channel = |index: usize| {
            u16::from_be_bytes([pixel[index * step], pixel[index * step + step - 1]])
        };
        let channels = pixel.len() / step;
        let [red, green, blue] =
            if channels < 3 { [channel(0); 3] } else { [0, 1, 2].map(channel) };
        let alpha = if channels.is_multiple_of(2) { channel(channels - 1) } else { u16::MAX };
        if alpha == 0 { Self::CLEAR } else { Self([red, green, blue, alpha]) }
    }

    /// Returns 0 for black and 1 for white. What is clear counts as lighter than any colour.
    fn lightness(self) -> f64 {
        let [red, green, blue, alpha] = self.0.map(|channel| f64::from(channel) / 65535.0);
        (0.2126 * red + 0.7152 * green + 0.0722 * blue) * alpha + 1.01 * (1.0 - alpha)
    }
}

fn damaged(error: DecodingError) -> ReadError {
    ReadError::DamagedPng(error.to_string())
}

pub(super) fn read(bytes: Vec<u8>, budget: &Budget) -> Result<Pattern, ReadError> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().is_animated() {
        return Err(ReadError::NotAPattern("an animated PNG"));
    }
    let (width, height) = reader.info().size();
    // The raster marks the pixels that differ from the first.
    let mut raster = Raster::new(width.into(), height.into(), budget)?;
    budget.count_unpacked_bytes(width as usize * height as usize)?;
    let (channels, depth) = reader.output_color_type();
    let is_deep = depth == BitDepth::Sixteen;
    let mut first: Option<Colour> = None;
    let mut second: Option<Colour> = None;
    let mut add = |pixels: &[u8]| {
        budget.check_cancelled()?;
        pixels.chunks_exact(channels.samples() << u8::from(is_deep)).try_for_each(|pixel| {
            let colour = Colour::of(pixel, is_deep);
            let differs = colour != *first.get_or_insert(colour);
            if differs && colour != *second.get_or_insert(colour) {
                return Err(ReadError::Photograph("a PNG with more than two colours"));
            }
            raster.push(differs.into())
        })
    };
    if reader.info().interlaced {
        // The rows of such a file come out of order, so all of it must be in memory.
        let length = reader.output_buffer_size().unwrap_or(usize::MAX);
        budget.check_growing(length as u64)?;
        let mut pixels = vec![0; length];
        reader.next_frame(&mut pixels).map_err(damaged)?;
        add(&pixels)?;
    } else {
        while let Some(row) = reader.next_row().map_err(damaged)? {
            add(row.data())?;
        }
    }
    reader.finish().map_err(damaged)?;
    let rect = raster.rect;
    let mut cells = raster.finish()?;
    if first.is_some_and(|first| first.lightness() < second.map_or(0.5, Colour::lightness)) {
        budget.check_growing(BlockPos::bytes_covering(rect))?;
        cells = cells.inverted_in(rect);
    }
    Ok(Pattern { cells, movable_box: Some(rect), ..Pattern::default() })
}
