//! A C library as an engine.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::c_function::CFunction;
use super::table::{self, FOUR_ROUNDINGS, Table, engine};
use super::{CName, Function, LibraryError};
use crate::float::{Flags, Format, Operation};
use crate::machine::Signature;
use crate::raw::Pair;
use crate::raw::system_v::{self, Handle};

/// A shared library with the functions of C's `math.h`, which is an engine.
///
/// It finds each function by its C name, in `_Float16`, `float`, `double`, `long double` and `_Float128`. It sets the
/// rounding mode for the time of each call, and reads the flags. Its code runs in this process, unless it is served
/// through a pipe, as `lastbit check --library` and `suite!` do.
///
/// ```no_run
/// use lastbit::library::Library;
///
/// let library = Library::open("libm.so.6", "{}")?.max_error(4.0);
/// println!("{}", library.summary());
/// # Ok::<(), lastbit::library::LibraryError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Library {
    table: Table,
    path: PathBuf,
    pattern: String,
}

engine!(Library);

impl Library {
    /// Loads a library by its path, or by a name that the system's loader finds. It stays loaded.
    ///
    /// `pattern` makes a symbol of each C name: `{}` for the name itself, or `cr_{}`. A symbol that the library only
    /// imports, or that one of its dependencies defines, does not count.
    ///
    /// Like any library that a program links, it is trusted: its functions must have the types that C gives them.
    ///
    /// # Errors
    /// If the pattern has no `{}`, or the library cannot be loaded or has none of the functions.
    pub fn open(name: impl AsRef<Path>, pattern: &str) -> Result<Self, LibraryError> {
        let name = name.as_ref();
        if !pattern.contains("{}") {
            return Err(LibraryError::Pattern(pattern.to_owned()));
        }
        if !system_v::IS_IMPLEMENTED {
            return Err(LibraryError::Target);
        }
        // The loader would pass over a file of this name in the working folder, and might find the system's instead.
        let is_bare_file = name.components().count() == 1 && name.is_file();
        let file = if is_bare_file { Path::new(".").join(name) } else { name.to_owned() };
        let handle =
            Handle::open(&file).map_err(|reason| LibraryError::Load { name: file.display().to_string(), reason })?;
        let mut library = Self { table: Table::new(), path: name.to_owned(), pattern: pattern.to_owned() };
        (library.table.promised.annex_f, library.table.promised.signalling_nan) = (true, true);
        for CName { name, operation, format, source } in CName::all() {
            let (name, signature) = (library.symbol(&name), Signature::of(operation, format, source));
            if is_sleef(&name) && format == Format::Binary16 {
                continue;
            }
            if let Some((body, path)) = CFunction::find(&handle, &name, &signature, pair(operation, &name)) {
                let (roundings, body) = (FOUR_ROUNDINGS.to_vec(), Arc::new(body));
                library.table.insert(Function { name, operation, format, source, signature, roundings, body });
                library.path = path;
            }
        }
        if library.table.all().is_empty() {
            return Err(LibraryError::Empty { name: name.display().to_string(), example: library.symbol("exp") });
        }
        Ok(library)
    }

    /// The file that was loaded.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The function with this C name, such as `expf`.
    ///
    /// # Errors
    /// If C has no such function, or the library does not define it.
    pub fn function(&self, name: &str) -> Result<Function, LibraryError> {
        let c = CName::find(name).ok_or_else(|| LibraryError::UnknownName(name.to_owned()))?;
        let found = self.table.offered().find(|function| function.is(&c));
        found.map(|function| self.table.narrowed(function)).ok_or_else(|| LibraryError::Missing(self.symbol(name)))
    }

    /// The functions of C that the library defines, in the formats that are run.
    pub fn found(&self) -> Vec<CName> {
        self.sought(true)
    }

    /// The functions of C that the library does not define, in the formats that are run.
    pub fn missing(&self) -> Vec<CName> {
        self.sought(false)
    }

    /// What was found and what is missing, in a few lines.
    pub fn summary(&self) -> String {
        let (found, missing) = (self.found(), self.missing());
        let is_plain = |c: &&CName| c.format == c.source;
        let formats = table::distinct(found.iter().filter(is_plain).map(|c| c.format));
        let count =
            |&format| format!("{} in {format}", found.iter().filter(is_plain).filter(|c| c.format == format).count());
        let mut counts: Vec<_> = formats.iter().map(count).collect();
        let narrowing = found.len() - found.iter().filter(is_plain).count();
        counts.extend((narrowing > 0).then(|| format!("{narrowing} narrowing")));
        let mut text = format!("{}: {} functions", self.path.display(), found.len());
        if !counts.is_empty() {
            let _ = write!(text, " ({})", counts.join(", "));
        }

        // A function that is missing in every format is named once.
        let missing: Vec<_> = missing.iter().filter(is_plain).filter(|c| formats.contains(&c.format)).collect();
        let in_some = |c: &CName| found.iter().filter(is_plain).any(|other| other.operation == c.operation);
        let everywhere = table::distinct(missing.iter().filter(|c| !in_some(c)).filter_map(|c| c.operation.c_name()));
        let others: Vec<_> = missing.iter().filter(|c| in_some(c)).map(|c| c.name.as_str()).collect();
        let found: Vec<_> = found.iter().map(|c| c.name.as_str()).collect();
        let lists = if found.len() < everywhere.len() + others.len() {
            vec![("found only", found)]
        } else {
            vec![("missing in every format", everywhere), ("missing", others)]
        };
        for (heading, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
            let _ = write!(text, "\n{heading}: {}", names.join(" "));
        }
        text
    }

    fn sought(&self, defined: bool) -> Vec<CName> {
        let is_defined = |c: &CName| self.table.all().iter().any(|function| function.is(c));
        CName::all().filter(|c| self.table.serves(c.format, c.source) && is_defined(c) == defined).collect()
    }

    fn symbol(&self, name: &str) -> String {
        self.pattern.replace("{}", name)
    }

    fn reported_flags(&self) -> Flags {
        Flags::ALL
    }
}

/// SLEEF departs from C twice: its suffix `f16` means sixteen `float` lanes, and `sincos` and `modf` return a structure.
fn is_sleef(symbol: &str) -> bool {
    symbol.starts_with("Sleef_")
}

fn pair(operation: Operation, symbol: &str) -> Pair {
    match operation {
        Operation::Sincos | Operation::Modf if is_sleef(symbol) => Pair::Structure,
        Operation::Sincos => Pair::BothStored,
        _ => Pair::SecondStored,
    }
}
