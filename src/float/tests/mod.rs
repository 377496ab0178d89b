//! Direct tests of the error bounds. Behind guard bits, a wrong bound would almost never change a rounded result.

mod balls;
mod kernels;
mod raw;
mod special;

use rug::integer::Order;
use rug::{Integer, Rational};

use super::ball::radius::Radius;
use super::ball::{Ball, Midpoint};

fn integer(limbs: &[u64]) -> Integer {
    Integer::from_digits(limbs, Order::Lsf)
}

/// The least and greatest number in the ball, with its radius times `slack`; or `None` if it is unknown.
fn ends<L: Midpoint>(ball: &Ball<L>, slack: f64) -> Option<[Rational; 2]> {
    let size = ball.radius.order()?;
    // Far below anything that a test can produce, a ball around zero is as good as zero.
    let ulp = (ball.order - ball.width().bits()).max(-100_000) as i32;
    // In three steps, since a long one gives only an upper bound.
    let leading = ball.radius.scale(-size / 3).scale(-size / 3).scale(2 * (size / 3) - size);
    let radius = Rational::from_f64(leading.to_f64() * slack)? << size.max(-100_000) as i32;
    let mid: Rational = Rational::from(integer(ball.mid.as_ref())) * if ball.negative { -1 } else { 1 };
    Some([(mid.clone() - &radius) << ulp, (mid + radius) << ulp])
}
