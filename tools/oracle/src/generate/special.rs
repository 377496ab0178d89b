//! Special values and the edges of each domain.

use lastbit::{Operands, Operation};
use rug::Float;

use super::{Draw, Request};
use crate::{Input, Target};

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

fn values(operation: Operation) -> Vec<f64> {
    let edges: &[f64] = match operation.operands() {
        Operands::One => &EDGES,
        _ if operation == Operation::Pow => &POWER_EDGES,
        _ => &[],
    };
    [&SPECIAL, edges].concat()
}

fn integers(operation: Operation) -> &'static [i64] {
    if operation.operands() == Operands::FloatAndInteger { &INTEGERS } else { &[0] }
}

fn input(operation: Operation, target: Target, operands: &[f64], integer: i64) -> Input {
    let operands: Vec<_> = operands.iter().map(|x| Float::with_val(53, x)).collect();
    Input::new(operation, target, operands).with_integer(integer)
}

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let (operation, values) = (request.operation, values(request.operation));
    let operands: Vec<_> = (0..operation.operands().floats()).map(|_| draw.pick(&values)).collect();
    let integer = draw.pick(integers(operation));
    input(operation, request.targets.any(draw), &operands, integer)
}

/// Every combination of the special values of `operation`, each in a context drawn from `targets`.
pub fn every(draw: &mut Draw, operation: Operation, targets: &super::Targets) -> Vec<Input> {
    let values = values(operation);
    let mut tuples = vec![Vec::new()];
    for _ in 0..operation.operands().floats() {
        tuples = tuples.iter().flat_map(|head| values.iter().map(move |x| [&head[..], &[*x]].concat())).collect();
    }
    let cases = tuples.iter().flat_map(|operands| integers(operation).iter().map(move |integer| (operands, *integer)));
    cases.map(|(operands, integer)| input(operation, targets.any(draw), operands, integer)).collect()
}
