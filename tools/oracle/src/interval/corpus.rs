//! ITL files: a bare and a decorated testcase for each operation.

use std::collections::HashSet;

use lastbit::generate::{Draw, intervals};
use lastbit::interval::Operation::{self, *};
use lastbit::interval::{Kind, Signal, Value};
use rayon::prelude::*;

use super::{Item, evaluate, reverse, text};
use crate::mpfr;

/// The committed files: each one's name, its operations, and its cases for each testcase.
pub fn topics() -> Vec<(&'static str, Vec<Operation>, usize)> {
    let topic = |operation: Operation| match operation {
        Sin | Cos | Tan | Sec | Csc | Cot | Sinpi | Cospi | Tanpi => "periodic",
        Pos | Neg | Add | Sub | Mul | Div | Recip | Sqr | Sqrt | Fma | Abs | Min | Max => "arithmetic",
        Pown | Pow | Rootn | Cbrt | Hypot | Atan2 => "powers-and-angles",
        Sign | Ceil | Floor | Trunc | RoundTiesToEven | RoundTiesToAway => "steps",
        CancelMinus | CancelPlus | Intersection | ConvexHull => "sets",
        BareNumsToInterval | DecoratedNumsToInterval | NewDec | SetDec | IntervalPart | DecorationPart => {
            "constructors"
        }
        BareTextToInterval | DecoratedTextToInterval => "text",
        Overlap => "overlap",
        Sum | SumAbs | SumSqr | Dot => "reductions",
        Atan2Rev1 | Atan2Rev2 => "reverse-angles",
        _ if reverse::applies(operation) => "reverse",
        _ if operation.results()[0] == Kind::Number => "numbers",
        _ if operation.results()[0] == Kind::Boolean => "relations",
        _ => "elementary",
    };
    let counts = [
        ("arithmetic", 18),
        ("powers-and-angles", 30),
        ("elementary", 15),
        ("periodic", 32),
        ("steps", 22),
        ("reverse", 22),
        ("sets", 15),
        ("constructors", 16),
        ("text", 70),
        ("numbers", 12),
        ("reductions", 24),
        ("relations", 10),
        ("overlap", 70),
        ("reverse-angles", 120),
    ];
    let members = |name| Operation::ALL.iter().copied().filter(|&operation| topic(operation) == name).collect();
    counts.into_iter().map(|(name, count)| (name, members(name), count)).collect()
}

/// An ITL file with up to `count` different cases in each testcase.
pub fn file(operations: &[Operation], count: usize, seed: u64) -> String {
    let testcases = |&operation: &Operation| {
        let testcase = |&decorated: &bool| {
            let name = intervals::testcase(operation, decorated);
            let (mut draw, mut seen) = (Draw::new(seed, &name), HashSet::new());
            let cases = std::iter::repeat_with(|| statement(&mut draw, operation, decorated)).take(2 * count);
            let cases: String = cases.filter(|case| seen.insert(case.clone())).take(count).collect();
            format!("\ntestcase {name} {{\n{cases}}}\n")
        };
        intervals::forms(operation).iter().map(testcase).collect::<String>()
    };
    let testcases: String = operations.par_iter().map(testcases).collect();
    format!(
        "// The tightest binary64 results, from MPFR {} and exact rationals; seed {seed}\n{testcases}",
        mpfr::version()
    )
}

fn statement(draw: &mut Draw, operation: Operation, decorated: bool) -> String {
    let (operands, results, signal) = if operation.operands() == [Kind::Text] {
        let (text, result, signal) = text::case(draw, decorated);
        (vec![text], vec![result], signal)
    } else {
        let operands: Vec<_> =
            intervals::operands_with(draw, operation, decorated, preimage).into_iter().map(Item::from).collect();
        let (results, signal) = evaluate(operation, &operands);
        (operands, results.into_iter().map(without_negative_zero).collect(), signal)
    };
    let words = |items: &[Item]| items.iter().map(Item::to_string).collect::<Vec<_>>().join(" ");
    let signal = signal.map_or(String::new(), |signal: Signal| format!(" signal {signal}"));
    format!("    {operation} {} = {}{signal};\n", words(&operands), words(&results))
}

fn preimage(operation: Operation, operands: &[Value]) -> Option<(lastbit::Float, lastbit::Float)> {
    match evaluate(operation, &operands.iter().cloned().map(Item::from).collect::<Vec<_>>()).0[..] {
        [Item::Interval(set, _)] if !set.is_empty() => Some((set.low.into(), set.high.into())),
        _ => None,
    }
}

/// The sign of a zero means nothing in a result, and `min` and `max` may pick either on another machine.
fn without_negative_zero(item: Item) -> Item {
    match item {
        Item::Interval(set, decoration) => Item::Interval(super::Set::new(set.low + 0.0, set.high + 0.0), decoration),
        Item::Number(x) => Item::Number(x + 0.0),
        _ => item,
    }
}
