//! Turns the paths of a call into batches of rows.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use indicatif::ProgressBar;
use lastbit::corpus::{Document, Function, Row, Splitter, TestFloat};
use lastbit::plumbing::Scope;
use lastbit::store::{self, IndexedFile, MANIFEST};

use crate::pinned;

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
    /// Its path in known failures: under the folder that it was found in, unless another file would have that name too.
    pub name: String,
    content: Content,
}

/// Rows of one file.
pub struct Batch {
    pub source: Arc<Source>,
    pub rows: Document,
    pub first: bool,
    /// Set on a file's last batch: the splitter's notes, or the error that ended it early.
    pub end: Option<Result<Vec<String>, String>>,
}

/// What the call says of rows that do not say it themselves.
#[derive(Clone, Copy)]
pub struct Unstated {
    pub function: Option<Function>,
    pub testfloat: Option<TestFloat>,
}

/// All that the paths of a call stand for.
#[derive(Default)]
pub struct Listing {
    pub sources: Vec<Source>,
    /// Each file that was passed over, and why.
    pub passed_over: Vec<String>,
    /// The manifests that pin files of the call's folders, and how the names of those files start.
    pub manifests: Vec<(PathBuf, String)>,
    pub scope: Scope,
}

fn as_given(path: &str) -> String {
    path.trim_start_matches("./").to_owned()
}

impl Listing {
    /// With no path, it has the bundled corpora.
    pub fn of(paths: &[PathBuf]) -> Self {
        let mut listing = Self::default();
        let mut has_folder = paths.is_empty();
        if paths.is_empty() {
            store::bundled().files().for_each(|file| listing.add(Path::new(file.path()), None, Content::Bundled(file)));
        }
        for path in paths {
            if path.as_os_str() == "-" {
                listing.add(path, None, Content::Input);
            } else if path.is_dir() {
                listing.add_folder(path);
                has_folder = true;
            } else {
                listing.add(path, None, Content::File(path.clone()));
            }
        }
        listing.part_namesakes();
        let scope = Scope::files(listing.sources.iter().map(|source| source.name.as_str()));
        Self { scope: if has_folder { scope.with_folder() } else { scope }, ..listing }
    }

    fn add(&mut self, path: &Path, name: Option<String>, content: Content) {
        let path = path.to_string_lossy().into_owned();
        self.sources.push(Source { name: name.unwrap_or_else(|| as_given(&path)), path, content });
    }

    fn add_folder(&mut self, folder: &Path) {
        if !folder.join(MANIFEST).exists() {
            self.manifests.extend(pinned::manifest_above(folder));
        }
        for entry in store::survey(folder) {
            match entry {
                Ok((file, None)) => self.add(&file.path, Some(file.name), Content::File(file.path.clone())),
                Ok((file, Some(_))) if file.path.ends_with(MANIFEST) => {
                    self.passed_over.push(format!("{}: holds the pins, and no rows", file.path.display()));
                    self.manifests.push((file.path, String::new()));
                }
                Ok((file, Some(reason))) => {
                    self.passed_over.push(format!("{}: passed over: {reason}", file.path.display()))
                }
                Err(error) => self.add(folder, None, Content::Unreachable(error.to_string())),
            }
        }
    }

    /// Gives files that would share a name their paths as they were given, until none does.
    fn part_namesakes(&mut self) {
        loop {
            let mut paths = HashMap::<String, HashSet<String>>::new();
            self.sources.iter().for_each(|it| _ = paths.entry(it.name.clone()).or_default().insert(as_given(&it.path)));
            let mut shared = self.sources.iter_mut().filter(|it| paths[&it.name].len() > 1).peekable();
            if shared.peek().is_none() {
                return;
            }
            shared.for_each(|source| source.name = as_given(&source.path));
        }
    }
}

/// The bundled files whose names none of these sources has.
pub fn bundled_left_out(sources: &[Source]) -> Vec<IndexedFile> {
    store::bundled().files().filter(|file| sources.iter().all(|source| source.name != file.path())).collect()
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

    /// Hands the file's rows to `send`, in at least one batch, until that says that no more are wanted.
    pub fn read(
        self,
        unstated: Unstated,
        threads: usize,
        progress: &ProgressBar,
        send: &dyn Fn(Batch) -> bool,
    ) -> bool {
        let source = Arc::new(self);
        let mut rows = Document::default();
        let mut sent = 0;
        let wanted = std::cell::Cell::new(true);
        let mut add = |row: Row<'_>| {
            rows.push(row);
            // Small at first, so that a short file of slow rows uses every core; then large, which is cheaper.
            let count = rows.rows().len();
            if count >= (sent / (2 * threads)).clamp(16, 2048) || rows.bytes() >= BATCH_BYTES {
                let rows = std::mem::take(&mut rows);
                wanted.set(send(Batch { source: Arc::clone(&source), rows, first: sent == 0, end: None }));
                sent += count;
            }
        };
        let splitter = |function| Splitter::new(unstated.function.or(function)).with_testfloat(unstated.testfloat);
        let go_on = |length| {
            progress.inc(length as u64);
            wanted.get()
        };
        let ended = match &source.content {
            Content::Input => split(&mut io::stdin().lock(), splitter(None), &go_on, &mut add),
            Content::File(path) => File::open(path)
                .map_err(anyhow::Error::from)
                .and_then(|mut file| split(&mut file, splitter(Function::from_path(path)), &go_on, &mut add)),
            Content::Bundled(file) => {
                file.rows().take_while(|row| go_on(row.text.len())).for_each(&mut add);
                Ok(file.notes().map(str::to_owned).collect())
            }
            Content::Unreachable(error) => Err(anyhow::anyhow!("{error}")),
        };
        send(Batch { source, rows, first: sent == 0, end: Some(ended.map_err(|error| error.to_string())) })
    }
}

fn split(
    input: &mut dyn Read,
    mut splitter: Splitter,
    go_on: &dyn Fn(usize) -> bool,
    mut add: &mut dyn FnMut(Row<'_>),
) -> Result<Vec<String>> {
    let mut buffer = vec![0; READ_BYTES];
    loop {
        match input.read(&mut buffer) {
            Ok(length) if length == 0 || !go_on(length) => return Ok(splitter.finish(&mut add)?),
            Ok(length) => splitter.feed(&buffer[..length], &mut add)?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
}
