//! Lays out four full adders, through which the carry ripples.
//!
//! A stream of gliders is a 1. Two streams that meet destroy each other, so each goes on only if the
//! other is absent. A gun whose stream crosses several others is therefore a NOR gate.
//!
//! One glider could never do two jobs that way, but the carry has to decide both a digit and the
//! next carry. So signals have a glider every 120 generations, and one of those destroys *two*
//! gliders of a stream with period 30. Two further guns then each fire at one of the gaps.

use super::parts::{Cell, Part, Shape, Stream, Timing, reflected};
use std::fmt::Write;

const BITS: i64 = 4;

/// Neighbouring rows and columns are this far apart, which leaves room for a gun.
const PITCH: i64 = 30;

/// Each bit is this many columns and rows on from the last, and this many generations later.
const NEXT_BIT: [i64; 3] = [3 * PITCH, 192, 24];

// These are measured from the incoming carry. A search over the collisions of two gliders found
// them: they make every meeting below clean, and let `NEITHER` pass the carry untouched.
const INPUT_A: Timing = (40, 0);
const INPUT_B: Timing = (23, 1);
const NEITHER: Timing = (29, 1);
const SAME: Timing = (-13, 0);
const COPIER: Timing = (-10, 1);
const DIGIT: Timing = (-6, 0);

/// A stream with period 120 always has a glider in a square of this side.
const PROBE_SIDE: i64 = 36;

/// The lowest digit and its carry are right from this generation on, and each next one this many
/// generations later.
const FIRST_SETTLED: usize = 2000;
const SETTLING_PER_BIT: usize = 1150;

#[derive(Default)]
pub struct Adder {
    cells: Shape,
    /// For each bit, lowest first, these are the eaters that block A and B.
    eaters: Vec<[Shape; 2]>,
    /// These are the middles of the probes of the sum's digits, lowest first.
    probes: Vec<Cell>,
    /// These are the middles of the probes of the inverted carries between the bits.
    carries: Vec<Cell>,
}

/// Turns the layout so that the lowest bit is on the right, and the inputs are on top.
fn turned((x, y): Cell) -> Cell {
    (600 - y, x + 100)
}

fn bounds(cells: impl Iterator<Item = Cell> + Clone) -> [i64; 4] {
    let span = |along: fn(Cell) -> i64| {
        let all = cells.clone().map(along);
        [all.clone().min().unwrap_or(0), all.max().unwrap_or(0)]
    };
    let ([left, right], [top, bottom]) = (span(|cell| cell.0), span(|cell| cell.1));
    [left, top, right - left + 1, bottom - top + 1]
}

impl Adder {
    pub fn new() -> Self {
        let mut adder = Self::default();
        // The carry travels inverted, so with no carry into the lowest bit its gun always fires.
        let mut no_carry =
            adder.fire(Part::simkin_gun(), Stream::column(3 * PITCH, (0, 0)), -PITCH);
        for bit in 0..BITS {
            no_carry = adder.add_bit(no_carry, NEXT_BIT.map(|step| bit * step));
            if bit + 1 < BITS {
                adder.carries.push(no_carry.point(bit * NEXT_BIT[1] + 5 * PITCH));
            }
        }
        let [left, top, time] = NEXT_BIT.map(|step| BITS * step);
        let row = top - PITCH;
        let carry = adder.fire(Part::simkin_gun(), Stream::row(row, (time - 5, 0)), left + PITCH);
        adder.end(no_carry, row + PITCH / 2);
        adder.read(carry, left + 5 * PITCH);
        adder
    }

    /// Adds one full adder, whose first column, first row and time are given. It returns the
    /// inverse of the carry out.
    fn add_bit(&mut self, no_carry: Stream, [left, top, time]: [i64; 3]) -> Stream {
        let across = |pitches: f64| left + (pitches * PITCH as f64) as i64;
        let down = |pitches: f64| top + (pitches * PITCH as f64) as i64;
        let row = |at: f64, (own, parity): Timing| Stream::row(down(at), (time + own, parity));
        let column =
            |at: f64, (own, parity): Timing| Stream::column(across(at), (time + own, parity));

        let [a, b] = [column(1.0, INPUT_A), column(0.0, INPUT_B)]
            .map(|input| self.fire(Part::gosper_gun(), input, down(-1.5)));
        let eaters = [a, b].map(|input| Part::eater().on(input, down(-0.6)));
        self.cells.extend(eaters.iter().flatten());
        self.eaters.push(eaters);

        // This takes one glider in four from an input, and no later gun aims at that one.
        let neither = self.fire(Part::simkin_gun(), row(0.0, NEITHER), across(-1.2));
        // After A and B have met, one of them is left if they differ.
        let b = self.reflect(b, down(1.0));
        let b = self.reflect(b, across(2.0));
        let same = self.fire(Part::simkin_gun(), row(2.0, SAME), across(-0.3));
        self.end(a, down(2.5));
        self.end(b, down(2.5));

        // After `same` and `no_carry` have met, one of them is left if the digit is 1. The copier's
        // first glider falls to either. Its second falls to `no_carry` or to `neither`, which is
        // when there is no carry out.
        let same = self.reflect(same, across(4.0));
        let neither = self.reflect(neither, across(5.0));
        let copier = self.fire(Part::gosper_gun(), row(3.3, COPIER), across(1.8));
        for stream in [no_carry, same, neither] {
            self.end(stream, down(3.9));
        }
        self.end(copier, across(7.6));
        let digit = self.fire(Part::simkin_gun(), column(7.0, DIGIT), down(1.6));
        self.read(digit, down(4.3));
        self.fire(Part::simkin_gun(), column(6.0, (NEXT_BIT[2], 0)), down(1.6))
    }

    fn fire(&mut self, gun: Part, stream: Stream, along: i64) -> Stream {
        self.cells.extend(gun.on(stream, along));
        stream
    }

    fn reflect(&mut self, stream: Stream, along: i64) -> Stream {
        self.cells.extend(Part::buckaroo().on(stream, along));
        reflected(stream, along)
    }

    fn end(&mut self, stream: Stream, along: i64) {
        self.cells.extend(Part::eater().on(stream, along));
    }

    fn read(&mut self, stream: Stream, along: i64) {
        self.probes.push(stream.point(along));
        self.end(stream, along + PROBE_SIDE / 2 + 6);
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells.iter().copied().map(turned)
    }

    /// Returns the `circuit` of the adder's entry in `assets/library.toml`. Its lists begin with
    /// the highest bit.
    pub fn circuit(&self) -> String {
        let [left, top, _, height] = bounds(self.cells());
        let point = |x: i64, y: i64| format!("{{ x = {x}, y = {y} }}");
        let rect = |[x, y, width, height]: [i64; 4]| {
            format!("{{ x = {x}, y = {y}, width = {width}, height = {height} }}")
        };
        let mut text = format!("circuit.sum_at = {}\n", point(left + 300, top + height - 20));
        text += "circuit.inputs = [\n";
        for (input, name, aside) in [(0, "A", -45), (1, "B", 45)] {
            for (bit, eaters) in self.eaters.iter().enumerate().rev() {
                let eater = bounds(eaters[input].iter().copied().map(turned));
                let [x, y, ..] = bounds(eaters[1].iter().copied().map(turned));
                let at = point(x + 20 + aside, y - 125);
                let (weight, eater) = (1 << bit, rect(eater));
                let _ = writeln!(
                    text,
                    "    {{ label = \"{name}{weight}\", at = {at}, eater = {eater} }},"
                );
            }
        }
        text += "]\ncircuit.outputs = [\n";
        for (middles, is_carry) in [(&self.probes, false), (&self.carries, true)] {
            for (bit, &middle) in middles.iter().enumerate().rev() {
                let (x, y) = turned(middle);
                let probe = rect([x - PROBE_SIDE / 2, y - PROBE_SIDE / 2, PROBE_SIDE, PROBE_SIDE]);
                let settled = FIRST_SETTLED + bit * SETTLING_PER_BIT;
                let (label, at, kind) = if is_carry {
                    ("carry".into(), point(x - 115, y + 95), ", is_inverted = true")
                } else {
                    // The top digit is close beside the next, so its label goes above it.
                    let below = if bit as i64 == BITS { -60 } else { 70 };
                    (format!("{}s", 1 << bit), point(x, y + below), "")
                };
                let _ = writeln!(
                    text,
                    "    {{ label = \"{label}\", at = {at}, probe = {probe}, settles = {settled}{kind} }},"
                );
            }
        }
        text + "]\n"
    }
}
