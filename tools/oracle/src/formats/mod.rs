//! The corpus for real formats: general rows, whose operands follow by rule from the format and the function.
//!
//! A row holds in every rounding, and in every format that has its operands. So a rule uses binary32's numbers where any
//! number will do, and a wider format's only where that format's own edges or last bits matter.

mod arithmetic;
mod conversions;
mod exact;
mod field;
mod grid;
mod landmarks;
mod orders;
mod plane;
mod powers;
mod sheet;
mod thresholds;
mod unary;

use std::collections::BTreeMap;

use lastbit::Operation::{self, *};
use rayon::prelude::*;

use crate::mpfr;
use sheet::Sheet;

/// The name of an operation's file, and the rule for its operands.
fn plan(operation: Operation) -> (&'static str, fn(&mut Sheet)) {
    match operation {
        Add | Sub | Fdim => ("arithmetic", arithmetic::sums),
        Mul | Div => ("arithmetic", arithmetic::products),
        Fma => ("arithmetic", arithmetic::fma),
        Sum | SumAbs | SumSqr | Dot => ("arithmetic", arithmetic::reductions),
        Round => ("conversions", conversions::between_formats),
        FromI32 | FromU32 | FromI64 | FromU64 => ("conversions", conversions::from_integers),
        ToI32 | ToU32 | ToI64 | ToU64 | ToI32Exact | ToU32Exact | ToI64Exact | ToU64Exact => {
            ("conversions", conversions::to_integers)
        }
        Ceil | Floor | Trunc | Roundeven | Roundaway | Nearbyint | Rint | Lrint | Llrint | Lround | Llround | Modf => {
            ("whole-numbers", conversions::to_integers)
        }
        Fmod | Remainder | Remquo => ("remainders", exact::remainders),
        Scalbn | Scalbln | Ldexp => ("parts", exact::scalings),
        Logb | Ilogb | Frexp | Fabs | Neg => ("parts", exact::parts),
        Nextup | Nextdown | Nextafter | Nexttoward => ("parts", exact::neighbours),
        Copysign => ("parts", exact::order),
        Fmin | Fmax | Fminimum | Fmaximum | FminimumNum | FmaximumNum | FminimumMag | FmaximumMag | FminimumMagNum
        | FmaximumMagNum | Eq | Le | Lt | EqSignaling | LeQuiet | LtQuiet | Isgreater | Isgreaterequal
        | Islessgreater | Isunordered => ("order", exact::order),
        Sqrt | Cbrt | Rsqrt => ("powers", unary::write),
        Pow | Powr => ("powers", powers::real),
        Pown | Rootn | Compoundn => ("powers", powers::whole),
        Hypot => ("powers", plane::write),
        Exp | Exp2 | Exp10 | Expm1 | Exp2m1 | Exp10m1 => ("exponentials", unary::write),
        Ln | Log2 | Log10 | Log1p | Log2p1 | Log10p1 => ("logarithms", unary::write),
        Sin | Cos | Tan | Sincos | Sec | Csc | Cot | Sinpi | Cospi | Tanpi => ("circular", unary::write),
        Asin | Acos | Atan | Acot | Asinpi | Acospi | Atanpi => ("inverse-circular", unary::write),
        Atan2 | Atan2pi => ("inverse-circular", plane::write),
        Sinh | Cosh | Tanh | Sech | Csch | Coth | Asinh | Acosh | Atanh | Acoth => ("hyperbolic", unary::write),
        Erf | Erfc | Gamma | Lgamma | LgammaR | Digamma | Trigamma | Li2 => ("special", unary::write),
        J0 | J1 | Y0 | Y1 => ("bessel", unary::write),
        Jn | Yn => ("bessel", orders::write),
        other => unreachable!("{other} has no rule"),
    }
}

fn rows(operation: Operation) -> String {
    mpfr::widen_exponent_range();
    let mut sheet = Sheet::new(operation);
    field::write(&mut sheet);
    if !matches!(operation, FromI32 | FromU32 | FromI64 | FromU64) {
        sheet.add_signalling();
    }
    plan(operation).1(&mut sheet);
    sheet.into_text()
}

/// The path and the text of each file.
pub fn files() -> Vec<(String, String)> {
    let header = format!(
        "# mpfr-ieee-v1 mpfr={}\n# General rows: operation formats roundings operands = result ternary flags\n",
        mpfr::version()
    );
    let sheets: Vec<_> = Operation::ALL.par_iter().map(|&operation| (plan(operation).0, rows(operation))).collect();
    let mut files = BTreeMap::new();
    for (topic, rows) in sheets {
        *files.entry(format!("formats/{topic}.txt")).or_insert_with(|| header.clone()) += &rows;
    }
    files.into_iter().collect()
}
