//! Special values and the edges of each domain.

use super::{Input, Request, Targets};
use crate::float::{Context, Float, Operands, Operation};
use crate::generate::Draw;

const INFINITY: f64 = f64::INFINITY;
const SPECIAL: [f64; 7] = [f64::NAN, INFINITY, -INFINITY, 0.0, -0.0, 1.0, -1.0];
/// Both sides of 1 and -1, where domains end; odd and even integers; halves.
const EDGES: [f64; 8] = [
    1.0 + f64::EPSILON,
    1.0 - f64::EPSILON / 2.0,
    -1.0 - f64::EPSILON,
    -1.0 + f64::EPSILON / 2.0,
    2.0,
    -2.0,
    -3.0,
    -0.5,
];
const POWER_EDGES: [f64; 6] = [0.5, -0.5, 2.0, -2.0, 3.0, -3.0];
const INTEGERS: [i64; 9] = [0, 1, -1, 2, -2, 3, -3, i64::MAX, i64::MIN];

fn values(operation: Operation) -> Vec<Float> {
    let edges: &[f64] = match operation {
        Operation::Pow | Operation::Powr | Operation::Compoundn => &POWER_EDGES,
        _ if operation.operands() == Operands::One => &EDGES,
        _ => &[],
    };
    SPECIAL.iter().chain(edges).map(|&x| x.into()).collect()
}

fn integers(operation: Operation) -> &'static [i64] {
    match operation.operands() {
        // The order of a Bessel function is C's `int`, and its cost grows with it.
        Operands::IntegerAndFloat => &INTEGERS[..7],
        operands if operands.integer_position().is_some() => &INTEGERS,
        _ => &[0],
    }
}

/// One of the special values, the signalling NaN, or an end of the context's format.
pub(super) fn value(draw: &mut Draw, operation: Operation, context: Context) -> Float {
    let mut values = values(operation);
    values.push(Float::SIGNALLING_NAN);
    if context.format().is_some() {
        values.extend([draw.signed(context.min_positive()), draw.signed(context.max_finite())]);
    }
    draw.pick(&values)
}

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let (operation, context) = (request.operation, request.any_context(draw));
    let operands = (0..operation.operands().floats()).map(|_| value(draw, operation, context)).collect();
    Input { operation, context, operands, integer: draw.pick(integers(operation)) }
}

/// Every combination of the quiet special values of `operation`, each in a context drawn from `targets`.
pub fn every_special(draw: &mut Draw, operation: Operation, targets: &Targets) -> Vec<Input> {
    let values = values(operation);
    let mut tuples = vec![Vec::new()];
    for _ in 0..operation.operands().floats() {
        let longer = |head: &Vec<Float>| {
            values.iter().map(|x| [&head[..], std::slice::from_ref(x)].concat()).collect::<Vec<_>>()
        };
        tuples = tuples.iter().flat_map(longer).collect();
    }
    let cases =
        tuples.iter().flat_map(|operands| integers(operation).iter().map(move |&integer| (operands.clone(), integer)));
    cases.map(|(operands, integer)| Input { operation, context: targets.any(draw), operands, integer }).collect()
}
