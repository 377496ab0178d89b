//! The folder that holds the sets, and the verified downloads that wait in it for the rest of their set.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lastbit::store::{self, Pin};

use super::name;

/// Hidden, so that no walk takes its files for rows.
const WAITING: &str = ".verified";

pub struct Destination<'a>(pub &'a Path);

impl Destination<'_> {
    /// Whether the file is installed, and right.
    pub fn has(&self, pin: &Pin) -> bool {
        verified(&self.0.join(name(pin)), pin).is_some()
    }

    /// The file, if an earlier try downloaded it.
    pub fn kept(&self, pin: &Pin) -> Option<Vec<u8>> {
        verified(&self.waiting_place(pin), pin)
    }

    pub fn keep(&self, pin: &Pin, bytes: &[u8]) -> Result<()> {
        write(&self.waiting_place(pin), bytes)
    }

    /// A new set is assembled out of sight, and appears in one step. An installed one is mended file by file.
    pub fn install(&self, files: &[(&Pin, Vec<u8>)]) -> Result<()> {
        let mut sets = BTreeMap::<_, Vec<_>>::new();
        for file in files {
            sets.entry(file.0.set()).or_default().push(file);
        }
        for (set, files) in sets {
            let write_under =
                |folder: &Path| files.iter().try_for_each(|(pin, bytes)| write(&folder.join(name(pin)), bytes));
            match set.filter(|set| !self.0.join(set).exists()) {
                Some(set) => {
                    let folder = self.0.join(set);
                    let hidden = fs::create_dir_all(self.0).and_then(|()| tempfile::tempdir_in(self.0));
                    let hidden = hidden.with_context(|| cannot_write(&folder))?;
                    write_under(hidden.path())?;
                    fs::rename(hidden.path().join(set), &folder).with_context(|| cannot_write(&folder))?;
                }
                None => write_under(self.0)?,
            }
        }
        // What cannot be removed is only a spare copy. The folder stays while another set's files wait in it.
        for (pin, _) in files {
            let _ = fs::remove_file(self.waiting_place(pin));
        }
        let _ = fs::remove_dir(self.0.join(WAITING));
        Ok(())
    }

    fn waiting_place(&self, pin: &Pin) -> PathBuf {
        self.0.join(WAITING).join(store::sha256(pin.path.as_bytes()))
    }
}

fn verified(path: &Path, pin: &Pin) -> Option<Vec<u8>> {
    fs::read(path).ok().filter(|bytes| store::sha256(bytes) == pin.sha256)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    store::replace_file(path, bytes).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
