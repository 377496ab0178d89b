//! The one refinement loop.

use super::ball::radius::{Radius, SLACK};
use super::ball::{Ball, Width};
use super::kernels::Backend;
use super::limbs::{Buffer, Limbs, MAX_NARROW, TOP_BIT, join, leading_zeros, limb_at, with_limbs};
use super::unrounded::Unrounded;
use super::value::View;
use super::{Context, Error, Rounded};

/// Bits beyond the precision in a first attempt. A narrow attempt is so cheap that a few in a hundred may fail.
const NARROW_GUARD: u64 = 10;
const WIDE_GUARD: u64 = 40;

/// A real number that can be enclosed ever more tightly.
pub(super) trait Formula {
    /// The greatest precision, for a formula that is too costly at [`MAX_PRECISION`](super::MAX_PRECISION).
    const LIMIT: Option<u32> = None;

    fn enclose<L: Backend>(&self, width: Width<L>) -> Ball<L>;

    /// The width of the operands together, which limits how hard a case can be.
    fn operand_bits(&self) -> u64;

    /// The greatest width that is worth an attempt, given the one that is `enough` for operands of this width. It is less
    /// for a costly formula, and more for one that is cheap at any width.
    fn reach(&self, enough: u64) -> u64;

    /// The rounded value if it may have `precision + 1` bits or fewer, since no ball can decide that case.
    fn exact(&self, context: &Context) -> Option<Rounded>;

    /// The result by other means, for a cheap formula whose ball does not tighten with more limbs.
    fn otherwise(&self, context: &Context) -> Option<Result<Rounded, Error>>;
}

pub(super) trait Operand: Copy {
    fn operand_bits(self) -> u64 {
        64
    }
}

impl Operand for View<'_> {
    fn operand_bits(self) -> u64 {
        self.bits()
    }
}

impl Operand for i64 {}
impl Operand for u64 {}
impl Operand for bool {}

/// Rounds `$ball`, a generic expression in a [`Width`] and the named operands, which are variables in scope.
///
/// `lost` says how many bits the formula is known to lose. `limit`, `reach`, `exact` and `otherwise` are as in
/// [`Formula`]; `reach` takes a pair of the operands' tuple and `enough`.
macro_rules! refine {
    ($context:expr, |$width:ident $(, $name:ident: $type:ty)*| $ball:expr
        $(, lost = $lost:expr)? $(, limit = $limit:path)? $(, reach = $reach:expr)? $(, exact = $exact:path)?
        $(, otherwise = $otherwise:expr)? $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::float::refine::Operand;
        struct Local<'a> {
            operands: ($($type,)*),
            borrow: std::marker::PhantomData<&'a ()>,
        }
        impl<'a> $crate::float::refine::Formula for Local<'a> {
            $(const LIMIT: Option<u32> = Some($limit);)?

            #[inline(always)]
            fn enclose<L: $crate::float::kernels::Backend>(
                &self,
                $width: $crate::float::ball::Width<L>,
            ) -> $crate::float::ball::Ball<L> {
                let ($($name,)*) = self.operands;
                $ball
            }

            fn operand_bits(&self) -> u64 {
                let ($($name,)*) = self.operands;
                0 $(+ $name.operand_bits())*
            }

            fn reach(&self, enough: u64) -> u64 {
                None $(.or(Some((self.operands, enough)).map($reach)))?.unwrap_or(enough)
            }

            fn exact(&self, _context: &$crate::float::Context) -> Option<$crate::float::Rounded> {
                None $(.or_else(|| $exact(_context, self.operands)))?
            }

            fn otherwise(
                &self,
                _context: &$crate::float::Context,
            ) -> Option<Result<$crate::float::Rounded, $crate::float::Error>> {
                None $(.or_else(|| Some($otherwise(_context, self.operands))))?
            }
        }
        $context.refine(&Local { operands: ($($name,)*), borrow: std::marker::PhantomData }, 0 $(+ $lost)?)
    }};
}
pub(super) use refine;

impl Context {
    /// The width of the first attempt at a formula that loses `lost` bits.
    #[inline(always)]
    pub(super) fn first_bits(&self, lost: i64) -> i64 {
        let lost = lost.max(0) as u64;
        let narrow = self.limbs_with(NARROW_GUARD + lost);
        64 * (if narrow <= MAX_NARROW { narrow } else { self.limbs_with(WIDE_GUARD + lost) }) as i64
    }

    /// Whether a ball that is blurred by `2^-zeros` of itself will decide the result, seven times in eight or more.
    #[inline(always)]
    pub(super) fn can_neglect(&self, zeros: i64) -> bool {
        zeros > i64::from(self.precision()) + 5
    }

    #[inline(always)]
    pub(super) fn refine<F: Formula>(&self, formula: &F, lost: i64) -> Result<Rounded, Error> {
        if let Some(limit) = F::LIMIT.filter(|&limit| self.precision() > limit) {
            return Err(Error::SpecialPrecision { limit });
        }
        let len = self.first_bits(lost) as usize / 64;
        // Short operands often have an exact result, and at a great length looking for one costs next to nothing.
        if len > MAX_NARROW
            && formula.operand_bits() < len as u64 * 16
            && let Some(exact) = formula.exact(self)
        {
            return Ok(exact);
        }
        with_limbs!(len, L => self.attempt::<F, L>(formula, len, len))
    }

    #[inline(never)]
    fn attempt<F: Formula, L: Backend>(&self, formula: &F, len: usize, first_len: usize) -> Result<Rounded, Error> {
        let ball = formula.enclose(Width::<L>::new(len));
        if ball.decides(self.precision().into()) {
            // The true value has the midpoint's first `precision + 1` bits, and more after them.
            return self.finish(Unrounded { negative: ball.negative, order: ball.order, limbs: ball.mid, rest: 1 }, Ok);
        }
        drop(ball);
        self.retry(formula, len, first_len)
    }

    #[inline(never)]
    fn retry<F: Formula>(&self, formula: &F, failed_len: usize, first_len: usize) -> Result<Rounded, Error> {
        if let Some(result) = formula.otherwise(self) {
            return result;
        }
        if failed_len == first_len
            && let Some(exact) = formula.exact(self)
        {
            return Ok(exact);
        }
        let enough = 4 * (64 * first_len as u64 + formula.operand_bits()) + 1024;
        let last_len = (formula.reach(enough) / 64 + 1) as usize;
        if failed_len >= last_len {
            return Err(Error::Uncertified);
        }
        let len = last_len.min(failed_len + (failed_len / 2).max(1));
        with_limbs!(len, L => self.attempt::<F, L>(formula, len, first_len))
    }
}

impl<L: Backend> Ball<L> {
    /// Whether the ball holds no number of `precision + 1` bits, so that all its numbers round alike in every mode.
    #[inline(always)]
    fn decides(&self, precision: u64) -> bool {
        let (depth, bits) = ((precision + 1) as usize / 64, (precision + 1) % 64);
        let limbs = self.mid.as_ref();
        let depth = depth.min(limbs.len() - 1);
        let window = (join(limb_at(limbs, depth), limb_at(limbs, depth + 1)) << bits >> 64) as i64;
        // The distance to the nearest such number, in units of the window's last bit.
        let distance = window ^ (window >> 63);
        let radius = self.radius.scale(precision as i64 + 65 - self.width().bits());
        distance as f64 > radius.to_f64() * SLACK || (distance == 0 && self.clone().decides_beyond_window(precision))
    }

    #[cold]
    fn decides_beyond_window(self, precision: u64) -> bool {
        let len = self.mid.len();
        let mut distance = Buffer::leading(self.mid.as_ref(), len);
        distance.shift_left_limbs((precision + 1) as usize / 64, 0);
        distance.shift_left(((precision + 1) % 64) as u32, 0);
        if distance.top() >= TOP_BIT {
            distance.negate();
        }
        let order = self.width().bits() - (precision + 1 + leading_zeros(&distance)) as i64;
        order > 0 && self.radius.is_below(order - 1)
    }
}
