//! Heap storage for limbs, recycled within each thread: at a thousand bits, `malloc` costs more than an addition.
//!
//! A *block* is an initialised allocation whose size its *class* gives. It is owned by one [`Buffer`], or else by one
//! thread's stack of spares, where its first limb holds the address of the block under it. Stacks of boxes in vectors
//! need no `unsafe`, but make a sum of a few limbs up to a third slower.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::ptr::{self, NonNull};

/// Blocks grow by this many limbs from class to class at first, and then by up to an eighth.
const GRAIN: usize = 8;
/// A class keeps at most this many limbs. So a thread keeps a few hundred kilobytes as a rule, and never over 12 MB.
const SPARE_LIMBS: usize = 1 << 15;
const SPARES_PER_CLASS: usize = 16;
const CLASSES: usize = class_of(SPARE_LIMBS);

/// The first class whose blocks have more than `len` limbs.
#[inline(always)]
const fn class_of(len: usize) -> usize {
    let grains = len / GRAIN;
    if grains < 16 {
        return grains;
    }
    std::hint::cold_path();
    let shift = grains.ilog2() as usize - 3;
    8 * shift + (grains >> shift)
}

/// The limbs in each block of a class. That of the last class saturates, so that allocating it fails as any other
/// impossible size does. The shift cannot overflow: it gives at most `(usize::MAX + 1) / GRAIN`.
const fn capacity(class: usize) -> usize {
    GRAIN.saturating_mul(if class < 16 { class + 1 } else { (class % 8 + 9) << (class / 8 - 1) })
}

struct Spares {
    top: Cell<Option<NonNull<u64>>>,
    /// How many more may be pushed. It is 0 unless [`SWEEPER`] is sure to run.
    room: Cell<usize>,
}

/// Frees a thread's spares when it ends. The stacks have no destructor, so that using them needs no test of their state.
struct Sweeper;

thread_local! {
    static SPARES: [Spares; CLASSES] = const { [const { Spares { top: Cell::new(None), room: Cell::new(0) } }; _] };
    static SWEEPER: Sweeper = const { Sweeper };
}

#[inline(always)]
fn with_spares<T>(class: usize, action: impl FnOnce(&Spares) -> Option<T>) -> Option<T> {
    SPARES.try_with(|spares| action(spares.get(class)?)).ok()?
}

impl Spares {
    #[inline(always)]
    fn pop(&self) -> Option<NonNull<u64>> {
        let block = self.top.get()?;
        // SAFETY: the stack owns the block, which has at least one limb.
        self.top.set(NonNull::new(ptr::with_exposed_provenance_mut(unsafe { block.read() } as usize)));
        self.room.set(self.room.get() + 1);
        Some(block)
    }

    /// Takes the block over, if there is room.
    ///
    /// # Safety
    /// The caller owns the block, and it is of this stack's class.
    #[inline(always)]
    unsafe fn push(&self, block: NonNull<u64>) -> Option<()> {
        self.room.set(self.room.get().checked_sub(1)?);
        let under = self.top.replace(Some(block));
        unsafe { block.write(under.map_or(0, |under| under.expose_provenance().get() as u64)) };
        Some(())
    }
}

impl Drop for Sweeper {
    fn drop(&mut self) {
        for class in 0..CLASSES {
            while let Some(block) = with_spares(class, Spares::pop) {
                // SAFETY: the stack of that class has just given the block up.
                unsafe { free(block, class) };
            }
            with_spares(class, |spares| Some(spares.room.take()));
        }
    }
}

#[cold]
fn allocate(class: usize) -> NonNull<u64> {
    // Zeros would come from `calloc`, which is slower, and would hide a missing write.
    NonNull::from(Box::leak(vec![u64::MAX; capacity(class)].into_boxed_slice())).cast()
}

/// # Safety
/// The caller owns the block, and it is of that class.
unsafe fn free(block: NonNull<u64>, class: usize) {
    drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(block.as_ptr(), capacity(class))) });
}

/// Disposes of a block that found no room: its stack is full, or has yet to be opened, or the thread is ending.
///
/// # Safety
/// As for [`free`].
#[cold]
unsafe fn open_or_free(block: NonNull<u64>, class: usize) {
    let kept = with_spares(class, |spares| {
        if spares.top.get().is_none() && SWEEPER.try_with(|_| ()).is_ok() {
            spares.room.set(SPARES_PER_CLASS.min(SPARE_LIMBS / capacity(class)));
        }
        unsafe { spares.push(block) }
    });
    if kept.is_none() {
        unsafe { free(block, class) };
    }
}

/// A slice of limbs on the heap.
pub struct Buffer {
    block: NonNull<u64>,
    len: usize,
}

// SAFETY: a buffer is the only owner of its block, as a box would be, and any thread may keep or free a block.
unsafe impl Send for Buffer {}
unsafe impl Sync for Buffer {}

impl Buffer {
    /// A buffer whose limbs are as its block's last owner left them.
    #[inline(always)]
    pub fn recycled(len: usize) -> Self {
        let class = class_of(len);
        Self { block: with_spares(class, Spares::pop).unwrap_or_else(|| allocate(class)), len }
    }
}

impl Drop for Buffer {
    #[inline]
    fn drop(&mut self) {
        let class = class_of(self.len);
        // SAFETY: the buffer owns its block, and `len` has not changed since the block's class was chosen by it.
        if with_spares(class, |spares| unsafe { spares.push(self.block) }).is_none() {
            unsafe { open_or_free(self.block, class) };
        }
    }
}

impl Clone for Buffer {
    fn clone(&self) -> Self {
        let mut copy = Self::recycled(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Buffer {
    type Target = [u64];
    #[inline(always)]
    fn deref(&self) -> &[u64] {
        // SAFETY: the block has more than `len` limbs, all initialised, and lives as long as the buffer.
        unsafe { NonNull::slice_from_raw_parts(self.block, self.len).as_ref() }
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        // SAFETY: as in `deref`, and nothing else refers to the block.
        unsafe { NonNull::slice_from_raw_parts(self.block, self.len).as_mut() }
    }
}

impl AsRef<[u64]> for Buffer {
    fn as_ref(&self) -> &[u64] {
        self
    }
}

impl AsMut<[u64]> for Buffer {
    fn as_mut(&mut self) -> &mut [u64] {
        self
    }
}

#[test]
#[should_panic(expected = "capacity overflow")]
fn the_greatest_length_gets_no_block() {
    Buffer::recycled(usize::MAX);
}

#[test]
fn each_length_gets_the_first_class_with_room() {
    for len in (GRAIN..1 << 18).chain((18..64).flat_map(|order| [(1 << order) - 1, 1 << order])).chain([usize::MAX - 1])
    {
        assert!((capacity(class_of(len) - 1)..capacity(class_of(len))).contains(&len), "{len}");
    }
}
