//! Turns the paths of a call into batches of rows.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use indicatif::ProgressBar;
use lastbit::corpus::{Document, Function, Row, Splitter};
use lastbit::store::{self, IndexedFile};

const READ_BYTES: usize = 1 << 16;
const BATCH_BYTES: usize = 1 << 17;

enum Content {
    Input,
    File(PathBuf),
    Bundled(IndexedFile),
    Unreachable(String),
}

/// One file to check.
pub struct Source {
    /// Its path in reports.
    pub path: String,
    /// Its path in test names and known failures: under the folder that it was found in, or else as it was given.
    pub name: String,
    content: Content,
}

/// Rows of one file.
pub struct Batch {
    pub source: Arc<Source>,
    pub rows: Document,
    pub first: bool,
    /// Set on a file's last batch, with the error that ended it early, if any.
    pub end: Option<Option<String>>,
}

/// The files that the paths stand for; with no path, the bundled corpora.
pub fn list(paths: &[PathBuf]) -> Vec<Source> {
    let source = |path: &Path, name: Option<String>, content| {
        let path = path.to_string_lossy().into_owned();
        Source { name: name.unwrap_or_else(|| path.trim_start_matches("./").to_owned()), path, content }
    };
    if paths.is_empty() {
        return store::bundled()
            .files()
            .map(|file| source(Path::new(file.path()), None, Content::Bundled(file)))
            .collect();
    }
    let expand = |path: &PathBuf| match path {
        _ if path.as_os_str() == "-" => vec![source(path, None, Content::Input)],
        _ if !path.is_dir() => vec![source(path, None, Content::File(path.clone()))],
        folder => Vec::from_iter(store::row_files(folder).map(|file| match file {
            Ok(file) => source(&file.path, Some(file.name), Content::File(file.path.clone())),
            Err(error) => source(folder, None, Content::Unreachable(error.to_string())),
        })),
    };
    paths.iter().flat_map(expand).collect()
}

impl Source {
    /// Its size, if that is known before it is read.
    pub fn bytes(&self) -> Option<u64> {
        match &self.content {
            Content::Input => None,
            Content::File(path) => path.metadata().map_or(Some(0), |data| data.is_file().then_some(data.len())),
            Content::Bundled(file) => Some(file.rows().map(|row| row.text.len() as u64).sum()),
            Content::Unreachable(_) => Some(0),
        }
    }

    /// Hands the file's rows to `send`, in at least one batch.
    pub fn read(self, function: Option<Function>, progress: &ProgressBar, send: &impl Fn(Batch)) {
        let source = Arc::new(self);
        let mut rows = Document::default();
        let mut sent = 0;
        let mut add = |row: Row<'_>| {
            rows.push(row);
            // Small at first, so that a short file of slow rows uses every core; then large, which is cheaper.
            let count = rows.rows().len();
            if count >= (sent / 32).clamp(16, 2048) || rows.bytes() >= BATCH_BYTES {
                let rows = std::mem::take(&mut rows);
                send(Batch { source: Arc::clone(&source), rows, first: sent == 0, end: None });
                sent += count;
            }
        };
        let ended = match &source.content {
            Content::Input => split(io::stdin().lock(), function, progress, &mut add),
            Content::File(path) => File::open(path)
                .map_err(anyhow::Error::from)
                .and_then(|file| split(file, function.or(Function::from_path(path)), progress, &mut add)),
            Content::Bundled(file) => {
                for row in file.rows() {
                    add(row);
                    progress.inc(row.text.len() as u64);
                }
                Ok(())
            }
            Content::Unreachable(error) => Err(anyhow::anyhow!("{error}")),
        };
        send(Batch { source, rows, first: sent == 0, end: Some(ended.err().map(|error| error.to_string())) });
    }
}

fn split(
    mut input: impl Read,
    function: Option<Function>,
    progress: &ProgressBar,
    add: &mut impl FnMut(Row<'_>),
) -> Result<()> {
    let mut splitter = Splitter::new(function);
    let mut buffer = vec![0; READ_BYTES];
    loop {
        match input.read(&mut buffer) {
            Ok(0) => return Ok(splitter.finish(add)?),
            Ok(length) => {
                splitter.feed(&buffer[..length], add)?;
                progress.inc(length as u64);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
}
