//! Bounds at and next to the points where something changes.

use std::f64::consts::FRAC_PI_2;

use super::Preimage;
use super::span::Span;
use crate::float::Round;
use crate::generate::Draw;
use crate::generate::numbers::next_to_multiple_of_pi;
use crate::interval::Kind;
use crate::interval::Operation::{self, *};

const INFINITY: f64 = f64::INFINITY;
const SMALLEST: f64 = 5e-324;

/// The `count` intervals of an operation whose integer is `n`.
pub(super) fn spans(draw: &mut Draw, operation: Operation, count: usize, n: i64, preimage: Preimage) -> Vec<Span> {
    let mut spans: Vec<_> = (0..count).map(|_| span(draw, operation)).collect();
    let compared =
        matches!(operation, Intersection | ConvexHull | Min | Max | Overlap) || operation.results() == [Kind::Boolean];
    match operation {
        _ if draw.one_in(4) => {}
        Sin | Cos | Tan | Sec | Csc | Cot => spans[0] = angles(draw, FRAC_PI_2),
        Sinpi | Cospi | Tanpi => spans[0] = angles(draw, 0.5),
        Sign | Ceil | Floor | Trunc | RoundTiesToEven | RoundTiesToAway => {
            // At, or a little to one side of, a point where the function may jump.
            let halves = matches!(operation, RoundTiesToEven | RoundTiesToAway);
            let whole = if operation == Sign { 0.0 } else { draw.between(-4, 4) as f64 };
            let [a, b] =
                [(); 2].map(|()| whole + if halves { 0.5 } else { 0.0 } + draw.pick(&[0.0, 0.0, 0.0, 0.25, -0.25]));
            spans[0] = if draw.one_in(3) { between(nudged(draw, a), nudged(draw, b)) } else { between(a, b) };
        }
        Atan2 if draw.one_in(2) => {
            // On, above, below and across the branch cut.
            let (above, far) = (moderate(draw).abs(), -moderate(draw).abs());
            let (low, high) =
                draw.pick(&[(0.0, 0.0), (0.0, above), (-above, 0.0), (-above, -SMALLEST), (-SMALLEST, above)]);
            spans = vec![Span::new(low, high), Span::new(far, far * draw.pick(&[1.0, 0.5, 0.0]))];
        }
        CancelMinus | CancelPlus => {
            // Widths that differ by rounding errors alone.
            let shift = moderate(draw) * draw.pick(&[1.0, 1e-17]);
            let y = Span::new(nudged(draw, spans[0].low + shift), nudged(draw, spans[0].high + shift));
            spans[1] = if operation == CancelPlus { Span { low: -y.high, high: -y.low } } else { y };
        }
        _ if compared && draw.one_in(6) => {
            spans = spans.iter().map(|&span| draw.pick(&[span, Span::EMPTY, Span::EMPTY])).collect()
        }
        _ if compared && count == 2 => spans[1] = between(near_a_bound(draw, spans[0]), near_a_bound(draw, spans[0])),
        _ if operation.name().ends_with("Bin")
            || matches!(operation, MulRevTen | PowRev1 | PowRev2 | Atan2Rev1 | Atan2Rev2) =>
        {
            if matches!(operation, Atan2Rev1 | Atan2Rev2) {
                spans[1] = directions(draw);
            }
            // An x that touches, or just misses, an end of the preimage.
            let periodic = matches!(operation, SinRevBin | CosRevBin | TanRevBin);
            spans[count - 1] =
                if periodic { angles(draw, FRAC_PI_2) } else { draw.pick(&[Span::ENTIRE, spans[count - 1]]) };
            let preimage = Span::of(operation, &spans, n, preimage);
            if preimage != Span::EMPTY && !draw.one_in(3) {
                let ends = [near_a_bound(draw, preimage), near_a_bound(draw, preimage), bound(draw, operation)];
                let outside = [between(preimage.high, INFINITY), between(-INFINITY, preimage.low)];
                let near = between(ends[0], draw.pick(&ends));
                spans[count - 1] = draw.pick(&[near, near, outside[0], outside[1]]);
            }
        }
        _ => {}
    }
    spans
}

fn span(draw: &mut Draw, operation: Operation) -> Span {
    let first = bound(draw, operation);
    match draw.bits(0, 39) {
        0 => Span::EMPTY,
        1 => Span::ENTIRE,
        2..=7 => between(first, nudged(draw, first)),
        8..=13 => between(first, first + first / draw.spread(1 << 40) as f64),
        _ => between(first, bound(draw, operation)),
    }
}

/// The interval between two numbers. Two equal infinities give the half-line beyond the largest finite number.
fn between(a: f64, b: f64) -> Span {
    let (low, high) = if a <= b { (a, b) } else { (b, a) };
    Span::new(low.min(f64::MAX), high.max(f64::MIN))
}

pub(super) fn bound(draw: &mut Draw, operation: Operation) -> f64 {
    // Where the function overflows, underflows or jumps.
    let own: &[f64] = match operation {
        Exp | Expm1 | Sinh | Cosh | Sech | Csch => &[709.782712893384, 710.475860073944, 745.1332191019411, 740.0],
        Exp2 => &[1024.0, 1074.0, 1022.5, 1075.0],
        Exp10 => &[308.25471555991675, 323.3062153431158, 22.0, 23.0],
        Ceil | Floor | Trunc | RoundTiesToEven | RoundTiesToAway => &[0.5, 1.5, 2.5, 2.0, 4503599627370495.5],
        Sqr | Mul | Div | Fma | Pown | Hypot => &[1.3407807929942597e154, 1.4916681462400413e-154, 3e-162],
        _ => &[0.25, 0.5, 2.0, 3.0, 4.0, 8.0, 9.0, 100.0],
    };
    let magnitude = match draw.bits(0, 19) {
        0 | 1 => 0.0,
        2 | 3 => nudged(draw, 1.0),
        4 => INFINITY,
        5 => draw.pick(&[SMALLEST, 3.0 * SMALLEST, f64::MIN_POSITIVE, f64::MAX]),
        6 => f64::from_bits(draw.between(1, f64::MAX.to_bits() as i64) as u64),
        7..=9 => draw.pick(own),
        10 | 11 => {
            let point = draw.pick(own);
            nudged(draw, point)
        }
        _ => moderate(draw).abs(),
    };
    let magnitude = match operation {
        Asin | Acos | Atanh | SinRev | SinRevBin | CosRev | CosRevBin if magnitude > 1.5 && !draw.one_in(4) => {
            1.0 / magnitude
        }
        Acosh | Acoth | CoshRev | CoshRevBin if magnitude < 0.9 && !draw.one_in(4) => 1.0 / magnitude,
        _ => magnitude,
    };
    let mostly_positive =
        matches!(operation, Sqrt | Log | Log2 | Log10 | Logp1 | Acosh | Pow | Rootn | PowRev1 | PowRev2)
            || matches!(operation, SqrRev | SqrRevBin | AbsRev | AbsRevBin | CoshRev | CoshRevBin);
    if draw.one_in(if mostly_positive { 4 } else { 2 }) { -magnitude } else { magnitude }
}

fn moderate(draw: &mut Draw) -> f64 {
    draw.signed_float(53, -4, 4).to_f64(Round::NearestEven)
}

fn nudged(draw: &mut Draw, x: f64) -> f64 {
    draw.pick(&[x, x, x.next_down(), x.next_up()])
}

pub(super) fn near_a_bound(draw: &mut Draw, span: Span) -> f64 {
    let bound = draw.pick(&[span.low, span.high]);
    let (neighbour, offset) = (nudged(draw, bound), moderate(draw));
    draw.pick(&[neighbour, neighbour, neighbour, bound + offset])
}

/// An interval that starts at, or near, a multiple of a quarter turn, small or huge, and spans about a whole number
/// of quarter turns.
fn angles(draw: &mut Draw, quarter: f64) -> Span {
    let (few, many) = (draw.between(0, 9) as f64, (draw.spread(1 << 54) << draw.bits(0, 8)) as f64);
    let exponent = draw.spread(1020) + 2;
    let starts = [
        few * quarter,
        few * quarter,
        many * quarter,
        next_to_multiple_of_pi(53, exponent, 2).to_f64(Round::NearestEven),
    ];
    let start = draw.pick(&starts);
    let start = draw.signed(start) + moderate(draw) * draw.pick(&[0.0, 0.0, 0.0625]);
    let end = start + quarter * draw.pick(&[0.0, 0.3, 0.3, 1.0, 1.0, 1.7, 2.0, 2.0, 3.0, 3.9, 4.0]);
    between(nudged(draw, start), nudged(draw, end))
}

/// Angles within a turn, that end at, next to or well away from the axes.
fn directions(draw: &mut Draw) -> Span {
    let (first, inside) = (draw.between(-2, 2), draw.one_in(2));
    let [a, b] = [first, first + draw.pick(&[0, 0, 0, 1, 1, 2, 4])].map(|quarters| {
        let (axis, offset) = (quarters as f64 * FRAC_PI_2, moderate(draw).abs() / 32.0);
        let angle = axis + offset * if inside { 1.0 } else { draw.pick(&[0.0, 0.0, 1e-200, -1e-9, -1.0]) };
        nudged(draw, angle)
    });
    between(a, b)
}

/// Terms that cancel, lie far apart, or overflow on the way.
pub(super) fn vector(draw: &mut Draw, length: usize) -> Vec<f64> {
    let scale = draw.pick(&[1.0, 1.0, 1e-160, 1e-310, 1e153, 1e306]);
    let mut terms = vec![moderate(draw) * scale];
    while terms.len() < length {
        let earlier = draw.pick(&terms);
        let half_ulp = (earlier.next_up() - earlier) / 2.0;
        let choices = [-earlier, -earlier, half_ulp, moderate(draw) * scale, moderate(draw) * 1e-40, bound(draw, Sum)];
        terms.push(draw.pick(&choices));
    }
    terms
}
