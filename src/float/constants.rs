//! Mathematical constants, each computed at a few geometrically spaced lengths and shared by all threads.

use std::sync::OnceLock;

use rug::Integer;

use super::by_length::ByLength;
use super::limbs::narrow::divided;
use super::limbs::{Limbs, MAX_NARROW, top_limbs};
use super::splitting::{self, Term};

/// Enough for the narrow back end, for filling its tables, and for a guard limb.
const SHORT_LIMBS: usize = MAX_NARROW + 4;

type Short = [u64; SHORT_LIMBS];

/// A positive constant, `0.limbs * 2^order` with the top bit set.
pub struct Constant {
    pub order: i64,
    /// The constant times `2^bits`, to within `2^30`.
    compute: fn(bits: u64) -> Integer,
    /// The short form, if the compiler computed it. That halves the time of a first call.
    compiled: Option<Short>,
    short: OnceLock<Short>,
    long: ByLength<Box<[u64]>>,
}

impl Constant {
    /// The error of [`Self::limbs`] in ulps: it is cut from a value with a guard limb.
    pub const ERROR: f64 = 1.001;

    pub const fn new(order: i64, compute: fn(u64) -> Integer) -> Self {
        Self::with_short(order, None, compute)
    }

    const fn with_short(order: i64, compiled: Option<Short>, compute: fn(u64) -> Integer) -> Self {
        Self { order, compute, compiled, short: OnceLock::new(), long: ByLength::new() }
    }

    /// The top `len` limbs.
    #[inline(always)]
    pub fn limbs(&self, len: usize) -> &[u64] {
        top_limbs(if len < SHORT_LIMBS { self.short() } else { self.long(len + 1) }, len)
    }

    #[inline(always)]
    fn short(&self) -> &[u64] {
        let computed = || Limbs::leading(&self.computed(SHORT_LIMBS), SHORT_LIMBS);
        self.compiled.as_ref().unwrap_or_else(|| self.short.get_or_init(computed))
    }

    fn long(&self, len: usize) -> &[u64] {
        self.long.get(len, |len| self.computed(len))
    }

    fn computed(&self, len: usize) -> Box<[u64]> {
        (self.compute)((64 * len as i64 - self.order) as u64).as_limbs().into()
    }
}

pub static PI: Constant = Constant::with_short(2, Some(QUARTER_PI), pi);
pub static LN_2: Constant = Constant::with_short(0, Some(SHORT_LN_2), |bits| logarithm([14, 10, 6], bits));
pub static LN_10: Constant = Constant::new(2, |bits| logarithm([46, 34, 20], bits));
pub static LOG2_E: Constant = Constant::new(1, |bits| reciprocal(&LN_2, bits));
pub static LOG10_E: Constant = Constant::new(-1, |bits| reciprocal(&LN_10, bits));

/// Machin's `4 atan(1/5) - atan(1/239)`.
const QUARTER_PI: Short = plus_odd_series(plus_odd_series([0; _], 4, 5, true), -1, 239, true);
/// `2 atanh(1/3)`.
const SHORT_LN_2: Short = plus_odd_series([0; _], 2, 3, false);

/// Adds `weight atan(1 / bottom)`, or `atanh` if the series is not `alternating`. Each term errs by under 2 ulps.
const fn plus_odd_series(mut sum: Short, weight: i64, bottom: u64, alternating: bool) -> Short {
    let (mut power, mut k) = (divided(weight.unsigned_abs(), [0; SHORT_LIMBS], bottom), 0);
    // Each term is under an eighth of the one before.
    while 3 * k < 64 * SHORT_LIMBS as u64 {
        let (term, subtract) = (divided(0, power, 2 * k + 1), (weight < 0) != (alternating && k % 2 == 1));
        let (mut carry, mut place) = (0, 0);
        while place < SHORT_LIMBS {
            carry += sum[place] as i128 + if subtract { -(term[place] as i128) } else { term[place] as i128 };
            (sum[place], carry, place) = (carry as u64, carry >> 64, place + 1);
        }
        (power, k) = (divided(0, power, bottom * bottom), k + 1);
    }
    sum
}

/// The Chudnovskys' series for `426880 sqrt(10005) / pi`. Each term gains more than 47 bits.
fn pi(bits: u64) -> Integer {
    let series = splitting::sum(bits / 47 + 2, 0, bits, &|k| {
        let weight = 13_591_409 + 545_140_134 * k;
        if k == 0 {
            return Term { numerator: 1.into(), denominator: 1.into(), weight };
        }
        let numerator = -Integer::from(6 * k - 5) * (2 * k - 1) * (6 * k - 1);
        Term { numerator, denominator: Integer::from(k) * k * k * (640_320u64.pow(3) / 24), weight }
    });
    // The series is above 2^23 and the root is within 1, so the quotient is within 2.
    (((Integer::from(10_005) << (2 * bits) as usize).sqrt() * 426_880u32) << bits as usize) / series
}

/// A combination of `atanh(1/31)`, `atanh(1/49)` and `atanh(1/161)`, which span the logarithms of 2, 3 and 5.
fn logarithm(weights: [u32; 3], bits: u64) -> Integer {
    let atanh = |bottom| splitting::inverse_series(Integer::ONE, bottom, 0, 2, false, bits);
    [31, 49, 161].into_iter().zip(weights).map(|(bottom, weight)| atanh(bottom) * weight).sum()
}

fn reciprocal(constant: &Constant, bits: u64) -> Integer {
    let len = (bits as i64 - constant.order + 1) as usize / 64;
    let power = Integer::from(1) << (bits as i64 + 64 * len as i64 - constant.order) as usize;
    // Both have as many bits, so the constant's error of 1 ulp becomes at most 2.
    power / &*super::limbs::raw::integer(constant.limbs(len))
}
