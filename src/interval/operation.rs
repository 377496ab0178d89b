//! The one table of interval operations, and the standard's other names.

use std::fmt;
use std::str::FromStr;

/// The text is not the name of any value of the type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not one of {}", .names.join(", "))]
pub struct UnknownName {
    names: &'static [&'static str],
}

/// Defines an enum whose variants have names in text.
macro_rules! named {
    ($(#[$meta:meta])* $type:ident { $($(#[$doc:meta])* $variant:ident = $name:literal $(| $alias:literal)*,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $type {
            $($(#[$doc])* $variant,)*
        }

        impl $type {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in ITL files.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The variant with this name or a common alias of it, in any letter case.
            pub fn from_name(name: &str) -> Option<Self> {
                const NAMES: &[(&str, $type)] = &[$(($name, $type::$variant), $(($alias, $type::$variant),)*)*];
                NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, variant)| variant)
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl FromStr for $type {
            type Err = UnknownName;

            fn from_str(text: &str) -> Result<Self, UnknownName> {
                Self::from_name(text).ok_or(UnknownName { names: &[$($name),*] })
            }
        }
    };
}

named! {
    /// What is known of the function that produced an interval, from weakest to strongest.
    Decoration {
        /// Ill-formed: not an interval.
        Ill = "ill",
        /// Trivial: nothing is known.
        Trv = "trv",
        /// Defined on all of its operands.
        Def = "def",
        /// Defined and continuous there.
        Dac = "dac",
        /// Common: continuous at each of those points, with bounded operands and a bounded result.
        Com = "com",
    }
}

impl Decoration {
    /// The strongest that an interval can have: `com` if it is bounded, `dac` if not, and `trv` if it is empty.
    #[inline]
    pub(super) const fn strongest(empty: bool, bounded: bool) -> Self {
        match (empty, bounded) {
            (true, _) => Self::Trv,
            (false, true) => Self::Com,
            (false, false) => Self::Dac,
        }
    }
}

named! {
    /// An exception of IEEE 1788.
    Signal {
        /// A constructor was given something that denotes no interval.
        UndefinedOperation = "UndefinedOperation",
        /// A constructor could not tell whether its bounds are in order.
        PossiblyUndefinedOperation = "PossiblyUndefinedOperation",
        /// The interval part of NaI was asked for.
        IntvlPartOfNaI = "IntvlPartOfNaI",
        /// A bounded exact result has only an unbounded enclosure.
        IntvlOverflow = "IntvlOverflow",
        /// An encoding denotes no interval. The native engine has no such operand, and never raises it.
        InvalidOperand = "InvalidOperand",
    }
}

impl std::error::Error for Signal {}

named! {
    /// How an interval `[a, b]` lies against another, `[c, d]`.
    Overlap {
        /// Both are empty.
        BothEmpty = "bothEmpty",
        /// Only the first is empty.
        FirstEmpty = "firstEmpty",
        /// Only the second is empty.
        SecondEmpty = "secondEmpty",
        /// b < c.
        Before = "before",
        /// a < b = c < d.
        Meets = "meets",
        /// a < c < b < d.
        Overlaps = "overlaps",
        /// a = c and b < d.
        Starts = "starts",
        /// c < a and b < d.
        ContainedBy = "containedBy",
        /// c < a and b = d.
        Finishes = "finishes",
        /// a = c and b = d.
        Equals = "equals",
        /// a < c and b = d.
        FinishedBy = "finishedBy",
        /// a < c and d < b.
        Contains = "contains",
        /// a = c and d < b.
        StartedBy = "startedBy",
        /// c < a < d < b.
        OverlappedBy = "overlappedBy",
        /// c < d = a < b.
        MetBy = "metBy",
        /// d < a.
        After = "after",
        /// One of them is NaI.
        Undefined = "undefined",
    }
}

/// The type of an operand or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// An interval, bare or decorated.
    Interval,
    /// An interval that stays bare even in a decorated case.
    BareInterval,
    /// A float.
    Number,
    /// An integer.
    Integer,
    /// True or false.
    Boolean,
    /// A string.
    Text,
    /// A list of floats.
    Vector,
    /// A [`Decoration`].
    Decoration,
    /// An [`Overlap`] state.
    Overlap,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Interval => "an interval",
            Self::BareInterval => "a bare interval",
            Self::Number => "a number",
            Self::Integer => "an integer",
            Self::Boolean => "a boolean",
            Self::Text => "a string",
            Self::Vector => "a vector",
            Self::Decoration => "a decoration",
            Self::Overlap => "an overlap state",
        })
    }
}

macro_rules! operations {
    ($($(#[$doc:meta])* $variant:ident = $($name:literal)|+, ($($operand:ident),*) -> ($($result:ident),*);)*) => {
        named! {
            /// An operation of IEEE 1788.
            #[non_exhaustive]
            Operation { $($(#[$doc])* $variant = $($name)|+,)* }
        }

        impl Operation {
            /// What the operation takes.
            pub const fn operands(self) -> &'static [Kind] {
                match self {
                    $(Self::$variant => &[$(Kind::$operand),*],)*
                }
            }

            /// What the operation gives.
            pub const fn results(self) -> &'static [Kind] {
                match self {
                    $(Self::$variant => &[$(Kind::$result),*],)*
                }
            }
        }
    };
}

operations! {
    /// x itself.
    Pos = "pos", (Interval) -> (Interval);
    /// -x.
    Neg = "neg", (Interval) -> (Interval);
    /// x + y.
    Add = "add", (Interval, Interval) -> (Interval);
    /// x - y.
    Sub = "sub", (Interval, Interval) -> (Interval);
    /// x * y.
    Mul = "mul", (Interval, Interval) -> (Interval);
    /// x / y.
    Div = "div", (Interval, Interval) -> (Interval);
    /// 1 / x.
    Recip = "recip", (Interval) -> (Interval);
    /// x^2.
    Sqr = "sqr", (Interval) -> (Interval);
    /// The square root.
    Sqrt = "sqrt", (Interval) -> (Interval);
    /// x * y + z.
    Fma = "fma", (Interval, Interval, Interval) -> (Interval);
    /// x^n.
    Pown = "pown", (Interval, Integer) -> (Interval);
    /// x^y.
    Pow = "pow", (Interval, Interval) -> (Interval);
    /// x^(1/n).
    Rootn = "rootn", (Interval, Integer) -> (Interval);
    /// The cube root.
    Cbrt = "cbrt", (Interval) -> (Interval);
    /// sqrt(x^2 + y^2).
    Hypot = "hypot", (Interval, Interval) -> (Interval);
    /// e^x.
    Exp = "exp", (Interval) -> (Interval);
    /// 2^x.
    Exp2 = "exp2", (Interval) -> (Interval);
    /// 10^x.
    Exp10 = "exp10", (Interval) -> (Interval);
    /// e^x - 1.
    Expm1 = "expm1", (Interval) -> (Interval);
    /// The natural logarithm.
    Log = "log" | "ln", (Interval) -> (Interval);
    /// The logarithm to base 2.
    Log2 = "log2", (Interval) -> (Interval);
    /// The logarithm to base 10.
    Log10 = "log10", (Interval) -> (Interval);
    /// ln(1 + x).
    Logp1 = "logp1" | "log1p", (Interval) -> (Interval);
    /// The sine.
    Sin = "sin", (Interval) -> (Interval);
    /// The cosine.
    Cos = "cos", (Interval) -> (Interval);
    /// The tangent.
    Tan = "tan", (Interval) -> (Interval);
    /// 1 / cos(x).
    Sec = "sec", (Interval) -> (Interval);
    /// 1 / sin(x).
    Csc = "csc", (Interval) -> (Interval);
    /// 1 / tan(x).
    Cot = "cot", (Interval) -> (Interval);
    /// sin(pi x).
    Sinpi = "sinpi", (Interval) -> (Interval);
    /// cos(pi x).
    Cospi = "cospi", (Interval) -> (Interval);
    /// tan(pi x).
    Tanpi = "tanpi", (Interval) -> (Interval);
    /// The inverse sine.
    Asin = "asin", (Interval) -> (Interval);
    /// The inverse cosine.
    Acos = "acos", (Interval) -> (Interval);
    /// The inverse tangent.
    Atan = "atan", (Interval) -> (Interval);
    /// The inverse cotangent, between 0 and pi.
    Acot = "acot", (Interval) -> (Interval);
    /// The angle of the point (x, y); y is the first operand.
    Atan2 = "atan2", (Interval, Interval) -> (Interval);
    /// The hyperbolic sine.
    Sinh = "sinh", (Interval) -> (Interval);
    /// The hyperbolic cosine.
    Cosh = "cosh", (Interval) -> (Interval);
    /// The hyperbolic tangent.
    Tanh = "tanh", (Interval) -> (Interval);
    /// 1 / cosh(x).
    Sech = "sech", (Interval) -> (Interval);
    /// 1 / sinh(x).
    Csch = "csch", (Interval) -> (Interval);
    /// 1 / tanh(x).
    Coth = "coth", (Interval) -> (Interval);
    /// The inverse hyperbolic sine.
    Asinh = "asinh", (Interval) -> (Interval);
    /// The inverse hyperbolic cosine.
    Acosh = "acosh", (Interval) -> (Interval);
    /// The inverse hyperbolic tangent.
    Atanh = "atanh", (Interval) -> (Interval);
    /// The inverse hyperbolic cotangent.
    Acoth = "acoth", (Interval) -> (Interval);
    /// -1, 0 or 1.
    Sign = "sign", (Interval) -> (Interval);
    /// The integer at or above.
    Ceil = "ceil", (Interval) -> (Interval);
    /// The integer at or below.
    Floor = "floor", (Interval) -> (Interval);
    /// The integer toward zero.
    Trunc = "trunc", (Interval) -> (Interval);
    /// The nearest integer, ties to even.
    RoundTiesToEven = "roundTiesToEven", (Interval) -> (Interval);
    /// The nearest integer, ties away from zero.
    RoundTiesToAway = "roundTiesToAway", (Interval) -> (Interval);
    /// The absolute value.
    Abs = "abs", (Interval) -> (Interval);
    /// The lesser of x and y.
    Min = "min", (Interval, Interval) -> (Interval);
    /// The greater of x and y.
    Max = "max", (Interval, Interval) -> (Interval);
    /// The x with x^2 in c.
    SqrRev = "sqrRev", (Interval) -> (Interval);
    /// `sqrRev`, within the second operand.
    SqrRevBin = "sqrRevBin", (Interval, Interval) -> (Interval);
    /// The x with abs(x) in c.
    AbsRev = "absRev", (Interval) -> (Interval);
    /// `absRev`, within the second operand.
    AbsRevBin = "absRevBin", (Interval, Interval) -> (Interval);
    /// The x with x^n in c.
    PownRev = "pownRev", (Interval, Integer) -> (Interval);
    /// `pownRev`, within the second operand.
    PownRevBin = "pownRevBin", (Interval, Interval, Integer) -> (Interval);
    /// The x with sin(x) in c.
    SinRev = "sinRev", (Interval) -> (Interval);
    /// `sinRev`, within the second operand.
    SinRevBin = "sinRevBin", (Interval, Interval) -> (Interval);
    /// The x with cos(x) in c.
    CosRev = "cosRev", (Interval) -> (Interval);
    /// `cosRev`, within the second operand.
    CosRevBin = "cosRevBin", (Interval, Interval) -> (Interval);
    /// The x with tan(x) in c.
    TanRev = "tanRev", (Interval) -> (Interval);
    /// `tanRev`, within the second operand.
    TanRevBin = "tanRevBin", (Interval, Interval) -> (Interval);
    /// The x with cosh(x) in c.
    CoshRev = "coshRev", (Interval) -> (Interval);
    /// `coshRev`, within the second operand.
    CoshRevBin = "coshRevBin", (Interval, Interval) -> (Interval);
    /// The x with b * x in c.
    MulRev = "mulRev", (Interval, Interval) -> (Interval);
    /// `mulRev`, within the third operand.
    MulRevTen = "mulRevTen", (Interval, Interval, Interval) -> (Interval);
    /// `mulRev`, as two intervals in increasing order.
    MulRevToPair = "mulRevToPair", (Interval, Interval) -> (Interval, Interval);
    /// The bases x with x^b in c, within the third operand.
    PowRev1 = "powRev1", (Interval, Interval, Interval) -> (Interval);
    /// The exponents y with a^y in c, within the third operand.
    PowRev2 = "powRev2", (Interval, Interval, Interval) -> (Interval);
    /// The z with y + z = x.
    CancelMinus = "cancelMinus", (Interval, Interval) -> (Interval);
    /// The z with z - y = x.
    CancelPlus = "cancelPlus", (Interval, Interval) -> (Interval);
    /// The points in both.
    Intersection = "intersection", (Interval, Interval) -> (Interval);
    /// The least interval around both.
    ConvexHull = "convexHull", (Interval, Interval) -> (Interval);
    /// A bare interval from its bounds.
    BareNumsToInterval = "b-numsToInterval" | "numsToInterval", (Number, Number) -> (BareInterval);
    /// A decorated interval from its bounds.
    DecoratedNumsToInterval = "d-numsToInterval", (Number, Number) -> (Interval);
    /// A bare interval from a literal.
    BareTextToInterval = "b-textToInterval" | "textToInterval", (Text) -> (BareInterval);
    /// A decorated interval from a literal.
    DecoratedTextToInterval = "d-textToInterval", (Text) -> (Interval);
    /// The interval with the strongest decoration that it allows.
    NewDec = "newDec", (BareInterval) -> (Interval);
    /// The interval with the given decoration, or the strongest below it that it allows.
    SetDec = "setDec", (BareInterval, Decoration) -> (Interval);
    /// The interval without its decoration.
    IntervalPart = "intervalPart", (Interval) -> (BareInterval);
    /// The decoration.
    DecorationPart = "decorationPart", (Interval) -> (Decoration);
    /// The lower bound.
    Inf = "inf", (Interval) -> (Number);
    /// The upper bound.
    Sup = "sup", (Interval) -> (Number);
    /// The midpoint.
    Mid = "mid", (Interval) -> (Number);
    /// The radius about the midpoint.
    Rad = "rad", (Interval) -> (Number);
    /// The midpoint and the radius.
    MidRad = "midRad", (Interval) -> (Number, Number);
    /// The width.
    Wid = "wid", (Interval) -> (Number);
    /// The greatest absolute value.
    Mag = "mag", (Interval) -> (Number);
    /// The least absolute value.
    Mig = "mig", (Interval) -> (Number);
    /// Whether it has no point.
    IsEmpty = "isEmpty", (Interval) -> (Boolean);
    /// Whether it is the whole line.
    IsEntire = "isEntire", (Interval) -> (Boolean);
    /// Whether it is not an interval.
    IsNaI = "isNaI", (Interval) -> (Boolean);
    /// Whether it is bounded and not empty.
    IsCommonInterval = "isCommonInterval", (Interval) -> (Boolean);
    /// Whether it has exactly one point.
    IsSingleton = "isSingleton", (Interval) -> (Boolean);
    /// Whether the number is a point of the interval.
    IsMember = "isMember", (Number, Interval) -> (Boolean);
    /// Whether they are the same set.
    Equal = "equal", (Interval, Interval) -> (Boolean);
    /// Whether x lies within y.
    Subset = "subset", (Interval, Interval) -> (Boolean);
    /// Whether x lies within the interior of y.
    Interior = "interior", (Interval, Interval) -> (Boolean);
    /// Whether they share no point.
    Disjoint = "disjoint", (Interval, Interval) -> (Boolean);
    /// Whether each bound of x is at most that of y.
    Less = "less", (Interval, Interval) -> (Boolean);
    /// Whether each finite bound of x is below that of y.
    StrictLess = "strictLess", (Interval, Interval) -> (Boolean);
    /// Whether no point of x is above a point of y.
    Precedes = "precedes", (Interval, Interval) -> (Boolean);
    /// Whether every point of x is below every point of y.
    StrictPrecedes = "strictPrecedes", (Interval, Interval) -> (Boolean);
    /// How x lies against y.
    Overlap = "overlap", (Interval, Interval) -> (Overlap);
    /// The sum, rounded once to nearest.
    Sum = "sum_nearest" | "sum", (Vector) -> (Number);
    /// The sum of absolute values, rounded once to nearest.
    SumAbs = "sum_abs_nearest" | "sum_abs" | "sumAbs", (Vector) -> (Number);
    /// The sum of squares, rounded once to nearest.
    SumSqr = "sum_sqr_nearest" | "sum_sqr" | "sumSquare", (Vector) -> (Number);
    /// The dot product, rounded once to nearest.
    Dot = "dot_nearest" | "dot", (Vector, Vector) -> (Number);
    /// The ordinates y with atan2(y, b) in c, within the third operand.
    Atan2Rev1 = "atan2Rev1", (Interval, Interval, Interval) -> (Interval);
    /// The abscissas x with atan2(a, x) in c, within the third operand.
    Atan2Rev2 = "atan2Rev2", (Interval, Interval, Interval) -> (Interval);
}

impl Operation {
    /// The operations of the first release, which an engine claims unless it lists its own. Later ones follow them
    /// in [`ALL`](Self::ALL).
    pub const VERSION_1: &[Self] = Self::ALL.split_at(Self::Dot as usize + 1).0;
}
