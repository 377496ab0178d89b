//! A table of Rust functions as an engine.

use super::callable::{Callable, Erased};
use super::table::{Table, engine};
use super::{CName, Function, LibraryError};
use crate::float::{Flags, Format, Operation, Round};
use crate::machine::Signature;

/// A table of Rust functions, which is an engine. Its claims follow from their names and types.
///
/// ```
/// use lastbit::library::Functions;
///
/// let table = Functions::new()
///     .add("expf", f32::exp)
///     .add("pow", f64::powf)
///     .add("sincos", f64::sin_cos)
///     .add("round", |x: f64| x as f32)
///     .add("lt", |x: f64, y: f64| x < y)
///     .max_error(1.0);
/// ```
#[derive(Clone, Debug)]
pub struct Functions {
    table: Table,
    /// The first function's name, and whether it returns flags, as then all do.
    first: Option<(String, bool)>,
}

engine!(Functions);

impl Default for Functions {
    fn default() -> Self {
        Self::new()
    }
}

impl Functions {
    /// A table with no function, which promises correct rounding.
    pub fn new() -> Self {
        Self { table: Table::new(), first: None }
    }

    /// Adds a function under its C name (`expf`, `lgamma_r`, `fadd`), or its operation's (`add`, `to_i32`, `le`).
    ///
    /// A name with no suffix serves any format. `round` is C's if the function keeps to one format, and a conversion
    /// if it has two.
    ///
    /// | shape | for |
    /// |---|---|
    /// | `fn(A) -> R`, `fn(A, B) -> R`, `fn(A, B, C) -> R` | Operands in C's order, rounded to nearest. |
    /// | the same, with a last parameter of [`Round`] | Each of the [`roundings`](Self::roundings). |
    /// | `fn(&[A]) -> R`, `fn(&[A], &[B]) -> R`, with `Round` or not | The sums and `dot`. |
    /// | `fn(&[A], &mut [T])`, and with two or three operands | Vector code, which fills its last slice. |
    ///
    /// An operand is a type with [`Bits`](super::Bits), or `i32`, `u32`, `i64` or `u64`. `R` is one of those, a `bool`
    /// or a pair; or it is `(R, Flags)`, and then the [`Flags`] are compared.
    ///
    /// # Panics
    /// Where [`try_add`](Self::try_add) fails.
    #[must_use]
    #[track_caller]
    pub fn add<Shape>(self, name: &str, function: impl Callable<Shape>) -> Self {
        match self.try_add(name, function) {
            Ok(table) => table,
            Err(error) => panic!("{error}"),
        }
    }

    /// [`add`](Self::add), for a name that may be wrong.
    ///
    /// # Errors
    /// If the name is unknown or does not fit the function's types, if the table already has that function, or if
    /// some of its functions return flags and others do not.
    pub fn try_add<Shape>(self, name: &str, function: impl Callable<Shape>) -> Result<Self, LibraryError> {
        self.insert(name, function.erase())
    }

    fn insert(mut self, name: &str, function: Erased) -> Result<Self, LibraryError> {
        let Erased { signature, takes_rounding, has_flags, body } = function;
        let (operation, format, source) = meaning(name, &signature)?;
        let is_same = |other: &&Function| other.operation == operation && other.signature == signature;
        if let Some(other) = self.table.all().iter().find(is_same) {
            return Err(LibraryError::Repeated(name.to_owned(), other.name.clone()));
        }
        match self.first.get_or_insert_with(|| (name.to_owned(), has_flags)).clone() {
            (first, true) if !has_flags => return Err(LibraryError::MixedFlags(first, name.to_owned())),
            (first, false) if has_flags => return Err(LibraryError::MixedFlags(name.to_owned(), first)),
            _ => {}
        }
        let roundings = if takes_rounding { Round::ALL.to_vec() } else { vec![Round::NearestEven] };
        self.table.insert(Function { name: name.to_owned(), operation, format, source, signature, roundings, body });
        Ok(self)
    }

    /// The function that has this C name, or else the first that was added under this name.
    ///
    /// # Errors
    /// [`LibraryError::Missing`] if there is none.
    pub fn function(&self, name: &str) -> Result<Function, LibraryError> {
        let by_meaning = CName::find(name).and_then(|c| self.table.offered().find(|function| function.is(&c)));
        let found = by_meaning.or_else(|| self.table.offered().find(|function| function.name == name));
        found.map(|function| self.table.narrowed(function)).ok_or_else(|| LibraryError::Missing(name.to_owned()))
    }

    fn reported_flags(&self) -> Flags {
        if matches!(self.first, Some((_, true))) { Flags::ALL } else { Flags::NONE }
    }
}

/// The operation, the format and the operands' format of a function with this name and these types.
fn meaning(name: &str, signature: &Signature) -> Result<(Operation, Format, Format), LibraryError> {
    let (format, source) = signature.formats().unwrap_or((Format::Binary64, Format::Binary64));
    let (operation, format, source) = match Operation::from_name(name) {
        Some(Operation::Round) if format == source => (Operation::Roundaway, format, source),
        Some(operation) => (operation, format, source),
        None => {
            let c = CName::find(name).ok_or_else(|| LibraryError::UnknownName(name.to_owned()))?;
            (c.operation, c.format, c.source)
        }
    };
    let expected = Signature::of(operation, format, source);
    let encoded = signature.operands.iter().chain(&signature.results).all(|kind| kind.bits().is_some());
    let expected = match (signature.serves(&expected, operation), encoded) {
        (true, true) => return Ok((operation, format, source)),
        (true, false) => "in formats that have an encoding".to_owned(),
        (false, _) => expected.to_string(),
    };
    Err(LibraryError::Types { name: name.to_owned(), expected, found: signature.to_string() })
}
