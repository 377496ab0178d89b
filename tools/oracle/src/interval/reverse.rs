//! Reverse operations: the preimage as spans of reals, cut to the given interval before any rounding.

use lastbit::interval::Operation::{self, *};
use rug::Float;
use rug::float::{Constant, Round};
use rug::ops::Pow as _;

use super::set::{BITS, Set, real};
use crate::mpfr;

const INFINITY: f64 = f64::INFINITY;

/// One end of a span, and whether it belongs to it.
#[derive(Clone)]
struct End {
    at: Float,
    closed: bool,
}

/// The reals between the least and the greatest of some ends.
type Span = Vec<End>;

fn end(at: f64, closed: bool) -> End {
    End { at: real(at), closed: closed && at.is_finite() }
}

fn point(at: f64) -> Span {
    vec![end(at, true)]
}

fn open(low: f64, high: f64) -> Span {
    vec![end(low, false), end(high, false)]
}

pub(super) fn applies(operation: Operation) -> bool {
    operation.name().contains("Rev")
}

pub(super) fn evaluate(operation: Operation, sets: &[Set], n: i64) -> Set {
    let given = if matches!(operation, MulRev | MulRevTen | PowRev1 | PowRev2 | Atan2Rev1 | Atan2Rev2) { 2 } else { 1 };
    let (other, c, x) = (sets[0], sets[given - 1], sets.get(given).copied().unwrap_or(Set::ENTIRE));
    if sets.iter().any(|set| set.is_empty()) {
        return Set::EMPTY;
    }
    let spans = match operation {
        AbsRev | AbsRevBin => both_signs(c, c, 0.0, |c| c),
        SqrRev | SqrRevBin => both_signs(c, c, 0.0, Float::sqrt),
        CoshRev | CoshRevBin => both_signs(c, c, 1.0, Float::acosh),
        PownRev | PownRevBin if n == 0 => Vec::from_iter(c.contains(1.0).then(|| open(-INFINITY, INFINITY))),
        PownRev | PownRevBin => both_signs(c, if n % 2 == 0 { c } else { c.negated() }, 0.0, |c| {
            let mut root = real(0.0);
            mpfr::call(lastbit::Operation::Rootn, &mut root, &[c], n, Round::Nearest);
            root
        }),
        MulRev | MulRevTen => quotients(other, c),
        PowRev1 => bases(other, c),
        PowRev2 => exponents(other, c),
        Atan2Rev1 | Atan2Rev2 => coordinates(operation == Atan2Rev1, other, c),
        _ => angles(operation, c, x),
    };
    hull_within(&spans, x)
}

/// The solutions of b x = c, as one interval, or two with the lower first.
pub(super) fn two_quotients(b: Set, c: Set) -> [Set; 2] {
    let spans = if b.is_empty() || c.is_empty() { Vec::new() } else { quotients(b, c) };
    if b.low < 0.0 && b.high > 0.0 && !c.contains(0.0) {
        [Set::new(-INFINITY, 0.0), Set::new(0.0, INFINITY)].map(|half| hull_within(&spans, half))
    } else {
        [hull_within(&spans, Set::ENTIRE), Set::EMPTY]
    }
}

fn hull_within(spans: &[Span], x: Set) -> Set {
    let cut = |span: &Span| {
        let ends = || span.iter().map(|end| &end.at).filter(|at| !at.is_nan());
        let low = ends().fold(real(INFINITY), |low, at| low.min(at));
        let high = ends().fold(real(-INFINITY), |high, at| high.max(at));
        let holds = |at: &Float| (low < *at && *at < high) || span.iter().any(|end| end.closed && end.at == *at);
        let (from, to) = (real(x.low).max(&low), real(x.high).min(&high));
        (from < to || (from == to && holds(&from))).then(|| Set::around(&from, &to))
    };
    spans.iter().filter_map(cut).fold(Set::EMPTY, Set::hull)
}

/// The preimage under a function that is monotonic on each half-line, with magnitudes from `least` up.
fn both_signs(right: Set, left: Set, least: f64, inverse: impl Fn(Float) -> Float) -> Vec<Span> {
    let side = |(c, sign): (Set, i32)| {
        let c = c.within(least, INFINITY);
        let preimage = |bound: f64| {
            let at = inverse(real(bound.abs())) * sign;
            End { closed: bound.is_finite() && at.is_finite(), at }
        };
        (!c.is_empty()).then(|| c.bounds().map(preimage).into())
    };
    [(right, 1), (left, -1)].into_iter().filter_map(side).collect()
}

/// The parts of `set` strictly between `floor` and `centre`, and strictly above `centre`, each with its sign.
fn cells(set: Set, floor: f64, centre: f64) -> impl Iterator<Item = ([End; 2], f64)> {
    [(floor, centre, -1.0), (centre, INFINITY, 1.0)].into_iter().filter_map(move |(low, high, sign)| {
        let ends = set.within(low, high).bounds().map(|at| end(at, low < at && at < high));
        (set.low < high && set.high > low).then_some((ends, sign))
    })
}

/// The range of `solve` on each pair of cells, where it is strictly monotonic in both. It gets the cells' signs too.
fn corners(
    first: impl Iterator<Item = ([End; 2], f64)>,
    second: impl Iterator<Item = ([End; 2], f64)>,
    solve: impl Fn(&Float, &Float, f64) -> Float,
) -> Vec<Span> {
    let (mut spans, second): (Vec<Span>, Vec<_>) = (Vec::new(), second.collect());
    for (left, left_sign) in first {
        for (right, right_sign) in &second {
            let corner = |a: &End, b: &End| End {
                at: solve(&a.at, &b.at, left_sign * right_sign),
                closed: a.closed && b.closed,
            };
            spans.push(left.iter().flat_map(|a| right.iter().map(|b| corner(a, b))).collect());
        }
    }
    spans
}

/// The x with b x = c.
fn quotients(b: Set, c: Set) -> Vec<Span> {
    let solve = |b: &Float, c: &Float, sign| (c.clone() / b).abs() * sign;
    let mut spans = corners(cells(b, -INFINITY, 0.0), cells(c, -INFINITY, 0.0), solve);
    if c.contains(0.0) {
        spans.push(if b.contains(0.0) { open(-INFINITY, INFINITY) } else { point(0.0) });
    }
    spans
}

/// `approximation`, or the binary64 number nearest to it if `power` of that is exactly `c`.
fn snapped(approximation: Float, c: &Float, power: impl Fn(Float) -> Float) -> Float {
    let candidate = real(approximation.to_f64());
    if candidate.is_normal() && power(candidate.clone()) == *c { candidate } else { approximation }
}

/// The x with x^y = c.
fn bases(y: Set, c: Set) -> Vec<Span> {
    let solve = |y: &Float, c: &Float, sign| {
        let logarithm: Float = (c.clone().ln() / y).abs() * sign;
        // Far outside binary64 only the side matters, and exp must not reach 0 or infinity in MPFR.
        let logarithm = if logarithm.is_finite() { logarithm.clamp(&-1000, &1000) } else { logarithm };
        snapped(logarithm.exp(), c, |x| x.pow(y))
    };
    let mut spans = corners(cells(y, -INFINITY, 0.0), cells(c, 0.0, 1.0), solve);
    spans.extend(c.contains(1.0).then(|| if y.contains(0.0) { open(0.0, INFINITY) } else { point(1.0) }));
    spans.extend((c.contains(0.0) && y.high > 0.0).then(|| point(0.0)));
    spans
}

/// The y with x^y = c.
fn exponents(x: Set, c: Set) -> Vec<Span> {
    let solve = |x: &Float, c: &Float, sign| snapped((c.clone().ln() / x.clone().ln()).abs() * sign, c, |y| x.pow(y));
    let mut spans = corners(cells(x, 0.0, 1.0), cells(c, 0.0, 1.0), solve);
    if c.contains(1.0) && x.high > 0.0 {
        spans.push(if x.contains(1.0) { open(-INFINITY, INFINITY) } else { point(0.0) });
    }
    spans.extend((c.contains(0.0) && x.contains(0.0)).then(|| open(0.0, INFINITY)));
    spans
}

/// The angles whose sine, cosine or tangent is in c, in the half turns next to the ends of x.
fn angles(operation: Operation, c: Set, x: Set) -> Vec<Span> {
    let (c, inverse): (Set, fn(Float) -> Float) = match operation {
        SinRev | SinRevBin => (c.within(-1.0, 1.0), Float::asin),
        CosRev | CosRevBin => (c.within(-1.0, 1.0), Float::acos),
        _ => (c, Float::atan),
    };
    if c.is_empty() {
        return Vec::new();
    }
    let (pi, principal) = (Float::with_val(BITS, Constant::Pi), c.bounds().map(|bound| inverse(real(bound))));
    let mut spans = Vec::new();
    for bound in x.bounds() {
        // An infinite end stands in for one beyond binary64.
        let bound = if bound.is_finite() { real(bound) } else { real(bound.signum()) << 1030 };
        let nearest = (bound / &pi).round().to_integer().expect("a finite bound");
        for k in (-3..=3).map(|step: i32| nearest.clone() + step) {
            let angle = |angle: &Float| match operation {
                SinRev | SinRevBin if k.is_odd() => pi.clone() * &k - angle,
                CosRev | CosRevBin if k.is_odd() => pi.clone() * (k.clone() + 1) - angle,
                _ => pi.clone() * &k + angle,
            };
            spans.push(principal.iter().map(|at| End { at: angle(at), closed: true }).collect());
        }
    }
    spans
}

/// The ordinates, or else the abscissas, of the points with the other coordinate in `known` and an angle in c. The
/// point at an angle is a positive multiple of (cos, sin) of it.
fn coordinates(ordinate: bool, known: Set, c: Set) -> Vec<Span> {
    let quarter = Float::with_val(BITS, Constant::Pi) / 2u8;
    let axis = |k: i32| quarter.clone() * k;
    // The unknown and the known coordinate of a direction.
    let ordered = |(sine, cosine): (Float, Float)| if ordinate { (sine, cosine) } else { (cosine, sine) };
    let along_axis = |k: i32| ordered([k, k + 1].map(|k| real([0.0, 1.0, 0.0, -1.0][(k & 3) as usize])).into());
    let at = |angle: Float| ordered(angle.sin_cos(real(0.0)));
    let known_cells = |sign: &Float| {
        let positive = *sign > 0;
        cells(known, -INFINITY, 0.0).filter(move |(_, side)| (*side > 0.0) == positive)
    };
    let mut spans = Vec::new();
    for k in -2..2 {
        let (start, stop) = (axis(k), axis(k + 1));
        if c.low <= stop && stop <= c.high {
            let (own, other) = along_axis(k + 1);
            spans.extend(known_cells(&other).filter(|_| own.is_zero()).map(|_| point(0.0)));
            spans.extend((other.is_zero() && known.contains(0.0)).then(|| open(0.0, own.to_f64() * INFINITY)));
        }
        if c.low < stop && start < c.high {
            let first = if start < c.low { at(real(c.low)) } else { along_axis(k) };
            let last = if c.high < stop { at(real(c.high)) } else { along_axis(k + 1) };
            let ratios = [first, last].map(|(own, other)| own / other).map(|at| End { closed: at.is_normal(), at });
            let (own, other) = at((start + stop) / 2u8);
            let cell = (ratios, (own * &other).signum().to_f64());
            spans.extend(corners(known_cells(&other), [cell].into_iter(), |a, b, sign| (a.clone() * b).abs() * sign));
        }
    }
    spans
}
