//! Why a library or a function cannot be tested.

use super::CName;

/// Why a library or a function cannot be tested.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LibraryError {
    /// C libraries cannot be called on this kind of machine.
    #[error("a C library can be loaded only on x86-64 Unix; elsewhere, test it through the pipe protocol")]
    Target,
    /// The system's loader refused the library.
    #[error(
        "cannot load the library `{name}`: {reason}. Give the path of a shared library, or a name such as libm.so.6"
    )]
    Load {
        /// The path or name that was given.
        name: String,
        /// The loader's words.
        reason: String,
    },
    /// The symbol pattern has no place for a function's name.
    #[error("the symbol pattern `{0}` needs `{{}}` where the function's name goes, as in `cr_{{}}`")]
    Pattern(String),
    /// The library has no function to test.
    #[error(
        "`{name}` itself defines no function of math.h with a symbol such as `{example}`. If its symbols have a prefix or a suffix, \
             give a pattern such as `my_{{}}`: with --symbol, or to `Library::open`"
    )]
    Empty {
        /// The path or name that was given.
        name: String,
        /// The symbol that `exp` would have.
        example: String,
    },
    /// No operation has this name.
    #[error("`{0}` is neither a function of C's math.h nor an operation of lastbit{advice}", advice = CName::advice(.0))]
    UnknownName(String),
    /// The library does not define this symbol, or the table does not have this function.
    #[error("`{0}` is not among the library's own functions; check its name, and that the library exports it")]
    Missing(String),
    /// A function's types are not those of its name.
    #[error("`{name}` must be {expected}, but this function is {found}")]
    Types {
        /// The name that was given.
        name: String,
        /// What the name calls for.
        expected: String,
        /// The function's types.
        found: String,
    },
    /// Two functions are the same operation on the same types, so one would never run.
    #[error("`{0}` is the same operation, on the same types, as `{1}` before it")]
    Repeated(String, String),
    /// The first function returns flags and the second does not, so the table's claims cannot suit both.
    #[error("`{0}` returns flags and `{1}` does not: return `Flags::NONE` if it raises none, or use two tables")]
    MixedFlags(String, String),
}
