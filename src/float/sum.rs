//! Sums and dot products, rounded once.

use std::cmp::Reverse;
use std::iter::Peekable;

use super::functions::settle;
use super::integer::Integer;
use super::value::View;
use super::{Context, Error, Flags, Float, Rounded};

/// `coefficient * 2^last_place`. A product's exponent may not fit 64 bits.
struct Term {
    coefficient: Integer,
    last_place: i128,
}

impl Term {
    const ZERO: Self = Self { coefficient: Integer::ZERO, last_place: 0 };

    fn product(x: View<'_>, y: View<'_>) -> Self {
        let magnitude = x.odd_part() * y.odd_part();
        let coefficient = if x.negative == y.negative { magnitude } else { -magnitude };
        Self { coefficient, last_place: i128::from(x.last_place()) + i128::from(y.last_place()) }
    }

    fn order(&self) -> i128 {
        self.last_place + i128::from(self.coefficient.significant_bits())
    }

    /// Rounds to the nearest multiple of `2^place`, and returns the difference.
    fn split(&mut self, place: i128) -> Self {
        self.add(Self { last_place: place, ..Self::ZERO });
        let unit = Integer::power_of_two((place - self.last_place) as usize);
        let (high, low) = std::mem::take(&mut self.coefficient).div_rem_nearest(&unit);
        self.coefficient = high;
        Self { coefficient: low, last_place: std::mem::replace(&mut self.last_place, place) }
    }

    fn add(&mut self, other: Self) {
        if self.coefficient.is_zero() {
            *self = other;
            return;
        }
        let last_place = self.last_place.min(other.last_place);
        self.coefficient <<= (self.last_place - last_place) as usize;
        self.coefficient += other.coefficient << (other.last_place - last_place) as usize;
        self.last_place = last_place;
    }
}

impl Context {
    /// The sum of `terms`, rounded once. That of no terms is plus zero.
    pub fn sum(&self, terms: &[Float]) -> Result<Rounded, Error> {
        let one = Float::ONE;
        self.sum_products(terms.iter().map(|x| (x, &one)))
    }

    /// The sum of the magnitudes of `terms`, rounded once. An infinity gives plus infinity, even beside a quiet NaN.
    pub fn sum_abs(&self, terms: &[Float]) -> Result<Rounded, Error> {
        settle!(self.infinite_norm(terms));
        let signs = [Float::ONE, -Float::ONE];
        self.sum_products(terms.iter().map(|x| (x, &signs[usize::from(x.is_sign_negative())])))
    }

    /// The sum of the squares of `terms`, rounded once. An infinity gives plus infinity, even beside a quiet NaN.
    pub fn sum_sqr(&self, terms: &[Float]) -> Result<Rounded, Error> {
        settle!(self.infinite_norm(terms));
        self.dot(terms, terms)
    }

    /// IEEE 754-2019, 9.4.
    fn infinite_norm(&self, terms: &[Float]) -> Option<Rounded> {
        (terms.iter().any(Float::is_infinite) && Flags::of_operands(terms).is_empty()).then(|| self.infinity(false))
    }

    /// The dot product, rounded once.
    ///
    /// # Errors
    /// [`Error::OperandCount`] if the lengths differ.
    pub fn dot(&self, left: &[Float], right: &[Float]) -> Result<Rounded, Error> {
        if left.len() != right.len() {
            return Err(Error::OperandCount { expected: left.len(), found: right.len() });
        }
        self.sum_products(left.iter().zip(right))
    }

    fn sum_products<'a>(&self, pairs: impl Iterator<Item = (&'a Float, &'a Float)> + Clone) -> Result<Rounded, Error> {
        // A NaN comes first, so that the flags do not depend on the order of the terms.
        let operands = pairs.clone().flat_map(|(x, y)| [x, y]);
        settle!(operands.clone().any(Float::is_nan).then(|| Rounded::nan(operands)));
        let mut terms = Vec::new();
        // The sum of the products that are zeros, infinities or NaN.
        let mut special: Option<Float> = None;
        let (specials, mut flags) = (Self::EXACT_SPECIALS.with_rounding(self.rounding()), Flags::NONE);
        for (x, y) in pairs {
            if let (Some(x), Some(y)) = (x.view(), y.view()) {
                terms.push(Term::product(x, y));
            } else {
                let sum = special.map_or_else(|| specials.mul(x, y), |sum| specials.fma(x, y, &sum))?;
                flags |= sum.flags;
                special = Some(sum.value);
            }
        }
        let special = special.unwrap_or(Float::ZERO);
        if terms.is_empty() || !special.is_finite() {
            return Ok(Rounded { flags, ..self.unchanged(&special) });
        }
        terms.sort_unstable_by_key(|term| Reverse(term.order()));
        let mut terms = terms.into_iter().peekable();
        let bits = i128::from(self.precision()) + 3;
        let mut sum = leading_sum(Term::ZERO, &mut terms, bits);
        if sum.coefficient.is_zero() {
            return self.cancelled();
        }
        // What `split` leaves over and the other terms are each at most half of the last place, so together they cannot
        // reach another number of `bits` bits. Only their sign matters.
        let left_over = sum.split(sum.order() - bits);
        let sign = leading_sum(left_over, &mut terms, 0).coefficient.sign() as i32;
        sum.add(Term { coefficient: sign.into(), last_place: sum.last_place - 1 });
        Ok(self.round_float(&Float::from_scaled(&sum.coefficient, sum.last_place)))
    }
}

/// Adds terms, largest first, until all the others together are below half of the last of the sum's top `bits` bits.
fn leading_sum(mut sum: Term, terms: &mut Peekable<impl Iterator<Item = Term>>, bits: i128) -> Term {
    // There are fewer than 2^63 terms.
    while let Some(next) = terms.next_if(|next| sum.coefficient.is_zero() || next.order() + 64 > sum.order() - bits) {
        sum.add(next);
    }
    sum
}
