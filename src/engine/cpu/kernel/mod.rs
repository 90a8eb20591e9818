//! The kernel, which advances a window of 64x64 cells by a few generations in vector registers.

mod counting;
mod interpreted;
mod logic;
pub(super) mod sums;
pub(super) mod vector;

use super::layout::HALO;
use crate::life::geometry::Grid;
use crate::life::rule::Rule;
use counting::Counting;
use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd};
use interpreted::Interpreted;
use logic::Life;
pub(super) use logic::{Logic, Window};
use std::sync::Arc;
use sums::{SumKernel, Tables};
use vector::{
    Vector, VectorWork, best_level, load, load_window, splat, store, store_window, vectorised,
};

/// A state has at most this many bits.
const MAX_PLANES: usize = 8;

/// A rule, in the fastest form that can run it.
#[derive(Clone)]
pub(super) struct Kernel {
    logic: AnyLogic,
    pub level: Level,
    pub highest_state: u8,
    /// Whether even and odd generations follow different rules, as they do under B0.
    pub alternates: bool,
}

#[derive(Clone)]
enum AnyLogic {
    Life,
    Counting(Box<Counting>),
    Interpreted(Interpreted),
    /// A wide neighbourhood does not fit in a window. There is one of these for each parity.
    Sums(Arc<[SumKernel]>),
}

/// The memory that one thread needs to run a kernel.
pub(super) struct Scratch {
    /// The bit planes of a window's states, strided.
    pub planes: [Window; MAX_PLANES],
    /// The cells of a window that are inside dead edges, strided.
    pub walls: Window,
    pub signals: Vec<Window>,
    pub gathered: PaddedWindow,
    pub tables: Tables,
}

/// A window with room after its last row, so that a whole vector can be stored at any row.
#[repr(align(64))]
pub(super) struct PaddedWindow(pub [u64; 72]);

/// Work that is compiled for each form of rule, as well as for each set of vector instructions.
pub(super) trait KernelWork {
    type Output;

    /// Unless `IN_MEMORY` is set, the rule has two states and the window can stay in registers.
    fn run<S: Simd, const N: usize, const IN_MEMORY: bool>(
        self,
        simd: S,
        logic: &impl Logic,
    ) -> Self::Output;
}

struct WithLogic<'a, W, L, const IN_MEMORY: bool>(W, &'a L);

impl<W: KernelWork, L: Logic, const IN_MEMORY: bool> VectorWork for WithLogic<'_, W, L, IN_MEMORY> {
    type Output = W::Output;

    #[inline(always)]
    fn run<S: Simd, const N: usize>(self, simd: S) -> W::Output {
        self.0.run::<S, N, IN_MEMORY>(simd, self.1)
    }
}

impl Kernel {
    /// `rule` must not be a table with more than two states.
    pub fn new(rule: &Rule, grid: Grid, level: Level) -> Self {
        let rules = [0, 1].map(|generation| rule.on_stored_cells(grid, generation));
        let alternates = rules[0] != rules[1];
        let logic = if rule.ranged().is_some() {
            let distinct = rules.iter().take(1 + usize::from(alternates));
            AnyLogic::Sums(distinct.filter_map(Rule::ranged).map(SumKernel::new).collect())
        } else if rules == [Rule::LIFE; 2] {
            AnyLogic::Life
        } else if let Some(counting) = Counting::new(&rules) {
            AnyLogic::Counting(Box::new(counting))
        } else {
            AnyLogic::Interpreted(Interpreted::new(&rules))
        };
        Self { logic, level, highest_state: rule.highest_state(), alternates }
    }

    /// Returns the kernel for generations of this parity, if the rule has a wide neighbourhood.
    pub fn sums(&self, parity: usize) -> Option<&SumKernel> {
        if let AnyLogic::Sums(kernels) = &self.logic { kernels.get(parity) } else { None }
    }

    /// Returns the most generations that one pass can advance.
    pub fn max_pass_length(&self) -> usize {
        if self.sums(0).is_some() { 1 } else { HALO }
    }

    pub fn scratch(&self) -> Scratch {
        let signals = match &self.logic {
            AnyLogic::Interpreted(circuits) => circuits.signals(),
            _ => Vec::new(),
        };
        Scratch {
            planes: [Window::EMPTY; MAX_PLANES],
            walls: Window::EMPTY,
            signals,
            gathered: PaddedWindow([0; 72]),
            tables: Tables::default(),
        }
    }

    /// The rule must be on a 3x3 block.
    pub fn run<W: KernelWork>(&self, work: W) -> W::Output {
        match &self.logic {
            AnyLogic::Sums(_) => unreachable!("a wide neighbourhood is never run in a window"),
            AnyLogic::Life => vectorised(self.level, WithLogic::<_, _, false>(work, &Life)),
            AnyLogic::Counting(logic) if self.highest_state == 1 => {
                vectorised(self.level, WithLogic::<_, _, false>(work, &**logic))
            }
            AnyLogic::Counting(logic) => {
                vectorised(self.level, WithLogic::<_, _, true>(work, &**logic))
            }
            AnyLogic::Interpreted(logic) => {
                vectorised(self.level, WithLogic::<_, _, true>(work, logic))
            }
        }
    }
}

/// Turns rows that are in order into the strided order that [`Logic`] takes. Each perfect shuffle
/// rotates the bits of a row's index by one place.
#[inline(always)]
pub(super) fn strided<S: Simd, const N: usize>(mut rows: [Vector<S>; N]) -> [Vector<S>; N] {
    for _ in 0..const { Vector::<S>::LEN.ilog2() } {
        let before = rows;
        for index in 0..N / 2 {
            (rows[2 * index], rows[2 * index + 1]) =
                before[index].interleave(before[index + N / 2]);
        }
    }
    rows
}

/// Does the inverse of [`strided`].
#[inline(always)]
pub(super) fn in_order<S: Simd, const N: usize>(mut rows: [Vector<S>; N]) -> [Vector<S>; N] {
    for _ in 0..const { Vector::<S>::LEN.ilog2() } {
        let before = rows;
        for index in 0..N / 2 {
            (rows[index], rows[index + N / 2]) =
                before[2 * index].deinterleave(before[2 * index + 1]);
        }
    }
    rows
}

/// Returns the cells that are in a state above 1, which do not count as neighbours.
#[inline(always)]
pub(super) fn dying<S: Simd, const N: usize>(simd: S, planes: &[Window]) -> [Vector<S>; N] {
    let mut dying = [splat(simd, 0); N];
    for plane in &planes[1..] {
        for (index, dying) in dying.iter_mut().enumerate() {
            *dying |= load(simd, &plane.0, index * Vector::<S>::LEN);
        }
    }
    dying
}

/// Gives every cell its next state. A cell in state 0 or 1 goes to state 1 if it is in `lives`. Any
/// other live cell goes up one state, and from the highest to 0.
#[inline(always)]
pub(super) fn age<S: Simd, const N: usize>(
    simd: S,
    planes: &mut [Window],
    highest_state: u8,
    lives: &[Vector<S>; N],
    dying: &[Vector<S>; N],
) {
    let lanes = Vector::<S>::LEN;
    // No state is above the highest, so a cell is in it if it has all of the same bits.
    let mut is_highest = [splat(simd, u64::MAX); N];
    for (bit, plane) in planes.iter().enumerate() {
        if highest_state >> bit & 1 == 1 {
            for (index, is_highest) in is_highest.iter_mut().enumerate() {
                *is_highest &= load(simd, &plane.0, index * lanes);
            }
        }
    }
    let mut carries = [splat(simd, 0); N];
    for index in 0..N {
        let odd = load(simd, &planes[0].0, index * lanes);
        let kept = lives[index] & !dying[index];
        let rises = (odd | dying[index]) & !kept;
        store::<S>((odd ^ rises) & !is_highest[index] | kept, &mut planes[0].0, index * lanes);
        carries[index] = rises & odd;
    }
    for plane in &mut planes[1..] {
        for index in 0..N {
            let row = load(simd, &plane.0, index * lanes);
            store::<S>((row ^ carries[index]) & !is_highest[index], &mut plane.0, index * lanes);
            carries[index] &= row;
        }
    }
}

/// Steps a square of 64x64 cells without a board, for code that handles many tiny patterns.
pub(crate) struct SquareStepper {
    kernel: Kernel,
    signals: Vec<Window>,
}

impl SquareStepper {
    /// `rule` must have two states on a 3x3 block, and no B0.
    pub fn new(rule: &Rule) -> Self {
        let kernel = Kernel::new(rule, Grid::PLANE, best_level());
        Self { signals: kernel.scratch().signals, kernel }
    }

    /// Advances one generation. Bit x of row y is a cell, and the outermost cells come out wrong.
    pub fn step(&mut self, rows: &mut [u64; 64]) {
        self.kernel.run(StepSquare { rows, signals: &mut self.signals });
    }
}

struct StepSquare<'a> {
    rows: &'a mut [u64; 64],
    signals: &'a mut [Window],
}

impl KernelWork for StepSquare<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const N: usize, const IN_MEMORY: bool>(self, simd: S, logic: &impl Logic) {
        let mut rows = strided::<S, N>(load_window(simd, self.rows));
        logic.step(simd, &mut rows, 0, self.signals);
        store_window::<S, N>(in_order::<S, N>(rows), self.rows);
    }
}
