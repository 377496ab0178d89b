//! How the wide kernels shrink an argument: in steps `u` with few bits, whose `ln(1 + u)` or `atan u` is known.
//!
//! Undoing a step takes a product by `u`, which is linear in the length. A step's angle comes from a table once enough
//! calls have come to pay for one. Until then, and beyond the longest table, the argument is halved a few times
//! instead; at great lengths, steps of doubling width follow, whose angles come from binary splitting.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{SMALL_ZEROS, wide};
use crate::float::integer::Integer;
use crate::float::limbs::wide::{add_word, sub_word};
use crate::float::limbs::{Buffer, Limbs, leading_zeros, limb_at, mul_high, product};
use crate::float::splitting;

/// Calls at one range of lengths that go without its table. An entry costs about as much as such a call.
const COLD_CALLS: u32 = 12;
/// From this length on, steps of doubling width beat a long series.
const SPLITTING_LIMBS: usize = 400;
/// They go on until the series has about this many terms.
const SERIES_TERMS: u64 = 192;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Steps multiply by `1 + u`.
    Log,
    /// Steps multiply by `1 + iu`.
    Atan,
}

/// The layout of the tables for lengths up to `len`.
struct Tier {
    len: usize,
    digit_bits: u32,
    /// How many leading bits the steps can clear.
    depth: u64,
}

/// When both tables of every tier are full, they take 30 MB.
const TIERS: [Tier; 5] = [
    Tier { len: 24, digit_bits: 8, depth: 64 },
    Tier { len: 80, digit_bits: 5, depth: 192 },
    Tier { len: 200, digit_bits: 4, depth: 256 },
    Tier { len: 544, digit_bits: 4, depth: 448 },
    Tier { len: 2048, digit_bits: 1, depth: 288 },
];

/// There are no tables for greater lengths.
pub const TABULATED_LIMBS: usize = TIERS[TIERS.len() - 1].len;

type Slot = OnceLock<Box<[u64]>>;

static TABLES: [[OnceLock<Box<[Slot]>>; TIERS.len()]; 2] = [const { [const { OnceLock::new() }; _] }; _];
/// The calls that went without each table. Apart from the tables, these start as zeros, and cost no page fault.
static CALLS: [[AtomicU32; TIERS.len()]; 2] = [const { [const { AtomicU32::new(0) }; _] }; _];

/// Makes the next call at each length use its table, or go without. For checks of both ways' error bounds.
pub fn use_tables(at_once: bool) {
    CALLS.as_flattened().iter().for_each(|calls| calls.store(if at_once { COLD_CALLS } else { 0 }, Ordering::Relaxed));
}

impl Tier {
    fn levels_per_limb(&self) -> usize {
        64u32.div_ceil(self.digit_bits) as usize
    }
}

pub enum Step {
    /// `word 2^(-64 (depth + 1))`.
    Word {
        word: u64,
        depth: usize,
    },
    Long(Buffer),
}

impl Step {
    /// Subtracts `u`.
    pub fn subtract_from(&self, target: &mut Buffer) {
        let len = target.len();
        let _ = match *self {
            Self::Word { word, depth } => sub_word(&mut target[len - 1 - depth..], word),
            Self::Long(ref u) => target.sub(u),
        };
    }

    /// Adds or subtracts `source * u`, too small by less than the error of a product.
    pub fn apply(&self, target: &mut Buffer, source: &Buffer, subtract: bool) {
        match *self {
            Self::Word { word, depth } => {
                let below = mul_high(source[depth], word);
                let _ = if subtract { sub_word(target, below) } else { add_word(target, below) };
                product::add_multiple(target, &source[depth + 1..], word, subtract);
            }
            Self::Long(ref u) => {
                let mut multiple = Buffer::dirty(target.len());
                product::approximate(&mut multiple, source, u);
                let _ = if subtract { target.sub(&multiple) } else { target.add(&multiple) };
            }
        }
    }
}

/// The way to shrink one argument.
#[derive(Clone, Copy)]
pub struct Reduction {
    kind: Kind,
    table: Option<(&'static Tier, &'static [Slot])>,
    /// Steps go on until this many leading bits are clear.
    depth: u64,
}

impl Reduction {
    pub fn new(kind: Kind, len: usize) -> Self {
        let cold = Self::cold(kind, len);
        let Some((index, tier)) = TIERS.iter().enumerate().find(|(_, tier)| len <= tier.len) else { return cold };
        let (table, calls) = (&TABLES[kind as usize][index], &CALLS[kind as usize][index]);
        if calls.load(Ordering::Relaxed) < COLD_CALLS {
            calls.fetch_add(1, Ordering::Relaxed);
            return cold;
        }
        let slots = (tier.depth.div_ceil(64) as usize * tier.levels_per_limb()) << tier.digit_bits;
        let entries = table.get_or_init(|| (0..slots).map(|_| OnceLock::new()).collect());
        Self { kind, table: Some((tier, entries)), depth: Self::table_depth(len).max(cold.depth) }
    }

    /// The way that uses no table.
    pub fn cold(kind: Kind, len: usize) -> Self {
        Self { kind, table: None, depth: if len >= SPLITTING_LIMBS { 64 * len as u64 / SERIES_TERMS } else { 0 } }
    }

    pub fn takes_steps(&self) -> bool {
        self.depth > 0
    }

    /// The leading zeros from which a series needs no steps before it.
    pub fn series_depth(len: usize) -> u64 {
        Self::table_depth(len).max(Self::cold(Kind::Log, len).depth)
    }

    fn table_depth(len: usize) -> u64 {
        TIERS.iter().find(|tier| len <= tier.len).map_or(0, |tier| tier.depth.min(24 + 5 * len as u64 / 2))
    }

    /// How often to halve an argument that has `zeros` leading zeros, at most `most` times.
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

    /// The next step, which is at most `bound`, with its angle to within 4 ulps of `len` limbs and not above the step.
    #[inline(always)]
    pub fn next(&self, bound: &[u64], len: usize) -> Option<(Step, Cow<'static, [u64]>)> {
        let zeros = leading_zeros(bound);
        match self.table {
            _ if zeros >= self.depth || zeros == 64 * bound.len() as u64 => None,
            Some((tier, entries)) if zeros < tier.depth => {
                let (depth, level) = (zeros as usize / 64, (zeros % 64) as u32 / tier.digit_bits);
                let shift = 64u32.saturating_sub((level + 1) * tier.digit_bits);
                let digit = limb_at(bound, depth) >> shift;
                let slot =
                    &entries[((depth * tier.levels_per_limb() + level as usize) << tier.digit_bits) + digit as usize];
                let angle = slot.get_or_init(|| {
                    let mut u = Buffer::zeroed(tier.len + 1);
                    u[tier.len - depth] = digit << shift;
                    wide::step_angle(self.kind, u)[1..].into()
                });
                Some((Step::Word { word: digit << shift, depth }, Cow::Borrowed(angle)))
            }
            _ => Some(self.long_step(bound, 2 * zeros, len)),
        }
    }

    /// The step of the first `bits` bits of `bound`.
    #[cold]
    fn long_step(&self, bound: &[u64], bits: u64, len: usize) -> (Step, Cow<'static, [u64]>) {
        let mut u = Buffer::leading(bound, bits.div_ceil(64) as usize);
        let spare = bits.wrapping_neg() % 64;
        u[0] &= u64::MAX << spare;
        let digits = Integer::from_scaled_limbs(&u, -(spare as i64));
        let stride = if self.kind == Kind::Log { 1 } else { 2 };
        let angle = splitting::inverse_series(&digits, 1, bits, stride, true, 64 * len as u64);
        let mut limbs = angle.as_limbs().to_vec();
        limbs.resize(len, 0);
        (Step::Long(u), Cow::Owned(limbs))
    }
}
