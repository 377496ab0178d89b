//! Row files at rest: the corpora that come with lastbit, and the index of a folder of your own.

#[cfg(feature = "harness")]
mod cache;
mod expand;
mod folder;
mod index;
mod manifest;
mod pins;

use std::io::{self, Write};
use std::path::Path;

pub use expand::{expand, index_folder};
pub use index::{Index, IndexedFile};
pub(crate) use pins::published_set;

// What the command and `suite!` need, which is no part of the API.
#[cfg(feature = "harness")]
#[doc(hidden)]
pub use cache::cached_index;
#[doc(hidden)]
pub use {
    crate::digest::{sha256, sha256_of_file},
    folder::{MANIFEST, PUBLISHED, RowFile, row_files, survey},
    manifest::{Manifest, ManifestError, Pin},
    pins::Pins,
};

/// The corpora that come with lastbit. The published ones are not among them.
pub fn bundled() -> Index {
    Index::new(include_bytes!(concat!(env!("OUT_DIR"), "/bundled.index")))
}

/// Replaces a file in one step, so that no reader and no interruption ever meets half of it.
#[doc(hidden)]
pub fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Through a link, it is the target that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.metadata().is_ok_and(|old| !old.is_file() && !old.is_dir()) {
        // A device or a pipe, such as /dev/stdout, must not be replaced by a file.
        return std::fs::write(path, contents);
    }
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    // First, so that what was private is never open to others.
    path.metadata().map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
