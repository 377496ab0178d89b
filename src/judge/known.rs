//! The known-failures file: rows that are expected to fail, or are not run, each with a reason.
//!
//! ```text
//! fail hard/tiny.txt/sinh:12  # calls a tiny result exact
//! skip hard/exact.txt/pow:*   # never returns
//! ```

use std::collections::HashMap;

use wildmatch::WildMatch;

use super::{Class, Judge, Outcome, Verdict};
use crate::corpus::{Case, Row};

const HEADER: &str = "# lastbit-known-failures-v1: `fail PATH/ID  # reason` or `skip PATH/ID  # reason`, with * and ?";
const NOW_PASSES: &str = "it passes now";

/// A line of a known-failures file that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: expected `fail PATH/ID  # reason` or `skip PATH/ID  # reason`")]
pub struct KnownFailuresError {
    /// The line.
    pub line: usize,
}

#[derive(Clone, Debug)]
struct Entry {
    line: usize,
    skip: bool,
    pattern: String,
    reason: String,
}

impl Entry {
    fn read(line: usize, content: &str) -> Option<Self> {
        let (keyword, rest) = content.split_once(char::is_whitespace)?;
        let (pattern, reason) = rest.split_once('#')?;
        let (pattern, reason) = (pattern.trim(), reason.trim());
        let skip = keyword.eq_ignore_ascii_case("skip");
        let pattern = pattern.strip_prefix("row::").unwrap_or(pattern).to_owned();
        let complete = (skip || keyword.eq_ignore_ascii_case("fail")) && !pattern.is_empty() && !reason.is_empty();
        complete.then(|| Self { line, skip, pattern, reason: reason.to_owned() })
    }
}

/// A known-failures file that has been read.
#[derive(Clone, Debug, Default)]
pub struct KnownFailures {
    text: String,
    entries: Vec<Entry>,
    names: HashMap<String, Vec<usize>>,
    patterns: Vec<(WildMatch, usize)>,
}

/// What a run showed of a known-failures file: enough to find its stale lines, and to write it again.
#[derive(Clone, Debug, Default)]
pub struct Observed {
    /// For each entry that matched a row, whether one of them passed.
    matched: HashMap<usize, bool>,
    failures: Vec<(String, Class, String)>,
}

impl Observed {
    /// Adds what a later stretch of the run showed.
    pub fn merge(&mut self, later: Self) {
        for (entry, passed) in later.matched {
            *self.matched.entry(entry).or_default() |= passed;
        }
        self.failures.extend(later.failures);
    }

    /// Notes a row's failure, for [`KnownFailures::rewrite`].
    pub fn record(&mut self, path: &str, row: &Row<'_>, verdict: &Verdict) {
        if let (Outcome::Failed(class), false) = (verdict.outcome, verdict.message.starts_with(NOW_PASSES)) {
            let headline = verdict.message.lines().next().unwrap_or_default();
            self.failures.push((name(path, row), class, headline.to_owned()));
        }
    }
}

fn name(path: &str, row: &Row<'_>) -> String {
    format!("{path}/{}", row.id())
}

impl KnownFailures {
    /// Reads the file: UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(file: impl AsRef<[u8]>) -> Result<Self, KnownFailuresError> {
        let text = crate::corpus::split::plain_text(file.as_ref());
        let mut known = Self::default();
        for (line, content) in (1..).zip(text.lines().map(str::trim)) {
            if content.is_empty() || content.starts_with('#') {
                continue;
            }
            let entry = Entry::read(line, content).ok_or(KnownFailuresError { line })?;
            if entry.pattern.contains(['*', '?']) {
                known.patterns.push((WildMatch::new(&entry.pattern), known.entries.len()));
            } else {
                known.names.entry(entry.pattern.clone()).or_default().push(known.entries.len());
            }
            known.entries.push(entry);
        }
        Ok(Self { text, ..known })
    }

    fn matching<'a>(&'a self, name: &'a str) -> impl Iterator<Item = usize> + 'a {
        let by_pattern = self.patterns.iter().filter(|(pattern, _)| pattern.matches(name)).map(|&(_, entry)| entry);
        self.names.get(name).into_iter().flatten().copied().chain(by_pattern)
    }

    fn matching_row(&self, path: &str, row: &Row<'_>) -> Vec<usize> {
        if self.entries.is_empty() { Vec::new() } else { self.matching(&name(path, row)).collect() }
    }

    /// Whether any line names this row of the file at `path`.
    pub fn lists(&self, path: &str, row: &Row<'_>) -> bool {
        !self.matching_row(path, row).is_empty()
    }

    /// Why the row is not to be run, if a `skip` line names it.
    pub fn skips(&self, path: &str, row: &Row<'_>) -> Option<String> {
        self.skip_reason(&self.matching_row(path, row), row)
    }

    fn skip_reason(&self, matches: &[usize], row: &Row<'_>) -> Option<String> {
        let entry = matches.iter().map(|&entry| &self.entries[entry]).find(|entry| entry.skip)?;
        // A row that cannot be read is the file's fault, not the engine's, and no list hides it.
        Case::read(row, 53).ok()?;
        Some(format!("line {} of the known failures skips it: {}", entry.line, entry.reason))
    }

    /// Runs a row under this list: a listed failure is marked as known, and a listed row that passes has failed.
    pub fn run(&self, judge: &mut Judge, path: &str, row: &Row<'_>, observed: &mut Observed) -> Verdict {
        let matches = self.matching_row(path, row);
        let Some(&first) = matches.first() else { return judge.run(row) };
        let verdict = match self.skip_reason(&matches, row) {
            Some(reason) => Verdict::new(Outcome::Unsupported, reason),
            None => judge.run(row),
        };
        for &entry in &matches {
            *observed.matched.entry(entry).or_default() |= verdict.outcome == Outcome::Passed;
        }
        match verdict.outcome {
            Outcome::Failed(_) => Verdict { known: true, ..verdict },
            Outcome::Passed => {
                let Entry { line, reason, .. } = &self.entries[first];
                let message = format!("{NOW_PASSES}, but line {line} of the known failures lists it: {reason}");
                Verdict::failed(Class::Error, message)
            }
            _ => verdict,
        }
    }

    /// Notes that a row exists, without running it.
    pub fn observe(&self, path: &str, row: &Row<'_>, observed: &mut Observed) {
        for entry in self.matching_row(path, row) {
            observed.matched.entry(entry).or_default();
        }
    }

    /// A complaint for each line that matched no row, of those whose pattern is `in_scope` for the run.
    pub fn stale(&self, observed: &Observed, in_scope: impl Fn(&str) -> bool) -> Vec<String> {
        let unmatched = self.entries.iter().enumerate().filter(|(at, _)| !observed.matched.contains_key(at));
        let unmatched = unmatched.map(|(_, entry)| entry).filter(|entry| in_scope(&entry.pattern));
        unmatched.map(|entry| format!("line {}: `{}` matches no row", entry.line, entry.pattern)).collect()
    }

    /// The file brought up to date. Comments stay, and so do lines that still hold or are out of scope; each other
    /// failure gets a line.
    pub fn rewrite(&self, observed: &Observed, in_scope: impl Fn(&str) -> bool) -> String {
        let holds = |at: usize| match observed.matched.get(&at) {
            Some(passed) => !passed,
            None => !in_scope(&self.entries[at].pattern),
        };
        let kept = |line: usize| self.entries.binary_search_by_key(&line, |entry| entry.line).map_or(true, holds);
        let old = if self.text.trim().is_empty() { HEADER } else { &self.text };
        let old = (1..).zip(old.lines()).filter(|&(line, _)| kept(line)).map(|(_, text)| format!("{text}\n"));
        let unlisted = observed.failures.iter().filter(|(name, ..)| !self.matching(name).any(holds));
        let new = unlisted.map(|(name, class, headline)| {
            // A row that a dropped pattern covered keeps that pattern's reason.
            let given = self.matching(name).next().map(|at| self.entries[at].reason.clone());
            let reason = given.unwrap_or_else(|| format!("{}: {headline}", class.name()));
            let pattern = name.replace(|c: char| c == '#' || c == '*' || c.is_control(), "?");
            format!("{} {pattern}  # {reason}\n", if *class == Class::Hang { "skip" } else { "fail" })
        });
        old.chain(new).collect()
    }
}
