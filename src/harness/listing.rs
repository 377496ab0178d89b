//! The list of the row tests. There may be a million, so no `Trial` is made of each, and they are printed a file at a time.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::Mutex;

use libtest_mimic::{Arguments, Trial};

use super::rows::PREFIX;
use super::skipping::stretches;
use super::suite::Suite;
use crate::store::IndexedFile;

/// Prints the row tests that the arguments select, as libtest-mimic would.
pub(super) fn print(suite: &Suite, arguments: &Arguments) -> Result<(), String> {
    if !arguments.ignored {
        // The full list has the skipped tests too, so it needs no engine.
        return suite.files().try_for_each(|file| print_rows(arguments, file, &mut file.records()));
    }
    let files = Mutex::new(suite.files());
    let next_file = || files.lock().ok()?.next();
    let print_skipped = || {
        suite.with_judge(false, |judge| {
            std::iter::from_fn(next_file).try_for_each(|file| {
                let mut skipped = Vec::new();
                for stretch in stretches(file) {
                    skipped.extend(stretch.sorted(suite, judge).filter_map(|(record, is)| is.then_some(record)));
                }
                print_rows(arguments, file, &mut skipped.into_iter())
            })
        })?
    };
    // Each thread has its own engine, and a program may be slow to start.
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = if suite.settings.exec.is_some() { 1 } else { cores };
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(print_skipped)).collect();
        print_skipped()?;
        others.into_iter().try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn print_rows(arguments: &Arguments, file: IndexedFile, records: &mut dyn Iterator<Item = &str>) -> Result<(), String> {
    let has_filter = arguments.filter.is_some() || !arguments.skip.is_empty();
    let is_filtered_out =
        |name: String| arguments.is_filtered_out(&Trial::test(name, || Ok(())).with_ignored_flag(true));
    let (start, mut lines) = ([PREFIX, file.path(), "/"].concat(), String::new());
    for id in records.map(IndexedFile::id) {
        if !has_filter || !is_filtered_out([&start, id].concat()) {
            lines.push_str(&start);
            lines.push_str(id);
            lines.push_str(": test\n");
        }
    }
    io::stdout().write_all(lines.as_bytes()).map_err(|error| format!("cannot print the list of tests: {error}"))
}
