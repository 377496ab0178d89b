//! The ends of the exponent range and the other stated limits.

use lastbit::{
    Context, Error, Flags, Float, MAX_EXPONENT, MAX_PRECISION, MAX_REDUCED_EXPONENT, Nature, Operation, Round,
};

use crate::exact::assert_same;

fn power_of_two(exponent: i64) -> Float {
    Float::ONE.scale(exponent).unwrap()
}

/// Both signs of a short and a long significand, at exponents where sums and products of exponents leave 64 bits.
fn extremes() -> Vec<Float> {
    let exponents = [0, 30, 33, 56, 61, 62, 63, 64, 70, 1 << 40, MAX_EXPONENT / 2, MAX_EXPONENT - 1, MAX_EXPONENT];
    let significands = ["1", "-1", "0x1.8p0", "-0x1.fffffffffffffffffffffffffffffffffffffffp0"];
    let scaled = |exponent| significands.map(|text| text.parse::<Float>().unwrap().scale(exponent).unwrap());
    exponents.into_iter().flat_map(|exponent| [exponent, -exponent]).flat_map(scaled).collect()
}

/// No oracle has this range, so each result is held against one with more bits, which takes another back end.
#[test]
fn every_operation_is_consistent_at_extreme_exponents() -> Result<(), Error> {
    let (values, precise) = (extremes(), Context::unbounded(400, Round::TowardZero)?);
    let contexts = [Context::unbounded(1, Round::TowardZero)?, Context::unbounded(53, Round::TowardZero)?];
    // The result of a discrete operation may depend on the context, and a conversion takes integers alone.
    let is_real =
        |operation: &&Operation| operation.nature() != Nature::Discrete && !operation.name().starts_with("from_");
    for &operation in Operation::ALL.iter().filter(is_real) {
        let arity = operation.operands().floats().max(2 * operation.operands().vectors().min(1));
        let integers: &[i64] = match operation {
            Operation::Jn | Operation::Yn => &[-3, 2],
            _ if operation.operands().integer_position().is_some() => {
                &[i64::MIN, -MAX_EXPONENT, -3, -2, 3, MAX_EXPONENT - 1, i64::MAX]
            }
            _ => &[0],
        };
        for index in 0..values.len().pow(arity.min(2) as u32) {
            let operands = [index, index / values.len(), index / 7].map(|i| values[i % values.len()].clone());
            for (&n, context) in integers.iter().flat_map(|n| contexts.iter().map(move |context| (n, context))) {
                let case = || format!("{operation} of {:?}, {n} at {} bits", &operands[..arity], context.precision());
                let reference = match precise.apply(operation, &operands[..arity], n) {
                    Err(Error::ArgumentTooLarge) if operands[0].exponent() > Some(MAX_REDUCED_EXPONENT) => continue,
                    reference => reference.unwrap_or_else(|error| panic!("{}: {error}", case())),
                };
                let result = context
                    .apply(operation, &operands[..arity], n)
                    .unwrap_or_else(|error| panic!("{}: {error}", case()));
                let expected = context.round(&reference.value)?;
                assert!(result.value.is_identical(&expected.value), "{}: {result:?}", case());
                assert_eq!(result.flags, reference.flags | expected.flags, "{}", case());
            }
        }
    }
    Ok(())
}

#[test]
fn the_exponent_range_ends_in_flags() -> Result<(), Error> {
    let context = Context::unbounded(53, Round::NearestEven)?;
    let (largest, smallest) = (power_of_two(MAX_EXPONENT), power_of_two(-MAX_EXPONENT));
    let (overflow, underflow) = (Flags::INEXACT | Flags::OVERFLOW, Flags::INEXACT | Flags::UNDERFLOW);
    assert_eq!(context.mul(&largest, &smallest)?.value, Float::ONE);
    assert_eq!(context.exp2(&MAX_EXPONENT.into())?.value, largest);
    assert_eq!(context.mul(&largest, &largest)?.flags, overflow);
    assert_eq!(context.div(&smallest, &largest)?.flags, underflow);
    assert_eq!(context.pown(&3.into(), MAX_EXPONENT - 1)?.flags, overflow);
    assert_eq!(context.mul(&smallest, &0.5.into())?.value, Float::ZERO);
    assert_eq!(context.mul(&smallest, &0.75.into())?.value, smallest);
    assert_eq!(largest.scale(1), Err(Error::OutOfRange));
    // Products beyond the range still cancel exactly.
    let dot = context.dot(&[largest.clone(), Float::ONE, -&largest], &[largest.clone(), smallest.clone(), largest])?;
    assert_same(&dot, &context.round(&smallest)?);
    Ok(())
}

#[test]
fn calls_past_a_limit_are_refused() -> Result<(), Error> {
    for bits in [0, MAX_PRECISION + 1, 4_000_000_000] {
        assert_eq!(Context::unbounded(bits, Round::Up), Err(Error::Precision { bits: bits.into() }));
    }
    let widest = Context::unbounded(MAX_PRECISION, Round::Up)?;
    assert_eq!(widest.div(&Float::ONE, &3.into())?.value.significant_bits(), u64::from(MAX_PRECISION));
    assert_eq!(widest.sin(&power_of_two(MAX_REDUCED_EXPONENT + 1)), Err(Error::ArgumentTooLarge));
    assert_eq!(widest.gamma(&1.25.into()), Err(Error::SpecialPrecision { limit: 1 << 17 }));
    assert_eq!(widest.li2(&1.25.into()), Err(Error::SpecialPrecision { limit: 1 << 20 }));
    assert_eq!(widest.gamma(&5.into())?.value, 24.into());
    assert_eq!(widest.apply(Operation::Add, &[Float::ONE], 0), Err(Error::OperandCount { expected: 2, found: 1 }));
    Ok(())
}
