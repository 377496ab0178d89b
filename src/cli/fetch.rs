//! `lastbit fetch`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressIterator;
use lastbit::store::{self, Manifest, PUBLISHED, Pin};

use crate::complain;

const MAX_FILE_BYTES: u64 = 1 << 28;
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Installs the published corpora, after checking each file against its pin
#[derive(clap::Args)]
pub struct Fetch {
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

impl Fetch {
    pub fn run(self) -> Result<ExitCode> {
        let manifest = match &self.manifest {
            Some(path) => crate::pin::read_manifest(path)?,
            None => Manifest::bundled()?,
        };
        ensure!(manifest.published().next().is_some(), "the manifest pins no file with a url");
        if let Some(folder) = &self.from {
            ensure!(folder.is_dir(), "{}: not a folder", folder.display());
        }
        let agent = ureq::Agent::config_builder().timeout_global(Some(TIME_LIMIT)).build().new_agent();
        let name = |pin: &Pin| pin.path[PUBLISHED.len()..].to_owned();
        let installed =
            |pin: &Pin| std::fs::read(self.into.join(name(pin))).is_ok_and(|it| store::sha256(&it) == pin.sha256);
        let wanted: Vec<&Pin> = manifest.published().filter(|pin| !installed(pin)).collect();

        // Everything is checked before anything is written, since a partial install fails the tests.
        let mut files = Vec::new();
        for pin in wanted.iter().progress() {
            match self.obtain(&agent, pin, &name(pin)) {
                Ok(bytes) => files.push((self.into.join(name(pin)), bytes)),
                Err(error) => {
                    complain(format_args!("{}: {error:#}\nNothing was installed.", name(pin)));
                    return Ok(ExitCode::FAILURE);
                }
            }
        }
        for (path, bytes) in &files {
            store::replace_file(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        }
        let (count, rows) =
            manifest.published().fold((0, 0), |(count, rows), pin| (count + 1, pin.rows.saturating_add(rows)));
        writeln!(io::stdout(), "{}: {count} files, {rows} rows; {} installed now", self.into.display(), files.len())?;
        Ok(ExitCode::SUCCESS)
    }

    fn obtain(&self, agent: &ureq::Agent, pin: &Pin, name: &str) -> Result<Vec<u8>> {
        let bytes = match &self.from {
            Some(folder) => {
                std::fs::read(folder.join(name)).with_context(|| format!("not read from {}", folder.display()))?
            }
            None => {
                let url = pin.url.as_deref().unwrap_or_default();
                let download = || agent.get(url).call()?.body_mut().with_config().limit(MAX_FILE_BYTES).read_to_vec();
                download().with_context(|| format!("cannot download {url} (`--from DIR` installs from a copy)"))?
            }
        };
        let found = store::sha256(&bytes);
        ensure!(found == pin.sha256, "refused: its SHA-256 hash is {found}, and its pin is {}", pin.sha256);
        Ok(bytes)
    }
}
