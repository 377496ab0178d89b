//! Vectors for the sums and the dot product.

use super::{Family, Input, Request, boundary_width, domain, special};
use crate::float::{Context, Float, Operation};
use crate::generate::Draw;
use crate::generate::numbers::{power_of_two, scaled};

pub(super) fn draw(draw: &mut Draw, request: &Request, family: Family) -> Input {
    let operation = request.operation;
    let context = match family {
        Family::Thresholds => request.targets.format(draw).with_rounding(request.round),
        _ => request.any_context(draw),
    };
    let mut terms = terms(draw, family, context, operation == Operation::SumSqr);
    for last in 1..terms.len() {
        terms.swap(last, draw.between(0, last as i64) as usize);
    }
    if operation == Operation::Dot {
        // Only factors that are powers of two keep the terms' relations.
        let related =
            matches!(family, Family::Exact | Family::HardToRound | Family::ZerosAndPoles | Family::Thresholds);
        let factors: Vec<_> = terms
            .iter_mut()
            .map(|term| match family {
                Family::SpecialValues => special::value(draw, operation, context),
                _ if related => {
                    let power = draw.between(-2, 2);
                    *term = scaled(term, -power);
                    power_of_two(power)
                }
                _ => draw.signed_float(context.precision(), -4, 4),
            })
            .collect();
        terms.extend(factors);
    }
    Input::new(operation, context, terms)
}

fn terms(draw: &mut Draw, family: Family, context: Context, squared: bool) -> Vec<Float> {
    let (precision, count) = (context.precision(), draw.bits(1, 6));
    let several =
        |draw: &mut Draw, term: &dyn Fn(&mut Draw) -> Float| (0..count).map(|_| term(draw)).collect::<Vec<_>>();
    let moderate = |draw: &mut Draw| draw.signed_float(precision, -6, 7);
    let distant = |draw: &mut Draw| {
        let most = draw.pick(&[3 * i64::from(precision) + 70, domain::FARTHEST]);
        let exponent = -draw.spread(most);
        draw.signed_float(precision, exponent, exponent)
    };
    match family {
        Family::SpecialValues => (1..count).map(|_| special::value(draw, Operation::Sum, context)).collect(),
        Family::FarApart => several(draw, &distant),
        Family::Wide => several(draw, &|draw| draw.signed_float(2 * precision + 70, -6, 7)),
        Family::Thresholds => {
            let format = context.format().expect("thresholds are drawn for formats");
            let exponent = draw.pick(&[format.max_exponent(), format.min_exponent()]) / if squared { 2 } else { 1 };
            several(draw, &|draw| draw.signed_float(precision, exponent - 2, exponent))
        }
        // A number and half or all of its last place, which a far smaller term may tip, among terms that cancel.
        Family::Exact | Family::HardToRound | Family::ZerosAndPoles => {
            let mut terms: Vec<_> = several(draw, &moderate).into_iter().skip(1).flat_map(|x| [-&x, x]).collect();
            if family != Family::ZerosAndPoles {
                let place = 1 - i64::from(boundary_width(context));
                terms.extend([draw.signed_float(precision, 0, 0), draw.signed_float(1, place, place)]);
            }
            if family == Family::HardToRound || (family == Family::ZerosAndPoles && !draw.one_in(3)) {
                terms.push(scaled(&distant(draw), -i64::from(precision)));
            }
            terms
        }
        Family::Ordinary | Family::Tiny | Family::Huge => several(draw, &moderate),
    }
}
