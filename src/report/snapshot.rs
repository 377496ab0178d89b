//! The text of one file's snapshot. It changes whenever the set of rows that do not pass changes.

use super::{Accuracy, ByOperation};
use crate::corpus::Row;
use crate::judge::{Counts, Outcome, Verdict, digest};

#[derive(Default)]
pub(crate) struct Snapshot {
    by_operation: ByOperation,
    accuracy: Accuracy,
    /// Every one is named: a row that dropped off a shorter list would read as mended.
    problems: String,
    /// For a library with few operations these are most rows, so only a digest of them is kept.
    unsupported: Vec<String>,
}

impl Snapshot {
    /// Adds a row, which `is_listed` if the known failures name it.
    pub(crate) fn add(&mut self, row: &Row<'_>, verdict: &Verdict, is_listed: impl FnOnce() -> bool) {
        self.by_operation.add(row, verdict);
        self.accuracy.add("", row, verdict);
        let label = match verdict.outcome {
            Outcome::Passed => return,
            Outcome::Unsupported if is_listed() => "not run, and in the known failures",
            Outcome::Unsupported => return self.unsupported.push(row.id()),
            outcome => outcome.label(),
        };
        let failed = verdict.parts.iter().filter(|part| verdict.general && part.failure.is_some());
        let parts: String = failed.map(|part| format!(" {}", part.name())).collect();
        self.problems += &format!("{} {label}{parts}\n", row.id());
    }

    pub(crate) fn counts(&self) -> Counts {
        self.by_operation.counts()
    }

    pub(crate) fn text<'a>(&self, not_compared: &[String], notes: impl Iterator<Item = &'a str>) -> String {
        let unless_empty = |title: &str, text: String| if text.is_empty() { text } else { format!("\n{title}{text}") };
        let line = |text: String| if text.is_empty() { text } else { text + "\n" };
        let unsupported = if self.unsupported.is_empty() { String::new() } else { digest(&self.unsupported) };
        [
            self.by_operation.text(),
            unless_empty("", self.accuracy.text(false)),
            unless_empty("not compared: ", line(not_compared.join(", "))),
            unless_empty("", notes.map(|note| format!("{note}\n")).collect()),
            unless_empty("digest of the ids of the unsupported rows: ", line(unsupported)),
            unless_empty("rows that did not pass:\n", self.problems.clone()),
        ]
        .concat()
    }
}
