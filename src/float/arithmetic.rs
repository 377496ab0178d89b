//! The operations of IEEE 754 that need no approximation: rounding, `+ - * /`, fused multiply-add and square root.
//!
//! None of them fails. They return a `Result` so that every operation has one shape.

use super::limbs::{Buffer, Limbs, with_limbs};
use super::unrounded::Unrounded;
use super::value::{Class, View};
use super::{Context, Error, Float, Round, Rounded};

type Answer = Result<Rounded, Error>;

/// Evaluates `$regular` with `$len` limbs of the back end `$L`, which hold each operand and the precision; or `$special`,
/// if an operand is a zero, an infinity or NaN.
macro_rules! with_operand_limbs {
    ($context:expr, [$($x:ident),+], |$L:ident, $len:ident| $regular:expr, $special:expr) => {{
        // Up to three limbs a call takes a few nanoseconds, so those are told apart with no maximum and no jump table.
        let last = ($context.precision() - 1) / 64;
        let excess = last $(| ($x.len() as u32).wrapping_sub(1))+;
        if excess == 0 {
            type $L = [u64; 1];
            let $len = 1;
            $regular
        } else if excess == 1 {
            type $L = [u64; 2];
            let $len = 2;
            $regular
        } else if excess == 2 {
            type $L = [u64; 3];
            let $len = 3;
            $regular
        } else {
            std::hint::cold_path();
            // Subtracting 1 has made the length of a special value the greatest.
            let $len = last$(.max(($x.len() as u32).wrapping_sub(1)))+.wrapping_add(1) as usize;
            if $len == 0 { $special } else { with_limbs!(@match $len, $L, $regular, 3 4 5) }
        }
    }};
}

impl Context {
    /// For a zero, an infinity or NaN on the way to a result, whose own context may have no infinity.
    pub(super) const EXACT_SPECIALS: Self = Self::working(1, Round::NearestEven);

    /// `x`, rounded into the context.
    #[inline]
    pub fn round(&self, x: &Float) -> Result<Rounded, Error> {
        Ok(self.round_float(x))
    }

    /// `x + y`.
    #[inline]
    pub fn add(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        self.add_or_sub(x, y, false)
    }

    /// `x - y`.
    #[inline]
    pub fn sub(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        self.add_or_sub(x, y, true)
    }

    #[inline(always)]
    fn add_or_sub(&self, x: &Float, y: &Float, subtract: bool) -> Result<Rounded, Error> {
        #[inline(never)]
        fn regular<L: Limbs>(context: &Context, x: &Float, y: &Float, subtract: bool, len: usize) -> Answer {
            // A copy of the code for operands that fill the limbs needs no tests of their lengths.
            let len = L::FIXED_LEN.unwrap_or(len);
            if let Some(x) = x.stored_in(len)
                && let Some(y) = y.stored_in(len)
            {
                return context.sum_of::<L>(x, y.negated_if(subtract), len);
            }
            let (x, y) = (x.padded(L::FIXED_LEN), y.padded(L::FIXED_LEN).negated_if(subtract));
            // The limbs of the exact sum, with one for a shift of up to 63 bits and a carry.
            let span = (x.order.abs_diff(y.order) / 64) as usize + x.limbs.len().max(y.limbs.len()) + 1;
            if L::FIXED_LEN.is_none() && span < len {
                return with_limbs!(span, Short => context.exact_sum::<Short>(x, y, span));
            }
            context.sum_of::<L>(x, y, len)
        }
        with_operand_limbs!(
            self,
            [x, y],
            |L, len| regular::<L>(self, x, y, subtract, len),
            self.special_sum(x, y, subtract)
        )
    }

    /// `x * y`.
    #[inline]
    pub fn mul(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        #[inline(never)]
        fn regular<L: Limbs>(context: &Context, x: &Float, y: &Float, len: usize) -> Answer {
            let (x, y) = (x.padded(L::FIXED_LEN), y.padded(L::FIXED_LEN));
            if L::FIXED_LEN.is_none() && x.limbs.len() + y.limbs.len() < len {
                return context.round_exact(Unrounded::<L>::exact_product::<L>(x, y));
            }
            context.finish(Unrounded::<L>::product(x, y, len, context.precision().into()), Ok)
        }
        with_operand_limbs!(self, [x, y], |L, len| regular::<L>(self, x, y, len), self.special_product(x, y))
    }

    /// `x / y`.
    #[inline]
    pub fn div(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        #[inline(never)]
        fn regular<L: Limbs>(context: &Context, x: &Float, y: &Float, len: usize) -> Answer {
            let (x, y) = (x.padded(L::FIXED_LEN), y.padded(L::FIXED_LEN));
            context.finish(Unrounded::<L>::quotient(x, y, len, context.precision().into()), Ok)
        }
        with_operand_limbs!(self, [x, y], |L, len| regular::<L>(self, x, y, len), self.special_quotient(x, y))
    }

    /// `x * y + z`, rounded once. A quiet NaN `z` gives NaN with no flag, even for zero times infinity.
    #[inline]
    pub fn fma(&self, x: &Float, y: &Float, z: &Float) -> Result<Rounded, Error> {
        #[inline(never)]
        fn regular<L: Limbs, Double: Limbs>(context: &Context, x: &Float, y: &Float, z: &Float, len: usize) -> Answer {
            let exact = Unrounded::<Double>::exact_product::<L>(x.padded(L::FIXED_LEN), y.padded(L::FIXED_LEN));
            match Unrounded::<Double>::sum(exact.view(), z.padded(L::FIXED_LEN), len.max(exact.limbs.len())) {
                Some(sum) => context.finish(sum.shortened::<L>(context.limbs_with(0)), Ok),
                None => context.cancelled(),
            }
        }
        let with_operand = |len: usize, x: &&Float| (x.len() > 0).then(|| len.max(x.len()));
        match [x, y, z].iter().try_fold(self.limbs_with(0), with_operand) {
            Some(len @ 1) => regular::<[u64; 1], [u64; 2]>(self, x, y, z, len),
            Some(len @ 2) => regular::<[u64; 2], [u64; 4]>(self, x, y, z, len),
            Some(len @ (3 | 4)) => regular::<[u64; 4], [u64; 8]>(self, x, y, z, len),
            Some(len @ 5) => regular::<[u64; 5], [u64; 10]>(self, x, y, z, len),
            Some(len) => regular::<Buffer, Buffer>(self, x, y, z, len),
            None => self.special_fma(x, y, z),
        }
    }

    /// The square root. That of minus zero is minus zero.
    #[inline]
    pub fn sqrt(&self, x: &Float) -> Result<Rounded, Error> {
        #[inline(never)]
        fn regular<L: Limbs>(context: &Context, x: &Float, len: usize) -> Answer {
            // A wide root does not know its next bit.
            let len = len.max(context.limbs_with(1));
            context.finish(Unrounded::<L>::root(x.padded(L::FIXED_LEN), len, context.precision().into()), Ok)
        }
        if x.is_sign_negative() {
            return self.special_root(x);
        }
        with_operand_limbs!(self, [x], |L, len| regular::<L>(self, x, len), self.special_root(x))
    }

    /// The zero that opposite numbers add up to.
    #[cold]
    #[inline(never)]
    pub(super) fn cancelled(&self) -> Answer {
        Ok(Rounded::zero(self.rounding() == Round::Down))
    }

    #[inline(always)]
    fn sum_of<L: Limbs>(&self, x: View<'_>, y: View<'_>, len: usize) -> Answer {
        match Unrounded::<L>::sum(x, y, len) {
            Some(sum) => self.finish(sum, Ok),
            None => self.cancelled(),
        }
    }

    /// The sum of short operands, which fits `len` limbs. Its cost does not grow with the precision.
    #[inline(never)]
    fn exact_sum<L: Limbs>(&self, x: View<'_>, y: View<'_>, len: usize) -> Answer {
        match Unrounded::<L>::sum(x, y, len) {
            Some(sum) => self.round_exact(sum),
            None => self.cancelled(),
        }
    }

    #[inline(always)]
    fn round_exact<L: Limbs>(&self, x: Unrounded<L>) -> Answer {
        if self.takes_as_it_is(x.view()) {
            return Ok(Rounded::exact(Float::from_limbs(x.negative, x.order, x.limbs)));
        }
        Ok(self.round_view(x.view()))
    }

    #[cold]
    fn special_sum(&self, x: &Float, y: &Float, subtract: bool) -> Answer {
        let opposed = x.is_sign_negative() != (y.is_sign_negative() != subtract);
        Ok(match (x.class(), y.class()) {
            (Class::Nan, _) | (_, Class::Nan) => Rounded::nan([x, y]),
            (Class::Infinite, Class::Infinite) if opposed => Rounded::invalid(),
            (Class::Zero, Class::Zero) if opposed => self.cancelled()?,
            (left, right) if left >= right => self.round_float(x),
            _ if subtract => self.round_float(&-y),
            _ => self.round_float(y),
        })
    }

    #[cold]
    fn special_fma(&self, x: &Float, y: &Float, z: &Float) -> Answer {
        match (x.len() > 0 && y.len() > 0, z.class()) {
            (true, Class::Zero) => self.mul(x, y),
            (_, Class::Nan) => Ok(Rounded::nan([x, y, z])),
            (true, _) => Ok(self.unchanged(z)),
            _ => match Self::EXACT_SPECIALS.special_product(x, y)? {
                product if product.value.is_nan() => Ok(product),
                product => self.special_sum(&product.value, z, false),
            },
        }
    }

    #[cold]
    fn special_root(&self, x: &Float) -> Answer {
        Ok(if x.is_sign_negative() && !x.is_zero() { Rounded::invalid() } else { self.unchanged(x) })
    }

    #[cold]
    fn special_product(&self, x: &Float, y: &Float) -> Answer {
        let negative = x.is_sign_negative() != y.is_sign_negative();
        Ok(match (x.class().min(y.class()), x.class().max(y.class())) {
            (_, Class::Nan) => Rounded::nan([x, y]),
            (Class::Zero, Class::Infinite) => Rounded::invalid(),
            (Class::Zero, _) => Rounded::zero(negative),
            _ => self.infinity(negative),
        })
    }

    #[cold]
    fn special_quotient(&self, x: &Float, y: &Float) -> Answer {
        let negative = x.is_sign_negative() != y.is_sign_negative();
        Ok(match (x.class(), y.class()) {
            (Class::Nan, _) | (_, Class::Nan) => Rounded::nan([x, y]),
            (Class::Zero, Class::Zero) | (Class::Infinite, Class::Infinite) => Rounded::invalid(),
            (Class::Infinite, _) => self.infinity(negative),
            (_, Class::Zero) => self.pole(negative),
            _ => Rounded::zero(negative),
        })
    }
}
