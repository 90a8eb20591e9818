//! Makes any part of a soup on the host. An engine asks for a few tiles at a time, so the whole
//! soup never has to be in memory twice.

use super::density::{Density, ThresholdMap};
use super::shaped::{Stream, THRESHOLD_BITS, Thresholds};
use super::{SoupShape, SoupSpec, uniform};
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{BLOCK_SIDE, Cells, Transform};
use crate::life::progress::{Cancelled, Progress};
use std::ops::Range;

/// Cells are made in groups of this many in a row.
const GROUP_WIDTH: i64 = 128;

/// [`SoupSpec::cells`] asks for parts of at most this width, and checks for cancellation between
/// them.
const PART_WIDTH: i64 = 8192;

impl SoupSpec {
    pub fn generator(&self) -> Generator<'_> {
        let stream = Stream::new(self.soup.seed);
        let density = (!self.shaping.is_plain()).then(|| Density::new(self, stream.derived(1)));
        Generator { spec: self, density, stream: stream.derived(0) }
    }

    /// Makes the whole soup. The caller must have checked that it fits in memory.
    pub fn cells(&self, progress: &Progress) -> Result<Cells, Cancelled> {
        let generator = self.generator();
        let rect = self.soup.rect();
        let mut planes = generator.empty_planes();
        for top in (0..rect.height).step_by(BLOCK_SIDE as usize) {
            for left in (0..rect.width).step_by(PART_WIDTH as usize) {
                progress.report(top as u64, rect.height as u64)?;
                let part = CellRect::new(rect.x + left, rect.y + top, PART_WIDTH, BLOCK_SIDE);
                generator.add_part(part, &mut planes);
            }
        }
        Ok(Cells::from_planes(planes))
    }
}

pub(crate) struct Generator<'a> {
    spec: &'a SoupSpec,
    /// A plain soup has none.
    density: Option<Density<'a>>,
    stream: Stream,
}

impl Generator<'_> {
    /// Returns the soup's cells within a rectangle of the board, as one set for each bit of the
    /// soup's highest state.
    pub fn planes_in(&self, rect: CellRect) -> Vec<Cells> {
        let mut planes = self.empty_planes();
        self.add_part(rect, &mut planes);
        planes
    }

    fn empty_planes(&self) -> Vec<Cells> {
        vec![Cells::new(); self.spec.highest_state().ilog2() as usize + 1]
    }

    fn add_part(&self, rect: CellRect, planes: &mut [Cells]) {
        let Some(symmetry) = self.spec.shaping.symmetry else {
            return self.add_domain(rect, planes);
        };
        let whole = self.spec.soup.rect();
        for steps in symmetry.elements() {
            // A transform moves a soup with an odd side by a cell, so the soup is moved back.
            let moved = steps.iter().fold(whole, |rect, step| step.rect(rect));
            let back = whole.top_left() - moved.top_left();
            let undo = |rect: CellRect, step: &Transform| step.inverse().rect(rect);
            let source = steps.iter().rfold(rect.translated(-back), undo);
            let mut part = self.empty_planes();
            self.add_domain(source, &mut part);
            for (plane, cells) in planes.iter_mut().zip(part) {
                let image = steps.iter().fold(cells, |cells, &step| cells.transformed(step));
                plane.add(&if back == CellPos::default() { image } else { image.translated(back) });
            }
        }
    }

    /// Returns the columns of a row that hold random cells, counted from the soup's top left.
    fn random_columns(&self, y: i64) -> Range<i64> {
        let SoupSpec { soup, shaping, .. } = self.spec;
        let [width, height] = [soup.width, soup.height].map(i64::from);
        let domain = shaping.symmetry.map_or(0..width, |it| it.domain([width, height], y));
        if shaping.shape != SoupShape::Disc {
            return domain;
        }
        // Lengths are doubled, so that the centres of the cells and of the disc are whole numbers.
        let squared = width.min(height).pow(2) - (2 * y + 1 - height).pow(2);
        let Some(reach) = squared.checked_isqrt() else { return 0..0 };
        let margin = (width - reach) / 2;
        domain.start.max(margin)..domain.end.min(width - margin)
    }

    /// Adds the cells of the fundamental domain that lie within a rectangle of the board.
    fn add_domain(&self, rect: CellRect, planes: &mut [Cells]) {
        let whole = self.spec.soup.rect();
        let Some(rect) = rect.intersection(whole) else { return };
        let rect = rect.translated(-whole.top_left());
        let spans = Vec::from_iter((rect.y..rect.bottom()).map(|y| {
            let columns = self.random_columns(y);
            columns.start.max(rect.x)..columns.end.min(rect.right())
        }));
        let Some(columns) = hull(&spans) else { return };
        let thresholds = self.density.as_ref().map(|density| {
            let whole_words = columns.start / 64 * 64..(columns.end + 63) / 64 * 64;
            density.thresholds([whole_words, rect.y..rect.bottom()])
        });
        let mut top = rect.y;
        while top < rect.bottom() {
            let bottom = rect.bottom().min((top / BLOCK_SIDE + 1) * BLOCK_SIDE);
            let band = &spans[(top - rect.y) as usize..(bottom - rect.y) as usize];
            self.add_band(top, band, thresholds.as_ref(), planes);
            top = bottom;
        }
    }

    /// Adds random cells to some rows, of which the first is `top`. Each row has a span of columns.
    fn add_band(
        &self,
        top: i64,
        spans: &[Range<i64>],
        thresholds: Option<&ThresholdMap>,
        planes: &mut [Cells],
    ) {
        let Some(columns) = hull(spans) else { return };
        let groups = columns.start / GROUP_WIDTH..(columns.end - 1) / GROUP_WIDTH + 1;
        let mut rows = vec![vec![0; spans.len()]; planes.len()];
        for group in groups {
            let x = group * GROUP_WIDTH;
            let live = &mut rows[0];
            for (row, span) in live.iter_mut().zip(spans) {
                *row = ones_below(span.end - x) & !ones_below(span.start - x);
            }
            match thresholds {
                Some(thresholds) => self.thin_out(live, group as u32, top as u32, thresholds),
                None => {
                    for (row, y) in live.iter_mut().zip(top as u32..) {
                        *row &= uniform::live_cells(&self.spec.soup, group as u32, y);
                    }
                }
            }
            if self.spec.highest_state() > 1 {
                for (index, y) in (0..spans.len()).zip(top as u32..) {
                    let states = self.random_states(rows[0][index], group as u32, y);
                    rows.iter_mut().zip(states).for_each(|(plane, bits)| plane[index] = bits);
                }
            }
            let corner = self.spec.soup.rect().top_left() + CellPos::new(x, top);
            planes.iter_mut().zip(&rows).for_each(|(plane, rows)| plane.add_rows(corner, rows));
        }
    }

    /// Keeps each cell of a group's rows with the chance that its sample's threshold gives.
    fn thin_out(&self, rows: &mut [u128], group: u32, top: u32, map: &ThresholdMap) {
        for half in 0..2 {
            let word = 2 * group + half;
            let mut thresholds = Thresholds::default();
            let mut possible = 0;
            for (row, y) in rows.iter_mut().zip(top..) {
                if y == top || map.changes_at(y) {
                    thresholds = map.of_word(word, y);
                    possible = thresholds.possible();
                }
                let mut halves = [*row as u64, (*row >> 64) as u64];
                let cells = &mut halves[half as usize];
                *cells &= possible;
                if *cells != 0 {
                    *cells = thresholds.live_cells(*cells, |draw| self.stream.draw(word, y, draw));
                }
                *row = u128::from(halves[1]) << 64 | u128::from(halves[0]);
            }
        }
    }

    /// Returns the states of a group's live cells, with one element for each bit of a state. A cell
    /// draws again until it gets a state from 1 to the highest.
    fn random_states(&self, live: u128, group: u32, y: u32) -> [u128; 8] {
        let random_bits = |bit: u32, attempt: u32| {
            if self.density.is_none() {
                return uniform::random_bits(&self.spec.soup, [group, y, bit, attempt]);
            }
            let draw = THRESHOLD_BITS as u32 + 8 * attempt + bit;
            let half = |half: u32| u128::from(self.stream.draw(2 * group + half, y, draw));
            half(1) << 64 | half(0)
        };
        let highest = self.spec.highest_state();
        let mut states = [0u128; 8];
        let mut undecided = live;
        let mut attempt: u32 = 1;
        while undecided != 0 {
            let mut drawn = [0u128; 8];
            let mut non_zero: u128 = 0;
            let mut too_high: u128 = 0;
            for bit in 0..=highest.ilog2() {
                let bits = random_bits(bit, attempt);
                drawn[bit as usize] = bits;
                non_zero |= bits;
                too_high = if highest >> bit & 1 == 1 { too_high & bits } else { too_high | bits };
            }
            let accepted = undecided & non_zero & !too_high;
            for (state, bits) in states.iter_mut().zip(drawn) {
                *state |= bits & accepted;
            }
            undecided &= !accepted;
            attempt += 1;
        }
        states
    }
}

/// Returns the least range that holds all the spans, unless they are all empty.
fn hull(spans: &[Range<i64>]) -> Option<Range<i64>> {
    let occupied = spans.iter().filter(|span| !span.is_empty()).cloned();
    occupied.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end))
}

/// Returns a row whose first `count` cells are alive. Any count may be given.
fn ones_below(count: i64) -> u128 {
    !u128::MAX.unbounded_shl(count.clamp(0, GROUP_WIDTH) as u32)
}
