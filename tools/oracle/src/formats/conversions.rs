//! Conversions between formats, from integers, and to integers.

use lastbit::Format;
use lastbit::Operation::{self, *};
use rug::Float;

use super::grid::{Grid, both_signs, number, rung, signed, special_values, special_values_and, two};
use super::sheet::Sheet;

/// `round`. Each boundary of each format is met from every format that is finer there.
pub fn between_formats(sheet: &mut Sheet) {
    let (all, widest) = (Format::ALL.map(Grid::of), Grid::of(Format::Binary128));
    sheet.heading("special values, and the edges of each format");
    sheet.add_each(widest, special_values_and(&[1.0]));
    for grid in all {
        let others = [grid.rung(0, 0), grid.least() / 4, grid.largest() * 2];
        sheet.add_each(widest, grid.edges().into_iter().chain(others).flat_map(both_signs));
    }
    sheet.heading("ties and other boundaries, and their neighbours in each finer format");
    let mut turn = 0;
    for grid in all {
        let tie_above = |x: Float| grid.ulp(&x) / 2u32 + x;
        let (odd, low) = (grid.rung(1, 0), grid.rung(grid.min_exponent, 0));
        let below = [grid.even(&odd), odd, grid.even(&low), grid.even(&grid.subnormal()), grid.subnormal()];
        let ends = [number(0.0), grid.least(), grid.greatest_subnormal(), grid.largest(), grid.step(&number(2.0), -1)];
        // Below this, a number is tiny even after rounding.
        let tiny = grid.least_normal() - grid.least() / 4u32;
        for point in below.into_iter().chain(ends).map(tie_above).chain([tiny, grid.largest()]) {
            sheet.add_each(widest, both_signs(point.clone()));
            for source in all.into_iter().filter(|source| source.holds(&point) && source.ulp(&point) < grid.ulp(&point))
            {
                turn += 1;
                sheet.add_each(source, source.neighbours(&point).map(|x| signed(x, turn)));
            }
        }
    }
    sheet.heading("a tie that one bit breaks, wherever it stands");
    for grid in [Format::Binary16, Format::Bfloat16, Format::Binary32, Format::Binary64].map(Grid::of) {
        let even = grid.even(&grid.rung(-2, 0));
        let depths =
            (grid.precision + 1..widest.precision).filter(|depth| depth % if *depth < 64 { 3 } else { 8 } == 0);
        let broken = |depth: i64| signed(grid.ulp(&even) / 2u32 + &even + two(-2 - depth), depth);
        sheet.add_each(widest, depths.map(broken));
    }
}

/// The least and the greatest value of the integer type that an operation converts from or to.
fn range(operation: Operation) -> Option<[Float; 2]> {
    let (bits, has_sign) = match operation {
        FromI32 | ToI32 | ToI32Exact => (31, true),
        FromU32 | ToU32 | ToU32Exact => (32, false),
        FromI64 | ToI64 | ToI64Exact | Lrint | Llrint | Lround | Llround => (63, true),
        FromU64 | ToU64 | ToU64Exact => (64, false),
        _ => return None,
    };
    Some([if has_sign { -two(bits) } else { number(0.0) }, two(bits) - 1])
}

pub fn from_integers(sheet: &mut Sheet) {
    let [least, greatest] = range(sheet.operation).expect("the operation takes an integer type");
    let mut integers = vec![number(0.0), number(1.0), number(-1.0), least.clone(), least.clone() + 1, greatest.clone()];
    for grid in Format::ALL.map(Grid::of) {
        // Ties, and their neighbours, which a conversion by way of a wider format takes for ties.
        let top = crate::mpfr::exponent(&greatest).unwrap_or(0).min(grid.max_exponent);
        let first = two(grid.precision);
        for (x, turn) in [first, grid.even(&grid.rung(top, 0)), grid.rung(top, 1), grid.largest()].into_iter().zip(0..)
        {
            let tie = signed(grid.ulp(&x) / 2u32 + x, if least < 0 { turn } else { 0 });
            integers.extend([tie.clone() - 1, tie.clone() + 1, tie]);
        }
    }
    sheet.heading("the ends of the type, and ties");
    integers.retain(|n| n.is_integer() && (&least..=&greatest).contains(&n));
    sheet.add_each(Grid::of(Format::Binary128), integers);
}

/// The roundings to a whole number, as a float or in an integer type, and `modf`.
pub fn to_integers(sheet: &mut Sheet) {
    let operation = sheet.operation;
    let ([single, ..], in_c) = (Grid::main(), operation.c_name().is_some());
    sheet.heading("special values and small ties");
    sheet.add_each(single, special_values());
    let small: &[f64] = if in_c { &[0.25, 0.5, 0.75, 1.0, 1.5, 2.5, 3.5, 4.0] } else { &[0.5, 1.0, 1.5, 2.5] };
    sheet.add_each(single, small.iter().flat_map(|&x| both_signs(number(x))));

    sheet.heading("next to ties and integers, and the last fractions of each format");
    for grid in Grid::all() {
        let (p, half) = (grid.precision, number(0.5));
        // Adding a half rounds up the number below a half, and the odd numbers of the last binade of integers.
        let mut magnitudes = vec![grid.step(&half, -1), two(p - 1) - 0.5, two(p - 1) + 1, grid.least(), grid.largest()];
        if in_c && grid.is_main() {
            magnitudes.extend([grid.step(&half, 1), two(p - 1) - 1.5, two(p - 2) + 0.5, grid.greatest_odd()]);
            magnitudes.extend(grid.neighbours(&number(1.0)));
            magnitudes.extend([grid.step(&number(2.5), 1), grid.step(&number(1.5), -1)]);
            sheet.add_each(grid, magnitudes.into_iter().flat_map(both_signs));
        } else {
            sheet.add_each(grid, magnitudes.into_iter().zip(p..).map(|(x, turn)| signed(x, turn)));
        }
    }

    sheet.heading("the ends of integer types");
    let ends = range(operation);
    for (end, grid) in ends.iter().flatten().flat_map(|end| Grid::all().map(|grid| (end, grid))) {
        let beyond = end.clone() + if *end > 0 { 0.5 } else { -0.5 };
        sheet.add_each(grid, grid.neighbours(&beyond).into_iter().chain([beyond, end.clone()]));
    }
    if in_c {
        let [.., extended] = Grid::main();
        let words = [two(31), two(31) - 0.5, two(32) + 0.5, two(32), two(63), two(64)];
        sheet.add_each(extended, words.into_iter().flat_map(both_signs));

        sheet.heading("the point at each place of the significand");
        for (exponent, nth) in (2..66).chain([80, 100]).zip(0..) {
            let grid = Grid::all().into_iter().skip(2).find(|grid| grid.precision > exponent + 1).unwrap_or(extended);
            let x = if nth % 3 == 0 { rung(exponent, nth).floor() + 0.5 } else { grid.rung(exponent, nth) };
            sheet.add_each(grid, both_signs(x));
        }
    }
}
