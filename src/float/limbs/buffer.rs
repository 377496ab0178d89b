//! Heap storage for limbs, recycled within each thread: at a thousand bits, `malloc` costs more than an addition.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

/// Spare buffers are stacked by their length modulo this.
const STACKS: usize = 64;
const SPARES_PER_STACK: usize = 16;
/// Longer ones are freed, so a thread keeps a few hundred kilobytes as a rule, and never more than 9 MB.
const MAX_SPARE_LIMBS: usize = 1100;

thread_local! {
    static SPARES: RefCell<[Vec<Box<[u64]>>; STACKS]> = const { RefCell::new([const { Vec::new() }; STACKS]) };
}

/// A slice of limbs on the heap.
pub struct Buffer(Box<[u64]>);

impl Buffer {
    /// A buffer whose limbs are arbitrary, for a caller that overwrites them all.
    #[inline(always)]
    pub fn dirty(len: usize) -> Self {
        match SPARES.try_with(|spares| spares.borrow_mut()[len % STACKS].pop()) {
            Ok(Some(spare)) if spare.len() == len => Self(spare),
            _ => Self::allocate(len),
        }
    }

    #[cold]
    fn allocate(len: usize) -> Self {
        Self(vec![0; len].into())
    }
}

impl Drop for Buffer {
    #[inline]
    fn drop(&mut self) {
        recycle(std::mem::take(&mut self.0));
    }
}

/// A thread that is ending has no spares any more; the limbs are then freed.
#[inline(never)]
fn recycle(limbs: Box<[u64]>) {
    let _ = SPARES.try_with(|spares| {
        let stack = &mut spares.borrow_mut()[limbs.len() % STACKS];
        if stack.len() < SPARES_PER_STACK && limbs.len() <= MAX_SPARE_LIMBS {
            stack.push(limbs);
        }
    });
}

impl Clone for Buffer {
    fn clone(&self) -> Self {
        let mut copy = Self::dirty(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Buffer {
    type Target = [u64];
    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.0
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.0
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
