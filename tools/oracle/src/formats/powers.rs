//! Powers, with a float or an integer for the exponent.

use lastbit::Operation::*;
use rug::Float;
use rug::ops::Pow as _;

use super::grid::{Grid, both_signs, number, rung, signed, special_values, special_values_and, two};
use super::sheet::Sheet;
use super::thresholds::{crossings, magnitude};

/// `pow` and `powr`.
pub fn real(sheet: &mut Sheet) {
    let [single, ..] = Grid::main();
    let operation = sheet.operation;
    sheet.heading("special values");
    let values = special_values_and(if operation == Pow { &[0.5, 1.0, 2.0, 3.0, 1.5] } else { &[0.5, 1.0, 3.0] });
    sheet.add_pairs(single, &values, &values);
    for grid in Grid::all() {
        let in_full = operation == Pow && grid.is_main();
        if in_full {
            edges(sheet, grid);
        }
        if operation == Pow {
            parities(sheet, grid);
        }
        next_to_one(sheet, grid, in_full);

        sheet.heading("overflow and underflow");
        for x in [grid.rung(1, 0), number(2.0), grid.rung(-3, 0)].iter().take(if in_full { 3 } else { 1 }) {
            for turn in [0, 1] {
                let function = |y: &Float| magnitude(grid, operation, &[x.clone(), signed(y.clone(), turn)], 0);
                crossings(grid, function).into_iter().for_each(|y| sheet.add(grid, [x, &signed(y, turn)]));
            }
        }
        // A negative base, whose odd powers overflow and underflow downward.
        for y in [number(3.0), number(-2.0)].iter().filter(|_| in_full) {
            let function = |x: &Float| magnitude(grid, operation, &[x.clone(), y.clone()], 0);
            crossings(grid, function).into_iter().for_each(|x| sheet.add(grid, [&-x, y]));
        }

        sheet.heading("exact results and ties; bases and results of every size");
        let root = Float::with_val(grid.precision as u32 / 2, rung(0, 1));
        let tie = (two(grid.precision) * 1.5f64).cbrt().floor() / 2u32;
        sheet.add(grid, [&(number(1.0) * &root * &root), &number(0.5)]);
        sheet.add(grid, [&(tie.floor() * 2u32 + 1u32).square(), &number(1.5)]);
        sheet.add(grid, [&grid.subnormal(), &-grid.rung(-1, 0)]);
        let count = if in_full { 96 } else { 6 };
        for nth in 0..count {
            // The base's exponent and the result's each go through their range, at different paces.
            let size = |share: i64| number(grid.max_exponent as f64).pow(number(share as f64) / count) - 1u32;
            let exponent = signed(size(nth), nth).to_i32_saturating().unwrap_or(0);
            let x = grid.rung(exponent.into(), nth);
            let y = signed(size(nth * 29 % count) + rung(-2, nth), nth / 2) / x.clone().log2();
            sheet.add(grid, [&x, &grid.odd(&y)]);
        }
    }
    if operation == Pow {
        sheet.heading("whole and other exponents that invite a short cut");
        for (y, nth) in
            [2.0, -1.0, 0.5, -0.5, 3.0, 4.0, -7.0, 10.0, 31.0, 64.0, -100.0, 127.0, 1000.0].into_iter().zip(0..)
        {
            for grid in Grid::main() {
                let x = grid.odd(&(rung(if nth < 8 { 1 } else { -4 }, nth) + 1));
                sheet.add_pairs(grid, &both_signs(x), &[number(y)]);
            }
        }
        sheet.add_pairs(single, &[number(10.0)], &[number(10.0), number(-5.0), number(22.0), number(38.0), rung(2, 0)]);
    }
}

fn edges(sheet: &mut Sheet, grid: Grid) {
    sheet.heading("the edges of the format");
    let ends: Vec<_> = [grid.least(), grid.largest()].into_iter().flat_map(both_signs).collect();
    let others = [special_values(), [1.0, -1.0, 2.0, 0.5].map(number).into()].concat();
    sheet.add_pairs(grid, &ends, &others);
    sheet.add_pairs(grid, &others, &ends);
    sheet.add_pairs(grid, &ends[..3], &ends);
    let subnormals = [grid.subnormal(), grid.greatest_subnormal(), grid.least_normal()];
    sheet.add_pairs(grid, &subnormals, &[number(1.0), number(-1.0), number(0.5), grid.rung(-2, 0)]);
    let beside_one: Vec<_> = grid.neighbours(&number(1.0)).into_iter().flat_map(both_signs).collect();
    sheet.add_pairs(grid, &beside_one, &[f64::INFINITY, f64::NEG_INFINITY].map(number));
    sheet.add_pairs(grid, &beside_one, &both_signs(grid.largest()));
}

/// Negative bases, with exponents that are odd, even or not whole by their last bit, or too great for an integer type.
fn parities(sheet: &mut Sheet, grid: Grid) {
    sheet.heading("negative bases");
    let p = grid.precision;
    let mut exponents = vec![grid.greatest_odd(), two(p) + 2, two(p - 1) - 0.5];
    if grid.is_main() {
        exponents.extend([two(p - 1) + 1, two(p - 1) + 2, two(p - 2) + 1, two(p / 2) + 1, grid.step(&number(3.0), 1)]);
        exponents.extend([31, 32, 63].map(|bits| grid.cut(&(two(bits) + 1))).into_iter().chain([two(64)]));
    }
    for (y, nth) in exponents.iter().zip(0..) {
        // This base keeps the result in range as long as it can.
        let near = -grid.odd(&(y.clone().recip() * 3u32 + 1u32));
        sheet.add_pairs(grid, &[number(-1.0), near], &[signed(y.clone(), nth)]);
        if grid.is_main() {
            sheet.add_pairs(grid, &[number(-2.0)], &both_signs(y.clone()));
            sheet
                .add(grid, [&number(if nth % 2 == 0 { -0.0 } else { f64::NEG_INFINITY }), &signed(y.clone(), nth / 2)]);
        }
    }
}

/// Bases next to 1, with exponents that magnify the error of their logarithm as far as the range allows.
fn next_to_one(sheet: &mut Sheet, grid: Grid, in_full: bool) {
    sheet.heading("bases next to 1");
    let stride = if in_full { grid.precision / 12 } else { grid.precision };
    for (depth, nth) in (2..grid.precision).rev().step_by(stride as usize).zip(0..) {
        for turn in [0, 1] {
            let x = grid.odd(&(signed(rung(-depth, turn), turn) + 1));
            let y = signed(number(0.9) * grid.max_exponent, nth + turn) / x.clone().log2();
            sheet.add(grid, [&x, &grid.odd(&y)]);
        }
    }
}

/// `pown`, `rootn` and `compoundn`.
pub fn whole(sheet: &mut Sheet) {
    let [single, ..] = Grid::main();
    let operation = sheet.operation;
    sheet.heading("special values");
    for x in special_values_and(&[1.0, 2.0]) {
        [0, 1, -1, 2, -2, 3, -3, i64::MAX, i64::MIN].into_iter().for_each(|n| sheet.add_with(single, &[&x], n));
    }
    sheet.heading("edges, thresholds and great exponents");
    for grid in Grid::all() {
        for (x, n) in grid.edges().into_iter().zip([-1, -3, 3, 2, 1]) {
            sheet.add_with(grid, &[&signed(x, n)], n);
        }
        for (n, turn) in [(3, 1), (-6, 0)] {
            let turn = if operation == Compoundn { 0 } else { turn };
            let function = |x: &Float| magnitude(grid, operation, &[signed(x.clone(), turn)], n);
            crossings(grid, function).into_iter().for_each(|x| sheet.add_with(grid, &[&signed(x, turn)], n));
        }
        let p = grid.precision;
        for (bits, nth) in [2, p / 2, p.min(61)].into_iter().zip(0..) {
            let (n, small) = (((1 << bits) + 1) * if nth == 1 { -1 } else { 1 }, grid.rung(1 - bits, nth));
            let x = if operation == Compoundn { signed(small, nth) } else { signed(grid.odd(&(small + 1)), nth) };
            sheet.add_with(grid, &[&x], n);
        }
        grid.neighbours(&number(-1.0)).iter().for_each(|x| sheet.add_with(grid, &[x], 5));
    }
    sheet.add_with(single, &[&number(-243.0)], 5);
}
