//! Machine integers, for the conversions from them.

use super::{Family, Input, Request, boundary_width};
use crate::float::Operation;
use crate::float::integer::Integer;
use crate::generate::Draw;

/// A machine integer, by the bits of its largest value.
#[derive(Clone, Copy)]
pub(super) struct Source {
    bits: u32,
    signed: bool,
}

/// The type that `operation` converts from.
pub(super) fn source(operation: Operation) -> Option<Source> {
    match operation {
        Operation::FromI32 => Some(Source { bits: 31, signed: true }),
        Operation::FromU32 => Some(Source { bits: 32, signed: false }),
        Operation::FromI64 => Some(Source { bits: 63, signed: true }),
        Operation::FromU64 => Some(Source { bits: 64, signed: false }),
        _ => None,
    }
}

pub(super) fn draw(draw: &mut Draw, request: &Request, family: Family, Source { bits, signed }: Source) -> Input {
    let context = request.any_context(draw);
    let (length, greatest) = (draw.bits(1, bits), Integer::power_of_two(bits as usize) - 1u32);
    let magnitude = match family {
        Family::SpecialValues => draw.pick(&[0.into(), 1.into(), greatest.clone(), greatest.clone() + 1u32]),
        // On a rounding boundary, or one unit from it.
        Family::Exact => {
            let width = boundary_width(context).min(bits);
            (draw.odd(width) << length.saturating_sub(width) as usize) + draw.between(-1, 1)
        }
        _ => draw.odd(length) - draw.bits(0, 1),
    };
    let integer = if signed { draw.signed(magnitude) } else { magnitude };
    Input::new(request.operation, context, [integer.min(greatest).into()])
}
