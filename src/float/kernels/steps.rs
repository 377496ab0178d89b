//! How the wide kernels shrink an argument: by *steps*, which are factors `1 + u` or `1 + iu` whose `u` has few bits.
//!
//! A product by such a factor is linear in the length. Its logarithm, `ln(1 + u)` or `atan u`, is called its *angle* in
//! both cases, and comes from a table. With no table, the argument is halved a few times instead. At great lengths,
//! steps of doubling width follow either way, whose angles come from binary splitting (Brent's bit-burst method).

use std::borrow::Cow;
use std::sync::OnceLock;

use super::Estimate;
use crate::float::cutoffs::{SERIES_TERMS, SMALL_ZEROS, SPLITTING, TIERS, Tier, step_depth};
use crate::float::integer::Integer;
use crate::float::limbs::{Buffer, Limbs, add_word, leading_zeros, limb_at, mul_high, product, sub_word};
use crate::float::splitting;

/// The error of a step's angle in ulps. One from a table is cut from a value with a guard limb, and has under 1.001.
/// Binary splitting has 3.
pub const ANGLE_ERROR: f64 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Steps multiply by `1 + u`.
    Log,
    /// Steps multiply by `1 + iu`.
    Atan,
}

type Slot = OnceLock<Box<[u64]>>;

static TABLES: [[OnceLock<Box<[Slot]>>; TIERS.len()]; 2] = [const { [const { OnceLock::new() }; _] }; _];

/// A step's `u`: either `word 2^(-64 (limb + 1))`, or a longer fraction.
pub enum Step {
    Word { word: u64, limb: usize },
    Long(Buffer),
}

impl Step {
    /// Adds or subtracts `source * u`, too small by less than the error of a product.
    pub fn apply(&self, target: &mut Buffer, source: &Buffer, subtract: bool) {
        match *self {
            Self::Word { word, limb } => {
                // The low half of this product, and the limbs below it, are under 1 ulp each.
                let below = mul_high(source[limb], word);
                let _ = if subtract { sub_word(target, below) } else { add_word(target, below) };
                product::add_multiple(target, &source[limb + 1..], word, subtract);
            }
            Self::Long(ref u) => {
                let mut multiple = Buffer::dirty(target.len());
                product::approximate(&mut multiple, source, u);
                let _ = if subtract { target.sub(&multiple) } else { target.add(&multiple) };
            }
        }
    }
}

/// How to compute the angle of a `u` that a table lacks.
pub type Tabulate = fn(Kind, Buffer) -> Estimate<Buffer>;

/// The way to shrink one argument.
#[derive(Clone, Copy)]
pub struct Reduction {
    kind: Kind,
    table: Option<(&'static Tier, &'static [Slot])>,
    /// Steps go on until this many leading bits are clear.
    depth: u64,
}

impl Reduction {
    /// The way that uses the table of this tier.
    pub fn tabulated(kind: Kind, len: usize, tier: usize) -> Self {
        let (table, tier) = (&TABLES[kind as usize][tier], &TIERS[tier]);
        let slots = (tier.depth.div_ceil(64) as usize * tier.levels_per_limb()) << tier.digit_bits;
        let entries = table.get_or_init(|| (0..slots).map(|_| OnceLock::new()).collect());
        Self { kind, table: Some((tier, entries)), depth: Self::series_depth(len) }
    }

    /// The way that uses no table.
    pub fn cold(kind: Kind, len: usize) -> Self {
        Self { kind, table: None, depth: if len >= SPLITTING { 64 * len as u64 / SERIES_TERMS } else { 0 } }
    }

    pub fn takes_steps(&self) -> bool {
        self.depth > 0
    }

    /// The leading zeros from which a series needs no steps before it.
    pub fn series_depth(len: usize) -> u64 {
        let by_table = TIERS.iter().find(|tier| len <= tier.len).map_or(0, |tier| tier.depth.min(step_depth(len)));
        by_table.max(Self::cold(Kind::Log, len).depth)
    }

    /// How often to halve an argument that has `zeros` leading zeros, if there is no table. It ends with at least
    /// [`SMALL_ZEROS`] of them, and the longer it is, the nearer to `most`.
    pub fn halvings(&self, len: usize, zeros: impl FnOnce() -> u64, most: u64) -> u32 {
        let wanted = || (most * (len as u64).isqrt() / 12).clamp(SMALL_ZEROS, most);
        if self.table.is_some() { 0 } else { wanted().saturating_sub(zeros()) as u32 }
    }

    /// How many leading limbs of a residual with `zeros` leading zeros the next step depends on; 0 if there is none.
    pub fn limbs_read(&self, zeros: u64) -> usize {
        match self.table {
            _ if zeros >= self.depth => 0,
            Some((tier, _)) if zeros < tier.depth => zeros as usize / 64 + 1,
            _ => (2 * zeros).div_ceil(64) as usize,
        }
    }

    /// The next step, whose `u` is the leading bits of `bound`; and its angle, which is not above `u`, to within
    /// [`ANGLE_ERROR`] ulps of `len` limbs. There is none once `bound` has enough leading zeros.
    #[inline(always)]
    pub fn next(&self, bound: &[u64], len: usize, tabulate: Tabulate) -> Option<(Step, Cow<'static, [u64]>)> {
        let zeros = leading_zeros(bound);
        match self.table {
            _ if zeros >= self.depth || zeros == 64 * bound.len() as u64 => None,
            Some((tier, entries)) if zeros < tier.depth => {
                let (limb, level) = (zeros as usize / 64, (zeros % 64) as u32 / tier.digit_bits);
                let shift = 64u32.saturating_sub((level + 1) * tier.digit_bits);
                let digit = limb_at(bound, limb) >> shift;
                let slot =
                    &entries[((limb * tier.levels_per_limb() + level as usize) << tier.digit_bits) + digit as usize];
                let angle = slot.get_or_init(|| {
                    if tier.digit_bits == 1 {
                        // At the lengths of such a tier, binary splitting is the faster way for a power of two.
                        return self.angle_by_splitting(&1.into(), zeros + 1, tier.len + 1)[1..].into();
                    }
                    let mut u = Buffer::zeroed(tier.len + 1);
                    u[tier.len - limb] = digit << shift;
                    let angle = tabulate(self.kind, u);
                    debug_assert!(angle.error < 2f64.powi(44));
                    angle.value[1..].into()
                });
                Some((Step::Word { word: digit << shift, limb }, Cow::Borrowed(angle)))
            }
            _ => Some(self.long_step(bound, 2 * zeros, len)),
        }
    }

    /// The step of the first `bits` bits of `bound`. It is so large that its true angle is far more than 3 ulps below it.
    #[cold]
    fn long_step(&self, bound: &[u64], bits: u64, len: usize) -> (Step, Cow<'static, [u64]>) {
        let mut u = Buffer::leading(bound, bits.div_ceil(64) as usize);
        let unused = bits.wrapping_neg() % 64;
        u[0] &= u64::MAX << unused;
        let digits = Integer::from_scaled_limbs(&u, -(unused as i64));
        (Step::Long(u), Cow::Owned(self.angle_by_splitting(&digits, bits, len)))
    }

    /// The angle of `u = digits 2^-bits <= 1/2`, to within 3 ulps.
    fn angle_by_splitting(&self, digits: &Integer, bits: u64, len: usize) -> Vec<u64> {
        let stride = if self.kind == Kind::Log { 1 } else { 2 };
        let mut limbs = splitting::inverse_series(digits, 1, bits, stride, true, 64 * len as u64).as_limbs().to_vec();
        limbs.resize(len, 0);
        limbs
    }
}
