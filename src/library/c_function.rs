//! One function of a C library: its types, roundings and flags in the processor's terms.

use std::path::PathBuf;

use crate::float::{Flags, Format, Round};
use crate::machine::{Body, Signature, Type};
use crate::raw::system_v::{Handle, Symbol};
use crate::raw::{Class, Pair, Prototype};

const FLAG_BITS: [(u32, Flags); 5] = [
    (1, Flags::INVALID),
    (4, Flags::DIVIDE_BY_ZERO),
    (8, Flags::OVERFLOW),
    (16, Flags::UNDERFLOW),
    (32, Flags::INEXACT),
];

pub(super) struct CFunction {
    symbol: Symbol,
    results: Vec<Type>,
}

impl CFunction {
    /// The function and its file, if the library defines it.
    pub(super) fn find(library: &Handle, name: &str, signature: &Signature, pair: Pair) -> Option<(Self, PathBuf)> {
        let classes = |types: &[Type]| types.iter().map(|&kind| class(kind)).collect();
        let prototype =
            Prototype { operands: classes(&signature.operands), results: classes(&signature.results), pair };
        let (symbol, file) = library.function(name, prototype)?;
        Some((Self { symbol, results: signature.results.clone() }, file))
    }
}

impl Body for CFunction {
    fn call(&self, round: Round, operands: &[u128], results: &mut [u128]) -> Flags {
        let raised = self.symbol.call(mode(round), operands, results);
        for (result, kind) in results.iter_mut().zip(self.results.iter().cycle()) {
            *result = kind.trimmed(*result);
        }
        FLAG_BITS.into_iter().filter(|(bit, _)| raised & bit != 0).fold(Flags::NONE, |all, (_, flag)| all | flag)
    }

    fn call_u32(&self, round: Round, operands: &[u32], results: &mut [u32]) {
        self.symbol.call_u32(mode(round), operands, results);
        if let [kind] = self.results[..]
            && kind.bits() < Some(u32::BITS)
        {
            results.iter_mut().for_each(|result| *result = kind.trimmed((*result).into()) as u32);
        }
    }
}

fn class(kind: Type) -> Class {
    match kind {
        Type::Float(Format::Binary32) => Class::Float,
        Type::Float(Format::Binary64) => Class::Double,
        Type::Float(Format::Binary80) => Class::LongDouble,
        Type::Float(_) => Class::OtherFloat,
        Type::Integer { .. } | Type::Boolean => Class::Integer,
        Type::Vector(_) => unreachable!("no function of C takes a vector"),
    }
}

fn mode(round: Round) -> u16 {
    match round {
        Round::NearestEven => 0,
        Round::Down => 1,
        Round::Up => 2,
        Round::TowardZero => 3,
        Round::NearestAway | Round::AwayFromZero | Round::Odd => unreachable!("the processor has four roundings"),
    }
}
