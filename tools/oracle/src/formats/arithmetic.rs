//! Sums, products and quotients that are rounded once.

use lastbit::Operation::{self, *};
use rug::{Float, Integer};

use super::grid::{Grid, WORK, both_signs, number, signed, special_values, special_values_and, two};
use super::sheet::Sheet;
use super::thresholds::{crossings, magnitude};

fn special_pairs(sheet: &mut Sheet) {
    let values = special_values_and(&[1.0]);
    sheet.heading("special values");
    sheet.add_pairs(Grid::main()[0], &values, &values);
}

/// The numbers to which half an ulp is added: odd and even, before a carry, and at the ends of the range.
fn bases(grid: Grid) -> [Float; 4] {
    [grid.rung(3, 0), grid.even(&grid.rung(3, 1)), number(16.0), grid.largest()]
}

/// `add`, `sub` and `fdim`.
pub fn sums(sheet: &mut Sheet) {
    special_pairs(sheet);
    sheet.heading("ties and their neighbours, cancellation, overflow and subnormal numbers");
    let operation = sheet.operation;
    for grid in Grid::all() {
        let mut pairs = Vec::new();
        for (x, nth) in bases(grid).into_iter().zip(0..) {
            // Below a power of two the ties are half as far.
            let half = signed(grid.ulp(&x) / if nth == 2 { 4 } else { 2 }, i64::from(nth == 2));
            pairs.extend(grid.neighbours(&half).into_iter().chain([half]).map(|y| (x.clone(), y)));
        }
        let [least, largest, subnormal, normal, below] = grid.edges();
        let x = grid.rung(0, 2);
        pairs.extend([(x.clone(), -x.clone()), (x.clone(), -grid.step(&x, -1)), (x.clone(), grid.rung(-3, 3))]);
        pairs.extend([(number(2.0), -grid.step(&number(2.0), -1)), (x, -least.clone())]);
        pairs.extend([(largest.clone(), largest.clone()), (largest, -least.clone()), (below.clone(), least.clone())]);
        pairs.extend([(normal.clone(), -least.clone()), (grid.step(&normal, 1), -normal), (subnormal, below)]);
        pairs.push((least, number(0.0)));
        for ((x, y), nth) in pairs.into_iter().zip(grid.precision..) {
            let y = if operation == Add { y } else { -y };
            // Each pair has either sign and either order, but for fdim, which would then give zero.
            let (turn, swaps) = if operation == Fdim { (0, false) } else { (nth, nth % 4 < 2) };
            let (x, y) = (signed(x, turn), signed(y, turn));
            sheet.add(grid, if swaps { [&y, &x] } else { [&x, &y] });
        }
        sheet.add(grid, [&-grid.largest(), &grid.largest()]);
    }
}

/// `mul` and `div`.
pub fn products(sheet: &mut Sheet) {
    special_pairs(sheet);
    sheet.heading("ties and their neighbours, overflow and underflow");
    let operation = sheet.operation;
    for grid in Grid::all() {
        let factor = |y: Float| if operation == Mul { y } else { y.recip() };
        for y in [grid.rung(2, 0), -grid.rung(-3, 0)] {
            let function = |x: &Float| magnitude(grid, operation, &[x.clone(), y.clone()], 0);
            crossings(grid, function).iter().for_each(|x| sheet.add(grid, [x, &y]));
        }
        let [least, largest, subnormal, normal, below] = grid.edges();
        let [under_one, over_one] = grid.neighbours(&number(1.0));
        // Results that round to the least normal number, and are tiny by one rule, by both or by neither.
        sheet.add_pairs(grid, &[normal.clone(), -below], &[under_one.clone(), over_one.clone()]);
        let ties = [least.clone(), least.clone() * -3, subnormal.clone(), grid.step(&normal, 1), normal * 2 - &least];
        sheet.add_pairs(grid, &ties, &[factor(number(0.5))]);
        sheet.add_pairs(grid, &[least.clone(), -largest.clone()], &[least, largest, subnormal, number(0.0)]);
        sheet.add_pairs(grid, &[under_one.clone(), over_one.clone()], &[under_one, -over_one]);
        for nth in 0..8 {
            let y = grid.rung(grid.precision - 1, nth);
            sheet.add(grid, [&signed(hardest_partner(operation, grid, &y, nth), nth / 4), &(y * two(-grid.precision))]);
        }
        sheet.add_pairs(grid, &[1, 3].map(|steps| grid.step(&number(1.0), steps)), &[number(1.5)]);
    }
}

/// An integer whose product with the odd integer `y`, or quotient by it, is as near to a boundary of rounding as can be.
/// It comes from the inverse of `y` modulo a power of two; `nth` chooses the side.
fn hardest_partner(operation: Operation, grid: Grid, y: &Float, nth: i64) -> Float {
    let y = y.to_integer().expect("y is finite");
    let (p, side) = (grid.precision as u32, 1 - nth % 2 * 2);
    let inverse = y.clone().invert(&(Integer::from(1) << (p + 1))).expect("y is odd") * side;
    if operation == Mul {
        // The product's last p - 1 bits are those of 1 or -1, and the next one decides between a tie and a number.
        return Float::with_val(WORK, inverse.keep_bits(p - 1) + (Integer::from(1) << (p - 1)));
    }
    // The quotient is next to an odd number of p + 1 bits, or of fewer.
    Float::with_val(WORK, (inverse.keep_bits(p + 1) * y - side) >> (p + 1))
}

pub fn fma(sheet: &mut Sheet) {
    sheet.heading("special values");
    let values = special_values_and(&[1.0]);
    for (x, nth) in values.iter().zip(0..) {
        for (y, z) in values[nth..].iter().flat_map(|y| values.iter().zip(0..).map(move |z| (y, z))) {
            sheet.add(Grid::main()[0], if z.1 % 2 == 0 { [x, y, z.0] } else { [y, x, z.0] });
        }
    }
    for grid in Grid::all() {
        rounded_twice(sheet, grid);
        sheet.heading("products out of range, and cancellation");
        let [least, largest, subnormal, normal, _] = grid.edges();
        let addends = [special_values(), both_signs(least.clone()).into(), both_signs(largest.clone()).into()].concat();
        let factors = [[largest.clone(), number(2.0)], [-least.clone(), least.clone()], [-largest.clone(), largest]];
        for [x, y] in factors.iter().take(if grid.is_main() { 3 } else { 2 }) {
            addends.iter().for_each(|z| sheet.add(grid, [x, y, z]));
        }
        sheet.add(grid, [&least, &number(-0.25), &normal]);
        sheet.add(grid, [&least, &number(0.5), &-normal]);
        sheet.add(grid, [&subnormal, &grid.rung(grid.max_exponent, 0), &grid.rung(-grid.precision / 2, 0)]);
        sheet.add(grid, [&subnormal, &number(-1.0), &subnormal]);
        let (p, low) = (grid.precision, grid.min_exponent);
        for (exponent, nth) in [0, (low + p) / 2, low / 2 + 1, grid.max_exponent / 2].into_iter().zip(0..) {
            let (x, y) = (grid.rung(exponent, nth), signed(grid.rung(exponent, nth + 1), nth));
            grid.neighbours(&-(x.clone() * &y)).iter().for_each(|z| sheet.add(grid, [&x, &y, z]));
        }
        sheet.heading("every gap between the product and the addend");
        let stride = if grid.is_main() { p / 6 } else { p };
        for (gap, nth) in (-2 * p - 3..=p + 3).step_by(stride as usize).zip(0..) {
            let (x, y) = (grid.rung(-gap / 4, nth), signed(grid.rung(-gap / 4, nth + 1), nth / 2));
            sheet.add(grid, [&x, &y, &signed(grid.rung(gap / 2, nth), nth)]);
        }
    }
}

/// Sums a hair from a tie or from a number of the format, which go wrong if they are first rounded to more bits.
fn rounded_twice(sheet: &mut Sheet, grid: Grid) {
    sheet.heading("a hair from a tie");
    let p = grid.precision;
    // Factors of 1 - 2^(2 - 2p), and of 1 + 2^-3k.
    let k = (p - 1) / 2;
    let factors = [[two(1 - p) + 1u32, 1u32 - two(1 - p)], [two(-k) + 1u32, two(-2 * k) - two(-k) + 1u32]];
    let small = [grid.subnormal(), grid.even(&grid.subnormal()), grid.greatest_subnormal(), grid.least_normal()];
    for (z, nth) in bases(grid).into_iter().chain(small).zip(0..) {
        let half = grid.ulp(&z) / 2u32;
        let scale = two(crate::mpfr::exponent(&half).unwrap_or(0) / 2);
        for ([x, y], turn) in factors.iter().zip(0..) {
            let (x, y) = (x.clone() * &scale, y.clone() * &half / &scale);
            for side in 0..=i64::from(grid.is_main()) {
                sheet.add(grid, [&signed(x.clone(), nth + turn + side), &y, &signed(z.clone(), nth + turn)]);
            }
        }
    }
    // The product is a tie, or is exact, and the addend decides.
    for (steps, nth) in [1, 3, 2].into_iter().zip(0..) {
        let x = signed(grid.step(&number(1.0), steps), nth);
        let addends =
            [grid.least(), two(-2 * p - 12), two(-p - 13)].into_iter().take(if grid.is_main() { 3 } else { 1 });
        addends.flat_map(both_signs).for_each(|z| sheet.add(grid, [&x, &number(1.5), &z]));
    }
}

/// The sums of vectors, and `dot`, which gets each term as a product with 1 or 2.
pub fn reductions(sheet: &mut Sheet) {
    let is_dot = sheet.operation == Dot;
    let add = |sheet: &mut Sheet, grid, terms: &[&Float]| {
        let weights = [number(1.0), number(1.0), number(2.0)];
        let weights = weights.iter().take(if is_dot { terms.len() } else { 0 });
        sheet.add_with(grid, &terms.iter().copied().chain(weights).collect::<Vec<_>>(), 0);
    };
    sheet.heading("special values");
    let values = special_values();
    for (x, nth) in values.iter().zip(0..) {
        values[nth..].iter().for_each(|y| add(sheet, Grid::main()[0], &[x, y]));
    }
    sheet.heading("partial results that overflow, cancel or are ties");
    for grid in Grid::all() {
        let ([least, largest, subnormal, ..], x) = (grid.edges(), grid.rung(0, 0));
        add(sheet, grid, &[&largest, &largest, &(-largest.clone() / 2)]);
        add(sheet, grid, &[&largest, &-largest.clone(), &least]);
        add(sheet, grid, &[&x, &(grid.ulp(&x) / 2), &-least.clone()]);
        add(sheet, grid, &[&subnormal, &least]);
        add(sheet, grid, &[&x, &-x.clone()]);
    }
}
