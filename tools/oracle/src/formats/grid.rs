//! The numbers of one format, and the few constructions that every rule uses.

use std::sync::LazyLock;

use lastbit::Format;
use rug::float::{Constant, Special};
use rug::{Float, Integer};

use crate::{Target, mpfr};

/// The precision of all work on operands, which holds the product of two of the widest.
pub const WORK: u32 = 320;

pub fn number(x: f64) -> Float {
    Float::with_val(WORK, x)
}

/// `2^exponent`.
pub fn two(exponent: i64) -> Float {
    mpfr::scaled(number(1.0), exponent)
}

pub fn pi() -> Float {
    Float::with_val(WORK, Constant::Pi)
}

/// `x`, negated if `turn` is odd.
pub fn signed(x: Float, turn: i64) -> Float {
    if turn % 2 == 0 { x } else { -x }
}

pub fn both_signs(x: Float) -> [Float; 2] {
    [x.clone(), -x]
}

/// Both zeros, both infinities and NaN.
pub fn special_values() -> Vec<Float> {
    let all = [Special::Zero, Special::NegZero, Special::Infinity, Special::NegInfinity, Special::Nan];
    all.map(|special| Float::with_val(WORK, special)).into()
}

/// The special values, and these numbers with both signs.
pub fn special_values_and(magnitudes: &[f64]) -> Vec<Float> {
    special_values().into_iter().chain(magnitudes.iter().flat_map(|&x| both_signs(number(x)))).collect()
}

/// The fraction of a multiple of the golden ratio. These fill the unit interval evenly, and have no pattern of bits.
pub fn fraction(nth: i64) -> Float {
    static GOLDEN: LazyLock<Float> = LazyLock::new(|| (number(5.0).sqrt() + 1) / 2);
    (GOLDEN.clone() * (nth.rem_euclid(1 << 20) + 1)).fract()
}

/// A number of this exponent with a full significand.
pub fn rung(exponent: i64, nth: i64) -> Float {
    mpfr::scaled(fraction(exponent * 7 + nth * 1009) + 1, exponent)
}

/// A format. Its positive numbers are counted from 1, the least subnormal one.
#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    pub format: Format,
    pub precision: i64,
    pub min_exponent: i64,
    pub max_exponent: i64,
    pub least_exponent: i64,
}

impl Grid {
    pub fn of(format: Format) -> Self {
        let target = Target::Ieee(format);
        Self {
            format,
            precision: target.precision().into(),
            min_exponent: target.min_exponent(),
            max_exponent: target.max_exponent(),
            least_exponent: target.least_exponent(),
        }
    }

    /// C's float, double and long double on x86, which get the most rows.
    pub fn main() -> [Self; 3] {
        [Format::Binary32, Format::Binary64, Format::Binary80].map(Self::of)
    }

    /// The formats in which every operation is covered.
    pub fn all() -> [Self; 6] {
        use Format as F;
        [F::Binary16, F::Bfloat16, F::Binary32, F::Binary64, F::Binary80, F::Binary128].map(Self::of)
    }

    pub fn is_main(self) -> bool {
        Self::main().contains(&self)
    }

    /// The number with this count.
    pub fn at(self, count: u128) -> Float {
        let binade = (count >> (self.precision - 1)).max(1) - 1;
        let units = count - (binade << (self.precision - 1));
        mpfr::scaled(Float::with_val(WORK, units), self.least_exponent + binade as i64)
    }

    /// The count of the greatest number that is not above the finite `|x|`, as if there were no overflow.
    pub fn count(self, x: &Float) -> u128 {
        let exponent = mpfr::exponent(x).filter(|&exponent| exponent >= self.least_exponent);
        let Some(exponent) = exponent else { return 0 };
        let binade = (exponent - self.min_exponent).clamp(0, self.max_exponent - self.min_exponent + 1);
        let units = mpfr::scaled(x.clone().abs(), -self.least_exponent - binade).min(&two(self.precision)).floor();
        ((binade as u128) << (self.precision - 1)) + units.to_integer().as_ref().and_then(Integer::to_u128).unwrap_or(0)
    }

    /// `x` rounded toward zero.
    pub fn cut(self, x: &Float) -> Float {
        self.step(x, 0)
    }

    /// The number that is so many steps farther from zero than `x` is, once it is cut.
    pub fn step(self, x: &Float, steps: i128) -> Float {
        self.at(self.count(x).saturating_add_signed(steps)).copysign(x)
    }

    /// The nearest numbers on either side of `x`, but for `x` itself.
    pub fn neighbours(self, x: &Float) -> [Float; 2] {
        [self.step(x, -i128::from(self.cut(x) == *x)), self.step(x, 1)]
    }

    /// `x` with its last bit set, so that no narrower format holds it.
    pub fn odd(self, x: &Float) -> Float {
        self.at(self.count(x) | 1).copysign(x)
    }

    /// `x` with its last bit clear.
    pub fn even(self, x: &Float) -> Float {
        self.at(self.count(x) & !1).copysign(x)
    }

    pub fn ulp(self, x: &Float) -> Float {
        (self.step(x, 1) - self.cut(x)).abs()
    }

    /// `x` as an operand: cut if it is finite, unless that leaves nothing or it is out of range.
    pub fn fit(self, x: &Float) -> Option<Float> {
        if !x.is_normal() {
            return Some(x.clone());
        }
        Some(self.cut(x)).filter(|cut| !cut.is_zero() && *cut.as_abs() <= self.largest())
    }

    pub fn holds(self, x: &Float) -> bool {
        !x.is_normal() || self.fit(x).as_ref() == Some(x)
    }

    pub fn least(self) -> Float {
        self.at(1)
    }

    /// A subnormal number with half of the bits.
    pub fn subnormal(self) -> Float {
        self.odd(&rung(self.min_exponent - self.precision / 2, 0))
    }

    pub fn greatest_subnormal(self) -> Float {
        self.step(&self.least_normal(), -1)
    }

    pub fn least_normal(self) -> Float {
        two(self.min_exponent)
    }

    pub fn largest(self) -> Float {
        let units = Float::with_val(WORK, Target::Ieee(self.format).most_units());
        mpfr::scaled(units, self.max_exponent - self.precision + 1)
    }

    pub fn greatest_odd(self) -> Float {
        two(self.precision) - 1
    }

    /// The ends of the subnormal and of the normal numbers, and a subnormal one in between.
    pub fn edges(self) -> [Float; 5] {
        [self.least(), self.largest(), self.subnormal(), self.least_normal(), self.greatest_subnormal()]
    }

    /// An odd number of this exponent.
    pub fn rung(self, exponent: i64, nth: i64) -> Float {
        self.odd(&rung(exponent, nth))
    }
}
