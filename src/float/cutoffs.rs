//! Every length at which the engine changes its method, and why. Lengths are in 64-bit limbs.
//!
//! They were measured on x86-64. Within the limits that the end of this file asserts, they affect only speed.
//! docs/kernels.md has the routes.

use std::ops::Range;

/// Up to this length, every formula is compiled for arrays, which stay in registers. Five limbs hold 256 bits and their
/// guard bits. Each further length would add a tenth to the build time.
pub const MAX_NARROW: usize = 5;
/// Up to this length, the kernels alone are compiled for arrays. Beyond it, their full products cost more than the
/// wide kernels' bookkeeping.
pub const MAX_ARRAY: usize = 16;
/// That comes sooner for exp and the sine, whose tables take full products; and soonest for the tangent, for which the
/// wide kernel needs no division of its own.
pub const MAX_ARRAY_EXP: usize = 14;
pub const MAX_ARRAY_SINE: usize = 12;
pub const MAX_ARRAY_TANGENT: usize = 10;

/// The bits beyond the precision in a first attempt: up to [`MAX_NARROW`] limbs, up to [`MAX_ARRAY`], and beyond.
/// A radius covers about 4, 9 and 20 of them. Where a limb is a large share of the cost, a few attempts in a hundred may fail.
pub const GUARD_BITS: [u64; 3] = [10, 16, 40];

/// The lengths at which leaving out the low partial products pays. Above them, an FFT gains nothing from it.
pub const SHORT_PRODUCT: Range<usize> = 4..2500;
/// From this length on, a short product is split, so that most of it is one Karatsuba product.
pub const SPLIT_PRODUCT: usize = 40;
/// From this length of the divisor on, recursive division beats a short one that goes limb by limb.
pub const SPLIT_QUOTIENT: usize = 100;

/// A series is only ever summed at an argument below `2^-SMALL_ZEROS`.
pub const SMALL_ZEROS: u64 = 8;

/// How many levels of each table the array kernels use, by their length. A level must save more in terms of the series
/// than it costs: one product for exp, four for the sine, and a division of words and linear work for the others.
pub const EXP_LEVELS: [u32; MAX_ARRAY + 1] = [0, 2, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5];
pub const SINE_LEVELS: [u32; MAX_ARRAY + 1] = [0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2];
pub const LOG_LEVELS: [u32; MAX_ARRAY + 1] = [0, 2, 2, 3, 4, 4, 5, 6, 6, 8, 8, 8, 8, 8, 8, 8, 8];
pub const ATAN_LEVELS: [u32; MAX_ARRAY + 1] = [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6, 6, 6, 6];

/// Above [`MAX_NARROW`], so many calls in each [`Tier`] go without tables. An entry costs about as much as such a call,
/// and a call reads from ten to a hundred, so a process that makes one call must not fill them.
pub const COLD_CALLS: u32 = 12;

/// The layout of the wide kernels' tables, for lengths up to `len`.
pub struct Tier {
    pub len: usize,
    /// The bits of the argument that one step clears.
    pub digit_bits: u32,
    /// The bits that all steps together can clear.
    pub depth: u64,
}

impl Tier {
    /// No digit straddles two limbs.
    pub fn levels_per_limb(&self) -> usize {
        64u32.div_ceil(self.digit_bits) as usize
    }
}

/// Longer entries get narrower digits, so that all tables together take under 32 MB when they are full.
pub const TIERS: [Tier; 5] = [
    Tier { len: 24, digit_bits: 8, depth: 64 },
    Tier { len: 80, digit_bits: 5, depth: 192 },
    Tier { len: 200, digit_bits: 4, depth: 256 },
    Tier { len: 544, digit_bits: 3, depth: 448 },
    Tier { len: 3200, digit_bits: 1, depth: 288 },
];

/// The bits that are worth clearing by a table at this length. A step costs linear time, and the terms that it saves cost more.
pub const fn step_depth(len: usize) -> u64 {
    24 + 5 * len as u64 / 2
}

/// From this length on, steps whose angles come from binary splitting beat a long series.
pub const SPLITTING: usize = 400;
/// Such steps go on until the series has about this many terms.
pub const SERIES_TERMS: u64 = 192;

/// The most leading zeros that a kernel with no table gains by halving its argument. Undoing one halving costs a
/// squaring for exp, a square root for ln, and two or three products for the others.
pub const EXP_HALVINGS: u64 = 32;
pub const LN_HALVINGS: u64 = 20;
pub const SINE_HALVINGS: u64 = 16;
pub const ANGLE_HALVINGS: u64 = 12;

/// Above these lengths, binary splitting on an argument of one limb beats the tables: for a power of two, and for another.
pub const SPARSE_ARGUMENT: [usize; 2] = [400, 544];
/// Where there are no tables, it beats the kernels on up to this many pieces, which is 4,096 bits.
pub const SPARSE_PIECES: usize = 7;
/// A piece that fills its limb is halved until it has this many leading zeros, and one with fewer bits less often.
/// Each halving saves terms, and costs a squaring.
pub const SPARSE_ZEROS: i64 = 10;

/// Up to this length, Stirling's series is faster by Horner's rule on cached coefficients than by rectangular splitting.
pub const CACHED_BERNOULLI: usize = 40;
/// From this length on, a block of a rising product's factors costs less than its products one by one.
pub const BLOCKED_RISING: usize = 32;

// What the kernels' proofs and layouts need of the values above.
const _: () = {
    // The macros that spell out lengths, the bound of a plan of Horner's rule, and every bound on a residual.
    assert!(MAX_NARROW == 5 && MAX_ARRAY == 16 && SMALL_ZEROS == 8);
    let mut len = 1;
    while len <= MAX_ARRAY {
        // The digits come from one limb, and the tables have room for so many levels.
        let most = if len <= MAX_NARROW { 4 } else { 8 };
        assert!(1 <= EXP_LEVELS[len] && EXP_LEVELS[len] < most && 1 <= LOG_LEVELS[len] && LOG_LEVELS[len] <= most);
        assert!(1 <= ATAN_LEVELS[len] && ATAN_LEVELS[len] <= most);
        assert!(1 <= SINE_LEVELS[len] && SINE_LEVELS[len] <= most / 4);
        len += 1;
    }
    // Halvings reach the range of a series, and one extra limb holds what they shift out.
    assert!(SMALL_ZEROS <= LN_HALVINGS && SMALL_ZEROS <= SINE_HALVINGS && SMALL_ZEROS <= EXP_HALVINGS);
    assert!(LN_HALVINGS <= 32 && SINE_HALVINGS <= 32 && EXP_HALVINGS <= 32 && ANGLE_HALVINGS == 12 && SPLITTING >= 144);
    // So do steps; and a table's least step is so large that its cube shows.
    let mut tier = 0;
    while tier < TIERS.len() {
        let least_len = 1 + if tier == 0 { MAX_ARRAY_TANGENT } else { TIERS[tier - 1].len };
        assert!(TIERS[tier].depth > SMALL_ZEROS && step_depth(least_len) > SMALL_ZEROS);
        assert!(3 * TIERS[tier].depth + 64 < 64 * TIERS[tier].len as u64);
        tier += 1;
    }
};
