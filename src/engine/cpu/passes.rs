//! Runs passes over the awake tiles, on as many threads as are worth using.
//!
//! A tile stays awake only if a cell changed within its halo. Otherwise the next pass would read the
//! same window, and so write the same cells. That holds only while passes are all alike, so a change
//! of length or of rule wakes every tile.
//!
//! A pass writes only the back buffer. So it can be spread over several slices of time, or be
//! discarded, or be left finished but not yet *adopted* for the activity view to look at.

use super::bits::SlotSet;
use super::kernel::sums::SumKernel;
use super::kernel::{Kernel, KernelWork, Logic, Scratch};
use super::layout::{HALO, Reach, Rows, beside};
use super::ranged;
use super::tiles::Tiles;
use super::window::{PassInput, PassSpec};
use crate::engine::error::BoardError;
use crate::engine::tile_grid::TilePos;
use crate::life::geometry::CellRect;
use fearless_simd::Simd;
use parking_lot::Mutex;
use rayon::prelude::*;

/// Fewer awake tiles than this are done before another thread could start on them.
pub(super) const MIN_SHARED_TILES: usize = 128;

/// A slice of a pass has at most this many awake tiles for each thread, which is a few milliseconds
/// of work under the slowest rules.
const TILES_PER_SLICE: usize = 8192;

/// Under a wide neighbourhood, a slice makes about this many reads from tables on each thread.
const READS_PER_SLICE: usize = 1 << 25;

/// Work is cut into this many jobs for each thread, so that one that finishes early can take more.
const JOBS_PER_THREAD: usize = 8;

/// Empty tiles are freed only after this many passes, because one is often needed again at once.
const PASSES_PER_SWEEP: u32 = 64;

pub(super) struct Passes {
    /// The pass for which the sleeping tiles are known to stay as they are.
    last: Option<PassSpec>,
    /// Where a pass that has been begun goes on: a word of the awake set, or else one of `rectangles`.
    next_word: Option<usize>,
    /// Under a wide neighbourhood, these are what the pass computes.
    rectangles: Vec<CellRect>,
    /// One for each thread.
    workers: Vec<Mutex<Worker>>,
    /// The missing tiles that the last pass came within reach of.
    wanted: Vec<TilePos>,
    /// Whether tiles within reach of a live cell may be missing, apart from `wanted`.
    may_lack_tiles: bool,
    ran_since_sweep: SlotSet,
    passes_since_sweep: u32,
}

/// What one thread writes during a pass. Each has its own cache lines, so waking needs no atomics.
#[repr(align(128))]
struct Worker {
    woken: SlotSet,
    wanted: Vec<TilePos>,
    scratch: Scratch,
}

impl Passes {
    pub fn new(kernel: &Kernel, threads: usize) -> Self {
        let worker =
            |_| Worker { woken: SlotSet::default(), wanted: Vec::new(), scratch: kernel.scratch() };
        Self {
            last: None,
            next_word: None,
            rectangles: Vec::new(),
            workers: (0..threads).map(worker).map(Mutex::new).collect(),
            wanted: Vec::new(),
            may_lack_tiles: true,
            ran_since_sweep: SlotSet::default(),
            passes_since_sweep: 0,
        }
    }

    /// Returns the pass that has been begun and not yet adopted.
    pub fn begun(&self) -> Option<PassSpec> {
        self.next_word.and(self.last)
    }

    /// Forgets a pass that has been begun, which must be done before the tiles are edited.
    pub fn discard(&mut self) {
        if self.next_word.take().is_some() {
            for worker in &mut self.workers {
                worker.get_mut().woken.clear();
                worker.get_mut().wanted.clear();
            }
        }
    }

    /// Says whether a tile is sure to stay as it is through `spec`, without running it.
    pub fn sleeps_through(&self, tiles: &Tiles, slot: usize, spec: PassSpec) -> bool {
        self.last == Some(spec) && !tiles.awake.contains(slot)
    }

    /// Returns the tiles that will be awake once a finished pass is adopted.
    pub fn woken(&self) -> SlotSet {
        let mut woken = self.workers[0].lock().woken.clone();
        for worker in &self.workers[1..] {
            woken.add(&worker.lock().woken);
        }
        woken
    }

    /// Runs one slice of a pass, and says whether the pass is finished. Unless `is_shared` is set,
    /// it keeps to the calling thread.
    pub fn work(
        &mut self,
        tiles: &mut Tiles,
        kernel: &Kernel,
        spec: PassSpec,
        is_shared: bool,
    ) -> Result<bool, BoardError> {
        let threads = if is_shared { self.workers.len() } else { 1 };
        let is_new = self.last != Some(spec) || self.next_word.is_none();
        if let Some(sums) = kernel.sums(spec.parity) {
            if is_new {
                self.begin_rectangles(tiles, sums, spec)?;
            }
            return Ok(self.work_on_rectangles(tiles, kernel, sums, threads));
        } else if is_new {
            self.begin(tiles, spec)?;
        }
        let first = self.next_word.unwrap_or(0);
        let mut end = first;
        let mut awake: usize = 0;
        while end < tiles.awake.0.len() && awake < TILES_PER_SLICE * threads {
            awake += tiles.awake.0[end].count_ones() as usize;
            end += 1;
        }
        self.next_word = Some(end);
        if awake == 0 {
            return Ok(true);
        }

        let mut back = std::mem::take(&mut tiles.back);
        let rows_per_word = 64 * tiles.planes;
        let end_row = back.len().min(end * rows_per_word);
        let output = &mut back[first * rows_per_word..end_row];
        let input =
            PassInput { tiles, cells: &tiles.front, spec, highest_state: kernel.highest_state };
        let words = &tiles.awake.0[first..end];
        if threads == 1 || awake < MIN_SHARED_TILES {
            let worker = self.workers[0].get_mut();
            kernel.run(Job { input, first_word: first, words, output, worker });
        } else {
            let job_words = words.len().div_ceil(JOBS_PER_THREAD * threads);
            let outputs = output.par_chunks_mut(job_words * rows_per_word);
            outputs.zip(words.par_chunks(job_words)).enumerate().for_each(
                |(job, (output, words))| {
                    let thread = rayon::current_thread_index().unwrap_or(0) % threads;
                    let worker = &mut *self.workers[thread].lock();
                    kernel.run(Job {
                        input,
                        first_word: first + job * job_words,
                        words,
                        output,
                        worker,
                    });
                },
            );
        }
        tiles.back = back;
        Ok(end == tiles.awake.0.len())
    }

    fn begin(&mut self, tiles: &mut Tiles, spec: PassSpec) -> Result<(), BoardError> {
        self.discard();
        if tiles.layout.finite_tiles.is_none() {
            let wanted = std::mem::take(&mut self.wanted);
            if self.may_lack_tiles || tiles.wake(&wanted).is_err() {
                self.may_lack_tiles = tiles.prepare_for(HALO).is_err();
            }
            if self.may_lack_tiles {
                tiles.prepare_for(spec.generations)?;
            }
        }
        if self.last.replace(spec) != Some(spec) {
            tiles.awake.add(&tiles.in_use);
        }
        for worker in &mut self.workers {
            worker.get_mut().woken.grow_to(tiles.positions.len());
        }
        Ok(())
    }

    fn begin_rectangles(
        &mut self,
        tiles: &mut Tiles,
        sums: &SumKernel,
        spec: PassSpec,
    ) -> Result<(), BoardError> {
        self.discard();
        if self.last.replace(spec).is_none() {
            tiles.awake.add(&tiles.in_use);
        }
        self.rectangles = ranged::rectangles(tiles, sums);
        tiles.wake(&Vec::from_iter(
            self.rectangles.iter().flat_map(|&rect| tiles.layout.covering(rect)),
        ))?;
        // A tile that no rectangle touches is empty, but may not be so in the back buffer.
        for slot in tiles.awake.iter() {
            tiles.back[slot * tiles.planes..][..tiles.planes].fill(Rows::EMPTY);
        }
        for worker in &mut self.workers {
            worker.get_mut().woken.grow_to(tiles.positions.len());
        }
        Ok(())
    }

    fn work_on_rectangles(
        &mut self,
        tiles: &mut Tiles,
        kernel: &Kernel,
        sums: &SumKernel,
        threads: usize,
    ) -> bool {
        let first = self.next_word.unwrap_or(0);
        let mut end = first;
        let mut reads: usize = 0;
        while let Some(rect) = self.rectangles.get(end)
            && (end - first < threads || reads < READS_PER_SLICE * threads)
        {
            reads += (rect.width * rect.height) as usize * sums.cost();
            end += 1;
        }
        self.next_word = Some(end);
        let advance = |&rect: &CellRect| {
            let thread = rayon::current_thread_index().unwrap_or(0) % threads;
            let tables = &mut self.workers[thread].lock().scratch.tables;
            ranged::advance(tiles, sums, kernel.level, kernel.highest_state, rect, tables)
        };
        let rectangles = &self.rectangles[first..end];
        let advanced: Vec<(usize, Vec<Rows>)> = match threads {
            1 => rectangles.iter().flat_map(advance).collect(),
            _ => rectangles.par_iter().flat_map_iter(advance).collect(),
        };
        for (slot, planes) in advanced {
            tiles.back[slot * tiles.planes..][..tiles.planes].copy_from_slice(&planes);
            self.workers[0].get_mut().woken.insert(slot);
        }
        end == self.rectangles.len()
    }

    /// Makes the output of a finished pass the board.
    pub fn adopt(&mut self, tiles: &mut Tiles) {
        self.next_word = None;
        std::mem::swap(&mut tiles.front, &mut tiles.back);
        self.ran_since_sweep.grow_to(tiles.positions.len());
        self.ran_since_sweep.add(&tiles.awake);
        tiles.uncounted.add(&tiles.awake);
        tiles.awake.clear();
        for worker in &mut self.workers {
            let worker = worker.get_mut();
            tiles.awake.add(&worker.woken);
            worker.woken.clear();
            self.wanted.append(&mut worker.wanted);
        }
        self.passes_since_sweep += 1;
        if self.passes_since_sweep == PASSES_PER_SWEEP {
            self.passes_since_sweep = 0;
            for (ran, awake) in self.ran_since_sweep.0.iter_mut().zip(&tiles.awake.0) {
                *ran &= !awake;
            }
            tiles.free_unneeded(&self.ran_since_sweep, HALO);
            self.ran_since_sweep.clear();
        }
    }
}

/// A run of consecutive slots. `words` says which of them are awake, and `output` is theirs.
struct Job<'a> {
    input: PassInput<'a>,
    first_word: usize,
    words: &'a [u64],
    output: &'a mut [Rows],
    worker: &'a mut Worker,
}

impl KernelWork for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const N: usize, const IN_MEMORY: bool>(self, simd: S, logic: &impl Logic) {
        let Self { input, first_word, words, output, worker } = self;
        let planes = if IN_MEMORY { input.tiles.planes } else { 1 };
        for (index, &word) in words.iter().enumerate() {
            let mut awake = word;
            while awake != 0 {
                let offset = 64 * index + awake.trailing_zeros() as usize;
                awake &= awake - 1;
                let slot = 64 * first_word + offset;
                let output = &mut output[offset * planes..][..planes];
                let reach = input.advance::<S, N, IN_MEMORY>(
                    simd,
                    logic,
                    slot,
                    output,
                    &mut worker.scratch,
                );
                worker.wake(input.tiles, slot, reach);
            }
        }
    }
}

impl Worker {
    #[inline(always)]
    fn wake(&mut self, tiles: &Tiles, slot: usize, reach: Reach) {
        let links = &tiles.links[slot];
        if let Some(edge) = &links.edge {
            if reach != Reach::default() {
                for piece in &edge.pieces {
                    match tiles.slot_of(piece.tile) {
                        Some(near) => self.woken.insert(near),
                        None => self.wanted.push(piece.tile),
                    }
                }
            }
            return;
        }
        // Which sides are reached cannot be predicted, so there is no branch on it.
        for (side, &near) in links.around.iter().enumerate() {
            self.woken.insert_if(near as usize, reach.has(side));
        }
        if self.woken.contains(0) {
            self.want_missing(tiles, slot, reach);
        }
    }

    #[cold]
    fn want_missing(&mut self, tiles: &Tiles, slot: usize, reach: Reach) {
        self.woken.remove(0);
        for (side, &near) in tiles.links[slot].around.iter().enumerate() {
            if near == 0 && reach.has(side) {
                self.wanted.push(beside(tiles.positions[slot], side));
            }
        }
    }
}
