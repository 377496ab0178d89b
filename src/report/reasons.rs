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
        // The reasons are in order, so those that start alike are neighbours.
        let (mut lines, mut last_start) = (Vec::<(u64, String)>::new(), None);
        for (reason, &count) in &self.0 {
            let name_at = reason.find('`').filter(|_| reason.ends_with('`') && reason.matches('`').count() == 2);
            let start = name_at.map(|at| &reason[..at]);
            match (lines.last_mut(), name_at.filter(|_| start == last_start)) {
                (Some((total, line)), Some(at)) => {
                    *total += count;
                    line.extend([", ", &reason[at..]]);
                }
                _ => lines.push((count, reason.clone())),
            }
            last_start = start;
        }
        lines.sort_by_key(|&(count, _)| Reverse(count));
        let rest: u64 = lines.split_off(lines.len().min(MOST_SHOWN)).iter().map(|(count, _)| count).sum();
        lines.extend((rest > 0).then(|| (rest, format!("{OTHERS}, which the JSON report lists"))));
        lines
    }
}
