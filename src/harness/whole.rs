//! What a test target does with all its rows at once, when it is given one of these arguments in place of a filter.

use std::io::{self, Write};
use std::path::Path;

use super::outcome;
use super::suite::{Mode, Suite};
use crate::judge::known::Observed;
use crate::report::{Report, Section, Style};
use crate::store;

/// Prints the conformance table, or writes the known failures or the bounds, as `mode` says.
pub(super) fn run(suite: &Suite, mode: Mode) -> Result<bool, String> {
    let settings = &suite.settings;
    let path = match mode {
        Mode::WriteKnownFailures => {
            Some(settings.known_failures.as_ref().ok_or("first give `suite!` its `known_failures = \"PATH\"`")?)
        }
        Mode::WriteBounds => Some(settings.bounds.as_ref().ok_or("first give `suite!` its `bounds = \"PATH\"`")?),
        Mode::Markdown | Mode::Tests | Mode::Serve => None,
    };
    let style = if path.is_some() { Style::Text } else { Style::Markdown };
    let mut report = Report::new(style, Box::new(io::stdout()));
    let mut judge = suite.judge(true)?;
    let mut observed = if mode == Mode::WriteKnownFailures { Observed::recording() } else { Observed::default() };
    // Rows are counted as for the table in every mode, since the list is where failures are to be read.
    let mut section = Section::new(Style::Markdown, false);
    for file in suite.files() {
        suite.known().run_all(&mut judge, file.path(), &mut file.rows(), &mut observed, &mut |row, it| {
            section.add(file.path(), row, it)
        });
        if judge.gave_up().is_some() {
            break;
        }
    }
    report.section(section).map_err(|error| error.to_string())?;
    outcome::end(&mut judge).unwrap_or_else(|why| report.complain(why));

    let is_whole = report.complaints().is_empty() && report.counts().executable > 0;
    match path {
        Some(path) if !is_whole => report.complain(format_args!(
            "{} was not written: no row ran, or the engine did not last the run",
            path.display()
        )),
        Some(path) if mode == Mode::WriteBounds => {
            write(suite, path, &suite.bounds.rewrite(report.accuracy().excused()))?;
            let unlisted = report.counts().failed - report.counts().known;
            if unlisted > 0 {
                let write = format!("cargo test {} -- --write-known-failures", settings.cargo_target());
                report.complain(format_args!(
                    "{unlisted} row(s) fail in ways that no bound excuses; `{write}` lists them"
                ));
            }
        }
        Some(path) => {
            let (bytes, notes) = suite.known().rewrite(&observed, &suite.scope());
            write(suite, path, &bytes)?;
            report.know_failures();
            notes.iter().for_each(|note| report.note(format_args!("{}, {note}", path.display())));
        }
        None if is_whole => {
            let stale = suite.known().stale(&observed, &suite.scope());
            stale.iter().for_each(|line| {
                report.complain(format_args!("known failures, {line}; --write-known-failures brings them up to date"))
            });
        }
        None => {}
    }
    report.finish(&judge.not_compared()).map_err(|error| error.to_string())
}

fn write(suite: &Suite, path: &Path, bytes: &[u8]) -> Result<(), String> {
    let written = store::replace_file(&suite.settings.root().join(path), bytes);
    written
        .and_then(|()| writeln!(io::stdout(), "wrote {}", path.display()))
        .map_err(|error| format!("cannot write {}: {error}", path.display()))
}
