//! Operands of kinds that broke real libraries. The rules cover each kind; these are the instances.

use lastbit::Operation::{self, *};
use lastbit::{Float, Format};

use super::sheet::Sheet;
use crate::{Input, Target};

const CALLS: [(Operation, &str); 14] = [
    // Rounded twice on the way to a narrower format, or by its leading word alone.
    (Round, "0x1.002004p0"),
    (Round, "0x1.0000000000001p-25"),
    (Round, "0x1.98bf127529d8d514p-1023"),
    (Round, "0x1.a4a000d25p-14"),
    // The result is the least normal number, and underflow is raised all the same.
    (Mul, "0x1p-126 0x1.fffffep-1"),
    (Round, "-0x1.ffcp-15"),
    // Computed in a wider format, with a subnormal result.
    (Fma, "0x1.fffffcp-127 0x1.000002p-24 0x1.fffffcp-127"),
    // A step on the way overflows.
    (Exp, "0x1.62e42fefa39efp9"),
    (Log1p, "0x1.f543bf5f0e638p1019"),
    (Expm1, "-0x1.63p9"),
    // A subnormal base, a base next to 1 with a great exponent, and a tie.
    (Pow, "0x1p-1024 -0x1.9c8p-1"),
    (Pow, "0x1.000002c5e2e99p0 0x1.c9eee35374af6p31"),
    (Pow, "0x79p-2 0x7p-1"),
    (Log2, "0x1.0000000000001p0"),
];

pub fn write(sheet: &mut Sheet) {
    sheet.heading("from bug reports");
    let operation = sheet.operation;
    for (_, operands) in CALLS.iter().filter(|call| call.0 == operation) {
        let operands: Vec<Float> = operands.split(' ').map(|word| word.parse().expect("a number")).collect();
        sheet.write(Input::from_engine(operation, Target::Ieee(Format::Binary128), &operands, 0).expect("in range"));
    }
}
