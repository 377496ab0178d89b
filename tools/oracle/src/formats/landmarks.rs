//! Where a function of one operand is hard: zeros, poles, branch points, multiples of pi and exact results.

use std::f64::consts::PI;

use lastbit::Format;
use lastbit::Operation::{self, *};
use rug::float::Constant;
use rug::ops::Pow as _;
use rug::{Float, Integer};

use super::grid::{Grid, WORK, both_signs, number, pi, rung, signed, two};
use super::sheet::Sheet;
use super::thresholds::{bisect, levels, magnitude};
use super::unary::is_common;
use crate::mpfr;
use crate::truth::truncated;

pub fn write(sheet: &mut Sheet) {
    let operation = sheet.operation;
    let (major, minor) = points(operation);
    sheet.heading("next to zeros, poles and branch points");
    major.iter().for_each(|point| approach(sheet, point));
    for (point, nth) in minor.iter().zip(0..) {
        // The formats take turns where rows are scarce.
        let takes = |&(grid, at): &(Grid, i64)| (grid.is_main() && is_common(operation)) || (at + nth) % 3 == 0;
        for (grid, _) in Grid::all().into_iter().zip(0..).filter(takes) {
            sheet.add_each(grid, grid.neighbours(point));
        }
    }
    sheet.heading("exact results, and operands that stand out");
    for grid in Grid::all() {
        sheet.add_each(grid, notable(operation, grid));
    }
    sheet.heading("where a term that falls exponentially is about to vanish");
    for grid in Grid::all().into_iter().filter(|grid| grid.is_main() || is_common(operation)) {
        // The term is a rounding error, just over a dozen ulps, and far more.
        for ulps in [1.5, 28.0, 1000.0].into_iter().take(if grid.is_main() { 3 } else { 1 }) {
            let x = vanishing_term(operation, grid, two(-grid.precision) * ulps);
            sheet.add_each(grid, x.into_iter().flat_map(both_signs));
        }
    }
    if matches!(operation, Sin | Cos | Tan | Sincos | Sec | Csc | Cot) {
        reductions(sheet);
    }
}

/// The points to approach from every distance, and those that need only their neighbours.
fn points(operation: Operation) -> (Vec<Float>, Vec<Float>) {
    let numbers = |all: &[f64]| all.iter().map(|&x| number(x)).collect::<Vec<_>>();
    let zeros = |guesses: &[f64]| guesses.iter().map(|&guess| zero_near(operation, guess)).collect::<Vec<_>>();
    let quarters = |counts: &[i32]| counts.iter().map(|&count| pi() * count / 2).collect();
    match operation {
        Ln | Log2 | Log10 | Acosh | Acoth => (numbers(&[1.0]), vec![]),
        Asin | Acos | Atanh => (numbers(&[1.0, -1.0]), numbers(&[0.5])),
        Acospi => (numbers(&[1.0]), numbers(&[-1.0])),
        Asinpi => (vec![], numbers(&[1.0, -1.0])),
        Log1p | Log2p1 | Log10p1 => (numbers(&[-1.0]), vec![]),
        Sin => (quarters(&[2]), quarters(&[1, -2, 4, 6, -8])),
        Cos => (quarters(&[1]), quarters(&[-1, 2, 3, -5, 7])),
        Tan => (quarters(&[1]), quarters(&[-1, 2, 3, -4, 5])),
        Sincos | Sec | Csc | Cot => (vec![], quarters(&[1, -2, 3, 4])),
        Sinpi | Cospi | Tanpi => (vec![], numbers(&[0.5, 1.0, -1.0, -1.5, 2.0, 0.25])),
        Gamma => (numbers(&[-1.0]), numbers(&[1.0, -2.0, -5.0, -20.0])),
        Lgamma => {
            let others = zeros(&[-2.457, -2.7477, -3.1436, -3.9553, -5.00822]);
            (numbers(&[1.0, 2.0]), [others, numbers(&[-1.0, -2.0, -13.0])].concat())
        }
        LgammaR => (vec![], [zeros(&[-2.457]), numbers(&[1.0, 2.0, -1.0, -2.0, -7.0])].concat()),
        Digamma => (vec![], [zeros(&[1.4616, -0.504]), numbers(&[-1.0, -4.0])].concat()),
        Trigamma => (vec![], numbers(&[-1.0, -4.0])),
        Li2 => (vec![], [zeros(&[12.595]), numbers(&[1.0, -1.0])].concat()),
        // The k-th zero is near (k + n/2 - 1/4) pi for J of order n, and pi/2 lower for Y.
        J0 | Y1 => (vec![], zeros(&[0.75 * PI, 1.75 * PI, 19.75 * PI])),
        J1 => (vec![], zeros(&[1.25 * PI, 2.25 * PI, 20.25 * PI])),
        Y0 => (vec![], zeros(&[0.25 * PI, 1.25 * PI, 19.25 * PI])),
        Sqrt | Rsqrt => (vec![], numbers(&[1.0, 2.0, 4.0])),
        Cbrt | Atan | Atanpi | Exp2 => (vec![], numbers(&[1.0, -1.0])),
        _ => (vec![], vec![]),
    }
}

/// By the secant method.
fn zero_near(operation: Operation, guess: f64) -> Float {
    let value = |x: &Float| truncated(operation, std::slice::from_ref(x), 0, 140).0;
    let (mut previous, mut x) = (number(guess + 1e-6), number(guess));
    while (x.clone() - &previous).abs() > two(-100) {
        let step = (x.clone() - &previous) * value(&x) / (value(&x) - value(&previous));
        previous = x.clone();
        x -= step;
    }
    x
}

/// The neighbours of a point, and numbers at a range of distances from it. Those fill their format, since a formula that
/// cancels is often exact on a shorter number. The side that is outside the domain gets only the neighbour.
fn approach(sheet: &mut Sheet, point: &Float) {
    let operation = sheet.operation;
    for grid in Grid::all() {
        sheet.add_each(grid, grid.neighbours(point));
        let p = grid.precision;
        let depths = match grid.format {
            _ if !is_common(operation) || !grid.is_main() => vec![p / 2],
            Format::Binary32 => vec![3, 5, 7, 9, 12, 15, 19],
            _ => vec![p / 5, p / 2, p * 2 / 3, p * 5 / 6],
        };
        for (depth, turn) in depths.into_iter().flat_map(|depth| [(depth, 0), (depth, 1)]) {
            let x = grid.odd(&((signed(rung(-depth, turn), turn) + 1) * point));
            if magnitude(grid, operation, std::slice::from_ref(&x), 0).is_some() {
                sheet.add(grid, [&x]);
            }
        }
    }
}

fn notable(operation: Operation, grid: Grid) -> Vec<Float> {
    let p = grid.precision;
    let root = |degree: i64| Float::with_val((p / degree) as u32, rung(1, p));
    let power =
        |degree: i64| number(1.0) * root(degree) * root(degree) * if degree == 3 { root(3) } else { number(1.0) };
    // The greatest power of ten that the format holds.
    let decades = (p as f64 / 5f64.log2()) as i32;
    let exponents =
        [grid.least_exponent - 1, grid.least_exponent, grid.min_exponent - 1, grid.max_exponent, grid.max_exponent + 1];
    let last_integers = [two(p - 1) - 0.5, two(p - 1) - 1.5, two(p - 1) + 1, grid.greatest_odd(), two(p) + 2];
    let logarithm = grid.largest().ln();
    match operation {
        Sqrt | Rsqrt => {
            // The root of 1 + k ulp is a hair from 1 + k/2 ulp, which is a tie or a number of the format.
            let hard = [-3, -2, 2, 3].map(|steps| grid.step(&number(1.0), steps));
            hard.into_iter().chain([power(2), grid.least() * 2]).collect()
        }
        Cbrt => vec![power(3), -power(3), grid.least() * 2, grid.least() * -4, grid.largest() / 2, grid.largest() / -4],
        Exp2 | Exp2m1 => exponents.map(|exponent| number(exponent as f64)).into(),
        Exp10 | Exp10m1 => [decades, decades + 1, -decades].map(|n| number(n.into())).into(),
        Log2 => vec![two(grid.max_exponent), two(p), two(grid.min_exponent - 1)],
        Log2p1 => vec![grid.greatest_odd()],
        Log10 => vec![number(10.0).pow(decades), number(1000.0)],
        Log10p1 => vec![number(10.0).pow(p * 3 / 10) - 1, number(9.0)],
        Sinpi | Cospi | Tanpi => last_integers.into_iter().zip(0..).map(|(x, turn)| signed(x, turn)).collect(),
        Gamma | Lgamma | LgammaR => {
            let integers = [number(p as f64 / 2.5).floor(), number(-4.0), number(-2.5), number(-3.5)];
            let far = last_integers.into_iter().take(if grid.is_main() { 4 } else { 1 }).map(|x| -x);
            integers.into_iter().chain(far).chain(vanishing_gamma(operation, grid)).collect()
        }
        // Where e^x, e^2x or x^2 is out of range, and the result need not be.
        Sinh | Cosh | Tanh | Expm1 | Sech | Csch | Coth if grid.is_main() => {
            [logarithm.clone() + 0.25, logarithm / 2 + 0.25].into_iter().flat_map(both_signs).collect()
        }
        Asinh | Acosh | Atan | Erfc | J0 | J1 | Y0 | Y1 if grid.is_main() => {
            vec![
                grid.rung(grid.max_exponent / 2 + 1, 0),
                grid.rung(grid.max_exponent - 1, 0),
                grid.rung(grid.max_exponent, 0),
            ]
        }
        _ => vec![],
    }
}

/// The magnitude at which a function differs by this `share` from its limit, or from a plain exponential. A ladder
/// through the binades passes over that.
fn vanishing_term(operation: Operation, grid: Grid, share: Float) -> Option<Float> {
    let is_above = |count| magnitude(grid, Erfc, &[grid.at(count)], 0).is_some_and(|value| value >= share);
    match operation {
        Expm1 => Some(share.ln()),
        Exp2m1 => Some(share.log2()),
        Exp10m1 => Some(share.log10()),
        Sinh | Cosh | Sech | Csch => Some(share.ln() / 2),
        Tanh | Coth => Some((share / 2u32).ln() / 2),
        Erf | Erfc => Some(grid.at(bisect(grid.count(&number(1.0)), grid.count(&number(10.0)), is_above))),
        _ => None,
    }
}

/// Negative operands at which gamma underflows: halfway between poles, and next to a pole, where it does so last.
fn vanishing_gamma(operation: Operation, grid: Grid) -> Vec<Float> {
    let halfway = |n: u128| -(Float::with_val(WORK, n) + 0.5f64);
    let levels = levels(grid).into_iter().filter(|(level, _)| operation == Gamma && *level < 1);
    let operands = |(level, _): (Float, bool)| {
        let last = bisect(2, 2000, |n| magnitude(grid, Gamma, &[halfway(n)], 0).is_some_and(|value| value >= level));
        [halfway(last), halfway(last + 1), grid.step(&(halfway(last + 2) + 0.5), 1)]
    };
    levels.flat_map(operands).collect()
}

/// In each band of binades, the operand that is nearest to a multiple of pi/2; and operands that between them use every
/// word of a table of 2/pi.
fn reductions(sheet: &mut Sheet) {
    let operation = sheet.operation;
    sheet.heading("the hardest reductions by pi");
    for grid in Grid::all() {
        let bands = [5, 7, 10, 13, 16, 19, 22, 26, 30, 35, 44, 54, 62, 66, 90, 127, 250, 500, 850, 1023, 4000, 16_383];
        let stride = if is_common(operation) && grid.is_main() { 1 } else { 7 };
        for (exponent, nth) in bands.into_iter().step_by(stride).zip(0..).filter(|&(e, _)| e <= grid.max_exponent) {
            let odd = matches!(operation, Cos | Sec) || (matches!(operation, Tan | Cot | Sincos) && nth % 2 == 0);
            sheet.add(grid, [&signed(nearest_to_quarter_turn(grid, exponent, odd), nth / 2)]);
        }
    }
    if is_common(operation) {
        sheet.heading("all of 2/pi");
        let far_stride = if operation == Sin { 128 } else { 512 };
        for ((grid, first), stride) in Grid::main().into_iter().zip([68, 140, 1100]).zip([6, 40, far_stride]) {
            let exponents = (first..=grid.max_exponent).step_by(stride).zip(0..);
            sheet.add_each(grid, exponents.map(|(exponent, nth)| signed(grid.rung(exponent, 0), nth)));
        }
    }
}

/// The number up to this binade, in its units, that is nearest to an `odd` or an even multiple of pi/2. Its significand
/// is the denominator of a convergent (Kahan's method).
fn nearest_to_quarter_turn(grid: Grid, exponent: i64, odd: bool) -> Float {
    let unit = exponent - grid.precision + 1;
    let pi = Float::with_val(exponent as u32 + WORK, Constant::Pi);
    let ratio = mpfr::scaled(pi.recip(), unit + i64::from(odd)).to_rational().expect("pi is finite");
    let (mut above, mut below) = ratio.into_numer_denom();
    // Each convergent is its numerator's parity and its denominator.
    let (mut earlier, mut latest, mut best) = ((false, Integer::from(1)), (true, Integer::new()), Integer::from(1));
    loop {
        let (term, rest) = above.div_rem(below.clone());
        let next = (earlier.0 != (term.is_odd() && latest.0), earlier.1 + term * &latest.1);
        if i64::from(next.1.significant_bits()) > grid.precision {
            return mpfr::scaled(Float::with_val(WORK, best), unit);
        }
        if next.0 || !odd {
            best.clone_from(&next.1);
        }
        (above, below, earlier, latest) = (below, rest, latest, next);
    }
}
