//! Why rows were unsupported, with counts.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// An engine may give each row a reason of its own, and memory must not grow with the rows.
const MOST_KEPT: usize = 1000;
const MOST_SHOWN: usize = 25;
const OTHERS: &str = "other reasons";

#[derive(Clone, Debug, Default, serde::Serialize)]
pub(super) struct Reasons(BTreeMap<String, u64>);

impl Reasons {
    pub(super) fn add(&mut self, reason: &str, count: u64) {
        match self.0.get_mut(reason) {
            Some(total) => *total += count,
            None => {
                *self.0.entry(if self.0.len() < MOST_KEPT { reason } else { OTHERS }.to_owned()).or_default() += count
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(reason, &count)| self.add(reason, count));
    }

    /// The reasons, commonest first. Those that differ only in a name at their end share a line.
    pub(super) fn lines(&self) -> Vec<(u64, String)> {
        let mut groups = BTreeMap::<&str, (u64, Vec<&str>)>::new();
        for (reason, count) in &self.0 {
            let name_at = reason.find('`').filter(|_| reason.ends_with('`') && reason.matches('`').count() == 2);
            let (start, name) = reason.split_at(name_at.unwrap_or(reason.len()));
            let group = groups.entry(start).or_default();
            group.0 += count;
            group.1.push(name);
        }
        let mut lines: Vec<_> =
            groups.into_iter().map(|(start, (count, names))| (count, start.to_owned() + &names.join(", "))).collect();
        lines.sort_by_key(|&(count, _)| Reverse(count));
        let rest: u64 = lines.split_off(lines.len().min(MOST_SHOWN)).iter().map(|(count, _)| count).sum();
        lines.extend((rest > 0).then(|| (rest, format!("{OTHERS}, which the JSON report lists"))));
        lines
    }
}
