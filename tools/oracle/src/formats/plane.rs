//! The length and the angle of a point in the plane.

use lastbit::Operation::*;
use rug::Float;

use super::grid::{Grid, both_signs, fraction, number, pi, signed, special_values, special_values_and, two};
use super::sheet::Sheet;
use super::thresholds::{crossings, magnitude};

pub fn write(sheet: &mut Sheet) {
    let [single, ..] = Grid::main();
    let operation = sheet.operation;
    sheet.heading("special values");
    let values = special_values_and(&[1.0, 3.0][..if operation == Atan2 { 2 } else { 1 }]);
    sheet.add_pairs(single, &values, &values);
    for grid in Grid::all() {
        let in_full = operation != Atan2pi && grid.is_main();
        // The points go round the quadrants.
        let mut turn = 0;
        let mut add = |sheet: &mut Sheet, x: &Float, y: &Float| {
            sheet.add(grid, [&signed(x.clone(), turn), &signed(y.clone(), turn / 2)]);
            turn += 1;
        };
        sheet.heading("the edges of the format");
        let edges = &grid.edges()[..if in_full { 5 } else { 3 }];
        edges.iter().for_each(|x| edges.iter().for_each(|y| add(sheet, x, y)));
        if in_full {
            let ends: Vec<_> = edges[..2].iter().cloned().flat_map(both_signs).collect();
            sheet.add_pairs(grid, &ends[1..3], &special_values());
            sheet.add_pairs(grid, &special_values(), &ends[1..3]);
            if operation == Atan2 {
                sheet.add_pairs(grid, &ends[..2], &ends[2..]);
                sheet.add_pairs(grid, &ends[2..], &ends[..2]);
                sheet.add_pairs(grid, &both_signs(grid.subnormal()), &both_signs(number(1.0)));
            }
        }

        sheet.heading("overflow and underflow");
        let others = if operation == Hypot {
            [grid.largest() * 0.75, grid.least_normal() * 0.75]
        } else {
            [grid.rung(4, 0), grid.rung(grid.max_exponent, 0)]
        };
        for y in others.iter().map(|y| grid.cut(y)).take(if in_full { 2 } else { 1 }) {
            let function = |x: &Float| magnitude(grid, operation, &[x.clone(), y.clone()], 0);
            crossings(grid, function).into_iter().zip(0..).for_each(|(x, nth)| sheet.add(grid, [&signed(x, nth), &y]));
        }

        sheet.heading("every ratio, and every size");
        let (p, top) = (grid.precision, grid.max_exponent);
        let gaps = match in_full {
            true => vec![0, 0, 1, 1, 2, 3, 5, p / 4, p / 3, p / 2 - 4, p / 2, p - 6, p - 2, p + 2, 2 * p, top - 2],
            false => vec![0, 1, p / 2, p + 2],
        };
        for (gap, nth) in gaps.into_iter().zip(0..) {
            let (large, small) = (grid.rung(gap / 2, nth), grid.rung(gap / 2 - gap, nth + 1));
            add(sheet, &large, &small);
            add(sheet, &small, &large);
            if in_full && operation == Atan2 {
                // The sign of the second operand decides between a small angle and one next to pi.
                sheet.add(grid, [&signed(small, nth), &signed(large, nth + 1)]);
            }
        }
        if in_full {
            // Every part of a quarter turn, and a second operand of 1, which invites a short cut.
            for nth in 0..20u8 {
                let (sin, cos) = (pi() * (fraction(p) + f64::from(nth)) / 40u32).sin_cos(number(0.0));
                add(sheet, &grid.odd(&(sin * 3u32)), &grid.odd(&(cos * 3u32)));
            }
            sheet.add_pairs(grid, &[grid.rung(-1, 0), -grid.rung(2, 0)], &both_signs(number(1.0)));
        }
        // Squares overflow from half of the range on, and lose bits from half of it down.
        let sizes =
            [top / 2, -top / 2 - p / 4, top - 1, -top - p / 2, top / 2 + 1, top / 2 - 1, -top / 2, -top / 2 - p];
        let sizes = sizes.into_iter().chain((1..8).flat_map(|eighths| [top * eighths / 8, -top * eighths / 8]));
        for (exponent, nth) in sizes.take(if in_full { 22 } else { 3 }).zip(0..) {
            add(sheet, &grid.rung(exponent, nth), &grid.rung(exponent - nth % 3, nth + 1));
        }
        if operation == Hypot {
            sheet.heading("exact results");
            for scale in [number(1.0), grid.least(), two(top - 2)] {
                add(sheet, &(scale.clone() * 3), &(scale * 4));
            }
            let (m, n) = (two(p / 2) - 3u32, two(p / 2 - 1) + 2u32);
            add(sheet, &(m.clone().square() - n.clone().square()), &(m * n * 2));
        }
    }
}
