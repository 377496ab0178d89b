//! The readers and the pass rules, through the library.

mod claims;
mod itl;
mod libm;
mod mpfr;
mod splitting;
mod tolerance;

use lastbit::corpus::{Document, Function};
use lastbit::judge::{Engines, Judge};

/// "ID LABEL" for each row of a file.
fn outcomes_with(mut judge: Judge, function: &str, file: impl AsRef<[u8]>) -> Vec<String> {
    let document = Document::read(file, Function::from_name(function)).expect("the format can be told");
    document.rows().map(|row| format!("{} {}", row.id(), judge.run(&row).outcome.label())).collect()
}

fn outcomes(file: impl AsRef<[u8]>) -> Vec<String> {
    outcomes_with(Judge::new(Engines::native()), "sqrt", file)
}

/// Checks a table whose lines are `LABEL | ROW`. `file` puts one row into a file of its own.
#[track_caller]
fn check_table(judge: impl Fn() -> Judge, function: &str, file: impl Fn(&str) -> String, table: &str) {
    for line in table.lines().filter(|line| !line.trim().is_empty()) {
        let (label, row) = line.split_once('|').expect("a label and a row");
        let found = outcomes_with(judge(), function, file(row));
        let labels: Vec<_> = found.iter().map(|outcome| outcome.split_once(' ').unwrap().1).collect();
        assert_eq!(labels, [label.trim()], "{row}");
    }
}

fn native() -> Judge {
    Judge::new(Engines::native())
}

fn ieee_file(row: &str) -> String {
    format!("# mpfr-ieee-v1\n{row}")
}

fn itl_file(statement: &str) -> String {
    format!("testcase t {{\n{statement};\n}}")
}
