//! Remainders. A gap between the exponents costs time in its logarithm, and no memory.

use crate::float::integer::Integer;
use crate::float::value::View;
use crate::float::{Context, Error, Float, Rounded};

/// The quotient is kept modulo this: C asks for three bits.
const QUOTIENT_MODULUS: u8 = 8;

impl Context {
    /// `x - n y`, where `n` is `x / y` rounded toward zero. A zero result has the sign of `x`.
    #[inline(never)]
    pub fn fmod(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        Ok(self.divide_with_remainder(x, y, false).0)
    }

    /// `x - n y`, where `n` is `x / y` rounded to nearest, ties to even. A zero result has the sign of `x`.
    #[inline(never)]
    pub fn remainder(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        Ok(self.divide_with_remainder(x, y, true).0)
    }

    /// [`Self::remainder`], and the three low bits of `|n|` with the sign of `n`. Both are NaN if the first is.
    pub fn remquo(&self, x: &Float, y: &Float) -> Result<(Rounded, Rounded), Error> {
        let (remainder, low_bits) = self.divide_with_remainder(x, y, true);
        let sign = if x.is_sign_negative() == y.is_sign_negative() { 1 } else { -1 };
        Ok((remainder, Rounded::exact(low_bits.map_or(Float::NAN, |bits| (sign * i32::from(bits)).into()))))
    }

    fn divide_with_remainder(&self, x: &Float, y: &Float, nearest: bool) -> (Rounded, Option<u8>) {
        match (x.view(), y.view()) {
            (Some(x), Some(y)) if x.order >= y.order - 1 => {
                let (remainder, low_bits) = reduce(x, y, nearest);
                (self.round_float(&if x.negative { -remainder } else { remainder }), Some(low_bits))
            }
            _ if x.is_nan() || y.is_nan() => (Rounded::nan([x, y]), None),
            _ if x.is_infinite() || y.is_zero() => (Rounded::invalid(), None),
            // |x| is below |y| / 2.
            _ => (self.round_float(x), Some(0)),
        }
    }
}

/// The remainder of `|x| / |y|` and the low bits of the quotient, for an `x` whose order is at most 1 below that of `y`.
fn reduce(x: View<'_>, y: View<'_>, nearest: bool) -> (Float, u8) {
    // Both are integers in units of 2^place. By the orders, y is shifted by no more than the width of x.
    let place = x.last_place().min(y.last_place());
    let divisor = y.odd_part() << (y.last_place() - place) as usize;
    let modulus = &divisor * u32::from(QUOTIENT_MODULUS);
    let gap = x.last_place().abs_diff(place);
    // Powering costs a product for each bit of the gap, which a shift by a few times the width beats.
    let dividend = if gap <= 16 * u64::from(modulus.significant_bits()) + 1024 {
        x.odd_part() << gap as usize
    } else {
        x.odd_part() * Integer::power_of_two_modulo(gap, &modulus)
    };
    let (quotient, mut remainder) = (dividend % modulus).div_rem(&divisor);
    let mut low_bits = quotient.to_u64_wrapping() as u8;
    if nearest && (&remainder << 1).cmp(&divisor).then((low_bits % 2).cmp(&0)).is_gt() {
        remainder -= divisor;
        low_bits += 1;
    }
    (Float::from_scaled(&remainder, place.into()), low_bits % QUOTIENT_MODULUS)
}
