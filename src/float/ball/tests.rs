//! Each operation on balls holds the exact results at the ends of its operands, which is where they are extreme.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rug::Rational;
use rug::ops::Pow;

use super::radius::{Radius, SLACK};
use super::{Ball, Width};
use crate::float::kernels::Backend;
use crate::float::limbs::with_limbs;

#[derive(Clone, Debug)]
struct Recipe {
    limbs: Vec<u64>,
    order: i64,
    negative: bool,
    /// The radius's order in ulps, as a share of the width; exact if it is negative.
    blur: f64,
}

fn recipes() -> impl Strategy<Value = Recipe> {
    let limb = prop_oneof![2 => any::<u64>(), 1 => Just(0), 1 => Just(u64::MAX), 1 => Just(1 << 63)];
    let blur = prop_oneof![-0.01..0.02, 0.0..1.1];
    (prop::collection::vec(limb, 50), prop_oneof![-1..2i64, -300..300i64], any::<bool>(), blur)
        .prop_map(|(limbs, order, negative, blur)| Recipe { limbs, order, negative, blur })
}

fn build<L: Backend>(recipe: &Recipe, w: Width<L>) -> Ball<L> {
    let radius =
        L::Radius::from(if recipe.blur < 0.0 { 0.0 } else { 1.3 }).scale((recipe.blur * w.bits() as f64) as i64);
    Ball::new(recipe.negative, recipe.order, L::leading(&recipe.limbs, w.len()), radius)
}

/// The least and greatest number in the ball, or `None` if it is unknown.
fn ends<L: Backend>(ball: &Ball<L>, slack: f64) -> Option<[Rational; 2]> {
    let size = ball.radius.order()?;
    // Far below anything that a test can produce, a ball around zero is as good as zero.
    let ulp = (ball.order - ball.width().bits()).max(-100_000) as i32;
    // In three steps, since a long one gives only an upper bound.
    let leading = ball.radius.scale(-size / 3).scale(-size / 3).scale(2 * (size / 3) - size);
    let radius = Rational::from_f64(leading.to_f64() * slack)? << size.max(-100_000) as i32;
    let mid: Rational = Rational::from(rug::Integer::from_digits(ball.mid.as_ref(), rug::integer::Order::Lsf))
        * if ball.negative { -1 } else { 1 };
    Some([(mid.clone() - &radius) << ulp, (mid + radius) << ulp])
}

#[track_caller]
fn assert_holds<L: Backend>(ball: &Ball<L>, exact: Rational) {
    assert!(ends(ball, SLACK).is_none_or(|[low, high]| low <= exact && exact <= high));
}

fn check<L: Backend>(w: Width<L>, first: &Recipe, second: &Recipe, word: u64) {
    let (x, y) = (build(first, w), build(second, w));
    let (x_ends, y_ends) = (ends(&x, 1.0).unwrap(), ends(&y, 1.0).unwrap());
    for a in &x_ends {
        for b in &y_ends {
            assert_holds(&(&x + &y), a.clone() + b);
            assert_holds(&(&x - &y), a.clone() - b);
            assert_holds(&(&x * &y), a.clone() * b);
            if *b != 0 {
                assert_holds(&(&x / &y), a.clone() / b);
            }
        }
        assert_holds(&x.clone().mul_word(word), a.clone() * word);
        assert_holds(&x.clone().div_word(word), a.clone() / word);
        assert_holds(&x.powi(word % 9 + 1), a.clone().pow((word % 9) as u32 + 1));
        assert_holds(&x.clone().resized(Width::new(w.len() / 2 + 1)), a.clone());
        if let Some([low, high]) = ends(&x.sqrt(), SLACK) {
            assert!(low.square() <= *a && *a <= high.square());
        }
    }
    // Unknown results would pass everything above.
    if x.is_tight() && y.is_tight() {
        let results = [&x + &y, &x * &y, &x / &y, x.clone().abs().sqrt(), x.div_word(word)];
        assert!(results.iter().all(|result| result.radius.order().is_some()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(754),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn operations_enclose_their_exact_results(
        len in prop_oneof![3 => 1..8usize, 1 => 8..50usize],
        first in recipes(),
        second in recipes(),
        word in (1..=u64::MAX, 0..64u32).prop_map(|(word, shift)| (word >> shift).max(1)),
    ) {
        with_limbs!(len, L => check(Width::<L>::new(len), &first, &second, word));
    }
}
