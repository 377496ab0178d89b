//! General rows: ieee rows that give the exact result once, and hold in many formats and roundings.

use smallvec::SmallVec;

use super::case::Wanted;
use super::fields::{self, Read, can_be_result, holds_operands};
use super::ieee::{self, Head};
use super::{Case, Check, Diagnostic, FloatCase};
use crate::float::{Context, Flags, Float, Format, Nature, Operation, Results, Round};

/// A number that is rounded to odd rounds again, in every mode, as the exact one does if it has this many bits more.
const SPARE_BITS: u64 = 2;
/// More entries than this in a list must be repeats, and would multiply the work.
const MOST_LISTED: usize = 64;

pub(super) fn is_general(head: &Head<'_>) -> bool {
    [head.context, head.rounding].iter().any(|field| field.bytes().any(|byte| byte == b'*' || byte == b','))
}

pub(super) fn row(head: &Head<'_>, right: &str, wanted: Wanted<'_>) -> Read<Case> {
    let operation = head.operation;
    let formats = list(head.context, &Format::ALL, ieee::format)?;
    let roundings = list(head.rounding, &Round::ALL, fields::rounding)?;
    let usual = Context::ieee(Format::Binary64, Round::NearestEven);
    let (operands, integer) = head.operands(usual)?;
    let stated = ieee::results(operation, usual, right)?;
    let rounds = operation.nature() != Nature::Discrete;
    if rounds && stated.ternary.is_none() {
        return Err(Diagnostic("a general row needs its TERNARY and FLAGS, which say whether it is exact".into()));
    }

    let bits = stated.value.significant_bits().max(stated.second.as_ref().map_or(0, Float::significant_bits));
    let is_cut = rounds && stated.flags & (Flags::INEXACT | Flags::OVERFLOW | Flags::UNDERFLOW) == Flags::INEXACT;
    let converts = head.source.is_some() || operation == Operation::Round;
    let mut checks = SmallVec::with_capacity(formats.len() * roundings.len());
    for format in formats.into_iter().filter(|&format| converts || holds_operands(format, operation, &operands)) {
        let needed = u64::from(format.precision()) + SPARE_BITS;
        if is_cut && bits < needed {
            if head.context == "*" {
                continue;
            }
            let text = format!("the value has {bits} bits, and {format} needs one of {needed} or more, rounded to odd");
            return Err(Diagnostic(text));
        }
        for &round in &roundings {
            let context = Context::ieee(format, round).with_tininess(head.tininess);
            if wanted.is_none_or(|wanted| wanted(context)) {
                let check = Check { context, ..stated.clone() };
                checks.extend(if rounds { Some(rounded(check)?) } else { as_it_stands(check) });
            }
        }
    }
    if checks.is_empty() && wanted.is_some() {
        // The judge needs checks to say what the engine lacks.
        return row(head, right, None);
    } else if checks.is_empty() {
        return Err(Diagnostic("no format of the row holds its operands and can be given its value".into()));
    }
    let exact = if rounds { [Some(stated.value), stated.second].into_iter().flatten().collect() } else { Vec::new() };
    Ok(Case::Float(FloatCase { operation, operands, integer, source: head.source, checks, general: true, exact }))
}

fn list<T: Clone>(text: &str, all: &[T], read: fn(&str) -> Read<T>) -> Read<SmallVec<[T; 8]>> {
    match text {
        "*" => Ok(all.iter().cloned().collect()),
        _ if text.split(',').count() > MOST_LISTED => Err(Diagnostic::field("list", text, "more than 64 entries")),
        _ => text.split(',').map(read).collect(),
    }
}

fn as_it_stands(check: Check) -> Option<Check> {
    let fits = |(at, value)| can_be_result(check.operation, at, check.context, value);
    let all_fit = std::iter::once(&check.value).chain(&check.second).enumerate().all(fits);
    all_fit.then_some(check)
}

fn rounded(check: Check) -> Read<Check> {
    let round = |exact| check.context.round(exact).map_err(|error| Diagnostic(error.to_string()));
    let first = round(&check.value)?;
    let mut flags = check.flags & (Flags::DIVIDE_BY_ZERO | Flags::INVALID) | first.flags;
    let second = match &check.second {
        Some(second) if check.operation.results() == Results::TwoFloats => {
            let second = round(second)?;
            flags |= second.flags;
            Some(second.value)
        }
        integer => integer.clone(),
    };
    Ok(Check { value: first.value, second, ternary: Some(first.ternary), flags, ..check })
}
