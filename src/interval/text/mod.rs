//! Interval literals: the standard's `textToInterval`, and text that encloses an interval.

mod display;
mod literal;
mod number;

use std::cmp::Ordering;
use std::str::FromStr;

use super::bare::Interval;
use super::bound::{Bound, Precision, Side};
use super::decorated::Decorated;
use super::operation::{Decoration, Signal};
use crate::float::Float;
use literal::Literal;

/// What the standard's constructor returns for some text, and the signal that it raises.
pub(super) type Reading<T> = (T, Option<Signal>);

/// The tightest interval around a literal. `None` if the literal denotes no interval.
fn enclose<B: Bound>(literal: &Literal, precision: B::Precision) -> Option<Reading<Interval<B>>> {
    let ends = match literal {
        Literal::Empty => return Some((Interval::empty_at(precision), None)),
        Literal::NaI => return None,
        Literal::Between(ends) => ends,
    };
    let bounds = Side::both(|side| match &ends[side as usize] {
        Some(number) => B::outward(side, precision, |context| number.round(context)),
        None => side.infinity(),
    });
    let interval = Interval::between(bounds, precision);
    let signal = match ends {
        [Some(lo), Some(hi)] => match lo.compare(hi) {
            Some(Ordering::Greater) => return None,
            Some(_) => (!interval.is_common()).then_some(Signal::IntvlOverflow),
            None => Some(Signal::PossiblyUndefinedOperation),
        },
        _ => None,
    };
    Some((interval, signal))
}

pub(super) fn read_bare<B: Bound>(text: &str, precision: B::Precision) -> Reading<Interval<B>> {
    let reading = Literal::parse(text).and_then(|literal| enclose(&literal, precision));
    reading.unwrap_or((Interval::empty_at(precision), Some(Signal::UndefinedOperation)))
}

pub(super) fn read_decorated<B: Bound>(text: &str, precision: B::Precision) -> Reading<Decorated<B>> {
    let read = || {
        let (literal, stated) = match text.trim().split_once('_') {
            Some((bare, _)) if bare.ends_with(char::is_whitespace) => return None,
            Some((bare, name)) => (Literal::parse(bare)?, Some(Decoration::from_name(name)?)),
            None => (Literal::parse(text)?, None),
        };
        if matches!(literal, Literal::NaI) {
            return stated.is_none().then_some((Decorated::nai_at(precision), None));
        }
        // A decoration must suit the exact interval. Where only the enclosure is unbounded, it is weakened.
        let bounded = matches!(literal, Literal::Between([Some(_), Some(_)]));
        let strongest = Decoration::strongest(matches!(literal, Literal::Empty), bounded);
        let decoration = Some(stated.unwrap_or(strongest)).filter(|&decoration| decoration <= strongest)?;
        let (bare, signal) = enclose(&literal, precision)?;
        Some((Decorated::with_decoration(bare, decoration).ok()?, signal))
    };
    read().unwrap_or((Decorated::nai_at(precision), Some(Signal::UndefinedOperation)))
}

/// An enclosure that overflowed is still the right one.
fn valid<T>((value, signal): Reading<T>) -> Result<T, Signal> {
    match signal {
        None | Some(Signal::IntvlOverflow) => Ok(value),
        Some(signal) => Err(signal),
    }
}

/// Reads a literal such as `[0.1, 2/3]`, `[0x1p-3,]`, `[empty]` or `3.56?1e2`, rounding outward.
impl<B: Bound<Precision = ()>> FromStr for Interval<B> {
    type Err = Signal;

    fn from_str(text: &str) -> Result<Self, Signal> {
        valid(read_bare(text, ()))
    }
}

/// Reads `[nai]`, or a literal of [`Interval`] with an optional decoration: `[1, 2]_def`.
impl<B: Bound<Precision = ()>> FromStr for Decorated<B> {
    type Err = Signal;

    fn from_str(text: &str) -> Result<Self, Signal> {
        valid(read_decorated(text, ()))
    }
}

impl Interval<Float> {
    /// Reads a literal such as `[0.1, 2/3]`, `[0x1p-3,]`, `[empty]` or `3.56?1e2`, rounding outward to `precision`.
    ///
    /// # Errors
    /// [`Signal::UndefinedOperation`] if the text denotes no interval. [`Signal::PossiblyUndefinedOperation`] if one
    /// bound is decimal and the other is not, their exponents are huge, and their logarithms agree to 32,768 bits.
    pub fn parse(text: &str, precision: Precision) -> Result<Self, Signal> {
        valid(read_bare(text, precision))
    }
}

impl Decorated<Float> {
    /// Reads `[nai]`, or a literal of [`Interval`] with an optional decoration: `[1, 2]_def`.
    ///
    /// # Errors
    /// As [`Interval::parse`], and [`Signal::UndefinedOperation`] for a decoration that the interval cannot have.
    pub fn parse(text: &str, precision: Precision) -> Result<Self, Signal> {
        valid(read_decorated(text, precision))
    }
}
