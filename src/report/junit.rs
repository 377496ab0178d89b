//! The JUnit report: a suite for each file, a case for each row, and one more suite for what went wrong with the run.

use super::describe;
use crate::corpus::Row;
use crate::corpus::split::excerpt;
use crate::judge::{Counts, Outcome, Verdict};

pub(super) const START: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"lastbit\">\n";
pub(super) const SUITE_END: &str = "</testsuite>\n";
pub(super) const END: &str = "</testsuites>\n";

/// XML 1.0 has no way to write most control characters, nor the last two of the basic plane.
fn escape(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(|line| excerpt(line, usize::MAX)).collect();
    quick_xml::escape::escape(lines.join("\n").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).into_owned()
}

fn element(class: &str, name: &str, inside: Option<(&str, &str, &str)>) -> String {
    let start = format!("<testcase classname=\"{}\" name=\"{}\"", escape(class), escape(name));
    let Some((tag, message, text)) = inside else { return start + "/>\n" };
    let headline = escape(message.lines().next().unwrap_or_default());
    format!("{start}><{tag} message=\"{headline}\">{}</{tag}></testcase>\n", escape(text))
}

/// A known failure passes, as its test does under nextest.
pub(super) fn case(path: &str, row: &Row<'_>, verdict: &Verdict, strict_supported: bool) -> String {
    let tag = match verdict.outcome {
        Outcome::Passed => return element(path, &row.id(), None),
        Outcome::Failed(_) if verdict.known => return element(path, &row.id(), None),
        Outcome::Unsupported if !strict_supported => {
            return element(path, &row.id(), Some(("skipped", &verdict.message, "")));
        }
        Outcome::Failed(_) | Outcome::Unsupported => "failure",
        Outcome::Diagnostic => "error",
    };
    element(path, &row.id(), Some((tag, &verdict.to_string(), &describe(path, row, verdict))))
}

pub(super) fn suite_start(name: &str, counts: Counts, strict_supported: bool) -> String {
    let (refused, skipped) = if strict_supported { (counts.unsupported, 0) } else { (0, counts.unsupported) };
    let (name, tests, failures, errors) =
        (escape(name), counts.total, counts.failed - counts.known + refused, counts.diagnostic);
    format!(
        "<testsuite name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\" skipped=\"{skipped}\">\n"
    )
}

pub(super) fn run_suite(complaints: &[String], summary: &str) -> String {
    let count = complaints.len() as u64;
    let start = suite_start("lastbit", Counts { total: count, diagnostic: count, ..Counts::default() }, false);
    let cases =
        (1..).zip(complaints).map(|(at, text)| element("lastbit", &format!("run:{at}"), Some(("error", text, text))));
    format!("{start}{}<system-out>{}</system-out>\n{SUITE_END}", cases.collect::<String>(), escape(summary))
}
