//! A format's values as bits: a sign, a biased exponent and a fraction.

use super::limbs::{join, limb_at};
use super::value::Class;
use super::{Float, Format, Overflow};

/// The widths of the fields. Only the x87 stores the leading bit, between the exponent and the fraction.
#[derive(Clone, Copy)]
struct Layout {
    exponent: u32,
    leading: u32,
    fraction: u32,
}

impl Layout {
    fn bits(self) -> u32 {
        1 + self.exponent + self.leading + self.fraction
    }
}

fn ones(bits: u32) -> u128 {
    (1 << bits) - 1
}

impl Format {
    #[inline]
    fn layout(self) -> Option<Layout> {
        // One code for each binade, one for the subnormals, and one for the infinities if there are any.
        let codes = (self.max_exponent - self.min_exponent + 2) as u32 + u32::from(self.overflow == Overflow::Infinity);
        let layout =
            Layout { exponent: codes.ilog2(), leading: (self == Self::Binary80).into(), fraction: self.precision - 1 };
        (codes.is_power_of_two() && layout.bits() <= u128::BITS).then_some(layout)
    }

    /// The width of its encoding; `None` if that is above 128, or if its exponents do not fill a field of bits.
    #[inline]
    pub fn bits(self) -> Option<u32> {
        self.layout().map(Layout::bits)
    }

    /// The encoding of `x`; `None` if the format has none, or does not hold `x`. A NaN is positive, with one bit set
    /// in its fraction: the first if it is quiet, and the second if it signals. That of `e4m3` has them all.
    #[inline]
    pub fn to_bits(self, x: &Float) -> Option<u128> {
        let layout = self.layout().filter(|_| self.holds(x))?;
        let (last_code, quiet) = (ones(layout.exponent), 1 << (layout.fraction - 1));
        let (code, fraction) = match (x.view(), self.overflow) {
            (Some(x), _) => {
                let exponent = (x.order - 1).max(self.min_exponent());
                let shift = 127 - layout.fraction + (exponent - (x.order - 1)) as u32;
                let significand = join(limb_at(x.limbs, 0), limb_at(x.limbs, 1)) >> shift;
                let code = (exponent - self.min_exponent()) as u128 + (significand >> layout.fraction);
                (code, significand & ones(layout.fraction))
            }
            _ if x.is_zero() => (0, 0),
            _ if x.is_infinite() => (last_code, 0),
            (_, Overflow::Infinity) => (last_code, quiet >> u32::from(x.is_signalling())),
            (_, Overflow::Nan) => (last_code, ones(layout.fraction)),
        };
        let head = (u128::from(x.is_sign_negative()) << layout.exponent | code) << layout.leading;
        Some((head | u128::from(layout.leading == 1 && code != 0)) << layout.fraction | fraction)
    }

    /// The value that `bits` encode; `None` if the format has no encoding, or a bit is set beyond it.
    ///
    /// In `binary80`, what the x87 refuses is `None` too: a clear leading bit beside an exponent that is not zero.
    #[inline]
    pub fn from_bits(self, bits: u128) -> Option<Float> {
        let layout = self.layout()?;
        let (sign, fraction) = (bits >> (layout.bits() - 1), bits & ones(layout.fraction));
        let code = bits >> (layout.fraction + layout.leading) & ones(layout.exponent);
        let leading = if layout.leading == 1 { bits >> layout.fraction & 1 } else { u128::from(code != 0) };
        if sign > 1 || (code != 0 && leading == 0) {
            return None;
        }
        let last_code = code == ones(layout.exponent);
        Some(match self.overflow {
            Overflow::Infinity if last_code && fraction == 0 => Float::special(Class::Infinite, sign == 1),
            Overflow::Infinity if last_code && fraction >> (layout.fraction - 1) == 0 => Float::SIGNALLING_NAN,
            Overflow::Infinity if last_code => Float::NAN,
            Overflow::Nan if last_code && fraction == ones(layout.fraction) => Float::NAN,
            Overflow::Infinity | Overflow::Nan => {
                let significand = leading << layout.fraction | fraction;
                let place = code.max(1) as i128 + i128::from(self.min_exponent) - i128::from(self.precision);
                Float::from_scaled_limbs::<[u64; 2]>(
                    sign == 1,
                    &[significand as u64, (significand >> 64) as u64],
                    place,
                )
            }
        })
    }
}
