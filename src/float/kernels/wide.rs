//! The kernels for any length: steps or halvings shrink the argument, and a series serves the small residual.
//!
//! Errors are in ulps, and "one product" is `mul_error` of them. An error of `e` ulps has `e 2^h ulp < 2^-20`, so a factor
//! of 1.01 covers all products of errors.
//!
//! A kernel that halves its argument `h` times works with one more limb. Undoing a halving doubles the errors so far, so
//! in the end `after_halvings` multiplies `error` by `2^h`. An error that arises with `k` halvings already undone grows by
//! only `2^(h - k)`, and is therefore recorded times `2^-k`.

use super::Estimate;
use super::rectangular::Powers;
use super::series::{ATAN, EXP, LOG, LOG_OF_NEGATIVE, Rule, SIN, Taylor, VERSINE};
use super::steps::{ANGLE_ERROR, Kind, Reduction, Step};
use crate::float::constants::{Constant, LN_2};
use crate::float::cutoffs::{ANGLE_HALVINGS, EXP_HALVINGS, LN_HALVINGS, SINE_HALVINGS, SMALL_ZEROS};
use crate::float::limbs::{Buffer, Limbs, TOP_BIT, add_word, leading_zeros, limb_at, product, raw};

impl Estimate<Buffer> {
    /// Counts the factor `2^halvings` in, and cuts off the extra limb.
    fn after_halvings(self, halvings: u32) -> Self {
        if halvings == 0 {
            return self;
        }
        let error = self.error * 0.5f64.powi(64 - halvings as i32) + 1.0;
        Self { value: Buffer::leading(&self.value, self.value.len() - 1), error }
    }

    /// Twice a value whose truth is at most 1/2 and 0.001 ulps, and whose error bound is 1 or more.
    fn doubled(mut self) -> Self {
        if self.value.top() >= TOP_BIT {
            self.value.fill(u64::MAX);
        }
        self.value.shift_left(1, 0);
        // Saturating brings the value nearer to the truth, or within 2.002 ulps of it.
        Self { value: self.value, error: 2.0 * self.error + 0.01 }
    }
}

/// `x`, with one more limb if there will be halvings.
fn with_extra_limb(x: Buffer, halvings: u32) -> Buffer {
    if halvings == 0 { x } else { Buffer::leading(&x, x.len() + 1) }
}

/// The square root of a fraction whose top limb is not zero, too small by less than 1 ulp.
fn sqrt(x: &Buffer) -> Buffer {
    let mut root = Buffer::dirty(x.len());
    raw::sqrt(&mut root, &Buffer::leading(x, 2 * x.len()));
    root
}

/// `y / x` for a larger `x` whose top limb is not zero, too small by less than 1 ulp.
fn ratio(mut y: Buffer, mut x: Buffer) -> Buffer {
    let zeros = x.top().leading_zeros();
    x.shift_left(zeros, 0);
    y.shift_left(zeros, 0);
    y.div(&x, 0).0
}

/// `t (1 ± series)`, given the `powers` of `t^2`. They may have as many bits to spare as `t` has zeros.
fn corrected(series: &Taylor, mut t: Buffer, powers: &Powers) -> Estimate<Buffer> {
    let sum = powers.sum(series.rule);
    let correction = t.mul(&sum.value);
    let _ = if series.rule.alternating { t.sub(&correction) } else { t.add(&correction) };
    // The factor t turns the sum's units into ulps. Then the product; and the square, times t < 2^-8.
    Estimate { error: sum.error + t.mul_error() + 0.01 * t.mul_error(), value: t }
}

/// `e^t - 1`, `ln(1 + t)`, `-ln(1 - t)`, `sin t` or `atan t`, by its series, for a residual `t` below 2^-8. A
/// [`Reduction`] leaves that: either its steps clear more than 8 bits, or its halvings do.
fn of_residual(series: &Taylor, t: Buffer) -> Estimate<Buffer> {
    if series.rule.stride == 1 {
        // t (1 ± series) is itself such a series, with one more term in front. That saves the product by t.
        let whole = Rule { first: 1, ..series.rule };
        return Powers::new(&t, whole, 1, 0).sum(whole);
    }
    let powers = Powers::new(&t.mul(&t), series.rule, 1, leading_zeros(&t));
    corrected(series, t, &powers)
}

/// Takes the angles of steps off `r`, and returns the steps. An angle is at most its step, which is at most `r`.
fn take_steps(r: &mut Buffer, reduction: Reduction) -> Vec<Step> {
    let mut steps = Vec::with_capacity(r.len().min(160));
    while let Some((step, angle)) = reduction.next(r, r.len(), step_angle) {
        let borrow = r.sub(&angle);
        debug_assert!(!borrow);
        steps.push(step);
    }
    steps
}

/// Multiplies `x + iy` by `1 + iu`, or by `1 - iu` to go `back`. Each part errs by one product, and so the point by
/// under 1.5.
fn rotate(x: &mut Buffer, y: &mut Buffer, step: &Step, back: bool, scratch: &mut Buffer) {
    scratch.copy_from_slice(x);
    step.apply(x, y, !back);
    step.apply(y, scratch, back);
}

/// `e^r / 2`, for `r` up to ln 2.
///
/// Write `r / 2^h = ln(1 + u(0)) + ln(1 + u(1)) + ... + t`. Then `e^r` is `e^t` times all `1 + u`, squared `h` times.
pub fn half_exp(r: Buffer, reduction: Reduction) -> Estimate<Buffer> {
    let halvings = reduction.halvings(r.len(), || leading_zeros(&r), EXP_HALVINGS);
    let mut r = with_extra_limb(r, halvings);
    r.shift_right(halvings, 0); // exact, in the extra limb
    let steps = take_steps(&mut r, reduction);
    // `error` is the relative error of the power. One in the exponent t is such an error, and so is one in e^t - 1.
    let Estimate { value: mut power, mut error } = of_residual(EXP, r);
    error += steps.len() as f64 * ANGLE_ERROR;
    // From here on `power` holds a quarter of the power, from 1/4 to 1/2. So 1 ulp is a relative error of at most 4.
    power.shift_right(2, 1);
    error += 4.0; // the bits that are shifted out
    let mut previous = Buffer::dirty(power.len());
    for step in &steps {
        previous.copy_from_slice(&power);
        step.apply(&mut power, &previous, false);
        error += 4.0 * power.mul_error(); // the product by u
    }
    for _ in 0..halvings {
        power = power.mul(&power);
        power.shift_left(2, 0);
    }
    // A square is at least 1/16, so its relative error is 16 products. The squarings count 1/2, 1/4, ...: under 1 in all.
    error += 16.0 * power.mul_error();
    // Steps only add, and a truncated square keeps its leading bit. So `power` stays at least 1/4, and its double has
    // its top bit set.
    Estimate { value: power, error: 1.01 * error / 2.0 }.after_halvings(halvings).doubled()
}

/// `-ln m`, for `m` from 1/2 up to 1.
///
/// Take `h` square roots of `m`, and multiply it by factors `1 + u` until it is `1 - t`, just below 1. Then `-ln m` is
/// `2^h` times the sum of all `ln(1 + u)` and of `-ln(1 - t)`.
pub fn minus_ln(m: Buffer, reduction: Reduction) -> Estimate<Buffer> {
    debug_assert!(m.top() >= TOP_BIT);
    // The roots leave t <= -ln(m) / 2^h, and -ln m <= 1.39 (1 - m). So one zero fewer than 1 - m has is safe,
    // with room for rounding errors.
    let halvings = reduction.halvings(m.len(), || leading_zeros(&m.clone().complemented()) - 1, LN_HALVINGS);
    // `error` is that of the logarithm, which a relative error of its argument adds to. A root is at least 0.7, so it has
    // a relative error below 1.5 ulps. Each later root halves that, which makes under 3 in all.
    let mut m = (0..halvings).fold(with_extra_limb(m, halvings), |m, _| sqrt(&m));
    let (len, mut error) = (m.len(), 3.0);
    // t is 1 ulp below 1 - m. A step has u <= t, so m (1 + u) stays below 1.
    let (mut sum, mut t) = (Buffer::zeroed(len), m.clone().complemented());
    while let Some((step, angle)) = reduction.next(&t, len, step_angle) {
        sum.add(&angle);
        error += ANGLE_ERROR;
        t.copy_from_slice(&m);
        step.apply(&mut m, &t, false);
        error += 2.0 * m.mul_error(); // the product by u, relative to m >= 1/2
        t.iter_mut().zip(m.iter()).for_each(|(distance, limb)| *distance = !limb);
    }
    let residual = of_residual(LOG_OF_NEGATIVE, t);
    error += 1.0; // the ulp by which t is low
    sum.add(&residual.value);
    sum.shift_left(halvings, 0); // the result is below 0.7, so no bit is lost
    Estimate { value: sum, error: 1.01 * (error + residual.error) }.after_halvings(halvings)
}

/// `sin 2h`, for `h` up to pi/4.
pub fn sin_twice(h: Buffer, reduction: Reduction) -> Estimate<Buffer> {
    if reduction.takes_steps() { half_sine_by_steps(h, reduction) } else { half_sine_by_tripling(h, reduction) }
        .doubled()
}

/// For any point `(x, y)` in the direction `h`, `sin 2h = 1 - (x - y)^2 / (x^2 + y^2)`. Squares cost less than products.
fn half_sine_by_steps(h: Buffer, reduction: Reduction) -> Estimate<Buffer> {
    let [Estimate { value: mut x, error }, Estimate { value: y, .. }] = direction(h, reduction);
    // The point errs by sqrt 2 times as much as a part. It is at least 1/2 from the origin, so its direction errs by twice
    // that. The slope of half the sine in h is at most 1.
    let mut error = 2.83 * error;
    let mut norm = x.mul(&x);
    norm.add(&y.mul(&y));
    if x.sub(&y) {
        x.negate();
    }
    let mut dividend = norm.clone();
    if dividend.sub(&x.mul(&x)) {
        dividend.fill(0);
    }
    error += 6.0 * norm.mul_error(); // three squares, over a norm of at least 1/4, and halved
    dividend.shift_right(1, 0);
    error += 2.0 + 1.0; // the half ulp that is shifted out, over the norm; the quotient
    Estimate { value: ratio(dividend, norm), error: 1.01 * error }
}

/// If `s` is half of a sine, then `3s - 16s^3` is half of the sine of three times the angle. That needs no cosine.
fn half_sine_by_tripling(h: Buffer, reduction: Reduction) -> Estimate<Buffer> {
    let halvings = reduction.halvings(h.len(), || leading_zeros(&h), SINE_HALVINGS) + 1;
    // 41/64 is a little above log3(2), so 3^triplings is from 2^halvings to four times that.
    let triplings = (41 * halvings).div_ceil(64);
    let mut angle = with_extra_limb(h, halvings);
    angle.div_word(3u64.pow(triplings));
    angle.shift_left(1, 0);
    let Estimate { value: mut sine, mut error } = of_residual(SIN, angle);
    sine.shift_right(1, 0);
    error += 1.0 + 0.5; // the quotient, doubled and halved; the bit that is shifted out
    for _ in 0..triplings {
        let cube = sine.mul(&sine).mul(&sine);
        sine.mul_word(3, 0);
        product::add_multiple(&mut sine, &cube, 16, true);
    }
    // Before each tripling s <= 1/4, so its slope is at most 3, and a cube errs by 1.25 products, which 16 makes 20.
    // The triplings count 1/3, 1/9, ...: under 1/2 in all.
    error += 10.0 * sine.mul_error();
    Estimate { value: sine, error: 1.01 * 4.0 * error }.after_halvings(halvings)
}

/// A point in the direction `r`, up to pi/4. It is 1/2 from the origin if the reduction takes no steps, and otherwise
/// from 1/2 to 2/3.
///
/// Write `r / 2^h = atan u(0) + atan u(1) + ... + t`. Then the point is `e^(it)` times all `1 + iu`, squared `h` times.
pub fn direction(r: Buffer, reduction: Reduction) -> [Estimate<Buffer>; 2] {
    let halvings = reduction.halvings(r.len(), || leading_zeros(&r), ANGLE_HALVINGS);
    let mut r = with_extra_limb(r, halvings);
    r.shift_right(halvings, 0); // exact, in the extra limb
    let steps = take_steps(&mut r, reduction);
    let powers = Powers::new(&r.mul(&r), VERSINE.rule, 2, 0);
    let (versine, sine) = (powers.sum(VERSINE.rule), corrected(SIN, r, &powers));
    let (mut x, mut y) = (versine.value, sine.value);
    x.shift_right(1, 0);
    x.sub_from(&[TOP_BIT], false);
    y.shift_right(1, 0);
    // `error` is the distance from the true point, which bounds the error of each part.
    // Halved: the two series, the square in the versine, and the steps' angles. Then the two bits that are shifted out.
    let mut error = (versine.error + sine.error + x.mul_error() + steps.len() as f64 * ANGLE_ERROR) / 2.0 + 1.0;
    let mut scratch = Buffer::dirty(x.len());
    for step in &steps {
        rotate(&mut x, &mut y, step, false, &mut scratch);
        error += 1.5 * x.mul_error();
    }
    // The steps stretch the point, and its errors, by the product of all sqrt(1 + u^2). With u(0) < 0.79 that is below
    // 1.3. Steps that follow halvings are below 2^-ANGLE_HALVINGS, and stretch nothing to speak of.
    error *= 1.3;
    for _ in 0..halvings {
        // 2 (x + iy)^2, which is 1/2 from the origin again.
        let (mut sum, mut difference) = (x.clone(), x.clone());
        sum.add(&y);
        difference.sub(&y);
        (x, y) = (sum.mul(&difference), x.mul(&y));
        x.shift_left(1, 0);
        y.shift_left(2, 0);
    }
    error += 4.5 * x.mul_error(); // 2 products in x and 4 in y; the squarings count 1/2, 1/4, ...
    let finished = |value| Estimate { value, error: 1.01 * error }.after_halvings(halvings);
    [finished(x), finished(y)]
}

/// `atan(y / x)`, for `y <= x` and `x >= 1/2`.
///
/// Halve the angle `h` times, and multiply `x + iy` by factors `1 - iu` until `t = y / x` is small. Then the angle is
/// `2^h` times the sum of all `atan u` and of `atan t`.
pub fn angle(x: Buffer, y: Buffer, reduction: Reduction) -> Estimate<Buffer> {
    debug_assert!(x.top() >= TOP_BIT && y.top() <= x.top());
    // y / x <= 2y, and halving an angle more than halves its tangent.
    let halvings = reduction.halvings(x.len(), || leading_zeros(&y).saturating_sub(1), ANGLE_HALVINGS);
    let (mut x, mut y) = (with_extra_limb(x, halvings), with_extra_limb(y, halvings));
    // This leaves x room to grow. It stays above 1/4, so moving the point by d moves the angle by at most 4d.
    x.shift_right(1, 0);
    y.shift_right(1, 0);
    let mut error = 4.0; // the two bits that are shifted out
    for _ in 0..halvings {
        // The mean of the point, and of one as far out on the axis, has half the angle.
        let mut norm = x.mul(&x);
        norm.add(&y.mul(&y));
        let carry = x.add(&sqrt(&norm));
        x.shift_right(1, carry.into());
        y.shift_right(1, 0);
    }
    // The norm errs by 2 products, and its root, at least 1/4, by 4 and 1 ulp. The mean halves that, and cuts 2 bits.
    // The halvings count 1, 1/2, ... from the last one back: under 2 in all.
    error += 2.0 * 4.0 * (2.0 * x.mul_error() + 1.5);
    let len = x.len();
    let (mut sum, mut scratch) = (Buffer::zeroed(len), Buffer::dirty(len));
    // u <= y / x keeps y from going negative. The point starts within sqrt(1/2) of the origin. A first step of 1 - d
    // takes it to within 1 - d/2 + d^2/4, and the later ones, which are below d, stretch it too little to pass 1.
    while let Some((step, angle)) = reduction.next(&ratio_from_below(&y, &x, reduction), len, step_angle) {
        sum.add(&angle);
        rotate(&mut x, &mut y, &step, true, &mut scratch);
        debug_assert!(x.top() > TOP_BIT / 2 - 2 && y.top() <= x.top());
        error += ANGLE_ERROR + 4.0 * 1.5 * x.mul_error();
    }
    let residual = of_residual(ATAN, ratio(y, x));
    error += 1.0 + residual.error; // the quotient; the series
    sum.add(&residual.value);
    sum.shift_left(halvings, 0); // the result is below 0.8, so no bit is lost
    Estimate { value: sum, error: 1.01 * error }.after_halvings(halvings)
}

/// The leading limbs of a fraction that is at most `y / x`: as many as the next step reads, and one more.
fn ratio_from_below(y: &Buffer, x: &Buffer, reduction: Reduction) -> Buffer {
    // With x at least 1/4, the ratio has at most 2 leading zeros fewer than y.
    let zeros = leading_zeros(y);
    let read = reduction.limbs_read(zeros).max(reduction.limbs_read(zeros.saturating_sub(2)));
    if read == 0 {
        return Buffer::zeroed(1);
    }
    let (len, depth) = (read + 1, zeros as usize / 64);
    if read <= depth + 1 {
        // Only the first two limbs that are not zero count.
        let mut leading = [limb_at(y, depth + 1), limb_at(y, depth), 0];
        leading.div_word(x.top() + 1);
        let mut ratio = Buffer::zeroed(depth + 1);
        ratio.iter_mut().zip(leading).for_each(|(limb, known)| *limb = known);
        return ratio;
    }
    let mut divisor = Buffer::leading(x, len.saturating_sub(depth + 1).max(1));
    add_word(&mut divisor, 1);
    ratio(Buffer::leading(y, len), divisor)
}

/// `ln(1 + u)` or `atan u`, for a table, by the route that uses none. The lowest limb of `u` is zero, so halving it is
/// exact. The result is not above `u`: the true value is below it by about `u^3 / 3` or more, far more than the error.
pub fn step_angle(kind: Kind, mut u: Buffer) -> Estimate<Buffer> {
    let len = u.len();
    let reduction = Reduction::cold(kind, len);
    match (kind, leading_zeros(&u) >= SMALL_ZEROS) {
        (Kind::Log, true) => of_residual(LOG, u),
        (Kind::Atan, true) => of_residual(ATAN, u),
        (Kind::Log, false) => {
            // ln 2 + ln((1 + u) / 2)
            u.shift_right(1, 1);
            let Estimate { mut value, error } = minus_ln(u, reduction);
            value.sub_from(LN_2.limbs(len), false);
            Estimate { value, error: error + Constant::ERROR }
        }
        (Kind::Atan, false) => {
            u.shift_right(1, 0);
            angle(Buffer::leading(&[TOP_BIT], len), u, reduction)
        }
    }
}
