//! The layers around a pattern's text: gzip, zip, UTF-16, and signatures of files that hold no text.

use super::budget::Budget;
use super::error::ReadError;
use super::{npy, picture};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};

const GZIP: &[u8] = b"\x1f\x8b";

const ZIP: &[u8] = b"PK\x03\x04";

pub(super) const SNAPSHOT_SIGNATURE: &[u8] = b"\x89TEEM\r\n\x1a";

const FOREIGN_SIGNATURES: [(&[u8], &str); 9] = [
    (ZIP, "a zip archive inside packed data (unpack it once)"),
    (b"PK\x05\x06", "an empty zip archive"),
    (b"7z\xbc\xaf", "a 7-Zip archive (unpack it first)"),
    (b"\xfd7zXZ", "an xz archive (unpack it first)"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive (unpack it first)"),
    (GZIP, "gzip data inside gzip data (unpack it once)"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich text document (save it as plain text)"),
    (b"\xff\xfe\0\0", "UTF-32 text (save it as UTF-8)"),
];

const PHOTOGRAPH_SIGNATURES: [(&[u8], &str); 2] =
    [(b"GIF8", "a GIF image"), (b"\xff\xd8\xff", "a JPEG image")];

pub(super) type Stream<'a> = Box<dyn Read + 'a>;

pub(super) enum Content<'a> {
    Snapshot(Stream<'a>),
    Archive(Stream<'a>),
    Array(Stream<'a>),
    Picture(Stream<'a>),
    /// The stream gives valid UTF-8.
    Text(Stream<'a>),
}

pub(super) fn open<'a>(
    input: impl Read + 'a,
    budget: &'a Budget,
) -> Result<Content<'a>, ReadError> {
    match peek(CountingReader { input, budget })? {
        (start, stream) if start.starts_with(ZIP) => Ok(Content::Archive(stream)),
        (_, stream) => open_single(stream, budget),
    }
}

/// Opens a file that is not an archive. Its bytes must already be counted against the budget.
pub(super) fn open_single<'a>(
    input: Stream<'a>,
    budget: &'a Budget,
) -> Result<Content<'a>, ReadError> {
    let (mut start, mut stream) = peek(input)?;
    if start.starts_with(GZIP) {
        let decoder = MultiGzDecoder::new(stream);
        (start, stream) = peek(Decompressor { decoder, budget, wrap_error: ReadError::Gzip })?;
    }
    if let Some((_, kind)) = FOREIGN_SIGNATURES.iter().find(|(bytes, _)| start.starts_with(bytes)) {
        return Err(ReadError::NotAPattern(kind));
    }
    if let Some((_, kind)) =
        PHOTOGRAPH_SIGNATURES.iter().find(|(bytes, _)| start.starts_with(bytes))
    {
        return Err(ReadError::Photograph(kind));
    }
    Ok(if start.starts_with(SNAPSHOT_SIGNATURE) {
        Content::Snapshot(stream)
    } else if start.starts_with(npy::SIGNATURE) {
        Content::Array(stream)
    } else if start.starts_with(picture::SIGNATURE) {
        Content::Picture(stream)
    } else {
        Content::Text(Box::new(decoded(stream)))
    })
}

/// Reads all of a stream, for a decoder that must seek in it.
pub(super) fn read_whole(mut input: Stream, budget: &Budget) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    while input.by_ref().take(1 << 20).read_to_end(&mut bytes)? > 0 {
        budget.check_planned(bytes.len() as u64)?;
    }
    Ok(bytes)
}

/// Decodes UTF-8, or the UTF-16 that a byte order mark announces. Invalid bytes become U+FFFD, so
/// a comment in another encoding does not stop the cells from loading.
fn decoded(input: impl Read) -> impl Read {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).strip_bom(true).build(input)
}

/// Returns the first bytes of `input`, and a stream that still starts with them.
fn peek<'a>(mut input: impl Read + 'a) -> io::Result<(Vec<u8>, Stream<'a>)> {
    let mut start = Vec::new();
    input.by_ref().take(8).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

struct CountingReader<'a, R> {
    input: R,
    budget: &'a Budget,
}

impl<R: Read> Read for CountingReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Wrapping the input's own errors keeps them from being reported as damaged gzip data.
        let count = self
            .input
            .read(buffer)
            .map_err(|error| io::Error::new(error.kind(), ReadError::Io(error)))?;
        self.budget.count_file_bytes(count).map_err(io::Error::other)?;
        Ok(count)
    }
}

pub(super) struct Decompressor<'a, R> {
    pub decoder: R,
    pub budget: &'a Budget,
    pub wrap_error: fn(io::Error) -> ReadError,
}

impl<R: Read> Read for Decompressor<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|error| {
            io::Error::new(error.kind(), error.downcast().unwrap_or_else(self.wrap_error))
        })?;
        self.budget.count_unpacked_bytes(count).map_err(io::Error::other)?;
        Ok(count)
    }
}
