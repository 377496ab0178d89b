//! The settings of one test target, and the choice of what it runs.

use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::OnceLock;
use std::time::Duration;

use libtest_mimic::Arguments;

use super::{files, rows, whole};
use crate::judge::{Engines, Judge, KnownFailures};
use crate::pipe::{self, Remote};
use crate::store::{self, Index, IndexedFile};

/// The argument with which a test binary starts itself as its own engine.
const SERVE: &str = "--lastbit-serve";

/// What only the macro's expansion can know.
#[doc(hidden)]
pub struct Caller {
    pub package: &'static str,
    pub target: &'static str,
    pub root: &'static str,
    pub assert_snapshot: fn(name: &str, text: &str, path: &str),
}

/// The options of `suite!`.
#[doc(hidden)]
pub struct Settings {
    pub caller: Caller,
    pub floats: fn(Engines) -> Engines,
    pub intervals: fn(Engines) -> Engines,
    pub exec: Option<String>,
    pub testdata: Option<Index>,
    pub known_failures: Option<PathBuf>,
    pub timeout: Duration,
    pub isolate: bool,
    pub rows: bool,
    pub files: bool,
}

pub(super) struct Suite {
    pub(super) settings: Settings,
    pub(super) known: KnownFailures,
}

/// datatest-stable takes plain functions, which can reach the suite in no other way.
static SUITE: OnceLock<Suite> = OnceLock::new();

impl Settings {
    pub fn new(caller: Caller) -> Self {
        Self {
            caller,
            floats: |engines| engines,
            intervals: |engines| engines,
            exec: None,
            testdata: None,
            known_failures: None,
            timeout: Duration::from_secs(10),
            isolate: true,
            rows: true,
            files: true,
        }
    }

    pub fn run(self) -> ExitCode {
        let succeeded = self.dispatch().inspect_err(|error| eprintln!("error: {error}"));
        if succeeded == Ok(true) { ExitCode::SUCCESS } else { ExitCode::from(101) }
    }

    fn dispatch(self) -> Result<bool, String> {
        let mode = std::env::args().nth(1).unwrap_or_default();
        if mode == SERVE {
            return pipe::serve_marked(|| self.engines()).map(|()| true).map_err(|error| error.to_string());
        }
        let known = self.read_known_failures(mode == whole::WRITE_KNOWN_FAILURES)?;
        let suite = SUITE.get_or_init(|| Suite { settings: self, known });
        match mode.as_str() {
            whole::WRITE_KNOWN_FAILURES => whole::write_known_failures(suite),
            whole::MARKDOWN => whole::markdown(suite),
            _ => suite.run_tests(&Arguments::from_args()),
        }
    }

    fn engines(&self) -> Engines {
        (self.intervals)((self.floats)(Engines::default()))
    }

    /// The package's root. nextest gives it afresh to tests that run from an archive.
    pub(super) fn root(&self) -> PathBuf {
        std::env::var_os("CARGO_MANIFEST_DIR").map_or(self.caller.root.into(), PathBuf::from)
    }

    fn read_known_failures(&self, may_be_absent: bool) -> Result<KnownFailures, String> {
        let Some(path) = &self.known_failures else { return Ok(KnownFailures::default()) };
        let write = format!("`cargo test {} -- {}` writes it", self.cargo_target(), whole::WRITE_KNOWN_FAILURES);
        match std::fs::read(self.root().join(path)) {
            Ok(bytes) => KnownFailures::read(bytes).map_err(|error| format!("{}: {error}", path.display())),
            Err(error) if may_be_absent && error.kind() == std::io::ErrorKind::NotFound => Ok(KnownFailures::default()),
            Err(error) => Err(format!("{}: {error}; {write}", path.display())),
        }
    }

    /// Cargo's arguments for this test target. The name of a target with a `-` is lost in its crate's.
    pub(super) fn cargo_target(&self) -> String {
        let Caller { package, target, .. } = self.caller;
        let target = if target.contains('_') { format!("'{}'", target.replace('_', "[_-]")) } else { target.into() };
        format!("-p {package} --test {target}")
    }

    pub(super) fn is_lastbit(&self) -> bool {
        self.caller.package == env!("CARGO_PKG_NAME")
    }
}

impl Suite {
    pub(super) fn get() -> &'static Self {
        SUITE.get().expect("tests run only after the suite is set")
    }

    /// The bundled files, then those of the package's own folder.
    pub(super) fn files(&self) -> impl Iterator<Item = IndexedFile> {
        store::bundled().files().chain(self.settings.testdata.into_iter().flat_map(Index::files))
    }

    /// Whether a pattern of the known failures can match anything here: the published files may not be installed.
    pub(super) fn covers(&self, pattern: &str) -> bool {
        !pattern.starts_with(store::PUBLISHED) || self.files().any(|file| file.path().starts_with(store::PUBLISHED))
    }

    /// A judge whose engine, if `isolated`, runs in a child process that is started again when it hangs or crashes.
    pub(super) fn judge(&self, isolated: bool) -> Result<Judge, String> {
        let settings = &self.settings;
        Ok(Judge::new(match &settings.exec {
            Some(command) => Remote::shell(command, settings.timeout).connect().map_err(|error| error.to_string())?,
            None if isolated && settings.isolate => {
                let mut command = Command::new(std::env::current_exe().map_err(|error| error.to_string())?);
                command.arg(SERVE);
                Remote::isolate(settings.engines(), command, settings.timeout)
            }
            None => settings.engines(),
        }))
    }

    fn run_tests(&'static self, arguments: &Arguments) -> Result<bool, String> {
        let exact = arguments.filter.as_deref().filter(|_| arguments.exact);
        let names_row = exact.is_some_and(|name| name.starts_with(rows::PREFIX));
        if exact.is_none() {
            self.refuse_shadowed_files()?;
        }
        let (runnable, mut others) =
            if self.settings.rows { rows::select(self, arguments)? } else { Default::default() };
        if self.settings.files && !names_row {
            others.extend(files::trials(self));
        }
        if let Some(name) = exact.filter(|_| !arguments.list) {
            // A test binary that runs nothing exits with 0, and nextest would call that a pass.
            let other = others.iter().find(|trial| trial.name() == name);
            let runs = !runnable.is_empty() && !arguments.ignored
                || other.is_some_and(|trial| !arguments.is_ignored(trial) && !arguments.is_filtered_out(trial));
            let no_such_row = names_row && self.settings.rows && runnable.is_empty() && other.is_none();
            if no_such_row || !runs && std::env::var_os("NEXTEST").is_some() {
                return Err(format!(
                    "no test ran: `{name}` does not exist here, or is not skipped as it was when listed"
                ));
            }
        }
        let run_rows = !runnable.is_empty() && !arguments.ignored;
        let rows_passed = !run_rows || rows::run(runnable);
        let others_passed = run_rows && others.is_empty() || !libtest_mimic::run(arguments, others).has_failed();
        Ok(rows_passed && others_passed)
    }

    fn refuse_shadowed_files(&self) -> Result<(), String> {
        let mut paths = std::collections::HashSet::new();
        match self.files().find(|file| !paths.insert(file.path())) {
            Some(file) => Err(format!("a bundled file also has the path `{}`: rename yours", file.path())),
            None => Ok(()),
        }
    }
}
