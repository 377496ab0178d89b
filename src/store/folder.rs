//! Which files of a folder hold rows.

use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

/// The name of the manifest in a folder of rows.
pub const MANIFEST: &str = "corpora.json";

/// How the path of each published file starts, within a folder of rows.
pub const PUBLISHED: &str = "upstream/";

/// A file of rows in a folder.
#[derive(Clone, Debug)]
pub struct RowFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its path under the folder, with `/` between the parts.
    pub name: String,
}

/// The row files under a folder, in order of name. Hidden files, the manifest, the errata, known-failures files,
/// licences and Markdown are passed over.
pub fn row_files(folder: &Path) -> impl Iterator<Item = io::Result<RowFile>> {
    let hidden = |entry: &DirEntry| entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(move |entry| !hidden(entry)).filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_file() && holds_rows(&entry.file_name().to_string_lossy()) => {
            let parts = entry.path().strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy());
            let name = parts.collect::<Vec<_>>().join("/").replace(char::is_control, "\u{fffd}");
            Some(Ok(RowFile { name, path: entry.into_path() }))
        }
        Ok(_) => None,
        // An editor's lock file is a hidden link to nowhere.
        Err(error) if error.path()?.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) => None,
        Err(error) => Some(Err(error.into())),
    })
}

fn holds_rows(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let starts = ["licence", "license", "unlicense", "copying", "notice", "readme", "known-failures"];
    !([MANIFEST, "errata.json"].contains(&name.as_str())
        || starts.iter().any(|start| name.starts_with(start))
        || [".md", ".markdown"].iter().any(|end| name.ends_with(end)))
}

/// The SHA-256 of a file's bytes, in lower-case hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    hexadecimal(&Sha256::digest(bytes))
}

pub(crate) fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
