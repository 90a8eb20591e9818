//! Limits on the time and memory that a file may cost.
//!
//! A stream's full size is known only at its end, so the memory cap alone would let a few
//! kilobytes take all of it before being refused. Each limit here is therefore a fixed allowance
//! plus a multiple of the bytes read so far: big files may cost much, and small ones may not.

use super::error::ReadError;
use super::kind::Format;
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use std::cell::Cell;

pub(super) const MIB: u64 = 1 << 20;
pub(super) const DEFAULT_MAX_BYTES: u64 = 1024 * MIB;

const TEXT_PER_FILE_BYTE: u64 = 32;
const MEMORY_PER_FILE_BYTE: u64 = 16;

/// The fixed allowances are given in eighths of the memory cap.
const TEXT_EIGHTHS: u64 = 2;
const MEMORY_EIGHTHS: u64 = 3;

/// Handling a line takes about as long as handling this many more bytes of text.
const LINE_COST: u64 = 30;

/// Tracks how large a gzip file that is being written must be, so that a [`Budget`] accepts it.
pub(crate) struct MinGzipSize {
    cell_bytes: u64,
    text_bytes: u64,
}

impl MinGzipSize {
    pub fn of(cells: &Cells, format: Format) -> Self {
        let is_tree = format == Format::Macrocell;
        let cell_bytes = if is_tree { cells.memory_bytes() } else { cells.expanded_bytes() };
        Self { cell_bytes, text_bytes: 0 }
    }

    /// Returns the smallest size that the file may have once `text` is added. That size leaves half
    /// of each fixed allowance unused.
    pub fn after_adding(&mut self, text: &[u8]) -> u64 {
        let lines = memchr::memchr_iter(b'\n', text).count() as u64;
        self.text_bytes += text.len() as u64 + LINE_COST * lines;
        let beyond = |bytes: u64, eighths| bytes.saturating_sub(DEFAULT_MAX_BYTES / 16 * eighths);
        let for_text = beyond(self.text_bytes, TEXT_EIGHTHS) / TEXT_PER_FILE_BYTE;
        for_text.max(2 * beyond(self.cell_bytes, MEMORY_EIGHTHS) / MEMORY_PER_FILE_BYTE)
    }
}

pub(crate) struct Budget {
    max_bytes: u64,
    progress: Progress,
    file_bytes: Cell<u64>,
    text_bytes: Cell<u64>,
    /// Each bit of a state is read into its own plane. Checks assume that all planes are equally
    /// large.
    planes: Cell<u64>,
}

impl Budget {
    pub fn new(max_bytes: u64, progress: &Progress) -> Self {
        let [file_bytes, text_bytes, planes] = [0, 0, 1].map(Cell::new);
        Self { max_bytes, progress: progress.clone(), file_bytes, text_bytes, planes }
    }

    pub fn count_planes(&self, planes: usize) {
        self.planes.set(planes as u64);
    }

    pub fn check_cancelled(&self) -> Result<(), ReadError> {
        Ok(self.progress.check()?)
    }

    pub fn count_file_bytes(&self, count: usize) -> Result<(), ReadError> {
        self.file_bytes.update(|bytes| bytes + count as u64);
        self.check_cancelled()
    }

    pub fn count_line(&self) {
        self.text_bytes.update(|bytes| bytes + LINE_COST);
    }

    pub fn count_unpacked_bytes(&self, count: usize) -> Result<(), ReadError> {
        self.text_bytes.update(|bytes| bytes + count as u64);
        if self.text_bytes.get() > self.allowance(TEXT_EIGHTHS, TEXT_PER_FILE_BYTE) {
            return Err(ReadError::TooLarge(format!(
                "its compressed data expands past the limit of {} MiB plus \
                 {TEXT_PER_FILE_BYTE} times its own size",
                self.allowance(TEXT_EIGHTHS, 0) / MIB
            )));
        }
        self.check_cancelled()
    }

    /// Checks a size that is known before any of it is allocated.
    pub fn check_planned(&self, bytes: u64) -> Result<(), ReadError> {
        if bytes <= self.max_bytes / self.planes.get() {
            return Ok(());
        }
        let limit = match self.max_bytes {
            small @ ..MIB => format!("{small} bytes"),
            large => format!("{} MiB", large / MIB),
        };
        Err(ReadError::TooLarge(format!("its cells need more than the memory limit of {limit}")))
    }

    /// Cells from a tree must fit as blocks, or else in HashLife, which has a third more room.
    pub fn check_tree(&self, cells: &Cells) -> Result<(), ReadError> {
        let as_tree = cells.tree().map_or(u64::MAX, |_| cells.memory_bytes() / 4 * 3);
        self.check_planned(cells.expanded_bytes().min(as_tree))
    }

    /// Says whether this much memory is at most half of what [`Self::check_growing`] allows.
    pub fn is_under_half(&self, bytes: u64) -> bool {
        2 * bytes * self.planes.get() <= self.allowance(MEMORY_EIGHTHS, MEMORY_PER_FILE_BYTE)
    }

    /// Checks memory that grows as the file is read.
    pub fn check_growing(&self, bytes: u64) -> Result<(), ReadError> {
        if bytes.saturating_mul(self.planes.get())
            <= self.allowance(MEMORY_EIGHTHS, MEMORY_PER_FILE_BYTE)
        {
            return Ok(());
        }
        Err(ReadError::TooLarge(format!(
            "it expands past the memory limit of {} MiB plus \
             {MEMORY_PER_FILE_BYTE} times its own size",
            self.allowance(MEMORY_EIGHTHS, 0) / MIB
        )))
    }

    /// A higher memory cap raises the allowances with it.
    fn allowance(&self, eighths_of_cap: u64, per_file_byte: u64) -> u64 {
        self.max_bytes.max(DEFAULT_MAX_BYTES) / 8 * eighths_of_cap
            + per_file_byte * self.file_bytes.get()
    }
}
