//! The exponential, the sine and the cosine of a *sparse* argument, with few limbs that are not zero, at great lengths.
//!
//! Reduction would make such an argument dense. Halving keeps it sparse, so that binary splitting sums the series of each
//! of its *pieces* at once. Those are its first limb, its second, the next two, the next four, and so on.

use crate::float::ball::radius::Radius;
use crate::float::ball::{Ball, Midpoint, Width};
use crate::float::cutoffs::{SPARSE_ARGUMENT, SPARSE_PIECES, SPARSE_ZEROS, TIERS};
use crate::float::integer::Integer;
use crate::float::limbs::{TOP_BIT, is_nonzero, top_limbs, trimmed};
use crate::float::splitting::{self, Term};
use crate::float::value::View;

/// Each piece that is not zero, and how many limbs are above it.
fn pieces(limbs: &[u64]) -> impl Iterator<Item = (&[u64], usize)> {
    let depths = std::iter::successors(Some(0), |&depth: &usize| Some((2 * depth).max(1)));
    let pieces =
        depths.map_while(|depth| Some((top_limbs(&limbs[..limbs.len().checked_sub(depth)?], depth.max(1)), depth)));
    pieces.filter(|(piece, _)| is_nonzero(piece))
}

impl<L: Midpoint> Ball<L> {
    /// Whether the methods below apply, and pay.
    pub(super) fn is_sparse(&self) -> bool {
        let most = if self.mid.len() > TIERS[TIERS.len() - 1].len { SPARSE_PIECES } else { 1 };
        self.mid.len() > SPARSE_ARGUMENT[usize::from(self.mid.top() != TOP_BIT)]
            && self.order.abs() <= 32
            && self.radius.to_f64() == 0.0
            && (1..=most).contains(&pieces(self.mid.as_ref()).count())
    }

    /// The halvings, and the pieces of the halved magnitude, with room for each doubling to lose 2 bits.
    fn halved(&self, least_zeros: i64) -> (i64, impl Iterator<Item = Self>) {
        let zeros = (i64::from(64 - self.mid.top().trailing_zeros()) / 3).clamp(least_zeros, SPARSE_ZEROS);
        let halvings = (self.order + zeros).max(0);
        let (order, len) = (self.order - halvings, self.width().widened(2 * halvings + 64).len());
        let ball =
            move |(piece, depth)| Self::new(false, order - 64 * depth as i64, L::leading(piece, len), 0.0.into());
        (halvings, pieces(self.mid.as_ref()).map(ball))
    }

    /// The sum of `(±|self|^stride)^j first! / (first + stride j)!`, for an exact ball below `stride / 2`.
    fn taylor(&self, first: u64, stride: u64, alternating: bool) -> Self {
        let (w, x): (Width<L>, _) = (self.width(), View { limbs: trimmed(self.mid.as_ref()), ..self.view() });
        let shift = stride * x.last_place().unsigned_abs();
        let power = if stride == 2 { x.odd_part().square() } else { x.odd_part() } * if alternating { -1 } else { 1 };
        let divisor = |j: u64| (first + stride * (j - 1) + 1..=first + stride * j).product::<u64>();
        // Term `count` is below 2^-gained, which is half an ulp of the sum. Each later one is at most a quarter of the one before.
        let (mut count, mut gained) = (0, 0);
        while gained < w.bits() {
            count += 1;
            gained += i64::from(divisor(count).ilog2()) - stride as i64 * self.order;
        }
        let sum = splitting::sum(count, shift, w.bits() as u64 - 1, &|j| match j {
            0 => Term { numerator: Integer::from(1) << shift as usize, denominator: 1.into(), weight: 1 },
            _ => Term { numerator: Integer::clone(&power), denominator: divisor(j).into(), weight: 1 },
        });
        // The sum is from 1/2 to 2, so it fills the limbs. It errs by 2 ulps, and the terms left out by under 1.
        Self::new(false, 1, L::leading(sum.as_limbs(), w.len()), 3.0.into())
    }

    /// `e^self`.
    pub(super) fn exp_of_sparse(&self) -> Self {
        let (halvings, pieces) = self.halved(1);
        let power = pieces.map(|piece| piece.taylor(0, 1, self.negative)).reduce(|power, factor| power * factor);
        power.expect("a sparse ball has a piece").powi(1 << halvings).resized(self.width())
    }

    /// The cosine and the sine of `|self|`.
    pub(super) fn direction_of_sparse(&self) -> [Self; 2] {
        let (halvings, pieces) = self.halved(0);
        let directions = pieces.map(|piece| {
            let sin = piece.taylor(1, 2, true) * &piece;
            [(piece.width().one() - sin.square()).sqrt(), sin]
        });
        let turned = |[a, b]: [Self; 2], [c, d]: [Self; 2]| [&a * &c - &b * &d, a * d + b * c];
        let [mut cos, mut sin] = directions.reduce(turned).expect("a sparse ball has a piece");
        for _ in 0..halvings {
            (cos, sin) = (sin.width().one() - sin.square().scale(1), (sin * cos).scale(1));
        }
        [cos.resized(self.width()), sin.resized(self.width())]
    }
}
