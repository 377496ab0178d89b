//! The names of C's functions in each of its types.

use super::{Format, Operation};

/// The suffix of each type. A format's first is the one that is written. `long double` is that of x86.
const SUFFIXES: [(&str, Format); 9] = [
    ("", Format::Binary64),
    ("f", Format::Binary32),
    ("l", Format::Binary80),
    ("f16", Format::Binary16),
    ("f128", Format::Binary128),
    ("f32", Format::Binary32),
    ("f64", Format::Binary64),
    ("f32x", Format::Binary64),
    ("f64x", Format::Binary80),
];

/// Second names that C libraries export.
const OTHER_NAMES: [(&str, Operation); 2] = [("logp1", Operation::Log1p), ("pow10", Operation::Exp10)];

/// The parts of a name before and after the type's suffix.
fn around_suffix(name: &str) -> (&str, &str) {
    name.split_at(name.strip_suffix("_r").unwrap_or(name).len())
}

impl Operation {
    /// The C function that computes it in `format`, such as `expf` or `lgammal_r`.
    pub fn c_symbol(self, format: Format) -> Option<String> {
        let (stem, tail) = around_suffix(self.c_name()?);
        let (suffix, _) = SUFFIXES.iter().find(|(_, known)| *known == format)?;
        Some([stem, suffix, tail].concat())
    }

    /// The operation and the format of a C function. Here `round` is C's, which is [`Operation::Roundaway`].
    pub fn from_c_symbol(symbol: &str) -> Option<(Self, Format)> {
        let names = Self::ALL.iter().filter_map(|&operation| Some((operation.c_name()?, operation)));
        // Each row's process looks its functions up, often in a build with no optimisation.
        let first = symbol.as_bytes().first()?;
        names.chain(OTHER_NAMES).filter(|(name, _)| name.as_bytes()[0] == *first).find_map(|(name, operation)| {
            let (stem, tail) = around_suffix(name);
            let suffix = symbol.strip_prefix(stem)?.strip_suffix(tail)?;
            SUFFIXES.iter().find(|(known, _)| *known == suffix).map(|&(_, format)| (operation, format))
        })
    }
}
