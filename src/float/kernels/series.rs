//! The Taylor series that the kernels finish with. Each is `c(0) z ± c(1) z^2 + c(2) z^3 ± ...`, with no constant term,
//! and coefficients that fall. Those of the constants below start at 1/2 or less.

use crate::float::cutoffs::{MAX_ARRAY, MAX_NARROW, SMALL_ZEROS};
use crate::float::limbs::compiled::divided;

/// The most terms that Horner's rule needs: 320 bits, at 8 bits a term.
const MAX_TERMS: usize = 40;

/// Coefficient `i` is `1 / n`, or `1 / n!` if the series is `factorial`, for `n = first + stride i`.
#[derive(Clone, Copy)]
pub struct Rule {
    pub factorial: bool,
    pub alternating: bool,
    pub first: u64,
    /// 2 if `z` is the square of the function's argument, and otherwise 1.
    pub stride: u64,
}

/// A series, and what Horner's rule needs of it.
pub struct Taylor {
    pub rule: Rule,
    /// Each is too small by less than 2 units of its last limb, wherever it is cut.
    pub coefficients: [[u64; MAX_ARRAY]; MAX_TERMS],
    /// By length, for an argument with [`SMALL_ZEROS`] leading zeros, twice as many, and four times as many.
    pub plans: [[Plan; 3]; MAX_NARROW],
}

/// `(e^z - 1) / z - 1`.
pub const EXP: &Taylor = &Taylor::new(true, false, 2, 1);
/// `1 - (1 - e^-z) / z`.
pub const EXP_OF_NEGATIVE: &Taylor = &Taylor::new(true, true, 2, 1);
/// `1 - ln(1 + z) / z`.
pub const LOG: &Taylor = &Taylor::new(false, true, 2, 1);
/// `-ln(1 - z) / z - 1`.
pub const LOG_OF_NEGATIVE: &Taylor = &Taylor::new(false, false, 2, 1);
/// `1 - sin(x) / x`, for `z = x^2`.
pub const SIN: &Taylor = &Taylor::new(true, true, 3, 2);
/// The versine, `1 - cos x`, for `z = x^2`.
pub const VERSINE: &Taylor = &Taylor::new(true, true, 2, 2);
/// `1 - atan(x) / x`, for `z = x^2`.
pub const ATAN: &Taylor = &Taylor::new(false, true, 3, 2);

/// How many limbs Horner's rule spends on each term: those from `self.0[k]` up to `self.0[k - 1]` get `k`.
#[derive(Clone, Copy)]
pub struct Plan(pub [u8; MAX_ARRAY + 1]);

impl Taylor {
    const fn new(factorial: bool, alternating: bool, first: u64, stride: u64) -> Self {
        let rule = Rule { factorial, alternating, first, stride };
        let (coefficients, plans) = ([[0; _]; _], [[Plan([0; _]); _]; _]);
        let (mut series, mut i) = (Self { rule, coefficients, plans }, 0);
        while i < MAX_TERMS {
            // A division loses under 1 unit, and at least halves the error of the coefficient before.
            let (whole, fraction) = if factorial && i > 0 { (0, series.coefficients[i - 1]) } else { (1, [0; _]) };
            series.coefficients[i] = divided(whole, fraction, rule.divisor(i));
            if i < 3 * MAX_NARROW {
                series.plans[i / 3][i % 3] = rule.plan(i / 3 + 1, SMALL_ZEROS << (i % 3), false);
            }
            i += 1;
        }
        series
    }
}

impl Rule {
    /// `1 / c(i)`, or `c(i - 1) / c(i)` for factorials.
    pub const fn divisor(self, i: usize) -> u64 {
        let n = self.first + self.stride * i as u64;
        if self.factorial && self.stride == 2 { n * (n - 1) } else { n }
    }

    /// How many terms leave a tail below `0.51 * 2^-bits`, for `z < 2^-zeros`.
    pub const fn terms(self, zeros: u64, bits: u64) -> usize {
        debug_assert!(zeros >= SMALL_ZEROS);
        // Term `count` is below 2^-(gained + divisor_bits). Once that is half of 2^-bits, the tail is below
        // 1 / (1 - z) < 1.004 such halves.
        let (mut count, mut gained) = (0, 0);
        loop {
            gained += zeros;
            let divisor_bits = self.divisor(count).ilog2() as u64;
            if gained + divisor_bits > bits {
                return count;
            }
            gained += if self.factorial { divisor_bits } else { 0 };
            count += 1;
        }
    }

    /// The plan for `len` limbs and an argument `x < 2^-zeros (1 + 2^-20)`, where `z` is `x` or its square.
    ///
    /// A sum that will be multiplied by `x` (`times_argument`) may err `2^zeros` times as much. So let `spare` be `zeros`
    /// then, and otherwise 0. In units of `2^spare` ulps, the plan causes an error below `0.83 len`:
    /// - A term that gets `k` limbs errs by `2k - 1` units of its last limb from the product, 1 from cutting `z`, and 2
    ///   from its coefficient.
    /// - Term `i` is then multiplied by `z^(i + 1)`. It does without a limb only where that makes one such unit count for
    ///   `2^-6` or less. So the terms with `k` limbs err by `(2k + 2) / 64 / (1 - z)` together.
    /// - Over all `k`, that adds up to `1.004 len (len + 3) / 64`, which is below `0.3 len` up to 16 limbs.
    /// - The tail is below 0.51, and below 0.52 with 80 factors `1 + 2^-20`.
    pub const fn plan(self, len: usize, zeros: u64, times_argument: bool) -> Plan {
        let (spare, zeros) = (if times_argument { zeros } else { 0 }, self.stride * zeros);
        let terms = self.terms(zeros, 64 * len as u64 - spare);
        assert!(terms <= MAX_TERMS);
        let (mut starts, mut limbs) = ([0; _], 0);
        while limbs < len {
            let start = (64 * (len - limbs) as u64 + 6).saturating_sub(spare).div_ceil(zeros).saturating_sub(1);
            starts[limbs] = if limbs > 0 && start < terms as u64 { start as u8 } else { terms as u8 };
            limbs += 1;
        }
        Plan(starts)
    }
}
