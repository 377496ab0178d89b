//! Proof that the committed corpora bite: the native engine with one fault planted fails the file that aims at it.

mod floats;
mod intervals;

use std::collections::BTreeSet;
use std::path::Path;

use lastbit::corpus::Document;
use lastbit::judge::{Class, Engines, Judge, Outcome};

/// The operations (or testcases) of the rows in `file` that `engines` fails as `class`, and the native engine passes.
fn caught(engines: Engines, file: &str, class: Class) -> BTreeSet<String> {
    let text = std::fs::read(Path::new("testdata").join(file)).unwrap();
    let document = Document::read(text, None).unwrap();
    let (mut faulty, mut native) = (Judge::new(engines), Judge::new(Engines::native()));
    let failures = document
        .rows()
        .filter(|row| faulty.run(row).outcome == Outcome::Failed(class) && native.run(row).outcome == Outcome::Passed);
    failures.map(|row| row.id().split(':').next().unwrap().to_owned()).collect()
}

/// Asserts that the fault is caught in each of these operations, so that planting it in one alone would show too.
#[track_caller]
fn assert_caught_in(caught: &BTreeSet<String>, operations: impl IntoIterator<Item = impl ToString>) {
    let names = operations.into_iter().map(|operation| operation.to_string());
    let missed: Vec<_> = names.filter(|name| !caught.contains(name)).collect();
    assert!(missed.is_empty(), "no row catches the fault in {missed:?}");
}
