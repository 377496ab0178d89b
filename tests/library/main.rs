//! The engines that need no glue, and the examples of pipe engines.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod c;
#[cfg(unix)]
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod examples;
mod functions;

use lastbit::corpus::Document;
use lastbit::judge::{Engines, FloatEngine, Judge};

/// Checks a table whose lines are `OUTCOME | ROW`.
#[track_caller]
fn check_rows(engine: impl FloatEngine + 'static, table: &str) {
    let mut judge = Judge::new(Engines::default().floats(engine));
    for (outcome, row) in table.trim().lines().map(|line| line.split_once('|').unwrap()) {
        let document = Document::read(format!("# mpfr-ieee-v1\n{row}"), None).unwrap();
        let verdict = judge.run(&document.rows().next().unwrap());
        assert_eq!(verdict.outcome.label(), outcome.trim(), "{row}: {verdict:?}");
    }
}
