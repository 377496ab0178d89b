//! The values of one operand, numbered in increasing order.

use std::ops::RangeInclusive;

use super::function::{FunctionId, Input, Slot};
use super::{COLUMNS, SweepError};
use crate::float::{Context, Float, Format, Operation, Round};

/// The greatest order of `jn` and `yn` that is searched unless a range says otherwise. A call's time grows with it.
const GREATEST_ORDER: i128 = 64;

/// The values that one operand takes.
///
/// Each has an ordinal. An integer's is itself. A float's counts the steps from +0, and -0 is -1, so the NaNs lie
/// beyond the infinities.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    function: FunctionId,
    pub slot: Slot,
    /// The least and the greatest ordinal.
    pub low: i128,
    pub high: i128,
}

impl Axis {
    /// The axes of a function. One range holds for every float operand; several go to the operands in their order.
    pub fn all(function: FunctionId, ranges: &[RangeInclusive<Float>]) -> Result<Vec<Self>, SweepError> {
        let slots = function.operands();
        if ranges.len() > 1 && ranges.len() != slots.len() {
            return Err(SweepError::Range(format!("{function} takes one range, or one for each operand")));
        }
        let axis = |(place, &slot): (usize, &Slot)| match ranges {
            [] => Ok(Self::whole(function, slot)),
            [_] if slot == Slot::Integer => Ok(Self::whole(function, slot)),
            _ => Self::whole(function, slot).within(&ranges[place.min(ranges.len() - 1)]),
        };
        slots.iter().enumerate().map(axis).collect()
    }

    /// Every value of an operand.
    pub fn whole(function: FunctionId, slot: Slot) -> Self {
        let axis = Self { function, slot, low: 0, high: 0 };
        let high = match (slot, function.operation()) {
            (Slot::Float, _) => i128::MAX >> (128 - function.width() + u32::from(stores_leading_bit(function))),
            (Slot::Integer, Operation::Jn | Operation::Yn) => GREATEST_ORDER,
            (Slot::Integer, _) => axis.greatest_integer().into(),
        };
        Self { low: -1 - high, high, ..axis }
    }

    fn within(self, range: &RangeInclusive<Float>) -> Result<Self, SweepError> {
        let empty =
            || SweepError::Range(format!("{}..{} holds no operand of {}", range.start(), range.end(), self.function));
        match (self.end(range.start(), Round::Up), self.end(range.end(), Round::Down)) {
            (Some(low), Some(high)) if low <= high => Ok(Self { low, high, ..self }),
            _ => Err(empty()),
        }
    }

    /// The ordinal of a range's end, rounded inward.
    fn end(&self, end: &Float, inward: Round) -> Option<i128> {
        if end.is_nan() {
            return None;
        }
        if self.slot == Slot::Integer {
            let limit = self.greatest_integer();
            let beyond = if end.is_sign_negative() { i64::MIN } else { i64::MAX };
            return Some(end.to_i64(inward).unwrap_or(beyond).clamp(-1 - limit, limit).into());
        }
        let context = Context::ieee(self.function.format(), inward);
        let mut value = context.round(end).ok()?.value;
        if value.is_nan() && end.is_sign_negative() == (inward == Round::Up) {
            // The format has no infinity.
            value = if end.is_sign_negative() { -context.max_finite() } else { context.max_finite() };
        }
        self.place(&value).filter(|_| !value.is_nan())
    }

    /// The greatest value of an integer operand's type: `int` or `long`.
    fn greatest_integer(&self) -> i64 {
        use Operation::{Jn, Ldexp, Scalbn, Yn};
        if matches!(self.function.operation(), Jn | Yn | Scalbn | Ldexp) { i32::MAX.into() } else { i64::MAX }
    }

    pub fn fits_type(&self, integer: i128) -> bool {
        let greatest = i128::from(self.greatest_integer());
        (-1 - greatest..=greatest).contains(&integer)
    }

    /// The ordinal of a value, if the operand's type holds it.
    pub fn place(&self, value: &Float) -> Option<i128> {
        Some(self.ordinal(self.function.encode(self.slot, value)?))
    }

    /// The steps in a binade of a float.
    pub fn binade(&self) -> i128 {
        1 << (self.function.format().precision() - 1)
    }

    /// The greatest ordinal less the least.
    pub fn span(&self) -> u128 {
        self.high.abs_diff(self.low)
    }

    /// The column of a plot in which an ordinal of the axis lies.
    pub fn column(&self, ordinal: i128) -> usize {
        let across = ordinal.abs_diff(self.low) as f64 / (self.span() as f64 + 1.0);
        ((across * COLUMNS as f64) as usize).min(COLUMNS - 1)
    }

    pub fn holds(&self, ordinal: i128) -> bool {
        (self.low..=self.high).contains(&ordinal)
    }

    #[inline]
    pub fn bits(&self, ordinal: i128) -> u128 {
        if self.slot == Slot::Integer {
            return ordinal as u128;
        }
        let mut magnitude = if ordinal < 0 { !ordinal } else { ordinal } as u128;
        if stores_leading_bit(self.function) {
            let (exponent, fraction) = (magnitude >> 63, magnitude & FRACTION_80);
            magnitude = exponent << 64 | u128::from(exponent != 0) << 63 | fraction;
        }
        magnitude | u128::from(ordinal < 0) << (self.function.width() - 1)
    }

    #[inline]
    pub fn ordinal(&self, bits: u128) -> i128 {
        if self.slot == Slot::Integer {
            return bits as i128;
        }
        let sign = 1 << (self.function.width() - 1);
        let mut magnitude = bits & (sign - 1);
        if stores_leading_bit(self.function) {
            magnitude = (magnitude >> 64) << 63 | magnitude & FRACTION_80;
        }
        if bits & sign == 0 { magnitude as i128 } else { !(magnitude as i128) }
    }

    /// The same axis without its NaNs.
    pub fn numbers(self) -> Self {
        if self.slot == Slot::Integer {
            return self;
        }
        let greatest = self.end(&Float::INFINITY, Round::Down).unwrap_or(self.high);
        Self { low: self.low.max(!greatest), high: self.high.min(greatest), ..self }
    }
}

const FRACTION_80: u128 = (1 << 63) - 1;

fn stores_leading_bit(function: FunctionId) -> bool {
    function.format() == Format::Binary80
}

/// The input whose operands have these ordinals.
pub(super) fn input_at(axes: &[Axis], mut ordinal: impl FnMut(usize, &Axis) -> i128) -> Input {
    std::array::from_fn(|place| axes.get(place).map_or(0, |axis| axis.bits(ordinal(place, axis))))
}
