//! Which kernels serve which length.

use std::sync::atomic::{AtomicU32, Ordering};

use super::rectangular::Powers;
use super::series::Taylor;
use super::steps::{Kind, Reduction};
use super::{Backend, Estimate, wide};
use crate::float::constants::{Constant, LN_2};
use crate::float::cutoffs::{
    COLD_CALLS, MAX_ARRAY, MAX_ARRAY_EXP, MAX_ARRAY_SINE, MAX_ARRAY_TANGENT, SMALL_ZEROS, TIERS,
};
use crate::float::limbs::{Buffer, Limbs, TOP_BIT, trimmed};

/// The calls that went without tables, by kind and tier.
static CALLS: [[AtomicU32; TIERS.len()]; 2] = [const { [const { AtomicU32::new(0) }; _] }; _];

/// Makes the next call at each length use its tables, or go without. For checks of both ways' error bounds.
#[cfg(any(test, feature = "inspect"))]
pub fn use_tables(at_once: bool) {
    CALLS.as_flattened().iter().for_each(|calls| calls.store(if at_once { COLD_CALLS } else { 0 }, Ordering::Relaxed));
}

/// Counts a call, and gives the tier of its tables unless it must go without.
fn warm_tier(kind: Kind, len: usize) -> Option<usize> {
    let tier = TIERS.iter().position(|tier| len <= tier.len)?;
    let count = |calls: u32| (calls < COLD_CALLS).then_some(calls + 1);
    CALLS[kind as usize][tier].try_update(Ordering::Relaxed, Ordering::Relaxed, count).is_err().then_some(tier)
}

/// Calls a kernel: that for arrays if there are tables and at most `$most` limbs, and otherwise the wide one.
macro_rules! route {
    ($kernel:ident($first:ident $(, $other:ident)*) -> $result:ty, $kind:expr, $most:expr, $convert:ident) => {{
        fn in_arrays<const N: usize>($first: &[u64] $(, $other: &[u64])*) -> $result {
            $convert(<[u64; N]>::$kernel(Limbs::leading($first, N) $(, Limbs::leading($other, N))*), $first.len())
        }
        let len = $first.len();
        match warm_tier($kind, len) {
            None => wide::$kernel($first $(, $other)*, Reduction::cold($kind, len)),
            Some(tier) if len > $most => wide::$kernel($first $(, $other)*, Reduction::tabulated($kind, len, tier)),
            Some(_) => route!(@table $most, 6 7 8 9 10 11 12 13 14 15 16)[len.saturating_sub(6)](&$first $(, &$other)*),
        }
    }};
    (@table $most:expr, $($len:literal)*) => { const { [$(in_arrays::<{ if $len < $most { $len } else { $most } }>),*] } };
}

/// An array kernel's result in `len` limbs. Only a length below 6 has been padded.
fn stored<const N: usize>(Estimate { value, error }: Estimate<[u64; N]>, len: usize) -> Estimate<Buffer> {
    // An error below 2^10 units of a limb that is cut off adds nothing much to the 1 ulp of the cut.
    Estimate { value: Buffer::leading(&value, len), error: if len < N { 1.001 } else { error } }
}

impl Backend for Buffer {
    fn prefers_series(zeros: i64, len: usize) -> bool {
        zeros >= SMALL_ZEROS as i64 && 2 * zeros as u64 >= Reduction::series_depth(len)
    }

    fn series(series: &Taylor, z: &Self, _: u64) -> Estimate<Self> {
        Powers::new(z, series.rule, 1, 0).sum(series.rule)
    }

    fn half_exp(r: Self) -> Estimate<Self> {
        route!(half_exp(r) -> Estimate<Buffer>, Kind::Log, MAX_ARRAY_EXP, stored)
    }

    fn minus_ln(m: Self) -> Estimate<Self> {
        if m.top() == TOP_BIT && trimmed(&m).len() == 1 {
            return Estimate { value: Self::leading(LN_2.limbs(m.len()), m.len()), error: Constant::ERROR };
        }
        route!(minus_ln(m) -> Estimate<Buffer>, Kind::Log, MAX_ARRAY, stored)
    }

    fn sin_twice(h: Self) -> Estimate<Self> {
        route!(sin_twice(h) -> Estimate<Buffer>, Kind::Atan, MAX_ARRAY_SINE, stored)
    }

    fn direction(r: Self) -> [Estimate<Self>; 2] {
        fn both_stored<const N: usize>([x, y]: [Estimate<[u64; N]>; 2], len: usize) -> [Estimate<Buffer>; 2] {
            [stored(x, len), stored(y, len)]
        }
        route!(direction(r) -> [Estimate<Buffer>; 2], Kind::Atan, MAX_ARRAY_TANGENT, both_stored)
    }

    fn angle(x: Self, y: Self) -> Estimate<Self> {
        route!(angle(x, y) -> Estimate<Buffer>, Kind::Atan, MAX_ARRAY, stored)
    }
}
