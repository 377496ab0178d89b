//! Each reverse operation against its forward one, run at a precision that resolves a sliver of an ulp.

use lastbit::interval::Operation;
use lastbit::{Context, Float, Round};
use proptest::prelude::*;

use crate::sampling::{Bounds, Case, case, context, for_all, holds, run};

/// asin(x) differs from x by 2^-2200 of it at the least x that the cases hold.
const FINE: u32 = 2600;

/// The negative, zero and positive parts of an interval, but for numbers far below any in the cases.
fn by_sign([lo, hi]: &Bounds) -> Vec<Bounds> {
    let tiny = Float::ONE.scale(-(1 << 30)).unwrap();
    let parts = [[Float::NEG_INFINITY, -&tiny], [Float::ZERO, Float::ZERO], [tiny, Float::INFINITY]];
    let cut = |[from, to]: Bounds| [if from < *lo { lo.clone() } else { from }, if to > *hi { hi.clone() } else { to }];
    parts.map(cut).into_iter().filter(|[from, to]| from <= to).collect()
}

/// The image under the forward operation, with `x` in the place of the unknown. That of atan2 may have gaps.
fn forward(operation: Operation, case: &Case, x: Bounds) -> impl Iterator<Item = (Float, Float)> {
    let known = case.intervals[0].clone();
    let (forward, operands) = match operation {
        Operation::MulRevTen => (Operation::Mul, [known, x]),
        Operation::PowRev1 => (Operation::Pow, [x, known]),
        Operation::PowRev2 => (Operation::Pow, [known, x]),
        Operation::Atan2Rev1 => (Operation::Atan2, [x, known]),
        Operation::Atan2Rev2 => (Operation::Atan2, [known, x]),
        _ => (Operation::from_name(operation.name().trim_end_matches("RevBin")).unwrap(), [x, known]),
    };
    let boxes = if forward == Operation::Atan2 {
        let [ordinates, abscissas] = operands.each_ref().map(by_sign);
        ordinates.iter().flat_map(|y| abscissas.iter().map(|x| [y.clone(), x.clone()])).collect()
    } else {
        vec![operands]
    };
    boxes.into_iter().filter_map(move |operands| run(forward, &operands, case.integer, FINE).bounds)
}

fn check(operation: Operation, case: &Case) -> Result<(), TestCaseError> {
    let binary = !operation.name().ends_with("Bin");
    let ([least, greatest], x) = (&case.intervals[usize::from(binary)], &case.intervals[1 + usize::from(binary)]);
    let result = run(operation, &case.intervals, case.integer, case.precision);
    let (coarse, fine) = (context(case.precision, Round::Up), Context::unbounded(FINE, Round::Up).unwrap());
    let mut points = [x.clone(), case.points.clone(), [Float::ZERO, Float::ONE]].concat();

    if let Some((lo, hi)) = &result.bounds {
        prop_assert!(x[0] <= *lo && *hi <= x[1], "{result} leaves the constraint");
        // What moving a bound inward by one ulp would lose.
        let (above, below) = (coarse.next_up(lo), coarse.next_down(hi));
        let short_of = |end: Float, nearer: Float| if end.exponent().is_some() { nearer } else { end };
        let slivers = [
            [lo.clone(), short_of(above.clone(), fine.next_down(&above))],
            [short_of(below.clone(), fine.next_up(&below)), hi.clone()],
        ];
        for (bound, [from, to]) in [lo, hi].into_iter().zip(slivers) {
            let beyond = [fine.next_down(bound), fine.next_up(bound), coarse.next_down(bound), coarse.next_up(bound)];
            // Nothing finer lies beside the ends of the unbounded exponent range.
            if case.precision == 53 || bound.exponent().is_some_and(|exponent| exponent.abs() < 1 << 20) {
                points.extend(beyond.into_iter().filter(|point| point.exponent().is_some_and(|e| e.abs() < 1 << 20)));
                let sliver = if lo == hi { [lo.clone(), hi.clone()] } else { [from, to] };
                let reaches = forward(operation, case, sliver).any(|(lo, hi)| lo <= *greatest && *least <= hi);
                prop_assert!(reaches, "{result} is loose at {bound}");
            }
        }
    }

    for point in points.iter().filter(|point| holds(x, point)) {
        let solves = forward(operation, case, [point.clone(), point.clone()])
            .any(|(lo, hi)| (lo < *greatest && *least < hi) || (lo == hi && *least <= lo && hi <= *greatest));
        let inside = result.bounds.as_ref().is_some_and(|(lo, hi)| lo <= point && point <= hi);
        prop_assert!(inside || !solves, "{result} misses {point}");
    }
    Ok(())
}

fn check_all(operations: &[Operation], cases: u32) {
    for &operation in operations {
        for_all(operation.name(), cases, case(), |case| check(operation, &case));
    }
}

#[test]
fn monotone_preimages_are_tightest() {
    check_all(&[Operation::SqrRevBin, Operation::AbsRevBin, Operation::PownRevBin, Operation::CoshRevBin], 400);
}

#[test]
fn periodic_preimages_are_tightest() {
    check_all(&[Operation::SinRevBin, Operation::CosRevBin, Operation::TanRevBin], 400);
}

#[test]
fn factors_bases_and_exponents_are_tightest() {
    check_all(&[Operation::MulRevTen, Operation::PowRev1, Operation::PowRev2], 600);
}

#[test]
fn ordinates_and_abscissas_are_tightest() {
    check_all(&[Operation::Atan2Rev1, Operation::Atan2Rev2], 600);
}
