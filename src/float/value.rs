//! The float value: its layout, its classes and its order.

use std::cmp::Ordering;
use std::ops::Neg;

use super::integer::Integer;
use super::limbs::{Buffer, Limbs, TOP_BIT, top_limbs};
use super::{Error, MAX_EXPONENT};

const INLINE_LIMBS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    Zero,
    Regular,
    Infinite,
    Nan,
}

/// An exact binary number of any width, a signed zero, a signed infinity, or NaN.
///
/// A float carries no precision: the [`Context`](super::Context) of an operation decides how wide the result is.
/// Values of up to 256 bits need no allocation. Comparison is numeric, as in IEEE 754.
///
/// ```
/// use lastbit::Float;
///
/// let x: Float = "0x1.8p0".parse()?;
/// assert_eq!(x, Float::from(1.5));
/// assert_eq!(x.significant_bits(), 2);
/// assert!("0.1".parse::<Float>().is_err());
/// # Ok::<(), lastbit::Error>(())
/// ```
#[derive(Clone)]
pub struct Float {
    /// The significand is the last `len` limbs of `heap` if there is one, and of `inline` otherwise.
    /// Its top bit is set and its lowest limb is not zero.
    inline: [u64; INLINE_LIMBS],
    heap: Option<Buffer>,
    /// That of a special value is 0, but for the signalling NaN.
    order: i64,
    len: u32,
    class: Class,
    negative: bool,
}

/// A finite nonzero number, `±0.limbs * 2^order`, whose top bit is set. It need not be in any context's range.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub negative: bool,
    /// The magnitude is at least `2^(order - 1)` and below `2^order`.
    pub order: i64,
    pub limbs: &'a [u64],
}

impl View<'_> {
    /// Orders so far outside every context that all numbers beyond them round alike, alone or added to a float.
    pub const FAR_ABOVE: i64 = MAX_EXPONENT + MAX_EXPONENT / 2;
    pub const FAR_BELOW: i64 = -Self::FAR_ABOVE;
    pub const ONE: View<'static> = View { negative: false, order: 1, limbs: &[TOP_BIT] };

    /// Clamps an order to where it still fits an `i64` with room to spare.
    #[inline]
    pub fn clamp_order(order: i128) -> i64 {
        order.clamp(Self::FAR_BELOW.into(), Self::FAR_ABOVE.into()) as i64
    }

    /// The width from the top bit to the lowest set bit, or more if the lowest limb is zero.
    #[inline]
    pub fn bits(self) -> u64 {
        64 * self.limbs.len() as u64 - u64::from(self.limbs[0].trailing_zeros())
    }

    /// The exponent of the lowest set bit.
    #[inline]
    pub fn last_place(self) -> i64 {
        self.order - self.bits() as i64
    }

    #[inline]
    pub fn top(self) -> u64 {
        self.limbs[self.limbs.len() - 1]
    }

    #[inline]
    pub fn is_power_of_two(self) -> bool {
        self.limbs == [TOP_BIT]
    }

    #[inline]
    pub fn is_integer(self) -> bool {
        self.last_place() >= 0
    }

    #[inline]
    pub fn is_odd_integer(self) -> bool {
        self.last_place() == 0
    }

    /// The value, if it is an integer below `2^63` in magnitude.
    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        (self.is_integer() && self.order < 64).then(|| {
            let magnitude = (self.top() >> (64 - self.order)) as i64;
            if self.negative { -magnitude } else { magnitude }
        })
    }

    /// The odd `m` with `|self| = m * 2^last_place`.
    pub fn odd_part(self) -> Integer {
        Integer::from_scaled_limbs(self.limbs, -i64::from(self.limbs[0].trailing_zeros()))
    }

    #[inline]
    pub fn with_sign(self, negative: bool) -> Self {
        Self { negative, ..self }
    }

    #[inline]
    pub fn negated_if(self, condition: bool) -> Self {
        self.with_sign(self.negative != condition)
    }

    #[inline]
    pub fn abs(self) -> Self {
        self.with_sign(false)
    }

    #[inline]
    pub fn scale(self, places: i64) -> Self {
        Self { order: self.order + places, ..self }
    }

    #[inline]
    pub fn cmp_abs(self, other: View<'_>) -> Ordering {
        self.order.cmp(&other.order).then_with(|| self.limbs.iter().rev().cmp(other.limbs.iter().rev()))
    }
}

impl Neg for View<'_> {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.with_sign(!self.negative)
    }
}

impl Float {
    /// Not a number. It is quiet, and has neither sign nor payload.
    pub const NAN: Self = Self::special(Class::Nan, false);
    /// The signalling NaN. As an operand it raises invalid, and gives a quiet NaN.
    pub const SIGNALLING_NAN: Self =
        Self { inline: [0; INLINE_LIMBS], heap: None, order: 1, len: 0, class: Class::Nan, negative: false };
    /// Plus infinity.
    pub const INFINITY: Self = Self::special(Class::Infinite, false);
    /// Minus infinity.
    pub const NEG_INFINITY: Self = Self::special(Class::Infinite, true);
    /// Plus zero.
    pub const ZERO: Self = Self::special(Class::Zero, false);
    /// Minus zero.
    pub const NEG_ZERO: Self = Self::special(Class::Zero, true);
    /// One.
    pub const ONE: Self = Self::power_of_two(false, 1);

    #[inline]
    pub(super) const fn special(class: Class, negative: bool) -> Self {
        Self { inline: [0; INLINE_LIMBS], heap: None, order: 0, len: 0, class, negative }
    }

    /// `±2^(order - 1)`.
    #[inline]
    pub(super) const fn power_of_two(negative: bool, order: i64) -> Self {
        Self { inline: [0, 0, 0, TOP_BIT], heap: None, order, len: 1, class: Class::Regular, negative }
    }

    /// `±0.limbs * 2^order`. The top bit of `limbs` must be set.
    #[inline(always)]
    pub(super) fn from_limbs<L: Limbs>(negative: bool, order: i64, limbs: L) -> Self {
        let all = limbs.as_ref();
        if all.len() > INLINE_LIMBS && all[0] != 0 {
            let len = all.len();
            let heap = Some(limbs.into_buffer(len));
            return Self { inline: [0; _], heap, order, len: len as u32, class: Class::Regular, negative };
        }
        let len = all.len() - all[..all.len() - 1].iter().take_while(|&&limb| limb == 0).count();
        let (inline, heap) = match len {
            ..=INLINE_LIMBS => (Limbs::leading(all, INLINE_LIMBS), None),
            _ => ([0; INLINE_LIMBS], Some(limbs.into_buffer(len))),
        };
        Self { inline, heap, order, len: len as u32, class: Class::Regular, negative }
    }

    /// A copy of `x`.
    #[inline(always)]
    pub(super) fn from_view(x: View<'_>) -> Self {
        match x.limbs.len() {
            len @ ..=INLINE_LIMBS => {
                Self::from_limbs(x.negative, x.order, <[u64; INLINE_LIMBS]>::leading(x.limbs, len))
            }
            len => Self::from_limbs(x.negative, x.order, Buffer::leading(x.limbs, len)),
        }
    }

    /// `coefficient * 2^exponent`, with the order clamped: fit for rounding, but perhaps outside the public range.
    pub(super) fn from_scaled(coefficient: &Integer, exponent: i128) -> Self {
        Self::from_scaled_limbs::<Buffer>(coefficient.is_negative(), coefficient.as_limbs(), exponent)
    }

    /// As [`Self::from_scaled`], for a coefficient whose limbs fit `L`.
    #[inline]
    pub(super) fn from_scaled_limbs<L: Limbs>(negative: bool, coefficient: &[u64], exponent: i128) -> Self {
        let mut limbs = L::leading(coefficient, coefficient.len().max(1));
        match limbs.normalize(&mut 0) {
            Some(zeros) => {
                let order = exponent + 64 * coefficient.len() as i128 - i128::from(zeros);
                Self::from_limbs(negative, View::clamp_order(order), limbs)
            }
            None => Self::special(Class::Zero, negative),
        }
    }

    /// Refuses a value that is outside the public exponent range.
    #[inline]
    pub(super) fn in_range(self) -> Result<Self, Error> {
        if (self.order - 1).abs() <= MAX_EXPONENT { Ok(self) } else { Err(Error::OutOfRange) }
    }

    #[inline]
    pub(super) fn class(&self) -> Class {
        self.class
    }

    /// The value, unless it is a zero, an infinity or NaN.
    #[inline]
    pub(super) fn view(&self) -> Option<View<'_>> {
        (self.class == Class::Regular).then(|| self.padded(None))
    }

    #[inline(always)]
    fn limbs(&self) -> &[u64] {
        top_limbs(self.heap.as_deref().unwrap_or(&self.inline), self.len())
    }

    /// The limbs of the significand; 0 for a zero, an infinity or NaN.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len as usize
    }

    /// As [`Self::view`], for a finite nonzero value. Padding it to a length known at compile time saves every branch.
    #[inline(always)]
    pub(super) fn padded(&self, len: Option<usize>) -> View<'_> {
        match len {
            Some(len @ ..=INLINE_LIMBS) => {
                View { negative: self.negative, order: self.order, limbs: &self.inline[INLINE_LIMBS - len..] }
            }
            _ => View { negative: self.negative, order: self.order, limbs: self.limbs() },
        }
    }

    /// As [`Self::padded`], if the value fits `len` limbs and has that many on the heap.
    #[inline(always)]
    pub(super) fn stored_in(&self, len: usize) -> Option<View<'_>> {
        match self.heap.as_deref() {
            Some(limbs) if len > INLINE_LIMBS && limbs.len() >= len => {
                Some(View { negative: self.negative, order: self.order, limbs: &limbs[limbs.len() - len..][..len] })
            }
            _ => {
                std::hint::cold_path();
                None
            }
        }
    }

    /// Whether this is the signalling NaN.
    #[inline]
    pub fn is_signalling(&self) -> bool {
        self.is_nan() && self.order != 0
    }

    /// Whether this is NaN, quiet or signalling.
    #[inline]
    pub fn is_nan(&self) -> bool {
        self.class == Class::Nan
    }

    /// Whether this is plus or minus infinity.
    #[inline]
    pub fn is_infinite(&self) -> bool {
        self.class == Class::Infinite
    }

    /// Whether this is neither an infinity nor NaN.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.class <= Class::Regular
    }

    /// Whether this is plus or minus zero.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.class == Class::Zero
    }

    /// Whether this is negative or minus zero. NaN is not.
    #[inline]
    pub fn is_sign_negative(&self) -> bool {
        self.negative
    }

    /// Whether this is a whole number.
    pub fn is_integer(&self) -> bool {
        self.view().map_or(self.is_zero(), View::is_integer)
    }

    /// Whether both are the same value: the sign of zero counts, and a NaN is identical to a NaN of its kind.
    #[inline]
    pub fn is_identical(&self, other: &Self) -> bool {
        self.negative == other.negative && self.order == other.order && self.cmp_abs(other).is_eq()
    }

    /// `floor(log2 |self|)`, unless this is a zero, an infinity or NaN.
    #[inline]
    pub fn exponent(&self) -> Option<i64> {
        (self.class == Class::Regular).then(|| self.order - 1)
    }

    /// The least precision that holds the value exactly; 0 for zeros, infinities and NaN.
    #[inline]
    pub fn significant_bits(&self) -> u64 {
        self.view().map_or(0, View::bits)
    }

    /// The magnitude.
    #[must_use]
    pub fn abs(&self) -> Self {
        Self { negative: false, ..self.clone() }
    }

    /// Exactly `self * 2^places`.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the result's exponent is beyond ±[`MAX_EXPONENT`].
    pub fn scale(&self, places: i64) -> Result<Self, Error> {
        if self.class != Class::Regular {
            return Ok(self.clone());
        }
        Self { order: View::clamp_order(i128::from(self.order) + i128::from(places)), ..self.clone() }.in_range()
    }

    /// IEEE 754's `totalOrder`, for sorting: -0 is below +0, and above infinity come the signalling NaN and then NaN.
    pub fn total_cmp(&self, other: &Self) -> Ordering {
        let magnitudes = self.cmp_abs(other).then(other.is_signalling().cmp(&self.is_signalling()));
        other.negative.cmp(&self.negative).then(if self.negative { magnitudes.reverse() } else { magnitudes })
    }

    #[inline]
    pub(super) fn cmp_abs(&self, other: &Self) -> Ordering {
        match (self.view(), other.view()) {
            (Some(x), Some(y)) => x.cmp_abs(y),
            _ => self.class.cmp(&other.class),
        }
    }
}

/// Plus zero.
impl Default for Float {
    fn default() -> Self {
        Self::ZERO
    }
}

impl PartialEq for Float {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Float {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if self.is_nan() || other.is_nan() {
            return None;
        }
        Some(match (self.negative, other.negative) {
            (false, false) => self.cmp_abs(other),
            (true, true) => other.cmp_abs(self),
            _ if self.is_zero() && other.is_zero() => Ordering::Equal,
            _ => other.negative.cmp(&self.negative),
        })
    }
}

impl Neg for Float {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self { negative: !self.negative && !self.is_nan(), ..self }
    }
}

impl Neg for &Float {
    type Output = Float;
    fn neg(self) -> Float {
        -self.clone()
    }
}
