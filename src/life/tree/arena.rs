//! A list that grows in chunks, so that growing never copies it or needs twice its memory.

use std::ops::{Index, IndexMut};

const CHUNK_BYTES: usize = 8 << 20;

pub(super) struct Arena<T> {
    chunks: Vec<Vec<T>>,
    len: usize,
}

impl<T> Arena<T> {
    const CHUNK: usize = CHUNK_BYTES / size_of::<T>();

    pub fn starting_with(first: T) -> Self {
        Self { chunks: vec![vec![first]], len: 1 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> usize {
        if self.len.is_multiple_of(Self::CHUNK) {
            self.chunks.push(in_large_pages(Vec::with_capacity(Self::CHUNK)));
        }
        self.chunks[self.len / Self::CHUNK].push(item);
        self.len += 1;
        self.len - 1
    }

    pub fn truncate(&mut self, len: usize) {
        self.chunks.truncate(len.div_ceil(Self::CHUNK));
        self.chunks[(len - 1) / Self::CHUNK].truncate((len - 1) % Self::CHUNK + 1);
        self.len = len;
    }
}

impl<T> Index<usize> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.chunks[index / Self::CHUNK][index % Self::CHUNK]
    }
}

impl<T> IndexMut<usize> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.chunks[index / Self::CHUNK][index % Self::CHUNK]
    }
}

/// Asks for huge pages. Nodes are read at random, so with small pages most reads would miss the
/// TLB.
pub(super) fn in_large_pages<T>(list: Vec<T>) -> Vec<T> {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 2 << 20;
        let start = list.as_ptr().cast::<u8>();
        let bytes = list.capacity() * size_of::<T>();
        let skipped = start.align_offset(PAGE);
        if let whole @ 1.. = bytes.saturating_sub(skipped) / PAGE * PAGE {
            let first = start.wrapping_add(skipped).cast_mut().cast();
            // SAFETY: the pages lie within the list's allocation, and the advice changes no byte.
            unsafe { libc::madvise(first, whole, libc::MADV_HUGEPAGE) };
        }
    }
    list
}
