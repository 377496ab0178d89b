//! Which files of a folder hold rows.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::corpus::split::{FormatError, Function, RowFormat, Splitter, starts_like_rows};

/// The name of the manifest in a folder of rows.
pub const MANIFEST: &str = "corpora.json";

/// How the path of each published file starts, within a folder of rows.
pub const PUBLISHED: &str = "upstream/";

/// How much of a file is read to see whether it holds rows.
const START_BYTES: u64 = 1 << 16;

/// A file in a folder of rows.
#[derive(Clone, Debug)]
pub struct RowFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its path under the folder, with `/` between the parts.
    pub name: String,
}

/// The files of rows under a folder, in order of name.
pub fn row_files(folder: &Path) -> impl Iterator<Item = io::Result<RowFile>> {
    survey(folder)
        .filter_map(|entry| entry.map(|(file, passed_over)| passed_over.is_none().then_some(file)).transpose())
}

/// Everything under a folder, in order of name, each with the reason to pass it over if it is no file of rows.
pub fn survey(folder: &Path) -> impl Iterator<Item = io::Result<(RowFile, Option<&'static str>)>> {
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let mut walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let mut names = HashSet::new();
    std::iter::from_fn(move || {
        let (path, passed_over) = loop {
            match walk.next()? {
                Ok(entry) if is_hidden(entry.path()) => {
                    if entry.file_type().is_dir() {
                        walk.skip_current_dir();
                    }
                    break (entry.into_path(), Some("it is hidden"));
                }
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() => break (entry.path().into(), lacks_rows(entry.path())),
                Ok(entry) => break (entry.into_path(), Some("it is not a regular file")),
                // An editor's lock file is a hidden link to nowhere.
                Err(error) if error.depth() > 0 && error.path().is_some_and(is_hidden) => {}
                Err(error) => return Some(Err(error.into())),
            }
        };
        let parts = path.strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy());
        let name = parts.collect::<Vec<_>>().join("/").replace(char::is_control, "\u{fffd}");
        if passed_over.is_none() && !names.insert(name.clone()) {
            let text = format!("two files have names that read as `{name}`: rename one, in plain UTF-8");
            return Some(Err(io::Error::other(text)));
        }
        Some(Ok((RowFile { path, name }, passed_over)))
    })
}

/// Why a file is no file of rows. Its content decides; its name only says how much evidence that takes. One that
/// cannot be opened, or is named as rows are and holds something else, is left for its reader to refuse.
fn lacks_rows(path: &Path) -> Option<&'static str> {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start)).ok()?;
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let function = Function::from_path(path);

    let documents = ["licence", "license", "unlicense", "copying", "notice", "readme", "known-failures"];
    if documents.iter().any(|word| name.starts_with(word))
        || ["md", "markdown", "json"].contains(&extension)
        || start.starts_with(b"#!")
        || start.trim_ascii_start().starts_with(b"# lastbit-")
    {
        return (!is_mostly_rows(&start, function)).then_some("it is a document, a script or a list, and not rows");
    }
    let named_as_rows = function.is_some() || ["", "txt", "itl", "h", "dat", "csv", "tsv"].contains(&extension);
    match starts_like_rows(&start, function) {
        Err(FormatError::Empty) if (start.len() as u64) < START_BYTES => Some("it is empty, or holds only comments"),
        Ok(false) | Err(FormatError::Binary | FormatError::Unrecognised { .. }) if !named_as_rows => {
            Some("nothing in it looks like a row")
        }
        _ => None,
    }
}

/// A document may quote rows; a file of rows holds little else.
fn is_mostly_rows(start: &[u8], function: Option<Function>) -> bool {
    let (mut whole, mut all) = (0, 0);
    let split = Splitter::new(function.or(Function::from_name("sqrt"))).split(start, &mut |row| {
        all += 1;
        whole +=
            usize::from(if row.format == RowFormat::Itl { row.fault.is_none() } else { row.format.fits(row.text) });
    });
    split.is_ok() && 2 * whole >= all.max(1) && memchr::memmem::find(start, b"```").is_none()
}
