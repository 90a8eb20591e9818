//! Reads and writes the checksummed chunks that a `.teem` file is made of.

use crate::io::format::budget::MIB;
use crate::io::format::encoding::Stream;
use crate::io::format::error::ReadError;
use crate::io::format::output::Output;
use crc32fast::Hasher;
use std::io::{self, Read};

pub(super) const CHUNK_LIMIT: u64 = 16 * MIB;

/// Each chunk ends with a CRC-32 of the file so far, without the earlier checksums. So chunks that
/// are lost or swapped are caught too.
pub(super) struct Checksummed<S> {
    pub stream: S,
    checksum: Hasher,
}

impl<S> Checksummed<S> {
    pub fn new(stream: S) -> Self {
        Self { stream, checksum: Hasher::new() }
    }
}

impl Checksummed<Output<'_>> {
    pub fn write_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        self.stream.write_all(bytes)
    }

    pub fn write_chunk(&mut self, payload: &[u8]) -> io::Result<()> {
        self.write_bytes(&(payload.len() as u32).to_le_bytes())?;
        self.write_bytes(payload)?;
        self.stream.write_all(&self.checksum.clone().finalize().to_le_bytes())
    }
}

impl Checksummed<Stream<'_>> {
    fn read_unchecked(&mut self, bytes: &mut [u8]) -> Result<(), ReadError> {
        self.stream.read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => ReadError::CorruptSnapshot("it is truncated"),
            _ => error.into(),
        })
    }

    pub fn read_bytes(&mut self, bytes: &mut [u8]) -> Result<(), ReadError> {
        self.read_unchecked(bytes)?;
        self.checksum.update(bytes);
        Ok(())
    }

    pub fn read_u32(&mut self) -> Result<u32, ReadError> {
        let mut bytes = [0; 4];
        self.read_bytes(&mut bytes)?;
        Ok(u32::from_le_bytes(bytes))
    }

    /// Unpacks a chunk that must hold this many bytes.
    pub fn read_records(&mut self, records: &mut Vec<u8>, bytes: usize) -> Result<(), ReadError> {
        let mut chunk = Vec::new();
        self.read_chunk(&mut chunk)?;
        records.resize(bytes, 0);
        if lz4_flex::block::decompress_into(&chunk, records).ok() != Some(bytes) {
            return Err(ReadError::CorruptSnapshot("its cells do not decompress"));
        }
        Ok(())
    }

    pub fn read_chunk(&mut self, payload: &mut Vec<u8>) -> Result<(), ReadError> {
        let length = self.read_u32()?;
        if u64::from(length) > CHUNK_LIMIT {
            return Err(ReadError::CorruptSnapshot("a chunk's length is impossible"));
        }
        payload.resize(length as usize, 0);
        self.read_bytes(payload)?;
        let mut stored = [0; 4];
        self.read_unchecked(&mut stored)?;
        if u32::from_le_bytes(stored) != self.checksum.clone().finalize() {
            return Err(ReadError::CorruptSnapshot("a checksum does not match"));
        }
        Ok(())
    }
}
