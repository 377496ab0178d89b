//! Each function against rug's integers, on limbs that provoke carries and wrong estimates.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rug::Integer;
use rug::integer::Order;

use super::integer as value;
use crate::float::limbs::raw::*;

/// Short more often than long, with a top limb that is not zero.
fn limbs() -> impl Strategy<Value = Vec<u64>> {
    let limb = || {
        prop_oneof![
            Just(0),
            Just(u64::MAX),
            Just(1 << 63),
            Just(1 << 62),
            (any::<u64>(), 0..64).prop_map(|(x, n)| x >> n)
        ]
    };
    let lower = prop_oneof![4 => prop::collection::vec(limb(), 0..6), 1 => prop::collection::vec(limb(), 0..70)];
    (lower, limb()).prop_map(|(lower, top)| [lower, vec![top.max(1)]].concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(5000) })]

    #[test]
    fn linear_steps_are_exact(x in limbs(), mut y in limbs(), bits in 1u32..64) {
        let word = y[y.len() - 1];
        y.resize(x.len(), u64::MAX);
        let (a, b, base) = (value(&x), value(&y), Integer::from(1) << (64 * x.len()));
        // The limbs after a step, and its carry at this weight.
        let after = |step: &dyn Fn(&mut [u64]) -> u64, sign: i32| {
            let mut x = x.clone();
            base.clone() * step(&mut x) * sign + value(&x)
        };
        prop_assert_eq!(after(&|x| add(x, &y).into(), 1), a.clone() + &b);
        prop_assert_eq!(after(&|x| sub(x, &y).into(), -1), a.clone() - &b);
        prop_assert_eq!(after(&|x| sub_from(x, &y).into(), -1), b.clone() - &a);
        prop_assert_eq!(after(&|x| mul_word(x, word), 1), a.clone() * word);
        prop_assert_eq!(after(&|x| add_mul_word(x, &y, word), 1), a.clone() + b.clone() * word);
        prop_assert_eq!(after(&|x| sub_mul_word(x, &y, word), -1), a.clone() - b * word);
        prop_assert_eq!(after(&|x| div_word(x, word), 1), a.clone() / word + a.clone() % word * &base);
        prop_assert_eq!(after(&|x| { shift_left(x, bits); 0 }, 1), (a.clone() << bits) % &base);
        prop_assert_eq!(after(&|x| shift_right(x, bits), 1), (a.clone() >> bits) + base.clone() * (x[0] << (64 - bits)));
    }

    #[test]
    fn products_are_exact(x in limbs(), y in limbs()) {
        for y in [&x, &y] {
            let mut product = vec![1; x.len() + y.len()];
            mul(&mut product, &x, y);
            prop_assert_eq!(value(&product), value(&x) * value(y));
        }
    }

    #[test]
    fn quotients_are_exact(x in limbs(), divisor in limbs(), offset in -1..2i32) {
        let near_multiple = (value(&x) * value(&divisor) + offset).to_digits(Order::Lsf);
        for mut dividend in [near_multiple, [&x[..], &divisor].concat(), [&divisor[..], &x].concat()] {
            dividend.resize(dividend.len().max(divisor.len()), 0);
            let (expected, mut quotient) = (value(&dividend).div_rem(value(&divisor)), vec![1; dividend.len() - divisor.len() + 1]);
            div_rem(&mut quotient, &mut dividend, &divisor);
            prop_assert_eq!((value(&quotient), value(&dividend[..divisor.len()])), expected);
        }
    }

    #[test]
    fn roots_are_exact(x in limbs(), offset in -1..2i32) {
        for x in [value(&x), (value(&x) + 1u32).square() + offset] {
            let limbs = x.to_digits(Order::Lsf);
            let mut root = vec![1; limbs.len().div_ceil(2)];
            let inexact = sqrt(&mut root, &limbs);
            let (expected, remainder) = x.sqrt_rem(Integer::new());
            prop_assert_eq!((value(&root), inexact), (expected, remainder != 0));
        }
    }
}
