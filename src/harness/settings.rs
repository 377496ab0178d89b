//! The options of one test target.

use std::path::PathBuf;
use std::time::Duration;

use super::sweeps::Sweeps;
use crate::judge::{Engines, Tolerance};
use crate::library::{Library, LibraryError};
use crate::store::Index;

/// The variable that takes the place of the option `group`, so that one row of a group can be run alone.
pub(super) const GROUP_VARIABLE: &str = "LASTBIT_GROUP";

/// What only the macro's expansion can know.
#[doc(hidden)]
#[derive(Debug)]
pub struct Caller {
    pub package: &'static str,
    pub target: &'static str,
    pub module: &'static str,
    pub root: &'static str,
    pub assert_snapshot: fn(name: &str, text: &str, path: &str),
}

/// Which rows share a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    Row,
    File,
    Function,
}

impl Group {
    pub(super) fn named(name: &str) -> Result<Self, String> {
        let all = [("row", Self::Row), ("file", Self::File), ("function", Self::Function)];
        let found = all.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found
            .map(|(_, group)| group)
            .ok_or_else(|| format!("rows are grouped by `row`, `file` or `function`, not by `{name}`"))
    }
}

/// What the option `library` takes: a name, or a library that has been opened and narrowed.
#[doc(hidden)]
pub trait IntoLibrary {
    fn into_library(self) -> Result<Library, String>;
}

impl IntoLibrary for Result<Library, LibraryError> {
    fn into_library(self) -> Result<Library, String> {
        self.map_err(|error| error.to_string())
    }
}

impl IntoLibrary for Library {
    fn into_library(self) -> Result<Library, String> {
        Ok(self)
    }
}

impl IntoLibrary for &str {
    fn into_library(self) -> Result<Library, String> {
        Library::open(self, "{}").into_library()
    }
}

impl IntoLibrary for String {
    fn into_library(self) -> Result<Library, String> {
        self.as_str().into_library()
    }
}

/// The options of `suite!`.
#[doc(hidden)]
#[derive(Debug)]
pub struct Settings {
    pub caller: Caller,
    pub floats: fn(Engines) -> Result<Engines, String>,
    pub intervals: fn(Engines) -> Engines,
    pub exec: Option<String>,
    pub testdata: Option<Index>,
    pub known_failures: Option<PathBuf>,
    pub tolerance: Option<Tolerance>,
    pub bounds: Option<PathBuf>,
    pub sweeps: Option<fn() -> Sweeps>,
    pub timeout: Duration,
    pub isolate: bool,
    pub rows: bool,
    pub files: bool,
    pub group_name: &'static str,
    pub command: &'static str,
}

impl Settings {
    pub fn new(caller: Caller) -> Self {
        Self {
            caller,
            floats: Ok,
            intervals: |engines| engines,
            exec: None,
            testdata: None,
            known_failures: None,
            tolerance: None,
            bounds: None,
            sweeps: None,
            timeout: Duration::from_secs(10),
            isolate: true,
            rows: true,
            files: true,
            group_name: "row",
            command: "lastbit",
        }
    }

    /// The grouping in force: the macro's, unless the environment gives another.
    pub(super) fn group(&self) -> Result<Group, String> {
        let written =
            Group::named(self.group_name).map_err(|error| format!("the option `group` of suite!: {error}"))?;
        let given = |name: String| Group::named(&name).map_err(|error| format!("{GROUP_VARIABLE}: {error}"));
        std::env::var(GROUP_VARIABLE).map_or(Ok(written), given)
    }

    pub(super) fn engines(&self) -> Result<Engines, String> {
        (self.floats)(Engines::default()).map(self.intervals)
    }

    /// Whether the engine is in this program, and may be run in a child process.
    pub(super) fn can_isolate(&self) -> bool {
        self.isolate && self.exec.is_none()
    }

    /// The package's root. nextest gives it afresh to tests that run from an archive.
    pub fn root(&self) -> PathBuf {
        std::env::var_os("CARGO_MANIFEST_DIR").map_or(self.caller.root.into(), PathBuf::from)
    }

    pub(super) fn snapshots(&self) -> PathBuf {
        self.root().join("tests/snapshots")
    }

    /// Cargo's arguments for this test target. The name of a target with a `-` is lost in its crate's.
    pub(super) fn cargo_target(&self) -> String {
        let Caller { package, target, .. } = self.caller;
        let target = if target.contains('_') { format!("'{}'", target.replace('_', "[_-]")) } else { target.into() };
        format!("-p {package} --test {target}")
    }
}
