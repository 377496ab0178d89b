//! Interval literals, whose value is known from the fractions that they were written from, without reading them.

use lastbit::generate::Draw;
use lastbit::generate::intervals::{Fraction, literal};
use lastbit::interval::{Decoration, Signal};
use rug::Float;

use super::set::{BITS, Set};
use super::{Item, constructed};
use crate::value::Value;

/// A literal, what the bare or decorated constructor makes of it, and its signal.
pub(super) fn case(draw: &mut Draw, decorated: bool) -> (Item, Item, Option<Signal>) {
    let literal = literal(draw, decorated);
    let whole = |n: lastbit::Float| Value::from(&n).to_mpfr().expect("MPFR holds a literal's terms");
    let real = |bound: Fraction| Float::with_val(BITS, whole(bound.numerator())) / whole(bound.denominator());
    let bounds = literal.bounds.map(|bounds| bounds.map(real));
    // `com` on a bounded literal that overflows is not an error: it becomes `dac`.
    let allowed = |bounds: &[Float; 2]| match literal.decoration {
        None => true,
        Some(Decoration::Com) => decorated && bounds.iter().all(Float::is_finite),
        Some(decoration) => decorated && decoration != Decoration::Ill,
    };
    let set = bounds.filter(allowed).map(|[low, high]| Set::around(&low, &high));
    let (item, signal) = constructed(set, decorated);
    let item = set.zip(literal.decoration).map_or(item, |(set, decoration)| Item::decorated(set, decoration));
    (Item::Text(literal.text), item, signal)
}
