//! The arguments of Berkeley TestFloat's `testfloat_gen`, which say what its rows mean.

use std::fmt;
use std::str::FromStr;

use super::excerpt;
use crate::float::Operation;

/// A type of TestFloat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    F16,
    Bf16,
    F32,
    F64,
    ExtF80,
    F128,
    Integer { signed: bool, bits: u8 },
}

/// Each type, TestFloat's name for it, and that in our conversions to and from integers.
const TYPES: [(Type, &str, &str); 10] = [
    (Type::F16, "f16", ""),
    (Type::Bf16, "bf16", ""),
    (Type::F32, "f32", ""),
    (Type::F64, "f64", ""),
    (Type::ExtF80, "extF80", ""),
    (Type::F128, "f128", ""),
    (Type::Integer { signed: true, bits: 32 }, "i32", "i32"),
    (Type::Integer { signed: true, bits: 64 }, "i64", "i64"),
    (Type::Integer { signed: false, bits: 32 }, "ui32", "u32"),
    (Type::Integer { signed: false, bits: 64 }, "ui64", "u64"),
];

const ROUNDINGS: [(&str, &str); 6] =
    [("rnear_even", "n"), ("rminMag", "z"), ("rmin", "d"), ("rmax", "u"), ("rnear_maxMag", "na"), ("rodd", "o")];

/// The functions on one type of float, and our names for them.
const FUNCTIONS: [(&str, &str); 14] = [
    ("add", "add"),
    ("sub", "sub"),
    ("mul", "mul"),
    ("mulAdd", "fma"),
    ("div", "div"),
    ("rem", "remainder"),
    ("sqrt", "sqrt"),
    ("roundToInt", "nearbyint"),
    ("eq", "eq"),
    ("le", "le"),
    ("lt", "lt"),
    ("eq_signaling", "eq_signaling"),
    ("le_quiet", "le_quiet"),
    ("lt_quiet", "lt_quiet"),
];

/// What TestFloat's rows compute. It is read from, and displays as, arguments such as `-rmin f32_mul`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TestFloat {
    pub(crate) operation: Operation,
    pub(crate) from: Type,
    pub(crate) to: Type,
    /// The entry of `FUNCTIONS`, unless this is a conversion.
    function: Option<u8>,
    rounding: u8,
    exact: bool,
    pub(crate) tininess_before: bool,
    /// 32, 64 or 80: the format to whose precision the basic operations of extF80 round.
    pub(crate) precision: u8,
}

/// Why the arguments of `testfloat_gen` cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TestFloatError {
    /// This is not one of its options.
    #[error("`{0}` is not an option of testfloat_gen")]
    Option(String),
    /// This is not one of its functions.
    #[error("`{0}` is not a function of TestFloat, such as f32_mul or f64_to_i32")]
    Function(String),
    /// They name no function, or several.
    #[error("expected one function of TestFloat, such as f32_mul, after any options")]
    NotOneFunction,
}

impl TestFloat {
    /// The rounding, by its letters in an ieee row.
    pub(crate) fn rounding(self) -> &'static str {
        ROUNDINGS[usize::from(self.rounding)].1
    }

    /// The arguments in a comment such as `# testfloat -rmin f32_mul`. Prose that starts with the word has none.
    pub(super) fn in_comment(comment: &str) -> Option<Result<Self, TestFloatError>> {
        let (first, arguments) = comment.strip_prefix('#')?.trim_ascii_start().split_once([' ', '\t'])?;
        let named = ["testfloat", "testfloat_gen"].iter().any(|name| name.eq_ignore_ascii_case(first));
        let is_argument = |word: &str| word.len() > 1 && word.starts_with('-') || type_of(word).is_some();
        let has_arguments = || arguments.contains('_') || arguments.split_ascii_whitespace().any(is_argument);
        (named && has_arguments()).then(|| arguments.split('#').next().unwrap_or_default().parse())
    }

    fn with_function(self, name: &str) -> Option<Self> {
        let (from, rest) = name.split_once('_')?;
        let (from, _, from_integer) = type_of(from)?;
        let Some(target) = rest.strip_prefix("to_") else {
            let at = FUNCTIONS.iter().position(|(known, _)| known.eq_ignore_ascii_case(rest))?;
            let operation = if self.exact && FUNCTIONS[at].1 == "nearbyint" { "rint" } else { FUNCTIONS[at].1 };
            let operation = Operation::from_name(operation).filter(|_| from_integer.is_empty())?;
            return Some(Self { operation, from, to: from, function: Some(at as u8), ..self });
        };
        let (target, rounding) = target.strip_suffix("_r_minmag").map_or((target, self.rounding), |target| (target, 1));
        let (to, _, to_integer) = type_of(target).filter(|&(to, ..)| to != from)?;
        let operation = match (from_integer, to_integer) {
            ("", "") => "round".to_owned(),
            ("", integer) => format!("to_{integer}{}", if self.exact { "_exact" } else { "" }),
            (integer, "") => format!("from_{integer}"),
            _ => return None,
        };
        Some(Self { operation: Operation::from_name(&operation)?, from, to, rounding, ..self })
    }
}

fn type_of(name: &str) -> Option<(Type, &'static str, &'static str)> {
    TYPES.into_iter().find(|(_, known, _)| known.eq_ignore_ascii_case(name))
}

impl FromStr for TestFloat {
    type Err = TestFloatError;

    fn from_str(arguments: &str) -> Result<Self, TestFloatError> {
        let mut read = Self {
            operation: Operation::Round,
            from: Type::F32,
            to: Type::F32,
            function: None,
            rounding: 0,
            exact: false,
            tininess_before: false,
            precision: 80,
        };
        let mut functions = Vec::new();
        let mut words = arguments.split_ascii_whitespace();
        while let Some(word) = words.next() {
            let lower = word.to_ascii_lowercase();
            let Some(option) = lower.strip_prefix('-') else {
                functions.push((word, lower));
                continue;
            };
            match option {
                "tininessbefore" | "tininessafter" => read.tininess_before = option == "tininessbefore",
                "exact" | "notexact" => read.exact = option == "exact",
                "precision32" => read.precision = 32,
                "precision64" => read.precision = 64,
                "precision80" => read.precision = 80,
                // These choose the rows, and not what they mean.
                "seed" | "level" | "n" => _ = words.next(),
                "level1" | "level2" | "forever" => {}
                _ => {
                    let known = ROUNDINGS.iter().position(|(known, _)| known.eq_ignore_ascii_case(option));
                    read.rounding = known.ok_or_else(|| TestFloatError::Option(excerpt(word, 80).into()))? as u8;
                }
            }
        }
        let [(word, lower)] = &functions[..] else { return Err(TestFloatError::NotOneFunction) };
        read.with_function(lower).ok_or_else(|| TestFloatError::Function(excerpt(word, 80).into()))
    }
}

impl fmt::Display for TestFloat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |wanted| TYPES.iter().find(|(known, ..)| *known == wanted).map_or("", |(_, name, _)| name);
        write!(formatter, "-{}", ROUNDINGS[usize::from(self.rounding)].0)?;
        let options = [(self.exact, " -exact"), (self.tininess_before, " -tininessbefore")];
        options.iter().filter(|(given, _)| *given).try_for_each(|(_, option)| formatter.write_str(option))?;
        if self.precision != 80 {
            write!(formatter, " -precision{}", self.precision)?;
        }
        match self.function {
            Some(at) => write!(formatter, " {}_{}", name(self.from), FUNCTIONS[usize::from(at)].0),
            None => write!(formatter, " {}_to_{}", name(self.from), name(self.to)),
        }
    }
}
