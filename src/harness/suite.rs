//! What all the tests of one target share: its files, its lists and its judges.

use std::cell::RefCell;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use super::settings::{Group, Settings};
use super::watch;
use crate::corpus::Row;
use crate::judge::known::{KnownFailures, Scope};
use crate::judge::{Bounds, Judge, Tolerance};
use crate::pipe::Remote;
use crate::store::{self, Index, IndexedFile};

/// What a test target is started for. Each mode but the first is asked for by an argument, in place of a filter.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Tests,
    /// To be the engine of the test binary that started it.
    Serve,
    Markdown,
    WriteKnownFailures,
    WriteBounds,
}

impl Mode {
    pub(super) fn asked_by(argument: &str) -> Self {
        let all = [Self::Serve, Self::Markdown, Self::WriteKnownFailures, Self::WriteBounds];
        all.into_iter().find(|mode| mode.argument() == argument).unwrap_or(Self::Tests)
    }

    fn argument(self) -> &'static str {
        match self {
            Self::Tests => "",
            Self::Serve => "--lastbit-serve",
            Self::Markdown => "--markdown",
            Self::WriteKnownFailures => "--write-known-failures",
            Self::WriteBounds => "--write-bounds",
        }
    }
}

pub(super) struct Suite {
    pub(super) settings: Settings,
    pub(super) group: Group,
    known: KnownFailures,
    pub(super) bounds: Bounds,
}

/// datatest-stable takes plain functions, which can reach the suite in no other way.
static SUITE: OnceLock<Suite> = OnceLock::new();

thread_local! {
    /// This thread's judges: one whose engine is in this process, if it can be, and one whose engine is isolated.
    static JUDGES: RefCell<[Option<Judge>; 2]> = const { RefCell::new([None, None]) };
}

/// The bundled files, then those of the package's own folder.
pub(super) fn files(settings: &Settings) -> impl Iterator<Item = IndexedFile> + use<> {
    store::bundled().files().chain(settings.testdata.into_iter().flat_map(Index::files))
}

impl Suite {
    /// Reads the lists: the one that `mode` writes need not exist, and if `only` one row runs, no more is read than it needs.
    pub(super) fn set(mut settings: Settings, mode: Mode, only: Option<Row<'_>>) -> Result<&'static Self, String> {
        let read = |path: Option<&Path>, writer: Mode| {
            let Some(path) = path else { return Ok(None) };
            match std::fs::read(settings.root().join(path)) {
                Ok(bytes) => Ok(Some((path.display().to_string(), bytes))),
                Err(error) if mode == writer && error.kind() == std::io::ErrorKind::NotFound => Ok(None),
                Err(error) => Err(format!(
                    "cannot read {}: {error}; `cargo test {} -- {}` writes it",
                    path.display(),
                    settings.cargo_target(),
                    writer.argument()
                )),
            }
        };
        let (mut bounds, mut known) = (Bounds::default(), KnownFailures::default());
        // The bounds come first, since the known failures are what is left beyond them.
        if let Some((name, bytes)) = read(settings.bounds.as_deref(), Mode::WriteBounds)? {
            let called = only.and_then(|row| row.float_operations());
            let read = Bounds::read_some(&bytes, &|operation| called.is_none_or(|it| it.contains(&operation)));
            bounds = read.map_err(|error| format!("{name}: {error}"))?;
        }
        let writer = if mode == Mode::WriteBounds { mode } else { Mode::WriteKnownFailures };
        if let Some((name, bytes)) = read(settings.known_failures.as_deref(), writer)? {
            let read = only.map_or_else(|| KnownFailures::read(&bytes), |row| KnownFailures::read_for(&bytes, &row));
            known = read.map_err(|error| format!("{name}: {error}"))?;
        }
        settings.tolerance = match (settings.tolerance, &settings.bounds) {
            (Some(_), Some(_)) => {
                return Err("in suite!, `bounds` takes the place of `ulps` and `max_error`: give one of them".into());
            }
            (Some(Tolerance::MaxError(bound)), _) if bound.is_nan() || bound < 0.0 => {
                return Err("in suite!, `max_error` must be a number of ulps, such as 0.52".into());
            }
            (None, Some(_)) if mode == Mode::WriteBounds => Some(Tolerance::MaxError(f64::INFINITY)),
            (None, Some(_)) => Some(Tolerance::Bounds(bounds.clone())),
            (tolerance, None) => tolerance,
        };
        let group = settings.group()?;
        Ok(SUITE.get_or_init(|| Self { settings, group, known, bounds }))
    }

    pub(super) fn get() -> &'static Self {
        SUITE.get().expect("tests run only after the suite is set")
    }

    pub(super) fn known(&self) -> &KnownFailures {
        &self.known
    }

    pub(super) fn files(&self) -> impl Iterator<Item = IndexedFile> + use<> {
        files(&self.settings)
    }

    pub(super) fn scope(&self) -> Scope {
        Scope::files(self.files().map(IndexedFile::path)).as_everything()
    }

    /// A judge whose engine, if `isolated`, runs in a child process that is started again when it hangs or crashes.
    pub(super) fn judge(&self, isolated: bool) -> Result<Judge, String> {
        let settings = &self.settings;
        let engines = match &settings.exec {
            Some(command) => Remote::shell(command, settings.timeout).connect().map_err(|error| error.to_string())?,
            None if isolated && settings.isolate => {
                let mut command = Command::new(std::env::current_exe().map_err(|error| error.to_string())?);
                command.arg(Mode::Serve.argument());
                Remote::isolate(settings.engines()?, command, settings.timeout)
            }
            None => settings.engines()?,
        };
        Ok(Judge::new(engines).with_tolerance(settings.tolerance.clone()))
    }

    /// As [`Self::judge`], but the judge is kept for this thread's next test.
    pub(super) fn with_judge<T>(&self, isolated: bool, work: impl FnOnce(&mut Judge) -> T) -> Result<T, String> {
        JUDGES.with_borrow_mut(|judges| {
            let slot = &mut judges[usize::from(isolated && self.settings.can_isolate())];
            let judge = match slot.take() {
                Some(judge) => judge,
                None => self.judge(isolated)?,
            };
            Ok(watch::to_the_end(|| work(slot.insert(judge))))
        })
    }

    /// Lets this thread's engines end.
    pub(super) fn end_judges() -> Result<(), String> {
        JUDGES.take().iter_mut().flatten().try_for_each(|judge| judge.finish().map_err(|error| error.to_string()))
    }
}
