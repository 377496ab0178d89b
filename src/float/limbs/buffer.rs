//! Heap storage for limbs, recycled within each thread: at a few hundred bits, `malloc` costs more than an addition.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

/// Allocations of `2^k` limbs are recycled for each `k` below this, so a thread keeps at most 1 MiB.
const SIZE_CLASSES: usize = 12;
const SPARES_PER_CLASS: usize = 32;

thread_local! {
    static SPARES: RefCell<[Vec<Box<[u64]>>; SIZE_CLASSES]> =
        const { RefCell::new([const { Vec::new() }; SIZE_CLASSES]) };
}

/// A slice of limbs on the heap.
pub struct Buffer {
    storage: Box<[u64]>,
    len: usize,
}

impl Buffer {
    /// A buffer whose limbs are arbitrary, for a caller that overwrites them all.
    #[inline]
    pub fn dirty(len: usize) -> Self {
        let class = len.next_power_of_two().ilog2() as usize;
        let spare = SPARES.try_with(|spares| spares.borrow_mut().get_mut(class)?.pop());
        let storage =
            spare.ok().flatten().unwrap_or_else(|| allocate(if class < SIZE_CLASSES { 1 << class } else { len }));
        Self { storage, len }
    }
}

#[cold]
fn allocate(len: usize) -> Box<[u64]> {
    vec![0; len].into()
}

impl Drop for Buffer {
    #[inline(never)]
    fn drop(&mut self) {
        let class = self.storage.len().next_power_of_two().ilog2() as usize;
        // A thread that is ending has no spares any more; the storage is then freed.
        let _ = SPARES.try_with(|spares| {
            if let Some(stack) = spares.borrow_mut().get_mut(class).filter(|stack| stack.len() < SPARES_PER_CLASS) {
                stack.push(std::mem::take(&mut self.storage));
            }
        });
    }
}

impl Clone for Buffer {
    fn clone(&self) -> Self {
        let mut copy = Self::dirty(self.len);
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Buffer {
    type Target = [u64];
    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.storage[..self.len]
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.storage[..self.len]
    }
}

impl AsRef<[u64]> for Buffer {
    #[inline(always)]
    fn as_ref(&self) -> &[u64] {
        self
    }
}

impl AsMut<[u64]> for Buffer {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [u64] {
        self
    }
}
