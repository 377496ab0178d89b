//! Circular and Bessel functions of large operands, by the addition formulas.
//!
//! The inputs of a run are `x + k step`. The engine gives the sine and cosine of `x` once for many inputs, and those of
//! `k step` once for a binade. No polynomial would do: from 2^26 on, a step is more than a period.

use std::f64::consts::FRAC_1_PI;
use std::sync::OnceLock;

use super::model::{Run, reference};
use super::screen::{BLOCK, Enclosures, ROUNDOFF};
use crate::float::{Operation, Round};

/// The inputs that share one `x`.
const STRIDE: usize = 8 * BLOCK;

/// The error of a sine or cosine. Each factor of `S c + C s` is within 1.01 ROUNDOFF, and the products and the sum are
/// rounded: 4.02 ROUNDOFF times `|S c| + |C s|`, which is at most 1 by Cauchy and Schwarz.
const ERROR: f64 = 4.1 * ROUNDOFF;

/// From here on, three terms of each of Hankel's series leave under 2^-60.
pub(super) const LEAST_BESSEL: f64 = 1024.0;

/// A function, in terms of the sine and the cosine of its operand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wave {
    Sin,
    Cos,
    Tan,
    Cot,
    Sec,
    Csc,
    Bessel { order: u8, second_kind: bool },
}

/// The sine and the cosine, of radians or of half turns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit(pub [Operation; 2]);

impl Unit {
    pub const RADIAN: Self = Self([Operation::Sin, Operation::Cos]);
    pub const HALF_TURN: Self = Self([Operation::Sinpi, Operation::Cospi]);

    fn sin_cos(self, x: f64) -> [f64; 2] {
        self.0.map(|operation| reference(operation, x).to_f64(Round::NearestEven))
    }
}

/// The sines and cosines of the first multiples of a step, block by block as they are needed.
#[derive(Default)]
pub(super) struct Steps([OnceLock<(Vec<f64>, Vec<f64>)>; STRIDE / BLOCK]);

pub(super) struct Rotation<'a> {
    pub wave: Wave,
    pub unit: Unit,
    pub run: Run,
    /// For the magnitude of the run's step.
    pub steps: &'a Steps,
    /// The sine and cosine of the magnitude at which the current stride starts.
    pub base: [f64; 2],
}

impl Rotation<'_> {
    /// Blocks must be asked for in their order.
    pub fn enclose(&mut self, start: usize, exact: &mut Enclosures) {
        let (x, step) = (self.run.at(start).abs(), self.run.step().abs());
        let within = start % STRIDE;
        if within == 0 {
            self.base = self.unit.sin_cos(x);
        }
        let odd = match self.wave {
            Wave::Sin | Wave::Tan | Wave::Cot | Wave::Csc => true,
            Wave::Cos | Wave::Sec => false,
            Wave::Bessel { order, .. } => order == 1,
        };
        let sign = if odd { self.run.first.signum() } else { 1.0 };
        let multiples = || (within..within + BLOCK).map(|k| self.unit.sin_cos(k as f64 * step).into()).unzip();
        let (sines, cosines) = self.steps.0[within / BLOCK].get_or_init(multiples);
        enclose(self.wave, Block { base: self.base, sines, cosines, sign, x, step }, exact);
    }
}

#[derive(Clone, Copy)]
struct Block<'a> {
    base: [f64; 2],
    sines: &'a [f64],
    cosines: &'a [f64],
    sign: f64,
    /// The magnitudes of the first operand and of the step.
    x: f64,
    step: f64,
}

impl Block<'_> {
    /// `value` takes an operand's magnitude with its sine and cosine to a midpoint and a radius.
    #[inline(always)]
    fn fill(self, exact: &mut Enclosures, value: impl Fn(f64, f64, f64) -> (f64, f64)) {
        let ([sin, cos], sines, cosines) = (self.base, &self.sines[..BLOCK], &self.cosines[..BLOCK]);
        for k in 0..BLOCK {
            let x = self.x + f64::from(k as i32) * self.step;
            let (midpoint, radius) = value(x, sin * cosines[k] + cos * sines[k], cos * cosines[k] - sin * sines[k]);
            (exact.midpoints[k], exact.radii[k]) = (self.sign * midpoint, radius);
        }
    }
}

vectorised! {
    fn enclose(wave: Wave, block: Block<'_>, exact: &mut Enclosures) {
        match wave {
            Wave::Sin => block.fill(exact, |_, sin, _| (sin, ERROR)),
            Wave::Cos => block.fill(exact, |_, _, cos| (cos, ERROR)),
            Wave::Tan => block.fill(exact, |_, sin, cos| quotient(sin, cos)),
            Wave::Cot => block.fill(exact, |_, sin, cos| quotient(cos, sin)),
            Wave::Sec => block.fill(exact, |_, _, cos| quotient(1.0, cos)),
            Wave::Csc => block.fill(exact, |_, sin, _| quotient(1.0, sin)),
            Wave::Bessel { order, second_kind } => {
                let hankel = Hankel::new(order, second_kind);
                block.fill(exact, |x, sin, cos| hankel.at(x, sin, cos));
            }
        }
    }
}

/// `n / d`, where each is within ERROR and at most 1.
///
/// If `|d| >= 2 ERROR`, the quotient is off by at most `ERROR (1 + |n / d|) / (|d| - ERROR) <= 4 ERROR / d²`, and its
/// two roundings add under `ERROR / d²`. For a smaller `d`, that radius is above `1 / |d|`, and so settles nothing.
#[inline(always)]
fn quotient(numerator: f64, denominator: f64) -> (f64, f64) {
    let inverse = 1.0 / denominator;
    (numerator * inverse, 5.0 * ERROR * inverse * inverse)
}

/// Hankel's expansion (DLMF 10.17.3 and 10.17.4): `sqrt(2 / πx) (P cos χ - Q sin χ)`, where `χ` is `x - π/4`, less a
/// quarter turn for the order and one for the kind.
#[derive(Clone, Copy)]
struct Hankel {
    /// The coefficients `a_k` of DLMF 10.17.1.
    a: [f64; 6],
    /// `√2 cos χ` is `phase[0] cos x + phase[1] sin x`.
    phase: [f64; 2],
}

impl Hankel {
    fn new(order: u8, second_kind: bool) -> Self {
        let mut a = [1.0; 6];
        for k in 1..a.len() {
            a[k] = a[k - 1] * (f64::from(4 * order * order) - ((2 * k - 1) as f64).powi(2)) / (8 * k) as f64;
        }
        Self { a, phase: [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]][usize::from(order) + usize::from(second_kind)] }
    }

    /// Errors are in ROUNDOFF, relative to the amplitude. Each series is off by less than its first omitted term
    /// (DLMF 10.17(iii)), which is under `0.68 / x⁶ < 2^-60`.
    #[inline(always)]
    fn at(&self, x: f64, sin: f64, cos: f64) -> (f64, f64) {
        let (a, [along, across], inverse) = (&self.a, self.phase, 1.0 / x);
        let square = inverse * inverse;
        // P is within 2^-22 of 1, and off by 1.1. Q is under 2^-11, so its error and its product's are under 0.1.
        let p = 1.0 - square * (a[2] - square * a[4]);
        let q = inverse * (a[1] - square * (a[3] - square * a[5]));
        // Each is at most √2, and off by 2 · 4.1 + 1.5.
        let (cos, sin) = (along * cos + across * sin, along * sin - across * cos);
        // The amplitude is off by 2.5 of itself. With P, two products and the difference: 9.8 + √2 · 6.6 < 20.
        let amplitude = (inverse * FRAC_1_PI).sqrt();
        (amplitude * (p * cos - q * sin), amplitude * (20.0 * ROUNDOFF))
    }
}
