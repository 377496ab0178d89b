//! The trigonometric functions. Each is monotone within a quadrant, so its range over an interval follows from the
//! bounds and the quadrant boundaries between them.

use std::f64::consts::FRAC_2_PI;

use super::bare::{Image, Interval};
use super::bound::{Bound, Side};
use crate::float::{Context, Float, Operation, Round};

/// What a function does at a boundary between quadrants.
#[derive(Clone, Copy, PartialEq)]
enum Landmark {
    Crossing,
    /// A local minimum (`Lower`) or maximum (`Upper`). Its value is 1 or -1.
    Extremum(Side),
    /// The function changes sign through infinity.
    Pole,
}

/// One period of a function.
struct Wave {
    /// What happens where each quadrant starts.
    landmarks: [Landmark; 4],
    rising: [bool; 4],
    /// Whether the argument counts half turns, not radians.
    half_turns: bool,
}

impl Wave {
    fn of(operation: Operation) -> Self {
        use Landmark::{Crossing, Pole};
        let (min, max) = (Landmark::Extremum(Side::Lower), Landmark::Extremum(Side::Upper));
        let (landmarks, rising) = match operation {
            Operation::Sin | Operation::Sinpi => ([Crossing, max, Crossing, min], [true, false, false, true]),
            Operation::Cos | Operation::Cospi => ([max, Crossing, min, Crossing], [false, false, true, true]),
            Operation::Sec => ([min, Pole, max, Pole], [true, true, false, false]),
            Operation::Csc => ([Pole, min, Pole, max], [false, true, true, false]),
            Operation::Cot => ([Pole, Crossing, Pole, Crossing], [false; 4]),
            Operation::Tan | Operation::Tanpi => ([Crossing, Pole, Crossing, Pole], [true; 4]),
            other => unreachable!("the period of {other} is not listed"),
        };
        let half_turns = matches!(operation, Operation::Sinpi | Operation::Cospi | Operation::Tanpi);
        Self { landmarks, rising, half_turns }
    }

    fn has_poles(&self) -> bool {
        self.landmarks.contains(&Landmark::Pole)
    }

    fn quadrants_per_unit(&self) -> f64 {
        if self.half_turns { 2.0 } else { FRAC_2_PI }
    }

    /// `None` if `x` is too large to reduce.
    #[inline]
    fn place<B: Bound>(&self, x: &B) -> Option<Place> {
        // Three roundings, each within 2^-53: x, the constant and their product.
        let quadrants = x.approximate() * self.quadrants_per_unit();
        let error = quadrants.abs() * (4.0 * f64::EPSILON);
        let whole = quadrants as i64;
        let fraction = (quadrants - whole as f64).abs();
        if fraction < 1.0 - error && (fraction > error || whole == 0) {
            let floor = whole - i64::from(*x < B::ZERO);
            Some(Place { quadrant: (floor & 3) as usize, on_boundary: *x == B::ZERO })
        } else if self.half_turns {
            Place::of_half_turns(&x.to_float())
        } else {
            Place::of_radians(&x.to_float())
        }
    }
}

/// Where an argument lies within a period.
struct Place {
    quadrant: usize,
    /// Whether it is the first point of that quadrant.
    on_boundary: bool,
}

impl Place {
    /// Correct rounding keeps signs, so two bits of the sine and cosine are enough. `x` is not zero.
    fn of_radians(x: &Float) -> Option<Self> {
        let context = Context::unbounded(2, Round::AwayFromZero).ok()?;
        let is_negative = |operation| {
            context.apply(operation, std::slice::from_ref(x), 0).ok().map(|rounded| rounded.value.is_sign_negative())
        };
        let (sine, cosine) = (is_negative(Operation::Sin)?, is_negative(Operation::Cos)?);
        Some(Self { quadrant: 2 * usize::from(sine) + usize::from(sine != cosine), on_boundary: false })
    }

    /// The quadrant is floor(2x) mod 4: the bits of weight 1 and 1/2, in two's complement.
    fn of_half_turns(x: &Float) -> Option<Self> {
        let (coefficient, exponent) = x.odd_parts()?;
        // A shift by 2 clears both bits, as any longer one would.
        let floor = coefficient.scale((exponent + 1).min(2));
        Some(Self { quadrant: floor.to_u64_wrapping() as usize % 4, on_boundary: exponent >= -1 })
    }
}

/// The image of `x` under sin, cos, tan, sec, csc, cot, sinpi, cospi or tanpi.
pub fn image<B: Bound>(x: &Interval<B>, operation: Operation) -> Image<B> {
    let wave = Wave::of(operation);
    let image = if x.lo == x.hi { at_point(x, operation) } else { within_period(x, operation, &wave) };
    image.unwrap_or_else(|| {
        if wave.has_poles() {
            Interval::entire_at(x.precision).trivial()
        } else {
            Interval::between([-B::ONE, B::ONE], x.precision).common()
        }
    })
}

/// `None` if the point is too large to reduce.
fn at_point<B: Bound>(x: &Interval<B>, operation: Operation) -> Option<Image<B>> {
    let [lo, hi] = Side::both(|side| x.lo.image(operation.into(), side, x.precision));
    match (lo == B::NEG_INFINITY, hi == B::INFINITY) {
        (true, true) => None,
        _ if lo == B::INFINITY || hi == B::NEG_INFINITY => Some(Interval::empty_at(x.precision).trivial()),
        _ => Some(Interval::between([lo, hi], x.precision).common()),
    }
}

/// `None` if `x` has a pole or every landmark inside it, or is too large to reduce.
fn within_period<B: Bound>(x: &Interval<B>, operation: Operation, wave: &Wave) -> Option<Image<B>> {
    // With n boundaries strictly inside, the width in quadrants is above n - 1 and at most n + 1. That tells n from
    // n + 4 with a whole quadrant to spare.
    let width = x.lo.distance_to(&x.hi) * wave.quadrants_per_unit();
    if width > 5.0 {
        return None;
    }
    let places = [wave.place(&x.lo)?, wave.place(&x.hi)?];
    let (first, last) = (places[0].quadrant, (places[1].quadrant + 4 - usize::from(places[1].on_boundary)) % 4);
    let boundaries = (last + 4 - first) % 4;
    let passes = |landmark| (1..=boundaries).any(|step| wave.landmarks[(first + step) % 4] == landmark);
    if width > (boundaries + 2) as f64 || passes(Landmark::Pole) {
        return None;
    }

    let at_pole = places.map(|place| place.on_boundary && wave.landmarks[place.quadrant] == Landmark::Pole);
    let bounds = Side::both(|side| {
        let upper = side == Side::Upper;
        if passes(Landmark::Extremum(side)) {
            return if upper != wave.has_poles() { B::ONE } else { -B::ONE };
        }
        let at = |end: Side| match at_pole[end as usize] {
            true => side.infinity(),
            false => x.bound(end).image(operation.into(), side, x.precision),
        };
        // An end can hold the extreme value only if the function moves toward `side` on the way out to it.
        match (wave.rising[first] != upper, wave.rising[last] == upper) {
            (true, true) => side.outer(at(Side::Lower), at(Side::Upper)),
            (true, false) => at(Side::Lower),
            (false, _) => at(Side::Upper),
        }
    });
    Some(Interval::between(bounds, x.precision).defined_if(at_pole == [false; 2]))
}
