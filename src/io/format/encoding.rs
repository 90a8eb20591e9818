//! The layers around a pattern's text: gzip, UTF-16, and signatures of files that hold no text.

use super::budget::Budget;
use super::{ReadError, teem};
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};

const GZIP: &[u8] = b"\x1f\x8b";

const FOREIGN_SIGNATURES: [(&[u8], &str); 12] = [
    (b"PK\x03\x04", "a zip archive (unpack it first)"),
    (b"PK\x05\x06", "an empty zip archive"),
    (b"7z\xbc\xaf", "a 7-Zip archive (unpack it first)"),
    (b"\xfd7zXZ", "an xz archive (unpack it first)"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive (unpack it first)"),
    (GZIP, "gzip data inside gzip data (unpack it once)"),
    (b"\x89PNG", "a PNG image"),
    (b"GIF8", "a GIF image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich text document (save it as plain text)"),
    (b"\xff\xfe\0\0", "UTF-32 text (save it as UTF-8)"),
];

pub(super) type Stream<'a> = Box<dyn Read + 'a>;

pub(super) enum Content<'a> {
    Snapshot(Stream<'a>),
    /// UTF-8 or Latin-1.
    Text(Stream<'a>),
}

pub(super) fn open<'a>(
    input: impl Read + 'a,
    budget: &'a Budget,
) -> Result<Content<'a>, ReadError> {
    let (mut start, mut stream) = peek(Counted { input, budget })?;
    if start.starts_with(GZIP) {
        (start, stream) = peek(Gunzip { decoder: MultiGzDecoder::new(stream), budget })?;
    }
    if let Some((_, kind)) = FOREIGN_SIGNATURES.iter().find(|(bytes, _)| start.starts_with(bytes)) {
        return Err(ReadError::NotAPattern(kind));
    }
    let unit = match start[..] {
        _ if start.starts_with(teem::SIGNATURE) => return Ok(Content::Snapshot(stream)),
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => u16::from_be_bytes,
        _ => return Ok(Content::Text(stream)),
    };
    Ok(Content::Text(Box::new(Utf16 { stream, unit, decoded: Cursor::default() })))
}

/// The first bytes of `input`, and a stream that still starts with them.
fn peek<'a>(mut input: impl Read + 'a) -> io::Result<(Vec<u8>, Stream<'a>)> {
    let mut start = Vec::new();
    input.by_ref().take(8).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

struct Counted<'a, R> {
    input: R,
    budget: &'a Budget,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Tagging the input's own errors keeps them from being blamed on the gzip data.
        let count = self
            .input
            .read(buffer)
            .map_err(|error| io::Error::new(error.kind(), ReadError::Io(error)))?;
        self.budget.count_file_bytes(count).map_err(io::Error::other)?;
        Ok(count)
    }
}

struct Gunzip<'a> {
    decoder: MultiGzDecoder<Stream<'a>>,
    budget: &'a Budget,
}

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|error| {
            io::Error::new(error.kind(), error.downcast().unwrap_or_else(ReadError::Gzip))
        })?;
        self.budget.count_unpacked_bytes(count).map_err(io::Error::other)?;
        Ok(count)
    }
}

struct Utf16<'a> {
    stream: Stream<'a>,
    unit: fn([u8; 2]) -> u16,
    decoded: Cursor<String>,
}

impl Utf16<'_> {
    fn decode_more(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.stream.by_ref().take(1 << 16).read_to_end(&mut bytes)?;
        let ends_inside_pair =
            bytes.last_chunk().is_some_and(|&last| (self.unit)(last) >> 10 == 0x36);
        if ends_inside_pair {
            self.stream.by_ref().take(2).read_to_end(&mut bytes)?;
        }
        let (units, []) = bytes.as_chunks() else {
            return Err(io::Error::other(
                "the UTF-16 text is truncated in the middle of a character",
            ));
        };
        let characters = char::decode_utf16(units.iter().map(|&unit| (self.unit)(unit)));
        Ok(characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
    }
}

impl Read for Utf16<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.position() == self.decoded.get_ref().len() as u64 {
            self.decoded = Cursor::new(self.decode_more()?);
        }
        self.decoded.read(buffer)
    }
}
