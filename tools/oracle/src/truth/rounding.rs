//! Rounding a true value to its target, by the definitions of IEEE 754.

use std::cmp::Ordering;

use lastbit::{Flags, Round, Tininess};
use rug::float::Round as Direction;
use rug::{Float, Integer};

use super::{Answer, Kind, Truth};
use crate::{Value, mpfr};

impl Truth {
    /// The correctly rounded result, with tininess detected after rounding.
    pub fn round(&self, round: Round) -> Answer {
        self.round_with(round, Tininess::AfterRounding)
    }

    /// The correctly rounded result.
    pub fn round_with(&self, round: Round, tininess: Tininess) -> Answer {
        let answer = self.round_kind(&self.kind, round, tininess);
        match answer.value {
            Value::Infinity { .. } if !self.target.has_infinity() => Answer::exact(Value::Nan, answer.flags),
            _ => answer,
        }
    }

    fn round_kind(&self, kind: &Kind, round: Round, tininess: Tininess) -> Answer {
        match kind {
            Kind::Given(value, flags) => Answer::exact(value.clone(), *flags),
            Kind::Cancelled => Answer::exact(Value::Zero { negative: round == Round::Down }, Flags::NONE),
            Kind::Regular(value) => self.round_regular(value, round, tininess),
            Kind::Huge { negative } => self.overflow(*negative, round),
            &Kind::Minute { negative } => {
                let away = round == Round::Odd || points_away(round, negative) == Some(true);
                let value = Value::new(negative, Integer::from(away), self.target.least_exponent());
                Answer { value, ternary: ternary(away, negative), flags: Flags::INEXACT | Flags::UNDERFLOW }
            }
            Kind::ByRounding(kinds) => self.round_kind(&kinds[round as usize], round, tininess),
            Kind::Invalid(kind) => {
                let answer = self.round_kind(kind, round, tininess);
                Answer { flags: answer.flags | Flags::INVALID, ..answer }
            }
            Kind::InPlaceOf(kind, operand) => {
                let answer = self.round_kind(kind, round, tininess);
                match answer.value.to_mpfr().and_then(|value| value.partial_cmp(operand)) {
                    None | Some(Ordering::Equal) => answer,
                    Some(ternary) => Answer { ternary, flags: answer.flags | Flags::INEXACT, ..answer },
                }
            }
        }
    }

    fn round_regular(&self, value: &Float, round: Round, tininess: Tininess) -> Answer {
        let (target, negative) = (self.target, value.is_sign_negative());
        let before = mpfr::exponent(value).expect("the value is regular");
        let mut unit = before - i64::from(target.precision()) + 1;
        let (mut units, mut ternary) = count_units(value, unit, round);
        // Overflow is judged after rounding as if the exponent had no bound.
        let after = unit + i64::from(units.significant_bits()) - 1;
        if after > target.max_exponent() || (before == target.max_exponent() && *units.as_abs() > target.most_units()) {
            return self.overflow(negative, round);
        }
        let mut inexact = Flags::INEXACT;
        if (if tininess == Tininess::BeforeRounding { before } else { after }) < target.min_exponent() {
            unit = target.least_exponent();
            (units, ternary) = count_units(value, unit, round);
            inexact = Flags::INEXACT | Flags::UNDERFLOW;
        }
        let flags = if ternary.is_eq() { Flags::NONE } else { inexact };
        Answer { value: Value::new(negative, units, unit), ternary, flags }
    }

    fn overflow(&self, negative: bool, round: Round) -> Answer {
        let away = points_away(round, negative) != Some(false);
        let unit = self.target.max_exponent() - i64::from(self.target.precision()) + 1;
        let value =
            if away { Value::Infinity { negative } } else { Value::new(negative, self.target.most_units(), unit) };
        Answer { value, ternary: ternary(away, negative), flags: Flags::INEXACT | Flags::OVERFLOW }
    }
}

/// MPFR's name for a rounding; it has none for nearest-away or for odd.
pub fn direction(round: Round) -> Option<Direction> {
    match round {
        Round::NearestEven => Some(Direction::Nearest),
        Round::NearestAway | Round::Odd => None,
        Round::TowardZero => Some(Direction::Zero),
        Round::Up => Some(Direction::Up),
        Round::Down => Some(Direction::Down),
        Round::AwayFromZero => Some(Direction::AwayZero),
    }
}

/// value / 2^unit, rounded by MPFR to an integer. At one bit a tie lies between 1 and 2 units, so "even" is 2.
pub(super) fn count_units(value: &Float, unit: i64, round: Round) -> (Integer, Ordering) {
    let units = mpfr::scaled(value.clone(), -unit);
    let toward = |direction| units.to_integer_round(direction).map(|(integer, _)| integer);
    let rounded = match direction(round) {
        Some(direction) => toward(direction),
        None if round == Round::Odd => {
            toward(Direction::Down).filter(Integer::is_odd).or_else(|| toward(Direction::Up))
        }
        None => units.clone().round().to_integer(),
    };
    let rounded = rounded.expect("the value is finite");
    let ternary = rounded.partial_cmp(&units).expect("the value is a number");
    (rounded, ternary)
}

/// Whether a rounding moves a number beyond the largest away from zero; `None` for the two to nearest.
fn points_away(round: Round, negative: bool) -> Option<bool> {
    match round {
        Round::NearestEven | Round::NearestAway => None,
        Round::TowardZero | Round::Odd => Some(false),
        Round::AwayFromZero => Some(true),
        Round::Up => Some(!negative),
        Round::Down => Some(negative),
    }
}

fn ternary(away: bool, negative: bool) -> Ordering {
    if away == negative { Ordering::Less } else { Ordering::Greater }
}
