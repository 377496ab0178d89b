//! The one refinement loop (Ziv's strategy): enclose the result, and go on with more limbs until the ball decides it.

use super::ball::radius::{Radius, SLACK};
use super::ball::{Ball, Width};
use super::cutoffs::{GUARD_BITS, MAX_ARRAY, MAX_NARROW};
use super::kernels::Backend;
use super::limbs::{Buffer, Limbs, TOP_BIT, join, leading_zeros, limb_at, with_limbs};
use super::unrounded::Unrounded;
use super::value::View;
use super::{Context, Error, Rounded};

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
        let [narrow, array, wide] = GUARD_BITS;
        let len = |guard_bits: u64| self.limbs_with(guard_bits + lost.max(0) as u64) as i64;
        64 * match len(narrow) {
            narrow if narrow <= MAX_NARROW as i64 => narrow,
            _ if len(array) <= MAX_ARRAY as i64 => len(array),
            _ => len(wide),
        }
    }

    /// Whether a ball with a relative radius of `2^-zeros` passes Ziv's test with a probability of 7/8 or more.
    #[inline(always)]
    pub(super) fn can_neglect(&self, zeros: i64) -> bool {
        zeros > i64::from(self.precision()) + 5
    }

    #[inline(always)]
    pub(super) fn refine<F: Formula>(&self, formula: &F, lost: i64) -> Result<Rounded, Error> {
        if let Some(limit) = F::LIMIT.filter(|&limit| self.precision() > limit) {
            return Err(Error::SpecialPrecision { limit });
        }
        self.attempt(formula, self.first_bits(lost) as usize / 64, Attempt::First)
    }

    #[inline(always)]
    fn attempt<F: Formula>(&self, formula: &F, len: usize, attempt: Attempt) -> Result<Rounded, Error> {
        with_limbs!(len, L => self.attempt_with::<F, L>(formula, len, attempt))
    }

    /// Only this is compiled for each formula and each back end.
    #[inline(never)]
    fn attempt_with<F: Formula, L: Backend>(
        &self,
        formula: &F,
        len: usize,
        attempt: Attempt,
    ) -> Result<Rounded, Error> {
        // Short operands often have an exact result, and at a great length looking for one costs next to nothing.
        if L::IS_WIDE
            && attempt == Attempt::First
            && formula.operand_bits() < len as u64 * 16
            && let Some(exact) = formula.exact(self)
        {
            return Ok(exact);
        }
        self.round_ball(formula.enclose(Width::<L>::new(len)), formula, attempt)
    }

    #[inline(never)]
    fn round_ball<L: Backend>(&self, ball: Ball<L>, formula: &dyn Retry, attempt: Attempt) -> Result<Rounded, Error> {
        if ball.decides(self.precision().into()) {
            // The true value has the midpoint's first `precision + 1` bits, and more after them.
            return self.finish(Unrounded { negative: ball.negative, order: ball.order, limbs: ball.mid, rest: 1 }, Ok);
        }
        let failed_len = ball.mid.len();
        drop(ball);
        formula.retry(self, failed_len, attempt)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    First,
    Later { first_len: usize },
}

/// What follows an attempt that has failed. It is a trait object so that all formulas share the rounding of a ball.
trait Retry {
    fn retry(&self, context: &Context, failed_len: usize, failed: Attempt) -> Result<Rounded, Error>;
}

impl<F: Formula> Retry for F {
    #[cold]
    fn retry(&self, context: &Context, failed_len: usize, failed: Attempt) -> Result<Rounded, Error> {
        let first_len = match failed {
            Attempt::Later { first_len } => first_len,
            Attempt::First => match self.otherwise(context).or_else(|| self.exact(context).map(Ok)) {
                Some(result) => return result,
                None => failed_len,
            },
        };
        let enough = 4 * (64 * first_len as u64 + self.operand_bits()) + 1024;
        let last_len = (self.reach(enough) / 64 + 1) as usize;
        if failed_len >= last_len {
            return Err(Error::Uncertified);
        }
        context.attempt(self, last_len.min(failed_len + (failed_len / 2).max(1)), Attempt::Later { first_len })
    }
}

impl<L: Backend> Ball<L> {
    /// Ziv's test: whether the ball holds no number of `precision + 1` bits, so that all its numbers round alike in every mode.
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

    /// The same test where the 64 bits after the first `precision + 1` are all alike.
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
