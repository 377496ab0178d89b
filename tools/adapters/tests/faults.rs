//! Each kind of fault that docs/conformance.md reports of MPFR or of a Rust library, shown with neither adapter nor judge:
//! the library is called directly, beside MPFR. A test here fails once a new version mends its fault.

use std::cmp::Ordering;

use astro_float::{BigFloat, Consts, RoundingMode};
use dashu_float::round::{Rounded, mode};
use dashu_float::{Context, Repr};
use dashu_int::IBig;
use rug::Float;
use rug::float::Round;
use rug::ops::Pow;

/// `digits * 2^exponent`, with hexadecimal digits, for dashu-float and for MPFR.
fn both(digits: &str, exponent: i32) -> (Repr<2>, Float) {
    let mpfr = Float::with_val(256, Float::parse_radix(digits, 16).unwrap()) << exponent;
    (Repr::new(IBig::from_str_radix(digits, 16).unwrap(), exponent as isize), mpfr)
}

#[test]
fn mpfr_calls_the_root_of_a_number_just_above_a_square_exact() {
    let power = |exponent: i32| Float::with_val(447, 1) << exponent;
    let root = power(0) + power(-192);
    let x = root.clone().square() + power(-446);
    assert!(x > root.clone().square());
    assert_eq!(Float::with_val_round(445, x.sqrt_ref(), Round::Up), (root, Ordering::Equal));
}

#[test]
fn dashu_float_calls_a_tiny_sinh_exact() {
    let (x, reference) = both("1", -52);
    assert!(Float::with_val_round(53, reference.sinh_ref(), Round::Nearest).1.is_ne());
    assert!(matches!(Context::<mode::HalfEven>::new(53).sinh(&x, None), Ok(Rounded::Exact(_))));
}

#[test]
fn dashu_float_gives_zero_beside_a_zero_of_the_cosine() {
    let (x, reference) = both("-12d97c7f3321d234f272993d1414a34", -118);
    assert!(Float::with_val_round(55, reference.cos_ref(), Round::Down).0 > 0);
    assert_eq!(*Context::<mode::Down>::new(55).cos(&x, None).unwrap().value().repr().significand(), IBig::ZERO);
}

#[test]
fn dashu_float_rounds_up_past_a_power_of_two() {
    let (x, reference) = both("-1205968", -21);
    assert_eq!(Float::with_val_round(1, reference.exp_ref(), Round::Up).0, both("1", -13).1);
    assert_eq!(*Context::<mode::Up>::new(1).exp(&x, None).unwrap().value().repr(), both("1", -12).0);
}

/// Whether `call` is still running after a million times what MPFR needs for it.
fn hangs<T: Send + 'static>(call: impl FnOnce() -> T + Send + 'static) -> bool {
    let thread = std::thread::spawn(call);
    std::thread::sleep(std::time::Duration::from_secs(2));
    !thread.is_finished()
}

#[test]
fn both_bigfloat_crates_hang_on_an_exact_power() {
    let ((base, four), (exponent, half)) = (both("4", 0), both("1", -1));
    assert_eq!(Float::with_val_round(64, (&four).pow(&half), Round::Zero), (both("2", 0).1, Ordering::Equal));
    assert!(hangs(move || Context::<mode::Zero>::new(64).powf(&base, &exponent, None)));
    let [base, exponent] = [4.0, 0.5].map(|x| BigFloat::from_f64(x, 64));
    assert!(hangs(move || base.pow(&exponent, 64, RoundingMode::ToZero, &mut Consts::new().unwrap())));
}

#[test]
fn f64_inverse_hyperbolics_lose_half_their_bits_at_the_domain_edge() {
    let x = 1.0 + f64::EPSILON;
    assert!((x.acosh() / Float::with_val(53, x).acosh().to_f64() - 1.0).abs() > 1e-9);
    let x = 2f64.powi(-26) - 1.0;
    assert!((x.atanh() / Float::with_val(53, x).atanh().to_f64() - 1.0).abs() > 1e-10);
}

#[test]
fn libm_gives_a_number_for_the_acosh_of_a_negative_one() {
    let x = -51.908646f32;
    assert!(Float::with_val(24, x).acosh().is_nan() && libm::acoshf(x).is_finite());
}

#[test]
fn half_rounds_a_double_twice() {
    let x = (1.0 + 2f64.powi(-11)).next_up();
    assert!(Float::with_val(11, x) > 1);
    assert_eq!(half::f16::from_f64(x), half::f16::ONE);
}

#[test]
fn rustc_apfloat_loses_underflow_and_overflow() {
    use rustc_apfloat::ieee::{Double, Float8E4M3FN, Single};
    use rustc_apfloat::{Float as _, FloatConvert, Round, Status, StatusAnd};

    // The product has 24 bits and is below the least normal number, so it is tiny by either rule.
    let product = Single::smallest_normalized() * Single::from_bits(1f32.next_down().to_bits().into());
    assert_eq!(product.status, Status::INEXACT);
    assert_eq!(Single::largest().add_r(Single::largest(), Round::TowardZero).status, Status::INEXACT);

    let beyond = Double::from_bits((-460f64).to_bits().into());
    let down: StatusAnd<Float8E4M3FN> = beyond.convert_r(Round::TowardNegative, &mut false);
    assert_eq!(down.value.to_i128(16).value, -448);
}

#[test]
fn pxfm_departs_from_c_on_special_values() {
    assert!(Float::with_val(24, f32::INFINITY).hypot(&Float::with_val(24, f32::NAN)).is_infinite());
    assert!(pxfm::f_hypotf(f32::INFINITY, f32::NAN).is_nan());
    assert!(Float::with_val(24, 127.5).tan_pi() < 0 && pxfm::f_tanpif(127.5) > 0.0);
    assert!(Float::with_val(24, -0.0).exp10_m1().is_sign_negative() && pxfm::f_exp10m1f(-0.0).is_sign_positive());
}
