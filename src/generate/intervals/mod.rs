//! Operands for interval operations, with binary64 bounds.

mod bounds;
mod literals;
mod span;

pub use literals::{Fraction, Literal, literal};

use super::Draw;
use crate::float::Float;
use crate::interval::Operation::{self, *};
use crate::interval::{self, Decoration, IntervalValue, Kind, Value};

/// Whether an operation's cases are decorated: no, yes, or one testcase of each.
pub fn forms(operation: Operation) -> &'static [bool] {
    match operation {
        IsNaI | IntervalPart | DecorationPart | DecoratedTextToInterval => &[true],
        _ if operation.operands().contains(&Kind::Interval) => &[false, true],
        _ => &[false],
    }
}

/// The name of the ITL testcase of one of an operation's [`forms`].
pub fn testcase(operation: Operation, decorated: bool) -> String {
    let suffix = if decorated && forms(operation).len() == 2 { "_decorated" } else { "" };
    format!("{}{suffix}", operation.name().replace('-', "_"))
}

/// Operands for one case, with bounds at and next to the points where something changes.
///
/// `decorated` intervals get any decoration that they may have, mostly the strongest.
pub fn operands(draw: &mut Draw, operation: Operation, decorated: bool) -> Vec<Value> {
    operands_with(draw, operation, decorated, |operation, operands| {
        match interval::evaluate(operation, operands, 53).ok()?.results.pop()? {
            Value::Interval(preimage) => preimage.bounds,
            _ => None,
        }
    })
}

/// The bounds of a reverse operation's result on bare operands, unless it is empty.
pub type Preimage = fn(Operation, &[Value]) -> Option<(Float, Float)>;

/// As [`operands`], for an oracle that finds the ends of a preimage by itself. Some operands are put next to them.
pub fn operands_with(draw: &mut Draw, operation: Operation, decorated: bool, preimage: Preimage) -> Vec<Value> {
    if operation.operands() == [Kind::Text] {
        return vec![Value::Text(literal(draw, operation == DecoratedTextToInterval).text)];
    }
    let count = operation.operands().iter().filter(|kind| matches!(kind, Kind::Interval | Kind::BareInterval)).count();
    let n = if draw.one_in(6) { draw.between(-400, 400) } else { draw.between(-5, 6) };
    let spans = bounds::spans(draw, operation, count, n, preimage);
    let (mut remaining, length) = (spans.iter(), draw.between(1, 8) as usize);
    let operand = |kind: &Kind| match kind {
        Kind::Interval | Kind::BareInterval => {
            let bare = remaining.next().expect("one span for each interval").to_value();
            let weaker = draw.pick(&[Decoration::Dac, Decoration::Def, Decoration::Trv]);
            let strongest = bare.clone().decorated();
            Value::Interval(match draw.bits(0, if operation == IsNaI || operation == IntervalPart { 7 } else { 30 }) {
                _ if !decorated || *kind == Kind::BareInterval => bare,
                0 | 1 => IntervalValue::NAI,
                2..=6 => IntervalValue { decoration: strongest.decoration.min(Some(weaker)), ..bare },
                _ => strongest,
            })
        }
        Kind::Number if draw.one_in(12) => Value::Number(f64::NAN.into()),
        Kind::Number if count > 0 => Value::Number(bounds::near_a_bound(draw, spans[0]).into()),
        Kind::Number => Value::Number(bounds::bound(draw, operation).into()),
        Kind::Integer => Value::Integer(n),
        Kind::Vector => Value::Vector(bounds::vector(draw, length).into_iter().map(Into::into).collect()),
        Kind::Decoration => Value::Decoration(draw.pick(Decoration::ALL)),
        Kind::Text | Kind::Boolean | Kind::Overlap => unreachable!("{operation} takes no {kind}"),
    };
    operation.operands().iter().map(operand).collect()
}
