//! `lastbit fetch`.

mod download;
mod install;
mod proxy;
#[cfg(feature = "https")]
mod tls;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressIterator;
use lastbit::store::{self, Manifest, PUBLISHED, Pin};

use crate::complain;
use download::Downloader;
use install::Destination;

/// Installs the published corpora, after checking each file against its pin
#[derive(clap::Args)]
pub struct Fetch {
    /// The sets to install: mpfr, itf1788, floating, glibc or libc-test. With none, the first three
    #[arg(value_name = "SET")]
    sets: Vec<String>,
    /// Copy from this folder, laid out as the installed files are, instead of downloading
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// Where to install them
    #[arg(long, value_name = "DIR", default_value = "testdata/upstream")]
    into: PathBuf,
    /// Take the pins from this manifest instead of the bundled one
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,
}

/// Where the files come from.
enum Source {
    Folder(PathBuf),
    Network(Downloader),
}

impl Fetch {
    pub fn run(self) -> Result<ExitCode> {
        let manifest = match &self.manifest {
            Some(path) => crate::pin::read_manifest(path)?,
            None => Manifest::bundled()?,
        };
        let pins = self.chosen(&manifest)?;
        let destination = Destination(&self.into);
        let wanted: Vec<&Pin> = pins.iter().copied().filter(|pin| !destination.has(pin)).collect();
        let source = match &self.from {
            Some(folder) => {
                ensure!(folder.is_dir(), "{}: not a folder", folder.display());
                Some(Source::Folder(folder.clone()))
            }
            None if wanted.is_empty() => None,
            None => Some(Source::Network(Downloader::from_environment()?)),
        };

        // Everything is checked before anything is installed, since a partial install fails the tests.
        let mut files = Vec::new();
        for (pin, source) in wanted.iter().progress().zip(source.iter().cycle()) {
            let kept = destination.kept(pin);
            let is_new = kept.is_none();
            let bytes = match kept.map_or_else(|| source.obtain(pin), Ok) {
                Ok(bytes) => bytes,
                Err(error) => {
                    let kept = match wanted.iter().filter(|pin| destination.kept(pin).is_some()).count() {
                        0 => String::new(),
                        count => format!(" {count} verified file(s) are kept for the next try."),
                    };
                    complain(format_args!("{}: {error:#}\nNothing was installed.{kept}", name(pin)));
                    return Ok(ExitCode::FAILURE);
                }
            };
            if is_new && matches!(source, Source::Network(_)) {
                destination.keep(pin, &bytes)?;
            }
            files.push((*pin, bytes));
        }
        destination.install(&files)?;

        let (count, rows) = (pins.len(), pins.iter().fold(0, |rows, pin| pin.rows.saturating_add(rows)));
        writeln!(io::stdout(), "{}: {count} files, {rows} rows; {} installed now", self.into.display(), files.len())?;
        Ok(ExitCode::SUCCESS)
    }

    /// The pins of the sets that were asked for.
    fn chosen<'a>(&self, manifest: &'a Manifest) -> Result<Vec<&'a Pin>> {
        ensure!(manifest.published().next().is_some(), "the manifest pins no file with a url");
        let known: BTreeSet<&str> = manifest.published().filter_map(Pin::set).collect();
        let listing = Vec::from_iter(known.iter().copied()).join(", ");
        for set in &self.sets {
            ensure!(known.contains(set.as_str()), "there is no set `{set}`; the sets are: {listing}");
        }
        let is_chosen = |pin: &&Pin| match self.sets.as_slice() {
            [] => !pin.is_on_request(),
            sets => sets.iter().any(|set| pin.set() == Some(set)),
        };
        let pins: Vec<_> = manifest.published().filter(is_chosen).collect();
        ensure!(!pins.is_empty(), "name the sets to install: {listing}");
        Ok(pins)
    }
}

impl Source {
    /// The file's bytes, verified.
    fn obtain(&self, pin: &Pin) -> Result<Vec<u8>> {
        let bytes = match self {
            Self::Folder(folder) => {
                std::fs::read(folder.join(name(pin))).with_context(|| format!("not read from {}", folder.display()))?
            }
            Self::Network(downloader) => {
                let url = pin.url.as_deref().unwrap_or_default();
                let advice = || format!("cannot download {url} (`--from DIR` installs from a copy)");
                downloader.get(url).with_context(advice)?
            }
        };
        let found = store::sha256(&bytes);
        ensure!(found == pin.sha256, "refused: its SHA-256 hash is {found}, and its pin is {}", pin.sha256);
        Ok(bytes)
    }
}

/// A published file's path under the folder that holds the sets.
fn name(pin: &Pin) -> &str {
    &pin.path[PUBLISHED.len()..]
}
