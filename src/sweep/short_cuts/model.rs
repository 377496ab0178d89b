//! Picks the cheapest proved description of a function's exact values over a run.

use super::analysis::{Family, SMALL, Tangent, tangent, to_gamma_pole};
use super::polynomial::{NODES, Polynomial, remainder};
use super::rotation::{LEAST_BESSEL, Rotation, Steps, Unit, Wave};
use super::screen::{Enclosures, STAND_IN_ERROR};
use crate::float::{Context, Float, Format, Operation, Round};
use crate::sweep::function::FunctionId;

/// A shorter run costs less in the engine than its model would.
const SHORTEST_RUN: usize = 16;

/// The longest period that is judged by the engine once for each batch. Longer ones have few exact values.
const LONGEST_PERIOD: f64 = 1024.0;

/// The remainder that a polynomial may have, in ulps of the run's greatest value. Roundoff adds about as much.
const REMAINDER: f64 = power_of_two(-27);

/// Two values that agree when rounded to odd at this precision are within [`STAND_IN_ERROR`], in binary32.
const FLAT_PRECISION: u32 = 47;

pub(super) const fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// Equally spaced operands of one sign, by increasing magnitude.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub first: f64,
    pub last: f64,
    pub len: usize,
}

impl Run {
    pub fn magnitudes(self) -> (f64, f64) {
        (self.first.abs(), self.last.abs())
    }

    /// It is a power of two, so this and [`Self::at`] are exact.
    pub fn step(self) -> f64 {
        (self.last - self.first) / (self.len - 1) as f64
    }

    pub fn at(self, place: usize) -> f64 {
        self.first + place as f64 * self.step()
    }
}

pub(super) enum Model<'a> {
    /// The engine must judge each result.
    Unknown,
    /// The run is too long for one model.
    Halves,
    /// The exact values repeat after so many inputs.
    Repeats(usize),
    /// The exact values have one sign, and overflow in every rounding.
    Overflows,
    Enclosed(Values<'a>),
}

pub(super) enum Values<'a> {
    /// One stand-in serves for all.
    Flat(f64),
    Tangent(Tangent, Run),
    Polynomial(Polynomial),
    Rotation(Rotation<'a>),
}

impl Values<'_> {
    /// Encloses the block that starts at this place. Blocks must be asked for in their order.
    pub fn enclose(&mut self, start: usize, exact: &mut Enclosures) {
        match self {
            Self::Flat(value) if start == 0 => {
                exact.midpoints.fill(*value);
                exact.radii.fill(0.0);
            }
            Self::Flat(_) => {}
            Self::Tangent(tangent, run) => along_tangent(*tangent, run.at(start), run.step(), exact),
            Self::Polynomial(polynomial) => polynomial.enclose(start, exact),
            Self::Rotation(rotation) => rotation.enclose(start, exact),
        }
    }
}

vectorised! {
    /// Stand-ins for `slope · x · (1 + d)`, where `0 < |d| < 2^-32`. `slope · x` has at most the format's bits, so no
    /// boundary of a rounding lies between it and any such number. `d` is raised to 2^-49 to keep its side in `f64`,
    /// which with the omitted terms and two roundings moves the value by under 2^-48 of itself.
    fn along_tangent(tangent: Tangent, first: f64, step: f64, exact: &mut Enclosures) {
        for (place, midpoint) in exact.midpoints.iter_mut().enumerate() {
            let x = first + f64::from(place as i32) * step;
            let d = tangent.bend * x * if tangent.power == 2 { x } else { 1.0 };
            let d = if d.abs() < power_of_two(-49) { power_of_two(-49).copysign(d) } else { d };
            *midpoint = tangent.slope * x * (1.0 + d);
        }
        exact.radii.fill(0.0);
    }
}

/// A function's value, rounded to odd at 60 bits; NaN if the engine refuses. As an `f64` it is within 1.01 ROUNDOFF.
pub(super) fn reference(operation: Operation, x: f64) -> Float {
    let value = Context::unbounded(60, Round::Odd).and_then(|context| context.apply(operation, &[x.into()], 0));
    value.map_or(Float::NAN, |rounded| rounded.value)
}

pub(super) struct Modeller {
    operation: Operation,
    format: Format,
    family: Family,
    /// For each step, by its exponent above that of the least subnormal number.
    steps: Vec<Steps>,
}

impl Modeller {
    pub fn new(function: FunctionId) -> Option<Self> {
        let (operation, format) = (function.operation(), function.format());
        let steps = (format.min_exponent()..=format.max_exponent()).map(|_| Steps::default()).collect();
        Some(Self { operation, format, family: Family::of(operation)?, steps })
    }

    pub fn model(&self, run: Run) -> Model<'_> {
        if run.first.is_nan() {
            // So are the operands of greater magnitude.
            return Model::Repeats(1);
        }
        if run.len < SHORTEST_RUN {
            return Model::Unknown;
        }
        if run.first == 0.0 || !run.first.is_finite() || !run.last.is_finite() {
            return Model::Halves;
        }
        self.by_formula(run).unwrap_or_else(|| self.by_values(run))
    }

    /// The models that need no value at the run's ends.
    fn by_formula(&self, run: Run) -> Option<Model<'_>> {
        let ((a, b), step) = (run.magnitudes(), run.step().abs());
        if let Some(tangent) = tangent(self.operation).filter(|it| b.powi(it.power) <= power_of_two(-32)) {
            return Some(Model::Enclosed(Values::Tangent(tangent, run)));
        }
        let rotation = |wave, unit| {
            let steps = &self.steps[((step.to_bits() >> 52) as i64 - 1023 - self.format.least_exponent()) as usize];
            Model::Enclosed(Values::Rotation(Rotation { wave, unit, run, steps, base: [0.0; 2] }))
        };
        Some(match self.family {
            Family::Circular(_, unit) if unit.0 == Unit::HALF_TURN.0 && 2.0 / step <= LONGEST_PERIOD => {
                Model::Repeats((2.0 / step).max(1.0) as usize)
            }
            Family::Circular(wave, unit) if a >= SMALL => rotation(wave, unit),
            Family::Bessel { order, second_kind } if a >= LEAST_BESSEL && !(second_kind && run.first < 0.0) => {
                rotation(Wave::Bessel { order, second_kind }, Unit::RADIAN)
            }
            family if family.has_negative_poles() && to_gamma_pole(run) == 0.0 => match 1.0 / step {
                ..=1.0 => Model::Repeats(1),
                between_poles if between_poles <= SHORTEST_RUN as f64 => Model::Unknown,
                _ => Model::Halves,
            },
            _ => return None,
        })
    }

    fn by_values(&self, run: Run) -> Model<'_> {
        let [first, last] = [run.first, run.last].map(|x| reference(self.operation, x));
        if first.is_nan() && last.is_nan() && !self.family.has_negative_poles() && self.is_invalid(run) {
            return Model::Repeats(1);
        }
        if !first.is_finite() || !last.is_finite() {
            return Model::Halves;
        }
        self.by_ends(run, &first, &last).unwrap_or_else(|| {
            self.by_polynomial(run, first.to_f64(Round::NearestEven), last.to_f64(Round::NearestEven))
        })
    }

    /// Whether both ends are outside the domain, rather than past a limit of the engine.
    fn is_invalid(&self, run: Run) -> bool {
        let context = Context::ieee(self.format, Round::NearestEven);
        [run.first, run.last].into_iter().all(|x| context.apply(self.operation, &[x.into()], 0).is_ok())
    }

    /// The models of a function whose values all lie between those at the ends, or between them and zero.
    fn by_ends(&self, run: Run, first: &Float, last: &Float) -> Option<Model<'_>> {
        let exponents = [first.exponent()?, last.exponent()?];
        if first.is_sign_negative() != last.is_sign_negative() || !self.family.peaks_at_an_end(run) {
            return None;
        }
        let negligible = self.format.least_exponent() + STAND_IN_ERROR.log2() as i64;
        if exponents.iter().all(|&exponent| exponent < negligible) {
            let size = 0.75 * power_of_two(negligible);
            return Some(Model::Enclosed(Values::Flat(if first.is_sign_negative() { -size } else { size })));
        }
        if !self.family.is_monotonic(run) {
            return None;
        }
        if exponents.iter().all(|&exponent| exponent > self.format.max_exponent()) {
            return Some(Model::Overflows);
        }
        // Rounding to odd is monotonic, so all the values round to this one. It keeps what any narrower rounding needs.
        let context = Context::unbounded(FLAT_PRECISION, Round::Odd).ok()?;
        let (first, last) = (context.round(first).ok()?.value, context.round(last).ok()?.value);
        (first == last).then(|| Model::Enclosed(Values::Flat(first.to_f64(Round::NearestEven))))
    }

    fn by_polynomial(&self, run: Run, first: f64, last: f64) -> Model<'_> {
        let peak = first.abs().max(last.abs());
        let (centre, half) = ((run.first + run.last) / 2.0, (run.last - run.first) / 2.0);
        // Raising the peak covers one that underflowed in `f64`.
        let disc = self.family.disc(run, peak + f64::MIN_POSITIVE);
        let remainder = remainder(disc, half.abs());
        let ulp =
            (peak * power_of_two(-i64::from(self.format.precision()))).max(power_of_two(self.format.least_exponent()));
        let excess = remainder / (REMAINDER * ulp);
        if !(disc.radius > 0.0 && excess <= 1.0) {
            return Model::Halves;
        }
        let value = |s: f64| match s {
            -1.0 => first,
            1.0 => last,
            _ => reference(self.operation, centre + s * half).to_f64(Round::NearestEven),
        };
        Model::Enclosed(Values::Polynomial(Polynomial::through(NODES.map(value), remainder, run.len)))
    }
}
