//! Holds the folders of `lastbit check` to their pins, so that a file that was cut or lost fails the run.

use std::path::{Path, PathBuf};

use anyhow::Result;
use lastbit::store::{self, MANIFEST, Pins};

/// The manifest of the nearest folder above this one that has any, and how the names under this one start there.
pub fn manifest_above(folder: &Path) -> Option<(PathBuf, String)> {
    let folder = folder.canonicalize().ok()?;
    let root = folder.ancestors().skip(1).find(|above| crate::pin::read_manifest(&above.join(MANIFEST)).is_ok())?;
    let prefix = folder.strip_prefix(root).ok()?.iter().map(|part| format!("{}/", part.to_string_lossy())).collect();
    Some((root.join(MANIFEST), prefix))
}

/// What is wrong with the pinned files whose names start with `prefix`.
pub fn complaints(manifest: &Path, prefix: &str) -> Result<Vec<String>> {
    let folder = manifest.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let pins = Pins::of(crate::pin::read_manifest(manifest)?)?;
    // A name that is not plain UTF-8 is no path, so files are found by walking.
    let under = folder.join(prefix);
    let files = store::survey(&under).flatten().map(|(file, _)| (format!("{prefix}{}", file.name), file.path));
    let files: std::collections::HashMap<_, _> = files.collect();
    let mut complaints = Vec::new();
    for pin in pins.partition(|name| files.contains_key(name)).0.into_iter().filter(|pin| pin.path.starts_with(prefix))
    {
        let fault = match files.get(&pin.path) {
            None => "is missing",
            Some(path) if store::sha256_of_file(path).is_ok_and(|found| found == pin.sha256) => continue,
            Some(_) => "has changed",
        };
        let mend = match pin.url {
            Some(_) => "`lastbit fetch` restores it".to_owned(),
            None => format!("if that is meant, `lastbit pin {}` brings {MANIFEST} up to date", folder.display()),
        };
        complaints.push(format!(
            "{} is pinned with {} rows, and {fault}; {mend}",
            folder.join(&pin.path).display(),
            pin.rows
        ));
    }
    Ok(complaints)
}
