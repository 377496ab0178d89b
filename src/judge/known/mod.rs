//! The known-failures file: rows that are expected to fail, or are not run, each with a reason.
//!
//! ```text
//! fail hard/tiny.txt/sinh:12 (row 5f0c1d2e3a4b, gave 0x1p-52 0 -)  # calls a tiny result exact
//! fail formats/exp.txt/*@binary32,u                                # ignores the rounding
//! skip hard/exact.txt/pow:*                                        # never returns
//! ```

mod entry;
mod lookup;
mod rewrite;

use std::collections::VecDeque;

use entry::Entry;
use lookup::Lookup;
pub use rewrite::{Observed, Scope};
use rewrite::{Recorded, Seen};

use super::difference::message;
use super::text_file::TextFile;
use super::{Class, Judge, Outcome, Started, Verdict};
use crate::corpus::case::BINARY64_BOUNDS;
use crate::corpus::{Case, Row};

/// How many rows, or bytes of them, are sent ahead to an engine in another process at a time.
const ROWS_AHEAD: usize = 256;
const BYTES_AHEAD: usize = 1 << 16;

/// A line of a known-failures file that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: expected `fail PATH/ID  # reason` or `skip PATH/ID  # reason`")]
pub struct KnownFailuresError {
    /// The line.
    pub line: usize,
}

/// A known-failures file that has been read.
#[derive(Clone, Debug, Default)]
pub struct KnownFailures {
    file: TextFile,
    entries: Vec<Entry>,
    lookup: Lookup,
}

fn name(path: &str, row: &Row<'_>) -> String {
    format!("{path}/{}", row.id())
}

impl KnownFailures {
    /// Reads the file: UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(file: impl AsRef<[u8]>) -> Result<Self, KnownFailuresError> {
        Self::read_some(file.as_ref(), |_| true)
    }

    /// Reads only the lines that may name this row, for a process that runs no other.
    #[cfg(feature = "harness")]
    pub(crate) fn read_for(file: &[u8], row: &Row<'_>) -> Result<Self, KnownFailuresError> {
        let (number, digest) = (format!(":{}", row.testcase.map_or(row.line, |(_, n)| n)), entry::row_digest(row));
        let marks = [number.as_str(), &digest, &digest.to_ascii_uppercase()]
            .map(|it| memchr::memmem::Finder::new(it).into_owned());
        Self::read_some(file, |line| {
            let code = &line[..memchr::memchr(b'#', line).unwrap_or(line.len())];
            memchr::memchr2(b'*', b'?', code).is_some() || marks.iter().any(|mark| mark.find(code).is_some())
        })
    }

    fn read_some(file: &[u8], wanted: impl Fn(&[u8]) -> bool) -> Result<Self, KnownFailuresError> {
        let file = TextFile::read(file);
        let read = |(line, content)| Entry::read(line, content).map_err(|()| KnownFailuresError { line }).transpose();
        let entries: Vec<_> =
            (1..).zip(file.lines()).filter(|(_, it)| wanted(it)).filter_map(read).collect::<Result<_, _>>()?;
        Ok(Self { lookup: Lookup::new(&entries), entries, file })
    }

    #[inline]
    fn matching(&self, path: &str, row: &Row<'_>) -> Vec<usize> {
        if self.entries.is_empty() { Vec::new() } else { self.lookup.find(&name(path, row), row) }
    }

    fn entries<'a>(&'a self, matches: &'a [usize]) -> impl Iterator<Item = &'a Entry> + Clone {
        matches.iter().map(|&at| &self.entries[at])
    }

    /// Whether any line names this row of the file at `path`.
    pub fn lists(&self, path: &str, row: &Row<'_>) -> bool {
        !self.matching(path, row).is_empty()
    }

    /// Why the row is not to be run, if a `skip` line names all of it.
    pub fn skips(&self, path: &str, row: &Row<'_>) -> Option<String> {
        self.skip_reason(&self.matching(path, row), row)
    }

    /// Why the row would not run under this list, if it would not. This evaluates nothing.
    pub fn unsupported(&self, judge: &Judge, path: &str, row: &Row<'_>) -> Option<String> {
        let matches = self.matching(path, row);
        let skipped = |part: &str| self.skips_part(&matches, part);
        self.skip_reason(&matches, row)
            .or_else(|| judge.unsupported_without(row, (!matches.is_empty()).then_some(&skipped)))
    }

    fn skip_reason(&self, matches: &[usize], row: &Row<'_>) -> Option<String> {
        let entry = self.entries(matches).find(|entry| entry.skip && entry.part.is_none())?;
        // A row that cannot be read is the file's fault, not the engine's, and no list hides it.
        Case::read(row, BINARY64_BOUNDS).ok()?;
        Some(format!("the known failures skip it: {}", entry.reason_text()))
    }

    fn skips_part(&self, matches: &[usize], part: &str) -> bool {
        self.entries(matches).any(|entry| entry.skip && entry.covers(part))
    }

    /// Runs a row under this list: a listed failure is marked as known, and a listed row that passes has failed.
    pub fn run(&self, judge: &mut Judge, path: &str, row: &Row<'_>, observed: &mut Observed) -> Verdict {
        let matches = self.matching(path, row);
        let started = self.start(judge, row, &matches);
        self.conclude(judge, path, row, &matches, &started, observed)
    }

    /// Runs rows as [`Self::run`] does, and hands each verdict to `each`, in order. An engine in another process works
    /// ahead. If the judge [gives up](Judge::gave_up), the rest are not run.
    pub fn run_all<'a>(
        &self,
        judge: &mut Judge,
        path: &str,
        rows: &mut dyn Iterator<Item = Row<'a>>,
        observed: &mut Observed,
        each: &mut dyn FnMut(&Row<'a>, &Verdict),
    ) {
        let mut report = |judge: &Judge, row: &Row<'a>, verdict: &Verdict| {
            each(row, verdict);
            verdict.outcome == Outcome::Passed || judge.gave_up().is_none()
        };
        if !judge.works_ahead() {
            for row in rows {
                let verdict = self.run(judge, path, &row, observed);
                if !report(judge, &row, &verdict) {
                    break;
                }
            }
            return;
        }
        let mut ahead = VecDeque::new();
        loop {
            let (due, mut bytes) = (ahead.len(), 0);
            while let Some(row) = (ahead.len() < due + ROWS_AHEAD && bytes < BYTES_AHEAD).then(|| rows.next()).flatten()
            {
                let matches = self.matching(path, &row);
                bytes += row.text.len();
                ahead.push_back((self.start(judge, &row, &matches), row, matches));
            }
            if ahead.is_empty() {
                return;
            }
            for (started, row, matches) in ahead.drain(..due) {
                let verdict = self.conclude(judge, path, &row, &matches, &started, observed);
                if !report(judge, &row, &verdict) {
                    return;
                }
            }
        }
    }

    #[inline]
    fn start(&self, judge: &mut Judge, row: &Row<'_>, matches: &[usize]) -> Started {
        if matches.is_empty() {
            return judge.start(row, None);
        }
        match self.skip_reason(matches, row) {
            Some(reason) => Started::Settled(Verdict::new(Outcome::Unsupported, reason)),
            None => judge.start(row, Some(&|part| self.skips_part(matches, part))),
        }
    }

    #[inline]
    fn conclude(
        &self,
        judge: &mut Judge,
        path: &str,
        row: &Row<'_>,
        matches: &[usize],
        started: &Started,
        observed: &mut Observed,
    ) -> Verdict {
        let verdict = judge.conclude(row, started);
        observed.has_diagnostic |= verdict.outcome == Outcome::Diagnostic;
        let is_failure = matches!(verdict.outcome, Outcome::Failed(_));
        if (matches.is_empty() && !(is_failure && observed.is_recording())) || (is_failure && judge.gave_up().is_some())
        {
            return verdict;
        }
        self.apply(&name(path, row), row, matches, verdict, observed)
    }

    /// Holds a verdict to the lines that name its row.
    fn apply(
        &self,
        name: &str,
        row: &Row<'_>,
        matches: &[usize],
        mut verdict: Verdict,
        observed: &mut Observed,
    ) -> Verdict {
        let units = units(&verdict);
        let mut mended = None;
        for (&at, entry) in matches.iter().zip(self.entries(matches)) {
            let covered = || units.iter().filter(|(part, _)| entry.covers(part.as_deref().unwrap_or_default()));
            let ran = !entry.skip && covered().next().is_some();
            // A line about a whole row holds while any part of the row fails.
            let passed = ran
                && if entry.part.is_some() {
                    covered().any(|it| it.1.is_none())
                } else {
                    covered().all(|it| it.1.is_none())
                };
            observed.see(at, Seen { passed, not_run: !ran }, (entry.row.is_some() && !ran).then_some(name));
            mended = mended.or(passed.then_some(entry));
        }

        let mut unlisted = Vec::new();
        let mut changed = None;
        for (part, failure) in &units {
            let Some((class, gave, text)) = failure else { continue };
            let covers =
                |&at: &usize| !self.entries[at].skip && self.entries[at].covers(part.as_deref().unwrap_or_default());
            let lines: Vec<usize> = matches.iter().copied().filter(covers).collect();
            // A line that says what the engine gave is the more particular, so no pattern widens it.
            let particular = self.entries(&lines).filter(|entry| entry.gave.is_some());
            let agrees = |entry: &Entry| entry.gave.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(gave));
            let differing = particular.clone().next().filter(|_| !particular.clone().any(agrees));
            if lines.is_empty() || differing.is_some() {
                changed = changed.or(differing.filter(|_| unlisted.is_empty()).map(|it| (it.line, it.gave.clone())));
                unlisted.push(part.clone());
            }
            if observed.is_recording() {
                let headline = text.lines().next().unwrap_or_default();
                let reason = format!("{}: {headline}", class.name());
                let (name, row, gave) =
                    (name.to_owned(), entry::row_digest(row), (*class != Class::Hang).then(|| (*gave).to_owned()));
                observed.add(Recorded { name, part: part.clone(), row, gave, reason, lines: lines.clone() });
            }
        }
        drop(units);

        if !unlisted.is_empty() {
            let general = verdict.general;
            verdict.conclude(|part| !general || unlisted.contains(&Some(part.name())));
            if let Some((line, Some(gave))) = changed {
                let text = format!("line {line} of the known failures lists another failure: it gave {gave}");
                verdict.message = message(&verdict.message, [("changed", text)]);
            }
        } else if let Some(entry) = mended {
            let (line, reason) = (entry.line, entry.reason_text());
            verdict.message = format!("it passes now, but line {line} of the known failures lists it: {reason}");
            let advice =
                "delete that line, or give --write-known-failures to `lastbit check` or to `cargo test --test NAME --`"
                    .to_owned();
            verdict.message = message(&verdict.message, [("to mend", advice)]);
            verdict.outcome = Outcome::Failed(Class::Error);
        } else {
            verdict.known = matches!(verdict.outcome, Outcome::Failed(_));
        }
        verdict
    }

    /// Notes that a row exists, without running it.
    pub fn observe(&self, path: &str, row: &Row<'_>, observed: &mut Observed) {
        for at in self.matching(path, row) {
            let name = self.entries[at].row.as_ref().map(|_| name(path, row));
            observed.see(at, Seen { passed: false, not_run: true }, name.as_deref());
        }
    }
}

/// What can be a known failure by itself: each part of a general row, by name, or else the row. Each comes with its
/// class, what the engine gave and its message, if it failed. A row that did not run has none.
#[expect(clippy::type_complexity, reason = "it is taken apart at once")]
fn units(verdict: &Verdict) -> Vec<(Option<String>, Option<(Class, &str, &str)>)> {
    match verdict.outcome {
        Outcome::Unsupported | Outcome::Diagnostic => Vec::new(),
        _ if verdict.general => Vec::from_iter(verdict.parts.iter().map(|part| {
            (Some(part.name()), part.failure.as_ref().map(|it| (it.class, it.gave.as_str(), it.message.as_str())))
        })),
        Outcome::Failed(class) => vec![(None, Some((class, &verdict.gave, &verdict.message)))],
        Outcome::Passed => vec![(None, None)],
    }
}
