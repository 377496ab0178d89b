//! `lastbit pin`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use lastbit::corpus::{Function, Splitter};
use lastbit::plumbing::printable;
use lastbit::store::{self, MANIFEST, Manifest, Pins};

/// Records the SHA-256 and row count of each file of a folder in its corpora.json
#[derive(clap::Args)]
pub struct Pin {
    /// The folder of rows
    #[arg(value_name = "DIR", default_value = "testdata")]
    folder: PathBuf,
    /// Who or what made the files that have no pin yet
    #[arg(long, value_name = "TEXT", default_value = "this repository")]
    origin: String,
}

pub fn read_manifest(path: &Path) -> Result<Manifest> {
    let read = || anyhow::Ok(Manifest::read(std::fs::read(path)?)?);
    read().with_context(|| path.display().to_string())
}

impl Pin {
    pub fn run(self) -> Result<ExitCode> {
        ensure!(
            self.folder.is_dir(),
            "{} is not a folder: give the folder that holds your files of rows",
            self.folder.display()
        );
        let path = self.folder.join(MANIFEST);
        let old = if path.exists() { read_manifest(&path)? } else { Manifest::default() };
        let (own, all) = (Pins::from_iter(old.files.clone()), Pins::of(old.clone())?);
        let mut new = old.clone();
        // A published file's pin says what its address serves, so it stays, whether the file is here or not.
        new.files.retain(|pin| pin.url.is_some());
        let mut changes = Vec::new();
        let mut passed_over = Vec::new();
        for entry in store::survey(&self.folder) {
            let (file, reason) = entry?;
            if let Some(reason) = reason {
                passed_over.extend((file.name != MANIFEST).then(|| format!("passed over {}: {reason}", file.name)));
                continue;
            }
            let shown = file.path.display();
            let bytes = std::fs::read(&file.path).with_context(|| shown.to_string())?;
            let sha256 = store::sha256(&bytes);
            if let Some(pin) =
                [&own, &all].into_iter().filter_map(|pins| pins.get(&file.name)).find(|pin| pin.url.is_some())
            {
                ensure!(pin.sha256 == sha256, "{shown} is not the published file: `lastbit fetch` restores it");
                continue;
            }
            let mut rows = 0;
            let splitter = Splitter::new(Function::from_path(&file.path));
            splitter.split(&bytes, &mut |_| rows += 1).with_context(|| shown.to_string())?;
            let mut pin = own.get(&file.name).cloned().unwrap_or_default();
            if pin.path.is_empty() {
                (pin.path, pin.origin) = (file.name, self.origin.clone());
            }
            if (&pin.sha256, pin.rows) != (&sha256, rows) {
                changes.push(format!("pinned {}: {rows} rows", pin.path));
            }
            (pin.sha256, pin.rows) = (sha256, rows);
            new.files.push(pin);
        }
        let kept: HashSet<_> = new.files.iter().map(|pin| &pin.path).collect();
        let gone = old.files.iter().filter(|pin| !kept.contains(&pin.path));
        changes.extend(gone.map(|pin| format!("dropped the pin of {}, which is gone or has no rows", pin.path)));
        if changes.is_empty() {
            changes.push(format!("{} is up to date", path.display()));
        } else {
            store::replace_file(&path, new.to_json().as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        writeln!(io::stdout(), "{}", printable(&[passed_over, changes].concat().join("\n")))?;
        Ok(ExitCode::SUCCESS)
    }
}
