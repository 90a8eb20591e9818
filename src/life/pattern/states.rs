//! The states of cells, as bit planes: plane k is the set of cells whose state has bit k.

use super::cells::Cells;
use crate::life::geometry::CellPos;
use std::borrow::Cow;

impl Cells {
    /// Returns the state of a cell, which is 0 if it is dead. Under a rule with two states, a live
    /// cell is in state 1.
    pub fn state(&self, cell: CellPos) -> u8 {
        let bits = self.extra_planes.iter().rev().map(|set| u8::from(set.contains(cell)));
        bits.fold(0, |state, bit| state << 1 | bit) ^ u8::from(self.contains(cell))
    }

    /// Sets the state of a cell. State 0 removes the cell.
    pub fn set_state(&mut self, cell: CellPos, state: u8) {
        let extra_bits = state ^ u8::from(state != 0);
        self.make_room_for_bits((u8::BITS - extra_bits.leading_zeros()) as usize);
        self.set_live(cell, state != 0);
        for (bit, set) in self.extra_planes.iter_mut().enumerate() {
            set.set_live(cell, extra_bits >> bit & 1 == 1);
        }
        self.trim_states();
    }

    /// Says whether any cell is in a state above 1.
    pub(crate) fn has_states(&self) -> bool {
        !self.extra_planes.is_empty()
    }

    /// Returns the bit planes. There is at least one, and no more than the highest state needs.
    pub(crate) fn planes(&self) -> Vec<Cow<'_, Self>> {
        let Some((even, higher)) = self.extra_planes.split_first() else {
            return vec![Cow::Borrowed(self)];
        };
        let mut odd = self.without_states();
        odd.subtract(even);
        [Cow::Owned(odd)].into_iter().chain(higher.iter().map(Cow::Borrowed)).collect()
    }

    pub(crate) fn from_planes(mut planes: Vec<Self>) -> Self {
        while planes.pop_if(|last| last.is_empty()).is_some() {}
        if planes.len() <= 1 {
            return planes.pop().unwrap_or_default();
        }
        let mut cells = Self::new();
        planes.iter().for_each(|plane| cells.add(plane));
        planes[0].toggle(&cells);
        cells.extra_planes = planes;
        cells
    }

    /// Returns the same cells, all in this state.
    pub(crate) fn in_state(&self, state: u8) -> Self {
        let plane = |bit| if state >> bit & 1 == 1 { self.without_states() } else { Self::new() };
        Self::from_planes((0..u8::BITS).map(plane).collect())
    }

    pub(crate) fn highest_state(&self) -> u8 {
        if !self.has_states() {
            return u8::from(!self.is_empty());
        }
        let mut highest = 0;
        let mut candidates = self.without_states();
        for (bit, plane) in self.planes().iter().enumerate().rev() {
            let with_bit = candidates.intersection(plane);
            if !with_bit.is_empty() {
                highest |= 1 << bit;
                candidates = with_bit;
            }
        }
        highest
    }

    /// Returns the cells whose state is above `limit`.
    pub(crate) fn above_state(&self, limit: u8) -> Self {
        let planes = self.planes();
        let none = Self::new();
        let mut above = Self::new();
        for bit in 0..u8::BITS as usize {
            let plane = planes.get(bit).map_or(&none, |plane| plane);
            match limit >> bit & 1 {
                0 => above.add(plane),
                _ => above = above.intersection(plane),
            }
        }
        self.intersection(&above)
    }

    /// Applies `map`, which handles a set without states, to the live cells and to each extra
    /// plane.
    pub(crate) fn mapped(&self, map: impl Fn(&Self) -> Self) -> Self {
        let mut cells = map(self);
        cells.extra_planes = self.extra_planes.iter().map(map).collect();
        cells.trim_states();
        cells
    }

    pub(super) fn make_room_for_bits(&mut self, bits: usize) {
        self.extra_planes.resize_with(bits.max(self.extra_planes.len()), Self::new);
    }

    pub(super) fn trim_states(&mut self) {
        while self.extra_planes.pop_if(|last| last.is_empty()).is_some() {}
    }
}

#[test]
fn operations_on_states_agree_with_those_on_each_cell() {
    use crate::life::geometry::CellRect;
    let (mut random, area) = (fastrand::Rng::with_seed(3), CellRect::new(-70, -3, 140, 9));
    let made_of = |state: &mut dyn FnMut(CellPos) -> u8| {
        let mut cells = Cells::new();
        area.cells().for_each(|cell| cells.set_state(cell, state(cell)));
        cells
    };
    for (most_ours, most_theirs) in [(255, 255), (1, 5), (6, 1), (2, 2)] {
        let [ours, theirs] = [most_ours, most_theirs]
            .map(|most| made_of(&mut |_| random.u8(0..=most) * u8::from(random.bool())));
        let pairwise = |merge: fn(u8, u8) -> u8| {
            made_of(&mut |cell| merge(ours.state(cell), theirs.state(cell)))
        };
        let changed = |change: fn(&mut Cells, &Cells)| {
            let mut cells = ours.clone();
            change(&mut cells, &theirs);
            cells
        };
        assert_eq!(changed(Cells::toggle), pairwise(|a, b| a ^ b));
        assert_eq!(changed(Cells::add), pairwise(|a, b| if b == 0 { a } else { b }));
        assert_eq!(changed(Cells::subtract), pairwise(|a, b| if b == 0 { a } else { 0 }));
        assert_eq!(ours.intersection(&theirs), pairwise(|a, b| if b == 0 { 0 } else { a }));
        assert_eq!(ours.above_state(4), pairwise(|a, _| if a > 4 { a } else { 0 }));
        assert_eq!(ours.in_state(200), pairwise(|a, _| if a > 0 { 200 } else { 0 }));
        assert_eq!(Some(ours.highest_state()), ours.iter().map(|cell| ours.state(cell)).max());
        let (by, turn) = (CellPos::new(37, -80), super::Transform::Clockwise);
        let moved = ours.translated(by).transformed(turn);
        assert!(area.cells().all(|cell| moved.state(turn.cell(cell + by)) == ours.state(cell)));
    }
}
