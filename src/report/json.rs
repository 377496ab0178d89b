//! The JSON report. Its two outer arrays are written piece by piece, since a run may have millions of problems.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::corpus::Row;
use crate::judge::verdict::Part;
use crate::judge::{Outcome, Verdict};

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
    #[serde(skip_serializing_if = "Map::is_empty")]
    parts: Map<String, Value>,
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
    let mut parts = Map::new();
    parts.extend(
        verdict.parts.iter().filter(|_| verdict.general).filter_map(|part| Some((part.name(), json!(call(part)?)))),
    );
    let failure = if let Outcome::Failed(class) = verdict.outcome { Some(class) } else { None }.map(|class| Failed {
        class: class.name(),
        known: verdict.known,
        ulps: size(verdict.ulps),
        call: verdict.parts.iter().find_map(call),
        parts,
    });
    text(&Problem { id: row.id(), line: row.line, outcome: verdict.outcome.name(), message: &verdict.message, failure })
}

fn text(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("a report has only string keys");
    // JSON allows the other control characters as they are, but a terminal obeys them.
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    if json.contains(char::is_control) { json.chars().map(escape).collect() } else { json }
}

/// Writes nested objects and arrays piece by piece, and places the commas.
#[derive(Debug, Default)]
pub(super) struct Writer {
    written: String,
    /// The bracket that ends each value that is open, outermost first.
    ends: Vec<char>,
    /// Whether the innermost one has an entry.
    has_entry: bool,
}

impl Writer {
    fn start_entry(&mut self, key: Option<&str>) {
        if std::mem::replace(&mut self.has_entry, true) {
            self.written.push(',');
        }
        match key {
            Some(key) => self.written.extend([&text(&key), ":"]),
            None if self.ends.is_empty() => {}
            None => self.written.push('\n'),
        }
    }

    fn open(&mut self, key: Option<&str>, [start, end]: [char; 2]) {
        self.start_entry(key);
        self.written.push(start);
        self.ends.push(end);
        self.has_entry = false;
    }

    /// Opens an object: the whole report, or the next element of an array.
    pub(super) fn open_object(&mut self) {
        self.open(None, ['{', '}']);
    }

    pub(super) fn open_array(&mut self, key: &str) {
        self.open(Some(key), ['[', ']']);
    }

    /// Adds an element, which is already JSON, to the open array.
    pub(super) fn element(&mut self, json: &str) {
        self.start_entry(None);
        self.written += json;
    }

    /// Adds the members of an object to the open one.
    pub(super) fn members(&mut self, object: Value) {
        for (key, value) in object.as_object().into_iter().flatten() {
            self.start_entry(Some(key));
            self.written += &text(value);
        }
    }

    pub(super) fn close(&mut self) {
        self.written.extend(self.ends.pop());
        self.has_entry = true;
    }

    /// What has been written since this was last called.
    pub(super) fn take(&mut self) -> String {
        std::mem::take(&mut self.written)
    }
}
