//! The dilogarithm. Its functional equations (DLMF 25.12(i)) bring every real argument to at most 1/2 in magnitude.

use std::cmp::Ordering;

use super::hypergeometric::{Ratio, Series, Tail};
use crate::float::ball::{Ball, Width};
use crate::float::constants::PI;
use crate::float::functions::{regular, settle};
use crate::float::kernels::Backend;
use crate::float::limbs::Buffer;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, Rounded};

/// The dilogarithm from -1 to 1/2.
#[inline(never)]
fn near_zero<L: Backend>(x: Ball<L>) -> Ball<L> {
    let series = |x: Ball<L>| {
        let ratio = |k| Ratio::new([k as i64 + 1; 2], (k + 2) * (k + 2));
        Series { ratio: &ratio, tail: Tail::Geometric }.sum(&x) * x
    };
    if !x.is_tight() && x.max_order() >= 0 {
        return x.width().unknown();
    }
    if !x.negative || x.order < 0 {
        return series(x);
    }
    // Landen's identity.
    let complement = x.width().one() - &x;
    -series(-(x / &complement)) - complement.ln().square().scale(-1)
}

#[inline(never)]
pub(in crate::float) fn li2<L: Backend>(w: Width<L>, x: View<'_>) -> Ball<L> {
    let (ball, zeta_2) = (w.ball(x), w.constant(&PI).square().div_word(6));
    match (x.negative, x.order) {
        (true, ..=0) | (false, ..=-1) => near_zero(ball),
        (false, 0 | 1) if x.cmp_one() == Ordering::Equal => zeta_2,
        (false, 0 | 1) => {
            // Cutting x first could leave nothing of the difference.
            let all = Width::<Buffer>::new(x.limbs.len());
            let complement =
                if x.limbs.len() > w.len() { w.ball((all.one() - all.ball(x)).view()) } else { w.one() - ball };
            zeta_2 - (-complement.clone()).log1p() * complement.clone().abs().ln() - near_zero(complement)
        }
        (negative, _) => {
            let constant = if negative { -zeta_2 } else { zeta_2.scale(1) };
            constant - ball.clone().abs().ln().square().scale(-1) - near_zero(ball.recip())
        }
    }
}

impl Context {
    /// The real part of the dilogarithm, the sum of `x^k / k^2` and its continuation.
    pub fn li2(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => self.infinity(true));
        // x (1 + x/4 + ...)
        settle!(self.near(x, !x.negative, -x.order));
        refine!(
            self,
            |w, x: View<'a>| li2(w, x),
            lost = 6,
            limit = super::MAX_SERIES_PRECISION,
            reach = super::series_reach,
        )
    }
}
