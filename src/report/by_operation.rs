//! Counts by operation, for snapshots and conformance tables.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::corpus::{Row, RowFormat};
use crate::judge::difference::show_ulps;
use crate::judge::{Class, Counts, Outcome, Verdict};

#[derive(Clone, Debug, Default)]
struct Line {
    counts: Counts,
    /// The failures of each class, in the order of [`Class::ALL`].
    classes: [u64; Class::ALL.len()],
    worst_ulps: f64,
}

impl Line {
    fn merge(&mut self, other: &Self) {
        self.counts += other.counts;
        self.worst_ulps = self.worst_ulps.max(other.worst_ulps);
        self.classes.iter_mut().zip(other.classes).for_each(|(count, more)| *count += more);
    }

    fn classes(&self) -> String {
        let counted = Class::ALL.into_iter().zip(self.classes).filter(|&(_, count)| count > 0);
        counted.map(|(class, count)| format!("{count} {class}")).collect::<Vec<_>>().join(", ")
    }
}

/// How the rows of each operation ended.
#[derive(Clone, Debug, Default)]
pub struct ByOperation {
    /// By whether the operation is on intervals, and by its name.
    lines: BTreeMap<(bool, Cow<'static, str>), Line>,
}

impl ByOperation {
    /// Counts one row.
    pub fn add(&mut self, row: &Row<'_>, verdict: &Verdict) {
        let name = row.operation_label();
        let line = self.lines.entry((row.format == RowFormat::Itl, name)).or_default();
        line.counts.add(verdict);
        line.worst_ulps = line.worst_ulps.max(verdict.ulps);
        if let Outcome::Failed(class) = verdict.outcome {
            line.classes[class as usize] += 1;
        }
    }

    /// Adds the counts of other rows.
    pub fn merge(&mut self, other: Self) {
        other.lines.into_iter().for_each(|(key, line)| self.lines.entry(key).or_default().merge(&line));
    }

    fn sum(&self) -> Line {
        let mut sum = Line::default();
        self.lines.values().for_each(|line| sum.merge(line));
        sum
    }

    #[cfg(feature = "harness")]
    pub(super) fn counts(&self) -> Counts {
        self.sum().counts
    }

    /// The operations of which not every row was unsupported.
    fn shown(&self) -> impl Iterator<Item = (&(bool, Cow<'static, str>), &Line)> {
        self.lines.iter().filter(|(_, line)| line.counts.unsupported < line.counts.total)
    }

    /// The counts of all rows, then those of each operation that ran, as plain text with one line for each.
    #[cfg(feature = "harness")]
    pub fn text(&self) -> String {
        // Fixed columns, so that a change to one line changes no other.
        let mut text = format!("{}\n\n{:20} passed failed unsupported diagnostic\n", self.sum().counts, "operation");
        for ((_, name), line) in self.shown() {
            let Counts { passed, failed, unsupported, diagnostic, .. } = line.counts;
            let cells = format!("{name:20} {passed:6} {failed:6} {unsupported:11} {diagnostic:10}  {}", line.classes());
            text.extend([cells.trim_end(), "\n"]);
        }
        text
    }

    /// A Markdown table of each operation that ran against its outcomes.
    pub fn markdown(&self) -> String {
        let table_row = |name: &str, line: &Line| {
            let Counts { passed, failed, unsupported, diagnostic, executable, .. } = line.counts;
            let worst = if executable > 0 { show_ulps(line.worst_ulps) } else { String::new() };
            format!("| {name} | {passed} | {failed} | {unsupported} | {diagnostic} | {worst} | {} |\n", line.classes())
        };
        let mut table = "| operation | passed | failed | unsupported | diagnostic | worst error (ulp) | failures |\n\
                         |---|--:|--:|--:|--:|--:|---|\n"
            .to_owned();
        for ((interval, name), line) in self.shown() {
            // A name has only letters, digits and `_-.`, so backticks keep it as text.
            table += &table_row(&format!("{}`{name}`", if *interval { "interval " } else { "" }), line);
        }
        table + &table_row("**all**", &self.sum())
    }
}
