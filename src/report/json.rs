//! The JSON report. Its two outer arrays are written piece by piece, since a run may have millions of problems.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::accuracy::Line;
use super::reasons::Reasons;
use crate::corpus::Row;
use crate::judge::verdict::Part;
use crate::judge::{Counts, Outcome, Verdict};

#[derive(Serialize)]
struct Problem<'a> {
    id: String,
    line: u64,
    outcome: &'static str,
    message: &'a str,
    #[serde(flatten)]
    failure: Option<Failed<'a>>,
}

#[derive(Serialize)]
struct Failed<'a> {
    class: &'static str,
    known: bool,
    ulps: Value,
    /// The first call that failed.
    #[serde(flatten)]
    call: Option<Call<'a>>,
    /// Each one, by the name that the known failures give it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    parts: BTreeMap<String, Call<'a>>,
}

#[derive(Serialize)]
struct Call<'a> {
    operation: &'static str,
    context: String,
    rounding: &'static str,
    operands: &'a [String],
    expected: &'a [String],
    actual: &'a [String],
    error: Option<Value>,
}

/// JSON has no number for infinity.
fn size(ulps: f64) -> Value {
    if ulps.is_finite() { ulps.into() } else { "inf".into() }
}

fn call(part: &Part) -> Option<Call<'_>> {
    let [operands, expected, actual] = &part.failure.as_ref()?.numbers;
    let (operation, rounding) = (part.operation.name(), part.context.rounding().letters());
    let context = crate::judge::engine::context_name(part.source, part.context).to_string();
    Some(Call { operation, context, rounding, operands, expected, actual, error: part.error.map(size) })
}

pub(super) fn problem(row: &Row<'_>, verdict: &Verdict) -> String {
    let failure = if let Outcome::Failed(class) = verdict.outcome { Some(class) } else { None }.map(|class| Failed {
        class: class.name(),
        known: verdict.known,
        ulps: size(verdict.ulps),
        call: verdict.parts.iter().find_map(call),
        parts: verdict
            .parts
            .iter()
            .filter(|_| verdict.general)
            .filter_map(|part| Some((part.name(), call(part)?)))
            .collect(),
    });
    text(&Problem { id: row.id(), line: row.line, outcome: verdict.outcome.name(), message: &verdict.message, failure })
}

#[derive(Serialize)]
pub(super) struct FileEnd<'a> {
    #[serde(flatten)]
    pub(super) counts: Counts,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) error: Option<&'a str>,
}

#[derive(Serialize)]
pub(super) struct End<'a> {
    #[serde(flatten)]
    pub(super) counts: Counts,
    pub(super) success: bool,
    pub(super) complaints: &'a [String],
    pub(super) notes: &'a [String],
    pub(super) not_compared: &'a [String],
    pub(super) unsupported_reasons: &'a Reasons,
    pub(super) accuracy: Vec<Line<'a>>,
}

pub(super) fn text(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("a report has only string keys");
    // JSON allows the other control characters as they are, but a terminal obeys them.
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    if json.contains(char::is_control) { json.chars().map(escape).collect() } else { json }
}

/// Closes an open array, and gives the object that holds it the rest of its keys.
pub(super) fn close(keys: &impl Serialize) -> String {
    format!("],{}", &text(keys)[1..])
}
