//! Each function's greatest error against the exact value, by format and rounding.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::corpus::case::BINARY64_BOUNDS;
use crate::corpus::{Case, Row};
use crate::float::{Context, Format, Nature, Operation, Round};
use crate::judge::comparison::operand_texts;
use crate::judge::difference::show_error;
use crate::judge::{FloatCall, Verdict};

/// The operation, the format's precision and range (or nothing for an unbounded context), and the rounding.
type Key = (Operation, Option<(u32, i64, i64)>, u8);

#[derive(Clone, Debug)]
struct Record {
    context: Context,
    misrounded: u64,
    /// How many errors were infinite. They would hide the others, so they stand apart.
    infinite: u64,
    greatest: f64,
    /// The greatest error of a misrounded result that passed.
    excused: f64,
    input: Vec<String>,
    row: String,
}

impl Record {
    fn merge(&mut self, other: Self) {
        let (misrounded, infinite) = (self.misrounded + other.misrounded, self.infinite + other.infinite);
        let excused = self.excused.max(other.excused);
        if other.greatest > self.greatest || self.input.is_empty() {
            *self = other;
        }
        (self.misrounded, self.infinite, self.excused) = (misrounded, infinite, excused);
    }

    fn format(&self) -> String {
        self.context.format().map_or("unbounded".to_owned(), |format| format.to_string())
    }
}

/// One line of the table, for JSON.
#[derive(Serialize)]
pub(super) struct Line<'a> {
    function: &'static str,
    format: String,
    rounding: &'static str,
    misrounded: u64,
    infinite: u64,
    max_error: f64,
    worst_input: &'a [String],
    row: &'a str,
}

/// The errors that a run measured: those of misrounded results, and of every result of a general row.
#[derive(Clone, Debug, Default)]
pub struct Accuracy {
    records: BTreeMap<Key, Record>,
}

impl Accuracy {
    /// Adds a row of the file at `path`.
    pub fn add(&mut self, path: &str, row: &Row<'_>, verdict: &Verdict) {
        let mut input = None;
        for part in &verdict.parts {
            let (Some(error), context) = (part.error, part.context) else { continue };
            let format = context.format().map(|it| (it.precision(), it.max_exponent(), it.min_exponent()));
            let record =
                self.records.entry((part.operation, format, context.rounding() as u8)).or_insert_with(|| Record {
                    context,
                    misrounded: 0,
                    infinite: 0,
                    greatest: 0.0,
                    excused: 0.0,
                    input: Vec::new(),
                    row: String::new(),
                });
            record.misrounded += u64::from(part.misrounded);
            record.infinite += u64::from(error.is_infinite());
            if part.misrounded && part.failure.is_none() {
                record.excused = record.excused.max(error);
            }
            if (error.is_finite() && error > record.greatest) || record.input.is_empty() {
                record.greatest = if error.is_finite() { error } else { 0.0 };
                record.input.clone_from(input.get_or_insert_with(|| operands(row)));
                record.row = format!("{path}/{}", row.id());
            }
        }
    }

    /// Adds what later rows showed.
    pub fn merge(&mut self, later: Self) {
        later.records.into_iter().for_each(|(key, record)| insert(&mut self.records, key, record));
    }

    /// What [`Bounds::rewrite`](crate::judge::Bounds::rewrite) takes: for each approximated function, format and
    /// rounding, the greatest error that the run's tolerance excused.
    pub fn excused(&self) -> impl Iterator<Item = (Operation, Option<Format>, Round, f64)> {
        let approximated =
            self.records.iter().filter(|((operation, ..), _)| operation.nature() == Nature::Approximated);
        approximated.map(|(&(operation, ..), it)| (operation, it.context.format(), it.context.rounding(), it.excused))
    }

    pub(super) fn lines(&self) -> Vec<Line<'_>> {
        Vec::from_iter(self.records.iter().map(|((operation, ..), record)| Line {
            function: operation.name(),
            format: record.format(),
            rounding: record.context.rounding().letters(),
            misrounded: record.misrounded,
            infinite: record.infinite,
            max_error: record.greatest,
            worst_input: &record.input,
            row: &record.row,
        }))
    }

    /// The cells of a line for each function, format and rounding in which a result was misrounded. If `brief`, the
    /// directed roundings share a line.
    pub(super) fn cells(&self, brief: bool) -> Vec<[String; 6]> {
        let is_directed =
            |record: &Record| brief && !matches!(record.context.rounding(), Round::NearestEven | Round::NearestAway);
        let mut records = BTreeMap::new();
        for (&(operation, format, rounding), record) in self.records.iter().filter(|(_, it)| it.misrounded > 0) {
            insert(
                &mut records,
                (operation, format, if is_directed(record) { u8::MAX } else { rounding }),
                record.clone(),
            );
        }
        Vec::from_iter(records.into_iter().map(|((operation, ..), record)| {
            let letters = record.context.rounding().letters();
            let error = match (record.infinite, record.misrounded) {
                (0, _) => show_error(record.greatest),
                (infinite, all) if infinite == all && record.greatest == 0.0 => "inf".to_owned(),
                (infinite, _) => format!("{} ({infinite} inf)", show_error(record.greatest)),
            };
            let input = crate::corpus::split::excerpt(&record.input.join(" "), 120).into_owned();
            let (rounding, input) =
                if is_directed(&record) { ("directed", format!("{input} ({letters})")) } else { (letters, input) };
            [operation.to_string(), record.format(), rounding.to_owned(), record.misrounded.to_string(), error, input]
        }))
    }

    /// The table as plain text, or nothing if no result was misrounded.
    pub(crate) fn text(&self, brief: bool) -> String {
        let cells = self.cells(brief);
        let head = (!cells.is_empty()).then(|| HEAD.map(str::to_owned));
        // Fixed columns, so that a change to one line changes no other.
        let line = |[a, b, c, d, e, f]: [String; 6]| format!("{a:12} {b:10} {c:8} {d:>10} {e:>14}  {f}\n");
        head.into_iter().chain(cells).map(line).collect()
    }
}

pub(super) const HEAD: [&str; 6] = ["function", "format", "rounding", "misrounded", "greatest error", "at"];

fn insert(records: &mut BTreeMap<Key, Record>, key: Key, record: Record) {
    match records.get_mut(&key) {
        Some(earlier) => earlier.merge(record),
        None => _ = records.insert(key, record),
    }
}

/// A record is seldom beaten, so the row is read again and no verdict carries its operands.
fn operands(row: &Row<'_>) -> Vec<String> {
    let Ok(Case::Float(case)) = Case::read(row, BINARY64_BOUNDS) else { return Vec::new() };
    let (operation, context) = (case.operation, case.checks[0].context);
    operand_texts(&FloatCall { operation, context, source: None, operands: &case.operands, integer: case.integer })
}
