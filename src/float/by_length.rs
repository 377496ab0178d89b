//! A value that is computed on first use at a few geometrically spaced lengths, and then shared without a lock.

use std::sync::OnceLock;

/// Four lengths to each doubling, up to 2^32 limbs.
const LENGTHS: usize = 4 * 32;

pub struct ByLength<T>([OnceLock<T>; LENGTHS]);

impl<T> ByLength<T> {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; LENGTHS])
    }

    /// The value for at least `len` limbs. If there is none yet, `compute` gets a length up to a quarter greater.
    pub fn get(&self, len: usize, compute: impl FnOnce(usize) -> T) -> &T {
        let len = len.max(4);
        let shift = len.ilog2() - 2;
        let leading = len.div_ceil(1 << shift);
        self.0[4 * shift as usize + leading - 4].get_or_init(|| compute(leading << shift))
    }
}
