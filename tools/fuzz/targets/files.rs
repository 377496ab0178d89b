//! Whole files: every row format, the errata, the manifest, the known failures and the bounds.
#![no_main]

use lastbit::corpus::{Case, Document, Erratum, Function, Row, Splitter};
use lastbit::judge::Bounds;
use lastbit::plumbing::KnownFailures;
use lastbit::store::Manifest;

/// The splitter may keep an ASCII blank or make it a space; every reader takes both.
fn summary(row: Row<'_>) -> (String, u64, String) {
    (row.id(), row.line, row.text.replace(['\t', '\x0c'], " "))
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let known = KnownFailures::read(file).unwrap_or_default();
    if let Ok(bounds) = Bounds::read(file) {
        let error = (lastbit::Operation::Exp, None, lastbit::Round::Up, 1.5);
        Bounds::read(bounds.rewrite([error])).expect("what was written can be read");
    }
    if let Ok(manifest) = Manifest::read(file) {
        Manifest::read(manifest.to_json()).expect("what was written can be read");
    }

    // A function for each layout of libc-test's fields.
    let function = Function::from_name(["sqrt", "powf", "jn", "lgammal_r", "sincos", "ilogb"][file.len() % 6]);
    let Ok(document) = Document::read(file, function) else { return };
    for row in document.rows() {
        known.lists("file", &row);
        Erratum::correct(&row);
        for precision in [53, 7] {
            let _ = Case::read(&row, precision);
        }
    }

    // How the bytes arrive must not change the rows.
    let (mut splitter, mut rows) = (Splitter::new(function), Vec::new());
    let mut collect = |row: Row<'_>| rows.push(summary(row));
    file.chunks(1 + file.len() % 7).try_for_each(|piece| splitter.feed(piece, &mut collect)).unwrap();
    splitter.finish(&mut collect).unwrap();
    assert_eq!(rows, document.rows().map(summary).collect::<Vec<_>>());
});
