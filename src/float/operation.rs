//! The one table of float operations. It uses nothing else in the crate, so a build script can include it.

use std::fmt;

/// What an [`Operation`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operands {
    /// One float.
    One,
    /// Two floats.
    Two,
    /// Three floats.
    Three,
    /// A float, then an integer.
    FloatAndInteger,
    /// An integer, then a float.
    IntegerAndFloat,
    /// Any number of floats.
    Vector,
    /// Two vectors of one length, which are the two halves of a call's floats.
    TwoVectors,
}

impl Operands {
    /// How many of the operands are floats, vectors aside.
    #[inline]
    pub const fn floats(self) -> usize {
        match self {
            Self::Vector | Self::TwoVectors => 0,
            Self::One | Self::FloatAndInteger | Self::IntegerAndFloat => 1,
            Self::Two => 2,
            Self::Three => 3,
        }
    }

    /// How many of the operands are vectors.
    #[inline]
    pub const fn vectors(self) -> usize {
        match self {
            Self::One | Self::Two | Self::Three | Self::FloatAndInteger | Self::IntegerAndFloat => 0,
            Self::Vector => 1,
            Self::TwoVectors => 2,
        }
    }

    /// Where the integer stands among the operands, counting from 0, if there is one.
    #[inline]
    pub const fn integer_position(self) -> Option<usize> {
        match self {
            Self::One | Self::Two | Self::Three | Self::Vector | Self::TwoVectors => None,
            Self::IntegerAndFloat => Some(0),
            Self::FloatAndInteger => Some(1),
        }
    }
}

/// What an [`Operation`] gives. An integer or a boolean, 0 or 1, comes as an exact float.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Results {
    /// A float.
    Float,
    /// An integer, or NaN where the operation is invalid.
    Integer,
    /// A boolean.
    Boolean,
    /// Two floats.
    TwoFloats,
    /// A float, then an integer.
    FloatAndInteger,
}

impl Results {
    /// How many results there are.
    #[inline]
    pub const fn count(self) -> usize {
        match self {
            Self::Float | Self::Integer | Self::Boolean => 1,
            Self::TwoFloats | Self::FloatAndInteger => 2,
        }
    }
}

/// How an [`Operation`]'s result is determined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Nature {
    /// A real function, which a libm may miss by some ulps.
    Approximated,
    /// A real value, which IEEE 754 or C require to be rounded once.
    Rounded,
    /// Not the rounding of a real value that is the same in every context.
    Discrete,
}

macro_rules! operations {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $operands:ident -> $results:ident, $nature:ident, $c:expr;)*) => {
        /// A float operation, named as in row files. `Context::apply` computes it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Operation {
            $($(#[$doc])* $variant,)*
        }

        impl Operation {
            /// Every operation.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The operation's name, in lower case.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            fn from_lower_case(name: &[u8]) -> Option<Self> {
                match std::str::from_utf8(name).ok()? {
                    $($name => Some(Self::$variant),)*
                    other => OTHER_NAMES.iter().find(|(known, _)| *known == other).map(|&(_, operation)| operation),
                }
            }

            /// What the operation takes.
            #[inline]
            pub const fn operands(self) -> Operands {
                match self {
                    $(Self::$variant => Operands::$operands,)*
                }
            }

            /// What the operation gives.
            #[inline]
            pub const fn results(self) -> Results {
                match self {
                    $(Self::$variant => Results::$results,)*
                }
            }

            /// How its result is determined.
            #[inline]
            pub const fn nature(self) -> Nature {
                match self {
                    $(Self::$variant => Nature::$nature,)*
                }
            }

            /// The function of C's `math.h` that computes it in `double`. Operators and macros have none.
            pub const fn c_name(self) -> Option<&'static str> {
                match self {
                    $(Self::$variant => $c,)*
                }
            }
        }
    };
}

operations! {
    /// x + y.
    Add = "add", Two -> Float, Rounded, None;
    /// x - y.
    Sub = "sub", Two -> Float, Rounded, None;
    /// x * y.
    Mul = "mul", Two -> Float, Rounded, None;
    /// x / y.
    Div = "div", Two -> Float, Rounded, None;
    /// x * y + z.
    Fma = "fma", Three -> Float, Rounded, Some("fma");
    /// x, rounded into the context.
    Round = "round", One -> Float, Rounded, None;
    /// The square root.
    Sqrt = "sqrt", One -> Float, Rounded, Some("sqrt");
    /// The cube root.
    Cbrt = "cbrt", One -> Float, Approximated, Some("cbrt");
    /// 1 / sqrt(x).
    Rsqrt = "rsqrt", One -> Float, Approximated, Some("rsqrt");
    /// sqrt(x^2 + y^2).
    Hypot = "hypot", Two -> Float, Approximated, Some("hypot");
    /// x^(1/n).
    Rootn = "rootn", FloatAndInteger -> Float, Approximated, Some("rootn");
    /// x^n.
    Pown = "pown", FloatAndInteger -> Float, Approximated, Some("pown");
    /// x^y.
    Pow = "pow", Two -> Float, Approximated, Some("pow");
    /// e^x.
    Exp = "exp", One -> Float, Approximated, Some("exp");
    /// 2^x.
    Exp2 = "exp2", One -> Float, Approximated, Some("exp2");
    /// 10^x.
    Exp10 = "exp10", One -> Float, Approximated, Some("exp10");
    /// e^x - 1.
    Expm1 = "expm1", One -> Float, Approximated, Some("expm1");
    /// The natural logarithm.
    Ln = "ln", One -> Float, Approximated, Some("log");
    /// The logarithm to base 2.
    Log2 = "log2", One -> Float, Approximated, Some("log2");
    /// The logarithm to base 10.
    Log10 = "log10", One -> Float, Approximated, Some("log10");
    /// ln(1 + x).
    Log1p = "log1p", One -> Float, Approximated, Some("log1p");
    /// The sine.
    Sin = "sin", One -> Float, Approximated, Some("sin");
    /// The cosine.
    Cos = "cos", One -> Float, Approximated, Some("cos");
    /// The tangent.
    Tan = "tan", One -> Float, Approximated, Some("tan");
    /// 1 / cos(x).
    Sec = "sec", One -> Float, Approximated, None;
    /// 1 / sin(x).
    Csc = "csc", One -> Float, Approximated, None;
    /// 1 / tan(x).
    Cot = "cot", One -> Float, Approximated, None;
    /// sin(pi x).
    Sinpi = "sinpi", One -> Float, Approximated, Some("sinpi");
    /// cos(pi x).
    Cospi = "cospi", One -> Float, Approximated, Some("cospi");
    /// tan(pi x).
    Tanpi = "tanpi", One -> Float, Approximated, Some("tanpi");
    /// The inverse sine.
    Asin = "asin", One -> Float, Approximated, Some("asin");
    /// The inverse cosine.
    Acos = "acos", One -> Float, Approximated, Some("acos");
    /// The inverse tangent.
    Atan = "atan", One -> Float, Approximated, Some("atan");
    /// The inverse cotangent, between 0 and pi.
    Acot = "acot", One -> Float, Approximated, None;
    /// The angle of the point (x, y); y is the first operand.
    Atan2 = "atan2", Two -> Float, Approximated, Some("atan2");
    /// The hyperbolic sine.
    Sinh = "sinh", One -> Float, Approximated, Some("sinh");
    /// The hyperbolic cosine.
    Cosh = "cosh", One -> Float, Approximated, Some("cosh");
    /// The hyperbolic tangent.
    Tanh = "tanh", One -> Float, Approximated, Some("tanh");
    /// 1 / cosh(x).
    Sech = "sech", One -> Float, Approximated, None;
    /// 1 / sinh(x).
    Csch = "csch", One -> Float, Approximated, None;
    /// 1 / tanh(x).
    Coth = "coth", One -> Float, Approximated, None;
    /// The inverse hyperbolic sine.
    Asinh = "asinh", One -> Float, Approximated, Some("asinh");
    /// The inverse hyperbolic cosine.
    Acosh = "acosh", One -> Float, Approximated, Some("acosh");
    /// The inverse hyperbolic tangent.
    Atanh = "atanh", One -> Float, Approximated, Some("atanh");
    /// The inverse hyperbolic cotangent.
    Acoth = "acoth", One -> Float, Approximated, None;
    /// The error function.
    Erf = "erf", One -> Float, Approximated, Some("erf");
    /// 1 - erf(x).
    Erfc = "erfc", One -> Float, Approximated, Some("erfc");
    /// The gamma function.
    Gamma = "gamma", One -> Float, Approximated, Some("tgamma");
    /// ln abs(gamma(x)).
    Lgamma = "lgamma", One -> Float, Approximated, Some("lgamma");
    /// The derivative of lgamma.
    Digamma = "digamma", One -> Float, Approximated, None;
    /// The derivative of digamma.
    Trigamma = "trigamma", One -> Float, Approximated, None;
    /// The real part of the dilogarithm.
    Li2 = "li2", One -> Float, Approximated, None;
    /// The Bessel function of the first kind and order 0.
    J0 = "j0", One -> Float, Approximated, Some("j0");
    /// The Bessel function of the first kind and order 1.
    J1 = "j1", One -> Float, Approximated, Some("j1");
    /// The Bessel function of the second kind and order 0.
    Y0 = "y0", One -> Float, Approximated, Some("y0");
    /// The Bessel function of the second kind and order 1.
    Y1 = "y1", One -> Float, Approximated, Some("y1");
    /// asin(x) / pi.
    Asinpi = "asinpi", One -> Float, Approximated, Some("asinpi");
    /// acos(x) / pi.
    Acospi = "acospi", One -> Float, Approximated, Some("acospi");
    /// atan(x) / pi.
    Atanpi = "atanpi", One -> Float, Approximated, Some("atanpi");
    /// atan2(y, x) / pi.
    Atan2pi = "atan2pi", Two -> Float, Approximated, Some("atan2pi");
    /// 2^x - 1.
    Exp2m1 = "exp2m1", One -> Float, Approximated, Some("exp2m1");
    /// 10^x - 1.
    Exp10m1 = "exp10m1", One -> Float, Approximated, Some("exp10m1");
    /// log2(1 + x).
    Log2p1 = "log2p1", One -> Float, Approximated, Some("log2p1");
    /// log10(1 + x).
    Log10p1 = "log10p1", One -> Float, Approximated, Some("log10p1");
    /// (1 + x)^n.
    Compoundn = "compoundn", FloatAndInteger -> Float, Approximated, Some("compoundn");
    /// e^(y ln x).
    Powr = "powr", Two -> Float, Approximated, Some("powr");
    /// The Bessel function of the first kind and order n.
    Jn = "jn", IntegerAndFloat -> Float, Approximated, Some("jn");
    /// The Bessel function of the second kind and order n.
    Yn = "yn", IntegerAndFloat -> Float, Approximated, Some("yn");
    /// The sine and the cosine.
    Sincos = "sincos", One -> TwoFloats, Approximated, Some("sincos");
    /// lgamma, and the sign of gamma.
    LgammaR = "lgamma_r", One -> FloatAndInteger, Approximated, Some("lgamma_r");
    /// x - n y, where n is x / y rounded toward zero.
    Fmod = "fmod", Two -> Float, Discrete, Some("fmod");
    /// x - n y, where n is x / y rounded to nearest even.
    Remainder = "remainder", Two -> Float, Discrete, Some("remainder");
    /// The remainder, and the sign and three low bits of its n.
    Remquo = "remquo", Two -> FloatAndInteger, Discrete, Some("remquo");
    /// x - y if that is positive, or else +0.
    Fdim = "fdim", Two -> Float, Rounded, Some("fdim");
    /// The lesser operand. A quiet NaN is passed over.
    Fmin = "fmin", Two -> Float, Discrete, Some("fmin");
    /// The greater operand. A quiet NaN is passed over.
    Fmax = "fmax", Two -> Float, Discrete, Some("fmax");
    /// The lesser operand, or NaN if either is.
    Fminimum = "fminimum", Two -> Float, Discrete, Some("fminimum");
    /// The greater operand, or NaN if either is.
    Fmaximum = "fmaximum", Two -> Float, Discrete, Some("fmaximum");
    /// The lesser operand. Any NaN is passed over.
    FminimumNum = "fminimum_num", Two -> Float, Discrete, Some("fminimum_num");
    /// The greater operand. Any NaN is passed over.
    FmaximumNum = "fmaximum_num", Two -> Float, Discrete, Some("fmaximum_num");
    /// The operand of lesser magnitude, or NaN if either is.
    FminimumMag = "fminimum_mag", Two -> Float, Discrete, Some("fminimum_mag");
    /// The operand of greater magnitude, or NaN if either is.
    FmaximumMag = "fmaximum_mag", Two -> Float, Discrete, Some("fmaximum_mag");
    /// The operand of lesser magnitude. Any NaN is passed over.
    FminimumMagNum = "fminimum_mag_num", Two -> Float, Discrete, Some("fminimum_mag_num");
    /// The operand of greater magnitude. Any NaN is passed over.
    FmaximumMagNum = "fmaximum_mag_num", Two -> Float, Discrete, Some("fmaximum_mag_num");
    /// The least whole number that is not below x.
    Ceil = "ceil", One -> Float, Discrete, Some("ceil");
    /// The greatest whole number that is not above x.
    Floor = "floor", One -> Float, Discrete, Some("floor");
    /// The whole part.
    Trunc = "trunc", One -> Float, Discrete, Some("trunc");
    /// The nearest whole number, ties to even.
    Roundeven = "roundeven", One -> Float, Discrete, Some("roundeven");
    /// The nearest whole number, ties away from zero: C's `round`.
    Roundaway = "roundaway", One -> Float, Discrete, Some("round");
    /// A whole number in the context's rounding, with no inexact flag.
    Nearbyint = "nearbyint", One -> Float, Discrete, Some("nearbyint");
    /// A whole number in the context's rounding, inexact if it is not x.
    Rint = "rint", One -> Float, Discrete, Some("rint");
    /// `rint` as a `long` of 64 bits.
    Lrint = "lrint", One -> Integer, Discrete, Some("lrint");
    /// `rint` as a `long long`.
    Llrint = "llrint", One -> Integer, Discrete, Some("llrint");
    /// `roundaway` as a `long` of 64 bits.
    Lround = "lround", One -> Integer, Discrete, Some("lround");
    /// `roundaway` as a `long long`.
    Llround = "llround", One -> Integer, Discrete, Some("llround");
    /// `nearbyint` as an `i32`.
    ToI32 = "to_i32", One -> Integer, Discrete, None;
    /// `nearbyint` as a `u32`.
    ToU32 = "to_u32", One -> Integer, Discrete, None;
    /// `nearbyint` as an `i64`.
    ToI64 = "to_i64", One -> Integer, Discrete, None;
    /// `nearbyint` as a `u64`.
    ToU64 = "to_u64", One -> Integer, Discrete, None;
    /// `rint` as an `i32`.
    ToI32Exact = "to_i32_exact", One -> Integer, Discrete, None;
    /// `rint` as a `u32`.
    ToU32Exact = "to_u32_exact", One -> Integer, Discrete, None;
    /// `rint` as an `i64`.
    ToI64Exact = "to_i64_exact", One -> Integer, Discrete, None;
    /// `rint` as a `u64`.
    ToU64Exact = "to_u64_exact", One -> Integer, Discrete, None;
    /// x, which is an `i32`, rounded into the context.
    FromI32 = "from_i32", One -> Float, Rounded, None;
    /// x, which is a `u32`, rounded into the context.
    FromU32 = "from_u32", One -> Float, Rounded, None;
    /// x, which is an `i64`, rounded into the context.
    FromI64 = "from_i64", One -> Float, Rounded, None;
    /// x, which is a `u64`, rounded into the context.
    FromU64 = "from_u64", One -> Float, Rounded, None;
    /// x = y, quietly: only a signalling NaN is invalid.
    Eq = "eq", Two -> Boolean, Discrete, None;
    /// x <= y. Any NaN is invalid.
    Le = "le", Two -> Boolean, Discrete, None;
    /// x < y. Any NaN is invalid.
    Lt = "lt", Two -> Boolean, Discrete, None;
    /// x = y. Any NaN is invalid.
    EqSignaling = "eq_signaling", Two -> Boolean, Discrete, None;
    /// x <= y, quietly.
    LeQuiet = "le_quiet", Two -> Boolean, Discrete, None;
    /// x < y, quietly.
    LtQuiet = "lt_quiet", Two -> Boolean, Discrete, None;
    /// x > y, quietly.
    Isgreater = "isgreater", Two -> Boolean, Discrete, None;
    /// x >= y, quietly.
    Isgreaterequal = "isgreaterequal", Two -> Boolean, Discrete, None;
    /// x < y or x > y, quietly.
    Islessgreater = "islessgreater", Two -> Boolean, Discrete, None;
    /// Whether x or y is NaN, quietly.
    Isunordered = "isunordered", Two -> Boolean, Discrete, None;
    /// x 2^n.
    Scalbn = "scalbn", FloatAndInteger -> Float, Rounded, Some("scalbn");
    /// x 2^n, where C takes a `long`.
    Scalbln = "scalbln", FloatAndInteger -> Float, Rounded, Some("scalbln");
    /// x 2^n, under C's older name.
    Ldexp = "ldexp", FloatAndInteger -> Float, Rounded, Some("ldexp");
    /// floor(log2 abs(x)), as a float.
    Logb = "logb", One -> Float, Discrete, Some("logb");
    /// floor(log2 abs(x)), as an integer.
    Ilogb = "ilogb", One -> Integer, Discrete, Some("ilogb");
    /// The significand, from 1/2 up to 1, and its exponent.
    Frexp = "frexp", One -> FloatAndInteger, Discrete, Some("frexp");
    /// The fraction and the whole part.
    Modf = "modf", One -> TwoFloats, Discrete, Some("modf");
    /// The neighbour of x in the direction of y.
    Nextafter = "nextafter", Two -> Float, Discrete, Some("nextafter");
    /// `nextafter`, where C takes a `long double` for y.
    Nexttoward = "nexttoward", Two -> Float, Discrete, Some("nexttoward");
    /// The neighbour above.
    Nextup = "nextup", One -> Float, Discrete, Some("nextup");
    /// The neighbour below.
    Nextdown = "nextdown", One -> Float, Discrete, Some("nextdown");
    /// x with the sign of y.
    Copysign = "copysign", Two -> Float, Discrete, Some("copysign");
    /// The magnitude.
    Fabs = "fabs", One -> Float, Discrete, Some("fabs");
    /// -x.
    Neg = "neg", One -> Float, Discrete, None;
    /// The sum.
    Sum = "sum", Vector -> Float, Rounded, None;
    /// The sum of the magnitudes.
    SumAbs = "sum_abs", Vector -> Float, Rounded, None;
    /// The sum of the squares.
    SumSqr = "sum_sqr", Vector -> Float, Rounded, None;
    /// The dot product.
    Dot = "dot", TwoVectors -> Float, Rounded, None;
}

const OTHER_NAMES: [(&str, Operation); 7] = [
    ("log", Operation::Ln),
    ("logp1", Operation::Log1p),
    ("pow10", Operation::Exp10),
    ("tgamma", Operation::Gamma),
    ("iseqsig", Operation::EqSignaling),
    ("isless", Operation::LtQuiet),
    ("islessequal", Operation::LeQuiet),
];

impl Operation {
    /// The operations of version 1 of the claims and the protocol.
    pub const VERSION_1: &[Self] = Self::ALL.split_at(Self::Y1 as usize + 1).0;

    /// The operation with this name, in any letter case. C's `log`, `logp1`, `pow10`, `tgamma`, `iseqsig`, `isless` and
    /// `islessequal` are names too.
    pub fn from_name(name: &str) -> Option<Self> {
        let mut room = [0; 32];
        let lower = room.get_mut(..name.len())?;
        lower.copy_from_slice(name.as_bytes());
        lower.make_ascii_lowercase();
        Self::from_lower_case(lower)
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
