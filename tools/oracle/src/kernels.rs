//! The kernels' error bounds, checked directly. Behind guard bits a wrong bound almost never changes a rounded result.

use lastbit::Operation::{self, *};
use lastbit::Round;
use rug::Float;

use crate::generate::{self, Draw, Family, Request};
use crate::truth::truncated;
use crate::{Target, Value, mpfr};

/// The operations whose enclosure the engine shows.
pub const OPERATIONS: [Operation; 8] = [Exp, Expm1, Ln, Log1p, Sin, Cos, Tan, Atan];

const FAMILIES: [Family; 7] = {
    use Family::*;
    [Ordinary, Ordinary, Ordinary, Tiny, Huge, Wide, ZerosAndPoles]
};

/// What the enclosures of one operation at one length were like.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// Enclosures checked.
    pub enclosures: u64,
    /// The largest error, as a share of its radius.
    pub worst_error: f64,
    /// The most bits of the limbs that a radius covered.
    pub most_bits_lost: i64,
    /// A description of each enclosure that missed the true value or was too wide.
    pub faults: Vec<String>,
}

/// Checks the enclosures of `count` arguments at a length of `limbs`, with tables and without by turns.
pub fn check(operation: Operation, limbs: u32, count: u64, seed: u64) -> Findings {
    let bits = 64 * limbs;
    let allowed_loss = 24 + 2 * i64::from(limbs.ilog2());
    let targets = generate::only([bits, bits - 11, 12].map(Target::Unbounded));
    let request = Request { operation, round: Round::Up, targets: &targets };
    let families: Vec<_> = FAMILIES.into_iter().filter(|family| family.applies(operation, &targets)).collect();
    let (mut draw, mut findings) = (Draw::new(seed, &format!("{operation} {limbs}")), Findings::default());
    for index in 0..count {
        let family = draw.pick(&families);
        let operands = generate::next(family, &mut draw, &request).operands;
        let (x, (truth, _)) = (Value::from(&operands[0]), truncated(operation, &operands, 0, bits + 192));
        if mpfr::exponent(&truth).is_none_or(|exponent| exponent.abs() > 1 << 61) {
            continue;
        }
        let mut fault = |what: &str| findings.faults.push(format!("{operation} {x} in {limbs} limbs: {what}"));
        let Some(ball) = lastbit::kernel_enclosure(operation, &x.to_engine(), limbs as usize, index % 2 == 0) else {
            // Next to a pole the limbs may really be too few.
            if family == Family::Ordinary && truth.as_abs().to_f64() < 1e6 {
                fault("no enclosure");
            }
            continue;
        };
        let [middle, radius] = [ball.0, ball.1].map(|part| Value::from(&part).to_mpfr().expect("inside MPFR's range"));
        // The truth is truncated 192 bits below the limbs, which is nothing beside a radius.
        let error = Float::with_val(64, &truth - &middle).abs();
        if error > radius {
            fault("the true value is outside");
        }
        // Errors are absolute below 1. Those of tan grow with its derivative, and a wide argument brings its own.
        let scale = mpfr::exponent(&truth).unwrap_or(0).max(0) * if operation == Tan { 2 } else { 1 };
        let lost = mpfr::exponent(&radius).map_or(0, |exponent| exponent + 1 + i64::from(bits) - scale);
        if mpfr::width(&operands[0]) <= bits {
            if lost > allowed_loss {
                fault(&format!("the radius covers {lost} bits"));
            }
            findings.most_bits_lost = findings.most_bits_lost.max(lost);
        }
        findings.enclosures += 1;
        findings.worst_error = findings.worst_error.max((error / radius).to_f64());
    }
    findings
}
