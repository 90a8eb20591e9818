//! Writes gzip, but never compresses so well that Teem would refuse the file as a gzip bomb.

use crate::io::format::MinGzipSize;
use flate2::Compression;
use flate2::write::GzEncoder;
use std::io::{self, Write};

/// Higher levels take several times as long on a soup's RLE, and save little.
const LEVEL: Compression = Compression::new(2);

pub(super) struct GzipWriter<W> {
    output: W,
    size: MinGzipSize,
    written: u64,
    level: Compression,
    encoder: GzEncoder<Vec<u8>>,
}

impl<W: Write> GzipWriter<W> {
    pub fn new(output: W, size: MinGzipSize) -> Self {
        Self { output, size, written: 0, level: LEVEL, encoder: GzEncoder::new(Vec::new(), LEVEL) }
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.encoder.try_finish()?;
        self.write_pending()
    }

    fn write_pending(&mut self) -> io::Result<()> {
        let packed = std::mem::take(self.encoder.get_mut());
        self.written += packed.len() as u64;
        self.output.write_all(&packed)
    }
}

impl<W: Write> Write for GzipWriter<W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let is_too_small = self.written < self.size.after_adding(text);
        let level = if is_too_small { Compression::none() } else { LEVEL };
        if level != self.level {
            // A gzip file may have several members, each with its own level.
            self.finish()?;
            self.level = level;
            self.encoder = GzEncoder::new(Vec::new(), level);
        }
        self.encoder.write_all(text)?;
        self.write_pending().map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.encoder.flush()?;
        self.write_pending()?;
        self.output.flush()
    }
}
