//! Mathematical constants, each computed at a few geometrically spaced lengths and shared by all threads.

use super::by_length::ByLength;
use super::cutoffs::MAX_NARROW;
use super::integer::Integer;
use super::limbs::compiled::{divided, half_reciprocal, inverse_tangent, sum};
use super::limbs::top_limbs;
use super::splitting::{self, Term};

/// Enough for the narrow back end, for filling its tables, and for a guard limb.
const SHORT_LIMBS: usize = MAX_NARROW + 4;
/// Up to this length, computing pi would take about as long as all the rest of a first call.
const COMPILED_PI_LIMBS: usize = 52;

/// A positive constant, `0.limbs * 2^order` with the top bit set.
pub struct Constant {
    pub order: i64,
    /// The constant times `2^bits`, to within `2^30`.
    compute: fn(bits: u64) -> Integer,
    /// The leading limbs, if the compiler computed any. They too are within `2^30` ulps.
    compiled: &'static [u64],
    cache: &'static Cache,
}

/// What has been computed of one constant. It stands apart so that the compiler knows that the rest never changes.
pub type Cache = ByLength<Box<[u64]>>;

/// A [`Constant`] with a cache of its own, from its order and the function that computes it.
macro_rules! constant {
    ($order:expr, $compute:expr) => {{
        static CACHE: $crate::float::constants::Cache = $crate::float::constants::Cache::new();
        $crate::float::constants::Constant::new($order, $compute, &CACHE)
    }};
}
pub(super) use constant;

impl Constant {
    /// The error of [`Self::limbs`] in ulps: it is cut from a value with a guard limb.
    pub const ERROR: f64 = 1.001;

    pub const fn new(order: i64, compute: fn(u64) -> Integer, cache: &'static Cache) -> Self {
        Self { order, compute, compiled: &[], cache }
    }

    /// The top `len` limbs. For pi and ln 2, the top one is the same at every length: their second limbs are far from a carry.
    #[inline(always)]
    pub fn limbs(&self, len: usize) -> &'static [u64] {
        top_limbs(if len < self.compiled.len() { self.compiled } else { self.computed(len + 1) }, len)
    }

    fn computed(&self, len: usize) -> &'static [u64] {
        self.cache.get(len, |len| (self.compute)((64 * len as i64 - self.order) as u64).as_limbs().into())
    }
}

pub const PI: Constant = Constant { compiled: &QUARTER_PI, ..constant!(2, pi) };
pub const LN_2: Constant = Constant { compiled: &SHORT_LN_2, ..constant!(0, |bits| logarithm([14, 10, 6], bits)) };
pub const LN_10: Constant = Constant { compiled: &QUARTER_LN_10, ..constant!(2, |bits| logarithm([46, 34, 20], bits)) };
pub const LOG2_E: Constant =
    Constant { compiled: &half_reciprocal(SHORT_LN_2), ..constant!(1, |bits| reciprocal(&LN_2, bits)) };
pub const LOG10_E: Constant =
    Constant { compiled: &half_reciprocal(QUARTER_LN_10), ..constant!(-1, |bits| reciprocal(&LN_10, bits)) };
pub const RECIPROCAL_PI: Constant =
    Constant { compiled: &half_reciprocal(quarter_pi::<SHORT_LIMBS>()), ..constant!(-1, |bits| reciprocal(&PI, bits)) };

const QUARTER_PI: [u64; COMPILED_PI_LIMBS] = quarter_pi();
const HALF_LN_2: [u64; SHORT_LIMBS] = inverse_tangent(1, 3, false);
const SHORT_LN_2: [u64; SHORT_LIMBS] = sum(HALF_LN_2, &HALF_LN_2, false);
/// `3/2 atanh(1/3) + 1/2 atanh(1/9)`, as 10 is `2^3 5/4`.
const QUARTER_LN_10: [u64; SHORT_LIMBS] =
    sum(divided(0, sum(HALF_LN_2, &inverse_tangent(1, 9, false), false), 2), &HALF_LN_2, false);

/// Machin's `4 atan(1/5) - atan(1/239)`.
const fn quarter_pi<const LEN: usize>() -> [u64; LEN] {
    sum(inverse_tangent(4, 5, true), &inverse_tangent(1, 239, true), true)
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
    let atanh = |bottom| splitting::inverse_series(&1.into(), bottom, 0, 2, false, bits);
    [31, 49, 161].into_iter().zip(weights).map(|(bottom, weight)| atanh(bottom) * weight).sum()
}

fn reciprocal(constant: &Constant, bits: u64) -> Integer {
    let len = (bits as i64 - constant.order + 1) as usize / 64;
    let power = Integer::from(1) << (bits as i64 + 64 * len as i64 - constant.order) as usize;
    // Both have as many bits, so the constant's error of 1 ulp becomes at most 2.
    power / Integer::from_limbs(constant.limbs(len))
}
