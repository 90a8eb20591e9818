//! A file that takes frames one at a time, and replaces its target only once it is whole.

use super::ExportError;
use super::gif::GifWriter;
use super::mp4::Mp4Writer;
use crate::io::files::{AtomicFile, shown};
use crate::render::Scene;
use crate::render::camera::Pixels;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Png,
    Gif,
    Mp4,
}

impl Medium {
    pub fn of(path: &Path) -> Result<Self, ExportError> {
        match path
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            Some("mp4") => Ok(Self::Mp4),
            _ => Err(failure(path, "the name must end in .png, .gif or .mp4")),
        }
    }

    /// GIF delays are hundredths of a second, so only a rate that divides 100 is quite even.
    pub const fn usual_frame_rate(self) -> u32 {
        if matches!(self, Self::Gif) { 25 } else { 30 }
    }
}

enum Writer {
    Png(AtomicFile, Pixels),
    Gif(Box<GifWriter>),
    Mp4(Mp4Writer),
}

pub(crate) struct Reel {
    path: PathBuf,
    writer: Writer,
}

fn failure(path: &Path, cause: impl Display) -> ExportError {
    ExportError::Write { path: shown(path), cause: cause.to_string() }
}

impl Reel {
    pub fn create(
        path: &Path,
        medium: Medium,
        scene: &Scene,
        frame_rate: u32,
    ) -> Result<Self, ExportError> {
        let writer = AtomicFile::create(path).and_then(|file| match medium {
            Medium::Png => Ok(Writer::Png(file, scene.pixels)),
            Medium::Gif => Ok(Writer::Gif(Box::new(GifWriter::new(file, scene, frame_rate)?))),
            Medium::Mp4 => Mp4Writer::start(file, scene.pixels, frame_rate).map(Writer::Mp4),
        });
        Ok(Self { path: path.into(), writer: writer.map_err(|error| failure(path, error))? })
    }

    /// A PNG takes exactly one frame.
    pub fn add(&mut self, rgba: &[u8]) -> Result<(), ExportError> {
        match &mut self.writer {
            Writer::Png(file, pixels) => write_png(file, *pixels, rgba),
            Writer::Gif(gif) => gif.add(rgba),
            Writer::Mp4(mp4) => mp4.add(rgba),
        }
        .map_err(|error| failure(&self.path, error))
    }

    pub fn finish(self) -> Result<(), ExportError> {
        match self.writer {
            Writer::Png(file, _) => file.commit(),
            Writer::Gif(gif) => gif.finish(),
            Writer::Mp4(mp4) => mp4.finish(),
        }
        .map_err(|error| failure(&self.path, error))
    }
}

fn write_png(file: &mut AtomicFile, pixels: Pixels, rgba: &[u8]) -> io::Result<()> {
    let mut encoder = png::Encoder::new(file, pixels.width, pixels.height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}
