//! Both libraries against machine integers, above all on how negative numbers round.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Integer;

fn big(n: i128) -> Integer {
    let magnitude = n.unsigned_abs();
    Integer::from_limbs(&[magnitude as u64, (magnitude >> 64) as u64, 0]).negated_if(n < 0)
}

fn any_length() -> impl Strategy<Value = i128> {
    (any::<i128>(), 2..128).prop_map(|(n, places)| n >> places)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn quotients_and_shifts_round_as_documented(x in any_length(), y in any_length(), places in 0usize..128) {
        prop_assume!(y != 0);
        prop_assert_eq!((big(x) / big(y), big(x) % big(y)), (big(x / y), big(x % y)));
        prop_assert_eq!(big(x).div_rem(&big(y)), (big(x / y), big(x % y)));
        prop_assert_eq!(big(x) >> places, big(x >> places));
        // The same, on the heap.
        prop_assert_eq!((big(x) << 200).scale(-200 - places as i64), big(x >> places));
        prop_assert_eq!((big(x) << 200).div_rem(&(big(y) << 200)), (big(x / y), big(x % y) << 200));
        let nearest = x.signum() * ((2 * x.abs() + y.abs()) / (2 * y.abs()));
        prop_assert_eq!(big(x).div_rem_nearest(&big(y.abs())), (big(nearest), big(x - nearest * y.abs())));
    }

    #[test]
    fn conversions_agree_with_machine_integers(x in any_length()) {
        let n = big(x);
        prop_assert_eq!((n.sign(), n.is_odd(), n.to_u64_wrapping()), (x.cmp(&0), x % 2 != 0, x as u64));
        prop_assert_eq!((n.to_u32(), n.to_i64()), (x.try_into().ok(), x.try_into().ok()));
        prop_assert_eq!(n.significant_bits(), 128 - x.unsigned_abs().leading_zeros());
        prop_assert_eq!(format!("{n} {n:#x}"), format!("{x} {}{:#x}", if x < 0 { "-" } else { "" }, x.unsigned_abs()));
        prop_assert_eq!(Integer::from_digits(x.abs().to_string(), 10), Some(n.abs()));
    }

    #[test]
    fn only_powers_have_exact_roots(x in any_length(), n in 2u32..9) {
        let root = big(x.abs() + 2);
        prop_assert_eq!(root.pow(n).exact_root(n), Some(root.clone()));
        prop_assert_eq!((root.pow(n) + 1u32).exact_root(n), None);
    }

    #[test]
    fn modular_powers_are_remainders(x in any_length(), exponent in 0usize..1000) {
        let modulus = big(x.abs() + 2) << (exponent % 100);
        prop_assert_eq!(Integer::power_of_two_modulo(exponent as u64, &modulus), Integer::power_of_two(exponent) % modulus);
    }
}

#[test]
fn factorials_are_running_products() {
    let mut product = Integer::from(1);
    for n in 0..200u32 {
        assert_eq!(Integer::factorial(n), product);
        product *= n + 1;
    }
}

#[test]
fn digits_take_no_sign_space_or_underscore() {
    for text in ["", "+1", "-1", "1_0", " 1", "a"] {
        assert_eq!(Integer::from_digits(text, 10), None);
    }
}
