//! Writes frames to a file one at a time. The target is replaced only once the file is whole.

use super::error::ExportError;
use super::gif::{GifWriter, MAX_FRAME_RATE};
use super::mp4::{Mp4Writer, lacks_x264};
use crate::io::disk::AtomicFile;
use crate::io::printable::shown;
use crate::render::camera::Pixels;
use crate::render::{Palette, Scene};
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExportFormat {
    Png,
    Gif,
    Mp4,
}

impl ExportFormat {
    pub fn of(path: &Path) -> Result<Self, ExportError> {
        let extension = path.extension().map(|it| it.to_string_lossy().to_lowercase());
        match extension.as_deref() {
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            Some("mp4") => Ok(Self::Mp4),
            _ => Err(failure(path, "the name must end in .png, .gif or .mp4")),
        }
    }

    /// GIF delays are hundredths of a second, so only a rate that divides 100 is quite even.
    pub const fn default_frame_rate(self) -> u32 {
        if matches!(self, Self::Gif) { 25 } else { 30 }
    }

    /// Returns a warning if a film will fall short of what was asked.
    pub fn caveat(self, frame_rate: Option<u32>) -> Option<String> {
        match (self, frame_rate) {
            (Self::Gif, Some(rate)) if rate > MAX_FRAME_RATE => Some(format!(
                "a GIF plays at most {MAX_FRAME_RATE} frames a second, not {rate}; an .mp4 can go faster"
            )),
            (Self::Mp4, _) if lacks_x264() => Some(
                "this ffmpeg has no libx264, so the film is MPEG-4, which is larger and which \
                 browsers do not play"
                    .into(),
            ),
            _ => None,
        }
    }
}

enum Writer {
    Png(AtomicFile, Pixels),
    Gif(Box<GifWriter>),
    Mp4(Mp4Writer),
}

pub(crate) struct FrameWriter {
    path: PathBuf,
    writer: Writer,
}

fn failure(path: &Path, cause: impl Display) -> ExportError {
    ExportError::Write { path: shown(path), cause: cause.to_string() }
}

impl FrameWriter {
    pub fn create(
        path: &Path,
        medium: ExportFormat,
        scene: &Scene,
        frame_rate: u32,
    ) -> Result<Self, ExportError> {
        let writer = AtomicFile::create(path).and_then(|file| match medium {
            ExportFormat::Png => Ok(Writer::Png(file, scene.pixels)),
            ExportFormat::Gif => {
                Ok(Writer::Gif(Box::new(GifWriter::new(file, scene, frame_rate)?)))
            }
            ExportFormat::Mp4 => Mp4Writer::start(file, scene.pixels, frame_rate).map(Writer::Mp4),
        });
        Ok(Self { path: path.into(), writer: writer.map_err(|error| failure(path, error))? })
    }

    /// Sets the palette of the frames that follow, and any colours of states that are not from it.
    pub fn use_colours(&mut self, palette: &Palette, state_colours: &[[u8; 3]]) {
        if let Writer::Gif(gif) = &mut self.writer {
            gif.use_colours(palette, state_colours);
        }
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
    // The rows are streamed, or the whole compressed picture would be held in memory as well.
    let mut rows = writer.stream_writer_with_size(1 << 16)?;
    io::Write::write_all(&mut rows, rgba)?;
    rows.finish()?;
    Ok(writer.finish()?)
}
