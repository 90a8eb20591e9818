//! The grey image that a soup takes its density from, and how journals and tours store it.

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::fmt;
use std::io::Cursor;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct SoupImage {
    width: u32,
    height: u32,
    /// The brightness of each pixel, in reading order.
    pixels: Vec<u8>,
}

impl SoupImage {
    /// A larger image is reduced to this many pixels on a side, so that a recipe stays small.
    const MAX_SIDE: u32 = 1024;

    /// Takes an image that has at least one pixel. If it is too large, it is divided by the least
    /// whole factor that makes it fit, and each square of pixels gives its mean.
    pub fn reduced([width, height]: [u32; 2], brightness_at: impl Fn(u32, u32) -> u8) -> Self {
        let factor = width.max(height).div_ceil(Self::MAX_SIDE);
        let mean = |left: u32, top: u32| {
            let [columns, rows] = [left..width.min(left + factor), top..height.min(top + factor)];
            let count = (columns.len() * rows.len()) as u64;
            let square = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
            let sum: u64 = square.map(|(x, y)| u64::from(brightness_at(x, y))).sum();
            ((sum + count / 2) / count) as u8
        };
        let starts = |side: u32| (0..side).step_by(factor as usize);
        let corners = starts(height).flat_map(|top| starts(width).map(move |left| (left, top)));
        let pixels = corners.map(|(left, top)| mean(left, top)).collect();
        Self { width: width.div_ceil(factor), height: height.div_ceil(factor), pixels }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// Returns the size of a board that has the image's proportions, and `side` as its longer side.
    pub fn board_size(&self, side: u32) -> [u32; 2] {
        let longer = u64::from(self.width.max(self.height));
        self.size().map(|own| (u64::from(own) * u64::from(side)).div_ceil(longer) as u32)
    }

    pub(super) fn row(&self, y: usize) -> &[u8] {
        &self.pixels[y * self.width as usize..][..self.width as usize]
    }

    fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, self.width, self.height).write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }

    fn from_stored_text(text: &str) -> Result<Self> {
        let bytes = BASE64_STANDARD.decode(text.trim())?;
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
        let (width, height) = reader.info().size();
        let is_grey =
            reader.output_color_type() == (png::ColorType::Grayscale, png::BitDepth::Eight);
        ensure!(
            is_grey && width.max(height) <= Self::MAX_SIDE,
            "it must be an 8-bit grey PNG of at most {0}x{0} pixels",
            Self::MAX_SIDE
        );
        let mut pixels = vec![0; (width * height) as usize];
        reader.next_frame(&mut pixels)?;
        Ok(Self { width, height, pixels })
    }
}

impl Serialize for SoupImage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BASE64_STANDARD.encode(self.to_png().map_err(ser::Error::custom)?).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SoupImage {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_stored_text(&String::deserialize(deserializer)?)
            .context("the soup's image is damaged")
            .map_err(|error| de::Error::custom(format_args!("{error:#}")))
    }
}

impl fmt::Debug for SoupImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let checksum = crc32fast::hash(&self.pixels);
        write!(f, "an image of {}x{} with the checksum {checksum:08x}", self.width, self.height)
    }
}
