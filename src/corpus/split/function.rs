//! The function of a file whose rows do not name one.

use std::ffi::OsStr;
use std::path::Path;

use crate::float::{Operands, Operation, Results};

/// The function of a data_check or libc-test file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Function {
    name: &'static str,
    /// C's suffix for its type: `f`, `l`, or none.
    pub(crate) suffix: &'static str,
    pub(crate) operation: Option<Operation>,
}

/// MPFR's names for functions that are one of our operations, most with a fixed or derived operand.
const MPFR_FUNCTIONS: [(&str, Operation); 9] = [
    ("log", Operation::Ln),
    ("rec_sqrt", Operation::Rsqrt),
    ("inv", Operation::Div),
    ("sqr", Operation::Mul),
    ("mulpi", Operation::Mul),
    ("pow275", Operation::Pow),
    ("sin2pi", Operation::Sinpi),
    ("cos2pi", Operation::Cospi),
    ("tan2pi", Operation::Tanpi),
];

/// Names from before C99 that libc-test has files for. We have no `scalb`.
const OLD_C_FUNCTIONS: [(&str, Option<Operation>); 2] = [("pow10", Some(Operation::Exp10)), ("scalb", None)];

impl Function {
    /// The function of one argument, or the function of C's `math.h`, with this name in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::of_one_argument(name).or_else(|| Self::in_c(name))
    }

    fn of_one_argument(name: &str) -> Option<Self> {
        let unary = Operation::ALL.iter().filter(|it| it.operands() == Operands::One && it.results() == Results::Float);
        let mut all = MPFR_FUNCTIONS.into_iter().chain(unary.map(|&operation| (operation.name(), operation)));
        let (name, operation) = all.find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(Self { name, suffix: "", operation: Some(operation) })
    }

    fn in_c(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        // The suffix stands before `_r`, as in `lgammaf_r`.
        let (stem, tail) = name.strip_suffix("_r").map_or((&*name, ""), |stem| (stem, "_r"));
        ["", "f", "l"].into_iter().find_map(|suffix| {
            let double = [stem.strip_suffix(suffix)?, tail].concat();
            let standard = Operation::ALL.iter().filter_map(|&operation| Some((operation.c_name()?, Some(operation))));
            let (name, operation) = standard.chain(OLD_C_FUNCTIONS).find(|(known, _)| *known == double)?;
            Some(Self { name, suffix, operation })
        })
    }

    /// The function that a file's name gives: its stem, or the stem's last word after a `-`. In a C header it is a
    /// function of C.
    pub fn from_path(path: &Path) -> Option<Self> {
        let is_header = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("h"));
        let read = if is_header { Self::from_name } else { Self::of_one_argument };
        let last_word = |name: &OsStr| read(name.to_string_lossy().rsplit('-').next()?);
        // `mpfr-4.2-sqrt` has no extension, though it has a dot.
        last_word(path.file_stem()?).or_else(|| last_word(path.file_name()?))
    }

    /// Its name, in lower case and without C's suffix for a type.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The name that [`Self::from_name`] reads back.
    pub(super) fn full_name(self) -> String {
        let (stem, tail) = self.name.strip_suffix("_r").map_or((self.name, ""), |stem| (stem, "_r"));
        [stem, self.suffix, tail].concat()
    }

    /// The function that a data_check file means by this name.
    pub(super) fn for_data_check(self) -> Option<Self> {
        Self::of_one_argument(&self.full_name())
    }

    /// The function that a libc-test file means by this name: there, `round` is C's.
    pub(super) fn for_libc_test(self) -> Option<Self> {
        Self::in_c(&self.full_name())
    }
}
