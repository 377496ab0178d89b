//! What a test target does with all its rows at once, when it is given one of these arguments in place of a filter.

use std::io;

use super::suite::Suite;
use crate::judge::{Counts, Observed};
use crate::report::{Report, Section, Style};
use crate::store;

pub(super) const WRITE_KNOWN_FAILURES: &str = "--write-known-failures";
pub(super) const MARKDOWN: &str = "--markdown";

/// Writes the known-failures file, or brings it up to date.
pub(super) fn write_known_failures(suite: &Suite) -> Result<bool, String> {
    let path = suite.settings.known_failures.as_ref().ok_or("first give `suite!` its `known_failures = \"PATH\"`")?;
    let (counts, observed) = run_all(suite, io::sink())?;
    let text = suite.known.rewrite(&observed, |pattern| suite.covers(pattern));
    let written = store::replace_file(&suite.settings.root().join(path), text.as_bytes());
    written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    println!("{counts}\nwrote {}", path.display());
    Ok(counts.diagnostic == 0)
}

/// Prints the conformance table.
pub(super) fn markdown(suite: &Suite) -> Result<bool, String> {
    Ok(run_all(suite, io::stdout())?.0.succeeded(false))
}

fn run_all(suite: &Suite, table: impl io::Write) -> Result<(Counts, Observed), String> {
    let mut judge = suite.judge(true)?;
    let mut section = Section::new(Style::Markdown, false);
    let mut observed = Observed::default();
    for file in suite.files() {
        for row in file.rows() {
            let verdict = suite.known.run(&mut judge, file.path(), &row, &mut observed);
            observed.record(file.path(), &row, &verdict);
            section.add(file.path(), &row, &verdict);
        }
    }
    let mut report = Report::new(Style::Markdown, table);
    let written = report.section(section).map(|()| report.counts());
    let counts = written.and_then(|counts| report.finish(&judge.not_compared()).map(|()| counts));
    Ok((counts.map_err(|error| error.to_string())?, observed))
}
