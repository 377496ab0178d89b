//! `--operation` and `--row`: which rows of a call run.

use lastbit::corpus::{Function, Row, RowFormat};
use lastbit::plumbing::{operation_named, suggest};
use lastbit::{Operation, interval};

use crate::sources::Source;

/// The name of a row, as known failures and tests have it.
#[derive(Clone)]
pub struct RowName(pub String);

impl RowName {
    pub fn new(name: &str) -> Result<Self, &'static str> {
        let is_whole = name.rsplit_once('/').is_some_and(|(_, id)| id.contains(':'));
        let name = name.strip_prefix("row::").unwrap_or(name);
        is_whole.then(|| Self(name.to_owned())).ok_or("not a file and a row in it, such as hard/tiny.txt/sinh:12")
    }

    /// Whether this is the row. Its file may also have the path that reports give it.
    pub fn selects(&self, source: &Source, row: &Row<'_>) -> bool {
        let id_after = |file: &String| self.0.strip_prefix(file)?.strip_prefix('/');
        [&source.name, &source.path].into_iter().filter_map(id_after).any(|id| id == row.id())
    }
}

/// A row's name as one word of a POSIX shell.
pub fn quoted(name: &str) -> String {
    format!("'{}'", name.replace('\'', r"'\''"))
}

/// An operation as the user spelled it, and the names that rows may have for it.
#[derive(Clone)]
pub struct Wanted {
    pub spelled: String,
    float: Option<&'static str>,
    interval: Option<&'static str>,
}

impl Wanted {
    /// A name that nothing has would select no row, and that must not look like success.
    pub fn new(name: &str) -> Result<Self, String> {
        let float = operation_named(name).map(Operation::name);
        let interval = interval::Operation::from_name(name).map(interval::Operation::name);
        let is_constructor = interval::Operation::from_name(&format!("b-{name}")).is_some();
        let is_of_a_file = Function::from_name(name).is_some_and(|function| function.name().eq_ignore_ascii_case(name));
        if float.is_some() || interval.is_some() || is_constructor || is_of_a_file {
            return Ok(Self { spelled: name.to_owned(), float, interval });
        }
        let names =
            Operation::ALL.iter().map(|it| it.name()).chain(interval::Operation::ALL.iter().map(|it| it.name()));
        Err(format!("not an operation{}", suggest(name, names)))
    }

    /// Whether the row has this operation.
    pub fn selects(&self, row: &Row<'_>) -> bool {
        let (Some(written), Some(name)) = (row.operation(), row.operation_name()) else { return false };
        // `textToInterval` stands for the bare and the decorated one.
        let plain = written.split_once('-').map_or(written, |(_, name)| name);
        let wanted = if row.format == RowFormat::Itl { self.interval } else { self.float };
        wanted == Some(&*name) || [written, plain].iter().any(|it| it.eq_ignore_ascii_case(&self.spelled))
    }
}

/// Whether a row whose operation is none that we know, and so may be a slip for any, stays in every selection.
pub fn may_be_any(row: &Row<'_>) -> bool {
    match (row.operation(), row.format) {
        (None, _) => true,
        (Some(name), RowFormat::Ieee) => Operation::from_name(name).is_none(),
        (Some(_), _) => false,
    }
}
