//! A set of slots, with a bit for each.

use crate::life::pattern::set_bits;

#[derive(Clone, Default)]
pub(super) struct SlotSet(pub Vec<u64>);

impl SlotSet {
    pub fn grow_to(&mut self, slots: usize) {
        self.0.resize(slots.div_ceil(64).max(self.0.len()), 0);
    }

    #[inline(always)]
    pub fn insert_if(&mut self, slot: usize, is_in: bool) {
        self.0[slot / 64] |= u64::from(is_in) << (slot % 64);
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: usize) {
        self.insert_if(slot, true);
    }

    pub fn remove(&mut self, slot: usize) {
        self.0[slot / 64] &= !(1 << (slot % 64));
    }

    #[inline(always)]
    pub fn contains(&self, slot: usize) -> bool {
        self.0[slot / 64] >> (slot % 64) & 1 == 1
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn add(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word |= other;
        }
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| set_bits(word).map(move |bit| 64 * index + bit as usize))
    }
}
