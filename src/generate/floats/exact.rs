//! Exact results and ties, on which a refinement loop never settles.
//!
//! Each input is built backwards from its result, and then gets the precision at which that result is a rounding
//! boundary. The results of the other operations are exact only at special values.

use super::{Input, Request, boundary_width, jumps, ordinary};
use crate::float::Operation::{self, *};
use crate::float::integer::Integer;
use crate::float::{Float, Nature};
use crate::generate::Draw;
use crate::generate::numbers::{
    self, exact_power, exact_product, exact_sum, from_parts, power_of_two, scaled, truncated,
};

pub(super) fn applies(operation: Operation) -> bool {
    (Add..=Pow).contains(&operation)
        || matches!(operation, Exp2 | Exp10 | Log2 | Log10 | Sinpi | Cospi | Tanpi | Gamma)
        || (Exp2m1..=Powr).contains(&operation)
        || operation.nature() != Nature::Approximated
}

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let mut context = request.any_context(draw);
    if request.operation.nature() == Nature::Discrete {
        let mut input = ordinary::of_width(draw, request.operation, context, context.precision().div_ceil(2));
        input.operands[0] = jumps::point(draw, &input);
        return input;
    }
    let boundary = boundary_width(context);
    let width = if draw.one_in(4) { draw.bits(1, context.precision()) } else { boundary };
    let (operands, integer) = operands(draw, request.operation, width);
    let actual = numbers::width(&truncated(request.operation, &operands, integer, 2 * width + 200));
    if actual > 1 && actual != width {
        context = request.targets.nearest(actual - (boundary - context.precision())).with_rounding(request.round);
    }
    Input { operation: request.operation, context, operands, integer }
}

/// Operands whose result is exact at about `width` bits.
fn operands(draw: &mut Draw, operation: Operation, width: u32) -> (Vec<Float>, i64) {
    let result = draw.signed_float(width, -4, 4);
    let other_width = draw.width(width);
    let other = draw.signed_float(other_width, -8, 8);
    let integer = |value: i64| Float::from(value);
    let operands = match operation {
        Round => vec![result],
        Add => vec![exact_sum(&result, &-&other), other],
        Scalbn | Scalbln | Ldexp => return (vec![result], far(draw)),
        Sub | Fdim => vec![exact_sum(&result, &other), other],
        Mul => {
            let left = draw.bits(1, width);
            vec![draw.signed_float(left, -4, 4), draw.signed_float(width + 1 - left, -4, 4)]
        }
        Div => vec![exact_product(&result, &other), other],
        Fma => {
            let factor = draw.signed_float(width, -4, 4);
            let addend = exact_sum(&result, &-exact_product(&factor, &other));
            vec![factor, other, addend]
        }
        Sqrt => vec![exact_power(&result, 2)],
        Cbrt => vec![exact_power(&result, 3)],
        Rsqrt => vec![power_of_two(2 * far(draw))],
        Hypot => {
            // Euclid's triple (m^2 - n^2, 2mn, m^2 + n^2), with m odd and n even.
            let half = width.div_ceil(2).max(2);
            let (m, n) = (draw.odd(half), draw.odd(half - 1) << 1);
            let scale = draw.between(-4, 4) - i64::from(width);
            let legs = [m.clone().square() - n.clone().square(), m * n * 2];
            legs.iter().map(|leg| draw.signed(from_parts(leg, scale))).collect()
        }
        Rootn | Pown if draw.one_in(4) => {
            let (size, exponent) = (draw.spread(1 << 30), draw.between(-300, 300));
            let n = draw.signed(size);
            return (vec![power_of_two(if operation == Rootn { exponent * n } else { exponent })], n);
        }
        Rootn => {
            let n = draw.spread((2000 / i64::from(width)).clamp(2, 150)) as u32 + 1;
            return (vec![exact_power(&result, n)], n.into());
        }
        Pown => {
            let n = draw.spread(i64::from(width / 2).max(1)) as u32 + 1;
            return (vec![draw.signed_float(width.div_ceil(n).max(2), -2, 2)], n.into());
        }
        // 1 + x is a short number, or x is a short one so large that the 1 only tips the power.
        Compoundn => {
            let (base, n) = self::operands(draw, Pown, width);
            let (base, shift) = (base[0].abs(), 2 * i64::from(width) + draw.spread(1 << 30));
            return (vec![if draw.one_in(3) { scaled(&base, shift) } else { less_one(&base) }], n);
        }
        Pow => perfect_power(draw, width),
        Powr => {
            let operands = perfect_power(draw, width);
            vec![operands[0].abs(), operands[1].clone()]
        }
        Exp2m1 => vec![integer(draw.signed(i64::from(width)))],
        // 10^n has 3.32 n bits.
        Exp10m1 => vec![integer((i64::from(width) * 100 / 332).max(1))],
        // At the power itself, the 1 only tips the logarithm.
        Log2p1 if draw.one_in(3) => vec![self::operands(draw, Log2, width).0[0].clone()],
        Log2p1 => {
            let exponent = draw.odd(width.min(9)).to_u64_wrapping() as i64;
            vec![less_one(&power_of_two(draw.signed(exponent)))]
        }
        Log10p1 => {
            let power = self::operands(draw, Log10, width).0.remove(0);
            vec![if draw.one_in(3) { power } else { less_one(&power) }]
        }
        Exp2 => vec![integer(far(draw))],
        // 5^n has 2.32 n bits.
        Exp10 => vec![integer((i64::from(width) * 100 / 232).max(1))],
        Log2 => {
            let exponent = draw.odd(width.min(60)).to_u64_wrapping() as i64;
            vec![power_of_two(draw.signed(exponent))]
        }
        Log10 => vec![exact_power(&10.into(), draw.spread(400) as u32)],
        Sinpi | Cospi | Tanpi => {
            let bits = draw.spread(i64::from(width) + 70) as u32;
            let steps = draw.odd(bits) + draw.bits(0, 1);
            vec![draw.signed(from_parts(&steps, if operation == Tanpi { -2 } else { -1 }))]
        }
        Gamma => {
            let fits = |n: &u32| numbers::width(&Integer::factorial(*n).into()) <= width;
            vec![integer((1..2000).take_while(fits).count() as i64 + 1)]
        }
        _ => unreachable!("{operation} has no exact cases"),
    };
    (operands, 0)
}

/// x and y such that x^y is exact.
fn perfect_power(draw: &mut Draw, width: u32) -> Vec<Float> {
    let (roots, numerator) = (draw.bits(0, 3), draw.spread(i64::from(width / 2).max(3)) as u32);
    let y = from_parts(&numerator.into(), -i64::from(roots));
    if draw.one_in(4) {
        let exponent = draw.between(-1000, 1000);
        return vec![power_of_two(exponent << roots), draw.signed(y)];
    }
    let root = draw.signed_float(width.div_ceil(numerator).max(2), -2, 2);
    vec![exact_power(&root, 1 << roots), y]
}

fn less_one(x: &Float) -> Float {
    exact_sum(x, &-Float::ONE)
}

fn far(draw: &mut Draw) -> i64 {
    let most = draw.pick(&[20, 2000, 1 << 59]);
    let size = draw.spread(most);
    draw.signed(size)
}
