//! The operations that work on a number's parts: remainders, exponents, neighbours, signs and order.

use lastbit::Format;
use lastbit::Operation::*;
use rug::Float;

use super::grid::{Grid, both_signs, number, signed, special_values, special_values_and, two};
use super::sheet::Sheet;
use crate::{Input, Target};

/// `fmod`, `remainder` and `remquo`.
pub fn remainders(sheet: &mut Sheet) {
    let [single, ..] = Grid::main();
    sheet.heading("special values, and ties of small quotients");
    let values = special_values_and(&[1.0]);
    sheet.add_pairs(single, &values, &values);
    for (x, turn) in (1..=17).chain([31, 255]).zip(0..) {
        sheet.add(single, [&signed(number(x.into()), turn / 2), &signed(number(2.0), turn / 3)]);
    }
    sheet.add_pairs(single, &[3.0, -3.0, 5.0, -5.0, -6.0].map(number), &both_signs(number(2.0)));
    sheet.heading("edges, ties and their neighbours, and every gap between the exponents");
    for grid in Grid::all() {
        let (p, top) = (grid.precision, grid.max_exponent);
        let [least, largest, subnormal, normal, below] = grid.edges();
        let y = grid.even(&Float::with_val(p as u32 - 4, grid.rung(0, 0)));
        let mut pairs = vec![
            (largest.clone(), least.clone() * 3),
            (largest.clone(), y.clone()),
            (below.clone(), subnormal.clone()),
        ];
        pairs.extend([(least.clone() * 3, least.clone() * 2), (largest.clone(), largest.clone() * 0.625)]);
        pairs.extend(grid.neighbours(&(y.clone() * 2.5)).map(|x| (x, y.clone())));
        let mut gaps = vec![2, p + 1];
        if grid.is_main() {
            let edges = [least.clone(), largest.clone(), subnormal.clone(), normal.clone()];
            pairs.extend(edges.iter().flat_map(|x| edges.iter().map(move |y| (x.clone(), y.clone()))));
            pairs.extend([least.clone(), largest.clone()].map(|x| (x, number(f64::INFINITY))));
            pairs.extend([
                (subnormal.clone(), number(0.0)),
                (number(0.0), least.clone()),
                (normal.clone() * 1.75, normal),
            ]);
            // Half of these divisors is not a number of the format, and twice this dividend overflows.
            pairs.extend([(least.clone() * 2, least.clone() * 3), (least.clone() * 2, least.clone() * 5)]);
            pairs.extend([
                (least.clone(), least * 3),
                (largest.clone() * 0.75, largest.clone()),
                (largest.clone() / 2, largest),
            ]);
            pairs.extend([0.5, 1.5, 2.5, 3.0, 7.5].map(|quotient| (y.clone() * quotient, y.clone())));
            pairs.extend(
                [0.5, 1.0, 3.0].into_iter().flat_map(|n| grid.neighbours(&(y.clone() * n))).map(|x| (x, y.clone())),
            );
            pairs.extend([(grid.greatest_odd(), number(2.0)), (two(p) - 3, number(2.0)), (two(top), number(3.0))]);
            gaps.extend([
                -1,
                0,
                1,
                3,
                5,
                8,
                12,
                20,
                30,
                31,
                32,
                33,
                p - 2,
                p - 1,
                p,
                63,
                64,
                65,
                2 * p,
                top,
                2 * top - 3,
            ]);
        }
        pairs.extend(gaps.into_iter().map(|gap| (grid.rung(gap / 2, gap), grid.rung(gap / 2 - gap, gap + 1))));
        pairs.push((grid.rung(0, 1), subnormal));
        for ((x, y), turn) in pairs.into_iter().zip(0..) {
            sheet.add(grid, [&signed(x, turn), &signed(y, turn / 2)]);
        }
    }
}

/// `scalbn`, `scalbln` and `ldexp`.
pub fn scalings(sheet: &mut Sheet) {
    let [single, ..] = Grid::main();
    let mut far = vec![i32::MAX.into(), i32::MIN.into(), 65_536, -65_537];
    if sheet.operation == Scalbln {
        far.extend([i64::MAX, i64::MIN, 1 << 32, -(1 << 32) + 1, 1 << 31]);
    }
    sheet.heading("special values, and exponents that overflow an integer");
    for x in special_values() {
        [0, far[0], far[1]].into_iter().for_each(|n| sheet.add_with(single, &[&x], n));
    }
    for x in [3.0, -0.375].map(number) {
        far.iter().chain(&[0, 1, -1]).for_each(|&n| sheet.add_with(single, &[&x], n));
    }
    sheet.heading("across the whole range, and into the subnormal numbers with one rounding");
    for grid in Grid::all() {
        let (p, top, low, bottom) = (grid.precision, grid.max_exponent, grid.min_exponent, grid.least_exponent);
        let ([least, largest, subnormal, normal, _], x) = (grid.edges(), grid.rung(0, 0));
        let [under_one, over_one] = grid.neighbours(&number(1.0));
        let mut calls = vec![(least.clone(), top - bottom), (least.clone(), top - bottom + 1), (largest.clone(), 1)];
        calls.extend([(largest.clone(), bottom - top - 1), (subnormal.clone(), -1), (under_one, low)]);
        calls.extend([(number(1.0), bottom - 1), (over_one.clone(), bottom - 1), (x.clone(), low - p / 2)]);
        if grid.is_main() {
            calls.extend([
                (least.clone(), far[0]),
                (least, far[1]),
                (largest.clone(), far[0]),
                (largest.clone(), far[1]),
            ]);
            calls.extend([(largest, bottom - top - 2), (subnormal.clone(), 0), (subnormal.clone(), 2), (subnormal, p)]);
            calls.extend([(normal, -1), (number(1.0), bottom), (number(3.0), bottom - 1), (number(1.5), bottom - 1)]);
            calls.extend([
                (x.clone(), top),
                (x.clone(), top + 1),
                (x.clone(), low),
                (x.clone(), low - 1),
                (x.clone(), 37),
            ]);
            calls.extend([(x.clone() / 4, top + 2), (x.clone() * two(p), low - p), (x, bottom - 3)]);
            // A first step into the subnormal numbers would leave a tie for the second.
            for (exponent, tie) in [(-2, 1.25), (-p / 2, 1.25), (-2, 1.375), (low / 2, 1.25), (top, 1.25)] {
                let x = grid.step(&(number(tie) * two(exponent)), if tie == 1.25 { 1 } else { -1 });
                calls.push((x, bottom - exponent + if tie == 1.25 { 1 } else { 2 }));
            }
        }
        for ((x, n), turn) in calls.into_iter().zip(p..) {
            sheet.add_with(grid, &[&signed(x, turn)], n);
        }
    }
}

/// `logb`, `ilogb`, `frexp`, `fabs` and `neg`.
pub fn parts(sheet: &mut Sheet) {
    sheet.heading("special values, edges, and the ends of binades");
    sheet.add_each(Grid::main()[0], special_values_and(&[0.5, 1.0, 3.0]));
    let reads_exponent = !matches!(sheet.operation, Fabs | Neg);
    for grid in Grid::all() {
        let mut magnitudes = grid.edges().to_vec();
        if reads_exponent && grid.is_main() {
            magnitudes
                .extend([1, grid.precision / 2, grid.max_exponent, -9].map(|exponent| grid.step(&two(exponent), -1)));
            magnitudes.extend((1..grid.precision).step_by(10).map(|bits| grid.rung(grid.least_exponent + bits, 0)));
            magnitudes.extend([-grid.least(), grid.least_normal() / 2]);
        }
        sheet.add_each(grid, magnitudes.into_iter().zip(0..).map(|(x, turn)| signed(x, turn)));
        sheet.add(grid, [&-grid.least()]);
    }
}

/// `nextup`, `nextdown`, `nextafter` and `nexttoward`.
pub fn neighbours(sheet: &mut Sheet) {
    sheet.heading("special values, edges, and the ends of binades and words");
    let (operation, extended) = (sheet.operation, Grid::of(Format::Binary80));
    for grid in Grid::all() {
        let mut magnitudes = vec![number(0.0), number(f64::INFINITY), grid.least(), grid.largest(), number(1.0)];
        if grid.is_main() {
            // The last of these carries out of its low word.
            let carries = grid
                .at(grid.count(&grid.rung(3, 0)) | u128::from(u32::MAX) >> if grid.precision < 32 { 16 } else { 0 });
            magnitudes.extend([grid.least_normal(), grid.greatest_subnormal(), grid.step(&number(2.0), -1), carries]);
        }
        let operands: Vec<_> = magnitudes.into_iter().flat_map(both_signs).chain([number(f64::NAN)]).collect();
        if operation.operands().floats() == 1 {
            sheet.add_each(grid, operands);
            continue;
        }
        for (x, nth) in operands.iter().zip(0..) {
            let sides = both_signs(number(f64::INFINITY));
            sheet.add_pairs(
                grid,
                std::slice::from_ref(x),
                if grid.is_main() { &sides } else { &sides[nth / 2 % 2..][..1] },
            );
        }
        let (zeros, one) = (both_signs(number(0.0)), number(1.0));
        sheet.add(grid, [&one, &number(f64::NAN)]);
        sheet.add(grid, [&zeros[0], &zeros[1]]);
        if grid.is_main() {
            sheet.add_pairs(grid, &[zeros[1].clone(), grid.least(), -grid.least(), -one.clone()], &zeros);
            sheet.add_pairs(grid, &[one.clone(), number(-2.0)], &[one.clone(), number(-1.0), number(-3.0)]);
        }
        if operation == Nexttoward && grid.precision < extended.precision {
            // The direction is lost if the second operand is rounded to the format.
            for pair in [
                [one.clone(), extended.step(&one, 1)],
                [one.clone(), extended.step(&one, -1)],
                [number(0.0), -extended.least()],
            ] {
                sheet.write(Input::new(operation, Target::Ieee(grid.format), pair));
            }
        }
    }
}

/// Comparisons, minima and maxima, and `copysign`.
pub fn order(sheet: &mut Sheet) {
    sheet.heading("special values");
    let in_c = sheet.operation.c_name().is_some();
    let is_old = matches!(sheet.operation, Fmin | Fmax | Copysign);
    let mut values = special_values_and(&[1.0]);
    values.truncate(if in_c { 7 } else { 5 });
    sheet.add_pairs(Grid::main()[0], &values, &values);
    sheet.heading("numbers that differ in the last bit, and edges");
    for (grid, turn) in Grid::all().into_iter().zip(0..) {
        for turn in turn..=turn + i64::from(is_old && grid.is_main()) {
            let x = signed(grid.rung(1, 0), turn);
            sheet.add(grid, [&x, &grid.step(&x, -1)]);
            sheet.add(grid, [&signed(grid.least(), turn), &number(0.0)]);
            if is_old {
                sheet.add(grid, [&grid.step(&x, -1), &x]);
                sheet.add(grid, [&signed(grid.largest(), turn), &-signed(grid.subnormal(), turn)]);
            }
        }
    }
    sheet.add_pairs(Grid::main()[0], &[number(-2.0), number(1.0)], &[number(1.0), number(-3.0)]);
}
