//! Finds the lines that name a row, in time that does not grow with the number of lines.

use std::collections::HashMap;

use aho_corasick::AhoCorasick;
use wildmatch::WildMatch;

use super::entry::{Entry, row_digest};
use crate::corpus::Row;

#[derive(Clone, Debug, Default)]
pub(super) struct Lookup {
    names: HashMap<String, Vec<usize>>,
    /// Written lines, by their file and then by their row's digest: their line numbers may be out of date.
    written: HashMap<String, HashMap<String, Vec<usize>>>,
    /// Written lines that differ only in their reasons and line numbers, as those of identical rows do. Only the first
    /// of such a family is ever found, and it stands for all.
    families: HashMap<usize, Vec<usize>>,
    /// For each entry, the first of its family and its own place there.
    places: Vec<(usize, usize)>,
    /// Finds, in a name, the stretch of plain text by which each pattern is filed.
    finder: Option<AhoCorasick>,
    patterns: Vec<Vec<(WildMatch, usize)>>,
}

/// A name up to its last `/`.
fn file_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(file, _)| file)
}

impl Lookup {
    pub(super) fn new(entries: &[Entry]) -> Self {
        let mut lookup = Self::default();
        let mut shared = HashMap::<&str, usize>::new();
        entries
            .iter()
            .filter(|entry| entry.is_pattern)
            .flat_map(stretches)
            .for_each(|it| *shared.entry(it).or_default() += 1);
        let mut filed = HashMap::<&str, Vec<_>>::new();
        let mut firsts = HashMap::new();
        for (at, entry) in entries.iter().enumerate() {
            let part = entry.part.as_ref().map(ToString::to_string);
            let likeness = (file_of(&entry.name), &entry.row, entry.skip, part, &entry.gave);
            let first =
                if entry.row.is_some() && !entry.is_pattern { *firsts.entry(likeness).or_insert(at) } else { at };
            if first != at {
                let family = lookup.families.entry(first).or_insert_with(|| vec![first]);
                lookup.places.push((first, family.len()));
                family.push(at);
                continue;
            }
            lookup.places.push((at, 0));
            let list = match &entry.row {
                _ if entry.is_pattern => {
                    // The stretch that the fewest patterns share leaves the fewest to try on a row that has it.
                    let rarest = stretches(entry).min_by_key(|it| (shared[it], std::cmp::Reverse(it.len())));
                    filed.entry(rarest.unwrap_or("/")).or_default().push((WildMatch::new(&entry.name), at));
                    continue;
                }
                Some(digest) => {
                    lookup.written.entry(file_of(&entry.name).to_owned()).or_default().entry(digest.clone())
                }
                None => lookup.names.entry(entry.name.clone()),
            };
            list.or_default().push(at);
        }
        let (stretches, patterns): (Vec<_>, _) = filed.into_iter().unzip();
        // It fails only past 2^31 states, and so for a file of gigabytes.
        let finder = (!stretches.is_empty()).then(|| AhoCorasick::new(stretches).expect("the patterns fit"));
        Self { finder, patterns, ..lookup }
    }

    /// The first entry of the family of this one, and how many of the family stand before this one.
    pub(super) fn place(&self, at: usize) -> (usize, usize) {
        self.places[at]
    }

    /// The entry of a family with so many before it, or the family's last.
    pub(super) fn member(&self, first: usize, before: usize) -> usize {
        self.families.get(&first).map_or(first, |family| family[before.min(family.len() - 1)])
    }

    /// The entries for a row with this name, in order.
    pub(super) fn find(&self, name: &str, row: &Row<'_>) -> Vec<usize> {
        let written = self.written.get(file_of(name)).and_then(|rows| rows.get(&row_digest(row)));
        let filed = self.finder.iter().flat_map(|finder| finder.find_overlapping_iter(name));
        let patterns = filed.flat_map(|found| &self.patterns[found.pattern()]);
        let patterns = patterns.filter(|(pattern, _)| pattern.matches(name)).map(|(_, at)| at);
        let mut found: Vec<_> =
            self.names.get(name).into_iter().chain(written).flatten().chain(patterns).copied().collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}

fn stretches(entry: &Entry) -> impl Iterator<Item = &str> {
    entry.name.split(['*', '?']).filter(|stretch| !stretch.is_empty())
}
