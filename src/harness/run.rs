//! The `main` of a test target: which tests its arguments select, and which runner gets them.

use std::collections::HashMap;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

use super::settings::{GROUP_VARIABLE, Group, Settings};
use super::suite::{self, Mode, Suite};
use super::{files, groups, listing, pins, rows, shards, skipping, watch, whole};
use crate::report::printable;
use crate::store::IndexedFile;

impl Settings {
    pub fn run(self) -> ExitCode {
        let succeeded = self.dispatch().inspect_err(|error| eprintln!("error: {}", printable(error)));
        if succeeded == Ok(true) { ExitCode::SUCCESS } else { ExitCode::from(101) }
    }

    fn dispatch(self) -> Result<bool, String> {
        let words: Vec<String> = std::env::args().skip(1).collect();
        match words.first().map_or(Mode::Tests, |word| Mode::asked_by(word)) {
            Mode::Serve => {
                let engines = || self.engines().unwrap_or_else(|error| panic!("{error}"));
                crate::pipe::serve_isolated(engines).map(|()| true).map_err(|error| error.to_string())
            }
            mode @ (Mode::Markdown | Mode::WriteKnownFailures | Mode::WriteBounds) => {
                let suite = Suite::set(self, mode, None)?;
                watch::to_the_end(|| whole::run(suite, mode))
            }
            Mode::Tests => {
                let find = |name| {
                    rows::find(suite::files(&self), name).filter(|_| self.rows).map(|(_, record)| (name, record))
                };
                if let Some((name, record)) = plain_call(&words).and_then(find) {
                    Suite::set(self, Mode::Tests, Some(IndexedFile::row(record)))?;
                    return Ok(rows::run_alone(name, record));
                }
                let arguments = Arguments::from_args();
                let exact = arguments.filter.as_deref().filter(|_| arguments.exact);
                let only = exact.and_then(find).map(|(_, record)| IndexedFile::row(record));
                let passed = run_tests(Suite::set(self, Mode::Tests, only)?, &arguments, exact)?;
                Suite::end_judges().map(|()| passed)
            }
        }
    }
}

/// The test's name, if the arguments are those with which nextest runs one when it has no configuration. The runners
/// would parse them and start a thread for each core, which takes several times as long as a row.
fn plain_call(words: &[String]) -> Option<&str> {
    let [exact, name, nocapture] = words else { return None };
    (exact == "--exact" && nocapture == "--nocapture" && rows::has_own_process()).then_some(name)
}

fn run_tests(suite: &'static Suite, arguments: &Arguments, exact: Option<&str>) -> Result<bool, String> {
    let names_row = exact.is_some_and(|name| name.starts_with(rows::PREFIX));
    if exact.is_none() {
        refuse_namesakes(suite)?;
    }
    let has_row_tests = suite.settings.rows && (names_row || suite.group == Group::Row);
    let (runnable, mut trials) = match (has_row_tests, arguments.list) {
        (true, true) => listing::print(suite, arguments).map(|()| Default::default())?,
        (true, false) => rows::select(suite, arguments)?,
        (false, _) => Default::default(),
    };
    let skipped_rows = trials.len();
    if !names_row {
        trials.extend(other_trials(suite, arguments, exact)?);
    }

    // A test binary that runs nothing exits with 0, and that would be called a pass.
    let runs = |trial: &Trial| !arguments.is_ignored(trial) && !arguments.is_filtered_out(trial);
    if !arguments.list && runnable.is_empty() && !trials.iter().any(runs) {
        let asks_for_rows = arguments.filter.as_deref().is_some_and(|filter| filter.starts_with(rows::PREFIX));
        match exact {
            Some(name)
                if std::env::var_os("NEXTEST").is_some() || (has_row_tests && names_row && skipped_rows == 0) =>
            {
                return Err(format!(
                    "no test ran: `{name}` does not exist here, or is not skipped as it was when listed"
                ));
            }
            _ if asks_for_rows && skipped_rows > 0 && !arguments.ignored => {
                return Err(format!(
                    "no test ran: all {skipped_rows} of these rows are unsupported; `-- --ignored` says why"
                ));
            }
            _ if asks_for_rows && !has_row_tests && suite.settings.rows => {
                return Err(format!(
                    "no test ran: rows are grouped here, in tests that start with `{}`; {GROUP_VARIABLE}=row undoes that",
                    groups::PREFIX
                ));
            }
            _ => {}
        }
    }
    // One runner, so that the last line speaks for all the tests.
    if trials.iter().all(|trial| arguments.is_filtered_out(trial)) && !runnable.is_empty() {
        return Ok(rows::run(runnable));
    }
    let trials = runnable.into_iter().map(rows::Runnable::trial).chain(trials).collect();
    Ok(!libtest_mimic::run(arguments, trials).has_failed())
}

/// The tests that are not of one row. A process that runs one test makes no others that take time to make.
fn other_trials(suite: &'static Suite, arguments: &Arguments, exact: Option<&str>) -> Result<Vec<Trial>, String> {
    let settings = &suite.settings;
    let may_be = |start: &str| exact.is_none_or(|name| name.starts_with(start));
    // The full list has the skipped tests too, and nextest asks for one by name only as it was listed.
    let may_skip = arguments.ignored || !(arguments.list || (exact.is_some() && std::env::var_os("NEXTEST").is_some()));
    let mut trials = Vec::new();
    if settings.rows && suite.group != Group::Row && may_be(groups::PREFIX) {
        trials.extend(groups::trials(suite, exact, may_skip)?);
    }
    if let Some(sweeps) = settings.sweeps.filter(|_| may_be(shards::PREFIX)) {
        trials.extend(shards::trials(suite, sweeps())?);
    }
    if settings.files {
        let filter = arguments.filter.as_deref().unwrap_or_default();
        for file in suite.files().filter(|file| [files::SNAPSHOT, file.path()].concat().contains(filter)) {
            trials.push(files::snapshot_trial(suite, file, may_skip)?);
        }
        if exact.is_none_or(|name| trials.iter().all(|trial| trial.name() != name)) {
            trials.extend(pins::trials(suite));
        }
        trials.extend(settings.known_failures.as_ref().map(|_| files::known_failures_trial(suite)));
    }
    // A target of rows alone has this test only when it would fail.
    if settings.files || (exact.is_none_or(|name| !name.contains("::")) && !skipping::any_runs(suite, suite.files())?) {
        trials.push(files::some_row_runs_trial(suite));
    }
    Ok(trials)
}

fn refuse_namesakes(suite: &Suite) -> Result<(), String> {
    let mut seen = HashMap::new();
    match suite.files().find_map(|file| Some((seen.insert(files::snapshot_name(file), file.path())?, file.path()))) {
        Some((first, second)) if first == second => {
            Err(format!("a bundled file also has the path `{first}`: rename yours"))
        }
        Some((first, second)) => Err(format!("`{first}` and `{second}` would share a snapshot: rename one")),
        None => Ok(()),
    }
}
