//! The Bessel functions of orders 0 and 1.

use super::hypergeometric::{Ratio, Series, Tail};
use super::scaled;
use crate::float::ball::{Ball, Width};
use crate::float::constants::{Constant, PI, constant};
use crate::float::functions::{regular, settle};
use crate::float::kernels::Backend;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, Rounded};

/// Euler's constant, by Brent and McMillan: the sums of `n^2k / k!^2` with and without harmonic numbers as weights have
/// a quotient within `pi e^(-4n)` of it plus `ln n`.
const EULER: Constant = constant!(0, |bits| {
    scaled(bits, |w| {
        let n = w.integer(w.bits() * 7 / 40 + 1);
        let (sum, derivative) =
            Series { ratio: &|k| ratio(0, k), tail: Tail::Geometric }.sum_and_derivative(&n.square());
        (-(derivative / sum).scale(-1) - n.ln()).within(2 - w.bits())
    })
});

/// The ratio of `1 / (k! (k + order)!)`, with its derivative as both factorials' arguments grow.
fn ratio(order: u64, k: u64) -> Ratio {
    Ratio { numerator: [1, 1], denominator: (k + 1) * (k + 1 + order), slope: 2 * k + 2 + order }
}

/// The power series (DLMF 10.2.2 and 10.8.1). They lose about `|x| log2 e` bits.
#[inline(never)]
fn by_series<L: Backend>(w: Width<L>, x: View<'_>, order: u64, second_kind: bool) -> Ball<L> {
    let half = w.ball(x.scale(-1));
    let z = -half.square();
    if !second_kind {
        let sum = Series { ratio: &|k| Ratio { slope: 0, ..ratio(order, k) }, tail: Tail::Geometric }.sum(&z);
        return if order == 0 { sum } else { sum * half };
    }
    // The derivative is minus the sum with the weights H(k) + H(k + order) - H(order).
    let (sum, derivative) = Series { ratio: &|k| ratio(order, k), tail: Tail::Geometric }.sum_and_derivative(&z);
    let logarithm = (half.ln() + w.constant(&EULER)).scale(1);
    let times_pi = match order {
        0 => logarithm * sum + derivative,
        _ => ((logarithm - w.one()) * sum + derivative) * &half - half.recip(),
    };
    times_pi / w.constant(&PI)
}

/// Hankel's expansion (DLMF 10.17.3 and 10.17.4; the bounds are in 10.17(iii)), good for about `2|x| log2 e` bits.
#[inline(never)]
fn by_expansion<L: Backend>(w: Width<L>, x: View<'_>, order: u64, second_kind: bool) -> Ball<L> {
    let inverse = w.ball(x).recip();
    let factor = |j: u64| 4 * (order * order) as i64 - ((2 * j - 1) * (2 * j - 1)) as i64;
    let z = -inverse.square().scale(-6);
    let every_other = |first: u64| {
        let ratio = |k| {
            let j = first + 2 * k + 1;
            Ratio::new([factor(j), factor(j + 1)], j * (j + 1))
        };
        Series { ratio: &ratio, tail: Tail::Enveloping }.sum(&z)
    };
    let (p, q) = (every_other(0), every_other(1) * w.integer(factor(1)) * inverse.clone().scale(-3));
    // The phase is x - pi/4, less a quarter turn for the order and one for the kind.
    let (turns, angle) = w.quarter_turns(x);
    let turns = turns.wrapping_sub(order + u64::from(second_kind));
    let (sin, cos) = (angle.sin(turns), angle.sin(turns.wrapping_add(1)));
    (p * (&cos + &sin) - q * (sin - cos)) * (inverse / w.constant(&PI)).sqrt()
}

/// About how many bits the expansion can give.
fn expansion_bits(x: View<'_>) -> i64 {
    2 * x.decay_zeros()
}

impl Context {
    /// The Bessel function of the first kind and order 0.
    ///
    /// # Errors
    /// All four Bessel functions refuse an exponent above [`MAX_REDUCED_EXPONENT`](crate::MAX_REDUCED_EXPONENT).
    pub fn j0(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => Rounded::one(false), infinite => Rounded::zero(false));
        // 1 - x^2/4 + ...
        settle!(self.near(View::ONE, false, x.square_zeros()));
        self.bessel(x, 0, false)
    }

    /// The Bessel function of the first kind and order 1.
    pub fn j1(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => Rounded::zero(false));
        // (x/2) (1 - x^2/8 + ...)
        settle!(self.near(x.scale(-1), false, x.square_zeros()));
        self.bessel(x, 1, false)
    }

    /// The Bessel function of the second kind and order 0.
    pub fn y0(&self, x: &Float) -> Result<Rounded, Error> {
        self.second_kind(x, 0)
    }

    /// The Bessel function of the second kind and order 1.
    pub fn y1(&self, x: &Float) -> Result<Rounded, Error> {
        self.second_kind(x, 1)
    }

    fn second_kind(&self, x: &Float, order: u64) -> Result<Rounded, Error> {
        if x.is_sign_negative() && !x.is_zero() {
            return Ok(Rounded::invalid());
        }
        self.bessel(regular!(x, zero => self.pole(true), infinite => Rounded::zero(false)), order, true)
    }

    fn bessel(&self, x: View<'_>, order: u64, second_kind: bool) -> Result<Rounded, Error> {
        const LOST: i64 = 4;
        let x = x.reducible()?;
        let cancels = expansion_bits(x) < self.first_bits(LOST);
        refine!(
            self,
            |w, x: View<'a>, order: u64, second_kind: bool| {
                let method = if expansion_bits(x) < w.bits() { by_series } else { by_expansion };
                method(w, x.abs(), order, second_kind).negated_if(x.negative && order == 1)
            },
            lost = LOST + if cancels { x.decay_zeros() * 33 / 32 } else { 0 },
            limit = super::MAX_SERIES_PRECISION,
        )
    }
}
