//! Files that are mapped into memory.

use std::fs::File;
use std::io;
use std::path::Path;

use memmap2::Mmap;

/// The bytes of a file that is never written in place, but only replaced by giving its name to a new one.
pub fn map(path: &Path) -> io::Result<&'static [u8]> {
    // SAFETY: the mapped bytes do not change, since nothing writes to the file.
    let bytes = unsafe { Mmap::map(&File::open(path)?)? };
    Ok(Box::leak(Box::new(bytes)))
}
