//! Each operation on balls holds the exact results at the ends of its operands, which is where they are extreme.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rug::Rational;
use rug::ops::Pow;

use super::ends;
use crate::float::ball::radius::{Radius, SLACK};
use crate::float::ball::{Ball, Midpoint, Width};
use crate::float::limbs::with_limbs;
use crate::float::value::View;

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

fn build<L: Midpoint>(recipe: &Recipe, w: Width<L>) -> Ball<L> {
    let radius =
        L::Radius::from(if recipe.blur < 0.0 { 0.0 } else { 1.3 }).scale((recipe.blur * w.bits() as f64) as i64);
    Ball::new(recipe.negative, recipe.order, L::leading(&recipe.limbs, w.len()), radius)
}

#[track_caller]
fn assert_holds<L: Midpoint>(ball: &Ball<L>, exact: Rational) {
    assert!(ends(ball, SLACK).is_none_or(|[low, high]| low <= exact && exact <= high));
}

fn check<L: Midpoint>(w: Width<L>, first: &Recipe, second: &Recipe, word: u64) {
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

#[test]
fn nothing_is_known_of_a_product_with_an_unknown_factor() {
    let w = Width::<[u64; 2]>::new(2);
    for tiny in [w.one().scale(View::FAR_BELOW - 1), w.below(View::FAR_BELOW)] {
        for product in [&tiny * w.unknown().scale(-50), w.unknown().scale(-50) * &tiny] {
            assert!(product.radius.order().is_none());
        }
        assert!((&tiny * w.one().scale(-50)).max_order() < View::FAR_BELOW + 20);
    }
}

#[test]
fn an_exponential_beyond_its_range_is_unknown() {
    let w = Width::<[u64; 3]>::new(3);
    for sign in [1, -1] {
        assert!(w.integer(sign).scale(62).exp().radius.order().is_none());
        assert!(w.integer(sign * ((1 << 62) - 1)).exp().is_tight());
    }
}
