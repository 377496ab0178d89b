//! What all the tests of one target share: its files, its lists and its judges.

use std::cell::RefCell;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use super::Settings;
use crate::corpus::Row;
use crate::judge::{Bounds, Judge, KnownFailures, Scope, Tolerance};
use crate::pipe::Remote;
use crate::store::{self, Index, IndexedFile};

/// The argument with which a test binary starts itself as its own engine.
pub(super) const SERVE: &str = "--lastbit-serve";
pub(super) const WRITE_KNOWN_FAILURES: &str = "--write-known-failures";
pub(super) const WRITE_BOUNDS: &str = "--write-bounds";

pub(super) struct Suite {
    pub(super) settings: Settings,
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
    pub(super) fn set(mut settings: Settings, mode: &str, only: Option<Row<'_>>) -> Result<&'static Self, String> {
        let read = |path: Option<&Path>, writer: &str| {
            let Some(path) = path else { return Ok((String::new(), Vec::new())) };
            match std::fs::read(settings.root().join(path)) {
                Ok(bytes) => Ok((path.display().to_string(), bytes)),
                Err(error) if mode == writer && error.kind() == std::io::ErrorKind::NotFound => Ok(Default::default()),
                Err(error) => Err(format!(
                    "{}: {error}; `cargo test {} -- {writer}` writes it",
                    path.display(),
                    settings.cargo_target()
                )),
            }
        };
        // The bounds come first, since the known failures are what is left beyond them.
        let (name, bytes) = read(settings.bounds.as_deref(), WRITE_BOUNDS)?;
        let bounds = Bounds::read(bytes).map_err(|error| format!("{name}: {error}"))?;
        let (name, bytes) =
            read(settings.known_failures.as_deref(), if mode == WRITE_BOUNDS { mode } else { WRITE_KNOWN_FAILURES })?;
        let known = only.map_or_else(|| KnownFailures::read(&bytes), |row| KnownFailures::read_for(&bytes, &row));
        let known = known.map_err(|error| format!("{name}: {error}"))?;
        settings.tolerance = match (settings.tolerance, &settings.bounds) {
            (Some(_), Some(_)) => {
                return Err("`bounds` takes the place of `ulps` and `max_error`: give one of them".into());
            }
            (Some(Tolerance::MaxError(bound)), _) if bound.is_nan() || bound < 0.0 => {
                return Err("`max_error` is below 0".into());
            }
            (None, Some(_)) if mode == WRITE_BOUNDS => Some(Tolerance::MaxError(f64::INFINITY)),
            (None, Some(_)) => Some(Tolerance::Bounds(bounds.clone())),
            (tolerance, None) => tolerance,
        };
        Ok(SUITE.get_or_init(|| Self { settings, known, bounds }))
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
                command.arg(SERVE);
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
            Ok(super::watch::to_the_end(|| work(slot.insert(judge))))
        })
    }

    /// Lets this thread's engines end.
    pub(super) fn end_judges() -> Result<(), String> {
        JUDGES.take().iter_mut().flatten().try_for_each(|judge| judge.finish().map_err(|error| error.to_string()))
    }

    /// Whether any row of these files would run. This evaluates nothing.
    pub(super) fn any_is_supported(&self, mut files: impl Iterator<Item = IndexedFile>) -> Result<bool, String> {
        self.with_judge(false, |judge| {
            files.any(|file| file.rows().any(|row| self.known.unsupported(judge, file.path(), &row).is_none()))
        })
    }
}
