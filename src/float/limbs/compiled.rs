//! Fixed-point arithmetic for the compiler, which cannot call the methods of a trait. It fills constants and coefficients.

/// The top half of the product, too small by less than `2N - 1` ulps.
///
/// It leaves out the low halves of the N partial products that straddle the last limb (under 1 ulp each), and the
/// partial products below them (under N - 1 ulps together).
#[inline(always)]
pub const fn short_product<const N: usize>(x: &[u64; N], y: &[u64; N]) -> [u64; N] {
    let mut product = [0; N];
    // The rows are written out, since the optimiser stops unrolling them at 7 limbs.
    macro_rules! rows {
        ($($i:literal)*) => {$(
            if const { $i < N } {
                add_row(&mut product, x, y, $i);
            }
        )*};
    }
    const { assert!(N <= 16) };
    rows!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    product
}

#[inline(always)]
const fn add_row<const N: usize>(product: &mut [u64; N], x: &[u64; N], y: &[u64; N], i: usize) {
    let (mut sum, mut k) = (x[i] as u128 * y[N - 1 - i] as u128, 0);
    while k < i {
        sum = x[i] as u128 * y[N + k - i] as u128 + product[k] as u128 + (sum >> 64);
        (product[k], k) = (sum as u64, k + 1);
    }
    product[i] = (sum >> 64) as u64;
}

/// `x + y` or `x - y`, modulo 1.
pub const fn sum<const N: usize>(mut x: [u64; N], y: &[u64; N], subtract: bool) -> [u64; N] {
    let (mut carry, mut place) = (0, 0);
    while place < N {
        carry += x[place] as i128 + if subtract { -(y[place] as i128) } else { y[place] as i128 };
        (x[place], carry, place) = (carry as u64, carry >> 64, place + 1);
    }
    x
}

/// `(whole + fraction) / divisor`, truncated. The quotient must be below 1.
pub const fn divided<const N: usize>(whole: u64, mut fraction: [u64; N], divisor: u64) -> [u64; N] {
    let (mut remainder, mut place) = (whole as u128, N);
    while place > 0 {
        place -= 1;
        let part = remainder << 64 | fraction[place] as u128;
        (fraction[place], remainder) = ((part / divisor as u128) as u64, part % divisor as u128);
    }
    fraction
}

/// `1 / 2x` for an `x` well above 1/2, as half of the product of all `1 + (1 - x)^(2^k)`.
///
/// It at most doubles the error of `x`, and each factor adds under `16 N` ulps.
pub const fn half_reciprocal<const N: usize>(x: [u64; N]) -> [u64; N] {
    let (mut result, mut power, mut zeros) = (divided(1, [0; N], 2), sum([0; N], &x, true), 1);
    while zeros < 64 * N {
        result = sum(result, &short_product(&result, &power), false);
        (power, zeros) = (short_product(&power, &power), 2 * zeros);
    }
    result
}

/// `weight` times `atan(1 / bottom)` if the series is `alternating`, and times `atanh(1 / bottom)` if not, for a weight
/// below a `bottom` of at least 3. Each term errs by under 3 ulps, as do all those left out together.
pub const fn inverse_tangent<const N: usize>(weight: u64, bottom: u64, alternating: bool) -> [u64; N] {
    let (mut total, mut power, mut n) = ([0; N], divided(weight, [0; N], bottom), 1);
    while (n - 1) * bottom.ilog2() as u64 <= 64 * N as u64 {
        total = sum(total, &divided(0, power, n), alternating && n % 4 == 3);
        (power, n) = (divided(0, power, bottom * bottom), n + 2);
    }
    total
}
