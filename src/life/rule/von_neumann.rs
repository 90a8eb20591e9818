//! The rules of von Neumann's self-replicating machines: his own JvN29, and the variants Nobili32 and
//! Hutton32. As tables they would be vast, so each generates its own decision tree.
//!
//! State 0 is empty, and 1 to 8 are *embryos*, which are cells under construction. States 9 to 24 are
//! *arrows*, which carry signals, and the rest are *junctions*.

use super::decision_tree::DecisionTree;
use super::definition::{Definition, Family, SharedDefinition};
use super::transitions::{E, MIDDLE, N, Neighbourhood, S, W};
use std::convert::Infallible;

/// A side of a cell, or the direction of an arrow, as an index into this list.
const SIDES: [u16; 4] = [E, N, W, S];

const FIRST_ARROW: u8 = 9;
const FIRST_JUNCTION: u8 = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Variant {
    JvN29,
    Nobili32,
    Hutton32,
}

/// `plain` must be in lower case, with no spaces. The names with hyphens are Golly's older ones.
pub(super) fn parse(plain: &str) -> Option<SharedDefinition> {
    let (variant, name, states) = match plain {
        "jvn29" | "jvn-29" => (Variant::JvN29, "JvN29", 29),
        "nobili32" | "jvn-32" => (Variant::Nobili32, "Nobili32", 32),
        "hutton32" | "modjvn-32" => (Variant::Hutton32, "Hutton32", 32),
        _ => return None,
    };
    let Ok(shared) = SharedDefinition::cached(name, || {
        let inputs = [MIDDLE].into_iter().chain(SIDES).collect();
        let read = |cell: Cell, bit: u16, state: u8| cell.with(variant, bit, state);
        let tree =
            DecisionTree::generate(states, inputs, Cell::default(), read, |cell| match variant {
                Variant::Hutton32 => cell.next_under_hutton(),
                _ => cell.next(variant),
            });
        Ok::<_, Infallible>(Definition {
            colours: (0..states as u8).map(colour_of).collect(),
            ..Definition::of_tree(name.into(), Family::Constructor, tree, Neighbourhood::VonNeumann)
        })
    });
    Some(shared)
}

/// Plain arrows are blue, and green when excited. Special ones are red, and pink when excited.
fn colour_of(state: u8) -> Option<[u8; 3]> {
    Some(match (state, Arrow::of(state)) {
        (0, _) => return None,
        (_, Some(Arrow { side, is_special, is_excited })) => {
            let colour: [u8; 3] = match (is_special, is_excited) {
                (false, false) => [60, 85, 190],
                (false, true) => [90, 215, 140],
                (true, false) => [190, 55, 65],
                (true, true) => [215, 120, 215],
            };
            colour.map(|channel| channel + 12 * side as u8)
        }
        (..FIRST_ARROW, _) => [255, 255 - 10 * state, 255 - 16 * state],
        (FIRST_JUNCTION, _) => [225, 135, 40],
        _ => [255, 215, 20 * (state - FIRST_JUNCTION)],
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Arrow {
    side: usize,
    /// A special arrow destroys plain ones and junctions, and a plain one destroys special ones.
    is_special: bool,
    is_excited: bool,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        let index = usize::from(state.checked_sub(FIRST_ARROW).filter(|&index| index < 16)?);
        Some(Self { side: index % 4, is_excited: index & 4 != 0, is_special: index & 8 != 0 })
    }

    fn state(self) -> u8 {
        self.as_kind(self.is_special, self.is_excited)
    }

    /// Returns the state of an arrow that points the same way.
    fn as_kind(self, is_special: bool, is_excited: bool) -> u8 {
        FIRST_ARROW + self.side as u8 + 4 * u8::from(is_excited) + 8 * u8::from(is_special)
    }

    /// Turns the arrow anticlockwise.
    fn turned(self, quarters: usize) -> Self {
        Self { side: (self.side + quarters) % 4, ..self }
    }
}

/// What matters to a cell of one of its neighbours.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Neighbour {
    #[default]
    Idle,
    /// An arrow that points at the cell.
    Input(Arrow),
    /// Any other arrow.
    Outlet,
    /// A junction that excites the cell, which is an arrow.
    Feeder,
}

/// A cell, and what it knows of its neighbours.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Cell {
    state: u8,
    neighbours: [Neighbour; 4],
    /// Under Hutton32, this is the state that an arrow points at. The quiet special arrows all count
    /// as 17, and other states above the embryos as 9.
    target: u8,
}

impl Cell {
    fn with(mut self, variant: Variant, bit: u16, state: u8) -> Self {
        let Some(side) = SIDES.iter().position(|&side| side == bit) else {
            return Self { state, ..self };
        };
        let points_there = Arrow::of(self.state).map(|own| own.side == side);
        let sends = matches!((state, side % 2), (27 | 28 | 31, _) | (29, 0) | (30, 1));
        self.neighbours[side] = match Arrow::of(state) {
            Some(arrow) if arrow.turned(2).side == side => Neighbour::Input(arrow),
            // Only a junction has a use for its outlets.
            Some(_) if self.state >= FIRST_JUNCTION => Neighbour::Outlet,
            None if sends && points_there == Some(false) => Neighbour::Feeder,
            _ => Neighbour::Idle,
        };
        if variant == Variant::Hutton32 && points_there == Some(true) {
            self.target = if (17..=20).contains(&state) { 17 } else { state.min(FIRST_ARROW) };
        }
        self
    }

    /// Returns the arrows that point at the cell, from the west, the south, the east and the north.
    fn inputs(self) -> impl Iterator<Item = Arrow> {
        [2, 3, 0, 1].into_iter().filter_map(move |side| match self.neighbours[side] {
            Neighbour::Input(arrow) => Some(arrow),
            _ => None,
        })
    }

    fn plain_inputs(self) -> impl Iterator<Item = Arrow> {
        self.inputs().filter(|input| !input.is_special)
    }

    /// Returns the excited inputs, except one that meets an arrow of its own kind head on.
    fn hits(self) -> impl Iterator<Item = Arrow> {
        let head_on = Arrow::of(self.state).map(|own| Arrow { is_excited: true, ..own.turned(2) });
        self.inputs().filter(move |&input| input.is_excited && Some(input) != head_on)
    }

    fn is_hit(self, by_special: bool) -> bool {
        self.hits().any(|hit| hit.is_special == by_special)
    }

    fn count(self, wanted: Neighbour) -> usize {
        self.neighbours.iter().filter(|&&neighbour| neighbour == wanted).count()
    }

    fn is_fed(self) -> bool {
        self.count(Neighbour::Feeder) > 0
    }

    fn is_full(self) -> bool {
        self.plain_inputs().count() > 0 && self.plain_inputs().all(|input| input.is_excited)
    }

    /// A junction in this state passes on the AND of its inputs, two generations later.
    fn shifted(self, state: u8) -> u8 {
        FIRST_JUNCTION + u8::from(self.is_full()) + 2 * u8::from(matches!(state, 26 | 28))
    }

    /// A junction lets one signal through on each axis.
    fn crossed(self) -> u8 {
        let plain_hits = self.hits().filter(|hit| !hit.is_special);
        [FIRST_JUNCTION, 29, 30, 31][plain_hits.fold(0, |axes, hit| axes | 1 << (hit.side % 2))]
    }

    fn carried(self, own: Arrow) -> u8 {
        if self.is_hit(!own.is_special) {
            return 0;
        }
        own.as_kind(own.is_special, self.is_hit(own.is_special) || self.is_fed())
    }

    fn next(self, variant: Variant) -> u8 {
        if let Some(own) = Arrow::of(self.state) {
            return self.carried(own);
        }
        let is_crossing = (0..2).all(|axis| {
            self.plain_inputs().any(|input| input.side % 2 == axis)
                && [axis, axis + 2].iter().any(|&side| self.neighbours[side] == Neighbour::Outlet)
        });
        let junction = if self.state > 28 { FIRST_JUNCTION } else { self.state };
        match self.state {
            ..FIRST_ARROW => match 2 * self.state + u8::from(self.hits().count() > 0) {
                embryo @ ..FIRST_ARROW => embryo,
                code => [11, 12, 17, 18, 19, 20, 25, 9, 10][usize::from(code - FIRST_ARROW)],
            },
            _ if self.is_hit(true) => 0,
            _ if variant == Variant::JvN29 => self.shifted(junction),
            _ if is_crossing => self.crossed(),
            _ if self.is_full() || self.count(Neighbour::Outlet) > 0 => self.shifted(junction),
            _ => junction,
        }
    }

    fn next_under_hutton(self) -> u8 {
        let is_crossing = self.inputs().count() == 2 && self.count(Neighbour::Outlet) == 2;
        match (self.state, Arrow::of(self.state)) {
            (0, _) if self.is_hit(false) => 1,
            (0, _) => self.hits().next().map_or(0, |hit| hit.as_kind(false, false)),
            (..FIRST_ARROW, _) => self.hutton_embryo(),
            (_, Some(own)) if own.is_special => self.hutton_special_arrow(own),
            _ if self.is_hit(true) => 0,
            (_, Some(own)) => self.hutton_plain_arrow(own),
            (29.., _) => self.crossed(),
            (FIRST_JUNCTION, _) if is_crossing => self.crossed(),
            (junction, _) => self.shifted(junction),
        }
    }

    /// An embryo becomes an arrow whose direction is relative to that of the arrow that builds it.
    fn hutton_embryo(self) -> u8 {
        let code = 2 * self.state + u8::from(self.is_hit(false));
        let (builder, is_special, quarters) = match (code, self.hits().next()) {
            (..FIRST_ARROW, _) => return code,
            (15, _) => return FIRST_JUNCTION,
            (_, None) => return [7, 17, 15, 8][usize::from(self.state - 5)],
            (11, Some(builder)) => return Arrow { is_excited: false, ..builder }.state() + 8,
            (16, Some(builder)) => (builder, false, 0),
            (12 | 17, Some(builder)) => (builder, code == 12, 1),
            (9 | 13, Some(builder)) => (builder, code == 13, 2),
            (_, Some(builder)) => (builder, code == 14, 3),
        };
        builder.turned(quarters).as_kind(is_special, false)
    }

    fn hutton_plain_arrow(self, own: Arrow) -> u8 {
        match (self.is_hit(false) || self.is_fed(), own.is_excited, self.target) {
            (true, _, 8 | 17) | (true, true, 4) | (true, false, 5) | (false, true, 7) => 0,
            (true, true, 7) => 1,
            (false, true, ..=3) => own.as_kind(true, true),
            (is_excited, ..) => own.as_kind(false, is_excited),
        }
    }

    fn hutton_special_arrow(self, own: Arrow) -> u8 {
        let has_plain_input = self.plain_inputs().count() > 0;
        match self.target {
            _ if !own.is_excited => self.carried(own),
            0 => own.as_kind(true, self.is_hit(true)),
            1..=4 if has_plain_input => own.as_kind(!self.is_hit(false), true),
            5..=8 if has_plain_input && self.is_hit(false) => 0,
            5..=8 if has_plain_input => own.as_kind(false, false),
            _ => self.carried(own),
        }
    }
}
