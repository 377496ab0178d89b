//! The Bessel functions of any order. Libraries take time in step with the order, so it stays moderate.

use lastbit::Format;

use super::grid::{Grid, number, rung, signed, special_values_and};
use super::sheet::Sheet;
use super::thresholds::{crossings, magnitude};

pub fn write(sheet: &mut Sheet) {
    let [single, ..] = Grid::main();
    let operation = sheet.operation;
    sheet.heading("special values");
    for x in special_values_and(&[1.0]) {
        [0, 1, -1, 2, -2, 3, -3].into_iter().for_each(|n| sheet.add_with(single, &[&x], n));
    }
    sheet.heading("edges, overflow and underflow");
    for grid in Grid::all() {
        for (x, n) in grid.edges().iter().zip([2, 2, -3, 1, 0]) {
            sheet.add_with(grid, &[x], n);
        }
        for n in [3, -21].into_iter().take(if grid.is_main() { 2 } else { 1 }) {
            // Only the rise up to the turning point is searched.
            let function = |x: &_| magnitude(grid, operation, &[grid.cut(x).min(&number(2.0))], n);
            crossings(grid, function).iter().for_each(|x| sheet.add_with(grid, &[x], n));
        }
        for (n, exponent) in [(2, 0), (-5, 3), (12, 2), (4, grid.precision / 2)] {
            sheet.add_with(grid, &[&grid.rung(exponent, n)], n);
        }
    }
    sheet.heading("below, at and beyond the turning point, where recurrences change their direction");
    for (n, nth) in [2, 3, -4, 5, -7, 10, 17, 34, 50, 100, 300].into_iter().zip(0..) {
        for (share, turn) in [0.01, 0.1, 0.3, 0.6, 0.9, 1.0, 1.2, 3.0, 40.0].into_iter().zip(nth..) {
            let x = number(share) * i64::abs(n) * (rung(-6, turn) + 1u32);
            let is_negative = operation == lastbit::Operation::Jn && turn % 3 == 0;
            sheet.add_with(single, &[&signed(x, is_negative.into())], n);
        }
    }
    sheet.heading("small and great operands, in each order modulo 4");
    for (exponent, nth) in [-100, -40, -28, -14, 12, 20, 33, 64, 110, 310, 900, 9000].into_iter().zip(0..) {
        let x = rug::Float::with_val(24, rung(exponent, nth));
        (2..6).for_each(|n| sheet.add_with(Grid::of(Format::Binary128), &[&x], n));
    }
}
