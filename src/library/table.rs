//! What a C library and a table of Rust functions share: the functions, what is promised of them, and the claims
//! that follow.

use crate::float::{Flags, Format, Operation, Round, Rounded};
use crate::judge::{EngineError, FloatCall, FloatClaims};
use crate::machine::Function;

/// The roundings of C's `fenv.h`.
pub const FOUR_ROUNDINGS: [Round; 4] = [Round::NearestEven, Round::TowardZero, Round::Up, Round::Down];

#[derive(Clone, Debug)]
pub struct Table {
    /// In order of operation.
    functions: Vec<Function>,
    /// The claims that do not follow from the functions. Its roundings and formats only narrow what they offer.
    pub promised: FloatClaims,
    /// `None` for all.
    pub formats: Option<Vec<Format>>,
}

impl Table {
    pub fn new() -> Self {
        let promised = FloatClaims { roundings: FOUR_ROUNDINGS.to_vec(), ternary: false, ..FloatClaims::default() };
        Self { functions: Vec::new(), promised, formats: None }
    }

    pub fn insert(&mut self, function: Function) {
        let place = self.functions.partition_point(|other| other.operation <= function.operation);
        self.functions.insert(place, function);
    }

    /// Every function, even in a format that is not promised.
    pub fn all(&self) -> &[Function] {
        &self.functions
    }

    pub fn serves(&self, format: Format, source: Format) -> bool {
        self.formats.as_ref().is_none_or(|formats| formats.contains(&format) && formats.contains(&source))
    }

    pub fn offered(&self) -> impl Iterator<Item = &Function> + Clone {
        self.functions.iter().filter(|function| self.serves(function.format, function.source))
    }

    /// The function, in only the roundings that are promised.
    pub fn narrowed(&self, function: &Function) -> Function {
        let mut function = function.clone();
        function.roundings.retain(|round| self.promised.roundings.contains(round));
        function
    }

    pub fn claims(&self, reported: Flags) -> FloatClaims {
        let formats = distinct(self.offered().flat_map(|function| [function.format, function.source]));
        let mut roundings = self.promised.roundings.clone();
        roundings.retain(|round| self.offered().any(|function| function.roundings.contains(round)));
        let precisions = || formats.iter().map(|format| format.precision());
        let least_exponent = formats.iter().map(|format| format.min_exponent()).min().unwrap_or(0);
        let greatest_exponent = formats.iter().map(|format| format.max_exponent()).max().unwrap_or(0);
        FloatClaims {
            operations: distinct(self.offered().map(|function| function.operation)),
            roundings,
            precisions: precisions().min().unwrap_or(1)..=precisions().max().unwrap_or(1),
            // An integer operand may be wider than any of the formats.
            operand_bits: precisions().fold(u64::BITS, u32::max).into(),
            exponents: least_exponent..=greatest_exponent,
            narrows: self.offered().any(|function| function.source != function.format),
            flags: self.promised.flags & reported,
            formats,
            ..self.promised.clone()
        }
    }

    /// The function that carries out a call. An unbounded context goes to the format of its precision. If the call
    /// does not name its operands' format, and no function keeps to the result's, any that takes them will do.
    pub fn find(&self, call: &FloatCall<'_>) -> Option<&Function> {
        let start = self.functions.partition_point(|function| function.operation < call.operation);
        let of_operation = self.functions[start..].iter().take_while(|function| function.operation == call.operation);
        let in_context = |format: Format| match call.context.format() {
            Some(wanted) => format == wanted,
            None => format.precision() == call.context.precision() && !depends_on_range(call.operation),
        };
        of_operation
            .filter(|function| in_context(function.format) && self.serves(function.format, function.source))
            .filter(|function| call.source.is_none_or(|source| function.source == source))
            .filter(|function| function.takes(call))
            .min_by_key(|function| function.source().is_some())
    }

    pub fn evaluate<const RESULTS: usize>(&self, call: &FloatCall<'_>) -> Result<[Rounded; RESULTS], EngineError> {
        let lacking = || EngineError::Unsupported("no function takes this call".to_owned());
        let mut results = self.find(call).ok_or_else(lacking)?.evaluate(call)?;
        results.truncate(RESULTS);
        results.try_into().map_err(|_| lacking())
    }
}

/// Whether a result in range can differ between a format and the unbounded context of its precision.
fn depends_on_range(operation: Operation) -> bool {
    matches!(operation, Operation::Nextafter | Operation::Nexttoward | Operation::Nextup | Operation::Nextdown)
}

pub fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// Gives a type that has a `table` and a method `reported_flags` its options, and makes it an engine.
macro_rules! engine {
    ($type:ident) => {
        impl $type {
            /// Allows results up to this many steps from the correctly rounded one.
            #[must_use]
            pub fn ulps(mut self, ulps: u32) -> Self {
                self.table.promised.ulps = ulps;
                self
            }

            /// Allows results up to this many ulps from the exact value.
            #[must_use]
            pub fn max_error(mut self, ulps: f64) -> Self {
                self.table.promised.max_error = Some(ulps);
                self
            }

            /// Whether rows with a signalling NaN are run.
            #[must_use]
            pub fn signalling_nans(mut self, promised: bool) -> Self {
                self.table.promised.signalling_nan = promised;
                self
            }

            /// When the functions detect tininess. The default is after rounding, as on x86.
            #[must_use]
            pub fn tininess(mut self, tininess: $crate::Tininess) -> Self {
                self.table.promised.tininess = vec![tininess];
                self
            }

            /// Runs only these roundings, where a function offers them. The default is C's four.
            #[must_use]
            pub fn roundings(mut self, roundings: impl IntoIterator<Item = $crate::Round>) -> Self {
                self.table.promised.roundings = $crate::library::table::distinct(roundings.into_iter());
                self
            }

            /// Runs only the functions in these formats.
            #[must_use]
            pub fn formats(mut self, formats: impl IntoIterator<Item = $crate::Format>) -> Self {
                self.table.formats = Some(formats.into_iter().collect());
                self
            }

            /// Compares only these flags.
            #[must_use]
            pub fn flags(mut self, flags: $crate::Flags) -> Self {
                self.table.promised.flags = flags;
                self
            }

            /// The function of this operation whose operands and results are in `format`.
            pub fn function_for(&self, operation: $crate::Operation, format: $crate::Format) -> Option<Function> {
                let mut offered = self.table.offered();
                let found = offered.find(|it| (it.operation, it.format, it.source) == (operation, format, format));
                found.map(|function| self.table.narrowed(function))
            }

            /// Every function that is run.
            pub fn functions(&self) -> impl Iterator<Item = Function> {
                self.table.offered().map(|function| self.table.narrowed(function))
            }
        }

        impl $crate::judge::FloatEngine for $type {
            fn claims(&self) -> $crate::judge::FloatClaims {
                self.table.claims(self.reported_flags())
            }

            fn supports(&self, call: &$crate::judge::FloatCall<'_>) -> bool {
                self.table.find(call).is_some()
            }

            fn in_bulk(&self, operation: $crate::Operation, format: $crate::Format) -> Option<Function> {
                self.function_for(operation, format)
            }

            fn evaluate(
                &mut self,
                call: &$crate::judge::FloatCall<'_>,
            ) -> Result<$crate::Rounded, $crate::judge::EngineError> {
                self.table.evaluate(call).map(|[result]| result)
            }

            fn evaluate_pair(
                &mut self,
                call: &$crate::judge::FloatCall<'_>,
            ) -> Result<($crate::Rounded, $crate::Rounded), $crate::judge::EngineError> {
                self.table.evaluate(call).map(|[first, second]| (first, second))
            }
        }
    };
}

pub(super) use engine;
