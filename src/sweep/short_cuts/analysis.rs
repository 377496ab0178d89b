//! What is proved of each function over a run of operands.
//!
//! A run has one sign, and its magnitudes go from `a > 0` to `b`. `ξ` is any point of it, and `z` a complex number
//! within `R` of `ξ`. `F` is the greater `|f|` at the run's two ends. The bounds may be crude: one that is 128 times
//! too great only halves the runs.

use super::model::Run;
use super::rotation::{Unit, Wave};
use crate::float::Operation;

/// About each point of a run, the function is analytic within `radius`, and there within `variation` of a constant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Disc {
    pub radius: f64,
    pub variation: f64,
}

/// Near zero, `f(x) = slope · x · (1 + bend · x^power + r)`, where `|r| <= x^(2 power)`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tangent {
    pub slope: f64,
    pub bend: f64,
    pub power: i32,
}

/// Functions that share their bounds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Family {
    /// `c^x`, `c^x - 1`, sinh and cosh, with an upper bound on `ln c`.
    Exponential(f64),
    /// A logarithm of `x + shift`, to a base of 2 or more.
    Logarithm {
        shift: f64,
    },
    Root,
    Circular(Wave, Unit),
    /// tanh and sech.
    OverCosh,
    /// coth and csch.
    OverSinh,
    /// asin, acos and acosh, whose derivatives are at most `1 / sqrt |1 - z²|`.
    Arcsine,
    /// atanh and acoth.
    Artanh,
    /// atan and acot, whose derivatives are at most `1 / |1 + z²|`.
    Arctangent,
    Arsinh,
    ErrorFunction,
    Gamma,
    /// This derivative of lgamma.
    LogGamma(u8),
    Dilogarithm,
    Bessel {
        order: u8,
        second_kind: bool,
    },
}

/// Below this magnitude the circular, Bessel and gamma functions are monotonic.
pub(super) const SMALL: f64 = 0.125;

impl Family {
    /// The family of an operation. One that has none is swept by the engine alone.
    pub fn of(operation: Operation) -> Option<Self> {
        use Operation as Op;
        Some(match operation {
            Op::Exp | Op::Expm1 | Op::Sinh | Op::Cosh => Self::Exponential(1.0),
            Op::Exp2 | Op::Exp2m1 => Self::Exponential(0.7),
            Op::Exp10 | Op::Exp10m1 => Self::Exponential(2.31),
            Op::Ln | Op::Log2 | Op::Log10 => Self::Logarithm { shift: 0.0 },
            Op::Log1p | Op::Log2p1 | Op::Log10p1 => Self::Logarithm { shift: 1.0 },
            Op::Sqrt | Op::Cbrt | Op::Rsqrt => Self::Root,
            Op::Sin => Self::Circular(Wave::Sin, Unit::RADIAN),
            Op::Cos => Self::Circular(Wave::Cos, Unit::RADIAN),
            Op::Tan => Self::Circular(Wave::Tan, Unit::RADIAN),
            Op::Cot => Self::Circular(Wave::Cot, Unit::RADIAN),
            Op::Sec => Self::Circular(Wave::Sec, Unit::RADIAN),
            Op::Csc => Self::Circular(Wave::Csc, Unit::RADIAN),
            Op::Sinpi => Self::Circular(Wave::Sin, Unit::HALF_TURN),
            Op::Cospi => Self::Circular(Wave::Cos, Unit::HALF_TURN),
            Op::Tanpi => Self::Circular(Wave::Tan, Unit::HALF_TURN),
            Op::Tanh | Op::Sech => Self::OverCosh,
            Op::Coth | Op::Csch => Self::OverSinh,
            Op::Asin | Op::Acos | Op::Asinpi | Op::Acospi | Op::Acosh => Self::Arcsine,
            Op::Atanh | Op::Acoth => Self::Artanh,
            Op::Atan | Op::Acot | Op::Atanpi => Self::Arctangent,
            Op::Asinh => Self::Arsinh,
            Op::Erf | Op::Erfc => Self::ErrorFunction,
            Op::Gamma => Self::Gamma,
            Op::Lgamma => Self::LogGamma(0),
            Op::Digamma => Self::LogGamma(1),
            Op::Trigamma => Self::LogGamma(2),
            Op::Li2 => Self::Dilogarithm,
            Op::J0 => Self::Bessel { order: 0, second_kind: false },
            Op::J1 => Self::Bessel { order: 1, second_kind: false },
            Op::Y0 => Self::Bessel { order: 0, second_kind: true },
            Op::Y1 => Self::Bessel { order: 1, second_kind: true },
            _ => return None,
        })
    }

    /// Whether it has a pole at each negative integer. Any other is NaN on at most one interval of each half-line.
    pub fn has_negative_poles(self) -> bool {
        matches!(self, Self::Gamma | Self::LogGamma(_))
    }

    /// Whether the function is monotonic over a run at whose ends it is a number.
    pub fn is_monotonic(self, run: Run) -> bool {
        let (a, b) = run.magnitudes();
        match self {
            Self::Exponential(_) | Self::Logarithm { .. } | Self::Root | Self::ErrorFunction => true,
            Self::OverCosh | Self::OverSinh | Self::Arcsine | Self::Artanh | Self::Arctangent | Self::Arsinh => true,
            Self::Circular(..) | Self::Bessel { .. } => b <= SMALL,
            Self::Gamma | Self::LogGamma(_) => b <= SMALL || run.first > 0.0 && a >= 2.0,
            Self::Dilogarithm => run.last < 1.0,
        }
    }

    /// Whether `|f|` is at most `F` over the run, and `f` keeps one sign if its ends agree.
    pub fn peaks_at_an_end(self, run: Run) -> bool {
        // Between two poles, |Γ| is convex.
        self.is_monotonic(run) || matches!(self, Self::Gamma) && to_gamma_pole(run) > 0.0
    }

    /// A disc for a run at whose ends the function is a number; `peak` is `F`. A radius of zero means none.
    pub fn disc(self, run: Run, peak: f64) -> Disc {
        let (a, b) = run.magnitudes();
        let to_one = (a - 1.0).max(1.0 - b).max(0.0);
        let (radius, variation) = match self {
            // |c^z| <= e⁴ c^ξ, and c^ξ <= F + 1. |sinh z| and |cosh z| are at most e⁴ cosh ξ, and cosh ξ <= F + 1.
            // Once |ξ| ln c is about 1 or more, both are at most 3F, which matters where c^x is tiny.
            Self::Exponential(log) => (4.0 / log, 55.0 * if a * log > 1.0 { 3.0 * peak } else { peak + 1.0 }),
            // Within half the distance d to the branch point, |f'| <= 1 / (R ln 2).
            Self::Logarithm { shift } => ((run.first.min(run.last) + shift) / 2.0, 1.45),
            // |z / ξ| is between 1/2 and 3/2, and the exponent between -1/2 and 1/2.
            Self::Root => (a / 2.0, 1.5 * peak),
            Self::Circular(wave, unit) => circular(wave, unit, a, b),
            // |cosh z|² = sinh² Re z + cos² Im z >= cos² 1 cosh² Re z. So |tanh z| <= 1.86, and |sech z| <= 1.86 e F.
            // From 1 on, tanh is above 3/4.
            Self::OverCosh => (1.0, 5.1 * if a > 1.0 { peak } else { 1.0 }),
            // |sinh z| >= sinh(|ξ| - R) >= sinh |ξ| / 3.1, and |coth z| <= coth(|ξ| - R) <= 2 coth |ξ|.
            Self::OverSinh => ((a / 2.0).min(1.0), 3.1 * peak),
            // |1 - z| and |1 + z| are both at least R, so R |f'| <= 1.
            Self::Arcsine => (to_one / 2.0, 1.0),
            // The nearer of |1 - z| and |1 + z| is at least R, and the farther at least 1 + a - R.
            Self::Artanh => (to_one / 2.0, 1.0 / (1.0 + a - to_one / 2.0)),
            // ±i are at least max(1, a) = 2R from ξ, so |1 + z²| >= R².
            Self::Arctangent => (a.max(1.0) / 2.0, 2.0 / a.max(1.0)),
            Self::Arsinh => (a.max(1.0) / 2.0, 1.0),
            // 2bR + R² <= 2, so R |f'| <= (2 / √π) R e² exp(-ξ²) < 8.4. Where that is too much, for erfc of a positive
            // operand, exp(-ξ²) <= √π (b + 1) erfc ξ (DLMF 7.8.2) makes it 2 e² F. Elsewhere F > 0.84 from 1 on.
            Self::ErrorFunction => (1.0 / (1.0 + b), 15.0 * if a > 1.0 { peak } else { 1.0 }),
            // |ln Γ(z) - ln Γ(ξ)| <= R |ψ|, and |Γ(ξ)| <= F.
            Self::Gamma => {
                let (radius, digamma) = digamma(run, 1.0);
                (radius, peak * (radius * digamma).exp())
            }
            Self::LogGamma(derivative) => {
                let (radius, digamma) = digamma(run, f64::INFINITY);
                match derivative {
                    0 => (radius, radius * digamma),
                    1 => (radius, digamma),
                    // Cauchy's estimate of ψ' within the inner half of the disc.
                    _ => (radius / 2.0, 2.0 * digamma / radius),
                }
            }
            // |Li2 z| <= Li2(1/2).
            Self::Dilogarithm if b <= 0.25 => (0.25, 0.6),
            // f' = -ln(±(1 - z)) / z, and |z| >= R. |1 - z| is between d/2 and 3(1 + b)/2, and its angle under π/6.
            Self::Dilogarithm => {
                let distance = if run.first < 0.0 { 1.0 + a } else { to_one };
                (distance.min(a) / 2.0, distance.ln().abs().max(b.ln_1p()) + 1.3)
            }
            // |J(z)| <= exp |Im z| (DLMF 10.14.3).
            Self::Bessel { second_kind: false, .. } => (4.0, 55.0),
            // By DLMF 10.9.7, |Y1(z)| <= cosh Im z + 2 / (π Re z). And Y0' = -Y1.
            Self::Bessel { order, second_kind: true } => {
                let (radius, y1) = ((a / 2.0).min(1.0), 1.55 + 1.28 / a);
                (radius, if order == 0 { radius * y1 } else { y1 })
            }
        };
        Disc { radius, variation }
    }
}

/// The radius and variation of a circular function. Those with poles have them only for small operands.
fn circular(wave: Wave, unit: Unit, a: f64, b: f64) -> (f64, f64) {
    // For half turns, a small |ξ| is at most π/8 radians.
    let radian = if unit.0 == Unit::HALF_TURN.0 { std::f64::consts::FRAC_1_PI } else { 1.0 };
    match wave {
        // Both are at most cosh Im z.
        Wave::Sin | Wave::Cos | Wave::Bessel { .. } => (4.0 * radian, 28.0),
        _ if b > SMALL => (0.0, 0.0),
        // |cos z| >= cos(π/8 + 3/4) > 0.41, and |sin z| <= cosh(3/4) < 1.3.
        Wave::Tan | Wave::Sec => (0.75 * radian, 3.2),
        // |sin z| >= sin(a/2) > a / 2.1, and |cos z| < 1.02.
        Wave::Cot | Wave::Csc => (a / 2.0, 2.2 / a),
    }
}

/// The distance from a run to the nearest of 0, -1, -2 and so on.
pub(super) fn to_gamma_pole(run: Run) -> f64 {
    let (a, b) = run.magnitudes();
    if run.first > 0.0 { a } else { (a - a.floor()).min(a.floor() + 1.0 - b).max(0.0) }
}

/// A radius up to `limit`, and a bound on `|ψ(z)|`.
///
/// For real `s > 0`, `|ψ(s)| <= 1/s + 0.58 + ln(1 + s)`; and `|ψ'(z)| <= ψ'(s) <= 1/s + 1/s²`, where `s = Re z > 0`.
fn digamma(run: Run, limit: f64) -> (f64, f64) {
    let (a, b) = run.magnitudes();
    let radius = (to_gamma_pole(run) / 2.0).min(limit);
    if run.first > 0.0 {
        return (radius, 1.0 / a + 0.58 + b.ln_1p() + radius * (2.0 / a + 4.0 / (a * a)));
    }
    // ψ(z) = ψ(1 - z) - π cot πz. Re(1 - z) >= 1 and R <= 1/4, so the first is under 1.58 + ln(2 + b) + 2R. In the
    // second, |sin πz| >= 2R and |cos πz| <= cosh(π/4).
    (radius, 2.1 + (2.0 + b).ln() + 2.1 / radius)
}

/// The tangent at zero of a function whose values there lie extremely close to numbers of the format.
pub(super) fn tangent(operation: Operation) -> Option<Tangent> {
    use Operation as Op;
    let (slope, bend, power) = match operation {
        Op::Sin | Op::Asinh => (1.0, -1.0 / 6.0, 2),
        Op::Sinh | Op::Asin => (1.0, 1.0 / 6.0, 2),
        Op::Tan | Op::Atanh => (1.0, 1.0 / 3.0, 2),
        Op::Tanh | Op::Atan => (1.0, -1.0 / 3.0, 2),
        Op::J1 => (0.5, -1.0 / 8.0, 2),
        Op::Expm1 => (1.0, 0.5, 1),
        Op::Log1p => (1.0, -0.5, 1),
        Op::Li2 => (1.0, 0.25, 1),
        _ => return None,
    };
    Some(Tangent { slope, bend, power })
}
