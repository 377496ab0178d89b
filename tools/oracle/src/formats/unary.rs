//! The real functions of one operand: special values, the format's edges, thresholds, and a ladder through the binades.

use lastbit::Format;
use lastbit::Operation::{self, *};
use rug::Float;

use super::grid::{Grid, both_signs, fraction, number, rung, signed, special_values_and, two};
use super::sheet::Sheet;
use super::{landmarks, thresholds};
use crate::mpfr;
use crate::truth::truncated;

/// Whether nearly every libm has the function. `lgamma_r` shares its code with `lgamma`, and needs fewer rows.
pub fn is_common(operation: Operation) -> bool {
    let is_of_c23 = (Asinpi..=Powr).contains(&operation) || matches!(operation, Rsqrt | Sinpi | Cospi | Tanpi);
    operation.c_name().is_some() && !is_of_c23 && operation != LgammaR
}

pub fn write(sheet: &mut Sheet) {
    let (operation, common) = (sheet.operation, is_common(sheet.operation));
    let [single, ..] = Grid::main();
    sheet.heading("special values and round numbers");
    sheet
        .add_each(single, special_values_and(if common { &[0.5, 1.0, 1.5, 2.0, 3.0, 10.0] } else { &[0.5, 1.0, 2.0] }));

    sheet.heading("the edges of each format");
    for grid in Grid::all() {
        let (edges, in_full) = (grid.edges(), common && grid.is_main());
        let (ends, inner) = edges.split_at(if in_full { 5 } else { 2 });
        sheet.add_each(grid, ends.iter().cloned().flat_map(both_signs));
        sheet.add_each(grid, inner.iter().take(1).cloned());
    }

    sheet.heading("overflow and underflow");
    for (grid, turn) in Grid::all().into_iter().flat_map(|grid| [(grid, 0), (grid, 1)]) {
        let function = |x: &Float| thresholds::magnitude(grid, operation, &[signed(x.clone(), turn)], 0);
        let operands = thresholds::crossings(grid, function).into_iter();
        let matters = |x: &Float| (common && grid.is_main()) || turn == 0 || *x > 1;
        sheet.add_each(grid, operands.filter(matters).map(|x| signed(x, turn)));
    }
    landmarks::write(sheet);

    sheet.heading("a ladder through the binades");
    for turn in [0, 1] {
        add_ladder(sheet, if common { dense_ladder(turn) } else { sparse_ladder(turn) }, turn);
    }
    sheet.heading("operands that fill each format");
    for grid in Grid::all().into_iter().filter(|&grid| grid != single) {
        let p = grid.precision;
        let exponents = match common && grid.is_main() {
            true => vec![-p * 3 / 4, -p / 2, -p / 3, -p / 5, -6, -3, -2, -1, -1, 0, 0, 1, 2, 3, 5, 8, p / 2, p - 3],
            false if common => vec![-p / 2, -2, -1, 0, 1, 3],
            false => vec![-1, 1],
        };
        for (&exponent, nth) in exponents.iter().zip(0..) {
            let x = signed(grid.rung(exponent, nth), nth);
            sheet.add_each(grid, [x.clone(), -x].into_iter().find(|x| !value(operation, x).is_nan()));
        }
    }
}

fn value(operation: Operation, x: &Float) -> Float {
    truncated(if operation == Sincos { Sin } else { operation }, std::slice::from_ref(x), 0, 72).0
}

/// Magnitudes for one sign. A library's branches are narrowest around 1, a binade wide up to the precision either way,
/// and far wider beyond.
fn dense_ladder(turn: i64) -> Vec<Float> {
    let rungs = |exponent: i64| match (exponent, exponent.abs()) {
        (-2..=0, _) => 20,
        (-3..=3, _) => 14,
        (-4..=5, _) => 8,
        (-6..=9, _) => 4,
        (-9..=13, _) => 2,
        (_, ..=56) => 1,
        (_, size @ ..=66) => i64::from(size % 2 == turn),
        (_, size @ ..=127) => i64::from(size % 6 == 1 + 3 * turn),
        (_, size @ ..=1023) => i64::from(size % 128 == 62 + 64 * turn),
        (_, size) => i64::from(size % 4096 == 2044 + 2048 * turn),
    };
    let spread = |exponent: i64| {
        let count = rungs(exponent);
        // The rungs are evenly spaced but for their low bits, and those of one sign lie between those of the other.
        (0..count).map(move |part| {
            ((fraction(exponent * 17 + part) / 32 + 0.25 + 0.5 * turn as f64 + part) / count + 1) * two(exponent)
        })
    };
    (-16_382..=16_383).flat_map(spread).collect()
}

fn sparse_ladder(turn: i64) -> Vec<Float> {
    let exponents =
        [-600, -70, -40, -27, -19, -13, -9, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6, 9, 13, 20, 31, 45, 70, 600];
    let chosen =
        exponents.into_iter().zip(0..).filter(|(exponent, nth)| nth % 2 == turn || (-2..=2).contains(exponent));
    chosen.map(|(exponent, _)| rung(exponent, turn)).collect()
}

/// Adds the rungs with 24 bits, so that each serves binary32 and every wider format that has its exponent.
///
/// Where the result is NaN, out of range, constant or the operand itself, one rung in five is enough.
fn add_ladder(sheet: &mut Sheet, magnitudes: Vec<Float>, turn: i64) {
    let widest = Grid::of(Format::Binary128);
    let (mut previous, mut dull) = (number(0.0), 0);
    for magnitude in magnitudes {
        let x = signed(Float::with_val(24, magnitude), turn);
        let value = Float::with_val(68, value(sheet.operation, &x));
        let in_range = mpfr::exponent(&value).is_some_and(|exponent| exponent.abs() < -widest.least_exponent);
        dull = if !in_range || value == previous || value == x { dull + 1 } else { 0 };
        if dull % if value.is_nan() { 16 } else { 5 } <= i32::from(dull < 2) {
            sheet.add(widest, [&x]);
        }
        previous = value;
    }
}
