//! Row files at rest: folders of them, the index that a build script makes of one, and the pins.

mod expand;
mod folder;
mod index;
mod manifest;

use std::io::{self, Write};
use std::path::Path;

pub use expand::{expand, index_folder};
pub(crate) use folder::hexadecimal;
pub use folder::{MANIFEST, PUBLISHED, RowFile, row_files, sha256};
pub use index::{Index, IndexedFile};
pub use manifest::{Manifest, ManifestError, Pin};

/// The corpora that come with lastbit. The published ones are not among them.
pub fn bundled() -> Index {
    Index::new(include_bytes!(concat!(env!("OUT_DIR"), "/bundled.index")))
}

/// Replaces a file in one step, so that no reader and no interruption ever meets half of it.
pub fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Through a link, it is the target that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
