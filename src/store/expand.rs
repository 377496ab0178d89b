//! Writes the index of a folder of rows. `index.rs` describes its layout and reads it.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use super::folder::{MANIFEST, RowFile, row_files};
use crate::corpus::split::{Function, Row, RowFormat, Splitter};
use crate::digest::sha256;

/// Call this from a build script to embed each row under `folder` in the tests of `suite!(.., testdata)`.
///
/// Cargo runs the script again whenever something in the folder changes. A folder that is not there has no rows, and
/// gets a warning. `suite!(.., testdata = "FOLDER")` gives the same tests with no build script, and so compiles lastbit
/// only once.
///
/// # Panics
/// If the folder is there and cannot be read, which is how a build script fails.
pub fn expand(folder: impl AsRef<Path>) {
    expand_some(folder.as_ref(), "testdata.index", |_| true);
}

/// Indexes the files whose names are `wanted`, into `output` in the build script's folder.
pub(crate) fn expand_some(folder: &Path, output: &str, wanted: impl Fn(&str) -> bool) {
    println!("cargo::rerun-if-changed={}", folder.display());
    if is_missing(folder) {
        println!("cargo::warning=there is no folder {}, so no rows come from it", folder.display());
    }
    let output = PathBuf::from(std::env::var_os("OUT_DIR").expect("this runs in a build script")).join(output);
    let written = index(folder, &folder.to_string_lossy(), wanted).and_then(|index| std::fs::write(output, index));
    written.unwrap_or_else(|error| panic!("cannot index the rows in {}: {error}", folder.display()));
}

/// The bytes of the [`Index`](super::Index) of a folder, for a suite whose rows are not known until it runs.
pub fn index_folder(folder: &Path) -> io::Result<Vec<u8>> {
    index(folder, &folder.to_string_lossy(), |_| true)
}

/// Git keeps no empty folder, and a package may leave its rows out. A link to nowhere is still an error.
pub(super) fn is_missing(folder: &Path) -> bool {
    folder.components().as_path().symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
}

/// `name` is what messages call the folder.
pub(super) fn index(folder: &Path, name: &str, wanted: impl Fn(&str) -> bool) -> io::Result<Vec<u8>> {
    let manifest = match std::fs::read(folder.join(MANIFEST)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    let files = (!is_missing(folder)).then(|| row_files(folder)).into_iter().flatten();
    let files = files.filter(|file| file.as_ref().map_or(true, |file| wanted(&file.name)));
    let files = files.collect::<io::Result<Vec<_>>>()?;
    let names: Vec<_> = files.iter().map(|file| &file.name).collect();
    let files = files.iter().map(index_file).collect::<io::Result<Vec<_>>>()?;
    list(&[name.as_bytes(), encoding_rs::UTF_8.decode(&manifest).0.as_bytes(), &list(&names)?, &list(&files)?])
}

fn index_file(file: &RowFile) -> io::Result<Vec<u8>> {
    let bytes = std::fs::read(&file.path)?;
    let mut ids = Vec::new();
    let mut records = Vec::new();
    let mut taken = HashSet::new();
    let mut add = |row: Row<'_>| {
        let mut id = row.id();
        // Only a testcase that is named `line` can meet the id of a stray line.
        while !taken.insert(id.clone()) {
            id.push('+');
        }
        records.push(record(&id, &row));
        ids.push(id);
    };
    let notes = Splitter::new(Function::from_path(&file.path)).split(&bytes, &mut add).unwrap_or_else(|error| {
        // A file with no readable row is one failing test, not a broken build and not silence.
        add(Row { format: RowFormat::Itl, line: 1, text: "", testcase: None, fault: Some(&error.to_string()) });
        Vec::new()
    });
    let mut by_id: Vec<u32> = (0..).take(ids.len()).collect();
    by_id.sort_unstable_by_key(|&at| &ids[at as usize]);
    let by_id: Vec<u8> = by_id.into_iter().flat_map(u32::to_le_bytes).collect();
    list(&[sha256(&bytes).as_bytes(), &list(&records)?, &by_id, notes.join("\n").as_bytes()])
}

fn record(id: &str, row: &Row<'_>) -> String {
    let place = if row.testcase.is_some() { "T" } else { "L" };
    format!("{id}\n{}\n{place}{}\n{}\n{}", row.line, row.format.tag(), row.fault.unwrap_or_default(), row.text)
}

fn list(items: &[impl AsRef<[u8]>]) -> io::Result<Vec<u8>> {
    let word = |n: usize| u32::try_from(n).map(u32::to_le_bytes).map_err(|_| io::Error::other("over 4 GiB of rows"));
    let mut end = 4 * (items.len() + 1);
    let mut bytes = word(end)?.to_vec();
    for item in items {
        end += item.as_ref().len();
        bytes.extend(word(end)?);
    }
    items.iter().for_each(|item| bytes.extend_from_slice(item.as_ref()));
    Ok(bytes)
}
