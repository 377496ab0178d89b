//! Reverse multiplication and powers. x^y = c is y ln(x) = ln(c), so one case analysis serves all three.

use std::cmp::Ordering;

use super::piece::{End, Piece, Target};
use crate::float::{Context, Error, Float, Operation, Round, Rounded};
use crate::interval::bare::Interval;
use crate::interval::bound::{Bound, Function, Side};

/// How a number enters the product: as itself, or as its logarithm.
#[derive(Clone, Copy, PartialEq)]
enum Scale {
    Linear,
    Logarithmic,
}

impl Scale {
    /// The number that enters as zero.
    fn origin(self) -> Float {
        if self == Self::Linear { Float::ZERO } else { Float::ONE }
    }

    /// The number that enters as the infinity on `side`.
    fn limit(self, side: Side) -> Float {
        if self == Self::Logarithmic && side == Side::Lower { Float::ZERO } else { side.infinity() }
    }

    fn is_limit(self, x: &Float) -> bool {
        Side::BOTH.into_iter().any(|side| *x == self.limit(side))
    }
}

/// A known factor, or the product.
struct Term {
    bounds: [Float; 2],
    scale: Scale,
}

impl Term {
    /// `None` if no point of `x` has a place on the scale.
    fn new<B: Bound>(x: &Interval<B>, scale: Scale) -> Option<Self> {
        let [lo, hi] = x.bounds().map(|bound| bound.to_float().into_owned());
        let least = scale.limit(Side::Lower);
        (hi > least).then(|| Self { bounds: [Side::Upper.outer(lo, least), hi], scale })
    }

    /// Whether some point lies strictly on `side` of the origin.
    fn reaches(&self, side: Side) -> bool {
        let beyond = if side == Side::Lower { Ordering::Less } else { Ordering::Greater };
        self.bounds[side as usize].partial_cmp(&self.scale.origin()) == Some(beyond)
    }

    fn holds_origin(&self) -> bool {
        (&self.bounds[0]..=&self.bounds[1]).contains(&&self.scale.origin())
    }
}

/// The u on the scale `unknown` with `factor * u = product`: a piece for each sign that the factor takes.
/// `solve(product, factor, side)` gives u for two points that are neither the origin nor a limit.
fn solutions(
    factor: Option<Term>,
    product: Option<Term>,
    unknown: Scale,
    solve: impl Fn(&Float, &Float, Side) -> End,
) -> Vec<Piece> {
    let (Some(factor), Some(product)) = (factor, product) else { return Vec::new() };
    let limit = |side| End { value: unknown.limit(side), open: true };
    let origin = |open| End { value: unknown.origin(), open };
    if factor.holds_origin() && product.holds_origin() {
        return vec![Piece::new(limit)];
    }
    let piece = |sign: Side| {
        let (near, far) = (&factor.bounds[sign.opposite() as usize], &factor.bounds[sign as usize]);
        Piece::new(|side| {
            // A negative factor turns the product's bounds around.
            let source = if sign == Side::Upper { side } else { side.opposite() };
            let dividend = &product.bounds[source as usize];
            if product.reaches(source) {
                // This end moves outward as the factor shrinks.
                let unbounded = factor.holds_origin() || product.scale.is_limit(dividend);
                if unbounded { limit(side) } else { solve(dividend, near, side) }
            } else if *dividend == product.scale.origin() {
                origin(false)
            } else if factor.scale.is_limit(far) {
                origin(true)
            } else {
                solve(dividend, far, side)
            }
        })
    };
    // In increasing order: a negative product over a positive factor is the lesser.
    let signs = if product.reaches(Side::Lower) { [Side::Upper, Side::Lower] } else { Side::BOTH };
    signs.into_iter().filter(|&sign| factor.reaches(sign)).map(piece).collect()
}

fn quotients<B: Bound>(b: &Interval<B>, c: &Interval<B>, target: &Target<B>) -> Vec<Piece> {
    solutions(Term::new(b, Scale::Linear), Term::new(c, Scale::Linear), Scale::Linear, |c, b, side| {
        End::rounded(side, target.context(side).div(c, b))
    })
}

pub fn mul<B: Bound>(b: &Interval<B>, c: &Interval<B>, x: &Interval<B>) -> Interval<B> {
    let target = Target::new(x, b.joint_precision(c));
    target.hull(quotients(b, c, &target))
}

/// Takes empty operands too.
pub fn mul_to_pair<B: Bound>(b: &Interval<B>, c: &Interval<B>) -> [Interval<B>; 2] {
    let target = Target::new(&Interval::entire_at(b.precision), c.precision);
    let mut pieces = quotients(b, c, &target).into_iter();
    std::array::from_fn(|_| target.hull(pieces.next()))
}

pub fn pow_base<B: Bound>(b: &Interval<B>, c: &Interval<B>, x: &Interval<B>) -> Interval<B> {
    let target = Target::new(x, b.joint_precision(c));
    let (exponents, powers) = (Term::new(b, Scale::Linear), Term::new(c, Scale::Logarithmic));
    let mut pieces = solutions(exponents, powers, Scale::Logarithmic, |power, exponent, side| {
        let estimate = |wide: Context| {
            let logarithm = wide.div(&log2(power, wide)?, exponent)?.value;
            Ok(Function::from(Operation::Exp2).at(&logarithm, wide)?.value)
        };
        let rising = *exponent > Float::ZERO;
        certified(estimate, |base| [base, exponent.clone()], power, rising, side, target.context(side))
    });
    if c.holds(&B::ZERO) && b.hi > B::ZERO {
        pieces.push(Piece::new(|_| End { value: Float::ZERO, open: false }));
    }
    target.hull(pieces)
}

pub fn pow_exponent<B: Bound>(a: &Interval<B>, c: &Interval<B>, y: &Interval<B>) -> Interval<B> {
    let target = Target::new(y, a.joint_precision(c));
    let (bases, powers) = (Term::new(a, Scale::Logarithmic), Term::new(c, Scale::Logarithmic));
    let mut pieces = solutions(bases, powers, Scale::Linear, |power, base, side| {
        let estimate = |wide: Context| Ok(wide.div(&log2(power, wide)?, &log2(base, wide)?)?.value);
        let rising = *base > Float::ONE;
        certified(estimate, |exponent| [base.clone(), exponent], power, rising, side, target.context(side))
    });
    if c.holds(&B::ZERO) && a.holds(&B::ZERO) {
        pieces.push(Piece::new(|side| End { value: Scale::Logarithmic.limit(side), open: true }));
    }
    target.hull(pieces)
}

fn log2(x: &Float, context: Context) -> Result<Float, Error> {
    Ok(Function::from(Operation::Log2).at(x, context)?.value)
}

/// Extra bits for an estimate. It takes at most three roundings, and exp2 magnifies the first two by less than 2^63
/// before it leaves the exponent range, so the estimate is within 2^-6 ulps.
const ESTIMATE_GUARD_BITS: u32 = 72;

/// The u with `pow(operands(u)) = power`, rounded toward `side`. `rising` tells whether that power grows with u.
///
/// The float nearest to the estimate is next to u. The power at that float, with its ternary value, then tells
/// exactly on which side of u it lies.
fn certified(
    estimate: impl Fn(Context) -> Result<Float, Error>,
    operands: impl Fn(Float) -> [Float; 2],
    power: &Float,
    rising: bool,
    side: Side,
    context: Context,
) -> End {
    let locate = || {
        let bits = context.precision() + ESTIMATE_GUARD_BITS;
        let estimate = estimate(Context::unbounded(bits, Round::NearestEven)?)?;
        let candidate = context.with_rounding(Round::NearestEven).round(&estimate)?;
        // `power` fits the context, so rounding cannot carry the result across it.
        let reached = context.apply(Operation::Pow, &operands(candidate.value.clone()), 0)?;
        let order = reached.value.partial_cmp(power).ok_or(Error::Uncertified)?.then(reached.ternary.reverse());
        let ternary = if rising { order } else { order.reverse() };
        let value = match (side, ternary) {
            (Side::Lower, Ordering::Greater) => context.next_down(&candidate.value),
            (Side::Upper, Ordering::Less) => context.next_up(&candidate.value),
            _ => candidate.value,
        };
        Ok(Rounded { value, ternary, ..candidate })
    };
    End::rounded(side, locate())
}
