//! acoth and trigamma, which MPFR lacks, lgamma and li2 of huge numbers, and jn and yn of tiny ones, from bounds that are
//! rounded outward.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

use lastbit::Operation;
use rug::float::{Constant, Round, Special};
use rug::ops::{AssignRound, Pow};
use rug::{Float, Integer, Rational};

use crate::mpfr;

/// The result at `precision` bits toward zero, and whether it is exact. Raises MPFR's flags as MPFR would.
pub(crate) fn truncated(operation: Operation, x: &Float, precision: u32) -> (Float, bool) {
    let special = |value: Special| (Float::with_val(precision, value), true);
    let pole = || (Float::with_val(precision, Special::Zero).recip(), true);
    let (magnitude, exact) = match operation {
        _ if x.is_nan() => return special(Special::Nan),
        Operation::Acoth if x.is_infinite() => special(Special::Zero),
        Operation::Acoth if *x.as_abs() < 1 => special(Special::Nan),
        Operation::Acoth if *x.as_abs() == 1 => pole(),
        Operation::Acoth => refine(precision, |bits| acoth(&x.as_abs(), bits)),
        Operation::Trigamma if x.is_infinite() => return special(if *x > 0 { Special::Zero } else { Special::Nan }),
        Operation::Trigamma if x.is_integer() && *x <= 0 => return pole(),
        Operation::Trigamma => return refine(precision, |bits| trigamma(x, bits)),
        Operation::Lgamma | Operation::LgammaR => refine(precision, |bits| huge_lgamma(x, bits)),
        Operation::Li2 => return (-refine(precision, |bits| minus_huge_li2(x, bits)).0, false),
        _ => unreachable!("the oracle has no way to compute {operation}"),
    };
    (magnitude.copysign(x), exact)
}

/// The magnitude of jn or yn at `precision` bits toward zero, for a positive order and an x far below 2^-precision.
///
/// By their series, |jn| is (x/2)^n / n! less under x of itself, and |yn| is within x of itself from (n-1)! (2/x)^n / pi.
pub(crate) fn tiny_bessel(operation: Operation, x: &Float, order: u32, precision: u32) -> Float {
    let enclose = |bits| {
        let (half, one) = (mpfr::scaled(x.clone().abs(), -1), Bounds::around(bits, || 1));
        let factorial = |n: u32| Bounds::around(bits, || Float::factorial(n));
        let spread = Bounds { low: -x.clone().abs(), high: x.clone().abs() };
        if operation == Operation::Yn {
            let share = &factorial(order - 1) * &Bounds::around(bits, || Constant::Pi).recip();
            return &(&Bounds::around(bits, || (&half).pow(-i64::from(order))) * &share) * &(&one + &spread);
        }
        let (power, divisor) = (Bounds::around(bits, || (&half).pow(order)), factorial(order));
        let leading = Bounds::between(bits, &power.low / &divisor.high, &power.high / &divisor.low);
        // The value is strictly below the leading term, so it truncates to no more than the float before that.
        let mut high = leading.high.clone();
        high.next_down();
        Bounds { low: (&leading * &(&one + &spread)).low, high }
    };
    refine(precision, enclose).0
}

/// Narrows bounds on a positive number that is no float until both truncate alike.
fn refine(precision: u32, enclose: impl Fn(u32) -> Bounds) -> (Float, bool) {
    let mut bits = precision + 32;
    loop {
        let Bounds { low, high } = enclose(bits);
        let [low, high] = [low, high].map(|bound| Float::with_val_round(precision, bound, Round::Zero).0);
        // Above MPFR's range the upper bound is infinite, and the lower one has raised the overflow flag.
        if low == high || (high.is_infinite() && mpfr::exponent(&low) == Some(mpfr::MAX_EXPONENT)) {
            return (low, false);
        }
        bits *= 2;
    }
}

/// acoth(x) = atanh(1/x), for x > 1.
fn acoth(x: &Float, bits: u32) -> Bounds {
    let Bounds { low, high } = Bounds::around(bits, || x.recip_ref());
    Bounds::between(bits, low.atanh_ref(), high.atanh_ref())
}

/// By Stirling's formula, lgamma(x) is x (ln x - 1) less something between 0 and ln x, for x >= 8.
fn huge_lgamma(x: &Float, bits: u32) -> Bounds {
    let logarithm = Bounds::around(bits, || x.ln_ref());
    let leading = &Bounds::around(bits, || x) * &(&logarithm - &Bounds::around(bits, || 1));
    &leading - &Bounds { low: Float::new(bits), high: logarithm.high }
}

/// By the inversion formula, -li2(x) is ln^2|x| / 2, less pi^2/3 or plus pi^2/6, within 2/|x|, for |x| >= 2.
fn minus_huge_li2(x: &Float, bits: u32) -> Bounds {
    let (magnitude, constant) = (x.as_abs(), |value: f32| Bounds::around(bits, || value));
    let leading = &Bounds::around(bits, || magnitude.ln_ref()).square() * &constant(0.5);
    let share = &Bounds::around(bits, || Constant::Pi).square() * &constant(if *x > 0 { 3.0 } else { 6.0 }).recip();
    let tail = Bounds::around(bits, || 2 / &*magnitude).high;
    &(if *x > 0 { &leading - &share } else { &leading + &share }) + &Bounds { low: -tail.clone(), high: tail }
}

fn trigamma(x: &Float, bits: u32) -> Bounds {
    if *x > -1 {
        return trigamma_right(Bounds::around(bits, || x), bits);
    }
    // Reflection: trigamma(x) = (pi / sin(pi x))^2 - trigamma(1 - x).
    let cosecant = Bounds::around(bits, || x.sin_pi_ref()).square().recip();
    let pole = &Bounds::around(bits, || Constant::Pi).square() * &cosecant;
    &pole - &trigamma_right(Bounds::around(bits, || 1 - x), bits)
}

/// trigamma(x) for x > -1.
fn trigamma_right(mut x: Bounds, bits: u32) -> Bounds {
    let constant = |value: f32| Bounds::around(bits, || value);
    let one = constant(1.0);
    // trigamma(x) = 1/x^2 + trigamma(x + 1). The smallest term of the series below is near e^(-2 pi x), so
    // x >= bits/2 is ample.
    let mut steps = constant(0.0);
    while x.low < bits / 2 {
        steps = &steps + &x.recip().square();
        x = &x + &one;
    }
    // trigamma(x) = t (1 + t (1/2 + B2 t + B4 t^3 + ...)) with t = 1/x. For x > 0 the remainder is smaller than
    // the first term left out. The nesting keeps the lower bound at
    // or above 1/x when x is huge.
    let t = x.recip();
    let (step, mut power, mut sum) = (t.square(), t.clone(), constant(0.5));
    for k in 1.. {
        let size = bernoulli_size(k);
        let term = &power * &Bounds::around(bits, || &size);
        if mpfr::exponent(&term.high).is_none_or(|exponent| exponent < -i64::from(bits)) {
            sum = &sum + &Bounds { low: -term.high.clone(), high: term.high };
            break;
        }
        sum = if k % 2 == 1 { &sum + &term } else { &sum - &term };
        power = &power * &step;
    }
    &steps + &(&t * &(&one + &(&t * &sum)))
}

/// |B(2k)| = 2k T(k) / (4^k (4^k - 1)), where T(k) is the k-th tangent number.
fn bernoulli_size(k: usize) -> Rational {
    thread_local!(static SIZES: RefCell<Vec<Rational>> = const { RefCell::new(Vec::new()) });
    SIZES.with_borrow_mut(|sizes| {
        if sizes.len() < k {
            let size = |(tangent, k): (Integer, u32)| {
                let power = Integer::from(1) << (2 * k);
                Rational::from((tangent * (2 * k), (power.clone() - 1) * power))
            };
            *sizes = tangent_numbers(2 * k).into_iter().zip(1..).map(size).collect();
        }
        sizes[k - 1].clone()
    })
}

/// 1, 2, 16, 272, ..., by the recurrence of Knuth and Buckholtz.
fn tangent_numbers(count: usize) -> Vec<Integer> {
    let mut numbers: Vec<Integer> = (0..count as u32).map(|k| Integer::factorial(k).into()).collect();
    for k in 1..count {
        for j in k..count {
            numbers[j] = Integer::from(&numbers[j - 1] * (j - k)) + Integer::from(&numbers[j] * (j - k + 2));
        }
    }
    numbers
}

/// A lower and an upper bound of one number.
#[derive(Clone)]
struct Bounds {
    low: Float,
    high: Float,
}

impl Bounds {
    fn between<T>(bits: u32, low: T, high: T) -> Self
    where
        Float: AssignRound<T, Round = Round, Ordering = Ordering>,
    {
        let (low, _) = Float::with_val_round(bits, low, Round::Down);
        Self { low, high: Float::with_val_round(bits, high, Round::Up).0 }
    }

    fn around<T>(bits: u32, value: impl Fn() -> T) -> Self
    where
        Float: AssignRound<T, Round = Round, Ordering = Ordering>,
    {
        Self::between(bits, value(), value())
    }

    /// Both bounds must have one sign.
    fn recip(&self) -> Self {
        Self::between(self.low.prec(), self.high.recip_ref(), self.low.recip_ref())
    }

    /// Both bounds must have one sign.
    fn square(&self) -> Self {
        let (near, far) = if self.low < 0 { (&self.high, &self.low) } else { (&self.low, &self.high) };
        Self::between(near.prec(), near.square_ref(), far.square_ref())
    }
}

impl Add for &Bounds {
    type Output = Bounds;

    fn add(self, other: Self) -> Bounds {
        Bounds::between(self.low.prec(), &self.low + &other.low, &self.high + &other.high)
    }
}

impl Sub for &Bounds {
    type Output = Bounds;

    fn sub(self, other: Self) -> Bounds {
        Bounds::between(self.low.prec(), &self.low - &other.high, &self.high - &other.low)
    }
}

impl Mul for &Bounds {
    type Output = Bounds;

    /// Neither factor may be negative.
    fn mul(self, other: Self) -> Bounds {
        Bounds::between(self.low.prec(), &self.low * &other.low, &self.high * &other.high)
    }
}
