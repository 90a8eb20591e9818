//! Finds a node by the hash of its contents.

use super::arena::in_large_pages;
use super::node::Node;

/// An entry takes at most this many bytes, which it does just after the table has doubled.
pub(super) const ENTRY_BYTES: u64 = 26;

/// A hash table with open addressing. A slot holds the hash in its high half and the node in its
/// low half, so a probe seldom reads a wrong node, and growing the table reads none.
pub(super) struct Index {
    slots: Vec<u64>,
    room: usize,
}

impl Index {
    pub fn for_entries(entries: usize) -> Self {
        let length = (entries * 8 / 5 + 16).next_power_of_two();
        Self { slots: in_large_pages(vec![0; length]), room: length / 8 * 5 }
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.slots[self.home(hash)]);
    }

    /// Returns the node that `is_match` accepts, or else the free slot where it belongs.
    #[inline]
    pub fn find(&self, hash: u32, is_match: impl Fn(Node) -> bool) -> Result<Node, usize> {
        let mut at = self.home(hash);
        loop {
            match self.slots[at] {
                0 => return Err(at),
                slot if (slot >> 32) as u32 == hash && is_match(Node(slot as u32)) => {
                    return Ok(Node(slot as u32));
                }
                _ => at = (at + 1) & (self.slots.len() - 1),
            }
        }
    }

    #[inline]
    pub fn fill(&mut self, at: usize, hash: u32, node: Node) {
        self.slots[at] = u64::from(hash) << 32 | u64::from(node.0);
        self.room -= 1;
        if self.room == 0 {
            *self = self.renumbered(self.slots.len() / 8 * 5, Some);
        }
    }

    /// Returns a copy with new numbers, which leaves out the nodes that get none. Slots lie in
    /// order of hash, so both tables are accessed sequentially.
    pub fn renumbered(&self, entries: usize, number: impl Fn(Node) -> Option<Node>) -> Self {
        let mut index = Self::for_entries(entries);
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let hash = (slot >> 32) as u32;
            if let Some(node) = number(Node(slot as u32))
                && let Err(at) = index.find(hash, |_| false)
            {
                index.fill(at, hash, node);
            }
        }
        index
    }
}

/// Starts a read from memory, so that several can be under way at once.
#[inline]
fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has this instruction, which never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 processor has this instruction, which never faults.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) std::ptr::from_ref(item), options(nostack, readonly));
    }
    let _ = item;
}
