//! The polynomial of degree 6 through seven values of a function, with a bound on its error.
//!
//! A run of half-width `h` is mapped to `s` in [-1, 1]. For some `ξ` in the run, the interpolant misses the function
//! by `f⁽⁷⁾(ξ) / 7! · h⁷ · ω(s)`, where `ω` is the monic polynomial that vanishes at the nodes. Cauchy's estimate
//! bounds `|f⁽⁷⁾(ξ)| / 7!` by `V / R⁷` on a [`Disc`].

use super::analysis::Disc;
use super::screen::{Enclosures, ROUNDOFF};

/// Short binary fractions near the extrema of a Chebyshev polynomial, so that each is an exact operand.
pub(super) const NODES: [f64; 7] = [-1.0, -0.875, -0.5, 0.0, 0.5, 0.875, 1.0];

/// Above the greatest `|ω(s)|`, which is 0.0309.
const NODE_PRODUCT: f64 = 1.0 / 32.0;

/// Above the nodes' Lebesgue constant: moving each value by at most `d` moves the interpolant by at most `2.2 d`.
const LEBESGUE: f64 = 2.2;

/// The bound on the interpolant's error. The factor 2 covers every rounding in the disc's figures and in this one.
pub(super) fn remainder(disc: Disc, half_width: f64) -> f64 {
    2.0 * NODE_PRODUCT * disc.variation * (half_width / disc.radius).powi(NODES.len() as i32)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Polynomial {
    coefficients: [f64; 7],
    radius: f64,
    /// The place of `s = 0` in the run, and the step of `s` from one input to the next.
    centre: f64,
    step: f64,
}

impl Polynomial {
    /// `values` are the function's at the nodes, each within 1.01 ROUNDOFF; the run has `len` inputs.
    pub fn through(values: [f64; 7], remainder: f64, len: usize) -> Self {
        // f(s) = f(0) + s odd(s²) + s² even(s²), and each of those is a parabola through three points.
        let middle = values[3];
        let pairs = [1, 2, 3].map(|k| (NODES[3 + k], values[3 + k] - middle, values[3 - k] - middle));
        let odd = parabola(pairs.map(|(s, right, left)| (s * s, (right - left) / (2.0 * s))));
        let even = parabola(pairs.map(|(s, right, left)| (s * s, (right + left) / (2.0 * s * s))));
        let coefficients = [middle, odd[0], even[0], odd[1], even[1], odd[2], even[2]];

        // The errors of that arithmetic need no analysis: the result is compared with the values at the nodes.
        let misses = NODES.iter().zip(values).map(|(&s, value)| (horner(&coefficients, s) - value).abs());
        let residual: f64 = misses.sum();
        // In Horner's rule the constant term is rounded once and any other at most 12 times. `s` is rounded twice,
        // which changes its sixth power by 12 ROUNDOFF. The spare 8 cover terms of second order.
        let evaluation =
            ROUNDOFF * (1.01 * middle.abs() + 32.0 * coefficients[1..].iter().map(|c| c.abs()).sum::<f64>());
        // At each node the polynomial is within the residual, one evaluation's error and the value's own error (which
        // is no greater) of the function. So it is within LEBESGUE times that of the true interpolant. A value that
        // underflowed in `f64` is off by less than the least normal number.
        let radius = remainder + LEBESGUE * (residual + 2.0 * evaluation + f64::MIN_POSITIVE) + evaluation;
        let centre = (len - 1) as f64 / 2.0;
        Self { coefficients, radius, centre, step: 1.0 / centre }
    }

    /// The bound on the error of its values.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The value so many inputs from the middle of the run.
    #[inline(always)]
    pub fn at(&self, offset: f64) -> f64 {
        horner(&self.coefficients, offset * self.step)
    }

    pub fn enclose(&self, start: usize, exact: &mut Enclosures) {
        enclose(*self, start as f64 - self.centre, exact);
    }
}

vectorised! {
    fn enclose(polynomial: Polynomial, offset: f64, exact: &mut Enclosures) {
        for (place, midpoint) in exact.midpoints.iter_mut().enumerate() {
            *midpoint = polynomial.at(offset + f64::from(place as i32));
        }
        exact.radii.fill(polynomial.radius);
    }
}

#[inline(always)]
fn horner(c: &[f64; 7], s: f64) -> f64 {
    c[0] + s * (c[1] + s * (c[2] + s * (c[3] + s * (c[4] + s * (c[5] + s * c[6])))))
}

/// The coefficients of the parabola through three points, by Newton's divided differences.
fn parabola([(x0, y0), (x1, y1), (x2, y2)]: [(f64, f64); 3]) -> [f64; 3] {
    let slope = (y1 - y0) / (x1 - x0);
    let bend = ((y2 - y1) / (x2 - x1) - slope) / (x2 - x0);
    [y0 - x0 * (slope - x1 * bend), slope - (x0 + x1) * bend, bend]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constants_of_the_nodes_hold() {
        // On [-1, 1] a polynomial of degree 7 has a slope of at most 49 times its maximum (Markov), so between points
        // this close it rises by under a thousandth.
        for s in (-50_000..=50_000).map(|k| f64::from(k) / 50_000.0) {
            assert!(NODES.iter().map(|node| s - node).product::<f64>().abs() < 0.999 * NODE_PRODUCT);
            let basis = |&own: &f64| NODES.iter().filter(|&&it| it != own).map(|it| (s - it) / (own - it)).product();
            assert!(NODES.iter().map(basis).map(f64::abs).sum::<f64>() < 0.999 * LEBESGUE, "at {s}");
        }
    }
}
