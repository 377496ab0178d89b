//! Conversion between binary and decimal. Its cost depends on the number of digits, never on the exponent.

use crate::float::integer::Integer;
use crate::float::near::Settled;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, MAX_EXPONENT, MAX_PRECISION, Round, Rounded};

/// `floor(2^64 log10(2))`.
const LOG10_2: i128 = 5_553_023_288_523_357_132;

/// The most significant digits that are printed: as many as the greatest precision can need.
pub const MAX_DIGITS: usize = MAX_PRECISION as usize / 3;

/// `d.ddd * 10^exponent`.
struct Scientific {
    negative: bool,
    digits: String,
    exponent: i128,
}

impl std::fmt::Display for Scientific {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (first, others) = self.digits.split_at(1);
        let (sign, point) = (if self.negative { "-" } else { "" }, if others.is_empty() { "" } else { "." });
        write!(formatter, "{sign}{first}{point}{others}e{}", self.exponent)
    }
}

impl Context {
    /// Rounds `x * 10^exponent`, for an `x` in the public range.
    pub(super) fn scale_by_ten(&self, x: &Float, exponent: i128) -> Result<Rounded, Error> {
        let (float, Some(x)) = (x, x.view()) else { return self.round(x) };
        // 10^exponent alone stays in the range of a ball. Beyond this, no caller's x brings it back into a context.
        if exponent.abs() > i128::from(MAX_EXPONENT / 3) {
            return self.far_out(x.negative, exponent < 0);
        }
        let (exponent, count) = (exponent as i64, exponent.unsigned_abs() as u64);
        // 5^count has over 2 count bits. Past these widths the result is too wide, or not binary, to be exact or a tie.
        if 2 * count > x.bits().max(self.precision().into()) + 1 {
            return refine!(
                self,
                |w, x: View<'a>, exponent: i64| {
                    let power = w.integer(10).powi(exponent.unsigned_abs());
                    if exponent < 0 { w.ball(x) / power } else { w.ball(x) * power }
                },
                lost = i64::from(count.ilog2()),
            );
        }
        let power = Float::from_scaled(&Integer::power(5, count as u32), count.into());
        if exponent < 0 { self.div(float, &power) } else { self.mul(float, &power) }
    }

    /// The decimal with the fewest digits that [`Self::parse`] reads back as `x`, to nearest; the nearest if several
    /// do.
    ///
    /// An `x` that the context does not hold is rounded into it first.
    ///
    /// ```
    /// use lastbit::{Context, Format, Round};
    ///
    /// let context = Context::ieee(Format::Binary32, Round::NearestEven);
    /// assert_eq!(context.shortest_decimal(&0.1f32.into())?, "1e-1");
    /// # Ok::<(), lastbit::Error>(())
    /// ```
    pub fn shortest_decimal(&self, x: &Float) -> Result<String, Error> {
        let (x, nearest) = (self.round_float(x).value, self.with_rounding(Round::NearestEven));
        let reads_back = |digits: usize| -> Result<Option<String>, Error> {
            // The gap is wider above a power of two, and below the least unbounded number. So the decimal on that side
            // may do when the nearer one does not.
            for rounding in [Round::NearestEven, Round::AwayFromZero, Round::TowardZero] {
                let text = x.to_decimal(digits, rounding)?;
                if nearest.parse(&text)?.value.is_identical(&x) {
                    return Ok(Some(text));
                }
            }
            Ok(None)
        };
        // If some count of digits will do, so will every greater one; `enough` always does.
        let (mut too_few, mut enough) = (0, self.precision() as usize * 302 / 1000 + 3);
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            *(if reads_back(middle)?.is_some() { &mut enough } else { &mut too_few }) = middle;
        }
        reads_back(enough)?.ok_or(Error::Uncertified)
    }
}

impl Float {
    /// The value correctly rounded to `digits` significant decimal digits, such as `-1.50e3`; or `inf`, `-inf` or
    /// `nan`.
    ///
    /// # Errors
    /// [`Error::Precision`] for no digits, or for more than a third of [`MAX_PRECISION`].
    pub fn to_decimal(&self, digits: usize, rounding: Round) -> Result<String, Error> {
        if !(1..=MAX_DIGITS).contains(&digits) {
            return Err(Error::Precision { bits: (digits as u64).saturating_mul(10).div_ceil(3) });
        }
        let negative = self.is_sign_negative();
        Ok(match self.exponent() {
            Some(exponent) => self.scientific(exponent, digits, rounding)?.to_string(),
            None if self.is_zero() => Scientific { negative, digits: "0".repeat(digits), exponent: 0 }.to_string(),
            None => self.to_string(),
        })
    }

    fn scientific(&self, binary_exponent: i64, count: usize, rounding: Round) -> Result<Scientific, Error> {
        // The product errs by under 1/4, so this is the decimal exponent or up to 2 below it.
        let mut exponent = (i128::from(binary_exponent) * LOG10_2 - (1 << 62)) >> 64;
        let truncating = Context::working((count * 10 / 3 + 16) as u32, Round::TowardZero);
        let limit = Self::from(Integer::power(10, count as u32));
        let scaled = loop {
            let scaled = truncating.scale_by_ten(self, count as i128 - 1 - exponent)?;
            if scaled.value.abs() < limit {
                break scaled;
            }
            exponent += 1;
        };
        // The cut value has bits to spare after the point, so a tiny amount in place of what was cut rounds the same way.
        let finer = Context::working(truncating.precision() + 1, Round::AwayFromZero);
        let sticky = match scaled.value.view().and_then(|cut| finer.near(cut, true, i64::MAX)) {
            Some(near) if scaled.ternary.is_ne() => near.answer()?.value,
            _ => scaled.value,
        };
        let mut digits = sticky.rounded_integer(rounding).ok_or(Error::OutOfRange)?.abs().to_string();
        // Rounding up can give a power of ten, with one digit too many.
        exponent += (digits.len() - count) as i128;
        digits.truncate(count);
        Ok(Scientific { negative: self.is_sign_negative(), digits, exponent })
    }
}
