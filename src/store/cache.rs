//! The index of a folder that is made when a suite runs, and kept beside the suite's program until either changes.

use std::fmt::Write;
use std::fs::Metadata;
use std::io;
use std::path::Path;

use walkdir::WalkDir;

use super::expand::{index, is_missing};
use super::{Index, replace_file, sha256};
use crate::raw::mapping::map;

/// The file starts with a stamp, which is a SHA-256 in hexadecimal, and the index follows.
const STAMP_BYTES: usize = 64;

/// The index of `folder`, which lies under `root`. The error is a message for the user.
pub fn cached_index(root: &Path, folder: &str) -> Result<Index, String> {
    refreshed(&root.join(folder), folder).map_err(|error| format!("cannot index the rows in {folder}: {error}"))
}

fn refreshed(folder: &Path, name: &str) -> io::Result<Index> {
    let program = std::env::current_exe()?;
    // One program may hold several suites.
    let cache = program.with_added_extension(format!("{}.index", &sha256(name.as_bytes())[..8]));
    let kept = map(&cache).ok().and_then(|bytes| bytes.split_at_checked(STAMP_BYTES));
    if let Some((_, bytes)) = kept.filter(|_| was_just_listed()) {
        return Ok(Index::new(bytes));
    }
    if is_missing(folder) {
        eprintln!("lastbit: there is no folder {}, so no rows come from it", folder.display());
    }
    // The stamp is taken first, so that a file that changes while it is read is read again next time.
    let stamp = stamp(&program, folder)?;
    if let Some((_, bytes)) = kept.filter(|(kept, _)| *kept == stamp.as_bytes()) {
        return Ok(Index::new(bytes));
    }
    let bytes = [stamp.into_bytes(), index(folder, name, |_| true)?].concat();
    replace_file(&cache, &bytes)
        .map_err(|error| io::Error::other(format!("cannot write {}: {error}", cache.display())))?;
    Ok(Index::new(&bytes.leak()[STAMP_BYTES..]))
}

/// Whether nextest started this very process for one test. It lists the tests before each run, which refreshes the
/// index, so each of its many processes need not look at every file again.
fn was_just_listed() -> bool {
    std::env::var_os("NEXTEST_TEST_NAME").is_some_and(|test| std::env::args_os().any(|argument| argument == test))
}

/// A digest of the names, lengths and times of the program and of everything in the folder.
fn stamp(program: &Path, folder: &Path) -> io::Result<String> {
    let mut text = version(&program.metadata()?);
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        // What cannot be read is for the index to refuse.
        let _ = match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
            Ok((metadata, entry)) => writeln!(text, "{:?} {}", entry.path(), version(&metadata)),
            Err(error) => writeln!(text, "{error}"),
        };
    }
    Ok(sha256(text.as_bytes()))
}

fn version(file: &Metadata) -> String {
    // A copy can bring its source's time of modification with it, but not its time of change.
    #[cfg(unix)]
    let changed = (std::os::unix::fs::MetadataExt::ctime(file), std::os::unix::fs::MetadataExt::ctime_nsec(file));
    #[cfg(not(unix))]
    let changed = file.created().ok();
    format!("{} {:?} {changed:?}", file.len(), file.modified().ok())
}
