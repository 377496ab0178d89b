//! A window on the kernels, for tools that check their error bounds against an oracle.

use super::ball::radius::{Radius, SLACK};
use super::ball::{Ball, Width};
use super::kernels::{Backend, use_tables};
use super::limbs::with_limbs;
use super::value::View;
use super::{Float, MAX_PRECISION, Operation};

/// The midpoint and radius with which `limbs` limbs enclose `exp`, `expm1`, `ln`, `log1p`, `sin`, `cos`, `tan` or
/// `atan`: as in a process that is `warm`, or as in a new one.
///
/// It is `None` for another operation, for an argument that is special or has an exponent beyond 60, for no limbs
/// or more than [`MAX_PRECISION`] needs, and where the enclosure is unbounded.
///
/// Not part of the stable interface.
#[doc(hidden)]
pub fn kernel_enclosure(operation: Operation, x: &Float, limbs: usize, warm: bool) -> Option<(Float, Float)> {
    let x = x.view().filter(|x| x.order <= 61 && (1..=MAX_PRECISION as usize / 64).contains(&limbs))?;
    use_tables(warm);
    with_limbs!(limbs, L => parts(&enclose(operation, x, Width::<L>::new(limbs))?))
}

fn enclose<L: Backend>(operation: Operation, x: View<'_>, w: Width<L>) -> Option<Ball<L>> {
    let x = w.ball(x);
    Some(match operation {
        Operation::Exp => x.exp(),
        Operation::Expm1 => x.expm1(),
        Operation::Ln => x.ln(),
        Operation::Log1p => x.log1p(),
        Operation::Sin => x.sin(0),
        Operation::Cos => x.sin(1),
        Operation::Tan => x.tan(0),
        Operation::Atan => x.atan2(&w.one()),
        _ => return None,
    })
}

fn parts<L: Backend>(ball: &Ball<L>) -> Option<(Float, Float)> {
    let (size, ulp) = (ball.radius.order()?, ball.order - ball.width().bits());
    let radius = Float::from(ball.radius.scale(-size).to_f64() * SLACK).scale(size.saturating_add(ulp)).ok()?;
    Some((Float::from_scaled_limbs::<L>(ball.negative, ball.mid.as_ref(), ulp.into()).in_range().ok()?, radius))
}
