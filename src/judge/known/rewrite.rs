//! What a run shows of a known-failures file: which lines are stale, and how it should read now.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::KnownFailures;
use super::entry::{self, Entry};
use crate::corpus::split::excerpt;
use crate::store::{PUBLISHED, published_set};

const HEADER: &str = "# lastbit-known-failures-v1: `fail PATH/ID  # reason` or `skip PATH/ID  # reason`, with * and ?";

/// What became of the rows that one line names.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seen {
    pub(super) passed: bool,
    pub(super) not_run: bool,
}

/// A failure, as its line would give it.
#[derive(Clone, Debug)]
pub(super) struct Recorded {
    pub(super) name: String,
    pub(super) part: Option<String>,
    pub(super) row: String,
    /// `None` for a hang.
    pub(super) gave: Option<String>,
    pub(super) reason: String,
    /// The entries that list it.
    pub(super) lines: Vec<usize>,
}

/// What a run showed of a known-failures file: enough to find its stale lines, and to write it again.
#[derive(Clone, Debug, Default)]
pub struct Observed {
    seen: HashMap<usize, Seen>,
    /// The names that rows have now, for written lines whose rows did not run.
    names: HashMap<usize, Vec<String>>,
    failures: Option<Vec<Recorded>>,
    pub(super) has_diagnostic: bool,
}

impl Observed {
    /// An observation that also keeps each failure, as [`KnownFailures::rewrite`] needs.
    pub fn recording() -> Self {
        Self { failures: Some(Vec::new()), ..Self::default() }
    }

    /// Adds what a later stretch of the run showed.
    pub fn merge(&mut self, later: Self) {
        self.has_diagnostic |= later.has_diagnostic;
        later.seen.into_iter().for_each(|(at, seen)| self.see(at, seen, None));
        later.names.into_iter().for_each(|(at, names)| self.names.entry(at).or_default().extend(names));
        later.failures.into_iter().flatten().for_each(|failure| self.add(failure));
    }

    pub(super) fn is_recording(&self) -> bool {
        self.failures.is_some()
    }

    pub(super) fn see(&mut self, entry: usize, seen: Seen, name: Option<&str>) {
        let all = self.seen.entry(entry).or_default();
        *all = Seen { passed: all.passed | seen.passed, not_run: all.not_run | seen.not_run };
        name.into_iter().for_each(|name| self.names.entry(entry).or_default().push(name.to_owned()));
    }

    pub(super) fn add(&mut self, failure: Recorded) {
        self.failures.get_or_insert_default().push(failure);
    }
}

/// The files that a run read, which say what it can know of a line.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    files: HashSet<String>,
    sets: HashSet<String>,
    has_folder: bool,
    is_everything: bool,
}

impl Scope {
    /// A run of these files, by their names.
    pub fn files<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let files: HashSet<String> = names.into_iter().map(str::to_owned).collect();
        let sets = files.iter().filter_map(|name| published_set(name)).map(str::to_owned).collect();
        Self { files, sets, ..Self::default() }
    }

    /// Says that a whole folder ran, from which the file of any line may be gone.
    #[must_use]
    pub fn with_folder(self) -> Self {
        Self { has_folder: true, ..self }
    }

    /// Says that the list is about no other files, but for published sets that are not installed.
    #[must_use]
    pub fn as_everything(self) -> Self {
        Self { is_everything: true, ..self.with_folder() }
    }

    /// Whether all the rows that a line can name were read.
    fn covers(&self, entry: &Entry) -> bool {
        let start = entry.literal_start();
        start.match_indices('/').any(|(at, _)| self.files.contains(&start[..at]))
            || (self.is_everything && self.would_hold(entry))
    }

    /// Whether the file of a line would have been read if it were there.
    fn would_hold(&self, entry: &Entry) -> bool {
        let start = entry.literal_start();
        let is_absent_set = start.starts_with(PUBLISHED)
            && published_set(start).map_or(self.sets.is_empty(), |set| !self.sets.contains(set));
        // A name that leads to a file from here belongs to a call that gives that file itself.
        let is_elsewhere = || start.match_indices('/').any(|(at, _)| Path::new(&start[..at]).is_file());
        !is_absent_set && self.has_folder && (self.is_everything || !is_elsewhere())
    }
}

impl KnownFailures {
    /// A complaint for each line that matched no row, if its file ran or is gone from a folder that ran.
    pub fn stale(&self, observed: &Observed, scope: &Scope) -> Vec<String> {
        let unmatched =
            self.entries.iter().enumerate().filter(|(at, _)| !observed.seen.contains_key(&self.lookup.place(*at).0));
        let stale = unmatched.map(|(_, entry)| entry).filter(|entry| scope.covers(entry) || scope.would_hold(entry));
        let complaint = |entry: &Entry| {
            let what =
                if entry.row.is_some() { "is about a row that is gone, or was edited" } else { "matches no row" };
            format!("line {}: `{}` {what}", entry.line, excerpt(&entry.name, 1000))
        };
        stale.map(complaint).collect()
    }

    /// The file brought up to date, from a [recording](Observed::recording), and notes on lines that should be looked at.
    ///
    /// Comments stay, and so do patterns that hold and lines whose rows did not run. Each other failure gets a line
    /// of its own, with the reason that it had.
    pub fn rewrite(&self, observed: &Observed, scope: &Scope) -> (Vec<u8>, Vec<String>) {
        let mut notes = Vec::new();
        let mut replaced = HashMap::new();
        for (at, entry) in self.entries.iter().enumerate() {
            let mut note = |text| {
                notes.push(format!("line {}: `{}` stays, though {text}", entry.line, excerpt(&entry.name, 1000)))
            };
            let is_for_one =
                !entry.is_pattern && entry.part.as_ref().is_none_or(|part| !part.to_string().contains(['*', '?']));
            let (first, before) = self.lookup.place(at);
            match observed.seen.get(&first) {
                None if observed.has_diagnostic && scope.covers(entry) => {
                    note("it matches no row: one that cannot be read may be it")
                }
                None if scope.covers(entry) => _ = replaced.insert(entry.line, Vec::new()),
                None if scope.would_hold(entry) => note("no file here has that name: delete it if the file is gone"),
                None => {}
                Some(seen) if seen.not_run || !scope.covers(entry) => {
                    if seen.passed {
                        note("some of its rows pass, since others did not run: narrow it");
                    }
                    replaced.extend(
                        moved(entry, observed.names.get(&first).and_then(|names| names.get(before)))
                            .map(|line| (entry.line, vec![line])),
                    );
                }
                Some(seen) if seen.passed || is_for_one => _ = replaced.insert(entry.line, Vec::new()),
                Some(_) => {}
            }
        }

        let dropped: HashSet<usize> =
            replaced.iter().filter(|(_, lines)| lines.is_empty()).map(|(&line, _)| line).collect();
        let stays = |at: usize| !dropped.contains(&self.entries[at].line);
        let mut written = HashSet::new();
        let failures =
            observed.failures.iter().flatten().filter(|failure| written.insert((&failure.name, &failure.part)));
        let is_particular = |&at: &usize| self.entries[at].gave.is_some() && !stays(at);
        let failures: Vec<_> =
            failures.filter(|it| it.lines.iter().any(is_particular) || !it.lines.iter().any(|&at| stays(at))).collect();
        let (mut added, mut taken) = (Vec::new(), HashMap::new());
        for failure in failures {
            // Rows that are alike take their lines in turn.
            let heirs = failure.lines.iter().copied().filter(|&at| !stays(at));
            let heir = heirs.min_by_key(|at| (self.entries[*at].is_pattern, taken.get(at).copied())).map(|first| {
                let taken = taken.entry(first).or_insert(0);
                *taken += 1;
                &self.entries[self.lookup.member(first, *taken - 1)]
            });
            // A hang ends its format's calls, so its line skips them all.
            let part = failure.part.as_ref().map(|part| match (&failure.gave, part.split_once(',')) {
                (None, Some((format, _))) => format!("{format},*"),
                _ => part.clone(),
            });
            let reason = heir.map_or(failure.reason.as_bytes(), |entry| &entry.reason);
            let line = entry::write(&failure.name, part.as_deref(), &failure.row, failure.gave.as_deref(), reason);
            heir.and_then(|entry| replaced.get_mut(&entry.line)).unwrap_or(&mut added).push(line);
        }
        (self.file.rewrite(HEADER, replaced, added), notes)
    }
}

/// A written line with the name that its row has now, if that has changed.
fn moved(entry: &Entry, name: Option<&String>) -> Option<Vec<u8>> {
    let name = name.filter(|&name| *name != entry.name)?;
    let gave = if entry.skip { None } else { Some(entry.gave.as_deref()?) };
    let part = entry.part.as_ref().map(ToString::to_string);
    Some(entry::write(name, part.as_deref(), entry.row.as_ref()?, gave, &entry.reason))
}
