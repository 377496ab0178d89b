//! An oracle for IEEE 1788 in binary64, and the ITL corpus that it writes.
//!
//! It shares no method with the engine. Where the engine tells sign cases apart, this cuts the operands into boxes
//! on which the function is monotonic and takes the hull of MPFR's values at every corner.

mod corpus;
mod forward;
mod item;
mod queries;
mod reverse;
mod set;
mod text;

use lastbit::interval::{Decoration, Operation, Signal};

pub use corpus::{file, topics};
pub use item::Item;
pub use set::Set;

/// The results of an operation, and its signal. Text is left out: its cases are built from their values.
///
/// # Panics
/// If the operands are not those that the operation takes.
pub fn evaluate(operation: Operation, operands: &[Item]) -> (Vec<Item>, Option<Signal>) {
    use Operation::*;
    crate::mpfr::widen_exponent_range();
    let (mut sets, mut least, mut integer) = (Vec::new(), None, 0);
    for operand in operands {
        match *operand {
            Item::Interval(set, decoration) => {
                sets.push(set);
                least = least.into_iter().chain(decoration).min();
            }
            Item::Integer(n) => integer = n,
            _ => {}
        }
    }
    let nai = least == Some(Decoration::Ill);
    let result = |set: Set, local: Decoration| match least {
        Some(least) => Item::decorated(set, least.min(local)),
        None => Item::Interval(set, None),
    };
    let results = match (operation, operands) {
        (BareNumsToInterval | DecoratedNumsToInterval, &[Item::Number(low), Item::Number(high)]) => {
            let set = Some(Set::new(low, high)).filter(|set| !set.is_empty());
            let (item, signal) = constructed(set, operation == DecoratedNumsToInterval);
            return (vec![item], signal);
        }
        (SetDec, [_, Item::Decoration(Decoration::Ill)]) => return (vec![Item::NAI], Some(Signal::UndefinedOperation)),
        (SetDec, [_, Item::Decoration(decoration)]) => vec![Item::decorated(sets[0], *decoration)],
        (NewDec, _) => vec![Item::decorated(sets[0], Decoration::Com)],
        (IntervalPart, _) => return (vec![Item::Interval(sets[0], None)], nai.then_some(Signal::IntvlPartOfNaI)),
        (DecorationPart, _) => least.map(Item::Decoration).into_iter().collect(),
        (IsNaI, _) => vec![Item::Boolean(nai)],
        (IsMember, [Item::Number(x), _]) => vec![Item::Boolean(x.is_finite() && sets[0].contains(*x))],
        (Overlap, _) if nai => vec![Item::Overlap(lastbit::interval::Overlap::Undefined)],
        (Overlap, _) => vec![Item::Overlap(queries::overlap(sets[0], sets[1]))],
        (_, [Item::Vector(x)]) => vec![Item::Number(queries::reduction(operation, x, x))],
        (_, [Item::Vector(x), Item::Vector(y)]) => vec![Item::Number(queries::reduction(operation, x, y))],
        (Inf | Sup | Mid | Rad | MidRad | Wid | Mag | Mig, _) => {
            let parts = if operation == MidRad { &[Mid, Rad][..] } else { &[operation] };
            parts
                .iter()
                .map(|&part| Item::Number(if nai { f64::NAN } else { queries::number(part, sets[0]) }))
                .collect()
        }
        _ if operation.results() == [lastbit::interval::Kind::Boolean] => {
            vec![Item::Boolean(!nai && queries::boolean(operation, sets[0], sets[sets.len() - 1]))]
        }
        (MulRevToPair, _) => {
            let local = if sets[0].contains(0.0) { Decoration::Trv } else { Decoration::Com };
            reverse::two_quotients(sets[0], sets[1]).map(|set| result(set, local)).into()
        }
        _ if reverse::applies(operation) => vec![result(reverse::evaluate(operation, &sets, integer), Decoration::Trv)],
        _ => {
            let (set, local) = forward::evaluate(operation, &sets, integer);
            vec![result(set, local)]
        }
    };
    (results, None)
}

/// What a constructor returns for a valid set, or for none.
fn constructed(set: Option<Set>, decorated: bool) -> (Item, Option<Signal>) {
    let item = match (set, decorated) {
        (Some(set), true) => Item::decorated(set, Decoration::Com),
        (None, true) => Item::NAI,
        (set, false) => Item::Interval(set.unwrap_or(Set::EMPTY), None),
    };
    (item, set.is_none().then_some(Signal::UndefinedOperation))
}
